/* An instance's life, from cast to end. */
#include "sim/ability/system.h"

#include <swarf/names.h>

/* The angle between extra instances of an ability that has no fan of its own. */
#define EXTRA_FAN 0.05f

enum {
    MOST_A_CAST = 512,
    BIRTHS_A_TICK = 1024
};

SW_DESCRIBE_ENGINE(sw_ability_boost, NULL, damage, radius, rate, SW_WITHIN(count, -1e8, 1e8),
                   SW_WITHIN(pierce, -1e8, 1e8));
SW_DESCRIBE(sw_caster_slot, SW_MAYBE_REF(ability, sw_ability), boost, wait, traits);
SW_DESCRIBE(sw_caster, team, energy, max_energy, recharge,
            SW_ARRAY_OF(SW_PART(slots, sw_caster_slot)));

sw_abilities *sw_abilities_create(sw_arena *arena, const sw_abilities_desc *desc, sw_error *error)
{
    static const sw_ability_book blank;
    const sw_ability_book *book = &blank;
    if (desc->like) {
        book = desc->like->book;
    } else if (desc->book) {
        book = sw_sim_json(desc->sim, desc->book, &sw_ability_book_schema, NULL, error);
    }
    if (!book) {
        return NULL;
    }
    sw_abilities *abilities = SW_NEW(arena, sw_abilities);
    *abilities = (sw_abilities){*desc, book, SW_STORE(desc->world, sw_caster)};
    for (int i = 0; i < book->abilities.count; i++) {
        abilities->capacity += book->abilities.items[i].pool;
    }
    abilities->instances = SW_ARRAY(arena, sw_instance, abilities->capacity);
    return abilities;
}

const sw_ability *sw_abilities_find(const sw_abilities *abilities, const char *name)
{
    int index = sw_names_find(name, SW_ITEMS(abilities->book->abilities));
    return index >= 0 ? &abilities->book->abilities.items[index] : NULL;
}

const sw_ability *sw_abilities_resolve(const sw_abilities *abilities, sw_json_check *check,
                                       const char *key, const char *name)
{
    int index = name ? sw_json_resolve(check, key, name, SW_ITEMS(abilities->book->abilities)) : -1;
    return index >= 0 ? &abilities->book->abilities.items[index] : NULL;
}

/* Does what follows an instance that has ended, and is no longer among the live ones. */
static void finish(sw_abilities *abilities, const sw_instance *instance)
{
    const sw_ability_instance *seen = &instance->seen;
    sw_vec3 heading = glms_vec3_normalize(seen->velocity);
    sw_instance_emit(abilities, instance, seen->casting.ability->end_event, seen->position,
                     glms_vec3_negate(heading));
    if (seen->casting.ability->successor) {
        sw_casting next = seen->casting;
        next.ability = seen->casting.ability->successor;
        next.from = seen->position;
        /* An area has not moved, so the point that it was aimed at still holds. */
        if (seen->casting.ability->movement != SW_MOVE_AREA) {
            next.at = glms_vec3_add(seen->position, heading);
        }
        next.boost.count = 0;
        sw_abilities_cast(abilities, &next);
    }
}

/* Makes an instance live, in place of its ability's oldest if that has its whole pool out. */
static void keep(sw_abilities *abilities, sw_instance *made)
{
    const sw_ability *ability = made->seen.casting.ability;
    sw_instance *vacant = abilities->instances + abilities->used;
    sw_instance *oldest = NULL;
    int count = 0;
    uint32_t first = (sw_sim_ticks(abilities->desc.sim) + 1) * BIRTHS_A_TICK;
    made->birth = first;
    for (int i = abilities->used - 1; i >= 0; i--) {
        sw_instance *each = &abilities->instances[i];
        vacant = each->seen.casting.ability ? vacant : each;
        if (each->seen.casting.ability == ability) {
            oldest = count++ == 0 || each->seen.age >= oldest->seen.age ? each : oldest;
            bool twin = each->birth - first < BIRTHS_A_TICK &&
                        each->seen.casting.owner.id == made->seen.casting.owner.id;
            made->birth = twin && each->birth >= made->birth ? each->birth + 1 : made->birth;
        }
    }
    /* Only a save that was made with other pools can leave no room. */
    if (count < ability->pool && vacant < abilities->instances + abilities->capacity) {
        abilities->used += vacant == abilities->instances + abilities->used;
        *vacant = *made;
    } else if (oldest) {
        sw_instance ended = *oldest;
        *oldest = *made;
        if (ability->movement == SW_MOVE_AREA && ended.seen.age < ability->delay - SW_TICK / 2) {
            sw_instance_pulse(abilities, &ended);
        }
        finish(abilities, &ended);
    }
}

/* Returns whether an area lasts beyond this tick. */
static bool run_area(sw_abilities *abilities, sw_instance *instance)
{
    const sw_ability *ability = instance->seen.casting.ability;
    if (instance->clock < SW_TICK / 2) {
        sw_instance_pulse(abilities, instance);
        instance->clock = ability->interval > 0 ? ability->interval : INFINITY;
    }
    return instance->seen.age < instance->lifetime - SW_TICK / 2;
}

static sw_vec3 aim_of(sw_abilities *abilities, const sw_casting *casting, int index, int count)
{
    const sw_ability *ability = casting->ability;
    sw_vec3 aim = glms_vec3_sub(casting->at, casting->from);
    float fan = ability->fan == 0 && ability->count == 1 ? EXTRA_FAN : ability->fan;
    float turn =
        ability->movement == SW_MOVE_ORBIT ? 0 : fan * ((float)index - (float)(count - 1) / 2);
    aim = sw_vec3_forward(sw_vec3_yaw(aim) + turn, sw_vec3_pitch(aim));
    return ability->spread > 0
               ? sw_random_cone(sw_sim_random(abilities->desc.sim), aim, ability->spread)
               : aim;
}

void sw_abilities_cast(sw_abilities *abilities, const sw_casting *casting)
{
    const sw_ability *ability = casting->ability;
    bool area = ability->movement == SW_MOVE_AREA;
    int count = area ? 1 : sw_int_clamp(ability->count + casting->boost.count, 1, MOST_A_CAST);
    sw_vec3 aim = sw_vec3_direction(casting->from, casting->at);
    sw_instance made = {
        .seen = {.casting = *casting,
                 .radius = ability->radius * (area ? 1 + casting->boost.radius : 1)},
        .lifetime = ability->lifetime + (area ? ability->delay : 0),
        .angle = sw_vec3_yaw(aim),
        .clock = area ? ability->delay : ability->interval,
        .pierces_left = ability->pierce + (ability->successor ? 0 : casting->boost.pierce),
    };
    sw_instance_emit(abilities, &made, ability->cast_event, casting->from, aim);
    for (int i = 0; i < count; i++) {
        made.serial = abilities->serial++;
        sw_instance_launch(&made, aim_of(abilities, casting, i, count), i, count);
        if (area && !run_area(abilities, &made)) {
            finish(abilities, &made);
        } else {
            keep(abilities, &made);
        }
    }
}

/* Returns whether a moving instance lasts beyond this tick. */
static bool run_flight(sw_abilities *abilities, sw_instance *instance)
{
    float interval = instance->seen.casting.ability->interval;
    if (interval > 0 && instance->clock <= 0) {
        instance->clock = interval;
        instance->struck = (sw_struck){0};
    }
    bool goes_on = sw_instance_steer(abilities, instance) && sw_instance_sweep(abilities, instance);
    instance->seen.age += SW_TICK;
    return goes_on && instance->seen.age < instance->lifetime - SW_TICK / 2;
}

void sw_abilities_tick(sw_abilities *abilities)
{
    sw_casters_tick(abilities->casters);
    for (int i = 0; i < abilities->used; i++) {
        sw_instance *instance = &abilities->instances[i];
        if (!instance->seen.casting.ability) {
            continue;
        }
        bool area = instance->seen.casting.ability->movement == SW_MOVE_AREA;
        instance->clock -= SW_TICK;
        instance->seen.age += area ? SW_TICK : 0;
        if (!(area ? run_area(abilities, instance) : run_flight(abilities, instance))) {
            sw_instance ended = *instance;
            *instance = (sw_instance){0};
            finish(abilities, &ended);
        }
    }
    while (abilities->used > 0 && !abilities->instances[abilities->used - 1].seen.casting.ability) {
        abilities->used--;
    }
}

void sw_abilities_keep(sw_abilities *abilities)
{
    sw_rehearsal_keep(abilities->desc.sim, abilities, sizeof *abilities);
    sw_rehearsal_keep(abilities->desc.sim, abilities->instances,
                      (size_t)abilities->used * sizeof(sw_instance));
}

/* The player's own shots keep the player's time. An enemy's leave its muzzle, which is shown late,
 * and fly twice as fast until they have caught up, so that a dodge that looks good is good. */
static bool flies_ahead(const sw_instance *instance, sw_entity player, uint32_t team, int ticks)
{
    const sw_casting *casting = &instance->seen.casting;
    if (!casting->ability || casting->ability->movement == SW_MOVE_AREA ||
        instance->lifetime == 0) {
        return false;
    }
    return sw_target_entity(casting->owner).id == player.id ||
           (casting->team != team && casting->ability->movement != SW_MOVE_ORBIT &&
            instance->seen.age > (2 * (float)ticks + 1.5f) * SW_TICK);
}

void sw_abilities_rehearse(sw_abilities *abilities, sw_entity player, uint32_t team)
{
    sw_casters_tick(abilities->casters);
    for (int i = 0; i < abilities->used; i++) {
        sw_instance *instance = &abilities->instances[i];
        const sw_casting *casting = &instance->seen.casting;
        if (!flies_ahead(instance, player, team, sw_sim_ticks_ahead(abilities->desc.sim))) {
            continue;
        }
        instance->clock -= SW_TICK;
        if (!run_flight(abilities, instance)) {
            /* A rocket waits where it has struck, for the tick in which it blows up. */
            instance->lifetime = 0;
            instance->seen.casting.ability = casting->ability->successor ? casting->ability : NULL;
        }
    }
}

void sw_abilities_clear(sw_abilities *abilities)
{
    abilities->used = 0;
}

const sw_ability_instance *sw_abilities_next(const sw_abilities *abilities,
                                             const sw_ability_instance *previous)
{
    const sw_instance *end = abilities->instances + abilities->used;
    for (const sw_instance *at = previous ? (const sw_instance *)previous + 1
                                          : abilities->instances;
         at < end; at++) {
        if (at->seen.casting.ability) {
            return &at->seen;
        }
    }
    return NULL;
}

void sw_abilities_snapshot(const sw_abilities *abilities, sw_snapshot *out)
{
    for (const sw_ability_instance *seen = NULL; (seen = sw_abilities_next(abilities, seen));) {
        const sw_instance *instance = (const sw_instance *)seen;
        const sw_ability *ability = seen->casting.ability;
        bool area = ability->movement == SW_MOVE_AREA;
        sw_snapshot_add_capsule(out, seen->position, seen->position, seen->radius,
                                (sw_color){1, 0.9f, 0.2f, 1});
        if (!ability->model && !ability->effect && !ability->sound) {
            continue;
        }
        float yaw = area ? instance->angle : sw_vec3_yaw(seen->velocity);
        sw_quat spin = sw_quat_facing(ability->spin * seen->age, 0);
        sw_snapshot_add_actor(
            out,
            &(sw_actor){
                .id = sw_actor_id(seen->casting.owner.id, ability->name,
                                  instance->birth ? instance->birth : instance->serial),
                .model = ability->model,
                .effect = ability->effect,
                .sound = ability->sound,
                .position = seen->position,
                .rotation = glms_quat_mul(sw_quat_facing(yaw, sw_vec3_pitch(seen->velocity)), spin),
                .scale = glms_vec3_broadcast(area ? sw_nonzero(seen->radius) : 1),
            });
    }
}

SW_DESCRIBE(sw_casting, SW_MAYBE_REF(ability, sw_ability), owner, team, from, at, boost, tag,
            traits, reaction);
SW_DESCRIBE(sw_ability_instance, SW_PART(casting, sw_casting), position, velocity, radius, age);
SW_DESCRIBE(sw_instance, SW_PART(seen, sw_ability_instance), serial, lifetime, angle, clock,
            returning, pierces_left, quarry, struck, SW_SHOWN(birth));
SW_DESCRIBE_ENGINE(sw_abilities, NULL, SW_FIXED(desc), SW_FIXED(book), casters,
                   SW_BUFFER(SW_PART(instances, sw_instance), used, capacity), used,
                   SW_FIXED(capacity), serial, SW_FIXED(crates));
