/* What a battle's parts share. */
#ifndef SWARF_SIM_BATTLE_PRIVATE_H
#define SWARF_SIM_BATTLE_PRIVATE_H

#include <swarf/animation.h>
#include <swarf/fighter.h>
#include <swarf/item.h>
#include <swarf/names.h>
#include <swarf/party.h>
#include <swarf/pickup.h>
#include <swarf/words.h>

#include "sim/ahead/rehearsal.h"
#include "sim/mover/private.h"
#include "sim/run.h"

#define SW_GAIT "gait" /* the blend in which a fighter moves */

typedef struct sw_party_seat {
    float down, idle; /* seconds for which its player has been so */
    float revival;    /* from 0 to 1 */
} sw_party_seat;
SW_DESCRIBE(sw_party_seat, down, idle, SW_WITHIN(revival, 0, 1));

struct sw_battle_private {
    sw_arena *arena;
    sw_battle_desc desc;
    sw_names *navmeshes; /* by level */
    sw_movers movers;
    sw_party_rules party_rules;
    sw_party_seat seats[SW_MAX_PLAYERS];
    /* What stands in for the components that an entity lacks. */
    sw_health no_health;
    sw_combatant no_combatant;
    sw_caster no_caster;
    sw_actor no_look;
};

enum {
    SW_LOOK_VALUES = 8
};

typedef struct sw_look {
    sw_actor actor;
    sw_actor_value values[SW_LOOK_VALUES];
    int value_count;
} sw_look;
SW_DESCRIBE(sw_look, SW_SHOWN(actor), SW_SHOWN(SW_COUNTED(values, value_count)),
            SW_SHOWN(SW_WITHIN(value_count, 0, SW_LOOK_VALUES)));
SW_DESCRIBE(sw_pickup, SW_REF(kind, sw_pickup_kind), age, taker, speed);

void sw_looks_snapshot(const sw_battle *battle, sw_snapshot *out);

/* Also names the stats for the run's content. */
sw_store *sw_combatants_create(sw_world *world, const sw_battle_desc *desc);
void sw_combatants_tick(sw_battle *battle);

void sw_items_tick(sw_store *store);
void sw_pickups_tick(sw_battle *battle);
void sw_pickups_snapshot(const sw_battle *battle, sw_snapshot *out);

/* Returns the place that a step leads to from some feet, or a nearer one if there is a wall. */
sw_vec3 sw_battle_aside(const sw_battle *battle, sw_vec3 feet, sw_vec3 step);

/* Returns the entity with which a player has joined, or the zero entity. */
sw_entity sw_party_body(const sw_battle *battle, int player);
bool sw_party_is_down(const sw_battle *battle, int player);
void sw_party_tick(sw_battle *battle);
void sw_party_snapshot(const sw_battle *battle, sw_snapshot *out);

/* Adds a combatant's actor; a player's in their colour, with their marker. */
void sw_party_show(const sw_battle *battle, sw_actor actor, sw_snapshot *out);

/* Returns an entity's caster, or an empty dummy. */
sw_caster *sw_caster_of(const sw_battle *battle, sw_entity entity);

/* Returns the point for a cast to go for: `at`, unless its player's Command names a target. */
sw_vec3 sw_fighter_sight(const sw_fighter *fighter, int slot, sw_vec3 from, sw_vec3 at);

/* Plays the clips for the move that a fighter has just made. */
void sw_fighter_animate(sw_fighter *fighter);

/* Returns where an act's clip is, `time` seconds into the act. */
sw_playback sw_act_playback(const sw_act *act, float time);

#endif
