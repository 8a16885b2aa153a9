/* The players' robots: what they do with their commands, what they pick up, and their upgrades. */
#ifndef ARENA_PLAYERS_H
#define ARENA_PLAYERS_H

#include "modes/arena/rules/field.h"
#include "modes/arena/rules/weapons.h"

typedef struct arena_player {
    sw_fighter body;
    arena_weapons weapons;
    sw_offer offer;
    float overdrive, reeling; /* seconds left of each */
    sw_vec3 footing;          /* where it last stood */
} arena_player;
SW_DESCRIBE(arena_player, body, SW_PART(weapons, arena_weapons), offer, overdrive, reeling,
            footing);

typedef struct arena_players {
    const arena_field *field;
    arena_player all[SW_MAX_PLAYERS];
    int count;
} arena_players;
SW_DESCRIBE(arena_players, SW_FIXED(field), SW_COUNTED(SW_PART(all, arena_player), count),
            SW_FIXED(count));

bool players_create(arena_players *self, const arena_field *field, sw_error *error);

/* Returns whether a player is alive, and not away choosing an upgrade. */
bool player_is_active(const arena_player *self);

/* Returns the middle of a robot, which enemies aim at. */
sw_vec3 player_center(const arena_player *self);

/* Returns the nearest player who is active; if none is, the first. */
const arena_player *players_nearest(const arena_players *self, sw_vec3 from);

/* Returns whom an enemy goes for. See sw_party_quarry. */
const arena_player *players_quarry(const arena_players *self, sw_vec3 from, uint32_t key);

/* Returns the player who is a target, or NULL. */
arena_player *players_find(arena_players *self, sw_target target);

bool players_alive(const arena_players *self);

/* Returns whether all of them are choosing, and so the world waits. */
bool players_choosing(const arena_players *self);

/* Carries out one player's command. While `fighting`, overdrive runs down and gadgets fire. If
 * `looting`, all pickups fly in. */
void players_steer(arena_players *self, int number, bool fighting, bool looting);

/* Applies a hit to a player. Returns the share of their health that a blow took. */
float player_hit(arena_player *self, const sw_hit *hit);

/* Gives back a share of their health, and stands the fallen beside the others. */
void players_repair(arena_players *self, float share);

/* Lays out a choice for each, unless they have taken every upgrade. */
void players_offer(arena_players *self);

#endif
