/* One tick of a swarm, in three rounds of tasks. Within a round no task reads what another writes,
 * so the result does not depend on the threads. */
#include "sim/horde/swarm.h"

#include <limits.h>
#include <string.h>

enum {
    MEMBERS_A_TASK = 8 * SW_BATCH,
    TICKS_A_WAVE = 20,
    LEAST_FLOW_BUDGET = 2048, /* nodes a tick */
    AREA_SAMPLES = 64,
};

/* The share of its overlaps by which a member gives way in a tick. At a quarter, a packed crowd
 * shivers. */
#define STIFFNESS 0.16f
/* A member stops when those ahead overlap it by this many radii in all. Pushing alone could not
 * hold back a crowd that is hundreds deep; this way no pressure builds up in it. */
#define STOPPING_OVERLAP 0.45f
/* The most, in radians, that a member's heading differs from the flow. */
#define SWAY 0.08f
/* A move that ends with less than this share of the field's squeeze is taken back. */
#define TIGHTEST 0.95f
#define TINY 1e-6f

typedef struct point {
    float x, z;
} point;

static point shorten(point v, float length)
{
    float squared = v.x * v.x + v.z * v.z;
    float scale = squared > length * length ? length / sqrtf(squared) : 1;
    return (point){v.x * scale, v.z * scale};
}

/* Returns zero if members seem to be in the area of a goal, or else an area that they are in. */
static uint8_t stranded_area(const sw_swarm *swarm, const int *goals)
{
    uint8_t chosen = 0;
    for (int i = 0; i < swarm->count; i += 1 + swarm->count / AREA_SAMPLES) {
        sw_vec3 feet = sw_walker_feet(swarm, i);
        uint8_t area = swarm->ids[i].id ? sw_lattice_area(&swarm->field, feet) : 0;
        for (int k = 0; area && k < swarm->target_count; k++) {
            if (area == swarm->field.nodes[goals[k]].area) {
                return 0;
            }
        }
        chosen = area ? area : chosen;
    }
    return chosen;
}

static void find_goals(const sw_swarm *swarm, uint8_t area, int *goals)
{
    for (int i = 0; i < swarm->target_count; i++) {
        goals[i] = sw_lattice_nearest(&swarm->field, swarm->targets[i].position, area);
    }
}

static void advance_flow(sw_swarm *swarm, int budget)
{
    if (swarm->flow.queued == 0) {
        int goals[SW_MAX_SWARM_TARGETS] = {0};
        find_goals(swarm, 0, goals);
        uint8_t area = stranded_area(swarm, goals);
        if (area) {
            find_goals(swarm, area, goals);
        }
        if (memcmp(goals, swarm->flow.goals, sizeof goals) != 0) {
            sw_flow_begin(&swarm->flow, &swarm->field, goals);
        }
    }
    sw_flow_spread(&swarm->flow, &swarm->field, budget);
}

static void adopt_new_field(sw_swarm *swarm)
{
    sw_lattice_find_areas(&swarm->field);
    swarm->field.changed = false;
    float steepness = swarm->grid.spacing / swarm->desc.height;
    swarm->grid.steepness = swarm->field.stacked ? 2 * steepness * steepness : 0;
    for (int i = 0; i < swarm->count; i++) {
        sw_vec3 place = sw_walker_feet(swarm, i);
        if (sw_swarm_is_free(swarm, place)) {
            swarm->y[i] = sw_swarm_ground(swarm, place);
        } else {
            sw_swarm_rejoin(swarm, swarm->ids[i], place);
        }
    }
    swarm->flow = (sw_flow){.wave = swarm->flow.wave};
    advance_flow(swarm, INT_MAX);
}

/* A stable counting sort, which also closes the holes. */
static void sort(sw_swarm *swarm)
{
    int *starts = swarm->grid.starts;
    int bins = swarm->grid.columns * swarm->grid.rows;
    int count = swarm->count;
    memset(starts, 0, (size_t)(bins + 1) * sizeof *starts);
    for (int i = 0; i < count; i++) {
        starts[swarm->bins[i]] += swarm->ids[i].id != 0;
    }
    int total = 0;
#pragma GCC unroll 8
    for (int bin = 0; bin <= bins; bin++) {
        total += starts[bin];
        starts[bin] = total;
    }
    for (int i = count - 1; i >= 0; i--) {
        if (swarm->ids[i].id) {
            swarm->order[--starts[swarm->bins[i]]] = i;
        }
    }
}

static void prepare_task(void *context, int number)
{
    sw_swarm *swarm = context;
    if (number == 0) {
        advance_flow(swarm, sw_int_max(LEAST_FLOW_BUDGET, swarm->field.count / TICKS_A_WAVE));
    } else {
        sort(swarm);
    }
}

static void gather_task(void *context, int number)
{
    sw_swarm *swarm = context;
    int end = sw_int_min((number + 1) * MEMBERS_A_TASK, swarm->count);
    for (int i = number * MEMBERS_A_TASK; i < end; i++) {
        int from = swarm->order[i];
        swarm->grid.bins[i] = swarm->bins[from];
        swarm->grid.x[i] = swarm->x[from];
        swarm->grid.y[i] = swarm->y[from];
        swarm->grid.z[i] = swarm->z[from];
        swarm->sorted_ids[i] = swarm->ids[from];
        swarm->sorted_drives[i] = swarm->drives[from];
    }
}

/* Returns a member's target: the flow's, or where that does not reach, the nearest. */
static uint8_t choose_target(const sw_swarm *swarm, const sw_lattice_node *node, int i)
{
    if (swarm->flow.reaches[node->area]) {
        return node->goal;
    }
    sw_vec3 feet = sw_v3(swarm->grid.x[i], swarm->grid.y[i], swarm->grid.z[i]);
    int best = 0;
    for (int k = 1; k < swarm->target_count; k++) {
        bool nearer = glms_vec3_distance2(feet, swarm->targets[k].position) <
                      glms_vec3_distance2(feet, swarm->targets[best].position);
        best = nearer ? k : best;
    }
    return (uint8_t)best;
}

/* Members that see their goal, or have no way to one, head straight for the target as it is now. */
static point find_heading(sw_swarm *swarm, int i)
{
    point at = {swarm->grid.x[i], swarm->grid.z[i]};
    sw_lattice_square square;
    sw_lattice_spot spot = sw_lattice_locate(&swarm->field, at.x, swarm->grid.y[i], at.z, &square);
    const sw_lattice_node *nearest = (spot.z < 0.5f ? spot.near : spot.far) + (spot.x >= 0.5f);
    uint8_t chased = 0;
    if (swarm->target_count > 1) {
        chased = choose_target(swarm, nearest->area ? nearest : sw_lattice_clearest(spot), i);
    }
    point way = {swarm->targets[chased].position.x - at.x,
                 swarm->targets[chased].position.z - at.z};
    if (swarm->flow.reaches[nearest->area] ? !nearest->sees_goal : !nearest->area) {
        point flow = {SW_LATTICE_AT(spot, flow_x), SW_LATTICE_AT(spot, flow_z)};
        way = flow.x * flow.x + flow.z * flow.z > TINY ? flow : way;
    }
    swarm->chased[i] = chased;
    float sway = SWAY * sw_member_quirk(swarm->sorted_ids[i]);
    way = (point){way.x - sway * way.z, way.z + sway * way.x};
    float scale = 1 / sqrtf(way.x * way.x + way.z * way.z + TINY * TINY);
    return (point){way.x * scale, way.z * scale};
}

/* Updates a member's drive, and returns how far it and its neighbours move it. */
static point find_move(const sw_swarm *swarm, const sw_batch *batch, int lane, sw_drive *drive)
{
    point heading = {batch->heading_x[lane], batch->heading_z[lane]};
    point change = {heading.x * drive->speed - drive->x, heading.z * drive->speed - drive->z};
    change = shorten(change, swarm->desc.acceleration * SW_TICK);
    drive->x += change.x;
    drive->z += change.z;
    float onwards = glm_clamp(drive->x * heading.x + drive->z * heading.z, 0, INFINITY);
    float held = glm_clamp(batch->blocked[lane] / (STOPPING_OVERLAP * swarm->desc.radius), 0, 1);
    return (point){
        (drive->x - heading.x * onwards * held) * SW_TICK + STIFFNESS * batch->push_x[lane],
        (drive->z - heading.z * onwards * held) * SW_TICK + STIFFNESS * batch->push_z[lane],
    };
}

static inline point keep_off_target(const sw_swarm *swarm, const sw_swarm_target *target,
                                    point from, float y, point move)
{
    point away = {from.x + move.x - target->position.x, from.z + move.z - target->position.z};
    float reach = target->radius + swarm->desc.radius;
    float squared = away.x * away.x + away.z * away.z;
    if (squared >= reach * reach || target->radius <= 0 ||
        fabsf(target->position.y - y) > swarm->desc.height) {
        return move;
    }
    away = squared > TINY ? away : (point){sqrtf(TINY), 0};
    float scale = reach / sqrtf(squared > TINY ? squared : TINY) - 1;
    return (point){move.x + away.x * scale, move.z + away.z * scale};
}

/* Returns where a move that comes too near an obstacle ends. */
static point keep_off_obstacles(const sw_lattice *field, point from, float y, point to)
{
    sw_lattice_square square;
    for (int i = 0; i < 2; i++) {
        sw_lattice_spot spot = sw_lattice_locate(field, to.x, y, to.z, &square);
        float depth = field->radius - SW_LATTICE_AT(spot, clearance);
        float near = spot.near[1].clearance - spot.near[0].clearance;
        float far = spot.far[1].clearance - spot.far[0].clearance;
        float left = spot.far[0].clearance - spot.near[0].clearance;
        point out = {near + (far - near) * spot.z, left + (far - near) * spot.x};
        float slope = sqrtf(out.x * out.x + out.z * out.z);
        float scale = glm_clamp(depth, 0, field->radius) / fmaxf(slope, field->spacing);
        to = (point){to.x + out.x * scale, to.z + out.z * scale};
    }
    point move = shorten((point){to.x - from.x, to.z - from.z}, field->radius);
    sw_lattice_spot spot = sw_lattice_locate(field, from.x + move.x, y, from.z + move.z, &square);
    bool fits = SW_LATTICE_AT(spot, clearance) >= TIGHTEST * field->squeeze;
    return fits ? (point){from.x + move.x, from.z + move.z} : from;
}

static void move_member(sw_swarm *swarm, const sw_batch *batch, int lane)
{
    int i = batch->first + lane;
    point from = {swarm->grid.x[i], swarm->grid.z[i]};
    sw_drive drive = swarm->sorted_drives[i];
    float y = swarm->grid.y[i];
    point move = find_move(swarm, batch, lane, &drive);
    move = keep_off_target(swarm, &swarm->targets[0], from, y, move);
    for (int k = 1; k < swarm->target_count; k++) {
        move = keep_off_target(swarm, &swarm->targets[k], from, y, move);
    }
    /* No further than a radius, so that no wall is jumped and the grid stays good for queries. */
    move = shorten(move, swarm->desc.radius);
    point to = {from.x + move.x, from.z + move.z};
    sw_lattice_square square;
    sw_lattice_spot spot = sw_lattice_locate(&swarm->field, to.x, y, to.z, &square);
    if (!spot.near->plain && SW_LATTICE_AT(spot, clearance) < swarm->desc.radius) {
        to = keep_off_obstacles(&swarm->field, from, y, to);
        spot = sw_lattice_locate(&swarm->field, to.x, y, to.z, &square);
    }
    swarm->ids[i] = swarm->sorted_ids[i];
    swarm->x[i] = to.x;
    swarm->y[i] = spot.near->plain ? spot.near->height : sw_lattice_height(&swarm->field, spot);
    swarm->z[i] = to.z;
    swarm->velocity_x[i] = (to.x - from.x) * SW_TICK_RATE;
    swarm->velocity_z[i] = (to.z - from.z) * SW_TICK_RATE;
    swarm->drives[i] = drive;
    swarm->bins[i] = sw_grid_bin(&swarm->grid, to.x, to.z);
    swarm->slots[sw_member_slot(swarm->ids[i])].walker = i;
}

static void move_task(void *context, int number)
{
    sw_swarm *swarm = context;
    int end = sw_int_min((number + 1) * MEMBERS_A_TASK, swarm->count);
    sw_batch batch = {0};
    for (batch.first = number * MEMBERS_A_TASK; batch.first < end; batch.first += SW_BATCH) {
        batch.count = sw_int_min(SW_BATCH, end - batch.first);
        for (int lane = 0; lane < batch.count; lane++) {
            point heading = find_heading(swarm, batch.first + lane);
            batch.heading_x[lane] = heading.x;
            batch.heading_z[lane] = heading.z;
        }
        sw_crowd_batch(&swarm->grid, &batch, swarm->desc.portable);
        for (int lane = 0; lane < batch.count; lane++) {
            move_member(swarm, &batch, lane);
        }
    }
}

void sw_swarm_step(sw_swarm *swarm, sw_swarm_target target)
{
    sw_swarm_chase(swarm, &target, 1);
}

void sw_swarm_chase(sw_swarm *swarm, const sw_swarm_target *targets, int count)
{
    SW_ASSERT(count >= 0 && count <= SW_MAX_SWARM_TARGETS);
    for (int i = 0; i < count; i++) {
        SW_ASSERT(isfinite(glms_vec3_norm2(targets[i].position) + targets[i].radius));
        swarm->targets[i] = targets[i];
    }
    if (count > 0 && count != swarm->target_count) {
        swarm->target_count = count;
        swarm->field.changed = true; /* the flow names targets by their numbers */
    }
    if (swarm->field.changed) {
        adopt_new_field(swarm);
    }
    sw_workers_run(swarm->workers, 2, prepare_task, swarm);
    swarm->count -= swarm->hole_count;
    swarm->hole_count = 0;
    while (swarm->stray_count > 0) {
        swarm->is_stray[swarm->strays[--swarm->stray_count]] = false;
    }
    int tasks = (swarm->count + MEMBERS_A_TASK - 1) / MEMBERS_A_TASK;
    sw_workers_run(swarm->workers, tasks, gather_task, swarm);
    sw_workers_run(swarm->workers, tasks, move_task, swarm);
}
