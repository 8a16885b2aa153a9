/* Pictures and models below the content: as files, and as the renderer and the cooker need them. */
#ifndef SWARF_ASSET_FORMATS_H
#define SWARF_ASSET_FORMATS_H

#include <swarf/model.h>

/* Does what sw_image_load does, from memory. `label` names it in errors. */
bool sw_image_decode(sw_arena *arena, sw_bytes bytes, const char *label, sw_image *out,
                     sw_error *error);

/* Returns a copy of half the width and height, and at least one pixel. */
sw_image sw_image_halve(sw_arena *arena, const sw_image *image);

/* Reads and validates a cooked file. Returns NULL on failure. */
sw_model *sw_model_load(sw_arena *arena, const char *path, sw_error *error);

/* Does the same from memory, keeping no pointer to it. `label` names it in errors. */
sw_model *sw_model_decode(sw_arena *arena, sw_bytes bytes, const char *label, sw_error *error);

/* Checks all that a loaded model promises, for models that a program has built. */
bool sw_model_check(const sw_model *model, sw_error *error);

/* Returns the engine's own custom property that `name` is, or is a typo for, or NULL. A light has
 * more of them. */
const char *sw_properties_nearest_builtin(const char *name, bool on_light);

/* Fills in the matrices that move vertices. `palette` may be `matrices`. */
void sw_pose_palette(const sw_model *model, const sw_mat4 *matrices, sw_mat4 *palette);

/* Returns the model's vertices with its morphs at these weights, or at rest for NULL. They are the
 * model's own if all are zero. */
const sw_model_vertex *sw_pose_morph_vertices(sw_arena *arena, const sw_model *model,
                                              const float *weights);

/* Returns where a palette puts a vertex. */
sw_vec3 sw_pose_skin(const sw_model_vertex *vertex, const sw_mat4 *palette);

#endif
