/* Arena with several players. */
#include "rules/run.h"

#include "modes/arena/rules/game.h"

enum {
    SECOND = SW_TICK_RATE
};

static arena_game *start(int players, int horde)
{
    sw_setup setup = {.seed = 1, .players = players};
    sw_setup_set(&setup, "horde", horde);
    return sw_sim_state(run_start(&arena_mode, setup));
}

/* Plays with one command for the first player, and none for the others. */
static void play(arena_game *game, sw_command first, int ticks)
{
    const sw_command commands[SW_MAX_PLAYERS] = {first};
    for (int i = 0; i < ticks; i++) {
        sw_sim_tick(game->battle.sim, commands);
    }
}

static sw_fighter *body_of(arena_game *game, int player)
{
    return &game->players.all[player].body;
}

static void strike(arena_game *game, int player, float damage)
{
    sw_hit hit = {sw_target_of_entity(body_of(game, player)->entity), .damage = damage};
    sw_targets_hit(game->battle.targets, &hit);
    play(game, (sw_command){0}, SECOND / 2);
}

static const sw_snapshot *view_of(const arena_game *game, int player)
{
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    seen->player = player;
    sw_sim_snapshot(game->battle.sim, seen);
    return seen;
}

TEST(each_player_has_a_command_a_focus_and_gauges_of_their_own)
{
    arena_game *game = start(2, 0);
    play(game, (sw_command){.forward = 127, .buttons = ARENA_WEAPON_3}, SECOND);
    strike(game, 1, 30);
    const sw_snapshot *first = view_of(game, 0);
    const sw_snapshot *second = view_of(game, 1);
    assert_between(glms_vec3_distance(first->focus.position, second->focus.position), 4, 9);
    assert_non_null(sw_snapshot_actor(first, second->focus.actor));
    assert_near(sw_snapshot_value(first, "weapon_slot"), 3, 0);
    assert_near(sw_snapshot_value(second, "weapon_slot"), 1, 0);
    assert_near(sw_snapshot_value(first, "health") - sw_snapshot_value(second, "health"), 30, 0);
}

TEST(chasers_leave_the_fallen_who_come_back_after_the_round_and_all_down_is_the_end)
{
    arena_game *game = start(2, 1);
    sw_health *second = sw_fighter_health(body_of(game, 1));
    second->value = second->max = 1e5f;
    sw_fighter_place(body_of(game, 1), sw_v3(0, 0, 8), 0);
    strike(game, 0, 1e3f);
    play(game, (sw_command){0}, 28 * SECOND);
    assert_int_equal(sw_sim_status(game->battle.sim).outcome, SW_RUNNING);
    assert_false(sw_fighter_alive(body_of(game, 0)));
    assert_true(second->value < second->max);
    while (game->waves.phase == WAVE_FIGHT) {
        play(game, (sw_command){0}, 1);
    }
    assert_true(sw_fighter_alive(body_of(game, 0)));
    strike(game, 0, 1e6f);
    strike(game, 1, 1e6f);
    assert_int_equal(sw_sim_status(game->battle.sim).outcome, SW_LOST);
}

TEST(one_who_is_still_choosing_is_safe_and_holds_nobody_up)
{
    arena_game *game = start(2, 0);
    game->waves.phase = WAVE_CLEARED;
    play(game, (sw_command){0}, 5 * SECOND);
    assert_int_equal(game->waves.round, 1);
    play(game, (sw_command){.choice = 1}, 2);
    assert_int_equal(game->waves.round, 2);
    assert_false(view_of(game, 0)->focus.choosing);
    assert_true(view_of(game, 1)->focus.choosing);
    strike(game, 1, 1e3f);
    assert_true(sw_fighter_alive(body_of(game, 1)));
    assert_int_equal(sw_items_of(&game->battle, body_of(game, 0)->entity)->count, 1);
    assert_int_equal(sw_items_of(&game->battle, body_of(game, 1)->entity)->count, 0);
}

TEST(four_bots_get_past_the_spider_and_through_a_hordes_round)
{
    sw_sim *sim = start(4, 0)->battle.sim;
    run_bot(sim, 90 * SECOND);
    assert_between(sw_sim_count(sim, "boss.killed"), 1, 3);
    assert_between(sw_sim_count(sim, "upgrade"), 12, 40);
    sim = start(4, 200)->battle.sim;
    run_bot(sim, 37 * SECOND);
    assert_int_equal(sw_sim_count(sim, "upgrade"), 4);
}

TEST_MAIN(RUN(each_player_has_a_command_a_focus_and_gauges_of_their_own),
          RUN(chasers_leave_the_fallen_who_come_back_after_the_round_and_all_down_is_the_end),
          RUN(one_who_is_still_choosing_is_safe_and_holds_nobody_up),
          RUN(four_bots_get_past_the_spider_and_through_a_hordes_round))
