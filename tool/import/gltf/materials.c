#include "import/gltf/gltf.h"

#include <string.h>

#include "import/textures.h"

enum {
    FILTER_NEAREST = 9728,
    WRAP_REPEAT = 10497,
    WRAP_CLAMP = 33071
};

static const json_t *material_at(const gltf *file, int index)
{
    return json_array_get(json_object_get(file->root, "materials"), (size_t)index);
}

static const json_t *glossy_model(const json_t *material)
{
    return gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
}

static const json_t *color_texture(const json_t *material)
{
    const json_t *glossy = glossy_model(material);
    const json_t *metal = json_object_get(material, "pbrMetallicRoughness");
    return glossy ? json_object_get(glossy, "diffuseTexture")
                  : json_object_get(metal, "baseColorTexture");
}

/* Returns false if `info`, which may be NULL, leads to no image. */
static bool make_request(const gltf *file, const json_t *info, texture_request *request)
{
    const json_t *texture = gltf_item(file, "textures", json_object_get(info, "index"));
    const json_t *index = json_object_get(texture, "source");
    const json_t *image = gltf_item(file, "images", index);
    if (!image) {
        if (texture) {
            source_warn(file->from, "a texture that is neither PNG nor JPEG is left out");
        }
        return false;
    }
    const json_t *sampler = gltf_item(file, "samplers", json_object_get(texture, "sampler"));
    const char *uri = gltf_text(image, "uri", NULL);
    *request = (texture_request){
        .bytes =
            uri ? gltf_uri_data(file, uri) : gltf_view(file, json_object_get(image, "bufferView")),
        .nearest = gltf_number(sampler, "magFilter", 0) == FILTER_NEAREST,
        .clamp = gltf_number(sampler, "wrapS", 0) == WRAP_CLAMP &&
                 gltf_number(sampler, "wrapT", 0) == WRAP_CLAMP,
    };
    if (!request->clamp && (gltf_number(sampler, "wrapS", WRAP_REPEAT) != WRAP_REPEAT ||
                            gltf_number(sampler, "wrapT", WRAP_REPEAT) != WRAP_REPEAT)) {
        source_leave_out(file->from, "textures' mirroring and one-way clamping");
    }
    request->name =
        uri && !request->bytes.data
            ? gltf_uri_path(file, uri)
            : sw_arena_format(file->from->arena, "%s[%d]", gltf_text(image, "name", "images"),
                              gltf_index(file, "images", index));
    return true;
}

static int read_texture(const gltf *file, const json_t *info)
{
    texture_request request;
    return make_request(file, info, &request) ? textures_add(file->from, &request) : -1;
}

/* The renderer takes one roughness and one metalness a material, so a map gives its mean. */
static void read_finish(const gltf *file, const json_t *original, sw_model_material *material)
{
    const json_t *glossy = glossy_model(original);
    const json_t *metal = json_object_get(original, "pbrMetallicRoughness");
    texture_request request;
    sw_vec4 mean = glms_vec4_one();
    if (glossy) {
        gltf_array(glossy, "diffuseFactor", material->color.raw, 4);
        if (!json_object_get(glossy, "specularGlossinessTexture")) {
            material->roughness = glm_clamp_zo(1 - gltf_number(glossy, "glossinessFactor", 1));
        }
        return;
    }
    if (make_request(file, json_object_get(metal, "metallicRoughnessTexture"), &request)) {
        mean = textures_mean(file->from, &request);
    }
    gltf_array(metal, "baseColorFactor", material->color.raw, 4);
    material->roughness = glm_clamp_zo(gltf_number(metal, "roughnessFactor", 1) * mean.y);
    material->metallic = glm_clamp_zo(gltf_number(metal, "metallicFactor", 1) * mean.z);
}

static sw_model_material read_material(const gltf *file, int index)
{
    const json_t *original = material_at(file, index);
    sw_model_material material =
        sw_model_plain_material(gltf_name(file, original, "material", index));
    material.color = glms_vec4_one();
    read_finish(file, original, &material);
    material.maps[SW_MAP_COLOR].texture = read_texture(file, color_texture(original));

    gltf_array(original, "emissiveFactor", material.emissive.raw, 3);
    const json_t *strength = gltf_extension(original, "KHR_materials_emissive_strength");
    material.emissive =
        glms_vec3_scale(material.emissive, gltf_number(strength, "emissiveStrength", 1));
    material.maps[SW_MAP_EMISSIVE].texture =
        read_texture(file, json_object_get(original, "emissiveTexture"));

    const char *mode = gltf_text(original, "alphaMode", "OPAQUE");
    material.alpha = strcmp(mode, "BLEND") == 0 ? SW_ALPHA_BLEND : SW_ALPHA_OPAQUE;
    material.alpha = strcmp(mode, "MASK") == 0 ? SW_ALPHA_MASK : material.alpha;
    material.alpha_cutoff = gltf_number(original, "alphaCutoff", material.alpha_cutoff);
    material.double_sided = json_is_true(json_object_get(original, "doubleSided"));
    material.unlit = gltf_extension(original, "KHR_materials_unlit") != NULL;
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

void gltf_place_texture(const gltf *file, source_part *part)
{
    const json_t *info =
        part->material >= 0 ? color_texture(material_at(file, part->material)) : NULL;
    const json_t *transform = gltf_extension(info, "KHR_texture_transform");
    bool second_set = gltf_number(transform, "texCoord", gltf_number(info, "texCoord", 0)) == 1;
    sw_vec2 offset = glms_vec2_zero();
    sw_vec2 scale = glms_vec2_one();
    gltf_array(transform, "offset", offset.raw, 2);
    gltf_array(transform, "scale", scale.raw, 2);
    float angle = gltf_number(transform, "rotation", 0);
    for (int i = 0; (transform || second_set) && i < part->vertex_count; i++) {
        sw_model_vertex *vertex = &part->vertices[i];
        sw_vec2 scaled = glms_vec2_mul(second_set ? vertex->light_uv : vertex->uv, scale);
        vertex->uv = glms_vec2_add(glms_vec2_rotate(scaled, -angle), offset);
    }
}
