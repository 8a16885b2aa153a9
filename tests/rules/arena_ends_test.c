/* In Arena no place is safe for ever, and no enemy stays out of reach, on any level. */
#include "rules/run.h"

#include "modes/arena/rules/game.h"

enum {
    SECOND = SW_TICK_RATE,
    BOSS_ROUND = 3
};

static const strength usual = {1, 1, 1};

static sw_fighter *hero(arena_game *game)
{
    return &game->players.all[0].body;
}

/* A level of boxes, as the text of an OBJ file. */
typedef struct plan {
    char text[16384];
    int length;
} plan;

static void add_box(plan *self, sw_vec3 low, sw_vec3 high)
{
    for (int i = 0; i < 8; i++) {
        self->length +=
            snprintf(self->text + self->length, sizeof self->text - self->length, "v %g %g %g\n",
                     i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    }
    self->length += snprintf(self->text + self->length, sizeof self->text - self->length, "%s",
                             "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\n"
                             "f -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n");
}

/* Adds a floor, with four walls if `walls` is a height, and a ceiling likewise. */
static void add_room(plan *self, sw_vec3 middle, float half, float walls, float ceiling)
{
    const float thick = 0.3f;
    sw_vec3 low = glms_vec3_sub(middle, sw_v3(half, thick, half));
    sw_vec3 high = glms_vec3_add(middle, sw_v3(half, walls, half));
    add_box(self, low, sw_v3(high.x, middle.y, high.z));
    if (walls > 0) {
        add_box(self, low, sw_v3(low.x + thick, high.y, high.z));
        add_box(self, low, sw_v3(high.x, high.y, low.z + thick));
        add_box(self, sw_v3(high.x - thick, low.y, low.z), high);
        add_box(self, sw_v3(low.x, low.y, high.z - thick), high);
    }
    if (ceiling > 0) {
        add_box(self, sw_v3(low.x, middle.y + ceiling, low.z),
                sw_v3(high.x, middle.y + ceiling + 0.1f, high.z));
    }
}

static sw_content *content_with(const plan *level)
{
    sw_error error = {0};
    sw_content *content = run_content(NULL);
    assert_ok(sw_content_mount(content, "levels/own", test_write("own.obj", level->text), &error),
              &error);
    return content;
}

static arena_game *start(sw_content *content, sw_setup setup)
{
    sw_error error = {0};
    sw_sim *sim = sw_sim_create(
        test_arena(), &(sw_sim_desc){.mode = &arena_mode, .content = content, .setup = setup},
        &error);
    assert_ok(sim, &error);
    return sw_sim_state(sim);
}

static void put_player(arena_game *game, sw_vec3 place)
{
    hero(game)->motor.position = place;
    hero(game)->motor.grounded = false;
}

/* Holds an idle player at a place, and fails unless that hurts, and in the end kills. */
static void assert_unsafe(arena_game *game, sw_vec3 place)
{
    sw_sim *sim = game->battle.sim;
    put_player(game, place);
    for (int tick = 0; tick < 25 * SECOND && sw_sim_count(sim, "player.hurt") == 0; tick++) {
        run_command(sim, (sw_command){0}, 1);
    }
    if (sw_sim_count(sim, "player.hurt") == 0) {
        fail_msg("(%g, %g, %g) is safe in round %d", place.x, place.y, place.z, game->waves.round);
    }
    for (int i = 0; i < 30; i++) {
        put_player(game, place);
        run_command(sim, (sw_command){0}, 3 * SECOND);
    }
    assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
}

/* Finds the top of what is at a place. Returns whether the player can stand there. */
static bool find_top(arena_game *game, sw_vec3 *place)
{
    sw_motor motor = hero(game)->motor;
    motor.position = sw_vec3_raise(*place, 8);
    motor.grounded = false;
    for (int tick = 0; tick < SECOND && !motor.grounded; tick++) {
        sw_motor_move(&motor, game->battle.physics);
    }
    *place = motor.position;
    return motor.grounded;
}

TEST(no_top_of_anything_in_the_clearing_is_safe)
{
    sw_content *content = run_content(NULL);
    arena_game *scout = start(content, (sw_setup){0});
    sw_random random = sw_random_seed(4);
    for (int found = 0; found < 12;) {
        sw_vec3 place = sw_random_ring(&random, 0, 32);
        if (find_top(scout, &place) && !sw_swarm_is_free(scout->field.ground, place) &&
            (place.y > 1 || found % 4 == 3)) {
            found++;
            assert_unsafe(start(content, (sw_setup){.seed = found, .start = 1 + found % 3}), place);
        }
    }
}

TEST(the_spider_pounces_on_a_player_whom_a_rock_shelters)
{
    for (int seed = 1; seed <= 4; seed++) {
        arena_game *game = start(run_content(NULL), (sw_setup){.seed = seed});
        sw_vec3 rock = sw_v3(-22, 0, 19.5f);
        assert_true(find_top(game, &rock));
        game->waves.seconds = -1e6f; /* no round begins, so there is no other danger */
        put_player(game, rock);
        spider_spawn(&game->spider,
                     sw_swarm_nearest_free(game->field.ground, sw_v3(-10, 0, 3 * seed)), usual);
        sw_health *armour = sw_store_get(game->battle.healths, game->spider.body.entity);
        armour->value /= seed % 2 ? 1 : 2;
        for (int i = 0; i < 30; i++) {
            put_player(game, rock);
            run_command(game->battle.sim, (sw_command){0}, 2 * SECOND);
        }
        assert_int_equal(sw_sim_status(game->battle.sim).outcome, SW_LOST);
    }
}

TEST(no_perch_pit_island_storey_or_closed_room_is_safe)
{
    static const struct {
        sw_vec3 floor;
        float half, walls, ceiling;
    } places[] = {
        {{{8, 5, 8}}, 0.6f},        {{{-8, 4, -8}}, 6},       {{{-8, 0, 10}}, 1.2f, 2, 2},
        {{{9, 0, -9}}, 6, 3, 2.5f}, {{{0, -4, 22}}, 1.5f, 4}, {{{0, -5, -27}}, 7, 5},
        {{{26, 0, 0}}, 2},          {{{-30, 0, 0}}, 6},
    };
    plan level = {0};
    add_room(&level, sw_v3(0, 0, 0), 20, 0, 0);
    for (int i = 0; i < SW_COUNT(places); i++) {
        add_room(&level, places[i].floor, places[i].half, places[i].walls, places[i].ceiling);
    }
    sw_content *content = content_with(&level);
    for (int i = 0; i < 3 * SW_COUNT(places); i++) {
        sw_setup setup = {.seed = i, .level = "levels/own", .start = i % 3 ? 1 : BOSS_ROUND};
        sw_setup_set(&setup, "horde", i % 3 == 2 ? 20 : 0);
        arena_game *game = start(content, setup);
        assert_unsafe(game, places[i / 3].floor);
        if (i % 3 == 1) {
            /* Where there is room, it is the chasers that come, and not the shells. */
            assert_true(places[i / 3].half < 5 ? sw_sim_count(game->battle.sim, "rocket.warn")
                                               : sw_sim_count(game->battle.sim, "regroup"));
        }
    }
}

TEST(in_any_hall_every_enemy_keeps_under_the_ceiling_and_the_boss_round_ends)
{
    const float ceilings[] = {1.9f, 2.2f, 2.6f, 3, 3.3f, 6};
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < SW_COUNT(ceilings); i++) {
        plan level = {0};
        float half = sw_random_range(&random, 10, 25);
        add_room(&level, sw_v3(0, 0, 0), half, ceilings[i], ceilings[i]);
        for (int k = 0; k < 2 * i; k++) {
            sw_vec3 at = sw_random_ring(&random, 4, half - 2);
            add_box(&level, at,
                    glms_vec3_add(at, sw_v3(k % 2 ? 5 : 1, k % 3 ? ceilings[i] : 1, 1)));
        }
        sw_setup setup = {.seed = i, .level = "levels/own", .start = BOSS_ROUND};
        sw_setup_set(&setup, "difficulty", 0);
        arena_game *game = start(content_with(&level), setup);
        sw_sim *sim = game->battle.sim;
        sw_fighter_health(hero(game))->value = sw_fighter_health(hero(game))->max = 1e5f;
        assert_near(game->field.start.y, 0, 0.01);
        for (int tick = 0; tick < 120 * SECOND && !sw_sim_count(sim, "round.clear"); tick++) {
            run_bot(sim, 1);
            assert_between(sw_battle_position(&game->battle, game->spider.body.entity).y, -0.1,
                           ceilings[i] - 0.5);
            SW_EACH (const flyer, each, game->flyers.store) {
                sw_entity entity = sw_store_owner(game->flyers.store, each);
                assert_between(sw_battle_position(&game->battle, entity).y, 0, ceilings[i]);
            }
        }
        assert_int_equal(sw_sim_count(sim, "round.clear"), 1);
    }
}

TEST(an_enemy_that_is_shut_away_comes_out_to_be_fought)
{
    const sw_vec3 cell = sw_v3(12, 0, 12);
    plan level = {0};
    add_room(&level, sw_v3(0, 0, 0), 20, 0, 0);
    add_room(&level, cell, 3, 4, 4);
    sw_content *content = content_with(&level);
    for (int boss = 0; boss <= 1; boss++) {
        arena_game *game = start(content, (sw_setup){.level = "levels/own"});
        sw_fighter_health(hero(game))->value = sw_fighter_health(hero(game))->max = 1e5f;
        game->waves.phase = WAVE_FIGHT;
        game->waves.pulses = game->tuning.waves->pulses.count;
        if (boss) {
            spider_spawn(&game->spider, cell, usual);
        } else {
            flyers_spawn(&game->flyers, &game->tuning.enemies->flyers.items[0], cell, usual);
        }
        run_bot(game->battle.sim, 60 * SECOND);
        assert_true(sw_sim_count(game->battle.sim, "round.clear") > 0);
    }
}

TEST(chasers_climb_to_a_storey_that_is_above_their_own)
{
    plan level = {0};
    add_room(&level, sw_v3(0, 0, 0), 20, 0, 0);
    add_room(&level, sw_v3(0, 3, 0), 6, 0, 0);
    for (int step = 1; step <= 10; step++) {
        float edge = 6 + 0.7f * (float)(10 - step);
        add_box(&level, sw_v3(edge, 0, -2), sw_v3(edge + 0.7f, 0.3f * (float)step, 2));
    }
    arena_game *game = start(content_with(&level), (sw_setup){.level = "levels/own"});
    game->waves.seconds = -1e6f;
    put_player(game, sw_v3(-3, 3, 0));
    sw_horde_add(game->chasers, game->tuning.enemies->chasers.items, sw_v3(-3, 0, 0));
    run_command(game->battle.sim, (sw_command){0}, 15 * SECOND);
    assert_true(sw_sim_count(game->battle.sim, "player.hurt") > 0);
}

TEST(a_player_who_fights_on_open_ground_is_never_shelled)
{
    arena_game *game = start(run_content(NULL), (sw_setup){.seed = 2});
    for (int tick = 0; tick < 120 * SECOND; tick++) {
        run_bot(game->battle.sim, 1);
        assert_int_equal(game->siege.barrages[0].shell_ticks, 0);
    }
    assert_int_equal(sw_sim_count(game->battle.sim, "regroup"), 0);
}

TEST_MAIN(RUN(no_top_of_anything_in_the_clearing_is_safe),
          RUN(the_spider_pounces_on_a_player_whom_a_rock_shelters),
          RUN(no_perch_pit_island_storey_or_closed_room_is_safe),
          RUN(in_any_hall_every_enemy_keeps_under_the_ceiling_and_the_boss_round_ends),
          RUN(an_enemy_that_is_shut_away_comes_out_to_be_fought),
          RUN(chasers_climb_to_a_storey_that_is_above_their_own),
          RUN(a_player_who_fights_on_open_ground_is_never_shelled))
