/* Melee robots and bombs: the swarm's members, and what they do when they reach the player. */
#ifndef ARENA_CHASERS_H
#define ARENA_CHASERS_H

#include "modes/arena/rules/field.h"

/* Each state is shown by the clip of its name. */
typedef enum chaser_state {
    CHASER_IDLE,
    CHASER_RUN,
    CHASER_ATTACK,
    CHASER_TUMBLE,
    CHASER_GETUP,
    CHASER_SPAWN,
    CHASER_STATES
} chaser_state;

/* One for each slot of the swarm, so kept small. */
typedef struct chaser {
    float health; /* none left: a wreck that is still in the air */
    float yaw;
    float phase;    /* through the state's clip, from 0 to 1 */
    uint16_t ticks; /* in this state */
    uint8_t kind, state;
    uint8_t chain; /* the explosions that led to its own */
    uint8_t flash;
    uint8_t from_clip, from_phase, from_share;
    int8_t pitch, roll; /* how it landed, in 128ths of a half turn; it fades with from_share */
} chaser;

typedef struct arena_chasers {
    chaser *slots;
    int alive[MOST_CHASER_KINDS]; /* wrecks are not counted */
    int shown[MOST_CHASER_KINDS]; /* wrecks are */
    int near;                     /* how many are close to the player */
} arena_chasers;

/* For a loop over the members, which come in the order of their places: starts to fetch a chaser
 * that it will soon need. In a large horde, waiting for them is otherwise most of its time. */
static inline void chasers_prefetch(const arena_chasers *chasers, const sw_swarm_members *members,
                                    int index)
{
    enum {
        AHEAD = 24
    };
    if (index + AHEAD < members->count) {
        __builtin_prefetch(&chasers->slots[sw_member_slot(members->ids[index + AHEAD])]);
    }
}

void chasers_create(arena_game *game);

/* Returns the new member, or the zero member if the swarm is full. */
sw_member chasers_spawn(arena_game *game, const chaser_kind *kind, sw_vec3 place);

/* Returns how many are alive, of all kinds. */
int chasers_alive(const arena_game *game);

void chasers_tick(arena_game *game);

/* Has chasers rise out of the ground round the player: all, or those far off or out of sight. */
void chasers_regroup(arena_game *game, bool all);

/* Applies a hit to a member whose middle is at `center`. Returns whether it should be thrown. */
bool chasers_hit(arena_game *game, sw_member member, sw_vec3 center, const sw_hit *hit);

/* Removes a member: a bomb explodes, another robot bursts into parts. */
void chasers_destroy(arena_game *game, sw_member member, sw_vec3 center);

/* Enters a state, fading out the clip of the last. */
void chaser_enter(chaser *self, chaser_state state);

/* Advances the parts of a chaser that only show, through a clip that lasts `seconds`. */
void chaser_animate(chaser *self, float seconds);

const chaser_kind *chaser_kind_of(const arena_game *game, const chaser *self);

void chasers_snapshot(const arena_game *game, sw_snapshot *out);

void chasers_hash(const arena_game *game, sw_hash *hash);

#endif
