#include "support/test.h"

#include <stdlib.h>

#include <swarf/input.h>
#include <swarf/platform.h>

#include "view/devices.h"
#include "view/hands.h"

#define FRAME (1.0f / 60)

static sw_platform *platform;
static sw_input *input;

static void frame(void)
{
    sw_platform_poll(platform, FRAME);
}

static void open_window(void)
{
    static const sw_action actions[] = {
        {"jump", "Jump", "key:space pad:south"},
        {"fire", "Fire", "mouse:left pad:right_trigger"},
        {"swap", "Swap", "mouse:wheel_up"},
    };
    sw_error error = {0};
    platform =
        sw_platform_create(test_arena(), &(sw_platform_desc){.width = 64, .height = 64}, &error);
    assert_ok(platform, &error);
    input = sw_platform_input(platform);
    sw_input_define(input, actions, SW_COUNT(actions));
    frame();
}

/* SDL takes a stick's first reading for its rest position, so that must be seen first. */
static SDL_Joystick *plug(void)
{
    SDL_Joystick *pad = hands_plug();
    frame();
    frame();
    return pad;
}

TEST(a_press_shorter_than_a_tick_is_kept_for_one_tick)
{
    open_window();
    hands_tap(SDL_SCANCODE_SPACE);
    frame();
    assert_true(sw_input_pressed(input, "jump"));
    frame();
    frame();
    assert_false(sw_input_pressed(input, "jump"));
    assert_true(sw_input_take(input, "jump"));
    assert_false(sw_input_take(input, "jump"));
}

TEST(a_release_shorter_than_a_tick_still_parts_two_presses)
{
    open_window();
    hands_key(SDL_SCANCODE_SPACE, true);
    frame();
    assert_true(sw_input_take(input, "jump"));
    hands_key(SDL_SCANCODE_SPACE, false);
    hands_key(SDL_SCANCODE_SPACE, true);
    frame();
    assert_false(sw_input_take(input, "jump"));
    assert_true(sw_input_take(input, "jump"));
    assert_true(sw_input_take(input, "jump"));
}

TEST(what_is_held_through_a_flush_waits_for_a_new_press)
{
    open_window();
    hands_button(SDL_BUTTON_LEFT, true, 5, 5);
    hands_key(SDL_SCANCODE_W, true);
    frame();
    sw_input_flush(input);
    frame();
    assert_false(sw_input_take(input, "fire"));
    assert_near(sw_input_value(input, "move_forward"), 1, 0);
    hands_button(SDL_BUTTON_LEFT, false, 5, 5);
    frame();
    assert_false(sw_input_pointer(input).released);
    hands_button(SDL_BUTTON_LEFT, true, 5, 5);
    frame();
    assert_true(sw_input_take(input, "fire"));
}

TEST(the_wheel_presses_an_action)
{
    open_window();
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    frame();
    assert_near(sw_input_pointer(input).wheel, 1, 0);
    assert_true(sw_input_take(input, "swap"));
    assert_false(sw_input_held(input, "swap"));
}

TEST(a_held_menu_key_repeats_after_a_delay)
{
    open_window();
    hands_key(SDL_SCANCODE_DOWN, true);
    int early = 0;
    int late = 0;
    for (int i = 0; i < 60; i++) {
        frame();
        *(i < 20 ? &early : &late) += sw_input_repeated(input, "menu_down");
    }
    assert_int_equal(early, 1);
    assert_between(late, 4, 7);
}

TEST(losing_focus_releases_everything_and_frees_the_mouse)
{
    open_window();
    sw_input_capture_mouse(input, true);
    hands_key(SDL_SCANCODE_W, true);
    hands_button(SDL_BUTTON_LEFT, true, 0, 0);
    hands_focus(false);
    hands_turn(50, 0);
    frame();
    assert_true(sw_input_interrupted(input));
    assert_near(sw_input_value(input, "move_forward"), 0, 0);
    assert_false(sw_input_take(input, "fire"));
    assert_false(sw_input_mouse_captured(input));
    assert_near(sw_input_pointer(input).motion.x, 0, 0);
    hands_focus(true);
    frame();
    assert_false(sw_input_interrupted(input));
    assert_true(sw_input_mouse_captured(input));
}

TEST(a_stick_has_a_round_dead_zone)
{
    open_window();
    SDL_Joystick *pad = plug();
    hands_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.15f);
    frame();
    assert_near(sw_input_value(input, "move_right"), 0, 0);
    assert_int_equal(sw_input_device(input), SW_DEVICE_KEYBOARD);
    /* Pushed far forward, the same small share to the side counts. */
    hands_stick(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.98f);
    frame();
    assert_near(sw_input_value(input, "move_right"), 0.15, 0.01);
    assert_near(sw_input_value(input, "move_forward"), 0.99, 0.01);
    assert_int_equal(sw_input_device(input), SW_DEVICE_PAD);
    sw_input_set_dead_zones(input, 0.05f, 0.05f);
    hands_stick(pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    frame();
    assert_near(sw_input_value(input, "move_right"), 0.11, 0.01);
}

TEST(a_pad_can_be_unplugged_and_plugged_in_again)
{
    open_window();
    for (int round = 0; round < 12; round++) {
        SDL_Joystick *pad = plug();
        hands_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, 1);
        hands_stick(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
        frame();
        assert_true(sw_input_take(input, "fire"));
        assert_near(sw_input_value(input, "move_right"), 1, 0);
        hands_unplug(pad);
        frame();
        assert_true(sw_input_interrupted(input));
        assert_false(sw_input_take(input, "fire"));
        assert_near(sw_input_value(input, "move_right"), 0, 0);
    }
}

static int note_rumble(void *strength, Uint16 slow, Uint16 fast)
{
    (void)fast;
    *(int *)strength = slow;
    return 0;
}

TEST(a_playstation_pad_has_its_own_labels_and_rumbles_while_in_use)
{
    static int strength;
    open_window();
    assert_string_equal(sw_input_label(input, "jump", SW_DEVICE_PAD).text, "A");
    SDL_VirtualJoystickDesc desc = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                    .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                    .naxes = SDL_CONTROLLER_AXIS_MAX,
                                    .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                    .vendor_id = 0x054c,
                                    .product_id = 0x09cc,
                                    .userdata = &strength,
                                    .Rumble = note_rumble};
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    frame();
    assert_string_equal(sw_input_label(input, "jump", SW_DEVICE_PAD).text, "Cross");
    sw_input_rumble(input, 1, 1);
    assert_int_equal(strength, 0);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    frame();
    sw_input_rumble(input, 1, 1);
    sw_input_rumble(input, 0.1f, 1);
    assert_int_equal(strength, UINT16_MAX);
}

TEST(every_binding_survives_being_written_and_read)
{
    open_window();
    for (int key = SDL_SCANCODE_A; key <= SDL_SCANCODE_RGUI; key++) {
        if (key == SDL_SCANCODE_ESCAPE) {
            continue;
        }
        sw_input_listen(input, "jump", SW_DEVICE_KEYBOARD);
        hands_tap(key);
        frame();
        assert_false(sw_input_pressed(input, "jump"));
        assert_true(sw_input_label(input, "jump", SW_DEVICE_KEYBOARD).text[0]);
        assert_true(sw_input_bind(input, "fire", sw_input_bindings(input, "jump").text, NULL));
        hands_tap(key);
        frame();
        assert_true(sw_input_pressed(input, "fire"));
    }
    assert_true(sw_input_bind(input, "jump", " KEY:Left_Shift  pad:left_up", NULL));
    assert_string_equal(sw_input_bindings(input, "jump").text, "key:left_shift pad:left_up");
    assert_true(sw_input_bind(input, "jump", NULL, NULL));
    sw_error error = {0};
    assert_false(sw_input_bind(input, "jump", "key:j key:nonsense", &error));
    assert_contains(error.message, "key:nonsense");
    assert_string_equal(sw_input_bindings(input, "jump").text, "key:space pad:south");
}

TEST(rebinding_swaps_with_a_rival_and_escape_cancels)
{
    open_window();
    const char *rivals[] = {"jump", "fire"};
    sw_input_set_rivals(input, rivals, SW_COUNT(rivals));
    sw_input_listen(input, "jump", SW_DEVICE_KEYBOARD);
    hands_button(SDL_BUTTON_LEFT, true, 1, 1);
    frame();
    assert_false(sw_input_listening(input));
    assert_false(sw_input_pointer(input).pressed);
    assert_string_equal(sw_input_bindings(input, "jump").text, "mouse:left pad:south");
    assert_string_equal(sw_input_bindings(input, "fire").text, "key:space pad:right_trigger");

    sw_input_listen(input, "jump", SW_DEVICE_PAD);
    hands_tap(SDL_SCANCODE_J);
    frame();
    assert_true(sw_input_listening(input));
    hands_tap(SDL_SCANCODE_ESCAPE);
    frame();
    assert_false(sw_input_listening(input));
    assert_false(sw_input_pressed(input, "menu_back"));
    assert_string_equal(sw_input_bindings(input, "jump").text, "mouse:left pad:south");
}

/* layout_test.sh runs this again on a display with a French keyboard. */
TEST(labels_follow_the_layout)
{
    bool french = getenv("TEST_FRENCH_KEYBOARD") != NULL;
    setenv("SDL_VIDEODRIVER", french ? "x11" : "offscreen", 1);
    open_window();
    assert_string_equal(sw_input_bindings(input, "move_forward").text, "key:w pad:left_up");
    assert_string_equal(sw_input_label(input, "move_forward", SW_DEVICE_KEYBOARD).text,
                        french ? "Z" : "W");
    assert_string_equal(sw_input_label(input, "move_left", SW_DEVICE_KEYBOARD).text,
                        french ? "Q" : "A");
    assert_string_equal(sw_input_label(input, "choose_2", SW_DEVICE_KEYBOARD).text, "2");
}

TEST(a_mouse_takes_over_from_a_pad_in_any_steps_but_not_by_a_tremor)
{
    open_window();
    hands_stick(plug(), SDL_CONTROLLER_AXIS_LEFTX, 1);
    for (int i = 0; i < 120; i++) {
        hands_turn(i % 10 == 9, 0);
        frame();
        assert_int_equal(sw_input_device(input), SW_DEVICE_PAD);
    }
    for (int i = 0; i < 4; i++) {
        hands_turn(1, 0);
    }
    frame();
    assert_int_equal(sw_input_device(input), SW_DEVICE_KEYBOARD);
}

TEST_MAIN(RUN(a_press_shorter_than_a_tick_is_kept_for_one_tick),
          RUN(a_release_shorter_than_a_tick_still_parts_two_presses),
          RUN(what_is_held_through_a_flush_waits_for_a_new_press), RUN(the_wheel_presses_an_action),
          RUN(a_held_menu_key_repeats_after_a_delay),
          RUN(losing_focus_releases_everything_and_frees_the_mouse),
          RUN(a_stick_has_a_round_dead_zone), RUN(a_pad_can_be_unplugged_and_plugged_in_again),
          RUN(a_playstation_pad_has_its_own_labels_and_rumbles_while_in_use),
          RUN(every_binding_survives_being_written_and_read),
          RUN(rebinding_swaps_with_a_rival_and_escape_cancels), RUN(labels_follow_the_layout),
          RUN(a_mouse_takes_over_from_a_pad_in_any_steps_but_not_by_a_tremor))
