/* A robot is dozens of separate boxes, and simplifying it far enough makes whole limbs vanish. Its
 * coarsest levels come from a wrap instead: a closed skin round each limb, traced on a grid. */
#ifndef TOOL_COOKER_WRAP_H
#define TOOL_COOKER_WRAP_H

#include "cooker/assembly.h"

/* The outermost bit of the model that one square of the wrap covers. */
typedef struct wrap_sample {
    sw_vec3 position;
    sw_vec3 outwards;
    sw_vec2 uv;
    const sw_model_vertex *vertex; /* the nearest corner of its triangle */
    int mesh;
    uint32_t corners[4]; /* the square's points */
} wrap_sample;

typedef struct wrap_point {
    sw_vec3 position;
    const sw_model_vertex *vertex; /* one that is near */
    int squares;                   /* that meet here */
} wrap_point;

typedef struct wrap {
    wrap_sample *samples;
    int sample_count, sample_capacity;
    wrap_point *points;
    int point_count, point_capacity;
} wrap;

/* Wraps the finest level of all that is not hidden of a model that has joints. */
wrap wrap_trace(sw_arena *arena, const sw_model *model, geometry (*levels)[SW_MODEL_LODS]);

/* Simplifies a wrap to about `triangles`, fits that to the model, and deals the triangles out as
 * level `lod` of the meshes that they cover. Returns the error in metres. */
float wrap_simplify(const assembly *work, const wrap *skin, int triangles,
                    geometry (*levels)[SW_MODEL_LODS], int lod);

#endif
