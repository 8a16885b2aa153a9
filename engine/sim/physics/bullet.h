/* All that the engine asks of Bullet. Bodies go by slot, and a transform here is always that of
 * the shape's centre. Callers check their arguments; nothing here does. */
#ifndef SWARF_SIM_PHYSICS_BULLET_H
#define SWARF_SIM_PHYSICS_BULLET_H

#include <swarf/collide.h>
#include <swarf/physics.h>

SW_BEGIN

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

sw_bullet *sw_bullet_create(sw_arena *arena, int capacity, float gravity);

/* Removes every body, and forgets all that could shape a later step. The slots keep their shapes.
 */
void sw_bullet_clear(sw_bullet *bullet);

/* Gives an empty slot a shape, with `center` added to its points. Returns false if they enclose
 * nothing. */
bool sw_bullet_set_shape(sw_bullet *bullet, int slot, const sw_shape *shape, bool dynamic);

/* Points a shape at copies of its points and indices, which last until the slot is emptied. */
void sw_bullet_keep_points(sw_bullet *bullet, int slot, sw_shape *shape);

/* Empties a slot that has no body. Each must be empty before the arena ends. */
void sw_bullet_free_shape(sw_bullet *bullet, int slot);

/* Makes a body of a slot's shape. `desc` has its defaults filled in. */
void sw_bullet_add(sw_bullet *bullet, int slot, const sw_body_desc *desc, bool awake);

/* Also removes the body's pins, and wakes its neighbours. */
void sw_bullet_remove(sw_bullet *bullet, int slot);

/* A body has at most one parent. */
void sw_bullet_pin(sw_bullet *bullet, int parent, int child, const sw_pin *pin);

/* Speeds up queries after many static bodies were added. */
void sw_bullet_balance(sw_bullet *bullet);

void sw_bullet_teleport(sw_bullet *bullet, int slot, const sw_transform *transform);

/* Has a kinematic body travel during the next step, or rest if `transform` is NULL. */
void sw_bullet_drive(sw_bullet *bullet, int slot, const sw_transform *transform);

void sw_bullet_set_velocity(sw_bullet *bullet, int slot, sw_vec3 velocity, sw_vec3 spin);

/* `offset` is from the centre. */
void sw_bullet_push(sw_bullet *bullet, int slot, sw_vec3 impulse, sw_vec3 offset);

void sw_bullet_step(sw_bullet *bullet);

bool sw_bullet_awake(const sw_bullet *bullet, int slot);

void sw_bullet_read(const sw_bullet *bullet, int slot, sw_motion *motion);

sw_aabb sw_bullet_bounds(const sw_bullet *bullet, int slot);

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
