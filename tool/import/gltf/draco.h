/* Meshes that Draco has compressed. */
#ifndef TOOL_IMPORT_GLTF_DRACO_H
#define TOOL_IMPORT_GLTF_DRACO_H

#include <swarf/file.h>

SW_BEGIN

typedef struct draco_attribute {
    int id;
    float *values; /* for each vertex; whole numbers are not normalised */
    int width;
} draco_attribute;

typedef struct draco_mesh {
    int vertex_count;
    draco_attribute *attributes;
    int attribute_count;
    float *corners; /* three for each triangle */
    int corner_count;
} draco_mesh;

bool draco_decode(sw_arena *arena, sw_bytes bytes, draco_mesh *out, sw_error *error);

SW_END

#endif
