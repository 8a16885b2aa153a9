/* The bot looks at the next row in sight, tries ways through it in its head, and takes the best.
 * It knows nothing of the way that the course's scout took. */
#include "modes/rush/rules/game.h"

#define CLOSE 0.3f /* metres */
#define HIT_COST 1000.0f
#define CLOSE_COST 0.5f /* a tick */
#define JUMP_COST 2.0f
#define LIFE_WORTH 20.0f
#define STEER_COST 0.1f  /* a metre */
#define ASIDE_COST 0.25f /* a metre from the middle, from where the next row is easier to reach */

enum {
    LINES = 21,
    JUMPS = 6, /* the first is none */
    TICKS_BETWEEN_JUMPS = 4,
    TRIALS = LINES * JUMPS
};

typedef struct trial {
    rush_plan plan;
    rush_runner runner;
    float cost;
} trial;

typedef struct row_in_sight {
    const rush_obstacle *obstacles;
    int count;
    double near, far;
} row_in_sight;

static row_in_sight next_row(const rush_game *game)
{
    const rush_course *course = &game->course;
    double heel = rush_runner_body(&game->runner).near;
    row_in_sight row = {.near = INFINITY, .far = heel};
    for (int i = 0; i < course->obstacle_count; i++) {
        const rush_obstacle *obstacle = &course->obstacles[i];
        if (!row.obstacles && obstacle->far >= heel && obstacle->near < heel + RUSH_SIGHT) {
            row.obstacles = obstacle;
        }
        if (row.obstacles && obstacle->row == row.obstacles->row) {
            row.count++;
            row.near = fmin(row.near, obstacle->near);
            row.far = fmax(row.far, obstacle->far);
        }
    }
    return row;
}

static trial begin_trial(const rush_game *game, const row_in_sight *row, int number)
{
    const rush_runner *runner = &game->runner;
    int jump = number / LINES;
    trial begun = {
        .plan = {RUSH_HALF_WIDTH * (2 * (float)(number % LINES) / (LINES - 1) - 1), INFINITY},
        .runner = *runner};
    begun.cost = STEER_COST * fabsf(begun.plan.x - runner->x) + ASIDE_COST * fabsf(begun.plan.x);
    if (jump > 0) {
        double rise = game->tuning->jump_seconds / 2 * SW_TICK_RATE;
        double ticks = rise + (2 - jump) * TICKS_BETWEEN_JUMPS;
        begun.plan.take_off = row->near - ticks * runner->level.stride;
        begun.cost += JUMP_COST;
    }
    return begun;
}

static void count_hits(const rush_obstacle *obstacle, trial *trials)
{
    rush_parts parts = rush_obstacle_parts(obstacle, trials[0].runner.distance);
    for (int i = 0; i < TRIALS; i++) {
        rush_slab body = rush_runner_body(&trials[i].runner);
        if (trials[i].cost < HIT_COST && rush_parts_touch(&parts, body, CLOSE)) {
            trials[i].cost += rush_parts_touch(&parts, body, 0) ? 2 * HIT_COST : CLOSE_COST;
        }
    }
}

/* All trials keep abreast, so each obstacle is posed once a tick. */
static void step_trials(const rush_game *game, const row_in_sight *row, trial *trials)
{
    for (int i = 0; i < TRIALS; i++) {
        rush_runner_follow(&trials[i].runner, game->tuning, trials[i].plan);
        for (int j = 0; j < game->course.pickup_count; j++) {
            if (rush_pickup_is_reached(&game->course.pickups[j], &trials[i].runner)) {
                trials[i].cost -= LIFE_WORTH;
            }
        }
    }
    for (int i = 0; i < row->count; i++) {
        if (rush_obstacle_is_level(&row->obstacles[i], rush_runner_body(&trials[0].runner))) {
            count_hits(&row->obstacles[i], trials);
        }
    }
}

static rush_bot think(const rush_game *game)
{
    row_in_sight row = next_row(game);
    if (row.count == 0 || game->runner.distance < 0) {
        return (rush_bot){{0, INFINITY}, game->runner.distance};
    }
    trial trials[TRIALS];
    for (int i = 0; i < TRIALS; i++) {
        trials[i] = begin_trial(game, &row, i);
    }
    do {
        step_trials(game, &row, trials);
    } while (rush_runner_body(&trials[0].runner).near <= row.far);
    const trial *best = &trials[0];
    for (int i = 1; i < TRIALS; i++) {
        best = trials[i].cost < best->cost ? &trials[i] : best;
    }
    return (rush_bot){best->plan, best->runner.distance};
}

sw_command rush_bot_play(const void *state, void *memory, sw_random *random)
{
    (void)random;
    const rush_game *game = state;
    const rush_runner *runner = &game->runner;
    rush_bot *bot = memory;
    if (game->lives == 0) {
        return (sw_command){0};
    }
    if (runner->distance >= bot->until || runner->distance < 0) {
        *bot = think(game);
    }
    return (sw_command){.right = (int8_t)rush_runner_steer(runner, game->tuning, bot->plan.x),
                        .buttons = rush_runner_takes_off(runner, bot->plan) ? RUSH_JUMP : 0};
}
