/* Flat cards under a known light, for tests of materials. */
#ifndef TESTS_VIEW_CARDS_H
#define TESTS_VIEW_CARDS_H

#include "view/studio.h"

/* Opens a studio whose look is only a white sun and an even sky, with the neutral tone curve. */
studio *cards_open(sw_quality quality, sw_vec3 to_sun, float sun, const char *sky);

/* Adds a matt square to a studio model as a mesh of its own, and returns its material. It faces the
 * studio's camera, to which both of its sets of UVs start at the top left. */
sw_model_material *cards_add(sw_model *model, sw_vec3 center, float half_size, sw_vec3 color);

/* Returns the four vertices of the card that was added last. */
sw_model_vertex *cards_corners(sw_model *model);

/* Gives a material a map of RGBA pixels, which shows them as squares. */
sw_model_texture *cards_map(sw_model *model, sw_model_material *material, sw_model_map_kind kind,
                            int width, int height, const uint8_t *pixels);

/* Saves a model under a new name, and adds it to the snapshot. */
sw_actor *cards_show(studio *set, const sw_model *model);

/* Returns the colour on the screen for linear light, by Khronos's PBR Neutral curve. */
sw_vec3 cards_toned(sw_vec3 light);

#endif
