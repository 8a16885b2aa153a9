/* A run that goes on with changed tuning, another level or other rules. */
#include "support/test.h"

#include <swarf/fighter.h>
#include <swarf/horde.h>
#include <swarf/mover.h>

#include "support/cubes.h"
#include "support/editions.h"

enum {
    SECOND = SW_TICK_RATE,
    HEROES = 1 << 0,
    OTHERS = 1 << 1,
    JUMP = 1 << 0,
    BLAST = 1 << 1
};

#define WALL(name, z) \
    "{'name': '" name "', 'mesh': 0, 'translation': [0, 1.5, " z "], 'scale': [12, 3, 0.4]},"
#define DOOR(name, x, travel)                                                           \
    "{'name': '" name "', 'mesh': 0, 'translation': [" x ", 1.5, -8], 'scale': [2, 3, " \
    "0.2], 'extras': {'moves': 'slide', 'when': 'told', 'travel': [0, 0, " travel "]}},"
#define CAMP "{'name': 'Camp', 'extras': {'type': 'camp'}},"
#define FLOOR                                                                          \
    "{'name': 'Floor', 'mesh': 0, 'translation': [0, -0.5, 0], 'scale': [20, 1, 20]}," \
    "{'name': 'Start', 'translation': [0, 0, 7], 'extras': {'type': 'player_start'}}"

typedef struct kind {
    const char *name;
    sw_fighter_desc body;
} kind;
SW_SCHEMA(kind_schema, kind,
          SW_FIELD(kind, body, SW_OBJECT, SW_MERGED, .schema = &sw_fighter_schema));

typedef struct tuning {
    sw_fighter_desc hero;
    SW_LIST_OF(kind) kinds;
    float chaser_health;
} tuning;
SW_SCHEMA(tuning_schema, tuning, SW_FIELD(tuning, hero, SW_OBJECT, .schema = &sw_fighter_schema),
          SW_FIELD(tuning, kinds, SW_OBJECT, SW_TABLE, .schema = &kind_schema),
          SW_FIELD(tuning, chaser_health, SW_FLOAT, .fallback = 30));

typedef struct foe {
    sw_fighter body;
    const kind *kind;
} foe;
SW_DESCRIBE(foe, body, SW_REF(kind, kind));

typedef struct hall {
    sw_battle battle;
    const tuning *tuning;
    sw_fighter hero;
    sw_store *foes;
    sw_horde *horde;
    sw_body ball;
    float dealt;
} hall;
SW_DESCRIBE(hall, battle, SW_FIXED(tuning), hero, foes, horde, ball, dealt);

static bool spawn_hero(hall *game, sw_error *error)
{
    sw_fighter_desc hero = {.team = HEROES, .abilities = {"zap"}, .tuning = &game->tuning->hero};
    return sw_fighter_spawn(&game->hero, &game->battle, &hero, error);
}

static foe *add_foe(hall *game, int index)
{
    const kind *its = &game->tuning->kinds.items[index];
    sw_fighter_desc desc = {.team = OTHERS, .tuning = &its->body};
    foe *made = sw_fighter_add(game->foes, &game->battle, &desc, sw_v3(5, 0, (float)index), 0);
    made->kind = its;
    return made;
}

static void *create(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    hall *game = SW_NEW(arena, hall);
    const char *level = sw_sim_setup(sim)->level;
    sw_battle_desc desc = {sim, level ? level : "hall", "book.json", .navigate = true};
    assert_ok(sw_battle_open(&game->battle, arena, &desc, error) &&
                  (game->tuning = sw_sim_json(sim, "tuning.json", &tuning_schema, NULL, error)) &&
                  spawn_hero(game, error),
              error);
    game->foes = SW_STORE(game->battle.world, foe);
    SW_EACH_OF_TYPE (camp, game->battle.level, "camp") {
        add_foe(game, 0);
        add_foe(game, 1);
    }
    sw_horde_desc chasers = {"models/melee", .team = OTHERS, .health = game->tuning->chaser_health};
    game->horde = sw_horde_create(arena, &game->battle, &chasers, error);
    return game->horde ? game : NULL;
}

static void tick(void *state, const sw_command *command)
{
    hall *game = state;
    sw_fighter_move(&game->hero,
                    &(sw_intent){sw_command_move(command, SW_PI), .jump = command->buttons & JUMP});
    if (command->buttons & BLAST) {
        sw_fighter_cast(&game->hero, 0, game->hero.motor.position, game->hero.motor.position);
    }
    sw_battle_tick(&game->battle);
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        game->dealt = hit.damage;
    }
    sw_world_flush(game->battle.world);
}

static const sw_mode mode = {"hall", 1, create, tick, .description = &hall_description};

static void write_tuning(const char *hero, int grunt_health, int chaser_health)
{
    test_write("content/tuning.json",
               sw_arena_format(
                   test_arena(),
                   "{\"hero\": {%s}, \"chaser_health\": %d, \"kinds\": {\"grunt\": "
                   "{\"health\": %d, \"speed\": %d}, \"twin\": {\"health\": 40, \"speed\": 4}}}",
                   hero, chaser_health, grunt_health, grunt_health / 10));
}

static void write_book(int damage)
{
    test_write(
        "content/book.json",
        sw_arena_format(
            test_arena(),
            "{\"abilities\": {\"zap\": {\"movement\": \"area\", \"radius\": 30, \"damage\": %d}}}",
            damage));
}

static edition start(const char *nodes)
{
    sw_error error = {0};
    cubes_cook("content", nodes, -1);
    write_tuning("", 40, 30);
    write_book(5);
    sw_content *content = sw_content_create(
        test_arena(), &(sw_content_desc){"examples", test_scratch("content")}, &error);
    assert_ok(content, &error);
    return edition_start(&mode, content, (sw_setup){0});
}

static hall *play(edition run, float forward, uint32_t buttons, int ticks)
{
    sw_command command = {.buttons = buttons};
    sw_command_set_move(&command, 0, forward);
    for (int i = 0; i < ticks; i++) {
        sw_sim_tick(run.sim, &command);
    }
    return sw_sim_state(run.sim);
}

static float jump_height(edition run)
{
    float height = play(run, 0, JUMP, 1)->hero.motor.position.y;
    for (int i = 0; i < 3 * SECOND; i++) {
        height = fmaxf(height, play(run, 0, 0, 1)->hero.motor.position.y);
    }
    return height;
}

TEST(the_hero_stays_where_it_stood_and_jumps_and_runs_by_the_new_numbers)
{
    /* The second time it has another entity, as in a later level. */
    for (int entered = 0; entered < 2; entered++) {
        edition run = start(FLOOR);
        hall *game = sw_sim_state(run.sim);
        assert_true(!entered ||
                    (sw_battle_enter(&game->battle, "hall", NULL) && spawn_hero(game, NULL)));
        play(run, 1, 0, SECOND / 2);
        assert_near(jump_height(run), 1.6, 0.1);
        sw_fighter_health(&game->hero)->value = 50;
        sw_vec3 place = game->hero.motor.position;

        write_tuning("\"jump_speed\": 12, \"gravity\": 16, \"speed\": 2, \"health\": 300", 40, 30);
        run = edition_follow(run, &mode);
        game = sw_sim_state(run.sim);
        assert_vec3_near(game->hero.motor.position, place, 0);
        assert_near(sw_fighter_health(&game->hero)->value, 150, 0);
        assert_near(sw_fighter_health(&game->hero)->max, 300, 0);
        assert_near(jump_height(run), 4.5, 0.15);
        assert_near(glms_vec3_distance(play(run, 1, 0, SECOND)->hero.motor.position, place), 2,
                    0.1);
    }
}

TEST(enemies_that_came_later_follow_their_own_kind_and_an_ability_its_damage)
{
    edition run = start(FLOOR);
    hall *game = play(run, 0, 0, 1);
    sw_fighter_health(&add_foe(game, 0)->body)->value = 10;
    add_foe(game, 1);
    sw_target chaser = sw_target_of_member(sw_horde_spawn(game->horde, sw_v3(0, 0, 0)));
    assert_near(play(run, 0, BLAST, 2)->dealt, 5, 0);

    write_tuning("", 120, 45);
    write_book(17);
    run = edition_follow(run, &mode);
    game = sw_sim_state(run.sim);
    const foe *grunt = sw_store_next(game->foes, NULL);
    const foe *twin = sw_store_next(game->foes, grunt);
    assert_near(sw_fighter_health(&grunt->body)->value, 30, 0);
    assert_near(grunt->body.desc.speed, 12, 0);
    assert_near(sw_fighter_health(&twin->body)->max, 40, 0);
    assert_near(twin->body.desc.speed, 4, 0);
    assert_near(sw_horde_health(game->horde, chaser)->value, 45, 0);
    assert_near(play(run, 0, BLAST, 2 * SECOND)->dealt, 17, 0);
}

/* Returns whether bodies, paths and the horde all find a wall there; they must agree. */
static bool is_wall_at(const hall *game, float z)
{
    sw_vec3 place = sw_v3(0, 0, z);
    bool solid = !sw_physics_sees(game->battle.physics, sw_v3(0, 1, z + 1), sw_v3(0, 1, z - 1));
    assert_int_equal(glms_vec3_distance(sw_nav_nearest(game->battle.nav, place), place) > 0.4f,
                     solid);
    assert_int_equal(!sw_swarm_is_free(sw_horde_swarm(game->horde), place), solid);
    return solid;
}

TEST(walls_are_moved_added_and_taken_away_around_what_is_in_the_level)
{
    static const struct {
        const char *nodes;
        bool near, far;
    } levels[] = {{WALL("A", "-4") FLOOR, false, true},
                  {WALL("B", "0") WALL("C", "-9") WALL("A", "-4") FLOOR, true, true},
                  {FLOOR, false, false}};
    edition run = start(WALL("A", "0") FLOOR);
    hall *game = play(run, 1, 0, SECOND / 2);
    game->ball = sw_physics_add(game->battle.physics,
                                &(sw_body_desc){SW_BODY_DYNAMIC,
                                                {SW_SHAPE_SPHERE, .radius = 0.5f},
                                                .transform.position = sw_v3(8, 0.5f, 5),
                                                .mass = 1});
    sw_vec3 place = play(run, 0, 0, SECOND)->hero.motor.position;
    assert_true(is_wall_at(game, 0));
    for (int i = 0; i < SW_COUNT(levels); i++) {
        cubes_cook("content", levels[i].nodes, -1);
        run = edition_follow(run, &mode);
        game = play(run, 0, 0, 2);
        assert_vec3_near(game->hero.motor.position, place, 0.01);
        assert_int_equal(is_wall_at(game, 0), levels[i].near);
        assert_int_equal(is_wall_at(game, -4), levels[i].far);
        assert_vec3_near(sw_physics_state(game->battle.physics, game->ball).center,
                         sw_v3(8, 0.5f, 5), 0.05);
    }
}

static sw_vec3 door_of(hall *game, const char *name)
{
    return sw_battle_position(&game->battle, sw_mover_find(&game->battle, name)->entity);
}

TEST(movers_follow_the_level_and_an_open_door_stays_open)
{
    edition run = start(DOOR("Door", "0", "2") DOOR("Old", "6", "2") FLOOR);
    hall *game = sw_sim_state(run.sim);
    sw_mover_open(sw_mover_find(&game->battle, "Door"), true);
    sw_vec3 travelled =
        glms_vec3_sub(door_of(play(run, 1, 0, 2 * SECOND), "Door"), sw_v3(0, 1.5f, -8));
    assert_true(glms_vec3_norm(travelled) > 1);
    sw_vec3 place = play(run, 0, 0, SECOND)->hero.motor.position;

    cubes_cook("content",
               DOOR("New", "-6", "1") DOOR("Also", "9", "1") DOOR("Door", "3", "2") FLOOR, -1);
    write_tuning("\"health\": 200", 40, 30);
    game = play(edition_follow(run, &mode), 0, 0, 2);
    assert_vec3_near(game->hero.motor.position, place, 0.01);
    assert_near(sw_fighter_health(&game->hero)->max, 200, 0);
    assert_vec3_near(door_of(game, "Door"), glms_vec3_add(sw_v3(3, 1.5f, -8), travelled), 0.01);
    assert_false(sw_physics_sees(game->battle.physics, sw_v3(-6, 1, -7), sw_v3(-6, 1, -9)));
    assert_true(sw_physics_sees(game->battle.physics, sw_v3(6, 1, -7), sw_v3(6, 1, -9)));
    assert_int_equal(sw_store_count(game->battle.movers), 3);
}

TEST(enemies_are_not_mixed_up_once_an_edited_level_has_given_their_ids_to_others)
{
    edition run = start(CAMP FLOOR);
    play(run, 0, 0, 1);
    cubes_cook("content", DOOR("New", "0", "1") CAMP FLOOR, -1);
    run = edition_follow(run, &mode);
    write_tuning("", 120, 30);
    const hall *game = sw_sim_state(edition_follow(run, &mode).sim);
    const foe *grunt = sw_store_next(game->foes, NULL);
    const foe *twin = sw_store_next(game->foes, grunt);
    assert_near(sw_fighter_health(&grunt->body)->max, 120, 0);
    assert_near(sw_fighter_health(&twin->body)->max, 40, 0);
    assert_near(sw_fighter_health(&game->hero)->max, 100, 0);
    assert_near(grunt->body.desc.speed - twin->body.desc.speed, 8, 0);
}

TEST(a_level_with_other_enemies_or_another_name_is_told_from_one_that_fits)
{
    static const struct {
        const char *nodes, *name;
        sw_level_change change;
    } levels[] = {{WALL("A", "-4") DOOR("New", "0", "1") CAMP FLOOR, NULL, SW_LEVEL_FITS},
                  {DOOR("New", "0", "1") CAMP CAMP FLOOR, NULL, SW_LEVEL_REPOPULATED},
                  {FLOOR, NULL, SW_LEVEL_REPOPULATED},
                  {CAMP FLOOR, "other", SW_LEVEL_REPLACED}};
    edition run = start(CAMP FLOOR);
    const sw_fighter *hero = &play(run, 1, 0, SECOND)->hero;
    sw_bytes now = sw_savegame_take(test_arena(), run.sim, NULL, NULL)->fields;
    assert_true(sw_content_mount(run.content, "other", test_scratch("content/hall.model"), NULL));
    for (int i = 0; i < SW_COUNT(levels); i++) {
        cubes_cook("content", levels[i].nodes, -1);
        sw_content_poll(run.content);
        edition next = edition_start(&mode, run.content, (sw_setup){.level = levels[i].name});
        assert_int_equal(sw_savegame_level_change(test_arena(), now, run.made, next.made),
                         levels[i].change);
        sw_bytes fresh = next.made.fresh->fields;
        assert_true(sw_savegame_keep_place(fresh, now, hero->entity.id) &&
                    sw_savegame_adapt(fresh, next.sim, NULL));
        assert_vec3_near(play(next, 0, 0, 1)->hero.motor.position, hero->motor.position, 0.01);
    }
}

typedef struct first {
    int coins, dropped, fuel;
    float pace;
} first;
SW_DESCRIBE(first, coins, dropped, fuel, pace);

typedef struct second {
    float pace, fuel;
    int added, coins;
} second;
SW_DESCRIBE(second, pace, fuel, added, coins);

static void *create_first(sw_sim *sim, sw_error *error)
{
    (void)error;
    return sw_arena_copy(sw_sim_arena(sim), &(first){0, 1, 10, 2}, sizeof(first));
}

static void *create_second(sw_sim *sim, sw_error *error)
{
    (void)error;
    return sw_arena_copy(sw_sim_arena(sim), &(second){3.5f, 10, 7, 5}, sizeof(second));
}

TEST(other_rules_keep_what_was_played_by_name_and_bring_their_own_numbers)
{
    static const sw_mode before = {"game", 1, create_first, .description = &first_description};
    static const sw_mode after = {"game", 1, create_second, .description = &second_description};
    edition run = edition_start(
        &before, sw_content_create(test_arena(), &(sw_content_desc){0}, NULL), (sw_setup){0});
    *(first *)sw_sim_state(run.sim) = (first){.coins = 12, .fuel = 4, .pace = 2};
    test_catch_warnings();
    const second *now = sw_sim_state(edition_follow(run, &after).sim);
    assert_contains(test_warnings(), "\"dropped\"");
    assert_memory_equal(now, (&(second){3.5f, 4, 7, 12}), sizeof *now);
}

TEST_MAIN(RUN(the_hero_stays_where_it_stood_and_jumps_and_runs_by_the_new_numbers),
          RUN(enemies_that_came_later_follow_their_own_kind_and_an_ability_its_damage),
          RUN(walls_are_moved_added_and_taken_away_around_what_is_in_the_level),
          RUN(movers_follow_the_level_and_an_open_door_stays_open),
          RUN(enemies_are_not_mixed_up_once_an_edited_level_has_given_their_ids_to_others),
          RUN(a_level_with_other_enemies_or_another_name_is_told_from_one_that_fits),
          RUN(other_rules_keep_what_was_played_by_name_and_bring_their_own_numbers))
