#include "view/render/floor.h"

#include <string.h>

enum {
    MAX_CELLS_A_SIDE = 512,
    MAX_STOREYS = 1 << 20, /* of all cells together */
};

static const float SMALLEST_CELL = 0.4f;
static const float STEEPEST = 0.6f;     /* the least upward part of a floor's normal */
static const float SAME_STOREY = 0.25f; /* metres; of two surfaces this close, the upper is kept */
static const float FOOT_DEPTH = 0.6f;   /* how far above a point its floor may be */
static const float STEP_HEIGHT = 0.7f;  /* neighbouring cells that differ more are not blended */

struct sw_floor {
    sw_vec2 corner;
    float cell_size, cells_per_metre;
    int columns, rows;
    int *first; /* a storey of each cell, or zero */
    sw_floor_cell *storeys;
    int storey_count, capacity;
};

static void add_storey(sw_floor *floor, sw_arena *arena, int cell, sw_floor_cell storey)
{
    for (int i = floor->first[cell]; i; i = floor->storeys[i].next) {
        sw_floor_cell *known = &floor->storeys[i];
        if (fabsf(known->height - storey.height) < SAME_STOREY) {
            storey.next = known->next;
            *known = storey.height > known->height ? storey : *known;
            return;
        }
    }
    if (floor->storey_count < MAX_STOREYS) {
        storey.next = floor->first[cell];
        floor->first[cell] = floor->storey_count;
        SW_APPEND(arena, floor->storeys, floor->storey_count, floor->capacity, storey);
    }
}

static sw_floor_cell storey_at(const sw_model_vertex *const corners[3], sw_vec3 shares,
                               const sw_image *light_map)
{
    sw_floor_cell storey = {.baked = light_map != NULL};
    sw_vec2 uv = {0};
    for (int i = 0; i < 3; i++) {
        storey.height += corners[i]->position.y * shares.raw[i];
        uv = glms_vec2_muladds(corners[i]->light_uv, shares.raw[i], uv);
    }
    if (light_map) {
        int x = (int)(glm_clamp(uv.x, 0, 0.99999f) * (float)light_map->width);
        int y = (int)(glm_clamp(uv.y, 0, 0.99999f) * (float)light_map->height);
        memcpy(storey.light, sw_image_pixel(light_map, x, y), sizeof storey.light);
    }
    return storey;
}

/* Returns where a point is on the grid, on which the cells' centres are whole numbers. */
static sw_vec2 on_grid(const sw_floor *floor, sw_vec3 point)
{
    return (sw_vec2){{(point.x - floor->corner.x) * floor->cells_per_metre,
                      (point.z - floor->corner.y) * floor->cells_per_metre}};
}

static void add_triangle(sw_floor *floor, sw_arena *arena, const sw_model_vertex *const corners[3],
                         const sw_image *light_map)
{
    sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(corners[1]->position, corners[0]->position),
                                     glms_vec3_sub(corners[2]->position, corners[0]->position));
    if (normal.y <= STEEPEST * glms_vec3_norm(normal)) {
        return;
    }
    sw_vec2 a = on_grid(floor, corners[0]->position);
    sw_vec2 b = on_grid(floor, corners[1]->position);
    sw_vec2 c = on_grid(floor, corners[2]->position);
    sw_vec2 low = glms_vec2_minv(a, glms_vec2_minv(b, c));
    sw_vec2 high = glms_vec2_maxv(a, glms_vec2_maxv(b, c));
    b = glms_vec2_sub(b, a);
    c = glms_vec2_sub(c, a);
    float area = glms_vec2_cross(b, c);
    int last_row = (int)fminf(high.y, (float)floor->rows - 1);
    int last_column = (int)fminf(high.x, (float)floor->columns - 1);
    for (int row = (int)fmaxf(ceilf(low.y), 0); row <= last_row; row++) {
        for (int column = (int)fmaxf(ceilf(low.x), 0); column <= last_column; column++) {
            sw_vec2 at = {{(float)column - a.x, (float)row - a.y}};
            float second = glms_vec2_cross(at, c) / area;
            float third = glms_vec2_cross(b, at) / area;
            sw_vec3 shares = sw_v3(1 - second - third, second, third);
            if (glms_vec3_min(shares) > -1e-4f) {
                add_storey(floor, arena, row * floor->columns + column,
                           storey_at(corners, shares, light_map));
            }
        }
    }
}

sw_floor *sw_floor_create(sw_arena *arena, const sw_model *model)
{
    sw_floor *floor = SW_NEW(arena, sw_floor);
    sw_vec3 size = glms_vec3_sub(model->bounds.max, model->bounds.min);
    floor->cell_size = fmaxf(SMALLEST_CELL, fmaxf(size.x, size.z) / MAX_CELLS_A_SIDE);
    floor->cells_per_metre = 1 / floor->cell_size;
    floor->corner = (sw_vec2){
        {model->bounds.min.x + floor->cell_size / 2, model->bounds.min.z + floor->cell_size / 2}};
    floor->columns = (int)glm_clamp(size.x * floor->cells_per_metre, 0, MAX_CELLS_A_SIDE) + 1;
    floor->rows = (int)glm_clamp(size.z * floor->cells_per_metre, 0, MAX_CELLS_A_SIDE) + 1;
    floor->first = SW_ARRAY(arena, int, floor->columns * floor->rows);
    floor->capacity = floor->columns * floor->rows + 1;
    floor->storeys = SW_ARRAY(arena, sw_floor_cell, floor->capacity);
    floor->storey_count = 1;

    for (int i = 0; i < model->mesh_count; i++) {
        const sw_model_mesh *mesh = &model->meshes[i];
        const uint32_t *indices = model->indices + mesh->lods[0].first;
        for (int at = 0; at + 2 < mesh->lods[0].count; at += 3) {
            const sw_model_vertex *const corners[3] = {&model->vertices[indices[at]],
                                                       &model->vertices[indices[at + 1]],
                                                       &model->vertices[indices[at + 2]]};
            add_triangle(floor, arena, corners, mesh->light_mapped ? &model->light_map : NULL);
        }
    }
    return floor;
}

static const sw_floor_cell *storey_under(const sw_floor *floor, int column, int row, float height)
{
    if (column < 0 || row < 0 || column >= floor->columns || row >= floor->rows) {
        return NULL;
    }
    const sw_floor_cell *best = NULL;
    for (int i = floor->first[row * floor->columns + column]; i; i = floor->storeys[i].next) {
        const sw_floor_cell *storey = &floor->storeys[i];
        if (storey->height <= height + FOOT_DEPTH && (!best || storey->height > best->height)) {
            best = storey;
        }
    }
    return best;
}

static bool near_grid(const sw_floor *floor, sw_vec2 at)
{
    return at.x > -1 && at.y > -1 && at.x < (float)floor->columns && at.y < (float)floor->rows;
}

const sw_floor_cell *sw_floor_nearest(const sw_floor *floor, sw_vec3 point)
{
    sw_vec2 at = on_grid(floor, point);
    if (!near_grid(floor, at)) {
        return NULL;
    }
    return storey_under(floor, (int)(at.x + 0.5f), (int)(at.y + 0.5f), point.y);
}

static sw_vec4 light_of(const sw_floor_cell *storey, sw_vec3 unbaked)
{
    if (!storey->baked) {
        return glms_vec4(unbaked, 1);
    }
    const uint8_t *light = storey->light;
    sw_vec3 root = glms_vec3_scale(sw_v3(light[0], light[1], light[2]), 2.0f / 255);
    return glms_vec4(glms_vec3_mul(root, root), (float)light[3] / 255);
}

bool sw_floor_sample(const sw_floor *floor, sw_vec3 point, sw_vec3 unbaked, sw_floor_spot *out)
{
    sw_vec2 at = on_grid(floor, point);
    if (!near_grid(floor, at)) {
        return false;
    }
    int column = (int)(at.x + 1) - 1;
    int row = (int)(at.y + 1) - 1;
    const sw_floor_cell *around[4];
    const sw_floor_cell *top = NULL;
    for (int i = 0; i < 4; i++) {
        around[i] = storey_under(floor, column + i % 2, row + i / 2, point.y);
        top = around[i] && (!top || around[i]->height > top->height) ? around[i] : top;
    }
    if (!top) {
        return false;
    }
    float heights[4];
    sw_vec4 light = glms_vec4_zero();
    *out = (sw_floor_spot){0};
    for (int i = 0; i < 4; i++) {
        const sw_floor_cell *storey = around[i] ? around[i] : top;
        int far_column = column + 1 - i % 2;
        int far_row = row + 1 - i / 2;
        float weight = fabsf(at.x - (float)far_column) * fabsf(at.y - (float)far_row);
        heights[i] = top->height - storey->height < STEP_HEIGHT ? storey->height : top->height;
        out->height += heights[i] * weight;
        light = glms_vec4_muladds(light_of(storey, unbaked), weight, light);
    }
    out->slope.x = (heights[1] + heights[3] - heights[0] - heights[2]) * floor->cells_per_metre / 2;
    out->slope.y = (heights[2] + heights[3] - heights[0] - heights[1]) * floor->cells_per_metre / 2;
    out->light = glms_vec3(light);
    out->sun = light.w;
    return true;
}
