/* The state of an Arena run. Each part has a header of its own and is changed only through it. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "modes/arena/rules/arena.h"
#include "modes/arena/rules/chasers.h"
#include "modes/arena/rules/field.h"
#include "modes/arena/rules/flights.h"
#include "modes/arena/rules/flyers.h"
#include "modes/arena/rules/player.h"
#include "modes/arena/rules/score.h"
#include "modes/arena/rules/siege.h"
#include "modes/arena/rules/spider.h"
#include "modes/arena/rules/upgrades.h"
#include "modes/arena/rules/waves.h"

/* Ids of the actors that are not entities: each range has room for a slot or an index. */
enum {
    ACTOR_GUN = 0x60000000,
    ACTOR_WEATHER,
    ACTOR_ICE,
    ACTOR_MOUNTAINS,
    ACTOR_SHELL,
    ACTOR_STATUSES = 0x61000000,
    ACTOR_SCENERY = 0x62000000,
    ACTOR_CHASER_MARKS = 0x63000000,
    ACTOR_AIM_LINES = 0x64000000,
};

struct arena_game {
    sw_battle fight;
    arena_tuning tuning;
    const difficulty *difficulty;
    int horde; /* chasers to keep alive, or zero */

    arena_field field;
    arena_player player;
    arena_chasers chasers;
    arena_flights flights;
    sw_store *flyers;
    sw_director *director; /* of the flyers, which take turns to shoot */
    arena_spider spider;
    sw_store *pickups;
    arena_waves waves;
    arena_siege siege;
    arena_upgrades upgrades;
    arena_score score;
};

/* Takes every hit from the queue, those that they cause included, to whomever it struck. */
void hits_resolve(arena_game *game);

/* Returns a hit's damage to a machine, after friendly fire and critical hits, and shows it. */
float hits_damage_machine(arena_game *game, const sw_hit *hit);

/* Returns whether a hit is from an explosion. */
bool hit_is_blast(const sw_hit *hit);

/* Casts an enemy's ability at the round's strength. `chain` counts the explosions before it. */
void hits_cast(arena_game *game, const sw_ability *ability, sw_vec3 from, sw_vec3 at, int chain);

/* What the bot remembers between ticks. */
typedef struct arena_bot {
    sw_vec3 heading;
    sw_target target;
    float yaw, pitch;
    sw_vec2 wobble;
    int choosing_ticks;
    bool started;
} arena_bot;

sw_command arena_bot_play(const void *state, void *memory, sw_random *random);

#endif
