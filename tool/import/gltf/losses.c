/* What a glTF file may hold that the importer never looks at. */
#include "import/gltf/gltf.h"

#include <string.h>

/* Between these, an index of refraction makes a surface reflect about as every surface does here.
 */
static const float least_ior = 1.4f;
static const float most_ior = 1.6f;

static bool is_known(const char *extension)
{
    static const char *const known[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "EXT_texture_webp",
        "KHR_animation_pointer",
        "KHR_draco_mesh_compression",
        "KHR_lights_punctual",
        "KHR_materials_emissive_strength",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_transmission",
        "KHR_materials_unlit",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
        "KHR_node_visibility",
        "KHR_texture_transform",
    };
    return sw_names_find(extension, known, SW_COUNT(known), sizeof *known) >= 0;
}

void gltf_check_extensions(const gltf *file)
{
    const json_t *required = json_object_get(file->root, "extensionsRequired");
    const char *unknown = NULL;
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_known(name)) {
            unknown =
                unknown ? sw_arena_format(file->from->arena, "%s and %s", unknown, name) : name;
        }
    }
    if (unknown) {
        source_refuse(file->from, "requires %s, which cannot be read; export it without", unknown);
    }
}

/* Blender 3 writes two extensions for every material, unasked. */
static bool is_unasked(const gltf *file, const char *extension)
{
    bool specular = strcmp(extension, "KHR_materials_specular") == 0;
    bool unasked = strstr(gltf_generator(file), "Blender I/O v3.") &&
                   (specular || strcmp(extension, "KHR_materials_ior") == 0);
    const json_t *materials = json_object_get(file->root, "materials");
    for (size_t i = 0; unasked && i < json_array_size(materials); i++) {
        const json_t *values = gltf_extension(json_array_get(materials, i), extension);
        float ior = gltf_number(values, "ior", least_ior);
        unasked = ior >= least_ior && ior <= most_ior &&
                  !json_object_get(values, "specularTexture") &&
                  !json_object_get(values, "specularColorTexture");
    }
    return unasked;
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
    const json_t *used = json_object_get(file->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && !is_known(name) && !is_unasked(file, name)) {
            source_leave_out(from, "uses of the extension %s", name);
        }
    }
}
