/* How the robot moves: the player's, the course's scout, and those of the bot's trials. */
#include "modes/rush/rules/game.h"

#define STEPS_A_METRE 4096.0
#define ORIGIN_STEP 256.0
#define BANK_A_DRIFT 0.034f /* radians for each metre a second */
/* The body is a little slimmer than the robot looks: a graze is no hit. */
#define BODY_HALF_WIDTH 0.3f
#define BODY_HALF_DEPTH 0.2
#define NEAR_ENOUGH 0.15f
#define HEART_REACH 0.95f

rush_level rush_level_make(const rush_tuning *tuning, int number, double start)
{
    double passed = number - 1;
    double gained = (tuning->top_speed - tuning->speed) * passed / (passed + tuning->half_way);
    double speed = (tuning->speed + gained) * tuning->pace;
    double tiles = fmax(round(speed * tuning->level_seconds / RUSH_TILE_LENGTH), 1);
    double stride = round(speed / SW_TICK_RATE * STEPS_A_METRE) / STEPS_A_METRE;
    return (rush_level){number, start, start + tiles * RUSH_TILE_LENGTH, stride};
}

const rush_place *rush_level_place(const rush_tuning *tuning, int number)
{
    return &tuning->places.items[(number - 1) % tuning->places.count];
}

float rush_runner_speed(const rush_runner *runner)
{
    return (float)(runner->level.stride * SW_TICK_RATE);
}

float rush_runner_progress(const rush_runner *runner)
{
    const rush_level *level = &runner->level;
    return (float)((runner->distance - level->start) / (level->end - level->start));
}

sw_vec3 rush_runner_sees(const rush_runner *runner, float x, float y, double distance)
{
    return sw_v3(x, y, (float)(distance - trunc(runner->distance / ORIGIN_STEP) * ORIGIN_STEP));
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

void rush_runner_step(rush_runner *runner, const rush_tuning *tuning, sw_command keys)
{
    step_aside(runner, tuning, keys.right);
    step_up(runner, tuning, keys.buttons & RUSH_JUMP);
    runner->before = runner->distance;
    runner->distance += runner->level.stride;
    if (runner->distance >= runner->level.end) {
        runner->level = rush_level_make(tuning, runner->level.number + 1, runner->level.end);
    }
}

sw_command rush_runner_keys(const rush_runner *runner, const rush_tuning *tuning, rush_plan plan)
{
    float skid = runner->drift * fabsf(runner->drift) / (2 * tuning->steer_acceleration);
    float gap = plan.x - runner->x - skid;
    int way = (gap <= -NEAR_ENOUGH) - (gap >= NEAR_ENOUGH);
    double run_up = plan.take_off - runner->distance;
    return (sw_command){.right = (int8_t)(way * INT8_MAX),
                        .buttons = run_up >= 0 && run_up < runner->level.stride ? RUSH_JUMP : 0};
}

void rush_runner_follow(rush_runner *runner, const rush_tuning *tuning, rush_plan plan)
{
    rush_runner_step(runner, tuning, rush_runner_keys(runner, tuning, plan));
}

rush_slab rush_runner_body(const rush_runner *runner)
{
    float bank = -runner->drift * BANK_A_DRIFT;
    float half_height = RUSH_BODY_HEIGHT / 2;
    sw_vec2 middle = {{runner->x - sinf(bank) * half_height, runner->y + cosf(bank) * half_height}};
    return (rush_slab){.section = {middle, {{BODY_HALF_WIDTH, half_height}}, bank},
                       .near = runner->before - BODY_HALF_DEPTH,
                       .far = runner->distance + BODY_HALF_DEPTH};
}

bool rush_runner_reaches(const rush_runner *runner, const rush_heart *heart)
{
    return runner->before < heart->z && heart->z <= runner->distance &&
           fabsf(heart->x - runner->x) < HEART_REACH &&
           fabsf(heart->y - runner->y) < RUSH_BODY_HEIGHT;
}
