/* What a hit does. */
#include "sim/battle/private.h"

#include "sim/players.h"

#define LOW_HEALTH 0.3f
#define LEAST_ARMOUR 0.1f /* however much of it items take away */

static const sw_field critical_fields[] = {
    SW_FIELD(sw_critical, chance, SW_FLOAT, .max = 1, .required = true),
    SW_FIELD(sw_critical, damage, SW_FLOAT, .min = 1, .max = 100, .required = true),
};
const sw_schema sw_critical_schema = {SW_FIELDS(sw_critical, critical_fields)};

static const sw_critical *roll_critical(sw_battle *battle, const sw_hit *hit)
{
    static const sw_critical usual = {.damage = 2};
    const float *stats = sw_combatant_of(battle, sw_target_entity(hit->attacker))->stats;
    if (hit->lingering || hit->damage <= 0 || (hit->traits & battle->rules.plain) ||
        (stats[SW_STAT_CRITICAL] <= 0 && stats[SW_STAT_LUCK] <= 0)) {
        return NULL;
    }
    sw_criticals kinds = battle->rules.criticals;
    float roll = sw_random_range(battle->random, 0, 1) - stats[SW_STAT_CRITICAL];
    for (int i = 0; i < kinds.count; i++) {
        roll -= kinds.items[i].chance * stats[SW_STAT_LUCK];
        if (roll < 0) {
            return &kinds.items[i];
        }
    }
    return roll < 0 ? &usual : NULL;
}

/* One who plays alone has no figures. */
static void credit(sw_battle *battle, sw_target whom, const char *figure, double amount)
{
    if (sw_sim_player_count(battle->sim) > 1) {
        sw_sim_credit(battle->sim, sw_sim_player_of(battle->sim, sw_target_entity(whom).id), figure,
                      amount);
    }
}

static void reward_attacker(sw_battle *battle, const sw_hit *hit, const sw_wound *wound)
{
    sw_entity attacker = sw_target_entity(hit->attacker);
    const sw_combatant *self = sw_combatant_of(battle, attacker);
    credit(battle, hit->attacker, SW_FIGURE_KILLS, wound->killed);
    credit(battle, hit->attacker, SW_FIGURE_DAMAGE, wound->taken);
    if (self->dead || sw_target_equal(hit->attacker, hit->target)) {
        return;
    }
    sw_vec3 middle = sw_vec3_raise(sw_battle_position(battle, attacker), self->height / 2);
    sw_occasion occasion = {SW_ON_HIT, hit->traits, middle, hit->point, hit->target};
    if (wound->taken > 0 && !hit->lingering && !hit->reaction) {
        sw_items_react(battle, attacker, &occasion);
    }
    if (wound->killed) {
        occasion.on = SW_ON_KILL;
        sw_items_react(battle, attacker, &occasion);
    }
}

sw_wound sw_battle_wound(sw_battle *battle, const sw_hit *hit, sw_health *health)
{
    /* Poison is already inside: no shield keeps it out. */
    if (health->value <= 0 || (health->shield > 0 && !hit->lingering)) {
        return (sw_wound){0};
    }
    sw_wound wound = {.landed = true, .critical = roll_critical(battle, hit), .push = hit->push};
    wound.damage = fmaxf(hit->damage, 0) * (wound.critical ? wound.critical->damage : 1);
    if (hit->lingering) {
        wound.taken = fminf(wound.damage, health->value);
        health->value -= wound.taken;
    } else {
        wound.taken = sw_health_hurt(health, wound.damage);
    }
    wound.killed = health->value <= 0;
    reward_attacker(battle, hit, &wound);
    return wound;
}

static void announce(sw_battle *battle, const sw_hit *hit, const sw_wound *wound,
                     const sw_wound_events *names, bool turned_low)
{
    uint32_t victim = sw_party_bit(battle, sw_target_entity(hit->target));
    sw_event event = {
        .name = wound->critical && names->hurt ? "crit" : names->hurt,
        .position = hit->point,
        .direction = sw_vec3_direction(hit->point, hit->source),
        .value = fmaxf(roundf(wound->damage), 1),
        .actor = hit->target.id,
        .text = wound->critical ? wound->critical->name : NULL,
        .players = victim ? victim : sw_party_bit(battle, sw_target_entity(hit->attacker)),
    };
    if (!hit->lingering) {
        sw_sim_emit(battle->sim, &event);
    }
    event.name = wound->killed ? names->died : (turned_low ? names->low : NULL);
    event.text = NULL;
    /* A player is only down while a friend stands, and the last one's death is everybody's. */
    if (victim && wound->killed) {
        credit(battle, hit->target, SW_FIGURE_DOWNS, 1);
        event.name = sw_party_standing(battle) == 0 ? event.name : NULL;
        event.players = SW_ALL_PLAYERS;
    }
    sw_sim_emit(battle->sim, &event);
}

static void suffer(sw_battle *battle, const sw_hit *hit, const sw_wound *wound)
{
    sw_entity entity = sw_target_entity(hit->target);
    sw_combatant *self = sw_combatant_of(battle, entity);
    for (int i = 0; i < battle->rules.statuses.count; i++) {
        if (battle->rules.statuses.items[i].cause & hit->traits) {
            sw_combatant_afflict(battle, entity, &battle->rules.statuses.items[i], hit);
        }
    }
    if (wound->taken > 0 && !hit->lingering) {
        sw_health_of(battle, entity)->shield =
            wound->taken >= self->grace_damage ? self->grace_seconds : 0;
        sw_items_react(
            battle, entity,
            &(sw_occasion){SW_ON_HURT, hit->traits, hit->point, hit->source, hit->attacker});
    }
}

sw_wound sw_battle_hit(sw_battle *battle, const sw_hit *hit)
{
    sw_entity entity = sw_target_entity(hit->target);
    if (!sw_world_alive(battle->world, entity)) {
        return (sw_wound){0};
    }
    sw_health *health = sw_health_of(battle, entity);
    bool was_well = sw_health_share(health) >= LOW_HEALTH;
    float armour = hit->lingering ? 0 : sw_combatant_of(battle, entity)->stats[SW_STAT_ARMOUR];
    sw_hit softened = *hit;
    softened.damage /= fmaxf(1 + armour, LEAST_ARMOUR);
    sw_wound wound = sw_battle_wound(battle, &softened, health);
    sw_combatant *self = sw_store_get(battle->combatants, entity);
    if (!wound.landed || !self) {
        return wound;
    }
    wound.push = glms_vec3_divs(hit->push, sw_float_or(self->mass, 1));
    self->push = glms_vec3_add(self->push, wound.push);
    if (wound.taken > 0) {
        announce(battle, hit, &wound, &self->events,
                 was_well && sw_health_share(health) < LOW_HEALTH);
    }
    if (wound.killed) {
        self->dead = true;
        self->status_count = 0;
        sw_targets_set_team(battle->targets, entity, 0);
    } else {
        suffer(battle, hit, &wound);
    }
    return wound;
}

int sw_battle_strike(sw_battle *battle, const sw_blow *blow, sw_struck *struck)
{
    sw_target_query query = {blow->from, blow->to, blow->radius,
                             blow->teams ? blow->teams : ~blow->hit.team};
    sw_target_contacts found = sw_targets_find(battle->targets, &query);
    int before = struck->count;
    for (const sw_target_contact *at = found.items; at < found.items + found.count; at++) {
        if (struck->count < SW_MAX_STRUCK && !sw_target_equal(at->target, blow->hit.attacker) &&
            sw_struck_add(struck, at->target)) {
            sw_hit hit = blow->hit;
            sw_vec3 away = glms_vec3_normalize(sw_vec3_flat(glms_vec3_sub(at->center, hit.source)));
            hit.target = at->target;
            hit.point = at->point;
            hit.push = sw_vec3_along(hit.push, away, blow->push);
            sw_targets_hit(battle->targets, &hit);
        }
    }
    return struck->count - before;
}
