/* The ways in which a program runs: in a window, offscreen for a screenshot, or headless. */
#include "app/app.h"

#include <inttypes.h>
#include <stdlib.h>

#include <swarf/names.h>

#include "app/inspector/inspector.h"
#include "app/online/application.h"
#include "core/output.h"
#include "view/devices.h"
#include "view/shown.h"

enum {
    LIVE_TICKS = 5 * SW_TICK_RATE, /* shown to the stage before a screenshot */
    TICKS_BETWEEN_SIGNALS = 8,
    MINIMIZED_RATE = 20,
    FASTEST_RATE = 1000,
    /* A limit of exactly the display's rate would beat against vsync. */
    VSYNC_HEADROOM = 2
};

/* What one call of sw_app_main keeps from frame to frame. */
typedef struct program {
    sw_arena *arena;
    const sw_game *game;
    app_request request;
    sw_app *app;
    int dropped_depth;
    char **arguments;
    const char *rebuilt; /* the file to start in this one's place, or NULL */
    sw_error error;
} program;

/* A handler of exit can reach nothing else. */
static sw_app *running;

/* Xlib calls exit when the display goes away, as it does at a log-out. */
static void leave_running(void)
{
    sw_app *app = running;
    running = NULL;
    if (app) {
        sw_app_leave(app);
    }
}

static bool should_end(const sw_app *app)
{
    return sw_os_quit_asked() || sw_app_done(app);
}

static void skip_to(sw_app *app, uint32_t tick)
{
    while (!should_end(app) && !sw_play_over(app->run)) {
        uint32_t now = sw_sim_ticks(sw_play_sim(app->run));
        if (now >= tick) {
            return;
        }
        sw_play_skip(app->run,
                     tick - now < TICKS_BETWEEN_SIGNALS ? tick - now : TICKS_BETWEEN_SIGNALS);
    }
}

static uint32_t before_live_part(uint32_t end)
{
    return end > LIVE_TICKS ? end - LIVE_TICKS : 0;
}

/* Skips to a little before the end. An outcome cannot be seen coming, but the same run can be
 * played again. */
static bool fast_forward(sw_app *app, uint32_t end, sw_error *error)
{
    skip_to(app, before_live_part(end));
    if (sw_play_over(app->run)) {
        uint32_t outcome = sw_sim_ticks(sw_play_sim(app->run));
        if (!sw_play_rewind(app->run, app->request.save, error)) {
            return false;
        }
        skip_to(app, before_live_part(outcome));
    }
    return true;
}

static bool run_unattended(sw_app *app, sw_error *error)
{
    sw_view *view = app->view;
    const app_request *request = &app->request;
    int rate = sw_int_or(request->fps, SW_TICK_RATE);
    int ticks = request->ticks;
    sw_view_update(view, 0);
    if (app->run && !request->fps && !fast_forward(app, (uint32_t)ticks, error)) {
        return false;
    }
    /* A scene over the run could hold it still for ever, so frames have a limit of their own. */
    int64_t frames = (int64_t)ticks * rate / SW_TICK_RATE;
    if (app->run) {
        frames = (int64_t)((double)frames / fmin(view->preferences.game_speed, 1)) + rate;
    }
    for (int64_t frame = 0; frame < frames && !should_end(app); frame++) {
        sw_view_update(view, 1.0f / (float)rate);
    }
    sw_view_update(view, 0);
    sw_view_draw(view);
    return true;
}

static int frame_rate(const sw_app *app, sw_window window)
{
    if (app->request.fps) {
        return app->request.fps;
    }
    /* A browser keeps to the display's rate, and does not say what that is. */
    int usual = SW_OS_WEB ? FASTEST_RATE : window.refresh_rate + VSYNC_HEADROOM;
    return window.minimized ? MINIMIZED_RATE : sw_int_or(app->view->preferences.frame_limit, usual);
}

static void advance(sw_app *app)
{
    sw_view *view = app->view;
    const app_request *request = &app->request;
    bool first = app->frame_time == 0;
    /* Sleeping before the input is read, not after, keeps that input fresh. */
    sw_platform_limit(view->platform, frame_rate(app, sw_platform_window(view->platform)));
    double now = sw_platform_seconds();
    float seconds = request->fps ? 1.0f / (float)request->fps : (float)(now - app->frame_time);
    seconds = first ? 0 : seconds;
    app->frame_time = now;
    app->menu_ticks +=
        app->run || app->online ? 0 : fminf(seconds, SW_LONGEST_FRAME) * SW_TICK_RATE;
    sw_online_update(app->online, sw_os_seconds());
    sw_view_update(view, seconds);
}

bool sw_app_frame(sw_app *app)
{
    sw_view *view = app->view;
    advance(app);
    int limit = app->request.ticks;
    bool out_of_time = limit != NO_LIMIT && !app->run && !app->viewer && app->menu_ticks >= limit;
    if (should_end(app) || out_of_time) {
        sw_view_draw(view);
        return false;
    }
    if (!sw_platform_window(view->platform).minimized) {
        sw_view_draw(view);
        sw_platform_present(view->platform);
    }
    return true;
}

/* Saves the picture of the run that was played for want of a display, and says how it went. */
static bool finish_fallback(sw_app *app, sw_error *error)
{
    static const char *const outcomes[] = {
        [SW_RUNNING] = "still fighting", [SW_WON] = "won", [SW_LOST] = "lost"};
    const char *folder = sw_file_user_folder(app->arena, SW_USER_CACHE, app->game.name);
    const char *path = sw_arena_format(app->arena, "%s/no-display.png", folder ? folder : ".");
    if (!folder || !sw_view_screenshot(app->view, path, NULL)) {
        path =
            sw_output_free_name(app->arena, sw_arena_format(app->arena, "%s.png", app->game.name));
        if (!sw_view_screenshot(app->view, path, error)) {
            return false;
        }
    }
    FILE *stream = app->request.report ? stderr : stdout;
    if (app->run) {
        const sw_sim *sim = sw_play_sim(app->run);
        sw_status status = sw_sim_status(sim);
        fprintf(stream, "The bot scored %" PRId64 " in %.0f seconds of %s (%s).\n", status.score,
                (double)sw_sim_ticks(sim) / SW_TICK_RATE, sw_sim_mode(sim)->name,
                outcomes[status.outcome]);
    }
    fprintf(stream, "Screenshot: %s\n", path);
    return true;
}

static bool save_pictures(sw_app *app, sw_error *error)
{
    const app_request *request = &app->request;
    if (request->screenshot &&
        !(sw_request_check_outputs(request, &app->game, app->content, error) &&
          sw_view_screenshot(app->view, request->screenshot, error))) {
        return false;
    }
    /* Only once the screenshot exists can it be told whether the two names mean one file. */
    return !request->cubemap ||
           (sw_request_check_outputs(request, &app->game, app->content, error) &&
            sw_view_cubemap(app->view, request->cubemap, error));
}

/* Shows the end of a replay, or its tick --ticks, to nobody but the screenshot. */
static bool show_replay(sw_app *app, sw_error *error)
{
    const app_request *request = &app->request;
    uint32_t length = sw_replay_describe(app->replay)->ticks;
    uint32_t limit = sw_app_replay_limit(app);
    if (!sw_request_pictures(request)) {
        return request->report || sw_error_set(error, "there is no display to watch a replay on; "
                                                      "try --screenshot, --report or --verify");
    }
    sw_viewer_seek(app->viewer, before_live_part(length < limit ? length : limit));
    for (int frame = 0; frame <= LIVE_TICKS && !should_end(app); frame++) {
        sw_view_update(app->view, SW_TICK);
    }
    sw_view_update(app->view, 0);
    if (!app->viewer) {
        return sw_error_set(error, "%s: cannot be shown", request->replay);
    }
    sw_view_draw(app->view);
    return save_pictures(app, error);
}

/* A room keeps real time, whether anybody looks or not. */
static bool run_online(sw_app *app, sw_error *error)
{
    for (double then = sw_os_seconds(); app->online && !should_end(app);) {
        sw_online_rest(app->online);
        double now = sw_os_seconds();
        sw_online_update(app->online, now);
        if (app->view) {
            sw_view_update(app->view, (float)(now - then));
        }
        then = now;
    }
    if (!app->view || !sw_request_pictures(&app->request)) {
        return true;
    }
    sw_view_draw(app->view);
    return save_pictures(app, error);
}

/* Does all that needs no window. */
static bool run_unseen(sw_app *app, sw_error *error)
{
    const app_request *request = &app->request;
    if (app->replay) {
        return !app->view || show_replay(app, error);
    }
    if (app->online) {
        return run_online(app, error);
    }
    if (!app->view) {
        skip_to(app, UINT32_MAX);
        return true;
    }
    if (sw_request_pictures(request)) {
        return run_unattended(app, error) && save_pictures(app, error);
    }
    fprintf(stderr, "%s: there is no display, so the bot will play a short run offscreen\n",
            app->game.name);
    return run_unattended(app, error) && finish_fallback(app, error);
}

static void print_report(sw_app *app)
{
    const char *report = app->run ? sw_play_report(app->run, app->arena) : app->last_report;
    if (report) {
        puts(report);
    } else {
        fprintf(stderr, "%s: no run was played, so there is no report\n", app->game.name);
    }
}

/* Ends a game that was opened. `done` is whether all has gone well so far. */
static bool conclude(sw_app *app, bool done, sw_error *error)
{
    const app_request *request = &app->request;
    done = sw_online_conclude(app->online, done ? error : NULL) && done;
    leave_running();
    if (app->replay && done) {
        app->last_report = sw_app_replay_report(app, error);
        done = app->last_report != NULL;
    }
    if (request->report && (done || !app->replay) && (done || app->has_played || !app->online)) {
        print_report(app);
    }
    if (done && app->save_error.message[0]) {
        done = sw_error_set(error, "%s", app->save_error.message);
    }
    if (done && request->record && app->run && !sw_play_finish_replay(app->run)) {
        done = sw_error_set(error, "%s: the replay is not whole", request->record);
    }
    return done && (fflush(stdout) == 0 || sw_error_set(error, "cannot write to standard output"));
}

/* Only the rules know how many stages there are. If they run on the game's own content from the
 * first and not from the one asked for, it was --start that they refused. */
static bool start_is_wrong(sw_arena *arena, const sw_game *game, const app_request *request)
{
    const sw_launch *launch = &request->launch;
    if (!launch->setup.start || request->content || request->level || request->save) {
        return false;
    }
    sw_content_desc own = {.game = game->name, .folder = game->content};
    sw_sim_desc desc = {launch->mode->rules, sw_content_create(arena, &own, NULL), launch->setup};
    if (!desc.content || sw_sim_create(arena, &desc, NULL)) {
        return false;
    }
    desc.setup.start = 0;
    return sw_sim_create(arena, &desc, NULL) != NULL;
}

/* Frees the program, and returns the status. */
static int end(program *self, int status)
{
    const sw_game *game = self->game;
    if (status != SW_EXIT_DONE && self->error.message[0]) {
        fprintf(stderr, "%s: %s\n", game->name, self->error.message);
        sw_os_alert(game->title ? game->title : game->name, self->error.message);
    }
    sw_arena_destroy(self->arena);
    return status;
}

static int end_game(program *self, bool done)
{
    if (self->app && conclude(self->app, done, &self->error)) {
        return end(self, SW_EXIT_DONE);
    }
    bool misused = start_is_wrong(self->arena, self->game, &self->request);
    return end(self, misused ? SW_EXIT_USAGE : SW_EXIT_FAILED);
}

static bool window_frame(void *context)
{
    program *self = context;
    sw_link_watch_dropped(self->app, &self->dropped_depth);
    self->rebuilt = self->app->rebuild ? sw_rebuild_look(self->app->rebuild) : NULL;
    return !self->rebuilt && sw_app_frame(self->app);
}

static int start_again(program *self)
{
    char path[SW_OS_PATH];
    snprintf(path, sizeof path, "%s", self->rebuilt);
    leave_running();
    end(self, SW_EXIT_DONE);
    fflush(NULL);
    sw_os_become(path, self->arguments);
    perror(path);
    return SW_EXIT_FAILED;
}

static int window_end(void *context)
{
    program *self = context;
    return self->rebuilt ? start_again(self)
                         : end_game(self, save_pictures(self->app, &self->error));
}

static int play(program *self)
{
    const app_request *request = &self->request;
    sw_os_catch_quit();
    app_showing showing = request->headless ? SHOW_NOTHING : SHOW_WINDOW;
    if (sw_request_pictures(request) && (request->headless || request->ticks != NO_LIMIT)) {
        showing = SHOW_UNATTENDED;
    }
    sw_app *app = sw_app_open(self->arena, self->game, request, showing, &self->error);
    self->app = running = app;
    atexit(leave_running);
    if (!app || (request->verify && !sw_app_verify(app, &self->error))) {
        return end_game(self, false);
    }
    if (!app->view || app->request.launch.unattended) {
        return end_game(self, run_unseen(app, &self->error));
    }
    return sw_os_loop(window_frame, window_end, self);
}

int sw_app_main(const sw_game *game, int argc, char **argv)
{
    sw_os_attach_console();
    program self = {sw_arena_create(NULL), game, .arguments = argv};
    const app_request *request = &self.request;
    sw_texts arguments = {(const char **)argv + 1, sw_int_max(argc - 1, 0)};
    if (!SW_OS_WEB && arguments.count > 0 && sw_names_equal(arguments.items[0], "serve")) {
        sw_texts rest = {arguments.items + 1, arguments.count - 1};
        return end(&self, sw_app_serve(self.arena, game, rest, &self.error));
    }
    if (!sw_request_parse(self.arena, game, arguments, &self.request, &self.error)) {
        return end(&self, request->bad_file ? SW_EXIT_FAILED : SW_EXIT_USAGE);
    }
    if (request->help) {
        sw_request_help(self.arena, game);
    } else if (request->version) {
        printf("%s %s\n", game->name, game->version ? game->version : SW_VERSION);
    } else if (request->check_content) {
        return end(&self, sw_app_check(self.arena, game, request->check_content, &self.error));
    } else {
        return play(&self);
    }
    return end(&self, SW_EXIT_DONE);
}
