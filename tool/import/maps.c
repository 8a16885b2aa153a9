#include "import/maps.h"

#include <string.h>

#include <swarf/hash.h>

enum {
    FAINT_ALPHA = 32 /* this near to either end, alpha counts as clear or solid */
};

/* A cut-out has few pixels that are neither clear nor solid, as a share of those that show. */
static const float most_edge = 0.4f;
static const float relief = 0.01f;        /* from black to white, as a share of a picture's width */
static const float clearest_glass = 0.9f; /* what is left shows its reflections */
static const float plain_specular = 0.04f; /* of all that is no metal */
static const float most_plain_specular = 0.1f;

/* How far the mean of a normal map may be from pointing straight out. */
static const float flat_tolerance = 0.2f;

/* How to make one picture from two, either of which may be missing and then counts as white. */
typedef struct recipe {
    const char *what;
    texture_request inputs[2];
    sw_vec4 factors[2]; /* for `mix` to read */
    sw_vec4 (*mix)(const struct recipe *self, sw_vec4 first, sw_vec4 second);
    /* If there is one, it may change the factors to suit the second picture. */
    void (*prepare)(struct recipe *self, const sw_image *second);
} recipe;

static size_t pixel_count(const sw_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static sw_vec3 mean_of(const sw_image *image)
{
    uint64_t sums[3] = {0};
    for (size_t i = 0; i < pixel_count(image); i++) {
        for (size_t channel = 0; channel < 3; channel++) {
            sums[channel] += image->pixels[4 * i + channel];
        }
    }
    return glms_vec3_divs(sw_v3((float)sums[0], (float)sums[1], (float)sums[2]),
                          (float)pixel_count(image) * UINT8_MAX);
}

bool maps_lie_alike(const sw_model_map *a, const sw_model_map *b)
{
    return a->uv_set == b->uv_set && glms_vec3_eqv(a->transform[0], b->transform[0]) &&
           glms_vec3_eqv(a->transform[1], b->transform[1]);
}

bool maps_set(source *from, sw_model_material *material, sw_model_map_kind kind,
              texture_request request)
{
    request.texture.is_data = kind != SW_MAP_COLOR && kind != SW_MAP_EMISSIVE;
    request.map.texture = request.texture.name ? textures_add(from, &request) : -1;
    if (request.map.texture < 0) {
        return false;
    }
    material->maps[kind] = request.map;
    if (kind == SW_MAP_FINISH) {
        sw_vec3 mean = mean_of(&from->textures[request.map.texture].image);
        material->finish_mean = (sw_vec2){{mean.g, mean.b}};
    }
    return true;
}

static texture_request existing(source *from, texture_request request)
{
    return textures_exists(from, &request) ? request : (texture_request){0};
}

static sw_vec4 sample(const sw_image *image, const sw_image *size, int x, int y)
{
    if (!image->pixels) {
        return glms_vec4_one();
    }
    const uint8_t *pixel =
        sw_image_pixel(image, x * image->width / size->width, y * image->height / size->height);
    return glms_vec4_divs((sw_vec4){{pixel[0], pixel[1], pixel[2], pixel[3]}}, UINT8_MAX);
}

static void store(sw_image *image, int x, int y, sw_vec4 value)
{
    for (int channel = 0; channel < 4; channel++) {
        float share = value.raw[channel] > 0 ? glm_min(value.raw[channel], 1) : 0;
        sw_image_pixel(image, x, y)[channel] = (uint8_t)(share * UINT8_MAX + 0.5f);
    }
}

static sw_image mix_pictures(source *from, sw_arena *arena, recipe how)
{
    sw_image a = textures_read(from, arena, &how.inputs[0]);
    sw_image b = textures_read(from, arena, &how.inputs[1]);
    if (how.prepare) {
        how.prepare(&how, &b);
    }
    sw_image made = sw_image_create(arena, sw_int_max(sw_int_max(a.width, b.width), 1),
                                    sw_int_max(sw_int_max(a.height, b.height), 1));
    for (int y = 0; y < made.height; y++) {
        for (int x = 0; x < made.width; x++) {
            store(&made, x, y, how.mix(&how, sample(&a, &made, x, y), sample(&b, &made, x, y)));
        }
    }
    return made;
}

/* Its name tells a recipe from every other, so materials that share one share its picture. */
static bool set_mixed(source *from, sw_model_material *material, sw_model_map_kind kind,
                      const recipe *how)
{
    const char *first = how->inputs[0].texture.name;
    const char *second = how->inputs[1].texture.name;
    if (!first && !second) {
        return false;
    }
    if (first && second && !maps_lie_alike(&how->inputs[0].map, &how->inputs[1].map)) {
        source_warn(from, "the texture %s is placed as %s is, because they become one picture",
                    second, first);
    }
    sw_arena *scratch = sw_arena_create(NULL);
    texture_request request = how->inputs[first ? 0 : 1];
    request.texture.name = sw_arena_format(scratch, "%s (%s, %s) %08x", how->what,
                                           first ? first : "none", second ? second : "none",
                                           (uint32_t)sw_hash_of(how->factors, sizeof how->factors));
    if (!textures_has(from, request.texture.name)) {
        request.texture.image = mix_pictures(from, scratch, *how);
    }
    maps_set(from, material, kind, request);
    sw_arena_destroy(scratch);
    return true;
}

/* Returns what to dot a pixel with for the one number that it stands for. */
static sw_vec4 channel_mask(char channel)
{
    static const char channels[] = "rgba";
    const char *place = channel ? strchr(channels, channel) : NULL;
    sw_vec4 mask = glms_vec4(glms_vec3_broadcast(place ? 0 : 1.0f / 3), 0);
    if (place) {
        mask.raw[place - channels] = 1;
    }
    return mask;
}

/* Returns the mode that shows a picture's alpha best. */
static sw_model_alpha alpha_mode(const sw_image *image)
{
    size_t clear = 0;
    size_t solid = 0;
    for (size_t i = 0; i < pixel_count(image); i++) {
        clear += image->pixels[4 * i + 3] < FAINT_ALPHA;
        solid += image->pixels[4 * i + 3] > UINT8_MAX - FAINT_ALPHA;
    }
    size_t shown = pixel_count(image) - clear;
    if ((float)(shown - solid) > most_edge * (float)shown) {
        return SW_ALPHA_BLEND;
    }
    return clear > 0 ? SW_ALPHA_MASK : SW_ALPHA_OPAQUE;
}

static sw_vec4 mix_opacity(const recipe *self, sw_vec4 color, sw_vec4 opacity)
{
    return glms_vec4(glms_vec3(color), glms_vec4_dot(opacity, self->factors[1]));
}

/* A picture that has alpha of its own means that, and not its brightness. */
static void prepare_opacity(recipe *self, const sw_image *opacity)
{
    if (!self->inputs[1].channel && alpha_mode(opacity) != SW_ALPHA_OPAQUE) {
        self->factors[1] = channel_mask('a');
    }
}

void maps_set_color(source *from, sw_model_material *material, texture_request color,
                    texture_request opacity)
{
    bool same = sw_names_equal(color.texture.name, opacity.texture.name) && !opacity.channel;
    bool has_alpha = false;
    if (!same && textures_exists(from, &opacity)) {
        recipe how = {"colour and opacity",
                      {existing(from, color), opacity},
                      {[1] = channel_mask(opacity.channel)},
                      mix_opacity,
                      prepare_opacity};
        has_alpha = set_mixed(from, material, SW_MAP_COLOR, &how);
    } else {
        has_alpha = maps_set(from, material, SW_MAP_COLOR, color) && same;
    }
    if (has_alpha && material->alpha == SW_ALPHA_OPAQUE) {
        material->alpha = alpha_mode(&from->textures[material->maps[SW_MAP_COLOR].texture].image);
    }
}

/* The first factor says whether the colour's own alpha counts, and how clear the glass is. */
static sw_vec4 mix_glass(const recipe *self, sw_vec4 color, sw_vec4 transmission)
{
    float alpha = glm_lerp(1, color.w, self->factors[0].x);
    return glms_vec4(glms_vec3(color), alpha * (1 - self->factors[0].y * transmission.x));
}

void maps_set_glass(source *from, sw_model_material *material, texture_request color,
                    texture_request transmission)
{
    bool opaque = material->alpha == SW_ALPHA_OPAQUE;
    recipe how = {"colour and glass",
                  {existing(from, color), existing(from, transmission)},
                  {{{opaque ? 0 : 1, clearest_glass * material->transmission}}},
                  mix_glass};
    if (set_mixed(from, material, SW_MAP_COLOR, &how)) {
        material->color.w = opaque ? 1 : material->color.w;
        material->alpha = SW_ALPHA_BLEND;
        material->transmission = 0;
    }
}

static bool holds_normals(const sw_image *image)
{
    return glms_vec3_distance(mean_of(image), sw_v3(0.5f, 0.5f, 1)) < flat_tolerance;
}

static float height_at(const texture_request *request, const sw_image *image, int x, int y)
{
    if (request->texture.wrap[0] == SW_WRAP_REPEAT) {
        x = (x + image->width) % image->width;
        y = (y + image->height) % image->height;
    }
    x = sw_int_max(sw_int_min(x, image->width - 1), 0);
    y = sw_int_max(sw_int_min(y, image->height - 1), 0);
    return glms_vec4_dot(sample(image, image, x, y), channel_mask(request->channel));
}

static sw_image normals_of(sw_arena *arena, const texture_request *request, const sw_image *heights)
{
    sw_image made = sw_image_create(arena, heights->width, heights->height);
    for (int y = 0; y < made.height; y++) {
        for (int x = 0; x < made.width; x++) {
            sw_vec3 normal =
                sw_v3(height_at(request, heights, x - 1, y) - height_at(request, heights, x + 1, y),
                      height_at(request, heights, x, y + 1) - height_at(request, heights, x, y - 1),
                      2 / (relief * (float)made.width));
            normal = glms_vec3_adds(glms_vec3_scale_as(normal, 0.5f), 0.5f);
            store(&made, x, y, glms_vec4(normal, 1));
        }
    }
    return made;
}

void maps_set_bumps(source *from, sw_model_material *material, texture_request request)
{
    if (!textures_exists(from, &request)) {
        return;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    texture_request made = request;
    made.texture.name = sw_arena_format(scratch, "normals (%s)", request.texture.name);
    if (!textures_has(from, made.texture.name)) {
        sw_image image = textures_read(from, scratch, &request);
        if (!image.pixels) {
            made.texture.name = NULL;
        } else if (holds_normals(&image)) {
            made = request;
        } else {
            made.texture.image = normals_of(scratch, &request, &image);
        }
    }
    maps_set(from, material, SW_MAP_NORMAL, made);
    sw_arena_destroy(scratch);
}

static sw_vec4 mix_rough(const recipe *self, sw_vec4 roughness, sw_vec4 metal)
{
    return (sw_vec4){
        {1, glms_vec4_dot(roughness, self->factors[0]), glms_vec4_dot(metal, self->factors[1]), 1}};
}

static sw_vec4 mix_gloss(const recipe *self, sw_vec4 gloss, sw_vec4 metal)
{
    return mix_rough(self, glms_vec4_sub(glms_vec4_one(), gloss), metal);
}

void maps_set_finish(source *from, sw_model_material *material, texture_request roughness,
                     bool is_gloss, texture_request metal)
{
    recipe how = {"roughness and metal",
                  {existing(from, roughness), existing(from, metal)},
                  {channel_mask(roughness.channel), channel_mask(metal.channel)},
                  mix_rough};
    if (is_gloss && how.inputs[0].texture.name) {
        how.what = "gloss and metal";
        how.mix = mix_gloss;
    }
    material->roughness = how.inputs[0].texture.name ? 1 : material->roughness;
    material->metallic = how.inputs[1].texture.name ? 1 : material->metallic;
    set_mixed(from, material, SW_MAP_FINISH, &how);
}

/* Returns the linear colour, and the metal as its fourth, that reflect as much diffusely and as
 * much specularly. That is a quadratic equation in the metal. */
static sw_vec4 solve_metal(sw_vec3 diffuse, sw_vec3 specular)
{
    float shine = glms_vec3_max(specular);
    diffuse = glms_vec3_scale(diffuse, (1 - shine) / (1 - plain_specular));
    float b = glms_vec3_max(diffuse) + shine - 2 * plain_specular;
    float root = sqrtf(b * b + 4 * plain_specular * glm_max(shine - plain_specular, 0));
    float metal = shine > plain_specular ? glm_clamp_zo((root - b) / (2 * plain_specular)) : 0;
    sw_vec3 color = glms_vec3_adds(glms_vec3_add(diffuse, specular), -plain_specular * (1 - metal));
    return glms_vec4(glms_vec3_clamp(color, 0, 1), metal);
}

/* Squares and roots stand in for sRGB's curve, which would take seconds on large pictures. */
static sw_vec4 solve_pixel(const recipe *self, sw_vec4 diffuse, sw_vec4 specular)
{
    return solve_metal(
        glms_vec3(glms_vec4_mul(glms_vec4_mul(diffuse, diffuse), self->factors[0])),
        glms_vec3(glms_vec4_mul(glms_vec4_mul(specular, specular), self->factors[1])));
}

static sw_vec4 mix_glossy_color(const recipe *self, sw_vec4 diffuse, sw_vec4 specular)
{
    return glms_vec4(glms_vec3_sqrt(glms_vec3(solve_pixel(self, diffuse, specular))), diffuse.w);
}

static sw_vec4 mix_glossy_finish(const recipe *self, sw_vec4 diffuse, sw_vec4 specular)
{
    return (sw_vec4){
        {1, 1 - specular.w * self->factors[1].w, solve_pixel(self, diffuse, specular).w, 1}};
}

void maps_set_glossy(source *from, sw_model_material *material, sw_vec4 specular,
                     texture_request diffuse_map, texture_request specular_map)
{
    sw_vec4 diffuse = material->color;
    sw_vec4 solved = solve_metal(glms_vec3(diffuse), glms_vec3(specular));
    material->roughness = glm_clamp_zo(1 - specular.w);
    material->metallic = 0;
    if (!specular_map.texture.name && glms_vec3_max(glms_vec3(specular)) <= most_plain_specular) {
        maps_set(from, material, SW_MAP_COLOR, diffuse_map);
        return;
    }
    recipe how = {"colour",
                  {existing(from, diffuse_map), existing(from, specular_map)},
                  {diffuse, specular},
                  mix_glossy_color};
    if (set_mixed(from, material, SW_MAP_COLOR, &how)) {
        how.what = "finish";
        how.mix = mix_glossy_finish;
        set_mixed(from, material, SW_MAP_FINISH, &how);
        solved = glms_vec4_one();
        material->roughness = 1;
    }
    material->color = glms_vec4(glms_vec3(solved), diffuse.w);
    material->metallic = solved.w;
}
