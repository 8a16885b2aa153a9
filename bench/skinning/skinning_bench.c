/* Independently animated characters, all in view: the processor's time for a frame, from the
 * snapshot to the draw calls, and then whole frames on whatever draws them.
 *
 * Irrlicht runs on its null driver. That is the work that GALLIUM_NOOP leaves it, less its GL
 * calls, so it errs in the peer's favour and needs no display. */
#include "skinning/irrlicht.h"
#include "support/bench.h"
#include "view/devices.h"

#include <swarf/command.h>
#include <swarf/content.h>
#include <swarf/platform.h>
#include <swarf/random.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    FRAMES = 200,
    PEER_FRAMES = 20,
    SLOW_FRAMES = 4, /* whole ones */
};

static const char MODEL[] = "models/melee";
static const char *const clips[] = {"idle", "run", "attack"};
static const int sizes[] = {1000, 10000};
static const float SPACING = 1.5f;

typedef struct field {
    sw_content *content;
    sw_gfx *gfx;
    const sw_model *model;
    sw_snapshot *snapshots[2];
} field;

typedef struct variant {
    const char *name;
    bool full_detail;
    bool as_actors; /* each posed on the processor, instead of as a crowd */
} variant;

static sw_crowd_member place_member(int index, int count, sw_random *random)
{
    int side = (int)ceilf(sqrtf((float)count));
    int row = index / side;
    sw_crowd_member member = {.id = (uint32_t)index + 1};
    member.position =
        sw_v3(((float)(index % side) - (float)side / 2) * SPACING, 0, (float)row * SPACING);
    member.yaw = sw_random_range(random, -SW_PI, SW_PI);
    member.clip = (uint8_t)sw_random_index(random, SW_COUNT(clips));
    member.phase = (uint16_t)sw_random_bits(random);
    return member;
}

static void write_tick(const field *scene, int count, int tick, bool as_actors)
{
    sw_snapshot *snapshot = scene->snapshots[tick % 2];
    sw_random random = sw_random_seed(1);
    sw_snapshot_clear(snapshot);
    snapshot->tick = (uint32_t)tick;
    sw_crowd crowd = {MODEL, clips, SW_COUNT(clips), .count = count};
    sw_crowd_member *members = as_actors ? NULL : sw_snapshot_add_crowd(snapshot, &crowd);
    for (int i = 0; i < count; i++) {
        sw_crowd_member member = place_member(i, count, &random);
        float length = sw_model_find_clip(scene->model, clips[member.clip])->seconds;
        float time = (float)member.phase / 65536 * length + (float)tick * SW_TICK;
        member.phase = (uint16_t)(int)(time / length * 65536);
        if (members) {
            members[i] = member;
        } else {
            sw_snapshot_add_actor(snapshot,
                                  &(sw_actor){member.id, MODEL, .position = member.position,
                                              .rotation = sw_quat_facing(member.yaw, 0),
                                              .base = {clips[member.clip], time, true}});
        }
    }
}

/* From as near as has the whole square in view. */
static sw_camera camera_for(int count)
{
    float width = sqrtf((float)count) * SPACING;
    return (sw_camera){sw_v3(0, width * 0.2f, -width * 0.52f), .pitch = -0.25f, .fov = SW_PI / 3};
}

static bench_result time_ours(const field *scene, int count, variant way, bool whole_frames)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_renderer_desc desc = {scene->gfx, scene->content, SW_QUALITY_LOW, way.full_detail};
    sw_renderer *renderer = sw_renderer_create(arena, &desc, NULL);
    SW_ASSERT(renderer);
    double (*clock)(void) = whole_frames ? bench_wall_ms : bench_cpu_ms;
    bench_result result = {count, way.name, .extras = {{"draws"}, {"triangles"}}};
    write_tick(scene, count, 0, way.as_actors);
    for (int tick = 1; tick <= (whole_frames ? SLOW_FRAMES : FRAMES); tick++) {
        write_tick(scene, count, tick, way.as_actors);
        double start = clock();
        sw_gfx_begin_frame(scene->gfx, WIDTH, HEIGHT);
        sw_renderer_update(renderer, scene->snapshots[(tick + 1) % 2], scene->snapshots[tick % 2],
                           0.5f, SW_TICK);
        sw_renderer_draw(renderer, &(sw_render_frame){.camera = camera_for(count)});
        sw_gfx_finish(scene->gfx);
        bench_keep_least(&result.ours_ms, clock() - start);
    }
    result.extras[0].value = sw_gfx_count(scene->gfx).draws;
    result.extras[1].value = (double)sw_gfx_count(scene->gfx).triangles;
    sw_arena_destroy(arena);
    return result;
}

static double time_peer(const field *scene, int count, int *triangles)
{
    write_tick(scene, count, 0, false);
    irrlicht *peer = irrlicht_create(&(irrlicht_desc){scene->model, &scene->snapshots[0]->crowds[0],
                                                      camera_for(count), WIDTH, HEIGHT});
    SW_ASSERT(peer);
    double least = 0;
    for (unsigned frame = 1; frame <= PEER_FRAMES; frame++) {
        double start = bench_cpu_ms();
        *triangles = irrlicht_frame(peer, frame * 1000 / SW_TICK_RATE);
        bench_keep_least(&least, bench_cpu_ms() - start);
    }
    irrlicht_destroy(peer);
    return least;
}

static void compare_engines(const bench *run, const field *scene, int count)
{
    static const variant ways[] = {
        {"crowd, no LODs", true}, {"crowd"}, {"actors, no LODs", true, true}};
    int peer_triangles = 0;
    double peer_ms = time_peer(scene, count, &peer_triangles);
    for (int i = 0; i < SW_COUNT(ways); i++) {
        if (!ways[i].as_actors || count <= SW_MAX_ACTORS) {
            bench_result result = time_ours(scene, count, ways[i], false);
            result.peer = "Irrlicht";
            result.peer_ms = peer_ms;
            result.extras[2].name = "peer_triangles";
            result.extras[2].value = peer_triangles;
            bench_report(run, &result);
        }
    }
}

static void time_whole_frames(const bench *run, const field *scene, int count)
{
    static const variant ways[] = {{"whole frame, no LODs", true}, {"whole frame"}};
    for (int i = 0; i < SW_COUNT(ways); i++) {
        bench_result result = time_ours(scene, count, ways[i], true);
        bench_report(run, &result);
    }
}

static bool open_field(sw_arena *arena, field *scene, sw_error *error)
{
    sw_content_desc folders = {.folder = BENCH_SOURCE "/content"};
    scene->content = sw_content_create(arena, &folders, error);
    scene->model = scene->content ? sw_content_model(scene->content, MODEL, error) : NULL;
    sw_platform_desc window = {.width = WIDTH, .height = HEIGHT, .offscreen = true};
    if (!scene->model || !sw_platform_create(arena, &window, error)) {
        return false;
    }
    scene->snapshots[0] = sw_snapshot_create(arena);
    scene->snapshots[1] = sw_snapshot_create(arena);
    scene->gfx = sw_gfx_create(arena, &(sw_gfx_desc){scene->content}, error);
    return scene->gfx;
}

static int run_sizes(const bench *run, void (*measure)(const bench *, const field *, int))
{
    sw_error error = {0};
    sw_arena *arena = sw_arena_create(NULL);
    field scene = {0};
    bool opened = open_field(arena, &scene, &error);
    for (int i = 0; opened && i < SW_COUNT(sizes); i++) {
        measure(run, &scene, sizes[i]);
    }
    if (!opened) {
        fprintf(stderr, "%s\n", error.message);
    }
    sw_arena_destroy(arena);
    return opened ? 0 : 1;
}

int main(int argc, char **argv)
{
    bench run = bench_begin("skinning", argc, argv);
    /* Mesa reads its settings once, so the driver that does nothing gets a process of its own. */
    pid_t child = fork();
    if (child == 0) {
        setenv("GALLIUM_NOOP", "1", 1);
        /* With its thread, that driver keeps every buffer that is replaced: gigabytes. */
        setenv("GALLIUM_THREAD", "0", 1);
        return run_sizes(&run, compare_engines);
    }
    int status = 1;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
        return 1;
    }
    unsetenv("GALLIUM_NOOP");
    return run_sizes(&run, time_whole_frames);
}
