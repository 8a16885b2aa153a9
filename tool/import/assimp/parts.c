#include "import/assimp/assimp.h"

#include <string.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "import/space.h"
#include "import/vertices.h"

static sw_vec3 vector(struct aiVector3D v)
{
    return sw_v3(v.x, v.y, v.z);
}

/* Assimp accepts many damaged files, so nothing that it returns is taken on trust. */
static void check_mesh(const source *from, const struct aiMesh *mesh)
{
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vertices_check(from, mesh->mName.data, (int)i, vector(mesh->mVertices[i]));
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        for (unsigned corner = 0; corner < mesh->mFaces[i].mNumIndices; corner++) {
            if (mesh->mFaces[i].mIndices[corner] >= mesh->mNumVertices) {
                source_refuse(from, "face %u of mesh \"%s\" uses a vertex that does not exist", i,
                              mesh->mName.data);
            }
        }
    }
}

/* Returns the number of corners. */
static int copy_faces(source *from, const struct aiMesh *mesh, uint32_t **corners, uint32_t *sizes,
                      int *face_count)
{
    size_t total = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        total += mesh->mFaces[i].mNumIndices;
    }
    *corners = SW_ARRAY(from->arena, uint32_t, total);
    int count = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices >= 3) {
            memcpy(*corners + count, face->mIndices, face->mNumIndices * sizeof(uint32_t));
            count += (int)face->mNumIndices;
            if (sizes) {
                sizes[(*face_count)++] = face->mNumIndices;
            }
        } else {
            source_leave_out(from, "lines and points");
        }
    }
    return count;
}

/* Assimp counts v from the bottom. */
static sw_vec2 *read_uvs(const source *from, const struct aiVector3D *set, int count)
{
    sw_vec2 *uvs = set ? SW_ARRAY(from->arena, sw_vec2, count) : NULL;
    for (int i = 0; set && i < count; i++) {
        uvs[i] = vertices_uv(from, set[i].x, 1 - set[i].y);
    }
    return uvs;
}

/* A set that is all black or all clear was never painted. */
static void read_colors(const struct aiMesh *mesh, sw_model_vertex *vertices)
{
    const struct aiColor4D *colors = mesh->mColors[0];
    bool painted = false;
    bool has_alpha = false;
    for (unsigned i = 0; colors && i < mesh->mNumVertices; i++) {
        painted = painted || colors[i].r + colors[i].g + colors[i].b > 0;
        has_alpha = has_alpha || colors[i].a > 0;
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        sw_vec3 color = painted
                            ? sw_color_linear((sw_color){colors[i].r, colors[i].g, colors[i].b, 1})
                            : glms_vec3_one();
        vertices_paint(&vertices[i], glms_vec4(color, has_alpha ? colors[i].a : 1));
    }
}

static void read_weights(source *from, const struct aiMesh *mesh, sw_model_vertex *vertices)
{
    source_limit(from, mesh->mNumBones, SW_MODEL_MAX_JOINTS, "joints");
    sw_arena *scratch = sw_arena_create(NULL);
    influence *influences = SW_ARRAY(scratch, influence, mesh->mNumVertices);
    for (unsigned bone = 0; bone < mesh->mNumBones; bone++) {
        for (unsigned i = 0; i < mesh->mBones[bone]->mNumWeights; i++) {
            struct aiVertexWeight weight = mesh->mBones[bone]->mWeights[i];
            if (weight.mVertexId >= mesh->mNumVertices ||
                !influence_add(from, &influences[weight.mVertexId], (float)bone, weight.mWeight)) {
                source_refuse(from, "mesh \"%s\" has a damaged skin weight", mesh->mName.data);
            }
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        influence_store(&influences[i], &vertices[i]);
    }
    sw_arena_destroy(scratch);
}

static sw_vec4 *read_tangents(const source *from, const struct aiMesh *mesh)
{
    if (!mesh->mNormals || !mesh->mTangents || !mesh->mBitangents) {
        return NULL;
    }
    sw_vec4 *tangents = SW_ARRAY(from->arena, sw_vec4, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        sw_vec3 tangent = vector(mesh->mTangents[i]);
        sw_vec3 across = glms_vec3_cross(vector(mesh->mNormals[i]), tangent);
        tangents[i] = glms_vec4(tangent, glms_vec3_dot(across, vector(mesh->mBitangents[i])));
    }
    return tangents;
}

static void read_part(source *from, const struct aiMesh *mesh, source_part *part)
{
    part->material = (int)mesh->mMaterialIndex;
    part->index_count = copy_faces(from, mesh, &part->indices, NULL, NULL);
    part->vertex_count = (int)mesh->mNumVertices;
    part->vertices = SW_ARRAY(from->arena, sw_model_vertex, part->vertex_count);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        sw_model_vertex *vertex = &part->vertices[i];
        vertex->position = vector(mesh->mVertices[i]);
        if (mesh->mNormals) {
            vertex->normal = space_direction(vector(mesh->mNormals[i]));
        }
    }
    for (int set = 0; set < sw_int_min(SOURCE_UV_SETS, AI_MAX_NUMBER_OF_TEXTURECOORDS); set++) {
        part->uv_sets[set] = read_uvs(from, mesh->mTextureCoords[set], part->vertex_count);
    }
    part->tangents = read_tangents(from, mesh);
    read_colors(mesh, part->vertices);
    if (mesh->mColors[1]) {
        source_leave_out(from, "sets of vertex colours past the first");
    }
    if (mesh->mNumAnimMeshes > 0) {
        assimp_shapes(from, mesh, part);
    }
    if (mesh->mNumBones > 0) {
        read_weights(from, mesh, part->vertices);
    }
}

source_part *assimp_parts(source *from, const struct aiScene *scene)
{
    source_part *parts = SW_ARRAY(from->arena, source_part, scene->mNumMeshes);
    int64_t triangles = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        source_part *part = &parts[i];
        check_mesh(from, mesh);
        part->polygon_sizes = SW_ARRAY(from->arena, uint32_t, mesh->mNumFaces);
        part->corner_count =
            copy_faces(from, mesh, &part->corners, part->polygon_sizes, &part->polygon_count);
        triangles += part->corner_count - 2 * part->polygon_count;
    }
    source_limit(from, triangles, SW_MODEL_MAX_TRIANGLES, "triangles");
    if (triangles > 0 &&
        !aiApplyPostProcessing(scene, aiProcess_Triangulate | aiProcess_GenSmoothNormals)) {
        source_refuse(from, "its faces cannot be cut into triangles");
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        read_part(from, scene->mMeshes[i], &parts[i]);
    }
    return parts;
}
