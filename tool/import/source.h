/* A source file as the importers hand it to the cooker: a tree of nodes, in metres with +Y up.
 *
 * All code that takes a `source` runs in a child process of its own (see cooker/cooker.h). So it
 * returns no errors: source_refuse reports the fault and ends that process. */
#ifndef TOOL_IMPORT_SOURCE_H
#define TOOL_IMPORT_SOURCE_H

#include <swarf/model.h>
#include <swarf/names.h>

#include "asset/cooked.h"
#include "asset/stamp.h"

enum {
    SOURCE_MAX_FILE = 256 << 20, /* bytes */
    SOURCE_MAX_NODES = 200000,
    SOURCE_MAX_DEPTH = 512,
    SOURCE_UV_SETS = 8,
    SOURCE_REFUSED = 3 /* the exit status of source_refuse */
};

/* Comes before a message about what is no fault of the file's. It is not shown. */
#define SOURCE_HARMLESS "+"

/* Geometry of one material, in the space of whichever node uses it. */
typedef struct source_part {
    sw_model_vertex *vertices; /* their joints count a use's bones; a normal may be zero */
    int vertex_count;
    sw_vec2 *uv_sets[SOURCE_UV_SETS]; /* or NULL; the cooker fills in the vertices' UVs from them */
    sw_vec4 *tangents;                /* or NULL */
    sw_model_morph *targets;          /* only their deltas count */
    int target_count;
    uint32_t *indices;
    int index_count;
    uint32_t *corners; /* the faces before they were cut into triangles */
    int corner_count;
    uint32_t *polygon_sizes;
    int polygon_count;
    int material; /* -1 for the default one */
} source_part;

typedef struct source_bone {
    int node;
    sw_mat4 inverse_bind; /* from the part's space to the node's */
} source_bone;

typedef struct source_use {
    const source_part *part;
    const source_bone *bones;
    int bone_count;
    const sw_mat4 *instance; /* from the part's space to the node's, or NULL if they are one */
} source_use;

typedef struct source_light {
    sw_model_light_kind kind;
    sw_vec3 direction; /* in the node's space */
    sw_vec3 color;     /* linear */
    float power;       /* as Blender counts it: watts, or for a sun watts a square metre */
    float range;       /* zero if the file does not say */
    float angle;       /* from a spot's axis to its edge */
    float inner_angle; /* within which it is at full strength */
    bool only_cut;     /* its range cuts it off, and does not say how bright it is */
} source_light;

typedef struct source_node {
    const char *name;
    int parent; /* nodes are in depth-first order, and a root has -1 */
    int depth;
    sw_local local;
    sw_mat4 matrix; /* `local`, with any shear that it cannot hold */
    sw_mat4 world;
    sw_properties properties;
    source_use *uses;
    int use_count;
    int first_morph, morph_count; /* the source's morphs that its parts' targets stand for */
    const source_light *light;
    bool is_bone;
    bool hidden; /* it and all below it start as hidden parts */
} source_node;

typedef struct source {
    sw_arena *arena;
    const char *path;
    const char *folder; /* of `path`, from the root */
    sw_stamp stamp;     /* every file that has been read or looked for */
    int stamp_file;     /* takes the stamp when the process ends */
    sw_names *left_out; /* the kinds of things that have been told of */

    source_node *nodes;
    int node_count, node_capacity;
    sw_model_material *materials; /* their maps name the parts' UV sets */
    int material_count;
    sw_model_texture *textures;
    int texture_count, texture_capacity;
    size_t texture_bytes;
    sw_names *images; /* those decoded so far, by name */
    sw_bytes light_map_file;
    sw_model_morph *morphs; /* names and weights, for each node apart */
    int morph_count, morph_capacity;
    /* Their tracks name nodes instead of joints, in any order. One that has morph tracks has one
     * for each morph, which may have no keys. */
    sw_model_clip *clips;
    int clip_count;
    /* Objects' own axes are those of a Z-up editor: they face -Y, not +Z. */
    bool z_up_objects;
    const char *clips_path;  /* another file to take all clips from, or NULL */
    bool lends;              /* it is read only for its clips, and nothing is told of its losses */
    struct sidecar *sidecar; /* once it has been assembled */
} source;

/* Hands the stamp over, and ends the process. */
__attribute__((noreturn)) void source_end(const source *from, int status);

/* Reports why the file cannot be used, and ends the process. */
__attribute__((noreturn)) void source_refuse(const source *from, const char *format, ...)
    SW_PRINTF(2);

/* Reports something that the user should mend, and goes on. */
void source_warn(const source *from, const char *format, ...) SW_PRINTF(2);

/* Warns if an object's property is not spelt as `nearest`, which may be NULL. */
void source_warn_of_typo(const source *from, const char *object, const char *property,
                         const char *nearest);

/* Tells of something that was cut down to fit. */
void source_note(const source *from, const char *format, ...) SW_PRINTF(2);

/* Warns, once for each kind, that things such as "cameras" are left out. */
void source_leave_out(const source *from, const char *format, ...) SW_PRINTF(2);

/* Refuses the file if `count` of `things` are more than `limit`. */
void source_limit(const source *from, int64_t count, int64_t limit, const char *things);

/* Reads a file and stamps it. */
sw_bytes source_read(source *from, const char *path);

/* Finds a file that the source refers to, despite backslashes, another letter case or a path on
 * its author's machine. Returns NULL if there is none. */
const char *source_find(source *from, const char *reference);

/* Refuses a node's matrix that is not finite or is too large. */
void source_check_matrix(const source *from, sw_mat4 matrix, const char *node);

/* Adds a node below `parent`, working out its depth and world matrix. Returns its index. */
int source_add_node(source *from, const source_node *node);

/* Gives a node its next morph. A node's morphs must be added in one go. */
void source_add_morph(source *from, source_node *node, const char *name, float weight);

/* Returns the matrix that places a use's part, given the one that places its node. */
sw_mat4 source_use_matrix(const source_use *use, sw_mat4 node);

/* Return a property. */
sw_property source_number(source *from, const char *name, double number);
sw_property source_text(source *from, const char *name, const char *text);
sw_property source_vector(source *from, const char *name, sw_vec3 vector);

/* Adds a property, in place of any of that name. */
void source_set_property(source *from, sw_properties *all, sw_property property);

#endif
