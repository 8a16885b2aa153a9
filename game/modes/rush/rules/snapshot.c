/* What can be seen of a run. */
#include "modes/rush/rules/game.h"

/* The view widens with the speed. */
#define USUAL_SPEED 15.0f
#define WIDENING 0.16f /* radians for each doubling of the speed */
#define MOST_WIDENING 0.25f
#define ORIGIN_STEP 256.0
#define SEEN_BEHIND 8.0
/* What has been passed would hide the runner from the camera, so it fades over this stretch. */
#define FADE_START 0.6f
#define FADE_END 3.0f
#define TURN_A_DRIFT 0.03f /* radians for each metre a second */
#define BLINK_TICKS 16.0f
#define PICKUP_TURN_TICKS 100
#define PICKUP_LIFT 0.25f
#define LOOK_LEAD 0.6f /* seconds before a gate at which the light begins to change */
#define QUIETEST 0.55f
#define MARK_LEAD 1.7f   /* seconds before an obstacle at which its marks begin to show */
#define MARK_FADE 0.35f  /* seconds in which they come, and in which they go as it is reached */
#define MARK_SPEED 15.0f /* above which they grow longer, to be seen from further off */
#define MARK_OPACITY 0.85f

enum {
    WIND_ID = RUSH_PLAYER_ID + 1,
    AURA_ID,
    WEATHER_IDS = 1 << 8,
    GATE_IDS = 2 << 8,
    TILE_IDS = 3 << 8,
    MARK_IDS = 4 << 8,
    ID_CYCLE = 1 << 8,
    SIGHT_PERIOD = 3 /* stretches */
};

static const sw_color struck_glow = {1, 0.2f, 0.1f, 0.8f};
static const sw_color collider_color = {1, 0.3f, 0.2f, 1};

static double origin_of(const rush_game *game)
{
    return trunc(game->runner.distance / ORIGIN_STEP) * ORIGIN_STEP;
}

sw_vec3 rush_world_point(const rush_game *game, float x, float y, double distance)
{
    return sw_v3(x, y, (float)(distance - origin_of(game)));
}

static uint32_t cycled(uint32_t first, int64_t number)
{
    return first + (uint32_t)((uint64_t)number % ID_CYCLE);
}

static void add_outline(const rush_game *game, rush_slab slab, sw_snapshot *out)
{
    const sw_rectangle *section = &slab.section;
    sw_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        sw_vec2 offset = glms_vec2_mul(section->half_size,
                                       (sw_vec2){{i == 1 || i == 2 ? 1 : -1, i >= 2 ? 1 : -1}});
        offset = glms_vec2_add(section->center, glms_vec2_rotate(offset, section->angle));
        corners[i] = rush_world_point(game, offset.x, offset.y, slab.near);
    }
    for (int i = 0; i < 4; i++) {
        sw_snapshot_add_line(out, corners[i], corners[(i + 1) % 4], collider_color);
    }
}

static void add_player(const rush_game *game, sw_snapshot *out)
{
    const rush_runner *runner = &game->runner;
    sw_vec3 feet = rush_world_point(game, runner->x, runner->y, runner->distance);
    bool alive = game->lives > 0;
    /* An overdrive ends as the shield after a hit does, which warns of it. */
    bool blazing = game->overdrive && (float)game->shield * SW_TICK > game->tuning->shield_seconds;
    float blink = alive && !blazing ? fabsf(sinf((float)game->shield * SW_PI / BLINK_TICKS)) : 0;
    sw_snapshot_add_actor(
        out, &(sw_actor){.id = RUSH_PLAYER_ID,
                         .model = "models/rush_runner",
                         .effect = alive ? "rush_jets" : NULL,
                         .position = feet,
                         .rotation = glms_quat_mul(glms_quat(rush_runner_bank(runner), 0, 0, 1),
                                                   sw_quat_facing(runner->drift * TURN_A_DRIFT, 0)),
                         .base = game->playback,
                         .glow = {1, 1, 1, blink * 0.7f},
                         .outline = {0.3f, 0.9f, 1, alive && game->shield > 0 ? 1 : 0}});
    if (blazing) {
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = AURA_ID, .effect = "rush_overdrive", .position = feet});
    }
    sw_vec3 middle = rush_world_point(game, 0, 0, runner->distance);
    if (alive) {
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = WIND_ID, .effect = "rush_wind", .position = middle});
    }
    sw_snapshot_add_actor(
        out, &(sw_actor){.id = cycled(WEATHER_IDS, runner->level.number),
                         .effect = rush_level_place(game->tuning, runner->level.number)->weather,
                         .position = middle});
    float haste = fmaxf(rush_level_speed(&game->runner.level) / USUAL_SPEED, 1);
    out->focus = (sw_focus){.actor = RUSH_PLAYER_ID,
                            .position = feet,
                            .widening = fminf(WIDENING * log2f(haste), MOST_WIDENING)};
    add_outline(game, rush_runner_body(runner), out);
}

static void add_gate(const rush_game *game, const rush_level *level, sw_snapshot *out)
{
    float seconds = (float)((game->clock - level->start) / rush_level_speed(level));
    sw_snapshot_add_actor(out, &(sw_actor){.id = cycled(GATE_IDS, level->number),
                                           .model = "models/rush_gate",
                                           .position = rush_world_point(game, 0, 0, level->start),
                                           .rotation = sw_quat_facing(SW_PI, 0),
                                           .base = {RUSH_CLIP, seconds, true},
                                           .flags = SW_ACTOR_NO_SHADOW});
}

/* Every few stretches comes a sight, though never next to a gate. */
static const char *stretch_at(const rush_game *game, const rush_level *level, double start)
{
    int number = sw_int_max(level->number - (start < level->start), game->first_level);
    const rush_place *place = rush_level_place(game->tuning, number);
    int index = (int)((start - level->start) / RUSH_TILE_LENGTH);
    int turn = index + (number - 1) / game->tuning->places.count;
    bool inside = index > 0 && start + RUSH_TILE_LENGTH < level->end;
    if (place->sights.count == 0 || !inside || turn % SIGHT_PERIOD != 2) {
        return place->track;
    }
    return place->sights.items[turn / SIGHT_PERIOD % place->sights.count];
}

static void add_track(const rush_game *game, sw_snapshot *out)
{
    double distance = game->runner.distance;
    rush_level level = game->runner.level;
    int64_t first = (int64_t)floor((distance - SEEN_BEHIND) / RUSH_TILE_LENGTH);
    int64_t last = (int64_t)floor((distance + RUSH_SIGHT) / RUSH_TILE_LENGTH);
    for (int64_t tile = first; tile <= last; tile++) {
        double start = (double)tile * RUSH_TILE_LENGTH;
        if (start >= level.end) {
            level = rush_level_make(game->tuning, level.number + 1, level.end);
        }
        if (start == level.start && level.number > game->first_level) {
            add_gate(game, &level, out);
        }
        bool mirrored = tile % 2 != 0; /* which hides that the same stretches come round */
        sw_snapshot_add_actor(out, &(sw_actor){.id = cycled(TILE_IDS, tile),
                                               .model = stretch_at(game, &level, start),
                                               .position = rush_world_point(game, 0, 0, start),
                                               .scale = sw_v3(mirrored ? -1 : 1, 1, 1),
                                               .flags = SW_ACTOR_SCENERY});
    }
}

/* The ground shows where an obstacle will be when the runner gets there, wherever it is now. */
static void add_marks(const rush_game *game, const rush_obstacle *obstacle, sw_snapshot *out)
{
    float speed = rush_level_speed(&game->runner.level);
    float seconds = (float)(obstacle->z - game->clock) / speed;
    float opacity = MARK_OPACITY * fminf(fminf(MARK_LEAD - seconds, seconds) / MARK_FADE, 1);
    for (int lane = 0; opacity > 0 && game->lives > 0 && lane < RUSH_LANES; lane++) {
        if (obstacle->lanes >> lane & 1) {
            sw_snapshot_add_actor(
                out, &(sw_actor){
                         .id = MARK_IDS + obstacle->id % ID_CYCLE * RUSH_LANES + (uint32_t)lane,
                         .model = obstacle->kind->low ? "models/rush_mark_jump"
                                                      : "models/rush_mark_steer",
                         .position = rush_world_point(game, rush_lane_middle(lane), 0, obstacle->z),
                         .scale = sw_v3(1, 1, fmaxf(speed / MARK_SPEED, 1)),
                         .transparency = 1 - opacity,
                         .flags = SW_ACTOR_NO_SHADOW});
        }
    }
}

static void add_obstacle(const rush_game *game, const rush_obstacle *obstacle, sw_snapshot *out)
{
    float passed = (float)(game->runner.distance - obstacle->z);
    bool smashed = obstacle->struck && game->lives > 0;
    if (smashed || passed >= FADE_END || passed < -RUSH_SIGHT) {
        return;
    }
    add_marks(game, obstacle, out);
    const rush_kind *kind = obstacle->kind;
    sw_snapshot_add_actor(
        out,
        &(sw_actor){.id = obstacle->id,
                    .model = kind->model,
                    .effect = kind->effect,
                    .position = rush_world_point(game, obstacle->x, 0, obstacle->z),
                    .rotation = sw_quat_facing(obstacle->facing ? SW_PI : 0, 0),
                    .scale = glms_vec3_fill(obstacle->size),
                    .base = {RUSH_CLIP, rush_obstacle_time(obstacle, game->clock), !kind->arrival},
                    .glow = obstacle->struck ? struck_glow : (sw_color){0},
                    .transparency = glm_percentc(FADE_START, FADE_END, passed)});
    if (out->debug) {
        rush_parts parts = rush_obstacle_parts(obstacle, game->clock);
        for (int i = 0; i < parts.count; i++) {
            add_outline(game, parts.items[i], out);
        }
    }
}

static void add_pickup(const rush_game *game, const rush_pickup *pickup, sw_snapshot *out)
{
    float turn = SW_TAU * (float)(sw_sim_ticks(game->sim) % PICKUP_TURN_TICKS) / PICKUP_TURN_TICKS;
    if (!pickup->taken && pickup->z - game->runner.distance < RUSH_SIGHT) {
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = pickup->id,
                             .model = "models/rush_life",
                             .effect = "rush_life_glow",
                             .position = rush_world_point(game, pickup->x, pickup->y + PICKUP_LIFT,
                                                          pickup->z),
                             .rotation = sw_quat_facing(turn, 0)});
    }
}

static void add_gauges(const rush_game *game, sw_snapshot *out)
{
    const rush_runner *runner = &game->runner;
    const rush_level *level = &runner->level;
    int laps = (level->number - 1) / game->tuning->places.count;
    sw_snapshot_add_gauge(out, "score", floor(fmax(runner->distance, 0)), 0);
    sw_snapshot_add_gauge(out, "lives", game->lives, 0);
    sw_snapshot_add_gauge(out, "close_calls", game->near_misses, game->tuning->overdrive_calls);
    sw_snapshot_add_gauge(out, "overdrive", game->overdrive ? (float)game->shield * SW_TICK : 0,
                          game->tuning->overdrive_seconds);
    sw_snapshot_add_gauge(out, "level", level->number, 0);
    sw_snapshot_add_gauge(out, "lap", laps + 1, 0);
    sw_snapshot_add_text(out, "place", rush_level_place(game->tuning, level->number)->name);
    sw_snapshot_add_gauge(out, "progress", fmax(runner->distance - level->start, 0),
                          level->end - level->start);
    sw_snapshot_add_gauge(out, "speed", rush_level_speed(level), 0);
    sw_snapshot_add_gauge(out, "tutorial", fmax(-runner->distance, 0) / rush_level_speed(level),
                          game->tuning->tutorial_seconds);
}

void rush_snapshot(const void *state, sw_snapshot *out)
{
    const rush_game *game = state;
    const rush_level *level = &game->runner.level;
    const rush_place *place = rush_level_place(game->tuning, level->number);
    add_player(game, out);
    add_track(game, out);
    for (int i = 0; i < game->course.obstacle_count; i++) {
        add_obstacle(game, &game->course.obstacles[i], out);
    }
    for (int i = 0; i < game->course.pickup_count; i++) {
        add_pickup(game, &game->course.pickups[i], out);
    }
    add_gauges(game, out);
    out->origin.z = (float)fmod(origin_of(game), SW_ORIGIN_PERIOD);
    bool leaving = level->end - game->runner.distance < rush_level_speed(level) * LOOK_LEAD;
    out->look = rush_level_place(game->tuning, level->number + leaving)->track;
    out->music = place->music;
    float progress = (float)((game->runner.distance - level->start) / (level->end - level->start));
    out->intensity = game->lives > 0 && progress >= 0 ? fminf(QUIETEST + progress, 1) : 0;
}
