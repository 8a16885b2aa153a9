/* The state of a Brawl run, and what its files offer. Each calls only those listed before it. */
#ifndef BRAWL_GAME_H
#define BRAWL_GAME_H

#include <swarf/collide.h>

#include "modes/brawl/rules/brawl.h"
#include "modes/brawl/rules/tuning.h"

#define BRAWL_LANDING_SECONDS 0.46f /* into the clips enter and fall */
#define BRAWL_ROLL_SECONDS 0.32f    /* of the clip dodge */
#define BRAWL_GRAB_REACH 1.5f
#define BRAWL_LEASH 17.0f /* metres between players who share a screen */

enum {
    TOKEN_ATTACK,
    TOKEN_GRAB,
    BLOW_FLOORS = 1 << 0, /* a hit's traits; its tag is its ticks of hit-stop */
    BLOW_UNBLOCKABLE = 1 << 1,
    BRAWL_BUFFERED = 2,
    BRAWL_LONGEST_CHAIN = 4
};

/* The ids of a fighter's acts. */
typedef enum brawl_action {
    ACTION_FREE,
    ACTION_ENTER,
    ACTION_STRIKE,
    ACTION_DODGE,
    ACTION_BLOCK,
    ACTION_PICK_UP,
    ACTION_THROW,
    ACTION_FLINCH,
    ACTION_FALL,
    ACTION_GET_UP,
    ACTION_CHEER,
    ACTION_DIE,
} brawl_action;

/* What an enemy means to do with its token. It starts afresh with each. */
typedef struct brawl_mind {
    int token;
    bool spent;             /* the token's action has begun, so it goes back when that ends */
    bool provoked;          /* it has chosen how to meet a player ... */
    brawl_action defence;   /* ... and will first block or dodge, unless this is ACTION_FREE */
    float seconds;          /* for which it has been wary, or has held its item */
    const brawl_move *move; /* that it is closing in for */
    sw_entity item;         /* that it is fetching */
    float circling;         /* m/s round the player */
} brawl_mind;
SW_DESCRIBE(brawl_mind, SW_WITHIN(token, SW_NO_TOKEN, TOKEN_GRAB), spent, provoked, defence,
            seconds, SW_MAYBE_REF(move, brawl_move), item, circling);

typedef struct brawl_fighter {
    sw_fighter body;
    const brawl_move *move; /* while it strikes */
    sw_entity target;       /* of a strike, a throw or a pick-up */
    float travel;           /* metres left of a lunge */
    sw_vec3 roll;           /* the velocity of a dodge that has no root motion */
    sw_struck struck;
    bool finished;               /* its move has landed as a finisher */
    bool flinched_right;         /* the last time */
    const brawl_item_kind *held; /* which is no entity meanwhile */
    const brawl_kind *kind;      /* this and the rest are an enemy's */
    float strain;                /* damage taken since it last flinched */
    brawl_mind mind;
} brawl_fighter;
SW_DESCRIBE(brawl_fighter, body, SW_MAYBE_REF(move, brawl_move), target, travel, roll, struck,
            finished, SW_SHOWN(flinched_right), SW_MAYBE_REF(held, brawl_item_kind),
            SW_MAYBE_REF(kind, brawl_kind), strain, SW_PART(mind, brawl_mind));

typedef struct brawl_player {
    brawl_fighter hero;
    sw_entity lock;                      /* whom the next blow would go for */
    uint32_t buffer[BRAWL_BUFFERED];     /* presses that wait their turn, ... */
    float ages[BRAWL_BUFFERED];          /* ... and for how long they have */
    uint32_t chain[BRAWL_LONGEST_CHAIN]; /* the buttons of the chain under way */
    int buffered, chained;
    float zoom; /* the camera's */
} brawl_player;
SW_DESCRIBE(brawl_player, SW_PART(hero, brawl_fighter), lock, SW_COUNTED(buffer, buffered),
            SW_ARRAY_OF(ages), SW_COUNTED(chain, chained), buffered, chained, SW_SHOWN(zoom));

typedef struct brawl_item {
    const brawl_item_kind *kind;
    sw_entity thrower;
    uint32_t team; /* the thrower's, while it is in flight */
    float flown;   /* seconds */
    sw_struck struck;
} brawl_item;
SW_DESCRIBE(brawl_item, SW_REF(kind, brawl_item_kind), thrower, team, flown, struck);

/* How the fight in one room has gone, for all the players together. */
typedef struct brawl_bout {
    int combo, best, hits, variety;
    int enemies, left; /* with those that are still to come */
    float lapse;       /* seconds until the combo ends */
    float seconds, damage;
    uint64_t tricks; /* a bit for each that has landed */
} brawl_bout;
SW_DESCRIBE(brawl_bout, combo, best, hits, variety, enemies, left, lapse, seconds, damage, tricks);

typedef enum brawl_phase {
    PHASE_APPROACH, /* on the way to the present room */
    PHASE_FIGHT,
    PHASE_LEAVE, /* every room is clear */
    PHASE_RIDE,  /* someone has reached the exit */
    PHASE_WON
} brawl_phase;

typedef struct brawl_floor {
    const brawl_floor_plan *plan;
    int number; /* from 1 */
    brawl_phase phase;
    int room, wave, spawned; /* the next wave, and how many of it have come */
    bool marked, has_goal;   /* whether the level gives the room's place, and one to go to */
    sw_vec3 center, half_size, goal;
    float wait;    /* seconds before anything more happens */
    float dawdled; /* seconds since the last fight */
} brawl_floor;
SW_DESCRIBE(brawl_floor, SW_REF(plan, brawl_floor_plan), SW_WITHIN(number, 1, 64),
            SW_WITHIN(phase, 0, PHASE_WON), SW_WITHIN(room, 0, 64), SW_WITHIN(wave, 0, 64),
            SW_WITHIN(spawned, 0, 1e3), marked, has_goal, center, half_size, goal, wait, dawdled);

typedef struct brawl_game {
    sw_battle battle;
    const brawl_tuning *tuning;
    const brawl_hero_kind *hero;
    const brawl_difficulty *difficulty;
    sw_store *enemies, *items; /* of brawl_fighter and brawl_item */
    sw_director *director;
    brawl_player players[SW_MAX_PLAYERS];
    int player_count;
    brawl_floor floor;
    brawl_bout bout;
    int64_t points;
    int best_combo;
    const char *rank; /* the last room's letter, or NULL */
    bool lost;
} brawl_game;
SW_DESCRIBE(brawl_game, battle, SW_FIXED(tuning), SW_FIXED(hero), SW_FIXED(difficulty), enemies,
            items, director, SW_COUNTED(SW_PART(players, brawl_player), player_count), player_count,
            SW_PART(floor, brawl_floor), SW_PART(bout, brawl_bout), points, best_combo, rank, lost);

/* ---- fighter.c ---- */

/* Begins an action, with its usual clip and length. For a strike, call brawl_strike. */
void brawl_begin(brawl_fighter *self, brawl_action action);
void brawl_strike(brawl_fighter *self, const brawl_move *move, sw_entity target);
/* Returns whether it is in the first `seconds` of an action. */
bool brawl_just_began(const brawl_fighter *self, brawl_action action, float seconds);
/* Returns whether it is on its feet, where blows can reach it. */
bool brawl_upright(const brawl_fighter *self);
/* Returns the seconds until its blow: negative while that is active, infinite if none is coming. */
float brawl_due(const brawl_fighter *self);
sw_vec3 brawl_chest(const brawl_fighter *self);
/* These return a strike's volume at a time in its clip, and the middle of its ability's area. */
sw_capsule brawl_volume(const brawl_game *game, const brawl_fighter *self, float time);
sw_vec3 brawl_ground(const brawl_fighter *self);
/* Returns whether a point is within `range`, with nothing in the way. */
bool brawl_can_reach(const brawl_fighter *self, sw_vec3 point, float range);
/* Returns NULL for an entity that is no fighter. */
brawl_fighter *brawl_fighter_of(const brawl_game *game, sw_entity entity);
/* Returns the nearest player's fighter that lives; the first's if none does. */
const brawl_fighter *brawl_nearest_hero(const brawl_game *game, sw_vec3 at);
/* Returns the first boss, or NULL. */
brawl_fighter *brawl_boss(const brawl_game *game);
/* Returns whether a point is in the present room, and by `margin` beyond its doors. */
bool brawl_in_room(const brawl_floor *floor, sw_vec3 at, float margin);

/* ---- furniture.c ---- */

sw_entity brawl_item_place(brawl_game *game, const brawl_item_kind *kind, sw_vec3 at, float yaw);
/* Returns an item that is not in flight, or else NULL. */
brawl_item *brawl_item_free(const brawl_game *game, sw_entity entity);
/* Returns the nearest free item within `range` that a fighter may take, or the zero entity. */
sw_entity brawl_item_nearest(const brawl_game *game, const brawl_fighter *self, float range);
void brawl_item_take(brawl_game *game, brawl_fighter *self, const brawl_item *item);
sw_entity brawl_item_drop(brawl_game *game, brawl_fighter *self);
/* Sends a free item at the fighter's target. */
void brawl_item_throw(brawl_game *game, brawl_fighter *self, sw_entity entity, const char *event);
void brawl_item_break(brawl_game *game, const brawl_item *item);
void brawl_items_tick(brawl_game *game);

/* ---- action.c, player.c, enemy.c ---- */

/* Moves a fighter, and carries its action on. */
void brawl_fighter_tick(brawl_game *game, brawl_fighter *self, sw_intent intent);
/* Returns the enemy within `range` that the stick points at; with no stick, whoever is near. */
sw_entity brawl_aim(const brawl_game *game, const brawl_player *player, sw_vec3 wish, float range);
void brawl_player_tick(brawl_game *game, brawl_player *player, const sw_command *command);
/* Drops an enemy in from above. Returns NULL if the world is full. */
brawl_fighter *brawl_enemy_spawn(brawl_game *game, const brawl_kind *kind, sw_vec3 at);
void brawl_enemy_tick(brawl_game *game, brawl_fighter *self);

/* ---- score.c ---- */

int brawl_score_tier(const brawl_game *game);
void brawl_score_landed(brawl_game *game, float damage, sw_vec3 at);
/* Notes that a finisher has landed, or thrown furniture if `finisher` is NULL. */
void brawl_score_trick(brawl_game *game, const brawl_move *finisher);
void brawl_score_rank(brawl_game *game);

/* ---- floor.c, hits.c, bot.c ---- */

/* These read a level's entity of the type door. */
sw_nav_gate brawl_door_gate(const void *context, const sw_model_entity *door);
bool brawl_door_shut(const brawl_floor *floor, const sw_model_entity *door);
/* Replaces the floor and everything on it. If its level is faulty, the old one stays. */
bool brawl_floor_open(brawl_game *game, int number, sw_error *error);
void brawl_floor_tick(brawl_game *game);
void brawl_hit(brawl_game *game, const sw_hit *hit);

typedef struct brawl_bot {
    float clumsiness; /* from 0, the mode's own bot, to 1 */
    sw_nav_follower way;
    sw_entity threat; /* the last that it saw coming, ... */
    bool noticed;     /* ... and whether it will answer it */
    int lights;       /* before the heavy blow of its present chain */
    int pause;        /* ticks until its next press */
} brawl_bot;
SW_DESCRIBE(brawl_bot, SW_WITHIN(clumsiness, 0, 1), way, threat, noticed, lights, pause);

sw_command brawl_bot_play(const void *state, void *memory, sw_random *random);

#endif
