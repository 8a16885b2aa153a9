#include "rules/setup.h"

const char *const difficulty_names[] = {"easy", "normal", "hard", NULL};

bool start_point_read(start_point *start, const sw_sim *sim, const char *stages, int last,
                      sw_error *error)
{
    const sw_setup *setup = sw_sim_setup(sim);
    if (setup->start < 0 || setup->start > last) {
        return sw_error_set(error, "%s can start at %s 1 to %d", sw_sim_mode(sim)->name, stages,
                            last);
    }
    *start = (start_point){.difficulty = DIFFICULTY_NORMAL, .stage = sw_int_max(setup->start, 1)};
    return sw_setup_int(setup, "score", 0, MOST_PROGRESS, &start->score, error) &&
           sw_setup_int(setup, "difficulty", DIFFICULTY_EASY, DIFFICULTY_HARD, &start->difficulty,
                        error);
}
