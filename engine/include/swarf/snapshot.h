/* The way out of a simulation: what can be seen at a tick, and what happened during it.
 *
 * Rules write a whole new snapshot whenever they are asked. The view and replays read nothing
 * else. Assets, clips and gauges go by name; a name or text is not copied, so it must be a
 * literal or last as long as the run. What does not fit is left out, never an error. */
#ifndef SWARF_SNAPSHOT_H
#define SWARF_SNAPSHOT_H

#include <swarf/arena.h>
#include <swarf/math.h>

SW_BEGIN

enum {
    SW_MAX_ACTORS = 2048,
    SW_MAX_JOINT_POSES = 2048,
    SW_MAX_CLIP_LAYERS = 3,     /* of an actor, besides `upper` */
    SW_MAX_ACTOR_VALUES = 4096, /* of all actors together */
    SW_MAX_SCREEN_EFFECTS = 8,
    SW_MAX_CROWDS = 8,
    SW_MAX_CROWD_MEMBERS = 131072, /* of all crowds together */
    SW_MAX_LIGHTS = 64,
    SW_MAX_GAUGES = 256,
    SW_MAX_EVENTS = 1024, /* a tick; more are counted but not shown */
    SW_MAX_DEBUG_LINES = 32768,
    SW_MAX_DEBUG_LABELS = 128,
};

/* Something that happened. Content maps its name to sounds, effects and popups. */
typedef struct sw_event {
    const char *name;
    sw_vec3 position;
    sw_vec3 direction; /* its length counts where an effect has one, as a tracer does */
    float value;       /* damage, a radius, a round: whatever the name implies */
    uint32_t actor;    /* who it is about, or zero */
    const char *text;  /* words for a popup, or NULL */
    /* A bit for each player whose own it is, 1 << 0 for the first. Other screens show it only in
     * the world. Zero means the player whose actor it is about (party.h), or else everybody. */
    uint32_t players;
} sw_event;

/* A clip and a place in it. When the clip changes, the view fades from the old pose. */
typedef struct sw_playback {
    const char *clip; /* or a blend's name; NULL for the rest pose, or for no layer */
    float time;       /* seconds; in a blend, strides of both feet */
    bool loop;        /* wrap at the end instead of holding the last pose */
    float fade;       /* seconds to fade in; zero means 0.15 */
    /* What a blend mixes its clips for: metres a second at the model's own size, and the yaw of
     * that travel from where the model faces. See sw_playback_travel. */
    float speed, bearing;
} sw_playback;

/* A clip that plays over the pose that lies under it. It fades in and out as `base` does. */
typedef struct sw_clip_layer {
    sw_playback playback;
    const char *joint; /* it moves only this joint and what hangs from it; NULL means all */
    float weight;      /* zero means 1 */
    bool additive;     /* it adds how its clip differs from that clip's first frame */
} sw_clip_layer;

typedef enum sw_joint_mode {
    SW_JOINT_PLACE, /* the joint is at this world transform, as in a ragdoll */
    SW_JOINT_REACH, /* its parent and grandparent bend to bring it to this world position */
} sw_joint_mode;

/* Takes one joint of an actor out of its clip's hands. */
typedef struct sw_joint_pose {
    const char *joint;
    sw_joint_mode mode;
    sw_vec3 position;
    sw_quat rotation;
} sw_joint_pose;

typedef enum sw_value_kind {
    SW_VALUE_MORPH,     /* the weight of a morph target, in place of what the clips give it */
    SW_VALUE_PART,      /* a part of the model is hidden by 0, and shown by any other number */
    SW_VALUE_PARAMETER, /* of the actor's material: up to four numbers */
} sw_value_kind;

/* Sets something of one actor by name: {SW_VALUE_MORPH, "smile", {0.5f}}. */
typedef struct sw_actor_value {
    sw_value_kind kind;
    const char *name;
    float numbers[4];
} sw_actor_value;

typedef enum sw_actor_flags {
    SW_ACTOR_SILHOUETTE = 1 << 0,   /* shows through walls, in its outline's colour or white */
    SW_ACTOR_FIRST_PERSON = 1 << 1, /* placed relative to the camera and drawn in front of all */
    SW_ACTOR_NO_SHADOW = 1 << 2,
    SW_ACTOR_SCENERY = 1 << 3,  /* part of the level: receives shadows, and casts none of its own */
    SW_ACTOR_PICKABLE = 1 << 4, /* can be the actor under the pointer, and draws aim assist */
    SW_ACTOR_SOLID = 1 << 5,    /* the colliders of its model or object stop the camera */
} sw_actor_flags;

/* One thing in the world. Its id is its entity's, or else comes from sw_actor_id. */
typedef struct sw_actor {
    uint32_t id;        /* the same from tick to tick; a new id is not interpolated or faded */
    const char *model;  /* content name such as "models/player", or NULL */
    const char *effect; /* an effect that runs while the actor lasts, in its frame and scale */
    sw_vec3 position;
    sw_quat rotation;  /* zero means none */
    sw_vec3 scale;     /* all zero means 1; to shrink to nothing, see sw_nonzero */
    uint32_t parent;   /* an earlier actor that carries this one; the transform is then local */
    const char *joint; /* the parent's joint that carries it */
    sw_playback base;
    sw_playback upper;        /* replaces `base` from the joint "spine" outwards */
    float aim_yaw, aim_pitch; /* turn the spine further, relative to the actor's facing */
    sw_color tint;            /* replaces the surface's colour by `a` */
    sw_color glow;            /* light given off, times `a`, which may exceed 1 */
    sw_color outline;         /* none while `a` is zero */
    float transparency;       /* 0 solid, 1 gone */
    uint32_t flags;           /* sw_actor_flags */
    const char *marker;       /* a HUD element that follows the actor: a health bar, a warning */
    float marker_value;       /* 0 to 1, for that element */
    float marker_height;      /* metres above the actor's origin */
    int first_joint_pose, joint_pose_count;   /* kept by sw_snapshot_add_joint_pose */
    int first_value, value_count;             /* kept by sw_snapshot_add_value */
    sw_clip_layer layers[SW_MAX_CLIP_LAYERS]; /* over `upper`, each over the one before */
    /* An entity of the model, which may be a level, to draw alone. The actor's position and
     * rotation then stand in for that entity's. */
    const char *object;
    const char *material; /* content name of a material for the model's surfaces, or NULL */
    const char *sound;    /* a sound that loops while the actor lasts, and moves with it */
    float sound_volume, sound_pitch; /* multiply that sound's own; zero means 1 */
} sw_actor;

/* One of thousands. The view moves it back along `velocity` instead of matching two snapshots. With
 * a pitch or a roll it counts as thrown, and shrinks away when it comes close to the camera. */
typedef struct sw_crowd_member {
    sw_vec3 position;
    sw_vec3 velocity;
    float yaw, pitch, roll; /* applied roll first, yaw last, about the model's origin */
    uint32_t id;
    uint16_t phase;     /* through the clip; 65,536 is all of it */
    uint8_t clip;       /* index in the crowd's clips */
    uint8_t from_clip;  /* the clip that is fading out, ... */
    uint8_t from_phase; /* ... where it was left (256 is all of it) ... */
    uint8_t from_share; /* ... and how much of the pose it still has, of 255 */
    uint8_t flash;      /* white, of 255 */
    uint8_t glow;       /* the crowd's glow, of 255 */
} sw_crowd_member;

typedef struct sw_crowd {
    const char *model;
    const char *const *clips; /* NULL among them, or none at all, is the rest pose */
    int clip_count;           /* a replay keeps the first 16 */
    sw_color glow;
    sw_crowd_member *members;
    int count;
} sw_crowd;

/* A point light, or a spot light if `angle` is not zero. */
typedef struct sw_light {
    sw_vec3 position;
    sw_vec3 direction;
    sw_color color;
    float strength; /* 1 shows a near surface at its own colour */
    float range;    /* metres at which it has faded to nothing */
    float angle;    /* from the axis to the edge of the cone */
} sw_light;

/* A change to the whole picture, such as a blur. */
typedef struct sw_screen_effect {
    const char *name; /* content name */
    float amount;     /* what that means is for the effect to say; usually from 0 to 1 */
} sw_screen_effect;

/* A named value for the HUD. */
typedef struct sw_gauge {
    const char *name;
    double value;
    double max;       /* what fills a bar; zero means 1 */
    const char *text; /* words, or the name of an icon; may be NULL */
} sw_gauge;

/* Whom the camera follows, and how. */
typedef struct sw_focus {
    uint32_t actor;
    sw_vec3 position;   /* the feet */
    float yaw, pitch;   /* the aim of the last command, or where the run starts out looking */
    uint32_t cut;       /* change it on a teleport: the camera and the aim then jump here */
    float zoom;         /* multiplies the camera's height, shoulder and distance; zero means 1 */
    bool choosing;      /* the player is picking from a menu: the mouse is free, and the HUD has the
                           input and the gauge "choosing". Adding that gauge sets this too. */
    sw_vec3 offset;     /* moves the point that a following camera looks at, with no lag */
    float tilt;         /* is added to that camera's pitch */
    float widening;     /* is added to the field of view */
    float recoil, roll; /* turn the picture and not the aim, by the player's preference for shake */
} sw_focus;

typedef struct sw_debug_line {
    sw_vec3 from, to;
    sw_color color;
} sw_debug_line;

typedef struct sw_debug_label {
    sw_vec3 position;
    const char *text;
} sw_debug_label;

typedef struct sw_snapshot {
    uint32_t tick;
    int player;        /* whose it is, from zero; set by whoever asks for it */
    const char *level; /* content name of the level to draw, or NULL */
    const char *look;  /* content name of the sky, fog and sun; NULL means the level's */
    const char *music; /* or NULL for none */
    float intensity;   /* of the action, from 0 to 1, for the music */
    sw_focus focus;
    /* The sum of all shifts of the world's origin so far, in metres, modulo SW_ORIGIN_PERIOD. An
     * endless mode moves everything back by some offset to stay precise, and adds it here. */
    sw_vec3 origin;

    sw_actor *actors;
    int actor_count;
    sw_joint_pose *joint_poses;
    int joint_pose_count;
    sw_actor_value *values;
    int value_count;
    sw_crowd crowds[SW_MAX_CROWDS];
    int crowd_count;
    sw_crowd_member *members; /* the storage that the crowds share */
    int member_count;
    sw_light lights[SW_MAX_LIGHTS];
    int light_count;
    sw_gauge gauges[SW_MAX_GAUGES];
    int gauge_count;
    sw_screen_effect screen_effects[SW_MAX_SCREEN_EFFECTS]; /* in the order of their use */
    int screen_effect_count;

    bool debug; /* set by the view when it wants the lines and labels, which no replay keeps */
    sw_debug_line *lines;
    int line_count;
    sw_debug_label labels[SW_MAX_DEBUG_LABELS];
    int label_count;

    /* A bit for each player who looks at this picture: `player`, and those who share their screen
     * by the run's setup. sw_sim_snapshot sets it. Zero means everybody. */
    uint32_t viewers;
} sw_snapshot;

#define SW_ORIGIN_PERIOD 4096.0f

/* Plays a looping clip for a tick at `rate` times its speed. It goes on from the time of the loop
 * before it, so that gaits stay in step, and otherwise from its start. */
void sw_playback_loop(sw_playback *playback, const char *clip, float rate);

/* Plays a clip for a tick, starting it if it is new, and holds its last pose. To play the same
 * clip again, zero the playback first. */
void sw_playback_once(sw_playback *playback, const char *clip);

/* Makes an empty snapshot with room for the limits above. */
sw_snapshot *sw_snapshot_create(sw_arena *arena);

/* Empties it. `player` and `debug` stay as they are. */
void sw_snapshot_clear(sw_snapshot *snapshot);

/* Returns an id for an actor that is no entity: number `index` of the parts called `part` of the
 * actor `owner`, which may be zero. It has the top bit set, which no entity's has. */
uint32_t sw_actor_id(uint32_t owner, const char *part, uint32_t index);

/* Adds an actor, filling in its default rotation and scale. */
void sw_snapshot_add_actor(sw_snapshot *snapshot, const sw_actor *actor);

/* Adds a joint pose to the actor that was added last. */
void sw_snapshot_add_joint_pose(sw_snapshot *snapshot, const sw_joint_pose *pose);

/* Gives a value to the actor with this id, or for zero to the one that was added last. It replaces
 * any of the same kind and name. Nothing happens if there is no such actor yet. */
void sw_snapshot_add_value(sw_snapshot *snapshot, uint32_t actor, const sw_actor_value *value);

/* Turns on a full-screen effect. */
void sw_snapshot_add_screen_effect(sw_snapshot *snapshot, const char *name, float amount);

/* Adds a crowd of `crowd->count` members and returns them for the caller to fill, or NULL if
 * they do not fit. */
sw_crowd_member *sw_snapshot_add_crowd(sw_snapshot *snapshot, const sw_crowd *crowd);

/* Adds a light. */
void sw_snapshot_add_light(sw_snapshot *snapshot, const sw_light *light);

/* Adds a gauge that holds a number. */
void sw_snapshot_add_gauge(sw_snapshot *snapshot, const char *name, double value, double max);

/* Adds a gauge that holds a number and words, such as a boss's health and name. */
void sw_snapshot_add_titled_gauge(sw_snapshot *snapshot, const char *name, double value, double max,
                                  const char *text);

/* Adds a gauge that holds words. Its value is 1, or 0 if `text` is NULL. */
void sw_snapshot_add_text(sw_snapshot *snapshot, const char *name, const char *text);

/* Adds a line to the debug view, if that is on. */
void sw_snapshot_add_line(sw_snapshot *snapshot, sw_vec3 from, sw_vec3 to, sw_color color);

/* Adds a capsule's outline to the debug view; a sphere's if the ends coincide. */
void sw_snapshot_add_capsule(sw_snapshot *snapshot, sw_vec3 from, sw_vec3 to, float radius,
                             sw_color color);

/* Adds words at a place to the debug view, if that is on. */
void sw_snapshot_add_label(sw_snapshot *snapshot, sw_vec3 position, const char *text);

/* Returns what to add to a place that was measured from the origin `from`, to measure it from `to`.
 */
sw_vec3 sw_snapshot_origin_shift(sw_vec3 from, sw_vec3 to);

/* Returns the actor with this id, or NULL. */
const sw_actor *sw_snapshot_actor(const sw_snapshot *snapshot, uint32_t id);

/* Returns the index of the one of `count` values that has this kind and name, or `count`. */
int sw_actor_value_find(const sw_actor_value *values, int count, sw_value_kind kind,
                        const char *name);

/* Returns the gauge with this name, or NULL. */
const sw_gauge *sw_snapshot_gauge(const sw_snapshot *snapshot, const char *name);

/* Returns a gauge's value, or zero if there is none. */
double sw_snapshot_value(const sw_snapshot *snapshot, const char *name);

SW_END

#endif
