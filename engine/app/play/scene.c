/* A run as a scene: turns frames into ticks, and pauses and finishes. */
#include "app/play/play.h"

#include "app/inspector/inspector.h"
#include "app/online/application.h"
#include "view/devices.h"
#include "view/stage/stage.h"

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
    if (sw_online_play(play->online, has_input) || play->run.broken_off) {
        return;
    }
    play->owed += (double)seconds * SW_TICK_RATE;
    while (play->owed >= 1 - TICK_TOLERANCE && !is_stopped(play)) {
        play->owed = fmax(play->owed - 1, 0);
        sw_command command =
            has_input ? sw_play_controls_command(play) : sw_play_controls_idle(play);
        sw_play_advance(play, &command, true);
    }
    if (is_stopped(play)) {
        play->owed = 1;
    }
}

void sw_play_pause(sw_play *play)
{
    const sw_play_hooks *hooks = &play->desc.hooks;
    /* A browser may throw a hidden tab away without a word. */
    sw_play_keep(play);
    hooks->pause(hooks->context, play);
    sw_input_flush(play->desc.view->input);
}

static void answer_pause(sw_play *play, bool lost_pad)
{
    sw_input *input = play->desc.view->input;
    bool interrupted = (lost_pad || sw_input_interrupted(input)) && !play->desc.bot;
    if (!sw_play_over(play) && (interrupted || sw_input_pressed(input, "pause"))) {
        sw_play_pause(play);
    }
}

static void answer_quit(sw_play *play)
{
    const sw_play_mode *mode = play->desc.mode;
    if (sw_input_pressed(play->desc.view->input, "quit") &&
        sw_names_find("quit", mode->actions, mode->action_count, sizeof(sw_action)) >= 0) {
        sw_play_ask_to_quit(play);
    }
}

static void answer_outcome(sw_play *play, const sw_scene_frame *frame)
{
    if (!sw_play_over(play) || is_stopped(play)) {
        return;
    }
    play->over_seconds += frame->seconds;
    if (play->desc.backdrop) {
        if (play->over_seconds > BACKDROP_FINISH_SECONDS) {
            sw_play_try_again(play);
        }
    } else if (!play->finished) {
        play->finished = play->over_seconds > FINISH_SECONDS;
        if (play->finished) {
            sw_play_call(play, play->desc.hooks.finish);
        }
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
    for (int i = 0; i < SW_MAX_PLAYERS; i++) {
        shown.hands[i] = sw_play_input(play, i);
    }
    sw_play_controls_hud_result(play, sw_stage_update(play->stage, &shown));
}

static void update(void *state, const sw_scene_frame *frame)
{
    sw_play *play = state;
    sw_view *view = play->desc.view;
    bool attended = frame->on_top && !play->desc.backdrop;
    int depth = sw_scenes_count(view->scenes);
    sw_play_reload(play);
    sw_inspection inspection = {0};
    if (play->inspector) {
        inspection = sw_inspector_update(play->inspector, attended);
    }
    bool lost_pad = sw_play_sofa_update(play);
    if (attended) {
        sw_play_sofa_prompt(play);
        answer_pause(play, lost_pad);
        answer_quit(play);
    }
    if (!inspection.open) {
        answer_outcome(play, frame);
    }
    bool halted = inspection.holds || frame->frozen || sw_scenes_count(view->scenes) > depth;
    float speed = glm_clamp(view->preferences.game_speed, SLOWEST_SPEED, FASTEST_SPEED);
    /* Online the world keeps real time, under any menu. */
    bool online = play->run.net.online;
    float seconds = online             ? glm_clamp(view->seconds, 0, SW_LONGEST_FRAME)
                    : halted           ? 0
                    : inspection.steps ? SW_TICK
                                       : frame->seconds * speed;
    bool has_input = attended && !halted && !play->desc.bot && !play->finished;
    play->controls.listening = has_input;
    if (has_input && !inspection.has_mouse) {
        sw_play_controls_update(play, frame->seconds);
    } else if (attended) {
        sw_input_capture_mouse(view->input, false);
    }
    sw_audio_set_paused(view->audio, !online && (frame->frozen || inspection.holds));
    if (seconds > 0 && !online && !play->run.final_report) {
        sw_play_note_marks(play, speed);
    }
    play_ticks(play, seconds, has_input);
    update_stage(play, frame, seconds, has_input && !inspection.has_mouse);
    if (play->desc.hooks.update) {
        play->desc.hooks.update(play->desc.hooks.context, play, frame);
    }
}

static void draw(void *state)
{
    sw_play *play = state;
    const sw_play_hooks *hooks = &play->desc.hooks;
    sw_stage_draw(play->stage);
    if (hooks->draw) {
        hooks->draw(hooks->context, play);
    }
    if (play->inspector) {
        sw_inspector_draw(play->inspector);
    }
}

void sw_play_show(sw_play *play)
{
    sw_scenes *scenes = play->desc.view->scenes;
    sw_scenes_clear(scenes);
    sw_scenes_push(scenes, &(sw_scene){play->arena, play, update, draw});
}
