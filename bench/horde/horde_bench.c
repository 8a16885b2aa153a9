/* Chasers after a running target among 40 obstacles, flow field included, beside DetourCrowd. */
#include "horde/course.h"
#include "support/bench.h"

#include <swarf/swarm.h>

#include <math.h>
#include <stdlib.h>

enum {
    WARM_TICKS = 300, /* in which the crowd gathers */
    TIMED_TICKS = 300,
    TICKS_A_CHECK = 50,
    RUNS = 2,
    MOST_FOR_PEER = 10000,
};

#define AREA_EACH 2.0f /* square metres */
#define TARGET_SPEED 6.0f
#define TARGET_RADIUS 0.4f
#define TARGET_ORBIT 0.4f /* of the field's reach */

/* What one side did. Each tick's time is its least over the runs, which repeat exactly. */
typedef struct outcome {
    double ms[TIMED_TICKS];
    double half_overlapping; /* per cent, at the worst check */
    int inside;              /* centres within an obstacle, over all checks */
    double distance;         /* from the target at the end, on average */
    size_t bytes;
} outcome;

static sw_vec3 target_at(const course *work, int tick)
{
    float orbit = TARGET_ORBIT * work->reach;
    return glms_vec3_scale(sw_vec3_forward(TARGET_SPEED * tick * SW_TICK / orbit, 0), orbit);
}

static bool is_blocked(const course *work, sw_vec3 place, float margin)
{
    for (int i = 0; i < COURSE_OBSTACLES; i++) {
        if (sw_collide_spheres(work->obstacles[i], (sw_sphere){place, margin}, NULL)) {
            return true;
        }
    }
    return false;
}

static course lay_out(sw_arena *arena, int count)
{
    sw_random random = sw_random_seed(1);
    course work = {count, sqrtf(count * AREA_EACH) / 2, .starts = SW_ARRAY(arena, sw_vec3, count),
                   .speeds = SW_ARRAY(arena, float, count)};
    for (int i = 0; i < COURSE_OBSTACLES; i++) {
        sw_sphere *obstacle = &work.obstacles[i];
        obstacle->radius = sw_random_range(&random, 0.02f, 0.05f) * work.reach;
        do {
            obstacle->center = sw_random_ring(&random, 0, 0.9f * work.reach);
        } while (fabsf(glms_vec3_norm(obstacle->center) - TARGET_ORBIT * work.reach) <
                 obstacle->radius + 2 * TARGET_RADIUS);
    }
    for (int i = 0; i < count; i++) {
        work.speeds[i] = sw_random_range(&random, 3.5f, 5);
        do {
            work.starts[i].x = sw_random_range(&random, 1 - work.reach, work.reach - 1);
            work.starts[i].z = sw_random_range(&random, 1 - work.reach, work.reach - 1);
        } while (is_blocked(&work, work.starts[i], 2 * CHASER_RADIUS));
    }
    return work;
}

static int compare_x(const void *a, const void *b)
{
    float first = ((const sw_vec3 *)a)->x;
    float second = ((const sw_vec3 *)b)->x;
    return (first > second) - (first < second);
}

static bool has_neighbour(const sw_vec3 *sorted, int count, int i, int direction)
{
    for (int k = i + direction;
         k >= 0 && k < count && fabsf(sorted[k].x - sorted[i].x) < CHASER_RADIUS; k += direction) {
        if (glms_vec3_distance(sorted[k], sorted[i]) < CHASER_RADIUS) {
            return true;
        }
    }
    return false;
}

/* An agent half overlaps if another's centre is within its own radius. Reorders `places`. */
static void check(const course *work, sw_vec3 *places, int tick, outcome *out)
{
    int overlapping = 0;
    out->distance = 0;
    qsort(places, (size_t)work->count, sizeof *places, compare_x);
    for (int i = 0; i < work->count; i++) {
        overlapping +=
            has_neighbour(places, work->count, i, 1) || has_neighbour(places, work->count, i, -1);
        out->inside += is_blocked(work, places[i], 0);
        out->distance += glms_vec3_distance(places[i], target_at(work, tick)) / (double)work->count;
    }
    out->half_overlapping = fmax(out->half_overlapping, 100.0 * overlapping / work->count);
}

static sw_swarm *create_swarm(sw_arena *arena, const course *work, sw_swarm_desc desc)
{
    desc.capacity = work->count;
    desc.bounds = (sw_aabb){{{-work->reach, 0, -work->reach}}, {{work->reach, 0, work->reach}}};
    desc.radius = CHASER_RADIUS;
    desc.height = CHASER_HEIGHT;
    desc.acceleration = CHASER_ACCELERATION;
    sw_swarm *swarm = sw_swarm_create(arena, &desc, NULL);
    SW_ASSERT(swarm);
    for (int i = 0; i < COURSE_OBSTACLES; i++) {
        sw_swarm_block_circle(swarm, work->obstacles[i].center, work->obstacles[i].radius);
    }
    for (int i = 0; i < work->count; i++) {
        sw_swarm_spawn(swarm, work->starts[i], work->speeds[i]);
    }
    return swarm;
}

static void run_ours(const course *work, sw_swarm_desc desc, bool checked, outcome *out)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_swarm *swarm = create_swarm(arena, work, desc);
    out->bytes = sw_arena_used(arena);
    sw_vec3 *places = SW_ARRAY(arena, sw_vec3, work->count);
    double (*now)(void) = desc.threads > 1 ? bench_wall_ms : bench_cpu_ms;
    for (int tick = 1; tick <= WARM_TICKS + TIMED_TICKS; tick++) {
        double start = now();
        sw_swarm_step(swarm, (sw_swarm_target){target_at(work, tick), TARGET_RADIUS});
        if (tick > WARM_TICKS) {
            bench_keep_least(&out->ms[tick - WARM_TICKS - 1], now() - start);
        }
        if (checked && tick % TICKS_A_CHECK == 0) {
            sw_swarm_members members = sw_swarm_read(swarm);
            for (int i = 0; i < members.count; i++) {
                places[i] = sw_v3(members.x[i], 0, members.z[i]);
            }
            check(work, places, tick, out);
        }
    }
    sw_arena_destroy(arena);
}

static void run_peer(const course *work, outcome *out)
{
    sw_arena *arena = sw_arena_create(NULL);
    detour *peer = detour_create(arena, work);
    sw_vec3 *places = SW_ARRAY(arena, sw_vec3, work->count);
    for (int tick = 1; tick <= WARM_TICKS + TIMED_TICKS; tick++) {
        double start = bench_cpu_ms();
        detour_step(peer, target_at(work, tick));
        if (tick > WARM_TICKS) {
            bench_keep_least(&out->ms[tick - WARM_TICKS - 1], bench_cpu_ms() - start);
        }
        if (tick % TICKS_A_CHECK == 0) {
            detour_read(peer, places);
            check(work, places, tick, out);
        }
    }
    sw_arena_destroy(arena);
}

static void report(const bench *run, const course *work, const char *variant, const outcome *ours,
                   const outcome *peer)
{
    bench_result result = {
        .size = work->count,
        .variant = variant,
        .ours_ms = bench_mean(ours->ms, TIMED_TICKS),
        .peer = peer ? "DetourCrowd" : NULL,
        .peer_ms = peer ? bench_mean(peer->ms, TIMED_TICKS) : 0,
        .extras = {{"worst_ms", bench_worst(ours->ms, TIMED_TICKS)},
                   {"half_overlapping_percent", ours->half_overlapping},
                   {"inside_obstacles", ours->inside},
                   {"bytes_each", (double)ours->bytes / work->count},
                   {"mean_distance", ours->distance},
                   {peer ? "peer_half_overlapping_percent" : NULL,
                    peer ? peer->half_overlapping : 0},
                   {"peer_mean_distance", peer ? peer->distance : 0}},
    };
    bench_report(run, &result);
}

static void compare(const bench *run, int count)
{
    static const struct {
        const char *name;
        sw_swarm_desc desc;
    } variants[] = {
        {"1 thread", {.threads = 1}},
        {"2 threads", {.threads = 2}},
        {"1 thread, portable", {.threads = 1, .portable = true}},
    };
    sw_arena *arena = sw_arena_create(NULL);
    course work = lay_out(arena, count);
    outcome *ours = SW_ARRAY(arena, outcome, SW_COUNT(variants));
    outcome *peer = count <= MOST_FOR_PEER ? SW_NEW(arena, outcome) : NULL;
    /* At the largest size the last variant would take as long as all the rest. */
    int ways = SW_COUNT(variants) - (peer ? 0 : 1);
    for (int repeat = 0; repeat < RUNS; repeat++) {
        for (int i = 0; i < ways; i++) {
            run_ours(&work, variants[i].desc, repeat == 0, &ours[i]);
        }
        /* The peer takes so long that noise hardly counts. */
        if (peer && repeat == 0) {
            run_peer(&work, peer);
        }
    }
    for (int i = 0; i < ways; i++) {
        report(run, &work, variants[i].name, &ours[i], peer);
    }
    sw_arena_destroy(arena);
}

int main(int argc, char **argv)
{
    bench run = bench_begin("horde", argc, argv);
    compare(&run, 1000);
    compare(&run, 10000);
    compare(&run, 100000);
    return 0;
}
