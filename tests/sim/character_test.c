/* The one mover, and a battle from level to level and through a save. */
#include "sim/ring.h"

#include <swarf/mover.h>
#include <swarf/savegame.h>

static const sw_vec3 north = {{0, 0, -1}};

TEST(a_copy_runs_ahead_to_where_the_fighter_will_be_and_changes_nothing)
{
    ring *game = ring_start("{\"mass\": 1, \"dash_cooldown\": 0.3}", NULL);
    ring_add(game, sw_v3(0.2f, 0, 9), (sw_fighter_desc){.mass = 3, .firmness = 9});
    sw_random random = sw_random_seed(3);
    for (int round = 0; round < 40; round++) {
        sw_intent intents[12];
        uint64_t hash = sw_sim_hash(game->battle.sim, NULL);
        sw_fighter copy = game->hero;
        for (int i = 0; i < SW_COUNT(intents); i++) {
            intents[i] = (sw_intent){round ? sw_random_ring(&random, 0, 1) : north};
            intents[i].jump = sw_random_chance(&random, 0.05f);
            intents[i].dash = sw_random_chance(&random, 0.05f);
            sw_fighter_advance(&copy, &intents[i]);
        }
        assert_int_equal(sw_sim_hash(game->battle.sim, NULL), hash);
        for (int i = 0; i < SW_COUNT(intents); i++) {
            game->intent = intents[i];
            ring_play(game, 1);
        }
        assert_vec3_near(game->hero.motor.position, copy.motor.position, 0);
    }
}

TEST(an_entity_keeps_the_values_that_it_was_given)
{
    ring *game = ring_start("{}", NULL);
    sw_battle *battle = &game->battle;
    sw_entity chest = sw_battle_spawn(battle, (sw_transform){0}, &(sw_actor){.model = "chest"});
    uint64_t hash = sw_sim_hash(battle->sim, NULL);
    sw_battle_set_value(battle, chest, &(sw_actor_value){SW_VALUE_MORPH, "lid", {1}});
    sw_battle_set_value(battle, chest, &(sw_actor_value){SW_VALUE_PART, "lid", {0}});
    sw_battle_set_value(battle, chest, &(sw_actor_value){SW_VALUE_MORPH, "lid", {0.5f}});
    assert_int_equal(sw_sim_hash(battle->sim, NULL), hash);

    ring *loaded = ring_start("{}", NULL);
    sw_error error = {0};
    sw_savegame *save = sw_savegame_take(test_arena(), battle->sim, NULL, &error);
    assert_ok(save && sw_savegame_load(save, loaded->battle.sim, &error), &error);
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    sw_battle_snapshot(&loaded->battle, seen);
    const sw_actor *shown = sw_snapshot_actor(seen, chest.id);
    assert_int_equal(shown->value_count, 2);
    assert_string_equal(seen->values[shown->first_value].name, "lid");
    assert_near(seen->values[shown->first_value].numbers[0], 0.5, 0);
}

TEST(a_dash_covers_its_distance_unhurt_and_then_waits)
{
    ring *game =
        ring_start("{\"dash_speed\": 18, \"dash_seconds\": 0.19, \"dash_cooldown\": 2}", NULL);
    game->intent = (sw_intent){north, .dash = true};
    ring_play(game, 12);
    assert_near(game->hero.motor.position.z, 11 - 3.6, 0.05);
    assert_false(ring_hit(game, &game->hero, &game->hero, (sw_hit){.damage = 9}).landed);
    game->intent.move = glms_vec3_zero();
    ring_play(game, 100);
    assert_int_equal(sw_sim_count(game->battle.sim, "dash"), 1);
    assert_false(game->hero.motor.weightless);
    ring_play(game, 12);
    assert_int_equal(sw_sim_count(game->battle.sim, "dash"), 2);
}

TEST(a_speed_of_zero_in_a_file_is_no_default)
{
    ring *game = ring_start("{\"speed\": 0}", NULL);
    game->intent.move = north;
    ring_play(game, 30);
    assert_near(game->hero.motor.position.z, 11, 0.001);
}

TEST(the_heavier_is_knocked_back_less)
{
    ring *game = ring_start("{}", NULL);
    for (int mass = 1; mass <= 4; mass++) {
        sw_fighter *enemy =
            &ring_add(game, sw_v3(mass - 2, 0, 9), (sw_fighter_desc){.mass = mass})->body;
        ring_hit(game, &game->hero, enemy, (sw_hit){.push = sw_v3(0, 5, -14)});
        ring_play(game, 90);
        assert_vec3_near(enemy->motor.position, sw_v3(mass - 2, 0, 9 - 2.0f / mass), 0.12);
    }
}

TEST(a_heap_of_fighters_parts_round_the_firm_one)
{
    ring *game = ring_start("{}", NULL);
    sw_vec3 at = sw_v3(0, 0, 6);
    sw_fighter *firm = &ring_add(game, at, (sw_fighter_desc){.mass = 1, .firmness = 1})->body;
    for (int i = 0; i < 8; i++) {
        ring_add(game, at, (sw_fighter_desc){.mass = 1});
    }
    ring_play(game, 120);
    assert_vec3_near(firm->motor.position, at, 0);
    SW_EACH (ring_enemy, a, game->enemies) {
        SW_EACH (ring_enemy, b, game->enemies) {
            assert_true(a == b ||
                        glms_vec3_distance(a->body.motor.position, b->body.motor.position) > 0.75f);
        }
    }
}

TEST(a_fighter_leaps_onto_a_deck_unless_it_must_take_the_stairs)
{
    for (int walks = 0; walks < 2; walks++) {
        ring *game = ring_start("{}", NULL);
        sw_fighter_place(&game->hero, sw_v3(7, 1.2f, -11), 0);
        ring_enemy *enemy = ring_add(game, sw_v3(1, 0, -11), (sw_fighter_desc){0});
        enemy->chasing = true;
        enemy->body.way.walks_only = walks;
        for (int i = 0; i < 240; i++) {
            sw_vec3 before = enemy->body.motor.position;
            ring_play(game, 1);
            assert_vec3_near(enemy->body.motor.position, before, 0.25);
            sw_vec3 feet = enemy->body.motor.position;
            assert_false(feet.x > 5 && feet.z < -7 && feet.y < 1.1f);
        }
        assert_vec3_near(enemy->body.motor.position, game->hero.motor.position, 0.3);
        assert_int_equal(sw_sim_count(game->battle.sim, "land"), !walks);
    }
}

TEST(an_act_plays_its_clip_and_passes_each_moment_once)
{
    ring *game = ring_start("{}", NULL);
    game->hero.act = (sw_act){1, 0.5f, "jump"};
    game->hero.haste = 1;
    int passes = 0;
    int ticks = 0;
    for (; !sw_fighter_done(&game->hero); ticks++) {
        ring_play(game, 1);
        passes += sw_fighter_passes(&game->hero, 0.2f);
    }
    assert_int_equal(passes, 1);
    assert_between(ticks, 15, 16);
    assert_string_equal(sw_fighter_actor(&game->hero).base.clip, "jump");
}

TEST(players_start_apart_and_on_the_navmesh)
{
    ring *game = ring_start("{}", NULL);
    for (int a = 0; a < SW_MAX_PLAYERS; a++) {
        sw_vec3 start = sw_battle_start(&game->battle, a, NULL);
        assert_vec3_near(sw_nav_nearest(game->battle.nav, start), start, 0.01);
        for (int b = 0; b < a; b++) {
            assert_between(glms_vec3_distance(start, sw_battle_start(&game->battle, b, NULL)), 1,
                           3);
        }
    }
}

TEST(entering_a_level_ends_all_that_was_in_the_last_and_a_bad_one_ends_nothing)
{
    ring *game = ring_start("{}", NULL);
    sw_battle *battle = &game->battle;
    int bodies = sw_physics_count(battle->physics);
    sw_entity crate =
        sw_battle_spawn(battle, (sw_transform){{{0, 3, 0}}}, &(sw_actor){.model = "m"});
    sw_battle_embody(battle, crate, &(sw_body_desc){SW_BODY_DYNAMIC, {.half_size = {{1, 1, 1}}}});
    sw_error error = {0};
    assert_false(sw_battle_enter(battle, "levels/yrad", &error));
    assert_contains(error.message, "levels/yrad");
    ring_play(game, 90);
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    sw_battle_snapshot(battle, seen);
    assert_vec3_near(sw_snapshot_actor(seen, crate.id)->position, sw_v3(0, 1, 0), 0.1);

    assert_ok(sw_battle_enter(battle, "levels/yard", &error), &error);
    assert_int_equal(sw_world_count(battle->world), sw_store_count(battle->movers));
    assert_int_equal(sw_physics_count(battle->physics), bodies);
    ring_play(game, 5);
    assert_false(sw_fighter_alive(&game->hero));
}

TEST(a_fight_goes_on_from_a_save_as_it_would_have)
{
    const char *json =
        "{\"statuses\": {\"burn\": {\"cause\": \"gun\", \"seconds\": 9, \"damage\": 30}},"
        " \"items\": {\"bomb\": {\"title\": \"T\", \"text\": \"t\", \"icon\": \"i\","
        " \"reactions\": {\"on\": \"kill\", \"ability\": \"blast\", \"chance\": 0.7}}}}";
    ring *games[2] = {ring_start(json, NULL), ring_start(json, NULL)};
    /* Rigid bodies go on a little differently after a load. */
    SW_EACH (const sw_mover, mover, games[0]->battle.movers) {
        if (mover->desc.mass > 0) {
            sw_world_despawn(games[0]->battle.world, mover->entity);
        }
    }
    sw_world_flush(games[0]->battle.world);
    sw_items_give(&games[0]->battle, games[0]->hero.entity, games[0]->file->items.items);
    for (int i = 0; i < 6; i++) {
        ring_add(games[0], sw_v3(i - 3, 0, -6), (sw_fighter_desc){.mass = 1})->chasing = true;
    }
    for (int tick = 0; tick < 400; tick++) {
        sw_error error = {0};
        if (tick % 50 == 0) {
            sw_savegame *save = sw_savegame_take(test_arena(), games[0]->battle.sim, NULL, &error);
            assert_ok(save && sw_savegame_load(save, games[1]->battle.sim, &error), &error);
        }
        for (int i = 0; i < 2; i++) {
            sw_fighter_use(&games[i]->hero, 0, 1, 0);
            ring_play(games[i], 1);
        }
        assert_int_equal(sw_sim_hash(games[0]->battle.sim, NULL),
                         sw_sim_hash(games[1]->battle.sim, NULL));
    }
    assert_true(games[1]->kills > 1);
}

TEST_MAIN(RUN(a_copy_runs_ahead_to_where_the_fighter_will_be_and_changes_nothing),
          RUN(an_entity_keeps_the_values_that_it_was_given),
          RUN(a_dash_covers_its_distance_unhurt_and_then_waits),
          RUN(a_speed_of_zero_in_a_file_is_no_default), RUN(the_heavier_is_knocked_back_less),
          RUN(a_heap_of_fighters_parts_round_the_firm_one),
          RUN(a_fighter_leaps_onto_a_deck_unless_it_must_take_the_stairs),
          RUN(an_act_plays_its_clip_and_passes_each_moment_once),
          RUN(players_start_apart_and_on_the_navmesh),
          RUN(entering_a_level_ends_all_that_was_in_the_last_and_a_bad_one_ends_nothing),
          RUN(a_fight_goes_on_from_a_save_as_it_would_have))
