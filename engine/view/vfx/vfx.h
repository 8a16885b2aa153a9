/* Running effects. All pools are made up front; as they fill, far effects are thinned first. A
 * frame is
 *
 *   sw_vfx_attach(vfx, &actors[i]);            for each of sw_renderer_actors
 *   sw_vfx_update(vfx, camera.position, seconds);
 *   sw_vfx_fill_frame(vfx, &frame);
 *   sw_renderer_draw(renderer, &frame); */
#ifndef SWARF_VIEW_VFX_VFX_H
#define SWARF_VIEW_VFX_VFX_H

#include <swarf/content.h>
#include <swarf/render.h>
#include <swarf/vfx.h>

typedef struct sw_vfx_desc {
    sw_gfx *gfx; /* NULL moves effects without ever drawing them */
    sw_content *content;
    sw_quality quality;
    int max_particles; /* zero means 16,384 */
    /* Returns the height of the first floor below `point`, or -INFINITY if there is none. It is
     * asked about once for each effect that needs a floor. NULL means a floor at zero. */
    float (*ground)(void *context, sw_vec3 point);
    void *context;
    sw_renderer *renderer; /* whose level and actors decals lie on and trails follow, or NULL */
} sw_vfx_desc;

/* What is alive. */
typedef struct sw_vfx_counts {
    int effects, particles, meshes, lights, debris, decals, trails;
    int dropped; /* effects and trails left out for want of room, since the last clear */
} sw_vfx_counts;

/* Makes the pools. Fails if the shaders do not compile. */
sw_vfx *sw_vfx_create(sw_arena *arena, const sw_vfx_desc *desc, sw_error *error);

/* Changes how many particles are made and how much of the screen they may cover. */
void sw_vfx_set_quality(sw_vfx *vfx, sw_quality quality);

/* Scales flashes of light from 1, as authored, down to 0, for players who ask for that. */
void sw_vfx_set_flash(sw_vfx *vfx, float amount);

/* Loads every effect, so that its first frame does not hitch.
 * The models of its debris are loaded into `renderer`, which may be NULL. */
void sw_vfx_preload(sw_vfx *vfx, sw_renderer *renderer);

/* Reads changed effects and textures again. A broken one keeps its last good version; the result
 * is then false. */
bool sw_vfx_reload(sw_vfx *vfx, sw_content_changes changes, sw_error *error);

/* Keeps `actor->effect`, if it has one, running at the actor's place in the world through the next
 * update. The scale's x sizes the effect and its z is the length of a beam. An update before which
 * the actor was not named stops the effect: what it has emitted lives out its time. */
void sw_vfx_attach(sw_vfx *vfx, const sw_actor *actor);

/* Moves everything on by `seconds`, which may be zero. `eye` is where the camera is: weather
 * follows it, and what is near it comes first. To fast-forward, update without drawing. */
void sw_vfx_update(sw_vfx *vfx, sw_vec3 eye, float seconds);

/* Adds `offset` to the position of everything, when the world's origin moves. */
void sw_vfx_shift(sw_vfx *vfx, sw_vec3 offset);

/* Ends every effect and wipes every mark, for the start of another run. What is loaded stays. */
void sw_vfx_reset(sw_vfx *vfx);

/* Sets the frame's lights, instances and late pass to the effects'. They last until the next
 * update. */
void sw_vfx_fill_frame(sw_vfx *vfx, sw_render_frame *frame);

/* The late pass, whose context is the sw_vfx: draws marks, meshes, particles and trails. */
void sw_vfx_draw(void *context, const sw_render_view *view);

/* Counts what is alive. */
sw_vfx_counts sw_vfx_count(const sw_vfx *vfx);

/* Reports every problem of an effect such as "effects/spark.json", missing textures and models
 * among them. Needs no device. */
bool sw_vfx_check(sw_content *content, const char *file, sw_error *error);

#endif
