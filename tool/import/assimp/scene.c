#include "import/assimp/assimp.h"

#include <string.h>

#include <assimp/version.h>

#include "import/space.h"

static const float metres_a_centimetre = 0.01f;
static const float blender_watts = 10; /* that Blender's exporter writes as a light of colour 1 */

typedef struct reader {
    source *from;
    assimp_file file;
    const struct aiNode **origins; /* of each of the source's nodes */
    int origin_capacity;
    sw_names *nodes; /* a pointer to each node's index, by name */
} reader;

sw_mat4 assimp_matrix(const struct aiMatrix4x4 *matrix)
{
    sw_mat4 rows;
    memcpy(rows.raw, matrix, sizeof rows.raw);
    return glms_mat4_transpose(rows);
}

bool assimp_is_pivot(const struct aiNode *node)
{
    return strstr(node->mName.data, "_$AssimpFbx$_") && node->mNumMeshes == 0;
}

static bool entry_number(const struct aiMetadataEntry *entry, double *number)
{
    switch (entry->mType) {
    case AI_BOOL:
        *number = *(const bool *)entry->mData;
        return true;
    case AI_INT32:
        *number = *(const int32_t *)entry->mData;
        return true;
    case AI_UINT64:
        *number = (double)*(const int64_t *)entry->mData;
        return true;
    case AI_FLOAT:
        *number = *(const float *)entry->mData;
        return true;
    case AI_DOUBLE:
        *number = *(const double *)entry->mData;
        return true;
    default:
        return false;
    }
}

/* Assimp hands over an FBX node's own settings along with the user's properties. */
static bool is_built_in(const char *key)
{
    static const char *const starts[] = {
        "UserProperties",
        "IsNull",
        "DefaultAttributeIndex",
        "InheritType",
        "Rotation",
        "Scaling",
        "Translation",
        "currentUVSet",
        "MaxHandle",
        "Visibility",
        "lockInfluenceWeights",
        "filmboxTypeID",
        "mr ",
        "Lcl ",
        "PreferedAngle",
        "QuaternionInterpolate",
    };
    for (int i = 0; i < SW_COUNT(starts); i++) {
        if (strncmp(key, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

static sw_properties read_properties(source *from, const struct aiMetadata *data)
{
    unsigned count = data ? data->mNumProperties : 0;
    sw_properties properties = {SW_ARRAY(from->arena, sw_property, count), 0};
    for (unsigned i = 0; i < count; i++) {
        const char *key = data->mKeys[i].data;
        const struct aiMetadataEntry *entry = &data->mValues[i];
        double number = 0;
        if (!entry->mData || is_built_in(key)) {
            continue;
        }
        if (entry_number(entry, &number)) {
            properties.items[properties.count++] = source_number(from, key, number);
        } else if (entry->mType == AI_AISTRING) {
            const struct aiString *text = entry->mData;
            if (text->length == sizeof text->data - 1) {
                source_warn(from, "its property \"%s\" is cut to %u bytes; export as glTF", key,
                            text->length);
            }
            properties.items[properties.count++] = source_text(from, key, text->data);
        } else if (entry->mType == AI_AIVECTOR3D) {
            const struct aiVector3D *v = entry->mData;
            properties.items[properties.count++] =
                source_vector(from, key, sw_v3(v->x, v->y, v->z));
        }
    }
    return properties;
}

/* Assimp leaves an FBX file in its own units and axes. */
static sw_mat4 file_to_engine(source *from, sw_properties header)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    float centimetres = sw_properties_number(header, "UnitScaleFactor", 0);
    float scale = centimetres > 0 ? centimetres * metres_a_centimetre : 1;
    sw_mat4 matrix = glms_mat4_zero();
    matrix.raw[3][3] = 1;
    for (int row = 0; row < 3; row++) {
        float axis = glm_clamp(sw_properties_number(header, keys[row][0], (float)row), 0, 2);
        matrix.raw[(int)axis][row] =
            copysignf(scale, sw_properties_number(header, keys[row][1], 1));
    }
    if (space_determinant(matrix) == 0) {
        source_warn(from, "its header names no usable axes; +Y is taken as up");
        return sw_mat4_compose(glms_vec3_zero(), glms_quat_identity(), glms_vec3_broadcast(scale));
    }
    return matrix;
}

static void read_node(reader *read, const struct aiNode *origin, int parent, sw_mat4 above,
                      int depth)
{
    source *from = read->from;
    source_limit(from, depth, (int64_t)SOURCE_MAX_DEPTH * 8, "or more levels of nodes and pivots");
    sw_mat4 matrix = glms_mat4_mul(above, assimp_matrix(&origin->mTransformation));
    if (!assimp_is_pivot(origin)) {
        source_node node = {.name = sw_arena_text(from->arena, origin->mName.data),
                            .parent = parent,
                            .local = space_decompose(matrix),
                            .matrix = matrix,
                            .properties = read_properties(from, origin->mMetaData)};
        parent = source_add_node(from, &node);
        read->origins = sw_arena_grow(from->arena, read->origins, parent, &read->origin_capacity,
                                      sizeof origin);
        read->origins[parent] = origin;
        sw_names_set(read->nodes, node.name, sw_arena_copy(from->arena, &parent, sizeof parent));
        matrix = glms_mat4_identity();
    }
    for (unsigned i = 0; i < origin->mNumChildren; i++) {
        read_node(read, origin->mChildren[i], parent, matrix, depth + 1);
    }
}

/* Before 5.3, Assimp works out a bone's offset as if the mesh had a parent but no grandparent.
 * Returns what to multiply the offset by. */
static sw_mat4 offset_repair(const struct aiNode *origin)
{
    if (aiGetVersionMajor() > 5 || aiGetVersionMinor() > 2) {
        return glms_mat4_identity();
    }
    sw_mat4 whole = assimp_matrix(&origin->mTransformation);
    sw_mat4 assumed = whole;
    bool counted = true;
    for (const struct aiNode *above = origin->mParent; above; above = above->mParent) {
        whole = glms_mat4_mul(assimp_matrix(&above->mTransformation), whole);
        assumed = counted ? whole : assumed;
        counted = counted && assimp_is_pivot(above) && !strstr(above->mName.data, "Inverse");
    }
    return glms_mat4_mul(space_invert(assumed), whole);
}

static source_use read_use(reader *read, const struct aiNode *origin, unsigned index)
{
    source *from = read->from;
    if (index >= read->file.scene->mNumMeshes) {
        source_refuse(from, "node \"%s\" uses a mesh that does not exist", origin->mName.data);
    }
    const struct aiMesh *mesh = read->file.scene->mMeshes[index];
    source_bone *bones = SW_ARRAY(from->arena, source_bone, mesh->mNumBones);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const int *node = sw_names_get(read->nodes, bone->mName.data);
        if (!node) {
            source_refuse(from, "mesh \"%s\" follows the bone \"%s\", which is not in the scene",
                          mesh->mName.data, bone->mName.data);
        }
        from->nodes[*node].is_bone = true;
        bones[i] = (source_bone){
            *node, glms_mat4_mul(assimp_matrix(&bone->mOffsetMatrix), offset_repair(origin))};
    }
    return (source_use){&read->file.parts[index], bones, (int)mesh->mNumBones};
}

static void read_light(reader *read, const struct aiLight *original)
{
    const int *node = sw_names_get(read->nodes, original->mName.data);
    struct aiColor3D given = original->mColorDiffuse;
    sw_vec3 color = sw_v3(given.r, given.g, given.b);
    float brightest = glms_vec3_max(color);
    if (!node || !(brightest > 0) || original->mType == aiLightSource_AMBIENT) {
        source_leave_out(read->from, "ambient, dark and unplaced lights");
        return;
    }
    source_light *light = SW_NEW(read->from->arena, source_light);
    light->kind =
        original->mType == aiLightSource_SPOT ? SW_MODEL_LIGHT_SPOT : SW_MODEL_LIGHT_POINT;
    light->kind = original->mType == aiLightSource_DIRECTIONAL ? SW_MODEL_LIGHT_SUN : light->kind;
    light->direction = sw_v3(0, -1, 0);
    light->color = glms_vec3_divs(color, brightest);
    light->power = brightest * (light->kind == SW_MODEL_LIGHT_SUN ? 1 : blender_watts);
    light->angle = original->mAngleOuterCone / 2; /* FBX gives the whole cone */
    light->inner_angle = original->mAngleInnerCone / 2;
    read->from->nodes[*node].light = light;
}

/* No header says which of their own axes objects stand on, so the topmost ones vote. */
static bool objects_are_z_up(const source *from)
{
    float votes = 0;
    for (int i = 0; i < from->node_count; i++) {
        const source_node *node = &from->nodes[i];
        if (node->parent == 0 && !node->light) {
            votes += space_direction(glms_vec3(node->world.col[2])).y -
                     space_direction(glms_vec3(node->world.col[1])).y;
        }
    }
    return votes > 0;
}

void assimp_import(source *from)
{
    reader read = {from, assimp_open(from), .nodes = sw_names_create(from->arena)};
    const struct aiScene *scene = read.file.scene;
    sw_mat4 conversion = file_to_engine(from, read_properties(from, scene->mMetaData));
    read_node(&read, scene->mRootNode, -1, conversion, 0);
    for (int i = 0; i < from->node_count; i++) {
        const struct aiNode *origin = read.origins[i];
        source_node *node = &from->nodes[i];
        node->uses = SW_ARRAY(from->arena, source_use, origin->mNumMeshes);
        for (unsigned mesh = 0; mesh < origin->mNumMeshes; mesh++) {
            node->uses[node->use_count++] = read_use(&read, origin, origin->mMeshes[mesh]);
        }
        assimp_morphs(from, &read.file, node);
    }
    for (unsigned i = 0; i < scene->mNumLights; i++) {
        read_light(&read, scene->mLights[i]);
    }
    if (scene->mNumCameras > 0) {
        source_leave_out(from, "cameras");
    }
    if (!from->lends) {
        assimp_materials(from, &read.file);
    }
    assimp_clips(from, scene, read.origins);
    from->z_up_objects = objects_are_z_up(from);
    assimp_close(&read.file);
}
