/* Typing and pasting. */
#include "view/input/input.h"

#include "os/page.h"
#include "view/devices.h"

static void add(sw_input *input, const char *text)
{
    size_t length = strlen(input->typed);
    SDL_utf8strlcpy(input->typed + length, text, sizeof input->typed - length);
}

/* Control characters would pass for the keys that edit. */
static void add_words(sw_input *input, char *words)
{
    for (char *letter = words; *letter; letter++) {
        *letter = (char)((uint8_t)*letter < ' ' || *letter == SW_KEY_DELETE[0] ? ' ' : *letter);
    }
    add(input, words);
}

void sw_input_set_typing(sw_input *input, bool typing)
{
    if (input->typing != typing && !SW_OS_WEB) {
        (typing ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    input->typing = typing;
}

const char *sw_input_typed(const sw_input *input)
{
    return input->typed;
}

void sw_input_begin_typing(sw_input *input)
{
    char words[SW_OS_PATH];
    input->typed[0] = 0;
    /* SDL hears of no paste in a browser, so the page gathers the letters too. */
    if (sw_page_take_typed(words) && input->typing) {
        add_words(input, words);
    }
}

static bool is_shortcut(SDL_Keysym key, SDL_Keycode letter)
{
    return key.sym == letter && key.mod & (KMOD_CTRL | KMOD_GUI) && !(key.mod & KMOD_ALT);
}

static bool press_key(sw_input *input, SDL_Keysym key)
{
    SDL_Scancode place = key.scancode;
    if (is_shortcut(key, SDLK_v) || (key.sym == SDLK_INSERT && key.mod & KMOD_SHIFT)) {
        char *words = SDL_GetClipboardText();
        add_words(input, words);
        SDL_free(words);
    } else if (is_shortcut(key, SDLK_a)) {
        add(input, SW_KEY_SELECT);
    } else if (place == SDL_SCANCODE_BACKSPACE) {
        add(input, key.mod & KMOD_CTRL ? SW_KEY_CLEAR : SW_KEY_BACKSPACE);
    } else if (place == SDL_SCANCODE_DELETE) {
        add(input, SW_KEY_DELETE);
    } else if (place == SDL_SCANCODE_HOME || place == SDL_SCANCODE_END) {
        add(input, place == SDL_SCANCODE_HOME ? SW_KEY_HOME : SW_KEY_END);
    } else if (place == SDL_SCANCODE_LEFT || place == SDL_SCANCODE_RIGHT) {
        add(input, place == SDL_SCANCODE_LEFT ? SW_KEY_LEFT : SW_KEY_RIGHT);
    } else {
        /* A letter comes as an event of its own, but its key must not work the menu too. */
        return place <= SDL_SCANCODE_0 ||
               (place >= SDL_SCANCODE_SPACE && place <= SDL_SCANCODE_SLASH);
    }
    return true;
}

bool sw_input_handle_typing(sw_input *input, const SDL_Event *event)
{
    if (input->typing && event->type == SDL_TEXTINPUT) {
        SDL_TextInputEvent letters = event->text;
        add_words(input, letters.text);
        input->device = SW_DEVICE_KEYBOARD;
        return true;
    }
    return input->typing && event->type == SDL_KEYDOWN && press_key(input, event->key.keysym);
}
