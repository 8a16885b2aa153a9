/* Moves an upright capsule through a physics world as a character would walk: up gentle slopes
 * and low steps, along walls, down with gravity, and with the lift that it stands on or jumps from.
 *
 *   sw_motor motor = {.position = start};
 *   ...each tick:
 *   motor.velocity.x = wish.x;
 *   motor.velocity.z = wish.z;
 *   if (jump && motor.grounded) { motor.velocity.y = 8; }
 *   sw_motor_move(&motor, physics);
 *
 * A motor is not a body. To be hit or to push props, have a kinematic capsule follow it. */
#ifndef SWARF_MOTOR_H
#define SWARF_MOTOR_H

#include <swarf/physics.h>

SW_BEGIN

typedef struct sw_motor {
    /* Settings. */
    float radius;      /* zero means 0.4 */
    float height;      /* zero means 1.8 */
    float step_height; /* zero means 0.35 */
    float slope_limit; /* radians; zero means 46 degrees */
    float gravity;     /* zero means 20 */
    bool weightless;   /* no gravity for now, as in a dash or in flight */
    uint32_t mask;     /* the layers that block it; zero means SW_LAYERS_SOLID */
    sw_body ignore;    /* the body that follows this motor */

    /* For the rules to set, and for the move to update. */
    sw_vec3 position; /* the feet; to teleport, set it and clear `grounded` */
    /* On the ground y is zero, and x and z are kept on any slope; a positive y leaves the ground.
     * A moving ground's speed comes on top: on leaving it, y gains its rise and `drift` the rest.
     * The part that runs into a wall or a ceiling is removed, and so is any over 100 m/s. */
    sw_vec3 velocity;

    /* What the last move found. */
    bool grounded;
    bool hit_wall;
    bool hit_ceiling;
    float landing_speed; /* if it landed in this move, else zero */
    float stepped;       /* the height of a step taken up or down, for a camera to smooth over */
    sw_vec3 ground_normal;
    sw_vec3 wall_normal;
    sw_body ground;
    sw_transform ground_transform; /* where `ground` was, to follow it by */
    /* The level speed of the ground, kept in the air until it lands, meets a wall or is teleported.
     * It fades while the motor is weightless. */
    sw_vec3 drift;
    sw_vec3 moved_to; /* `position` after the last move, to tell a teleport by */
} sw_motor;

/* Moves for SW_TICK seconds. A motor that starts inside something is pushed out first. */
void sw_motor_move(sw_motor *motor, const sw_physics *physics);

/* Returns whether the motor could be at `position` without being inside anything. */
bool sw_motor_fits(const sw_motor *motor, const sw_physics *physics, sw_vec3 position);

/* Adds the motor's capsule to the debug view, if that is on. */
void sw_motor_debug(const sw_motor *motor, sw_snapshot *out);

/* Jumping that forgives: a press just before landing or just after leaving an edge still counts. */
typedef struct sw_jump_timing {
    int coyote; /* ticks for which the ground still counts as underfoot */
    int buffer; /* ticks for which a press still counts */
} sw_jump_timing;

/* Call once a tick. Returns whether to jump now. */
bool sw_jump_tick(sw_jump_timing *timing, bool pressed, bool grounded);

SW_END

#endif
