/* A program that has been built anew takes the place of the running one. That leaves two saves for
 * it, of the moment and of a fresh run, in a folder that the environment names. */
#include "app/inspector/private.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/app.h"
#include "asset/content/audit.h"
#include "view/devices.h"

#define VARIABLE "SWARF_RESUME"
#define SECONDS_A_LOOK 0.4

/* What a save does not know of the moment. */
typedef struct sitting {
    sw_vec4 window;
    bool bot, paused;
    int stage;
} sitting;
SW_SCHEMA(sitting_schema, sitting, SW_FIELD(sitting, window, SW_VEC4),
          SW_FIELD(sitting, bot, SW_BOOL), SW_FIELD(sitting, paused, SW_BOOL),
          SW_FIELD(sitting, stage, SW_INT));

struct sw_rebuild {
    sw_app *app;
    char path[SW_OS_PATH];
    sw_os_status running, seen; /* the file that was started or found broken; at the last look */
    double next_look;
    const sitting *resumed; /* until the first frame */
    sw_error loss;          /* why the moment could not be resumed */
};

static const char *file_in(sw_arena *arena, const char *folder, const char *name)
{
    return sw_arena_format(arena, "%s/%s.save", folder, name);
}

/* Returns the moment as a save of this program's own, in the app's arena. */
static const sw_savegame *take_over(sw_app *app, const sw_savegame *moment,
                                    const sw_savegame *fresh, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_sim_desc desc = {app->request.launch.mode->rules, sw_content_track(app->content, scratch),
                        moment->setup};
    sw_sim *sim = sw_sim_create(scratch, &desc, error);
    sw_edition after = {sim ? sw_savegame_take(scratch, sim, NULL, error) : NULL};
    sw_edition before = {fresh};
    bool fits = after.fresh && (sw_savegame_level_change(scratch, moment->fields, before, after) ==
                                    SW_LEVEL_FITS ||
                                sw_error_set(error, "its level is another"));
    bool adapted =
        fits &&
        sw_savegame_adapt(sw_savegame_merge(scratch, moment->fields, before, after), sim, error);
    const sw_savegame *save = adapted ? sw_savegame_take(app->arena, sim, NULL, error) : NULL;
    sw_arena_destroy(scratch);
    return save;
}

static void resume(sw_rebuild *self, const char *folder)
{
    sw_app *app = self->app;
    sw_launch *launch = &app->request.launch;
    const char *files[] = {file_in(app->arena, folder, "moment"),
                           file_in(app->arena, folder, "fresh")};
    const sw_savegame *moment = sw_savegame_read(app->arena, files[0], &self->loss);
    const sw_savegame *fresh = moment ? sw_savegame_read(app->arena, files[1], &self->loss) : NULL;
    if (!fresh || !moment->note) {
        return;
    }
    remove(files[0]);
    remove(files[1]);
    remove(folder);
    self->resumed = sw_json_load(
        app->arena, &(sw_json_desc){files[0], moment->note, &sitting_schema}, &self->loss);
    for (int i = 0; self->resumed && i < app->game.mode_count; i++) {
        if (sw_names_equal(app->game.modes[i]->rules->name, moment->mode)) {
            launch->mode = app->game.modes[i];
            launch->bot = self->resumed->bot;
            launch->setup = moment->setup;
            app->request.save = take_over(app, moment, fresh, &self->loss);
            launch->loading = app->request.save != NULL;
            launch->setup.start = launch->loading ? moment->setup.start : self->resumed->stage;
        }
    }
    /* The replay of the run up to here is not to be written over. */
    app->request.record = NULL;
}

sw_rebuild *sw_rebuild_open(sw_app *app)
{
    sw_rebuild *self = SW_NEW(app->arena, sw_rebuild);
    if (!SW_OS_LINUX || app->replay || app->request.online.address ||
        !sw_content_is_built_here(app->content) || !sw_os_program(self->path)) {
        return NULL;
    }
    self->app = app;
    self->running = self->seen = sw_os_stat(self->path);
    const char *folder = getenv(VARIABLE);
    if (folder && *folder) {
        resume(self, sw_arena_text(app->arena, folder));
        sw_os_set_variable(VARIABLE, "");
    }
    return self;
}

static void settle(sw_rebuild *self)
{
    sw_view *view = self->app->view;
    sw_vec4 window = self->resumed->window;
    sw_platform_move(view->platform, (sw_rect){window.x, window.y, window.z, window.w});
    if (self->resumed->paused && self->app->run) {
        sw_play_pause(self->app->run);
    }
    if (self->app->request.save) {
        sw_view_notify(view, SW_WORDS("The program has been rebuilt, and the run goes on."));
    } else {
        sw_error_prefix(&self->loss, "The program has been rebuilt, and the run begins again");
        sw_view_warn(view, &self->loss);
    }
    self->resumed = NULL;
}

static bool leave_moment(sw_play *play, sw_arena *scratch, sw_error *error)
{
    const sw_view *view = play->desc.view;
    sw_rect window = sw_platform_place(view->platform);
    bool paused = play->inspector->holds || sw_scenes_count(view->scenes) > 1;
    const char *note = sw_arena_format(
        scratch,
        "{\"window\": [%.0f, %.0f, %.0f, %.0f], \"bot\": %s, \"paused\": %s, \"stage\": %d}",
        window.x, window.y, window.width, window.height, play->desc.bot ? "true" : "false",
        paused && !play->run.final_report ? "true" : "false", sw_sim_status(play->run.sim).stage);
    const sw_savegame *moment = sw_savegame_take(scratch, play->run.sim, note, error);
    char folder[SW_OS_PATH];
    if (moment && !sw_os_make_temporary(folder)) {
        return sw_error_set(error, "there is no temporary folder to save the moment in");
    }
    if (!moment || !sw_savegame_write(moment, file_in(scratch, folder, "moment"), error) ||
        !sw_savegame_write(play->run.fresh, file_in(scratch, folder, "fresh"), error)) {
        return false;
    }
    sw_os_set_variable(VARIABLE, folder);
    sw_play_tamper(play);
    return true;
}

static bool is_same_file(sw_os_status a, sw_os_status b)
{
    return a.modified == b.modified && a.size == b.size && a.number == b.number;
}

/* A linker writes a program bit by bit, so a file counts once it has rested, and runs. */
static bool is_rebuilt(sw_rebuild *self)
{
    sw_os_status now = sw_os_stat(self->path);
    bool rests = is_same_file(now, self->seen);
    self->seen = now;
    if (!rests || !now.exists || is_same_file(now, self->running)) {
        return false;
    }
    sw_os_result result;
    if (!sw_os_run((const char *[]){self->path, "--version", NULL}, &result)) {
        result.status = -1; /* it may still be open for writing, so it is tried again */
    } else {
        self->running = now;
    }
    free(result.output);
    free(result.messages);
    return result.status == 0;
}

const char *sw_rebuild_look(sw_rebuild *self)
{
    sw_play *play = self->app->run;
    if (self->resumed) {
        settle(self);
    }
    if (!play || !play->inspector || !play->run.fresh || sw_os_seconds() < self->next_look) {
        return NULL;
    }
    self->next_look = sw_os_seconds() + SECONDS_A_LOOK;
    if (!is_rebuilt(self)) {
        return NULL;
    }
    sw_error error = {0};
    bool left = leave_moment(play, play->inspector->scratch, &error);
    sw_view_warn(self->app->view, &error);
    return left ? self->path : NULL;
}
