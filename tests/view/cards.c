#include "view/cards.h"

enum {
    MAX_TEXTURES = 16
};

studio *cards_open(sw_quality quality, sw_vec3 to_sun, float sun, const char *sky)
{
    static const char look[] =
        "{\"sun\": {\"direction\": [%g, %g, %g], \"color\": \"#ffffff\", \"strength\": %g},"
        " \"ambient\": {\"sky\": \"%s\", \"ground\": \"%s\", \"strength\": 1, \"probe\": 1},"
        " \"sky\": {\"top\": \"%s\", \"horizon\": \"%s\", \"bottom\": \"%s\", \"sun\": 0},"
        " \"fog\": {\"start\": 5000, \"end\": 9000}, \"rim\": {\"strength\": 0}, \"fill\": 0,"
        " \"wetness\": 0, \"bloom\": 0, \"vignette\": 0, \"tone\": \"neutral\"}";
    studio *set = studio_open(quality);
    test_write("content/looks/cards.json", sw_arena_format(test_arena(), look, to_sun.x, to_sun.y,
                                                           to_sun.z, sun, sky, sky, sky, sky, sky));
    set->snapshot->look = "looks/cards";
    return set;
}

sw_model_material *cards_add(sw_model *model, sw_vec3 center, float half_size, sw_vec3 color)
{
    static const uint32_t order[] = {0, 2, 1, 1, 2, 3};
    sw_vec3 half = sw_v3(half_size, half_size, 0);
    int first_vertex = model->vertex_count;
    sw_model_range range = {model->index_count, SW_COUNT(order)};
    sw_model_material *material =
        studio_box(model, glms_vec3_sub(center, half), glms_vec3_add(center, half), color);
    model->vertex_count = first_vertex + 4;
    model->index_count = range.first + range.count;
    for (int i = 0; i < 4; i++) {
        sw_model_vertex *corner = &cards_corners(model)[i];
        corner->uv = corner->light_uv = (sw_vec2){{(float)(i & 1), (float)(i >> 1)}};
        corner->normal = sw_v3(0, 0, -1);
        corner->position =
            sw_vec3_along(center, sw_v3(1 - 2 * corner->uv.x, 1 - 2 * corner->uv.y, 0), half_size);
    }
    for (int i = 0; i < range.count; i++) {
        model->indices[range.first + i] = (uint32_t)first_vertex + order[i];
    }
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        model->meshes[model->mesh_count - 1].lods[lod] = range;
    }
    return material;
}

sw_model_vertex *cards_corners(sw_model *model)
{
    return model->vertices + model->vertex_count - 4;
}

sw_model_texture *cards_map(sw_model *model, sw_model_material *material, sw_model_map_kind kind,
                            int width, int height, const uint8_t *pixels)
{
    assert_true(model->texture_count < MAX_TEXTURES);
    if (!model->textures) {
        model->textures = SW_ARRAY(test_arena(), sw_model_texture, MAX_TEXTURES);
    }
    material->maps[kind].texture = model->texture_count;
    sw_model_texture *texture = &model->textures[model->texture_count++];
    *texture = (sw_model_texture){
        "map",
        {width, height, sw_arena_copy(test_arena(), pixels, (size_t)width * (size_t)height * 4)},
        .is_data = kind >= SW_MAP_NORMAL,
        .nearest = true};
    return texture;
}

sw_actor *cards_show(studio *set, const sw_model *model)
{
    const char *name = sw_arena_format(test_arena(), "models/cards%d", set->snapshot->actor_count);
    studio_save(name, model);
    sw_snapshot_add_actor(set->snapshot, &(sw_actor){.model = name});
    return &set->snapshot->actors[set->snapshot->actor_count - 1];
}

sw_vec3 cards_toned(sw_vec3 light)
{
    float least = glms_vec3_min(light);
    light = glms_vec3_subs(light, least < 0.08f ? least - 6.25f * least * least : 0.04f);
    float peak = glms_vec3_max(light);
    if (peak > 0.76f) {
        float lowered = 1 - 0.24f * 0.24f / (peak - 0.52f);
        light = glms_vec3_lerp(glms_vec3_scale(light, lowered / peak), glms_vec3_broadcast(lowered),
                               1 - 1 / (0.15f * (peak - lowered) + 1));
    }
    for (int i = 0; i < 3; i++) {
        float value = light.raw[i];
        light.raw[i] =
            value < 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
    }
    return light;
}
