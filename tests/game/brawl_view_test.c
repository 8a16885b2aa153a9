/* Brawl as a player meets it: keys, the pad, the HUD and the camera. */
#include "support/test.h"

#include <swarf/vfx.h>

#include "game/sitting.h"
#include "modes/brawl/rules/game.h"
#include "view/stage/stage.h"
#include "view/vfx/vfx.h"

static const sw_sim *sim_of(const menus *shell)
{
    return sw_play_sim(shell->run.play);
}

static bool hud_shows(const menus *shell, const char *id)
{
    return sw_canvas_find(sw_stage_hud(sw_play_stage(shell->run.play)), id, NULL);
}

static sw_camera camera_of(const menus *shell)
{
    return sw_stage_camera(sw_play_stage(shell->run.play));
}

/* Returns where a point shows in a picture that is 16 wide and 9 high. */
static sw_vec2 shown_at(sw_camera camera, sw_vec3 point)
{
    sw_vec2 pixel;
    assert_true(sw_camera_project(&camera, (sw_vec2){{16, 9}}, point, &pixel));
    return pixel;
}

TEST(keys_and_the_pad_move_as_seen_and_each_press_is_heard)
{
    static const struct {
        SDL_Scancode key;
        SDL_GameControllerButton button;
        const char *event;
    } controls[] = {{SDL_SCANCODE_J, SDL_CONTROLLER_BUTTON_X, "press.light"},
                    {SDL_SCANCODE_K, SDL_CONTROLLER_BUTTON_Y, "press.heavy"},
                    {SDL_SCANCODE_L, SDL_CONTROLLER_BUTTON_B, "press.counter"},
                    {SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A, "press.dodge"},
                    {SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "press.grab"}};
    menus *shell = sit("brawl --seed 1 --size 160x90");
    sit_wait(shell, 2);
    sw_camera camera = camera_of(shell);
    sw_vec2 before = shown_at(camera, sw_sim_status(sim_of(shell)).player);
    hands_key(SDL_SCANCODE_D, true);
    hands_key(SDL_SCANCODE_W, true);
    sit_wait(shell, 20);
    hands_key(SDL_SCANCODE_D, false);
    hands_key(SDL_SCANCODE_W, false);
    sw_vec2 after = shown_at(camera, sw_sim_status(sim_of(shell)).player);
    assert_true(after.x > before.x + 0.5f && after.y < before.y - 0.2f);

    SDL_Joystick *pad = hands_plug();
    sit_wait(shell, 2);
    for (int i = 0; i < SW_COUNT(controls); i++) {
        sit_tap(shell, controls[i].key);
        sit_push(shell, pad, controls[i].button);
        assert_int_equal(sw_sim_count(sim_of(shell), controls[i].event), 2);
    }
    hands_unplug(pad);
}

TEST(the_hud_shows_the_tier_the_next_finisher_and_the_rank)
{
    static const char *const bars[] = {"tier1", "tier2", "tier3"};
    menus *shell = sit("brawl --seed 1 --size 160x90");
    brawl_game *game = sw_sim_state(sim_of(shell));
    game->floor.wait = INFINITY;
    for (int tier = 1; tier <= SW_COUNT(bars); tier++) {
        while (brawl_score_tier(game) < tier) {
            brawl_score_landed(game, 1, glms_vec3_zero());
        }
        sit_wait(shell, 30);
        sw_view_draw(shell->view);
        for (int i = 0; i < SW_COUNT(bars); i++) {
            assert_int_equal(hud_shows(shell, bars[i]), i + 1 == tier);
        }
    }
    assert_false(hud_shows(shell, "finisher"));
    sit_tap(shell, SDL_SCANCODE_J);
    assert_true(hud_shows(shell, "finisher"));
    assert_false(hud_shows(shell, "rank"));
    brawl_score_rank(game);
    sit_wait(shell, 2);
    assert_true(hud_shows(shell, "rank"));
}

TEST(the_player_stays_in_the_picture_with_no_wall_in_the_way)
{
    static const char *const floors[] = {"brawl --bot --seed 2 --size 160x90",
                                         "brawl --bot --seed 2 --size 160x90 --start 2",
                                         "brawl --bot --seed 2 --size 160x90 --start 3"};
    for (int i = 0; i < SW_COUNT(floors); i++) {
        menus *shell = sit(floors[i]);
        const brawl_game *game = sw_sim_state(sim_of(shell));
        while (game->floor.room < 1 || game->floor.phase != PHASE_FIGHT) {
            sit_wait(shell, 5);
            assert_int_equal(sw_sim_status(sim_of(shell)).outcome, SW_RUNNING);
            sw_vec3 chest = brawl_chest(&game->players[0].hero);
            sw_vec2 at = shown_at(camera_of(shell), chest);
            assert_between(at.x, 1, 15);
            assert_between(at.y, 1, 8);
            assert_true(sw_physics_sees(game->battle.physics, camera_of(shell).position, chest));
        }
    }
}

TEST(a_floor_leaves_its_debris_behind)
{
    menus *shell = sit("brawl --bot --seed 1 --size 160x90");
    brawl_game *game = sw_sim_state(sim_of(shell));
    while (sw_sim_count(sim_of(shell), "kill") == 0) {
        sit_wait(shell, 5);
    }
    assert_true(sw_vfx_count(shell->view->vfx).debris > 0);
    game->floor.phase = PHASE_RIDE;
    sit_wait(shell, SW_TICK_RATE / 2);
    assert_int_equal(game->floor.number, 2);
    assert_int_equal(sw_vfx_count(shell->view->vfx).debris, 0);
}

TEST_MAIN(RUN(a_floor_leaves_its_debris_behind),
          RUN(keys_and_the_pad_move_as_seen_and_each_press_is_heard),
          RUN(the_hud_shows_the_tier_the_next_finisher_and_the_rank),
          RUN(the_player_stays_in_the_picture_with_no_wall_in_the_way))
