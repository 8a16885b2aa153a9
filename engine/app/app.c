/* Opens what a command line asks for, and keeps track of the run to report. */
#include "app/app.h"

#include <swarf/names.h>

#include "app/inspector/inspector.h"
#include "app/online/application.h"
#include "core/output.h"
#include "core/text.h"
#include "view/devices.h"

/* A fresh seed is short enough to read out and type in. */
enum {
    FRESH_SEEDS = 1000000
};

/* How long an offscreen run or menu lasts when nothing says. */
enum {
    SHORT_RUN_TICKS = 20 * SW_TICK_RATE,
    MENU_TICKS = 5 * SW_TICK_RATE
};

/* Ties a run to its application for as long as the run lasts. */
typedef struct run_link {
    sw_app *app;
    sw_play *play;
} run_link;

static bool open_content(sw_app *app, sw_error *error)
{
    app_request *request = &app->request;
    sw_content_desc desc = {
        .game = app->game.name, .folder = app->game.content, .overlay = request->content};
    app->content = sw_content_create(app->arena, &desc, error);
    if (app->content && request->level) {
        request->launch.setup.level = USER_LEVEL;
        return sw_content_mount(app->content, USER_LEVEL, request->level, error);
    }
    return app->content != NULL;
}

/* Nobody can play or see a menu without a display, so the bot shows that the game works,
 * unless a screenshot of something else was asked for. */
static void do_without_player(sw_app *app)
{
    app_request *request = &app->request;
    sw_launch *launch = &request->launch;
    if (request->replay) {
        request->ticks = request->ticks == NO_LIMIT ? MOST_TICKS : request->ticks;
        return;
    }
    if (request->online.address) {
        launch->bot |= !sw_request_pictures(request);
        return;
    }
    if (!sw_request_pictures(request)) {
        launch->mode = launch->mode ? launch->mode : app->game.modes[0];
        launch->bot = true;
    }
    if (request->ticks == NO_LIMIT && request->headless) {
        request->ticks = MOST_TICKS;
    } else if (request->ticks == NO_LIMIT) {
        int played = request->save ? (int)(request->save->ticks % MOST_TICKS) : 0;
        request->ticks = launch->mode ? played + SHORT_RUN_TICKS : MENU_TICKS;
    }
}

static bool open_view(sw_app *app, app_showing showing, sw_error *error)
{
    const sw_game *game = &app->game;
    app_request *request = &app->request;
    sw_preferences preferences = sw_preferences_default();
    void *own = game->shell.create ? game->shell.create(app->arena, &preferences) : NULL;
    app->shell = sw_shell_create(app, &preferences);
    sw_quality quality = (sw_quality)request->quality;
    sw_view_desc desc = {.content = app->content,
                         .name = game->name,
                         .title = game->title ? game->title : game->name,
                         .preferences = &preferences,
                         .width = request->size[0],
                         .height = request->size[1],
                         .quality = request->quality == SW_QUALITY_AUTOMATIC ? NULL : &quality,
                         .offscreen = showing != SHOW_WINDOW,
                         .language = request->language};
    app->view = sw_view_create(app->arena, &desc, error);
    if (!app->view) {
        return false;
    }
    if (request->launch.unattended) {
        do_without_player(app);
    }
    if (!sw_online_launch(app, error)) {
        return false;
    }
    for (int i = 0; i < game->mode_count; i++) {
        sw_input_define(app->view->input, game->modes[i]->actions, game->modes[i]->action_count);
    }
    return sw_shell_start(app->shell, &request->launch, error) &&
           (!game->shell.start || game->shell.start(own, app, &request->launch, error)) &&
           (!request->replay || sw_app_start_replay(app, error));
}

static void resume_saves(void *earlier)
{
    sw_save_resume(*(const bool *)earlier);
}

static void leave(void *app)
{
    sw_app_leave(app);
}

static void leave_room(void *app)
{
    sw_online_leave(sw_online_of(app));
}

static const char *user_folder(sw_app *app, sw_user_folder kind, const char *name)
{
    return sw_file_user_folder(app->arena, kind,
                               sw_arena_format(app->arena, "%s/%s", app->game.name, name));
}

/* Only a person's play touches a person's data. Someone who watches the bot may want to see that
 * again, so its replays go to the cache. */
static bool open_for_whom(sw_app *app, app_showing showing, sw_error *error)
{
    sw_launch *launch = &app->request.launch;
    if (showing == SHOW_WINDOW && !sw_platform_has_display()) {
        showing = SHOW_UNATTENDED;
    }
    launch->unattended = showing == SHOW_UNATTENDED;
    if (launch->unattended) {
        bool earlier = sw_save_suspend(true);
        sw_arena_defer(app->arena, resume_saves,
                       sw_arena_copy(app->arena, &earlier, sizeof earlier));
    } else {
        app->replay_folder = user_folder(app, SW_USER_DATA, "replays");
        app->bot_replay_folder = user_folder(app, SW_USER_CACHE, "replays");
        app->keep_folder = user_folder(app, SW_USER_DATA, "continue");
    }
    bool earlier = sw_save_suspend(launch->bot);
    bool opened = open_view(app, showing, error);
    sw_save_resume(earlier);
    /* Deferred last, it comes first, while all that the shell has opened is still there. */
    sw_arena_defer(app->arena, leave, app);
    return opened;
}

static bool start_unseen(sw_app *app, sw_error *error)
{
    if (app->request.online.address) {
        return sw_online_launch(app, error);
    }
    const sw_launch *launch = &app->request.launch;
    return sw_app_play(app, &(sw_play_desc){launch->mode, launch->setup, .bot = launch->bot},
                       error);
}

sw_app *sw_app_open(sw_arena *arena, const sw_game *game, const app_request *request,
                    app_showing showing, sw_error *error)
{
    sw_decimal_use_point(arena);
    sw_app *app = SW_NEW(arena, sw_app);
    app->arena = arena;
    app->game = *game;
    app->request = *request;
    app->report_arena = sw_arena_create(arena);
    app->seeds = sw_random_seed((uint64_t)sw_os_now());
    app->request.launch.setup.seed = request->save ? request->save->setup.seed : sw_app_seed(app);
    /* Bots that are watched share the screen, as people would. */
    if (request->launch.bot && request->launch.mode && request->launch.mode->shared_screen) {
        app->request.launch.setup.sharing = (1u << request->launch.setup.players) - 1;
    }
    if (!open_content(app, error)) {
        return NULL;
    }
    if (request->replay) {
        app->request.launch.replay = true;
        app->replay = sw_replay_open(arena, request->replay, error);
        if (!app->replay) {
            return NULL;
        }
        if (!sw_replay_describe(app->replay)->complete) {
            sw_error_warn("%s: its recording was cut short", request->replay);
        }
        const char *level = sw_replay_describe(app->replay)->setup.level;
        if (!request->level && sw_names_equal(level, USER_LEVEL)) {
            sw_error_warn("%s: was played on its player's own level; give that with --level FILE",
                          request->replay);
        }
    }
    app->rebuild = showing == SHOW_WINDOW ? sw_rebuild_open(app) : NULL;
    bool started = showing == SHOW_NOTHING ? app->replay || start_unseen(app, error)
                                           : open_for_whom(app, showing, error);
    sw_arena_defer(arena, leave_room, app);
    return started ? app : NULL;
}

sw_app *sw_app_create(sw_arena *arena, const sw_game *game, sw_texts arguments, bool offscreen,
                      sw_error *error)
{
    app_request request;
    if (!sw_request_parse(arena, game, arguments, &request, error)) {
        return NULL;
    }
    app_showing showing = offscreen ? SHOW_DRIVEN : SHOW_WINDOW;
    return sw_app_open(arena, game, &request, request.headless ? SHOW_NOTHING : showing, error);
}

static void keep_report(void *resource)
{
    const run_link *link = resource;
    sw_app *app = link->app;
    if (app->run == link->play) {
        sw_app_leave(app);
        sw_arena_reset(app->report_arena);
        app->last_report = sw_play_report(link->play, app->report_arena);
        app->run = NULL;
    }
}

sw_play *sw_app_play(sw_app *app, const sw_play_desc *desc, sw_error *error)
{
    if (!desc->backdrop && !sw_os_has_pack(desc->mode->rules->name)) {
        sw_error_set(error, "%s is still being downloaded; try again in a moment",
                     desc->mode->rules->name);
        return NULL;
    }
    sw_view *view = app->view;
    sw_arena *arena = view ? sw_scenes_arena(view->scenes) : sw_arena_create(app->arena);
    sw_play_desc whole = *desc;
    whole.view = view;
    whole.content = app->content;
    if (!desc->backdrop) {
        whole.replay_file = app->request.record;
        whole.replay_file_taken = app->has_played;
        whole.replay_folder = desc->bot ? app->bot_replay_folder : app->replay_folder;
        whole.marks.chosen_seed |= app->request.seed || app->request.save;
        whole.marks.fixed_frames |= app->request.fps > 0;
        whole.save = desc->save || app->has_played ? desc->save : app->request.save;
        whole.ticks = app->request.ticks == NO_LIMIT ? desc->ticks : (uint32_t)app->request.ticks;
        char path[SW_OS_PATH];
        bool keep = desc->keep && !app->online && !desc->bot && !desc->setup.level &&
                    sw_app_keep_file(app, desc->mode, path);
        whole.keep_file = keep ? sw_arena_text(arena, path) : NULL;
    }
    if (view && !desc->backdrop) {
        sw_shell_attend(app->shell, &whole);
    }
    sw_play *play = sw_play_create(arena, &whole, error);
    if (!play) {
        sw_arena_destroy(arena);
        return NULL;
    }
    /* The old run's scene ends later, when its shell has long gone on to the new one. */
    sw_app_leave(app);
    if (!desc->backdrop) {
        app->run = play;
        app->has_played = true;
        play->inspector = app->online ? NULL : play->inspector;
        sw_online_adopt(app->online, play);
        sw_arena_defer(arena, keep_report,
                       sw_arena_copy(arena, &(run_link){app, play}, sizeof(run_link)));
    }
    if (view) {
        sw_play_show(play);
        sw_shell_enter(app->shell, play);
    }
    return play;
}

void sw_app_leave(sw_app *app)
{
    if (app->run && !app->run->run.left) {
        if (app->request.save_file) {
            sw_app_save(app);
        }
        sw_play_leave(app->run);
    }
}

uint64_t sw_app_seed(sw_app *app)
{
    if (app->request.seed) {
        return app->request.launch.setup.seed;
    }
    return 1 + (uint64_t)sw_random_index(&app->seeds, FRESH_SEEDS);
}

void sw_app_quit(sw_app *app)
{
    app->quitting = true;
}

sw_view *sw_app_view(const sw_app *app)
{
    return app->view;
}

const sw_game *sw_app_game(const sw_app *app)
{
    return &app->game;
}

sw_play *sw_app_run(const sw_app *app)
{
    return app->run;
}

bool sw_app_done(const sw_app *app)
{
    const sw_view *view = app->view;
    int limit = app->request.ticks;
    if (app->quitting || limit == 0) {
        return true;
    }
    if (sw_online_is_spent(app->online)) {
        return true;
    }
    if (app->viewer && limit != NO_LIMIT && sw_viewer_over(app->viewer)) {
        return true;
    }
    if (app->run && (limit != NO_LIMIT || !view) && sw_play_over(app->run)) {
        return true;
    }
    return view &&
           (sw_platform_window(view->platform).closing || sw_scenes_count(view->scenes) == 0);
}
