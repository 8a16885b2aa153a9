/* Breach's rules. Most tests set a scene in the yard's open middle, with its own guards gone. */
#include "rules/run.h"

#include <swarf/names.h>
#include <swarf/savegame.h>
#include <swarf/words.h>

#include "modes/breach/rules/game.h"

#define SECOND SW_TICK_RATE
#define FACING_PLAYER SW_PI

typedef struct scene {
    sw_sim *sim;
    breach_game *game;
    breach_attempt *attempt;
    sw_fighter *body;
} scene;

static scene open_level(const char *level)
{
    sw_sim *sim = run_start(&breach_mode, (sw_setup){.seed = 1, .level = level});
    breach_game *game = sw_sim_state(sim);
    return (scene){sim, game, &game->attempt, &game->player.body};
}

static void play(scene set, uint32_t buttons, int ticks)
{
    run_command(set.sim, (sw_command){.buttons = buttons}, ticks);
}

static void remove_guards(scene set)
{
    SW_EACH (const sw_fighter, guard, set.game->guards) {
        sw_world_despawn(set.game->battle.world, guard->entity);
    }
}

/* The player stands at the origin and faces +Z. The level does not end, as its exit is far off. */
static scene open_yard(void)
{
    scene set = open_level("levels/yard");
    remove_guards(set);
    set.attempt->exit = sw_world_spawn(set.game->battle.world, (sw_transform){sw_v3(0, 99, 0)});
    set.body->motor.position = glms_vec3_zero();
    play(set, 0, 2);
    return set;
}

#define NAMED(list, name) (&(list).items[sw_names_find(name, SW_ITEMS(list))])

static void add_guard(scene set, const char *kind, float x, float z, float yaw)
{
    breach_guard_add(set.game, NAMED(set.game->tuning->guards, kind), sw_v3(x, 0, z), yaw);
}

static void add_prop(scene set, const char *name, float z)
{
    const breach_prop_kind *kind = NAMED(set.game->tuning->props, name);
    breach_prop_add(set.game, (breach_prop){kind}, sw_v3(0, 0, z), (sw_quat){0});
}

static void drop(scene set, const breach_gun *gun, int rounds, sw_vec3 at)
{
    breach_prop_add(set.game, (breach_prop){set.game->tuning->thrown_gun, gun, rounds}, at,
                    (sw_quat){0});
}

static void arm(scene set, const char *gun, int rounds)
{
    set.game->player.gun = NAMED(set.game->tuning->guns, gun);
    set.game->player.rounds = rounds;
}

static int64_t count(scene set, const char *event)
{
    return sw_sim_count(set.sim, event);
}

static int ticks_until(scene set, const char *event, int most)
{
    int ticks = 0;
    for (int64_t before = count(set, event); count(set, event) == before; ticks++) {
        assert_true(ticks < most);
        play(set, 0, 1);
    }
    return ticks;
}

TEST(the_bot_wins_with_doors_props_guns_and_lifts)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        sw_sim *sim = run_start(&breach_mode, (sw_setup){.seed = seed});
        run_bot(sim, 300 * SECOND);
        assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
        assert_int_equal(sw_sim_count(sim, "level"), 3);
        assert_between(sw_sim_count(sim, "door.kicked"), 12, 200);
        assert_between(sw_sim_count(sim, "kill"), 30, 500);
        assert_between(sw_sim_count(sim, "kill.by_prop"), 3, 200);
        assert_between(sw_sim_count(sim, "weapon.picked_up"), 3, 200);
        assert_between(sw_sim_count(sim, "lift"), 2, 20);
        const sw_snapshot *end = run_snapshot(sim);
        assert_near(sw_snapshot_value(end, "total"),
                    sw_snapshot_value(end, "time_1") + sw_snapshot_value(end, "time_2") +
                        sw_snapshot_value(end, "time_3"),
                    0.001);
        assert_between(sw_snapshot_value(end, "medal"), 1, 3);
    }
}

TEST(doing_nothing_loses)
{
    scene set = open_level("levels/breach_1");
    play(set, 0, (int)set.game->tuning->lockdown * SECOND + 2);
    assert_int_equal(sw_sim_status(set.sim).outcome, SW_LOST);
    assert_int_equal(count(set, "guard.alert"), 0);
}

TEST(a_door_stops_the_player_until_it_is_kicked_through_a_guard)
{
    scene set = open_level("levels/breach_1");
    sw_command forward = {.forward = 127};
    run_command(set.sim, forward, 2 * SECOND);
    float stopped = sw_sim_status(set.sim).player.z;
    run_command(set.sim, forward, 10);
    assert_near(sw_sim_status(set.sim).player.z, stopped, 0.001);
    assert_int_equal(sw_snapshot_value(run_snapshot(set.sim), "door"), 1);

    play(set, BREACH_KICK, SECOND * 2 / 3);
    assert_int_equal(count(set, "door.kicked"), 1);
    assert_between(count(set, "kill.by_prop"), 1, 2);
    assert_int_equal(count(set, "guard.aim"), 0);
    assert_true(run_snapshot(set.sim)->joint_pose_count >= SW_RAGDOLL_PARTS);
    run_command(set.sim, forward, SECOND / 3);
    assert_true(sw_sim_status(set.sim).player.z > stopped + 1);
    assert_int_equal(count(set, "weapon.picked_up"), 1);
}

TEST(a_kick_opens_any_door_that_the_prompt_shows_for)
{
    for (int aside = -2; aside <= 2; aside++) {
        scene set = open_level("levels/breach_1");
        set.body->motor.position.x += 0.38f * (float)aside;
        sw_snapshot *seen = run_snapshot(set.sim);
        for (int steps = 0; sw_snapshot_value(seen, "door") == 0; steps++) {
            assert_true(steps < 200);
            set.body->motor.position.z += 0.05f;
            sw_sim_snapshot(set.sim, seen);
        }
        play(set, BREACH_KICK, SECOND / 2);
        assert_int_equal(count(set, "door.kicked"), 1);
    }
}

TEST(a_kicked_guard_takes_the_one_behind_it_and_makes_a_chain)
{
    scene set = open_yard();
    add_guard(set, "thug", 0, 1.8f, 0);
    add_guard(set, "thug", 0, 4.5f, 0);
    play(set, BREACH_KICK, SECOND);
    assert_int_equal(count(set, "kill"), 2);
    assert_int_equal(count(set, "kill.by_prop"), 1);
    assert_int_equal(set.attempt->chain, 2);
    play(set, 0, (int)(set.game->tuning->chain_seconds * SECOND));
    assert_int_equal(set.attempt->chain, 0);
}

TEST(barrels_explode_when_shot_or_kicked_into_something)
{
    scene set = open_yard();
    add_prop(set, "barrel", 1.5f);
    add_guard(set, "bruiser", 0, 9, 0);
    add_guard(set, "thug", 2, 9.5f, 0);
    play(set, BREACH_KICK, SECOND);
    assert_int_equal(count(set, "explosion"), 1);
    assert_int_equal(count(set, "kill.by_prop"), 2);
    assert_int_equal(count(set, "player.hurt"), 0);

    add_prop(set, "barrel", 3);
    arm(set, "pistol", 1);
    sw_command shot = {.buttons = BREACH_FIRE};
    sw_command_set_aim(&shot, 0, -0.33f);
    run_command(set.sim, shot, SECOND / 2);
    assert_int_equal(count(set, "explosion"), 2);
    assert_int_equal(count(set, "player.hurt"), 1);
}

TEST(a_gun_runs_dry_is_thrown_and_is_replaced_by_the_victims)
{
    scene set = open_yard();
    arm(set, "pistol", 2);
    play(set, BREACH_FIRE, SECOND);
    assert_int_equal(count(set, "shot.pistol"), 2);
    assert_int_equal(count(set, "weapon.thrown"), 0);
    add_guard(set, "sprayer", 0.5f, 6, 0);
    play(set, 0, 1);
    play(set, BREACH_FIRE, SECOND);
    assert_int_equal(count(set, "weapon.thrown"), 1);
    assert_int_equal(count(set, "kill.by_prop"), 1);
    assert_null(set.game->player.gun);
    run_command(set.sim, (sw_command){.forward = 127}, SECOND);
    assert_ptr_equal(set.game->player.gun, NAMED(set.game->tuning->guns, "smg"));
    assert_int_equal(count(set, "weapon.picked_up"), 1);
}

TEST(a_better_gun_takes_the_place_of_a_loaded_one_and_a_lesser_never_does)
{
    scene set = open_yard();
    const breach_gun *guns = set.game->tuning->guns.items;
    arm(set, guns[1].name, 2);
    drop(set, &guns[0], 4, sw_v3(0, 1, 1));
    play(set, 0, 2);
    assert_ptr_equal(set.game->player.gun, &guns[1]);
    drop(set, &guns[2], 3, sw_v3(1, 1, 0));
    play(set, 0, 2);
    assert_ptr_equal(set.game->player.gun, &guns[2]);
    assert_int_equal(set.game->player.rounds, 3);
}

TEST(no_kicked_door_stays_in_the_way)
{
    scene set = open_level("levels/breach_2");
    run_bot(set.sim, 60 * SECOND);
    play(set, 0, 2 * SECOND);
    SW_EACH (breach_prop, prop, set.game->props) {
        assert_true(prop->shut ||
                    sw_store_get(set.game->flights, sw_store_owner(set.game->props, prop)) ||
                    prop->kind != set.game->tuning->door);
    }
    assert_true(count(set, "door.broken") >= 5);
}

TEST(a_cleared_level_can_be_tried_again_and_only_the_last_try_counts)
{
    scene set = open_level(NULL);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(sw_sim_status(set.sim).score, 0);
        assert_int_equal(sw_snapshot_value(run_snapshot(set.sim), "total"), 0);
        remove_guards(set);
        set.body->motor.position = sw_battle_position(&set.game->battle, set.attempt->exit);
        play(set, 0, SECOND);
        play(set, i == 0 ? BREACH_RESTART : BREACH_JUMP, 1);
        assert_int_equal(sw_sim_status(set.sim).stage, i + 1);
    }
    assert_true(sw_sim_status(set.sim).score > 0);
}

TEST(a_guard_hears_what_it_cannot_see_and_warns_before_it_shoots)
{
    scene set = open_yard();
    const breach_guard_kind *thug = NAMED(set.game->tuning->guards, "thug");
    add_guard(set, "thug", 0, -7, SW_PI);
    play(set, 0, 2 * SECOND);
    assert_int_equal(count(set, "guard.alert"), 0);
    arm(set, "pistol", 1);
    play(set, BREACH_FIRE, 1);
    assert_int_equal(count(set, "guard.alert"), 1);
    assert_true(ticks_until(set, "guard.aim", 2 * SECOND) >= (int)(thug->reaction * SECOND) - 1);
    assert_near(ticks_until(set, "guard.pistol", 2 * SECOND), thug->telegraph * SECOND, 2);
}

TEST(a_guard_paths_round_a_wall_to_a_noise)
{
    scene set = open_yard();
    add_guard(set, "bruiser", -11.5f, -11.5f, SW_PI);
    set.body->motor.position = sw_v3(-14.5f, 0, -11.5f);
    arm(set, "pistol", 1);
    play(set, BREACH_FIRE, 1);
    assert_between(ticks_until(set, "guard.aim", 10 * SECOND), 2 * SECOND, 10 * SECOND);
}

/* Leaves the level's guard who stands nearest to `post`, and has it hear a player at `at`. Returns
 * the highest that it leaps before it lands, which it must do in the open and nearer to them. */
static float watch_leap(const char *level, sw_vec3 post, sw_vec3 at, float floor)
{
    scene set = open_level(level);
    sw_battle *battle = &set.game->battle;
    breach_guard *guard =
        sw_store_get(set.game->guards, sw_battle_nearest(battle, post, TEAM_MACHINES));
    SW_EACH (const sw_fighter, other, set.game->guards) {
        sw_world_despawn(battle->world, other == &guard->body ? (sw_entity){0} : other->entity);
    }
    sw_entity entity = guard->body.entity;
    sw_fighter_place(set.body, at, 0);
    sw_fighter_health(set.body)->shield = 60;
    breach_guards_hear(set.game, at, 0);
    float highest = 0;
    for (int tick = 0; count(set, "land") == 0; tick++) {
        assert_true(tick < 10 * SECOND);
        play(set, 0, 1);
        const sw_fighter *body = sw_store_get(set.game->guards, entity);
        highest = fmaxf(highest, body->motor.position.y);
        assert_true(sw_motor_fits(&(sw_motor){0.15f}, battle->physics,
                                  sw_vec3_raise(body->motor.position, 0.15f)));
        assert_true(body->motor.grounded || sw_names_equal(body->legs.clip, "jump") ||
                    sw_names_equal(body->legs.clip, "fall"));
    }
    sw_vec3 landing = sw_battle_position(battle, entity);
    assert_near(landing.y, floor, 0.15);
    assert_true(glms_vec3_distance(landing, at) < glms_vec3_distance(post, at));
    return highest;
}

TEST(guards_leap_down_from_a_deck_and_over_a_counter)
{
    assert_between(watch_leap("levels/breach_3", sw_v3(11, 9, 64), sw_v3(24, 8, 65), 8), 9.1, 10);
    assert_between(
        watch_leap("levels/breach_1", sw_v3(-6.5f, 4.2f, 74.5f), sw_v3(-5, 4.2f, 63.5f), 4.2f), 5.2,
        6);
}

/* A link that went through a door or a wall would join the rooms on its two sides. */
TEST(no_link_leads_past_a_shut_door)
{
    static const char *const levels[] = {"levels/breach_1", "levels/breach_2", "levels/breach_3"};
    for (int i = 0; i < SW_COUNT(levels); i++) {
        const sw_battle *battle = &open_level(levels[i]).game->battle;
        int gate = 0;
        SW_EACH_OF_TYPE (door, battle->level, "door") {
            sw_vec3 front = sw_vec3_along(door->position, sw_vec3_forward(door->yaw, 0), 1.2f);
            sw_vec3 back = sw_vec3_along(door->position, sw_vec3_forward(door->yaw, 0), -1.2f);
            assert_false(sw_nav_connected(battle->nav, front, back));
            assert_false(sw_nav_connected(battle->nav, back, front));
            sw_nav_set_gate(battle->nav, gate++, false);
            assert_true(sw_nav_connected(battle->nav, front, back));
        }
        assert_true(gate >= 9);
    }
}

TEST(a_fall_out_of_the_level_is_a_death)
{
    scene set = open_yard();
    sw_fighter_place(set.body, sw_v3(0, -15, 0), 0);
    ticks_until(set, "player.died", 2 * SECOND);
    ticks_until(set, "retry", SECOND);
    assert_int_equal(count(set, "player.died"), 1);
}

TEST(guards_take_turns_two_hits_kill_and_the_retry_takes_under_a_second)
{
    scene set = open_yard();
    for (int i = 0; i < 6; i++) {
        add_guard(set, "thug", (float)i - 2.5f, 8, FACING_PLAYER);
    }
    for (int tick = 0; count(set, "player.died") == 0; tick++) {
        assert_true(tick < 10 * SECOND);
        play(set, 0, 1);
        int shooting = 0;
        SW_EACH (breach_guard, guard, set.game->guards) {
            shooting += guard->body.act.id >= GUARD_AIMING;
        }
        assert_true(shooting <= (int)set.game->tuning->shooters.count.y);
    }
    assert_int_equal(count(set, "player.hurt"), 2);
    ticks_until(set, "retry", SECOND);
    assert_vec3_near(sw_sim_status(set.sim).player, sw_battle_start(&set.game->battle, 0, NULL),
                     0.01);
    assert_near(sw_health_share(sw_fighter_health(set.body)), 1, 0);
    assert_int_equal(set.attempt->ticks, 0);

    set.game->deaths = set.game->tuning->tries - 1;
    sw_fighter_health(set.body)->value = 0;
    play(set, 0, 1);
    assert_int_equal(sw_sim_status(set.sim).outcome, SW_LOST);
}

static sw_body deck_of(scene set, const sw_mover *lift)
{
    return sw_physics_body_of(set.game->battle.physics, lift->entity);
}

TEST(a_lift_carries_the_player_without_jitter_and_comes_back_for_them)
{
    scene set = open_level("levels/breach_2");
    const sw_mover *lift = sw_store_next(set.game->battle.movers, NULL);
    sw_motor *motor = &set.body->motor;
    motor->position = lift->desc.place.position;
    ticks_until(set, "lift", SECOND);
    while (lift->share < 1) {
        float before = motor->position.y;
        play(set, 0, 1);
        assert_true(motor->grounded && motor->position.y >= before);
        assert_near(
            motor->position.y,
            sw_physics_state(set.game->battle.physics, deck_of(set, lift)).transform.position.y,
            0.03);
    }
    *motor = (sw_motor){.position = sw_battle_start(&set.game->battle, 0, NULL)};
    play(set, 0, 3 * SECOND);
    assert_near(lift->share, 0, 0);
}

TEST(a_jump_clears_a_lift_as_it_does_the_floor_whichever_way_the_lift_goes)
{
    for (int sinking = 0; sinking <= 1; sinking++) {
        scene set = open_level("levels/breach_2");
        sw_mover *lift = sw_store_next(set.game->battle.movers, NULL);
        sw_motor *motor = &set.body->motor;
        motor->position = lift->desc.place.position;
        ticks_until(set, "lift", SECOND);
        play(set, 0, sinking ? 4 * SECOND : 0);
        lift->ridden = !sinking;
        while (fabsf(lift->share - 0.5f) > 0.2f) {
            play(set, 0, 1);
        }
        float highest = 0;
        int ticks = 0;
        for (play(set, BREACH_JUMP, 1); !motor->grounded && ticks < 2 * SECOND; ticks++) {
            play(set, 0, 1);
            sw_body_state deck = sw_physics_state(set.game->battle.physics, deck_of(set, lift));
            highest = fmaxf(highest, motor->position.y - deck.transform.position.y);
        }
        assert_int_equal(motor->ground.id, deck_of(set, lift).id);
        assert_between(highest, 0.7, 1.6);
    }
}

TEST(a_hundred_restarts_leak_nothing)
{
    scene set = open_level("levels/breach_1");
    size_t used = 0;
    int bodies = sw_physics_count(set.game->battle.physics);
    for (int i = 0; i < 100; i++) {
        set.body->motor.position.z = 8.5f;
        play(set, BREACH_KICK, i % 10 ? 1 : SECOND / 2);
        play(set, 0, 12);
        play(set, BREACH_RESTART, 1);
        used = i == 0 ? sw_arena_used(sw_sim_arena(set.sim)) : used;
        assert_int_equal(sw_arena_used(sw_sim_arena(set.sim)), used);
        assert_int_equal(sw_physics_count(set.game->battle.physics), bodies);
    }
    assert_int_equal(count(set, "retry"), 100);
    assert_true(count(set, "door.kicked") >= 10);
}

TEST(a_seed_is_one_run_whoever_watches)
{
    scene first = open_level("levels/breach_3");
    scene second = open_level("levels/breach_3");
    sw_snapshot *snapshot = run_snapshot(second.sim);
    snapshot->debug = true;
    for (int tick = 0; tick < 5 * SECOND; tick++) {
        sw_command command = sw_sim_bot_for(first.sim, 0);
        sw_sim_tick(first.sim, &command);
        sw_sim_tick(second.sim, &command);
        sw_sim_snapshot(second.sim, snapshot);
    }
    assert_int_equal(sw_sim_hash(first.sim, NULL), sw_sim_hash(second.sim, NULL));
    second.game->player.rounds++;
    assert_int_not_equal(sw_sim_hash(first.sim, NULL), sw_sim_hash(second.sim, NULL));
}

TEST(two_loads_of_a_save_go_on_alike_on_every_level_and_win)
{
    sw_sim *sim = run_start(&breach_mode, (sw_setup){.seed = 2});
    for (int i = 0; sw_sim_status(sim).outcome == SW_RUNNING; i++) {
        assert_true(i < 30);
        sw_sim *twin = run_reload(sim);
        sim = run_reload(sim);
        run_bot(twin, 571);
        run_bot(sim, 571);
        assert_int_equal(sw_sim_hash(twin, NULL), sw_sim_hash(sim, NULL));
    }
    assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
    assert_contains(sw_snapshot_gauge(run_snapshot(sim), "split_1")->text, "Gold" SW_THEN "  0:");
}

TEST(a_save_whose_guards_have_no_bodies_does_not_crash)
{
    sw_sim *sim = open_level("levels/yard").sim;
    sw_error error = {0};
    sw_savegame *save = sw_savegame_take(test_arena(), sim, NULL, &error);
    assert_ok(save, &error);
    int renamed = 0;
    for (size_t i = 0; i + sizeof "body" <= save->fields.size; i++) {
        if (memcmp(save->fields.data + i, "body", sizeof "body") == 0) {
            save->fields.data[i] = 'B';
            renamed++;
        }
    }
    assert_true(renamed > 1);
    assert_ok(sw_savegame_load(save, sim, &error), &error);
    run_bot(sim, SECOND);
    assert_int_equal(sw_sim_ticks(sim), SECOND);
}

TEST(progress_carries_times_and_medals_follow_them)
{
    sw_setup setup = {.start = 3};
    sw_setup_set(&setup, "ticks_1", SECOND + 15);
    sw_setup_set(&setup, "ticks_2", 125 * SECOND);
    sw_sim *sim = run_start(&breach_mode, setup);
    assert_string_equal(sw_snapshot_gauge(run_snapshot(sim), "split_1")->text,
                        "Gold" SW_THEN "  0:01.25");
    assert_string_equal(sw_snapshot_gauge(run_snapshot(sim), "split_2")->text,
                        "Bronze" SW_THEN "  2:05.00");
    sw_setup saved = {0};
    breach_mode.progress(sw_sim_state(sim), &saved);
    assert_int_equal(sw_setup_get(&saved, "ticks_2", 0), 125 * SECOND);
}

static void assert_refused(sw_setup setup, const char *overlay, const char *words)
{
    sw_error error = {0};
    sw_sim_desc desc = {&breach_mode, run_content(overlay), setup};
    assert_null(sw_sim_create(test_arena(), &desc, &error));
    assert_contains(error.message, words);
}

TEST(bad_setups_and_tuning_are_refused)
{
    assert_refused((sw_setup){.start = 4}, NULL, "levels 1 to 3");
    assert_refused((sw_setup){.level = "models/breach_lift"}, NULL, "enemy_spawn or exit");
    assert_refused((sw_setup){.parameters = {{"difficulty", 3}}, .parameter_count = 1}, NULL,
                   "difficulty");
    assert_refused((sw_setup){.start = 2, .parameters = {{"ticks_1", NAN}}, .parameter_count = 1},
                   NULL, "ticks_1");
    test_write("mod/breach/tuning.json",
               "{\"guns\": [{\"name\": \"a\", \"title\": \"A\", \"model\": \"models/breach_smg\","
               "\"ability\": \"pistle\", \"rounds\": 1, \"recoil\": 1}]}");
    assert_refused((sw_setup){0}, test_scratch("mod"), "pistol");
}

TEST_MAIN(RUN(the_bot_wins_with_doors_props_guns_and_lifts), RUN(doing_nothing_loses),
          RUN(a_kick_opens_any_door_that_the_prompt_shows_for),
          RUN(a_door_stops_the_player_until_it_is_kicked_through_a_guard),
          RUN(a_kicked_guard_takes_the_one_behind_it_and_makes_a_chain),
          RUN(barrels_explode_when_shot_or_kicked_into_something),
          RUN(a_gun_runs_dry_is_thrown_and_is_replaced_by_the_victims),
          RUN(a_better_gun_takes_the_place_of_a_loaded_one_and_a_lesser_never_does),
          RUN(no_kicked_door_stays_in_the_way),
          RUN(a_cleared_level_can_be_tried_again_and_only_the_last_try_counts),
          RUN(a_guard_hears_what_it_cannot_see_and_warns_before_it_shoots),
          RUN(a_guard_paths_round_a_wall_to_a_noise),
          RUN(guards_leap_down_from_a_deck_and_over_a_counter), RUN(no_link_leads_past_a_shut_door),
          RUN(a_fall_out_of_the_level_is_a_death),
          RUN(two_loads_of_a_save_go_on_alike_on_every_level_and_win),
          RUN(guards_take_turns_two_hits_kill_and_the_retry_takes_under_a_second),
          RUN(a_lift_carries_the_player_without_jitter_and_comes_back_for_them),
          RUN(a_jump_clears_a_lift_as_it_does_the_floor_whichever_way_the_lift_goes),
          RUN(a_hundred_restarts_leak_nothing), RUN(a_seed_is_one_run_whoever_watches),
          RUN(a_save_whose_guards_have_no_bodies_does_not_crash),
          RUN(progress_carries_times_and_medals_follow_them),
          RUN(bad_setups_and_tuning_are_refused))
