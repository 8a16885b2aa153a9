/* Rigs, which carry a camera after someone. */
#ifndef SWARF_CAMERA_H
#define SWARF_CAMERA_H

#include <swarf/physics.h>
#include <swarf/view.h>

SW_BEGIN

typedef enum sw_rig_kind {
    /* Looks along the aim, through the point `height` above the focus and `shoulder` to its right,
     * from `distance` behind that. Walls pull it in along that ray; only one that covers the point
     * itself moves it off. With no shoulder it orbits. */
    SW_RIG_SHOULDER,
    /* Looks along the aim from `height` above the focus, with no smoothing. */
    SW_RIG_FIRST_PERSON,
    /* Looks along its own `yaw` and `pitch` at the point `height` above the focus, from `distance`
     * away, through any wall: overhead or chasing. */
    SW_RIG_FOLLOW,
} sw_rig_kind;

typedef struct sw_rig_desc {
    sw_rig_kind kind;
    float height;   /* zero means 1.6 */
    float shoulder; /* negative for the left one */
    float distance; /* zero means 4 */
    float fov;      /* from top to bottom; zero means 60 degrees */
    float yaw;      /* of a follower */
    float pitch;    /* of a follower; negative looks down */
    sw_vec3 lag;    /* seconds by which a follower trails along each of the world's axes */
    float bob;      /* metres that a first-person head rises and falls at a run */
    float lowest_pitch, highest_pitch; /* of the player's aim; zero means 80 degrees each way */
    /* Metres that a shoulder rig's `height` grows by, times the sine of an upward aim. It keeps the
     * camera off the ground, which would push it into the player's back. */
    float rise;
} sw_rig_desc;

typedef struct sw_rig_frame {
    float seconds;
    sw_vec3 focus; /* the feet */
    float yaw, pitch;
    const sw_physics *walls;           /* may be NULL; fences are no walls */
    const sw_preferences *preferences; /* NULL for the defaults */
    float zoom;                        /* this and the rest are as in sw_focus */
    sw_vec3 offset;
    float tilt, widening, recoil, roll;
} sw_rig_frame;

SW_END

#endif
