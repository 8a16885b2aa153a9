#include "sim/swarm/lattice.h"

#include <swarf/swarm.h>

#include <math.h>

enum {
    USUAL_NODES_ACROSS = 512,
    LAST_AREA = 255, /* any further areas share this number */
};

#define USUAL_SPACING 0.5f
/* Members squeeze through gaps this share of their width, which the lattice might else miss. */
#define SQUEEZE 0.75f
#define WIDEST 8192.0f

bool sw_lattice_create(sw_lattice *field, sw_arena *arena, sw_aabb bounds, float spacing,
                       float radius, sw_error *error)
{
    sw_vec3 size = glms_vec3_sub(bounds.max, bounds.min);
    spacing =
        sw_float_or(spacing, fmaxf(USUAL_SPACING, fmaxf(size.x, size.z) / USUAL_NODES_ACROSS));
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
        .nodes = SW_ARRAY(arena, sw_lattice_node, columns * rows),
        .columns = (int)columns,
        .rows = (int)rows,
        .origin = bounds.min,
        .size = size,
        .spacing = spacing,
        .per_metre = 1 / spacing,
        .radius = radius,
        .squeeze = SQUEEZE * radius,
        .reach = radius + 1.5f * spacing,
        .bare = SW_ARRAY(arena, float, columns *rows),
        .links = SW_ARRAY(arena, int, columns *rows),
    };
    sw_lattice_open(field, bounds.min.y);
    sw_lattice_keep(field);
    return true;
}

void sw_lattice_open(sw_lattice *field, float height)
{
    for (int node = 0; node < field->columns * field->rows; node++) {
        sw_vec3 at = glms_vec3_sub(sw_lattice_place(field, node), field->origin);
        float border = fminf(fminf(at.x, field->size.x - at.x), fminf(at.z, field->size.z - at.z));
        field->nodes[node] = (sw_lattice_node){fminf(border, field->reach), height};
    }
    field->changed = true;
}

void sw_lattice_keep(sw_lattice *field)
{
    for (int node = 0; node < field->columns * field->rows; node++) {
        field->bare[node] = field->nodes[node].clearance;
    }
}

void sw_lattice_clear(sw_lattice *field)
{
    for (int node = 0; node < field->columns * field->rows; node++) {
        field->nodes[node].clearance = field->bare[node];
    }
    field->changed = true;
}

sw_vec3 sw_lattice_place(const sw_lattice *field, int node)
{
    int row = node / field->columns;
    return sw_v3(field->origin.x + (node - row * field->columns) * field->spacing,
                 field->nodes[node].height, field->origin.z + row * field->spacing);
}

static int column_at(const sw_lattice *field, float x)
{
    return (int)sw_lattice_clamp((x - field->origin.x) * field->per_metre + 0.5f, 0,
                                 field->columns - 1);
}

static int row_at(const sw_lattice *field, float z)
{
    return (int)sw_lattice_clamp((z - field->origin.z) * field->per_metre + 0.5f, 0,
                                 field->rows - 1);
}

void sw_lattice_block(sw_lattice *field, sw_vec3 center, sw_vec3 half_size, float yaw, float radius)
{
    sw_vec3 forward = sw_vec3_forward(yaw, 0);
    sw_vec3 right = sw_vec3_right(yaw);
    float reach = glms_vec3_norm(sw_vec3_flat(half_size)) + radius + field->reach;
    for (int row = row_at(field, center.z - reach); row <= row_at(field, center.z + reach); row++) {
        int last = row * field->columns + column_at(field, center.x + reach);
        for (int node = row * field->columns + column_at(field, center.x - reach); node <= last;
             node++) {
            sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(sw_lattice_place(field, node), center));
            float x = fabsf(glms_vec3_dot(offset, right)) - half_size.x;
            float z = fabsf(glms_vec3_dot(offset, forward)) - half_size.z;
            float distance = (x > 0 && z > 0 ? sqrtf(x * x + z * z) : fmaxf(x, z)) - radius;
            /* However thin the obstacle, the nodes that are nearest to it must be blocked. */
            if (distance <= field->spacing / 2) {
                distance = fminf(distance, 0.9f * field->squeeze);
            }
            field->nodes[node].clearance = fminf(field->nodes[node].clearance, distance);
        }
    }
    field->changed = true;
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
            sw_lattice_node *next = &field->nodes[node + steps[i]];
            if (!next->area && next->clearance >= field->squeeze) {
                next->area = area;
                field->links[count++] = node + steps[i];
            }
        }
    }
}

void sw_lattice_find_areas(sw_lattice *field)
{
    int count = field->columns * field->rows;
    for (int node = 0; node < count; node++) {
        sw_lattice_node *at = &field->nodes[node];
        *at = (sw_lattice_node){at->clearance, at->height, .sheer = at->sheer};
    }
    int areas = 0;
    for (int node = 0; node < count; node++) {
        if (!field->nodes[node].area && field->nodes[node].clearance >= field->squeeze) {
            areas++;
            flood_area(field, node, (uint8_t)sw_int_min(areas, LAST_AREA));
        }
    }
}

static const sw_lattice_node *clearest(sw_lattice_spot spot)
{
    const sw_lattice_node *near = spot.near + (spot.near[1].clearance > spot.near[0].clearance);
    const sw_lattice_node *far = spot.far + (spot.far[1].clearance > spot.far[0].clearance);
    return far->clearance > near->clearance ? far : near;
}

uint8_t sw_lattice_area(sw_lattice_spot spot)
{
    return clearest(spot)->area;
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
    return weights > 0 ? sum / weights : clearest(spot)->height;
}

int sw_lattice_nearest(const sw_lattice *field, sw_vec3 place, uint8_t area)
{
    int column = column_at(field, place.x);
    int row = row_at(field, place.z);
    /* From far outside or above, all nodes are about as near, and all would be searched. */
    sw_vec3 middle = sw_lattice_place(field, row * field->columns + column);
    place = glms_vec3_add(middle, glms_vec3_clamp(glms_vec3_sub(place, middle), -4, 4));
    int best = 0;
    float least = INFINITY;
    int rings = sw_int_max(field->columns, field->rows);
    for (int ring = 0; ring < rings && (ring - 1) * field->spacing < sqrtf(least); ring++) {
        for (int z = sw_int_max(row - ring, 0); z <= row + ring && z < field->rows; z++) {
            int stride = z == row - ring || z == row + ring ? 1 : 2 * ring;
            for (int x = column - ring; x <= column + ring && x < field->columns; x += stride) {
                int node = z * field->columns + x;
                if (x < 0 || field->nodes[node].clearance < field->squeeze ||
                    (area && field->nodes[node].area != area)) {
                    continue;
                }
                float distance = glms_vec3_distance2(sw_lattice_place(field, node), place);
                best = distance < least ? node : best;
                least = fminf(least, distance);
            }
        }
    }
    return best;
}
