/* What the menus say about a game, from menus.json, and about each mode, from menus/NAME.json.
 * docs/menus.md has the formats. */
#ifndef SWARF_SHELL_PROFILE_H
#define SWARF_SHELL_PROFILE_H

#include <swarf/app.h>
#include <swarf/content.h>

#define GAME_FILE "menus.json"

enum {
    MAX_STATISTICS = 8
};

/* Its place in the game's list is the value of the parameter. */
typedef struct game_difficulty {
    const char *name, *title;
} game_difficulty;

typedef struct game_credit {
    const char *title, *text;
} game_credit;

/* The first mode, as the bot plays it behind the title. */
typedef struct game_backdrop {
    int start;
    float seconds;       /* that are skipped */
    sw_rig_desc *camera; /* or NULL for the mode's */
} game_backdrop;

typedef struct game_profile {
    const char *music; /* of the title; this and the next may be NULL */
    const char *record_sound;
    float intensity;
    sw_texts banks; /* of sounds to decode at the start */
    game_backdrop backdrop;
    SW_LIST_OF(game_difficulty) difficulties; /* never empty */
    const char *difficulty;                   /* the usual one's name ... */
    int usual_difficulty;                     /* ... and place */
    SW_LIST_OF(game_credit) credits;
} game_profile;

/* A figure of a run: an event's tally, a gauge at the outcome, or else the score. */
typedef struct mode_statistic {
    const char *label, *icon;
    const char *event, *gauge;
    bool time;
    bool lowest, won_only; /* for the figure that ranks runs */
} mode_statistic;

/* A way to play with a score table of its own. */
typedef struct mode_variant {
    const char *name;
    const char *title;
    const char *parameter; /* or NULL */
    double value;
    const char *blurb; /* in place of the mode's, or NULL */
} mode_variant;

typedef struct mode_hint {
    const char *text;
    const char *pad_text; /* in its place while a pad is in use, or NULL */
    sw_texts until;       /* actions that show it has been understood */
} mode_hint;

typedef struct mode_profile {
    const sw_play_mode *mode;
    const game_profile *game;
    const char *name, *title, *blurb, *color, *icon, *picture;
    const char *stage, *won, *lost;
    const char *stage_time; /* an event whose value is the seconds that a stage took, or NULL */
    bool one_difficulty;
    const char *skip_intro; /* the parameter that does so, or NULL */
    mode_statistic rank;
    SW_LIST_OF(mode_statistic) statistics;
    SW_LIST_OF(mode_variant) variants;
    SW_LIST_OF(mode_hint) hints;
} mode_profile;

/* These two give a plain profile if there is no file or no `content`, and NULL for a faulty one. */
game_profile *sw_profile_load_game(sw_arena *arena, sw_content *content, sw_error *error);
mode_profile *sw_profile_load(sw_arena *arena, sw_content *content, const game_profile *game,
                              const sw_play_mode *mode, sw_error *error);

/* Reports every problem of a file of either kind. */
bool sw_profile_check(sw_content *content, const char *file, sw_error *error);

/* Returns the setup of a variant, without a seed. */
sw_setup sw_profile_setup(const mode_profile *profile, int variant, int difficulty);

/* Returns the variant that a setup plays, or -1 if its parameters are the player's own. */
int sw_profile_variant_of(const mode_profile *profile, const sw_setup *setup);

/* Returns the variant with a saved name, or the first if there is none any more. */
int sw_profile_variant_named(const mode_profile *profile, const char *name);

/* Returns whether a parameter is the one that the menus set for the difficulty. */
bool sw_profile_is_difficulty(const mode_profile *profile, const char *parameter);

/* Returns the difficulty of a setup. */
int sw_profile_difficulty_of(const mode_profile *profile, const sw_setup *setup);

/* Returns the difficulty at which a mode is played when this one is chosen. */
const game_difficulty *sw_profile_difficulty(const mode_profile *profile, int chosen);

/* Returns how many can play a mode together. */
int sw_profile_seats(const mode_profile *profile);

/* Returns whether a mode lists an action. */
bool sw_profile_has_action(const mode_profile *profile, const char *action);

#endif
