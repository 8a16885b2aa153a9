#include "modes/dungeon/rules/game.h"
#include "rules/run.h"

#include <swarf/names.h>

/* On the first floor, a pillar stands between the start and this place. */
#define BEHIND_THE_PILLAR sw_v3(9, 0, 9)
#define PILLAR sw_v3(6.6f, 0, 6.6f)

enum {
    SECOND = SW_TICK_RATE,
    CORNERS = 100,
    EVERY_SKILL = 5000, /* experience */
};

/* Starts on a floor, past its opening scene. */
static dungeon_game *begin(sw_setup setup)
{
    setup.start = sw_int_or(setup.start, 1);
    sw_sim *sim = run_start(&dungeon_mode, setup);
    run_command(sim, (sw_command){0}, 3 * SECOND);
    run_command(sim, (sw_command){.buttons = DUNGEON_SKIP}, 1);
    return sw_sim_state(sim);
}

static dungeon_game *begin_skilled(void)
{
    return begin((sw_setup){.parameters = {{"experience", EVERY_SKILL}}, .parameter_count = 1});
}

static void rest(dungeon_game *game, int ticks)
{
    run_command(game->sim, (sw_command){0}, ticks);
}

static sw_command pointing(sw_vec3 at, uint32_t buttons)
{
    sw_command command = {.buttons = buttons | DUNGEON_POINTING};
    sw_command_set_aim(&command, DUNGEON_VIEW_YAW, DUNGEON_VIEW_PITCH);
    sw_command_set_point(&command, at);
    return command;
}

static dungeon_foe *spawn(dungeon_game *game, const char *kind, sw_vec3 at)
{
    const dungeon_foe_tuning *foes = game->tuning.foes;
    int index = sw_names_find(kind, SW_ITEMS(foes->kinds));
    return dungeon_foe_spawn(game, &foes->kinds.items[index], at, 0, false);
}

static dungeon_foe *spawn_hunter(dungeon_game *game, const char *kind, sw_vec3 at)
{
    dungeon_foe *foe = spawn(game, kind, at);
    foe->body.act = (sw_act){FOE_SEEKING};
    return foe;
}

static void strike_down(dungeon_game *game, const sw_fighter *whom)
{
    sw_targets_hit(game->battle.targets,
                   &(sw_hit){sw_target_of_entity(whom->entity), .damage = 1e6f});
}

static const sw_items *loot_of(const dungeon_game *game, int player)
{
    return sw_items_of(&game->battle, game->heroes[player].body.entity);
}

TEST(one_click_walks_round_an_obstacle)
{
    dungeon_game *game = begin((sw_setup){0});
    /* The pointer is on the pillar, and its ray goes on to the floor behind. */
    sw_vec3 ray = sw_vec3_forward(DUNGEON_VIEW_YAW, DUNGEON_VIEW_PITCH);
    run_command(game->sim, pointing(sw_vec3_along(BEHIND_THE_PILLAR, ray, -4), DUNGEON_CLICK), 1);
    for (int i = 0; i < 2 * SECOND; i++) {
        rest(game, 1);
        assert_true(glms_vec3_distance(FEET(game->heroes), PILLAR) > 1);
    }
    assert_vec3_near(FEET(game->heroes), BEHIND_THE_PILLAR, 0.2);
}

TEST(a_click_beyond_a_shut_gate_gets_no_farther_than_the_gate)
{
    dungeon_game *game = begin((sw_setup){0});
    sw_fighter_health(&game->heroes->body)->shield = 100;
    run_command(game->sim, pointing(sw_v3(28, 0, 27), DUNGEON_CLICK), 10 * SECOND);
    assert_between(FEET(game->heroes).x, 18, 20);
}

TEST(a_stick_steers_and_a_button_finds_the_nearest_foe)
{
    dungeon_game *game = begin((sw_setup){0});
    sw_vec3 start = FEET(game->heroes);
    run_command(game->sim, (sw_command){.right = 127}, SECOND / 4);
    assert_vec3_near(sw_vec3_direction(start, FEET(game->heroes)), sw_vec3_right(DUNGEON_VIEW_YAW),
                     0.05);
    sw_entity mite = spawn(game, "mite", start)->body.entity;
    rest(game, 1);
    assert_int_equal(game->heroes->hovered.id, mite.id);
    run_command(game->sim, (sw_command){.buttons = DUNGEON_ATTACK}, 3 * SECOND);
    assert_int_equal(sw_sim_count(game->sim, "kill"), 1);
}

TEST(a_swing_that_would_miss_turns_to_a_foe_in_reach)
{
    dungeon_game *game = begin((sw_setup){0});
    spawn(game, "mite", sw_vec3_along(FEET(game->heroes), sw_v3(0, 0, 1), 1));
    run_command(game->sim, pointing(sw_v3(4, 0, 1), DUNGEON_ATTACK), 2 * SECOND);
    assert_int_equal(sw_sim_count(game->sim, "kill"), 1);
}

TEST(one_click_on_a_foe_fights_it_to_the_end)
{
    dungeon_game *game = begin((sw_setup){0});
    sw_command click = pointing(BEHIND_THE_PILLAR, DUNGEON_CLICK);
    click.actor = spawn(game, "spitter", BEHIND_THE_PILLAR)->body.entity.id;
    run_command(game->sim, click, 1);
    rest(game, 8 * SECOND);
    assert_int_equal(sw_sim_count(game->sim, "kill"), 1);
}

TEST(foes_wander_near_home_and_an_idle_hero_gets_nowhere)
{
    sw_sim *sim = run_start(&dungeon_mode, (sw_setup){0});
    const dungeon_game *game = sw_sim_state(sim);
    run_command(sim, (sw_command){0}, 70 * SECOND);
    assert_false(sw_dialogue_holds(game->story));
    assert_int_equal(sw_sim_count(sim, "level"), 1);
    assert_int_equal(sw_sim_status(sim).outcome, SW_RUNNING);
    int strolled = 0;
    SW_EACH (const dungeon_foe, foe, game->foes) {
        assert_int_equal(foe->body.act.id, FOE_WANDERING);
        assert_between(glms_vec3_distance(FEET(foe), foe->home), 0, 5);
        strolled += glms_vec3_distance(FEET(foe), foe->home) > 0.5f;
    }
    assert_true(strolled >= 5);
}

TEST(a_crowd_comes_round_corners_and_through_a_doorway)
{
    dungeon_game *game = begin((sw_setup){0});
    sw_fighter_health(&game->heroes->body)->shield = 100;
    for (int i = 0; i < 30; i++) {
        spawn_hunter(game, i % 10 ? "stoker" : "hammer", sw_v3(-14, 0, 28));
    }
    rest(game, 25 * SECOND);
    SW_EACH (const dungeon_foe, foe, game->foes) {
        if (foe->group == 0 && dungeon_foe_fights(foe)) {
            assert_between(glms_vec3_distance(FEET(foe), FEET(game->heroes)), 0, 8);
        }
    }
}

TEST(the_boomerang_costs_energy_and_returns_to_a_hero_who_has_moved)
{
    dungeon_game *game = begin_skilled();
    run_command(game->sim, pointing(sw_v3(12, 0, 4), DUNGEON_SKILL_1), 5);
    assert_int_equal(sw_sim_count(game->sim, "ability.boomerang"), 1);
    assert_true(sw_fighter_caster(&game->heroes->body)->energy < game->tuning.hero->energy);
    sw_vec3 last = {0};
    for (const sw_ability_instance *saw; (saw = sw_abilities_next(game->battle.abilities, NULL));) {
        last = saw->position;
        run_command(game->sim, pointing(sw_v3(4, 0, 12), DUNGEON_CLICK), 1);
    }
    assert_true(FEET(game->heroes).z > 8);
    assert_between(sw_vec3_ground_distance(last, FEET(game->heroes)), 0, 1.5);
}

TEST(a_skill_needs_its_level_and_its_energy)
{
    dungeon_game *novice = begin((sw_setup){0});
    run_command(novice->sim, (sw_command){.buttons = DUNGEON_SKILL_1}, 5);
    assert_int_equal(sw_sim_count(novice->sim, "ability.boomerang"), 0);
    dungeon_game *drained = begin_skilled();
    sw_fighter_caster(&drained->heroes->body)->energy = 0;
    run_command(drained->sim, (sw_command){.buttons = DUNGEON_SKILL_1}, 5);
    assert_int_equal(sw_sim_count(drained->sim, "ability.boomerang"), 0);
    assert_int_equal(sw_sim_count(drained->sim, "no_energy"), 1);
}

TEST(loot_is_found_once_each_and_changes_skills)
{
    dungeon_game *game = begin_skilled();
    int found = 0;
    for (sw_offer drawn; (drawn = dungeon_party_offer(game, game->heroes)).open;) {
        assert_true(sw_items_give(&game->battle, game->heroes->body.entity, drawn.picks[0]));
        found++;
    }
    assert_int_equal(found, game->tuning.hero->loot.count);
    run_command(game->sim, pointing(sw_v3(12, 0, 4), DUNGEON_SKILL_1), 1);
    int saws = 0;
    for (const sw_ability_instance *at = NULL;
         (at = sw_abilities_next(game->battle.abilities, at));) {
        saws += sw_names_equal(at->casting.ability->kind, "fire");
    }
    assert_true(saws > 1);
}

TEST(loot_waits_for_the_end_of_a_fight_and_then_for_a_choice)
{
    dungeon_game *game = begin_skilled();
    sw_fighter_health(&game->heroes->body)->shield = 100;
    dungeon_fixture_add(game, (dungeon_fixture){FIXTURE_LOOT, FEET(game->heroes)});
    dungeon_foe *foe = spawn_hunter(game, "stoker", BEHIND_THE_PILLAR);
    rest(game, SECOND);
    assert_false(game->heroes->offer.open);
    strike_down(game, &foe->body);
    rest(game, SECOND);
    assert_int_equal(sw_snapshot_value(run_snapshot(game->sim), "choosing"), 1);
    assert_int_equal(game->heroes->offer.count, SW_OFFER_COUNT);
    run_command(game->sim, (sw_command){.choice = 2}, 1);
    assert_false(game->heroes->offer.open);
    assert_int_equal(loot_of(game, 0)->count, 1);
    assert_ptr_equal(loot_of(game, 0)->owned[0].item, game->heroes->offer.picks[1]);
}

static const sw_actor *actor_with_effect(const sw_snapshot *seen, const char *effect)
{
    for (int i = 0; i < seen->actor_count; i++) {
        if (sw_names_equal(seen->actors[i].effect, effect)) {
            return &seen->actors[i];
        }
    }
    return NULL;
}

TEST(every_machine_marks_the_ground_before_its_blow_lands)
{
    static const char *const marks[] = {"warning_ring", "dungeon_arc_warning", "aim_line"};
    dungeon_game *game = begin((sw_setup){0});
    for (int k = 0; k < game->tuning.foes->kinds.count; k++) {
        const dungeon_kind *kind = &game->tuning.foes->kinds.items[k];
        if (kind->moves.count == 0 || kind->phases.count > 0) {
            continue;
        }
        dungeon_game *own = begin((sw_setup){0});
        sw_snapshot *seen = run_snapshot(own->sim);
        spawn_hunter(own, kind->name, sw_v3(4, 0, 11));
        int warned = 0;
        for (int tick = 0; sw_sim_count(own->sim, "player.hurt") == 0; tick++) {
            assert_true(tick < 10 * SECOND);
            rest(own, 1);
            sw_sim_snapshot(own->sim, seen);
            for (int i = 0; i < SW_COUNT(marks); i++) {
                warned += actor_with_effect(seen, marks[i]) != NULL;
            }
        }
        assert_true(warned > SECOND / 3);
    }
}

/* Under it, a whole ring of fire would strike in one tick. */
/* Stands a hero and a foe on either side of some corner, and waits for one to hit the other. */
static void fight_round_a_corner(dungeon_game *game, const char *kind, bool hero_attacks)
{
    sw_battle *battle = &game->battle;
    sw_fighter *hero = &game->heroes->body;
    sw_random *random = battle->random;
    sw_nav_path path = {0};
    while (path.count < 3) {
        sw_vec3 from = sw_nav_random_point(battle->nav, random, hero->motor.position, 40);
        sw_vec3 to = sw_nav_random_point(battle->nav, random, from, 10);
        path = sw_nav_find_path(battle->nav, &(sw_nav_query){from, to, .turns_only = true});
    }
    float corner = glms_vec3_distance(path.corners[0], path.corners[1]);
    float before = fmaxf(corner - sw_random_range(random, 0, 2), 0);
    sw_fighter_place(hero, sw_nav_path_point(&path, before), 0);
    dungeon_foe *foe =
        spawn_hunter(game, kind, sw_nav_path_point(&path, corner + sw_random_range(random, 0, 2)));
    sw_health *health = sw_health_add(battle->healths, hero->entity, 1e4f);
    const sw_health *victim =
        hero_attacks ? sw_health_add(battle->healths, foe->body.entity, 1e4f) : health;
    for (int tick = 0; victim->value == victim->max; tick++) {
        assert_true(tick < 10 * SECOND);
        game->heroes->target = hero_attacks ? foe->body.entity : (sw_entity){0};
        rest(game, 1);
    }
    sw_world_despawn(battle->world, foe->body.entity);
    sw_world_flush(battle->world);
    sw_abilities_clear(battle->abilities);
}

TEST(no_corner_stalls_a_fight)
{
    static const char *const kinds[] = {"mite", "stoker", "welder", "hammer", "foreman"};
    for (int floor = 1; floor <= 3; floor++) {
        dungeon_game *game = begin((sw_setup){.start = floor});
        /* The floor is emptied and opened, and has an exit that nobody can reach. */
        SW_EACH (dungeon_fixture, fixture, game->fixtures) {
            fixture->spent = fixture->type != FIXTURE_EXIT;
            fixture->position.y += 100;
            sw_world_despawn(game->battle.world, fixture->gate);
        }
        SW_EACH (const sw_fighter, other, game->foes) {
            sw_world_despawn(game->battle.world, other->entity);
        }
        sw_world_flush(game->battle.world);
        sw_battle_tick(&game->battle);
        dungeon_fixture_add(game, (dungeon_fixture){FIXTURE_EXIT, sw_v3(0, 100, 0)});
        for (int i = 0; i < CORNERS; i++) {
            fight_round_a_corner(game, kinds[i % SW_COUNT(kinds)], i % 2);
        }
    }
}

TEST(the_hero_cannot_stay_under_the_boss)
{
    dungeon_game *game = begin((sw_setup){0});
    sw_fighter_health(&game->heroes->body)->shield = 100;
    dungeon_foe *boss = spawn_hunter(game, "foreman", FEET(game->heroes));
    rest(game, SECOND / 4);
    for (int i = 0; i < 5 * SECOND; i++) {
        assert_true(glms_vec3_distance(FEET(game->heroes), FEET(boss)) > boss->body.desc.radius);
        run_command(game->sim, pointing(FEET(boss), i % 2 ? DUNGEON_CLICK : 0), 1);
    }
}

TEST(following_the_arrows_leads_round_walls_to_the_next_fight)
{
    dungeon_game *game = begin((sw_setup){.start = 2});
    sw_snapshot *seen = run_snapshot(game->sim);
    for (int tick = 0; game->hunters == 0; tick++) {
        const sw_actor *arrow = sw_snapshot_actor(seen, sw_actor_id(0, "arrow", 0));
        assert_true(tick < 10 * SECOND && arrow);
        sw_command command = {0};
        sw_command_set_world_move(&command, sw_vec3_direction(FEET(game->heroes), arrow->position),
                                  DUNGEON_VIEW_YAW);
        run_command(game->sim, command, 1);
        sw_sim_snapshot(game->sim, seen);
    }
    assert_null(sw_snapshot_actor(seen, sw_actor_id(0, "arrow", 0)));
}

TEST(progress_carries_a_run_to_the_next_floor)
{
    sw_sim *sim = run_start(&dungeon_mode, (sw_setup){.seed = 1});
    for (int i = 0; i < 600 * SECOND && sw_sim_status(sim).stage == 1; i++) {
        run_bot(sim, 1);
    }
    const dungeon_game *before = sw_sim_state(sim);
    sw_setup saved = {.start = sw_sim_status(sim).stage};
    dungeon_mode.progress(before, &saved);
    const dungeon_game *after = sw_sim_state(run_start(&dungeon_mode, saved));
    assert_int_equal(sw_sim_status(after->sim).stage, 2);
    assert_true(loot_of(before, 0)->count > 0 && before->level > 2);
    assert_int_equal(loot_of(after, 0)->count, loot_of(before, 0)->count);
    for (int i = 0; i < loot_of(before, 0)->count; i++) {
        const char *name = loot_of(before, 0)->owned[i].item->name;
        const dungeon_loot *loot = after->tuning.hero->loot.items;
        loot += sw_names_find(name, SW_ITEMS(after->tuning.hero->loot));
        assert_int_equal(sw_items_count(&after->battle, after->heroes->body.entity, &loot->item),
                         1);
    }
    assert_int_equal(after->level, before->level);
    assert_int_equal(after->score, before->score);
    assert_near(sw_fighter_health(&after->heroes->body)->value,
                sw_fighter_health(&before->heroes->body)->value, 0);
}

TEST(snapshots_change_nothing_and_seeds_differ)
{
    uint64_t hashes[3];
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    for (int run = 0; run < 3; run++) {
        sw_sim *sim = run_start(&dungeon_mode, (sw_setup){.seed = run == 2 ? 2 : 1, .start = 4});
        for (int i = 0; i < 40 * SECOND; i++) {
            run_bot(sim, 1);
            seen->debug = i % SECOND == 0;
            if (run == 1) {
                sw_sim_snapshot(sim, seen);
            }
        }
        hashes[run] = sw_sim_hash(sim, NULL);
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
}

TEST(a_level_made_for_another_mode_is_won_by_clearing_it)
{
    sw_sim *sim = run_start(&dungeon_mode, (sw_setup){.seed = 1,
                                                      .level = "levels/yard",
                                                      .parameters = {{"difficulty", 0}},
                                                      .parameter_count = 1});
    run_bot(sim, 300 * SECOND);
    assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
    assert_true(sw_sim_count(sim, "kill") > 4);
}

TEST(a_gate_opens_when_the_machines_that_it_waits_for_are_behind_it)
{
    dungeon_game *game = begin((sw_setup){.seed = 1});
    rest(game, 3 * SECOND);
    assert_int_equal(sw_sim_count(game->sim, "gate"), 0);
    sw_vec3 beyond = FEET(game->heroes);
    SW_EACH (const dungeon_foe, foe, game->foes) {
        beyond = dungeon_foe_fights(foe) && foe->group == 3 ? FEET(foe) : beyond;
    }
    assert_false(sw_nav_connected(game->battle.nav, beyond, FEET(game->heroes)));
    SW_EACH (dungeon_foe, foe, game->foes) {
        sw_fighter_place(&foe->body, beyond, 0);
        foe->home = foe->goal = beyond;
    }
    rest(game, 5 * SECOND);
    assert_true(sw_nav_connected(game->battle.nav, beyond, FEET(game->heroes)));
    assert_int_equal(sw_sim_count(game->sim, "gate"), 1);
}

TEST(the_hero_waits_for_an_opening_scene_unless_it_is_a_retry)
{
    for (int retry = 0; retry <= 1; retry++) {
        sw_sim *sim = run_start(
            &dungeon_mode,
            (sw_setup){.start = 2, .parameters = {{"skip_intro", retry}}, .parameter_count = 1});
        sw_vec3 start = sw_sim_status(sim).player;
        run_command(sim, (sw_command){.forward = 127}, 2 * SECOND);
        assert_int_equal(sw_sim_count(sim, "dialogue"), !retry);
        assert_int_equal(glms_vec3_distance(start, sw_sim_status(sim).player) > 1, retry);
    }
}

TEST(an_unattended_run_is_lost_on_every_floor)
{
    for (int start = 0; start <= 4; start++) {
        sw_sim *sim = run_start(&dungeon_mode, (sw_setup){.start = start});
        run_command(sim, (sw_command){0}, 300 * SECOND);
        assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
    }
}

static sw_sim *fight_with_all_loot(const char *overlay)
{
    sw_setup setup = {.seed = 1,
                      .start = 3,
                      .parameters = {{"loot", (1 << 14) - 1}, {"experience", EVERY_SKILL}},
                      .parameter_count = 2};
    sw_error error = {0};
    sw_sim *sim = sw_sim_create(test_arena(),
                                &(sw_sim_desc){&dungeon_mode, run_content(overlay), setup}, &error);
    assert_ok(sim, &error);
    run_bot(sim, 60 * SECOND);
    return sim;
}

TEST(loot_in_the_keys_and_bits_of_version_1_plays_as_today_s)
{
    sw_sim *today = fight_with_all_loot(NULL);
    sw_sim *old = fight_with_all_loot(test_source("tests/fixtures/v1/content"));
    assert_int_equal(loot_of(sw_sim_state(old), 0)->count, 14);
    int count = 0;
    const sw_tally *tallies = sw_sim_tallies(today, &count);
    for (int i = 0; i < count; i++) {
        assert_int_equal(sw_sim_count(old, tallies[i].name), tallies[i].count);
    }
    assert_true(sw_sim_count(old, "dash") > 0 && sw_sim_count(old, "kill") > 10);
}

TEST(a_saved_run_goes_on_the_same_from_every_load)
{
    sw_sim *sim = run_start(&dungeon_mode, (sw_setup){.seed = 1, .start = 3, .players = 2});
    for (int saves = 0; sw_sim_status(sim).outcome == SW_RUNNING; saves++) {
        assert_true(saves < 20);
        sw_sim *loads[] = {run_reload(sim), run_reload(sim)};
        run_bot(loads[0], 5 * SECOND);
        run_bot(loads[1], 5 * SECOND);
        assert_true(sw_sim_hash(loads[0], NULL) == sw_sim_hash(loads[1], NULL));
        sim = loads[0];
        run_bot(sim, 25 * SECOND);
    }
    assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
}

TEST(each_player_has_an_offer_and_nobody_waits_for_another_s)
{
    dungeon_game *game = begin((sw_setup){.players = 2});
    dungeon_fixture_add(game, (dungeon_fixture){FIXTURE_LOOT, FEET(game->heroes)});
    rest(game, 2 * SECOND);
    sw_sim_tick(game->sim, (sw_command[]){{0}, {.choice = 1}});
    sw_vec3 starts[] = {FEET(&game->heroes[0]), FEET(&game->heroes[1])};
    sw_snapshot *seen = run_snapshot(game->sim);
    for (int i = 0; i < SECOND / 2; i++) {
        sw_sim_tick(game->sim, (sw_command[]){{.right = 127}, {.right = 127}});
    }
    for (seen->player = 0; seen->player < 2; seen->player++) {
        bool chose = seen->player == 1;
        sw_sim_snapshot(game->sim, seen);
        assert_int_equal(seen->focus.choosing, !chose);
        assert_int_equal(loot_of(game, seen->player)->count, chose);
        assert_int_equal(glms_vec3_distance(starts[seen->player], seen->focus.position) > 1, chose);
    }
}

TEST(the_fallen_get_up_when_a_room_is_cleared_and_the_last_to_fall_loses)
{
    dungeon_game *game = begin((sw_setup){.players = 2});
    strike_down(game, &game->heroes[0].body);
    rest(game, SECOND);
    assert_false(sw_fighter_alive(&game->heroes[0].body));
    for (int tick = 0; !game->cleared[1]; tick++) {
        assert_true(tick < 10 * SECOND);
        SW_EACH (const dungeon_foe, foe, game->foes) {
            if (foe->group == 1) {
                strike_down(game, &foe->body);
            }
        }
        rest(game, 1);
    }
    strike_down(game, &game->heroes[1].body);
    rest(game, SECOND);
    assert_int_equal(sw_sim_status(game->sim).outcome, SW_RUNNING);
    strike_down(game, &game->heroes[0].body);
    rest(game, SECOND);
    assert_int_equal(sw_sim_status(game->sim).outcome, SW_LOST);
}

TEST(bad_setups_are_refused)
{
    const sw_setup setups[] = {
        {.start = 5},
        {.start = -1},
        {.parameters = {{"difficulty", 3}}, .parameter_count = 1},
        {.parameters = {{"experience", NAN}}, .parameter_count = 1},
        {.parameters = {{"loot", 1e12}}, .parameter_count = 1},
    };
    const char *const words[] = {"1 to 4", "1 to 4", "difficulty", "experience", "loot"};
    for (int i = 0; i < SW_COUNT(setups); i++) {
        sw_error error = {0};
        sw_sim_desc desc = {&dungeon_mode, run_content(NULL), setups[i]};
        assert_null(sw_sim_create(test_arena(), &desc, &error));
        assert_contains(error.message, words[i]);
    }
}

TEST_MAIN(RUN(one_click_walks_round_an_obstacle),
          RUN(a_click_beyond_a_shut_gate_gets_no_farther_than_the_gate),
          RUN(a_stick_steers_and_a_button_finds_the_nearest_foe),
          RUN(a_swing_that_would_miss_turns_to_a_foe_in_reach),
          RUN(one_click_on_a_foe_fights_it_to_the_end),
          RUN(foes_wander_near_home_and_an_idle_hero_gets_nowhere),
          RUN(a_crowd_comes_round_corners_and_through_a_doorway),
          RUN(the_boomerang_costs_energy_and_returns_to_a_hero_who_has_moved),
          RUN(a_skill_needs_its_level_and_its_energy),
          RUN(loot_is_found_once_each_and_changes_skills),
          RUN(loot_waits_for_the_end_of_a_fight_and_then_for_a_choice),
          RUN(every_machine_marks_the_ground_before_its_blow_lands), RUN(no_corner_stalls_a_fight),
          RUN(the_hero_cannot_stay_under_the_boss),
          RUN(following_the_arrows_leads_round_walls_to_the_next_fight),
          RUN(progress_carries_a_run_to_the_next_floor),
          RUN(snapshots_change_nothing_and_seeds_differ),
          RUN(a_gate_opens_when_the_machines_that_it_waits_for_are_behind_it),
          RUN(a_level_made_for_another_mode_is_won_by_clearing_it),
          RUN(the_hero_waits_for_an_opening_scene_unless_it_is_a_retry),
          RUN(an_unattended_run_is_lost_on_every_floor),
          RUN(loot_in_the_keys_and_bits_of_version_1_plays_as_today_s),
          RUN(a_saved_run_goes_on_the_same_from_every_load),
          RUN(each_player_has_an_offer_and_nobody_waits_for_another_s),
          RUN(the_fallen_get_up_when_a_room_is_cleared_and_the_last_to_fall_loses),
          RUN(bad_setups_are_refused))
