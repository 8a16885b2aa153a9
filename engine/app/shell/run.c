/* What the shell adds to a run: checkpoints, its result and its high score. */
#include "app/shell/menus.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "app/online/online.h"
#include "app/play/play.h"

/* Returns a figure of the run, with its words if a gauge has some. */
static sw_gauge measure(const current_run *run, const mode_statistic *statistic)
{
    const sw_sim *sim = sw_play_sim(run->play);
    if (statistic->gauge) {
        const sw_gauge *gauge = sw_snapshot_gauge(sw_play_snapshot(run->play), statistic->gauge);
        int best = sw_names_find(statistic->gauge, run->bests, FIRST_SETTING, sizeof(sw_gauge));
        if (!gauge && best >= 0) {
            double value = run->bests[best].value;
            return (sw_gauge){.value = value, .text = value > 0 ? NULL : "-"};
        }
        return gauge ? *gauge : (sw_gauge){0};
    }
    return (sw_gauge){.value = (double)(statistic->event ? sw_sim_count(sim, statistic->event)
                                                         : sw_sim_status(sim).score)};
}

static bool is_marked(const current_run *run)
{
    return sw_play_marks_describe(sw_play_get_marks(run->play)).text[0] != '\0';
}

static double best_stage_time(const menus *shell, int stage)
{
    return sw_records_stage_time(&shell->records, shell->run.table, stage, is_marked(&shell->run));
}

static void note_best(menus *shell)
{
    score_entry scores[MAX_SCORES];
    /* Of several variants, none is like a setup of the player's own. */
    bool comparable = !shell->run.own_setup || shell->run.table.profile->variants.count == 1;
    bool any = comparable && sw_records_scores(&shell->records, shell->run.table, scores) > 0;
    current_run *run = &shell->run;
    run->best_marks = sw_play_marks_describe(any ? scores[0].marks : (sw_play_marks){0});
    const char *marks = run->best_marks.text;
    run->bests[BEST_RUN] = (sw_gauge){"best", any ? scores[0].score : 0};
    run->bests[BEST_MARKS] = (sw_gauge){"best_marks", marks[0] != '\0', .text = marks};

    static const char *const names[TIMED_STAGES] = {"best_1", "best_2", "best_3", "best_4"};
    int stage = sw_sim_status(sw_play_sim(run->play)).stage;
    run->bests[BEST_IS_BEATEN].name = "record";
    run->bests[BEST_IS_NEW].name = "stage_record";
    run->bests[BEST_OF_STAGE] = (sw_gauge){"stage_best", best_stage_time(shell, stage)};
    for (int i = 0; i < TIMED_STAGES; i++) {
        run->bests[BEST_OF_FIRST_STAGE + i] = (sw_gauge){names[i], best_stage_time(shell, i + 1)};
    }
}

/* A continued run counts too, because a stage's time does not depend on those before it. */
static void time_stage(menus *shell, sw_events events)
{
    current_run *run = &shell->run;
    for (int i = 0; i < events.count; i++) {
        const sw_event *event = &events.items[i];
        if (!sw_names_equal(event->name, run->table.profile->stage_time)) {
            continue;
        }
        double best = best_stage_time(shell, run->stage);
        bool record = run->keeps_progress && (best == 0 || event->value < best);
        if (record) {
            sw_records_add_stage_time(&shell->records, run->table, run->stage, is_marked(run),
                                      event->value);
        }
        run->bests[BEST_IS_NEW].value = record;
        note_best(shell);
    }
}

static const char *why_unranked(const current_run *run)
{
    const sw_play_desc *desc = sw_play_describe(run->play);
    if (desc->bot) {
        return SW_WORDS("The bot sets no high score");
    }
    bool latecomer = run->play->run.net.online && run->play->run.first_tick > 0;
    if (desc->setup.start || latecomer) {
        return run->keeps_progress || latecomer ? SW_WORDS("Only a whole run sets a high score")
                                                : SW_WORDS("Practice sets no high score");
    }
    if (run->own_setup || !sw_play_is_ranked(run->play)) {
        return SW_WORDS("A modified or loaded game sets no high score");
    }
    const mode_statistic *rank = &run->table.profile->rank;
    bool unfinished = rank->lowest && run->result.broken_off;
    return (rank->won_only || unfinished) && !run->result.entry.won
               ? SW_WORDS("Win to set a record")
               : NULL;
}

/* Only a score that can never get worse counts before the run is over. */
static bool has_passed(const current_run *run, double score)
{
    const mode_statistic *rank = &run->table.profile->rank;
    return !rank->lowest && !rank->won_only && measure(run, rank).value > score &&
           !why_unranked(run);
}

static void describe_result(current_run *run)
{
    const mode_profile *profile = run->table.profile;
    const sw_sim *sim = sw_play_sim(run->play);
    sw_status status = sw_sim_status(sim);
    run_result *result = &run->result;
    *result = (run_result){true,
                           status.outcome == SW_RUNNING,
                           {measure(run, &profile->rank).value, status.stage,
                            (double)sw_sim_ticks(sim) / SW_TICK_RATE, status.outcome == SW_WON}};
    result->entry.marks = sw_play_get_marks(run->play);
    result->entry.run = sw_play_id(run->play);
    for (int i = 0; i < sw_sim_player_count(sim); i++) {
        sw_player_name_clean(sw_sim_player_name(sim, i), result->entry.names[i]);
    }
    time_t now = time(NULL);
    strftime(result->entry.date, sizeof result->entry.date, SCORE_DATE, localtime(&now));
    for (int i = 0; i < profile->statistics.count; i++) {
        sw_gauge *gauge = &result->statistics[i];
        *gauge = measure(run, &profile->statistics.items[i]);
        if (gauge->text) {
            snprintf(result->words[i], sizeof result->words[i], "%s", gauge->text);
            gauge->text = result->words[i];
        }
    }
    result->unranked = why_unranked(run);
    result->replay = sw_play_finish_replay(run->play);
}

/* Takes the result at the very tick of the outcome, so that quitting at once cannot lose it. */
static void conclude(menus *shell)
{
    current_run *run = &shell->run;
    sw_error error = {0};
    if (run->result.known) {
        return;
    }
    describe_result(run);
    bool empty = run->result.broken_off && run->result.entry.score <= 0;
    if (!run->result.unranked && !shell->bare && !empty &&
        !sw_records_add_score(&shell->records, run->table, &run->result.entry, run->result.replay,
                              &run->result.rank, &error)) {
        sw_view_warn(shell->view, &error);
    }
    if (run->result.entry.won && run->has_checkpoint) {
        run->has_checkpoint = false;
        sw_records_set_progress(&shell->records, run->table, NULL);
    }
    note_best(shell);
}

static void settle(menus *shell, bool wait)
{
    sw_error error = {0};
    if (!sw_records_settle(&shell->records, wait, &error)) {
        sw_view_warn(shell->view, &error);
    }
}

/* Every way out of a run comes through here. */
static void on_leave(void *context, sw_play *play)
{
    menus *shell = context;
    if (play == shell->run.play) {
        if (has_passed(&shell->run, 0)) {
            conclude(shell);
        }
        shell->run.result = (run_result){0};
    }
    settle(shell, true);
}

static void save_checkpoint(menus *shell, const sw_sim *sim)
{
    current_run *run = &shell->run;
    sw_setup setup = *sw_sim_setup(sim);
    setup.start = run->stage;
    sw_sim_mode(sim)->progress(sw_sim_state(sim), &setup);
    run->has_checkpoint = true;
    sw_records_set_progress(&shell->records, run->table, &setup);
}

static void on_tick(void *context, const sw_play_tick *tick)
{
    menus *shell = context;
    current_run *run = &shell->run;
    if (!run->play || tick->sim != sw_play_sim(run->play)) {
        return;
    }
    sw_status status = sw_sim_status(tick->sim);
    bool risen = status.stage > run->stage && tick->snapshot->tick > 1;
    bool moved = status.stage != run->stage;
    run->stage = status.stage;
    if (moved) {
        note_best(shell);
    }
    time_stage(shell, tick->events);
    if (status.outcome != SW_RUNNING) {
        conclude(shell);
    } else if (risen && run->keeps_progress) {
        save_checkpoint(shell, tick->sim);
    }
    double best = run->bests[BEST_RUN].value;
    run->bests[BEST_IS_BEATEN].value = run->result.known
                                           ? run->result.rank == 1 && run->result.entry.score > 0
                                           : best > 0 && has_passed(run, best);
}

/* These two also serve a game's own shell, whose hooks have another context. Nothing then tells
 * of a restart, so an earlier result may still be there. */
static void on_pause(void *context, sw_play *play)
{
    (void)context;
    play->shell->run.result.known = false;
    sw_screen_open(play->shell, &sw_pause_screen);
}

static void on_finish(void *context, sw_play *play)
{
    (void)context;
    menus *shell = play->shell;
    shell->run.result.known &= !shell->bare;
    conclude(shell);
    sw_screen_open(shell, &sw_results_screen);
    if (shell->run.result.rank == 1) {
        sw_shell_play_sound(shell, shell->profile->record_sound);
    }
}

static void on_update(void *context, sw_play *play, const sw_scene_frame *frame)
{
    (void)play;
    menus *shell = context;
    sw_shell_follow(shell);
    sw_hints_update(shell, frame);
    settle(shell, false);
    if (frame->on_top) {
        sw_shell_keep_settings(shell);
    }
}

void sw_shell_attend(menus *shell, sw_play_desc *desc)
{
    sw_play_hooks *hooks = &desc->hooks;
    bool hooked = memcmp(hooks, &(sw_play_hooks){0}, sizeof *hooks) != 0;
    if (shell->bare || (hooked && hooks->context != shell)) {
        hooks->pause = hooks->pause ? hooks->pause : on_pause;
        hooks->finish = hooks->finish ? hooks->finish : on_finish;
        return;
    }
    bool by_hand = !desc->bot && !shell->unattended;
    *hooks = (sw_play_hooks){shell,     on_pause,      on_finish, by_hand ? on_tick : NULL,
                             on_update, sw_hints_draw, on_leave};
    desc->gauges = shell->run.bests;
    desc->gauge_count = FIRST_SETTING + shell->game->setting_count;
}

/* A run that keeps progress has its variant's name for a note, since a checkpoint's parameters do
 * not tell that. */
void sw_shell_enter(menus *shell, sw_play *play)
{
    const sw_play_desc *desc = sw_play_describe(play);
    current_run *run = &shell->run;
    *run = (current_run){0};
    shell->screen = NULL;
    shell->canvas = NULL;
    if (desc->backdrop) {
        return;
    }
    const mode_profile *profile = sw_shell_profile(shell, desc->mode->rules->name);
    bool listed = profile != NULL;
    profile =
        listed ? profile : sw_profile_load(play->arena, NULL, shell->profile, desc->mode, NULL);
    bool noted = listed && desc->note[0] && !sw_online_of(shell->app);
    int variant = noted ? sw_profile_variant_named(profile, desc->note)
                        : sw_profile_variant_of(profile, &desc->setup);
    play->shell = shell;
    run->play = play;
    run->table = (score_table){profile, sw_int_max(variant, 0),
                               sw_profile_difficulty_of(profile, &desc->setup),
                               sw_sim_player_count(sw_play_sim(play)) - 1};
    run->own_setup = variant < 0;
    run->keeps_progress = noted && !sw_content_is_modified(shell->view->content);
    run->stage = sw_sim_status(sw_play_sim(play)).stage;
    sw_setup saved;
    score_table table = run->table;
    run->has_checkpoint =
        run->keeps_progress &&
        sw_records_progress(&shell->records, shell->gauges.arena, &table, &saved) &&
        saved.start == run->stage;
    run->hints.index =
        desc->hooks.tick ? sw_records_hints(&shell->records, profile) : profile->hints.count;
    note_best(shell);
    sw_shell_follow(shell);
}
