/* Bodies under blasts, through physics.h with entities, impacts and the tunnelling guard, beside
 * bare Bullet. */
#include "physics/yard.h"
#include "support/bench.h"

#include <math.h>

enum {
    TICKS = 600,
    TICKS_A_BLAST = 15,
    RUNS = 3,
    WALLS = 5, /* the floor included */
    LAYERS = 2,
};

#define BODY_RADIUS 0.4f
#define BODY_SPACING 1.5f
#define WALL_HEIGHT 100.0f

static float reach_of(int count)
{
    return ceilf(sqrtf((float)count / LAYERS)) * BODY_SPACING / 2;
}

static yard lay_out(sw_arena *arena, int count)
{
    yard work = {SW_ARRAY(arena, sw_body_desc, count + WALLS), count + WALLS};
    float reach = reach_of(count);
    int across = (int)roundf(2 * reach / BODY_SPACING);
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < work.count; i++) {
        work.bodies[i] = (sw_body_desc){.friction = 0.7f, .spin_damping = 0.2f};
    }
    work.bodies[0].shape.half_size = sw_v3(reach + 2, 1, reach + 2);
    work.bodies[0].transform.position = sw_v3(0, -1, 0);
    for (int i = 1; i < WALLS; i++) {
        sw_vec3 side = sw_vec3_forward(i * SW_PI / 2, 0);
        work.bodies[i].shape.half_size =
            i % 2 ? sw_v3(1, WALL_HEIGHT, reach + 2) : sw_v3(reach + 2, WALL_HEIGHT, 1);
        work.bodies[i].transform.position = glms_vec3_scale(side, reach + 1);
    }
    for (int i = 0; i < count; i++) {
        sw_body_desc *body = &work.bodies[WALLS + i];
        int row = i / across;
        int layer = row / across;
        sw_vec3 cell = sw_v3(i % across + 0.5f, layer + 0.5f, row % across + 0.5f);
        sw_vec3 corner = glms_vec3_add(sw_v3(-reach, 0, -reach), sw_random_ring(&random, 0, 0.3f));
        body->type = SW_BODY_DYNAMIC;
        body->shape =
            (sw_shape){i % 2 ? SW_SHAPE_BOX : SW_SHAPE_SPHERE,
                       .half_size = glms_vec3_broadcast(BODY_RADIUS), .radius = BODY_RADIUS};
        body->transform.position = sw_vec3_along(corner, cell, BODY_SPACING);
        body->mass = 10;
    }
    return work;
}

static sw_blast blast_at(sw_random *random, int count)
{
    float reach = reach_of(count);
    return (sw_blast){sw_random_ring(random, 0, reach), reach / 2, .impulse = 200, .lift = 0.5f};
}

/* Each returns how many bodies were lost, and keeps each tick's least time in `ms`. */
static int run_ours(const yard *work, double *ms)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_world *world = sw_world_create(arena, work->count);
    sw_physics_desc desc = {work->count, YARD_GRAVITY, .world = world};
    sw_physics *physics = sw_physics_create(arena, &desc, NULL);
    sw_entity *entities = SW_ARRAY(arena, sw_entity, work->count);
    for (int i = 0; i < work->count; i++) {
        entities[i] = sw_world_spawn(world, work->bodies[i].transform);
        sw_physics_attach(physics, sw_physics_add(physics, &work->bodies[i]), entities[i]);
    }
    SW_ASSERT(sw_physics_count(physics) == work->count);
    sw_random random = sw_random_seed(2);
    for (int tick = 0; tick < TICKS; tick++) {
        double start = bench_cpu_ms();
        if (tick % TICKS_A_BLAST == 0) {
            sw_blast blast = blast_at(&random, work->count - WALLS);
            sw_physics_blast(physics, &blast);
        }
        sw_physics_step(physics);
        sw_world_flush(world);
        bench_keep_least(&ms[tick], bench_cpu_ms() - start);
    }
    int lost = 0;
    for (int i = WALLS; i < work->count; i++) {
        lost += sw_world_transform(world, entities[i])->position.y < 0;
    }
    sw_arena_destroy(arena);
    return lost;
}

static int run_peer(const yard *work, double *ms)
{
    sw_arena *arena = sw_arena_create(NULL);
    bare *peer = bare_create(arena, work);
    sw_random random = sw_random_seed(2);
    for (int tick = 0; tick < TICKS; tick++) {
        double start = bench_cpu_ms();
        if (tick % TICKS_A_BLAST == 0) {
            sw_blast blast = blast_at(&random, work->count - WALLS);
            bare_blast(peer, &blast);
        }
        bare_step(peer);
        bench_keep_least(&ms[tick], bench_cpu_ms() - start);
    }
    int lost = bare_count_lost(peer);
    sw_arena_destroy(arena);
    return lost;
}

static void compare(const bench *run, int count)
{
    sw_arena *arena = sw_arena_create(NULL);
    yard work = lay_out(arena, count);
    double *ours = SW_ARRAY(arena, double, TICKS);
    double *peer = SW_ARRAY(arena, double, TICKS);
    bench_result result = {count, .peer = "Bullet", .extras = {{"lost"}, {"peer_lost"}}};
    for (int repeat = 0; repeat < RUNS; repeat++) {
        result.extras[0].value = run_ours(&work, ours);
        result.extras[1].value = run_peer(&work, peer);
    }
    result.ours_ms = bench_mean(ours, TICKS);
    result.peer_ms = bench_mean(peer, TICKS);
    bench_report(run, &result);
    sw_arena_destroy(arena);
}

int main(int argc, char **argv)
{
    bench run = bench_begin("physics", argc, argv);
    compare(&run, 250);
    compare(&run, 1000);
    return 0;
}
