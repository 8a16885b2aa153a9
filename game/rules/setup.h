/* How a run begins: its difficulty, its stage and its score. */
#ifndef RULES_SETUP_H
#define RULES_SETUP_H

#include <swarf/sim.h>

/* The values of the parameter "difficulty". */
enum {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT
};

/* As flags and files spell them; ends with NULL. */
extern const char *const difficulty_names[DIFFICULTY_COUNT + 1];

/* The most that a continued run carries over of its score, or of any other count. */
enum {
    MOST_PROGRESS = 1000000000
};

typedef struct start_point {
    int difficulty;
    int stage; /* the first round or level, from 1 */
    int score; /* that a continued run brings with it */
} start_point;

/* Fails for a difficulty or a score out of range, or a start after `last`. `stages` is the mode's
 * word for them: "rounds". */
bool start_point_read(start_point *start, const sw_sim *sim, const char *stages, int last,
                      sw_error *error);

#endif
