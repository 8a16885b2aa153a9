/* A run as a scene: turns frames into ticks, and pauses and finishes. */
#include "view/play/play.h"

#include <stdio.h>

/* Long enough to see what happened, short enough to try again within a second. */
#define FINISH_SECONDS 0.7f
#define BACKDROP_FINISH_SECONDS 2.5f
/* Behind a menu the camera swings after the bot's aim at leisure, and never looks at the sky. */
#define BACKDROP_TURN_SECONDS 1.1f
#define BACKDROP_PITCH (-0.16)
#define SLOWEST_SPEED 0.1f
#define FASTEST_SPEED 4.0f
/* A frame of 1/60 s, as a float, must be exactly one tick. */
#define TICK_TOLERANCE 1e-4

/* A run with a limit stands still at its end; any other goes on so that the dust can settle. */
static bool is_stopped(const sw_play *play)
{
    return play->desc.ticks > 0 && sw_play_over(play);
}

static void play_ticks(sw_play *play, float seconds, bool has_input)
{
    play->owed += (double)seconds * SW_TICK_RATE;
    while (play->owed >= 1 - TICK_TOLERANCE && !is_stopped(play)) {
        play->owed = fmax(play->owed - 1, 0);
        sw_command command = play->desc.bot ? sw_sim_bot(play->run.sim)
                             : has_input    ? sw_play_controls_command(play)
                                            : sw_play_controls_idle(play);
        sw_play_advance(play, &command, true);
    }
    if (is_stopped(play)) {
        play->owed = 1;
    }
}

static void try_again(sw_play *play)
{
    sw_setup setup = play->desc.setup;
    setup.seed++;
    sw_error error = {0};
    if (!sw_play_restart(play, &setup, &error)) {
        sw_view_complain(play->desc.view, &error);
        play->over_seconds = 0;
    }
}

static void answer_pause(sw_play *play)
{
    sw_input *input = play->desc.view->input;
    const sw_play_hooks *hooks = &play->desc.hooks;
    bool interrupted = sw_input_interrupted(input) && !play->desc.bot && !play->paused;
    if (sw_play_over(play) || !(interrupted || sw_input_pressed(input, "pause"))) {
        return;
    }
    if (hooks->pause) {
        hooks->pause(hooks->context, play);
    } else {
        play->paused = !play->paused;
    }
    sw_input_flush(input);
}

static void answer_outcome(sw_play *play, const sw_scene_frame *frame)
{
    const sw_play_hooks *hooks = &play->desc.hooks;
    sw_input *input = play->desc.view->input;
    if (!play->run.final_report || is_stopped(play)) {
        return;
    }
    play->over_seconds += frame->seconds;
    if (play->desc.backdrop) {
        if (play->over_seconds > BACKDROP_FINISH_SECONDS) {
            try_again(play);
        }
    } else if (!play->finished) {
        play->finished = play->over_seconds > FINISH_SECONDS;
        if (play->finished && hooks->finish) {
            hooks->finish(hooks->context, play);
        }
    } else if (!hooks->finish && frame->on_top && sw_input_pressed(input, "menu_accept")) {
        sw_input_flush(input);
        try_again(play);
    }
}

static void drift_aim(sw_play *play, float seconds)
{
    play->controls.yaw = sw_angle_mix((float)play->controls.yaw, play->current->focus.yaw,
                                      sw_lag_share(seconds, BACKDROP_TURN_SECONDS));
    play->controls.pitch = BACKDROP_PITCH;
}

static void update_stage(sw_play *play, const sw_scene_frame *frame, float seconds, bool has_input)
{
    const sw_play_desc *desc = &play->desc;
    if (desc->backdrop) {
        drift_aim(play, seconds);
    }
    sw_vec2 aim = {{(float)play->controls.yaw, (float)play->controls.pitch}};
    sw_ui_input input;
    sw_stage_frame shown = {
        .previous = play->previous,
        .current = play->current,
        .fraction = (float)fmin(play->owed, 1),
        .seconds = seconds,
        .aim = desc->bot && !desc->backdrop ? NULL : &aim,
        .input = has_input && sw_play_controls_hud_input(play, &input) ? &input : NULL,
        .gauges = desc->gauges,
        .gauge_count = desc->gauge_count,
        .no_hud = desc->backdrop || !frame->on_top,
        .silent = desc->backdrop,
    };
    sw_play_controls_hud_result(play, sw_stage_update(play->stage, &shown));
}

static void update(void *state, const sw_scene_frame *frame)
{
    sw_play *play = state;
    sw_view *view = play->desc.view;
    bool attended = frame->on_top && !play->desc.backdrop;
    int depth = sw_scenes_count(view->scenes);
    sw_play_reload(play);
    if (attended) {
        answer_pause(play);
    }
    answer_outcome(play, frame);
    bool halted = play->paused || frame->frozen || sw_scenes_count(view->scenes) > depth;
    float speed = glm_clamp(view->preferences.game_speed, SLOWEST_SPEED, FASTEST_SPEED);
    float seconds = halted ? 0 : frame->seconds * speed;
    bool has_input = attended && !halted && !play->desc.bot && !play->finished;
    if (has_input) {
        sw_play_controls_update(play, frame->seconds);
    } else if (attended) {
        sw_input_capture_mouse(view->input, false);
    }
    sw_audio_set_paused(view->audio, play->paused || frame->frozen);
    play_ticks(play, seconds, has_input);
    update_stage(play, frame, seconds, has_input);
    if (play->desc.hooks.update) {
        play->desc.hooks.update(play->desc.hooks.context, play, frame);
    }
}

/* What a game with no menus of its own shows. */
static void draw_banner(const sw_view *view, const char *title, const char *action,
                        const char *offer)
{
    sw_device device = sw_input_device(view->input);
    char prompt[sizeof(sw_input_text) * 2];
    snprintf(prompt, sizeof prompt, "%s%s" SW_CAP_END "  %s",
             device == SW_DEVICE_PAD ? SW_PAD_CAP : SW_KEY_CAP,
             sw_input_label(view->input, action, device).text, offer);
    float width = (float)view->width;
    float unit = (float)view->height / 36;
    sw_draw_begin(view->draw, view->width, view->height);
    sw_draw_sprite(view->draw, &(sw_sprite){.rect = {0, 14 * unit, width, 8 * unit},
                                            .color = {0.02f, 0.03f, 0.06f, 0.8f}});
    sw_draw_text(view->draw, &(sw_text){.text = title,
                                        .position = {{width / 2, 15 * unit}},
                                        .size = 3 * unit,
                                        .align = 0.5f,
                                        .bold = true});
    sw_draw_text(view->draw, &(sw_text){.text = prompt,
                                        .position = {{width / 2, 19.5f * unit}},
                                        .size = 1.2f * unit,
                                        .align = 0.5f});
    sw_draw_end(view->draw);
}

static void draw(void *state)
{
    sw_play *play = state;
    const sw_play_hooks *hooks = &play->desc.hooks;
    sw_stage_draw(play->stage);
    if (play->paused) {
        draw_banner(play->desc.view, "PAUSED", "pause", "Resume");
    } else if (play->finished && !hooks->finish) {
        bool won = sw_sim_status(play->run.sim).outcome == SW_WON;
        draw_banner(play->desc.view, won ? "YOU WIN" : "GAME OVER", "menu_accept", "Play again");
    }
    if (hooks->draw) {
        hooks->draw(hooks->context, play);
    }
}

sw_scene sw_play_scene(sw_play *play)
{
    SW_ASSERT(play->stage);
    return (sw_scene){.arena = play->arena, .state = play, .update = update, .draw = draw};
}
