/* A swarm's field: its making, its obstacles and areas, and the questions about it. */
#include "sim/horde/swarm.h"

#include <string.h>

enum {
    USUAL_NODES_ACROSS = 512,
    LAST_AREA = 255, /* any further areas share this number */
};

#define USUAL_SPACING 0.5f
/* Members squeeze through gaps this share of their width, which the lattice might else miss. */
#define SQUEEZE 0.75f
#define WIDEST 8192.0f

static void *grow(const sw_lattice *field, const void *items, size_t size, int capacity)
{
    void *grown = sw_arena_allocate(field->arena, (size_t)capacity, size);
    return items ? memcpy(grown, items, size * (size_t)field->count) : grown;
}

void sw_lattice_resize(sw_lattice *field, int count)
{
    if (count > field->capacity) {
        int capacity = sw_int_max(count, field->capacity + field->capacity / 2);
        field->nodes = grow(field, field->nodes, sizeof *field->nodes, capacity);
        field->floors = grow(field, field->floors, sizeof *field->floors, capacity);
        field->bare = grow(field, field->bare, sizeof *field->bare, capacity);
        field->still = grow(field, field->still, sizeof *field->still, capacity);
        field->links = grow(field, field->links, sizeof *field->links, capacity);
        field->marks = grow(field, field->marks, sizeof *field->marks, capacity);
        field->capacity = capacity;
    }
    field->count = count;
    field->stacked = count > field->cells;
}

bool sw_lattice_create(sw_lattice *field, sw_arena *arena, const sw_swarm_desc *desc,
                       sw_error *error)
{
    sw_vec3 size = glms_vec3_sub(desc->bounds.max, desc->bounds.min);
    float spacing = sw_float_or(desc->cell_size,
                                fmaxf(USUAL_SPACING, fmaxf(size.x, size.z) / USUAL_NODES_ACROSS));
    float columns = ceilf(size.x / spacing) + 1;
    float rows = ceilf(size.z / spacing) + 1;
    if (!(columns >= 3 && rows >= 3 && spacing > 0 && isfinite(size.y))) {
        return sw_error_set(error, "a swarm's field of %g by %g m is too small for cells of %g m",
                            size.x, size.z, spacing);
    }
    if (columns * rows > SW_MAX_SWARM_CELLS || fmaxf(size.x, size.z) > WIDEST) {
        return sw_error_set(error,
                            "a swarm's field of %g by %g m is over %g m across, or has over %d "
                            "cells of %g m",
                            size.x, size.z, WIDEST, SW_MAX_SWARM_CELLS, spacing);
    }
    *field = (sw_lattice){
        .arena = arena,
        .columns = (int)columns,
        .rows = (int)rows,
        .cells = (int)(columns * rows),
        .origin = desc->bounds.min,
        .size = size,
        .spacing = spacing,
        .per_metre = 1 / spacing,
        .last_x = columns - 1.01f,
        .last_z = rows - 1.01f,
        .radius = desc->radius,
        .height = desc->height,
        .step_height = desc->step_height,
        .squeeze = SQUEEZE * desc->radius,
        .reach = desc->radius + 1.5f * spacing,
        .rise = fmaxf(2 * desc->step_height, 1.5f * spacing),
    };
    sw_lattice_open(field, desc->bounds.min.y);
    sw_lattice_keep(field);
    return true;
}

void sw_lattice_open(sw_lattice *field, float height)
{
    sw_lattice_resize(field, field->cells);
    for (int node = 0; node < field->count; node++) {
        sw_vec3 at = glms_vec3_sub(sw_lattice_place(field, node), field->origin);
        float border = fminf(fminf(at.x, field->size.x - at.x), fminf(at.z, field->size.z - at.z));
        field->nodes[node] = (sw_lattice_node){fminf(border, field->reach), height};
        field->floors[node].next = 0;
    }
    field->changed = true;
}

void sw_lattice_keep(sw_lattice *field)
{
    for (int node = 0; node < field->count; node++) {
        field->bare[node] = field->still[node] = field->nodes[node].clearance;
    }
    sw_lattice_obstruct(field, field->movers);
    field->history = (sw_hash){0};
    sw_hash_bytes(&field->history, field->bare, (size_t)field->count * sizeof *field->bare);
}

void sw_swarm_clear_obstacles(sw_swarm *swarm)
{
    sw_lattice *field = &swarm->field;
    for (int node = 0; node < field->count; node++) {
        field->still[node] = field->bare[node];
    }
    sw_lattice_obstruct(field, field->movers);
    sw_hash_text(&field->history, "cleared");
    field->changed = true;
}

sw_vec3 sw_lattice_place(const sw_lattice *field, int node)
{
    int cell = sw_lattice_cell(field, node);
    int row = cell / field->columns;
    return sw_v3(field->origin.x + (cell - row * field->columns) * field->spacing,
                 field->nodes[node].height, field->origin.z + row * field->spacing);
}

static int column_at(const sw_lattice *field, float x)
{
    return (int)glm_clamp((x - field->origin.x) * field->per_metre + 0.5f, 0, field->columns - 1);
}

static int row_at(const sw_lattice *field, float z)
{
    return (int)glm_clamp((z - field->origin.z) * field->per_metre + 0.5f, 0, field->rows - 1);
}

int sw_lattice_floor_at(const sw_lattice *field, int cell, float y)
{
    int best = cell;
    for (int node = field->floors[cell].next; node; node = field->floors[node].next) {
        float height = field->nodes[node].height;
        float other = field->nodes[best].height;
        bool higher_wins = fmaxf(height, other) <= y + field->rise;
        best = (height > other) == higher_wins ? node : best;
    }
    return best;
}

static int node_under(const sw_lattice *field, sw_vec3 place)
{
    int cell = row_at(field, place.z) * field->columns + column_at(field, place.x);
    return field->stacked ? sw_lattice_floor_at(field, cell, place.y) : cell;
}

void sw_lattice_copy_square(const sw_lattice *field, int cell, float y, sw_lattice_square *out)
{
    for (int i = 0; i < SW_COUNT(out->corners); i++) {
        int node = sw_lattice_floor_at(field, cell + i / 2 * field->columns + i % 2, y);
        out->corners[i] = field->nodes[node];
        if (fabsf(field->nodes[node].height - y) > field->rise) {
            out->corners[i] = (sw_lattice_node){-field->spacing / 2, y};
            out->corners[0].sheer = true;
        }
    }
}

/* Finds any place among the nodes of the floor that it is over. */
static sw_lattice_spot find(const sw_lattice *field, sw_vec3 place, sw_lattice_square *square)
{
    float y = field->stacked ? field->nodes[node_under(field, place)].height : 0;
    return sw_lattice_locate(field, place.x, y, place.z, square);
}

/* Returns the clearance that a box leaves at a node, with `radius` added all round. */
static float clearance_from(const sw_lattice *field, int node, sw_nav_gate box, float radius)
{
    sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(sw_lattice_place(field, node), box.center));
    float x = fabsf(glms_vec3_dot(offset, sw_vec3_right(box.yaw))) - box.half_size.x;
    float z = fabsf(glms_vec3_dot(offset, sw_vec3_forward(box.yaw, 0))) - box.half_size.z;
    float distance = (x > 0 && z > 0 ? sqrtf(x * x + z * z) : fmaxf(x, z)) - radius;
    /* However thin the obstacle, the nodes that are nearest to it must be blocked. */
    return distance <= field->spacing / 2 ? fminf(distance, 0.9f * field->squeeze) : distance;
}

/* Blocks all within `radius` of a box. A mover blocks the floors on which a member would run into
 * it, and anything else the floor that its middle is over. */
static void obstruct(sw_lattice *field, sw_nav_gate box, float radius, bool mover)
{
    sw_vec3 center = box.center;
    float reach = glms_vec3_norm(sw_vec3_flat(box.half_size)) + radius + field->reach;
    float top = center.y + box.half_size.y - field->step_height;
    float base = mover ? top - field->rise : field->nodes[node_under(field, center)].height;
    for (int row = row_at(field, center.z - reach); row <= row_at(field, center.z + reach); row++) {
        int last = row * field->columns + column_at(field, center.x + reach);
        for (int cell = row * field->columns + column_at(field, center.x - reach); cell <= last;
             cell++) {
            int node = sw_lattice_floor_at(field, cell, base);
            sw_lattice_node *at = &field->nodes[node];
            if (mover ? at->height > top || at->height + field->height < center.y - box.half_size.y
                      : field->stacked &&
                            fabsf(at->height - base) > field->height + box.half_size.y) {
                continue;
            }
            float clearance = clearance_from(field, node, box, radius);
            at->clearance = fminf(at->clearance, clearance);
            field->still[node] = fminf(field->still[node], mover ? INFINITY : clearance);
        }
    }
}

static void block(sw_lattice *field, sw_vec3 center, sw_vec3 half_size, float yaw, float radius)
{
    obstruct(field, (sw_nav_gate){center, half_size, yaw}, radius, false);
    SW_HASH(&field->history, SW_XYZ(center), SW_XYZ(half_size), yaw, radius);
    field->changed = true;
}

static uint64_t hash_clearances(const sw_lattice *field)
{
    sw_hash hash = {0};
    for (int node = 0; node < field->count; node++) {
        if (field->nodes[node].clearance != field->still[node]) {
            SW_HASH(&hash, node, field->nodes[node].clearance);
        }
    }
    return hash.value;
}

void sw_lattice_obstruct(sw_lattice *field, const sw_obstacles *movers)
{
    uint64_t before = hash_clearances(field);
    field->movers = movers;
    for (int node = 0; node < field->count; node++) {
        field->nodes[node].clearance = field->still[node];
    }
    for (int i = 0; movers && i < movers->count; i++) {
        if (movers->items[i].present) {
            obstruct(field, movers->items[i].box, 0, true);
        }
    }
    /* One that moves overhead must not have the whole flow worked out again and again. */
    field->changed |= hash_clearances(field) != before;
}

static void flood_area(sw_lattice *field, int start, uint8_t area)
{
    const int steps[] = {-1, 1, -field->columns, field->columns};
    int count = 0;
    field->links[count++] = start;
    field->nodes[start].area = area;
    while (count > 0) {
        int node = field->links[--count];
        for (int i = 0; i < SW_COUNT(steps); i++) {
            int beside = sw_lattice_beside(field, node, steps[i]);
            sw_lattice_node *next = &field->nodes[beside];
            if (!next->area && next->clearance >= field->squeeze) {
                next->area = area;
                field->links[count++] = beside;
            }
        }
    }
}

static bool is_plain(const sw_lattice *field, int node)
{
    const sw_lattice_node *at = &field->nodes[node];
    bool plain = !field->stacked && !at->sheer && at->clearance >= field->radius;
    for (int i = 1; plain && i < 4; i++) {
        const sw_lattice_node *corner = &at[i / 2 * field->columns + i % 2];
        plain = corner->clearance >= field->radius && corner->height == at->height;
    }
    return plain;
}

void sw_lattice_find_areas(sw_lattice *field)
{
    for (int node = 0; node < field->count; node++) {
        sw_lattice_node *at = &field->nodes[node];
        *at = (sw_lattice_node){at->clearance, at->height, .sheer = at->sheer,
                                .plain = is_plain(field, node)};
    }
    int areas = 0;
    for (int node = 0; node < field->count; node++) {
        if (!field->nodes[node].area && field->nodes[node].clearance >= field->squeeze) {
            areas++;
            flood_area(field, node, (uint8_t)sw_int_min(areas, LAST_AREA));
        }
    }
}

const sw_lattice_node *sw_lattice_clearest(sw_lattice_spot spot)
{
    const sw_lattice_node *near = spot.near + (spot.near[1].clearance > spot.near[0].clearance);
    const sw_lattice_node *far = spot.far + (spot.far[1].clearance > spot.far[0].clearance);
    return far->clearance > near->clearance ? far : near;
}

uint8_t sw_lattice_area(const sw_lattice *field, sw_vec3 place)
{
    sw_lattice_square square;
    return sw_lattice_clearest(find(field, place, &square))->area;
}

float sw_lattice_sheer_height(const sw_lattice *field, sw_lattice_spot spot)
{
    const sw_lattice_node *corners[] = {spot.near, spot.near + 1, spot.far, spot.far + 1};
    float sum = 0;
    float weights = 0;
    for (int i = 0; i < SW_COUNT(corners); i++) {
        if (corners[i]->clearance >= field->squeeze) {
            float weight = (i & 1 ? spot.x : 1 - spot.x) * (i & 2 ? spot.z : 1 - spot.z);
            sum += weight * corners[i]->height;
            weights += weight;
        }
    }
    return weights > 0 ? sum / weights : sw_lattice_clearest(spot)->height;
}

int sw_lattice_nearest(const sw_lattice *field, sw_vec3 place, uint8_t area)
{
    int column = column_at(field, place.x);
    int row = row_at(field, place.z);
    /* From far outside or above, all nodes are about as near, and all would be searched. */
    sw_vec3 middle = sw_lattice_place(field, node_under(field, place));
    place = glms_vec3_add(middle, glms_vec3_clamp(glms_vec3_sub(place, middle), -4, 4));
    int best = 0;
    float least = INFINITY;
    int rings = sw_int_max(field->columns, field->rows);
    for (int ring = 0; ring < rings && (ring - 1) * field->spacing < sqrtf(least); ring++) {
        for (int z = sw_int_max(row - ring, 0); z <= row + ring && z < field->rows; z++) {
            int stride = z == row - ring || z == row + ring ? 1 : 2 * ring;
            for (int x = column - ring; x <= column + ring && x < field->columns; x += stride) {
                /* The cell whose number is zero is a corner, and never free. */
                for (int node = x < 0 ? 0 : z * field->columns + x; node;
                     node = field->floors[node].next) {
                    const sw_lattice_node *at = &field->nodes[node];
                    if (at->clearance >= field->squeeze && (!area || at->area == area)) {
                        float distance = glms_vec3_distance2(sw_lattice_place(field, node), place);
                        best = distance < least ? node : best;
                        least = fminf(least, distance);
                    }
                }
            }
        }
    }
    return best;
}

void sw_swarm_block_circle(sw_swarm *swarm, sw_vec3 center, float radius)
{
    block(&swarm->field, center, sw_v3(0, 0, 0), 0, radius);
}

void sw_swarm_block_box(sw_swarm *swarm, sw_vec3 center, sw_vec3 half_size, float yaw)
{
    block(&swarm->field, center, half_size, yaw, 0);
}

float sw_swarm_ground(const sw_swarm *swarm, sw_vec3 place)
{
    sw_lattice_square square;
    sw_lattice_spot spot = find(&swarm->field, place, &square);
    return sw_lattice_height(&swarm->field, spot);
}

bool sw_swarm_is_free(const sw_swarm *swarm, sw_vec3 place)
{
    sw_lattice_square square;
    sw_lattice_spot spot = find(&swarm->field, place, &square);
    return SW_LATTICE_AT(spot, clearance) >= swarm->field.squeeze;
}

bool sw_swarm_is_reachable(const sw_swarm *swarm, sw_vec3 place)
{
    return sw_swarm_is_free(swarm, place) &&
           (swarm->field.changed || swarm->flow.reaches[sw_lattice_area(&swarm->field, place)]);
}

bool sw_swarm_connected(sw_swarm *swarm, sw_vec3 from, sw_vec3 to)
{
    sw_lattice *field = &swarm->field;
    /* This spoils the flow, which the next step redoes after a change anyway. */
    if (field->changed) {
        sw_lattice_find_areas(field);
    }
    return sw_swarm_is_free(swarm, from) && sw_swarm_is_free(swarm, to) &&
           sw_lattice_area(field, from) == sw_lattice_area(field, to);
}

sw_vec3 sw_swarm_nearest_free(const sw_swarm *swarm, sw_vec3 place)
{
    if (sw_swarm_is_free(swarm, place)) {
        return sw_v3(place.x, sw_swarm_ground(swarm, place), place.z);
    }
    return sw_lattice_place(&swarm->field, sw_lattice_nearest(&swarm->field, place, 0));
}
