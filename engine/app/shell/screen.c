#include "app/shell/menus.h"

#include <stdarg.h>
#include <stdio.h>

#include "app/online/online.h"

/* If a game has this, it serves for both the pause and the results. */
#define RUN_MENU "ui/run_menu.json"

typedef struct screen_scene {
    menus *shell;
    const screen *kind;
    sw_canvas *canvas;
} screen_scene;

static const struct {
    const char *name;
    const screen *kind;
} openable[] = {{"title", &sw_title_screen},     {"select", &sw_select_screen},
                {"scores", &sw_scores_screen},   {"settings", &sw_settings_screen},
                {"replays", &sw_replays_screen}, {"credits", &sw_credits_screen},
                {"coop", &sw_coop_screen}};

sw_gauge *sw_gauge_add(gauge_list *gauges, const char *format, ...)
{
    char name[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    /* What does not fit goes to a gauge that nobody sees. */
    sw_gauge *gauge = gauges->count < MAX_MENU_GAUGES ? &gauges->items[gauges->count++]
                                                      : SW_NEW(gauges->arena, sw_gauge);
    *gauge = (sw_gauge){sw_arena_text(gauges->arena, name)};
    return gauge;
}

void sw_gauge_say(gauge_list *gauges, sw_gauge *gauge, const char *text)
{
    gauge->value = text && text[0];
    gauge->text = sw_arena_text(gauges->arena, text ? text : "");
}

const char *sw_gauge_verbatim(gauge_list *gauges, const char *text)
{
    return text && text[0] ? sw_arena_format(gauges->arena, SW_VERBATIM "%s", text) : NULL;
}

int sw_shell_cycle(int index, int step, int count)
{
    return (index + step + count) % count;
}

const char *sw_shell_action_title(const sw_action *action)
{
    return action->title ? action->title : action->name;
}

const char *sw_screen_cap(const menus *shell, const char *action, sw_device device)
{
    sw_input_text label = sw_input_label(shell->view->input, action, device);
    const char *start = device == SW_DEVICE_PAD ? SW_PAD_CAP : SW_KEY_CAP;
    return label.text[0]
               ? sw_arena_format(shell->gauges.arena, "%s%s" SW_CAP_END, start, label.text)
               : NULL;
}

const screen *sw_screen_named(const char *name)
{
    int index = sw_names_find(name, openable, SW_COUNT(openable), sizeof openable[0]);
    return index >= 0 ? openable[index].kind : NULL;
}

void sw_shell_play_sound(const menus *shell, const char *name)
{
    if (name && sw_audio_has(shell->view->audio, name)) {
        sw_audio_play(shell->view->audio, &(sw_sound){name});
    }
}

static bool is_over_run(const screen *kind)
{
    return kind == &sw_pause_screen || kind == &sw_results_screen;
}

static void answer(menus *shell, const screen *kind, const sw_message *message)
{
    const screen *target = sw_screen_named(message->argument);
    bool opens = sw_names_equal(message->name, "open") && !shell->bare;
    if (shell->screen != kind) {
        return;
    }
    if (opens && target == &sw_select_screen) {
        shell->table.friends = 0;
    }
    if (sw_names_equal(message->name, "quit")) {
        sw_app_quit(shell->app);
    } else if (opens && target == &sw_select_screen && !sw_shell_has_choice(shell)) {
        sw_shell_select_start(shell, sw_shell_run_afresh);
    } else if (opens && target) {
        sw_screen_open(shell, target);
    } else if (kind->answer) {
        kind->answer(shell, message);
    }
}

static void answer_actions(menus *shell, const screen *kind, const sw_ui_input *menu)
{
    const sw_input *input = shell->view->input;
    int step = sw_input_pressed(input, "menu_next") - sw_input_pressed(input, "menu_previous");
    if (step != 0) {
        sw_shell_play_sound(shell, "ui_hover");
        answer(shell, kind, &(sw_message){"tab", "", .step = step});
    }
    /* A pause key that also works the menu must not close it. */
    if (sw_input_pressed(input, "pause") && !menu->accept && !menu->down && !menu->pointer_down) {
        answer(shell, kind, &(sw_message){"pause", ""});
    }
    /* A mode's quit key works over its run, but not on pages where that key turns them. */
    if (shell->screen != kind || !sw_input_pressed(input, "quit")) {
        return;
    }
    if (kind == &sw_quit_screen) {
        answer(shell, kind, &(sw_message){"again", ""});
    } else if (is_over_run(kind) && sw_profile_has_action(shell->run.table.profile, "quit")) {
        sw_play_ask_to_quit(shell->run.play);
    }
}

static void update(void *state, const sw_scene_frame *frame)
{
    const screen_scene *scene = state;
    menus *shell = scene->shell;
    sw_view *view = shell->view;
    gauge_list *gauges = &shell->gauges;
    sw_shell_follow(shell);
    shell->seconds += frame->seconds;
    sw_arena_reset(gauges->arena);
    gauges->count = 0;
    FEED_NUMBER(gauges, sw_input_device(view->input) == SW_DEVICE_PAD, "pad");
    FEED_NUMBER(gauges, sw_platform_is_browser(), "browser");
    FEED_TEXT(gauges, shell->game->title ? shell->game->title : shell->game->name, "game");
    if (scene->kind->feed && shell->screen == scene->kind) {
        scene->kind->feed(shell, gauges);
    }
    sw_ui_input input = sw_view_menu_input(view);
    bool attentive = frame->on_top && !sw_input_listening(view->input);
    sw_canvas_frame shown = {frame->seconds, view->width,   view->height,
                             gauges->items,  gauges->count, .input = attentive ? &input : NULL};
    sw_canvas_result result = sw_canvas_update(scene->canvas, &shown);
    sw_shell_play_sound(shell, result.sound);
    for (int i = 0; i < result.message_count; i++) {
        answer(shell, scene->kind, &result.messages[i]);
    }
    if (attentive) {
        answer_actions(shell, scene->kind, &input);
    }
    /* A slider that is being dragged is saved once, when it is let go. */
    if (!input.pointer_down && !input.right) {
        sw_shell_keep_settings(shell);
    }
}

static void draw(void *state)
{
    const screen_scene *scene = state;
    const sw_view *view = scene->shell->view;
    sw_draw_begin(view->draw, view->width, view->height);
    sw_canvas_draw(scene->canvas);
    sw_draw_end(view->draw);
}

/* Coming back from a screen, the focus is on the button that led to it. */
static void focus_on_the_way_back(const menus *shell, sw_canvas *canvas)
{
    for (int i = 0; i < SW_COUNT(openable); i++) {
        if (openable[i].kind == shell->screen && shell->screen != &sw_title_screen) {
            sw_canvas_focus(canvas,
                            sw_arena_format(shell->gauges.arena, "open:%s", openable[i].name));
        }
    }
}

bool sw_screen_open(menus *shell, const screen *kind)
{
    sw_scenes *scenes = shell->view->scenes;
    sw_arena *arena = sw_scenes_arena(scenes);
    sw_error error = {0};
    bool shared = is_over_run(kind) && sw_content_exists(shell->view->content, RUN_MENU);
    const char *file = shared ? RUN_MENU : kind->canvas;
    screen_scene *scene = SW_NEW(arena, screen_scene);
    *scene = (screen_scene){shell, kind, sw_canvas_create(arena, shell->view->ui, file, &error)};
    if (!scene->canvas) {
        sw_view_complain(shell->view, &error);
        sw_arena_destroy(arena);
        return false;
    }
    focus_on_the_way_back(shell, scene->canvas);
    shell->earlier = shell->screen;
    sw_screen_close(shell);
    bool frozen = shell->run.play && !shell->run.result.known && !sw_play_online(shell->run.play);
    sw_scenes_push(scenes, &(sw_scene){arena, scene, update, draw,
                                       frozen ? SW_BELOW_FROZEN : SW_BELOW_RUNNING});
    shell->screen = kind;
    shell->canvas = scene->canvas;
    shell->screen_arena = arena;
    shell->seconds = 0;
    if (kind->begin) {
        kind->begin(shell);
    }
    return true;
}

void sw_screen_close(menus *shell)
{
    if (shell->screen) {
        sw_scenes_pop(shell->view->scenes);
    }
    shell->screen = NULL;
    shell->canvas = NULL;
}
