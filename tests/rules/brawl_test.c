/* Brawl's moves, items and enemies, one situation at a time. */
#include "rules/run.h"

#include "modes/brawl/rules/game.h"

#define EAST (SW_PI / 2)

typedef struct bout {
    sw_sim *sim;
    brawl_game *game;
    brawl_fighter *hero;
} bout;

/* The middle of the first room, with no furniture, no waves and the player facing east. */
static bout empty_room(uint64_t seed)
{
    sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = seed});
    brawl_game *game = sw_sim_state(sim);
    game->floor.wait = INFINITY;
    SW_EACH (brawl_item, item, game->items) {
        sw_world_despawn(game->fight.world, sw_store_owner(game->items, item));
    }
    sw_world_flush(game->fight.world);
    brawl_fighter *hero = brawl_hero(game);
    hero->position = sw_nav_nearest(game->floor.nav, sw_v3(0, 0, 0.8f));
    hero->yaw = EAST;
    return (bout){sim, game, hero};
}

static sw_vec3 beside(const bout *it, float east, float south)
{
    return glms_vec3_add(it->hero->position, sw_v3(east, 0, south));
}

static brawl_fighter *add_enemy(const bout *it, const char *kind, float east, float south)
{
    brawl_fighter *enemy = brawl_enemy_spawn(it->game, brawl_tuning_enemy(&it->game->tuning, kind),
                                             beside(it, east, south));
    brawl_fighter_begin(enemy, ACTION_FREE);
    return enemy;
}

/* A body with no mind, which stands still and outlasts any chain. */
static brawl_fighter *add_dummy(const bout *it, const char *kind, float east, float south)
{
    brawl_fighter *dummy = add_enemy(it, kind, east, south);
    sw_store_remove(it->game->enemies, dummy->entity);
    sw_health_add(it->game->fight.healths, dummy->entity, 1000);
    return dummy;
}

static sw_entity add_item(const bout *it, const char *kind, float east, float south)
{
    return brawl_item_place(it->game, brawl_tuning_item(&it->game->tuning, kind),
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

static float lost(const bout *it, const brawl_fighter *fighter)
{
    const sw_health *life = brawl_fighter_health(it->game, fighter);
    return life->max - life->value;
}

static void begin_move(const bout *it, brawl_fighter *enemy, const char *move)
{
    brawl_strike_begin(it->game, enemy, brawl_tuning_move(&it->game->tuning, move),
                       it->hero->entity);
}

static void wait_until_due(const bout *it, const brawl_fighter *enemy, float seconds)
{
    while (enemy->move && brawl_strike_due(enemy) > seconds) {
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
            while (it.game->player.buffered > 0) {
                wait_ticks(&it, 1);
            }
        }
        assert_true(wait_for(&it, "combo", 60));
        assert_string_equal(it.hero->move->name, chains[i][1]);
        assert_int_equal(it.game->score.hits, strlen(chains[i][0]));
        assert_int_equal(dummy->action, ACTION_FALL);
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
    assert_between(it.hero->time, (double)move->start, (double)move->end + 0.02);
    float frozen = it.hero->time;
    wait_ticks(&it, move->stop);
    assert_near(it.hero->time, frozen, 0);
    wait_ticks(&it, 60);
    assert_near(lost(&it, ahead), move->damage, 0.01);
    assert_near(lost(&it, behind), 0, 0);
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
    assert_true(lost(&it, far) > 0 && lost(&it, near) == 0);
}

static bool ground_is_marked(const bout *it, const brawl_fighter *enemy)
{
    const sw_snapshot *seen = run_snapshot(it->sim);
    bool marked = false;
    for (const sw_actor *at = seen->actors; at < seen->actors + seen->actor_count; at++) {
        marked |= at->id != enemy->entity.id && (at->id & enemy->entity.id) == enemy->entity.id &&
                  sw_vec3_ground_distance(at->position, enemy->position) < 2 &&
                  at->position.y < 0.2f;
    }
    return marked;
}

TEST(every_enemy_move_is_announced_hurts_and_can_be_dodged)
{
    const brawl_cast_file *cast = empty_room(1).game->tuning.cast;
    for (int kind = 0; kind < cast->enemies.count; kind++) {
        const brawl_kind *each = &cast->enemies.items[kind];
        for (int i = 0; i < 2 * each->moves.count; i++) {
            bout it = empty_room(1);
            brawl_fighter *enemy = add_dummy(&it, each->name, 2, 0);
            bool dodges = i % 2;
            begin_move(&it, enemy, each->moves.items[i / 2]);
            assert_true(brawl_strike_due(enemy) >= 0.5f);
            assert_string_equal(sw_snapshot_actor(run_snapshot(it.sim), enemy->entity.id)->marker,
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
        assert_int_equal(lost(&it, it.hero) == 0, tries[i].works);
        assert_int_equal(lost(&it, guard) > 0, tries[i].works);
    }
}

TEST(a_guard_stops_light_blows_and_breaks_under_heavy_ones)
{
    bout it = empty_room(1);
    brawl_fighter *guard = add_dummy(&it, "guard", 1.5f, 0);
    brawl_fighter_begin(guard, ACTION_BLOCK);
    tap(&it, BRAWL_LIGHT);
    assert_true(wait_for(&it, "block", 20));
    assert_near(lost(&it, guard), 0, 0);
    tap(&it, BRAWL_HEAVY);
    assert_true(wait_for(&it, "guard.broken", 30));
    assert_true(lost(&it, guard) > 0);
}

TEST(thrown_furniture_hits_and_breaks_and_the_victim_becomes_a_ragdoll)
{
    static const char *const kinds[] = {"monitor", "chair", "mug", "parcel"};
    for (int i = 0; i < SW_COUNT(kinds); i++) {
        bout it = empty_room(1);
        sw_entity item = add_item(&it, kinds[i], 1, 0);
        tap(&it, BRAWL_GRAB);
        wait_ticks(&it, 25);
        assert_int_equal(it.hero->held.id, item.id);
        brawl_fighter *clerk = add_enemy(&it, "clerk", 3.5f, 0);
        sw_entity victim = clerk->entity;
        brawl_fighter_health(it.game, clerk)->value = 1;
        tap(&it, BRAWL_GRAB);
        assert_true(wait_for(&it, "kill", 60));
        assert_false(sw_world_alive(it.game->fight.world, item));
        wait_ticks(&it, 150);
        const sw_actor *ragdoll = sw_snapshot_actor(run_snapshot(it.sim), victim.id);
        assert_true(ragdoll && ragdoll->joint_pose_count > 0);
    }
}

TEST(idle_enemies_spread_round_the_player_and_face_it)
{
    bout it = empty_room(1);
    it.game->director =
        sw_director_create(test_arena(), &(sw_director_desc){.world = it.game->fight.world,
                                                             .random = it.game->fight.random});
    const brawl_fighter *crowd[4];
    for (int i = 0; i < SW_COUNT(crowd); i++) {
        crowd[i] = add_enemy(&it, "clerk", 5, (float)i - 2);
    }
    wait_ticks(&it, 600);
    sw_vec3 lean = {0};
    for (int i = 0; i < SW_COUNT(crowd); i++) {
        sw_vec3 inwards = brawl_fighter_towards(crowd[i], it.hero->position);
        assert_string_equal(brawl_enemy_state(it.game, crowd[i]), "idle");
        assert_near(glms_vec3_distance(crowd[i]->position, it.hero->position),
                    crowd[i]->kind->distance, 0.7);
        assert_true(glms_vec3_dot(inwards, sw_vec3_forward(crowd[i]->yaw, 0)) > 0.95f);
        lean = sw_vec3_along(lean, inwards, 1.0f / SW_COUNT(crowd));
    }
    assert_between(glms_vec3_norm(lean), 0, 0.5);
    assert_near(lost(&it, it.hero), 0, 0);
}

TEST(coming_close_hands_over_the_token_to_strike_block_or_dodge)
{
    int reactions[ACTION_DIE + 1] = {0};
    for (uint64_t seed = 1; seed <= 24; seed++) {
        bout it = empty_room(seed);
        const brawl_fighter *far = add_enemy(&it, "clerk", -6, 0);
        wait_ticks(&it, 2);
        assert_int_equal(sw_director_token(it.game->director, far->entity), TOKEN_ATTACK);
        const brawl_fighter *near = add_enemy(&it, "clerk", 1.6f, 0);
        tap(&it, BRAWL_HEAVY);
        assert_int_equal(sw_director_token(it.game->director, near->entity), TOKEN_ATTACK);
        reactions[near->action]++;
    }
    assert_true(reactions[ACTION_STRIKE] && reactions[ACTION_BLOCK] && reactions[ACTION_DODGE]);
}

/* Leaves the director only grab tokens, which rest for longer than any test lasts. */
static void allow_one_grab(const bout *it)
{
    it->game->director = sw_director_create(
        test_arena(), &(sw_director_desc){.world = it->game->fight.world,
                                          .random = it->game->fight.random,
                                          .kinds[TOKEN_GRAB] = {{{1, 1}}, {{99, 99}}}});
}

TEST(a_throw_that_hurts_passes_the_grab_token_on)
{
    bout it = empty_room(1);
    allow_one_grab(&it);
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
    bout it = empty_room(1);
    allow_one_grab(&it);
    const brawl_fighter *clerk = add_enemy(&it, "clerk", 4.5f, 0);
    assert_false(wait_for(&it, "token.grab", 60));
    sw_entity mug = add_item(&it, "mug", -1, 0);
    assert_true(wait_for(&it, "token.grab", 10));
    assert_string_equal(brawl_enemy_state(it.game, clerk), "pick up");
    tap(&it, BRAWL_GRAB);
    wait_ticks(&it, 20);
    assert_int_equal(it.hero->held.id, mug.id);
    assert_string_equal(brawl_enemy_state(it.game, clerk), "idle");
}

TEST(a_counter_catches_what_is_thrown)
{
    bout it = empty_room(1);
    allow_one_grab(&it);
    add_enemy(&it, "clerk", 3.5f, 0);
    sw_entity chair = add_item(&it, "chair", 4.5f, 0);
    assert_true(wait_for(&it, "item.thrown", 300));
    tap(&it, BRAWL_COUNTER);
    assert_true(wait_for(&it, "item.caught", 30));
    assert_int_equal(it.hero->held.id, chair.id);
}

TEST(a_clean_varied_room_outranks_a_dull_or_a_bruising_one)
{
    bout it = empty_room(1);
    it.game->score.room.enemies = 4;
    brawl_score_landed(it.game, 10);
    static const char *const finishers[] = {"whirl", "whirl", "whirl", "whirl", "pound", "riposte"};
    for (int i = 0; i < SW_COUNT(finishers); i++) {
        brawl_score_rank(it.game);
        assert_string_equal(brawl_score_letter(it.game), "A");
        brawl_score_trick(it.game, brawl_tuning_move(&it.game->tuning, finishers[i]));
    }
    brawl_score_trick(it.game, NULL);
    brawl_score_rank(it.game);
    assert_string_equal(brawl_score_letter(it.game), "S");
    for (int i = 0; i < 8; i++) {
        brawl_score_hurt(it.game, 10);
        brawl_score_landed(it.game, 10);
    }
    assert_int_equal(it.game->score.hits, 1);
    brawl_score_rank(it.game);
    assert_string_equal(brawl_score_letter(it.game), "B");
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
    brawl_fighter_health(it.game, add_dummy(&it, "chairman", 1.6f, 0))->value = 1;
    add_enemy(&it, "guard", -5, 0);
    add_enemy(&it, "closer", -5, 2);
    tap(&it, BRAWL_LIGHT);
    assert_true(wait_for(&it, "boss.killed", 30));
    assert_int_equal(sw_sim_count(it.sim, "kill"), 3);
    assert_int_equal(sw_sim_count(it.sim, "last.blow"), 1);
}

TEST(the_names_of_events_outlast_their_floor)
{
    bout it = empty_room(1);
    const char *name = sw_abilities_find(it.game->fight.abilities, "pound")->cast_event;
    assert_true(brawl_floor_open(it.game, it.sim, 2, NULL));
    assert_ptr_equal(sw_abilities_find(it.game->fight.abilities, "pound")->cast_event, name);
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
    assert_contains(refusal((sw_setup){0}, test_scratch("mod")), "\"jib\", which is no move");
}

TEST_MAIN(RUN(every_chain_lands_each_blow_and_ends_in_its_finisher),
          RUN(a_blow_lands_only_while_active_once_and_where_the_limb_is),
          RUN(the_lock_follows_the_stick_and_the_lunge_closes_the_gap),
          RUN(every_enemy_move_is_announced_hurts_and_can_be_dodged),
          RUN(a_counter_needs_timing_and_fails_against_a_heavy_blow),
          RUN(a_guard_stops_light_blows_and_breaks_under_heavy_ones),
          RUN(thrown_furniture_hits_and_breaks_and_the_victim_becomes_a_ragdoll),
          RUN(idle_enemies_spread_round_the_player_and_face_it),
          RUN(coming_close_hands_over_the_token_to_strike_block_or_dodge),
          RUN(a_throw_that_hurts_passes_the_grab_token_on),
          RUN(a_grabber_idles_with_no_item_or_when_it_is_taken_first),
          RUN(a_counter_catches_what_is_thrown),
          RUN(a_clean_varied_room_outranks_a_dull_or_a_bruising_one),
          RUN(a_room_ends_whatever_the_player_keeps_pressing),
          RUN(the_staff_go_down_with_their_boss), RUN(the_names_of_events_outlast_their_floor),
          RUN(bad_setups_and_content_are_refused))
