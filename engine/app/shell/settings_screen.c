/* The settings screen: pages of the settings table, and a page of bindings. */
#include "app/shell/menus.h"

#include <stdlib.h>
#include <string.h>

#define ROW_MESSAGE "set"

static bool is_offered(const setting *row)
{
    bool browsers_own = row->kind == SETTING_WIDTH || sw_names_equal(row->key, "display/vsync");
    return row->label && !(browsers_own && sw_platform_is_browser());
}

/* Returns a row of the present page, counted from 1, or NULL. */
static const setting *page_row(const menus *shell, double number)
{
    int found = 0;
    for (int i = 0; i < shell->settings.row_count; i++) {
        const setting *row = &shell->settings.rows[i];
        if (row->page == shell->page && is_offered(row) && ++found == number) {
            return row;
        }
    }
    return NULL;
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
        sw_gauge *value = sw_gauge_add(gauges, "value%d", number);
        value->value = sw_setting_get(row, &shell->view->preferences) - row->min;
        value->max = row->max - row->min;
        value->text = sw_setting_describe(row, shell->view, gauges->arena);
        FEED_TEXT(gauges, row->label, "label%d", number);
        FEED_NUMBER(gauges, 1, "%s%d", row->kind == SETTING_SLIDER ? "slider" : "chooser", number);
    }
}

static int page_count(const menus *shell)
{
    return shell->game->setting_count > 0 ? PAGE_COUNT : PAGE_GAME;
}

static void feed(menus *shell, gauge_list *gauges)
{
    FEED_NUMBER(gauges, page_count(shell), "pages");
    FEED_NUMBER(gauges, shell->page + 1, "page");
    if (shell->page == PAGE_BINDINGS) {
        sw_bindings_feed(shell, gauges);
    } else {
        feed_rows(shell, gauges);
    }
}

static void change(menus *shell, const setting *row, const sw_message *message)
{
    sw_preferences preferences = shell->view->preferences;
    if (row->kind == SETTING_LANGUAGE) {
        sw_setting_turn_language(shell->view, &preferences, message->step);
    } else if (message->step) {
        sw_setting_nudge(row, &preferences, message->step);
    } else {
        sw_setting_set(row, &preferences, row->min + message->value * (row->max - row->min));
    }
    sw_view_set_preferences(shell->view, &preferences);
}

static void restore_page(menus *shell)
{
    sw_preferences preferences = shell->view->preferences;
    for (int i = 0; i < shell->settings.row_count; i++) {
        const setting *row = &shell->settings.rows[i];
        if (row->page == shell->page) {
            sw_setting_set(row, &preferences, sw_setting_get(row, &shell->settings.defaults));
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
        shell->page = message->step
                          ? sw_shell_cycle((int)shell->page, message->step, page_count(shell))
                          : (int)fmin(fmax(message->value, 1), page_count(shell)) - 1;
    } else if (sw_names_equal(message->name, "close")) {
        sw_screen_open(shell, shell->run.play ? &sw_pause_screen : &sw_title_screen);
    } else if (shell->page == PAGE_BINDINGS) {
        sw_bindings_answer(shell, message);
    } else if (sw_names_equal(message->name, "defaults")) {
        restore_page(shell);
    }
}

const screen sw_settings_screen = {"ui/settings.json", feed, answer};
