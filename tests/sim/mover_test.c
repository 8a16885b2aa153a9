/* Doors, lifts and crates, from an editor's file to what characters make of them. */
#include "support/test.h"

#include <swarf/fighter.h>
#include <swarf/horde.h>
#include <swarf/mover.h>
#include <swarf/savegame.h>

#include "sim/nav/faces.h"
#include "support/cubes.h"

enum {
    SECOND = SW_TICK_RATE,
    ROUNDS = 60,
    HEROES = 1 << 0,
    OTHERS = 1 << 1
};

/* A hall of 20 m, parted by a wall along X with a doorway of 2 m in its middle. These come after a
 * test's own nodes. */
static const char HALL[] =
    "{'name': 'Floor', 'mesh': 0, 'translation': [0, -0.5, 0], 'scale': [20, 1, 20]},"
    "{'name': 'Left', 'mesh': 0, 'translation': [-5.5, 1.5, 0], 'scale': [9, 3, 0.1]},"
    "{'name': 'Right', 'mesh': 0, 'translation': [5.5, 1.5, 0], 'scale': [9, 3, 0.1]},"
    "{'name': 'Start', 'translation': [0, 0, 7], 'extras': {'type': 'player_start'}}";

#define DOOR(properties)                                                                       \
    "{'name': 'Door', 'mesh': 0, 'translation': [0, 1.5, 0], 'scale': [2, 3, 0.2], 'extras': " \
    "{" properties "}}"
#define LIFT(properties)                                                                        \
    "{'name': 'Lift', 'mesh': 0, 'translation': [5, 0.05, 5], 'scale': [3, 0.2, 3], 'extras': " \
    "{" properties "}}"
#define CRATE(properties)                                                                 \
    "{'name': 'Crate', 'mesh': 0, 'translation': [0, 0.6, 4], 'scale': [1.2, 1.2, 1.2], " \
    "'extras': {'moves': 'crate'" properties "}}"
#define BEYOND sw_v3(0, 0, -7)

typedef struct hall {
    sw_battle battle;
    sw_fighter hero, walker;
    sw_horde *horde;
    sw_vec3 move;   /* of the hero */
    sw_vec3 errand; /* of the walker, which keeps to the navmesh; zero to stand */
} hall;
SW_DESCRIBE(hall, battle, hero, walker, horde, move, errand);

static void *create(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    hall *game = SW_NEW(arena, hall);
    sw_battle_desc desc = {sim, "hall", "abilities/game.json", .navigate = true};
    sw_fighter_desc hero = {.team = HEROES, .abilities = {"blast"}};
    sw_fighter_desc walker = {.team = OTHERS, .on_navmesh = true};
    assert_ok(sw_battle_open(&game->battle, arena, &desc, error) &&
                  sw_fighter_spawn(&game->hero, &game->battle, &hero, error) &&
                  sw_fighter_spawn(&game->walker, &game->battle, &walker, error),
              error);
    sw_fighter_place(&game->walker, sw_v3(-8, 0, 8), 0);
    game->horde = sw_horde_create(arena, &game->battle,
                                  &(sw_horde_desc){"models/melee", .team = OTHERS}, error);
    assert_ok(game->horde, error);
    return game;
}

static void tick(void *state, const sw_command *commands)
{
    (void)commands;
    hall *game = state;
    sw_vec3 way = glms_vec3_eq(game->errand, 0) ? game->errand
                                                : sw_fighter_route(&game->walker, game->errand);
    sw_fighter_move(&game->hero, &(sw_intent){game->move});
    sw_fighter_move(&game->walker, &(sw_intent){way});
    sw_horde_hunt(game->horde, HEROES);
    sw_battle_tick(&game->battle);
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
    }
    sw_world_flush(game->battle.world);
}

static hall *start_again(void)
{
    static const sw_mode mode = {"hall", 1, create, tick, .description = &hall_description};
    sw_error error = {0};
    sw_content_desc desc = {"examples", test_scratch("content")};
    sw_content *content = sw_content_create(test_arena(), &desc, &error);
    sw_sim *sim = sw_sim_create(test_arena(), &(sw_sim_desc){&mode, content}, &error);
    assert_ok(sim, &error);
    return sw_sim_state(sim);
}

static hall *start_animated(const char *nodes, int animated)
{
    cubes_cook("content", sw_arena_format(test_arena(), "%s, %s", nodes, HALL), animated);
    return start_again();
}

static hall *start(const char *nodes)
{
    return start_animated(nodes, -1);
}

static void play(hall *game, double seconds)
{
    for (int i = 0; i < seconds * SECOND; i++) {
        sw_sim_tick(game->battle.sim, &(sw_command){0});
    }
}

static sw_vec3 place_of(hall *game, const char *name)
{
    const sw_mover *mover = sw_mover_find(&game->battle, name);
    assert_non_null(mover);
    return sw_battle_position(&game->battle, mover->entity);
}

/* Sight, the navmesh and the horde's field must all agree. */
static void assert_doorway(hall *game, bool open)
{
    const sw_battle *battle = &game->battle;
    assert_int_equal(sw_physics_sees(battle->physics, sw_v3(0, 1, 2), sw_v3(0, 1, -2)), open);
    assert_int_equal(sw_nav_connected(battle->nav, sw_v3(-5, 0, 5), BEYOND), open);
    assert_int_equal(sw_swarm_connected(sw_horde_swarm(game->horde), sw_v3(-5, 0, 5), BEYOND),
                     open);
}

/* Returns a snapshot's actor for an object of the level, of which there may be only one. */
static const sw_actor *actor_of(const hall *game, const char *name)
{
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    sw_battle_snapshot(&game->battle, snapshot);
    const sw_actor *found = NULL;
    for (int i = 0; i < snapshot->actor_count; i++) {
        if (snapshot->actors[i].object && strcmp(snapshot->actors[i].object, name) == 0) {
            assert_null(found);
            found = &snapshot->actors[i];
        }
    }
    return found;
}

TEST(a_door_opens_for_whoever_comes_near_and_shuts_behind_them)
{
    hall *game =
        start(DOOR("'moves': 'slide', 'travel': [2, 0, 0], 'event': 'door', 'sound': 'hum'"));
    play(game, 1);
    assert_doorway(game, false);
    assert_null(actor_of(game, "Door")->sound);
    sw_fighter_place(&game->hero, sw_v3(0, 0, 1.5f), 0);
    play(game, 0.5);
    assert_string_equal(actor_of(game, "Door")->sound, "hum");
    play(game, 3);
    assert_doorway(game, true);
    assert_vec3_near(actor_of(game, "Door")->position, sw_v3(2, 1.5f, 0), 1e-4);
    game->move.z = -1;
    play(game, 1);
    game->move.z = 0;
    play(game, 3);
    assert_true(game->hero.motor.position.z < -3);
    assert_doorway(game, false);
    assert_int_equal(sw_sim_count(game->battle.sim, "door"), 2);
}

TEST(a_shut_door_holds_back_walkers_and_the_horde_until_the_rules_open_it)
{
    hall *game = start(DOOR("'moves': 'slide', 'when': 'told'"));
    sw_fighter_place(&game->walker, BEYOND, 0);
    sw_member chaser = sw_horde_spawn(game->horde, sw_v3(3, 0, -7));
    game->errand = sw_v3(-3, 0, 5);
    game->move.z = -1;
    play(game, 4);
    assert_between(game->hero.motor.position.z, 0.45, 0.6);
    assert_between(game->walker.motor.position.z, -1, -0.45);
    assert_between(sw_swarm_position(sw_horde_swarm(game->horde), chaser).z, -2, -0.2);

    game->move.z = 0;
    sw_fighter_place(&game->hero, sw_v3(4, 0, 7), 0);
    sw_mover_open(sw_mover_find(&game->battle, "Door"), true);
    play(game, 6);
    assert_near(place_of(game, "Door").y, 4.5, 1e-3);
    assert_vec3_near(game->walker.motor.position, game->errand, 0.3);
    assert_true(sw_swarm_position(sw_horde_swarm(game->horde), chaser).z > 4);
}

TEST(a_door_swings_with_its_children_and_blocks_where_it_then_is)
{
    hall *game = start("{'name': 'Door', 'translation': [-1, 0, 0], 'children': [1, 2],"
                       " 'extras': {'moves': 'swing', 'when': 'told', 'angle': -90}},"
                       "{'name': 'Leaf', 'mesh': 0, 'translation': [1, 1.5, 0], 'scale': [2, 3, "
                       "0.1], 'extras': {'collider': 'box'}},"
                       "{'name': 'Knob', 'mesh': 0, 'translation': [1.8, 1, 0], 'scale': [0.1, "
                       "0.1, 0.4], 'extras': {'type': 'knob'}}");
    sw_vec3 sides[] = {sw_v3(-3, 0, 1.5f), sw_v3(1, 0, 1.5f)};
    assert_doorway(game, false);
    assert_true(sw_nav_in_sight(game->battle.nav, sides[0], sides[1], NULL));
    sw_mover_open(sw_mover_find(&game->battle, "Door"), true);
    play(game, 1.1);
    assert_doorway(game, true);
    assert_false(sw_nav_in_sight(game->battle.nav, sides[0], sides[1], NULL));
    assert_true(sw_physics_sees(game->battle.physics, sw_v3(0.8f, 1, 1), sw_v3(0.8f, 1, -1)));
    sw_cast_hit knob;
    sw_cast across = {sw_v3(1, 1, 1.8f), sw_v3(-3, 1, 1.8f)};
    assert_true(sw_physics_cast(game->battle.physics, &across, &knob));
    assert_near(knob.point.x, -0.8, 1e-3);
}

TEST(a_lift_takes_either_kind_of_character_up_and_comes_back_for_one_who_waits)
{
    for (int walks = 0; walks <= 1; walks++) {
        hall *game = start(LIFT("'moves': 'lift', 'travel': [0, 0, 4]"));
        sw_fighter *rider = walks ? &game->walker : &game->hero;
        sw_fighter_place(&game->hero, BEYOND, 0);
        sw_fighter_place(rider, sw_v3(5, 0.15f, 5), 0);
        play(game, 0.2);
        for (int i = 0; i < 3 * SECOND; i++) {
            play(game, 1.0 / SECOND);
            assert_near(rider->motor.position.y, place_of(game, "Lift").y + 0.1, 0.06);
        }
        assert_vec3_near(rider->motor.position, sw_v3(5, 4.15f, 5), 0.01);
        sw_fighter_place(rider, sw_v3(1, 0, 5), 0);
        play(game, 3);
        assert_near(place_of(game, "Lift").y, 0.05, 1e-4);
    }
}

TEST(nothing_crushes_a_character_or_pushes_it_through_a_wall)
{
    static const char *const seconds[] = {"2", "0.1"};
    for (int i = 0; i < SW_COUNT(seconds); i++) {
        hall *game = start(sw_arena_format(
            test_arena(),
            "{'name': 'Ram', 'mesh': 0, 'translation': [-5, 1, 3], 'scale': [2, 2, 2],"
            " 'extras': {'moves': 'slide', 'travel': [0, 2, 0], 'when': 'told', 'seconds': "
            "%s}}," LIFT("'moves': 'lift', 'when': 'told', 'seconds': %s"),
            seconds[i], seconds[i]));
        sw_mover_open(sw_mover_find(&game->battle, "Lift"), true);
        play(game, 2.1);
        sw_fighter_place(&game->hero, sw_v3(-5, 0, 1.5f), 0);
        sw_fighter_place(&game->walker, sw_v3(5, 0, 5), 0);
        sw_mover_open(sw_mover_find(&game->battle, "Ram"), true);
        sw_mover_open(sw_mover_find(&game->battle, "Lift"), false);
        play(game, 3);
        assert_between(game->hero.motor.position.z, 0.4, 1.3);
        assert_true(place_of(game, "Ram").z - 1 > game->hero.motor.position.z + 0.35f);
        assert_vec3_near(game->walker.motor.position, sw_v3(5, 0, 5), 0.05);
        assert_true(place_of(game, "Lift").y > 1.8f);

        game->move.x = 1;
        game->errand = sw_v3(-8, 0, 8);
        play(game, 3);
        assert_near(place_of(game, "Ram").z, 1, 1e-3);
        assert_near(place_of(game, "Lift").y, 0.05, 1e-3);
    }
}

TEST(a_crate_that_is_thrown_at_a_character_leaves_it_on_its_side_of_a_wall)
{
    hall *game = start(CRATE(", 'mass': 500"));
    sw_mover *crate = sw_mover_find(&game->battle, "Crate");
    sw_fighter_place(&game->hero, sw_v3(-5, 0, 0.5f), 0);
    sw_mover_place(&game->battle, crate, (sw_transform){sw_v3(-5, 0.9f, 3)});
    sw_physics_set_velocity(game->battle.physics,
                            sw_physics_body_of(game->battle.physics, crate->entity),
                            sw_v3(0, 0, -30), glms_vec3_zero());
    for (int i = 0; i < SECOND; i++) {
        play(game, 1.0 / SECOND);
        assert_true(game->hero.motor.position.z > 0.05f);
    }
}

TEST(a_crate_is_pushed_into_a_doorway_and_shuts_it_and_a_blast_clears_it)
{
    hall *game = start(CRATE(""));
    assert_true(sw_nav_connected(game->battle.nav, sw_v3(-5, 0, 5), BEYOND));
    game->move.z = -0.5f;
    for (int i = 0; i < 5 * SECOND && place_of(game, "Crate").z > 0.35f; i++) {
        play(game, 1.0 / SECOND);
    }
    game->move.z = 0;
    play(game, 1.1);
    assert_vec3_near(place_of(game, "Crate"), sw_v3(0, 0.6f, 0), 0.3);
    assert_doorway(game, false);
    assert_true(sw_nav_in_sight(game->battle.nav, sw_v3(-3, 0, 4), sw_v3(3, 0, 4), NULL));

    sw_vec3 at = sw_fighter_point(&game->hero, 0.3f);
    assert_int_equal(sw_fighter_cast(&game->hero, 0, at, at), SW_READY);
    play(game, 3);
    assert_true(place_of(game, "Crate").z < -2);
    assert_doorway(game, true);
}

TEST(a_heavy_crate_stands_firm)
{
    hall *game = start(CRATE(", 'mass': 200"));
    game->move.z = -1;
    play(game, 2);
    assert_near(place_of(game, "Crate").z, 4, 0.05);
    assert_near(game->hero.motor.position.z, 5, 0.1);
}

TEST(an_object_follows_its_own_animation_or_that_of_a_part)
{
    static const char *const marks[][2] = {{"", "'moves': 'animation', 'when': 'told'"},
                                           {"'moves': 'animation', 'when': 'told'", ""}};
    for (int whole = 0; whole <= 1; whole++) {
        /* The editor showed it half way. */
        hall *game = start_animated(
            sw_arena_format(
                test_arena(),
                "{'name': 'Gate', 'translation': [0, 1.5, 0], 'children': [1], 'extras': {%s}},"
                "{'name': 'Bars', 'mesh': 0, 'translation': [0, 2, 0], 'scale': [2, 3, 0.2], "
                "'extras': {%s}}",
                marks[whole][0], marks[whole][1]),
            1);
        assert_doorway(game, false);
        sw_mover_open(sw_mover_find(&game->battle, whole ? "Gate" : "Bars"), true);
        play(game, 0.5);
        assert_near(actor_of(game, "Bars")->position.y, 2.5, 0.05);
        play(game, 1.6);
        assert_near(actor_of(game, "Bars")->position.y, 5.5, 1e-3);
        assert_doorway(game, true);
    }
}

TEST(a_mover_takes_another_along_and_a_zone_sets_it_off)
{
    hall *game =
        start("{'name': 'Cart', 'translation': [5, 0, 5], 'children': [1],"
              " 'extras': {'moves': 'slide', 'travel': '-3 0 0', 'zone': 'Plate'}},"
              "{'name': 'Fan', 'mesh': 0, 'translation': [0, 1, 0], 'extras': {'moves': 'spin'}},"
              "{'name': 'Plate', 'translation': [0, 0, -7], 'extras': {'type': 'trigger'}}");
    sw_fighter_place(&game->hero, sw_v3(5, 0, 6.5f), 0);
    play(game, 0.5);
    assert_vec3_near(place_of(game, "Fan"), sw_v3(5, 1, 5), 1e-4);
    sw_fighter_place(&game->hero, BEYOND, 0);
    play(game, 1.5);
    assert_vec3_near(place_of(game, "Fan"), sw_v3(2, 1, 5), 1e-4);
    assert_near(glms_quat_rotatev(actor_of(game, "Fan")->rotation, sw_v3(0, 0, 1)).z, -1, 1e-3);
}

TEST(what_loops_is_sent_to_an_end_without_a_jump)
{
    static const double seconds[] = {0.1, 0.9, 3.2};
    for (int i = 0; i < SW_COUNT(seconds); i++) {
        hall *game = start(LIFT("'moves': 'lift', 'when': 'loop', 'seconds': 4"));
        play(game, seconds[i]);
        sw_vec3 before = place_of(game, "Lift");
        sw_mover_open(sw_mover_find(&game->battle, "Lift"), true);
        play(game, 1.0 / SECOND);
        assert_between(place_of(game, "Lift").y - before.y, 0, 0.02);
    }
}

/* A game of version 1 makes its own body of such an object. */
TEST(a_mover_whose_carrier_ends_goes_on_from_where_it_was_left)
{
    hall *game = start(DOOR(""));
    sw_battle *battle = &game->battle;
    sw_mover_desc desc = {"models/melee", .box = {{{-1, 0, -1}}, {{1, 1, 1}}},
                          .place = {sw_v3(0, 10, 0), glms_quat_identity()},
                          .travel = sw_v3(0, 4, 0)};
    sw_mover *lift = sw_mover_add(battle, &desc);
    desc.carrier = lift->entity;
    desc.place.position.x = 3;
    desc.travel = sw_v3(2, 0, 0);
    sw_entity hatch = sw_mover_add(battle, &desc)->entity;
    sw_mover_open(lift, true);
    play(game, 2);
    sw_world_despawn(battle->world, desc.carrier);
    sw_mover_open(sw_store_get(battle->movers, hatch), true);
    play(game, 2);
    assert_near(glms_vec3_distance(sw_battle_position(battle, hatch), sw_v3(5, 14, 0)), 0, 1e-3);
}

TEST(a_loose_object_is_left_alone_until_the_rules_ask_for_it)
{
    hall *game = start(DOOR("'loose': 1, 'mass': 5, 'when': 'later'"));
    play(game, 0.1);
    assert_doorway(game, true);
    assert_null(actor_of(game, "Door"));
    assert_null(sw_mover_find(&game->battle, "Start"));

    sw_mover *door = sw_mover_find(&game->battle, "Door");
    assert_doorway(game, false);
    assert_true(sw_mover_place(&game->battle, door, (sw_transform){sw_v3(6, 1.5f, -5)}));
    play(game, 0.6);
    assert_doorway(game, true);
    assert_false(sw_nav_in_sight(game->battle.nav, sw_v3(6, 0, -3), sw_v3(6, 0, -7), NULL));

    sw_world_despawn(game->battle.world, sw_mover_find(&game->battle, "Door")->entity);
    play(game, 0.1);
    assert_null(sw_mover_find(&game->battle, "Door"));
    assert_near(actor_of(game, "Door")->transparency, 1, 0);
    assert_true(sw_nav_in_sight(game->battle.nav, sw_v3(6, 0, -3), sw_v3(6, 0, -7), NULL));
}

TEST(a_loaded_run_goes_on_as_the_saved_one_does)
{
    hall *game = start(DOOR("'moves': 'slide', 'when': 'always'") "," LIFT("'moves': 'rules'"));
    sw_fighter_place(&game->walker, BEYOND, 0);
    sw_horde_spawn(game->horde, sw_v3(3, 0, -7));
    game->errand = sw_v3(8, 0, 8);
    sw_mover_place(&game->battle, sw_mover_find(&game->battle, "Lift"),
                   (sw_transform){sw_v3(3, 1, 3)});
    play(game, 1.3);
    sw_error error = {0};
    const sw_savegame *save = sw_savegame_take(test_arena(), game->battle.sim, NULL, &error);
    hall *other = start_again();
    assert_ok(save && sw_savegame_load(save, other->battle.sim, &error), &error);
    assert_false(sw_nav_in_sight(other->battle.nav, sw_v3(0, 0, 3), sw_v3(6, 0, 3), NULL));
    assert_false(sw_swarm_is_free(sw_horde_swarm(other->horde), sw_v3(3, 0, 3)));
    play(game, 4);
    play(other, 4);
    assert_vec3_near(other->walker.motor.position, game->errand, 0.3);
    assert_int_equal(sw_sim_hash(game->battle.sim, NULL), sw_sim_hash(other->battle.sim, NULL));
}

/* Boxes fall anywhere, so they leave slivers and meet corners. */
TEST(paths_are_found_round_any_obstacles)
{
    sw_nav *nav = start(LIFT(""))->battle.nav;
    sw_obstacles *obstacles = SW_NEW(test_arena(), sw_obstacles);
    sw_random random = sw_random_seed(1);
    int found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (obstacles->count = 0; obstacles->count < 12; obstacles->count++) {
            sw_vec3 center = sw_random_ring(&random, 0, 9);
            float yaw = round % 2 ? sw_random_range(&random, 0, SW_TAU) : 0;
            sw_nav_gate box = {sw_vec3_raise(center, 0.5f), glms_vec3_fill(0.5f), yaw};
            obstacles->items[obstacles->count] = (sw_obstacle){box, obstacles->count % 3 > 0};
        }
        sw_nav_set_obstacles(nav, obstacles);
        for (int i = 0; i < 20; i++) {
            sw_nav_query query = {sw_nav_nearest(nav, sw_random_ring(&random, 0, 9))};
            query.goal = sw_nav_nearest(nav, sw_random_ring(&random, 0, 9));
            sw_nav_path path = sw_nav_find_path(nav, &query);
            assert_int_equal(path.status, sw_nav_connected(nav, query.start, query.goal)
                                              ? SW_NAV_FOUND
                                              : SW_NAV_UNREACHABLE);
            found += path.status == SW_NAV_FOUND;
            for (int step = 0; step < (int)(4 * path.length); step++) {
                sw_vec3 at = sw_nav_path_point(&path, (float)step / 4);
                for (int k = 0; k < obstacles->count; k++) {
                    assert_true(!obstacles->items[k].present ||
                                sw_vec3_ground_distance(at, obstacles->items[k].box.center) >
                                    0.85f);
                }
            }
        }
    }
    assert_true(found > 14 * ROUNDS);
}

static double length_of_walls(const sw_nav *nav)
{
    double length = 0;
    for (int i = 0; i < nav->edge_count; i++) {
        if (nav->edges[i].twin < 0) {
            length += sw_plan_distance(sw_nav_tail(nav, i), sw_nav_head(nav, i));
        }
    }
    return length;
}

/* Boxes that are nearly in line leave needles, and a search cannot get round a crack's tip. */
TEST(cutting_a_mesh_leaves_no_cracks)
{
    sw_nav *nav = start(DOOR("'loose': 1"))->battle.nav;
    double walls = length_of_walls(nav);
    sw_obstacles *obstacles = SW_NEW(test_arena(), sw_obstacles);
    obstacles->restless = true;
    sw_random random = sw_random_seed(1);
    for (int round = 0; round < ROUNDS; round++) {
        for (obstacles->count = 0; obstacles->count < 20; obstacles->count++) {
            sw_vec3 center = sw_vec3_raise(sw_random_ring(&random, 0, 5), 0.5f);
            float yaw = sw_random_range(&random, 0, round % 2 ? SW_TAU : 0.04f);
            obstacles->items[obstacles->count] = (sw_obstacle){{center, glms_vec3_fill(0.5f), yaw}};
        }
        sw_nav_set_obstacles(nav, obstacles);
        assert_near(length_of_walls(nav), walls, 0.01);
    }
}

TEST(cutting_takes_no_memory_for_each_box)
{
    sw_arena *arena = sw_arena_create(test_arena());
    sw_nav_builder builder = sw_nav_builder_for(arena, 100);
    sw_model_navmesh floor = sw_nav_polygons(start(LIFT(""))->battle.nav, test_arena());
    sw_nav_faces_import(&builder, &floor);
    size_t used = 0;
    for (int i = 0; i < ROUNDS; i++) {
        used = sw_arena_used(arena);
        sw_nav_faces_cut(&builder, (sw_nav_gate){sw_v3(-5, 0, 5), glms_vec3_one()}, 0, 1);
    }
    assert_int_equal(sw_arena_used(arena), used);
}

TEST(a_level_with_more_boxes_than_paths_can_know_is_told_of)
{
    const char *nodes = "{'name': 'Door', 'children': [1, 2], 'extras': {'moves': 'slide',"
                        " 'travel': [9, 0, 0]}}, {'mesh': 0, 'translation': [0, 5, 0]}," DOOR("");
    for (int i = 1; i < SW_MAX_MOVERS; i++) {
        nodes = sw_arena_format(test_arena(),
                                "%s, {'name': '%d', 'mesh': 0, 'translation': [0, 9, 0], 'extras':"
                                " {'moves': 'slide', 'travel': [9, 0, 0], 'collider': 'box'}}",
                                nodes, i);
    }
    test_catch_warnings();
    hall *game = start(nodes);
    assert_contains(test_warnings(), "4104 boxes");
    assert_doorway(game, false);
}

TEST(a_save_may_have_a_mover_anywhere)
{
    static const float wild[] = {1e9f, -1e9f};
    hall *game = start(CRATE("") "," DOOR("'moves': 'swing', 'when': 'always'"));
    for (int i = 0; i < SW_COUNT(wild); i++) {
        sw_mover *crate = sw_mover_find(&game->battle, "Crate");
        crate->boxes[0].max.x = crate->recent.rotation.y = wild[i];
        sw_mover_find(&game->battle, "Door")->desc.travel.z = wild[i];
        sw_error error = {0};
        const sw_savegame *save = sw_savegame_take(test_arena(), game->battle.sim, NULL, &error);
        hall *other = start_again();
        assert_ok(save && sw_savegame_load(save, other->battle.sim, &error), &error);
        other->errand = sw_v3(-3, 0, 8);
        play(other, 2);
        assert_vec3_near(other->walker.motor.position, other->errand, 0.3);
    }
}

TEST_MAIN(RUN(paths_are_found_round_any_obstacles), RUN(cutting_a_mesh_leaves_no_cracks),
          RUN(cutting_takes_no_memory_for_each_box), RUN(a_save_may_have_a_mover_anywhere),
          RUN(a_level_with_more_boxes_than_paths_can_know_is_told_of),
          RUN(a_door_opens_for_whoever_comes_near_and_shuts_behind_them),
          RUN(a_shut_door_holds_back_walkers_and_the_horde_until_the_rules_open_it),
          RUN(a_door_swings_with_its_children_and_blocks_where_it_then_is),
          RUN(a_lift_takes_either_kind_of_character_up_and_comes_back_for_one_who_waits),
          RUN(nothing_crushes_a_character_or_pushes_it_through_a_wall),
          RUN(a_crate_that_is_thrown_at_a_character_leaves_it_on_its_side_of_a_wall),
          RUN(a_crate_is_pushed_into_a_doorway_and_shuts_it_and_a_blast_clears_it),
          RUN(a_heavy_crate_stands_firm), RUN(what_loops_is_sent_to_an_end_without_a_jump),
          RUN(an_object_follows_its_own_animation_or_that_of_a_part),
          RUN(a_mover_takes_another_along_and_a_zone_sets_it_off),
          RUN(a_mover_whose_carrier_ends_goes_on_from_where_it_was_left),
          RUN(a_loose_object_is_left_alone_until_the_rules_ask_for_it),
          RUN(a_loaded_run_goes_on_as_the_saved_one_does))
