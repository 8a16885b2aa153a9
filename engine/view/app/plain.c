/* What a game gets that brings no shell: its run, and a best score for each mode. */
#include "view/app/app.h"

#include <swarf/save.h>

enum {
    BEST,
    RECORD,
    GAUGES
};

typedef struct best_score {
    sw_app *app;
    sw_save *save;
    const char *place; /* in the save */
    sw_gauge gauges[GAUGES];
    bool counted; /* the present run's outcome */
} best_score;

/* Another copy of the game may have stored a better one meanwhile. */
static void store(sw_save *save, void *context)
{
    const best_score *best = context;
    sw_save_set_number(save, best->place,
                       fmax(sw_save_number(save, best->place, 0), best->gauges[BEST].value));
}

static void watch(void *context, const sw_play_tick *tick)
{
    best_score *best = context;
    sw_status status = sw_sim_status(tick->sim);
    bool over = status.outcome != SW_RUNNING;
    bool beaten = over && !best->counted && (double)status.score > best->gauges[BEST].value;
    best->counted = over;
    if (!over) {
        best->gauges[RECORD].value = 0;
    }
    /* A mode's options may make a run easier. */
    if (!beaten || !sw_play_is_ranked(best->app->run) ||
        sw_sim_setup(tick->sim)->parameter_count > 0) {
        return;
    }
    best->gauges[BEST].value = (double)status.score;
    best->gauges[RECORD].value = 1;
    sw_error error = {0};
    if (!sw_save_update(best->save, store, best, &error)) {
        sw_view_notify(best->app->view, error.message);
    }
}

static best_score *open_best(sw_app *app, const char *mode)
{
    sw_error notice = {0};
    sw_save_desc file = {.folder = sw_file_user_folder(app->arena, SW_USER_DATA, app->game.name),
                         .name = "best.json"};
    best_score *best = SW_NEW(app->arena, best_score);
    best->app = app;
    best->save = sw_save_open(app->arena, &file, &notice);
    best->place = sw_arena_format(app->arena, "scores/%s", mode);
    best->gauges[BEST] = (sw_gauge){"best", sw_save_number(best->save, best->place, 0)};
    best->gauges[RECORD] = (sw_gauge){"record"};
    if (notice.message[0]) {
        sw_view_notify(app->view, notice.message);
    }
    return best;
}

bool sw_app_start_plain(sw_app *app, sw_error *error)
{
    const sw_launch *launch = &app->request.launch;
    sw_play_desc desc = {.mode = launch->mode, .setup = launch->setup, .bot = launch->bot};
    if (app->view) {
        best_score *best = open_best(app, launch->mode->rules->name);
        desc.gauges = best->gauges;
        desc.gauge_count = GAUGES;
        desc.hooks = (sw_play_hooks){.context = best, .tick = launch->unattended ? NULL : watch};
    }
    return sw_app_play(app, &desc, error) != NULL;
}
