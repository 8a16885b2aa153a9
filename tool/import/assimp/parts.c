#include "import/assimp/assimp.h"

#include <string.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "import/space.h"

typedef struct influence {
    float weights[4]; /* heaviest first */
    uint16_t bones[4];
} influence;

static sw_vec3 vector(struct aiVector3D v)
{
    return sw_v3(v.x, v.y, v.z);
}

/* Assimp accepts many damaged files, so nothing that it returns is taken on trust. */
static void check_mesh(const source *from, const struct aiMesh *mesh)
{
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        sw_vec3 position = vector(mesh->mVertices[i]);
        if (!(glms_vec3_norm(position) <= SW_MODEL_MAX_NUMBER)) {
            source_refuse(from, "vertex %u of mesh \"%s\" is not finite or is too far away", i,
                          mesh->mName.data);
        }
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

/* Assimp counts v from the bottom, whatever the format. */
static sw_vec2 read_uv(const source *from, const struct aiVector3D *set, unsigned index)
{
    sw_vec2 uv = {{set ? set[index].x : 0, set ? 1 - set[index].y : 0}};
    if (glms_vec2_norm(uv) <= SW_MODEL_MAX_NUMBER) {
        return uv;
    }
    source_leave_out(from, "UVs that are not finite or are too large");
    return glms_vec2_zero();
}

static uint16_t to_fraction(float value)
{
    return value > 0 ? (uint16_t)lroundf(glm_min(value, 1) * UINT16_MAX) : 0;
}

/* A set that is all black or all clear was never painted. */
static void read_colors(const struct aiMesh *mesh, bool linear, sw_model_vertex *vertices)
{
    const struct aiColor4D *colors = mesh->mColors[0];
    bool painted = false;
    bool has_alpha = false;
    for (unsigned i = 0; colors && i < mesh->mNumVertices; i++) {
        painted = painted || linear || colors[i].r + colors[i].g + colors[i].b > 0;
        has_alpha = has_alpha || colors[i].a > 0;
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        sw_vec3 color = painted ? sw_v3(colors[i].r, colors[i].g, colors[i].b) : glms_vec3_one();
        if (painted && !linear) {
            color = sw_color_linear((sw_color){color.r, color.g, color.b, 1});
        }
        for (int channel = 0; channel < 3; channel++) {
            vertices[i].color[channel] = to_fraction(color.raw[channel]);
        }
        vertices[i].color[3] = has_alpha ? to_fraction(colors[i].a) : UINT16_MAX;
    }
}

static void add_influence(influence *heaviest, uint16_t bone, float weight)
{
    for (int slot = 3; slot >= 0 && weight > heaviest->weights[slot]; slot--) {
        if (slot < 3) {
            heaviest->weights[slot + 1] = heaviest->weights[slot];
            heaviest->bones[slot + 1] = heaviest->bones[slot];
        }
        heaviest->weights[slot] = weight;
        heaviest->bones[slot] = bone;
    }
}

static void store_influence(const influence *heaviest, sw_model_vertex *vertex)
{
    const float *weights = heaviest->weights;
    float sum = weights[0] + weights[1] + weights[2] + weights[3];
    int left = UINT16_MAX;
    for (int slot = 3; slot >= 0 && sum > 0; slot--) {
        vertex->weights[slot] =
            (uint16_t)(slot > 0 ? (int)(weights[slot] / sum * UINT16_MAX) : left);
        vertex->joints[slot] = vertex->weights[slot] > 0 ? heaviest->bones[slot] : 0;
        left -= vertex->weights[slot];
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
                !(fabsf(weight.mWeight) <= SW_MODEL_MAX_NUMBER)) {
                source_refuse(from, "mesh \"%s\" has a damaged skin weight", mesh->mName.data);
            }
            if (weight.mWeight > 0 && influences[weight.mVertexId].weights[3] > 0) {
                source_leave_out(from, "skin weights past a vertex's four heaviest");
            }
            add_influence(&influences[weight.mVertexId], (uint16_t)bone, weight.mWeight);
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        store_influence(&influences[i], &vertices[i]);
    }
    sw_arena_destroy(scratch);
}

static void read_part(source *from, const struct aiMesh *mesh, bool is_gltf, source_part *part)
{
    part->material = (int)mesh->mMaterialIndex;
    part->has_light_uv = mesh->mTextureCoords[1] != NULL;
    part->index_count = copy_faces(from, mesh, &part->indices, NULL, NULL);
    part->vertex_count = (int)mesh->mNumVertices;
    part->vertices = SW_ARRAY(from->arena, sw_model_vertex, part->vertex_count);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        sw_model_vertex *vertex = &part->vertices[i];
        vertex->position = vector(mesh->mVertices[i]);
        if (mesh->mNormals) {
            vertex->normal = space_direction(vector(mesh->mNormals[i]));
        }
        vertex->uv = read_uv(from, mesh->mTextureCoords[0], i);
        vertex->light_uv = read_uv(from, mesh->mTextureCoords[1], i);
    }
    read_colors(mesh, is_gltf, part->vertices);
    if (mesh->mNumBones > 0) {
        read_weights(from, mesh, part->vertices);
    }
}

source_part *assimp_parts(source *from, const struct aiScene *scene, bool is_gltf)
{
    source_part *parts = SW_ARRAY(from->arena, source_part, scene->mNumMeshes);
    int64_t triangles = 0;
    bool morphs = false;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        source_part *part = &parts[i];
        check_mesh(from, mesh);
        part->polygon_sizes = SW_ARRAY(from->arena, uint32_t, mesh->mNumFaces);
        part->corner_count =
            copy_faces(from, mesh, &part->corners, part->polygon_sizes, &part->polygon_count);
        triangles += part->corner_count - 2 * part->polygon_count;
        morphs = morphs || mesh->mNumAnimMeshes > 0;
    }
    source_limit(from, triangles, SW_MODEL_MAX_TRIANGLES, "triangles");
    if (morphs) {
        source_warn(from, "its morph targets are ignored");
    }
    /* glTF has only triangles, and wants them flat where it gives no normals. */
    if (!is_gltf && triangles > 0 &&
        !aiApplyPostProcessing(scene, aiProcess_Triangulate | aiProcess_GenSmoothNormals)) {
        source_refuse(from, "its faces cannot be cut into triangles");
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        read_part(from, scene->mMeshes[i], is_gltf, &parts[i]);
    }
    return parts;
}
