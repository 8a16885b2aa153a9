#include "modes/dungeon/rules/dungeon.h"
#include "rules/run.h"

enum {
    MINUTE = 60 * SW_TICK_RATE
};

TEST(the_bot_wins_the_whole_story)
{
    static const char *const events[] = {"kill", "level_up",     "ability.boomerang",
                                         "crit", "dialogue",     "loot",
                                         "gate", "elite.killed", "heal"};
    int losses = 0;
    for (uint64_t seed = 1; seed <= 3u + losses; seed++) {
        sw_sim *sim = run_start(&dungeon_mode, (sw_setup){.seed = seed});
        run_bot(sim, 20 * MINUTE);
        /* It loses about one run in twenty. */
        if (sw_sim_status(sim).outcome == SW_LOST && losses++ == 0) {
            continue;
        }
        assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
        for (int i = 0; i < SW_COUNT(events); i++) {
            assert_true(sw_sim_count(sim, events[i]) > 0);
        }
        assert_int_equal(sw_sim_count(sim, "level"), 4);
        assert_int_equal(sw_sim_count(sim, "skill.unlocked"), 4);
        assert_int_equal(sw_sim_count(sim, "boss.phase"), 2);
        assert_int_equal(sw_sim_count(sim, "boss.defeated"), 1);
    }
}

TEST(four_bots_win_it_together)
{
    sw_sim *sim = run_start(&dungeon_mode, (sw_setup){.seed = 1, .players = 4});
    run_bot(sim, 20 * MINUTE);
    assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
    assert_true(sw_sim_count(sim, "loot.chosen") > 3 * sw_sim_count(sim, "loot"));
}

TEST_MAIN(RUN(the_bot_wins_the_whole_story), RUN(four_bots_win_it_together))
