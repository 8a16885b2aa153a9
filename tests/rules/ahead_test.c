/* Each mode for several players, with bots whose Commands are played as late as online. */
#include "rules/run.h"

#include "modes/arena/rules/arena.h"
#include "modes/brawl/rules/brawl.h"
#include "modes/dungeon/rules/dungeon.h"
#include "support/late.h"

enum {
    DELAY = 13, /* ticks: 120 ms there and back, and what both ends keep in hand */
    TICKS = 25 * SW_TICK_RATE
};

/* Returns whether the first player was given more events of a name than the latest tick had. */
static bool was_early(const late_run *run, const char *name, int64_t before)
{
    return late_given(run, name) > sw_sim_count(run->sim, name) - before;
}

static void play_late(const sw_mode *mode, sw_parameter parameter, const char *attack)
{
    sw_setup setup = {.seed = 1, .players = 2, .parameters = {parameter}, .parameter_count = 1};
    late_run *run = late_start(run_start(mode, setup), DELAY);
    sw_sim *bare = run_start(mode, setup);
    run->screen = sw_snapshot_create(test_arena());
    run->losses = 0.01f;
    int given = 0;
    int early = 0;
    for (int i = 0; i < TICKS; i++) {
        int64_t before = sw_sim_count(run->sim, attack);
        late_tick(run, NULL);
        sw_sim_tick(bare, run->commands);
        given += late_given(run, attack);
        early += was_early(run, attack, before);
    }
    late_assert_same(run->sim, bare);
    sw_corrections corrections = sw_prediction_corrections(run->players->prediction);
    assert_between(corrections.count, 0.5 * TICKS, TICKS);
    assert_between(corrections.p95, 0, 0.1);
    /* The player's own attacks are about half of all. They are heard early, and not again. */
    double attacks = (double)sw_sim_count(run->sim, attack);
    assert_between(attacks, 10, 1000);
    assert_between(early, 0.2 * attacks, 0.8 * attacks);
    assert_between(given, attacks, 1.15 * attacks + 2);
}

TEST(arena_is_shown_ahead)
{
    play_late(&arena_mode, (sw_parameter){"horde", 0}, "shot.blaster");
}

TEST(the_horde_is_shown_ahead)
{
    play_late(&arena_mode, (sw_parameter){"horde", 300}, "shot.launcher");
}

TEST(brawl_is_shown_ahead)
{
    play_late(&brawl_mode, (sw_parameter){"score", 0}, "swing");
}

TEST(dungeon_is_shown_ahead)
{
    play_late(&dungeon_mode, (sw_parameter){"skip_intro", 1}, "ability.wrench");
}

/* Every other one has numbers small enough to name real targets, slots and choices. */
static sw_command wild_command(sw_random *random)
{
    sw_command command;
    for (size_t i = 0; i < sizeof command; i++) {
        ((uint8_t *)&command)[i] = (uint8_t)sw_random_bits(random);
    }
    if (command.right % 2) {
        command.sighted &= 0x8012403f;
        command.actor &= 0x403f;
        command.sighted_slot %= 4;
        command.choice %= 4;
    }
    return command;
}

TEST(commands_of_any_bits_are_played_alike_with_rehearsals_and_without)
{
    const sw_mode *const modes[] = {&arena_mode, &arena_mode, &brawl_mode, &dungeon_mode};
    const sw_parameter parameters[] = {{"horde", 0}, {"horde", 100}, {"score"}, {"skip_intro", 1}};
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < SW_COUNT(modes); i++) {
        sw_setup setup = {.players = 2, .parameters = {parameters[i]}, .parameter_count = 1};
        late_run *run = late_start(run_start(modes[i], setup), 3);
        sw_sim *bare = run_start(modes[i], setup);
        for (int tick = 0; tick < 6 * SW_TICK_RATE; tick++) {
            sw_command command = wild_command(&random);
            late_tick(run, &command);
            sw_sim_tick(bare, run->commands);
        }
        late_assert_same(run->sim, bare);
    }
}

TEST_MAIN(RUN(commands_of_any_bits_are_played_alike_with_rehearsals_and_without),
          RUN(arena_is_shown_ahead), RUN(the_horde_is_shown_ahead), RUN(brawl_is_shown_ahead),
          RUN(dungeon_is_shown_ahead))
