/* The game's own modes over a bad line. */
#include "view/crew.h"

#include <swarf/replay.h>
#include <swarf/words.h>

#include "shell/shell.h"

/* Bots in seats, a join, a mend and a stall each make the others load, or work something out. */
static void play_together(const char *run)
{
    const sw_game *game = scrapstorm_game();
    crew *all = crew_create();
    const char *line =
        sw_arena_format(test_arena(), "%s --headless --bot --seed 2 --record @a.replay", run);
    crew_add(all, game, line);
    all->line = CREW_BAD_LINE(1);
    crew_add(all, game, "--headless --bot");
    crew_start(all, 2);
    crew_pass(all, 6);
    crew_add(all, game, "--headless --bot");
    crew_pass(all, 2);
    sw_random_bits(sw_sim_random((sw_sim *)crew_sim(all, 1)));
    crew_pass(all, 2);
    all->stalled[2] = true;
    crew_pass(all, 2);
    all->stalled[2] = false;
    crew_pass(all, 2);
    crew_finish(all);
    assert_int_equal(crew_status(all, 2)->phase, SW_ONLINE_LOBBY);
    assert_contains(sw_play_report(sw_app_run(all->apps[0]), test_arena()), "\"resyncs\": 1");
    sw_error error = {0};
    sw_replay *replay = sw_replay_open(test_arena(), test_scratch("a.replay"), &error);
    assert_ok(replay &&
                  sw_replay_verify(replay, sw_sim_mode(crew_sim(all, 0)), all->apps[0]->content,
                                   UINT32_MAX, &error) == SW_VERDICT_PROVED,
              &error);
}

TEST(arena_ends_alike_for_all)
{
    play_together("arena");
}

TEST(a_horde_ends_alike_for_all)
{
    play_together("arena --horde 100");
}

TEST(brawl_ends_alike_for_all)
{
    play_together("brawl");
}

TEST(dungeon_ends_alike_for_all)
{
    play_together("dungeon");
}

static void assert_refused(const char *leader, const char *guest, const char *words)
{
    crew *all = crew_create();
    crew_add(all, scrapstorm_game(), leader);
    crew_add(all, scrapstorm_game(), guest);
    crew_start(all, 0);
    char english[512];
    assert_contains(sw_words_english(crew_status(all, 1)->why, english, sizeof english), words);
}

TEST(a_later_level_that_differs_is_refused_before_the_first)
{
    sw_error error = {0};
    sw_bytes level;
    assert_ok(sw_file_read(test_arena(), test_build("share/scrapstorm/levels/dungeon_2.model"),
                           SW_MODEL_MAX_FILE, &level, &error) &&
                  sw_file_write(test_scratch("own/levels/dungeon_3.model"), level.data, level.size,
                                &error),
              &error);
    assert_refused("dungeon --headless", "--headless --content @own", "levels/dungeon_3 differs");
}

TEST(a_guest_is_told_of_the_hosts_own_level)
{
    const char *line = sw_arena_format(test_arena(), "arena --headless --level %s",
                                       test_build("share/scrapstorm/levels/arena.model"));
    assert_refused(line, "--headless", "--level");
}

TEST_MAIN(RUN(arena_ends_alike_for_all), RUN(a_horde_ends_alike_for_all),
          RUN(brawl_ends_alike_for_all), RUN(dungeon_ends_alike_for_all),
          RUN(a_later_level_that_differs_is_refused_before_the_first),
          RUN(a_guest_is_told_of_the_hosts_own_level))
