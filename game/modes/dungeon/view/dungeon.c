#include "modes/dungeon/view/dungeon.h"

#include "modes/dungeon/rules/dungeon.h"

#define DISTANCE 20.0f
#define SCENE_DISTANCE 11.0f
#define BOSS_SCENE_DISTANCE 19.0f
#define SCENE_PITCH (-0.62f)
#define HUD_SHIFT 0.9f     /* metres down the screen, to centre the hero in what the HUD leaves */
#define BOSS_DISTANCE 4.0f /* metres that the camera draws back */
#define BOSS_LEAN 0.35f    /* of the way from the hero to the boss */
#define LONGEST_LEAN 3.0f

static const sw_action actions[] = {
    {"walk", "Walk or attack", "mouse:left", DUNGEON_CLICK},
    {"swing", "Swing the wrench", "key:f pad:west", DUNGEON_ATTACK},
    {"skill_1", "Boomerang saw", "mouse:right key:1 pad:right_trigger", DUNGEON_SKILL_1},
    {"skill_2", "Seeker sparks", "key:2 key:q pad:right_bumper", DUNGEON_SKILL_2},
    {"skill_3", "Quench", "key:3 key:e pad:left_trigger", DUNGEON_SKILL_3},
    {"skill_4", "Apprentices", "key:4 key:r pad:north", DUNGEON_SKILL_4},
    {"dash", "Dash", "key:left_shift pad:east pad:left_bumper", DUNGEON_DASH},
    {"continue", "Continue", "key:space pad:south", DUNGEON_CONTINUE},
    {"skip", "Skip the scene", "key:tab pad:select", DUNGEON_SKIP},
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

static float eased(const sw_snapshot *snapshot, const char *gauge)
{
    return glm_smoothstep(0, 1, (float)sw_snapshot_value(snapshot, gauge));
}

/* Draws back and leans towards the boss, and swoops in for a scene. */
static void place_camera(const sw_snapshot *snapshot, const sw_rig_frame *frame, sw_camera *camera)
{
    float zoom = eased(snapshot, "zoom");
    float close_up = eased(snapshot, "close_up");
    sw_vec3 middle =
        sw_vec3_along(camera->position, sw_vec3_forward(camera->yaw, camera->pitch), DISTANCE);
    middle = sw_vec3_along(middle, sw_vec3_forward(camera->yaw, 0), -HUD_SHIFT * (1 - zoom));
    sw_vec3 boss = sw_v3((float)sw_snapshot_value(snapshot, "boss_x"), frame->focus.y,
                         (float)sw_snapshot_value(snapshot, "boss_z"));
    sw_vec3 lean = glms_vec3_scale(glms_vec3_sub(boss, frame->focus), BOSS_LEAN);
    middle = sw_vec3_along(middle, sw_vec3_limit(lean, LONGEST_LEAN), zoom);
    float distance = glm_lerp(DISTANCE + BOSS_DISTANCE * zoom,
                              glm_lerp(SCENE_DISTANCE, BOSS_SCENE_DISTANCE, zoom), close_up);
    camera->pitch = glm_lerp(camera->pitch, SCENE_PITCH, close_up);
    camera->position =
        sw_vec3_along(middle, sw_vec3_forward(camera->yaw, camera->pitch), -distance);
}

const sw_play_mode dungeon_play = {
    .rules = &dungeon_mode,
    .title = "Dungeon",
    .summary = "Click your way down a foundry that never stops",
    .stage =
        {
            .hud = "ui/dungeon.json",
            .cues = {"cues/dungeon.json"},
            .camera = {.kind = SW_RIG_FOLLOW,
                       .height = 0.6f,
                       .distance = DISTANCE,
                       .fov = 0.7f,
                       .yaw = DUNGEON_VIEW_YAW,
                       .pitch = DUNGEON_VIEW_PITCH,
                       .lag = {{0.12f, 0.12f, 0.12f}}},
            .place_camera = place_camera,
        },
    .actions = actions,
    .action_count = SW_COUNT(actions),
    .pointer = true,
    .finish_command = finish_command,
};
