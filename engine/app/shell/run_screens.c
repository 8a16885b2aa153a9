/* The screens over a run: pause and results. */
#include "app/shell/menus.h"

static void feed_run(menus *shell, gauge_list *gauges)
{
    const current_run *run = &shell->run;
    const mode_profile *profile = run->table.profile;
    bool named = run->table.variant > 0;
    FEED_TEXT(gauges, profile->mode->title, "mode");
    FEED_TEXT(gauges, profile->icon, "icon");
    FEED_TEXT(gauges, named ? profile->variants.items[run->table.variant].title : NULL, "variant");
    FEED_TEXT(gauges, profile->one_difficulty ? NULL : sw_difficulty_titles[run->table.difficulty],
              "difficulty");
    FEED_TEXT(gauges, profile->stage, "stage_label");
    FEED_NUMBER(gauges, sw_sim_status(sw_play_sim(run->play)).stage, "stage");
    FEED_NUMBER(gauges, run->has_checkpoint, "checkpoint");
}

static void feed_pause(menus *shell, gauge_list *gauges)
{
    const sw_play_mode *mode = shell->run.table.profile->mode;
    feed_run(shell, gauges);
    for (int i = 0; i < mode->action_count; i++) {
        const sw_action *action = &mode->actions[i];
        FEED_TEXT(gauges, sw_shell_action_title(action), "action%d", i + 1);
        FEED_TEXT(gauges, sw_screen_cap(shell, action->name, sw_input_device(shell->view->input)),
                  "cap%d", i + 1);
    }
}

/* What only a win can be ranked by, such as a time, says nothing of a lost run. */
static void feed_headline(menus *shell, gauge_list *gauges)
{
    const current_run *run = &shell->run;
    const mode_statistic *rank = &run->table.profile->rank;
    bool counts = run->result.entry.won || !rank->won_only;
    double points = (double)sw_sim_status(sw_play_sim(run->play)).score;
    FEED_TEXT(gauges, counts ? rank->label : "Score", "score_label");
    FEED_NUMBER(gauges, counts ? run->result.entry.score : points, "score");
    FEED_NUMBER(gauges, counts && rank->time, "timed");
    FEED_NUMBER(gauges, counts ? run->bests[BEST_RUN].value : 0, "best");
}

static void feed_results(menus *shell, gauge_list *gauges)
{
    const run_result *result = &shell->run.result;
    const mode_profile *profile = shell->run.table.profile;
    feed_run(shell, gauges);
    FEED_TEXT(gauges, result->entry.won ? profile->won : profile->lost, "verdict");
    FEED_NUMBER(gauges, result->entry.won, "won");
    feed_headline(shell, gauges);
    FEED_NUMBER(gauges, result->entry.seconds, "seconds");
    /* A score of nothing is kept, but not cheered. */
    FEED_NUMBER(gauges, result->entry.score > 0 ? result->rank : 0, "rank");
    FEED_TEXT(gauges, result->unranked, "unranked");
    sw_play_marks_text marks = sw_play_marks_describe(result->entry.marks);
    FEED_TEXT(gauges, result->unranked ? NULL : marks.text, "marks");
    FEED_NUMBER(gauges, result->replay != NULL, "replay");
    FEED_NUMBER(gauges, result->replay && sw_platform_is_browser(), "download");
    FEED_NUMBER(gauges, profile->statistics.count, "statistics");
    for (int i = 0; i < profile->statistics.count; i++) {
        const mode_statistic *statistic = &profile->statistics.items[i];
        sw_gauge *figure = sw_gauge_add(gauges, "figure%d", i + 1);
        figure->value = result->statistics[i].value;
        figure->text = result->statistics[i].text;
        FEED_TEXT(gauges, statistic->label, "label%d", i + 1);
        FEED_TEXT(gauges, statistic->icon, "icon%d", i + 1);
        FEED_NUMBER(gauges, statistic->time && !figure->text, "timed%d", i + 1);
    }
}

static void answer_run(menus *shell, const sw_message *message)
{
    sw_error error = {0};
    if (sw_names_equal(message->name, "retry")) {
        sw_shell_run_retry(shell, &error);
    } else if (sw_names_equal(message->name, "watch") && shell->run.result.replay) {
        sw_app_watch(shell->app, shell->run.result.replay, &error);
    } else if (sw_names_equal(message->name, "download") && shell->run.result.replay) {
        sw_platform_download(shell->run.result.replay);
    } else if (sw_names_equal(message->name, "leave")) {
        shell->table = shell->run.table;
        const screen *next = sw_screen_named(message->argument);
        sw_shell_go_home(shell, next ? next : &sw_title_screen, &error);
    }
    sw_view_warn(shell->view, &error);
}

static void answer_pause(menus *shell, const sw_message *message)
{
    if (sw_names_equal(message->name, "resume") || sw_names_equal(message->name, "pause")) {
        sw_screen_close(shell);
    } else {
        answer_run(shell, message);
    }
}

const screen sw_pause_screen = {"ui/pause.json", feed_pause, answer_pause};
const screen sw_results_screen = {"ui/results.json", feed_results, answer_run};
