#include "view/modes.h"

#include "modes/breach/rules/breach.h"

static const sw_action actions[] = {
    {"fire", SW_WORDS("Fire"), "mouse:left pad:right_trigger", BREACH_FIRE},
    {"front_kick", SW_WORDS("Kick"), "mouse:right key:f pad:left_trigger", BREACH_KICK},
    {"jump", SW_WORDS("Jump"), "key:space pad:south", BREACH_JUMP},
    {"throw_gun", SW_WORDS("Throw the gun"), "key:e mouse:middle pad:right_bumper", BREACH_THROW},
    {"restart_level", SW_WORDS("Restart the level"), "key:r pad:north", BREACH_RESTART},
};

const sw_play_mode breach_play = {
    .rules = &breach_mode,
    .title = SW_WORDS("Breach"),
    .summary = "Kick in the doors of a neon tenement against the clock",
    .stage = {.hud = "ui/breach.json",
              .cues = {"cues/breach.json"},
              .camera = {SW_RIG_FIRST_PERSON, .height = BREACH_EYE_HEIGHT, .fov = 1.19f,
                         .bob = 0.03f}},
    .actions = actions,
    .action_count = SW_COUNT(actions),
};
