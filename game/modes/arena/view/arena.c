#include "view/modes.h"

#include "modes/arena/rules/arena.h"

static const sw_action actions[] = {
    {"fire", SW_WORDS("Fire"), "mouse:left pad:right_trigger", ARENA_FIRE},
    {"grenade", SW_WORDS("Grenade"), "mouse:right key:g pad:left_trigger", ARENA_GRENADE},
    {"jump", SW_WORDS("Jump"), "key:space pad:south", ARENA_JUMP},
    {"dash", SW_WORDS("Dash"), "key:left_shift pad:east pad:left_bumper", ARENA_DASH},
    {"next_weapon", SW_WORDS("Next weapon"), "mouse:wheel_down key:e pad:right_bumper pad:north",
     ARENA_NEXT_WEAPON},
    {"previous_weapon", SW_WORDS("Previous weapon"), "mouse:wheel_up pad:west",
     ARENA_PREVIOUS_WEAPON},
    {"weapon_1", SW_WORDS("Weapon 1"), "key:1 pad:left", ARENA_WEAPON_1},
    {"weapon_2", SW_WORDS("Weapon 2"), "key:2 pad:up", ARENA_WEAPON_2},
    {"weapon_3", SW_WORDS("Weapon 3"), "key:3 pad:right", ARENA_WEAPON_3},
};

static const sw_mode_option options[] = {
    {.name = "--horde",
     .value = "N",
     .help = "the horde variant, with N chasers alive",
     .min = 1,
     .max = ARENA_LARGEST_HORDE,
     .whole = true},
};

const sw_play_mode arena_play = {
    .rules = &arena_mode,
    .title = SW_WORDS("Arena"),
    .summary = "Hold a snowy clearing against endless waves",
    .stage =
        {
            .hud = "ui/arena.json",
            .cues = {"cues/arena.json", "cues/party.json"},
            .camera = {.kind = SW_RIG_SHOULDER,
                       .height = ARENA_SIGHT_HEIGHT,
                       .shoulder = ARENA_SIGHT_SHOULDER,
                       .distance = 5.2f,
                       .rise = ARENA_SIGHT_RISE},
        },
    .actions = actions,
    .action_count = SW_COUNT(actions),
    .options = options,
    .option_count = SW_COUNT(options),
};
