/* The renderer's state, and the steps of a frame that work on it. */
#ifndef SWARF_VIEW_RENDER_RENDERER_H
#define SWARF_VIEW_RENDER_RENDERER_H

#include "view/anim/animator.h"
#include "view/devices.h"
#include "view/render/governor.h"
#include "view/render/lamps.h"
#include "view/render/look.h"
#include "view/render/queue.h"

#include <swarf/names.h>

enum {
    SW_MAX_GROUNDS = 256,
    SW_CASCADES = 4,
};

/* A piece of scenery that things may stand on. */
typedef struct sw_ground {
    sw_mat4 matrix, inverse;
    sw_aabb bounds;
    const sw_floor *floor;
    bool unlit; /* what stands on it has the light of the floor below */
} sw_ground;

/* The last two are as in shadow.glsl. */
typedef struct sw_shadow_map {
    sw_arena *arena;
    sw_gfx_target *target;
    int size; /* of a cascade */
    sw_mat4 matrix;
    sw_vec4 cascades[SW_CASCADES];
} sw_shadow_map;

struct sw_renderer {
    sw_arena *arena;
    sw_gfx *gfx;
    sw_content *content;
    sw_governor governor;
    sw_render_pace pace;
    sw_quality quality; /* as the governor has chosen */
    const sw_preset *preset;
    bool full_detail;

    sw_names *assets;
    sw_looks *looks;
    sw_animator *animator;
    struct sw_programs *programs;
    struct sw_blended *blended;
    struct sw_crowds *crowds;
    struct sw_shadows *shadows;
    struct sw_probes *probes;
    struct sw_post *post;
    struct sw_screens *screens;
    sw_materials *materials;
    int material_preloads; /* goes up whenever preloaded materials need warming anew */
    sw_gfx_buffer *frame_block, *lamp_block, *instance_buffer, *line_buffer;
    sw_gfx_geometry *no_vertices, *lines, *stars;
    sw_gfx_texture *palette_texture, *sky_noise;
    sw_names *preloads; /* assets to warm up, by name */

    /* From the last update. */
    int update; /* counts them */
    const sw_snapshot *previous, *snapshot;
    float fraction;
    float clock;
    sw_asset *level;
    const sw_look *look;
    sw_ground grounds[SW_MAX_GROUNDS];
    int ground_count;

    /* Of the view that is being drawn. */
    sw_queue queue;
    sw_sort_item *mesh_order; /* room to sort a model's meshes */
    sw_lamps lamps;
    sw_rows *palettes;
    int palette_count;
    int blob_count;
    sw_shadow_map shadow_map;
    sw_mat4 world_matrix, first_person_matrix; /* to the picture, for the depth that it is owed */

    sw_mat4 first_person_to_world; /* as it showed in the last frame */
    sw_quat camera_rotation;
};

/* ---- renderer.c ---- */

/* Tells the governor of a frame's seconds, and takes up its choice. */
void sw_renderer_govern(sw_renderer *renderer, float seconds);

/* ---- gather.c ---- */

/* Lists the scenery that actors may stand on. */
void sw_gather_grounds(sw_renderer *renderer);

/* Finds the floor under a point. If there is none, `out` still gets the light to use. */
bool sw_gather_floor(const sw_renderer *renderer, sw_vec3 point, sw_floor_spot *out);

/* Fills the queue, the lamps and the blobs with what an eye sees, and hands them to the device. */
void sw_gather(sw_renderer *renderer, const sw_eye *eye, const sw_render_frame *frame);

/* ---- morphs.c ---- */

/* Returns the texture of a model's deltas, or NULL if it has none. */
sw_gfx_texture *sw_morphs_create(sw_arena *arena, sw_gfx *gfx, const sw_model *model);

/* Adds how far an actor's morphs are from rest to the palettes, for its joints to follow. Returns
 * false if there is no room for both. */
bool sw_morphs_add_weights(sw_renderer *renderer, int actor, const sw_model *model);

/* ---- objects.c ---- */

/* Returns what an actor draws: its model, or its object alone. NULL is nothing. */
sw_asset *sw_objects_asset(sw_renderer *renderer, const sw_actor *actor);

/* Notes which of the level's objects an actor stands for, so that the level leaves them out. */
void sw_objects_update(sw_renderer *renderer);

/* Returns a model without the meshes that move by themselves. */
const sw_model *sw_objects_fixed_part(sw_arena *arena, const sw_model *model);

/* ---- passes.c ---- */

/* Gives the shaders an eye's matrices and the look. */
void sw_passes_set_eye(sw_renderer *renderer, const sw_eye *eye);

/* Draws the gathered world, up to the late pass, into the present target. */
void sw_passes_draw_world(sw_renderer *renderer, const sw_eye *eye);

/* ---- crowd.c ---- */

typedef struct sw_crowds sw_crowds;

/* Makes room for the largest crowds. */
sw_crowds *sw_crowds_create(sw_arena *arena);

/* Adds batches for the snapshot's near members to the queue, and lists the far ones. A crowd that
 * is new is baked first, in passes of its own. */
void sw_crowds_gather(sw_renderer *renderer, const sw_eye *eye);

/* Draws the far members into the present pass. */
void sw_crowds_draw_impostors(sw_renderer *renderer, sw_gfx_blend blend);

/* ---- patch.c ---- */

typedef struct sw_programs sw_programs;

/* One draw: some triangles of one mesh of a batch. */
typedef struct sw_patch {
    const sw_batch *batch;
    const sw_model_mesh *mesh;
    sw_model_range range;
    sw_aabb bounds;
    bool core; /* only the pixels of a blended mesh that are wholly opaque */
    int next;  /* the mesh that sw_patch_next comes to, or with unusual parts the piece */
} sw_patch;

typedef enum sw_patch_way {
    SW_PATCH_SOLID,
    SW_PATCH_DEPTH_ONLY,
    SW_PATCH_BLENDED,
} sw_patch_way;

/* How to draw a batch in one flat colour. */
typedef struct sw_shape_style {
    sw_gfx_state state;
    const sw_mat4 *matrix;
    sw_vec2 shift; /* pixels */
    float pull;    /* metres towards the camera */
    float opacity;
    bool from_sun; /* the matrix has no perspective, and both sides of everything are drawn */
    bool outline;  /* glass counts too, and what a user's material makes see-through */
} sw_shape_style;

/* Makes the table of programs. */
sw_programs *sw_programs_create(sw_arena *arena);

/* Returns the material that the model gives a patch. */
static inline const sw_model_material *sw_patch_material(const sw_patch *patch)
{
    return &patch->batch->asset->model->materials[patch->mesh->material];
}

/* Returns the user's material that it is drawn with, or NULL. */
static inline const sw_material *sw_patch_custom(const sw_patch *patch)
{
    const sw_batch *batch = patch->batch;
    return batch->material ? batch->material : batch->asset->replacements[patch->mesh->material];
}

/* Returns whether what is behind it shows through it, even when it is not faded. */
bool sw_patch_blends(const sw_patch *patch);

/* Returns whether it blends, but may have a core. Exporters mark whole characters as blended
 * for the sake of a few hairs, and those must still hide their own backs and cast shadows. */
bool sw_patch_has_core(const sw_patch *patch);

/* Draws a patch, lit. */
void sw_patch_draw(sw_renderer *renderer, const sw_eye *eye, const sw_patch *patch,
                   sw_patch_way way);

/* Draws its shape. */
void sw_patch_draw_shape(sw_renderer *renderer, const sw_patch *patch, const sw_shape_style *style);

/* Draws it into an atlas of impostors. */
void sw_patch_bake(sw_renderer *renderer, const sw_patch *patch);

/* ---- parts.c ---- */

/* Gives an object the parts, the material and the parameters of the actor at `index`. */
void sw_parts_dress(sw_renderer *renderer, int index, sw_object *object);

/* Moves a patch, which starts as `{batch}`, to the next triangles that the batch shows. Returns
 * false after the last. */
bool sw_patch_next(sw_patch *patch);

/* ---- surface.c ---- */

/* Draws the meshes of a batch that do not blend, lit. */
void sw_surfaces_draw_batch(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch,
                            sw_patch_way way);

/* Draws all that is solid in a layer, lit. */
void sw_surfaces_draw(sw_renderer *renderer, const sw_eye *eye, sw_queue_layer layer);

/* Draws a batch's shape. */
void sw_surfaces_draw_shape(sw_renderer *renderer, const sw_batch *batch,
                            const sw_shape_style *style);

/* Draws a triangle with each lit program and state that a batch may come to need. */
void sw_surfaces_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch);

/* ---- blended.c ---- */

typedef struct sw_blended sw_blended;

/* Makes room to sort in. */
sw_blended *sw_blended_create(sw_arena *arena);

/* Draws the faded actors and see-through meshes of some layers together, from far to near. */
void sw_blended_draw(sw_renderer *renderer, const sw_eye *eye, sw_queue_layer first,
                     sw_queue_layer last);

/* ---- outline.c ---- */

/* Fills in the hidden parts of actors. Call it while the depth holds nothing but scenery, so that
 * an actor is not taken to be hidden by itself. */
void sw_outlines_draw_silhouettes(sw_renderer *renderer, const sw_eye *eye);

/* Draws a line of even width around each outlined actor. */
void sw_outlines_draw(sw_renderer *renderer, const sw_eye *eye);

/* Draws a batch once in each way that outlines and silhouettes take. */
void sw_outlines_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch);

/* ---- shadow.c ---- */

typedef struct sw_shadows sw_shadows;

/* Makes room for blobs. */
sw_shadows *sw_shadows_create(sw_arena *arena, sw_gfx *gfx);

/* Adds the blob of something at `position`, if the preset has room. */
void sw_shadows_add_blob(sw_renderer *renderer, sw_vec3 position, float radius,
                         const sw_floor_spot *floor, float opacity);

/* Darkens the present pass with the blobs. */
void sw_shadows_draw_blobs(sw_renderer *renderer);

/* Draws a blob of no size. */
void sw_shadows_warm(sw_renderer *renderer);

/* ---- cascades.c ---- */

/* Returns whether the frame has a shadow map. It shades nothing until it is drawn. */
bool sw_cascades_prepare(sw_renderer *renderer);

/* Returns whether something out of view may cast a shadow into it. */
bool sw_cascades_may_show(const sw_renderer *renderer, const sw_eye *eye, sw_vec3 center,
                          float radius);

/* Draws the queue's casters into the map, in passes of their own. */
void sw_cascades_draw(sw_renderer *renderer, const sw_eye *eye);

/* Draws a batch into the map to no effect. That ends the present pass. */
void sw_cascades_warm(sw_renderer *renderer, const sw_batch *batch);

/* ---- sky.c ---- */

/* Makes the stars and the noise that clouds are cut from. */
void sw_sky_prepare(sw_renderer *renderer);

/* Fills whatever the present pass has left at the far plane. */
void sw_sky_draw(sw_renderer *renderer);

/* ---- probe.c ---- */

typedef struct sw_probes sw_probes;

typedef struct sw_probe {
    const sw_gfx_texture *texture;     /* or NULL */
    sw_vec4 place[3];                  /* as probe_place in environment.glsl */
    const sw_gfx_texture *reflectance; /* the other half of the split sum, on the full path */
} sw_probe;

/* Makes an empty set. */
sw_probes *sw_probes_create(sw_arena *arena);

/* Captures the probes again if the level, the look or the eye's path is new, in passes of their
 * own. A level with no probes gets one at the eye. */
void sw_probes_refresh(sw_renderer *renderer, const sw_eye *eye);

/* Returns the cube map that something within `bounds` reflects. */
sw_probe sw_probes_choose(sw_renderer *renderer, const sw_eye *eye, sw_aabb bounds);

/* Returns the cube map in a content image of six faces, or NULL if `name` is NULL or no such. */
const sw_gfx_texture *sw_probes_image(sw_renderer *renderer, const char *name);

/* ---- prefilter.c ---- */

/* Returns a cube map whose mipmaps show what ever rougher surfaces reflect of `source`: a look's
 * picture, or else one that was drawn in linear light, upside down. It ends the present pass. */
sw_gfx_texture *sw_prefilter_cube(sw_renderer *renderer, sw_arena *arena,
                                  const sw_gfx_texture *source, bool is_picture);

/* Returns how much surfaces reflect, by their facing and roughness. It ends the present pass. */
sw_gfx_texture *sw_prefilter_reflectance(sw_renderer *renderer, sw_arena *arena);

/* ---- warm.c ---- */

/* Draws once in every way that the preloaded models, the crowds and the gathered world may come to
 * be drawn, unless that has been done for this preset. It spoils the present pass, which is `pass`.
 */
void sw_warm_up(sw_renderer *renderer, const sw_eye *eye, const sw_gfx_pass *pass);

/* ---- screens.c ---- */

typedef struct sw_screens sw_screens;

/* Makes no target yet. */
sw_screens *sw_screens_create(sw_arena *arena);

/* Moves the pulses on. `origin` is the snapshot's. */
void sw_screens_update(sw_screens *screens, sw_vec3 origin, float seconds);

/* Ends the pulses. */
void sw_screens_reset(sw_screens *screens);

/* Draws the full-screen effects that are on over `output`, which is the present pass. */
void sw_screens_draw(sw_renderer *renderer, const sw_eye *eye, sw_gfx_target *output);

/* ---- post.c ---- */

typedef struct sw_post sw_post;

/* Makes no targets yet. */
sw_post *sw_post_create(sw_arena *arena);

/* Returns where to draw the world that is to end up in `output`: a target with depth and stencil,
 * or some or all of the window itself. */
sw_gfx_pass sw_post_begin(sw_renderer *renderer, sw_gfx_target *output);

/* Resolves, blooms, tones and stretches the world into `output`, and leaves that as the pass. */
void sw_post_finish(sw_renderer *renderer, sw_gfx_target *output);

#endif
