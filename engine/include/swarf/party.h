/* Playing together. Once each player's fighter has joined, a battle does the rest: colours, names
 * overhead, markers, gauges, figures, and reviving. docs/party.md explains.
 *
 *   sw_fighter_spawn(&heroes[i], battle, &desc, error);
 *   sw_party_join(&heroes[i]);
 *   ...
 *   bool lost = sw_party_standing(battle) == 0;
 *
 * With one player, none of it changes the game. */
#ifndef SWARF_PARTY_H
#define SWARF_PARTY_H

#include <swarf/fighter.h>
#include <swarf/words.h>

SW_BEGIN

enum {
    SW_ALL_PLAYERS = (1 << SW_MAX_PLAYERS) - 1 /* as bits */
};

/* The name of a player's own gauge: "player2_energy" for 1 and "_energy". */
#define SW_PLAYER_GAUGE(player, ending)                                          \
    ((const char *const[]){"player1" ending, "player2" ending, "player3" ending, \
                           "player4" ending}[player])

/* The figures that a battle keeps for several players, and that sw_sim_credit may add to. */
#define SW_FIGURE_KILLS SW_WORDS("Kills")
#define SW_FIGURE_DAMAGE SW_WORDS("Damage")
#define SW_FIGURE_REVIVES SW_WORDS("Revives")
#define SW_FIGURE_DOWNS SW_WORDS("Downs")

/* What a game may multiply by, to keep a fight as hard for several as it is for one. */
typedef struct sw_party_scale {
    float enemies; /* how many come */
    float attacks; /* how many may attack at once */
    float health, boss_health, damage;
} sw_party_scale;

/* Its members are the keys of its JSON. */
typedef struct sw_party_rules {
    sw_party_scale each_friend; /* the shares that each player but the first adds */
    float revive_seconds;       /* for one friend; two take half as long */
    float revive_reach;
    float revive_health; /* the share with which the fallen get up ... */
    float revive_shield; /* ... and the seconds for which nothing hurts them */
} sw_party_rules;

/* Every key is optional. */
extern const sw_schema sw_party_rules_schema;

/* Replaces the schema's defaults. Call it in `create`: it is not saved. */
void sw_party_set_rules(sw_battle *battle, const sw_party_rules *rules);

/* Returns the multipliers for the run's number of players. For one, each is 1. */
sw_party_scale sw_party_scaling(const sw_battle *battle);

/* Makes a fighter the body of its descriptor's `player`, in place of any other. */
void sw_party_join(const sw_fighter *fighter);

/* Returns how many players have health. */
int sw_party_standing(const sw_battle *battle);

/* Returns the bit of the player whose body this is, for sw_event's `players`; or zero. */
uint32_t sw_party_bit(const sw_battle *battle, sw_entity entity);

/* sw_battle_emit for an event that is a player's own if `whose` is their body. */
void sw_party_emit(sw_battle *battle, sw_entity whose, const char *name, sw_vec3 at, float value);

/* While a player is `away`, as in a menu, nothing hunts or hits them and they revive nobody. */
void sw_party_excuse(const sw_fighter *fighter, bool away);

/* Returns the player whom an enemy should go for: the nearest who is in the fight, though one of
 * them, picked by `key`, seems much nearer. Give each enemy its own key, such as its id, and they
 * share themselves out. If all are down or away, it is the first. */
int sw_party_quarry(const sw_battle *battle, sw_vec3 from, uint32_t key);

/* Returns a player's own place at `distance` from a point, or nearer if there is a wall. */
sw_vec3 sw_party_place(const sw_battle *battle, int player, sw_vec3 around, float distance);

/* Stands a player beside a friend's feet at once, and emits "player.brought". */
void sw_party_bring(sw_fighter *fighter, sw_vec3 friends_feet);

/* ---- On one screen ---- */

/* Call it in each tick, and not in `steer`. It brings a player who shares the screen to whoever
 * leads, when they are more than `metres` apart. Somebody who stands idle gives up the lead, and so
 * holds nobody back.
 */
void sw_party_leash(sw_fighter *fighter, float metres);

/* Returns whether a player is one of a snapshot's viewers, and whether it has several. */
bool sw_party_sees(const sw_snapshot *snapshot, int player);
bool sw_party_shares(const sw_snapshot *snapshot);

/* Returns the middle between the feet of a snapshot's viewers. */
sw_vec3 sw_party_middle(const sw_battle *battle, const sw_snapshot *snapshot);

/* The numbers of a following camera's sw_rig_desc. */
typedef struct sw_party_lens {
    float yaw, pitch, distance, fov;
} sw_party_lens;

/* If a snapshot has several viewers, raises its focus's zoom until all of them are in the picture,
 * and clear of a HUD along its top and bottom. */
void sw_party_fit(const sw_battle *battle, sw_party_lens lens, sw_snapshot *out);

/* ---- For bots ---- */

/* Finds a fallen friend whom this player should revive: one to whom they are the nearest, or whom
 * nobody has come for. Returns the metres that are left to go, which is zero within reach, or -1 if
 * there is none. */
float sw_party_rescue(const sw_battle *battle, int player, sw_vec3 *place);

/* Returns whom a player should keep up with: the first who is on their feet and has lately moved or
 * pressed something, with people on a shared screen before the rest. It may be that player. */
int sw_party_leader(const sw_battle *battle, int player);

SW_END

#endif
