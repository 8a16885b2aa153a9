/* The screens over a run: pause, results, and the question before quitting. */
#include "app/shell/menus.h"

#include "app/online/online.h"
#include "app/play/play.h"

/* The key may lie beside one that is being tapped, so a second stray press must not be an answer.
 */
#define DEAF_SECONDS 0.5f

/* The table of the players takes the room of any more. */
enum {
    COOP_STATISTICS = 5
};

void sw_seat_feed(gauge_list *gauges, int seat, const char *name)
{
    sw_color color = sw_player_color(seat);
    FEED_TEXT(gauges,
              sw_arena_format(gauges->arena, "#%02lx%02lx%02lx", lroundf(color.r * 255),
                              lroundf(color.g * 255), lroundf(color.b * 255)),
              "color%d", seat + 1);
    FEED_TEXT(gauges, sw_gauge_verbatim(gauges, name), "name%d", seat + 1);
}

/* Returns the status of the run's room, or NULL if it has none. */
static const sw_online_status *room_of(const menus *shell)
{
    const sw_online *online = sw_play_online(shell->run.play);
    return online ? sw_online_status_of(online) : NULL;
}

static void feed_room(const menus *shell, gauge_list *gauges)
{
    const sw_online_status *room = room_of(shell);
    bool ended = room && room->phase == SW_ONLINE_ENDED;
    FEED_NUMBER(gauges, room && !ended, "online");
    FEED_NUMBER(gauges, room && !ended && room->leading, "leading");
    FEED_TEXT(gauges, ended ? room->why : NULL, "ended");
    FEED_TEXT(gauges, sw_gauge_verbatim(gauges, room ? room->address : NULL), "address");
    FEED_TEXT(gauges, sw_gauge_verbatim(gauges, room ? room->code : NULL), "code");
}

static void feed_run(menus *shell, gauge_list *gauges)
{
    const current_run *run = &shell->run;
    const mode_profile *profile = run->table.profile;
    const sw_sim *sim = sw_play_sim(run->play);
    bool named = run->table.variant > 0;
    FEED_TEXT(gauges, shell->bare && !profile->mode->title ? NULL : profile->title, "mode");
    FEED_TEXT(gauges, profile->icon, "icon");
    FEED_TEXT(gauges, named ? profile->variants.items[run->table.variant].title : NULL, "variant");
    FEED_TEXT(gauges,
              profile->one_difficulty
                  ? NULL
                  : sw_profile_difficulty(profile, run->table.difficulty)->title,
              "difficulty");
    FEED_TEXT(gauges, profile->stage, "stage_label");
    FEED_NUMBER(gauges, sw_sim_status(sim).stage, "stage");
    FEED_NUMBER(gauges, run->has_checkpoint, "checkpoint");
    FEED_NUMBER(gauges, shell->bare, "bare");
    FEED_NUMBER(gauges,
                !shell->bare && !run->table.friends && !room_of(shell) &&
                    sw_shell_has_choice(shell),
                "choice");
    feed_room(shell, gauges);
    FEED_NUMBER(gauges, run->table.friends + 1, "players");
    for (int i = 0; i <= run->table.friends; i++) {
        sw_seat_feed(gauges, i, sw_sim_player_name(sim, i));
    }
}

/* They come last, so the screen's own hide any of the same name. */
static void feed_hud(const menus *shell, gauge_list *gauges)
{
    const sw_play_desc *desc = sw_play_describe(shell->run.play);
    const sw_snapshot *snapshot = sw_play_snapshot(shell->run.play);
    int count = desc->gauge_count + snapshot->gauge_count;
    for (int i = 0; i < count && gauges->count < MAX_MENU_GAUGES; i++) {
        gauges->items[gauges->count++] =
            i < desc->gauge_count ? desc->gauges[i] : snapshot->gauges[i - desc->gauge_count];
    }
}

static void feed_pause(menus *shell, gauge_list *gauges)
{
    const sw_play_mode *mode = shell->run.table.profile->mode;
    const sw_sim *sim = sw_play_sim(shell->run.play);
    int missing = sw_play_missing_pad(shell->run.play);
    feed_run(shell, gauges);
    FEED_NUMBER(gauges, 1, "paused");
    FEED_NUMBER(gauges, (double)sw_sim_status(sim).score, "score");
    FEED_NUMBER(gauges, missing + 1, "lost_pad");
    FEED_NUMBER(gauges, mode->action_count, "actions");
    for (int i = 0; i < mode->action_count; i++) {
        const sw_action *action = &mode->actions[i];
        FEED_TEXT(gauges, sw_shell_action_title(action), "action%d", i + 1);
        FEED_TEXT(gauges, sw_screen_cap(shell, action->name, sw_input_device(shell->view->input)),
                  "cap%d", i + 1);
    }
    feed_hud(shell, gauges);
}

/* What only a win can be ranked by, such as a time, says nothing of a lost run. */
static void feed_headline(menus *shell, gauge_list *gauges)
{
    const current_run *run = &shell->run;
    const mode_statistic *rank = &run->table.profile->rank;
    bool counts = run->result.entry.won || !rank->won_only;
    double points = (double)sw_sim_status(sw_play_sim(run->play)).score;
    FEED_TEXT(gauges, counts ? rank->label : SW_WORDS("Score"), "score_label");
    FEED_NUMBER(gauges, counts ? run->result.entry.score : points, "score");
    FEED_NUMBER(gauges, counts && rank->time, "timed");
    FEED_NUMBER(gauges, counts ? run->bests[BEST_RUN].value : 0, "best");
}

static void feed_players(const menus *shell, gauge_list *gauges)
{
    int count = 0;
    const sw_figure *figures = sw_sim_figures(sw_play_sim(shell->run.play), &count);
    FEED_NUMBER(gauges, count, "tallies");
    for (int i = 0; i < count; i++) {
        FEED_TEXT(gauges, figures[i].name, "tally%d", i + 1);
        for (int player = 0; player <= shell->run.table.friends; player++) {
            FEED_NUMBER(gauges, round(figures[i].values[player]), "tally%d_%d", i + 1, player + 1);
        }
    }
}

static void feed_results(menus *shell, gauge_list *gauges)
{
    const run_result *result = &shell->run.result;
    const mode_profile *profile = shell->run.table.profile;
    feed_run(shell, gauges);
    const char *verdict = result->entry.won ? profile->won : profile->lost;
    FEED_TEXT(gauges, result->broken_off ? SW_WORDS("Broken off") : verdict, "verdict");
    FEED_NUMBER(gauges, result->entry.won, "won");
    FEED_NUMBER(gauges, !result->entry.won && !result->broken_off, "lost");
    feed_headline(shell, gauges);
    FEED_NUMBER(gauges, result->entry.seconds, "seconds");
    /* A score of nothing is kept, but not cheered. */
    FEED_NUMBER(gauges, result->entry.score > 0 ? result->rank : 0, "rank");
    FEED_TEXT(gauges, result->unranked, "unranked");
    sw_play_marks_text marks = sw_play_marks_describe(result->entry.marks);
    FEED_TEXT(gauges, result->unranked ? NULL : marks.text, "marks");
    FEED_NUMBER(gauges, result->replay != NULL, "replay");
    FEED_NUMBER(gauges, result->replay && sw_platform_is_browser(), "download");
    FEED_NUMBER(gauges,
                sw_int_min(profile->statistics.count,
                           shell->run.table.friends ? COOP_STATISTICS : MAX_STATISTICS),
                "statistics");
    for (int i = 0; i < profile->statistics.count; i++) {
        const mode_statistic *statistic = &profile->statistics.items[i];
        sw_gauge *figure = sw_gauge_add(gauges, "figure%d", i + 1);
        figure->value = result->statistics[i].value;
        figure->text = result->statistics[i].text;
        FEED_TEXT(gauges, statistic->label, "label%d", i + 1);
        FEED_TEXT(gauges, statistic->icon, "icon%d", i + 1);
        FEED_NUMBER(gauges, statistic->time && !figure->text, "timed%d", i + 1);
    }
    feed_players(shell, gauges);
    feed_hud(shell, gauges);
}

/* The way back from a run leads to where it was started. */
static void leave(menus *shell, const screen *next, sw_error *error)
{
    sw_shell_choose(shell, shell->run.table);
    sw_online *online = sw_online_of(shell->app);
    sw_online_leave(online);
    if (next == &sw_select_screen && online) {
        next = &sw_coop_screen;
    } else if (next == &sw_select_screen && shell->table.friends && shell->sofa.people) {
        next = &sw_sofa_screen;
    } else if (!next || (next == &sw_select_screen && !sw_shell_has_choice(shell))) {
        next = &sw_title_screen;
    }
    sw_shell_go_home(shell, next, error);
}

/* Online there is no restart: the way on, and the way back from the results, is the lobby. */
static bool answer_room(menus *shell, const sw_message *message)
{
    const sw_online_status *room = room_of(shell);
    bool again = sw_names_equal(message->name, "retry");
    bool back =
        sw_names_equal(message->name, "leave") && sw_names_equal(message->argument, "select");
    if (!room || shell->bare || room->phase == SW_ONLINE_ENDED) {
        return room && again;
    }
    if (shell->screen == &sw_results_screen && (again || back)) {
        if (sw_screen_open(shell, &sw_room_screen) && again) {
            sw_room_go_on(shell);
        }
        return true;
    }
    if (again || sw_names_equal(message->name, "stop")) {
        sw_online_stop(sw_online_of(shell->app));
        return true;
    }
    return false;
}

static void answer_run(menus *shell, const sw_message *message)
{
    sw_error error = {0};
    if (answer_room(shell, message)) {
        return;
    }
    if (sw_names_equal(message->name, "retry")) {
        sw_shell_run_retry(shell, &error);
    } else if (sw_names_equal(message->name, "watch") && shell->run.result.replay) {
        sw_app_watch(shell->app, shell->run.result.replay, &error);
    } else if (sw_names_equal(message->name, "download") && shell->run.result.replay) {
        sw_platform_download(shell->run.result.replay);
    } else if (sw_names_equal(message->name, "leave") && !shell->bare) {
        leave(shell, sw_screen_named(message->argument), &error);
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

static void answer_quit(menus *shell, const sw_message *message)
{
    bool back = sw_names_equal(message->name, "resume") || sw_names_equal(message->name, "pause");
    if (sw_names_equal(message->name, "again") && shell->seconds > DEAF_SECONDS) {
        sw_app_quit(shell->app);
    } else if (back && shell->earlier) {
        sw_screen_open(shell, shell->earlier);
    } else if (back) {
        sw_screen_close(shell);
    }
}

void sw_play_ask_to_quit(sw_play *play)
{
    sw_screen_open(play->shell, &sw_quit_screen);
}

const screen sw_pause_screen = {"ui/pause.json", feed_pause, answer_pause};
const screen sw_results_screen = {"ui/results.json", feed_results, answer_run};
const screen sw_quit_screen = {"ui/quit.json", NULL, answer_quit};
