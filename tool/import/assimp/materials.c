#include "import/assimp/assimp.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <assimp/material.h>

#include "import/maps.h"

static const float least_roughness = 0.35f; /* old formats tend to claim a mirror's shine */

static const char *last_part(const char *path)
{
    const char *backslash = strrchr(sw_file_name(path), '\\');
    return backslash ? backslash + 1 : sw_file_name(path);
}

/* An embedded texture goes by "*N" or by the name of the file that it once was. */
static sw_bytes find_embedded(const struct aiScene *scene, const char *name)
{
    const struct aiTexture *found = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        const char *own = texture->mFilename.data;
        bool exact = name[0] == '*' ? strtoul(name + 1, NULL, 10) == i : strcmp(own, name) == 0;
        if (exact || (!found && strcasecmp(last_part(own), last_part(name)) == 0)) {
            found = texture;
        }
    }
    bool is_file = found && found->mHeight == 0 && found->mWidth > 0;
    return is_file ? (sw_bytes){(uint8_t *)found->pcData, found->mWidth} : (sw_bytes){0};
}

static float read_number(const struct aiMaterial *material, const char *key, unsigned type,
                         unsigned index, float fallback)
{
    float number = 0;
    bool found = aiGetMaterialFloatArray(material, key, type, index, &number, NULL) == 0;
    return found && isfinite(number) ? number : fallback;
}

static sw_vec3 read_color(const struct aiMaterial *material, const char *key, unsigned type,
                          unsigned index, sw_vec3 fallback)
{
    struct aiColor4D color = {0};
    bool found = aiGetMaterialColor(material, key, type, index, &color) == aiReturn_SUCCESS;
    return found && isfinite(color.r + color.g + color.b)
               ? glms_vec3_maxv(sw_v3(color.r, color.g, color.b), glms_vec3_zero())
               : fallback;
}

void assimp_place(texture_request *request, sw_vec2 scale, sw_vec2 offset)
{
    request->map.transform[0] = sw_v3(scale.x, 0, offset.x);
    request->map.transform[1] = sw_v3(0, scale.y, 1 - scale.y - offset.y);
}

static texture_request read_request(source *from, const assimp_file *file,
                                    const struct aiMaterial *material, enum aiTextureType type)
{
    struct aiString name = {0};
    unsigned set = 0;
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, &set, NULL, NULL, NULL, NULL) != 0 ||
        name.length == 0) {
        return (texture_request){0};
    }
    if (aiGetMaterialTextureCount(material, type) > 1) {
        source_leave_out(from, "layers of textures past the first");
    }
    struct aiUVTransform place = {.mScaling = {1, 1}};
    unsigned numbers = sizeof place / sizeof(float);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&place, &numbers);
    if (place.mRotation != 0) {
        source_leave_out(from, "rotations of textures");
    }
    const sw_model_texture *sampler = sw_names_get(file->facts.textures, name.data);
    texture_request request = {.texture = sampler ? *sampler : (sw_model_texture){0},
                               .bytes = find_embedded(file->scene, name.data),
                               .map.uv_set = set < SOURCE_UV_SETS ? (int)set : 0};
    request.texture.name = sw_arena_text(from->arena, name.data);
    sw_vec2 scale = {{place.mScaling.x, place.mScaling.y}};
    /* Blender writes the size of one repeat, and others the number of repeats. */
    if (file->made_by_blender && scale.x * scale.y != 0) {
        scale = glms_vec2_div(glms_vec2_one(), scale);
    }
    assimp_place(&request, scale, (sw_vec2){{place.mTranslation.x, place.mTranslation.y}});
    return request;
}

static assimp_maps read_fbx_maps(source *from, const assimp_file *file,
                                 const struct aiMaterial *original)
{
    static const struct {
        enum aiTextureType type;
        assimp_slot slot;
        const char *left_out;
    } kinds[] = {
        {aiTextureType_DIFFUSE, SLOT_COLOR},
        {aiTextureType_BASE_COLOR, SLOT_COLOR},
        {aiTextureType_OPACITY, SLOT_OPACITY},
        {aiTextureType_EMISSIVE, SLOT_EMISSIVE},
        {aiTextureType_EMISSION_COLOR, SLOT_EMISSIVE},
        {aiTextureType_NORMALS, SLOT_NORMAL},
        {aiTextureType_NORMAL_CAMERA, SLOT_BUMP},
        {aiTextureType_HEIGHT, SLOT_BUMP},
        {aiTextureType_DIFFUSE_ROUGHNESS, SLOT_ROUGHNESS},
        {aiTextureType_SHININESS, SLOT_SHININESS},
        {aiTextureType_METALNESS, SLOT_METAL},
        {aiTextureType_REFLECTION, SLOT_REFLECTION},
        {aiTextureType_AMBIENT_OCCLUSION, SLOT_OCCLUSION},
        {aiTextureType_SPECULAR, .left_out = "specular maps"},
        {aiTextureType_AMBIENT, .left_out = "ambient maps"},
        {aiTextureType_DISPLACEMENT, .left_out = "displacement maps"},
    };
    assimp_maps maps = {.bumpiness = read_number(original, AI_MATKEY_BUMPSCALING, 0)};
    for (int i = 0; i < SW_COUNT(kinds); i++) {
        texture_request request = read_request(from, file, original, kinds[i].type);
        if (request.texture.name && kinds[i].left_out) {
            source_leave_out(from, "%s", kinds[i].left_out);
        } else if (!maps.slots[kinds[i].slot].texture.name) {
            maps.slots[kinds[i].slot] = request;
        }
    }
    return maps;
}

/* Assimp makes up a roughness for every FBX material, by the rule that only Blender follows. */
static void read_finish(const assimp_file *file, const struct aiMaterial *original, bool is_obj,
                        sw_model_material *material)
{
    static const char *const own_keys[][2] = {
        {"$raw.Maya|specularRoughness", "$raw.Maya|metalness"},
        {"$raw.3dsMax|Parameters|roughness", "$raw.3dsMax|Parameters|metalness"},
    };
    float shininess = read_number(original, AI_MATKEY_SHININESS, 0);
    float roughness = shininess > 0 ? glm_max(sqrtf(sqrtf(2 / (shininess + 2))), least_roughness)
                                    : material->roughness;
    float metallic = read_number(original, AI_MATKEY_METALLIC_FACTOR, -1);
    if (is_obj || file->made_by_blender || metallic >= 0) {
        roughness = read_number(original, AI_MATKEY_ROUGHNESS_FACTOR, roughness);
    }
    if (file->made_by_blender) {
        metallic = read_number(original, AI_MATKEY_REFLECTIVITY, metallic);
    }
    for (int i = 0; i < SW_COUNT(own_keys); i++) {
        roughness = read_number(original, own_keys[i][0], 0, 0, roughness);
        metallic = read_number(original, own_keys[i][1], 0, 0, metallic);
    }
    material->roughness = glm_clamp_zo(roughness);
    material->metallic = glm_clamp_zo(metallic);
}

/* In these formats a texture takes its factor's place instead of being multiplied by it. */
static void add_maps(source *from, const assimp_file *file, const assimp_maps *maps,
                     sw_model_material *material)
{
    const texture_request *slots = maps->slots;
    maps_set_color(from, material, slots[SLOT_COLOR], slots[SLOT_OPACITY]);
    if (slots[SLOT_COLOR].texture.name) {
        material->color = glms_vec4(glms_vec3_one(), material->color.w);
    }
    if (maps_set(from, material, SW_MAP_EMISSIVE, slots[SLOT_EMISSIVE])) {
        material->emissive = glms_vec3_one();
    }
    maps_set(from, material, SW_MAP_OCCLUSION, slots[SLOT_OCCLUSION]);
    if (!maps_set(from, material, SW_MAP_NORMAL, slots[SLOT_NORMAL])) {
        maps_set_bumps(from, material, slots[SLOT_BUMP]);
    }
    material->normal_scale = sw_float_or(maps->bumpiness, 1);

    /* Blender writes its roughness as shininess, and its metal as reflection. */
    bool shiny = !slots[SLOT_ROUGHNESS].texture.name;
    bool reflective = file->made_by_blender && !slots[SLOT_METAL].texture.name;
    if (slots[SLOT_REFLECTION].texture.name && !reflective) {
        source_leave_out(from, "reflection maps");
    }
    maps_set_finish(from, material, slots[shiny ? SLOT_SHININESS : SLOT_ROUGHNESS],
                    shiny && !file->made_by_blender,
                    slots[reflective ? SLOT_REFLECTION : SLOT_METAL]);
}

static sw_model_material read_material(source *from, const assimp_file *file,
                                       const struct aiMaterial *original, const sw_names *library)
{
    struct aiString name = {0};
    aiGetMaterialString(original, AI_MATKEY_NAME, &name);
    sw_model_material material = sw_model_plain_material(sw_arena_text(from->arena, name.data));
    /* These formats do not say, and their editors show both sides. */
    material.double_sided = true;
    sw_vec3 color = read_color(original, AI_MATKEY_COLOR_DIFFUSE, glms_vec3(material.color));
    material.color = glms_vec4(read_color(original, AI_MATKEY_BASE_COLOR, color), 1);
    material.emissive = read_color(original, AI_MATKEY_COLOR_EMISSIVE, glms_vec3_zero());
    read_finish(file, original, library != NULL, &material);

    /* Exporters disagree on which end is clear, so wholly clear is taken to mean solid. */
    float opacity = read_number(original, AI_MATKEY_OPACITY, 1);
    if (opacity > 0 && opacity < 1) {
        material.alpha = SW_ALPHA_BLEND;
        material.color.w = opacity;
    }
    const assimp_maps *listed = library ? sw_names_get(library, name.data) : NULL;
    assimp_maps maps = listed ? *listed : read_fbx_maps(from, file, original);
    add_maps(from, file, &maps, &material);
    return material;
}

void assimp_materials(source *from, const assimp_file *file)
{
    const sw_names *library =
        sw_file_ends_with(from->path, ".obj") ? assimp_library_maps(from, file) : NULL;
    from->material_count = (int)file->scene->mNumMaterials;
    from->materials = SW_ARRAY(from->arena, sw_model_material, from->material_count);
    for (int i = 0; i < from->material_count; i++) {
        from->materials[i] = read_material(from, file, file->scene->mMaterials[i], library);
    }
}
