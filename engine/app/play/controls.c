/* From the player's hands to Commands. */
#include "app/play/play.h"

#include "view/devices.h"
#include "view/stage/stage.h"

#define STEEPEST_AIM 1.4f
/* Within this angle of a target a stick turns more slowly, and the aim leans towards it. */
#define ASSIST_ANGLE 0.14f
#define ASSIST_FRICTION 0.5f
#define ASSIST_PULL 5.0f /* shares of the way a second */
/* A choice that appears in the heat of a fight must not be made by a stray press. */
#define CHOICE_GUARD_SECONDS 0.35f

static const sw_action number_keys[] = {
    {"choose_1", .choice = 1}, {"choose_2", .choice = 2}, {"choose_3", .choice = 3}};

static bool aims_freely(const sw_play *play)
{
    return play->desc.mode->stage.camera.kind != SW_RIG_FOLLOW;
}

void sw_play_controls_follow(sw_play *play, bool anyway)
{
    const sw_focus *focus = &play->current->focus;
    play_controls *controls = &play->controls;
    if (anyway || focus->cut != controls->cut) {
        controls->cut = focus->cut;
        controls->yaw = focus->yaw;
        controls->pitch = focus->pitch;
    }
}

static sw_vec2 move_of(const sw_input *input)
{
    return (sw_vec2){{sw_input_value(input, "move_right") - sw_input_value(input, "move_left"),
                      sw_input_value(input, "move_forward") - sw_input_value(input, "move_back")}};
}

/* Never turns the camera of a player who is not touching a stick. */
static sw_vec2 assist(const sw_play *play, sw_vec2 turn)
{
    const sw_view *view = play->desc.view;
    float activity = fminf(glms_vec2_norm(turn) + glms_vec2_norm(move_of(view->input)), 1);
    sw_vec2 offset;
    if (sw_input_device(view->input) != SW_DEVICE_PAD || view->preferences.aim_assist <= 0 ||
        activity == 0 || !sw_stage_target(play->stage, ASSIST_ANGLE, &offset)) {
        return turn;
    }
    float nearness = glm_clamp_zo(1 - glms_vec2_norm(offset) / ASSIST_ANGLE);
    float strength = view->preferences.aim_assist * sqrtf(nearness);
    return glms_vec2_add(glms_vec2_scale(turn, 1 - ASSIST_FRICTION * strength),
                         glms_vec2_scale(offset, ASSIST_PULL * strength * activity));
}

static void look(sw_play *play, float seconds)
{
    const sw_rig_desc *rig = &play->desc.mode->stage.camera;
    play_controls *controls = &play->controls;
    sw_vec2 mouse = sw_view_mouse_turn(play->desc.view);
    sw_vec2 stick = assist(play, sw_view_stick_turn(play->desc.view));
    controls->yaw = remainder(controls->yaw + mouse.x + stick.x * seconds, 2 * M_PI);
    controls->pitch = controls->pitch + mouse.y + stick.y * seconds;
    controls->pitch = fmax(controls->pitch, sw_float_or(rig->lowest_pitch, -STEEPEST_AIM));
    controls->pitch = fmin(controls->pitch, sw_float_or(rig->highest_pitch, STEEPEST_AIM));
}

static bool may_choose(const play_controls *controls)
{
    return controls->choosing && controls->choosing_seconds >= CHOICE_GUARD_SECONDS;
}

static void take_choice(sw_play *play, int player, const sw_action *actions, int count)
{
    const sw_input *input = sw_play_input(play, player);
    for (int i = 0; input && i < count; i++) {
        if (actions[i].choice && sw_input_pressed(input, actions[i].name)) {
            play->controls.choices[player] = actions[i].choice;
        }
    }
}

void sw_play_controls_update(sw_play *play, float seconds)
{
    sw_input *input = play->desc.view->input;
    play_controls *controls = &play->controls;
    sw_input *own = sw_play_input(play, 0);
    bool choosing = own && play->current->focus.choosing;
    if (choosing != controls->choosing) {
        controls->choosing = choosing;
        controls->choosing_seconds = 0;
        sw_input_flush(own ? own : input);
    }
    if (choosing && !may_choose(controls)) {
        controls->choosing_seconds += seconds;
        sw_input_flush(own);
    }
    const sw_play_mode *mode = play->desc.mode;
    for (int player = 0; player < SW_MAX_PLAYERS; player++) {
        if (choosing || mode->pointer) {
            take_choice(play, player, number_keys, SW_COUNT(number_keys));
        }
        take_choice(play, player, mode->actions, mode->action_count);
    }
    sw_pointer pointer = sw_input_pointer(input);
    controls->pointer_seen |= pointer.moved || pointer.pressed;
    sw_input_capture_mouse(input, !choosing && !mode->pointer);
    if (!choosing && aims_freely(play)) {
        look(play, seconds);
    }
}

bool sw_play_controls_hud_input(const sw_play *play, sw_ui_input *input)
{
    const sw_input *own = sw_play_input(play, 0);
    if (!own) {
        return false;
    }
    *input = sw_view_menu_input_of(play->desc.view, own);
    if (play->controls.choosing) {
        return may_choose(&play->controls);
    }
    /* In the fight the keys are the game's, but a free pointer can still press a button. */
    *input = (sw_ui_input){.pointer = input->pointer,
                           .pointer_moved = input->pointer_moved,
                           .pointer_down = input->pointer_down};
    return play->desc.mode->pointer;
}

void sw_play_controls_hud_result(sw_play *play, sw_canvas_result result)
{
    for (int i = 0; i < result.message_count; i++) {
        const sw_message *message = &result.messages[i];
        if (sw_names_equal(message->name, "choose") && message->value >= 1 &&
            message->value <= UINT8_MAX) {
            play->controls.choices[0] = (uint8_t)message->value;
        } else {
            sw_play_warn_once(play,
                              "%s: \"%s:%s\" goes nowhere; a HUD posts choose:1 to choose:255",
                              play->desc.mode->stage.hud, message->name, message->argument);
        }
    }
    play->controls.over_button = result.hovered;
}

sw_command sw_play_controls_idle(const sw_play *play)
{
    const sw_stage_desc *stage = &play->desc.mode->stage;
    sw_command command = {0};
    if (aims_freely(play)) {
        sw_command_set_aim(&command, (float)play->controls.yaw, (float)play->controls.pitch);
    } else {
        sw_command_set_aim(&command, stage->camera.yaw, stage->camera.pitch);
    }
    return command;
}

static void point(sw_play *play, const sw_input *input, sw_command *command)
{
    if (play->controls.pointer_seen && sw_input_device(input) == SW_DEVICE_KEYBOARD) {
        sw_pointer pointer = sw_input_pointer(play->desc.view->input);
        sw_pick pick = sw_stage_pick(play->stage, pointer.position);
        sw_command_set_point(command, pick.point);
        command->actor = pick.actor;
    }
}

static sw_command read_hands(sw_play *play, int player, sw_input *input)
{
    const sw_play_mode *mode = play->desc.mode;
    bool choosing = play->controls.choosing && player == 0;
    sw_command command = sw_play_controls_idle(play);
    command.choice = play->controls.choices[player];
    play->controls.choices[player] = 0;
    for (int i = 0; i < mode->action_count; i++) {
        if (mode->actions[i].buttons && sw_input_take(input, mode->actions[i].name)) {
            command.buttons |= mode->actions[i].buttons;
        }
    }
    sw_pointer pointer = sw_input_pointer(play->desc.view->input);
    bool clicks_hud = play->controls.over_button && (pointer.down || pointer.pressed) &&
                      sw_input_device(input) == SW_DEVICE_KEYBOARD;
    if (choosing || clicks_hud) {
        command.buttons = 0;
    }
    if (!choosing) {
        sw_vec2 move = move_of(input);
        sw_command_set_move(&command, move.x, move.y);
    }
    if (!aims_freely(play) && mode->stage.place_camera) {
        sw_camera camera = sw_stage_camera(play->stage);
        sw_command_set_aim(&command, camera.yaw, camera.pitch);
    }
    if (mode->pointer) {
        point(play, input, &command);
    }
    if (mode->finish_command) {
        mode->finish_command(play, &command);
    }
    return command;
}

sw_command sw_play_controls_command(sw_play *play)
{
    sw_input *input = sw_play_input(play, 0);
    return input ? read_hands(play, 0, input) : sw_sim_bot_for(play->run.sim, 0);
}

sw_command sw_play_controls_command_of(sw_play *play, int player)
{
    sw_input *input = sw_play_input(play, player);
    if (!input) {
        return sw_sim_bot_for(play->run.sim, player);
    }
    return play->controls.listening ? read_hands(play, player, input) : sw_play_controls_idle(play);
}
