/* A character in a battle, a player's or an enemy: it runs, jumps, dashes, is knocked back, keeps
 * out of the others, can be hit, casts, and plays the clips for all that.
 *
 *   sw_fighter_tick(hero, command, jump);                  steered by a Command
 *   sw_vec3 way = sw_fighter_route(guard, goal);           or along the navmesh
 *   sw_fighter_move(guard, &(sw_intent){.move = way, .face = way});
 *
 * Its model needs the clip idle and the blend gait, which is made of whichever it has of run,
 * run_back, strafe_left, strafe_right, walk, walk_back, walk_left and walk_right. It uses these
 * clips too, if it has them: jump, fall, land, dash, die, hit, and aim if it holds something. */
#ifndef SWARF_FIGHTER_H
#define SWARF_FIGHTER_H

#include <swarf/battle.h>
#include <swarf/motor.h>

SW_BEGIN

/* Zero means the default that is given. */
typedef struct sw_fighter_desc {
    const char *model;                      /* or NULL, as in first person */
    const char *held;                       /* a model for the joint grip.R, or NULL */
    uint32_t team;                          /* one bit, of the game's choosing */
    float health;                           /* 100 */
    float speed;                            /* 7 */
    float jump_speed;                       /* 8 */
    const char *abilities[SW_CASTER_SLOTS]; /* names in the battle's book, by slot */

    float acceleration, air_acceleration; /* 60; the same */
    float turn_rate;                      /* radians a second; 9 */
    float dash_speed, dash_seconds;       /* 20; 0.2 */
    float dash_cooldown;
    float gravity;        /* 20 */
    float radius, height; /* 0.4; 1.8 */
    float mass;           /* see sw_combatant */
    float firmness;       /* it gives way only to those with more mass than this */
    float knock_drag;     /* the share of a knock-back that is lost in a second; 7 */
    float scale;          /* of its model; 1 */
    float gait;       /* the speed for which its run is made, at scale 1; as measured, or `speed` */
    float stride;     /* metres from one event "step" to the next, for one with no clips; none */
    bool clip_events; /* it emits the events of its clips, such as "step" */
    float grace_seconds, grace_damage;
    sw_wound_events events;
    bool on_navmesh; /* it keeps to the navmesh and cannot jump, which is much cheaper */
    bool shoves;     /* it has a body that pushes props aside */
    int player;      /* the number of whoever plays it */
    /* From a file: a model and numbers to use in place of those here. May be NULL. */
    const struct sw_fighter_desc *tuning;
} sw_fighter_desc;

/* The model and the numbers of a descriptor, all optional; to merge into a game's own schema. */
extern const sw_schema sw_fighter_schema;

/* An enemy as content defines it: those keys, and "ability". */
typedef struct sw_fighter_kind {
    const char *name;
    sw_fighter_desc body;
    const sw_ability *ability; /* for its first slot, or NULL */
} sw_fighter_kind;

typedef SW_LIST_OF(sw_fighter_kind) sw_fighter_kinds;

/* For a table in a file that sw_sim_json reads after the battle is open. */
extern const sw_schema sw_fighter_kind_schema;

/* What a fighter is doing, in the game's terms: a wind-up, a flinch. Assign one to begin it. The
 * fighter keeps its time and plays its clip; what comes after is for the rules to say. */
typedef struct sw_act {
    int id;
    float seconds;
    const char *clip;     /* in place of the gait, unless NULL */
    float from, rate;     /* where the clip starts, and how fast it plays; zero means 1 */
    float fade;           /* see sw_playback */
    float root_motion;    /* it moves by this times the clip's travel, and turns; or zero */
    float time, previous; /* seconds into the act, after the last move and before it */
} sw_act;

/* Rules may read all of it, and change the motor, the descriptor's numbers and what is said here.
 * Its caster has no energy until they give it some. Its strings must last as long as the run. */
typedef struct sw_fighter {
    sw_battle *battle;
    sw_fighter_desc desc;
    sw_entity entity; /* has its health, combatant, hurtbox and caster */
    sw_motor motor;   /* its level velocity is that of the legs alone */
    sw_jump_timing jump;
    float yaw, pitch; /* where it looks; rules may set them */
    sw_vec3 knock;    /* level velocity from hits, dying away; rules may set it */
    float dash_left, dash_wait;
    float haste; /* a share that rules add to its speed and that of its act */
    sw_act act;
    sw_nav_follower way;
    sw_vec3 leap_from; /* over a link, to `way.landing` */
    float leap_left;   /* seconds */
    uint32_t cuts;     /* times that it has been placed */

    const sw_model *model;
    const char *idle; /* rules may change these two: the clip in which it stands, ... */
    const char *hold; /* ... and that in which its arms stay, or NULL */
    sw_playback legs;
    sw_playback arms;   /* assign a clip to play it once */
    sw_playback flinch; /* likewise, but this is added to whatever the upper body is doing */
    float twist;        /* of the hips from the aim, to run in a direction that has no clip */
    float strides;      /* from 0 to 2: left foot and right */
} sw_fighter;

/* What a fighter is told to do for a tick. The dead heed only `step`. */
typedef struct sw_intent {
    sw_vec3 move; /* level, as a share of its speed */
    sw_vec3 face; /* a direction to turn towards, unless zero */
    sw_vec3 step; /* metres to go besides, as in a lunge */
    bool jump;    /* was pressed */
    bool dash;    /* along `move` or else ahead, if it can; nothing hurts it meanwhile */
} sw_intent;

typedef enum sw_feat {
    SW_JUMPED = 1 << 0,
    SW_DASHED = 1 << 1,
} sw_feat;

/* Puts a fighter where its player starts. Fails if the team, a model or an ability is missing, or
 * the world is full. */
bool sw_fighter_spawn(sw_fighter *fighter, sw_battle *battle, const sw_fighter_desc *desc,
                      sw_error *error);

/* Makes one as the first member of a new component in `store`, and returns that. Returns NULL if
 * sw_fighter_spawn would fail. */
void *sw_fighter_add(sw_store *store, sw_battle *battle, const sw_fighter_desc *desc, sw_vec3 at,
                     float yaw);

/* Does so at each of the level's entities whose type is the name of one of these kinds. */
void sw_fighter_add_all(sw_store *store, sw_battle *battle, const sw_fighter_desc *desc,
                        const sw_fighter_kinds *kinds);

/* Stands it somewhere else at once. */
void sw_fighter_place(sw_fighter *fighter, sw_vec3 at, float yaw);

/* ---- Moving. Call one of the first two in every tick. ---- */

/* Moves and animates it. Emits "jump", "land", "dash", and those of its clips. Returns its sw_feat
 * bits. */
uint32_t sw_fighter_move(sw_fighter *fighter, const sw_intent *intent);

/* Looks and moves as a command says. */
void sw_fighter_tick(sw_fighter *fighter, const sw_command *command, bool jump);

/* The part of a move that changes nothing but `fighter`, so that a copy can be run ahead. */
uint32_t sw_fighter_advance(sw_fighter *fighter, const sw_intent *intent);

/* Has a living fighter look as a command says, and returns the intent of its move. */
sw_intent sw_fighter_obey(sw_fighter *fighter, const sw_command *command);

/* Returns the move that takes it on towards `goal` over the navmesh, and starts its leap where a
 * link begins. `way.arrived` says whether it is there. */
sw_vec3 sw_fighter_route(sw_fighter *fighter, sw_vec3 goal);

/* For a bot: returns the intent by which a player would get on towards `goal`. It runs along the
 * navmesh, jumps where a link leads, and waits for and rides a lift. `way` is the bot's own. */
sw_intent sw_fighter_pilot(const sw_fighter *fighter, sw_nav_follower *way, sw_vec3 goal);

/* Turns it towards a direction for a tick, at `rate` radians a second. */
void sw_fighter_turn(sw_fighter *fighter, sw_vec3 direction, float rate);

/* Returns the level unit vector from it to a point; the way it faces if that is underfoot. */
sw_vec3 sw_fighter_towards(const sw_fighter *fighter, sw_vec3 point);

/* Returns the point at a share of its height above its feet. */
sw_vec3 sw_fighter_point(const sw_fighter *fighter, float share);

/* Returns where a joint of its model is, at a time in one of the model's clips. */
sw_vec3 sw_fighter_joint(const sw_fighter *fighter, int joint, const sw_model_clip *clip,
                         float time);

/* Begins an act that lasts as long as a clip, and is carried by its root motion if it has any. */
void sw_fighter_perform(sw_fighter *fighter, int id, const char *clip);

/* Returns whether the last move took its act past a moment. */
bool sw_fighter_passes(const sw_fighter *fighter, float moment);

/* Returns whether the last move took its act past an event of its clip. */
bool sw_fighter_passes_event(const sw_fighter *fighter, const char *event);

/* Returns whether its act's time is up. */
bool sw_fighter_done(const sw_fighter *fighter);

/* ---- Fighting ---- */

/* These return its components; dummies, if its entity has ended. */
sw_health *sw_fighter_health(const sw_fighter *fighter);
sw_combatant *sw_fighter_combatant(const sw_fighter *fighter);
sw_caster *sw_fighter_caster(const sw_fighter *fighter);

/* Returns whether it has any health. */
bool sw_fighter_alive(const sw_fighter *fighter);

/* Uses the ability in a slot, and has its items react. The dead have SW_NO_ABILITY. */
sw_readiness sw_fighter_cast(sw_fighter *fighter, int slot, sw_vec3 from, sw_vec3 at);

/* Does so at the first thing in the middle of the picture, for a shoulder or first-person camera of
 * this `height` and `shoulder`. */
sw_readiness sw_fighter_use(sw_fighter *fighter, int slot, float height, float shoulder);

/* sw_battle_hit, ready-made for a player: it then flinches, takes no hit for 0.3 s, and emits
 * "hurt", and "died" once. Returns false, and does nothing, if the hit is on someone else. */
bool sw_fighter_hit(sw_fighter *fighter, const sw_hit *hit);

/* Ends its entity, and throws its body as a ragdoll in `tint`. */
sw_ragdoll sw_fighter_collapse(sw_fighter *fighter, sw_vec3 velocity, sw_color tint);

/* ---- Showing ---- */

/* Returns its actor, to change and pass to sw_fighter_show. */
sw_actor sw_fighter_actor(const sw_fighter *fighter);

/* Adds that actor as sw_combatant_show does, and what it holds. */
void sw_fighter_show(const sw_fighter *fighter, const sw_actor *actor, sw_snapshot *out);

/* Has the snapshot's camera follow it. */
void sw_fighter_focus(const sw_fighter *fighter, sw_snapshot *out);

/* Does all three; the last only if the snapshot is its player's and has no focus yet. */
void sw_fighter_snapshot(const sw_fighter *fighter, sw_snapshot *out);

/* For a game whose state is not described: adds it to the hash. The battle covers its entity. */
void sw_fighter_hash(const sw_fighter *fighter, sw_state_hash *out);

SW_END

#endif
