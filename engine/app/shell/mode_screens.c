/* The screens that pick a mode, a variant and a difficulty: to play, or to see its high scores. */
#include "app/shell/menus.h"

#include "app/app.h"

void sw_shell_choose(menus *shell, score_table table)
{
    shell->table = table;
    for (int i = 0; i < shell->mode_count; i++) {
        shell->mode = shell->profiles[i] == table.profile ? i : shell->mode;
    }
}

void sw_shell_choose_mode(menus *shell, const mode_profile *profile)
{
    score_table table = shell->table;
    table.variant = profile == table.profile ? table.variant : 0;
    table.friends = sw_int_min(table.friends, sw_profile_seats(profile) - 1);
    table.profile = profile;
    sw_shell_choose(shell, table);
}

int sw_choice_saved_stage(const menus *shell)
{
    sw_setup saved;
    score_table table = shell->table;
    return sw_records_progress(&shell->records, shell->gauges.arena, &table, &saved) ? saved.start
                                                                                     : 0;
}

bool sw_shell_has_choice(const menus *shell)
{
    const mode_profile *profile = shell->table.profile;
    return shell->mode_count > 1 || profile->variants.count > 1 || !profile->one_difficulty ||
           sw_choice_saved_stage(shell);
}

void sw_choice_feed(menus *shell, gauge_list *gauges)
{
    const score_table *table = &shell->table;
    const mode_profile *profile = table->profile;
    FEED_NUMBER(gauges, shell->mode_count, "modes");
    FEED_NUMBER(gauges, shell->mode + 1, "mode");
    for (int i = 0; i < shell->mode_count; i++) {
        FEED_TEXT(gauges, shell->profiles[i]->title, "title%d", i + 1);
        FEED_TEXT(gauges, shell->profiles[i]->icon, "icon%d", i + 1);
    }
    FEED_TEXT(gauges,
              profile->variants.count > 1 ? profile->variants.items[table->variant].title : NULL,
              "variant");
    FEED_TEXT(gauges,
              profile->one_difficulty ? NULL
                                      : sw_profile_difficulty(profile, table->difficulty)->title,
              "difficulty");
    FEED_TEXT(gauges, profile->stage, "stage_label");
    FEED_TEXT(gauges, profile->rank.label, "score_label");
    FEED_NUMBER(gauges, profile->rank.time, "timed");
}

void sw_choice_answer(menus *shell, const sw_message *message)
{
    score_table *table = &shell->table;
    if (sw_names_equal(message->name, "tab")) {
        int mode = message->step ? sw_shell_cycle(shell->mode, message->step, shell->mode_count)
                                 : (int)fmin(fmax(message->value, 1), shell->mode_count) - 1;
        sw_shell_choose_mode(shell, shell->profiles[mode]);
    } else if (sw_names_equal(message->name, "variant")) {
        table->variant =
            sw_shell_cycle(table->variant, message->step, table->profile->variants.count);
    } else if (sw_names_equal(message->name, "difficulty")) {
        table->difficulty =
            sw_shell_cycle(table->difficulty, message->step, shell->profile->difficulties.count);
    } else if (sw_names_equal(message->name, "players")) {
        table->friends =
            sw_shell_cycle(table->friends, message->step, sw_profile_seats(table->profile));
    }
}

/* Moves on, by this step, to the next mode that is offered. */
static void step_to_offered(menus *shell, int step, mode_filter *offers)
{
    for (int i = 1; i <= shell->mode_count; i++) {
        const mode_profile *profile =
            shell->profiles[sw_shell_cycle(shell->mode, i * step, shell->mode_count)];
        if (offers(profile)) {
            sw_shell_choose_mode(shell, profile);
            return;
        }
    }
}

int sw_lobby_count_modes(const menus *shell, mode_filter *offers)
{
    int count = 0;
    for (int i = 0; i < shell->mode_count; i++) {
        count += offers(shell->profiles[i]);
    }
    return count;
}

void sw_lobby_begin(menus *shell, mode_filter *offers)
{
    if (!offers(shell->table.profile)) {
        step_to_offered(shell, 1, offers);
    }
}

void sw_lobby_feed(menus *shell, gauge_list *gauges, mode_filter *offers, int bots)
{
    const mode_profile *profile = shell->table.profile;
    sw_choice_feed(shell, gauges);
    FEED_TEXT(gauges, sw_lobby_count_modes(shell, offers) > 1 ? profile->title : NULL, "title");
    FEED_NUMBER(gauges, profile->mode->rules->bot != NULL, "has_bot");
    FEED_NUMBER(gauges, bots, "bots");
}

void sw_lobby_answer(menus *shell, const sw_message *message, mode_filter *offers)
{
    if (sw_names_equal(message->name, "tab")) {
        step_to_offered(shell, message->step, offers);
    } else {
        sw_choice_answer(shell, message);
    }
}

static void feed_select(menus *shell, gauge_list *gauges)
{
    const mode_profile *profile = shell->table.profile;
    score_entry scores[MAX_SCORES];
    bool played = sw_records_scores(&shell->records, shell->table, scores) > 0;
    sw_choice_feed(shell, gauges);
    FEED_TEXT(gauges, profile->title, "title");
    const char *blurb = profile->variants.items[shell->table.variant].blurb;
    FEED_TEXT(gauges, blurb ? blurb : profile->blurb, "blurb");
    FEED_TEXT(gauges, profile->icon, "icon");
    FEED_TEXT(gauges, profile->color, "color");
    FEED_TEXT(gauges, profile->picture, "picture");
    FEED_NUMBER(gauges, played, "played");
    FEED_NUMBER(gauges, played ? scores[0].score : 0, "best");
    FEED_NUMBER(gauges, sw_choice_saved_stage(shell), "saved_stage");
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

/* The options that every mode takes hold for the runs that the menus start, too. */
sw_setup sw_choice_setup(const menus *shell)
{
    const score_table *table = &shell->table;
    const app_request *request = &shell->app->request;
    sw_setup setup = sw_profile_setup(table->profile, table->variant, table->difficulty);
    for (int i = 0; !request->launch.mode && i < request->launch.setup.parameter_count; i++) {
        const sw_parameter *given = &request->launch.setup.parameters[i];
        if (!sw_profile_is_difficulty(table->profile, given->name)) {
            sw_setup_set(&setup, given->name, given->value);
        }
    }
    setup.players = table->friends + 1;
    return setup;
}

bool sw_shell_run_afresh(menus *shell, const mode_profile *profile, sw_error *error)
{
    sw_setup setup = sw_choice_setup(shell);
    setup.seed = sw_app_seed(shell->app);
    return sw_shell_run_start(shell, profile, &setup, false, error);
}

static void begin_select(menus *shell)
{
    shell->table.friends = 0;
}

static void answer_select(menus *shell, const sw_message *message)
{
    if (sw_names_equal(message->name, "play")) {
        sw_shell_select_start(shell, sw_shell_run_afresh);
    } else if (sw_names_equal(message->name, "continue")) {
        sw_shell_select_start(shell, sw_shell_run_continue);
    } else if (sw_names_equal(message->name, "resume")) {
        sw_shell_select_start(shell, sw_shell_run_resume);
    } else if (sw_names_equal(message->name, "confirm")) {
        const char *onward = sw_canvas_find(shell->canvas, "resume", NULL) ? "resume" : "continue";
        sw_canvas_focus(shell->canvas,
                        sw_canvas_find(shell->canvas, onward, NULL) ? onward : "play");
    } else {
        sw_choice_answer(shell, message);
    }
}

static const char *list_names(sw_arena *arena, const score_entry *entry, int count)
{
    const char *names = SW_VERBATIM;
    for (int i = 0; i < count; i++) {
        names = sw_arena_format(arena, "%s%s%s", names, i ? ", " : "", entry->names[i]);
    }
    return names;
}

static void feed_scores(menus *shell, gauge_list *gauges)
{
    score_entry scores[MAX_SCORES];
    int count = sw_records_scores(&shell->records, shell->table, scores);
    sw_choice_feed(shell, gauges);
    int players = shell->table.friends + 1;
    const char *party = sw_arena_format(
        gauges->arena, SW_PLURAL("{1} player", "{1} players") SW_WITH "%d", players);
    FEED_TEXT(gauges, sw_profile_seats(shell->table.profile) > 1 ? party : NULL, "players");
    FEED_NUMBER(gauges, count, "scores");
    for (int i = 0; i < count; i++) {
        FEED_NUMBER(gauges, scores[i].score, "score%d", i + 1);
        FEED_NUMBER(gauges, scores[i].stage, "stage%d", i + 1);
        FEED_NUMBER(gauges, scores[i].seconds, "seconds%d", i + 1);
        FEED_NUMBER(gauges, scores[i].won, "won%d", i + 1);
        FEED_TEXT(gauges, sw_play_marks_describe(scores[i].marks).text, "marks%d", i + 1);
        FEED_TEXT(gauges, scores[i].date, "date%d", i + 1);
        FEED_TEXT(gauges, scores[i].replay, "replay%d", i + 1);
        FEED_TEXT(gauges, players > 1 ? list_names(gauges->arena, &scores[i], players) : NULL,
                  "names%d", i + 1);
    }
}

static void answer_scores(menus *shell, const sw_message *message)
{
    if (!sw_names_equal(message->name, "watch")) {
        sw_choice_answer(shell, message);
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

const screen sw_select_screen = {"ui/select.json", feed_select, answer_select, begin_select};
const screen sw_scores_screen = {"ui/scores.json", feed_scores, answer_scores};
