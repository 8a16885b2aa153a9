/* What a glTF file may hold that the importer never looks at. */
#include "import/gltf/gltf.h"

static const char *const known_extensions[] = {
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    /* Blender writes these two unasked, for every material. */
    "KHR_materials_ior",
    "KHR_materials_specular",
};

static void tell_of_material(const gltf *file, const json_t *material)
{
    const json_t *metal = json_object_get(material, "pbrMetallicRoughness");
    const json_t *glossy = gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    const struct {
        const json_t *owner;
        const char *key, *things;
    } maps[] = {
        {material, "normalTexture", "normal maps"},
        {material, "occlusionTexture", "occlusion maps"},
        {metal, "metallicRoughnessTexture", "roughness and metallic maps, but for their means,"},
        {glossy, "specularGlossinessTexture", "specular maps"},
    };
    for (int i = 0; i < SW_COUNT(maps); i++) {
        if (json_object_get(maps[i].owner, maps[i].key)) {
            source_leave_out(file->from, maps[i].things);
        }
    }
}

void gltf_tell_of_losses(const gltf *file)
{
    source *from = file->from;
    if (gltf_count(file, "cameras") > 0) {
        source_leave_out(from, "cameras");
    }
    for (int i = 0; i < gltf_count(file, "nodes"); i++) {
        if (file->nodes[i] < 0) {
            source_leave_out(from, "objects outside the main scene");
        }
    }
    for (int i = 0; i < gltf_count(file, "materials"); i++) {
        tell_of_material(file, json_array_get(json_object_get(file->root, "materials"), (size_t)i));
    }
    const json_t *used = json_object_get(file->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name &&
            sw_names_find(name, known_extensions, SW_COUNT(known_extensions), sizeof name) < 0) {
            source_note(from, "its extension %s is left out", name);
        }
    }
}
