#include "import/gltf/gltf.h"

#include <string.h>

#include "core/text.h"

static const char extension[] = "KHR_lights_punctual";
static const float lumens_a_watt = 683;
static const float dimmest_sun_lux = 68; /* no sun in watts is as strong, and none in lux as weak */
static const float dimmest_lamp_candela = 200; /* which reaches less than a metre */
static const char blender[] = "Blender I/O v";
static const double first_converting_version = 3.4; /* of Blender's exporter */

static const json_t *all_lights(const gltf *file)
{
    return json_object_get(gltf_extension(file->root, extension), "lights");
}

static bool is_sun(const json_t *light)
{
    return strcmp(gltf_text(light, "type", ""), "directional") == 0;
}

/* glTF's lamps are in candela, but Blender can write its own watts, and does not say so. The add-on
 * has it do that, and marks the scene. For files of version 1's add-on, and of Blender before it
 * could convert, the sun gives the units away, or else the look file that lies beside a level. */
static bool are_in_watts(const gltf *file, const char *units)
{
    source *from = file->from;
    const json_t *lights = all_lights(file);
    const char *maker = strstr(gltf_generator(file), blender);
    if (units || !maker || json_array_size(lights) == 0) {
        return units && strcasecmp(units, "watts") == 0;
    }
    double version = 0;
    if (sw_options_number(maker + strlen(blender), &version) &&
        version < first_converting_version) {
        return true;
    }
    for (size_t i = 0; i < json_array_size(lights); i++) {
        float strength = gltf_number(json_array_get(lights, i), "intensity", 1);
        if (is_sun(json_array_get(lights, i)) && strength > 0) {
            return strength < dimmest_sun_lux;
        }
    }
    const char *stem = sw_cooked_stem(from->arena, sw_file_name(from->path));
    return sw_stamp_find(from->arena, &from->stamp, from->folder,
                         sw_arena_format(from->arena, "%s.json", stem)) != NULL;
}

/* Blender's candela are for a day of 683 lux to the watt, but viewers on the web show 1 lux where
 * that shows 683, and files are lit to suit them. */
static bool are_for_a_dim_day(const gltf *file)
{
    const json_t *lights = all_lights(file);
    bool any_lamp = false;
    for (size_t i = 0; i < json_array_size(lights); i++) {
        const json_t *light = json_array_get(lights, i);
        any_lamp |= !is_sun(light);
        if (gltf_number(light, "intensity", 1) >=
            (is_sun(light) ? dimmest_sun_lux : dimmest_lamp_candela)) {
            return false;
        }
    }
    return any_lamp && !strstr(gltf_generator(file), blender);
}

void gltf_choose_lamp_units(gltf *file, const json_t *scene)
{
    const char *units = gltf_text(json_object_get(scene, "extras"), "lamp_units", NULL);
    if (units && strcasecmp(units, "watts") != 0 && strcasecmp(units, "candela") != 0) {
        source_refuse(file->from, "its scene's lamp_units must be watts or candela, not \"%s\"",
                      units);
    }
    file->lamps_in_watts = are_in_watts(file, units);
    file->lamps_are_dim = !units && are_for_a_dim_day(file);
    if (file->lamps_are_dim && !file->from->lends) {
        source_note(
            file->from,
            "its lamps are all under %.0f candela, so they are made as bright as web viewers "
            "show them; the scene's property lamp_units = candela stops that",
            dimmest_lamp_candela);
    }
}

const source_light *gltf_light(const gltf *file, const json_t *node)
{
    const json_t *index = json_object_get(gltf_extension(node, extension), "light");
    const json_t *original = index ? gltf_member(file, all_lights(file), "lights", index) : NULL;
    if (!original) {
        return NULL;
    }
    bool spot = strcmp(gltf_text(original, "type", ""), "spot") == 0;
    source_light *light = SW_NEW(file->from->arena, source_light);
    light->kind = spot ? SW_MODEL_LIGHT_SPOT : SW_MODEL_LIGHT_POINT;
    light->direction = sw_v3(0, 0, -1);
    light->color = glms_vec3_one();
    gltf_array(original, "color", light->color.raw, 3);
    light->power = gltf_number(original, "intensity", 1);
    if (is_sun(original)) {
        light->kind = SW_MODEL_LIGHT_SUN;
        light->power /= light->power < dimmest_sun_lux ? 1 : lumens_a_watt;
    } else if (!file->lamps_in_watts) {
        light->power *= 4 * SW_PI / (file->lamps_are_dim ? 1 : lumens_a_watt);
        light->only_cut = true;
    }
    light->range = gltf_number(original, "range", 0);
    const json_t *cone = json_object_get(original, "spot");
    light->angle = gltf_number(cone, "outerConeAngle", SW_PI / 4);
    light->inner_angle = gltf_number(cone, "innerConeAngle", 0);
    return light;
}
