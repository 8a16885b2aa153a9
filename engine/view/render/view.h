/* A point of view, as the passes need it. */
#ifndef SWARF_VIEW_RENDER_VIEW_H
#define SWARF_VIEW_RENDER_VIEW_H

#include <swarf/render.h>

/* Returns the tangent of half the camera's field of view. */
float sw_camera_tangent(const sw_camera *camera);

#endif
