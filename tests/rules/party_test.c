/* What holds for several players in every mode. */
#include "rules/run.h"

#include <swarf/party.h>
#include <swarf/words.h>

#include "modes/arena/rules/game.h"
#include "modes/brawl/rules/game.h"
#include "modes/dungeon/rules/game.h"

enum {
    SECOND = SW_TICK_RATE,
    NO_BOTS = 0,
    SECOND_IS_A_BOT = 1 << 1,
    BOTH = 3
};

static const sw_mode *const modes[] = {&arena_mode, &brawl_mode, &dungeon_mode};

static sw_fighter *body_of(const sw_sim *sim, int player)
{
    void *state = sw_sim_state(sim);
    if (sw_sim_mode(sim) == &arena_mode) {
        return &((arena_game *)state)->players.all[player].body;
    }
    return sw_sim_mode(sim) == &brawl_mode ? &((brawl_game *)state)->players[player].hero.body
                                           : &((dungeon_game *)state)->heroes[player].body;
}

static float gap(const sw_sim *sim, int a, int b)
{
    return glms_vec3_distance(body_of(sim, a)->motor.position, body_of(sim, b)->motor.position);
}

/* Those who are no bots do nothing. */
static sw_events tick(sw_sim *sim, uint32_t bots)
{
    sw_command commands[SW_MAX_PLAYERS] = {0};
    for (int i = 0; i < sw_sim_player_count(sim); i++) {
        commands[i] = bots >> i & 1 ? sw_sim_bot_for(sim, i) : commands[i];
    }
    return sw_sim_tick(sim, commands);
}

static void play(sw_sim *sim, uint32_t bots, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        tick(sim, bots);
    }
}

static sw_sim *start(const sw_mode *mode, int players, uint32_t sharing)
{
    sw_setup setup = {.seed = 1, .players = players, .sharing = sharing};
    if (mode == &dungeon_mode) {
        sw_setup_set(&setup, "skip_intro", 1);
    }
    sw_sim *sim = run_start(mode, setup);
    play(sim, NO_BOTS, SECOND / 4);
    return sim;
}

static sw_events strike(sw_sim *sim, int player, float damage)
{
    const sw_fighter *body = body_of(sim, player);
    sw_fighter_health(body)->shield = 0;
    sw_targets_hit(body->battle->targets,
                   &(sw_hit){sw_target_of_entity(body->entity), .damage = damage});
    return tick(sim, NO_BOTS);
}

static void stand_apart(const sw_sim *sim, float metres)
{
    sw_fighter *first = body_of(sim, 0);
    sw_fighter *second = body_of(sim, 1);
    for (int i = 0; i < 16 && gap(sim, 0, 1) < metres * 0.8f; i++) {
        sw_vec3 at = sw_vec3_along(first->motor.position, sw_vec3_forward((float)i, 0), metres);
        sw_fighter_place(second,
                         first->battle->nav ? sw_nav_nearest_reachable(first->battle->nav,
                                                                       first->motor.position, at)
                                            : at,
                         0);
    }
    assert_true(gap(sim, 0, 1) >= metres * 0.8f);
}

static const sw_snapshot *view_of(const sw_sim *sim, int player)
{
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    seen->player = player;
    sw_sim_snapshot(sim, seen);
    return seen;
}

static uint32_t players_of(sw_events events, const char *name)
{
    int index = sw_names_find(name, events.items, events.count, sizeof(sw_event));
    assert_true(index >= 0);
    return events.items[index].players;
}

static double figure_of(const sw_sim *sim, const char *name, int player)
{
    int count = 0;
    const sw_figure *figures = sw_sim_figures(sim, &count);
    int index = sw_names_find(name, figures, count, sizeof *figures);
    assert_true(index >= 0);
    return figures[index].values[player];
}

TEST(a_bot_comes_to_revive_a_fallen_friend_and_the_run_is_lost_when_all_are_down)
{
    for (int i = 0; i < SW_COUNT(modes); i++) {
        sw_sim *sim = start(modes[i], 2, 0);
        stand_apart(sim, 5);
        strike(sim, 0, 1e6f);
        sw_events events = tick(sim, NO_BOTS);
        assert_int_equal(players_of(events, "player.down"), 1 << 0);
        assert_int_equal(players_of(events, "friend.down") & BOTH, 1 << 1);
        play(sim, NO_BOTS, SECOND / 2);
        assert_near(sw_snapshot_value(view_of(sim, 1), "player1_revival"), 0, 0);
        assert_near(sw_snapshot_value(view_of(sim, 0), "down"), 1, 0);
        assert_near(sw_snapshot_value(view_of(sim, 1), "down"), 0, 0);

        play(sim, SECOND_IS_A_BOT, 2 * SECOND);
        assert_between(sw_snapshot_value(view_of(sim, 1), "player1_revival"), 0.1, 0.9);
        sim = run_reload(sim);
        play(sim, SECOND_IS_A_BOT, 2 * SECOND);
        assert_between(sw_health_share(sw_fighter_health(body_of(sim, 0))), 0.3, 0.6);
        assert_near(figure_of(sim, "Revives", 1), 1, 0);
        assert_near(figure_of(sim, "Downs", 0), 1, 0);
        assert_near(figure_of(sim, "Downs", 1), 0, 0);

        sw_vec3 lay = body_of(sim, 0)->motor.position;
        run_command(sim, (sw_command){.right = 127}, SECOND);
        assert_true(glms_vec3_distance(lay, body_of(sim, 0)->motor.position) > 1);
        strike(sim, 0, 1e6f);
        assert_int_equal(sw_sim_count(sim, "player.died"), 0);
        assert_int_equal(players_of(strike(sim, 1, 1e6f), "player.died") & BOTH, BOTH);
        assert_int_equal(sw_sim_status(sim).outcome, SW_LOST);
        assert_near(figure_of(sim, "Downs", 0), 2, 0);
        assert_near(figure_of(sim, "Downs", 1), 1, 0);
    }
}

TEST(the_players_kills_add_up_to_the_runs_although_robots_blow_each_other_up)
{
    sw_sim *sim = start(&arena_mode, 2, 0);
    while (sw_sim_count(sim, "chain") < 3 && sw_sim_status(sim).outcome == SW_RUNNING) {
        tick(sim, BOTH);
    }
    assert_near(figure_of(sim, "Kills", 0) + figure_of(sim, "Kills", 1),
                (double)sw_sim_count(sim, "kill"), 0);
}

TEST(a_wound_and_all_that_a_players_hands_do_are_their_own_events)
{
    for (int i = 0; i < SW_COUNT(modes); i++) {
        sw_sim *sim = start(modes[i], 2, 0);
        assert_int_equal(players_of(strike(sim, 1, 5), "player.hurt"), 1 << 1);
        /* No enemy is about yet, so whatever happens is the second player's doing. */
        sw_random random = sw_random_seed(1);
        int owned = 0;
        for (int ticks = 0; ticks < SECOND; ticks++) {
            sw_command commands[SW_MAX_PLAYERS] = {[1] = {.forward = 60}};
            commands[1].buttons = 1u << sw_random_index(&random, 6);
            sw_events events = sw_sim_tick(sim, commands);
            for (const sw_event *event = events.items; event < events.items + events.count;
                 event++) {
                bool only_sounds = strncmp(event->name, "swing", 5) == 0;
                if (event->players != 1 << 1 && !only_sounds) {
                    fail_msg("%s: %s is for the players %u", modes[i]->name, event->name,
                             event->players);
                }
                owned++;
            }
        }
        assert_true(owned > 1);
    }
}

TEST(friends_have_a_colour_a_marker_and_a_name_that_only_shows)
{
    for (int i = 0; i < SW_COUNT(modes); i++) {
        sw_sim *sim = start(modes[i], 4, 0);
        uint64_t hash = sw_sim_hash(sim, NULL);
        sw_sim_set_player_name(sim, 2, "  Zo\xc3\xab\x1b{@fire}|\xff ");
        assert_int_equal(sw_sim_hash(sim, NULL), hash);
        sim = run_reload(sim);
        const sw_snapshot *seen = view_of(sim, 1);
        assert_string_equal(sw_snapshot_gauge(seen, "player3")->text,
                            SW_VERBATIM "Zo\xc3\xab@fire");
        assert_string_equal(sw_sim_player_name(sim, 3), "P4");
        for (int player = 0; player < 4; player++) {
            const sw_actor *actor = sw_snapshot_actor(seen, body_of(sim, player)->entity.id);
            assert_near(actor->outline.g, sw_player_color(player).g, 0);
            assert_true(sw_names_equal(actor->material, player > 0 ? "livery" : NULL));
            assert_true(
                sw_names_equal(actor->marker, player != 1 ? SW_PLAYER_GAUGE(player, "") : NULL));
        }
    }
    char name[SW_NAME_SIZE];
    sw_player_name_clean("aあいうえおかきくけこ", name);
    assert_string_equal(name, "aあいうえおかき");
}

TEST(enemies_share_themselves_out_among_those_who_are_in_the_fight)
{
    sw_sim *sim = start(&brawl_mode, 2, 0);
    const sw_fighter *second = body_of(sim, 1);
    sw_vec3 afar = sw_vec3_raise(second->motor.position, 10);
    assert_int_equal(sw_party_quarry(second->battle, afar, 6), 0);
    assert_int_equal(sw_party_quarry(second->battle, afar, 7), 1);
    assert_int_equal(sw_party_quarry(second->battle, second->motor.position, 6), 1);
    sw_party_excuse(second, true);
    assert_int_equal(sw_party_quarry(second->battle, second->motor.position, 7), 0);
}

/* Returns how many machines have appeared, when the first fight is well under way. */
static int64_t enemies_for(const sw_mode *mode, int players)
{
    sw_sim *sim = start(mode, players, 0);
    if (mode == &dungeon_mode) {
        return sw_store_count(((dungeon_game *)sw_sim_state(sim))->foes);
    }
    play(sim, 1 << 0, 4 * SECOND);
    return mode == &brawl_mode ? ((brawl_game *)sw_sim_state(sim))->bout.enemies
                               : sw_sim_count(sim, "spawn.melee") + sw_sim_count(sim, "spawn.bomb");
}

TEST(more_players_meet_more_enemies)
{
    for (int i = 0; i < SW_COUNT(modes); i++) {
        double alone = (double)enemies_for(modes[i], 1);
        assert_true(alone > 0);
        assert_between((double)enemies_for(modes[i], 4) / alone, 1.5, 4);
    }
}

TEST(a_bot_stays_with_a_person_who_moves_and_goes_on_without_one_who_is_idle)
{
    for (int i = 1; i < SW_COUNT(modes); i++) {
        sw_sim *sim = start(modes[i], 2, 0);
        for (int ticks = 0; ticks < 14 * SECOND; ticks++) {
            sw_command pacing = {.forward = (int8_t)(ticks / 10 % 2 ? 60 : -60)};
            sw_sim_tick(sim, (sw_command[SW_MAX_PLAYERS]){pacing, sw_sim_bot_for(sim, 1)});
            sw_fighter_health(body_of(sim, 0))->shield = 1e3f;
        }
        assert_between(gap(sim, 0, 1), 0.5, 10);
        for (int ticks = 0; ticks < 60 * SECOND && sw_sim_count(sim, "kill") < 8; ticks++) {
            tick(sim, SECOND_IS_A_BOT);
        }
        assert_true(sw_sim_count(sim, "kill") >= 8);
    }
}

TEST(on_one_screen_an_idle_player_is_brought_along_and_online_is_left_in_peace)
{
    for (uint32_t sharing = 0; sharing <= BOTH; sharing += BOTH) {
        sw_sim *sim = start(&dungeon_mode, 2, sharing);
        sw_fighter_health(body_of(sim, 1))->shield = 1e3f;
        float widest = 0;
        for (int ticks = 0; ticks < 30 * SECOND; ticks++) {
            tick(sim, SECOND_IS_A_BOT);
            widest = fmaxf(widest, gap(sim, 0, 1));
        }
        assert_true(sharing ? widest < 17 : widest > 17);
        assert_int_equal(sw_sim_count(sim, "player.brought") > 0, sharing != 0);
    }
}

TEST(dungeons_bots_keep_off_each_others_toes)
{
    sw_sim *sim = start(&dungeon_mode, 4, 0);
    int crowded = 0;
    for (int ticks = 0; ticks < 20 * SECOND; ticks++) {
        tick(sim, SW_ALL_PLAYERS);
        for (int i = 0; i < 4; i++) {
            crowded += gap(sim, i, (i + 1) % 4) < 0.6f;
        }
    }
    assert_true(crowded < 4 * 20 * SECOND / 5);
    assert_true(figure_of(sim, "Kills", 3) > 0 && figure_of(sim, "Damage", 3) > 0);
}

TEST(on_one_screen_each_chooses_loot_by_their_own_stick_and_keeps_it_for_later)
{
    sw_sim *sim = start(&dungeon_mode, 2, BOTH);
    dungeon_game *game = sw_sim_state(sim);
    game->heroes[0].finds = game->heroes[1].finds = 1;
    play(sim, NO_BOTS, SECOND);
    const sw_item *wanted = game->heroes[1].offer.picks[1];
    for (int i = 0; i < 10; i++) {
        sw_sim_tick(sim, (sw_command[SW_MAX_PLAYERS]){[1] = {.right = 127}});
    }
    const sw_snapshot *seen = view_of(sim, 0);
    assert_false(seen->focus.choosing);
    assert_near(sw_snapshot_value(seen, "player1_pick"), 1, 0);
    assert_string_equal(sw_snapshot_gauge(seen, "player2_pick")->text, wanted->text);
    sw_sim_tick(sim, (sw_command[SW_MAX_PLAYERS]){[1] = {.buttons = DUNGEON_CONTINUE}});
    assert_true(game->heroes[0].offer.open);
    assert_near(sw_snapshot_value(view_of(sim, 0), "player1_away"), 1, 0);
    assert_near(sw_snapshot_value(view_of(sim, 0), "player2_away"), 0, 0);

    sw_setup later = {.start = 2, .players = 2};
    dungeon_mode.progress(game, &later);
    const dungeon_game *continued = sw_sim_state(run_start(&dungeon_mode, later));
    const sw_items *kept = sw_items_of(&continued->battle, continued->heroes[1].body.entity);
    assert_int_equal(sw_items_of(&continued->battle, continued->heroes[0].body.entity)->count, 0);
    assert_int_equal(kept->count, 1);
    assert_string_equal(kept->owned[0].item->name, wanted->name);
}

TEST(a_save_whose_fighter_has_an_empty_seat_is_played_without_harm)
{
    for (int i = 0; i < SW_COUNT(modes); i++) {
        sw_sim *sim = start(modes[i], 2, 0);
        body_of(sim, 1)->desc.player = SW_MAX_PLAYERS - 1;
        sim = run_reload(sim);
        play(sim, BOTH, SECOND);
        assert_true(view_of(sim, 1)->actor_count > 0);
    }
}

TEST_MAIN(RUN(a_save_whose_fighter_has_an_empty_seat_is_played_without_harm),
          RUN(a_bot_comes_to_revive_a_fallen_friend_and_the_run_is_lost_when_all_are_down),
          RUN(the_players_kills_add_up_to_the_runs_although_robots_blow_each_other_up),
          RUN(a_wound_and_all_that_a_players_hands_do_are_their_own_events),
          RUN(friends_have_a_colour_a_marker_and_a_name_that_only_shows),
          RUN(enemies_share_themselves_out_among_those_who_are_in_the_fight),
          RUN(more_players_meet_more_enemies),
          RUN(a_bot_stays_with_a_person_who_moves_and_goes_on_without_one_who_is_idle),
          RUN(on_one_screen_an_idle_player_is_brought_along_and_online_is_left_in_peace),
          RUN(dungeons_bots_keep_off_each_others_toes),
          RUN(on_one_screen_each_chooses_loot_by_their_own_stick_and_keeps_it_for_later))
