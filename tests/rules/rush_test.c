#include "rules/run.h"

#include "modes/rush/rules/game.h"

#define MINUTE (60 * SW_TICK_RATE)

static sw_setup setup_of(uint64_t seed, double speed, int lives)
{
    return (sw_setup){.seed = seed,
                      .parameters = {{"speed", speed}, {"lives", lives}, {"skip_tutorial", 1}},
                      .parameter_count = 3};
}

static rush_game *game_of(const sw_sim *sim)
{
    return sw_sim_state(sim);
}

static sw_health *lives_of(const sw_sim *sim)
{
    return sw_health_of(&game_of(sim)->battle, game_of(sim)->player);
}

TEST(the_bot_passes_three_places_and_starts_a_faster_lap)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        sw_sim *sim = run_start(&rush_mode, (sw_setup){.seed = seed});
        sw_snapshot *snapshot = run_snapshot(sim);
        const char *looks[4];
        const char *music[4];
        double speeds[4];
        for (int level = 0; level < 4; level++) {
            while (sw_sim_count(sim, "level") <= level && sw_sim_status(sim).outcome != SW_LOST) {
                run_bot(sim, 10);
            }
            sw_sim_snapshot(sim, snapshot);
            looks[level] = snapshot->look;
            music[level] = snapshot->music;
            speeds[level] = sw_snapshot_value(snapshot, "speed");
            assert_int_equal(sw_sim_count(sim, "lap"), level / 3);
        }
        for (int level = 1; level < 4; level++) {
            assert_string_not_equal(looks[level], looks[level - 1]);
            assert_string_not_equal(music[level], music[level - 1]);
            assert_true(speeds[level] > speeds[level - 1]);
        }
        assert_string_equal(looks[3], looks[0]);
        assert_int_equal(sw_sim_status(sim).outcome, SW_RUNNING);
        assert_true(sw_sim_count(sim, "life.gained") > 0);
        assert_int_equal(sw_snapshot_value(snapshot, "lives"),
                         10 + sw_sim_count(sim, "life.gained") - sw_sim_count(sim, "life.lost"));
    }
}

static void assert_loses(sw_setup setup, sw_command command, int ticks)
{
    sw_sim *sim = run_start(&rush_mode, setup);
    run_command(sim, command, ticks);
    assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
    int64_t score = sw_sim_status(sim).score;
    for (int i = 0; i < 300; i++) {
        sw_sim_tick(sim, &command);
    }
    assert_int_equal(sw_sim_status(sim).score, score);
    assert_int_equal(sw_sim_count(sim, "life.lost"),
                     sw_setup_get(&setup, "lives", 10) + sw_sim_count(sim, "life.gained"));
}

TEST(doing_nothing_loses_at_any_speed)
{
    static const double speeds[] = {RUSH_SLOWEST, 0.5, 1.2, 1.2, 3, RUSH_FASTEST};
    for (int seed = 0; seed < 24; seed++) {
        assert_loses((sw_setup){.seed = (uint64_t)seed}, (sw_command){0}, 2 * MINUTE);
        assert_loses(setup_of((uint64_t)seed, speeds[seed % SW_COUNT(speeds)], 25), (sw_command){0},
                     20 * MINUTE);
    }
}

TEST(hugging_an_edge_loses)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        assert_loses(setup_of(seed, 1, 10), (sw_command){.right = seed % 2 ? 127 : -127},
                     3 * MINUTE);
    }
}

TEST(a_hit_costs_one_life_and_shields_for_a_moment)
{
    sw_sim *sim = run_start(&rush_mode, setup_of(1, 1, 40));
    int shield = (int)(game_of(sim)->tuning->shield_seconds * SW_TICK_RATE);
    int last_hit = -shield;
    for (int tick = 0; sw_sim_status(sim).outcome == SW_RUNNING; tick++) {
        float lives = lives_of(sim)->value;
        run_command(sim, (sw_command){0}, 1);
        if (lives_of(sim)->value < lives) {
            assert_int_equal(lives_of(sim)->value, lives - 1);
            assert_true(tick - last_hit >= shield);
            last_hit = tick;
        }
    }
    assert_int_equal(sw_sim_count(sim, "life.lost"), 40);
}

TEST(close_calls_earn_an_overdrive_that_smashes_through)
{
    sw_sim *sim = run_start(&rush_mode, setup_of(2, 1, 10));
    const rush_game *game = game_of(sim);
    for (int tick = 0; tick < 5 * MINUTE && !game->overdrive; tick++) {
        run_bot(sim, 1);
    }
    assert_int_equal(sw_sim_count(sim, "overdrive"), 1);
    assert_true(sw_sim_count(sim, "near_miss") >= game->tuning->overdrive_calls);
    int64_t lost = sw_sim_count(sim, "life.lost");
    int64_t smashed = sw_sim_count(sim, "smash");
    sw_snapshot *snapshot = run_snapshot(sim);
    while (lives_of(sim)->shield > 2 * SW_TICK) {
        run_command(sim, (sw_command){0}, 1);
        sw_sim_snapshot(sim, snapshot);
        SW_EACH (const rush_obstacle, obstacle, game->course.obstacles) {
            uint32_t id = sw_store_owner(game->course.obstacles, obstacle).id;
            assert_false(obstacle->struck && sw_snapshot_actor(snapshot, id));
        }
    }
    assert_int_equal(sw_sim_count(sim, "life.lost"), lost);
    assert_true(sw_sim_count(sim, "smash") > smashed);
    run_command(sim, (sw_command){0}, MINUTE / 4);
    assert_true(sw_sim_count(sim, "life.lost") > lost);
}

TEST(every_level_passes_its_sights_and_no_stretch_changes_in_view)
{
    sw_sim *sim = run_start(&rush_mode, setup_of(1, 1, RUSH_MOST_LIVES));
    const rush_game *game = game_of(sim);
    sw_snapshot *snapshots[] = {run_snapshot(sim), run_snapshot(sim)};
    for (int level = 1; level <= 9; level++) {
        const char *sight = rush_level_place(game->tuning, level)->sights.items[0];
        bool seen = false;
        for (int look = 0; game->runner.level.number == level; look++) {
            sw_snapshot *now = snapshots[look % 2];
            run_command(sim, (sw_command){0}, 20);
            sw_sim_snapshot(sim, now);
            for (const sw_actor *at = now->actors; at < now->actors + now->actor_count; at++) {
                const sw_actor *then = sw_snapshot_actor(snapshots[1 - look % 2], at->id);
                if (then && (at->flags & SW_ACTOR_SCENERY)) {
                    assert_string_equal(at->model, then->model);
                    seen |= at->model == sight;
                }
            }
        }
        assert_true(seen);
    }
}

TEST(the_runner_steers_jumps_and_scores_its_distance)
{
    sw_sim *sim = run_start(&rush_mode, setup_of(1, 1, 10));
    const rush_tuning *tuning = game_of(sim)->tuning;
    float highest = 0;
    for (int tick = 0; tick < SW_TICK_RATE; tick++) {
        run_command(sim, (sw_command){.right = 127, .buttons = RUSH_JUMP}, 1);
        highest = fmaxf(highest, sw_sim_status(sim).player.y);
    }
    assert_near(highest, tuning->jump_height, 0.01);
    assert_int_equal(sw_sim_count(sim, "jump"), 1);
    assert_int_equal(sw_sim_count(sim, "land"), 1);
    sw_vec3 edge = glms_vec3_scale(sw_vec3_right(0), RUSH_HALF_WIDTH);
    assert_vec3_near(sw_sim_status(sim).player, sw_v3(edge.x, 0, tuning->speed), 0.01);
    assert_near(sw_sim_status(sim).score, tuning->speed, 1);
}

TEST(the_tutorial_is_safe_and_changes_nothing_of_the_course)
{
    sw_sim *runs[] = {run_start(&rush_mode, setup_of(5, 1, 10)),
                      run_start(&rush_mode, (sw_setup){.seed = 5}),
                      run_start(&rush_mode, (sw_setup){.seed = 5})};
    run_command(runs[0], (sw_command){0}, 90);
    run_command(runs[1], (sw_command){0}, 90);
    run_command(runs[2], (sw_command){.buttons = RUSH_HURRY}, 90);
    for (int i = 0; i < SW_COUNT(runs); i++) {
        assert_int_equal(sw_snapshot_value(run_snapshot(runs[i]), "tutorial") > 0, i == 1);
        assert_int_equal(sw_sim_status(runs[i]).score == 0, i == 1);
        run_command(runs[i], (sw_command){0}, 2 * MINUTE);
        assert_true(game_of(runs[i])->runner.distance == game_of(runs[0])->runner.distance);
    }
}

TEST(an_hour_on_memory_is_flat_and_positions_are_precise)
{
    sw_sim *sim = run_start(&rush_mode, setup_of(1, 1, 10));
    rush_game *game = game_of(sim);
    sw_snapshot *before = run_snapshot(sim);
    sw_snapshot *after = run_snapshot(sim);
    size_t used = 0;
    /* The tally keeps the name of each kind of event, and an idler is slow to earn this one. */
    game->near_misses = game->tuning->overdrive_calls - 1;
    run_bot(sim, MINUTE);
    for (int minute = 0; minute < 60; minute++) {
        lives_of(sim)->value = RUSH_MOST_LIVES;
        run_command(sim, (sw_command){0}, MINUTE);
        used = minute == 5 ? sw_arena_used(test_arena()) : used;
    }
    assert_int_equal(sw_arena_used(test_arena()), used);
    assert_true(sw_sim_status(sim).score > 100000);

    /* Across several shifts of the origin, the player moves by its stride and all else stays. */
    int shifts = 0;
    for (int tick = 0; tick < 1200; tick++) {
        double distance = game->runner.distance;
        sw_sim_snapshot(sim, before);
        run_command(sim, (sw_command){0}, 1);
        sw_sim_snapshot(sim, after);
        double shift = remainderf(after->origin.z - before->origin.z, SW_ORIGIN_PERIOD);
        shifts += shift != 0;
        assert_near(after->focus.position.z + shift - before->focus.position.z,
                    game->runner.distance - distance, 0);
        for (int i = 0; i < after->actor_count; i++) {
            const sw_actor *now = &after->actors[i];
            const sw_actor *then = sw_snapshot_actor(before, now->id);
            assert_between(now->position.z, -512, 512);
            if (then && now->model && now->id != game->player.id) {
                assert_near(now->position.z + shift, then->position.z, 1e-4);
            }
        }
    }
    assert_true(shifts >= 2);
}

TEST(a_harder_course_is_more_crowded)
{
    int placed[3];
    for (int difficulty = 0; difficulty < 3; difficulty++) {
        sw_setup setup = setup_of(1, 1, RUSH_MOST_LIVES);
        sw_setup_set(&setup, "difficulty", difficulty);
        sw_sim *sim = run_start(&rush_mode, setup);
        run_command(sim, (sw_command){0}, 2 * MINUTE);
        placed[difficulty] = game_of(sim)->course.rows;
    }
    assert_true(placed[0] < placed[1] && placed[1] < placed[2]);
}

TEST(a_seed_is_one_run)
{
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        sw_sim *sim = run_start(&rush_mode, setup_of(i == 2, 1, 10));
        run_bot(sim, 600);
        hashes[i] = sw_sim_hash(sim, NULL);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], hashes[2]);
}

TEST(a_saved_run_goes_on_as_if_it_had_never_stopped)
{
    sw_sim *sim = run_start(&rush_mode, (sw_setup){.seed = 3});
    for (int i = 0; i < 6; i++) {
        run_bot(sim, 1 + 300 * i);
        sw_sim *loaded = run_reload(sim);
        run_bot(sim, 300);
        run_bot(loaded, 300);
        assert_int_equal(sw_sim_hash(loaded, NULL), sw_sim_hash(sim, NULL));
    }
    assert_true(sw_sim_status(sim).stage > 2);
}

static void assert_refused(sw_setup setup, const char *overlay, const char *words)
{
    sw_error error = {0};
    assert_null(sw_sim_create(test_arena(), &(sw_sim_desc){&rush_mode, run_content(overlay), setup},
                              &error));
    assert_contains(error.message, words);
}

TEST(bad_setups_and_tuning_are_refused)
{
    static const double speeds[] = {0, -1, 1e9, NAN, INFINITY};
    for (int i = 0; i < SW_COUNT(speeds); i++) {
        assert_refused(setup_of(1, speeds[i], 10), NULL, "speed");
    }
    assert_refused(setup_of(1, 1, 0), NULL, "lives");
    assert_refused(setup_of(1, 1, RUSH_MOST_LIVES + 1), NULL, "lives");
    assert_refused((sw_setup){.start = RUSH_LAST_START + 1}, NULL, "levels 1 to");
    assert_refused((sw_setup){.level = "levels/yard"}, NULL, "--level");
    assert_refused((sw_setup){.parameters = {{"difficulty", 3}}, .parameter_count = 1}, NULL,
                   "difficulty");

    test_write("mod/rush/tuning.json",
               "{\"places\": [{\"name\": \"A\", \"track\": \"levels/yard\", \"obstacles\": {"
               "\"harmless\": {\"model\": \"models/rush_runner\", \"aside\": [1, 3]},"
               "\"backwards\": {\"model\": \"models/rush_runner\", \"aside\": [3, 1]}}}]}");
    assert_refused((sw_setup){0}, test_scratch("mod"), "colliders");
    assert_refused((sw_setup){0}, test_scratch("mod"), "smaller number first");
}

TEST_MAIN(RUN(the_bot_passes_three_places_and_starts_a_faster_lap),
          RUN(doing_nothing_loses_at_any_speed), RUN(hugging_an_edge_loses),
          RUN(a_hit_costs_one_life_and_shields_for_a_moment),
          RUN(close_calls_earn_an_overdrive_that_smashes_through),
          RUN(every_level_passes_its_sights_and_no_stretch_changes_in_view),
          RUN(the_runner_steers_jumps_and_scores_its_distance),
          RUN(the_tutorial_is_safe_and_changes_nothing_of_the_course),
          RUN(an_hour_on_memory_is_flat_and_positions_are_precise),
          RUN(a_harder_course_is_more_crowded), RUN(a_seed_is_one_run),
          RUN(a_saved_run_goes_on_as_if_it_had_never_stopped),
          RUN(bad_setups_and_tuning_are_refused))
