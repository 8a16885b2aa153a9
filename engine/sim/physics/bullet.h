/* All that the engine asks of Bullet. A body's record says what it is to be, and a transform here
 * is always that of the shape's centre. Callers check their arguments; nothing here does. */
#ifndef SWARF_SIM_PHYSICS_BULLET_H
#define SWARF_SIM_PHYSICS_BULLET_H

#include <swarf/collide.h>
#include <swarf/physics.h>

SW_BEGIN

/* Beyond these Bullet's arithmetic breaks down. */
#define SW_FURTHEST 1e5f
#define SW_FASTEST 300.0f
#define SW_FASTEST_SPIN 60.0f

enum {
    SW_BODY_SLOT_BITS = 16 /* a handle is a generation above one more than its slot */
};

typedef struct sw_bullet sw_bullet;

typedef struct sw_motion {
    sw_transform transform;
    sw_vec3 velocity, spin;
} sw_motion;

/* The space that a box, `extent` from its middle to a corner, passes through. */
typedef struct sw_region {
    sw_vec3 from, to, extent;
} sw_region;

/* A new point at which the last step had to push two bodies apart. */
typedef struct sw_touch {
    int a, b;
    sw_vec3 point;
    sw_vec3 normal; /* from b towards a */
} sw_touch;

/* Pins a body to its parent. Each frame is in its body's space, and the two coincide in the middle
 * of the joint's range. The joint twists about X, and swings about Y and Z. */
typedef struct sw_pin {
    sw_transform in_parent, in_child;
    float twist, swing_y, swing_z; /* radians either way; with no twist it is a hinge about Z */
} sw_pin;

typedef struct sw_body_record {
    sw_motion motion; /* of the shape's centre */
    sw_body handle;   /* kept when the body goes, for the next generation */
    bool alive;
    bool awake;
    bool of_level; /* it keeps its slot and its shape even when removed, for a load to bring back */
    bool loose;    /* it is a mover's, and so no part of the ground */
    sw_body_type type;
    uint32_t layer, mask, user;
    sw_entity entity;
    float inner_radius; /* of a ball round the centre that the shape holds */
    float outer_radius; /* of one that holds the shape */
    sw_vec3 center;     /* in the body's frame */
    sw_shape shape;     /* as it was given; that of a level's body without its points */
    sw_transform goal;  /* where a kinematic body's centre is to go in the next step */
    float mass, friction, bounce, damping, spin_damping;
    sw_body parent; /* to which it is pinned, while that lasts */
    sw_pin pin;
    sw_transform home; /* where a level's body was made */
} sw_body_record;

static inline int sw_body_slot(sw_body body)
{
    return (int)(body.id & ((1u << SW_BODY_SLOT_BITS) - 1)) - 1;
}

sw_bullet *sw_bullet_create(sw_arena *arena, int capacity, float gravity);

/* Removes every body, and forgets all that could shape a later step. The slots keep their shapes.
 */
void sw_bullet_clear(sw_bullet *bullet);

/* Gives a record's empty slot a shape, with `center` added to its points. Returns false if they
 * enclose nothing. The record's own points and indices are then copies, which the slot keeps. */
bool sw_bullet_set_shape(sw_bullet *bullet, sw_body_record *record, const sw_shape *shape);

/* Empties a slot that has no body. Each must be empty before the arena ends. */
void sw_bullet_free_shape(sw_bullet *bullet, const sw_body_record *record);

/* Makes a body of a slot's shape. */
void sw_bullet_add(sw_bullet *bullet, const sw_body_record *record);

/* Also removes the body's pins, and wakes its neighbours. */
void sw_bullet_remove(sw_bullet *bullet, const sw_body_record *record);

/* Pins a body to its parent, once. */
void sw_bullet_pin(sw_bullet *bullet, const sw_body_record *child);

/* Speeds up queries after many static bodies were added. */
void sw_bullet_balance(sw_bullet *bullet);

/* These two give a body the transform, or the velocity and spin, of its record's motion. */
void sw_bullet_teleport(sw_bullet *bullet, const sw_body_record *record);
void sw_bullet_set_velocity(sw_bullet *bullet, const sw_body_record *record);

/* Has a kinematic body travel to its goal during the next step, or else rest. */
void sw_bullet_drive(sw_bullet *bullet, const sw_body_record *record, bool moving);

/* `offset` is from the centre. */
void sw_bullet_push(sw_bullet *bullet, const sw_body_record *record, sw_vec3 impulse,
                    sw_vec3 offset);

void sw_bullet_step(sw_bullet *bullet);

bool sw_bullet_awake(const sw_bullet *bullet, const sw_body_record *record);

sw_motion sw_bullet_motion(const sw_bullet *bullet, const sw_body_record *record);

sw_aabb sw_bullet_bounds(const sw_bullet *bullet, const sw_body_record *record);

/* Visits the points of one pair of bodies after the other. */
void sw_bullet_visit_touches(const sw_bullet *bullet, void (*visit)(void *, const sw_touch *),
                             void *context);

/* Visits the static and kinematic bodies that may reach into a region. */
void sw_bullet_visit_scenery(const sw_bullet *bullet, const sw_region *region,
                             void (*visit)(void *, int slot), void *context);

/* Visits, in world space, the triangles of a box, hull or mesh that may reach into a region; all
 * of them if it is NULL. Those of a box or hull run anticlockwise from outside. */
void sw_bullet_visit_triangles(const sw_bullet *bullet, int slot, const sw_region *region,
                               void (*visit)(void *, const sw_triangle *), void *context);

SW_END

#endif
