#include "modes/rush/rules/game.h"

#include <swarf/names.h>

#define DEFAULT_LIVES 10
#define NEAR_MISS 0.4f   /* metres */
#define GAIT_SPEED 15.0f /* what the clip "run" was made for */
#define SLOWEST_GAIT 0.4f
#define FASTEST_GAIT 1.6f
#define STEP_SECONDS 0.2f
#define STUMBLE_SECONDS 0.35f

enum {
    HIT_STOP_TICKS = 4,
    HURRY_STRIDES = 9 /* extra, a tick */
};

static bool check_setup(const sw_setup *setup, sw_error *error)
{
    double speed = sw_setup_get(setup, "speed", 1);
    if (!((float)speed >= (float)RUSH_SLOWEST && speed <= RUSH_FASTEST)) {
        return sw_error_set(error, "the speed must be from %g to %g", RUSH_SLOWEST, RUSH_FASTEST);
    }
    return !setup->level || sw_error_set(error, "rush builds its own track and takes no --level");
}

static void emit(const rush_game *game, const char *name, int value, const char *text)
{
    const rush_runner *runner = &game->runner;
    sw_sim_emit(game->sim, &(sw_event){.name = name,
                                       .position = rush_world_point(game, runner->x, runner->y,
                                                                    runner->distance),
                                       .direction = sw_v3(0, 0, 1),
                                       .value = (float)value,
                                       .actor = RUSH_PLAYER_ID,
                                       .text = text});
}

static void announce_level(const rush_game *game, const char *event)
{
    int number = game->runner.level.number;
    emit(game, event, number, rush_level_place(game->tuning, number)->name);
}

static void *create(sw_sim *sim, sw_error *error)
{
    const sw_setup *setup = sw_sim_setup(sim);
    start_point start;
    int lives = DEFAULT_LIVES;
    if (!check_setup(setup, error) ||
        !start_point_read(&start, sim, "levels", RUSH_LAST_START, error) ||
        !sw_setup_int(setup, "lives", 1, RUSH_MOST_LIVES, &lives, error)) {
        return NULL;
    }
    rush_tuning *tuning = rush_tuning_load(sw_sim_content(sim), sw_sim_arena(sim), error);
    if (!tuning) {
        return NULL;
    }
    tuning->pace = (float)sw_setup_get(setup, "speed", 1);
    tuning->difficulty = &tuning->difficulties[start.difficulty];

    rush_game *game = SW_NEW(sw_sim_arena(sim), rush_game);
    game->sim = sim;
    game->tuning = tuning;
    game->lives = lives;
    game->first_level = start.stage;
    game->runner.level = rush_level_make(tuning, game->first_level, 0);
    if (sw_setup_get(setup, "skip_tutorial", 0) == 0 && game->first_level == 1) {
        game->clock -= roundf(tuning->tutorial_seconds * SW_TICK_RATE) * game->runner.level.stride;
    }
    game->runner.distance = game->clock;
    rush_course_open(&game->course, tuning, sw_sim_random(sim), game->runner.level);
    rush_course_advance(&game->course, game->clock);
    announce_level(game, "level");
    return game;
}

/* By whole strides, so that the runner still treads exactly where the scout did. */
static void hurry(rush_game *game)
{
    rush_runner *runner = &game->runner;
    game->hurrying =
        runner->distance < 0 && (game->hurrying || sw_sim_pressed(game->sim, RUSH_HURRY));
    if (game->hurrying) {
        runner->distance = fmin(runner->distance + HURRY_STRIDES * runner->level.stride, 0);
    }
}

static void run(rush_game *game, const sw_command *command)
{
    rush_runner *runner = &game->runner;
    const rush_runner was = *runner;
    rush_runner_step(runner, game->tuning, command->right, sw_sim_pressed(game->sim, RUSH_JUMP));
    if ((runner->y > 0) != (was.y > 0)) {
        emit(game, runner->y > 0 ? "jump" : "land", 0, NULL);
    }
    bool next_level = runner->level.number != was.level.number;
    if (next_level && was.level.number % game->tuning->places.count == 0) {
        emit(game, "lap", was.level.number / game->tuning->places.count + 1, NULL);
    }
    if (next_level) {
        announce_level(game, "level");
    }
    if (next_level || was.distance == 0) {
        announce_level(game, "gate");
    }
}

static void lose_life(rush_game *game)
{
    game->lives--;
    game->near_misses = 0;
    game->shield = (int)(game->tuning->shield_seconds * SW_TICK_RATE);
    game->playback = (sw_playback){0};
    sw_playback_once(&game->playback, "hit");
    emit(game, "life.lost", game->lives, NULL);
    if (game->lives == 0) {
        emit(game, "player.died", 0, NULL);
    }
    sw_sim_hit_stop(game->sim, HIT_STOP_TICKS);
}

static void count_close_call(rush_game *game)
{
    emit(game, "near_miss", ++game->near_misses, NULL);
    if (game->near_misses == game->tuning->overdrive_calls) {
        game->near_misses = 0;
        game->overdrive = true;
        game->shield = (int)(game->tuning->overdrive_seconds * SW_TICK_RATE);
        emit(game, "overdrive", 0, NULL);
    }
}

static void meet(rush_game *game, rush_obstacle *obstacle, rush_slab body)
{
    if (obstacle->grazed && body.near > obstacle->far) {
        obstacle->grazed = false;
        if (game->shield == 0) {
            count_close_call(game);
        }
    }
    if (obstacle->struck || !rush_obstacle_is_level(obstacle, body)) {
        return;
    }
    rush_parts parts = rush_obstacle_parts(obstacle, game->clock);
    obstacle->struck = rush_parts_touch(&parts, body, 0);
    obstacle->grazed =
        !obstacle->struck && (obstacle->grazed || rush_parts_touch(&parts, body, NEAR_MISS));
    if (obstacle->struck && game->shield == 0) {
        lose_life(game);
    }
    if (obstacle->struck && game->lives > 0) {
        emit(game, "smash", 0, NULL);
    }
}

static void announce(rush_game *game, rush_obstacle *obstacle)
{
    double warning = obstacle->kind->warning * rush_level_speed(&game->runner.level);
    if (!obstacle->announced && obstacle->z - game->clock <= warning) {
        obstacle->announced = true;
        sw_sim_emit(game->sim,
                    &(sw_event){.name = obstacle->kind->event,
                                .position = rush_world_point(game, obstacle->x, 0, obstacle->z)});
    }
}

static void meet_obstacles(rush_game *game)
{
    rush_slab body = rush_runner_body(&game->runner);
    game->shield -= game->shield > 0;
    game->overdrive &= game->shield > 0;
    for (int i = 0; i < game->course.obstacle_count; i++) {
        announce(game, &game->course.obstacles[i]);
        meet(game, &game->course.obstacles[i], body);
    }
}

static void collect_lives(rush_game *game)
{
    for (int i = 0; i < game->course.pickup_count; i++) {
        rush_pickup *pickup = &game->course.pickups[i];
        if (rush_pickup_is_reached(pickup, &game->runner)) {
            pickup->taken = true;
            emit(game, "life.gained", ++game->lives, NULL);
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
        float rate = rush_level_speed(&game->runner.level) / GAIT_SPEED;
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
    if (game->lives == 0) {
        game->clock += game->runner.level.stride;
        game->runner.drift = 0;
        game->runner.y = sw_float_approach(game->runner.y, 0, game->tuning->steer_speed * SW_TICK);
        sw_playback_once(&game->playback, "die");
        return;
    }
    hurry(game);
    run(game, command);
    game->clock = game->runner.distance;
    animate(game);
    collect_lives(game);
    meet_obstacles(game);
    rush_course_advance(&game->course, game->clock);
}

static sw_status status(const void *state)
{
    const rush_game *game = state;
    const rush_runner *runner = &game->runner;
    return (sw_status){
        .outcome = game->lives > 0 ? SW_RUNNING : SW_LOST,
        .score = (int64_t)fmax(runner->distance, 0),
        .player = rush_world_point(game, runner->x, runner->y, runner->distance),
        .stage = sw_int_min(runner->level.number, RUSH_LAST_START),
    };
}

static void hash(const void *state, sw_state_hash *out)
{
    const rush_game *game = state;
    sw_hash *player = sw_state_hash_part(out, "player");
    rush_runner_hash(&game->runner, player);
    sw_hash_text(player, game->playback.clip);
    SW_HASH(player, game->clock, game->lives, game->shield, game->near_misses, game->overdrive,
            game->hurrying, game->playback.time);
    rush_course_hash(&game->course, sw_state_hash_part(out, "course"));
}

const sw_mode rush_mode = {
    .name = "rush",
    .version = 1,
    .create = create,
    .tick = tick,
    .snapshot = rush_snapshot,
    .status = status,
    .hash = hash,
    .bot = rush_bot_play,
    .bot_size = sizeof(rush_bot),
};
