/* What a game gets that brings no shell: its run, Continue, and a best score for each mode. */
#include "app/app.h"

#include <swarf/save.h>

#include "app/play/play.h"

enum {
    BEST,
    RECORD,
    BEST_MARKS,
    GAUGES
};

typedef struct best_score {
    sw_app *app;
    sw_save *save;
    const char *place, *marks_place; /* in the save */
    sw_gauge gauges[GAUGES];
    sw_play_marks marks; /* of the best */
    sw_play_marks_text words;
    bool counted; /* the present run's outcome */
} best_score;

/* Another copy of the game may have stored a better one meanwhile. */
static void store(sw_save *save, void *context)
{
    const best_score *best = context;
    if (best->gauges[BEST].value > sw_save_number(save, best->place, 0)) {
        sw_save_set_number(save, best->place, best->gauges[BEST].value);
        sw_play_marks_store(save, best->marks_place, best->marks);
    }
}

static void show_best(best_score *best, double score, sw_play_marks marks)
{
    best->marks = marks;
    best->words = sw_play_marks_describe(marks);
    best->gauges[BEST] = (sw_gauge){"best", score};
    best->gauges[BEST_MARKS] =
        (sw_gauge){"best_marks", best->words.text[0] != '\0', .text = best->words.text};
}

static void count(void *context, sw_play *play)
{
    best_score *best = context;
    const sw_sim *sim = sw_play_sim(play);
    double score = (double)sw_sim_status(sim).score;
    /* A mode's options may make a run easier. */
    if (best->counted || score <= best->gauges[BEST].value || !sw_play_is_ranked(play) ||
        sw_sim_setup(sim)->parameter_count > 0) {
        return;
    }
    show_best(best, score, sw_play_get_marks(play));
    best->gauges[RECORD].value = 1;
    sw_error error = {0};
    if (!sw_save_update(best->save, store, best, &error)) {
        sw_view_warn(best->app->view, &error);
    }
}

static void watch(void *context, const sw_play_tick *tick)
{
    best_score *best = context;
    bool over = sw_sim_status(tick->sim).outcome != SW_RUNNING;
    if (over) {
        count(best, best->app->run);
    } else {
        best->gauges[RECORD].value = 0;
    }
    best->counted = over;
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
    best->marks_place = sw_arena_format(app->arena, "marks/%s", mode);
    show_best(best, sw_save_number(best->save, best->place, 0),
              sw_play_marks_load(best->save, best->marks_place));
    best->gauges[RECORD] = (sw_gauge){"record"};
    sw_view_warn(app->view, &notice);
    return best;
}

/* Options that shape a run ask for a new one. */
static bool may_continue(const sw_app *app)
{
    const app_request *request = &app->request;
    const sw_launch *launch = &request->launch;
    return !launch->bot && !request->seed && !request->save && !request->level &&
           request->ticks == NO_LIMIT && !launch->setup.start && !launch->setup.parameter_count &&
           sw_app_kept_at(app, launch->mode);
}

/* The kept run waits behind the menu, which offers a new one too. */
static bool offer_kept_run(sw_app *app, const sw_play_desc *desc)
{
    sw_error error = {0};
    sw_play *play = sw_app_continue(app, desc, &error);
    if (play) {
        play->paused = play->continued = true;
    } else {
        sw_view_warn(app->view, &error);
    }
    return play != NULL;
}

bool sw_app_start_plain(sw_app *app, sw_error *error)
{
    const sw_launch *launch = &app->request.launch;
    sw_play_desc desc = {
        .mode = launch->mode, .setup = launch->setup, .bot = launch->bot, .keep = true};
    if (app->view) {
        best_score *best = open_best(app, launch->mode->rules->name);
        desc.gauges = best->gauges;
        desc.gauge_count = GAUGES;
        if (!launch->unattended) {
            desc.hooks = (sw_play_hooks){.context = best, .tick = watch, .leave = count};
        }
    }
    return (may_continue(app) && offer_kept_run(app, &desc)) || sw_app_play(app, &desc, error);
}
