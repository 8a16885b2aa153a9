/* The menu of a run whose shell has none: for the pause, and for the outcome. */
#include "view/play/play.h"

#include <swarf/names.h>

#define MENU_FILE "ui/run_menu.json"

static bool is_wanted(const sw_play *play)
{
    return play->paused || (play->finished && !play->desc.hooks.finish);
}

bool sw_play_menu_load(sw_play *play, sw_error *error)
{
    const sw_play_desc *desc = &play->desc;
    if (desc->backdrop || (desc->hooks.pause && desc->hooks.finish)) {
        return true;
    }
    play->menu.gauges =
        SW_ARRAY(play->arena, sw_gauge, MENU_OWN_GAUGES + desc->gauge_count + SW_MAX_GAUGES);
    play->menu.canvas = sw_canvas_create(play->arena, desc->view->ui, MENU_FILE, error);
    return play->menu.canvas != NULL;
}

static int gather_gauges(sw_play *play)
{
    sw_status status = play->finished ? play->run.final_status : sw_sim_status(play->run.sim);
    const sw_gauge own[MENU_OWN_GAUGES] = {{"paused", play->paused},
                                           {"won", status.outcome == SW_WON},
                                           {"lost", status.outcome == SW_LOST},
                                           {"score", (double)status.score}};
    int count = 0;
    for (int i = 0; i < SW_COUNT(own); i++) {
        play->menu.gauges[count++] = own[i];
    }
    for (int i = 0; i < play->desc.gauge_count; i++) {
        play->menu.gauges[count++] = play->desc.gauges[i];
    }
    for (int i = 0; i < play->current->gauge_count; i++) {
        play->menu.gauges[count++] = play->current->gauges[i];
    }
    return count;
}

static void obey(sw_play *play, const char *message)
{
    sw_view *view = play->desc.view;
    if (sw_names_equal(message, "resume")) {
        play->paused = false;
    } else if (sw_names_equal(message, "retry")) {
        sw_play_try_again(play);
    } else if (sw_names_equal(message, "quit")) {
        sw_scenes_clear(view->scenes);
    } else {
        sw_play_warn_once(play, MENU_FILE ": \"%s\" is not resume, retry or quit", message);
    }
    sw_input_flush(view->input);
}

void sw_play_menu_update(sw_play *play, const sw_scene_frame *frame)
{
    play_menu *menu = &play->menu;
    sw_view *view = play->desc.view;
    if (!is_wanted(play)) {
        menu->shows = false;
        return;
    }
    if (!menu->shows) {
        sw_canvas_reset(menu->canvas);
    }
    sw_ui_input input = sw_view_menu_input(view);
    sw_canvas_frame shown = {.seconds = frame->seconds,
                             .width = view->width,
                             .height = view->height,
                             .gauges = menu->gauges,
                             .gauge_count = gather_gauges(play),
                             .input = frame->on_top ? &input : NULL};
    sw_canvas_result result = sw_canvas_update(menu->canvas, &shown);
    if (result.sound && sw_audio_has(view->audio, result.sound)) {
        sw_audio_play(view->audio, &(sw_sound){.name = result.sound});
    }
    for (int i = 0; i < result.message_count; i++) {
        obey(play, result.messages[i].name);
    }
    menu->shows = is_wanted(play);
}

void sw_play_menu_draw(const sw_play *play)
{
    const sw_view *view = play->desc.view;
    if (play->menu.shows) {
        sw_draw_begin(view->draw, view->width, view->height);
        sw_canvas_draw(play->menu.canvas);
        sw_draw_end(view->draw);
    }
}
