#include "view/modes.h"

#include "modes/rush/rules/rush.h"

/* The camera goes only part of the way with the runner, so that the whole track stays in view. */
#define SIDEWAYS_SHARE 0.72f
#define STEADY_SHARE 0.55f /* of a jump */
#define ROLL_A_METRE 0.04f /* by which the camera trails */

static const sw_action actions[] = {
    {"steer_left", SW_WORDS("Steer left"), "key:left pad:left"},
    {"steer_right", SW_WORDS("Steer right"), "key:right pad:right"},
    {"jump", SW_WORDS("Jump"), "key:space pad:south", RUSH_JUMP},
    {"skip_tutorial", SW_WORDS("Skip the tutorial"), "key:return pad:west", RUSH_HURRY},
    {"quit", SW_WORDS("Quit"), "key:q"},
};

static const sw_mode_option options[] = {
    {"--speed", "FACTOR", "how fast the robot runs (default 1.0)", .min = RUSH_SLOWEST,
     .max = RUSH_FASTEST, .position = 1},
    {"--lives", "N", "lives to start with (default 10)", .min = 1, .max = RUSH_MOST_LIVES,
     .whole = true, .position = 2},
    {"--skip-tutorial", .help = "start at once; any third argument does so too", .position = 3},
};

static void finish_command(const sw_play *play, sw_command *command)
{
    const sw_input *input = sw_play_describe(play)->view->input;
    int way = sw_input_held(input, "steer_right") - sw_input_held(input, "steer_left");
    if (way != 0) {
        command->right = (int8_t)(way * INT8_MAX);
    }
}

static void place_camera(const sw_snapshot *snapshot, const sw_rig_frame *frame, sw_camera *camera)
{
    (void)snapshot;
    float sway = frame->preferences ? frame->preferences->shake : 1;
    camera->roll = (camera->position.x - frame->focus.x) * ROLL_A_METRE * sway;
    camera->position.x *= SIDEWAYS_SHARE;
    camera->position.y -= frame->focus.y * STEADY_SHARE;
}

const sw_play_mode rush_play = {
    .rules = &rush_mode,
    .title = SW_WORDS("Rush"),
    .summary = "Dodge and jump for as far as you can run",
    .stage = {.hud = "ui/rush.json",
              .cues = {"cues/rush.json"},
              .camera = {SW_RIG_FOLLOW, .height = 2.4f, .distance = 5.9f, .fov = 1.08f,
                         .pitch = -0.27f, .lag = {{0.1f, 0, 0}}},
              .place_camera = place_camera},
    .actions = actions,
    .action_count = SW_COUNT(actions),
    .options = options,
    .option_count = SW_COUNT(options),
    .finish_command = finish_command,
};
