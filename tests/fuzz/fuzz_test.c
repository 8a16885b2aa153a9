/* Every fuzz target for a moment, from a fixed seed. */
#include "fuzz/fuzz.h"

enum {
    MOST_CHANGES = 4,
    GROWTH = 2048
};

/* Inputs with which libFuzzer once found a fault are kept as found/TARGET-WHAT. */
static void feed_findings(const fuzz_target *target, void *state)
{
    const char *folder = test_source("tests/fuzz/found");
    sw_texts files = sw_file_list(test_arena(), folder);
    for (int i = 0; i < files.count; i++) {
        if (strncmp(files.items[i], target->name, strlen(target->name)) == 0) {
            sw_bytes input =
                fuzz_read(sw_arena_format(test_arena(), "%s/%s", folder, files.items[i]));
            fuzz_feed(target, state, input.data, input.size);
        }
    }
}

/* Returns the share of changed inputs that were accepted. The unchanged ones all must be. */
static double fuzz(const fuzz_target *target, int rounds)
{
    fuzz_seeds seeds = {0};
    void *state = target->open(&seeds);
    feed_findings(target, state);
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < seeds.count; i += 1 + seeds.count / rounds) {
        if (!fuzz_feed(target, state, seeds.items[i].data, seeds.items[i].size)) {
            fail_msg("%s refused its seed %d", target->name, i);
        }
    }
    int accepted = 0;
    sw_arena *scratch = sw_arena_create(test_arena());
    for (int round = 0; round < rounds; round++) {
        sw_arena_reset(scratch);
        sw_bytes seed = seeds.items[sw_random_index(&random, seeds.count)];
        sw_bytes input = {SW_ARRAY(scratch, uint8_t, seed.size + GROWTH), seed.size};
        memcpy(input.data, seed.data, seed.size);
        for (int change = 0; change <= round % MOST_CHANGES; change++) {
            input.size = fuzz_mutate(target, &random, input, seed.size + GROWTH);
        }
        accepted += fuzz_feed(target, state, input.data, input.size);
    }
    return (double)accepted / rounds;
}

/* Changes that were all refused would test only the first check, and all accepted, none. */
#define assert_mixed(share) assert_between(share, 0.01, 0.99)

TEST(changed_replays_are_read_or_refused)
{
    assert_mixed(fuzz(&fuzz_replay, 100));
}

TEST(the_stage_shows_whatever_a_replay_can_hold)
{
    assert_near(fuzz(&fuzz_stage, 4), 1, 0);
}

TEST(changed_models_are_posed_or_refused)
{
    assert_mixed(fuzz(&fuzz_model, 1000));
}

TEST(changed_navmeshes_are_walked_or_refused)
{
    assert_mixed(fuzz(&fuzz_navmesh, 200));
}

TEST(changed_content_is_shown_or_refused)
{
    assert_mixed(fuzz(&fuzz_content, 150));
}

TEST(changed_rules_are_played_or_refused)
{
    assert_mixed(fuzz(&fuzz_rules, 24));
}

TEST(changed_saves_are_used_or_set_aside)
{
    assert_mixed(fuzz(&fuzz_saves, 60));
}

TEST(changed_saved_runs_are_played_or_refused)
{
    assert_mixed(fuzz(&fuzz_savegame, 200));
}

TEST(changed_packets_are_obeyed_or_refused_by_a_room)
{
    assert_mixed(fuzz(&fuzz_room, 1000));
}

TEST(changed_packets_are_played_or_refused_by_a_member)
{
    test_catch_warnings();
    double share = fuzz(&fuzz_member, 300);
    test_warnings();
    assert_mixed(share);
}

TEST(changed_links_and_local_games_are_read_or_refused)
{
    assert_mixed(fuzz(&fuzz_address, 5000));
    assert_mixed(fuzz(&fuzz_lan, 5000));
}

TEST(changed_paths_lead_to_served_files_or_to_none)
{
    assert_mixed(fuzz(&fuzz_path, 2000));
}

TEST(changed_plans_are_agreed_to_or_refused)
{
    assert_mixed(fuzz(&fuzz_plan, 40));
}

TEST(changed_catalogues_are_used_or_refused)
{
    assert_mixed(fuzz(&fuzz_catalog, 2000));
}

TEST_MAIN(RUN(changed_paths_lead_to_served_files_or_to_none),
          RUN(changed_plans_are_agreed_to_or_refused), RUN(changed_catalogues_are_used_or_refused),
          RUN(changed_links_and_local_games_are_read_or_refused),
          RUN(changed_replays_are_read_or_refused), RUN(the_stage_shows_whatever_a_replay_can_hold),
          RUN(changed_models_are_posed_or_refused), RUN(changed_navmeshes_are_walked_or_refused),
          RUN(changed_content_is_shown_or_refused), RUN(changed_rules_are_played_or_refused),
          RUN(changed_saves_are_used_or_set_aside), RUN(changed_saved_runs_are_played_or_refused),
          RUN(changed_packets_are_obeyed_or_refused_by_a_room),
          RUN(changed_packets_are_played_or_refused_by_a_member))
