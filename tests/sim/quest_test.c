/* What an adventure asks of a battle: things placed by a level, checkpoints, and a bot's way. */
#include "support/test.h"

#include <swarf/checkpoint.h>
#include <swarf/item.h>
#include <swarf/pickup.h>

#include "support/cubes.h"

enum {
    SECOND = SW_TICK_RATE,
    FALL_DAMAGE = 30
};

/* Two floors with a gap between, and a tower with a lift on the second. */
static const char LEVEL[] =
    "{'mesh': 0, 'translation': [0, -0.5, 0], 'scale': [10, 1, 10]},"
    "{'mesh': 0, 'translation': [0, 0, 13], 'scale': [10, 1, 12]},"
    "{'mesh': 0, 'translation': [0, 3, 22], 'scale': [6, 6, 6]},"
    "{'name': 'Lift', 'mesh': 0, 'translation': [0, 0.55, 17.4], 'scale': [3, 0.2, 3],"
    " 'extras': {'moves': 'lift', 'travel': [0, 0, 5.37]}},"
    "{'extras': {'type': 'player_start'}},"
    "{'translation': [0, 0.5, 10], 'extras': {'type': 'checkpoint'}},"
    "{'translation': [3, 0, -3], 'extras': {'type': 'gem'}},"
    "{'translation': [3, 0, -3], 'extras': {'type': 'gem'}},"
    "{'translation': [3, 0, -3], 'extras': {'type': 'gem'}},"
    "{'translation': [-4, 0, -4], 'extras': {'type': 'ogre'}}";
#define TOWER sw_v3(0, 6, 23)

static const char FILE_TEXT[] =
    "{\"foes\": {\"ogre\": {\"health\": 7, \"ability\": \"claw\"}, \"imp\": {}},"
    " \"items\": {\"gem\": {\"title\": \"Gem\", \"text\": \"Hard.\", \"icon\": \"star\", \"most\": "
    "2,"
    "  \"changes\": {\"stat\": \"armour\", \"add\": 1}}},"
    " \"pickups\": {\"gem\": {\"model\": \"m\", \"item\": \"gem\"}}}";

typedef struct file {
    sw_fighter_kinds foes;
    SW_LIST_OF(sw_item) items;
    sw_pickup_kinds pickups;
} file;
SW_SCHEMA(file_schema, file,
          SW_FIELD(file, foes, SW_OBJECT, SW_TABLE, .schema = &sw_fighter_kind_schema),
          SW_FIELD(file, items, SW_OBJECT, SW_TABLE, .schema = &sw_item_schema),
          SW_FIELD(file, pickups, SW_OBJECT, SW_TABLE, .schema = &sw_pickup_kind_schema));

typedef struct quest {
    sw_battle battle;
    sw_fighter heroes[2];
    sw_checkpoint checkpoints[2];
    sw_nav_follower ways[2];
    sw_vec3 goals[2];
    sw_store *foes;
} quest;

static void *create(sw_sim *sim, sw_error *error)
{
    quest *game = SW_NEW(sw_sim_arena(sim), quest);
    sw_battle *battle = &game->battle;
    sw_battle_desc desc = {sim, "hall", "abilities/game.json", .navigate = true,
                           .nav = {.drop = 1, .jump = 1, .gap = 2.5f}};
    assert_ok(sw_battle_open(battle, sw_sim_arena(sim), &desc, error), error);
    const file *kinds = sw_sim_json(sim, "quest.json", &file_schema, NULL, error);
    assert_ok(kinds, error);
    for (int i = 0; i < 2; i++) {
        sw_fighter_desc hero = {.team = 1, .player = i};
        assert_ok(sw_fighter_spawn(&game->heroes[i], battle, &hero, error), error);
        sw_party_join(&game->heroes[i]);
    }
    game->foes = SW_STORE(battle->world, sw_fighter);
    sw_fighter_add_all(game->foes, battle, &(sw_fighter_desc){.team = 2}, &kinds->foes);
    sw_pickup_place_all(battle, &kinds->pickups);
    return game;
}

static void tick(void *state, const sw_command *commands)
{
    (void)commands;
    quest *game = state;
    for (int i = 0; i < 2; i++) {
        sw_intent intent = sw_fighter_pilot(&game->heroes[i], &game->ways[i], game->goals[i]);
        sw_fighter_move(&game->heroes[i], &intent);
        sw_pickup_take(&game->battle, game->heroes[i].entity, 1);
        sw_checkpoint_tick(&game->checkpoints[i], &game->heroes[i], FALL_DAMAGE);
    }
    sw_battle_tick(&game->battle);
    sw_world_flush(game->battle.world);
}

static quest *start(void)
{
    static const sw_mode mode = {"quest", 1, create, tick, .max_players = 2};
    sw_error error = {0};
    cubes_cook("content", LEVEL, -1);
    assert_true(
        sw_file_write(test_scratch("content/quest.json"), FILE_TEXT, strlen(FILE_TEXT), NULL));
    sw_content_desc desc = {"examples", test_scratch("content")};
    sw_content *content = sw_content_create(test_arena(), &desc, &error);
    sw_sim *sim =
        sw_sim_create(test_arena(), &(sw_sim_desc){&mode, content, {.players = 2}}, &error);
    assert_ok(sim, &error);
    return sw_sim_state(sim);
}

static void play(quest *game, int seconds)
{
    for (int i = 0; i < seconds * SECOND; i++) {
        sw_sim_tick(game->battle.sim, (sw_command[2]){0});
    }
}

static bool is_at(const sw_fighter *fighter, sw_vec3 place)
{
    return glms_vec3_distance(fighter->motor.position, place) < 0.5f;
}

TEST(bots_jump_a_gap_and_ride_a_lift_up_and_down_also_after_each_other)
{
    quest *game = start();
    for (int i = 0; i < 2; i++) {
        game->goals[i] = TOWER;
        play(game, 15);
        assert_true(is_at(&game->heroes[i], TOWER));
    }
    assert_int_equal(sw_sim_count(game->battle.sim, "jump"), 2);
    game->goals[0] = game->goals[1] = sw_v3(0, 0, 0);
    play(game, 20);
    assert_true(is_at(&game->heroes[0], game->goals[0]) && is_at(&game->heroes[1], game->goals[1]));
    assert_int_equal(sw_sim_count(game->battle.sim, "respawn"), 0);
}

TEST(each_comes_back_to_their_own_checkpoint_after_a_fall_or_when_all_are_down)
{
    quest *game = start();
    sw_fighter *first = &game->heroes[0];
    sw_vec3 checkpoint = sw_v3(0, 0.5f, 10);
    game->goals[0] = sw_v3(0, 0.5f, 14);
    play(game, 4);
    assert_int_equal(sw_sim_count(game->battle.sim, "checkpoint"), 1);
    game->goals[0] = checkpoint;
    sw_fighter_place(first, sw_v3(50, 0, 0), 0);
    play(game, 3);
    assert_true(is_at(first, checkpoint));
    assert_float_equal(sw_fighter_health(first)->value, 100 - FALL_DAMAGE, 0);

    for (int i = 0; i < 2; i++) {
        assert_int_equal(sw_party_standing(&game->battle), 2 - i);
        sw_battle_hit(&game->battle,
                      &(sw_hit){sw_target_of_entity(game->heroes[i].entity), .damage = 999});
        play(game, 3);
    }
    assert_float_equal(sw_fighter_health(first)->value, 100, 0);
    assert_int_equal(sw_party_standing(&game->battle), 2);
    assert_true(is_at(first, checkpoint) && is_at(&game->heroes[1], game->goals[1]));
}

TEST(a_level_places_foes_and_items_which_are_taken_while_there_is_room_and_can_be_spent)
{
    quest *game = start();
    sw_battle *battle = &game->battle;
    sw_entity hero = game->heroes[0].entity;
    const sw_fighter *ogre = sw_store_next(game->foes, NULL);
    assert_int_equal(sw_store_count(game->foes), 1);
    assert_true(is_at(ogre, sw_v3(-4, 0, -4)) && sw_fighter_health(ogre)->value == 7);
    assert_string_equal(sw_fighter_caster(ogre)->slots[0].ability->name, "claw");

    game->goals[0] = sw_v3(3, 0, -3);
    play(game, 2);
    assert_int_equal(sw_store_count(battle->pickups), 1);
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    sw_items_gauges(battle, hero, seen);
    assert_true(seen->gauge_count == 1 && sw_snapshot_value(seen, "item1") == 2);
    assert_string_equal(sw_snapshot_gauge(seen, "item1")->text, "star");
    for (int left = 2; left >= 0; left--) {
        assert_float_equal(sw_combatant_of(battle, hero)->stats[SW_STAT_ARMOUR], (float)left, 0);
        assert_int_equal(sw_items_spend(battle, hero, "gem"), left > 0);
    }
    assert_int_equal(sw_items_of(battle, hero)->count, 0);
}

TEST_MAIN(RUN(bots_jump_a_gap_and_ride_a_lift_up_and_down_also_after_each_other),
          RUN(each_comes_back_to_their_own_checkpoint_after_a_fall_or_when_all_are_down),
          RUN(a_level_places_foes_and_items_which_are_taken_while_there_is_room_and_can_be_spent))
