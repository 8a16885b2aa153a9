/* The smallest game, for testing all that lies between input and rules. The player walks at the
 * speed in toy.json, a target stands at TOY_TARGET, and the run is lost at the tick `--end`. */
#ifndef TESTS_TOY_H
#define TESTS_TOY_H

#include <swarf/app.h>

#define TOY_TARGET sw_v3(2, 0, 10)

enum {
    TOY_PLAYER_ID = 1,
    TOY_TARGET_ID = 2,
    TOY_STAGE_TICKS = 100
};

typedef struct toy {
    sw_sim *sim;
    float speed;
    sw_vec3 position;
    sw_command last;
    bool choosing; /* from a press of "ask" until a choice */
    int chosen;
    int shots[SW_MAX_PLAYERS];
} toy;

/* Its modes are "toy", over the shoulder and for up to three, and "above", with a pointer and no
 * description. Their content is written to test_scratch("toy"). */
sw_game toy_game(void);

/* Starts the game offscreen from a command line, or returns NULL. */
sw_app *toy_try(const sw_game *game, const char *line, sw_error *error);

/* Starts toy_game from a command line, past its title, and plays a frame that takes no time. */
sw_app *toy_start(const char *line);

/* Plays frames of 1/60 s without drawing them. */
void toy_frames(sw_app *app, int count);

const toy *toy_state(const sw_app *app);

#endif
