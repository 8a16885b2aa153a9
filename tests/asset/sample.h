/* A small model that has some of everything, built in memory. */
#ifndef TESTS_ASSET_SAMPLE_H
#define TESTS_ASSET_SAMPLE_H

#include <swarf/model.h>

/* The joints are `base`, its child `arm` one metre along +X, and a second root, `spare`. In the one
 * second of the clip "Rig|Swing", `base` turns a quarter about +Y, and `spare` steps up a metre
 * half-way. Vertex 1 is two metres along +X and follows `arm`. */
sw_model *sample_model(sw_arena *arena);

/* Reads all that a model points to, as a game would. Returns a number made of it. */
float sample_use(const sw_model *model);

#endif
