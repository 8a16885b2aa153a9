/* Several players as they see each other: the shared camera, the HUD and the robots' paint. */
#include "support/test.h"

#include "game/sitting.h"
#include "modes/brawl/rules/game.h"
#include "modes/dungeon/rules/game.h"
#include "view/stage/stage.h"

static sw_stage *stage_of(const menus *shell)
{
    return sw_play_stage(shell->run.play);
}

static bool hud_shows(const menus *shell, const char *id)
{
    return sw_canvas_find(sw_stage_hud(stage_of(shell)), id, NULL);
}

static sw_fighter *body_of(const menus *shell, int player)
{
    const sw_sim *sim = sw_play_sim(shell->run.play);
    void *state = sw_sim_state(sim);
    return sw_sim_mode(sim) == &brawl_mode ? &((brawl_game *)state)->players[player].hero.body
                                           : &((dungeon_game *)state)->heroes[player].body;
}

/* Returns where a player's middle shows in a picture of this size. */
static sw_vec2 shown_at(const menus *shell, int player, sw_vec2 size)
{
    sw_camera camera = sw_stage_camera(stage_of(shell));
    sw_vec2 pixel;
    assert_true(
        sw_camera_project(&camera, size, sw_fighter_point(body_of(shell, player), 0.5f), &pixel));
    return pixel;
}

TEST(all_who_share_the_screen_stay_in_it_however_they_scatter)
{
    const char *runs[] = {"brawl --bot --players 4 --seed 1 --size 96x72",
                          "dungeon --bot --players 4 --start 2 --seed 1 --size 96x72"};
    for (int i = 0; i < SW_COUNT(runs); i++) {
        menus *shell = sit(runs[i]);
        sw_play_skip(shell->run.play, 15 * SW_TICK_RATE);
        sw_random random = sw_random_seed(1);
        float widest = 0;
        for (int trial = 0; trial < 8; trial++) {
            sw_vec3 first = body_of(shell, 0)->motor.position;
            for (int player = 1; player < 4; player++) {
                sw_fighter *body = body_of(shell, player);
                sw_vec3 at = glms_vec3_add(first, sw_random_ring(&random, 10, 15));
                at = sw_nav_nearest_reachable(body->battle->nav, first, at);
                sw_fighter_place(body, at, 0);
                widest = fmaxf(widest, glms_vec3_distance(first, at));
            }
            sw_play_skip(shell->run.play, 1);
            sit_wait(shell, 2);
            for (int player = 0; player < 4; player++) {
                sw_vec2 at = shown_at(shell, player, (sw_vec2){{4, 3}});
                assert_between(at.x, 0.1, 3.9);
                assert_between(at.y, 0.3, 2.5);
            }
        }
        assert_true(widest > 8);
        assert_true(hud_shows(shell, i == 0 ? "player4_health" : "panel4"));
    }
}

TEST(a_friends_robot_is_painted_in_their_colour_and_their_row_shows_when_they_are_down)
{
    menus *shell = sit("brawl --bot --players 2 --seed 1 --size 480x270");
    sit_wait(shell, 3);
    sw_view *view = shell->view;
    sw_image image = sw_image_create(test_arena(), view->width, view->height);
    sw_view_draw(view);
    sw_gfx_read(view->gfx, NULL, image.pixels);
    for (int player = 0; player < 2; player++) {
        sw_vec2 at = shown_at(shell, player, (sw_vec2){{(float)image.width, (float)image.height}});
        int warmth = 0;
        for (int i = 0; i < 49; i++) {
            const uint8_t *pixel =
                &image.pixels[4 * (((int)at.y - 3 + i / 7) * image.width + (int)at.x - 3 + i % 7)];
            warmth += pixel[0] - pixel[2];
        }
        assert_true(player == 0 ? warmth > 0 : warmth < 0);
    }
    assert_false(hud_shows(shell, "player2_revival"));
    assert_false(hud_shows(shell, "player3"));
    sw_fighter_health(body_of(shell, 1))->value = 0;
    sit_wait(shell, 3);
    assert_true(hud_shows(shell, "player2_revival"));
}

TEST(a_first_hint_leaves_the_list_of_players_clear)
{
    menus *shell = sit("brawl --players 4 --size 128x72");
    sit_tap(shell, SDL_SCANCODE_RETURN);
    sit_click(shell, "start", 0.5f);
    sit_wait(shell, 90);
    sw_rect hint;
    sw_rect row;
    assert_true(sw_canvas_find(shell->run.hints.canvas, "hint", &hint));
    assert_true(sw_canvas_find(sw_stage_hud(stage_of(shell)), "player4", &row));
    assert_true(hint.y >= row.y + row.height);
}

TEST(a_friends_fall_is_told_at_the_same_place_in_every_mode)
{
    const char *modes[] = {"arena", "brawl", "dungeon"};
    for (int i = 0; i < SW_COUNT(modes); i++) {
        menus *shell =
            sit(sw_arena_format(test_arena(), "%s --bot --players 2 --size 128x72", modes[i]));
        sw_canvas *hud = sw_stage_hud(stage_of(shell));
        sw_event fall = {"friend.down", .text = "Bo"};
        sw_canvas_event(hud, &fall);
        sit_wait(shell, 2);
        sw_view_draw(shell->view);
        sw_rect notice;
        assert_true(sw_canvas_find(hud, "friend_down", &notice));
        assert_between(notice.x + notice.width, 120, 128);
        assert_between(notice.y, 36, 48);
    }
}

TEST_MAIN(RUN(a_friends_fall_is_told_at_the_same_place_in_every_mode),
          RUN(a_first_hint_leaves_the_list_of_players_clear),
          RUN(all_who_share_the_screen_stay_in_it_however_they_scatter),
          RUN(a_friends_robot_is_painted_in_their_colour_and_their_row_shows_when_they_are_down))
