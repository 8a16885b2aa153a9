/* The inside of a physics world. */
#ifndef SWARF_SIM_PHYSICS_WORLD_H
#define SWARF_SIM_PHYSICS_WORLD_H

#include "sim/physics/bullet.h"

struct sw_physics {
    sw_bullet *bullet;
    sw_body_record *records;
    int capacity;
    int used; /* slots from here on have never had a body */
    int count;
    int first_free;          /* no slot before this one is free */
    uint32_t dynamic_layers; /* every layer that has ever had a dynamic body */
    int first_dynamic;       /* no slot before this one has ever had one */
    sw_world *world;
    sw_store *attachments; /* an sw_body on each entity that has one */
    float impact_speed;
    sw_impact *impacts; /* with room for `capacity` */
    int impact_count;
};

/* Puts a record into its free slot and builds its shape. Returns false if they are impossible. */
bool sw_physics_occupy(sw_physics *physics, sw_body_record record);

/* Adds an occupied slot's body to Bullet's world. */
void sw_physics_enter(sw_physics *physics, const sw_body_record *record);

/* Frees a slot, if it is occupied. Its body must have left Bullet's world. */
void sw_physics_vacate(sw_physics *physics, int slot);

static inline bool sw_vec3_is_near(sw_vec3 v)
{
    return fabsf(v.x) < SW_FURTHEST && fabsf(v.y) < SW_FURTHEST && fabsf(v.z) < SW_FURTHEST;
}

static inline bool sw_vec3_is_finite(sw_vec3 v)
{
    return isfinite(glms_vec3_norm2(v));
}

/* Returns whether a transform is finite and within SW_FURTHEST. */
static inline bool sw_transform_is_sound(sw_transform transform)
{
    return sw_vec3_is_near(transform.position) && isfinite(glms_quat_norm(transform.rotation));
}

static inline bool sw_same_transform(const sw_transform *a, const sw_transform *b)
{
    return glms_vec3_eqv(a->position, b->position) &&
           glm_vec4_eqv((float *)a->rotation.raw, (float *)b->rotation.raw);
}

/* Returns the transform of a body's entity, or NULL. */
static inline sw_transform *sw_physics_place(const sw_physics *physics,
                                             const sw_body_record *record)
{
    return record->entity.id ? sw_world_transform(physics->world, record->entity) : NULL;
}

/* Returns a living body's record, or NULL. */
sw_body_record *sw_physics_find(const sw_physics *physics, sw_body body);

/* The same for changing it, which a rehearsal may not. */
sw_body_record *sw_physics_find_to_change(const sw_physics *physics, sw_body body);

/* Returns the velocity of a point that moves with a body. */
static inline sw_vec3 sw_motion_at(const sw_motion *motion, sw_vec3 point)
{
    sw_vec3 arm = glms_vec3_sub(point, motion->transform.position);
    return glms_vec3_add(motion->velocity, glms_vec3_cross(motion->spin, arm));
}

/* Returns the transform of a body's own origin. */
sw_transform sw_physics_origin(const sw_body_record *record);

/* Returns where a body's centre is when its origin is at `origin`. */
sw_transform sw_physics_center(const sw_body_record *record, sw_transform origin);

/* Pins one dynamic body to another for as long as both last. The frames are relative to the
 * centres of their shapes. */
void sw_physics_pin(sw_physics *physics, sw_body parent, sw_body child, const sw_pin *pin);

#endif
