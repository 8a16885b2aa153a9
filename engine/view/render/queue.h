/* What one view draws: objects sorted into instanced batches. */
#ifndef SWARF_VIEW_RENDER_QUEUE_H
#define SWARF_VIEW_RENDER_QUEUE_H

#include "core/sort.h"
#include "view/render/assets.h"

enum {
    SW_PALETTE_ROW = 256, /* joints in a row of a palette texture */
    SW_MAX_OBJECTS = 8192,
    SW_MAX_INSTANCES = SW_MAX_OBJECTS + SW_MAX_CROWD_MEMBERS,
    SW_MAX_BATCHES = SW_MAX_OBJECTS + SW_MAX_CROWDS * SW_MODEL_LODS,
};

/* The top three rows of a matrix: three texels of a palette texture. */
typedef struct sw_rows {
    sw_vec4 row[3];
} sw_rows;

/* One copy of a model. The layout matches vertex.glsl. */
typedef struct sw_instance {
    sw_rows place;
    sw_vec4 tint;
    sw_vec4 glow;  /* w: opacity */
    sw_vec4 floor; /* baked light; w: the sun's share */
    float palette, fading_palette, fading_share;
    float actor; /* 1, or 0 for scenery */
} sw_instance;

/* Returns a matrix's top three rows. */
static inline sw_rows sw_rows_of(sw_mat4 matrix)
{
    sw_mat4 turned = glms_mat4_transpose(matrix);
    return (sw_rows){{turned.col[0], turned.col[1], turned.col[2]}};
}

typedef enum sw_queue_layer {
    SW_QUEUE_SCENERY,
    SW_QUEUE_ACTORS,
    SW_QUEUE_GHOSTS, /* see-through actors, one a batch, the farthest first */
    SW_QUEUE_FIRST_PERSON,
    SW_QUEUE_OUTLINES,    /* shapes whose tint is the outline's colour */
    SW_QUEUE_SILHOUETTES, /* the same, for those that show through walls */
} sw_queue_layer;

typedef struct sw_batch {
    sw_asset *asset;
    sw_queue_layer layer;
    int lod;
    int first, count; /* of the queue's instances */
    sw_aabb bounds;
    const sw_gfx_texture *palettes; /* NULL draws the model as it is */
    const sw_mat4 *matrix;          /* of a lone piece of scenery, whose meshes are culled apart */
    bool fading;                    /* its instances mix two palettes */
    bool mirrored;
    bool casts_shadow;
    bool faded;                  /* its one instance is not opaque */
    const sw_material *material; /* a user's for all its meshes, or NULL */
    bool varied;                 /* some of its objects set parameters */
    const sw_actor_value *parts; /* among which are those that show and hide parts */
    int part_count;
    uint64_t parts_key; /* the same for the same parts, and zero for the usual ones */
} sw_batch;

/* A batch of one, before it is joined with its like. */
typedef struct sw_object {
    sw_instance instance;
    sw_mat4 matrix;
    sw_batch batch;
    const sw_actor_value *values; /* for its materials' parameters */
    int value_count;
    bool alone; /* large scenery: it is not instanced */
} sw_object;

typedef struct sw_queue {
    sw_object *objects;
    int object_count;
    sw_instance *instances;
    int instance_count;
    sw_batch *batches;
    int batch_count;
    sw_sort_item *order, *spare; /* once batched, `order` has the object of each instance */
} sw_queue;

/* Makes an empty queue. */
sw_queue sw_queue_create(sw_arena *arena);

/* Adds an object, if there is room. */
void sw_queue_add(sw_queue *queue, const sw_object *object);

/* Turns the objects into batches, with the instances of each from near to far. */
void sw_queue_batch(sw_queue *queue, sw_vec3 eye);

#endif
