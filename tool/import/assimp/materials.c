#include "import/assimp/assimp.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <assimp/material.h>

#include "import/textures.h"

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

static int read_texture(source *from, const struct aiScene *scene,
                        const struct aiMaterial *material, enum aiTextureType type)
{
    struct aiString name = {0};
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, NULL, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        name.length == 0) {
        return -1;
    }
    return textures_add(from, &(texture_request){.name = name.data,
                                                 .bytes = find_embedded(scene, name.data),
                                                 .clamp = modes[0] == aiTextureMapMode_Clamp});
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

static sw_model_material read_material(source *from, const struct aiScene *scene,
                                       const struct aiMaterial *original)
{
    struct aiString name = {0};
    aiGetMaterialString(original, AI_MATKEY_NAME, &name);
    sw_model_material material = sw_model_plain_material(sw_arena_text(from->arena, name.data));
    /* These formats do not say, and their editors show both sides. */
    material.double_sided = true;

    material.maps[SW_MAP_COLOR].texture =
        read_texture(from, scene, original, aiTextureType_DIFFUSE);
    if (material.maps[SW_MAP_COLOR].texture < 0) {
        material.maps[SW_MAP_COLOR].texture =
            read_texture(from, scene, original, aiTextureType_BASE_COLOR);
    }
    /* In these formats a texture takes the colour's place instead of being tinted by it. */
    sw_vec3 color = read_color(original, AI_MATKEY_COLOR_DIFFUSE, glms_vec3(material.color));
    material.color =
        glms_vec4(material.maps[SW_MAP_COLOR].texture >= 0 ? glms_vec3_one() : color, 1);
    material.maps[SW_MAP_EMISSIVE].texture =
        read_texture(from, scene, original, aiTextureType_EMISSIVE);
    material.emissive = material.maps[SW_MAP_EMISSIVE].texture >= 0
                            ? glms_vec3_one()
                            : read_color(original, AI_MATKEY_COLOR_EMISSIVE, glms_vec3_zero());

    float shininess = read_number(original, AI_MATKEY_SHININESS, 0);
    if (shininess > 0) {
        material.roughness = glm_max(sqrtf(sqrtf(2 / (shininess + 2))), least_roughness);
    }
    material.metallic = glm_clamp_zo(read_number(original, AI_MATKEY_METALLIC_FACTOR, 0));

    /* Exporters disagree on which end is clear, so wholly clear is taken to mean solid. */
    float opacity = read_number(original, AI_MATKEY_OPACITY, 1);
    if (opacity > 0 && opacity < 1) {
        material.alpha = SW_ALPHA_BLEND;
        material.color.w = opacity;
    } else if (aiGetMaterialTextureCount(original, aiTextureType_OPACITY) > 0 &&
               material.maps[SW_MAP_COLOR].texture >= 0 &&
               textures_has_holes(&from->textures[material.maps[SW_MAP_COLOR].texture].image)) {
        material.alpha = SW_ALPHA_MASK;
    }
    return material;
}

static void tell_of_maps(source *from, const struct aiMaterial *original,
                         const sw_model_material *material)
{
    static const char *const unread[AI_TEXTURE_TYPE_MAX + 1] = {
        [aiTextureType_SPECULAR] = "specular maps",
        [aiTextureType_AMBIENT] = "ambient maps",
        [aiTextureType_HEIGHT] = "bump maps",
        [aiTextureType_NORMALS] = "normal maps",
        [aiTextureType_NORMAL_CAMERA] = "normal maps",
        [aiTextureType_SHININESS] = "roughness maps",
        [aiTextureType_DIFFUSE_ROUGHNESS] = "roughness maps",
        [aiTextureType_METALNESS] = "metallic maps",
        [aiTextureType_DISPLACEMENT] = "displacement maps",
        [aiTextureType_LIGHTMAP] = "occlusion maps",
        [aiTextureType_AMBIENT_OCCLUSION] = "occlusion maps",
        [aiTextureType_REFLECTION] = "reflection maps",
    };
    for (int type = 0; type < SW_COUNT(unread); type++) {
        if (unread[type] && aiGetMaterialTextureCount(original, (enum aiTextureType)type) > 0) {
            source_leave_out(from, unread[type]);
        }
    }
    if (aiGetMaterialTextureCount(original, aiTextureType_DIFFUSE) > 1) {
        source_leave_out(from, "layers of textures past the first");
    }
    if (aiGetMaterialTextureCount(original, aiTextureType_OPACITY) > 0 &&
        material->alpha != SW_ALPHA_MASK) {
        source_leave_out(from, "opacity maps");
    }
}

void assimp_materials(source *from, const struct aiScene *scene)
{
    from->material_count = (int)scene->mNumMaterials;
    from->materials = SW_ARRAY(from->arena, sw_model_material, from->material_count);
    for (int i = 0; i < from->material_count; i++) {
        from->materials[i] = read_material(from, scene, scene->mMaterials[i]);
        tell_of_maps(from, scene->mMaterials[i], &from->materials[i]);
    }
}
