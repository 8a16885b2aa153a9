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
    struct sidecar *sidecar;
} assembly;

/* One level of detail of one mesh. */
typedef struct geometry {
    sw_model_vertex *vertices;
    int vertex_count;
    uint32_t *indices;
    int index_count;
} geometry;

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

/* Makes the entities, colliders, lights and navmesh. */
void assemble_level(assembly *work);

/* Returns an object's mesh as a shape of some kind, placed by a matrix. */
sw_volume volume_make(const assembly *work, const object *item, sw_volume_kind kind,
                      sw_mat4 matrix);

/* Makes the meshes, with their levels of detail and the materials that they use. */
void assemble_meshes(assembly *work);

/* Returns a copy with equal vertices merged, in the order that draws fastest. */
geometry geometry_compact(sw_arena *arena, geometry loose);

/* Fills in levels 1 and up of each mesh, leaving one without vertices where it would repeat the
 * one before, and sets the model's errors. */
void assemble_lods(assembly *work, geometry (*levels)[SW_MODEL_LODS]);

/* Measures the model at rest and its meshes in motion. */
void assemble_bounds(assembly *work);

#endif
