/* Breach as a player meets it: the mouse, the HUD, saved times and the key for cube maps. */
#include "support/test.h"

#include <glob.h>

#include "game/sitting.h"
#include "modes/breach/rules/game.h"
#include "view/stage/stage.h"

static breach_game *game_of(const menus *shell)
{
    return sw_sim_state(sw_play_sim(shell->run.play));
}

static bool hud_shows(const menus *shell, const char *id)
{
    return sw_canvas_find(sw_stage_hud(sw_play_stage(shell->run.play)), id, NULL);
}

static sw_camera camera_of(const menus *shell)
{
    return sw_stage_camera(sw_play_stage(shell->run.play));
}

/* Returns how far the eyes rise and fall in half a second of running. */
static float bobbing(menus *shell, SDL_Scancode key)
{
    float low = INFINITY;
    float high = -INFINITY;
    hands_key(key, true);
    for (int frame = 0; frame < SW_TICK_RATE / 2; frame++) {
        sit_wait(shell, 1);
        low = fminf(low, camera_of(shell).position.y);
        high = fmaxf(high, camera_of(shell).position.y);
    }
    hands_key(key, false);
    return high - low;
}

TEST(the_mouse_turns_at_once_bob_can_be_off_and_a_door_is_kicked)
{
    menus *shell = sit("breach --seed 1 --size 160x90");
    hands_turn(40, 0);
    sw_view_update(shell->view, SW_TICK / 10);
    float yaw = camera_of(shell).yaw;
    assert_between(yaw, -0.5, -0.01);
    sit_wait(shell, 10);
    assert_near(camera_of(shell).yaw, yaw, 1e-6);
    hands_turn(-40, 0);

    assert_between(bobbing(shell, SDL_SCANCODE_W), 0.02, 0.1);
    sw_preferences preferences = shell->view->preferences;
    preferences.head_bob = false;
    sw_view_set_preferences(shell->view, &preferences);
    assert_between(bobbing(shell, SDL_SCANCODE_W), 0, 0.002);

    assert_true(hud_shows(shell, "door") && hud_shows(shell, "timer"));
    hands_tap(SDL_SCANCODE_F);
    sit_wait(shell, 20);
    assert_int_equal(sw_sim_count(sw_play_sim(shell->run.play), "door.kicked"), 1);
    assert_non_null(sw_snapshot_actor(sw_play_snapshot(shell->run.play), sw_actor_id(0, "leg", 0)));

    /* The stage still holds the old try's events and snapshot when that has ended. */
    hands_tap(SDL_SCANCODE_R);
    sit_wait(shell, 2);
    sw_view_draw(shell->view);
    assert_near(camera_of(shell).position.z, sw_battle_start(&game_of(shell)->battle, 0, NULL).z,
                0.2);
}

static void clear_level(menus *shell, int seconds)
{
    breach_game *game = game_of(shell);
    SW_EACH (const sw_fighter, guard, game->guards) {
        sw_world_despawn(game->battle.world, guard->entity);
    }
    game->attempt.ticks = seconds * SW_TICK_RATE;
    sw_fighter_place(&game->player.body, sw_battle_position(&game->battle, game->attempt.exit), 0);
    sit_wait(shell, SW_TICK_RATE);
}

TEST(each_levels_best_time_is_saved_and_a_whole_run_is_ranked)
{
    menus *shell = sit("breach --size 160x90");
    for (int level = 0; level < BREACH_MOST_LEVELS; level++) {
        assert_false(hud_shows(shell, "result"));
        clear_level(shell, 20 + level);
        assert_true(hud_shows(shell, "result") && shell->run.bests[BEST_IS_NEW].value == 1);
        sit_tap(shell, SDL_SCANCODE_F);
    }
    assert_null(shell->run.result.unranked);
    assert_near(shell->run.bests[BEST_RUN].value, 63, 0.1);

    shell = sit("breach --size 160x90");
    assert_near(shell->run.bests[BEST_OF_FIRST_STAGE + 2].value, 22, 0.05);
    clear_level(shell, 25);
    assert_int_equal(shell->run.bests[BEST_IS_NEW].value, 0);
    assert_near(shell->run.bests[BEST_OF_STAGE].value, 20, 0.05);

    shell = sit("breach --size 160x90 --start 3");
    clear_level(shell, 5);
    assert_near(shell->run.bests[BEST_OF_STAGE].value, 22, 0.05);
}

/* Returns by how much a shot brightens the picture, in 255ths. */
static double glare(float flash)
{
    menus *shell = sit("breach --seed 1 --size 160x90 --quality low");
    sw_view *view = shell->view;
    sw_preferences preferences = view->preferences;
    preferences.flash = flash;
    sw_view_set_preferences(view, &preferences);
    breach_player *player = &game_of(shell)->player;
    player->gun = &game_of(shell)->tuning->guns.items[0];
    player->rounds = 1;
    sit_wait(shell, 12 * SW_TICK_RATE); /* until no notice covers the gun */
    sw_image image = sw_image_create(test_arena(), view->width, view->height);
    int bytes = image.width * image.height * 4;
    double change = 0;
    for (int lit = 0; lit <= 1; lit++) {
        player->since_shot = lit ? -1 : 1;
        sit_wait(shell, 2);
        sw_view_draw(view);
        sw_gfx_read(view->gfx, NULL, image.pixels);
        for (int i = 0; i < bytes; i++) {
            change += lit ? image.pixels[i] : -image.pixels[i];
        }
    }
    return change / bytes;
}

TEST(the_muzzle_flame_obeys_the_flash_setting)
{
    double full = glare(1);
    assert_between(full, 0.5, 20);
    assert_between(glare(0), -full / 3, full / 3);
}

TEST(a_key_saves_a_cube_map)
{
    menus *shell = sit("breach --start 3 --size 160x90 --quality low");
    sit_tap(shell, SDL_SCANCODE_F10);
    sw_view_draw(shell->view);
    const char *folder = sw_file_user_folder(test_arena(), SW_USER_DATA, "scrapstorm");
    glob_t found;
    assert_int_equal(
        glob(sw_arena_format(test_arena(), "%s/cubemaps/*.png", folder), 0, NULL, &found), 0);
    sw_error error = {0};
    sw_image strip;
    assert_ok(sw_image_load(test_arena(), found.gl_pathv[0], &strip, &error), &error);
    globfree(&found);
    assert_int_equal(strip.width, strip.height * 6);

    /* The blue door is straight ahead, which is the fifth face. */
    const uint8_t *door = sw_image_pixel(&strip, strip.height * 9 / 2, strip.height * 11 / 20);
    assert_true(door[2] > 70 && door[2] > door[0]);
}

TEST_MAIN(RUN(the_mouse_turns_at_once_bob_can_be_off_and_a_door_is_kicked),
          RUN(each_levels_best_time_is_saved_and_a_whole_run_is_ranked),
          RUN(the_muzzle_flame_obeys_the_flash_setting), RUN(a_key_saves_a_cube_map))
