/* Shortest paths beside Detour's: on the aurora test mesh if it is there, and on baked levels.
 * Both find the polygons under the start and the goal, and return the turning points. */
#include <stdlib.h>
#include <string.h>

#include <swarf/content.h>

#include "core/text.h"
#include "detour.h"
#include "sim/nav/files.h"
#include "support/bench.h"

#define SAME_LENGTH 0.005f /* Detour's points are rounded to its lattice */

enum {
    QUERIES = 200,
    RUNS = 15
};

typedef struct work {
    const char *name;
    sw_nav *nav;
    double build_ms;
    sw_nav_query queries[QUERIES];
} work;

static void require(bool ok, const sw_error *error)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(SW_EXIT_FAILED);
    }
}

static double length_in_plan(sw_nav_path path)
{
    SW_ASSERT(path.status == SW_NAV_FOUND);
    double length = 0;
    for (int i = 1; i < path.count; i++) {
        length += sw_vec3_ground_distance(path.corners[i - 1], path.corners[i]);
    }
    return length;
}

static void compare(const bench *run, sw_arena *arena, const work *job)
{
    sw_model_navmesh mesh = sw_nav_polygons(job->nav, arena);
    detour *peer = detour_create(arena, &mesh);
    double total = 0;
    double peer_total = 0;
    int longer = 0;
    for (int i = 0; i < QUERIES; i++) {
        double length = length_in_plan(sw_nav_find_path(job->nav, &job->queries[i]));
        double peer_length = length_in_plan(detour_find_path(peer, &job->queries[i]));
        total += length;
        peer_total += peer_length;
        longer += length > peer_length + SAME_LENGTH;
    }
    bench_result result = {
        mesh.polygon_count,
        job->name,
        .peer = "Detour",
        .extras = {{"mean_length", total / QUERIES},
                   {"peer_mean_length", peer_total / QUERIES},
                   {"longer_than_peer", longer},
                   {"build_ms", job->build_ms}},
    };
    for (int repeat = 0; repeat < RUNS; repeat++) {
        double start = bench_cpu_ms();
        for (int i = 0; i < QUERIES; i++) {
            sw_nav_find_path(job->nav, &job->queries[i]);
        }
        double middle = bench_cpu_ms();
        for (int i = 0; i < QUERIES; i++) {
            detour_find_path(peer, &job->queries[i]);
        }
        bench_keep_least(&result.peer_ms, (bench_cpu_ms() - middle) / QUERIES);
        bench_keep_least(&result.ours_ms, (middle - start) / QUERIES);
    }
    bench_report(run, &result);
}

static void compare_aurora(const bench *run, sw_arena *arena)
{
    const char *folder = getenv("SWARF_TEST_DATA");
    folder = folder ? folder : BENCH_SOURCE "/../shared/testdata";
    const char *mesh = sw_arena_format(arena, "%s/nav/aurora-merged.obj", folder);
    const char *table = sw_arena_format(arena, "%s/nav/aurora-merged.tsv", folder);
    if (!sw_file_stat(mesh).exists) {
        fprintf(stderr, "skipped: there is no %s; set SWARF_TEST_DATA\n", mesh);
        return;
    }
    sw_error error = {0};
    double start = bench_cpu_ms();
    work job = {"aurora-merged", sw_nav_load(arena, mesh, NULL, &error)};
    job.build_ms = bench_cpu_ms() - start;
    const char *at = sw_file_read_text(arena, table, SW_NAV_MAX_FILE, &error);
    require(job.nav && at, &error);
    for (int i = 0; i < QUERIES; i++) {
        sw_nav_query *query = &job.queries[i];
        at += strcspn(at, "\n");
        for (int column = 0; column < 6; column++) {
            double value = 0;
            at = sw_options_number(at, &value);
            require(at || sw_error_set(&error, "%s:%d: expected a number", table, i + 2), &error);
            (column < 3 ? &query->start : &query->goal)->raw[column % 3] = (float)value;
        }
    }
    compare(run, arena, &job);
}

static void compare_level(const bench *run, sw_arena *arena, const char *name)
{
    sw_error error = {0};
    sw_content_desc desc = {.folder = BENCH_SOURCE "/content"};
    sw_content *content = sw_content_create(arena, &desc, &error);
    const sw_model *level = content ? sw_content_model(content, name, &error) : NULL;
    require(level, &error);
    double start = bench_cpu_ms();
    work job = {name, sw_nav_bake_level(arena, level, NULL, &error)};
    job.build_ms = bench_cpu_ms() - start;
    require(job.nav, &error);
    sw_random random = sw_random_seed(1);
    sw_vec3 home = sw_model_next_entity(level, "player_start", NULL)->position;
    for (int i = 0; i < QUERIES; i++) {
        job.queries[i].start = sw_nav_random_point(job.nav, &random, home, 60);
        job.queries[i].goal = sw_nav_random_point(job.nav, &random, home, 60);
        job.queries[i].turns_only = true;
    }
    compare(run, arena, &job);
}

int main(int argc, char **argv)
{
    bench run = bench_begin("paths", argc, argv);
    sw_arena *arena = sw_arena_create(NULL);
    compare_aurora(&run, arena);
    compare_level(&run, arena, "levels/arena");
    sw_arena_destroy(arena);
    return 0;
}
