/* The settings' page of bindings: actions in groups, and which of them cannot share a key. */
#include "app/shell/menus.h"

#include <stdio.h>
#include <string.h>

#define HELP SW_WORDS("A key that is already in use changes places with the old one.")

/* The groups: the actions of every mode, then each mode's own, then these after the last mode's. */
enum {
    GENERAL_GROUP = 0,
    MENUS_GROUP = 1,
    REPLAYS_GROUP,
    EXTRA_GROUPS
};

typedef struct action_list {
    const char *names[SW_MAX_ACTIONS];
    int count;
} action_list;

/* These work on every screen. */
static const char *const everywhere[] = {"debug", "screenshot", "cubemap", "fullscreen"};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_in_group(const menus *shell, const char *action, int group)
{
    if (group == shell->mode_count + MENUS_GROUP) {
        return starts_with(action, "menu_") || starts_with(action, "choose_");
    }
    if (group == shell->mode_count + REPLAYS_GROUP) {
        return starts_with(action, "replay_");
    }
    if (group != GENERAL_GROUP) {
        return sw_profile_has_action(shell->profiles[group - 1], action);
    }
    for (int other = 1; other < shell->mode_count + EXTRA_GROUPS; other++) {
        if (is_in_group(shell, action, other)) {
            return false;
        }
    }
    return true;
}

/* Whether an action can be wanted at the same moment as those of a group. */
static bool is_live_with(const menus *shell, const char *action, int group)
{
    if (is_in_group(shell, action, group) ||
        sw_names_find(action, (const void *)everywhere, SW_COUNT(everywhere), sizeof(char *)) >=
            0) {
        return true;
    }
    if (group == shell->mode_count + REPLAYS_GROUP) {
        return starts_with(action, "move_") || starts_with(action, "look_") ||
               sw_names_equal(action, "menu_back");
    }
    return group <= shell->mode_count && is_in_group(shell, action, GENERAL_GROUP);
}

static action_list list_actions(const menus *shell, int group,
                                bool (*belongs)(const menus *, const char *, int))
{
    action_list list = {0};
    int count = 0;
    const sw_action *actions = sw_input_actions(shell->view->input, &count);
    for (int i = 0; i < count; i++) {
        if (belongs(shell, actions[i].name, group)) {
            list.names[list.count++] = actions[i].name;
        }
    }
    return list;
}

void sw_bindings_set_rivals(const menus *shell)
{
    for (int group = 1; group < shell->mode_count + EXTRA_GROUPS; group++) {
        action_list live = list_actions(shell, group, is_live_with);
        sw_input_set_rivals(shell->view->input, live.names, live.count);
    }
}

static const char *title_of(const menus *shell, const char *name)
{
    int count = 0;
    const sw_action *actions = sw_input_actions(shell->view->input, &count);
    return sw_shell_action_title(&actions[sw_names_find(name, actions, count, sizeof *actions)]);
}

static const char *group_title(const menus *shell, int group)
{
    return group == GENERAL_GROUP                       ? SW_WORDS("General")
           : group == shell->mode_count + MENUS_GROUP   ? SW_WORDS("Menus")
           : group == shell->mode_count + REPLAYS_GROUP ? SW_WORDS("Replays")
                                                        : shell->profiles[group - 1]->title;
}

static const char *cap_of(const menus *shell, const char *action, sw_device device)
{
    const char *cap = sw_screen_cap(shell, action, device);
    return cap ? cap : "–";
}

static void remember_bindings(menus *shell)
{
    int count = 0;
    const sw_action *actions = sw_input_actions(shell->view->input, &count);
    for (int i = 0; i < count; i++) {
        shell->bindings.before[i] = sw_input_bindings(shell->view->input, actions[i].name);
    }
}

/* Saves a change, and names the other actions that it moved, which may be on other pages. */
static void finish_change(menus *shell, const action_list *intended)
{
    bindings_page *page = &shell->bindings;
    page->moved[0] = 0;
    int count = 0;
    const sw_action *actions = sw_input_actions(shell->view->input, &count);
    for (int i = 0; i < count; i++) {
        const char *name = actions[i].name;
        size_t length = strlen(page->moved);
        if (strcmp(sw_input_bindings(shell->view->input, name).text, page->before[i].text) != 0 &&
            sw_names_find(name, (const void *)intended->names, intended->count, sizeof(char *)) <
                0) {
            snprintf(page->moved + length, sizeof page->moved - length, "%s" SW_THEN "%s",
                     length ? SW_THEN ", " : SW_WORDS("Changed to make room: "),
                     title_of(shell, name));
        }
    }
    sw_error error = {0};
    if (!sw_settings_store_bindings(&shell->settings, shell->view->input, page->before, &error)) {
        sw_view_warn(shell->view, &error);
    }
}

void sw_bindings_feed(menus *shell, gauge_list *gauges)
{
    bindings_page *page = &shell->bindings;
    if (page->asked && !sw_input_listening(shell->view->input)) {
        finish_change(shell, &(action_list){{page->asked}, 1});
        page->asked = NULL;
    }
    action_list shown = list_actions(shell, page->group, is_in_group);
    FEED_TEXT(gauges, group_title(shell, page->group), "group");
    FEED_TEXT(gauges, page->asked ? title_of(shell, page->asked) : NULL, "rebinding");
    FEED_NUMBER(gauges,
                page->asked &&
                    !sw_input_label(shell->view->input, page->asked, page->device).text[0],
                "rebinding_free");
    FEED_NUMBER(gauges, page->device == SW_DEVICE_PAD, "rebinding_pad");
    FEED_TEXT(gauges, page->moved[0] ? page->moved : HELP, "help");
    FEED_NUMBER(gauges, page->moved[0] != 0, "moved");
    FEED_NUMBER(gauges, shown.count, "actions");
    for (int i = 0; i < shown.count; i++) {
        FEED_TEXT(gauges, title_of(shell, shown.names[i]), "label%d", i + 1);
        FEED_TEXT(gauges, cap_of(shell, shown.names[i], SW_DEVICE_KEYBOARD), "key%d", i + 1);
        FEED_TEXT(gauges, cap_of(shell, shown.names[i], SW_DEVICE_PAD), "button%d", i + 1);
    }
}

void sw_bindings_answer(menus *shell, const sw_message *message)
{
    bindings_page *page = &shell->bindings;
    action_list shown = list_actions(shell, page->group, is_in_group);
    bool for_pad = sw_names_equal(message->name, "button");
    bool listed = message->value >= 1 && message->value <= shown.count;
    remember_bindings(shell);
    page->moved[0] = 0;
    if (sw_names_equal(message->name, "group")) {
        page->group = sw_shell_cycle(page->group, message->step, shell->mode_count + EXTRA_GROUPS);
    } else if (listed && (for_pad || sw_names_equal(message->name, "key"))) {
        page->asked = shown.names[(int)message->value - 1];
        page->device = for_pad ? SW_DEVICE_PAD : SW_DEVICE_KEYBOARD;
        sw_input_listen(shell->view->input, page->asked, page->device);
    } else if (sw_names_equal(message->name, "defaults")) {
        for (int i = 0; i < shown.count; i++) {
            sw_input_restore(shell->view->input, shown.names[i]);
        }
        finish_change(shell, &shown);
    }
}
