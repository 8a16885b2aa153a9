/* The state of a Brawl run, and what its parts offer each other. */
#ifndef BRAWL_GAME_H
#define BRAWL_GAME_H

#include <swarf/ragdoll.h>

#include "modes/brawl/rules/brawl.h"
#include "modes/brawl/rules/fighter.h"

enum {
    TOKEN_ATTACK,
    TOKEN_GRAB
};

/* What a hit's tag says about it. */
enum {
    BLOW_FLOORS = 1 << 0,
    BLOW_UNBLOCKABLE = 1 << 1,
    BLOW_THROWN = 1 << 2,
    BLOW_STOP_SHIFT = 8 /* the bits from here up are ticks of hit-stop */
};

/* ---- player.c ---- */

enum {
    BRAWL_BUFFERED = 2,
    BRAWL_LONGEST_CHAIN = 4
};

#define BRAWL_GRAB_REACH 1.5f

typedef struct brawl_press {
    uint32_t button;
    float age;
} brawl_press;

typedef struct brawl_player {
    sw_entity entity;
    sw_entity lock; /* whom the next blow would go for */
    brawl_press buffer[BRAWL_BUFFERED];
    int buffered;
    uint32_t chain[BRAWL_LONGEST_CHAIN]; /* the buttons of the chain under way */
    int chained;
    bool finished; /* the present move has landed as a finisher */
} brawl_player;

brawl_fighter *brawl_hero(const brawl_game *game);
void brawl_player_tick(brawl_game *game, const sw_command *command);

/* Returns whether the player would counter a blow that landed now. */
bool brawl_player_parrying(const brawl_game *game);

/* ---- enemy.c ---- */

typedef enum brawl_reaction {
    REACTION_NONE,
    REACTION_BLOCK,
    REACTION_DODGE
} brawl_reaction;

/* The mind of an enemy, whose body is a fighter. */
typedef struct brawl_enemy {
    int token;     /* that it is acting on */
    bool spent;    /* the token's action has begun, so it goes back when that ends */
    bool provoked; /* it has chosen how to meet the player, for this token */
    float seconds; /* for which it has been wary, or has held its item */
    brawl_reaction reaction;
    const brawl_move *move; /* that it is closing in for */
    sw_entity item;         /* that it is fetching */
    float circling;         /* from -1 to 1 */
    float restless;         /* seconds until that changes */
    sw_nav_follower way;
} brawl_enemy;

sw_store *brawl_enemies_create(sw_world *world);

/* Drops an enemy in from above. Returns NULL if the world is full. */
brawl_fighter *brawl_enemy_spawn(brawl_game *game, const brawl_kind *kind, sw_vec3 at);
void brawl_enemies_tick(brawl_game *game);

/* Returns "idle", "attack", "pick up", "throw", "defend", "stagger" or "die". */
const char *brawl_enemy_state(const brawl_game *game, const brawl_fighter *self);

/* Returns the first boss that stands, or NULL. */
const brawl_fighter *brawl_boss(const brawl_game *game);

/* ---- hover.c ---- */

/* Moves an enemy along the navmesh to a place. Returns whether it has got as near as it can. */
bool brawl_enemy_run(brawl_game *game, brawl_fighter *self, sw_vec3 goal);

/* Has an enemy with no token circle the player at its distance, away from the others. */
void brawl_enemy_hover(brawl_game *game, brawl_fighter *self);

/* ---- items.c ---- */

typedef struct brawl_item {
    const brawl_item_kind *kind;
    sw_aabb bounds;
    sw_entity holder;
    sw_entity thrower; /* while it is in flight */
    uint32_t team;     /* the thrower's */
    float flown;       /* seconds */
} brawl_item;

sw_store *brawl_items_create(sw_world *world);

/* Stands an item on a point. Returns the zero entity if the world is full. */
sw_entity brawl_item_place(brawl_game *game, const brawl_item_kind *kind, sw_vec3 at, float yaw);

/* Returns whether an item exists, and is neither held nor in flight. */
bool brawl_item_free(const brawl_game *game, sw_entity item);

/* Returns the nearest free item within `range` that a fighter can get at, or the zero entity. An
 * enemy passes over those that others have claimed. */
sw_entity brawl_item_nearest(const brawl_game *game, const brawl_fighter *self, float range);

/* Puts an item in a fighter's hand, if it is still free. */
void brawl_item_take(brawl_game *game, brawl_fighter *self, sw_entity item);

/* Lets go of whatever a fighter holds. */
void brawl_item_drop(brawl_game *game, brawl_fighter *self);

/* Sends an item from a fighter's hand, or from where it lies, at the fighter's target. */
void brawl_item_throw(brawl_game *game, brawl_fighter *self, sw_entity item);

/* Returns the sphere with which an item hits and is hit. */
sw_sphere brawl_item_sphere(const brawl_game *game, const brawl_item *item);

/* Queues the hits of items in flight, and breaks those that have struck something. */
void brawl_items_tick(brawl_game *game);

/* ---- hits.c ---- */

/* Takes every hit from the queue to whomever it struck. */
void brawl_hits_resolve(brawl_game *game);

/* ---- score.c ---- */

typedef struct brawl_score {
    int64_t points;
    int hits;    /* in the present combo */
    float lapse; /* seconds until that ends */
    int best;    /* combo of the run */
    int rank;    /* of the last room, from 1 for C to 4 for S; zero before the first */
    struct {
        float seconds, damage;
        int hits, best, enemies;
        uint64_t tricks; /* a bit for each that has landed */
    } room;
} brawl_score;

void brawl_score_tick(brawl_game *game);
void brawl_score_landed(brawl_game *game, float damage);
void brawl_score_hurt(brawl_game *game, float damage);

/* Notes that a finisher has landed, or thrown furniture if `finisher` is NULL. */
void brawl_score_trick(brawl_game *game, const brawl_move *finisher);

/* Returns how many different ones have, in this room. */
int brawl_score_variety(const brawl_game *game);

/* Returns the index of the combo's tier. */
int brawl_score_tier(const brawl_game *game);

/* Ranks the room that has just been cleared. */
void brawl_score_rank(brawl_game *game);

/* Returns the last room's rank as a letter, or NULL. */
const char *brawl_score_letter(const brawl_game *game);

/* ---- floor.c ---- */

typedef struct brawl_room {
    sw_vec3 center;
    sw_vec2 half_size;
    bool marked;                 /* the level says where it is; otherwise it is round the player */
    const sw_model_entity *door; /* out of it, or NULL */
    float door_width;
    int gate; /* the door's, on the navmesh */
} brawl_room;

typedef enum brawl_phase {
    PHASE_APPROACH, /* the player is on the way to the present room */
    PHASE_FIGHT,
    PHASE_LEAVE, /* every room is clear */
    PHASE_RIDE,  /* the player has reached the exit */
    PHASE_WON
} brawl_phase;

/* All that ends with a floor. */
typedef struct brawl_floor {
    sw_arena *arena;
    int number; /* from 1 */
    const brawl_floor_plan *plan;
    const char *level;
    sw_nav *nav;
    brawl_room rooms[BRAWL_MOST_ROOMS];
    const sw_model_entity *exit; /* or NULL */
    brawl_phase phase;
    int room;
    int wave, spawned; /* the next wave, and how many of it have come */
    float wait;        /* seconds before anything more happens */
    int dawdled;       /* ticks since the way on was opened */
    float zoom;        /* the camera's */
} brawl_floor;

/* Replaces the floor and everything on it. After a failure the old one stays. */
bool brawl_floor_open(brawl_game *game, sw_sim *sim, int number, sw_error *error);

/* Returns whether the door out of a room is shut. */
bool brawl_floor_shut(const brawl_floor *floor, int room);

/* Brings the navmesh's gates into line with the doors. */
void brawl_floor_set_doors(brawl_floor *floor);

/* ---- rooms.c ---- */

/* Starts fights, sends waves, opens doors and goes on to the next floor. */
void brawl_rooms_tick(brawl_game *game);

/* Returns how many enemies the present fight has left, with those that are still to come. */
int brawl_rooms_enemies_left(const brawl_game *game);

/* Finds where the player should go next. Returns false during a fight. */
bool brawl_rooms_goal(const brawl_game *game, sw_vec3 *goal);

/* ---- framing.c ---- */

#define BRAWL_CLOSE_UP 0.68f /* of the camera's usual distance */

/* Eases the camera in on a lull, a defeat or a boss's entrance, and back for a boss fight. */
void brawl_framing_tick(brawl_game *game);
sw_focus brawl_framing(const brawl_game *game);

/* ---- snapshot.c, bot.c ---- */

void brawl_snapshot(const void *state, sw_snapshot *out);

typedef struct brawl_bot {
    float clumsiness; /* from 0, the mode's own bot, to 1 */
    sw_nav_follower way;
    sw_entity threat; /* the last that it saw coming, ... */
    bool noticed;     /* ... and whether it will answer it */
    int lights;       /* before the heavy blow of its present chain */
    int pause;        /* ticks until its next press */
} brawl_bot;

sw_command brawl_bot_play(const void *state, void *memory, sw_random *random);

struct brawl_game {
    brawl_tuning tuning;
    const brawl_difficulty *difficulty;
    sw_battle fight;
    brawl_floor floor;
    sw_director *director;
    sw_ragdolls *ragdolls;
    sw_store *fighters, *enemies, *items, *pickups;
    brawl_player player;
    brawl_score score;
    bool broken; /* a later floor could not be opened */
};

#endif
