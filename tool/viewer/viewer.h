/* The scene behind `swarf view`: one model, level or effect under a camera that orbits it. */
#ifndef TOOL_VIEWER_H
#define TOOL_VIEWER_H

#include <swarf/content.h>
#include <swarf/view.h>

/* The content names that the viewed file is mounted as. */
#define VIEWER_MODEL "levels/viewed"
#define VIEWER_EFFECT "viewed"

/* What the options set and the keys change. */
typedef struct viewer_settings {
    int clip;       /* -1 for the rest pose */
    int other_clip; /* blended in, or -1 */
    float amount;   /* of the other clip */
    float time;     /* seconds */
    bool paused;
    const char *morph; /* that is held at `weight`, or NULL */
    float weight;
    float yaw, pitch; /* of the camera's place, seen from the model's front */
    float zoom;
    bool skeleton, colliders, navmesh, no_grid;
    bool keys; /* the keys are listed */
} viewer_settings;

typedef struct viewer {
    sw_view *view;
    sw_arena *arena;
    const char *title;
    viewer_settings settings;
    bool is_effect;
    bool done;

    const sw_model *model; /* NULL for an effect */
    bool is_level;         /* drawn as the world; anything else is scaled to a handy size */
    sw_mat4 placement;     /* from the model's space to the world's */
    sw_arena *loaded;      /* ends when the model is reloaded */
    sw_mat4 *matrices;
    struct sw_nav *nav;
    bool nav_tried;

    sw_vec3 target;
    float radius; /* of what the camera frames at a zoom of 1 */
    sw_vec2 pointer;
    sw_camera camera;
    sw_snapshot *snapshot;
} viewer;

/* Pushes the scene. The file must already be mounted, and a model must load. */
viewer *viewer_push(sw_view *view, const char *title, bool is_effect, viewer_settings settings);

/* Defines the viewer's actions. */
void viewer_define_actions(sw_input *input);

/* Applies this frame's input to the settings and the camera's target. */
void viewer_steer(viewer *self, float seconds);

/* Adds the grid, colliders, entities and navmesh to the snapshot. */
void viewer_add_lines(viewer *self);

/* Draws the skeleton, the facts, the labels and the keys. */
void viewer_draw_panel(const viewer *self);

#endif
