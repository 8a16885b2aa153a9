#include "app/shell/settings.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <swarf/names.h>
#include <swarf/words.h>

#include "asset/catalog.h"

#define FILE_NAME "settings.json"
#define BINDINGS "bindings"
#define NAME_KEY "player/name"
#define LANGUAGE_KEY "display/language"
#define AUTOMATIC "automatic"
#define USUAL_STEP 0.05f
#define AT(member) offsetof(sw_preferences, member)

enum {
    PLACE_SIZE = 128,
    MOST_KEYS_CHECKED = 1024 /* of one object; finding each takes longer than the last */
};

static const setting engine_rows[] = {
    {"display/fullscreen", SW_WORDS("Fullscreen"),
     SW_WORDS("Fills the display at the desktop's resolution."), PAGE_DISPLAY, SETTING_SWITCH,
     AT(fullscreen), 0, 1},
    {"display/width", SW_WORDS("Window size"),
     SW_WORDS("The size of the window when it is not fullscreen."), PAGE_DISPLAY, SETTING_WIDTH,
     AT(width), 320, SW_MAX_WINDOW_SIDE},
    {"display/height", NULL, NULL, PAGE_DISPLAY, SETTING_HEIGHT, AT(height), 180,
     SW_MAX_WINDOW_SIDE},
    {"display/quality", SW_WORDS("Quality"),
     SW_WORDS("Low runs well without a graphics card. Higher adds shadows, light and bloom."),
     PAGE_DISPLAY, SETTING_QUALITY, AT(quality), SW_QUALITY_AUTOMATIC, SW_QUALITY_HIGH},
    {"display/vsync", SW_WORDS("Vertical sync"),
     SW_WORDS("Prevents tearing, at the cost of a little delay."), PAGE_DISPLAY, SETTING_SWITCH,
     AT(vsync), 0, 1},
    {"display/frame_limit", SW_WORDS("Frame limit"),
     SW_WORDS("The game plays the same at any frame rate."), PAGE_DISPLAY, SETTING_RATE,
     AT(frame_limit), 0, 1000},
    {"display/field_of_view", SW_WORDS("Field of view"),
     SW_WORDS("Widens or narrows the camera's view."), PAGE_DISPLAY, SETTING_SLIDER,
     AT(field_of_view), 0.7, 1.4, 0.05},
    {LANGUAGE_KEY, SW_WORDS("Language"),
     SW_WORDS("German, Spanish and Japanese are model-translated, and may have mistakes."),
     PAGE_DISPLAY, SETTING_LANGUAGE},

    {"audio/master", SW_WORDS("Master volume"), SW_WORDS("Everything together."), PAGE_AUDIO,
     SETTING_SLIDER, AT(volumes[SW_BUS_MASTER]), 0, 1, 0.05},
    {"audio/music", SW_WORDS("Music"), SW_WORDS("The music of the menus and of the game."),
     PAGE_AUDIO, SETTING_SLIDER, AT(volumes[SW_BUS_MUSIC]), 0, 1, 0.05},
    {"audio/effects", SW_WORDS("Effects"), SW_WORDS("The sounds of the world."), PAGE_AUDIO,
     SETTING_SLIDER, AT(volumes[SW_BUS_EFFECTS]), 0, 1, 0.05},
    {"audio/voice", SW_WORDS("Voices"), SW_WORDS("All that is spoken."), PAGE_AUDIO, SETTING_SLIDER,
     AT(volumes[SW_BUS_VOICE]), 0, 1, 0.05},
    {"audio/menus", SW_WORDS("Menus"), SW_WORDS("Clicks and chimes."), PAGE_AUDIO, SETTING_SLIDER,
     AT(volumes[SW_BUS_UI]), 0, 1, 0.05},
    {"audio/subtitles", SW_WORDS("Subtitles"), SW_WORDS("Shows what is being said."), PAGE_AUDIO,
     SETTING_SWITCH, AT(subtitles), 0, 1},

    {"controls/mouse_sensitivity", SW_WORDS("Mouse sensitivity"),
     SW_WORDS("How far the mouse turns the camera."), PAGE_CONTROLS, SETTING_SLIDER,
     AT(mouse_sensitivity), 0.1, 4, 0.05},
    {"controls/invert_mouse", SW_WORDS("Invert mouse"),
     SW_WORDS("Pushing the mouse away looks down."), PAGE_CONTROLS, SETTING_SWITCH,
     AT(invert_mouse), 0, 1},
    {"controls/stick_sensitivity", SW_WORDS("Stick sensitivity"),
     SW_WORDS("How fast the stick turns the camera."), PAGE_CONTROLS, SETTING_SLIDER,
     AT(stick_sensitivity), 0.2, 3, 0.05},
    {"controls/invert_stick", SW_WORDS("Invert stick"),
     SW_WORDS("Pushing the stick up looks down."), PAGE_CONTROLS, SETTING_SWITCH, AT(invert_stick),
     0, 1},
    {"controls/move_dead_zone", SW_WORDS("Left dead zone"),
     SW_WORDS("Raise it if you drift while the stick is at rest."), PAGE_CONTROLS, SETTING_SLIDER,
     AT(move_dead_zone), 0, 0.5, 0.01},
    {"controls/look_dead_zone", SW_WORDS("Right dead zone"),
     SW_WORDS("Raise it if the camera drifts while the stick is at rest."), PAGE_CONTROLS,
     SETTING_SLIDER, AT(look_dead_zone), 0, 0.5, 0.01},
    {"controls/aim_assist", SW_WORDS("Aim assist"),
     SW_WORDS("With a pad, the aim slows near a target and leans towards it."), PAGE_CONTROLS,
     SETTING_SLIDER, AT(aim_assist), 0, 1, 0.05},
    {"controls/rumble", SW_WORDS("Rumble"), SW_WORDS("How hard the pad shakes."), PAGE_CONTROLS,
     SETTING_SLIDER, AT(rumble), 0, 1, 0.05},

    {"comfort/shake", SW_WORDS("Screen shake"), SW_WORDS("At zero the camera never shakes."),
     PAGE_COMFORT, SETTING_SLIDER, AT(shake), 0, 1, 0.05},
    {"comfort/flash", SW_WORDS("Flashes"),
     SW_WORDS("At zero the screen and the HUD never flash or pulse."), PAGE_COMFORT, SETTING_SLIDER,
     AT(flash), 0, 1, 0.05},
    {"comfort/head_bob", SW_WORDS("Head bob"), SW_WORDS("The sway of the first-person camera."),
     PAGE_COMFORT, SETTING_SWITCH, AT(head_bob), 0, 1},
    {"comfort/text_size", SW_WORDS("Text size"), SW_WORDS("For menus, the HUD and subtitles."),
     PAGE_COMFORT, SETTING_SLIDER, AT(text_size), 0.8, 1.4, 0.1},
    {"comfort/game_speed", SW_WORDS("Game speed"), SW_WORDS("Slows or hastens everything alike."),
     PAGE_COMFORT, SETTING_SLIDER, AT(game_speed), 0.5, 1.5, 0.05},
};

static const char *const qualities[] = {SW_WORDS("Automatic"), SW_WORDS("Low"), SW_WORDS("Medium"),
                                        SW_WORDS("High")};
static const char *const quality_keys[] = {"automatic", "low", "medium", "high"};
static const int rates[] = {0, 30, 60, 120, 144, 240, 1000};
static const int widths[] = {640, 960, 1024, 1280, 1600, 1920, 2560, 3440, 3840};
static const int heights[] = {360, 540, 768, 720, 900, 1080, 1440, 1440, 2160};

typedef struct settings_edit {
    const player_settings *settings;
    const sw_preferences *preferences;
    const sw_input *input;
    const sw_input_text *before;
} settings_edit;

/* Returns the decimal number that a float stands for. */
static double tidy(float value)
{
    return round((double)value * 1e4) / 1e4;
}

static bool is_float(const setting *row)
{
    return row->kind == SETTING_SLIDER || row->page == PAGE_GAME;
}

double sw_setting_get(const setting *row, const sw_preferences *preferences)
{
    const void *at = (const char *)preferences + row->offset;
    if (row->kind == SETTING_LANGUAGE) {
        return 0;
    }
    if (is_float(row)) {
        return tidy(*(const float *)at);
    }
    return row->kind == SETTING_SWITCH ? *(const bool *)at : *(const int *)at;
}

static void put(const setting *row, sw_preferences *preferences, double value)
{
    void *at = (char *)preferences + row->offset;
    if (row->kind == SETTING_LANGUAGE) {
        preferences->language[0] = '\0';
    } else if (is_float(row)) {
        *(float *)at = (float)(row->kind == SETTING_SLIDER ? value : round(value));
    } else if (row->kind == SETTING_SWITCH) {
        *(bool *)at = value != 0;
    } else {
        *(int *)at = (int)lround(value);
    }
}

void sw_setting_set(const setting *row, sw_preferences *preferences, double value)
{
    value = row->step > 0 ? round(value / row->step) * row->step : value;
    put(row, preferences, fmin(fmax(value, row->min), row->max));
}

/* Returns the index of the choice after or before `value`, which need not be one of them. */
static int neighbour(const int *choices, int count, double value, int step)
{
    int index = step > 0 ? 0 : count - 1;
    while (index >= 0 && index < count && (choices[index] - value) * step <= 0) {
        index += step;
    }
    return (index + count) % count;
}

void sw_setting_nudge(const setting *row, sw_preferences *preferences, int step)
{
    double value = sw_setting_get(row, preferences);
    if (row->kind == SETTING_SLIDER) {
        sw_setting_set(row, preferences, value + step * row->step);
    } else if (row->kind == SETTING_RATE) {
        preferences->frame_limit = rates[neighbour(rates, SW_COUNT(rates), value, step)];
    } else if (row->kind == SETTING_WIDTH) {
        int size = neighbour(widths, SW_COUNT(widths), value, step);
        preferences->width = widths[size];
        preferences->height = heights[size];
    } else {
        double next = value + step;
        put(row, preferences, next > row->max ? row->min : next < row->min ? row->max : next);
    }
}

void sw_setting_turn_language(const sw_view *view, sw_preferences *preferences, int step)
{
    int choices = view->languages.count + 1;
    const char *code = sw_languages_match(view->languages, preferences->language);
    int now = code ? sw_names_find(code, SW_ITEMS(view->languages)) + 1 : 0;
    int next = (now + step + choices) % choices;
    snprintf(preferences->language, sizeof preferences->language, "%s",
             next ? view->languages.items[next - 1] : "");
}

/* A language that has not given itself a name goes by its code. */
static const char *describe_language(const sw_view *view, sw_arena *arena)
{
    char name[PLACE_SIZE];
    sw_view_translate(view, SW_WORDS_AS("the name of this language, in itself", "English"), name,
                      sizeof name);
    bool nameless = strcmp(name, "English") == 0 && strcmp(view->language, "en") != 0;
    return sw_arena_format(arena, "%s" SW_VERBATIM "%s",
                           view->preferences.language[0] ? "" : SW_WORDS("Automatic ({1})") SW_WITH,
                           nameless ? view->language : name);
}

const char *sw_setting_describe(const setting *row, const sw_view *view, sw_arena *arena)
{
    double value = sw_setting_get(row, &view->preferences);
    switch (row->kind) {
    case SETTING_SWITCH:
        return value != 0 ? SW_WORDS("On") : SW_WORDS("Off");
    case SETTING_CHOICE:
        return row->choices[(int)value];
    case SETTING_SLIDER:
        return sw_arena_format(arena, "%ld%%", lround(value * 100));
    case SETTING_QUALITY:
        return value >= 0 ? qualities[(int)value + 1]
                          : sw_arena_format(arena, SW_WORDS("Automatic ({1})") SW_WITH "%s",
                                            qualities[view->quality + 1]);
    case SETTING_LANGUAGE:
        return describe_language(view, arena);
    case SETTING_RATE:
        return value > 0 ? sw_arena_format(arena, SW_WORDS("{1} a second") SW_WITH "%d", (int)value)
                         : SW_WORDS("The display's");
    default:
        return sw_arena_format(arena, "%d × %d", view->preferences.width, view->preferences.height);
    }
}

/* Returns the saved value, or NaN if it is of the wrong kind. */
static double read_value(const sw_save *save, const setting *row)
{
    if (row->kind == SETTING_LANGUAGE) {
        return sw_save_text(save, row->key, NULL) ? 0 : NAN;
    }
    if (row->kind != SETTING_QUALITY) {
        return sw_save_number(save, row->key, NAN);
    }
    for (int i = 0; i < SW_COUNT(quality_keys); i++) {
        if (strcasecmp(sw_save_text(save, row->key, ""), quality_keys[i]) == 0) {
            return i - 1;
        }
    }
    return NAN;
}

static void report_value(const sw_save *save, const setting *row, sw_error *notice)
{
    char range[64];
    snprintf(range, sizeof range, "a number from %g to %g", row->min, row->max);
    const char *wanted = row->kind == SETTING_SWITCH     ? "true or false"
                         : row->kind == SETTING_QUALITY  ? "automatic, low, medium or high"
                         : row->kind == SETTING_LANGUAGE ? "automatic, or a code such as \"de\""
                                                         : range;
    sw_error_add(notice, "%s: %s must be %s; the default is used", sw_save_where(save, row->key),
                 row->key, wanted);
}

static void report_unknown(const sw_save *save, const char *place, const char *nearest,
                           sw_error *notice)
{
    sw_error_add(notice, "%s: unknown name \"%.60s\"; did you mean \"%s\"?",
                 sw_save_where(save, place), place, nearest);
}

/* Returns the key whose last part is spelt most like `name`, in whatever object. */
static const char *nearest_setting(const player_settings *settings, const char *name)
{
    const char *names[SW_COUNT(engine_rows) + SW_MAX_SETTINGS];
    int count = settings->row_count;
    for (int i = 0; i < count; i++) {
        names[i] = strchr(settings->rows[i].key, '/') + 1;
    }
    const char *nearest = sw_names_nearest(name, names, count, sizeof *names);
    return settings->rows[sw_names_find(nearest, names, count, sizeof *names)].key;
}

/* Writes the place of an object's key number `index`. Returns the key, or NULL for a comment. */
static const char *key_at(const sw_save *save, const char *object, int index,
                          char place[PLACE_SIZE])
{
    const char *key = sw_save_key(save, object, index);
    snprintf(place, PLACE_SIZE, "%s%s%s", object, object[0] ? "/" : "", key ? key : "");
    return sw_names_equal(key, "comment") ? NULL : key;
}

static int keys_to_check(const sw_save *save, const char *object)
{
    return sw_int_min(sw_save_count(save, object), MOST_KEYS_CHECKED);
}

static void check_object(const player_settings *settings, const char *object, sw_error *notice)
{
    const sw_save *save = settings->save;
    if (sw_save_kind_at(save, object) != SW_SAVE_OBJECT) {
        sw_error_add(notice, "%s: %s must be an object in braces", sw_save_where(save, object),
                     object);
    }
    for (int i = 0; i < keys_to_check(save, object) && strcmp(object, BINDINGS) != 0; i++) {
        char place[PLACE_SIZE];
        const char *key = key_at(save, object, i, place);
        if (key && strcmp(place, NAME_KEY) != 0 &&
            sw_names_find(place, settings->rows, settings->row_count, sizeof(setting)) < 0) {
            report_unknown(save, place, nearest_setting(settings, key), notice);
        }
    }
}

static void check_keys(const player_settings *settings, sw_error *notice)
{
    const sw_save *save = settings->save;
    static const char *const objects[] = {"display", "audio",  "controls", "comfort",
                                          "game",    "player", BINDINGS};
    for (int i = 0; i < keys_to_check(save, ""); i++) {
        char place[PLACE_SIZE];
        const char *key = key_at(save, "", i, place);
        if (!key || strcmp(key, "version") == 0) {
            continue;
        }
        const char *nearest = sw_names_nearest(key, objects, SW_COUNT(objects), sizeof *objects);
        if (strcmp(key, nearest) == 0) {
            check_object(settings, key, notice);
        } else {
            bool is_object = sw_save_kind_at(save, key) == SW_SAVE_OBJECT;
            report_unknown(save, place, is_object ? nearest : nearest_setting(settings, key),
                           notice);
        }
    }
}

static setting row_of(sw_arena *arena, const sw_setting *own, int index)
{
    setting row = {sw_arena_format(arena, "game/%s", own->name),
                   own->label ? own->label : own->name,
                   own->help,
                   PAGE_GAME,
                   SETTING_SWITCH,
                   AT(game) + (size_t)index * sizeof(float),
                   .max = 1,
                   .choices = own->choices};
    if (own->choices) {
        row.kind = SETTING_CHOICE;
        row.max = 0;
        while (own->choices[(int)row.max + 1]) {
            row.max++;
        }
    } else if (own->max > own->min) {
        row.kind = SETTING_SLIDER;
        row.min = tidy(own->min);
        row.max = tidy(own->max);
        row.step = tidy(sw_float_or(own->step, USUAL_STEP));
    }
    return row;
}

static player_settings list_rows(sw_arena *arena, const sw_game *game, sw_preferences *preferences)
{
    SW_ASSERT(game->setting_count <= SW_MAX_SETTINGS);
    int count = SW_COUNT(engine_rows) + game->setting_count;
    setting *rows = SW_ARRAY(arena, setting, count);
    memcpy(rows, engine_rows, sizeof engine_rows);
    for (int i = 0; i < game->setting_count; i++) {
        setting *row = &rows[SW_COUNT(engine_rows) + i];
        *row = row_of(arena, &game->settings[i], i);
        put(row, preferences, fmin(fmax(game->settings[i].fallback, row->min), row->max));
    }
    return (player_settings){.defaults = *preferences, .rows = rows, .row_count = count};
}

player_settings sw_settings_open(sw_arena *arena, const sw_game *game, sw_preferences *preferences,
                                 sw_error *notice)
{
    sw_save_desc file = {sw_file_user_folder(arena, SW_USER_CONFIG, game->name), FILE_NAME,
                         .by_hand = true};
    sw_error trouble = {0};
    player_settings settings = list_rows(arena, game, preferences);
    sw_save *save = settings.save = sw_save_open(arena, &file, &trouble);
    if (trouble.message[0]) {
        sw_error_add(notice, "%s", trouble.message);
    }
    check_keys(&settings, notice);
    for (const setting *row = settings.rows; row < settings.rows + settings.row_count; row++) {
        double value = read_value(save, row);
        if (value >= row->min && value <= row->max) {
            put(row, preferences, value);
        } else if (sw_save_kind_at(save, row->key) != SW_SAVE_ABSENT) {
            report_value(save, row, notice);
        }
    }
    const char *language = sw_save_text(save, LANGUAGE_KEY, AUTOMATIC);
    if (strcasecmp(language, AUTOMATIC) != 0) {
        snprintf(preferences->language, sizeof preferences->language, "%s", language);
    }
    const char *name = sw_save_text(save, NAME_KEY, NULL);
    sw_player_name_clean(name, settings.name);
    if (sw_save_kind_at(save, NAME_KEY) != SW_SAVE_ABSENT && !sw_names_equal(name, settings.name)) {
        sw_error_add(notice,
                     "%s: " NAME_KEY " must be plain text of up to %d bytes; \"%s\" is used",
                     sw_save_where(save, NAME_KEY), SW_NAME_SIZE - 1, settings.name);
    }
    settings.stored = *preferences;
    settings.first_start = sw_save_count(save, "") == 0 && !trouble.message[0];
    return settings;
}

void sw_settings_bind(const player_settings *settings, sw_input *input, sw_error *notice)
{
    const sw_save *save = settings->save;
    int count = 0;
    const sw_action *actions = sw_input_actions(input, &count);
    for (int i = 0; i < keys_to_check(save, BINDINGS); i++) {
        char place[PLACE_SIZE];
        const char *action = key_at(save, BINDINGS, i, place);
        if (!action) {
            continue;
        }
        const char *bindings = sw_save_text(save, place, NULL);
        const char *nearest = sw_names_nearest(action, actions, count, sizeof *actions);
        sw_error error = {"must be text such as \"key:space pad:south\""};
        if (sw_names_find(action, actions, count, sizeof *actions) < 0) {
            report_unknown(save, place, nearest, notice);
        } else if (sw_save_kind_at(save, place) != SW_SAVE_ABSENT &&
                   (!bindings || !sw_input_bind(input, action, bindings, &error))) {
            sw_error_add(notice, "%s: %s: %s", sw_save_where(save, place), place, error.message);
        }
    }
}

static bool has_changed(const settings_edit *edit, const setting *row)
{
    if (row->kind == SETTING_LANGUAGE) {
        return strcmp(edit->preferences->language, edit->settings->stored.language) != 0;
    }
    return sw_setting_get(row, edit->preferences) != sw_setting_get(row, &edit->settings->stored);
}

/* What has not changed here is left as it is, for another copy of the game may have changed it. */
static void enter_preferences(sw_save *save, void *context)
{
    const settings_edit *edit = context;
    const player_settings *settings = edit->settings;
    for (const setting *row = settings->rows; row < settings->rows + settings->row_count; row++) {
        double value = sw_setting_get(row, edit->preferences);
        /* A key that is absent may be there misspelt, and would be there twice once mended. */
        bool lacking = sw_save_kind_at(save, row->key) == SW_SAVE_ABSENT &&
                       (settings->first_start || value != sw_setting_get(row, &settings->defaults));
        if (!has_changed(edit, row) && !lacking) {
            continue;
        }
        if (row->kind == SETTING_SWITCH) {
            sw_save_set_flag(save, row->key, value != 0);
        } else if (row->kind == SETTING_LANGUAGE) {
            const char *code = edit->preferences->language;
            sw_save_set_text(save, row->key, code[0] ? code : AUTOMATIC);
        } else if (row->kind == SETTING_QUALITY) {
            sw_save_set_text(save, row->key, quality_keys[(int)value + 1]);
        } else {
            sw_save_set_number(save, row->key, value);
        }
    }
}

bool sw_settings_store(player_settings *settings, const sw_preferences *preferences,
                       sw_error *error)
{
    settings_edit edit = {settings, preferences};
    bool needed = settings->first_start;
    for (int i = 0; i < settings->row_count; i++) {
        needed = needed || has_changed(&edit, &settings->rows[i]);
    }
    bool saved = !needed || sw_save_update(settings->save, enter_preferences, &edit, error);
    settings->stored = *preferences;
    settings->first_start = false;
    return saved;
}

static void enter_name(sw_save *save, void *name)
{
    sw_save_set_text(save, NAME_KEY, name);
}

bool sw_settings_store_name(player_settings *settings, const char *name, sw_error *error)
{
    char clean[SW_NAME_SIZE];
    sw_player_name_clean(name, clean);
    if (strcmp(clean, settings->name) == 0) {
        return true;
    }
    memcpy(settings->name, clean, sizeof clean);
    return sw_save_update(settings->save, enter_name, clean, error);
}

/* As with the preferences, and so a binding with a mistake stays for its owner to mend. */
static void enter_bindings(sw_save *save, void *context)
{
    const settings_edit *edit = context;
    int count = 0;
    const sw_action *actions = sw_input_actions(edit->input, &count);
    for (int i = 0; i < count; i++) {
        char place[PLACE_SIZE];
        snprintf(place, sizeof place, BINDINGS "/%s", actions[i].name);
        sw_input_text bindings = sw_input_bindings(edit->input, actions[i].name);
        bool usual = strcmp(bindings.text, actions[i].bindings ? actions[i].bindings : "") == 0;
        bool changed = strcmp(bindings.text, edit->before[i].text) != 0;
        if (changed && usual) {
            sw_save_remove(save, place);
        } else if (changed || (!usual && sw_save_kind_at(save, place) == SW_SAVE_ABSENT)) {
            sw_save_set_text(save, place, bindings.text);
        }
    }
}

bool sw_settings_store_bindings(player_settings *settings, const sw_input *input,
                                const sw_input_text *before, sw_error *error)
{
    settings_edit edit = {.input = input, .before = before};
    return sw_save_update(settings->save, enter_bindings, &edit, error);
}
