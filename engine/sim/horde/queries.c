/* Questions about a swarm's members, and its debug view. */
#include "sim/horde/swarm.h"

#include <swarf/collide.h>

enum {
    DEBUG_NODES = 24 /* each way from the first target */
};

/* A sphere's way through the swarm, and what it has found. */
typedef struct search {
    const sw_swarm *swarm;
    sw_ray ray;
    float radius;
    sw_member *members; /* for an overlap, or else... */
    sw_swarm_hit *hits; /* ...for a cast */
    int count, capacity;
} search;

static void keep_in_order(search *self, sw_swarm_hit hit)
{
    int place = self->count;
    for (; place > 0 && self->hits[place - 1].distance > hit.distance; place--) {
        if (place < self->capacity) {
            self->hits[place] = self->hits[place - 1];
        }
    }
    if (place < self->capacity) {
        self->hits[place] = hit;
        self->count = sw_int_min(self->count + 1, self->capacity);
    }
}

static void try_walker(search *self, int i)
{
    const sw_swarm *swarm = self->swarm;
    if (!swarm->ids[i].id) {
        return;
    }
    float radius = swarm->desc.radius;
    sw_vec3 feet = sw_walker_feet(swarm, i);
    sw_capsule grown = {sw_vec3_raise(feet, radius),
                        sw_vec3_raise(feet, fmaxf(swarm->desc.height - radius, radius)),
                        radius + self->radius};
    sw_ray_hit hit;
    if (self->members) {
        if (self->count < self->capacity &&
            sw_collide_sphere_capsule((sw_sphere){self->ray.origin}, grown, NULL)) {
            self->members[self->count++] = swarm->ids[i];
        }
    } else if (sw_collide_ray_capsule(self->ray, grown, &hit)) {
        sw_vec3 core = sw_collide_nearest_on_segment(grown.a, grown.b, hit.point);
        sw_vec3 point = glms_vec3_add(core, sw_vec3_limit(glms_vec3_sub(hit.point, core), radius));
        keep_in_order(self, (sw_swarm_hit){swarm->ids[i], hit.distance, point});
    }
}

/* Tries the walkers in the bins along the ray, row by row, and then the strays. */
static int run_search(search *self)
{
    const sw_swarm *swarm = self->swarm;
    const sw_grid *grid = &swarm->grid;
    sw_vec3 from = self->ray.origin;
    sw_vec3 move = glms_vec3_scale(self->ray.direction, self->ray.length);
    /* A member's own radius, and the radius that it may have moved since it was sorted. */
    float reach = self->radius + 2.1f * swarm->desc.radius;
    int last_row = sw_grid_row(grid, from.z + fmaxf(move.z, 0) + reach);
    for (int row = sw_grid_row(grid, from.z + fminf(move.z, 0) - reach); row <= last_row; row++) {
        float enter = 0;
        float leave = 1;
        if (fabsf(move.z) > reach) {
            float near = grid->origin_z + row / grid->per_metre - reach - from.z;
            enter = glm_clamp(near / move.z, 0, 1);
            leave = glm_clamp((near + 1 / grid->per_metre + 2 * reach) / move.z, 0, 1);
        }
        const int *starts = &grid->starts[row * grid->columns];
        int first = sw_grid_column(grid, from.x + fminf(enter * move.x, leave * move.x) - reach);
        int last = sw_grid_column(grid, from.x + fmaxf(enter * move.x, leave * move.x) + reach);
        for (int i = starts[first]; i < starts[last + 1]; i++) {
            if (!swarm->is_stray[i]) {
                try_walker(self, i);
            }
        }
    }
    for (int i = 0; i < swarm->stray_count; i++) {
        try_walker(self, swarm->strays[i]);
    }
    return self->count;
}

int sw_swarm_overlap(const sw_swarm *swarm, sw_vec3 center, float radius, sw_member *members,
                     int capacity)
{
    return run_search(&(search){swarm, {center}, radius, .members = members, .capacity = capacity});
}

int sw_swarm_cast(const sw_swarm *swarm, sw_vec3 from, sw_vec3 to, float radius, sw_swarm_hit *hits,
                  int capacity)
{
    sw_ray ray = {from, sw_vec3_direction(from, to), glms_vec3_distance(from, to)};
    return run_search(&(search){swarm, ray, radius, .hits = hits, .capacity = capacity});
}

static void draw_node(const sw_lattice *field, int index, sw_snapshot *out)
{
    const sw_lattice_node *node = &field->nodes[index];
    sw_vec3 at = sw_vec3_raise(sw_lattice_place(field, index), 0.05f);
    if (node->clearance < field->squeeze) {
        sw_snapshot_add_line(out, at, sw_vec3_raise(at, 0.3f), (sw_color){1, 0.2f, 0.2f, 1});
        return;
    }
    sw_vec3 flow = glms_vec3_normalize(sw_v3(node->flow_x, 0, node->flow_z));
    sw_color color = node->sees_goal ? (sw_color){1, 1, 1, 0.5f} : (sw_color){0.3f, 0.8f, 1, 0.8f};
    sw_snapshot_add_line(out, at, sw_vec3_along(at, flow, 0.6f * field->spacing), color);
}

void sw_swarm_debug(const sw_swarm *swarm, sw_snapshot *out)
{
    const sw_lattice *field = &swarm->field;
    int column = swarm->flow.goal_x[0];
    int row = swarm->flow.goal_z[0];
    int last_column = sw_int_min(column + DEBUG_NODES, field->columns - 1);
    int last_row = out->debug ? sw_int_min(row + DEBUG_NODES, field->rows - 1) : -1;
    for (int z = sw_int_max(row - DEBUG_NODES, 0); z <= last_row; z++) {
        for (int x = sw_int_max(column - DEBUG_NODES, 0); x <= last_column; x++) {
            for (int node = z * field->columns + x; node; node = field->floors[node].next) {
                draw_node(field, node, out);
            }
        }
    }
}
