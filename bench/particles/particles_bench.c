/* The processor's cost a frame of 100,000 live particles, all in sight: emitting, moving, and
 * handing them to the driver. The baseline is the plain way, a loop over structs that builds quads.
 * The driver's work is dropped for both, and with it the copying of what they upload. */
#include "support/bench.h"

#include <stdio.h>
#include <stdlib.h>

#include <swarf/platform.h>
#include <swarf/random.h>
#include <swarf/vfx.h>

#include "view/devices.h"
#include "view/vfx/vfx.h"

enum {
    PARTICLES = 100000,
    WIDTH = 1280,
    HEIGHT = 720,
    FRAMES = 120, /* in a run */
    RUNS = 7,
};

static const float frame_seconds = 1.0f / 60;
static const sw_camera camera = {.position = {{0, 4, -24}}};

/* ---- The baseline: the fountain of effects/fountain.json ---- */

typedef struct particle {
    sw_vec3 position, velocity;
    float age, life, size, angle, spin;
} particle;

typedef struct vertex {
    sw_vec3 position;
    float u, v;
    uint8_t color[4];
} vertex;

typedef struct baseline {
    sw_random random;
    particle *particles;
    vertex *vertices;
    sw_gfx_buffer *buffer;
} baseline;

static particle spawn(sw_random *random)
{
    particle made = {.velocity = sw_random_cone(random, sw_v3(0, 1, 0), glm_rad(35))};
    made.velocity = glms_vec3_scale(made.velocity, sw_random_range(random, 4, 9));
    made.life = sw_random_range(random, 3, 5);
    made.size = sw_random_range(random, 0.75f, 1.25f);
    made.angle = sw_random_range(random, -SW_PI, SW_PI);
    made.spin = sw_random_range(random, -SW_PI, SW_PI);
    return made;
}

static void move(particle *moved)
{
    moved->velocity.y -= 9.8f * frame_seconds;
    moved->velocity = glms_vec3_scale(moved->velocity, 1 / (1 + 0.3f * frame_seconds));
    moved->position = sw_vec3_along(moved->position, moved->velocity, frame_seconds);
    if (moved->position.y < 0) {
        moved->position.y = 0;
        moved->velocity = glms_vec3_mul(moved->velocity, sw_v3(0.8f, -0.5f, 0.8f));
        /* Like the engine, it stays clear of denormal numbers. */
        moved->velocity = glms_vec3_subs(glms_vec3_adds(moved->velocity, 1e-10f), 1e-10f);
    }
    moved->angle += moved->spin * frame_seconds;
    moved->age += frame_seconds;
}

static void build_quad(const particle *shown, sw_vec3 right, sw_vec3 up, vertex *out)
{
    float share = shown->age / shown->life;
    float radius = shown->size * glm_lerp(0.1f, 0.02f, share) / 2;
    float sine = sinf(shown->angle) * radius;
    float cosine = cosf(shown->angle) * radius;
    sw_vec3 across = sw_vec3_along(glms_vec3_scale(right, cosine), up, sine);
    sw_vec3 along = sw_vec3_along(glms_vec3_scale(up, cosine), right, -sine);
    vertex corner = {.color = {255, (uint8_t)glm_lerp(240, 64, share),
                               (uint8_t)glm_lerp(192, 0, share), (uint8_t)glm_lerp(255, 0, share)}};
    for (int i = 0; i < 4; i++) {
        corner.u = (float)(i & 1);
        corner.v = (float)(i >> 1);
        corner.position = sw_vec3_along(sw_vec3_along(shown->position, across, 2 * corner.u - 1),
                                        along, 2 * corner.v - 1);
        out[i] = corner;
    }
}

/* It stops at the upload and makes no draw call, which is in its favour. */
static void baseline_frame(void *context)
{
    baseline *plain = context;
    sw_quat rotation = sw_camera_rotation(&camera);
    sw_vec3 right = glms_quat_rotatev(rotation, sw_v3(-1, 0, 0));
    sw_vec3 up = glms_quat_rotatev(rotation, sw_v3(0, 1, 0));
    for (int i = 0; i < PARTICLES; i++) {
        particle *next = &plain->particles[i];
        move(next);
        if (next->age >= next->life) {
            *next = spawn(&plain->random);
        }
        build_quad(next, right, up, &plain->vertices[4 * i]);
    }
    sw_gfx_buffer_write(plain->buffer, plain->vertices, sizeof(vertex) * 4 * PARTICLES);
}

static baseline make_baseline(sw_arena *arena, sw_gfx *gfx)
{
    baseline plain = {.random = sw_random_seed(1)};
    plain.particles = SW_ARRAY(arena, particle, PARTICLES);
    plain.vertices = SW_ARRAY(arena, vertex, 4 * PARTICLES);
    plain.buffer = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){0});
    for (int i = 0; i < PARTICLES; i++) {
        plain.particles[i] = spawn(&plain.random);
        plain.particles[i].age = sw_random_range(&plain.random, 0, plain.particles[i].life);
    }
    return plain;
}

/* ---- Ours ---- */

typedef struct fountain {
    sw_gfx *gfx;
    sw_vfx *vfx;
} fountain;

static void our_frame(void *context)
{
    const fountain *ours = context;
    sw_vfx_attach(ours->vfx, &(sw_actor){.id = 1, .effect = "fountain"});
    sw_vfx_update(ours->vfx, camera.position, frame_seconds);
    sw_gfx_begin_frame(ours->gfx, WIDTH, HEIGHT);
    sw_gfx_begin_pass(ours->gfx, &(sw_gfx_pass){0});
    sw_vfx_draw(ours->vfx, &(sw_render_view){ours->gfx, camera, .width = WIDTH, .height = HEIGHT});
}

static bool make_fountain(sw_arena *arena, fountain *ours, sw_error *error)
{
    sw_platform_desc window = {.width = WIDTH, .height = HEIGHT, .offscreen = true};
    sw_content_desc folders = {.folder = BENCH_SOURCE "/content",
                               .overlay = BENCH_SOURCE "/bench/particles"};
    sw_content *content = sw_content_create(arena, &folders, error);
    if (!content || !sw_platform_create(arena, &window, error)) {
        return false;
    }
    ours->gfx = sw_gfx_create(arena, &(sw_gfx_desc){content}, error);
    /* Emitters thin out once the pool is half full. */
    sw_vfx_desc desc = {ours->gfx, content, SW_QUALITY_HIGH, .max_particles = PARTICLES * 21 / 10};
    ours->vfx = ours->gfx ? sw_vfx_create(arena, &desc, error) : NULL;
    return ours->vfx != NULL;
}

static double time_frames(void (*frame)(void *context), void *context)
{
    double start = bench_cpu_ms();
    for (int i = 0; i < FRAMES; i++) {
        frame(context);
    }
    return (bench_cpu_ms() - start) / FRAMES;
}

int main(int argc, char **argv)
{
    bench run = bench_begin("particles", argc, argv);
    setenv("GALLIUM_NOOP", "1", 1);
    /* With its thread, Mesa's no-op driver keeps every buffer that is replaced: gigabytes. */
    setenv("GALLIUM_THREAD", "0", 1);
    sw_error error = {0};
    sw_arena *arena = sw_arena_create(NULL);
    fountain ours = {0};
    if (!make_fountain(arena, &ours, &error)) {
        fprintf(stderr, "%s\n", error.message);
        sw_arena_destroy(arena);
        return 1;
    }
    baseline plain = make_baseline(arena, ours.gfx);
    bench_result result = {PARTICLES, .peer = "array of structs", .extras = {{"live"}, {"drawn"}}};
    for (int repeat = 0; repeat < RUNS; repeat++) {
        bench_keep_least(&result.ours_ms, time_frames(our_frame, &ours));
        bench_keep_least(&result.peer_ms, time_frames(baseline_frame, &plain));
    }
    result.extras[0].value = sw_vfx_count(ours.vfx).particles;
    result.extras[1].value = (double)sw_gfx_count(ours.gfx).instances;
    bench_report(&run, &result);
    sw_arena_destroy(arena);
    return 0;
}
