/* The component of whoever takes part in combat: its stats and statuses, and how they show. */
#include "sim/battle/private.h"

#include "core/json/definitions.h"

#define MOST_STAT 1e6f

static const sw_stat stats[] = {
    {"damage", SW_STAT_DAMAGE},     {"blast", SW_STAT_BLAST},   {"rate", SW_STAT_RATE},
    {"shots", SW_STAT_SHOTS},       {"pierce", SW_STAT_PIERCE}, {"health", SW_STAT_HEALTH},
    {"armour", SW_STAT_ARMOUR},     {"speed", SW_STAT_SPEED},   {"dash_rate", SW_STAT_DASH_RATE},
    {"recharge", SW_STAT_RECHARGE}, {"magnet", SW_STAT_MAGNET}, {"critical", SW_STAT_CRITICAL},
    {"luck", SW_STAT_LUCK},
};

static const sw_field status_fields[] = {
    SW_FIELD(sw_status_kind, cause, SW_TRAITS, .refers = SW_REFERS_GIVEN),
    SW_FIELD(sw_status_kind, seconds, SW_FLOAT, .min = 0.02, .max = 600, .required = true),
    SW_FIELD(sw_status_kind, speed, SW_FLOAT, .max = 4, .fallback = 1),
    SW_FIELD(sw_status_kind, damage, SW_FLOAT, .max = 1e4),
    SW_FIELD(sw_status_kind, effect, SW_TEXT, .refers = SW_REFERS_EFFECT),
    SW_FIELD(sw_status_kind, glow, SW_COLOR),
};
const sw_schema sw_status_kind_schema = {SW_FIELDS(sw_status_kind, status_fields)};

SW_DESCRIBE_ENGINE(sw_wound_events, NULL, hurt, low, died, statuses);
SW_DESCRIBE(sw_active_status, SW_REF(kind, sw_status_kind), SW_WITHIN(ticks, 0, 1e6), attacker,
            team);
SW_DESCRIBE(sw_combatant, team, SW_WITHIN(radius, 0, 1e3), height, SW_WITHIN(mass, 0, 1e6),
            grace_seconds, grace_damage, SW_SHOWN(events), ghost, dead, push,
            SW_ARRAY_OF(SW_WITHIN(stats, -MOST_STAT, MOST_STAT)),
            SW_COUNTED(SW_PART(statuses, sw_active_status), status_count), status_count);

sw_store *sw_combatants_create(sw_world *world, const sw_battle_desc *desc)
{
    sw_definitions *all = sw_sim_definitions(desc->sim);
    for (const sw_stat *stat = stats; stat < stats + SW_COUNT(stats); stat++) {
        sw_definitions_add(all, "sw_stat", stat->name, stat);
    }
    for (const sw_stat *stat = desc->stats; stat && stat->name; stat++) {
        sw_definitions_add(all, "sw_stat", stat->name, stat);
    }
    return SW_STORE(world, sw_combatant);
}

sw_combatant *sw_combatant_add(sw_battle *battle, sw_entity entity, float health,
                               const sw_combatant *settings)
{
    float radius = settings->radius;
    sw_health_add(battle->healths, entity, health);
    sw_targets_add(
        battle->targets, entity,
        &(sw_hurtbox){settings->team, radius, radius, fmaxf(settings->height - radius, radius)});
    sw_combatant *added = sw_store_add(battle->combatants, entity);
    *added = *settings;
    return added;
}

sw_combatant *sw_combatant_of(const sw_battle *battle, sw_entity entity)
{
    sw_combatant *found = sw_store_get(battle->combatants, entity);
    if (!found) {
        battle->own->no_combatant = (sw_combatant){.dead = true};
    }
    return found ? found : &battle->own->no_combatant;
}

sw_health *sw_health_of(const sw_battle *battle, sw_entity entity)
{
    sw_health *found = sw_store_get(battle->healths, entity);
    return found ? found : memset(&battle->own->no_health, 0, sizeof *found);
}

sw_caster *sw_caster_of(const sw_battle *battle, sw_entity entity)
{
    sw_caster *found = sw_abilities_caster(battle->abilities, entity);
    return found ? found : memset(&battle->own->no_caster, 0, sizeof *found);
}

void sw_combatant_change(sw_battle *battle, sw_entity entity, sw_stat stat, float add)
{
    sw_caster_slot *slots = sw_caster_of(battle, entity)->slots;
    for (sw_caster_slot *slot = slots; slot < slots + SW_CASTER_SLOTS; slot++) {
        float own = !stat.skill || (slot->traits & stat.skill) ? add : 0;
        slot->boost.damage += stat.id == SW_STAT_DAMAGE ? own : 0;
        slot->boost.radius += stat.id == SW_STAT_BLAST ? own : 0;
        slot->boost.rate += stat.id == SW_STAT_RATE ? own : 0;
        slot->boost.count += stat.id == SW_STAT_SHOTS ? (int)lroundf(own) : 0;
        slot->boost.pierce += stat.id == SW_STAT_PIERCE ? (int)lroundf(own) : 0;
    }
    if (!stat.skill || stat.id > SW_STAT_PIERCE) {
        float *value = &sw_combatant_of(battle, entity)->stats[stat.id];
        *value = glm_clamp(*value + add, -MOST_STAT, MOST_STAT);
    }
    if (stat.id == SW_STAT_HEALTH) {
        sw_health *health = sw_health_of(battle, entity);
        sw_health_set_max(health, fmaxf(health->max + add, 1));
    }
}

/* Returns where a status is, or the count if it is not there. */
static int find_status(const sw_combatant *self, const sw_status_kind *kind)
{
    int index = 0;
    while (index < self->status_count && self->statuses[index].kind != kind) {
        index++;
    }
    return index;
}

void sw_combatant_afflict(sw_battle *battle, sw_entity entity, const sw_status_kind *kind,
                          const sw_hit *cause)
{
    sw_combatant *self = sw_combatant_of(battle, entity);
    int index = find_status(self, kind);
    if (self->dead || index == SW_MAX_STATUSES) {
        return;
    }
    if (index == self->status_count) {
        self->status_count++;
        sw_party_emit(battle, entity, self->events.statuses ? kind->name : NULL,
                      sw_vec3_raise(sw_battle_position(battle, entity), self->height / 2), 0);
    }
    int ticks = (int)lroundf(kind->seconds * SW_TICK_RATE);
    self->statuses[index] = (sw_active_status){kind, ticks, cause->attacker, cause->team};
}

float sw_combatant_pace(const sw_combatant *combatant)
{
    float pace = 1;
    for (int i = 0; i < combatant->status_count; i++) {
        pace *= combatant->statuses[i].kind->speed;
    }
    return pace;
}

static void run_statuses(sw_battle *battle, sw_entity entity, sw_combatant *self)
{
    int kept = 0;
    for (int i = 0; i < self->status_count; i++) {
        sw_active_status status = self->statuses[i];
        if (status.kind->damage > 0) {
            sw_vec3 middle = sw_vec3_raise(sw_battle_position(battle, entity), self->height / 2);
            sw_targets_hit(battle->targets, &(sw_hit){sw_target_of_entity(entity), status.attacker,
                                                      status.team, status.kind->damage * SW_TICK,
                                                      middle, middle, .lingering = true});
        }
        if (--status.ticks > 0) {
            self->statuses[kept++] = status;
        }
    }
    self->status_count = kept;
}

void sw_combatants_tick(sw_battle *battle)
{
    SW_EACH (sw_combatant, self, battle->combatants) {
        sw_entity entity = sw_store_owner(battle->combatants, self);
        if (self->dead && sw_health_of(battle, entity)->value > 0) {
            self->dead = false;
            sw_targets_set_team(battle->targets, entity, self->team);
        }
        if (self->stats[SW_STAT_RECHARGE] != 0) {
            sw_caster *caster = sw_caster_of(battle, entity);
            float more = caster->recharge * self->stats[SW_STAT_RECHARGE] * SW_TICK;
            caster->energy = glm_clamp(caster->energy + more, 0, caster->max_energy);
        }
        run_statuses(battle, entity, self);
    }
}

void sw_combatant_show(const sw_battle *battle, const sw_actor *actor, sw_snapshot *out)
{
    const sw_combatant *self = sw_combatant_of(battle, (sw_entity){actor->id});
    sw_color flash = sw_health_tint(sw_health_of(battle, (sw_entity){actor->id}));
    sw_actor shown = *actor;
    shown.tint = flash.a > 0 ? flash : actor->tint;
    shown.glow = self->status_count > 0 ? self->statuses[0].kind->glow : actor->glow;
    sw_party_show(battle, shown, out);
    for (int i = 0; i < self->status_count; i++) {
        const sw_status_kind *kind = self->statuses[i].kind;
        if (kind->effect) {
            sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(actor->id, kind->name, 0),
                                                   .effect = kind->effect, .parent = actor->id});
        }
    }
}

void sw_combatant_gauges(const sw_battle *battle, sw_entity entity, sw_snapshot *out)
{
    const sw_combatant *self = sw_combatant_of(battle, entity);
    const sw_health *health = sw_health_of(battle, entity);
    const sw_caster *caster = sw_caster_of(battle, entity);
    sw_snapshot_add_gauge(out, "health", ceilf(health->value), health->max);
    sw_snapshot_add_gauge(out, "energy", floorf(caster->energy), caster->max_energy);
    for (int i = 0; i < battle->rules.statuses.count; i++) {
        const sw_status_kind *kind = &battle->rules.statuses.items[i];
        int index = find_status(self, kind);
        int ticks = index < self->status_count ? self->statuses[index].ticks : 0;
        sw_snapshot_add_gauge(out, kind->name, (float)ticks * SW_TICK, kind->seconds);
    }
}
