#include "view/modes.h"

#include "modes/dungeon/rules/dungeon.h"

static const sw_action actions[] = {
    {"walk", SW_WORDS("Walk or attack"), "mouse:left", DUNGEON_CLICK},
    {"swing", SW_WORDS("Swing the wrench"), "key:f pad:west", DUNGEON_ATTACK},
    {"skill_1", SW_WORDS("Boomerang saw"), "mouse:right key:1 pad:right_trigger", DUNGEON_SKILL_1},
    {"skill_2", SW_WORDS("Seeker sparks"), "key:2 key:q pad:right_bumper", DUNGEON_SKILL_2},
    {"skill_3", SW_WORDS("Quench"), "key:3 key:e pad:left_trigger", DUNGEON_SKILL_3},
    {"skill_4", SW_WORDS("Apprentices"), "key:4 key:r pad:north", DUNGEON_SKILL_4},
    {"dash", SW_WORDS("Dash"), "key:left_shift pad:east pad:left_bumper", DUNGEON_DASH},
    {"continue", SW_WORDS("Continue"), "key:space pad:south", DUNGEON_CONTINUE},
    {"skip", SW_WORDS("Skip the scene"), "key:tab pad:select", DUNGEON_SKIP},
};

/* Hands the rules the pointer's whole ray, which they cast on the navmesh. */
static void finish_command(const sw_play *play, sw_command *command)
{
    sw_vec3 point = sw_command_point(command);
    if (glms_vec3_norm2(point) > 0) {
        sw_vec3 ray = sw_vec3_direction(sw_stage_camera(sw_play_stage(play)).position, point);
        sw_command_set_aim(command, sw_vec3_yaw(ray), sw_vec3_pitch(ray));
        command->buttons |= DUNGEON_POINTING;
    }
}

const sw_play_mode dungeon_play = {
    .rules = &dungeon_mode,
    .title = SW_WORDS("Dungeon"),
    .summary = "Click your way down a foundry that never stops",
    .stage =
        {
            .hud = "ui/dungeon.json",
            .cues = {"cues/dungeon.json", "cues/party.json"},
            .camera = {.kind = SW_RIG_FOLLOW,
                       .height = DUNGEON_VIEW_HEIGHT,
                       .distance = DUNGEON_VIEW_DISTANCE,
                       .fov = DUNGEON_VIEW_FOV,
                       .yaw = DUNGEON_VIEW_YAW,
                       .pitch = DUNGEON_VIEW_PITCH,
                       .lag = {{0.12f, 0.12f, 0.12f}}},
        },
    .actions = actions,
    .action_count = SW_COUNT(actions),
    .pointer = true,
    .finish_command = finish_command,
    .shared_screen = true,
};
