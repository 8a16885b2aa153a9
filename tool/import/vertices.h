/* What every importer does to the numbers that it reads for a vertex. */
#ifndef TOOL_IMPORT_VERTICES_H
#define TOOL_IMPORT_VERTICES_H

#include "import/source.h"

/* The bones that pull hardest on one vertex. */
typedef struct influence {
    float weights[4]; /* heaviest first */
    uint16_t bones[4];
} influence;

/* Returns false if the numbers are no bone and weight. */
bool influence_add(const source *from, influence *heaviest, float bone, float weight);

/* Stores the weights so that they add up. */
void influence_store(const influence *heaviest, sw_model_vertex *vertex);

/* Refuses a position that is not finite or is too far away. */
void vertices_check(const source *from, const char *mesh, int vertex, sw_vec3 position);

/* Returns the UV, or zero if it cannot be used. */
sw_vec2 vertices_uv(const source *from, float u, float v);

/* Stores a linear colour and its alpha. */
void vertices_paint(sw_model_vertex *vertex, sw_vec4 color);

/* Adds a delta to a morph target, unless it changes nothing. */
void vertices_add_delta(const source *from, sw_model_morph *target, int *capacity,
                        sw_model_delta delta);

#endif
