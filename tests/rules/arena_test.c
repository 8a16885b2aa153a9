/* Arena's rules, one at a time. */
#include "rules/run.h"

#include <swarf/names.h>

#include "modes/arena/rules/game.h"

static const strength usual = {1, 1, 1};

static sw_fighter *hero(arena_game *game)
{
    return &game->players.all[0].body;
}

/* Starts a run in which nothing comes unless the test brings it, and the player cannot die. */
static arena_game *quiet_arena(void)
{
    arena_game *game = sw_sim_state(run_start(&arena_mode, (sw_setup){.seed = 1}));
    game->waves.seconds = -1e6f;
    hero(game)->motor.position = glms_vec3_zero();
    sw_fighter_health(hero(game))->value = sw_fighter_health(hero(game))->max = 1e5f;
    return game;
}

static void idle(arena_game *game, int ticks)
{
    run_command(game->battle.sim, (sw_command){0}, ticks);
}

static int64_t count(const arena_game *game, const char *event)
{
    return sw_sim_count(game->battle.sim, event);
}

#define NAMED(list, wanted) (&(list).items[sw_names_find((wanted), SW_ITEMS(list))])

static sw_member add_chaser(arena_game *game, const char *kind, float x, float z)
{
    return sw_horde_add(game->chasers, NAMED(game->tuning.enemies->chasers, kind), sw_v3(x, 0, z));
}

static void strike(arena_game *game, sw_target target, float damage, uint64_t traits)
{
    sw_targets_hit(
        game->battle.targets,
        &(sw_hit){.target = target, .team = TEAM_PLAYER, .damage = damage, .traits = traits});
    idle(game, 1);
}

TEST(a_bomb_glows_ever_brighter_then_hurts_and_throws_the_player)
{
    arena_game *game = quiet_arena();
    add_chaser(game, "bomb", 0, 6);
    sw_snapshot *seen = run_snapshot(game->battle.sim);
    int glow = 0;
    for (int tick = 0; tick < 600 && count(game, "explosion") == 0; tick++) {
        sw_sim_snapshot(game->battle.sim, seen);
        assert_between(seen->members[0].glow, glow, 255);
        glow = seen->members[0].glow;
        idle(game, 1);
    }
    assert_between(glow, 240, 255);
    assert_between(count(game, "bomb.tick"), 4, 20);
    assert_true(sw_fighter_health(hero(game))->value < sw_fighter_health(hero(game))->max);
    idle(game, 20);
    assert_between(hero(game)->motor.position.y, 0.5, 10);
}

TEST(one_bomb_sets_off_the_next_and_survivors_get_up)
{
    arena_game *game = quiet_arena();
    sw_member first = add_chaser(game, "bomb", -3, 8);
    add_chaser(game, "bomb", 0, 8);
    sw_member tough = add_chaser(game, "melee", -3, 9.5f);
    sw_horde_health(game->chasers, sw_target_of_member(tough))->value = 1e4f;
    strike(game, sw_target_of_member(first), 1e3f, 0);
    idle(game, 30);
    assert_int_equal(count(game, "explosion"), 2);
    assert_int_equal(game->score.multiplier, 2);
    assert_false(sw_swarm_walking(game->field.ground, tough));
    idle(game, 5 * SW_TICK_RATE);
    assert_true(sw_swarm_walking(game->field.ground, tough));
    assert_int_equal(count(game, "getup"), 1);
}

typedef struct marksmanship {
    double shots_a_minute, accuracy;
    float nearest;
} marksmanship;

/* Stands the player still before one flyer for a minute. A blast that reaches counts as a hit. */
static marksmanship measure(const char *name)
{
    arena_game *game = quiet_arena();
    const flyer_kind *kind = NAMED(game->tuning.enemies->flyers, name);
    sw_entity entity = flyers_spawn(&game->flyers, kind, sw_v3(0, 0, kind->distance.y), usual);
    marksmanship result = {.nearest = INFINITY};
    for (int tick = 0; tick < 60 * SW_TICK_RATE; tick++) {
        hero(game)->motor = (sw_motor){.radius = hero(game)->motor.radius};
        sw_fighter_health(hero(game))->shield = 0;
        idle(game, 1);
        result.nearest =
            fminf(result.nearest, glms_vec3_norm(sw_battle_position(&game->battle, entity)));
    }
    result.shots_a_minute = (double)count(game, kind->ability->cast_event);
    result.accuracy = (double)count(game, "player.hurt") / result.shots_a_minute;
    assert_between(result.nearest, 0.7 * kind->distance.x, 100);
    return result;
}

TEST(each_flyer_has_its_own_accuracy_and_rate_of_fire)
{
    marksmanship sniper = measure("sniper");
    marksmanship chaingun = measure("chaingun");
    marksmanship rocket = measure("rocket");
    assert_between(sniper.accuracy, 0.9, 1);
    assert_between(rocket.accuracy, 0.5, 1);
    assert_between(chaingun.accuracy, 0.03, 0.4);
    assert_between(sniper.shots_a_minute, 5, rocket.shots_a_minute);
    assert_between(chaingun.shots_a_minute, 8 * rocket.shots_a_minute, 2000);
}

TEST(a_sniper_shows_its_line_and_a_crippled_flyer_falls_as_a_body)
{
    arena_game *game = quiet_arena();
    const flyer_kind *kind = NAMED(game->tuning.enemies->flyers, "sniper");
    sw_entity entity = flyers_spawn(&game->flyers, kind, sw_v3(0, 0, 20), usual);
    for (int tick = 0; tick < 900 && count(game, "sniper.charge") == 0; tick++) {
        idle(game, 1);
    }
    assert_non_null(
        sw_snapshot_actor(run_snapshot(game->battle.sim), sw_actor_id(entity.id, "aim", 0)));
    strike(game, sw_target_of_entity(entity), kind->health * (1.05f - kind->falls_at), 0);
    assert_int_equal(count(game, "flyer.fall"), 1);
    assert_true(sw_physics_body_of(game->battle.physics, entity).id);
    idle(game, 3 * SW_TICK_RATE);
    assert_false(sw_world_alive(game->battle.world, entity));
    assert_int_equal(count(game, "explosion"), 1);
}

TEST(no_chain_of_blasts_sends_a_flyer_out_of_sight)
{
    arena_game *game = quiet_arena();
    sw_entity entity = flyers_spawn(&game->flyers, NAMED(game->tuning.enemies->flyers, "rocket"),
                                    sw_v3(0, 0, 20), usual);
    sw_hit blast = {.target = sw_target_of_entity(entity), .push = sw_v3(0, 20, 0)};
    for (int i = 0; i < 10; i++) {
        sw_targets_hit(game->battle.targets, &blast);
    }
    idle(game, 2 * SW_TICK_RATE);
    assert_between(sw_world_transform(game->battle.world, entity)->position.y, 10, 60);
}

/* Returns whether the spider ever picks a move in a situation. */
static bool ever_picks(arena_spider *spider, const char *move, float seconds, float distance)
{
    spider->body.act.time = seconds;
    bool ever = false;
    for (int i = 0; i < 200; i++) {
        const spider_move *picked = spider_choose(spider, distance);
        ever |= picked && sw_names_equal(picked->name, move);
    }
    return ever;
}

TEST(the_spider_chooses_by_health_time_and_distance)
{
    arena_game *game = quiet_arena();
    arena_spider *spider = &game->spider;
    spider_spawn(spider, sw_v3(0, 0, 12), usual);
    assert_true(ever_picks(spider, "slam", 1, 3));
    assert_false(ever_picks(spider, "slam", 1, 15));
    assert_true(ever_picks(spider, "web", 1, 15));
    assert_false(ever_picks(spider, "web", 0, 15));
    assert_false(ever_picks(spider, "climb", 1, 15));
    sw_fighter_health(&spider->body)->value /= 2;
    assert_true(ever_picks(spider, "climb", 1, 15));
    game->field.trees.count = 0;
    assert_false(ever_picks(spider, "climb", 1, 15));
    spider->climbed = 5;
    assert_false(ever_picks(spider, "drop", 0.5f, 15));
    assert_true(ever_picks(spider, "drop", 9, 15));
}

TEST(a_thrown_player_has_little_control_for_a_moment)
{
    arena_game *game = quiet_arena();
    idle(game, 5);
    sw_targets_hit(game->battle.targets, &(sw_hit){sw_target_of_entity(hero(game)->entity),
                                                   .team = TEAM_MACHINES, .push = {{8, 12, 0}}});
    idle(game, 25);
    assert_between(hero(game)->motor.velocity.x, 4.5, 6);
    idle(game, 15);
    assert_false(hero(game)->motor.grounded);
    assert_near(hero(game)->motor.velocity.x, 0, 0.01);
}

TEST(the_spider_climbs_with_its_feet_on_the_trunk)
{
    arena_game *game = quiet_arena();
    const arena_spider *spider = &game->spider;
    spider_spawn(&game->spider, sw_v3(0, 0, 12), usual);
    idle(game, 2 * SW_TICK_RATE);
    for (int i = 0; i < SPIDER_LEGS; i++) {
        assert_between(game->legs[i].foot.y, -0.1, 3.3);
    }
    strike(game, sw_target_of_entity(spider->body.entity), game->tuning.enemies->spider.health / 2,
           0);
    for (int tick = 0; tick < 60 * SW_TICK_RATE &&
                       !(spider->climbed > 0 && spider->body.act.id == SPIDER_WAITING);
         tick++) {
        idle(game, 1);
    }
    idle(game, 20);
    assert_true(spider->climbed > 0);
    assert_between(sw_battle_position(&game->battle, spider->body.entity).y, 4, 20);
    for (int i = 0; i < SPIDER_LEGS; i++) {
        assert_near(sw_vec3_ground_distance(game->legs[i].foot, spider->tree.foot),
                    spider->tree.radius, 0.01);
    }
}

TEST(a_web_slows_and_poison_drains_for_just_their_time)
{
    arena_game *game = quiet_arena();
    const sw_status_kinds *kinds = &game->tuning.player->statuses;
    const sw_status_kind *web = NAMED(*kinds, "webbed");
    const sw_status_kind *poison = NAMED(*kinds, "poisoned");
    sw_target player = sw_target_of_entity(hero(game)->entity);

    strike(game, player, 0, web->cause);
    run_command(game->battle.sim, (sw_command){.forward = 127}, 20);
    assert_near(glms_vec3_norm(hero(game)->motor.velocity),
                game->tuning.player->body.speed * web->speed, 0.01);
    idle(game, (int)(web->seconds * SW_TICK_RATE) - 21);
    assert_int_equal(sw_fighter_combatant(hero(game))->status_count, 1);
    idle(game, 1);
    assert_int_equal(sw_fighter_combatant(hero(game))->status_count, 0);

    sw_fighter_health(hero(game))->value = 100;
    strike(game, player, 0, poison->cause);
    assert_near(sw_snapshot_value(run_snapshot(game->battle.sim), "poisoned"), poison->seconds,
                0.02);
    idle(game, 10 * SW_TICK_RATE);
    assert_near(sw_fighter_health(hero(game))->value, 100 - poison->damage * poison->seconds, 0.01);
}

TEST(every_upgrade_can_be_taken_and_none_past_its_limit)
{
    arena_game *game = quiet_arena();
    const upgrades_file *file = game->tuning.upgrades;
    assert_between(file->upgrades.count, 12, SW_MAX_ITEMS);
    for (players_offer(&game->players); game->players.all[0].offer.open;
         players_offer(&game->players)) {
        run_command(game->battle.sim, (sw_command){.choice = 1}, 30);
    }
    for (int i = 0; i < file->upgrades.count; i++) {
        const sw_item *item = &file->upgrades.items[i].item;
        assert_int_equal(sw_items_count(&game->battle, hero(game)->entity, item), item->most);
    }
    run_command(game->battle.sim, (sw_command){.buttons = ARENA_FIRE}, 1);
    int bolts = 0;
    for (const sw_ability_instance *at = NULL;
         (at = sw_abilities_next(game->battle.abilities, at));) {
        bolts++;
    }
    assert_int_equal(bolts, 1 + NAMED(file->upgrades, "shots")->item.most);
}

TEST(a_jump_counts_just_after_an_edge_and_just_before_landing)
{
    for (int late = 1; late <= 8; late++) {
        sw_jump_timing after_edge = {0};
        sw_jump_timing before_landing = {0};
        sw_jump_tick(&after_edge, false, true);
        sw_jump_tick(&before_landing, true, false);
        for (int tick = 1; tick < late; tick++) {
            sw_jump_tick(&after_edge, false, false);
            sw_jump_tick(&before_landing, false, false);
        }
        assert_int_equal(sw_jump_tick(&after_edge, true, false), late <= 6);
        assert_int_equal(sw_jump_tick(&before_landing, false, true), late <= 6);
    }
}

TEST(a_round_opens_where_the_player_looks)
{
    for (int seed = 1; seed <= 12; seed++) {
        arena_game *game = sw_sim_state(run_start(&arena_mode, (sw_setup){.seed = (uint64_t)seed}));
        sw_command look = {0};
        sw_command_set_aim(&look, (float)seed, 0);
        while (game->waves.pulses == 0 || game->waves.purse > 0) {
            run_command(game->battle.sim, look, 1);
        }
        const sw_snapshot *seen = run_snapshot(game->battle.sim);
        assert_true(seen->member_count > 0);
        for (int i = 0; i < seen->member_count; i++) {
            sw_vec3 way = glms_vec3_sub(seen->members[i].position, seen->focus.position);
            assert_between(sw_angle_wrap(sw_vec3_yaw(way) - (float)seed), -1, 1);
        }
    }
}

TEST(no_chaser_comes_without_a_marker_in_its_direction)
{
    arena_game *game = quiet_arena();
    for (int i = 0; i < 60; i++) {
        sw_vec3 place = sw_random_ring(game->battle.random, 6, 14);
        add_chaser(game, i % 5 ? "melee" : "bomb", place.x, place.z);
    }
    const sw_snapshot *seen = run_snapshot(game->battle.sim);
    for (int i = 0; i < seen->member_count; i++) {
        float nearest = SW_PI;
        for (int k = 0; k < seen->actor_count; k++) {
            float apart = sw_angle_wrap(sw_vec3_yaw(seen->actors[k].position) -
                                        sw_vec3_yaw(seen->members[i].position));
            nearest = seen->actors[k].marker ? fminf(nearest, fabsf(apart)) : nearest;
        }
        assert_between(nearest, 0, SW_PI / 6);
    }
}

TEST(a_horde_counts_down_and_offers_only_what_helps_its_weapons)
{
    sw_setup setup = {.seed = 1};
    sw_setup_set(&setup, "horde", 1);
    arena_game *game = sw_sim_state(run_start(&arena_mode, setup));
    sw_fighter_health(hero(game))->value = sw_fighter_health(hero(game))->max = 1e5f;
    idle(game, 10 * SW_TICK_RATE);
    assert_between(sw_snapshot_value(run_snapshot(game->battle.sim), "time_left"), 1,
                   game->tuning.waves->horde_round_seconds - 1);
    for (int i = 0; i < 50; i++) {
        game->players.all[0].offer.open = false;
        players_offer(&game->players);
        for (int k = 0; k < SW_OFFER_COUNT; k++) {
            assert_false(((const upgrade_kind *)game->players.all[0].offer.picks[k])->rounds_only);
        }
    }
}

TEST(an_upgrade_casts_its_ability_in_the_short_form_as_in_the_long)
{
    test_write("mod/arena/upgrades.json",
               "{\"upgrades\": {\"saw\": {\"title\": \"\", \"text\": \"\", \"icon\": \"saw\", "
               "\"ability\": \"sawblade\"}, \"shock\": {\"title\": \"\", \"text\": \"\", "
               "\"icon\": \"bolt\", \"ability\": \"dash_shock\", \"when\": \"dashing\"}}}");
    for (int modded = 0; modded <= 1; modded++) {
        sw_sim_desc desc = {&arena_mode, run_content(modded ? test_scratch("mod") : NULL)};
        arena_game *game = sw_sim_state(sw_sim_create(test_arena(), &desc, NULL));
        const upgrades_file *file = game->tuning.upgrades;
        sw_items_give(&game->battle, hero(game)->entity, &NAMED(file->upgrades, "saw")->item);
        sw_items_give(&game->battle, hero(game)->entity, &NAMED(file->upgrades, "shock")->item);
        run_command(game->battle.sim, (sw_command){.buttons = ARENA_DASH}, 2 * SW_TICK_RATE);
        assert_int_equal(count(game, "gadget.saw"), 0);
        assert_int_equal(count(game, "gadget.shock"), 2);
        idle(game, 3 * SW_TICK_RATE);
        assert_int_equal(count(game, "gadget.saw"), 2);
    }
}

TEST(overdrive_speeds_the_guns_up_only_while_it_lasts)
{
    arena_game *game = quiet_arena();
    const sw_caster_slot *slots = sw_fighter_caster(hero(game))->slots;
    for (int i = 0; i < 2; i++) {
        sw_pickup_place(&game->battle, NAMED(game->tuning.player->pickups, "overdrive"),
                        glms_vec3_zero());
    }
    idle(game, 5);
    assert_near(slots[0].boost.rate, game->tuning.player->overdrive_rate, 1e-6);
    assert_near(slots[SLOT_GRENADE].boost.rate, 0, 0);
    game->waves.phase = WAVE_FIGHT;
    idle(game, (int)NAMED(game->tuning.player->pickups, "overdrive")->amount * SW_TICK_RATE + 30);
    assert_near(slots[0].boost.rate, 0, 1e-6);
}

TEST(a_faulty_rules_file_is_refused_with_its_place)
{
    test_write("mod/arena/upgrades.json", "{\"upgrades\": {\"x\": {\"title\": \"\", \"text\": "
                                          "\"\", \"icon\": \"\",\n\"ability\": \"sawblad\"}}}");
    sw_error error = {0};
    assert_null(sw_sim_create(
        test_arena(),
        &(sw_sim_desc){.mode = &arena_mode, .content = run_content(test_scratch("mod"))}, &error));
    assert_contains(error.message, "upgrades.json:2: upgrades.x.ability: unknown name \"sawblad\"; "
                                   "did you mean \"sawblade\"?");
}

TEST_MAIN(RUN(a_round_opens_where_the_player_looks),
          RUN(no_chaser_comes_without_a_marker_in_its_direction),
          RUN(a_horde_counts_down_and_offers_only_what_helps_its_weapons),
          RUN(a_bomb_glows_ever_brighter_then_hurts_and_throws_the_player),
          RUN(one_bomb_sets_off_the_next_and_survivors_get_up),
          RUN(each_flyer_has_its_own_accuracy_and_rate_of_fire),
          RUN(a_sniper_shows_its_line_and_a_crippled_flyer_falls_as_a_body),
          RUN(no_chain_of_blasts_sends_a_flyer_out_of_sight),
          RUN(a_thrown_player_has_little_control_for_a_moment),
          RUN(the_spider_chooses_by_health_time_and_distance),
          RUN(the_spider_climbs_with_its_feet_on_the_trunk),
          RUN(a_web_slows_and_poison_drains_for_just_their_time),
          RUN(every_upgrade_can_be_taken_and_none_past_its_limit),
          RUN(a_jump_counts_just_after_an_edge_and_just_before_landing),
          RUN(an_upgrade_casts_its_ability_in_the_short_form_as_in_the_long),
          RUN(overdrive_speeds_the_guns_up_only_while_it_lasts),
          RUN(a_faulty_rules_file_is_refused_with_its_place))
