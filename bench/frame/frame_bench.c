/* Whole frames of every mode at its busiest, beside frames of the empty arena: `low`, 1280x720.
 *
 * The game runs as it does for a player, with its HUD, its recorder and two ticks a frame. Every
 * frame is said to take 1/30 s, at which the renderer never shrinks its picture. */
#include "support/bench.h"

#include "shell/shell.h"
#include "view/devices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEIGHT = 720,
    FRAME_RATE = 30,
    FRAMES = 210,
    BASELINE_FRAMES = 60,
    WARM_FRAMES = 20,
    TIMED_SECONDS = FRAMES / FRAME_RATE,
    SCOUTED_SECONDS = 180,
    HORDE_SECONDS = 10, /* in which it closes in */
};

static const char BASELINE_LEVEL[] = "levels/arena";
static const float FRAME_SECONDS = 1.0f / FRAME_RATE;

typedef struct trial {
    const bench *run;
    const char *mode;
    const char *horde; /* its size, or NULL */
} trial;

typedef struct timing {
    double ms[FRAMES];
    double cpu_ms; /* the mean, of all threads together */
} timing;

static sw_app *open_game(sw_arena *arena, const trial *work, bool headless)
{
    const char *words[16] = {work->mode, "--bot", "--seed", "1"};
    int count = 4;
    if (work->horde) {
        words[count++] = "--horde";
        words[count++] = work->horde;
    }
    words[count++] = headless ? "--headless" : "--size=1280x720";
    words[count++] = "--quality=low";
    sw_error error = {0};
    sw_texts arguments = {sw_arena_copy(arena, (void *)words, sizeof words), count};
    sw_app *app = sw_app_create(arena, scrapstorm_game(), arguments, true, &error);
    if (!app) {
        fprintf(stderr, "%s\n", error.message);
    }
    return app;
}

static int64_t count_events(const sw_sim *sim)
{
    int count = 0;
    const sw_tally *tallies = sw_sim_tallies(sim, &count);
    int64_t events = 0;
    for (int i = 0; i < count; i++) {
        events += tallies[i].count;
    }
    return events;
}

/* The thick of play is the stretch of the bot's first minutes that has the most events. Returns the
 * second at which it starts. */
static int find_thick_of_play(const trial *work)
{
    sw_arena *arena = sw_arena_create(NULL);
    sw_app *app = open_game(arena, work, true);
    int64_t events[SCOUTED_SECONDS + 1] = {0};
    int64_t most = 0;
    int start = 1;
    for (int second = 1; app && second <= SCOUTED_SECONDS && !sw_app_done(app); second++) {
        sw_play_skip(sw_app_run(app), SW_TICK_RATE);
        events[second] = count_events(sw_play_sim(sw_app_run(app)));
        int first = second - TIMED_SECONDS;
        if (first > 0 && !sw_app_done(app) && events[second] - events[first] > most) {
            most = events[second] - events[first];
            start = first;
        }
    }
    sw_arena_destroy(arena);
    return start;
}

static void show_frame(sw_view *view)
{
    sw_platform_present(view->platform);
    sw_gfx_finish(view->gfx);
}

/* BENCH_PICTURES names a folder for what was timed, to judge by eye what speed has cost. */
static void save_picture(sw_view *view, const trial *work, int frame)
{
    const char *folder = getenv("BENCH_PICTURES");
    if (folder && frame % (FRAMES / 3) == 0) {
        sw_arena *arena = sw_arena_create(NULL);
        const char *horde = work->horde ? work->horde : "";
        sw_view_screenshot(
            view, sw_arena_format(arena, "%s/%s%s_%03d.png", folder, work->mode, horde, frame),
            NULL);
        sw_arena_destroy(arena);
    }
}

static void time_play(sw_app *app, const trial *work, int second, timing *out)
{
    sw_view *view = sw_app_view(app);
    sw_view_update(view, 0);
    sw_play_skip(sw_app_run(app),
                 (uint32_t)(second * SW_TICK_RATE - WARM_FRAMES * SW_TICK_RATE / FRAME_RATE));
    for (int frame = -WARM_FRAMES; frame < FRAMES; frame++) {
        double start = bench_wall_ms();
        double cpu_start = bench_cpu_ms();
        sw_view_update(view, FRAME_SECONDS);
        sw_view_draw(view);
        show_frame(view);
        if (frame >= 0) {
            out->ms[frame] = bench_wall_ms() - start;
            out->cpu_ms += (bench_cpu_ms() - cpu_start) / FRAMES;
            save_picture(view, work, frame);
        }
    }
}

/* One turn on the spot where Arena's player starts, with the camera at its height. */
static void time_baseline(sw_arena *arena, sw_view *view, timing *out)
{
    sw_snapshot *empty = sw_snapshot_create(arena);
    empty->level = BASELINE_LEVEL;
    const sw_model *level = sw_content_model(view->content, BASELINE_LEVEL, NULL);
    sw_vec3 eye = sw_vec3_raise(sw_model_next_entity(level, "player_start", NULL)->position, 2);
    sw_renderer_reset(view->renderer);
    for (int frame = -WARM_FRAMES; frame < BASELINE_FRAMES; frame++) {
        double start = bench_wall_ms();
        double cpu_start = bench_cpu_ms();
        sw_camera camera = {eye, .yaw = SW_TAU * (float)frame / BASELINE_FRAMES};
        sw_gfx_begin_frame(view->gfx, view->width, view->height);
        sw_renderer_update(view->renderer, NULL, empty, 1, FRAME_SECONDS);
        sw_renderer_draw(view->renderer, &(sw_render_frame){.camera = camera});
        show_frame(view);
        if (frame >= 0) {
            out->ms[frame] = bench_wall_ms() - start;
            out->cpu_ms += (bench_cpu_ms() - cpu_start) / BASELINE_FRAMES;
        }
    }
}

static bool compare(const void *context)
{
    const trial *work = context;
    int second = work->horde ? HORDE_SECONDS : find_thick_of_play(work);
    sw_arena *arena = sw_arena_create(NULL);
    sw_app *app = open_game(arena, work, false);
    if (app) {
        timing ours = {0};
        timing baseline = {0};
        time_play(app, work, second, &ours);
        double megabytes = bench_peak_megabytes();
        time_baseline(arena, sw_app_view(app), &baseline);
        bench_result result = {
            HEIGHT,
            work->horde ? sw_arena_format(arena, "%s --horde %s", work->mode, work->horde)
                        : work->mode,
            bench_mean(ours.ms, FRAMES),
            "empty arena",
            bench_mean(baseline.ms, BASELINE_FRAMES),
            {{"worst_percent_ms", bench_worst_percent(ours.ms, FRAMES)},
             {"cpu_ms", ours.cpu_ms},
             {"peer_cpu_ms", baseline.cpu_ms},
             {"peak_mb", megabytes},
             {"from_second", second}},
        };
        bench_report(work->run, &result);
    }
    sw_arena_destroy(arena);
    return app != NULL;
}

/* BENCH_MODE picks one row, for a profiler. */
static bool is_wanted(const char *name)
{
    const char *wanted = getenv("BENCH_MODE");
    return !wanted || strcmp(wanted, name) == 0;
}

int main(int argc, char **argv)
{
    bench run = bench_begin("frame", argc, argv);
    bench_leave_home();
    const sw_game *game = scrapstorm_game();
    bool done = true;
    for (int i = 0; i < game->mode_count; i++) {
        const char *mode = game->modes[i]->rules->name;
        if (is_wanted(mode)) {
            done &= bench_apart(compare, &(trial){&run, mode});
        }
    }
    if (is_wanted("horde")) {
        done &= bench_apart(compare, &(trial){&run, "arena", "10000"});
    }
    return done ? 0 : 1;
}
