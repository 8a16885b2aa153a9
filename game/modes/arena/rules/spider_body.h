/* Where the spider's body goes: over the ground, up a trunk and through the air. */
#ifndef ARENA_SPIDER_BODY_H
#define ARENA_SPIDER_BODY_H

#include "modes/arena/rules/field.h"

#define SPIDER_MIDDLE 1.4f /* above its feet */
#define SPIDER_TOP 2.9f
#define SPIDER_MOUNT_LENGTH                                               \
    3.4f /* of a climb, over which it tips from the ground onto the trunk \
          */

typedef struct spider_body {
    const arena_field *field;
    sw_entity entity;
    sw_vec3 velocity;
    float yaw;
    field_tree tree;      /* that it is on or making for */
    float climbed;        /* metres from where it left the ground; zero while it is on no tree */
    sw_transform takeoff; /* of a climb or a leap */
    sw_vec3 landing;
    float arch; /* how high the leap goes */
} spider_body;
SW_DESCRIBE(spider_body, SW_FIXED(field), entity, velocity, SW_WITHIN(yaw, -1e3, 1e3),
            SW_PART(tree, field_tree), SW_WITHIN(climbed, 0, 1e3), takeoff, landing,
            SW_WITHIN(arch, 0, 1e3));

sw_transform *spider_place_of(const spider_body *body);

/* Returns the point that is some way ahead of its middle. */
sw_vec3 spider_point(const spider_body *body, float ahead);

/* Returns the surface that the body, or a foot, would stand on at a point. */
sw_vec3 spider_surface(const spider_body *body, sw_vec3 point);

/* Walks for a tick towards a point, over whatever is low enough, or only turns if `speed` is 0. On
 * a tree it stays as it is. */
void spider_walk(spider_body *body, sw_vec3 goal, float speed);

/* Climbs its tree for a tick. Returns whether it has reached its perch. */
bool spider_climb(spider_body *body, float speed);

/* Begins a leap that keeps under ceilings, and ends facing a point. */
void spider_take_off(spider_body *body, sw_vec3 landing, sw_vec3 facing);

/* Puts it a share of the way through that leap. */
void spider_leap(spider_body *body, float share);

/* Sinks to the ground for a tick. */
void spider_slump(spider_body *body);

#endif
