/* Whole runs of Arena. */
#include "rules/run.h"

#include "modes/arena/rules/game.h"

enum {
    MINUTE = 60 * SW_TICK_RATE,
    SEEDS = 5
};

TEST(the_bot_meets_everything_beats_the_first_spider_and_loses_in_the_end)
{
    static const char *const in_every_run[] = {"kill",   "spawn.melee", "spawn.bomb", "explosion",
                                               "thrown", "getup",       "upgrade"};
    static const char *const in_some_run[] = {"spawn.sniper",  "spawn.chaingun", "spawn.rocket",
                                              "flyer.fall",    "spawn.spider",   "spider.web",
                                              "spider.poison", "spider.climb",   "crash",
                                              "chain",         "pickup.health"};
    int64_t totals[SW_COUNT(in_some_run)] = {0};
    int spiders_beaten = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        sw_sim *sim = run_start(&arena_mode, (sw_setup){.seed = (uint64_t)seed});
        run_bot(sim, 30 * MINUTE);
        assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
        assert_between(sw_sim_count(sim, "round"), 3, 100);
        spiders_beaten += sw_sim_count(sim, "boss.defeated") > 0;
        for (int i = 0; i < SW_COUNT(in_every_run); i++) {
            assert_true(sw_sim_count(sim, in_every_run[i]) > 0);
        }
        for (int i = 0; i < SW_COUNT(in_some_run); i++) {
            totals[i] += sw_sim_count(sim, in_some_run[i]);
        }
    }
    assert_between(spiders_beaten, 3, SEEDS);
    for (int i = 0; i < SW_COUNT(in_some_run); i++) {
        assert_true(totals[i] > 0);
    }
}

TEST(a_player_who_does_nothing_loses_within_two_minutes)
{
    for (int seed = 1; seed <= 2 * SEEDS; seed++) {
        sw_setup setup = {.seed = (uint64_t)seed};
        sw_setup_set(&setup, "difficulty", seed % 3);
        sw_sim *sim = run_start(&arena_mode, setup);
        run_command(sim, (sw_command){0}, 2 * MINUTE);
        assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
    }
}

TEST(the_commands_alone_decide_the_state)
{
    sw_sim *played = run_start(&arena_mode, (sw_setup){.seed = 7, .start = 3});
    sw_sim *replayed = run_start(&arena_mode, (sw_setup){.seed = 7, .start = 3});
    sw_sim *other = run_start(&arena_mode, (sw_setup){.seed = 8, .start = 3});
    sw_snapshot *seen = run_snapshot(played);
    for (int tick = 0; tick < MINUTE / 2; tick++) {
        sw_command command = sw_sim_bot_for(played, 0);
        seen->debug = tick % 100 == 0;
        sw_sim_snapshot(played, seen);
        sw_sim_tick(played, &command);
        sw_sim_tick(replayed, &command);
        sw_sim_tick(other, &command);
    }
    assert_int_equal(sw_sim_hash(played, NULL), sw_sim_hash(replayed, NULL));
    assert_int_not_equal(sw_sim_hash(played, NULL), sw_sim_hash(other, NULL));
}

TEST(a_horde_keeps_its_numbers_while_hundreds_are_thrown)
{
    enum {
        HORDE = 3000
    };
    sw_setup setup = {.seed = 1};
    sw_setup_set(&setup, "horde", HORDE);
    sw_sim *sim = run_start(&arena_mode, setup);
    const arena_game *game = sw_sim_state(sim);
    int most_in_the_air = 0;
    for (int step = 0; step < 100; step++) {
        run_bot(sim, 10);
        assert_int_equal(sw_horde_count(game->chasers), HORDE);
        sw_swarm_members walkers = sw_swarm_read(game->field.ground);
        int in_the_air = sw_swarm_count(game->field.ground) - walkers.count;
        most_in_the_air = sw_int_max(most_in_the_air, in_the_air);
    }
    assert_between(most_in_the_air, SW_MAX_THROWN_BODIES, SW_MAX_THROWN);
    assert_between(run_snapshot(sim)->member_count, HORDE, HORDE + SW_MAX_THROWN);
}

TEST(two_loads_of_a_save_go_on_alike)
{
    static const struct {
        int start, players, horde;
    } runs[] = {{3, 1}, {6, 3}, {1, 2, 500}};
    for (int i = 0; i < SW_COUNT(runs); i++) {
        sw_setup setup = {.seed = 2, .start = runs[i].start, .players = runs[i].players};
        sw_setup_set(&setup, "horde", runs[i].horde);
        sw_sim *sim = run_start(&arena_mode, setup);
        for (int save = 0; save < 4; save++) {
            run_bot(sim, 433);
            sw_sim *other = run_reload(sim);
            sim = run_reload(sim);
            run_bot(sim, 120);
            run_bot(other, 120);
            assert_int_equal(sw_sim_hash(sim, NULL), sw_sim_hash(other, NULL));
        }
    }
}

TEST_MAIN(RUN(two_loads_of_a_save_go_on_alike),
          RUN(the_bot_meets_everything_beats_the_first_spider_and_loses_in_the_end),
          RUN(a_player_who_does_nothing_loses_within_two_minutes),
          RUN(the_commands_alone_decide_the_state),
          RUN(a_horde_keeps_its_numbers_while_hundreds_are_thrown))
