#include "view/render/look.h"

#include <stdio.h>

#include "asset/content/audit.h"
#include "view/devices.h"

enum {
    NAME_SIZE = 512,
};

static const float FADE_SECONDS = 2.5f;

static const char *const tones[] = {"film", "neutral", NULL};

typedef struct light_file {
    sw_vec3 direction; /* of the sun */
    sw_color color;
    float strength;
} light_file;

typedef struct ambient_file {
    sw_color sky, ground;
    float strength, probe;
} ambient_file;

typedef struct sky_file {
    sw_color top, horizon, bottom, aurora;
    float stars, clouds, sun;
    const char *image;
} sky_file;

typedef struct fog_file {
    sw_color color;
    float start, end;
} fog_file;

typedef struct look_file {
    light_file sun;
    ambient_file ambient;
    sky_file sky;
    fog_file fog;
    light_file rim;
    float fill, wetness;
    float exposure, bloom, vignette;
    int tone;
    const char *probe;
} look_file;

SW_SCHEMA(sun_schema, light_file, SW_FIELD(light_file, direction, SW_VEC3, .min = -1e6, .max = 1e6),
          SW_FIELD(light_file, color, SW_COLOR, .fallback_text = "#fff0d8"),
          SW_FIELD(light_file, strength, SW_FLOAT, .max = 100, .fallback = 0.8));

SW_SCHEMA(ambient_schema, ambient_file,
          SW_FIELD(ambient_file, sky, SW_COLOR, .fallback_text = "#a4bce8"),
          SW_FIELD(ambient_file, ground, SW_COLOR, .fallback_text = "#807468"),
          SW_FIELD(ambient_file, strength, SW_FLOAT, .max = 100, .fallback = 0.65),
          SW_FIELD(ambient_file, probe, SW_FLOAT, .max = 1, .fallback = 0.25));

SW_SCHEMA(sky_schema, sky_file, SW_FIELD(sky_file, top, SW_COLOR, .fallback_text = "#3a68b8"),
          SW_FIELD(sky_file, horizon, SW_COLOR, .fallback_text = "#b4c8e0"),
          SW_FIELD(sky_file, bottom, SW_COLOR, .fallback_text = "#4c5668"),
          SW_FIELD(sky_file, aurora, SW_COLOR, .fallback_text = "#000000"),
          SW_FIELD(sky_file, stars, SW_FLOAT, .max = 1),
          SW_FIELD(sky_file, clouds, SW_FLOAT, .max = 1),
          SW_FIELD(sky_file, sun, SW_FLOAT, .max = 100, .fallback = 1),
          SW_FIELD(sky_file, image, SW_TEXT, .refers = SW_REFERS_IMAGE));

static void check_fog(sw_json_check *check, void *value)
{
    const fog_file *fog = value;
    if (fog->end <= fog->start) {
        sw_json_problem(check, "end", "must be beyond the start, which is %g", fog->start);
    }
}

SW_CHECKED_SCHEMA(fog_schema, fog_file, check_fog,
                  SW_FIELD(fog_file, color, SW_COLOR, .fallback_text = "#b4c8e0"),
                  SW_FIELD(fog_file, start, SW_FLOAT, .min = -1e6, .max = 1e6, .fallback = 40),
                  SW_FIELD(fog_file, end, SW_FLOAT, .max = 1e6, .fallback = 1500));

SW_SCHEMA(rim_schema, light_file, SW_FIELD(light_file, color, SW_COLOR, .fallback_text = "#b8d4ff"),
          SW_FIELD(light_file, strength, SW_FLOAT, .max = 100, .fallback = 0.6));

SW_SCHEMA(look_schema, look_file, SW_FIELD(look_file, sun, SW_OBJECT, .schema = &sun_schema),
          SW_FIELD(look_file, ambient, SW_OBJECT, .schema = &ambient_schema),
          SW_FIELD(look_file, sky, SW_OBJECT, .schema = &sky_schema),
          SW_FIELD(look_file, fog, SW_OBJECT, .schema = &fog_schema),
          SW_FIELD(look_file, rim, SW_OBJECT, .schema = &rim_schema),
          SW_FIELD(look_file, fill, SW_FLOAT, .max = 100, .fallback = 1),
          SW_FIELD(look_file, wetness, SW_FLOAT, .max = 1, .fallback = 1),
          SW_FIELD(look_file, exposure, SW_FLOAT, .min = 0.01, .max = 100, .fallback = 1),
          SW_FIELD(look_file, bloom, SW_FLOAT, .max = 100, .fallback = 1),
          SW_FIELD(look_file, vignette, SW_FLOAT, .max = 2, .fallback = 0.3),
          SW_FIELD(look_file, tone, SW_CHOICE, .choices = tones),
          SW_FIELD(look_file, probe, SW_TEXT, .refers = SW_REFERS_IMAGE));

/* A look's file as it was last read. */
typedef struct look_entry {
    const char *name;
    int revision; /* of the content, when the file was last looked at */
    sw_file_info info;
    const look_file *file; /* NULL if there has never been a good one */
} look_entry;

bool sw_look_check(sw_content *content, const char *file, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    bool good = sw_content_json(content, arena, file, &look_schema, NULL, error) != NULL;
    sw_arena_destroy(arena);
    return good;
}

static sw_vec3 light_of(sw_color color, float strength)
{
    return glms_vec3_scale(sw_color_linear(color), strength);
}

/* A sun that the file does not place is the level's own, if it has one. */
static light_file choose_sun(light_file sun, const sw_model *level)
{
    if (glms_vec3_norm(sun.direction) > 0) {
        return sun;
    }
    sun.direction = sw_v3(0.45f, 0.75f, 0.5f);
    for (int i = 0; level && i < level->light_count; i++) {
        const sw_model_light *light = &level->lights[i];
        if (light->kind == SW_MODEL_LIGHT_SUN) {
            return (light_file){glms_vec3_negate(light->direction), light->color, light->strength};
        }
    }
    return sun;
}

static sw_look convert(const look_file *file, const sw_model *level)
{
    light_file sun = choose_sun(file->sun, level);
    return (sw_look){
        .sun_direction = glms_vec3_normalize(sun.direction),
        .sun = light_of(sun.color, sun.strength),
        .ambient_sky = light_of(file->ambient.sky, file->ambient.strength),
        .ambient_ground = light_of(file->ambient.ground, file->ambient.strength),
        .sky_top = light_of(file->sky.top, 1),
        .sky_horizon = light_of(file->sky.horizon, 1),
        .sky_bottom = light_of(file->sky.bottom, 1),
        .aurora = light_of(file->sky.aurora, file->sky.aurora.a),
        .sky_sun = light_of(sun.color, sun.strength * file->sky.sun),
        .fog = light_of(file->fog.color, 1),
        .rim = light_of(file->rim.color, file->rim.strength),
        .stars = file->sky.stars,
        .clouds = file->sky.clouds,
        .fog_start = file->fog.start,
        .fog_end = file->fog.end,
        .exposure = file->exposure,
        .bloom = file->bloom,
        .vignette = file->vignette,
        .from_probe = file->ambient.probe,
        .fill = file->fill,
        .wetness = file->wetness,
        .neutral = (float)file->tone,
        .sky_image = file->sky.image,
        .probe_image = file->probe,
    };
}

static sw_look mix(const sw_look *a, const sw_look *b, float share)
{
    sw_look mixed = share < 0.5f ? *a : *b;
    for (int i = 0; i < SW_COUNT(mixed.numbers); i++) {
        mixed.numbers[i] = glm_lerp(a->numbers[i], b->numbers[i], share);
    }
    mixed.sun_direction = glms_vec3_normalize(mixed.sun_direction);
    return mixed;
}

sw_looks *sw_looks_create(sw_arena *arena, sw_content *content)
{
    sw_looks *looks = SW_NEW(arena, sw_looks);
    looks->arena = arena;
    looks->content = content;
    looks->entries = sw_names_create_caseless(arena);
    look_file *defaults = SW_NEW(arena, look_file);
    sw_json_defaults(&look_schema, defaults);
    looks->defaults = defaults;
    looks->shown = convert(looks->defaults, NULL);
    return looks;
}

/* Reads the file if it is new or has changed. A broken one leaves the last good look. */
static void refresh(sw_looks *looks, look_entry *entry)
{
    entry->revision = sw_content_revision(looks->content);
    if (!sw_content_exists(looks->content, entry->name)) {
        return;
    }
    const char *path = sw_content_path(looks->content, entry->name, NULL);
    sw_file_info info = path ? sw_file_stat(path) : entry->info;
    if (info.modified == entry->info.modified && info.size == entry->info.size) {
        return;
    }
    entry->info = info;
    sw_error error = {0};
    const look_file *file =
        sw_content_json(looks->content, looks->arena, entry->name, &look_schema, NULL, &error);
    if (file) {
        entry->file = file;
    } else {
        sw_error_warn("%s", error.message);
    }
}

static look_entry *find_entry(sw_looks *looks, const char *name, bool required)
{
    char file[NAME_SIZE];
    snprintf(file, sizeof file, "%s%s", name, sw_file_ends_with(name, ".json") ? "" : ".json");
    look_entry *entry = sw_names_get(looks->entries, file);
    if (!entry) {
        entry = SW_NEW(looks->arena, look_entry);
        entry->name = sw_names_set(looks->entries, file, entry);
        sw_error error = {0};
        if (required && !sw_content_path(looks->content, file, &error)) {
            sw_error_warn("%s", error.message);
        }
        refresh(looks, entry);
    } else if (entry->revision != sw_content_revision(looks->content)) {
        refresh(looks, entry);
    }
    return entry;
}

void sw_looks_update(sw_looks *looks, const char *name, const char *level_name,
                     const sw_model *level, float seconds)
{
    const char *fallback = level_name ? level_name : "looks/default";
    const look_entry *entry = find_entry(looks, name ? name : fallback, name != NULL);
    const look_file *file = entry->file ? entry->file : looks->defaults;
    if (entry != looks->entry || file != looks->file || level != looks->level) {
        bool fades = looks->entry && entry != looks->entry && level == looks->level;
        looks->from = looks->shown;
        looks->progress = fades ? 0 : 1;
        looks->entry = entry;
        looks->file = file;
        looks->level = level;
    } else if (looks->progress >= 1) {
        return;
    }
    looks->progress = fminf(looks->progress + seconds / FADE_SECONDS, 1);
    sw_look goal = convert(file, level);
    looks->shown = mix(&looks->from, &goal, glm_smooth(looks->progress));
    looks->revision += looks->progress >= 1;
}
