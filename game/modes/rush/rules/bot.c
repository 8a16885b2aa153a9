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

#define LINES 21
#define JUMPS 6 /* the first is none */
#define TICKS_BETWEEN_JUMPS 4
#define TRIALS (LINES * JUMPS)

typedef struct trial {
    rush_plan plan;
    rush_runner runner;
    float cost;
} trial;

/* Returns the nearest obstacle's row, with the stretch of all that stand in it. */
static rush_obstacle next_row(const rush_game *game)
{
    double heel = rush_runner_body(&game->runner).near;
    rush_obstacle row = {.near = heel + RUSH_SIGHT};
    SW_EACH (const rush_obstacle, each, game->course.obstacles) {
        row = each->far >= heel && each->near < row.near ? *each : row;
    }
    SW_EACH (const rush_obstacle, each, game->course.obstacles) {
        row.far = each->row == row.row ? fmax(row.far, each->far) : row.far;
    }
    row.far = fmin(row.far, heel + 2 * RUSH_SIGHT);
    return row;
}

static trial begin_trial(const rush_game *game, double front, int number)
{
    int jump = number / LINES;
    float x = RUSH_HALF_WIDTH * (2 * (float)(number % LINES) / (LINES - 1) - 1);
    double rise = game->tuning->jump_seconds / 2 * SW_TICK_RATE;
    double lead = (rise + (2 - jump) * TICKS_BETWEEN_JUMPS) * game->runner.level.stride;
    float cost = STEER_COST * fabsf(x - game->runner.x) + ASIDE_COST * fabsf(x);
    return jump ? (trial){{x, front - lead}, game->runner, cost + JUMP_COST}
                : (trial){{x, INFINITY}, game->runner, cost};
}

/* All trials keep abreast, so each obstacle is posed once a tick. */
static void step_trials(const rush_game *game, int row, trial *trials)
{
    for (trial *at = trials; at < trials + TRIALS; at++) {
        rush_runner_follow(&at->runner, game->tuning, at->plan);
        SW_EACH (const rush_heart, heart, game->course.hearts) {
            at->cost -= rush_runner_reaches(&at->runner, heart) ? LIFE_WORTH : 0;
        }
    }
    SW_EACH (const rush_obstacle, obstacle, game->course.obstacles) {
        rush_parts parts = rush_obstacle_meet(obstacle, &trials[0].runner);
        for (int i = 0; obstacle->row == row && parts.count > 0 && i < TRIALS; i++) {
            rush_slab body = rush_runner_body(&trials[i].runner);
            if (trials[i].cost < HIT_COST && rush_parts_touch(&parts, body, CLOSE)) {
                trials[i].cost += rush_parts_touch(&parts, body, 0) ? 2 * HIT_COST : CLOSE_COST;
            }
        }
    }
}

static rush_plan think(const rush_game *game)
{
    rush_obstacle row = next_row(game);
    if (!row.kind || game->runner.distance < 0) {
        return (rush_plan){0, INFINITY, game->runner.distance};
    }
    trial trials[TRIALS];
    for (int i = 0; i < TRIALS; i++) {
        trials[i] = begin_trial(game, row.near, i);
    }
    do {
        step_trials(game, row.row, trials);
    } while (rush_runner_body(&trials[0].runner).near <= row.far);
    const trial *best = &trials[0];
    for (int i = 1; i < TRIALS; i++) {
        best = trials[i].cost < best->cost ? &trials[i] : best;
    }
    return (rush_plan){best->plan.x, best->plan.take_off, best->runner.distance};
}

sw_command rush_bot_play(const void *state, void *memory, sw_random *random)
{
    (void)random;
    const rush_game *game = state;
    rush_plan *plan = memory;
    if (game->runner.distance >= plan->until || game->runner.distance < 0) {
        *plan = think(game);
    }
    return rush_runner_keys(&game->runner, game->tuning, *plan);
}
