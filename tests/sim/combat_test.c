/* Hits, statuses, items, offers and pickups. */
#include "sim/ring.h"

#define CARD "\"title\": \"T\", \"text\": \"t\", \"icon\": \"skull\", \"most\": 3, "
#define BURN                                                                                    \
    "\"statuses\": {\"burn\": {\"cause\": \"fire\", \"seconds\": 2, \"damage\": 5, \"speed\": " \
    "0.5}}"

static const sw_vec3 nearby = {{0, 0, 6}};

static float health(const sw_fighter *fighter)
{
    return sw_fighter_health(fighter)->value;
}

static int64_t count(const ring *game, const char *event)
{
    return sw_sim_count(game->battle.sim, event);
}

static ring *start_with(const char *keys, int copies)
{
    ring *game = ring_start(
        sw_arena_format(test_arena(), "{" BURN ", \"items\": {\"it\": {" CARD "%s}}}", keys), NULL);
    for (int i = 0; i < copies; i++) {
        assert_true(sw_items_give(&game->battle, game->hero.entity, game->file->items.items));
    }
    return game;
}

TEST(a_life_ends_once_and_can_begin_again)
{
    ring *game = ring_start("{}", NULL);
    sw_fighter *enemy = &ring_add(game, nearby, (sw_fighter_desc){0})->body;
    for (int i = 0; i < 6; i++) {
        sw_wound wound = ring_hit(game, enemy, &game->hero, (sw_hit){.damage = 28});
        assert_int_equal(wound.landed, i < 4);
        assert_int_equal(wound.killed, i == 3);
        assert_near(wound.taken, i < 3 ? 28 : (i == 3) * 16, 0);
    }
    assert_int_equal(count(game, "hurt"), 4);
    assert_int_equal(count(game, "low"), 1);
    assert_int_equal(count(game, "died"), 1);
    sw_target hero = sw_target_of_entity(game->hero.entity);
    assert_false(sw_targets_center(game->battle.targets, hero, &(sw_vec3){0}));
    assert_int_equal(sw_battle_nearest(&game->battle, nearby, HEROES).id, 0);

    sw_fighter_health(&game->hero)->value = 50;
    ring_play(game, 1);
    assert_true(sw_targets_center(game->battle.targets, hero, &(sw_vec3){0}));
    assert_int_equal(sw_battle_nearest(&game->battle, nearby, HEROES).id, hero.id);
}

TEST(only_a_heavy_hit_gives_grace)
{
    ring *game = ring_start("{}", NULL);
    sw_fighter_desc desc = {.grace_seconds = 0.5f, .grace_damage = 10};
    sw_fighter *enemy = &ring_add(game, nearby, desc)->body;
    static const float damages[] = {5, 5, 20, 5};
    for (int i = 0; i < SW_COUNT(damages); i++) {
        ring_hit(game, &game->hero, enemy, (sw_hit){.damage = damages[i]});
    }
    assert_near(health(enemy), 70, 0);
    ring_play(game, 31);
    assert_true(ring_hit(game, &game->hero, enemy, (sw_hit){.damage = 5}).landed);
}

TEST(a_status_slows_burns_through_shields_and_its_kill_is_the_attackers)
{
    ring *game = start_with("\"reactions\": {\"on\": \"kill\", \"health\": 7}", 1);
    sw_fighter *tough = &ring_add(game, nearby, (sw_fighter_desc){0})->body;
    sw_fighter *frail = &ring_add(game, sw_v3(2, 0, 6), (sw_fighter_desc){.health = 4})->body;
    sw_fighter_health(&game->hero)->value = 50;
    ring_hit(game, &game->hero, tough, (sw_hit){.traits = FIRE});
    ring_hit(game, &game->hero, frail, (sw_hit){.traits = FIRE | GUN});
    sw_fighter_health(tough)->shield = 9;
    assert_near(sw_combatant_pace(sw_fighter_combatant(tough)), 0.5, 0);
    ring_play(game, 200);
    assert_near(health(tough), 90, 0.01);
    assert_near(sw_combatant_pace(sw_fighter_combatant(tough)), 1, 0);
    assert_int_equal(game->kills, 1);
    assert_near(health(&game->hero), 57, 0);
    assert_int_equal(count(game, "hit"), 0);
}

TEST(critical_hits_come_as_often_as_luck_says_and_never_from_plain_hits)
{
    ring *game = ring_start("{\"criticals\": {\"big\": {\"chance\": 0.1, \"damage\": 3}}}", NULL);
    sw_fighter *enemy = &ring_add(game, nearby, (sw_fighter_desc){.health = 1e5f})->body;
    game->battle.rules.plain = FIRE;
    sw_combatant_change(&game->battle, game->hero.entity, (sw_stat){.id = SW_STAT_LUCK}, 2);
    for (int i = 0; i < 2000; i++) {
        assert_null(
            ring_hit(game, &game->hero, enemy, (sw_hit){.damage = 1, .traits = FIRE}).critical);
        sw_wound wound = ring_hit(game, &game->hero, enemy, (sw_hit){.damage = 1});
        assert_near(wound.damage, wound.critical ? 3 : 1, 0);
    }
    assert_between(count(game, "crit"), 340, 460);
    assert_int_equal(count(game, "crit") + count(game, "hit"), 4000);
}

TEST(copies_of_an_item_add_up_to_its_limit)
{
    ring *game =
        start_with("\"changes\": [{\"stat\": \"health\", \"add\": 10},"
                   " {\"stat\": \"armour\", \"add\": 1}, {\"stat\": \"greed\", \"add\": 2},"
                   " {\"stat\": \"gun_rate\", \"add\": 0.5}]",
                   3);
    assert_false(sw_items_suit(&game->battle, game->hero.entity, game->file->items.items));
    assert_false(sw_items_give(&game->battle, game->hero.entity, game->file->items.items));
    assert_near(health(&game->hero), 130, 0);
    assert_near(ring_hit(game, &game->hero, &game->hero, (sw_hit){.damage = 40}).taken, 10, 0);
    assert_near(sw_fighter_combatant(&game->hero)->stats[SW_STAT_GAME], 6, 0);
    assert_near(sw_fighter_caster(&game->hero)->slots[0].boost.rate, 1.5, 0);
    assert_near(sw_fighter_caster(&game->hero)->slots[1].boost.rate, 0, 0);
}

TEST(an_item_for_a_skill_changes_only_that)
{
    ring *game = start_with("\"skill\": \"gun\", \"becomes\": \"claw\","
                            " \"changes\": {\"stat\": \"damage\", \"add\": 1}",
                            1);
    const sw_caster_slot *slots = sw_fighter_caster(&game->hero)->slots;
    assert_string_equal(slots[0].ability->name, "claw");
    assert_string_equal(slots[1].ability->name, "grenade");
    assert_near(slots[0].boost.damage, 1, 0);
    assert_near(slots[1].boost.damage, 0, 0);
    game = start_with("\"skill\": \"fire\"", 0);
    assert_false(sw_items_suit(&game->battle, game->hero.entity, game->file->items.items));
}

TEST(each_reaction_answers_its_own_occasion_and_no_other)
{
    static const char *const triggers[] = {"dash", "use", "hit", "kill", "hurt"};
    for (int i = 0; i < SW_COUNT(triggers); i++) {
        ring *game = start_with(sw_arena_format(test_arena(),
                                                "\"reactions\": {\"on\": \"%s\", \"energy\": 1}",
                                                triggers[i]),
                                2);
        sw_fighter *enemy = &ring_add(game, nearby, (sw_fighter_desc){0})->body;
        sw_caster *caster = sw_fighter_caster(&game->hero);
        caster->max_energy = 100;
        ring_hit(game, enemy, &game->hero, (sw_hit){.damage = 1});
        assert_near(caster->energy, 2 * (i == 4), 0);
        ring_hit(game, &game->hero, enemy, (sw_hit){.damage = 1});
        assert_near(caster->energy, 2 * (i == 4 || i == 2), 0);
        ring_hit(game, &game->hero, enemy, (sw_hit){.damage = 500, .reaction = true});
        assert_near(caster->energy, 2 * (i >= 2), 0);
        sw_fighter_cast(&game->hero, 0, nearby, sw_v3(0, 9, 0));
        assert_near(caster->energy, 2 * (i >= 1), 0);
        sw_fighter_move(&game->hero, &(sw_intent){.dash = true});
        assert_near(caster->energy, 2, 0);
    }
}

TEST(a_reaction_keeps_to_its_traits_and_its_cooldown)
{
    ring *game = start_with("\"reactions\": {\"on\": \"hit\", \"traits\": \"gun\", \"cooldown\": 1,"
                            " \"status\": \"burn\", \"health\": 1}",
                            1);
    sw_fighter *enemy = &ring_add(game, nearby, (sw_fighter_desc){.health = 1e4f})->body;
    sw_fighter_health(&game->hero)->value = 50;
    ring_hit(game, &game->hero, enemy, (sw_hit){.damage = 1});
    assert_int_equal(sw_fighter_combatant(enemy)->status_count, 0);
    for (int i = 0; i < 3 * SW_TICK_RATE; i++) {
        ring_hit(game, &game->hero, enemy, (sw_hit){.damage = 1, .traits = GUN});
        ring_play(game, 1);
    }
    assert_int_equal(sw_fighter_combatant(enemy)->status_count, 1);
    assert_near(health(&game->hero), 53, 0);
}

TEST(kills_set_off_a_chain_but_hits_do_not)
{
    for (int on_kill = 0; on_kill < 2; on_kill++) {
        ring *game = start_with(
            sw_arena_format(
                test_arena(),
                "\"reactions\": {\"on\": \"%s\", \"ability\": \"blast\", \"at_other\": true}",
                on_kill ? "kill" : "hit"),
            1);
        sw_fighter *first = NULL;
        for (int i = 0; i < 4; i++) {
            first =
                &ring_add(game, sw_v3(0, 0, -3 + 3.5f * i), (sw_fighter_desc){.health = 5})->body;
        }
        ring_hit(game, &game->hero, first, (sw_hit){.damage = 9});
        ring_play(game, 2);
        assert_int_equal(game->kills, on_kill ? 3 : 1);
    }
}

TEST(a_faulty_item_is_refused_with_its_place_and_cause)
{
    static const char *const faults[][2] = {
        {"\"changes\": {\"stat\": \"armor\", \"add\": 1}", "\"armour\""},
        {"\"reactions\": {\"on\": \"kil\", \"health\": 1}", "\"kill\""},
        {"\"reactions\": {\"on\": \"hit\", \"ability\": \"blst\"}", "\"blast\""},
        {"\"reactions\": {\"on\": \"hit\"}", "needs an ability"},
        {"\"reactions\": {\"on\": \"ready\", \"health\": 1}", "needs a cooldown"},
        {"\"reactions\": {\"on\": \"dash\", \"status\": \"burn\"}", "nobody"},
        {"\"becomes\": \"claw\"", "needs a skill"},
    };
    for (int i = 0; i < SW_COUNT(faults); i++) {
        sw_error error = {0};
        assert_null(ring_start(sw_arena_format(test_arena(),
                                               "{" BURN ",\n\"items\": {\"it\": {" CARD "%s}}}",
                                               faults[i][0]),
                               &error));
        assert_contains(error.message, "ring.json:2");
        assert_contains(error.message, faults[i][1]);
    }
}

TEST(an_offer_ignores_a_hasty_click_and_does_not_wait_for_ever)
{
    sw_item items[5] = {0};
    sw_random random = sw_random_seed(1);
    for (int choice = 0; choice <= 4; choice++) {
        const sw_item *candidates[] = {items, items + 1, items + 2, items + 3, items + 4};
        sw_offer offer = sw_offer_draw(&random, candidates, SW_COUNT(candidates));
        assert_true(offer.picks[0] != offer.picks[1] && offer.picks[1] != offer.picks[2] &&
                    offer.picks[0] != offer.picks[2]);
        const sw_item *taken = NULL;
        while (!taken) {
            taken = sw_offer_tick(&offer, choice);
        }
        bool valid = choice >= 1 && choice <= SW_OFFER_COUNT;
        assert_ptr_equal(taken, offer.picks[valid ? choice - 1 : 0]);
        assert_near(offer.waited, valid ? 0.36 : 45, 0.03);
        assert_null(sw_offer_tick(&offer, 1));
    }
    assert_false(sw_offer_draw(&random, NULL, 0).open);
}

TEST(a_pickup_flies_to_whoever_drew_it_and_one_out_of_reach_fades)
{
    ring *game = ring_start("{\"pickups\": {\"gem\": {\"model\": \"m\", \"seconds\": 3}}}", NULL);
    const sw_pickup_kind *gem = game->file->pickups.items;
    sw_vec3 feet = game->hero.motor.position;
    sw_pickup_place(&game->battle, gem, sw_vec3_along(feet, sw_v3(1, 0, 0), 3));
    sw_pickup_place(&game->battle, gem, sw_vec3_along(feet, sw_v3(1, 0, 0), 5));
    sw_combatant_change(&game->battle, game->hero.entity, (sw_stat){.id = SW_STAT_MAGNET}, 1);
    int taken = 0;
    for (int i = 0; i < 200; i++) {
        taken += sw_pickup_take(&game->battle, game->hero.entity, 2) == gem;
        ring_play(game, 1);
    }
    assert_int_equal(taken, 1);
    assert_int_equal(count(game, "pickup"), 1);
    assert_int_equal(sw_store_count(game->battle.pickups), 0);
}

TEST(a_blow_strikes_each_enemy_once_and_pushes_it_away)
{
    ring *game = ring_start("{}", NULL);
    sw_fighter *left = &ring_add(game, sw_v3(-1, 0, 11), (sw_fighter_desc){0})->body;
    sw_fighter *right = &ring_add(game, sw_v3(1, 0, 11), (sw_fighter_desc){0})->body;
    sw_blow blow = {sw_v3(-1, 1, 11), sw_v3(1, 1, 11), 0.1f, .push = 7,
                    .hit = {.team = HEROES, .damage = 10, .source = sw_v3(0, 0, 11)}};
    sw_struck struck = {0};
    assert_int_equal(sw_battle_strike(&game->battle, &blow, &struck), 2);
    assert_int_equal(sw_battle_strike(&game->battle, &blow, &struck), 0);
    ring_play(game, 60);
    assert_near(health(left) + health(right) + health(&game->hero), 280, 0);
    assert_near(left->motor.position.x, -2, 0.1);
    assert_near(right->motor.position.x, 2, 0.1);
}

TEST_MAIN(RUN(a_life_ends_once_and_can_begin_again), RUN(only_a_heavy_hit_gives_grace),
          RUN(a_status_slows_burns_through_shields_and_its_kill_is_the_attackers),
          RUN(critical_hits_come_as_often_as_luck_says_and_never_from_plain_hits),
          RUN(copies_of_an_item_add_up_to_its_limit), RUN(an_item_for_a_skill_changes_only_that),
          RUN(each_reaction_answers_its_own_occasion_and_no_other),
          RUN(a_reaction_keeps_to_its_traits_and_its_cooldown),
          RUN(kills_set_off_a_chain_but_hits_do_not),
          RUN(a_faulty_item_is_refused_with_its_place_and_cause),
          RUN(an_offer_ignores_a_hasty_click_and_does_not_wait_for_ever),
          RUN(a_pickup_flies_to_whoever_drew_it_and_one_out_of_reach_fades),
          RUN(a_blow_strikes_each_enemy_once_and_pushes_it_away))
