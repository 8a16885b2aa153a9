/* The settings screen: pages of the settings table, and a page of bindings. */
#include "shell/menus.h"

#include <stdlib.h>
#include <string.h>

#define ROW_MESSAGE "set"

/* The groups of actions: those of every mode, then each mode's own, then the menus'. */
enum {
    GENERAL_GROUP = 0,
    EXTRA_GROUPS = 2
};

typedef struct action_list {
    const sw_action *items[SW_MAX_ACTIONS];
    int count;
} action_list;

/* Returns a row of the present page, counted from 1, or NULL. */
static const setting *page_row(const menus *shell, double number)
{
    int found = 0;
    for (const setting *row = settings_table; row < settings_table + settings_count; row++) {
        if (row->page == shell->page && row->label && ++found == number) {
            return row;
        }
    }
    return NULL;
}

static bool is_in_group(const menus *shell, const char *action, int group)
{
    bool for_menus = strncmp(action, "menu_", strlen("menu_")) == 0;
    if (group > shell->mode_count) {
        return for_menus;
    }
    if (group != GENERAL_GROUP) {
        return profile_has_action(shell->profiles[group - 1], action);
    }
    /* The replay viewer shows its own fixed keys. */
    bool owned = for_menus || strncmp(action, "replay_", strlen("replay_")) == 0;
    for (int i = 0; i < shell->mode_count; i++) {
        owned = owned || profile_has_action(shell->profiles[i], action);
    }
    return !owned;
}

static action_list shown_actions(const menus *shell)
{
    action_list list = {0};
    int count = 0;
    const sw_action *actions = sw_input_actions(shell->view->input, &count);
    for (int i = 0; i < count; i++) {
        if (is_in_group(shell, actions[i].name, shell->binding_group)) {
            list.items[list.count++] = &actions[i];
        }
    }
    return list;
}

/* Whether two actions can be wanted at the same moment, and so cannot share a key. */
static bool are_rivals(const menus *shell, const char *a, const char *b)
{
    for (int group = 1; group <= shell->mode_count; group++) {
        if ((is_in_group(shell, a, group) || is_in_group(shell, a, GENERAL_GROUP)) &&
            (is_in_group(shell, b, group) || is_in_group(shell, b, GENERAL_GROUP))) {
            return true;
        }
    }
    return is_in_group(shell, a, shell->mode_count + 1) &&
           is_in_group(shell, b, shell->mode_count + 1);
}

static void begin_rebinding(menus *shell, double number, sw_device device)
{
    action_list shown = shown_actions(shell);
    if (number < 1 || number > shown.count) {
        return;
    }
    shell->rebinding = shown.items[(int)number - 1];
    shell->rebinding_device = device;
    const char *rivals[SW_MAX_ACTIONS];
    int rival_count = 0;
    int count = 0;
    const sw_action *actions = sw_input_actions(shell->view->input, &count);
    for (int i = 0; i < count; i++) {
        if (&actions[i] != shell->rebinding &&
            are_rivals(shell, actions[i].name, shell->rebinding->name)) {
            rivals[rival_count++] = actions[i].name;
        }
    }
    sw_input_listen(shell->view->input, shell->rebinding->name, device, rivals, rival_count);
}

static void keep_bindings(menus *shell)
{
    sw_error error = {0};
    if (!settings_store_bindings(&shell->settings, shell->view->input, &error)) {
        shell_tell(shell, &error);
    }
}

static const char *cap_of(const menus *shell, sw_arena *arena, const sw_action *action,
                          sw_device device)
{
    sw_input_text label = sw_input_label(shell->view->input, action->name, device);
    const char *start = device == SW_DEVICE_PAD ? SW_PAD_CAP : SW_KEY_CAP;
    return label.text[0] ? sw_arena_format(arena, "%s%s" SW_CAP_END, start, label.text) : "–";
}

static const char *title_of(const sw_action *action)
{
    return action->title ? action->title : action->name;
}

static void feed_bindings(menus *shell, gauge_list *gauges)
{
    if (shell->rebinding && !sw_input_listening(shell->view->input)) {
        shell->rebinding = NULL;
        keep_bindings(shell);
    }
    int group = shell->binding_group;
    action_list shown = shown_actions(shell);
    FEED_TEXT(gauges,
              group == GENERAL_GROUP      ? "Every mode"
              : group > shell->mode_count ? "Menus"
                                          : shell->profiles[group - 1]->mode->title,
              "group");
    FEED_TEXT(gauges, shell->rebinding ? title_of(shell->rebinding) : NULL, "rebinding");
    FEED_NUMBER(gauges, shell->rebinding_device == SW_DEVICE_PAD, "rebinding_pad");
    FEED_TEXT(gauges, "A key that is already in use changes places with the old one.", "help");
    FEED_NUMBER(gauges, shown.count, "actions");
    for (int i = 0; i < shown.count; i++) {
        FEED_TEXT(gauges, title_of(shown.items[i]), "label%d", i + 1);
        FEED_TEXT(gauges, cap_of(shell, gauges->arena, shown.items[i], SW_DEVICE_KEYBOARD), "key%d",
                  i + 1);
        FEED_TEXT(gauges, cap_of(shell, gauges->arena, shown.items[i], SW_DEVICE_PAD), "button%d",
                  i + 1);
    }
}

static void feed_rows(menus *shell, gauge_list *gauges)
{
    const char *focus = sw_canvas_focused(shell->canvas);
    bool on_row = focus && strncmp(focus, ROW_MESSAGE ":", sizeof ROW_MESSAGE) == 0;
    const setting *focused =
        on_row ? page_row(shell, (double)strtol(focus + sizeof ROW_MESSAGE, NULL, 10)) : NULL;
    FEED_TEXT(gauges, focused ? focused->help : NULL, "help");
    for (int number = 1; page_row(shell, number); number++) {
        const setting *row = page_row(shell, number);
        sw_gauge *value = gauge_add(gauges, "value%d", number);
        value->value = setting_get(row, &shell->view->preferences) - row->min;
        value->max = row->max - row->min;
        value->text = setting_describe(row, shell->view, gauges->arena);
        FEED_TEXT(gauges, row->label, "label%d", number);
        FEED_NUMBER(gauges, 1, "%s%d", row->kind == SETTING_SLIDER ? "slider" : "chooser", number);
    }
}

static void feed(menus *shell, gauge_list *gauges)
{
    FEED_NUMBER(gauges, shell->page + 1, "page");
    if (shell->page == PAGE_BINDINGS) {
        feed_bindings(shell, gauges);
    } else {
        feed_rows(shell, gauges);
    }
}

static void change(menus *shell, const setting *row, const sw_message *message)
{
    sw_preferences preferences = shell->view->preferences;
    if (message->step) {
        setting_nudge(row, &preferences, message->step);
    } else {
        setting_set(row, &preferences, row->min + message->value * (row->max - row->min));
    }
    sw_view_set_preferences(shell->view, &preferences);
}

static void restore_page(menus *shell)
{
    if (shell->page == PAGE_BINDINGS) {
        action_list shown = shown_actions(shell);
        for (int i = 0; i < shown.count; i++) {
            sw_input_bind(shell->view->input, shown.items[i]->name, NULL, NULL);
        }
        keep_bindings(shell);
        return;
    }
    sw_preferences preferences = shell->view->preferences;
    sw_preferences defaults = sw_preferences_default();
    for (const setting *row = settings_table; row < settings_table + settings_count; row++) {
        if (row->page == shell->page) {
            setting_set(row, &preferences, setting_get(row, &defaults));
        }
    }
    sw_view_set_preferences(shell->view, &preferences);
}

static void answer(menus *shell, const sw_message *message)
{
    const setting *row = page_row(shell, (double)strtol(message->argument, NULL, 10));
    if (sw_names_equal(message->name, ROW_MESSAGE) && row) {
        change(shell, row, message);
    } else if (sw_names_equal(message->name, "tab")) {
        shell->page = message->step ? cycle((int)shell->page, message->step, PAGE_COUNT)
                                    : (int)fmin(fmax(message->value, 1), PAGE_COUNT) - 1;
    } else if (sw_names_equal(message->name, "group")) {
        shell->binding_group =
            cycle(shell->binding_group, message->step, shell->mode_count + EXTRA_GROUPS);
    } else if (sw_names_equal(message->name, "key")) {
        begin_rebinding(shell, message->value, SW_DEVICE_KEYBOARD);
    } else if (sw_names_equal(message->name, "button")) {
        begin_rebinding(shell, message->value, SW_DEVICE_PAD);
    } else if (sw_names_equal(message->name, "defaults")) {
        restore_page(shell);
    } else if (sw_names_equal(message->name, "close")) {
        screen_open(shell, shell->run.play ? &pause_screen : &title_screen);
    }
}

const screen settings_screen = {"ui/settings.json", feed, answer};
