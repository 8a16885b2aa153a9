/* The inside of a physics world. */
#ifndef SWARF_SIM_PHYSICS_WORLD_H
#define SWARF_SIM_PHYSICS_WORLD_H

#include "sim/physics/bullet.h"

typedef struct sw_body_record {
    sw_motion motion;  /* of the shape's centre */
    sw_transform goal; /* where a kinematic body's centre is to go in the next step */
    sw_body handle;    /* kept when the body goes, for the next generation */
    bool alive;
    bool awake;
    sw_body_type type;
    sw_shape_type shape;
    sw_vec3 center;     /* in the body's frame */
    float inner_radius; /* of a ball round the centre that the shape holds */
    float outer_radius; /* of one that holds the shape */
    float mass, bounce;
    uint32_t layer, mask, user;
    sw_entity entity;
} sw_body_record;

struct sw_physics {
    sw_bullet *bullet;
    sw_body_record *records;
    int capacity;
    int used; /* slots from here on have never had a body */
    int *free;
    int free_count;
    uint32_t dynamic_layers; /* every layer that has ever had a dynamic body */
    sw_world *world;
    sw_store *attachments; /* an sw_body on each entity that has one */
    float impact_speed;
    sw_impact *impacts; /* with room for `capacity` */
    int impact_count;
};

/* Returns a living body's record, or NULL. */
sw_body_record *sw_physics_find(const sw_physics *physics, sw_body body);

static inline int sw_physics_slot(const sw_physics *physics, const sw_body_record *record)
{
    return (int)(record - physics->records);
}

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
