/* Blend shapes, which Assimp gives as whole meshes. */
#include "import/assimp/assimp.h"

#include <string.h>

#include <meshoptimizer.h>

#include "import/space.h"
#include "import/vertices.h"

static sw_vec3 vector(struct aiVector3D v)
{
    return sw_v3(v.x, v.y, v.z);
}

/* Returns the sum of the faces' normals for each group of vertices. */
static sw_vec3 *sum_normals(sw_arena *arena, const source_part *part, const uint32_t *groups,
                            const struct aiVector3D *points)
{
    sw_vec3 *sums = SW_ARRAY(arena, sw_vec3, part->vertex_count);
    for (int i = 0; i < part->index_count; i += 3) {
        const uint32_t *corners = &part->indices[i];
        sw_vec3 first = vector(points[corners[0]]);
        sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(vector(points[corners[1]]), first),
                                         glms_vec3_sub(vector(points[corners[2]]), first));
        for (int j = 0; j < 3; j++) {
            sums[groups[corners[j]]] = glms_vec3_add(sums[groups[corners[j]]], normal);
        }
    }
    return sums;
}

/* Most exporters write no normals for a shape, or zeros. So a normal turns as far as the faces do
 * that share it. */
static void read_shape(source *from, const struct aiMesh *mesh, const struct aiAnimMesh *shape,
                       const uint32_t *groups, source_part *part)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const sw_vec3 *before = sum_normals(scratch, part, groups, mesh->mVertices);
    const sw_vec3 *after = sum_normals(scratch, part, groups, shape->mVertices);
    sw_model_morph *target = &part->targets[part->target_count++];
    target->name = sw_arena_text(from->arena, shape->mName.data);
    int capacity = 0;
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        sw_model_delta delta = {
            i, glms_vec3_sub(vector(shape->mVertices[i]), vector(mesh->mVertices[i])),
            glms_vec3_sub(space_direction(after[groups[i]]), space_direction(before[groups[i]]))};
        vertices_add_delta(from, target, &capacity, delta);
    }
    sw_arena_destroy(scratch);
}

void assimp_shapes(source *from, const struct aiMesh *mesh, source_part *part)
{
    const struct meshopt_Stream streams[] = {
        {&part->vertices->position, sizeof(sw_vec3), sizeof(sw_model_vertex)},
        {&part->vertices->normal, sizeof(sw_vec3), sizeof(sw_model_vertex)},
    };
    size_t count = (size_t)part->vertex_count;
    uint32_t *groups = SW_ARRAY(from->arena, uint32_t, count);
    meshopt_generateVertexRemapMulti(groups, part->indices, (size_t)part->index_count, count,
                                     streams, SW_COUNT(streams));
    for (size_t i = 0; i < count; i++) {
        groups[i] = groups[i] < count ? groups[i] : 0; /* it is in no triangle */
    }
    part->targets = SW_ARRAY(from->arena, sw_model_morph, mesh->mNumAnimMeshes);
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        if (!shape->mVertices || shape->mNumVertices != mesh->mNumVertices) {
            source_refuse(from, "blend shape \"%s\" does not fit its mesh", shape->mName.data);
        }
        /* The steps on the way to a shape come before it, with its name. */
        if (i + 1 < mesh->mNumAnimMeshes &&
            strcmp(shape->mName.data, mesh->mAnimMeshes[i + 1]->mName.data) == 0) {
            source_leave_out(from, "in-between steps of blend shapes");
        } else {
            read_shape(from, mesh, shape, groups, part);
        }
    }
}

/* Maya puts its deformer's name and a dot before a shape's, but in Blender a dot is part of it. */
static const char *short_name(const assimp_file *file, const char *name)
{
    const char *dot = file->made_by_blender ? NULL : strchr(name, '.');
    return dot && strlen(dot) > strlen(".L") ? dot + 1 : name;
}

/* Every part of a node has the same shapes. Assimp gives them their long names or their short. */
void assimp_morphs(source *from, const assimp_file *file, source_node *node)
{
    for (int i = 0; node->use_count > 0 && i < node->uses[0].part->target_count; i++) {
        const char *name = node->uses[0].part->targets[i].name;
        const float *weight = sw_names_get(file->facts.weights, name);
        for (int j = 0; !weight && j < sw_names_count(file->facts.weights); j++) {
            bool same = strcmp(short_name(file, sw_names_name(file->facts.weights, j)), name) == 0;
            weight = same ? sw_names_value(file->facts.weights, j) : NULL;
        }
        source_add_morph(from, node, short_name(file, name), weight ? *weight : 0);
    }
}
