#include <swarf/model.h>

#include <string.h>
#include <strings.h>

#include <swarf/names.h>

#include "asset/formats.h"
#include "core/text.h"

sw_model_material sw_model_plain_material(const char *name)
{
    sw_model_material material = {.name = name,
                                  .color = {{0.8f, 0.8f, 0.8f, 1}},
                                  .roughness = 0.7f,
                                  .finish_mean = {{1, 1}},
                                  .normal_scale = 1,
                                  .occlusion_strength = 1,
                                  .alpha_cutoff = 0.5f};
    for (int i = 0; i < SW_MAP_COUNT; i++) {
        material.maps[i] = (sw_model_map){-1, 0, {sw_v3(1, 0, 0), sw_v3(0, 1, 0)}};
    }
    return material;
}

int sw_model_channel_width(sw_model_channel channel)
{
    if (channel == SW_CHANNEL_WEIGHT) {
        return 1;
    }
    return channel == SW_CHANNEL_ROTATION || channel == SW_CHANNEL_ROOT ? 4 : 3;
}

const char *sw_role_name(sw_role role)
{
    static const char *const names[SW_ROLE_COUNT] = {
        "hips",       "spine",       "chest",       "neck",      "head",      "shoulder.L",
        "shoulder.R", "upper_arm.L", "upper_arm.R", "forearm.L", "forearm.R", "hand.L",
        "hand.R",     "thigh.L",     "thigh.R",     "shin.L",    "shin.R",    "foot.L",
        "foot.R",     "toe.L",       "toe.R"};
    return names[role];
}

int sw_model_role(const sw_model *model, sw_role role)
{
    return model->humanoid ? model->humanoid[role] : -1;
}

int sw_model_find_morph(const sw_model *model, const char *name)
{
    return sw_names_find(name, model->morphs, model->morph_count, sizeof(sw_model_morph));
}

int sw_model_find_part(const sw_model *model, const char *name)
{
    return sw_names_find(name, model->parts, model->part_count, sizeof(sw_model_part));
}

int sw_model_find_joint(const sw_model *model, const char *name)
{
    for (int role = 0; model->humanoid && name && role < SW_ROLE_COUNT; role++) {
        if (model->humanoid[role] >= 0 && strcmp(name, sw_role_name((sw_role)role)) == 0) {
            return model->humanoid[role];
        }
    }
    return sw_names_find(name, model->joints, model->joint_count, sizeof(sw_model_joint));
}

const sw_model_clip *sw_model_find_clip(const sw_model *model, const char *name)
{
    int alias = sw_names_find(name, model->aliases, model->alias_count, sizeof(sw_model_alias));
    int exact = alias >= 0
                    ? model->aliases[alias].clip
                    : sw_names_find(name, model->clips, model->clip_count, sizeof(sw_model_clip));
    if (exact >= 0) {
        return &model->clips[exact];
    }
    for (int i = 0; name && i < model->clip_count; i++) {
        const char *whole = model->clips[i].name;
        const char *bar = strrchr(whole, '|');
        if (strcasecmp(whole, name) == 0 || (bar && strcasecmp(bar + 1, name) == 0)) {
            return &model->clips[i];
        }
    }
    return NULL;
}

const sw_model_entity *sw_model_find_entity(const sw_model *model, const char *name)
{
    int index = sw_names_find(name, model->entities, model->entity_count, sizeof(sw_model_entity));
    return index >= 0 ? &model->entities[index] : NULL;
}

const sw_model_entity *sw_model_next_entity(const sw_model *model, const char *type,
                                            const sw_model_entity *after)
{
    for (int i = after ? (int)(after - model->entities) + 1 : 0; model && i < model->entity_count;
         i++) {
        if (strcasecmp(model->entities[i].type, type) == 0) {
            return &model->entities[i];
        }
    }
    return NULL;
}

static const sw_property *find_property(sw_properties properties, const char *name)
{
    int index = sw_names_find(name, SW_ITEMS(properties));
    return index >= 0 ? &properties.items[index] : NULL;
}

/* Returns whether `text` is exactly `count` numbers, with any usual marks around them. */
static bool spell_numbers(const char *text, float *numbers, int count)
{
    static const char marks[] = " \t,;()[]";
    for (int i = 0; i < count; i++) {
        double number = 0;
        text = sw_options_number(text + strspn(text, marks), &number);
        if (!text || !(fabs(number) <= SW_MODEL_MAX_NUMBER)) {
            return false;
        }
        numbers[i] = (float)number;
    }
    return text[strspn(text, marks)] == '\0';
}

float sw_properties_number(sw_properties properties, const char *name, float fallback)
{
    const sw_property *property = find_property(properties, name);
    if (!property) {
        return fallback;
    }
    if (property->type == SW_PROPERTY_NUMBER) {
        return (float)property->number;
    }
    if (strcasecmp(property->text, "true") == 0) {
        return 1;
    }
    float number = 0;
    bool spelt =
        strcasecmp(property->text, "false") == 0 || spell_numbers(property->text, &number, 1);
    return spelt ? number : fallback;
}

const char *sw_properties_text(sw_properties properties, const char *name, const char *fallback)
{
    const sw_property *property = find_property(properties, name);
    return property ? property->text : fallback;
}

sw_vec3 sw_properties_vector(sw_properties properties, const char *name, sw_vec3 fallback)
{
    const sw_property *property = find_property(properties, name);
    if (property && property->type == SW_PROPERTY_VECTOR) {
        return property->vector;
    }
    sw_vec3 vector = {0};
    return property && spell_numbers(property->text, vector.raw, 3) ? vector : fallback;
}

const char *sw_properties_nearest_builtin(const char *name, bool on_light)
{
    static const struct {
        const char *name;
        bool for_lights;
    } builtin[] = {
        {"type"},          {"collider"},       {"fence"},          {"loose"},
        {"solid"},         {"moves"},          {"lightmap_scale"}, {"swarf_world"},
        {"dynamic", true}, {"strength", true}, {"range", true},
    };
    for (int i = 0; i < SW_COUNT(builtin); i++) {
        if ((on_light || !builtin[i].for_lights) && sw_names_alike(name, builtin[i].name)) {
            return builtin[i].name;
        }
    }
    return NULL;
}

bool sw_model_collider_is(const sw_model *model, const sw_model_collider *collider,
                          const char *property)
{
    float inherited = 0;
    if (collider->entity >= 0) {
        inherited = sw_properties_number(model->entities[collider->entity].properties, property, 0);
    }
    return sw_properties_number(collider->properties, property, inherited) == 1;
}

bool sw_volume_contains(const sw_volume *volume, sw_vec3 point)
{
    if (volume->kind == SW_VOLUME_HULL || volume->kind == SW_VOLUME_MESH) {
        return glms_vec3_min(glms_vec3_sub(point, volume->bounds.min)) >= 0 &&
               glms_vec3_min(glms_vec3_sub(volume->bounds.max, point)) >= 0;
    }
    sw_vec3 local = glms_vec3_abs(glms_quat_rotatev(glms_quat_conjugate(volume->rotation),
                                                    glms_vec3_sub(point, volume->center)));
    if (volume->kind == SW_VOLUME_BOX) {
        return glms_vec3_min(glms_vec3_sub(volume->half_size, local)) >= 0;
    }
    local.y = fmaxf(local.y - volume->half_height, 0);
    return glms_vec3_norm(local) <= volume->radius;
}
