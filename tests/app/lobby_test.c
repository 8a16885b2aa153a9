/* Co-op through the menus: at one screen with virtual pads, and online with a second program in
 * this process, on loopback. */
#include "support/test.h"

#include <swarf/replay.h>

#include "app/online/application.h"
#include "view/clicking.h"
#include "view/toy.h"

#define PATIENCE_SECONDS 120.0
#define FRAME_REST 0.002

/* Plays both programs until something holds. */
#define AWAIT(condition)                                                     \
    for (double until = sw_os_seconds() + PATIENCE_SECONDS; !(condition);) { \
        if (sw_os_seconds() > until) {                                       \
            fail_msg("gave up waiting for %s", #condition);                  \
        }                                                                    \
        play_frame();                                                        \
    }

static menus *shell;
static sw_app *other;

static sw_status scored_status(const void *state)
{
    const toy *game = state;
    uint32_t ticks = sw_sim_ticks(game->sim);
    bool over = ticks >= sw_setup_get(sw_sim_setup(game->sim), "end", 1e9);
    return (sw_status){over ? SW_LOST : SW_RUNNING, ticks};
}

/* The toy for three, with a point for each tick. It never ends, but its second variant does. */
static sw_game party_game(void)
{
    static sw_mode rules;
    static sw_play_mode mode;
    static const sw_play_mode *const modes[] = {&mode};
    sw_game game = toy_game();
    rules = *game.modes[0]->rules;
    rules.status = scored_status;
    mode = *game.modes[0];
    mode.rules = &rules;
    mode.shared_screen = true;
    mode.stage.camera.kind = SW_RIG_FOLLOW;
    test_write("toy/menus/toy.json",
               "{\"variants\": [{\"name\": \"long\", \"title\": \"Long\"}, {\"name\": \"short\", "
               "\"title\": \"Short\", \"parameter\": \"end\", \"value\": 30}]}");
    return (sw_game){"plaything", .content = game.content, .modes = modes, .mode_count = 1};
}

static sw_app *start(const char *line)
{
    sw_game game = party_game();
    sw_error error = {0};
    sw_app *app = toy_try(&game, line, &error);
    assert_ok(app, &error);
    return app;
}

static void click(const char *id)
{
    sit_click(shell, id, 0.5f);
}

static void fill(const char *id, const char *text)
{
    sw_canvas_set_field(shell->canvas, id, "");
    sw_canvas_focus(shell->canvas, id);
    sit_wait(shell, 2);
    hands_type(text);
    sit_wait(shell, 2);
}

static void open_coop(const char *way)
{
    shell = start("")->shell;
    sit_wait(shell, SIT_FRAMES);
    click("open:coop");
    fill("name", "Ann");
    click(way);
}

static const char *gauge_text(const char *name)
{
    int index = sw_names_find(name, shell->gauges.items, shell->gauges.count, sizeof(sw_gauge));
    return index >= 0 && shell->gauges.items[index].text ? shell->gauges.items[index].text : "";
}

static score_entry best_of(int variant, int players)
{
    score_entry scores[MAX_SCORES];
    score_table table = {shell->profiles[0], variant, 0, players - 1};
    assert_true(sw_records_scores(&shell->records, table, scores) > 0);
    sw_error error = {0};
    sw_replay *replay = sw_replay_open(
        test_arena(), sw_records_replay(&shell->records, test_arena(), &scores[0]), &error);
    assert_ok(replay && sw_replay_verify(replay, table.profile->mode->rules, shell->view->content,
                                         UINT32_MAX, &error) == SW_VERDICT_PROVED,
              &error);
    table.friends = 0;
    assert_int_equal(sw_records_scores(&shell->records, table, (score_entry[MAX_SCORES]){0}), 0);
    return scores[0];
}

/* ---- At one screen ---- */

TEST(pads_and_the_keyboard_join_by_a_button_and_share_a_score)
{
    open_coop("sofa");
    SDL_Joystick *pads[] = {hands_plug(), hands_plug(), hands_plug()};
    sit_wait(shell, 2);
    sit_push(shell, pads[1], SDL_CONTROLLER_BUTTON_A);
    sit_push(shell, pads[1], SDL_CONTROLLER_BUTTON_A);
    assert_true(sit_sees(shell, "person:1") && sit_sees(shell, "sit:2"));
    sit_push(shell, pads[2], SDL_CONTROLLER_BUTTON_A);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    sit_push(shell, pads[0], SDL_CONTROLLER_BUTTON_A);
    sit_push(shell, pads[2], SDL_CONTROLLER_BUTTON_B);
    assert_ptr_equal(shell->screen, &sw_sofa_screen);
    click("bots next");
    assert_true(sit_sees(shell, "person:2") && sit_sees(shell, "bot:3"));
    click("start");

    const toy *game = toy_state(shell->app);
    hands_stick(pads[1], SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    sit_wait(shell, SIT_FRAMES);
    assert_true(game->shots[0] == 1 && game->shots[1] == 0 && game->shots[2] > 1);
    hands_unplug(pads[1]);
    sit_wait(shell, SIT_FRAMES);
    assert_true(sit_sees(shell, "lost:1") && !sit_sees(shell, "lost:2"));
    sit_push(shell, pads[0], SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(sw_play_missing_pad(shell->run.play), -1);

    assert_true(sw_shell_run_retry(shell, NULL));
    assert_int_equal(sw_sim_setup(sw_play_sim(shell->run.play))->sharing, 3);
    score_entry best = best_of(0, 3);
    assert_string_equal(best.names[0], "Ann");
    assert_string_equal(best.names[2], "Bot");
    hands_unplug(pads[0]);
    hands_unplug(pads[2]);
}

TEST(players_on_the_command_line_open_the_seats_and_the_results_lead_back_to_them)
{
    shell = start("--players 2 --end 30")->shell;
    sit_wait(shell, SIT_FRAMES);
    click("start");
    assert_ptr_equal(shell->screen, &sw_sofa_screen);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    sit_tap(shell, SDL_SCANCODE_RETURN);
    sit_wait(shell, 2 * SW_TICK_RATE);
    assert_true(sit_sees(shell, "player:2") && !sit_sees(shell, "player:3"));
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_true(sit_sees(shell, "person:1") && sit_sees(shell, "bot:2"));
}

/* ---- Online ---- */

static void play_frame(void)
{
    sw_os_sleep(FRAME_REST);
    sw_online_update(sw_online_of(other), sw_os_seconds());
    sw_online_update(sw_online_of(shell->app), sw_os_seconds());
    sit_wait(shell, 1);
}

static const sw_online_status *status_of(const sw_app *app)
{
    return sw_online_status_of(sw_online_of(app));
}

static uint32_t ticks_played(void)
{
    return shell->run.play ? sw_sim_ticks(sw_play_sim(shell->run.play)) : 0;
}

static void await_and_click(const char *id)
{
    AWAIT(sit_sees(shell, id));
    sit_wait(shell, SIT_FRAMES);
    click(id);
}

TEST(a_host_invites_chooses_plays_and_plays_again)
{
    other = start("--headless");
    open_coop("host");
    fill("port", "no port");
    click("here");
    assert_true(sit_sees(shell, "problem"));
    fill("port", "127.0.0.1:0");
    click("here");
    await_and_click("copy");
    assert_contains(gauge_text("status"), "Add a bot");
    char *copied = SDL_GetClipboardText();
    sw_error error = {0};
    assert_ok(sw_online_join(other, &(sw_online_desc){copied, .name = "Bo"}, &error), &error);
    SDL_free(copied);
    AWAIT(sit_sees(shell, "person:2"));
    assert_string_equal(gauge_text("name2"), SW_VERBATIM "Bo");
    assert_string_equal(status_of(other)->link, ""); /* this host serves no page */
    click("variant next");
    click("bots next");
    AWAIT(sit_sees(shell, "bot:3") && sw_setup_get(status_of(other)->setup, "end", 0) == 30);
    click("start");
    for (int run = 0; run < 2; run++) {
        AWAIT(status_of(other)->phase == SW_ONLINE_LOBBY && sit_sees(shell, "person:2"));
        assert_false(sit_sees(shell, "ready:2"));
        sw_online_set_ready(sw_online_of(other), true);
        AWAIT(sit_sees(shell, "player:3"));
        await_and_click(run == 0 ? "again" : "lobby");
    }
    assert_string_equal(best_of(1, 3).names[1], "Bo");
    assert_string_equal(best_of(1, 3).names[2], "Bot");

    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_ptr_equal(shell->screen, &sw_room_screen);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_ptr_equal(shell->screen, &sw_coop_screen);
    AWAIT(status_of(other)->phase == SW_ONLINE_ENDED);
    assert_string_equal(sw_save_text(shell->settings.save, "player/name", ""), "Ann");
}

TEST(a_guest_mends_a_wrong_code_cannot_pause_and_keeps_the_score_when_the_host_goes)
{
    sw_error error = {0};
    other = start("--headless");
    sw_online *room =
        sw_online_host(other, &(sw_online_desc){"127.0.0.1:0", .code = "RIGHT"}, &error);
    assert_ok(
        room && sw_online_choose(room, sw_app_game(other)->modes[0], &(sw_setup){0}, NULL, &error),
        &error);
    open_coop("join");
    assert_null(shell->way_in.lan);
    /* A link that failed must not outrank the code that is typed next. */
    fill("address", sw_arena_format(test_arena(), "%s#join=WRONG", status_of(other)->address));
    sit_tap(shell, SDL_SCANCODE_RETURN);
    AWAIT(sit_sees(shell, "problem"));
    assert_contains(gauge_text("problem"), "The code is wrong");
    assert_string_equal(sw_canvas_field(shell->canvas, test_arena(), "code"), "WRONG");
    while (shell->screen == &sw_join_screen) {
        fill("code", "RIGHT");
        sit_tap(shell, SDL_SCANCODE_RETURN);
        /* Guessing is slowed, so the next try may come too soon. */
        AWAIT(sit_sees(shell, "ready") || sit_sees(shell, "problem"));
    }
    assert_false(sit_sees(shell, "start") || sit_sees(shell, "variant next"));
    assert_string_equal(gauge_text("name2"), SW_VERBATIM "Ann");
    sit_wait(shell, SIT_FRAMES);
    fill("name", "Anna");
    await_and_click("ready");
    AWAIT(sit_sees(shell, "ready:2") && status_of(other)->seats[1].ready);
    assert_string_equal(status_of(other)->seats[1].name, "Anna");
    assert_string_equal(sw_save_text(shell->settings.save, "player/name", ""), "Anna");
    sw_online_start(room);

    AWAIT(ticks_played() > 0);
    /* Online there is no inspector to pause it, or to cost it its score. */
    sit_tap(shell, SDL_SCANCODE_F3);
    sit_tap(shell, SDL_SCANCODE_F5);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_true(sit_sees(shell, "resume") && !sit_sees(shell, "retry") && !sit_sees(shell, "stop"));
    uint32_t paused_at = ticks_played();
    AWAIT(ticks_played() > paused_at + 10);
    sw_online_leave(room);
    AWAIT(sit_sees(shell, "ended"));
    assert_contains(gauge_text("ended"), "The host has left");
    assert_false(sit_sees(shell, "retry") || sit_sees(shell, "again"));
    assert_true(best_of(0, 2).score > paused_at + 10);
    await_and_click("back");
    assert_true(shell->screen == &sw_coop_screen && !sw_online_of(shell->app));
}

TEST_MAIN(RUN(pads_and_the_keyboard_join_by_a_button_and_share_a_score),
          RUN(players_on_the_command_line_open_the_seats_and_the_results_lead_back_to_them),
          RUN(a_host_invites_chooses_plays_and_plays_again),
          RUN(a_guest_mends_a_wrong_code_cannot_pause_and_keeps_the_score_when_the_host_goes))
