/* Several people at one screen, with virtual pads. */
#include "support/test.h"

#include "view/hands.h"
#include "view/toy.h"

static sw_app *app;
static int pauses;

static void count_pause(void *context, sw_play *play)
{
    (void)context;
    (void)play;
    pauses++;
}

/* SDL takes a stick's first reading for its rest position, so that must be seen first. */
static SDL_Joystick *plug(void)
{
    SDL_Joystick *pad = hands_plug();
    toy_frames(app, 2);
    return pad;
}

static void seat(int first, int second, int third)
{
    sw_play_desc desc = {sw_app_game(app)->modes[0], .setup.players = 3, .hooks.pause = count_pause,
                         .devices = {first, second, third}};
    assert_non_null(sw_app_play(app, &desc, NULL));
    toy_frames(app, 2);
    pauses = 0;
}

static sw_command command_of(int player)
{
    return *sw_sim_command(sw_play_sim(sw_app_run(app)), player);
}

static void press(SDL_Joystick *pad, SDL_GameControllerButton button)
{
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        toy_frames(app, 1);
    }
}

TEST(each_device_moves_and_fires_for_its_own_player)
{
    app = toy_start("toy");
    SDL_Joystick *first = plug();
    SDL_Joystick *second = plug();
    seat(SW_FIRST_PAD + 1, SW_KEYBOARD, SW_FIRST_PAD);
    hands_stick(second, SDL_CONTROLLER_AXIS_LEFTX, 1);
    hands_key(SDL_SCANCODE_W, true);
    hands_stick(first, SDL_CONTROLLER_AXIS_LEFTX, -1);
    hands_stick(first, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    toy_frames(app, 2);
    const int moves[][2] = {{127, 0}, {0, 127}, {-127, 0}};
    for (int i = 0; i < SW_COUNT(moves); i++) {
        assert_int_equal(command_of(i).right, moves[i][0]);
        assert_int_equal(command_of(i).forward, moves[i][1]);
        assert_int_equal(toy_state(app)->shots[i], i == 2);
    }

    assert_true(sw_input_bind(sw_app_view(app)->input, "fire", "pad:north", NULL));
    press(second, SDL_CONTROLLER_BUTTON_Y);
    assert_int_equal(toy_state(app)->shots[0], 1);
    hands_focus(false);
    toy_frames(app, 1);
    for (int i = 0; i < SW_COUNT(moves); i++) {
        assert_true(command_of(i).right == 0 && command_of(i).forward == 0);
    }
}

TEST(a_lost_pad_pauses_once_and_another_takes_its_seat)
{
    app = toy_start("toy");
    SDL_Joystick *spare = plug();
    SDL_Joystick *idle = plug();
    seat(SW_KEYBOARD, SW_FIRST_PAD + 1, 0);
    assert_int_equal(sw_play_missing_pad(sw_app_run(app)), -1);
    assert_int_equal(command_of(1).forward, 0);
    assert_int_equal(command_of(2).forward, 127);

    hands_unplug(idle);
    toy_frames(app, 5);
    assert_int_equal(pauses, 1);
    assert_int_equal(sw_play_missing_pad(sw_app_run(app)), 1);
    assert_int_equal(command_of(1).forward, 127); /* the bot's */

    SDL_Joystick *fresh = plug();
    assert_int_equal(sw_play_missing_pad(sw_app_run(app)), -1);
    hands_unplug(fresh);
    toy_frames(app, 1);
    assert_int_equal(pauses, 2);
    hands_tap(SDL_SCANCODE_RETURN);
    toy_frames(app, 1);
    assert_int_equal(sw_play_missing_pad(sw_app_run(app)), 1);
    press(spare, SDL_CONTROLLER_BUTTON_A);
    hands_stick(spare, SDL_CONTROLLER_AXIS_LEFTY, 1);
    toy_frames(app, 1);
    assert_int_equal(command_of(1).forward, -127);
}

TEST(prompts_take_turns_between_keys_and_buttons_whoever_pressed_last)
{
    app = toy_start("toy");
    SDL_Joystick *pad = plug();
    seat(SW_KEYBOARD, SW_FIRST_PAD, 0);
    const sw_input *input = sw_app_view(app)->input;
    hands_tap(SDL_SCANCODE_W);
    toy_frames(app, 1);
    assert_int_equal(sw_input_device(input), SW_DEVICE_PAD);
    sw_play_skip(sw_app_run(app), 3 * SW_TICK_RATE);
    press(pad, SDL_CONTROLLER_BUTTON_Y);
    assert_int_equal(sw_input_device(input), SW_DEVICE_KEYBOARD);
    hands_unplug(pad);
}

TEST_MAIN(RUN(prompts_take_turns_between_keys_and_buttons_whoever_pressed_last),
          RUN(each_device_moves_and_fires_for_its_own_player),
          RUN(a_lost_pad_pauses_once_and_another_takes_its_seat))
