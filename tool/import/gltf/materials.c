#include "import/gltf/gltf.h"

#include <string.h>

#include "import/maps.h"

enum {
    FILTER_NEAREST = 9728,
    FILTER_LINEAR = 9729,
    FILTER_NEAREST_MIPMAP_NEAREST = 9984,
    FILTER_NEAREST_MIPMAP_LINEAR = 9986,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648
};

static sw_model_texture read_sampler(const json_t *sampler)
{
    static const char *const axes[] = {"wrapS", "wrapT"};
    float reduced = gltf_number(sampler, "minFilter", 0);
    sw_model_texture texture = {
        .nearest = gltf_number(sampler, "magFilter", 0) == FILTER_NEAREST,
        .nearest_reduced = reduced == FILTER_NEAREST || reduced == FILTER_NEAREST_MIPMAP_NEAREST ||
                           reduced == FILTER_NEAREST_MIPMAP_LINEAR,
        .no_mipmaps = reduced == FILTER_NEAREST || reduced == FILTER_LINEAR,
    };
    for (int axis = 0; axis < SW_COUNT(axes); axis++) {
        float wrap = gltf_number(sampler, axes[axis], 0);
        texture.wrap[axis] = wrap == WRAP_CLAMP    ? SW_WRAP_CLAMP
                             : wrap == WRAP_MIRROR ? SW_WRAP_MIRROR
                                                   : SW_WRAP_REPEAT;
    }
    return texture;
}

static sw_model_map read_placement(const gltf *file, const json_t *info)
{
    const json_t *transform = gltf_extension(info, "KHR_texture_transform");
    float set = gltf_number(transform, "texCoord", gltf_number(info, "texCoord", 0));
    if (set < 0 || set >= SOURCE_UV_SETS) {
        source_leave_out(file->from, "UV sets past the first %d", SOURCE_UV_SETS);
        set = 0;
    }
    sw_vec2 offset = glms_vec2_zero();
    sw_vec2 scale = glms_vec2_one();
    gltf_array(transform, "offset", offset.raw, 2);
    gltf_array(transform, "scale", scale.raw, 2);
    float angle = gltf_number(transform, "rotation", 0);
    return (sw_model_map){
        .uv_set = (int)set,
        .transform = {sw_v3(cosf(angle) * scale.x, sinf(angle) * scale.y, offset.x),
                      sw_v3(0 - sinf(angle) * scale.x, cosf(angle) * scale.y, offset.y)}};
}

/* Returns the picture that a member of `owner`, which may be NULL, leads to. */
static texture_request read_request(const gltf *file, const json_t *owner, const char *key)
{
    const json_t *info = json_object_get(owner, key);
    const json_t *texture = gltf_item(file, "textures", json_object_get(info, "index"));
    const json_t *webp = gltf_extension(texture, "EXT_texture_webp");
    const json_t *index = json_object_get(webp ? webp : texture, "source");
    const json_t *image = gltf_item(file, "images", index);
    if (!image) {
        if (texture) {
            source_warn(file->from, "textures[%d] is left out, as it is not PNG, JPEG or WebP",
                        gltf_index(file, "textures", json_object_get(info, "index")));
        }
        return (texture_request){0};
    }
    const char *uri = gltf_text(image, "uri", NULL);
    texture_request request = {
        read_sampler(gltf_item(file, "samplers", json_object_get(texture, "sampler"))),
        uri ? gltf_uri_data(file, uri) : gltf_view(file, json_object_get(image, "bufferView")),
        read_placement(file, info),
    };
    request.texture.name =
        uri && !request.bytes.data
            ? gltf_uri_path(file, uri)
            : sw_arena_format(file->from->arena, "%s[%d]", gltf_text(image, "name", "images"),
                              gltf_index(file, "images", index));
    return request;
}

static void read_metal(const gltf *file, const json_t *metal, const json_t *glass,
                       sw_model_material *material)
{
    gltf_array(metal, "baseColorFactor", material->color.raw, 4);
    material->roughness = glm_clamp_zo(gltf_number(metal, "roughnessFactor", 1));
    material->metallic = glm_clamp_zo(gltf_number(metal, "metallicFactor", 1));
    material->transmission = glm_clamp_zo(gltf_number(glass, "transmissionFactor", 0));
    texture_request color = read_request(file, metal, "baseColorTexture");
    texture_request panes = read_request(file, glass, "transmissionTexture");
    if (panes.texture.name && material->transmission > 0) {
        maps_set_glass(file->from, material, color, panes);
    } else {
        maps_set(file->from, material, SW_MAP_COLOR, color);
    }
    /* The factor that goes with a map is 1, but without the map few surfaces are all metal. */
    static const char key[] = "metallicRoughnessTexture";
    if (!maps_set(file->from, material, SW_MAP_FINISH, read_request(file, metal, key)) &&
        json_object_get(metal, key)) {
        material->metallic = 0;
    }
}

static void read_glossy(const gltf *file, const json_t *glossy, sw_model_material *material)
{
    sw_vec4 specular = {{1, 1, 1, gltf_number(glossy, "glossinessFactor", 1)}};
    gltf_array(glossy, "specularFactor", specular.raw, 3);
    gltf_array(glossy, "diffuseFactor", material->color.raw, 4);
    texture_request diffuse = read_request(file, glossy, "diffuseTexture");
    maps_set_glossy(file->from, material, glms_vec4_clamp(specular, 0, 1), diffuse,
                    read_request(file, glossy, "specularGlossinessTexture"));
}

static sw_model_material read_material(const gltf *file, int index)
{
    const json_t *original =
        json_array_get(json_object_get(file->root, "materials"), (size_t)index);
    sw_model_material material =
        sw_model_plain_material(gltf_name(file, original, "material", index));
    const char *mode = gltf_text(original, "alphaMode", "OPAQUE");
    material.alpha = strcmp(mode, "BLEND") == 0 ? SW_ALPHA_BLEND : SW_ALPHA_OPAQUE;
    material.alpha = strcmp(mode, "MASK") == 0 ? SW_ALPHA_MASK : material.alpha;
    material.alpha_cutoff = gltf_number(original, "alphaCutoff", material.alpha_cutoff);
    material.double_sided = json_is_true(json_object_get(original, "doubleSided"));
    material.unlit = gltf_extension(original, "KHR_materials_unlit") != NULL;

    material.color = glms_vec4_one();
    const json_t *glossy = gltf_extension(original, "KHR_materials_pbrSpecularGlossiness");
    if (glossy) {
        read_glossy(file, glossy, &material);
    } else {
        read_metal(file, json_object_get(original, "pbrMetallicRoughness"),
                   gltf_extension(original, "KHR_materials_transmission"), &material);
    }

    gltf_array(original, "emissiveFactor", material.emissive.raw, 3);
    const json_t *strength = gltf_extension(original, "KHR_materials_emissive_strength");
    material.emissive =
        glms_vec3_scale(material.emissive, gltf_number(strength, "emissiveStrength", 1));
    material.normal_scale = gltf_number(json_object_get(original, "normalTexture"), "scale", 1);
    material.occlusion_strength =
        glm_clamp_zo(gltf_number(json_object_get(original, "occlusionTexture"), "strength", 1));
    source *from = file->from;
    maps_set(from, &material, SW_MAP_EMISSIVE, read_request(file, original, "emissiveTexture"));
    maps_set(from, &material, SW_MAP_NORMAL, read_request(file, original, "normalTexture"));
    maps_set(from, &material, SW_MAP_OCCLUSION, read_request(file, original, "occlusionTexture"));
    return material;
}

void gltf_materials(const gltf *file)
{
    source *from = file->from;
    from->material_count = gltf_count(file, "materials");
    source_limit(from, from->material_count, SW_MODEL_MAX_ITEMS, "materials");
    from->materials = SW_ARRAY(from->arena, sw_model_material, from->material_count);
    for (int i = 0; i < from->material_count; i++) {
        from->materials[i] = read_material(file, i);
    }
}
