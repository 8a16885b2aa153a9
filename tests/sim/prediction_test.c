/* A player shown ahead of a late run, and shots from their screen. */
#include "support/late.h"

#include <swarf/fighter.h>
#include <swarf/horde.h>

enum {
    PLAYER = 1 << 0,
    ROBOTS = 1 << 1
};

enum {
    FIRE = 1 << 0,
    JUMP = 1 << 1,
    WRECK = 1 << 2
};

enum {
    DELAY = 20
};

#define EYE 1.1f
#define AHEAD SW_PI /* the yard's start looks along -Z */

typedef struct range {
    sw_battle battle;
    sw_fighter hero, runner;
    sw_horde *robots;
    sw_vec3 way, goal; /* of the runner, and of the robots */
    sw_body crate, lift;
    int hits, wrecks;
} range;
SW_DESCRIBE(range, battle, hero, runner, robots, way, goal, crate, lift, hits, wrecks);

static void *create(sw_sim *sim, sw_error *error)
{
    range *game = SW_NEW(sw_sim_arena(sim), range);
    sw_battle_desc battle = {sim, "levels/yard", "abilities/game.json"};
    sw_fighter_desc hero = {"models/player", .team = PLAYER, .abilities = {"blaster", "grenade"}};
    sw_fighter_desc runner = {.team = ROBOTS, .health = 1e4f, .speed = 4, .player = 1};
    sw_horde_desc robots = {"models/melee", "claw", ROBOTS, .capacity = 4};
    assert_ok(sw_battle_open(&game->battle, test_arena(), &battle, error), error);
    assert_ok(sw_fighter_spawn(&game->hero, &game->battle, &hero, error), error);
    assert_ok(sw_fighter_spawn(&game->runner, &game->battle, &runner, error), error);
    sw_fighter_place(&game->runner, sw_v3(-6, 0, 6), 0);
    game->crate = sw_physics_add(game->battle.physics,
                                 &(sw_body_desc){SW_BODY_DYNAMIC, .shape.half_size = {{1, 1, 1}},
                                                 .transform.position = {{9, 1, 12}}, .mass = 5});
    game->robots = sw_horde_create(test_arena(), &game->battle, &robots, error);
    return game->robots ? game : NULL;
}

/* Does one of everything that a game may do in `steer`. */
static void wreck(range *game)
{
    sw_battle *battle = &game->battle;
    sw_vec3 at = sw_vec3_raise(sw_random_direction(battle->random), 4);
    sw_entity thing = sw_battle_spawn(battle, (sw_transform){at}, &(sw_actor){.effect = "bolt"});
    sw_battle_embody(battle, thing,
                     &(sw_body_desc){SW_BODY_DYNAMIC, .shape.half_size = {{1, 1, 1}}});
    sw_world_despawn(battle->world, game->wrecks++ % 2 ? thing : (sw_entity){0});
    sw_physics_blast(battle->physics, &(sw_blast){sw_v3(8, 0, 12), 5, 20});
    sw_physics_teleport(battle->physics, game->crate, (sw_transform){sw_v3(9, at.y, 12)});
    sw_physics_remove(battle->physics, game->wrecks == 9 ? game->crate : (sw_body){0});
    sw_hit hit = {sw_target_of_entity(game->runner.entity), .team = PLAYER, .damage = 1};
    sw_targets_hit(battle->targets, &hit);
    sw_battle_hit(battle, &hit);
    sw_fighter_use(&game->hero, 1, EYE, 0);
    sw_battle_emit(battle, "wreck", at, 0);
    sw_sim_hit_stop(battle->sim, 2);
}

static void steer(void *state, int player, const sw_command *command)
{
    range *game = state;
    sw_fighter_tick(&game->hero, command, sw_sim_player_pressed(game->battle.sim, player, JUMP));
    if (command->buttons & FIRE) {
        sw_fighter_use(&game->hero, 0, EYE, 0);
    }
    if (command->buttons & WRECK) {
        wreck(game);
    }
}

static void tick(void *state, const sw_command *commands)
{
    range *game = state;
    float height = (float)sw_sim_ticks(game->battle.sim) * SW_TICK * 2;
    steer(game, 0, commands);
    sw_fighter_move(&game->runner, &(sw_intent){game->way});
    sw_physics_move(game->battle.physics, game->lift, (sw_transform){sw_v3(0, height, 11)});
    sw_horde_tick(game->robots, game->goal);
    sw_battle_tick(&game->battle);
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        game->hits += hit.team == PLAYER;
    }
    sw_world_flush(game->battle.world);
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const range *game = state;
    sw_fighter_snapshot(&game->hero, out);
    sw_abilities_snapshot(game->battle.abilities, out);
}

static const sw_mode plain = {"range",          .create = create,
                              .tick = tick,     .snapshot = snapshot,
                              .max_players = 2, .description = &range_description};
static const sw_mode steered = {"range",
                                .create = create,
                                .tick = tick,
                                .snapshot = snapshot,
                                .description = &range_description,
                                .steer = steer};

static sw_sim *start_sim(const sw_mode *mode, int players)
{
    sw_error error = {0};
    sw_content *content = sw_content_create(test_arena(), &(sw_content_desc){"examples"}, NULL);
    sw_sim *sim =
        sw_sim_create(test_arena(), &(sw_sim_desc){mode, content, {.players = players}}, &error);
    assert_ok(sim, &error);
    return sim;
}

/* Returns how many events of a name the player was given. */
static int play(late_run *run, sw_command command, int ticks, const char *name)
{
    int given = 0;
    sw_command_set_aim(&command, AHEAD, 0);
    for (int i = 0; i < ticks; i++) {
        late_tick(run, &command);
        given += late_given(run, name);
    }
    return given;
}

static late_run *start(const sw_mode *mode, int delay)
{
    late_run *run = late_start(start_sim(mode, 1), delay);
    run->screen = sw_snapshot_create(test_arena());
    play(run, (sw_command){0}, delay + 10, "");
    return run;
}

TEST(at_any_delay_the_player_sees_what_they_would_with_none)
{
    static const int delays[] = {1, DELAY, 100};
    for (int i = 0; i < SW_COUNT(delays); i++) {
        late_run *prompt = start(&steered, 0);
        late_run *late = start(&steered, delays[i]);
        for (int now = 0; now < 130; now++) {
            sw_command command = {.right = now < 50 ? 127 : -60};
            command.buttons = (now % 70 == 5 ? JUMP : 0) | (now < 40 ? FIRE : 0);
            sw_command_set_aim(&command, AHEAD + (float)now / 100, 0.5f);
            late_tick(prompt, &command);
            late_tick(late, &command);
            const sw_actor *hero = &late->screen->actors[0];
            assert_vec3_near(hero->position, prompt->screen->actors[0].position, 1e-4);
            assert_string_equal(hero->base.clip, prompt->screen->actors[0].base.clip);
            assert_vec3_near(late->screen->focus.position, prompt->screen->focus.position, 1e-4);
            assert_near(late->screen->focus.yaw, prompt->screen->focus.yaw, 0);
            assert_int_equal(late->screen->actor_count, prompt->screen->actor_count);
            assert_int_equal(late_given(late, "shot"), late_given(prompt, "shot"));
            assert_int_equal(late_given(late, "jump"), late_given(prompt, "jump"));
            assert_int_equal(late_given(late, "land"), late_given(prompt, "land"));
        }
        assert_int_equal(sw_sim_count(prompt->sim, "shot"), 5);
        assert_int_equal(sw_sim_count(prompt->sim, "jump"), 2);
        assert_near(sw_prediction_corrections(late->players->prediction).largest, 0, 1e-4);
    }
}

TEST(a_bolt_is_one_actor_before_its_tick_and_after)
{
    late_run *run = start(&steered, 3);
    play(run, (sw_command){.buttons = FIRE}, 1, "");
    sw_actor last = run->screen->actors[1];
    for (int i = 0; i < 6; i++) {
        play(run, (sw_command){0}, 1, "");
        const sw_actor *bolt = sw_snapshot_actor(run->screen, last.id);
        assert_non_null(bolt);
        assert_near(last.position.z - bolt->position.z, 70 * SW_TICK, 0.02);
        last = *bolt;
    }
}

TEST(an_enemys_shot_leaves_its_muzzle_and_catches_up_with_the_player)
{
    late_run *run = start(&steered, 8);
    range *game = sw_sim_state(run->sim);
    sw_casting shot = {sw_abilities_find(game->battle.abilities, "blaster"), .team = ROBOTS,
                       .from = {{0, 9, 0}}, .at = {{0, 10, 0}}};
    sw_abilities_cast(game->battle.abilities, &shot);
    for (int age = 1; age < 20; age++) {
        play(run, (sw_command){0}, 1, "");
        float ticks = (run->screen->actors[1].position.y - 9) / (70 * SW_TICK);
        assert_near(ticks, age + sw_int_min(age - 1, 8), 0.05);
    }
}

TEST(a_game_that_names_no_steering_still_looks_and_runs_ahead)
{
    late_run *run = start(&plain, DELAY);
    const range *game = sw_sim_state(run->sim);
    assert_int_equal(play(run, (sw_command){.forward = 127, .buttons = FIRE}, DELAY, "shot"), 0);
    assert_near(game->hero.motor.position.z - run->screen->focus.position.z, 2, 0.1);
    assert_int_equal(play(run, (sw_command){0}, 1, "shot"), 1);
}

TEST(rehearsing_leaves_no_trace)
{
    sw_sim *bare = start_sim(&steered, 1);
    late_run *run = late_start(start_sim(&steered, 1), DELAY);
    run->screen = sw_snapshot_create(test_arena());
    run->losses = 0.2f;
    for (int now = 0; now < 200; now++) {
        play(run, (sw_command){.right = 40, .buttons = now % 7 ? FIRE : WRECK | JUMP}, 1, "");
        sw_sim_tick(bare, run->commands);
        assert_int_equal(sw_sim_hash(run->sim, NULL), sw_sim_hash(bare, NULL));
    }
    assert_between(sw_sim_count(bare, "wreck"), 10, 40);
    late_assert_same(run->sim, bare);
}

TEST(a_wrong_guess_is_forgotten)
{
    late_run *run = start(&steered, DELAY);
    assert_int_equal(play(run, (sw_command){.buttons = FIRE}, 1, "shot"), 1);
    run->losses = 1;
    assert_int_equal(play(run, (sw_command){0}, 2 * DELAY, "shot"), 0);
    assert_int_equal(sw_sim_count(run->sim, "shot"), 0);
    assert_int_equal(run->screen->actor_count, 1);
    run->losses = 0;
    assert_int_equal(play(run, (sw_command){.buttons = FIRE}, 1, "shot"), 1);
    assert_int_equal(play(run, (sw_command){0}, 2 * DELAY, "shot"), 0);
    assert_int_equal(sw_sim_count(run->sim, "shot"), 1);
}

TEST(a_push_is_eased_in_and_a_teleport_cuts)
{
    late_run *run = start(&steered, DELAY);
    range *game = sw_sim_state(run->sim);
    game->hero.motor.position.x += 1;
    for (int i = 0; i < 40; i++) {
        float before = run->screen->focus.position.x;
        play(run, (sw_command){0}, 1, "");
        assert_between(run->screen->focus.position.x - before, 0, 0.2);
    }
    assert_vec3_near(run->screen->focus.position, game->hero.motor.position, 0.01);
    uint32_t cut = run->screen->focus.cut;
    sw_fighter_place(&game->hero, sw_v3(-1, 0, 11), AHEAD);
    play(run, (sw_command){0}, 1, "");
    assert_near(run->screen->focus.position.x, -1, 1e-3);
    assert_int_not_equal(run->screen->focus.cut, cut);
    sw_corrections corrections = sw_prediction_corrections(run->players->prediction);
    assert_near(corrections.largest, 1, 1e-3);
    assert_between(corrections.p95, 0, 0.005);
    for (int i = 0; i < 10; i++) {
        game->hero.motor.position.x += 0.2f;
        play(run, (sw_command){0}, 1, "");
    }
    assert_near(sw_prediction_corrections(run->players->prediction).p95, 0.2, 0.006);
}

TEST(one_who_rides_a_lift_is_shown_on_it)
{
    late_run *run = start(&steered, DELAY);
    range *game = sw_sim_state(run->sim);
    sw_body_desc lift = {SW_BODY_KINEMATIC, .shape.half_size = {{2, 0.2f, 2}},
                         .transform.position = {{0, 1, 11}}};
    game->lift = sw_physics_add(game->battle.physics, &lift);
    sw_fighter_place(&game->hero, sw_v3(0, 1.4f, 11), AHEAD);
    play(run, (sw_command){0}, 60, "");
    assert_between(game->hero.motor.position.y, 3, 3.4);
    assert_near(run->screen->focus.position.y, game->hero.motor.position.y, 0.05);
}

/* Fires once when something that crosses from left to right is just short of the crosshair. */
static int hits_on_crossing(bool member, bool named)
{
    late_run *run = start(&steered, DELAY);
    range *game = sw_sim_state(run->sim);
    sw_target target = sw_target_of_entity(game->runner.entity);
    game->way = sw_v3(member ? 0 : 1, 0, 0);
    game->goal = sw_v3(9, 0, 6);
    if (member) {
        target = sw_target_of_member(sw_horde_spawn(game->robots, sw_v3(-5, 0, 6)));
    }
    sw_vec3 center = sw_v3(-9, 0, 0);
    for (int i = 0; i < 600 && center.x < -0.25f; i++) {
        play(run, (sw_command){0}, 1, "");
        sw_targets_center(game->battle.targets, target, &center);
    }
    play(run, (sw_command){.buttons = FIRE}, 1, "");
    sw_command *shot = &run->players->waiting[DELAY - 1];
    assert_int_not_equal(shot->sighted, 0);
    shot->sighted = named ? shot->sighted : 0;
    play(run, (sw_command){0}, 2 * DELAY, "");
    return game->hits;
}

TEST(a_shot_that_was_on_target_on_a_late_screen_hits)
{
    for (int member = 0; member < 2; member++) {
        assert_int_equal(hits_on_crossing(member, true), 1);
        assert_int_equal(hits_on_crossing(member, false), 0);
    }
}

/* Fires straight ahead, and claims that a target at `offset` from the player was aimed at. */
static int hits_by_lying(sw_vec3 offset, uint8_t slot, bool walled)
{
    late_run *run = start(&steered, 0);
    range *game = sw_sim_state(run->sim);
    sw_fighter_place(&game->runner, glms_vec3_add(game->hero.motor.position, offset), 0);
    if (walled) {
        sw_body_desc wall = {.shape.half_size = {{0.7f, 3, 0.1f}}};
        wall.transform.position = sw_vec3_along(game->hero.motor.position, offset, 0.7f);
        sw_physics_add(game->battle.physics, &wall);
    }
    sw_command lie = {.buttons = FIRE, .sighted = game->runner.entity.id, .sighted_slot = slot};
    play(run, lie, 1, "");
    play(run, (sw_command){0}, 20, "");
    return game->hits;
}

TEST(a_lie_turns_a_shot_only_so_far)
{
    assert_int_equal(hits_by_lying(sw_v3(-3.5f, 0, -6), 0, false), 1);
    assert_int_equal(hits_by_lying(sw_v3(-4.5f, 0, -6), 0, false), 0);
    assert_int_equal(hits_by_lying(sw_v3(-3, 0, -2), 0, false), 0);
    assert_int_equal(hits_by_lying(sw_v3(0, 0, 2), 0, false), 0);
    assert_int_equal(hits_by_lying(sw_v3(-3.5f, 0, -6), 200, false), 0);
    assert_int_equal(hits_by_lying(sw_v3(-3.5f, 0, -6), 0, true), 0);
}

TEST(the_next_in_line_stands_in_for_a_target_that_has_gone)
{
    for (int metres = 1; metres <= 3; metres += 2) {
        late_run *run = start(&steered, 0);
        range *game = sw_sim_state(run->sim);
        sw_fighter_place(&game->runner, sw_v3((float)-metres, 0, 5), 0);
        play(run, (sw_command){.buttons = FIRE, .sighted = UINT32_MAX}, 1, "");
        play(run, (sw_command){0}, 20, "");
        assert_int_equal(game->hits, metres == 1);
    }
}

TEST(hit_stop_holds_one_player_and_not_two)
{
    for (int players = 1; players <= 2; players++) {
        sw_sim *sim = start_sim(&plain, players);
        sw_sim_hit_stop(sim, 3);
        sw_sim_tick(sim, (sw_command[SW_MAX_PLAYERS]){{.buttons = FIRE}});
        assert_int_equal(sw_sim_count(sim, "shot"), players - 1);
    }
}

TEST_MAIN(RUN(at_any_delay_the_player_sees_what_they_would_with_none),
          RUN(a_bolt_is_one_actor_before_its_tick_and_after),
          RUN(an_enemys_shot_leaves_its_muzzle_and_catches_up_with_the_player),
          RUN(a_game_that_names_no_steering_still_looks_and_runs_ahead),
          RUN(rehearsing_leaves_no_trace), RUN(a_wrong_guess_is_forgotten),
          RUN(a_push_is_eased_in_and_a_teleport_cuts), RUN(one_who_rides_a_lift_is_shown_on_it),
          RUN(a_shot_that_was_on_target_on_a_late_screen_hits), RUN(a_lie_turns_a_shot_only_so_far),
          RUN(the_next_in_line_stands_in_for_a_target_that_has_gone),
          RUN(hit_stop_holds_one_player_and_not_two))
