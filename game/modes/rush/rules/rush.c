#include "modes/rush/rules/game.h"
#include "rules/teams.h"

#include <swarf/names.h>

#define DEFAULT_LIVES 10
#define NEAR_MISS 0.4f   /* metres */
#define GAIT_SPEED 15.0f /* what the clip "run" was made for */
#define SLOWEST_GAIT 0.4f
#define FASTEST_GAIT 1.6f
#define STEP_SECONDS 0.2f
#define STUMBLE_SECONDS 0.35f
#define ROUNDING (SW_TICK / 2) /* so that a shield never lasts a tick too long */
#define HIT_STOP_TICKS 4
#define HURRY_STRIDES 9 /* extra, a tick */

static sw_vec3 feet(const rush_runner *runner)
{
    return rush_runner_sees(runner, runner->x, runner->y, runner->distance);
}

static void emit(const rush_game *game, const char *name, float value, const char *text)
{
    sw_sim_emit(game->battle.sim, &(sw_event){name, feet(&game->runner), sw_v3(0, 0, 1), value,
                                              game->player.id, text});
}

static void announce_level(const rush_game *game, const char *event)
{
    int number = game->runner.level.number;
    emit(game, event, (float)number, rush_level_place(game->tuning, number)->name);
}

static void *create(sw_sim *sim, sw_error *error)
{
    const sw_setup *setup = sw_sim_setup(sim);
    rush_game *game = SW_NEW(sw_sim_arena(sim), rush_game);
    int lives = DEFAULT_LIVES;
    if (!sw_battle_open(&game->battle, sw_sim_arena(sim), &(sw_battle_desc){sim}, error) ||
        !sw_setup_int(setup, "lives", 1, RUSH_MOST_LIVES, &lives, error) ||
        !(game->tuning = rush_tuning_load(sim, error))) {
        return NULL;
    }
    const rush_tuning *tuning = game->tuning;
    game->player = sw_world_spawn(game->battle.world, (sw_transform){0});
    sw_combatant_add(
        &game->battle, game->player, (float)lives,
        &(sw_combatant){TEAM_PLAYER, .grace_seconds = tuning->shield_seconds - ROUNDING});
    game->runner.level = rush_level_make(tuning, tuning->first_level, 0);
    if (sw_setup_get(setup, "skip_tutorial", 0) == 0 && tuning->first_level == 1) {
        game->clock -= roundf(tuning->tutorial_seconds * SW_TICK_RATE) * game->runner.level.stride;
    }
    game->runner.distance = game->clock;
    game->course = rush_course_open(&game->battle, tuning, game->runner.level);
    rush_course_advance(&game->course, game->clock);
    announce_level(game, "level");
    return game;
}

static void run(rush_game *game, const sw_command *command)
{
    rush_runner *runner = &game->runner;
    game->hurrying |= sw_sim_pressed(game->battle.sim, RUSH_HURRY);
    if (game->hurrying && runner->distance < 0) {
        /* By whole strides, so that the runner still treads exactly where the scout did. */
        runner->distance = fmin(runner->distance + HURRY_STRIDES * runner->level.stride, 0);
    }
    const rush_runner was = *runner;
    uint32_t jump = sw_sim_pressed(game->battle.sim, RUSH_JUMP) ? RUSH_JUMP : 0;
    rush_runner_step(runner, game->tuning, (sw_command){.right = command->right, .buttons = jump});
    game->clock = runner->distance;
    if ((runner->y > 0) != (was.y > 0)) {
        emit(game, runner->y > 0 ? "jump" : "land", 0, NULL);
    }
    bool next_level = runner->level.number != was.level.number;
    if (next_level && was.level.number % game->tuning->places.count == 0) {
        emit(game, "lap", (float)was.level.number / (float)game->tuning->places.count + 1, NULL);
    }
    if (next_level) {
        announce_level(game, "level");
    }
    if (next_level || was.distance == 0) {
        announce_level(game, "gate");
    }
}

static void crash(rush_game *game, const sw_health *lives)
{
    sw_hit hit = {sw_target_of_entity(game->player), .damage = 1};
    sw_wound wound = sw_battle_hit(&game->battle, &hit);
    if (wound.landed) {
        game->near_misses = 0;
        game->playback = (sw_playback){"hit"};
        emit(game, "life.lost", lives->value, NULL);
        emit(game, wound.killed ? "player.died" : NULL, 0, NULL);
        sw_sim_hit_stop(game->battle.sim, HIT_STOP_TICKS);
    }
    emit(game, lives->value > 0 ? "smash" : NULL, 0, NULL);
}

static void count_close_call(rush_game *game, sw_health *lives)
{
    emit(game, "near_miss", (float)++game->near_misses, NULL);
    if (game->near_misses >= game->tuning->overdrive_calls) {
        game->near_misses = 0;
        game->overdrive = true;
        lives->shield = game->tuning->overdrive_seconds - ROUNDING;
        emit(game, "overdrive", 0, NULL);
    }
}

static void meet(rush_game *game, sw_health *lives, rush_obstacle *obstacle)
{
    const rush_runner *runner = &game->runner;
    rush_slab body = rush_runner_body(runner);
    double warning = obstacle->kind->warning * rush_runner_speed(runner);
    if (!obstacle->announced && obstacle->z - runner->distance <= warning) {
        obstacle->announced = true;
        sw_battle_emit(&game->battle, obstacle->kind->event,
                       rush_runner_sees(runner, obstacle->x, 0, obstacle->z), 0);
    }
    if (obstacle->grazed && !obstacle->struck && body.near > obstacle->far && lives->shield == 0) {
        count_close_call(game, lives);
    }
    rush_parts parts = rush_obstacle_meet(obstacle, runner);
    obstacle->grazed &= body.near <= obstacle->far;
    obstacle->grazed |= rush_parts_touch(&parts, body, NEAR_MISS);
    if (!obstacle->struck && rush_parts_touch(&parts, body, 0)) {
        obstacle->struck = true;
        crash(game, lives);
    }
}

static void collect_hearts(rush_game *game, sw_health *lives)
{
    SW_EACH (const rush_heart, heart, game->course.hearts) {
        bool reached = rush_runner_reaches(&game->runner, heart);
        if (reached) {
            emit(game, "life.gained", ++lives->value, NULL);
        }
        if (reached || heart->z < game->runner.distance - RUSH_BEHIND) {
            sw_world_despawn(game->battle.world, sw_store_owner(game->course.hearts, heart));
        }
    }
}

static void animate(rush_game *game)
{
    sw_playback *playback = &game->playback;
    if (sw_names_equal(playback->clip, "hit") && playback->time < STUMBLE_SECONDS) {
        sw_playback_once(playback, "hit");
    } else if (game->runner.y > 0) {
        sw_playback_once(playback, "jump");
    } else {
        float steps = floorf(playback->time / STEP_SECONDS);
        float rate = rush_runner_speed(&game->runner) / GAIT_SPEED;
        sw_playback_loop(playback, "run", glm_clamp(rate, SLOWEST_GAIT, FASTEST_GAIT));
        if (floorf(playback->time / STEP_SECONDS) > steps) {
            emit(game, "step", 0, NULL);
        }
        playback->time = fmodf(playback->time, 2 * STEP_SECONDS);
    }
}

static void tick(void *state, const sw_command *command)
{
    rush_game *game = state;
    sw_health *lives = sw_health_of(&game->battle, game->player);
    if (lives->value <= 0) {
        game->clock += game->runner.level.stride;
        game->runner.drift = 0;
        game->runner.y = sw_float_approach(game->runner.y, 0, game->tuning->steer_speed * SW_TICK);
        sw_playback_once(&game->playback, "die");
        return;
    }
    run(game, command);
    animate(game);
    sw_battle_tick(&game->battle);
    game->overdrive &= lives->shield > 0;
    collect_hearts(game, lives);
    SW_EACH (rush_obstacle, obstacle, game->course.obstacles) {
        meet(game, lives, obstacle);
    }
    rush_course_advance(&game->course, game->clock);
    sw_world_flush(game->battle.world);
}

static sw_status status(const void *state)
{
    const rush_game *game = state;
    bool alive = sw_health_of(&game->battle, game->player)->value > 0;
    return (sw_status){alive ? SW_RUNNING : SW_LOST, (int64_t)fmax(game->runner.distance, 0),
                       feet(&game->runner), sw_int_min(game->runner.level.number, RUSH_LAST_START)};
}

const sw_mode rush_mode = {
    .name = "rush",
    .version = 2,
    .create = create,
    .tick = tick,
    .snapshot = rush_snapshot,
    .status = status,
    .bot = rush_bot_play,
    .description = &rush_game_description,
    .bot_description = &rush_plan_description,
};
