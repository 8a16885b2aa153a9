/* The fighter and the horde, on the starter's content. */
#include "support/test.h"

#include <swarf/fighter.h>
#include <swarf/horde.h>

enum {
    PLAYER = 1 << 0,
    ROBOTS = 1 << 1
};

typedef struct yard {
    sw_battle battle;
    sw_fighter hero;
    sw_horde *robots;
} yard;

static const sw_fighter_desc hero_desc = {"models/player", "models/blaster", PLAYER,
                                          .abilities = {"blaster"}};

static void *create(sw_sim *sim, sw_error *error)
{
    yard *game = SW_NEW(sw_sim_arena(sim), yard);
    sw_battle_desc battle = {sim, "levels/yard", "abilities/game.json"};
    sw_horde_desc robots = {"models/melee", "claw", ROBOTS, .capacity = 4, .patience = 6};
    assert_ok(sw_battle_open(&game->battle, test_arena(), &battle, error), error);
    assert_ok(sw_fighter_spawn(&game->hero, &game->battle, &hero_desc, error), error);
    game->robots = sw_horde_create(test_arena(), &game->battle, &robots, error);
    assert_ok(game->robots, error);
    return game;
}

static void tick(void *state, const sw_command *command)
{
    yard *game = state;
    sw_fighter_tick(&game->hero, command, sw_sim_pressed(game->battle.sim, 1));
    sw_horde_tick(game->robots, game->hero.motor.position);
    sw_battle_tick(&game->battle);
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        sw_fighter_hit(&game->hero, &hit);
        sw_horde_hit(game->robots, &hit);
    }
    sw_world_flush(game->battle.world);
}

static yard *start(void)
{
    static const sw_mode mode = {.name = "yard", .create = create, .tick = tick};
    sw_content *content = sw_content_create(test_arena(), &(sw_content_desc){"examples"}, NULL);
    return sw_sim_state(
        sw_sim_create(test_arena(), &(sw_sim_desc){&mode, content}, &(sw_error){0}));
}

/* Plays while looking along -Z, as the yard's start does. */
static void play(yard *game, sw_command command, int ticks)
{
    sw_command_set_aim(&command, SW_PI, 0);
    for (int i = 0; i < ticks; i++) {
        sw_sim_tick(game->battle.sim, &command);
    }
}

TEST(a_fighter_runs_and_jumps_with_the_clips_for_it)
{
    yard *game = start();
    play(game, (sw_command){.forward = 127}, 60);
    assert_near(game->hero.motor.position.z, 11 - 7, 0.6);
    assert_string_equal(game->hero.legs.clip, "gait");
    assert_near(game->hero.legs.bearing, 0, 0.01);
    play(game, (sw_command){.right = 127}, 20);
    assert_near(game->hero.legs.bearing, -SW_PI / 2, 0.01);
    play(game, (sw_command){.buttons = 1}, 15);
    assert_between(game->hero.motor.position.y, 1, 2);
    assert_string_equal(game->hero.legs.clip, "jump");
    play(game, (sw_command){.buttons = 1}, 90);
    assert_string_equal(game->hero.legs.clip, "idle");
    assert_int_equal(sw_sim_count(game->battle.sim, "jump"), 1);
    assert_int_equal(sw_sim_count(game->battle.sim, "land"), 1);
}

TEST(a_hit_that_does_no_damage_still_pushes_a_fighter)
{
    yard *game = start();
    sw_hit gust = {.target = sw_target_of_entity(game->hero.entity), .push = sw_v3(5, 0, 0)};
    assert_true(sw_fighter_hit(&game->hero, &gust));
    play(game, (sw_command){0}, 60);
    assert_between(game->hero.motor.position.x, 0.5, 2.5);
}

TEST(chasers_come_out_of_the_shed_and_kill_one_who_stands_still)
{
    yard *game = start();
    sw_horde_spawn(game->robots, sw_v3(-8, 0, -9));
    play(game, (sw_command){0}, 25 * SW_TICK_RATE);
    assert_int_equal(sw_sim_count(game->battle.sim, "died"), 1);
    sw_vec3 grave = game->hero.motor.position;
    play(game, (sw_command){.forward = 127, .buttons = 1}, 30);
    assert_vec3_near(game->hero.motor.position, grave, 0.01);
    assert_int_equal(sw_fighter_use(&game->hero, 0, 1, 0), SW_NO_ABILITY);
}

TEST(chasers_lose_patience_with_one_who_stands_where_they_cannot_walk)
{
    for (int i = 0; i < 6; i++) {
        yard *game = start();
        sw_vec3 half = sw_v3(i % 2 ? 3 : 0.5f, 0.6f + 0.4f * i, i % 2 ? 3 : 0.5f);
        sw_physics_add(game->battle.physics, &(sw_body_desc){.shape.half_size = half});
        sw_swarm_block_box(sw_horde_swarm(game->robots), sw_v3(0, 0, 0), half, 0);
        game->hero.motor.position = sw_v3(0, half.y, 0);
        sw_horde_spawn(game->robots, sw_v3(0, 0, 9));
        play(game, (sw_command){0}, 5 * SW_TICK_RATE);
        assert_true(half.x < 1 || sw_sim_count(game->battle.sim, "hurt") == 0);
        play(game, (sw_command){0}, 3 * SW_TICK_RATE);
        assert_true(sw_sim_count(game->battle.sim, "hurt") > 0);
    }
}

TEST(a_fighter_lands_on_the_moving_platform_that_it_jumped_from)
{
    yard *game = start();
    sw_transform at = {{{0, 20, 0}}};
    sw_body deck =
        sw_physics_add(game->battle.physics,
                       &(sw_body_desc){SW_BODY_KINEMATIC, {.half_size = {{1, 0.2f, 1}}}, at});
    game->hero.motor.position = sw_v3(0, 20.2f, 0);
    for (int tick = 0; tick < 90; tick++) {
        at.position = sw_vec3_along(at.position, sw_v3(4, 2, 0), tick < 5 ? 0 : SW_TICK);
        sw_physics_move(game->battle.physics, deck, at);
        play(game, (sw_command){.buttons = tick == 20}, 1);
    }
    assert_int_equal(sw_sim_count(game->battle.sim, "land"), 1);
    assert_vec3_near(game->hero.motor.position, sw_vec3_raise(at.position, 0.2f), 0.1);
}

TEST(a_blow_can_be_dodged_during_its_windup)
{
    yard *game = start();
    sw_horde_spawn(game->robots, sw_v3(0, 0, 14));
    for (int i = 0; i < 300 && sw_sim_count(game->battle.sim, "windup") == 0; i++) {
        play(game, (sw_command){0}, 1);
    }
    play(game, (sw_command){0}, 12);
    play(game, (sw_command){.forward = 127}, 50);
    assert_int_equal(sw_sim_count(game->battle.sim, "swing"), 1);
    assert_int_equal(sw_sim_count(game->battle.sim, "hurt"), 0);
}

TEST(shots_kill_a_chaser_once_and_free_its_place)
{
    yard *game = start();
    sw_horde_spawn(game->robots, sw_v3(0, 0, 2));
    for (int i = 0; i < 90; i++) {
        play(game, (sw_command){0}, 1);
        sw_fighter_use(&game->hero, 0, 1, 0);
    }
    assert_int_equal(sw_sim_count(game->battle.sim, "kill"), 1);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(sw_horde_spawn(game->robots, sw_v3(0, 0, 0)).id != 0, i < 4);
    }
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    sw_horde_snapshot(game->robots, snapshot);
    assert_int_equal(snapshot->crowds[0].count, 4);
}

TEST(the_nearest_chaser_is_one_in_sight)
{
    yard *game = start();
    sw_horde_spawn(game->robots, sw_v3(-5, 0, 1)); /* behind a crate */
    sw_horde_spawn(game->robots, sw_v3(0, 0, 9));
    sw_vec3 center;
    assert_true(sw_horde_nearest(game->robots, sw_v3(-5, 0.7f, 5), 20, &center));
    assert_near(center.z, 9, 0.5);
    assert_false(sw_horde_nearest(game->robots, sw_v3(-5, 0.7f, 5), 5, &center));
}

TEST(a_stronger_chaser_outruns_and_outlasts_an_earlier_one)
{
    yard *game = start();
    sw_swarm *swarm = sw_horde_swarm(game->robots);
    sw_member weak = sw_horde_spawn(game->robots, sw_v3(-1, 0, -10));
    sw_horde_set_strength(game->robots, 2, 1.5f);
    sw_member strong = sw_horde_spawn(game->robots, sw_v3(1, 0, -10));
    play(game, (sw_command){0}, 120);
    assert_near(glms_vec3_norm(sw_swarm_velocity(swarm, weak)), 4, 0.2);
    assert_near(glms_vec3_norm(sw_swarm_velocity(swarm, strong)), 6, 0.2);
    assert_true(sw_horde_hit(game->robots, &(sw_hit){sw_target_of_member(weak), .damage = 40}));
    assert_false(sw_horde_hit(game->robots, &(sw_hit){sw_target_of_member(strong), .damage = 40}));
}

TEST(chasers_go_round_a_wall_that_is_built_during_play)
{
    yard *game = start();
    sw_horde_spawn(game->robots, sw_v3(0, 0, -6));
    play(game, (sw_command){0}, 60);
    sw_swarm_block_box(sw_horde_swarm(game->robots), sw_v3(0, 0, 0), sw_v3(6, 1, 0.5f), 0);
    play(game, (sw_command){0}, 240);
    assert_int_equal(sw_sim_count(game->battle.sim, "windup"), 0);
    play(game, (sw_command){0}, 240);
    assert_true(sw_sim_count(game->battle.sim, "hurt") > 0);
}

TEST(a_missing_ability_is_named)
{
    yard *game = start();
    sw_error error = {0};
    sw_fighter_desc desc = {"models/player", .team = 1, .abilities = {"laser"}};
    assert_false(sw_fighter_spawn(&(sw_fighter){0}, &game->battle, &desc, &error));
    assert_contains(error.message, "\"laser\"");
    error = (sw_error){0};
    sw_horde_desc robots = {"models/melee", "bite", .team = 2};
    assert_null(sw_horde_create(test_arena(), &game->battle, &robots, &error));
    assert_contains(error.message, "\"bite\"");
}

TEST(clearing_obstacles_leaves_the_levels_own)
{
    sw_swarm *swarm = sw_horde_swarm(start()->robots);
    sw_vec3 crate = sw_v3(-5, 0, 3);
    sw_swarm_block_circle(swarm, glms_vec3_zero(), 1);
    sw_swarm_clear_obstacles(swarm);
    assert_true(sw_swarm_is_free(swarm, glms_vec3_zero()));
    assert_false(sw_swarm_is_free(swarm, crate));
}

TEST(nobody_is_left_without_a_team_and_so_beyond_harm)
{
    yard *game = start();
    sw_error error = {0};
    sw_fighter_desc hero = {.model = "models/player"};
    assert_false(sw_fighter_spawn(&(sw_fighter){0}, &game->battle, &hero, &error));
    assert_contains(error.message, "team");
    error = (sw_error){0};
    sw_horde_desc robots = {.model = "models/melee"};
    assert_null(sw_horde_create(test_arena(), &game->battle, &robots, &error));
    assert_contains(error.message, "team");
}

TEST(a_second_horde_is_refused_and_the_first_can_still_be_hit)
{
    yard *game = start();
    sw_error error = {0};
    sw_horde_desc more = {"models/melee", .team = ROBOTS};
    assert_null(sw_horde_create(test_arena(), &game->battle, &more, &error));
    assert_contains(error.message, "one horde");
    sw_member member = sw_horde_spawn(game->robots, sw_v3(0, 0, 2));
    sw_vec3 center;
    assert_true(sw_targets_center(game->battle.targets, sw_target_of_member(member), &center));
    assert_vec3_near(center, sw_v3(0, 0.75f, 2), 0.01);
}

TEST(healing_never_hurts)
{
    sw_health overfull = {.value = 150, .max = 100};
    assert_near(sw_health_heal(&overfull, 10), 0, 0);
    sw_health weak = {.value = 5, .max = 100};
    assert_near(sw_health_heal(&weak, -10), 0, 0);
    assert_near(overfull.value + weak.value, 155, 0);
    assert_near(sw_health_share(&overfull), 1, 0);
    assert_near(sw_health_share(&(sw_health){0}), 0, 0);

    sw_health_set_max(&weak, 120);
    assert_near(weak.value, 25, 0);
    sw_health_set_max(&weak, 50);
    assert_near(weak.value, 25, 0);
    sw_health_set_max(&weak, 20);
    assert_near(weak.value, 20, 0);
}

TEST(a_battle_needs_no_book_but_a_horde_needs_a_floor)
{
    const char *sky = test_write("sky.obj", "v 0 50 0\nv 0 50 9\nv 9 50 0\nf 1 2 3\n");
    sw_sim *sim = start()->battle.sim;
    assert_true(sw_content_mount(sw_sim_content(sim), "levels/sky", sky, NULL));
    sw_error error = {0};
    sw_battle battle;
    assert_ok(sw_battle_open(&battle, test_arena(), &(sw_battle_desc){sim, "levels/sky"}, &error),
              &error);
    sw_battle_tick(&battle);
    assert_null(sw_abilities_find(battle.abilities, "blaster"));
    sw_horde_desc robots = {"models/melee", .team = ROBOTS};
    assert_null(sw_horde_create(test_arena(), &battle, &robots, &error));
    assert_contains(error.message, "player_start");
}

TEST_MAIN(RUN(clearing_obstacles_leaves_the_levels_own),
          RUN(nobody_is_left_without_a_team_and_so_beyond_harm),
          RUN(a_hit_that_does_no_damage_still_pushes_a_fighter),
          RUN(a_fighter_runs_and_jumps_with_the_clips_for_it),
          RUN(chasers_come_out_of_the_shed_and_kill_one_who_stands_still),
          RUN(a_blow_can_be_dodged_during_its_windup),
          RUN(shots_kill_a_chaser_once_and_free_its_place), RUN(the_nearest_chaser_is_one_in_sight),
          RUN(a_stronger_chaser_outruns_and_outlasts_an_earlier_one),
          RUN(chasers_go_round_a_wall_that_is_built_during_play), RUN(a_missing_ability_is_named),
          RUN(a_second_horde_is_refused_and_the_first_can_still_be_hit), RUN(healing_never_hurts),
          RUN(chasers_lose_patience_with_one_who_stands_where_they_cannot_walk),
          RUN(a_fighter_lands_on_the_moving_platform_that_it_jumped_from),
          RUN(a_battle_needs_no_book_but_a_horde_needs_a_floor))
