/* The run's own menu: for the pause and the outcome if its shell has none, and to ask about
 * quitting. */
#include "app/play/play.h"

#include <swarf/names.h>

#include "view/devices.h"

#define MENU_FILE "ui/run_menu.json"
/* The key may lie beside one that is being tapped, so a second stray press must not be an answer.
 */
#define DEAF_SECONDS 0.5f

typedef struct question {
    sw_play *play;
    play_menu menu;
    float seconds;
} question;

static bool is_wanted(const sw_play *play)
{
    return !play->asking && (play->paused || (play->finished && !play->desc.hooks.finish));
}

static bool load(const sw_play *play, sw_arena *arena, play_menu *menu, sw_error *error)
{
    menu->gauges =
        SW_ARRAY(arena, sw_gauge, MENU_OWN_GAUGES + play->desc.gauge_count + SW_MAX_GAUGES);
    menu->canvas = sw_canvas_create(arena, play->desc.view->ui, MENU_FILE, error);
    return menu->canvas != NULL;
}

bool sw_play_menu_load(sw_play *play, sw_error *error)
{
    const sw_play_desc *desc = &play->desc;
    return desc->backdrop || (desc->hooks.pause && desc->hooks.finish) ||
           load(play, play->arena, &play->menu, error);
}

static int gather_gauges(const sw_play *play, sw_gauge *gauges)
{
    sw_status status = play->finished ? play->run.final_status : sw_sim_status(play->run.sim);
    bool download = sw_platform_is_browser() && play->finished && play->run.replay;
    const sw_gauge own[MENU_OWN_GAUGES] = {{"paused", play->paused || play->asking},
                                           {"quitting", play->asking},
                                           {"won", status.outcome == SW_WON && !play->asking},
                                           {"lost", status.outcome == SW_LOST && !play->asking},
                                           {"download", download},
                                           {"continued", play->continued},
                                           {"score", (double)status.score}};
    int count = 0;
    for (int i = 0; i < SW_COUNT(own); i++) {
        gauges[count++] = own[i];
    }
    for (int i = 0; i < play->desc.gauge_count; i++) {
        gauges[count++] = play->desc.gauges[i];
    }
    for (int i = 0; i < play->current->gauge_count; i++) {
        gauges[count++] = play->current->gauges[i];
    }
    return count;
}

static sw_canvas_result show(const sw_play *play, play_menu *menu, const sw_scene_frame *frame)
{
    sw_view *view = play->desc.view;
    sw_ui_input input = sw_view_menu_input(view);
    sw_canvas_frame shown = {.seconds = frame->seconds,
                             .width = view->width,
                             .height = view->height,
                             .gauges = menu->gauges,
                             .gauge_count = gather_gauges(play, menu->gauges),
                             .input = frame->on_top ? &input : NULL};
    sw_canvas_result result = sw_canvas_update(menu->canvas, &shown);
    if (result.sound && sw_audio_has(view->audio, result.sound)) {
        sw_audio_play(view->audio, &(sw_sound){.name = result.sound});
    }
    return result;
}

static void obey(sw_play *play, const char *message)
{
    sw_view *view = play->desc.view;
    if (sw_names_equal(message, "resume")) {
        play->paused = false;
    } else if (sw_names_equal(message, "retry")) {
        sw_play_try_again(play);
    } else if (sw_names_equal(message, "download") && play->finished && play->run.replay) {
        sw_platform_download(play->run.replay);
    } else if (sw_names_equal(message, "quit")) {
        sw_scenes_clear(view->scenes);
    } else {
        sw_play_warn_once(play, MENU_FILE ": \"%s\" is not resume, retry, download or quit",
                          message);
    }
    sw_input_flush(view->input);
}

void sw_play_menu_update(sw_play *play, const sw_scene_frame *frame)
{
    play_menu *menu = &play->menu;
    if (!is_wanted(play)) {
        menu->shows = false;
        play->continued = false;
        return;
    }
    if (!menu->shows) {
        sw_canvas_reset(menu->canvas);
    }
    sw_canvas_result result = show(play, menu, frame);
    for (int i = 0; i < result.message_count; i++) {
        obey(play, result.messages[i].name);
    }
    menu->shows = is_wanted(play);
}

static void draw(const sw_view *view, const play_menu *menu)
{
    sw_draw_begin(view->draw, view->width, view->height);
    sw_canvas_draw(menu->canvas);
    sw_draw_end(view->draw);
}

void sw_play_menu_draw(const sw_play *play)
{
    if (play->menu.shows) {
        draw(play->desc.view, &play->menu);
    }
}

static void update_question(void *state, const sw_scene_frame *frame)
{
    question *asked = state;
    sw_play *play = asked->play;
    const sw_input *input = play->desc.view->input;
    sw_canvas_result result = show(play, &asked->menu, frame);
    asked->seconds += frame->seconds;
    play->quitting = asked->seconds > DEAF_SECONDS && sw_input_pressed(input, "quit");
    for (int i = 0; i < result.message_count; i++) {
        play->quitting |= sw_names_equal(result.messages[i].name, "quit");
    }
    if (play->quitting || result.message_count > 0 || sw_input_pressed(input, "menu_back") ||
        sw_input_pressed(input, "pause")) {
        play->asking = false;
        sw_scenes_pop(play->desc.view->scenes);
    }
}

static void draw_question(void *state)
{
    const question *asked = state;
    draw(asked->play->desc.view, &asked->menu);
}

void sw_play_ask_to_quit(sw_play *play)
{
    sw_view *view = play->desc.view;
    sw_arena *arena = sw_scenes_arena(view->scenes);
    question *asked = SW_NEW(arena, question);
    asked->play = play;
    sw_error error = {0};
    play->asking = load(play, arena, &asked->menu, &error);
    if (!play->asking) {
        sw_view_complain(view, &error);
        sw_arena_destroy(arena);
        return;
    }
    sw_scenes_push(view->scenes,
                   &(sw_scene){arena, asked, update_question, draw_question, SW_BELOW_FROZEN});
}
