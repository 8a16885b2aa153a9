/* From a source's tree of nodes to a flat model, in steps that share one `assembly`. */
#ifndef TOOL_COOKER_ASSEMBLY_H
#define TOOL_COOKER_ASSEMBLY_H

#include "import/source.h"

/* The joint for what no bone moves, and the ending of one that binds a bone a second time. */
#define RIG_FIXED "(fixed)"
#define RIG_REBOUND " (rebound)"

/* What a node is to the engine. */
typedef struct object {
    const source_node *node;
    sw_mat4 world;    /* where the editor showed it */
    const char *type; /* NULL unless it is an entity or a navmesh */
    int shape;        /* the sw_volume_kind that its `collider` names, or -1 */
    bool drawn;
    bool hidden;        /* at first */
    bool carried;       /* it lies below an object that moves, and belongs to that */
    int entity;         /* the entity that it is or lies below */
    int bone;           /* the nearest node that is a joint, from itself upwards, or -1 */
    int joint;          /* the bone's joint */
    struct bind *binds; /* of a bone: the inverse bind matrices that it needs */
} object;

typedef struct assembly {
    source *from;
    sw_arena *arena;
    sw_model *model;
    object *objects;        /* one for each node */
    int fixed_joint;        /* what holds vertices that no joint moves, or -1 */
    sw_mat4 *rest_matrices; /* of the joints */
    int *morphs;            /* the model's for each of the source's, or -1 */
    struct sidecar *sidecar;
} assembly;

/* What one morph does to a vertex, and then what the next does. */
typedef struct shift {
    int morph;
    sw_vec3 position, normal;
    const struct shift *next;
} shift;

/* What a vertex has that is stored apart from it. */
typedef struct vertex_extra {
    struct {
        float tangent[4];
        uint64_t shifts; /* their hash */
        int64_t part;
    } key; /* vertices that differ in this stay apart */
    const shift *shifts;
} vertex_extra;

/* One level of detail of one mesh. The triangles of each part lie together, those of hidden parts
 * last. */
typedef struct geometry {
    sw_model_vertex *vertices;
    int vertex_count;
    uint32_t *indices;
    int index_count;
    vertex_extra *extras; /* one for each vertex, or NULL in a wrap */
    int hidden_count;     /* of the indices */
} geometry;

/* One part of one object, and how it goes into a mesh. */
typedef struct ingredient {
    const object *item;
    const source_use *use;
    int part;       /* the model's */
    int uv_sets[2]; /* the source's, for `uv` and `light_uv`; -1 for none */
    sw_vec3 uv_transform[2];
    bool has_tangents;
} ingredient;

/* Returns the validated model. */
sw_model *assemble_model(source *from);

/* Chooses the joints, and makes their clips. */
void assemble_rig(assembly *work);

/* Returns whether any of a use's vertices follow bones. */
bool rig_is_skin(const source_use *use);

/* Returns the matrix from a skin's own space to the model's. */
sw_mat4 rig_skin_matrix(const assembly *work, const source_use *use);

/* Returns the joint for one of a skin's bones, given the inverse of its skin matrix. */
int rig_bone_joint(const assembly *work, const source_bone *bone, sw_mat4 to_skin);

/* Returns the joint for vertices that move with an object as a whole, or -1 without joints. */
int rig_rigid_joint(const assembly *work, const object *item);

/* Makes entities of the objects that move or are loose. */
void movers_mark(assembly *work);

/* Gives them the properties that a battle reads, once the model is whole. Warns of mistakes. */
void movers_describe(const assembly *work);

/* Returns whether a text is a value of the property `moves`. */
bool movers_is_kind(const char *text);

/* Makes the entities, colliders, lights and navmesh. */
void assemble_level(assembly *work);

/* Returns an object's mesh as a shape of some kind, placed by a matrix. */
sw_volume volume_make(const assembly *work, const object *item, sw_volume_kind kind,
                      sw_mat4 matrix);

/* Makes the meshes, with their levels of detail and the materials that they use. */
void assemble_meshes(assembly *work);

/* Returns the material with its maps on the two UV sets that a vertex has. Chooses the
 * ingredient's sets to match. */
sw_model_material uvs_choose(const assembly *work, sw_model_material material, ingredient *out);

/* Returns the ingredients as one mesh, in the model's space. */
geometry geometry_merge(const assembly *work, const ingredient *items, int count);

/* Returns a copy with equal vertices merged, in the order that draws fastest. */
geometry geometry_compact(const assembly *work, geometry loose);

/* Makes the morphs and their tracks, as yet without deltas. */
void assemble_morphs(assembly *work);

/* Hands the morphs the shifts of the model's vertices, given the extras of each. */
void morphs_take_shifts(const assembly *work, const vertex_extra *extras);

/* Fills in levels 1 and up of each mesh, leaving one without vertices where it would repeat the
 * one before, and sets the model's errors. */
void assemble_lods(assembly *work, geometry (*levels)[SW_MODEL_LODS]);

/* Measures the model at rest and its meshes in motion. */
void assemble_bounds(assembly *work);

#endif
