/* Prints all that a cooked model draws as JSON, for the tests of the importers. */
#include <stdio.h>

#include <swarf/json.h>

#include "asset/formats.h"

enum {
    MOST_PIXELS = 256 /* of a texture that is printed */
};

static sw_arena *arena;

static void print_numbers(const char *key, const float *numbers, int count)
{
    printf("\"%s\": [", key);
    for (int i = 0; i < count; i++) {
        printf("%s%.9g", i ? ", " : "", numbers[i]);
    }
    printf("], ");
}

#define NUMBERS(owner, field) \
    print_numbers(#field, (const float *)&(owner)->field, sizeof(owner)->field / (sizeof(float)))
#define NUMBER(owner, field) printf("\"" #field "\": %.9g, ", (double)(owner)->field)
#define NAME(owner) printf("\"name\": %s, ", sw_json_quote(arena, (owner)->name))
#define LIST(model, key, items, count, print) \
    print_list((model), (key), (items), (count), sizeof *(items), (print))

static void print_list(const sw_model *model, const char *key, const void *items, int count,
                       size_t size, void (*print)(const sw_model *model, const void *item))
{
    printf("\"%s\": [", key);
    for (int i = 0; i < count; i++) {
        printf("%s{", i ? ", " : "");
        print(model, (const char *)items + (size_t)i * size);
        printf("\"index\": %d}", i);
    }
    printf("], ");
}

static void print_vertex(const sw_model *model, const void *item)
{
    const sw_model_vertex *vertex = item;
    NUMBERS(vertex, position);
    NUMBERS(vertex, normal);
    NUMBERS(vertex, uv);
    NUMBERS(vertex, light_uv);
    float color[4];
    for (int i = 0; i < 4; i++) {
        color[i] = (float)vertex->color[i] / UINT16_MAX;
    }
    print_numbers("color", color, 4);
    if (model->tangent_count > 0) {
        print_numbers("tangent", model->tangents[vertex - model->vertices].raw, 4);
    }
}

static void print_lods(const sw_model *model, const sw_model_range *lods)
{
    printf("\"lods\": [");
    for (int lod = 0; lod < SW_MODEL_LODS; lod++) {
        printf("%s[", lod ? ", " : "");
        for (int i = 0; i < lods[lod].count; i++) {
            printf("%s%u", i ? ", " : "", model->indices[lods[lod].first + i]);
        }
        printf("]");
    }
    printf("], ");
}

static void print_mesh(const sw_model *model, const void *item)
{
    const sw_model_mesh *mesh = item;
    NUMBER(mesh, material);
    NUMBER(mesh, has_tangents);
    NUMBER(mesh, morphed);
    NUMBERS(mesh, bounds);
    print_lods(model, mesh->lods);
}

static void print_piece(const sw_model *model, const void *item)
{
    const sw_model_piece *piece = item;
    NAME(&model->parts[piece->part]);
    print_lods(model, piece->lods);
}

static void print_map(const sw_model *model, const void *item)
{
    const sw_model_map *map = item;
    NUMBER(map, texture);
    NUMBER(map, uv_set);
    NUMBERS(map, transform);
    if (map->texture < 0) {
        return;
    }
    const sw_model_texture *texture = &model->textures[map->texture];
    NAME(texture);
    NUMBER(texture, is_data);
    NUMBER(texture, nearest);
    NUMBER(texture, nearest_reduced);
    NUMBER(texture, no_mipmaps);
    printf("\"wrap\": [%d, %d], \"pixels\": [", texture->wrap[0], texture->wrap[1]);
    int count = texture->image.width * texture->image.height;
    for (int i = 0; count <= MOST_PIXELS && i < count; i++) {
        const uint8_t *pixel = &texture->image.pixels[4 * i];
        printf("%s[%d, %d, %d, %d]", i ? ", " : "", pixel[0], pixel[1], pixel[2], pixel[3]);
    }
    printf("], ");
}

static void print_material(const sw_model *model, const void *item)
{
    const sw_model_material *material = item;
    NAME(material);
    NUMBERS(material, color);
    NUMBERS(material, emissive);
    NUMBERS(material, finish_mean);
    NUMBER(material, roughness);
    NUMBER(material, metallic);
    NUMBER(material, normal_scale);
    NUMBER(material, occlusion_strength);
    NUMBER(material, transmission);
    NUMBER(material, alpha);
    LIST(model, "maps", material->maps, SW_MAP_COUNT, print_map);
}

static void print_delta(const sw_model *model, const void *item)
{
    const sw_model_delta *delta = item;
    (void)model;
    NUMBER(delta, vertex);
    NUMBERS(delta, position);
    NUMBERS(delta, normal);
}

static void print_morph(const sw_model *model, const void *item)
{
    const sw_model_morph *morph = item;
    NAME(morph);
    NUMBER(morph, weight);
    LIST(model, "deltas", morph->deltas, morph->delta_count, print_delta);
}

static void print_weights(const sw_model *model, const void *item)
{
    const sw_model_track *track = item;
    NAME(&model->morphs[track->joint]);
    print_numbers("times", track->times, track->key_count);
    print_numbers("values", track->values, track->key_count);
}

static void print_clip(const sw_model *model, const void *item)
{
    const sw_model_clip *clip = item;
    NAME(clip);
    NUMBER(clip, seconds);
    LIST(model, "weights", clip->morph_tracks, clip->morph_track_count, print_weights);
}

int main(int count, char **arguments)
{
    arena = sw_arena_create(NULL);
    sw_error error = {0};
    const sw_model *model = sw_model_load(arena, arguments[count - 1], &error);
    if (model) {
        printf("{");
        LIST(model, "vertices", model->vertices, model->vertex_count, print_vertex);
        LIST(model, "meshes", model->meshes, model->mesh_count, print_mesh);
        LIST(model, "pieces", model->pieces, model->piece_count, print_piece);
        LIST(model, "materials", model->materials, model->material_count, print_material);
        LIST(model, "morphs", model->morphs, model->morph_count, print_morph);
        LIST(model, "clips", model->clips, model->clip_count, print_clip);
        NUMBERS(model, lod_errors);
        printf("\"textures\": %d}\n", model->texture_count);
    }
    fputs(error.message, stderr);
    sw_arena_destroy(arena);
    return model == NULL;
}
