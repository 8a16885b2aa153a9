#include "modes/rush/rules/runner.h"

#include <swarf/command.h>

#define STEPS_A_METRE 4096.0
#define BANK_A_DRIFT 0.034f /* radians for each metre a second */
/* The body is a little slimmer than the robot looks: a graze is no hit. */
#define BODY_HALF_WIDTH 0.3f
#define BODY_HALF_DEPTH 0.2
#define NEAR_ENOUGH 0.15f

rush_level rush_level_make(const rush_tuning *tuning, int number, double start)
{
    double passed = number - 1;
    double gained = (tuning->top_speed - tuning->speed) * passed / (passed + tuning->half_way);
    double speed = (tuning->speed + gained) * tuning->pace;
    double tiles = fmax(round(speed * tuning->level_seconds / RUSH_TILE_LENGTH), 1);
    return (rush_level){.number = number,
                        .start = start,
                        .end = start + tiles * RUSH_TILE_LENGTH,
                        .stride = round(speed / SW_TICK_RATE * STEPS_A_METRE) / STEPS_A_METRE};
}

float rush_level_speed(const rush_level *level)
{
    return (float)(level->stride * SW_TICK_RATE);
}

const rush_place *rush_level_place(const rush_tuning *tuning, int number)
{
    return &tuning->places.items[(number - 1) % tuning->places.count];
}

static void step_aside(rush_runner *runner, const rush_tuning *tuning, int right)
{
    /* Facing +Z, right is -X. */
    float wanted = glm_clamp((float)-right / INT8_MAX, -1, 1) * tuning->steer_speed;
    runner->drift = sw_float_approach(runner->drift, wanted, tuning->steer_acceleration * SW_TICK);
    runner->x += runner->drift * SW_TICK;
    if (fabsf(runner->x) > RUSH_HALF_WIDTH) {
        runner->x = copysignf(RUSH_HALF_WIDTH, runner->x);
        runner->drift /= 2;
    }
}

static void step_up(rush_runner *runner, const rush_tuning *tuning, bool jump)
{
    float launch = 4 * tuning->jump_height / tuning->jump_seconds;
    float slowing = 2 * launch / tuning->jump_seconds * SW_TICK;
    if (sw_jump_tick(&runner->jump, jump, runner->y == 0)) {
        runner->climb = launch;
    }
    runner->y += (runner->climb - slowing / 2) * SW_TICK;
    runner->climb -= slowing;
    if (runner->y <= 0) {
        runner->y = 0;
        runner->climb = 0;
    }
}

void rush_runner_step(rush_runner *runner, const rush_tuning *tuning, int right, bool jump)
{
    step_aside(runner, tuning, right);
    step_up(runner, tuning, jump);
    runner->before = runner->distance;
    runner->distance += runner->level.stride;
    if (runner->distance >= runner->level.end) {
        runner->level = rush_level_make(tuning, runner->level.number + 1, runner->level.end);
    }
}

int rush_runner_steer(const rush_runner *runner, const rush_tuning *tuning, float x)
{
    float skid = runner->drift * fabsf(runner->drift) / (2 * tuning->steer_acceleration);
    float gap = x - runner->x - skid;
    if (fabsf(gap) < NEAR_ENOUGH) {
        return 0;
    }
    return gap > 0 ? -INT8_MAX : INT8_MAX;
}

bool rush_runner_takes_off(const rush_runner *runner, rush_plan plan)
{
    return runner->distance <= plan.take_off &&
           plan.take_off < runner->distance + runner->level.stride;
}

void rush_runner_follow(rush_runner *runner, const rush_tuning *tuning, rush_plan plan)
{
    rush_runner_step(runner, tuning, rush_runner_steer(runner, tuning, plan.x),
                     rush_runner_takes_off(runner, plan));
}

float rush_runner_bank(const rush_runner *runner)
{
    return -runner->drift * BANK_A_DRIFT;
}

rush_slab rush_runner_body(const rush_runner *runner)
{
    float bank = rush_runner_bank(runner);
    float half_height = RUSH_BODY_HEIGHT / 2;
    sw_vec2 middle = {{runner->x - sinf(bank) * half_height, runner->y + cosf(bank) * half_height}};
    return (rush_slab){.section = {middle, {{BODY_HALF_WIDTH, half_height}}, bank},
                       .near = runner->before - BODY_HALF_DEPTH,
                       .far = runner->distance + BODY_HALF_DEPTH};
}

void rush_runner_hash(const rush_runner *runner, sw_hash *hash)
{
    const rush_level *level = &runner->level;
    SW_HASH(hash, level->number, level->start, level->end, level->stride, runner->before,
            runner->distance, runner->x, runner->y, runner->drift, runner->climb,
            runner->jump.coyote, runner->jump.buffer);
}
