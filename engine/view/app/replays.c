/* Replays as the program meets them: on the command line, and from a shell's menus. */
#include "view/app/app.h"

#include <inttypes.h>

#include <swarf/names.h>

static uint32_t tick_limit(const sw_app *app)
{
    return app->request.ticks == NO_LIMIT ? UINT32_MAX : (uint32_t)app->request.ticks;
}

static const sw_play_mode *mode_of(const sw_app *app, const sw_replay *replay, const char *path,
                                   sw_error *error)
{
    const char *name = sw_replay_describe(replay)->mode;
    for (int i = 0; i < app->game.mode_count; i++) {
        if (sw_names_equal(app->game.modes[i]->rules->name, name)) {
            return app->game.modes[i];
        }
    }
    sw_error_set(error, "%s: is a replay of \"%.60s\", which is no mode of %s", path, name,
                 app->game.name);
    return NULL;
}

bool sw_app_verify(sw_app *app, sw_error *error)
{
    const char *path = app->request.replay;
    const sw_play_mode *mode = mode_of(app, app->replay, path, error);
    sw_summary summary;
    if (!mode ||
        sw_replay_verify(app->replay, mode->rules, app->content, tick_limit(app), error) !=
            SW_VERDICT_PROVED ||
        !sw_replay_summary(app->replay, tick_limit(app), &summary, error)) {
        return false;
    }
    fprintf(app->request.report ? stderr : stdout,
            "%s: verified: %" PRIu32 " ticks of %s, score %" PRId64 "\n", path, summary.ticks,
            summary.mode, summary.status.score);
    return true;
}

static sw_viewer *push_viewer(sw_app *app, sw_arena *arena, sw_viewer_desc desc, const char *path,
                              sw_error *error)
{
    desc.view = app->view;
    desc.mode = desc.replay ? mode_of(app, desc.replay, path, error) : NULL;
    sw_viewer *viewer = desc.mode ? sw_viewer_create(arena, &desc, error) : NULL;
    if (!viewer) {
        sw_arena_destroy(arena);
        return NULL;
    }
    sw_scene scene = sw_viewer_scene(viewer);
    sw_scenes_push(app->view->scenes, &scene);
    return viewer;
}

bool sw_app_watch(sw_app *app, const char *path, sw_error *error)
{
    sw_arena *arena = sw_scenes_arena(app->view->scenes);
    return push_viewer(app, arena, (sw_viewer_desc){.replay = sw_replay_open(arena, path, error)},
                       path, error) != NULL;
}

static void forget_viewer(void *resource)
{
    sw_app *app = resource;
    app->watched = sw_viewer_tick(app->viewer);
    app->viewer = NULL;
}

bool sw_app_start_replay(sw_app *app, sw_error *error)
{
    sw_arena *arena = sw_scenes_arena(app->view->scenes);
    sw_viewer_desc desc = {
        .replay = app->replay, .ticks = tick_limit(app), .bare = app->request.launch.unattended};
    app->viewer = push_viewer(app, arena, desc, app->request.replay, error);
    if (app->viewer) {
        sw_arena_defer(arena, forget_viewer, app);
    }
    return app->viewer != NULL;
}

const char *sw_app_replay_report(sw_app *app, sw_error *error)
{
    uint32_t tick = tick_limit(app);
    if (app->view && !app->request.launch.unattended) {
        tick = app->viewer ? sw_viewer_tick(app->viewer) : app->watched;
    }
    sw_summary summary;
    return sw_replay_summary(app->replay, tick, &summary, error)
               ? sw_summary_json(&summary, app->arena)
               : NULL;
}
