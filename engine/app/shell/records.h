/* What the player has achieved: scores.json and progress.json. A function that saves returns false
 * if there is something to tell the player; what it was given holds for this session anyway.
 * Those that return nothing are for the middle of a fight, and do not wait for the disk. */
#ifndef SWARF_SHELL_RECORDS_H
#define SWARF_SHELL_RECORDS_H

#include <swarf/save.h>

#include "app/shell/profile.h"

#define SCORE_DATE "%Y-%m-%d"

enum {
    MAX_SCORES = 10,
    SCORE_TEXT_SIZE = 128
};

typedef struct player_records {
    sw_save *scores, *progress;
    const char *folder;  /* NULL without a home, ... */
    const char *replays; /* ... as is the one of the high scores' replays */
} player_records;

/* One way of playing, with its own high scores. */
typedef struct score_table {
    const mode_profile *profile;
    int variant, difficulty;
    int friends; /* the players besides the first */
} score_table;

typedef struct score_entry {
    double score; /* the figure that the profile ranks by */
    int stage;
    double seconds;
    bool won;
    char date[SCORE_TEXT_SIZE];
    char replay[SCORE_TEXT_SIZE]; /* a file's name in the records' folder of replays, or empty */
    sw_play_marks marks;
    char names[SW_MAX_PLAYERS][SW_NAME_SIZE]; /* in co-op */
    const char *run;                          /* when it is entered: sw_play_id, or NULL */
} score_entry;

/* Opens the files in a game's data folder, adding to `notice` what is wrong with them. With no
 * `game`, there are no records. */
player_records sw_records_open(sw_arena *arena, const char *game, sw_error *notice);

/* Enters a mode's score from best.json, which games had before they had menus, unless its table has
 * a better one. That file stays as it is. */
void sw_records_take_old_best(player_records *records, const mode_profile *profile,
                              sw_error *notice);

/* Returns false if one of the saves that do not wait has failed. Only with `wait` does it wait. */
bool sw_records_settle(player_records *records, bool wait, sw_error *error);

/* Reads a table, best first, and returns its length. */
int sw_records_scores(const player_records *records, score_table table,
                      score_entry out[MAX_SCORES]);

/* Enters a score, and writes its rank from 1, or zero if it is too poor for the table. A score
 * that is entered keeps a copy of the file `replay`, unless that is NULL, for as long as it stays.
 * It takes the place of the score with which the same run was left. */
bool sw_records_add_score(player_records *records, score_table table, const score_entry *entry,
                          const char *replay, int *rank, sw_error *error);

/* Returns the path of a score's replay, or NULL if it has none. */
const char *sw_records_replay(const player_records *records, sw_arena *arena,
                              const score_entry *entry);

/* Returns the fewest seconds in which a stage has been cleared, or zero. The times of marked runs
 * are kept apart, and count only for others that are `marked`. */
double sw_records_stage_time(const player_records *records, score_table table, int stage,
                             bool marked);

/* Keeps a stage's time if it is the best. */
void sw_records_add_stage_time(player_records *records, score_table table, int stage, bool marked,
                               double seconds);

/* Writes the setup that continues a mode, with its names in `arena`, and the table that it was
 * begun on. Each number of players has its own. Returns false if there is none. */
bool sw_records_progress(const player_records *records, sw_arena *arena, score_table *table,
                         sw_setup *out);

/* Keeps the setup that continues a mode; NULL forgets it. */
void sw_records_set_progress(player_records *records, score_table table, const sw_setup *setup);

/* Returns how many of a mode's hints have been shown. */
int sw_records_hints(const player_records *records, const mode_profile *profile);

/* Notes how many of a mode's hints have been shown. */
void sw_records_set_hints(player_records *records, const mode_profile *profile, int count);

/* If this mode is the one that was last started from the menu, writes the table that was chosen
 * and returns true. */
bool sw_records_last_choice(const player_records *records, const mode_profile *profile,
                            score_table *table);

/* Notes what was started from the menu. */
bool sw_records_set_last_choice(player_records *records, score_table table, sw_error *error);

#endif
