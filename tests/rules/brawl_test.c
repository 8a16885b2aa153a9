/* Brawl's moves, items and enemies, one situation at a time. */
#include "rules/run.h"

#include <swarf/names.h>

#include "modes/brawl/rules/game.h"

#define EAST (SW_PI / 2)
#define NAMED(list, name) (&(list).items[sw_names_find((name), SW_ITEMS(list))])

typedef struct bout {
    sw_sim *sim;
    brawl_game *game;
    brawl_fighter *hero;
} bout;

/* What replaces the rules of the director's tokens. Grab tokens rest for longer than a test. */
#define NO_ATTACKS "\"attack\": {\"count\": [0, 0], \"cooldown\": [1, 1]},"
#define NO_GRABS "\"grab\": {\"count\": [0, 0], \"cooldown\": [1, 1]},"
#define ONE_GRAB "\"grab\": {\"count\": [1, 1], \"cooldown\": [99, 99]},"

/* The middle of the first room, with no furniture, no waves and the player facing east. */
static bout room_with(uint64_t seed, const char *tokens)
{
    const char *campaign = sw_file_read_text(
        test_arena(), test_source("content/brawl/campaign.json"), SW_JSON_MAX_FILE, NULL);
    test_write("tokens/brawl/campaign.json", tokens
                                                 ? sw_arena_format(test_arena(), "{%s%s", tokens,
                                                                   strstr(campaign, "\"patience\""))
                                                 : campaign);
    sw_sim_desc desc = {&brawl_mode, run_content(test_scratch("tokens")), {.seed = seed}};
    sw_error error = {0};
    sw_sim *sim = sw_sim_create(test_arena(), &desc, &error);
    assert_ok(sim, &error);
    brawl_game *game = sw_sim_state(sim);
    game->floor.wait = INFINITY;
    SW_EACH (brawl_item, item, game->items) {
        sw_world_despawn(game->battle.world, sw_store_owner(game->items, item));
    }
    sw_world_flush(game->battle.world);
    brawl_fighter *hero = &game->players[0].hero;
    sw_fighter_place(&hero->body, sw_nav_nearest(game->battle.nav, sw_v3(0, 0, 0.8f)), EAST);
    return (bout){sim, game, hero};
}

static bout empty_room(uint64_t seed)
{
    return room_with(seed, NO_ATTACKS NO_GRABS);
}

static sw_vec3 beside(const bout *it, float east, float south)
{
    return glms_vec3_add(it->hero->body.motor.position, sw_v3(east, 0, south));
}

static brawl_fighter *add_enemy(const bout *it, const char *kind, float east, float south)
{
    brawl_fighter *enemy = brawl_enemy_spawn(it->game, NAMED(it->game->tuning->cast->enemies, kind),
                                             beside(it, east, south));
    brawl_begin(enemy, ACTION_FREE);
    return enemy;
}

/* One that gets no token, stands still and outlasts any chain. */
static brawl_fighter *add_dummy(const bout *it, const char *kind, float east, float south)
{
    brawl_fighter *dummy = add_enemy(it, kind, east, south);
    dummy->body.desc.speed = sw_nonzero(0);
    dummy->body.desc.acceleration = 0;
    sw_health_add(it->game->battle.healths, dummy->body.entity, 1000);
    return dummy;
}

static sw_entity add_item(const bout *it, const char *kind, float east, float south)
{
    return brawl_item_place(it->game, NAMED(it->game->tuning->cast->items, kind),
                            beside(it, east, south), 0);
}

static void wait_ticks(const bout *it, int ticks)
{
    run_command(it->sim, (sw_command){0}, ticks);
}

static void tap(const bout *it, uint32_t button)
{
    run_command(it->sim, (sw_command){.buttons = button}, 1);
    wait_ticks(it, 1);
}

static bool wait_for(const bout *it, const char *event, int ticks)
{
    int64_t before = sw_sim_count(it->sim, event);
    while (ticks-- > 0 && sw_sim_count(it->sim, event) == before) {
        sw_sim_tick(it->sim, &(sw_command){0});
    }
    return sw_sim_count(it->sim, event) > before;
}

/* Returns the state that the debug view writes under an enemy. */
static const char *state_label(const bout *it, const brawl_fighter *enemy)
{
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    seen->debug = true;
    sw_sim_snapshot(it->sim, seen);
    for (int i = 0; i < seen->label_count; i++) {
        if (glms_vec3_eqv(seen->labels[i].position, enemy->body.motor.position)) {
            return seen->labels[i].text;
        }
    }
    return "";
}

static float lost(const brawl_fighter *fighter)
{
    const sw_health *life = sw_fighter_health(&fighter->body);
    return life->max - life->value;
}

static void begin_move(const bout *it, brawl_fighter *enemy, const char *move)
{
    brawl_strike(enemy, NAMED(it->game->tuning->moves, move), it->hero->body.entity);
}

static void wait_until_due(const bout *it, const brawl_fighter *enemy, float seconds)
{
    while (enemy->move && brawl_due(enemy) > seconds) {
        wait_ticks(it, 1);
    }
}

TEST(every_chain_lands_each_blow_and_ends_in_its_finisher)
{
    static const char *const chains[][2] = {{"LLLL", "whirl"},   {"LH", "uppercut"},
                                            {"LLH", "dropkick"}, {"LLLH", "pound"},
                                            {"HH", "uppercut"},  {"HLL", "whirl"}};
    for (int i = 0; i < SW_COUNT(chains); i++) {
        bout it = empty_room(1);
        const brawl_fighter *dummy = add_dummy(&it, "clerk", 2.5f, 0);
        /* Each press comes during the wind-up of the blow before, so only the buffer keeps it. */
        for (const char *press = chains[i][0]; *press; press++) {
            tap(&it, *press == 'L' ? BRAWL_LIGHT : BRAWL_HEAVY);
            while (it.game->players[0].buffered > 0) {
                wait_ticks(&it, 1);
            }
        }
        assert_true(wait_for(&it, "combo", 60));
        assert_string_equal(it.hero->move->name, chains[i][1]);
        assert_int_equal(it.game->bout.combo, strlen(chains[i][0]));
        assert_int_equal(dummy->body.act.id, ACTION_FALL);
    }
}

TEST(a_blow_lands_only_while_active_once_and_where_the_limb_is)
{
    bout it = empty_room(1);
    const brawl_fighter *ahead = add_dummy(&it, "clerk", 1.1f, 0);
    const brawl_fighter *behind = add_dummy(&it, "clerk", -1.1f, 0);
    tap(&it, BRAWL_HEAVY);
    const brawl_move *move = it.hero->move;
    assert_true(wait_for(&it, "hit.heavy", 60));
    assert_between(it.hero->body.act.time, (double)move->start, (double)move->end + 0.02);
    float frozen = it.hero->body.act.time;
    wait_ticks(&it, move->stop);
    assert_near(it.hero->body.act.time, frozen, 0);
    wait_ticks(&it, 60);
    assert_near(lost(ahead), move->damage, 0.01);
    assert_near(lost(behind), 0, 0);
}

TEST(the_lock_follows_the_stick_and_the_lunge_closes_the_gap)
{
    bout it = empty_room(1);
    const brawl_fighter *near = add_dummy(&it, "clerk", 1.5f, 0);
    const brawl_fighter *far = add_dummy(&it, "clerk", -2.8f, 1.2f);
    sw_command west = {.buttons = BRAWL_LIGHT};
    sw_command_set_world_move(&west, sw_v3(-1, 0, 0), 0);
    run_command(it.sim, west, 1);
    assert_true(wait_for(&it, "hit", 20));
    assert_true(lost(far) > 0 && lost(near) == 0);
}

static bool ground_is_marked(const bout *it, const brawl_fighter *enemy)
{
    const sw_snapshot *seen = run_snapshot(it->sim);
    bool marked = false;
    for (const sw_actor *at = seen->actors; at < seen->actors + seen->actor_count; at++) {
        marked |= at->id == sw_actor_id(enemy->body.entity.id, "warning", 0) &&
                  sw_vec3_ground_distance(at->position, enemy->body.motor.position) < 2 &&
                  at->position.y < 0.2f;
    }
    return marked;
}

TEST(every_enemy_move_is_announced_hurts_and_can_be_dodged)
{
    const brawl_cast *cast = empty_room(1).game->tuning->cast;
    for (int kind = 0; kind < cast->enemies.count; kind++) {
        const brawl_kind *each = &cast->enemies.items[kind];
        for (int i = 0; i < 2 * each->moves.count; i++) {
            bout it = empty_room(1);
            brawl_fighter *enemy = add_dummy(&it, each->name, 2, 0);
            bool dodges = i % 2;
            begin_move(&it, enemy, each->moves.items[i / 2]->name);
            assert_true(brawl_due(enemy) >= 0.5f);
            assert_string_equal(
                sw_snapshot_actor(run_snapshot(it.sim), enemy->body.entity.id)->marker,
                enemy->move->unblockable ? "dodge" : "counter");
            assert_true(ground_is_marked(&it, enemy));
            wait_until_due(&it, enemy, 0.2f);
            sw_command roll = {.buttons = dodges ? BRAWL_DODGE : 0};
            sw_command_set_world_move(&roll, sw_v3(0, 0, dodges ? 1 : 0), 0);
            run_command(it.sim, roll, 1);
            assert_int_equal(wait_for(&it, "player.hurt", 60), !dodges);
        }
    }
}

TEST(the_roll_is_carried_by_its_clip_as_far_as_its_speed_says)
{
    bout it = empty_room(1);
    sw_vec3 start = beside(&it, 0, 0);
    tap(&it, BRAWL_DODGE);
    assert_true(it.hero->body.act.root_motion > 0);
    wait_ticks(&it, 40);
    assert_near(beside(&it, 0, 0).x - start.x, it.game->hero->dodge_speed * 20 * SW_TICK, 0.01);
}

TEST(a_head_caves_in_as_health_runs_out)
{
    bout it = empty_room(1);
    brawl_fighter *clerk = add_enemy(&it, "clerk", 3.5f, 0);
    sw_fighter_health(&clerk->body)->value /= 4;
    const sw_snapshot *seen = run_snapshot(it.sim);
    const sw_actor *actor = sw_snapshot_actor(seen, clerk->body.entity.id);
    const sw_actor_value *values = &seen->values[actor->first_value];
    int index = sw_actor_value_find(values, actor->value_count, SW_VALUE_MORPH, "crushed");
    assert_true(index < actor->value_count);
    assert_near(values[index].numbers[0], 0.75, 1e-6);
}

TEST(a_counter_needs_timing_and_fails_against_a_heavy_blow)
{
    static const struct {
        const char *move;
        float early;
        bool works;
    } tries[] = {{"swing", 0.2f, true}, {"swing", 0.6f, false}, {"smash", 0.2f, false}};
    for (int i = 0; i < SW_COUNT(tries); i++) {
        bout it = empty_room(1);
        brawl_fighter *guard = add_dummy(&it, "guard", -2, 0);
        begin_move(&it, guard, tries[i].move);
        wait_until_due(&it, guard, tries[i].early);
        tap(&it, BRAWL_COUNTER);
        wait_ticks(&it, 70);
        assert_int_equal(lost(it.hero) == 0, tries[i].works);
        assert_int_equal(lost(guard) > 0, tries[i].works);
    }
}

TEST(a_flying_body_bowls_over_those_behind_it)
{
    bout it = empty_room(1);
    add_dummy(&it, "clerk", 1.2f, 0);
    const brawl_fighter *behind = add_dummy(&it, "clerk", 4, 0);
    brawl_strike(it.hero, NAMED(it.game->tuning->moves, "dropkick"), (sw_entity){0});
    wait_ticks(&it, 60);
    assert_int_equal(behind->body.act.id, ACTION_FALL);
    assert_between(lost(behind), 1, 10);
}

TEST(a_guard_stops_light_blows_and_breaks_under_heavy_ones)
{
    bout it = empty_room(1);
    brawl_fighter *guard = add_dummy(&it, "guard", 1.5f, 0);
    brawl_begin(guard, ACTION_BLOCK);
    tap(&it, BRAWL_LIGHT);
    assert_true(wait_for(&it, "block", 20));
    assert_near(lost(guard), 0, 0);
    tap(&it, BRAWL_HEAVY);
    assert_true(wait_for(&it, "guard.broken", 30));
    assert_true(lost(guard) > 0);
}

TEST(thrown_furniture_hits_and_breaks_and_the_victim_becomes_a_ragdoll)
{
    static const char *const kinds[] = {"monitor", "chair", "mug", "parcel"};
    for (int i = 0; i < SW_COUNT(kinds); i++) {
        bout it = empty_room(1);
        sw_entity item = add_item(&it, kinds[i], 1, 0);
        tap(&it, BRAWL_GRAB);
        wait_ticks(&it, 25);
        assert_string_equal(it.hero->held->name, kinds[i]);
        assert_false(sw_world_alive(it.game->battle.world, item));
        brawl_fighter *clerk = add_enemy(&it, "clerk", 3.5f, 0);
        sw_entity victim = clerk->body.entity;
        sw_fighter_health(&clerk->body)->value = 1;
        tap(&it, BRAWL_GRAB);
        assert_true(wait_for(&it, "kill", 60));
        assert_int_equal(sw_sim_count(it.sim, "item.broken"), 1);
        assert_int_equal(sw_store_count(it.game->items), 0);
        wait_ticks(&it, 150);
        const sw_actor *ragdoll = sw_snapshot_actor(run_snapshot(it.sim), victim.id);
        assert_true(ragdoll && ragdoll->joint_pose_count > 0);
    }
}

TEST(idle_enemies_spread_round_the_player_and_face_it)
{
    bout it = empty_room(1);
    const brawl_fighter *crowd[4];
    for (int i = 0; i < SW_COUNT(crowd); i++) {
        crowd[i] = add_enemy(&it, "clerk", 5, (float)i - 2);
    }
    wait_ticks(&it, 600);
    sw_vec3 lean = {0};
    for (int i = 0; i < SW_COUNT(crowd); i++) {
        sw_vec3 inwards = sw_fighter_towards(&crowd[i]->body, it.hero->body.motor.position);
        assert_string_equal(state_label(&it, crowd[i]), "idle");
        assert_near(glms_vec3_distance(crowd[i]->body.motor.position, it.hero->body.motor.position),
                    crowd[i]->kind->distance, 0.7);
        assert_true(glms_vec3_dot(inwards, sw_vec3_forward(crowd[i]->body.yaw, 0)) > 0.95f);
        lean = sw_vec3_along(lean, inwards, 1.0f / SW_COUNT(crowd));
    }
    assert_between(glms_vec3_norm(lean), 0, 0.5);
    assert_near(lost(it.hero), 0, 0);
}

TEST(coming_close_hands_over_the_token_to_strike_block_or_dodge)
{
    int reactions[ACTION_DIE + 1] = {0};
    for (uint64_t seed = 1; seed <= 24; seed++) {
        bout it = room_with(seed, NULL);
        const brawl_fighter *far = add_enemy(&it, "clerk", -6, 0);
        wait_ticks(&it, 2);
        assert_int_equal(sw_director_token(it.game->director, far->body.entity), TOKEN_ATTACK);
        const brawl_fighter *near = add_enemy(&it, "clerk", 1.6f, 0);
        tap(&it, BRAWL_HEAVY);
        assert_int_equal(sw_director_token(it.game->director, near->body.entity), TOKEN_ATTACK);
        reactions[near->body.act.id]++;
    }
    assert_true(reactions[ACTION_STRIKE] && reactions[ACTION_BLOCK] && reactions[ACTION_DODGE]);
}

TEST(a_throw_that_hurts_passes_the_grab_token_on)
{
    bout it = room_with(1, NO_ATTACKS ONE_GRAB);
    for (int side = -1; side <= 1; side += 2) {
        add_enemy(&it, "clerk", 3.5f * (float)side, 0);
        add_item(&it, "monitor", 5.0f * (float)side, 1);
    }
    assert_true(wait_for(&it, "player.hurt", 400));
    wait_ticks(&it, 10);
    assert_int_equal(sw_sim_count(it.sim, "token.grab"), 2);

    sw_snapshot *seen = sw_snapshot_create(test_arena());
    seen->debug = true;
    sw_sim_snapshot(it.sim, seen);
    assert_string_equal(seen->labels[0].text, "GRAB TOKEN");
}

TEST(a_grabber_idles_with_no_item_or_when_it_is_taken_first)
{
    bout it = room_with(1, NO_ATTACKS ONE_GRAB);
    const brawl_fighter *clerk = add_enemy(&it, "clerk", 4.5f, 0);
    assert_false(wait_for(&it, "token.grab", 60));
    add_item(&it, "mug", -1, 0);
    assert_true(wait_for(&it, "token.grab", 10));
    assert_string_equal(state_label(&it, clerk), "pick up");
    tap(&it, BRAWL_GRAB);
    wait_ticks(&it, 20);
    assert_string_equal(it.hero->held->name, "mug");
    assert_string_equal(state_label(&it, clerk), "idle");
}

TEST(a_counter_catches_what_is_thrown)
{
    bout it = room_with(1, NO_ATTACKS ONE_GRAB);
    add_enemy(&it, "clerk", 3.5f, 0);
    add_item(&it, "chair", 4.5f, 0);
    assert_true(wait_for(&it, "item.thrown", 300));
    tap(&it, BRAWL_COUNTER);
    assert_true(wait_for(&it, "item.caught", 30));
    assert_string_equal(it.hero->held->name, "chair");
}

TEST(a_clean_varied_room_outranks_a_dull_or_a_bruising_one)
{
    bout it = empty_room(1);
    it.game->bout.enemies = 4;
    brawl_score_landed(it.game, 10, glms_vec3_zero());
    static const char *const finishers[] = {"whirl", "whirl", "whirl", "whirl", "pound", "riposte"};
    for (int i = 0; i < SW_COUNT(finishers); i++) {
        brawl_score_rank(it.game);
        assert_string_equal(it.game->rank, "A");
        brawl_score_trick(it.game, NAMED(it.game->tuning->moves, finishers[i]));
    }
    brawl_score_trick(it.game, NULL);
    brawl_score_rank(it.game);
    assert_string_equal(it.game->rank, "S");
    for (int i = 0; i < 8; i++) {
        sw_fighter_health(&it.hero->body)->shield = 0;
        brawl_hit(it.game, &(sw_hit){sw_target_of_entity(it.hero->body.entity), .damage = 10});
        brawl_score_landed(it.game, 10, glms_vec3_zero());
    }
    assert_int_equal(it.game->bout.combo, 1);
    brawl_score_rank(it.game);
    assert_string_equal(it.game->rank, "B");
}

TEST(a_room_ends_whatever_the_player_keeps_pressing)
{
    static const uint32_t buttons[] = {BRAWL_LIGHT, BRAWL_HEAVY, BRAWL_DODGE, BRAWL_COUNTER};
    for (int i = 0; i < SW_COUNT(buttons); i++) {
        bout it = empty_room(1);
        tap(&it, buttons[i]);
        it.game->floor.phase = PHASE_FIGHT;
        it.game->floor.wave = it.game->floor.plan->rooms.items[0].waves.count;
        it.game->floor.wait = 1;
        for (int press = 0; press < SW_TICK_RATE; press++) {
            tap(&it, buttons[i]);
        }
        assert_int_equal(sw_sim_count(it.sim, "rank"), 1);
    }
}

TEST(the_staff_go_down_with_their_boss)
{
    bout it = empty_room(1);
    sw_fighter_health(&add_dummy(&it, "chairman", 1.6f, 0)->body)->value = 1;
    it.game->bout.left = 3;
    add_enemy(&it, "guard", -5, 0);
    add_enemy(&it, "closer", -5, 2);
    tap(&it, BRAWL_LIGHT);
    assert_true(wait_for(&it, "boss.defeated", 30));
    assert_int_equal(sw_sim_count(it.sim, "kill"), 3);
    assert_int_equal(sw_sim_count(it.sim, "last.blow"), 1);
}

static const char *refusal(sw_setup setup, const char *overlay)
{
    sw_error *error = SW_NEW(test_arena(), sw_error);
    assert_null(sw_sim_create(
        test_arena(),
        &(sw_sim_desc){.mode = &brawl_mode, .content = run_content(overlay), .setup = setup},
        error));
    return error->message;
}

TEST(bad_setups_and_content_are_refused)
{
    assert_contains(refusal((sw_setup){.start = 4}, NULL), "floors 1 to 3");
    assert_contains(
        refusal((sw_setup){.parameters = {{"difficulty", 3}}, .parameter_count = 1}, NULL),
        "difficulty");
    assert_contains(refusal((sw_setup){.parameters = {{"score", NAN}}, .parameter_count = 1}, NULL),
                    "score");
    test_write("mod/brawl/moves.json",
               "{\"moves\": {\"jab\": {\"joint\": \"hand.L\", \"start\": 0.1, \"end\": 0.2, "
               "\"seconds\": 0.3, \"reach\": 1, \"light\": \"jib\"}}}");
    assert_contains(refusal((sw_setup){0}, test_scratch("mod")), "jib");
    assert_contains(refusal((sw_setup){0}, test_scratch("mod")), "moves.jab.light");
}

TEST_MAIN(RUN(every_chain_lands_each_blow_and_ends_in_its_finisher),
          RUN(a_blow_lands_only_while_active_once_and_where_the_limb_is),
          RUN(the_lock_follows_the_stick_and_the_lunge_closes_the_gap),
          RUN(every_enemy_move_is_announced_hurts_and_can_be_dodged),
          RUN(the_roll_is_carried_by_its_clip_as_far_as_its_speed_says),
          RUN(a_head_caves_in_as_health_runs_out),
          RUN(a_counter_needs_timing_and_fails_against_a_heavy_blow),
          RUN(a_flying_body_bowls_over_those_behind_it),
          RUN(a_guard_stops_light_blows_and_breaks_under_heavy_ones),
          RUN(thrown_furniture_hits_and_breaks_and_the_victim_becomes_a_ragdoll),
          RUN(idle_enemies_spread_round_the_player_and_face_it),
          RUN(coming_close_hands_over_the_token_to_strike_block_or_dodge),
          RUN(a_throw_that_hurts_passes_the_grab_token_on),
          RUN(a_grabber_idles_with_no_item_or_when_it_is_taken_first),
          RUN(a_counter_catches_what_is_thrown),
          RUN(a_clean_varied_room_outranks_a_dull_or_a_bruising_one),
          RUN(a_room_ends_whatever_the_player_keeps_pressing),
          RUN(the_staff_go_down_with_their_boss), RUN(bad_setups_and_content_are_refused))
