/* Saved runs as the program meets them: --load, --save and Continue. */
#include "app/app.h"

#include <swarf/names.h>

#include "app/play/play.h"

/* Returns the option that asks for another run than the saved one, or NULL. */
static const char *contradiction(const app_request *request)
{
    const sw_setup *asked = &request->launch.setup;
    const sw_setup *saved = &request->save->setup;
    for (int i = 0; i < asked->parameter_count; i++) {
        if (sw_setup_get(saved, asked->parameters[i].name, NAN) != asked->parameters[i].value) {
            return asked->parameters[i].name;
        }
    }
    if (request->seed && asked->seed != saved->seed) {
        return "seed";
    }
    if (asked->players && asked->players != saved->players) {
        return "players";
    }
    return asked->start && asked->start != saved->start ? "start" : NULL;
}

bool sw_request_adopt_save(app_request *request, sw_error *error)
{
    const sw_savegame *save = request->save;
    const char *mode = request->launch.mode->rules->name;
    if (!sw_names_equal(save->mode, mode)) {
        return sw_error_set(error, "%s is a run of %s, not of %s", save->label, save->mode, mode);
    }
    const char *option = contradiction(request);
    if (option) {
        return sw_error_set(error, "%s was not played with that --%s; leave the option out",
                            save->label, option);
    }
    if (sw_names_equal(save->setup.level, USER_LEVEL) != (request->level != NULL)) {
        return sw_error_set(error, "%s was played %s", save->label,
                            request->level ? "without --level; leave the option out"
                                           : "on its player's own level; give that with --level");
    }
    if (request->ticks != NO_LIMIT && (uint32_t)request->ticks < save->ticks) {
        sw_error_warn("%s: is at tick %u already, and --ticks counts from the run's beginning",
                      save->label, (unsigned)save->ticks);
    }
    request->launch.setup = save->setup;
    request->launch.loading = true;
    return true;
}

void sw_app_save(sw_app *app)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_error *error = &app->save_error;
    *error = (sw_error){0};
    const sw_savegame *save = sw_savegame_take(scratch, sw_play_sim(app->run), NULL, error);
    if (save && sw_request_check_outputs(&app->request, &app->game, app->content, error)) {
        sw_savegame_write(save, app->request.save_file, error);
    }
    sw_arena_destroy(scratch);
}

bool sw_app_keep_file(const sw_app *app, const sw_play_mode *mode, char path[SW_OS_PATH])
{
    return app->keep_folder && mode->rules->description &&
           snprintf(path, SW_OS_PATH, "%s/%s.save", app->keep_folder, mode->rules->name) <
               SW_OS_PATH;
}

int64_t sw_app_kept_at(const sw_app *app, const sw_play_mode *mode)
{
    char path[SW_OS_PATH];
    return sw_app_keep_file(app, mode, path) ? sw_file_stat(path).modified : 0;
}

/* A run also fails to start for what can be mended, such as a mistake in the content. */
static bool is_at_fault(const sw_app *app, const sw_play_mode *mode, const sw_savegame *save,
                        sw_arena *arena)
{
    sw_sim *sim =
        sw_sim_create(arena, &(sw_sim_desc){mode->rules, app->content, save->setup}, NULL);
    return sim && !sw_savegame_load(save, sim, NULL);
}

sw_play *sw_app_continue(sw_app *app, const sw_play_desc *desc, sw_error *error)
{
    char path[SW_OS_PATH];
    if (!sw_app_keep_file(app, desc->mode, path) || !sw_file_stat(path).exists) {
        sw_error_set(error, "there is no run of %s to continue", desc->mode->rules->name);
        return NULL;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    sw_play_desc whole = *desc;
    const play_attempt *attempt = NULL;
    whole.keep = true;
    whole.save = sw_kept_read(scratch, path, &attempt, error);
    sw_play *play = whole.save ? sw_app_play(app, &whole, error) : NULL;
    if (play) {
        sw_play_resume_attempt(play, attempt);
    } else if (whole.save && is_at_fault(app, desc->mode, whole.save, scratch)) {
        sw_kept_set_aside(path, error);
    }
    sw_arena_destroy(scratch);
    return play;
}
