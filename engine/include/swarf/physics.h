/* Rigid bodies, and questions about the space they are in. Metres, kilograms, seconds.
 *
 * A stale or zero body is harmless everywhere: changes do nothing and readings are zero.
 * Functions that take a const world change nothing that a later step depends on. */
#ifndef SWARF_PHYSICS_H
#define SWARF_PHYSICS_H

#include <swarf/ecs.h>
#include <swarf/model.h>

SW_BEGIN

typedef struct sw_physics sw_physics;

/* A handle that goes stale when its body is removed. Zero is no body. */
typedef struct sw_body {
    uint32_t id;
} sw_body;

enum {
    SW_MAX_BODIES = 65535
};

/* Two bodies collide if each one's layer is in the other's mask. */
typedef enum sw_layer {
    SW_LAYER_LEVEL = 1 << 0,     /* the default for static and kinematic bodies */
    SW_LAYER_FENCE = 1 << 1,     /* unseen bounds: they stop bodies, but not cameras or shots */
    SW_LAYER_PROP = 1 << 2,      /* the default for dynamic bodies */
    SW_LAYER_CHARACTER = 1 << 3, /* for kinematic bodies that follow a motor */
    SW_LAYER_DEBRIS = 1 << 4,    /* ragdolls and scraps */
    SW_LAYER_GAME = 1 << 5,      /* this bit and those above it, up to 1 << 15, are the game's */
    SW_LAYERS_SOLID = SW_LAYER_LEVEL | SW_LAYER_FENCE,
    SW_LAYERS_ALL = 0xffff,
} sw_layer;

typedef enum sw_body_type {
    SW_BODY_STATIC,
    SW_BODY_DYNAMIC,
    SW_BODY_KINEMATIC, /* moved by the rules; pushes dynamic bodies and carries motors */
} sw_body_type;

typedef enum sw_shape_type {
    SW_SHAPE_BOX,
    SW_SHAPE_SPHERE,
    SW_SHAPE_CAPSULE, /* along Y */
    SW_SHAPE_HULL,
    SW_SHAPE_MESH, /* a hollow surface; a dynamic body takes its hull */
} sw_shape_type;

typedef struct sw_shape {
    sw_shape_type type;
    sw_vec3 center;        /* in the body's frame */
    sw_vec3 half_size;     /* box */
    float radius;          /* sphere, capsule */
    float height;          /* capsule, from tip to tip */
    const sw_vec3 *points; /* hull, mesh; relative to `center`; copied */
    int point_count;
    const uint32_t *indices; /* mesh; three a triangle; copied */
    int index_count;
} sw_shape;

typedef struct sw_body_desc {
    sw_body_type type;
    sw_shape shape;
    sw_transform transform;
    sw_vec3 velocity;
    sw_vec3 spin;       /* radians a second about each of the world's axes */
    float mass;         /* zero means 10 */
    float friction;     /* zero means 0.7, so ice is sw_nonzero(0); a pair uses the product */
    float bounce;       /* 0 to 1; a pair uses the product, and what is not dynamic has 1 */
    float damping;      /* share of the velocity lost each second */
    float spin_damping; /* zero means 0.2 */
    uint32_t layer;     /* one sw_layer */
    uint32_t mask;      /* zero means all layers */
    uint32_t user;      /* comes back in hits and impacts */
} sw_body_desc;

typedef struct sw_physics_desc {
    int capacity;       /* bodies, a level's included; zero means 2,048 */
    float gravity;      /* downwards; zero means 20 */
    float impact_speed; /* slower contacts are no impacts; zero means 2 */
    sw_world *world;    /* for sw_physics_attach; may be NULL */
} sw_physics_desc;

/* A body as it is now. */
typedef struct sw_body_state {
    sw_transform transform;
    sw_vec3 center; /* of its mass, in the world */
    sw_vec3 velocity;
    sw_vec3 spin;
    float mass; /* zero unless dynamic */
    uint32_t layer;
    uint32_t user;
    sw_entity entity; /* the one it is attached to */
    bool asleep;      /* it has come to rest, or is not dynamic */
} sw_body_state;

/* Two bodies that ran into each other. `a` is always dynamic, and the faster if both are. */
typedef struct sw_impact {
    sw_body a, b;
    uint32_t user_a, user_b;
    sw_vec3 point;
    sw_vec3 normal; /* from b towards a */
    float speed;    /* at which they closed */
} sw_impact;

typedef struct sw_impacts {
    const sw_impact *items;
    int count;
} sw_impacts;

typedef struct sw_blast {
    sw_vec3 at;
    float radius;
    float impulse; /* newton seconds at the middle, falling to nothing at `radius` */
    float lift;    /* how much of an upward unit vector is added to each direction */
    uint32_t mask; /* zero means all layers */
} sw_blast;

/* A ray, or a sphere that moves, from one point to another. */
typedef struct sw_cast {
    sw_vec3 from, to;
    float radius;  /* zero for a ray */
    uint32_t mask; /* zero means SW_LAYER_LEVEL */
    sw_body ignore;
} sw_cast;

typedef struct sw_cast_hit {
    sw_vec3 point;    /* on the surface */
    sw_vec3 normal;   /* out of the surface */
    sw_vec3 position; /* where the ray's tip or the sphere's centre stops */
    float fraction;   /* of the way */
    sw_body body;
    uint32_t user;
} sw_cast_hit;

/* Makes an empty world. Returns NULL if the capacity is not within SW_MAX_BODIES. */
sw_physics *sw_physics_create(sw_arena *arena, const sw_physics_desc *desc, sw_error *error);

/* Removes every body, a level's too, and frees their shapes. All handles go stale. */
void sw_physics_reset(sw_physics *physics);

/* Adds all that is solid in a level as static bodies: on SW_LAYER_FENCE if the property `fence`
 * is 1, else on SW_LAYER_LEVEL. Colliders with `loose` set to 1, or of an entity that has it, are
 * left for a battle's movers or the rules to add. Returns false if they do not fit. */
bool sw_physics_add_level(sw_physics *physics, const sw_model *level, sw_error *error);

/* Returns a static body of a collider's or an entity's volume, in its place, to adjust and add. */
sw_body_desc sw_body_from_volume(const sw_volume *volume);

/* Advances by SW_TICK, then moves the entities of attached dynamic bodies. */
void sw_physics_step(sw_physics *physics);

/* Returns the last step's impacts, one a pair. They last until the next step. */
sw_impacts sw_physics_impacts(const sw_physics *physics);

/* ---- Bodies ---- */

/* Adds a body. Returns the zero body if the world is full, or if the shape has no size or a
 * number is not finite. */
sw_body sw_physics_add(sw_physics *physics, const sw_body_desc *desc);

/* Removes a body at once, and wakes what lay on it. */
void sw_physics_remove(sw_physics *physics, sw_body body);

/* Ties a body to a living entity, and removes any other that the entity has. From now on the entity
 * follows a dynamic body, a kinematic body follows the entity, and the body ends with the entity.
 */
void sw_physics_attach(sw_physics *physics, sw_body body, sw_entity entity);

/* Returns the body that is attached to an entity, or the zero body. */
sw_body sw_physics_body_of(const sw_physics *physics, sw_entity entity);

/* Returns whether the body exists. */
bool sw_physics_alive(const sw_physics *physics, sw_body body);

/* Returns how many bodies there are. */
int sw_physics_count(const sw_physics *physics);

/* Returns where a body is and how it moves. */
sw_body_state sw_physics_state(const sw_physics *physics, sw_body body);

/* Puts a body, and its entity, somewhere else at once. */
void sw_physics_teleport(sw_physics *physics, sw_body body, sw_transform transform);

/* Has a kinematic body travel to `transform` during the next step. */
void sw_physics_move(sw_physics *physics, sw_body body, sw_transform transform);

/* Sets a dynamic body's velocity and spin. */
void sw_physics_set_velocity(sw_physics *physics, sw_body body, sw_vec3 velocity, sw_vec3 spin);

/* Gives a dynamic body an impulse, in newton seconds, at a point in the world. */
void sw_physics_push(sw_physics *physics, sw_body body, sw_vec3 impulse, sw_vec3 at);

/* Throws every dynamic body within the radius away from the middle, tumbling. */
void sw_physics_blast(sw_physics *physics, const sw_blast *blast);

/* ---- Queries ---- */

/* Returns whether a cast meets a body, and the first place in `hit`, which may be NULL. A ray
 * ignores a body that it starts in or on, and a sphere does unless it moves further in. A cast of
 * no length meets nothing; see sw_physics_overlap. */
bool sw_physics_cast(const sw_physics *physics, const sw_cast *cast, sw_cast_hit *hit);

/* Returns whether nothing on SW_LAYER_LEVEL lies between two points. */
bool sw_physics_sees(const sw_physics *physics, sw_vec3 from, sw_vec3 to);

/* Writes up to `capacity` bodies on the layers in `mask` that a sphere touches, in an order that
 * repeats, and returns how many it wrote. */
int sw_physics_overlap(const sw_physics *physics, sw_vec3 center, float radius, uint32_t mask,
                       sw_body *bodies, int capacity);

/* Returns the box round all bodies on the layers in `mask`; all zero if there are none. */
sw_aabb sw_physics_bounds(const sw_physics *physics, uint32_t mask);

/* Adds the outlines of the bodies round the snapshot's focus to its debug view, if that is on. */
void sw_physics_debug(const sw_physics *physics, sw_snapshot *out);

SW_END

#endif
