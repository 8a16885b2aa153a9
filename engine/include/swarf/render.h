/* The renderer: from snapshots to a picture. A frame is
 *
 *   sw_renderer_update(renderer, previous, current, fraction, seconds);
 *   ... ask where actors are, place the camera, move the effects ...
 *   sw_renderer_draw(renderer, &(sw_render_frame){.camera = camera});
 *
 * Models, levels and looks are loaded by name on first use and follow the content's reloads. One
 * that cannot be loaded is warned of once and not drawn. */
#ifndef SWARF_RENDER_H
#define SWARF_RENDER_H

#include <swarf/gfx.h>
#include <swarf/snapshot.h>

SW_BEGIN

/* ---- Cameras ---- */

#define SW_DEFAULT_FOV (SW_PI / 3)

/* Looks along sw_vec3_forward(yaw, pitch). */
typedef struct sw_camera {
    sw_vec3 position;
    float yaw, pitch;
    float roll; /* grows leaning right */
    float fov;  /* from top to bottom; zero means SW_DEFAULT_FOV, 60 degrees */
} sw_camera;

/* Returns the rotation that turns +Z along the view and +Y to the top of the picture. */
sw_quat sw_camera_rotation(const sw_camera *camera);

/* Finds where a point shows in a picture of `size` pixels, from the top left. Returns false if it
 * is behind the camera; `pixel` is then far off the picture on the side where the point is. */
bool sw_camera_project(const sw_camera *camera, sw_vec2 size, sw_vec3 point, sw_vec2 *pixel);

/* Returns the unit direction from the camera through a pixel. */
sw_vec3 sw_camera_ray(const sw_camera *camera, sw_vec2 size, sw_vec2 pixel);

/* ---- Quality ---- */

typedef enum sw_quality {
    SW_QUALITY_LOW, /* for CPU rasterisers */
    SW_QUALITY_MEDIUM,
    SW_QUALITY_HIGH,
} sw_quality;

/* "low", "medium", "high" and NULL. */
extern const char *const sw_quality_names[];

/* How often frames are shown when they are in time. */
typedef struct sw_render_pace {
    int rate;   /* frames a second; zero means 60 */
    bool vsync; /* a frame's seconds include the wait for its turn */
} sw_render_pace;

/* ---- Drawing ---- */

typedef struct sw_renderer sw_renderer;

typedef struct sw_renderer_desc {
    sw_gfx *gfx;
    struct sw_content *content;
    sw_quality quality;
    bool full_detail; /* no LODs and no impostors, for comparisons */
} sw_renderer_desc;

/* A model in its rest pose that is no actor, such as debris. */
typedef struct sw_render_instance {
    const char *model;
    sw_vec3 position;
    sw_quat rotation;    /* zero means none */
    sw_vec3 scale;       /* zero means 1 */
    sw_color tint, glow; /* as in sw_actor */
} sw_render_instance;

/* What the late pass is drawn into: a target with the world's depth. Its shaders include
 * "frame.glsl" for the matrices, the fog and the encoding of colours. */
typedef struct sw_render_view {
    sw_gfx *gfx;
    sw_camera camera;
    sw_mat4 view_projection;
    int width, height; /* of the target, which the render scale may have made smaller */
    sw_quality quality;
} sw_render_view;

typedef struct sw_render_frame {
    sw_camera camera;
    sw_gfx_target *target;  /* NULL for the window; it is left as the present pass */
    float first_person_fov; /* zero means 55 degrees */
    const sw_light *lights; /* besides the snapshot's and the level's */
    int light_count;
    const sw_render_instance *instances;
    int instance_count;
    /* Draws blended effects, after the world and before the first-person layer. */
    void (*late_pass)(void *context, const sw_render_view *view);
    void *context;
    /* Real seconds that the last frame took, less a limiter's sleep. `low` and an automatic quality
     * go by them. Zero leaves the picture as it is. */
    float seconds;
} sw_render_frame;

/* Makes a renderer. Fails if its shaders do not compile. */
sw_renderer *sw_renderer_create(sw_arena *arena, const sw_renderer_desc *desc, sw_error *error);

/* Changes the preset from the next frame on. */
void sw_renderer_set_quality(sw_renderer *renderer, sw_quality quality);

/* Starts at `best`, and from then on lowers and raises the scale and the preset to keep frames in
 * time. sw_renderer_set_quality ends that. */
void sw_renderer_set_automatic(sw_renderer *renderer, sw_quality best);

/* Says what frames in time are like. */
void sw_renderer_set_pace(sw_renderer *renderer, sw_render_pace pace);

/* Gets a model, a level or a material ("materials/dissolve") ready, so that its first frame does
 * not hitch. */
void sw_renderer_preload(sw_renderer *renderer, const char *name);

/* Places the world `fraction` of the way from `previous`, which may be NULL, to `current`, in the
 * latter's origin, and moves fades on by `seconds`. `current` must last until the frame is drawn.
 */
void sw_renderer_update(sw_renderer *renderer, const sw_snapshot *previous,
                        const sw_snapshot *current, float fraction, float seconds);

/* Returns the actors as the last update placed them, in the snapshot's order: interpolated, and
 * with their parents' transforms applied. First-person ones are still relative to the camera,
 * which looks along +Z with +X to its left. */
const sw_actor *sw_renderer_actors(const sw_renderer *renderer, int *count);

/* Finds where an actor is drawn in the world, or its joint if `joint` is not NULL. For a
 * first-person actor that is the place that shows at the same pixel from the last camera. Returns
 * false if there is no such actor or joint. */
bool sw_renderer_locate(sw_renderer *renderer, uint32_t actor, const char *joint,
                        sw_transform *out);

/* Draws the world of the last update. Later draws into the same target in this frame have the
 * camera in "frame.glsl", and the world's depth if they test for it. */
void sw_renderer_draw(sw_renderer *renderer, const sw_render_frame *frame);

/* Saves what is seen from `position` as a PNG of six square faces side by side, `size` pixels each,
 * which a look can name as its sky or its probe. */
bool sw_renderer_save_cubemap(sw_renderer *renderer, sw_vec3 position, int size, const char *path,
                              sw_error *error);

SW_END

#endif
