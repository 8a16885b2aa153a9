/* Text fields, from the keyboard's and the pad's events to what a screen reads. */
#include "support/test.h"

#include "view/hands.h"
#include "view/toy.h"

typedef struct form {
    sw_app *app;
    sw_canvas *canvas;
    char posted[64];
} form;

static void update(void *state, const sw_scene_frame *frame)
{
    form *self = state;
    const sw_view *view = sw_app_view(self->app);
    sw_ui_input input = sw_view_menu_input(view);
    sw_canvas_result result =
        sw_canvas_update(self->canvas, &(sw_canvas_frame){frame->seconds, view->width, view->height,
                                                          .input = &input});
    for (int i = 0; i < result.message_count; i++) {
        SDL_strlcat(self->posted, result.messages[i].name, sizeof self->posted);
    }
}

static form *open_form(void)
{
    test_write("toy/ui/form.json",
               "{\"back\": \"back\", \"elements\": {\"layout\": \"column\", \"children\": ["
               "{\"use\": \"field\", \"with\": [\"Name\", \"name\"], \"field\": 12},"
               "{\"use\": \"button\", \"with\": [\"Go\", \"go\"]}]}}");
    form *self = SW_NEW(test_arena(), form);
    self->app = toy_start("toy");
    sw_view *view = sw_app_view(self->app);
    sw_arena *arena = sw_scenes_arena(view->scenes);
    sw_error error = {0};
    self->canvas = sw_canvas_create(arena, view->ui, "ui/form.json", &error);
    assert_ok(self->canvas, &error);
    sw_scenes_push(view->scenes, &(sw_scene){arena, self, update});
    toy_frames(self->app, 3);
    return self;
}

static void expect(const form *self, const char *text)
{
    toy_frames(self->app, 2);
    assert_string_equal(sw_canvas_field(self->canvas, test_arena(), "name"), text);
}

TEST(keys_that_work_menus_are_letters_in_a_field)
{
    form *self = open_form();
    const SDL_Scancode keys[] = {SDL_SCANCODE_S, SDL_SCANCODE_SPACE, SDL_SCANCODE_E};
    const char *const letters[] = {"s", " ", "é"};
    for (int i = 0; i < SW_COUNT(keys); i++) {
        hands_tap(keys[i]);
        hands_type(letters[i]);
    }
    expect(self, "s é");
    hands_tap(SDL_SCANCODE_LEFT);
    hands_type("日");
    expect(self, "s 日é");
    hands_tap(SDL_SCANCODE_BACKSPACE);
    hands_tap(SDL_SCANCODE_HOME);
    hands_tap(SDL_SCANCODE_DELETE);
    expect(self, "é");
    assert_string_equal(self->posted, "");
    hands_tap(SDL_SCANCODE_RETURN);
    expect(self, "é");
    hands_tap(SDL_SCANCODE_DOWN);
    expect(self, "é");
    hands_type("x");
    hands_tap(SDL_SCANCODE_SPACE);
    expect(self, "é");
    assert_string_equal(self->posted, "namego");
}

static void shortcut(SDL_Scancode place, SDL_Keycode letter)
{
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {place, letter, KMOD_LCTRL}}});
}

TEST(a_paste_is_plain_text_and_stops_at_a_whole_letter)
{
    form *self = open_form();
    sw_platform_copy("{a}\b\001\n日本語です");
    shortcut(SDL_SCANCODE_V, SDLK_v);
    expect(self, "{a}   日本");
}

TEST(what_was_set_or_selected_gives_way_to_typing_and_stays_for_the_arrows)
{
    form *self = open_form();
    sw_canvas_set_field(self->canvas, "name", "old");
    sw_platform_copy("new");
    shortcut(SDL_SCANCODE_V, SDLK_v);
    expect(self, "new");
    const struct {
        SDL_Scancode key;
        const char *result;
    } edits[] = {
        {SDL_SCANCODE_RIGHT, "new!"}, {SDL_SCANCODE_LEFT, "!new!"}, {SDL_SCANCODE_DELETE, "!"}};
    for (int i = 0; i < SW_COUNT(edits); i++) {
        shortcut(SDL_SCANCODE_A, SDLK_a);
        hands_tap(edits[i].key);
        hands_type("!");
        expect(self, edits[i].result);
    }
}

TEST(a_pad_spells_letter_by_letter)
{
    form *self = open_form();
    SDL_Joystick *pad = hands_plug();
    toy_frames(self->app, 2);
    const SDL_GameControllerButton presses[] = {
        SDL_CONTROLLER_BUTTON_A,         SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
        SDL_CONTROLLER_BUTTON_DPAD_UP,   SDL_CONTROLLER_BUTTON_B,
        SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_A};
    for (int i = 0; i < 2 * SW_COUNT(presses); i++) {
        SDL_JoystickSetVirtualButton(pad, presses[i / 2], i % 2 == 0);
        toy_frames(self->app, 1);
    }
    expect(self, "B/");
    assert_string_equal(self->posted, "go");
}

TEST_MAIN(RUN(keys_that_work_menus_are_letters_in_a_field),
          RUN(a_paste_is_plain_text_and_stops_at_a_whole_letter),
          RUN(what_was_set_or_selected_gives_way_to_typing_and_stays_for_the_arrows),
          RUN(a_pad_spells_letter_by_letter))
