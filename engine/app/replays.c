/* Replays as the program meets them: on the command line, and from a shell's menus. */
#include "app/app.h"

#include <inttypes.h>
#include <string.h>

#include <swarf/names.h>

#include "sim/replay/format.h"

uint32_t sw_app_replay_limit(const sw_app *app)
{
    const sw_savegame *save = sw_replay_describe(app->replay)->save;
    uint32_t limit = app->request.ticks == NO_LIMIT ? UINT32_MAX : (uint32_t)app->request.ticks;
    return !save ? limit : limit > save->ticks ? limit - save->ticks : 1;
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

/* Returns the word that the command line has for a parameter's value, or NULL. */
static const char *word_for(const sw_parameter *parameter, const sw_mode_option *options, int count,
                            sw_arena *arena)
{
    for (int at = 0; at < count; at++) {
        const sw_mode_option *option = &options[at];
        bool named = sw_names_equal(sw_request_parameter_name(arena, option), parameter->name);
        for (int i = 0; named && option->choices && option->choices[i]; i++) {
            if (parameter->value == i) {
                return option->choices[i];
            }
        }
    }
    return NULL;
}

/* A stranger's text must not pass for more of the output. */
static const char *plainly(sw_arena *arena, const char *name)
{
    bool plain = name[0] && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_/")];
    return plain ? name : sw_json_quote(arena, name);
}

/* A score proves little without what it was played with. */
static void print_setup(sw_app *app, const sw_play_mode *mode, FILE *stream)
{
    const sw_setup *setup = &sw_replay_describe(app->replay)->setup;
    const sw_savegame *save = sw_replay_describe(app->replay)->save;
    const char *level = setup->level ? plainly(app->arena, setup->level) : "the mode's own";
    if (app->request.level && sw_names_equal(setup->level, USER_LEVEL)) {
        level = app->request.level;
    }
    fprintf(stream, "  mode: %s\n  seed: %" PRIu64 "\n  start: %s\n  level: %s\n  content: %s\n",
            mode->rules->name, setup->seed,
            setup->start ? sw_arena_format(app->arena, "%d", setup->start) : "the beginning", level,
            app->request.content ? app->request.content : "the game's own");
    if (setup->players > 1) {
        fprintf(stream, "  players: %d\n", setup->players);
    }
    uint32_t unproved =
        (save ? save->ticks : 0) + sw_replay_mended(app->replay, sw_app_replay_limit(app));
    if (unproved > 0) {
        fprintf(stream, "  unproved: the first %" PRIu32 " ticks, which a save stands for\n",
                unproved);
    }
    fprintf(stream, "  parameters:%s", setup->parameter_count ? "" : " the defaults");
    for (int i = 0; i < setup->parameter_count; i++) {
        const sw_parameter *parameter = &setup->parameters[i];
        const char *word = word_for(parameter, mode->options, mode->option_count, app->arena);
        word = word ? word
                    : word_for(parameter, app->game.options, app->game.option_count, app->arena);
        fprintf(stream, "%s %s %s", i ? "," : "", plainly(app->arena, parameter->name),
                word ? word : sw_arena_format(app->arena, "%.7g", parameter->value));
    }
    fputc('\n', stream);
}

bool sw_app_verify(sw_app *app, sw_error *error)
{
    const char *path = app->request.replay;
    const sw_play_mode *mode = mode_of(app, app->replay, path, error);
    sw_summary summary;
    if (!mode ||
        sw_replay_verify(app->replay, mode->rules, app->content, sw_app_replay_limit(app), error) !=
            SW_VERDICT_PROVED ||
        !sw_replay_summary(app->replay, sw_app_replay_limit(app), &summary, error)) {
        return false;
    }
    FILE *stream = app->request.report ? stderr : stdout;
    fprintf(stream, "%s: verified: %" PRIu32 " ticks of %s, score %" PRId64 "\n", path,
            summary.ticks, summary.mode, summary.status.score);
    print_setup(app, mode, stream);
    return true;
}

static sw_viewer *push_viewer(sw_app *app, sw_arena *arena, sw_viewer_desc desc, sw_error *error)
{
    desc.view = app->view;
    desc.mode = desc.replay ? mode_of(app, desc.replay, desc.file, error) : NULL;
    sw_viewer *viewer = desc.mode ? sw_viewer_push(arena, &desc, error) : NULL;
    if (!viewer) {
        sw_arena_destroy(arena);
    }
    return viewer;
}

typedef struct pending_replay {
    sw_app *app;
    sw_arena *arena;
    sw_viewer_desc desc;
} pending_replay;

static void watch_pending(void *context)
{
    const pending_replay *pending = context;
    sw_app *app = pending->app;
    sw_error error = {0};
    if (!push_viewer(app, pending->arena, pending->desc, &error)) {
        sw_view_warn(app->view, &error);
    }
}

bool sw_app_watch(sw_app *app, const char *path, sw_error *error)
{
    sw_arena *arena = sw_scenes_arena(app->view->scenes);
    sw_viewer_desc desc = {.replay = sw_replay_open(arena, path, error),
                           .file = sw_arena_text(arena, path)};
    const sw_play_mode *mode = desc.replay ? mode_of(app, desc.replay, path, NULL) : NULL;
    if (mode && !sw_os_has_pack(mode->rules->name)) {
        pending_replay pending = {app, arena, desc};
        sw_app_when_ready(app, mode, watch_pending, sw_arena_copy(arena, &pending, sizeof pending));
        return true;
    }
    return push_viewer(app, arena, desc, error) != NULL;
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
    sw_viewer_desc desc = {.replay = app->replay,
                           .ticks = sw_app_replay_limit(app),
                           .bare = app->request.launch.unattended,
                           .file = app->request.replay};
    app->viewer = push_viewer(app, arena, desc, error);
    if (app->viewer) {
        sw_arena_defer(arena, forget_viewer, app);
    }
    return app->viewer != NULL;
}

const char *sw_app_replay_report(sw_app *app, sw_error *error)
{
    uint32_t tick = sw_app_replay_limit(app);
    if (app->view && !app->request.launch.unattended) {
        tick = app->viewer ? sw_viewer_tick(app->viewer) : app->watched;
    }
    sw_summary summary;
    return sw_replay_summary(app->replay, tick, &summary, error)
               ? sw_summary_json(&summary, app->arena)
               : NULL;
}
