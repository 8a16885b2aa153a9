/* Making a horde, its state, and what the rules do to its chasers and ask of them. */
#include "sim/horde/horde.h"

#include <swarf/party.h>

#include <swarf/names.h>

#include "core/json/definitions.h"
#include "sim/battle/private.h"

#define TARGET_RADIUS 0.5f
#define MOST_HEALTH 1e9f
/* Seconds off their ground that one on it makes up for, so that jumps do not count. */
#define GROUND_WORTH 4.0f

SW_DESCRIBE(sw_chaser, health, yaw, pace, ticks, SW_SHOWN(phase), kind,
            SW_WITHIN(state, 0, SW_CHASER_STATES - 1), chain, impatient,
            SW_SHOWN(SW_WITHIN(from_state, 0, SW_CHASER_STATES - 1)), SW_SHOWN(from_phase),
            SW_SHOWN(pitch), SW_SHOWN(roll));
SW_DESCRIBE(sw_flight, member, entity, place, velocity, spin, age, fuse);

/* What a chaser took from its kind. */
typedef struct chaser_might {
    float health, speed;
} chaser_might;
SW_DESCRIBE(chaser_might, health, speed);

static void visit_mights(sw_visit *visit, const sw_horde_desc *desc, chaser_might *mights)
{
    int count = desc->kind_count;
    if (sw_visit_made_with(visit)) {
        for (int i = 0; i < count; i++) {
            mights[i] = (chaser_might){desc->kinds[i].health, desc->kinds[i].speed};
        }
        sw_visit_array(visit, "kinds", &chaser_might_description, mights, &count,
                       SW_MAX_CHASER_KINDS);
        sw_visit_close(visit);
    }
}

/* Gives a chaser that was saved with other content its share of its kind's new numbers. */
static void follow_kind(sw_horde *horde, int slot, chaser_might old)
{
    sw_chaser *self = &horde->chasers[slot];
    const sw_chaser_kind *kind = &horde->desc.kinds[self->kind];
    float health = old.health > 0 ? kind->health / old.health : 1;
    float speed = old.speed > 0 ? kind->speed / old.speed : 1;
    self->health.value *= health;
    self->health.max *= health;
    self->pace = (uint16_t)glm_clamp((float)self->pace * speed, 0, UINT16_MAX);
    sw_member member = sw_swarm_in_slot(horde->swarm, slot);
    if (member.id && speed != 1 && self->state == SW_CHASER_RUN) {
        sw_swarm_set_speed(horde->swarm, member, (float)self->pace / 100);
    }
}

/* A chaser has its kind by number, so a save has their names, in case the content has changed. */
static void visit_chasers(sw_visit *visit, void *value)
{
    sw_horde *horde = value;
    const sw_horde_desc *desc = &horde->desc;
    const char *names[UINT8_MAX + 1] = {0};
    int count = desc->kind_count;
    for (int i = 0; i < count; i++) {
        names[i] = desc->kinds[i].name ? desc->kinds[i].name : "";
    }
    sw_visit_array(visit, "kinds", &sw_text_description, names, &count, SW_MAX_CHASER_KINDS);
    chaser_might mights[UINT8_MAX + 1] = {0};
    visit_mights(visit, desc, mights);
    SW_VISIT_COLUMN(visit, horde->chasers, horde->swarm->slots_used, "chasers",
                    &sw_chaser_description);
    for (int slot = 0; visit->purpose == SW_LOADING && slot < horde->swarm->desc.capacity; slot++) {
        sw_chaser *self = &horde->chasers[slot];
        const char *name = self->kind < count && names[self->kind] ? names[self->kind] : "?";
        int kind = self->kind < desc->kind_count && !*name
                       ? self->kind
                       : sw_names_find(name, desc->kinds, desc->kind_count, sizeof *desc->kinds);
        sw_visit_check(visit, kind >= 0 || !sw_swarm_in_slot(horde->swarm, slot).id,
                       "the content no longer has the chaser \"%s\"", name);
        chaser_might old = mights[self->kind];
        self->kind = (uint8_t)sw_int_max(kind, 0);
        if (visit->adapting) {
            follow_kind(horde, slot, old);
        }
    }
}

SW_DESCRIBE_ENGINE(sw_horde, visit_chasers, battle, SW_FIXED(desc), SW_FIXED(timings),
                   SW_FIXED(blast), swarm, SW_FIXED(chasers), health, speed, damage, last_tick,
                   SW_BUFFER(SW_PART(flights, sw_flight), flight_count, flight_capacity),
                   flight_count, SW_FIXED(flight_capacity), bodies, SW_ARRAY_OF(sheltered));

void sw_horde_hash(const sw_horde *horde, sw_state_hash *out)
{
    sw_visit_hash(horde->battle->sim, "horde", &sw_horde_description, horde, out);
}

static bool create_swarm(sw_horde *horde, sw_arena *arena, sw_error *error)
{
    const sw_battle *battle = horde->battle;
    sw_swarm_desc desc = {horde->desc.capacity, horde->desc.bounds, .radius = horde->desc.radius,
                          .height = SW_CHASER_HEIGHT};
    if (!glms_vec3_eqv(desc.bounds.min, desc.bounds.max)) {
        horde->swarm = sw_swarm_create(arena, &desc, error);
        return horde->swarm != NULL;
    }
    if (!battle->level) {
        return sw_error_set(error, "a horde needs a level to walk on");
    }
    desc.bounds = sw_physics_bounds(battle->physics, SW_LAYERS_SOLID);
    horde->swarm = sw_swarm_create(arena, &desc, error);
    if (!horde->swarm) {
        return sw_error_prefix(error, "%s", battle->level->label);
    }
    const sw_model_entity *start = sw_model_next_entity(battle->level, "player_start", NULL);
    return sw_swarm_survey(horde->swarm, battle->physics,
                           start ? start->position : glms_vec3_zero()) ||
           sw_error_set(
               error,
               "%s: has no floor for a horde; put an object whose `type` is player_start above one",
               battle->level->label);
}

sw_horde *sw_horde_create(sw_arena *arena, sw_battle *battle, const sw_horde_desc *desc,
                          sw_error *error)
{
    if (!desc->team) {
        sw_error_set(error, "a horde needs a team, such as 1 << 1, or nothing could hit it");
        return NULL;
    }
    sw_horde *horde = SW_NEW(arena, sw_horde);
    *horde = (sw_horde){.battle = battle, .desc = *desc, .health = 1, .speed = 1, .damage = 1};
    if (!sw_horde_read_kinds(horde, arena, error) || !create_swarm(horde, arena, error)) {
        return NULL;
    }
    if (!sw_targets_add_swarm(battle->targets, horde->swarm, desc->team)) {
        sw_error_set(error, "a battle has one horde at most; give that more kinds");
        return NULL;
    }
    battle->own->movers.swarm = horde->swarm;
    sw_lattice_obstruct(&horde->swarm->field, &battle->own->movers.obstacles);
    int capacity = horde->swarm->desc.capacity;
    horde->blast = sw_definitions_bit(sw_sim_definitions(battle->sim), "blast");
    horde->chasers = SW_ARRAY(arena, sw_chaser, capacity);
    horde->flight_capacity = desc->throwing_push > 0 ? sw_int_min(capacity, SW_MAX_THROWN) : 0;
    horde->flights = SW_ARRAY(arena, sw_flight, horde->flight_capacity);
    horde->bodies = SW_STORE(battle->world, sw_member);
    return horde;
}

void sw_horde_set_strength(sw_horde *horde, float health, float speed)
{
    horde->health = health;
    horde->speed = speed;
}

void sw_horde_set_damage(sw_horde *horde, float damage)
{
    horde->damage = damage;
}

sw_member sw_horde_add(sw_horde *horde, const sw_chaser_kind *kind, sw_vec3 place)
{
    SW_ASSERT(kind >= horde->desc.kinds && kind < horde->desc.kinds + horde->desc.kind_count);
    sw_member member = sw_swarm_spawn(horde->swarm, place, 0);
    if (member.id) {
        float health = glm_clamp(kind->health * horde->health, FLT_MIN, MOST_HEALTH);
        float pace = kind->speed * horde->speed * (1 + kind->variety * sw_member_quirk(member));
        sw_vec3 ahead = glms_vec3_sub(horde->swarm->targets[0].position, place);
        *sw_chaser_of(horde, member) = (sw_chaser){
            .health = {health, health},
            .yaw = sw_yaw_steps(sw_vec3_yaw(ahead)),
            .pace = (uint16_t)glm_clamp(pace * 100, 0, UINT16_MAX),
            .kind = (uint8_t)(kind - horde->desc.kinds),
            .state = SW_CHASER_SPAWN,
            .from_state = SW_CHASER_SPAWN,
        };
    }
    return member;
}

sw_member sw_horde_spawn(sw_horde *horde, sw_vec3 place)
{
    sw_member member = sw_horde_add(horde, horde->desc.kinds, place);
    if (member.id) {
        sw_battle_emit(horde->battle, "spawn", sw_swarm_position(horde->swarm, member), 0);
    }
    return member;
}

void sw_horde_chase(sw_horde *horde, const sw_swarm_target *targets, int count)
{
    horde->last_tick = sw_sim_ticks(horde->battle->sim);
    const char *outer = sw_sim_spend(horde->battle->sim, "swarm");
    sw_swarm_chase(horde->swarm, targets, count);
    sw_sim_spend(horde->battle->sim, "chasers");
    sw_chasers_tick(horde, count > 0);
    sw_flights_tick(horde);
    for (int i = 0; i < count && horde->desc.patience > 0; i++) {
        bool away = sw_horde_count(horde) > 0 && sw_horde_is_shelter(horde, targets[i].position);
        horde->sheltered[i] = fmaxf(horde->sheltered[i] + (away ? 1 : -GROUND_WORTH) * SW_TICK, 0);
    }
    sw_sim_spend(horde->battle->sim, outer);
}

void sw_horde_hunt(sw_horde *horde, uint32_t teams)
{
    const sw_battle *battle = horde->battle;
    sw_swarm_target targets[SW_MAX_SWARM_TARGETS];
    int count = 0;
    SW_EACH (const sw_combatant, each, battle->combatants) {
        if ((each->team & teams) && !each->dead && count < SW_MAX_SWARM_TARGETS) {
            sw_vec3 feet = sw_battle_position(battle, sw_store_owner(battle->combatants, each));
            targets[count++] = (sw_swarm_target){feet, each->radius};
        }
    }
    sw_horde_chase(horde, targets, count);
}

void sw_horde_tick(sw_horde *horde, sw_vec3 target)
{
    sw_horde_chase(horde, &(sw_swarm_target){target, TARGET_RADIUS}, 1);
}

/* Returns the chaser that a target is, or the zero member. */
static sw_member member_of(const sw_horde *horde, sw_target target)
{
    const sw_member *flying = sw_store_get(horde->bodies, sw_target_entity(target));
    sw_member member = flying ? *flying : sw_target_member(target);
    return sw_swarm_alive(horde->swarm, member) ? member : (sw_member){0};
}

/* One that an earlier hit of this tick has thrown is where this one met it. */
static sw_vec3 middle_of(const sw_horde *horde, const sw_hit *hit)
{
    sw_vec3 middle = hit->point;
    sw_targets_center(horde->battle->targets, hit->target, &middle);
    return middle;
}

sw_wound sw_horde_hurt(sw_horde *horde, const sw_hit *hit)
{
    sw_member member = member_of(horde, hit->target);
    if (!member.id) {
        return (sw_wound){0};
    }
    sw_chaser *self = sw_chaser_of(horde, member);
    sw_vec3 middle = middle_of(horde, hit);
    bool set_off = horde->desc.kinds[self->kind].explodes && (hit->traits & horde->blast);
    sw_hit felt = *hit;
    felt.damage = set_off ? fmaxf(hit->damage, self->health.value) : hit->damage;
    sw_wound wound = sw_battle_wound(horde->battle, &felt, &self->health);
    if (wound.killed && set_off) {
        self->chain = (uint8_t)(sw_int_clamp(hit->tag, 0, UINT8_MAX - 1) + 1);
    }

    bool flies = horde->desc.throwing_push > 0 &&
                 (set_off || glms_vec3_norm(hit->push) >= horde->desc.throwing_push);
    if (!sw_swarm_walking(horde->swarm, member)) {
        sw_physics *physics = horde->battle->physics;
        sw_entity entity = sw_target_entity(hit->target);
        sw_physics_push(physics, sw_physics_body_of(physics, entity),
                        glms_vec3_scale(hit->push, SW_CHASER_MASS),
                        sw_battle_position(horde->battle, entity));
    } else if (!flies || !sw_flights_throw(horde, member, hit->push)) {
        sw_swarm_push(horde->swarm, member, hit->push);
        flies = false;
    }
    if (wound.killed && !flies) {
        sw_chaser_end(horde, member, middle);
    }
    return wound;
}

bool sw_horde_hit(sw_horde *horde, const sw_hit *hit)
{
    sw_vec3 middle = middle_of(horde, hit);
    sw_wound wound = sw_horde_hurt(horde, hit);
    sw_entity attacker = sw_target_entity(hit->attacker);
    sw_party_emit(horde->battle, attacker, wound.landed ? "hit" : NULL, hit->point, wound.damage);
    sw_party_emit(horde->battle, attacker, wound.killed ? "kill" : NULL, middle, 0);
    return wound.killed;
}

int sw_horde_count(const sw_horde *horde)
{
    int count = sw_swarm_count(horde->swarm);
    for (int i = 0; i < horde->flight_count; i++) {
        const sw_flight *flight = &horde->flights[i];
        count -= sw_flight_goes_on(horde, flight) &&
                 sw_chaser_of(horde, flight->member)->health.value <= 0;
    }
    return count;
}

int sw_horde_count_of(const sw_horde *horde, const sw_chaser_kind *kind)
{
    int count = 0;
    for (int slot = 0; slot < horde->swarm->slots_used; slot++) {
        const sw_chaser *each = &horde->chasers[slot];
        count += sw_swarm_in_slot(horde->swarm, slot).id && each->health.value > 0 &&
                 &horde->desc.kinds[each->kind] == kind;
    }
    return count;
}

const sw_chaser_kind *sw_horde_kind(const sw_horde *horde, sw_target target)
{
    sw_member member = member_of(horde, target);
    return member.id ? &horde->desc.kinds[sw_chaser_of(horde, member)->kind] : NULL;
}

sw_health *sw_horde_health(const sw_horde *horde, sw_target target)
{
    sw_member member = member_of(horde, target);
    return member.id ? &sw_chaser_of(horde, member)->health : NULL;
}

float sw_horde_windup(const sw_horde *horde, sw_member member)
{
    return sw_swarm_walking(horde->swarm, member)
               ? sw_chaser_windup(horde, sw_chaser_of(horde, member))
               : 0;
}

bool sw_horde_nearest(const sw_horde *horde, sw_vec3 from, float range, sw_vec3 *center)
{
    const sw_swarm *swarm = horde->swarm;
    bool found = false;
    for (int i = 0; i < swarm->count; i++) {
        sw_vec3 middle = sw_chaser_middle(sw_walker_feet(swarm, i));
        float distance = glms_vec3_distance(from, middle);
        if (swarm->ids[i].id && distance < range &&
            sw_physics_sees(horde->battle->physics, from, middle)) {
            range = distance;
            *center = middle;
            found = true;
        }
    }
    return found;
}

sw_swarm *sw_horde_swarm(const sw_horde *horde)
{
    return horde->swarm;
}
