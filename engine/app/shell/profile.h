/* What the menus say about a mode, from content/menus/NAME.json. docs/menus.md has the format. */
#ifndef SWARF_SHELL_PROFILE_H
#define SWARF_SHELL_PROFILE_H

#include <swarf/content.h>
#include <swarf/play.h>

enum {
    MAX_STATISTICS = 8,
    DIFFICULTY_NORMAL = 1,
    DIFFICULTY_COUNT = 3
};

extern const char *const sw_difficulty_names[DIFFICULTY_COUNT];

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
    const char *name, *blurb, *color, *icon, *picture;
    const char *stage, *won, *lost;
    const char *stage_time; /* an event whose value is the seconds that a stage took, or NULL */
    bool one_difficulty;
    const char *skip_intro; /* the parameter that does so, or NULL */
    mode_statistic rank;
    SW_LIST_OF(mode_statistic) statistics;
    SW_LIST_OF(mode_variant) variants;
    SW_LIST_OF(mode_hint) hints;
} mode_profile;

/* "Easy", "Normal", "Hard". */
extern const char *const sw_difficulty_titles[DIFFICULTY_COUNT];

/* Reads a mode's profile; a mode with no file gets a plain one. Returns NULL if it is faulty. */
mode_profile *sw_profile_load(sw_arena *arena, sw_content *content, const sw_play_mode *mode,
                              sw_error *error);

/* Returns the setup of a variant, without a seed. */
sw_setup sw_profile_setup(const mode_profile *profile, int variant, int difficulty);

/* Returns the variant that a setup plays, or -1 if its parameters are the player's own. */
int sw_profile_variant_of(const mode_profile *profile, const sw_setup *setup);

/* Returns the variant with a saved name, or the first if there is none any more. */
int sw_profile_variant_named(const mode_profile *profile, const char *name);

/* Returns the difficulty of a setup. */
int sw_profile_difficulty_of(const mode_profile *profile, const sw_setup *setup);

/* Returns whether a mode lists an action. */
bool sw_profile_has_action(const mode_profile *profile, const char *action);

#endif
