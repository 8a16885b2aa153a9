#include "view/modes.h"

#include "modes/brawl/rules/brawl.h"

static const sw_action actions[] = {
    {"light", SW_WORDS("Light attack"), "mouse:left key:j pad:west", BRAWL_LIGHT},
    {"heavy", SW_WORDS("Heavy attack"), "mouse:right key:k pad:north", BRAWL_HEAVY},
    {"dodge", SW_WORDS("Dodge"), "key:space pad:south", BRAWL_DODGE},
    {"counter", SW_WORDS("Counter"), "key:left_shift key:l pad:east pad:left_bumper",
     BRAWL_COUNTER},
    {"grab", SW_WORDS("Pick up or throw"), "key:e pad:right_bumper", BRAWL_GRAB},
};

const sw_play_mode brawl_play = {
    .rules = &brawl_mode,
    .title = SW_WORDS("Brawl"),
    .summary = "Punch your way up the machines' head office",
    .stage =
        {
            .hud = "ui/brawl.json",
            .cues = {"cues/brawl.json", "cues/party.json"},
            .camera = {.kind = SW_RIG_FOLLOW,
                       .height = 0.75f,
                       .distance = BRAWL_VIEW_DISTANCE,
                       .fov = BRAWL_VIEW_FOV,
                       .yaw = BRAWL_VIEW_YAW,
                       .pitch = BRAWL_VIEW_PITCH,
                       .lag = {{0.25f, 0.2f, 0.3f}}},
        },
    .actions = actions,
    .action_count = SW_COUNT(actions),
    .shared_screen = true,
};
