/* The screens that pick a mode, a variant and a difficulty: to play, or to see its high scores. */
#include "app/shell/menus.h"

static void feed_choice(menus *shell, gauge_list *gauges)
{
    const score_table *table = &shell->table;
    const mode_profile *profile = table->profile;
    FEED_NUMBER(gauges, shell->mode_count, "modes");
    FEED_NUMBER(gauges, shell->mode + 1, "mode");
    for (int i = 0; i < shell->mode_count; i++) {
        FEED_TEXT(gauges, shell->profiles[i]->mode->title, "title%d", i + 1);
        FEED_TEXT(gauges, shell->profiles[i]->icon, "icon%d", i + 1);
    }
    FEED_TEXT(gauges,
              profile->variants.count > 1 ? profile->variants.items[table->variant].title : NULL,
              "variant");
    FEED_TEXT(gauges, profile->one_difficulty ? NULL : sw_difficulty_titles[table->difficulty],
              "difficulty");
    FEED_TEXT(gauges, profile->stage, "stage_label");
    FEED_TEXT(gauges, profile->rank.label, "score_label");
    FEED_NUMBER(gauges, profile->rank.time, "timed");
}

static void answer_choice(menus *shell, const sw_message *message)
{
    score_table *table = &shell->table;
    if (sw_names_equal(message->name, "tab")) {
        int mode = message->step ? sw_shell_cycle(shell->mode, message->step, shell->mode_count)
                                 : (int)fmin(fmax(message->value, 1), shell->mode_count) - 1;
        table->variant = mode == shell->mode ? table->variant : 0;
        table->profile = shell->profiles[mode];
        shell->mode = mode;
    } else if (sw_names_equal(message->name, "variant")) {
        table->variant =
            sw_shell_cycle(table->variant, message->step, table->profile->variants.count);
    } else if (sw_names_equal(message->name, "difficulty")) {
        table->difficulty = sw_shell_cycle(table->difficulty, message->step, DIFFICULTY_COUNT);
    }
}

static void feed_select(menus *shell, gauge_list *gauges)
{
    const mode_profile *profile = shell->table.profile;
    score_entry scores[MAX_SCORES];
    bool played = sw_records_scores(&shell->records, shell->table, scores) > 0;
    sw_setup saved;
    bool continues =
        sw_records_progress(&shell->records, gauges->arena, &(score_table){profile}, &saved);
    feed_choice(shell, gauges);
    FEED_TEXT(gauges, profile->mode->title, "title");
    const char *blurb = profile->variants.items[shell->table.variant].blurb;
    FEED_TEXT(gauges, blurb ? blurb : profile->blurb, "blurb");
    FEED_TEXT(gauges, profile->icon, "icon");
    FEED_TEXT(gauges, profile->color, "color");
    FEED_TEXT(gauges, profile->picture, "picture");
    FEED_NUMBER(gauges, played, "played");
    FEED_NUMBER(gauges, played ? scores[0].score : 0, "best");
    FEED_NUMBER(gauges, continues ? saved.start : 0, "saved_stage");
    FEED_NUMBER(gauges, sw_app_kept_at(shell->app, profile->mode) != 0, "resumable");
}

static void start_choice(void *context)
{
    menus *shell = context;
    sw_error error = {0};
    if (!shell->starter(shell, shell->table.profile, &error) ||
        !sw_records_set_last_choice(&shell->records, shell->table, &error)) {
        sw_view_warn(shell->view, &error);
    }
}

void sw_shell_select_start(menus *shell, run_starter *starter)
{
    shell->starter = starter;
    sw_app_when_ready(shell->app, shell->table.profile->mode, start_choice, shell);
}

static bool begin_afresh(menus *shell, const mode_profile *profile, sw_error *error)
{
    sw_setup setup = sw_profile_setup(profile, shell->table.variant, shell->table.difficulty);
    setup.seed = sw_app_seed(shell->app);
    return sw_shell_run_start(shell, profile, &setup, false, error);
}

static void answer_select(menus *shell, const sw_message *message)
{
    if (sw_names_equal(message->name, "play")) {
        sw_shell_select_start(shell, begin_afresh);
    } else if (sw_names_equal(message->name, "continue")) {
        sw_shell_select_start(shell, sw_shell_run_continue);
    } else if (sw_names_equal(message->name, "resume")) {
        sw_shell_select_start(shell, sw_shell_run_resume);
    } else if (sw_names_equal(message->name, "confirm")) {
        const char *onward = sw_canvas_find(shell->canvas, "resume", NULL) ? "resume" : "continue";
        sw_canvas_focus(shell->canvas,
                        sw_canvas_find(shell->canvas, onward, NULL) ? onward : "play");
    } else {
        answer_choice(shell, message);
    }
}

static void feed_scores(menus *shell, gauge_list *gauges)
{
    score_entry scores[MAX_SCORES];
    int count = sw_records_scores(&shell->records, shell->table, scores);
    feed_choice(shell, gauges);
    FEED_NUMBER(gauges, count, "scores");
    for (int i = 0; i < count; i++) {
        FEED_NUMBER(gauges, scores[i].score, "score%d", i + 1);
        FEED_NUMBER(gauges, scores[i].stage, "stage%d", i + 1);
        FEED_NUMBER(gauges, scores[i].seconds, "seconds%d", i + 1);
        FEED_NUMBER(gauges, scores[i].won, "won%d", i + 1);
        FEED_TEXT(gauges, sw_play_marks_describe(scores[i].marks).text, "marks%d", i + 1);
        FEED_TEXT(gauges, scores[i].date, "date%d", i + 1);
        FEED_TEXT(gauges, scores[i].replay, "replay%d", i + 1);
    }
}

static void answer_scores(menus *shell, const sw_message *message)
{
    if (!sw_names_equal(message->name, "watch")) {
        answer_choice(shell, message);
        return;
    }
    score_entry scores[MAX_SCORES];
    int count = sw_records_scores(&shell->records, shell->table, scores);
    bool listed = message->value >= 1 && message->value <= count;
    const char *path = listed ? sw_records_replay(&shell->records, shell->gauges.arena,
                                                  &scores[(int)message->value - 1])
                              : NULL;
    sw_error error = {0};
    if (path && !sw_app_watch(shell->app, path, &error)) {
        sw_view_warn(shell->view, &error);
    }
}

const screen sw_select_screen = {"ui/select.json", feed_select, answer_select};
const screen sw_scores_screen = {"ui/scores.json", feed_scores, answer_scores};
