/* The player's settings: one table that both settings.json and the settings screen follow. */
#ifndef SWARF_SHELL_SETTINGS_H
#define SWARF_SHELL_SETTINGS_H

#include <swarf/app.h>

typedef enum settings_page {
    PAGE_DISPLAY,
    PAGE_AUDIO,
    PAGE_CONTROLS,
    PAGE_COMFORT,
    PAGE_BINDINGS,
    PAGE_GAME, /* the game's own rows, whose values are all floats */
    PAGE_COUNT
} settings_page;

typedef enum setting_kind {
    SETTING_SWITCH, /* a bool */
    SETTING_SLIDER, /* a float, shown in percent */
    SETTING_CHOICE,
    SETTING_QUALITY,
    SETTING_RATE,
    SETTING_LANGUAGE, /* text, so its number is always zero */
    SETTING_WIDTH,    /* chosen together with the height */
    SETTING_HEIGHT,
} setting_kind;

typedef struct setting {
    const char *key;
    const char *label; /* NULL if it has no row of its own */
    const char *help;
    settings_page page;
    setting_kind kind;
    size_t offset; /* in sw_preferences */
    double min, max, step;
    const char *const *choices;
} setting;

typedef struct player_settings {
    sw_save *save;
    sw_preferences defaults;
    sw_preferences stored; /* as the file has them */
    bool first_start;
    const setting *rows; /* the engine's, and then the game's */
    int row_count;
    char name[SW_NAME_SIZE]; /* the player's, for co-op; may be empty */
} player_settings;

/* Reads settings.json over the defaults in `preferences`, adding to `notice` what is wrong with it.
 * A faulty value keeps its default. A file that is not JSON is read as far as can be, and is not
 * written. */
player_settings sw_settings_open(sw_arena *arena, const sw_game *game, sw_preferences *preferences,
                                 sw_error *notice);

/* Applies the saved bindings, once all actions are defined. */
void sw_settings_bind(const player_settings *settings, sw_input *input, sw_error *notice);

/* Saves the preferences that have changed, if any have. */
bool sw_settings_store(player_settings *settings, const sw_preferences *preferences,
                       sw_error *error);

/* Saves the bindings that differ from the defaults. `before` has each action's before the change.
 */
bool sw_settings_store_bindings(player_settings *settings, const sw_input *input,
                                const sw_input_text *before, sw_error *error);

/* Saves the player's name if it has changed. */
bool sw_settings_store_name(player_settings *settings, const char *name, sw_error *error);

/* Returns a setting's value. */
double sw_setting_get(const setting *row, const sw_preferences *preferences);

/* Sets it to the nearest step. */
void sw_setting_set(const setting *row, sw_preferences *preferences, double value);

/* Moves it by one step or choice. */
void sw_setting_nudge(const setting *row, sw_preferences *preferences, int step);

/* Moves on to the next of the view's languages, or the one before. The system's comes first. */
void sw_setting_turn_language(const sw_view *view, sw_preferences *preferences, int step);

/* Returns its value as the player reads it. */
const char *sw_setting_describe(const setting *row, const sw_view *view, sw_arena *arena);

#endif
