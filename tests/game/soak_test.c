/* Bots and button-mashers in every mode of the game's table. scripts/soak makes it long through
 * SOAK_FIRST and SOAK_SEEDS, which pick the seeds, and SOAK_SECONDS, the length of a run. */
#include "support/test.h"

#include <inttypes.h>
#include <stdlib.h>

#include <swarf/replay.h>

#include "game/masher.h"
#include "game/sitting.h"
#include "shell/shell.h"
#include "view/shown.h"

enum {
    QUICK_SECONDS = 15,
    PHASE_TICKS = 5 * SW_TICK_RATE,
    CHECK_TICKS = 4,
    AFTERMATH_TICKS = 2 * SW_TICK_RATE,
    STUCK_TICKS = 90 * SW_TICK_RATE,
    LATEST_START = 8,
    MASHED_FRAMES = 150,
    DRAWN_FRAMES = 50, /* one in so many */
    GROWTH_ALLOWED = 16 << 10
};

static int number_from(const char *variable, int fallback)
{
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : fallback;
}

static int first_seed(void)
{
    return number_from("SOAK_FIRST", 0);
}

static int last_seed(void)
{
    return first_seed() + number_from("SOAK_SEEDS", scrapstorm_game()->mode_count) - 1;
}

static sw_content *game_content(void)
{
    return sw_content_create(test_arena(), &(sw_content_desc){"scrapstorm"}, NULL);
}

typedef struct trial {
    sw_arena *arena;
    sw_sim *sim;
    sw_snapshot *seen;
    masher player;
} trial;

/* Returns a trial with no `sim` if the mode refuses the setup. */
static trial begin(const sw_mode *mode, sw_content *content, sw_setup setup, sw_error *error)
{
    trial run = {sw_arena_create(test_arena()), .player = {sw_random_seed(setup.seed)}};
    sw_sim_desc desc = {mode, sw_content_track(content, run.arena), setup};
    run.sim = sw_sim_create(run.arena, &desc, error);
    run.seen = sw_snapshot_create(run.arena);
    return run;
}

static void fail_at(const sw_sim *sim, const char *problem)
{
    fail_msg("%s, seed %" PRIu64 ", start %d, tick %u: %s", sw_sim_mode(sim)->name,
             sw_sim_setup(sim)->seed, sw_sim_setup(sim)->start, sw_sim_ticks(sim), problem);
}

static void check(const sw_sim *sim, const sw_snapshot *seen)
{
    sw_error error = {0};
    if (!masher_check(seen, sw_sim_content(sim), &error)) {
        fail_at(sim, error.message);
    }
}

static void step(trial *run, masher_style style, sw_recorder *recorder)
{
    sw_command command = masher_play(&run->player, style, run->sim, run->seen);
    sw_events events = sw_sim_tick(run->sim, &command);
    for (int i = 0; i < events.count; i++) {
        const sw_event *event = &events.items[i];
        if (!isfinite(glms_vec3_norm(event->position) + glms_vec3_norm(event->direction) +
                      event->value)) {
            fail_at(run->sim, sw_arena_format(run->arena, "%s is not finite", event->name));
        }
    }
    assert_true(!recorder || sw_recorder_tick(recorder, &command, events, NULL));
    if (sw_sim_ticks(run->sim) % CHECK_TICKS == 0) {
        sw_sim_snapshot(run->sim, run->seen);
        check(run->sim, run->seen);
    }
}

/* Any variant and difficulty that the menus offer, from any stage that the mode has. */
static trial begin_anyhow(const sw_play_mode *mode, sw_content *content, int seed)
{
    sw_error error = {0};
    sw_random random = sw_random_seed((uint64_t)seed);
    const mode_profile *profile = sw_profile_load(
        test_arena(), content, sw_profile_load_game(test_arena(), content, NULL), mode, &error);
    assert_ok(profile, &error);
    int variant =
        sw_random_chance(&random, 0.2f) ? sw_random_index(&random, profile->variants.count) : 0;
    sw_setup setup = sw_profile_setup(profile, variant,
                                      sw_random_index(&random, profile->game->difficulties.count));
    setup.seed = (uint64_t)seed;
    for (setup.start = sw_random_index(&random, LATEST_START + 1);; setup.start /= 2) {
        trial run = begin(mode->rules, content, setup, &error);
        if (run.sim) {
            return run;
        }
        assert_ok(setup.start > 0, &error);
        sw_arena_destroy(run.arena);
    }
}

/* Styles take turns for a third of the time. From wherever that ends, the bot must get on. */
static void soak(trial *run, int ticks)
{
    masher_style style = MASHER_BOT;
    sw_status last = sw_sim_status(run->sim);
    size_t memory = sw_arena_used(run->arena);
    for (int tick = 0, changed = 0, over = 0; tick < ticks && over < AFTERMATH_TICKS; tick++) {
        bool mashing = tick < sw_int_max(ticks / 3, QUICK_SECONDS * SW_TICK_RATE) || over > 0;
        if (tick % PHASE_TICKS == 0) {
            style = (masher_style)sw_random_index(&run->player.random, MASHER_STYLES);
        }
        step(run, mashing ? style : MASHER_BOT, NULL);
        sw_status now = sw_sim_status(run->sim);
        if (last.outcome != SW_RUNNING && now.outcome != last.outcome) {
            fail_at(run->sim, "the outcome changed");
        }
        changed = mashing || now.score != last.score || now.stage != last.stage ? tick : changed;
        if (tick - changed > STUCK_TICKS) {
            fail_at(run->sim, sw_arena_format(run->arena, "the bot is stuck at %.1f %.1f %.1f",
                                              (double)now.player.x, (double)now.player.y,
                                              (double)now.player.z));
        }
        /* A new stage may be a larger level. */
        memory = now.stage != last.stage ? sw_arena_used(run->arena) : memory;
        if (tick % SW_TICK_RATE == 0 && sw_arena_used(run->arena) > memory + GROWTH_ALLOWED) {
            fail_at(run->sim, "the run's memory grew");
        }
        over += now.outcome != SW_RUNNING;
        last = now;
    }
}

TEST(rules_hold_whoever_plays)
{
    const sw_game *game = scrapstorm_game();
    sw_content *content = game_content();
    for (int seed = first_seed(); seed <= last_seed(); seed++) {
        trial run = begin_anyhow(game->modes[seed % game->mode_count], content, seed);
        soak(&run, number_from("SOAK_SECONDS", QUICK_SECONDS) * SW_TICK_RATE);
        print_message("soaked %s, seed %d, %u ticks, hash %016" PRIx64 "\n",
                      sw_sim_mode(run.sim)->name, seed, sw_sim_ticks(run.sim),
                      sw_sim_hash(run.sim, NULL));
        sw_arena_destroy(run.arena);
    }
}

TEST(every_mode_records_and_verifies_twice_in_one_process)
{
    const sw_game *game = scrapstorm_game();
    sw_content *content = game_content();
    const char *path = test_scratch("run.replay");
    uint64_t first_hash = 0;
    for (int i = 0; i < 2 * game->mode_count; i++) {
        const sw_mode *mode = game->modes[i / 2]->rules;
        sw_error error = {0};
        trial run = begin(mode, content, (sw_setup){5}, &error);
        assert_ok(run.sim, &error);
        sw_recorder *recorder = sw_recorder_create(run.arena, run.sim, NULL, path, &error);
        for (int tick = 0; tick < PHASE_TICKS; tick++) {
            step(&run, (masher_style)(tick * MASHER_STYLES / PHASE_TICKS), recorder);
        }
        assert_ok(sw_recorder_finish(recorder, &error), &error);
        sw_replay *replay = sw_replay_open(run.arena, path, &error);
        assert_ok(replay, &error);
        assert_ok(sw_replay_verify(replay, mode, content, UINT32_MAX, &error) == SW_VERDICT_PROVED,
                  &error);
        first_hash = i % 2 ? first_hash : sw_sim_hash(run.sim, NULL);
        assert_int_equal(sw_sim_hash(run.sim, NULL), first_hash);
        sw_arena_destroy(run.arena);
    }
}

static void try_setup(const sw_mode *mode, sw_content *content, sw_setup setup)
{
    sw_error error = {0};
    trial run = begin(mode, content, setup, &error);
    assert_true(run.sim || error.message[0]);
    for (int tick = 0; run.sim && tick < 2 * CHECK_TICKS; tick++) {
        /* On a prop for a level there may be nowhere to stand. */
        if (setup.level) {
            sw_sim_tick(run.sim, &(sw_command){.forward = INT8_MAX, .buttons = UINT32_MAX});
        } else {
            step(&run, MASHER_DRUNK_BOT, NULL);
        }
    }
    sw_arena_destroy(run.arena);
}

/* Returns a setup that has every parameter which a mode is known to read. */
static sw_setup every_parameter(const sw_play_mode *mode, sw_content *content)
{
    sw_setup setup = {0};
    sw_setup_set(&setup, "difficulty", 0);
    for (int i = 0; i < mode->option_count; i++) {
        char *name = sw_arena_text(test_arena(), mode->options[i].name + strlen("--"));
        for (char *dash = name; (dash = strchr(dash, '-'));) {
            *dash = '_';
        }
        sw_setup_set(&setup, name, 0);
    }
    if (mode->rules->progress) {
        trial run = begin(mode->rules, content, (sw_setup){0}, NULL);
        assert_non_null(run.sim);
        mode->rules->progress(sw_sim_state(run.sim), &setup);
    }
    return setup;
}

/* Replays and progress files hold setups, and anything may have been typed into them. */
TEST(a_wild_setup_is_refused_or_played)
{
    const sw_game *game = scrapstorm_game();
    sw_content *content = game_content();
    const double values[] = {-1, 0.5, 2e9, -1e300};
    for (int i = 0; i < game->mode_count; i++) {
        const sw_mode *mode = game->modes[i]->rules;
        sw_setup known = every_parameter(game->modes[i], content);
        for (int j = 0; j < known.parameter_count * SW_COUNT(values); j++) {
            sw_parameter wild = {known.parameters[j / SW_COUNT(values)].name,
                                 values[j % SW_COUNT(values)]};
            try_setup(mode, content, (sw_setup){.parameters = {wild}, .parameter_count = 1});
        }
        try_setup(mode, content, (sw_setup){.start = INT32_MIN});
        try_setup(mode, content, (sw_setup){.start = INT32_MAX});
        try_setup(mode, content, (sw_setup){.level = "../models/player"});
        try_setup(mode, content, (sw_setup){.level = "models/player"});
    }
}

TEST(every_mode_takes_the_three_difficulties_and_no_other)
{
    const sw_game *game = scrapstorm_game();
    sw_content *content = game_content();
    const double values[] = {0, 2, -1, 0.5, 3, NAN};
    for (int i = 0; i < game->mode_count * SW_COUNT(values); i++) {
        double value = values[i % SW_COUNT(values)];
        sw_sim_desc desc = {game->modes[i / SW_COUNT(values)]->rules, content};
        desc.setup = (sw_setup){.parameters = {{"difficulty", value}}, .parameter_count = 1};
        sw_arena *arena = sw_arena_create(test_arena());
        sw_error error = {0};
        bool opened = sw_sim_create(arena, &desc, &error);
        assert_int_equal(opened, value == 0 || value == 2);
        if (!opened) {
            assert_contains(error.message, "difficulty must be a whole number from 0 to 2");
        }
        sw_arena_destroy(arena);
    }
}

static void mash(menus *shell, sw_random *random)
{
    static const SDL_Scancode keys[] = {
        SDL_SCANCODE_W,      SDL_SCANCODE_A,    SDL_SCANCODE_S,      SDL_SCANCODE_D,
        SDL_SCANCODE_SPACE,  SDL_SCANCODE_E,    SDL_SCANCODE_F,      SDL_SCANCODE_R,
        SDL_SCANCODE_1,      SDL_SCANCODE_2,    SDL_SCANCODE_LSHIFT, SDL_SCANCODE_TAB,
        SDL_SCANCODE_UP,     SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,   SDL_SCANCODE_RIGHT,
        SDL_SCANCODE_RETURN, SDL_SCANCODE_F3,   SDL_SCANCODE_ESCAPE};
    int x = sw_random_index(random, shell->view->width);
    int y = sw_random_index(random, shell->view->height);
    bool down = sw_random_chance(random, 0.5f);
    int choice = sw_random_index(random, 100);
    if (choice < 35) {
        hands_tap(keys[sw_random_index(random, SW_COUNT(keys))]);
    } else if (choice < 55) {
        hands_key(keys[sw_random_index(random, SW_COUNT(keys))], down);
    } else if (choice < 70) {
        hands_button(choice % 2 ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT, down, x, y);
    } else if (choice < 80) {
        hands_point(x, y);
    } else if (choice < 99) {
        hands_turn(down ? x : -x, y - shell->view->height / 2);
    } else {
        hands_focus(false);
        hands_focus(true);
    }
}

/* Keys alone would seldom get as far as an outcome, or through the menus to another mode. */
static void interfere(menus *shell, sw_random *random)
{
    sw_error error = {0};
    int choice = sw_random_index(random, MASHED_FRAMES);
    bool covered = sw_scenes_count(shell->view->scenes) > 1 + (shell->screen != NULL);
    if (shell->screen == &sw_host_screen || shell->screen == &sw_join_screen) {
        /* Random hands must not open a port or call an address. */
        assert_true(sw_screen_open(shell, &sw_coop_screen));
    } else if (choice == 0 && shell->run.play && !covered) {
        assert_ok(sw_shell_run_retry(shell, &error), &error);
    } else if (choice == 1 && shell->run.play) {
        sw_play_skip(shell->run.play, PHASE_TICKS);
    } else if (choice == 2 && shell->run.result.replay && !covered) {
        assert_ok(sw_app_watch(shell->app, shell->run.result.replay, &error), &error);
    }
}

static void start_mode(menus *shell, int index, uint64_t seed, bool bot)
{
    sw_error error = {0};
    /* The sitting's own mode comes first. */
    assert_ok(sw_shell_run_start(shell, shell->profiles[1 + index], &(sw_setup){seed}, bot, &error),
              &error);
    sit_wait(shell, 1);
}

TEST(the_shell_bears_random_hands_pauses_restarts_and_mode_switches)
{
    const char *arguments = "ladder --seed 1 --size 160x90 --quality low";
    int mode_count = scrapstorm_game()->mode_count;
    menus *shell = sit(arguments);
    for (int seed = first_seed(); seed <= last_seed(); seed++) {
        sw_random random = sw_random_seed((uint64_t)seed);
        shell = sw_app_done(shell->app) ? sit(arguments) : shell;
        start_mode(shell, seed % mode_count, (uint64_t)seed, sw_random_chance(&random, 0.25f));
        for (int frame = 1; frame <= MASHED_FRAMES && !sw_app_done(shell->app); frame++) {
            mash(shell, &random);
            interfere(shell, &random);
            sw_view_update(shell->view, sw_random_range(&random, 0, 3 * SW_TICK));
            assert_null(sw_view_problem(shell->view));
            if (frame % DRAWN_FRAMES == 0) {
                sw_view_draw(shell->view);
            }
            if (shell->run.play) {
                check(sw_play_sim(shell->run.play), sw_play_snapshot(shell->run.play));
            }
        }
    }
}

/* An arena frees all in the end, so LeakSanitizer cannot see one that only ever grows. */
TEST(going_round_the_modes_again_takes_no_more_memory)
{
    menus *shell = sit("ladder --seed 1 --size 160x90 --quality low");
    size_t used[2];
    for (int lap = 0; lap < SW_COUNT(used); lap++) {
        for (int i = 0; i < scrapstorm_game()->mode_count; i++) {
            start_mode(shell, i, 1, true);
            sit_tap(shell, SDL_SCANCODE_ESCAPE);
            assert_ptr_equal(shell->screen, &sw_pause_screen);
            assert_true(sw_shell_run_retry(shell, NULL));
            sit_wait(shell, 2);
        }
        used[lap] = sw_arena_used(test_arena());
    }
    assert_between(used[1], 0, (double)used[0] + GROWTH_ALLOWED);
}

TEST_MAIN(RUN(rules_hold_whoever_plays), RUN(every_mode_records_and_verifies_twice_in_one_process),
          RUN(a_wild_setup_is_refused_or_played),
          RUN(every_mode_takes_the_three_difficulties_and_no_other),
          RUN(the_shell_bears_random_hands_pauses_restarts_and_mode_switches),
          RUN(going_round_the_modes_again_takes_no_more_memory))
