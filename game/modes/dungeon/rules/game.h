/* The state of a Dungeon run, and what its parts ask of one another. */
#ifndef DUNGEON_GAME_H
#define DUNGEON_GAME_H

#include "modes/dungeon/rules/dungeon.h"
#include "modes/dungeon/rules/tuning.h"
#include "rules/offer.h"

#include <swarf/health.h>
#include <swarf/nav.h>

#define HERO_RADIUS 0.4f
#define DARK_SECONDS 0.12f /* on a new floor, before it fades in */
#define SWING_SECONDS 0.36f
#define CAST_SECONDS 0.3f
#define SHOT_HEIGHT 0.9f /* everything is fought at this height above the floor */

enum {
    MOST_GROUPS = 32,
    MOST_FOES = 200,
    MOST_FIXTURES = 256,
};

/* Ids of the actors that are not entities: each range has room for an entity's id or an index. */
enum {
    ACTOR_KETTLE = 0x50000000,
    ACTOR_EMBERS,
    ACTOR_ARROWS,
    ACTOR_STATUSES = 0x51000000,
    ACTOR_HEROES = 0x53000000, /* a new one on each floor, so that it does not glide there */
    ACTOR_FIXTURES = 0x52000000,
    ACTOR_SCENERY = 0x54000000,
    ACTOR_LANDINGS = 0x55000000,
};
#define ACTOR_WARNINGS 0x80000000u
#define ACTOR_AURAS 0xc0000000u

/* All that the hero takes from floor to floor. */
typedef struct dungeon_growth {
    int experience, level;
    uint32_t loot;
    int64_t score;
} dungeon_growth;

typedef struct dungeon_hero {
    sw_entity entity;
    sw_vec3 position;
    float yaw;
    sw_nav_follower way;
    bool walking; /* to `goal` */
    sw_vec3 goal;
    sw_entity target, hovered;
    bool dragging; /* the button went down on the ground, and is still held */
    bool heedless; /* the button went down in a scene, so it gives no order */
    sw_vec3 aim;
    float swing, cast, dash; /* seconds left of each */
    bool backswing, struck;
    sw_vec3 dash_direction;
    int idle_ticks; /* since the player last moved or pressed anything */
    float stride;   /* metres since the last footstep */
    statuses statuses;
    sw_playback clip;
    sw_vec3 kettle; /* where the companion floats */
} dungeon_hero;

typedef enum dungeon_foe_state {
    FOE_WANDERING,
    FOE_RISING,
    FOE_SEEKING,
    FOE_WINDING_UP,
    FOE_RECOVERING,
    FOE_BEATEN, /* a boss stays for the ending */
} dungeon_foe_state;

typedef struct dungeon_foe {
    const dungeon_kind *kind;
    const dungeon_elite *elite; /* or NULL */
    sw_entity entity;
    int group; /* zero for what holds no gate shut */
    dungeon_foe_state state;
    float timer; /* seconds left of the state, or of a wanderer's rest */
    int move, phase;
    sw_vec3 position, home;
    sw_vec3 goal; /* of a stroll, or of an attack */
    sw_vec3 knock;
    float yaw;
    sw_nav_follower way;
    statuses statuses;
    sw_playback clip;
} dungeon_foe;

typedef enum dungeon_fixture_type {
    FIXTURE_PACK,
    FIXTURE_GATE,
    FIXTURE_CHEST,
    FIXTURE_EXIT,
    FIXTURE_VENT,
    FIXTURE_STORY,
    FIXTURE_LOOT,
} dungeon_fixture_type;

/* A thing with a fixed place on the floor. */
typedef struct dungeon_fixture {
    dungeon_fixture_type type;
    sw_vec3 position;
    float yaw;
    int group, wave;
    bool elite;
    const char *name; /* of its pack or scene */
    int gate;
    sw_body body;
    bool spent;  /* spawned, opened, told or taken */
    float clock; /* seconds since then; for a vent or loot, its own time */
} dungeon_fixture;

typedef struct dungeon_floor {
    const char *level;
    sw_nav *nav;
    sw_store *foes, *pickups;
    dungeon_fixture fixtures[MOST_FIXTURES];
    int fixture_count;
    int alive[MOST_GROUPS];    /* foes, as last counted */
    int hunters;               /* those of them that are after the hero */
    bool cleared[MOST_GROUPS]; /* no foe is left, or still to come */
    dungeon_strength strength;
    bool finished;
} dungeon_floor;

typedef enum dungeon_act {
    ACT_INTRO,
    ACT_ARRIVING,
    ACT_PLAYING,
    ACT_LEAVING,
    ACT_ENDING,
    ACT_WON,
    ACT_LOST,
} dungeon_act;

typedef struct dungeon_game {
    sw_sim *sim;
    sw_dialogue *story;
    int difficulty;
    bool retrying; /* the player has heard this floor's opening scene */
    int stage;     /* from 1 */
    dungeon_act act;
    float act_time;
    float zoom;     /* 0 to 1: how far the camera has drawn back for the boss */
    float close_up; /* 0 to 1: how far it has come in for a scene */
    dungeon_growth growth;
    offer offer; /* of loot; the floor stands still while it is open */

    sw_battle fight;
    dungeon_tuning tuning;
    dungeon_floor floor;
    dungeon_hero hero;
} dungeon_game;

/* ---- floor.c, fixtures.c ---- */

/* Opens a level in an arena of its own, with the hero at its start and its first packs placed. */
bool dungeon_floor_open(dungeon_game *game, const char *level, sw_error *error);
/* Returns where a pointer's ray meets ground that the hero can walk to. */
sw_vec3 dungeon_floor_pick(const dungeon_game *game, sw_vec3 through, sw_vec3 direction);
/* Returns NULL if the floor is full. */
dungeon_fixture *dungeon_fixture_add(dungeon_game *game, dungeon_fixture_type type, sw_vec3 at);
void dungeon_fixtures_tick(dungeon_game *game);
/* Returns the group that holds the next gate or the exit shut, or zero. */
int dungeon_fixtures_barrier(const dungeon_game *game);
void dungeon_fixtures_hash(const dungeon_game *game, sw_hash *hash);

/* ---- hero.c, growth.c ---- */

void dungeon_hero_create(dungeon_game *game, sw_vec3 at, float yaw);
void dungeon_hero_tick(dungeon_game *game, const sw_command *command);
/* Has the hero stand and play a clip, as during a scene. */
void dungeon_hero_pose(dungeon_game *game, const char *clip);
/* Turns the hero a little towards whom a scene is with: the boss, or else the player. */
void dungeon_hero_attend(dungeon_game *game);
sw_health *dungeon_hero_health(const dungeon_game *game);
sw_caster *dungeon_hero_caster(const dungeon_game *game);
void dungeon_hero_heal(dungeon_game *game, float amount);
void dungeon_hero_hash(const dungeon_game *game, sw_hash *hash);

/* Fits the hero's health and slots to the experience and loot. */
void dungeon_growth_apply(dungeon_game *game);
void dungeon_growth_earn(dungeon_game *game, int experience);
/* Returns how far the hero is towards the next level, from 0 to 1. */
float dungeon_growth_share(const dungeon_game *game);
/* Draws new items for skills that are unlocked. */
offer dungeon_growth_offer(dungeon_game *game);
const dungeon_loot *dungeon_growth_take(dungeon_game *game, int index);
/* Gives the hero one such item. Returns NULL if there is none. */
const dungeon_loot *dungeon_growth_find(dungeon_game *game);
/* Returns the item with this index if the hero has it, or NULL. */
const dungeon_loot *dungeon_growth_item(const dungeon_game *game, int index);

/* ---- foes.c, foe_mind.c, hits.c ---- */

sw_store *dungeon_foes_create(sw_world *world);
/* Returns NULL if the floor is full. */
dungeon_foe *dungeon_foe_spawn(dungeon_game *game, const dungeon_kind *kind, sw_vec3 at, int group);
void dungeon_foes_spawn_pack(dungeon_game *game, const dungeon_fixture *pack);
/* Has a new foe climb out of the floor, already alert. */
void dungeon_foe_raise(dungeon_game *game, dungeon_foe *foe);
/* Returns a foe that can still be fought, or NULL. */
dungeon_foe *dungeon_foe_of(const dungeon_game *game, sw_entity entity);
sw_health *dungeon_foe_health(const dungeon_game *game, const dungeon_foe *foe);
/* Returns the boss once it has noticed the hero, or NULL. */
const dungeon_foe *dungeon_boss(const dungeon_game *game);
void dungeon_foe_hurt(dungeon_game *game, dungeon_foe *foe, float damage);
/* Has it and its neighbours go for the hero. */
void dungeon_foe_alert(dungeon_game *game, dungeon_foe *foe);
void dungeon_foes_tick(dungeon_game *game);
void dungeon_hits_resolve(dungeon_game *game);

/* A keg is a foe that does nothing. */
static inline bool dungeon_foe_fights(const dungeon_foe *foe)
{
    return foe->kind->moves.count > 0 && foe->state != FOE_BEATEN;
}

static inline bool dungeon_foe_hunts(const dungeon_foe *foe)
{
    return dungeon_foe_fights(foe) && foe->state != FOE_WANDERING;
}

/* ---- show.c, guide.c, bot.c ---- */

void dungeon_snapshot(const void *state, sw_snapshot *out);
void dungeon_guide_snapshot(const dungeon_game *game, sw_snapshot *out);

/* What the bot remembers between ticks. */
typedef struct dungeon_bot {
    int ticks;
    sw_entity target;
    int wary_ticks; /* rises while it stands in danger, and falls otherwise */
} dungeon_bot;

sw_command dungeon_bot_play(const void *state, void *memory, sw_random *random);

#endif
