/* A point of view, as the passes need it. */
#ifndef SWARF_VIEW_RENDER_EYE_H
#define SWARF_VIEW_RENDER_EYE_H

#include "view/render/bounds.h"

#include <swarf/render.h>

enum {
    SW_EYE_PLANES = 4
};

typedef struct sw_eye {
    sw_camera camera;
    int width, height;
    sw_vec3 right, up, forward;
    sw_vec2 tangent;        /* of half the field of view, across and from top to bottom */
    float pixels_per_metre; /* at a distance of one metre */
    sw_mat4 view_projection;
    sw_vec4 planes[SW_EYE_PLANES + 2]; /* the sides, facing inwards; near and far are zero */

    bool tone_later;       /* the target holds linear light, and surfaces take the full path */
    bool to_window;        /* it is drawn straight there */
    bool shadowed;         /* the shadow map has been, or will be, drawn for it */
    bool level_only;       /* no actors, crowds or passing lights: what a probe keeps */
    float detail_distance; /* where polish ends on the cheap path; zero for none of it */
} sw_eye;

/* Returns the tangent of half the camera's field of view. */
float sw_camera_tangent(const sw_camera *camera);

/* Works out a camera's matrices for a picture of some size. */
sw_eye sw_eye_make(const sw_camera *camera, int width, int height, float near);

/* Returns whether any of a sphere may be in view. */
static inline bool sw_eye_sees_sphere(const sw_eye *eye, sw_vec3 center, float radius)
{
    for (int i = 0; i < SW_EYE_PLANES; i++) {
        const sw_vec4 *plane = &eye->planes[i];
        if (plane->x * center.x + plane->y * center.y + plane->z * center.z + plane->w < -radius) {
            return false;
        }
    }
    return true;
}

/* Returns whether any of a box may be in view. */
bool sw_eye_sees_box(const sw_eye *eye, sw_aabb box);

#endif
