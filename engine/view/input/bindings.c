/* What controls are called, in files and on the screen. */
#include "view/input/input.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct control_names {
    const char *word;
    const char *label;
    const char *playstation, *nintendo; /* where those pads differ */
} control_names;

/* From CONTROL_MOUSE on. */
static const control_names names[] = {
    {"mouse:left", "Left Click"},
    {"mouse:middle", "Middle Click"},
    {"mouse:right", "Right Click"},
    {"mouse:back", "Mouse 4"},
    {"mouse:forward", "Mouse 5"},
    {"mouse:wheel_up", "Wheel Up"},
    {"mouse:wheel_down", "Wheel Down"},
    {"pad:south", "A", "Cross", "B"},
    {"pad:east", "B", "Circle", "A"},
    {"pad:west", "X", "Square", "Y"},
    {"pad:north", "Y", "Triangle", "X"},
    {"pad:select", "View", "Share", "-"},
    {"pad:guide", "Guide", "PS", "Home"},
    {"pad:start", "Menu", "Options", "+"},
    {"pad:left_click", "LS", "L3", "L Stick"},
    {"pad:right_click", "RS", "R3", "R Stick"},
    {"pad:left_bumper", "LB", "L1", "L"},
    {"pad:right_bumper", "RB", "R1", "R"},
    {"pad:up", "D-pad Up"},
    {"pad:down", "D-pad Down"},
    {"pad:left", "D-pad Left"},
    {"pad:right", "D-pad Right"},
    {"pad:left_left", "LS Left"},
    {"pad:left_right", "LS Right"},
    {"pad:left_up", "LS Up"},
    {"pad:left_down", "LS Down"},
    {"pad:right_left", "RS Left"},
    {"pad:right_right", "RS Right"},
    {"pad:right_up", "RS Up"},
    {"pad:right_down", "RS Down"},
    {"pad:left_trigger", "LT", "L2", "ZL"},
    {"pad:right_trigger", "RT", "R2", "ZR"},
};
_Static_assert(SW_COUNT(names) == CONTROL_COUNT - CONTROL_MOUSE, "every control has names");

static sw_input_text text_of(const char *text)
{
    sw_input_text result;
    snprintf(result.text, sizeof result.text, "%s", text);
    return result;
}

static sw_input_text control_word(int control)
{
    if (control >= CONTROL_MOUSE) {
        return text_of(names[control - CONTROL_MOUSE].word);
    }
    sw_input_text word;
    const char *name = SDL_GetScancodeName((SDL_Scancode)control);
    /* Some keys have no name, or share one; they go by their USB usage. */
    if ((int)SDL_GetScancodeFromName(name) != control) {
        snprintf(word.text, sizeof word.text, "key:usb_%d", control);
        return word;
    }
    snprintf(word.text, sizeof word.text, "key:%s", name);
    for (char *letter = word.text; *letter; letter++) {
        *letter = (char)(*letter == ' ' ? '_' : SDL_tolower(*letter));
    }
    return word;
}

static int find_control(const char *word, size_t length)
{
    bool key = strncasecmp(word, "key:", strlen("key:")) == 0;
    for (int control = key ? 1 : CONTROL_MOUSE; control < CONTROL_COUNT; control++) {
        sw_input_text known = control_word(control);
        if (strlen(known.text) == length && strncasecmp(known.text, word, length) == 0) {
            return control;
        }
    }
    return 0;
}

static bool refuse_control(const char *action, const char *word, size_t length, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char **known = SW_ARRAY(scratch, const char *, CONTROL_COUNT);
    for (int control = 1; control < CONTROL_COUNT; control++) {
        known[control] = sw_arena_text(scratch, control_word(control).text);
    }
    word = sw_arena_format(scratch, "%.*s", (int)length, word);
    sw_error_set(error, "%s: unknown binding '%s'; did you mean %s?", action, word,
                 sw_names_nearest(word, known, CONTROL_COUNT, sizeof *known));
    sw_arena_destroy(scratch);
    return false;
}

static const char *pad_label(const sw_input *input, const control_names *control)
{
    SDL_GameControllerType type =
        input->pad ? SDL_GameControllerGetType(input->pad) : SDL_CONTROLLER_TYPE_UNKNOWN;
    const char *label = NULL;
    if (type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
        type == SDL_CONTROLLER_TYPE_PS5) {
        label = control->playstation;
    } else if (type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO ||
               type == SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR) {
        label = control->nintendo;
    }
    return label ? label : control->label;
}

static sw_input_text key_label(SDL_Scancode key)
{
    if (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_ESCAPE) {
        return text_of(key == SDL_SCANCODE_RETURN ? "Enter" : "Esc");
    }
    /* AZERTY's digits need Shift, but they are printed on the keys all the same. */
    bool digit = key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0;
    const char *name = digit ? "" : SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    name = name[0] ? name : SDL_GetScancodeName(key);
    return name[0] ? text_of(name) : control_word(key);
}

sw_input_text sw_input_label(const sw_input *input, const char *action, sw_device device)
{
    int control = first_control(sw_names_get(input->state_of, action), device);
    if (control >= CONTROL_MOUSE) {
        return text_of(pad_label(input, &names[control - CONTROL_MOUSE]));
    }
    return control ? key_label((SDL_Scancode)control) : text_of("");
}

sw_input_text sw_input_bindings(const sw_input *input, const char *action)
{
    const action_state *state = sw_names_get(input->state_of, action);
    sw_input_text all = {0};
    for (int i = 0; state && i < SW_MAX_BINDINGS && state->controls[i]; i++) {
        SDL_strlcat(all.text, i ? " " : "", sizeof all.text);
        SDL_strlcat(all.text, control_word(state->controls[i]).text, sizeof all.text);
    }
    return all;
}

bool sw_input_bind(sw_input *input, const char *action, const char *bindings, sw_error *error)
{
    action_state *state = sw_names_get(input->state_of, action);
    if (!state) {
        return sw_error_set(error, "unknown action '%s'", action);
    }
    bindings = bindings ? bindings : input->actions[state - input->states].bindings;
    int controls[SW_MAX_BINDINGS] = {0};
    int count = 0;
    for (const char *word = bindings ? bindings : ""; *(word += strspn(word, " "));) {
        size_t length = strcspn(word, " ");
        int control = find_control(word, length);
        if (!control) {
            return refuse_control(action, word, length, error);
        }
        if (count == SW_MAX_BINDINGS) {
            return sw_error_set(error, "%s: more than %d bindings", action, SW_MAX_BINDINGS);
        }
        controls[count++] = control;
        word += length;
    }
    memcpy(state->controls, controls, sizeof controls);
    sw_input_refresh(input, state);
    return true;
}
