/* Whole runs of Brawl, and what must hold at every tick of random fights. */
#include "rules/run.h"

#include <swarf/names.h>
#include <swarf/savegame.h>

#include "modes/brawl/rules/game.h"

#define NAMED(list, name) (&(list).items[sw_names_find((name), SW_ITEMS(list))])

enum {
    MINUTE = 60 * SW_TICK_RATE
};

TEST(the_bot_wins_and_meets_every_kind_of_play)
{
    static const char *const events[] = {
        "token.attack", "token.grab", "item.thrown", "enemy.defend", "combo",
        "kill",         "counter",    "boss.call",   "boss.killed",  "lift"};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = seed});
        run_bot(sim, 8 * MINUTE);
        assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
        assert_int_equal(sw_sim_count(sim, "level"), 3);
        assert_int_equal(sw_sim_count(sim, "rank"), sw_sim_count(sim, "room"));
        for (int i = 0; i < SW_COUNT(events); i++) {
            assert_true(sw_sim_count(sim, events[i]) > 0);
        }
    }
}

TEST(a_player_who_does_nothing_loses)
{
    for (int floor = 1; floor <= 3; floor++) {
        sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = (uint64_t)floor, .start = floor});
        run_command(sim, (sw_command){0}, 2 * MINUTE);
        assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
    }
}

TEST(a_player_who_stays_behind_after_a_fight_is_come_for)
{
    for (int floor = 1; floor <= 3; floor++) {
        sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = 1, .start = floor});
        for (int second = 0; second < 120 && sw_sim_count(sim, "rank") == 0; second++) {
            run_bot(sim, SW_TICK_RATE);
        }
        assert_int_equal(sw_sim_count(sim, "rank"), 1);
        run_command(sim, (sw_command){0}, MINUTE);
        assert_int_equal(sw_sim_count(sim, "room"), 1);
        run_command(sim, (sw_command){0}, 3 * MINUTE);
        assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
    }
}

TEST(a_run_repeats_and_watching_changes_nothing)
{
    sw_sim *first = run_start(&brawl_mode, (sw_setup){.seed = 5, .start = 2});
    sw_sim *second = run_start(&brawl_mode, (sw_setup){.seed = 5, .start = 2});
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    for (int tick = 0; tick < MINUTE / 4; tick++) {
        sw_command command = sw_sim_bot_for(first, 0);
        seen->debug = tick % 30 == 0;
        sw_sim_snapshot(first, seen);
        sw_sim_tick(first, &command);
        sw_sim_tick(second, &command);
    }
    assert_true(sw_sim_hash(first, NULL) == sw_sim_hash(second, NULL));
}

TEST(a_level_with_no_rooms_is_played_as_one_floor)
{
    sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = 1, .level = "levels/yard"});
    run_bot(sim, 3 * MINUTE);
    assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
    assert_true(sw_sim_count(sim, "item.thrown") > 0);
}

/* A crowd and a player whom nothing kills, so that a fight lasts as long as a test wants. */
static sw_sim *endless_fight(uint64_t seed, int crowd, float toughness)
{
    static const char *const kinds[] = {"clerk", "guard", "closer"};
    sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = seed, .start = 1 + (int)(seed % 3)});
    brawl_game *game = sw_sim_state(sim);
    game->floor.phase = PHASE_FIGHT;
    game->floor.wait = INFINITY;
    sw_health_add(game->battle.healths, game->players[0].hero.body.entity, 1e6f);
    for (int i = 0; i < crowd; i++) {
        sw_vec3 at = sw_nav_random_point(game->battle.nav, game->battle.random, sw_v3(0, 0, 0), 6);
        const brawl_kind *kind = NAMED(game->tuning->cast->enemies, kinds[i % SW_COUNT(kinds)]);
        sw_health_add(game->battle.healths, brawl_enemy_spawn(game, kind, at)->body.entity,
                      kind->body.health * toughness);
    }
    return sim;
}

static bool stunned(const brawl_fighter *enemy)
{
    return (!brawl_upright(enemy) || enemy->body.act.id == ACTION_FLINCH) &&
           enemy->body.act.time > 0;
}

static void check_items(const brawl_game *game, const brawl_fighter *self)
{
    SW_EACH (const brawl_fighter, other, game->enemies) {
        assert_true(other == self || !self->mind.item.id ||
                    other->mind.item.id != self->mind.item.id);
    }
}

static void check_tick(const brawl_game *game)
{
    int holders[2] = {0};
    SW_EACH (const brawl_fighter, self, game->enemies) {
        int token = sw_director_token(game->director, self->body.entity);
        if (token != SW_NO_TOKEN) {
            holders[token]++;
            assert_false(stunned(self));
        }
        assert_true(!self->move || token == TOKEN_ATTACK);
        assert_true(!self->held || token == TOKEN_GRAB);
        check_items(game, self);
        assert_vec3_near(sw_nav_nearest(game->battle.nav, self->body.motor.position),
                         self->body.motor.position, 0.02);
    }
    for (int kind = 0; kind < SW_COUNT(holders); kind++) {
        assert_true(holders[kind] <= sw_director_token_count(game->director, kind));
    }
}

/* Returns the longest that any enemy has been ready without a token, in seconds. */
static float note_waits(const brawl_game *game, float *waits, int count)
{
    float longest = 0;
    SW_EACH (const brawl_fighter, self, game->enemies) {
        float *wait = &waits[self->body.entity.id % (uint32_t)count];
        *wait = self->mind.token != SW_NO_TOKEN
                    ? 0
                    : *wait + (self->body.act.id == ACTION_FREE ? SW_TICK : 0);
        longest = fmaxf(longest, *wait);
    }
    return longest;
}

/* With the old crowd gone, newcomers must get every token after one rest: none went with it. */
static void check_no_leak(sw_sim *sim)
{
    brawl_game *game = sw_sim_state(sim);
    SW_EACH (brawl_fighter, self, game->enemies) {
        brawl_begin(self, ACTION_DIE);
    }
    run_command(sim, (sw_command){0}, (int)(game->tuning->campaign->attack.cooldown.x + 1) * 60);
    assert_int_equal(sw_store_count(game->enemies), 0);
    for (int i = 0; i < 2 * SW_MAX_TOKENS; i++) {
        brawl_fighter *fresh = brawl_enemy_spawn(game, NAMED(game->tuning->cast->enemies, "clerk"),
                                                 game->players[0].hero.body.motor.position);
        brawl_begin(fresh, ACTION_FREE);
        sw_director_qualify(game->director, fresh->body.entity, 1 << TOKEN_ATTACK);
    }
    sw_director_tick(game->director);
    int holders = 0;
    SW_EACH (const brawl_fighter, each, game->enemies) {
        holders += sw_director_token(game->director, each->body.entity) == TOKEN_ATTACK;
    }
    assert_int_equal(holders, sw_director_token_count(game->director, TOKEN_ATTACK));
}

TEST(random_fights_never_overdraw_leak_starve_or_share_an_item)
{
    static const int crowds[] = {0, 1, 3, 5, 8, 50};
    for (int i = 0; i < SW_COUNT(crowds); i++) {
        sw_sim *sim = endless_fight((uint64_t)i + 1, crowds[i], 2);
        const brawl_game *game = sw_sim_state(sim);
        sw_random random = sw_random_seed((uint64_t)i);
        brawl_bot bot = {.clumsiness = sw_random_range(&random, 0, 1)};
        float waits[1024] = {0};
        /* Those ahead in the queue each take at most a turn and a rest of the one sure token. */
        float fair = game->tuning->campaign->patience + 4.5f * (float)crowds[i];
        for (int tick = 0; tick < (crowds[i] > 12 ? MINUTE / 4 : MINUTE); tick++) {
            sw_command command = brawl_bot_play(game, &bot, &random);
            if (sw_random_chance(&random, 0.02f)) {
                command.buttons = 1u << sw_random_index(&random, 5);
            }
            sw_sim_tick(sim, &command);
            check_tick(game);
            assert_between(note_waits(game, waits, SW_COUNT(waits)), 0, (double)fminf(fair, 40));
        }
        assert_int_equal(sw_sim_count(sim, "token.attack") > 0, crowds[i] > 0);
        check_no_leak(sim);
    }
}

static int64_t tokens_met(uint64_t seed, float clumsiness)
{
    sw_sim *sim = endless_fight(seed, 7, 100);
    sw_random random = sw_random_seed(seed);
    brawl_bot bot = {.clumsiness = clumsiness};
    for (int tick = 0; tick < MINUTE * 2 / 3; tick++) {
        sw_command command = brawl_bot_play(sw_sim_state(sim), &bot, &random);
        sw_sim_tick(sim, &command);
    }
    return sw_sim_count(sim, "token.attack") + sw_sim_count(sim, "token.grab");
}

TEST(a_skilled_bot_meets_more_pressure_than_a_clumsy_one)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        assert_between((double)tokens_met(seed, 0) / (double)tokens_met(seed, 1), 1.3, 10);
    }
}

static void play(sw_sim *sim, int ticks, int bots)
{
    for (int tick = 0; tick < ticks && sw_sim_status(sim).outcome == SW_RUNNING; tick++) {
        sw_command commands[SW_MAX_PLAYERS] = {0};
        for (int i = 0; i < bots; i++) {
            commands[i] = sw_sim_bot_for(sim, i);
        }
        sw_sim_tick(sim, commands);
    }
}

static void play_until(sw_sim *sim, const char *event, int count, int bots)
{
    for (int tick = 0; tick < 4 * MINUTE && sw_sim_count(sim, event) < count; tick++) {
        play(sim, 1, bots);
    }
    assert_int_equal(sw_sim_count(sim, event), count);
}

TEST(four_bots_win_and_each_sees_its_own_hero)
{
    sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = 1, .players = 4});
    const brawl_game *game = sw_sim_state(sim);
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    sw_fighter_health(&game->players[2].hero.body)->value = 60;
    for (seen->player = 0; seen->player < 4; seen->player++) {
        sw_sim_snapshot(sim, seen);
        assert_int_equal(seen->focus.actor, game->players[seen->player].hero.body.entity.id);
        assert_near(sw_snapshot_value(seen, "health"), seen->player == 2 ? 60 : 100, 0);
    }
    play(sim, 6 * MINUTE, 4);
    assert_int_equal(sw_sim_status(sim).outcome, SW_WON);
}

TEST(a_fallen_player_gets_up_and_is_brought_to_the_next_fight)
{
    sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = 2, .players = 2});
    brawl_game *game = sw_sim_state(sim);
    const sw_fighter *idler = &game->players[1].hero.body;
    sw_party_set_rules(&game->battle, &(sw_party_rules){.revive_seconds = 1}); /* with no reach */
    play_until(sim, "room", 1, 1);
    brawl_hit(game, &(sw_hit){sw_target_of_entity(idler->entity), .damage = 1000});
    assert_false(sw_fighter_alive(idler));
    play_until(sim, "rank", 1, 1);
    assert_near(sw_fighter_health(idler)->value, game->hero->room_heal, 0);
    play_until(sim, "room", 2, 1);
    assert_true(brawl_in_room(&game->floor, idler->motor.position, 0));
    assert_int_equal(idler->act.id, ACTION_FREE);

    play(sim, 4 * MINUTE, 0);
    assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
    assert_int_equal(sw_sim_count(sim, "player.down"), 2);
    assert_int_equal(sw_sim_count(sim, "player.died"), 1);
}

TEST(two_loads_of_a_save_go_on_alike)
{
    static const struct {
        const char *event;
        int count;
    } moments[] = {{"windup", 1}, {"item.thrown", 2}, {"kill", 6}, {"level", 2}, {"boss.call", 1}};
    for (int players = 1; players <= 3; players += 2) {
        sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = 3, .players = players});
        for (int i = 0; i < SW_COUNT(moments); i++) {
            while (sw_sim_count(sim, moments[i].event) < moments[i].count) {
                assert_int_equal(sw_sim_status(sim).outcome, SW_RUNNING);
                play(sim, 1, players);
            }
            sw_sim *first = run_reload(sim);
            sw_sim *second = run_reload(sim);
            play(first, MINUTE / 10, players);
            play(second, MINUTE / 10, players);
            assert_true(sw_sim_hash(first, NULL) == sw_sim_hash(second, NULL));
            assert_true(sw_sim_count(first, "spawn") + sw_sim_status(first).score >
                        sw_sim_count(sim, "spawn") + sw_sim_status(sim).score);
        }
    }
}

TEST(a_save_of_a_room_that_the_floor_lacks_is_refused)
{
    sw_sim *sim = run_start(&brawl_mode, (sw_setup){.seed = 1});
    sw_error error = {0};
    ((brawl_game *)sw_sim_state(sim))->floor.room = 5;
    const sw_savegame *save = sw_savegame_take(test_arena(), sim, NULL, &error);
    assert_ok(save, &error);
    assert_false(sw_savegame_load(save, run_start(&brawl_mode, save->setup), &error));
    assert_contains(error.message, "room");
}

TEST_MAIN(RUN(four_bots_win_and_each_sees_its_own_hero),
          RUN(a_fallen_player_gets_up_and_is_brought_to_the_next_fight),
          RUN(two_loads_of_a_save_go_on_alike),
          RUN(a_save_of_a_room_that_the_floor_lacks_is_refused),
          RUN(the_bot_wins_and_meets_every_kind_of_play), RUN(a_player_who_does_nothing_loses),
          RUN(a_player_who_stays_behind_after_a_fight_is_come_for),
          RUN(a_run_repeats_and_watching_changes_nothing),
          RUN(a_level_with_no_rooms_is_played_as_one_floor),
          RUN(random_fights_never_overdraw_leak_starve_or_share_an_item),
          RUN(a_skilled_bot_meets_more_pressure_than_a_clumsy_one))
