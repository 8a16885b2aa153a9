/* Dungeon's pixels, and its controls from the player's hands on. */
#include "modes/dungeon/rules/game.h"
#include "support/test.h"
#include "view/hands.h"
#include "view/modes.h"
#include "view/stage/stage.h"

#include <swarf/app.h>
#include <swarf/names.h>

#define IN_THE_OPEN sw_v3(8, 0, 3)
#define BEHIND_THE_PILLAR sw_v3(7.7f, 0, 7.7f)

typedef struct table {
    sw_view *view;
    sw_play *play;
    dungeon_game *game;
} table;

static void wait_frames(const table *at, int frames)
{
    for (int i = 0; i < frames; i++) {
        sw_view_update(at->view, SW_TICK);
    }
}

/* Starts on the first floor, in its opening scene. */
static table arrive(void)
{
    static const sw_play_mode *const modes[] = {&dungeon_play};
    static const char *words[] = {"dungeon", "--seed",  "1",         "--start", "1",
                                  "--size",  "640x360", "--quality", "low"};
    sw_game *game = SW_NEW(test_arena(), sw_game);
    *game = (sw_game){.name = "scrapstorm", .modes = modes, .mode_count = 1};
    sw_error error = {0};
    sw_app *app =
        sw_app_create(test_arena(), game, (sw_texts){words, SW_COUNT(words)}, true, &error);
    assert_ok(app, &error);
    table at = {sw_app_view(app), sw_app_run(app), sw_sim_state(sw_play_sim(sw_app_run(app)))};
    wait_frames(&at, 3 * SW_TICK_RATE);
    assert_true(sw_dialogue_holds(at.game->story));
    return at;
}

/* Goes on past that scene. */
static table sit_down(void)
{
    table at = arrive();
    hands_tap(SDL_SCANCODE_TAB);
    wait_frames(&at, SW_TICK_RATE);
    assert_false(sw_dialogue_holds(at.game->story));
    return at;
}

static sw_image look(const table *at)
{
    sw_image image = sw_image_create(test_arena(), at->view->width, at->view->height);
    sw_view_draw(at->view);
    sw_gfx_read(at->view->gfx, NULL, image.pixels);
    return image;
}

static sw_vec2 pixel_of(const table *at, sw_vec3 place)
{
    sw_camera camera = sw_stage_camera(sw_play_stage(at->play));
    sw_vec2 pixel;
    assert_true(sw_camera_project(
        &camera, (sw_vec2){{(float)at->view->width, (float)at->view->height}}, place, &pixel));
    return pixel;
}

static bool is_red(const uint8_t *pixel)
{
    return pixel[0] > 150 && pixel[0] > 2 * pixel[1] && pixel[0] > 2 * pixel[2];
}

static bool is_teal(const uint8_t *pixel)
{
    return pixel[1] > 90 && pixel[1] > pixel[0] + 45 && pixel[2] > pixel[0] + 35;
}

static bool is_orange(const uint8_t *pixel)
{
    return pixel[0] > 130 && pixel[0] > 2 * pixel[2];
}

static int count_near(sw_image image, sw_vec2 middle, int reach, bool (*matches)(const uint8_t *))
{
    int count = 0;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            count += matches(sw_image_pixel(&image, (int)middle.x + x, (int)middle.y + y));
        }
    }
    return count;
}

TEST(the_foe_under_the_pointer_is_outlined)
{
    table at = sit_down();
    const dungeon_foe_tuning *foes = at.game->tuning.foes;
    const dungeon_kind *hammer = &foes->kinds.items[sw_names_find("hammer", SW_ITEMS(foes->kinds))];
    dungeon_foe *foe = dungeon_foe_spawn(at.game, hammer, sw_v3(2, 0, 7), 0, false);
    foe->body.act.id = FOE_RECOVERING;
    foe->body.act.seconds = 100;
    hands_point(10, 200);
    wait_frames(&at, 5);
    sw_vec2 chest = pixel_of(&at, sw_vec3_raise(FEET(foe), 1.2f));
    int bare = count_near(look(&at), chest, 50, is_red);
    hands_point((int)chest.x, (int)chest.y);
    wait_frames(&at, 5);
    assert_between(count_near(look(&at), chest, 50, is_red) - bare, 100, 1500);
    hands_point(10, 200);
    wait_frames(&at, 5);
    assert_between(count_near(look(&at), chest, 50, is_red) - bare, -20, 20);
}

TEST(the_hero_shows_as_a_silhouette_behind_a_wall)
{
    table at = sit_down();
    const sw_vec3 places[] = {IN_THE_OPEN, BEHIND_THE_PILLAR};
    int orange[2];
    int teal[2];
    for (int i = 0; i < 2; i++) {
        FEET(at.game->heroes) = places[i];
        wait_frames(&at, SW_TICK_RATE);
        sw_image image = look(&at);
        sw_vec2 chest = pixel_of(&at, sw_vec3_raise(places[i], 1.1f));
        orange[i] = count_near(image, chest, 5, is_orange);
        teal[i] = count_near(image, chest, 5, is_teal);
    }
    assert_between(orange[0], 10, 121);
    assert_between(teal[0], 0, 40);
    assert_between(orange[1], 0, 0);
    assert_between(teal[1], 90, 121);
}

TEST(the_health_orb_fills_with_its_gauge)
{
    table at = sit_down();
    const float shares[] = {0.85f, 0.6f, 0.35f};
    for (int i = 0; i < SW_COUNT(shares); i++) {
        sw_health *life = sw_fighter_health(&at.game->heroes->body);
        for (int frame = 0; frame < SW_TICK_RATE; frame++) {
            life->value = life->max * shares[i];
            wait_frames(&at, 1);
        }
        sw_image image = look(&at);
        sw_rect orb;
        assert_true(sw_canvas_find(sw_stage_hud(sw_play_stage(at.play)), "health", &orb));
        int surface = (int)orb.y;
        while (surface < (int)(orb.y + orb.height) &&
               !is_red(sw_image_pixel(&image, (int)(orb.x + orb.width * 0.75f), surface))) {
            surface++;
        }
        assert_near(1 - ((float)surface - orb.y) / orb.height, shares[i] - 0.06, 0.1);
    }
}

TEST(a_click_on_a_pillar_lands_on_the_floor_behind_it)
{
    table at = sit_down();
    sw_vec3 goal = sw_v3(8.5f, 0, 8.5f);
    sw_vec2 pixel = pixel_of(&at, goal);
    hands_point((int)pixel.x, (int)pixel.y);
    hands_button(SDL_BUTTON_LEFT, true, (int)pixel.x, (int)pixel.y);
    hands_button(SDL_BUTTON_LEFT, false, (int)pixel.x, (int)pixel.y);
    wait_frames(&at, 2 * SW_TICK_RATE);
    assert_vec3_near(FEET(at.game->heroes), goal, 0.3);
}

TEST(a_line_is_spoken_and_skipping_silences_it)
{
    table at = arrive();
    sw_rect box;
    assert_true(sw_canvas_find(sw_stage_hud(sw_play_stage(at.play)), "dialogue", &box));
    /* A lesser voice is refused for as long as a line is being said. */
    assert_int_equal(sw_audio_play(at.view->audio, &(sw_sound){"voice_round"}).id, 0);
    hands_tap(SDL_SCANCODE_TAB);
    wait_frames(&at, 20);
    assert_int_not_equal(sw_audio_play(at.view->audio, &(sw_sound){"voice_round"}).id, 0);
}

TEST_MAIN(RUN(the_foe_under_the_pointer_is_outlined),
          RUN(the_hero_shows_as_a_silhouette_behind_a_wall),
          RUN(the_health_orb_fills_with_its_gauge),
          RUN(a_click_on_a_pillar_lands_on_the_floor_behind_it),
          RUN(a_line_is_spoken_and_skipping_silences_it))
