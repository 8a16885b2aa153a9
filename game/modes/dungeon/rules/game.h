/* The state of a Dungeon run, and its rules, of which each file uses only those listed above it. */
#ifndef DUNGEON_GAME_H
#define DUNGEON_GAME_H

#include <swarf/mover.h>

#include "modes/dungeon/rules/dungeon.h"
#include "modes/dungeon/rules/tuning.h"
#include "rules/teams.h"

#define SHOT_HEIGHT 0.9f   /* everything is fought at this height above the floor */
#define DARK_SECONDS 0.12f /* on a new floor, before it fades in */
#define INSTANT 1e4f       /* an acceleration */
#define MOST_GROUPS 32
#define BIG_MASS 4.0f /* of a foe that is a fight by itself */
/* Only a boss has more mass, and so pushes. Under it, all of a volley would strike at once. */
#define HERO_FIRMNESS 100.0f

typedef struct dungeon_hero {
    sw_fighter body;
    bool walking; /* to `goal` */
    sw_vec3 goal;
    sw_entity target, hovered;
    bool dragging; /* the button went down on the ground, and is still held */
    bool heedless; /* the button went down in a scene, so it gives no order */
    bool backswing;
    int finds; /* of loot, each still to become an offer */
    sw_offer offer;
    int pick, lean; /* the offer's card that the stick has come to, and the way that it points */
} dungeon_hero;
SW_DESCRIBE(dungeon_hero, body, walking, goal, target, hovered, dragging, heedless,
            SW_SHOWN(backswing), SW_WITHIN(finds, 0, 1e6), offer,
            SW_WITHIN(pick, 0, SW_OFFER_COUNT - 1), lean);

/* The ids of a hero's acts. */
enum {
    HERO_FREE,
    HERO_CASTING,
    HERO_SWINGING,
    HERO_FOLLOWING_THROUGH,
};

/* The ids of a foe's acts. */
enum {
    FOE_WANDERING,
    FOE_RISING,
    FOE_SEEKING,
    FOE_WINDING_UP,
    FOE_RECOVERING,
};

typedef struct dungeon_foe {
    sw_fighter body;
    const dungeon_kind *kind;
    const dungeon_elite *elite;
    int group; /* zero for what holds no gate shut */
    int move, phase;
    sw_vec3 home;
    sw_vec3 goal; /* of a stroll, or of an attack */
    bool extra;   /* it is there for a further player, and so is worth no experience */
} dungeon_foe;
SW_DESCRIBE(dungeon_foe, body, SW_REF(kind, dungeon_kind), SW_MAYBE_REF(elite, dungeon_elite),
            SW_WITHIN(group, 0, MOST_GROUPS - 1), SW_WITHIN(move, 0, SLOT_PULSE),
            SW_WITHIN(phase, 1, MOST_PHASES), home, goal, extra);

typedef enum dungeon_fixture_type {
    FIXTURE_PACK,
    FIXTURE_VENT,
    FIXTURE_STORY,
    FIXTURE_GATE,
    FIXTURE_EXIT, /* this and the rest are prizes, the best last */
    FIXTURE_CHEST,
    FIXTURE_LOOT,
} dungeon_fixture_type;

/* A thing with a fixed place on the floor. */
typedef struct dungeon_fixture {
    dungeon_fixture_type type;
    sw_vec3 position;
    float yaw;
    int group, wave;
    bool elite;
    const dungeon_pack *pack;
    const char *scene;
    sw_entity gate; /* its mover */
    bool spent;     /* spawned, opened, told or taken */
    float clock;    /* seconds since then, or else its own time */
} dungeon_fixture;
SW_DESCRIBE(dungeon_fixture, SW_WITHIN(type, 0, FIXTURE_LOOT), position, yaw,
            SW_WITHIN(group, 0, MOST_GROUPS - 1), wave, elite, SW_MAYBE_REF(pack, dungeon_pack),
            scene, gate, spent, clock);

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
    sw_battle battle;
    sw_sim *sim;
    sw_store *foes, *fixtures;
    dungeon_tuning tuning;
    int difficulty;
    sw_dialogue *story;
    bool retrying; /* the players have heard this floor's opening scene */
    dungeon_act act;
    float act_time;

    dungeon_hero heroes[SW_MAX_PLAYERS];
    int experience, level; /* of them all */
    int64_t score;
    int idle_ticks; /* since any player last moved or pressed anything */

    const dungeon_floor *floor;
    dungeon_strength strength;
    bool cleared[MOST_GROUPS]; /* no foe is left, or still to come */
    int hunters;               /* foes that are after the heroes */

    float zoom;     /* 0 to 1: how far the camera has drawn back for the boss */
    float close_up; /* 0 to 1: how far it has come in for a scene */
    sw_vec3 kettle; /* where the companion floats */
} dungeon_game;

#define EACH_HERO(type, name, game)      \
    for (type * (name) = (game)->heroes; \
         (name) < (game)->heroes + sw_sim_player_count((game)->sim); (name)++)

/* Where a hero or a foe stands. */
#define FEET(who) ((who)->body.motor.position)

/* A keg is a foe that does nothing, and a beaten boss one that stays for the ending. */
static inline bool dungeon_foe_fights(const dungeon_foe *foe)
{
    return foe->kind->moves.count > 0 && sw_fighter_alive(&foe->body);
}

static inline bool dungeon_foe_hunts(const dungeon_foe *foe)
{
    return foe->body.act.id != FOE_WANDERING && dungeon_foe_fights(foe);
}

static inline bool dungeon_sees(const sw_fighter *from, sw_vec3 to, float range)
{
    return glms_vec3_distance(from->motor.position, to) < range &&
           sw_physics_sees(from->battle->physics, sw_vec3_raise(from->motor.position, SHOT_HEIGHT),
                           sw_vec3_raise(to, SHOT_HEIGHT));
}

/* ---- tuning.c, party.c ---- */

bool dungeon_tuning_load(dungeon_game *game, sw_error *error);
/* Takes the battle to a level, and the heroes to its start with all that they have gained. */
bool dungeon_party_enter(dungeon_game *game, const char *level, sw_error *error);
void dungeon_party_earn(dungeon_game *game, int experience);
/* Returns the nearest living hero; the first, if all are down. */
dungeon_hero *dungeon_party_nearest(dungeon_game *game, sw_vec3 to);
/* Draws new loot for the skills that a hero has. */
sw_offer dungeon_party_offer(dungeon_game *game, const dungeon_hero *hero);
/* Lets a hero choose loot for a tick, by the Command's choice or by stick and button. */
void dungeon_party_choose(dungeon_game *game, dungeon_hero *hero);
/* Heals by a share of full health. */
void dungeon_party_heal(dungeon_hero *hero, float share);

/* ---- foes.c, foe_mind.c ---- */

/* Returns NULL if the floor is full. One that `rises` out of the floor is already alert. */
dungeon_foe *dungeon_foe_spawn(dungeon_game *game, const dungeon_kind *kind, sw_vec3 at, int group,
                               bool rises);
void dungeon_foes_spawn_pack(dungeon_game *game, const dungeon_fixture *place);
/* Returns a foe that can still be fought, or NULL. */
dungeon_foe *dungeon_foe_of(const dungeon_game *game, sw_entity entity);
/* Returns the move that a foe is winding up for, or NULL. */
const dungeon_move *dungeon_foe_windup(const dungeon_foe *foe);
/* Returns the boss once it has noticed a hero, or NULL. */
const dungeon_foe *dungeon_boss(const dungeon_game *game);
/* Returns the nearest hunter, or with none the nearest foe in the first room that has any and can
 * be reached. Unless it is zero, only `group` counts. `favourite` seems nearer than it is. */
const dungeon_foe *dungeon_foe_next(const dungeon_game *game, sw_vec3 from, int group,
                                    sw_entity favourite);
int dungeon_foes_count(const dungeon_game *game, int group);
/* Has it and its neighbours go for the heroes. */
void dungeon_foe_alert(dungeon_game *game, const dungeon_foe *foe);
void dungeon_foes_tick(dungeon_game *game);

/* ---- fixtures.c, floor.c, hits.c, hero.c, bot.c ---- */

void dungeon_fixture_add(dungeon_game *game, dungeon_fixture fixture);
/* Returns loot that can be taken, or else an open exit if that is wanted, or NULL. */
const dungeon_fixture *dungeon_fixture_prize(const dungeon_game *game, bool or_exit);
/* Sends the next wave into each empty room, or clears it. Returns whether all are cleared. */
bool dungeon_rooms_tick(dungeon_game *game);
/* Returns whether the floor is finished. */
bool dungeon_fixtures_tick(dungeon_game *game);
/* Plays `floor` in a level, with the heroes at its start and its first packs placed. */
bool dungeon_floor_open(dungeon_game *game, const dungeon_floor *floor, const char *level,
                        sw_error *error);
void dungeon_hits_resolve(dungeon_game *game);
void dungeon_hero_tick(dungeon_game *game, dungeon_hero *hero);
/* Has a hero forget its orders and stand, at a time in a clip unless that is NULL. */
void dungeon_hero_pose(dungeon_hero *hero, const char *clip, float time);

typedef struct dungeon_bot {
    sw_entity target;
    int wary_ticks; /* rises while it stands in danger, and falls otherwise */
} dungeon_bot;
SW_DESCRIBE(dungeon_bot, target, SW_WITHIN(wary_ticks, 0, 1e6));

sw_command dungeon_bot_play(const void *state, void *memory, sw_random *random);

#endif
