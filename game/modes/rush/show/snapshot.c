/* What can be seen of a run. */
#include "modes/rush/rules/game.h"

/* The view widens with the speed. */
#define USUAL_SPEED 15.0f
#define WIDENING 0.16f /* radians for each doubling of the speed */
#define MOST_WIDENING 0.25f
/* What has been passed would hide the runner from the camera, so it fades over this stretch. */
#define FADE_START 0.6f
#define FADE_END 3.0f
#define TURN_A_DRIFT 0.03f /* radians for each metre a second */
#define BLINK_RATE 11.8f   /* radians a second */
#define HEART_TURN_TICKS 100
#define HEART_HEIGHT 0.975f
#define LOOK_LEAD 0.6f /* seconds before a gate at which the light begins to change */
#define QUIETEST 0.55f
#define MARK_LEAD 1.7f   /* seconds before an obstacle at which its marks begin to show */
#define MARK_FADE 0.35f  /* seconds in which they come, and in which they go as it is reached */
#define MARK_SPEED 15.0f /* above which they grow longer, to be seen from further off */
#define MARK_OPACITY 0.85f
#define SIGHT_PERIOD 3 /* stretches */

static const sw_color struck_glow = {1, 0.2f, 0.1f, 0.8f};
static const sw_color collider_color = {1, 0.3f, 0.2f, 1};

static sw_vec3 point(const rush_game *game, float x, float y, double distance)
{
    return rush_runner_sees(&game->runner, x, y, distance);
}

static void add_outline(const rush_game *game, rush_slab slab, sw_snapshot *out)
{
    static const sw_vec2 signs[] = {{{-1, -1}}, {{1, -1}}, {{1, 1}}, {{-1, 1}}, {{-1, -1}}};
    sw_vec3 corners[SW_COUNT(signs)];
    for (int i = 0; i < SW_COUNT(signs); i++) {
        sw_vec2 at = glms_vec2_mul(slab.section.half_size, signs[i]);
        at = glms_vec2_add(slab.section.center, glms_vec2_rotate(at, slab.section.angle));
        corners[i] = point(game, at.x, at.y, slab.near);
        sw_snapshot_add_line(out, corners[sw_int_max(i - 1, 0)], corners[i], collider_color);
    }
}

static void add_effect(sw_snapshot *out, const char *effect, sw_vec3 at)
{
    if (effect) {
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, effect, 0), NULL, effect, at});
    }
}

static void add_player(const rush_game *game, const sw_health *lives, sw_snapshot *out)
{
    const rush_runner *runner = &game->runner;
    rush_slab body = rush_runner_body(runner);
    sw_vec3 feet = point(game, runner->x, runner->y, runner->distance);
    sw_vec3 middle = point(game, 0, 0, runner->distance);
    sw_quat turn = sw_quat_facing(runner->drift * TURN_A_DRIFT, 0);
    bool alive = lives->value > 0;
    /* An overdrive ends as the shield after a hit does, which warns of it. */
    bool blazing = game->overdrive && lives->shield > game->tuning->shield_seconds;
    float blink = blazing ? 0 : fabsf(sinf(lives->shield * BLINK_RATE));
    sw_snapshot_add_actor(
        out, &(sw_actor){game->player.id, "models/rush_runner", alive ? "rush_jets" : NULL, feet,
                         glms_quat_mul(glms_quat(body.section.angle, 0, 0, 1), turn),
                         .base = game->playback, .glow = {1, 1, 1, blink * 0.7f},
                         .outline = {0.3f, 0.9f, 1, lives->shield > 0 ? 1 : 0}});
    add_effect(out, blazing ? "rush_overdrive" : NULL, feet);
    add_effect(out, alive ? "rush_wind" : NULL, middle);
    add_effect(out, rush_level_place(game->tuning, runner->level.number)->weather, middle);
    add_outline(game, body, out);
    float haste = fmaxf(rush_runner_speed(runner) / USUAL_SPEED, 1);
    out->focus = (sw_focus){game->player.id, feet,
                            .widening = fminf(WIDENING * log2f(haste), MOST_WIDENING)};
}

static void add_gate(const rush_game *game, const rush_level *level, sw_snapshot *out)
{
    float seconds = (float)((game->clock - level->start) / level->stride) * SW_TICK;
    sw_snapshot_add_actor(
        out, &(sw_actor){sw_actor_id(0, "gate", (uint32_t)level->number), "models/rush_gate",
                         .position = point(game, 0, 0, level->start), sw_quat_facing(SW_PI, 0),
                         .base = {RUSH_CLIP, seconds, true}, .flags = SW_ACTOR_NO_SHADOW});
}

/* Every few stretches comes a sight, though never next to a gate. */
static const char *stretch_at(const rush_game *game, const rush_level *level, double start)
{
    int number = sw_int_max(level->number - (start < level->start), game->tuning->first_level);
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
    int64_t first = (int64_t)floor((distance - RUSH_BEHIND) / RUSH_TILE_LENGTH);
    int64_t last = (int64_t)floor((distance + RUSH_SIGHT) / RUSH_TILE_LENGTH);
    for (int64_t tile = first; tile <= last; tile++) {
        double start = (double)tile * RUSH_TILE_LENGTH;
        if (start >= level.end) {
            level = rush_level_make(game->tuning, level.number + 1, level.end);
        }
        if (start == level.start && level.number > game->tuning->first_level) {
            add_gate(game, &level, out);
        }
        bool mirrored = tile % 2 != 0; /* which hides that the same stretches come round */
        sw_snapshot_add_actor(
            out, &(sw_actor){sw_actor_id(0, "tile", (uint32_t)tile),
                             stretch_at(game, &level, start), .position = point(game, 0, 0, start),
                             .scale = sw_v3(mirrored ? -1 : 1, 1, 1), .flags = SW_ACTOR_SCENERY});
    }
}

/* The ground shows where an obstacle will be when the runner gets there, wherever it is now. */
static void add_marks(const rush_game *game, const rush_obstacle *obstacle, sw_snapshot *out)
{
    uint32_t id = sw_store_owner(game->course.obstacles, obstacle).id;
    const char *model = obstacle->kind->low ? "models/rush_mark_jump" : "models/rush_mark_steer";
    float speed = rush_runner_speed(&game->runner);
    float seconds = (float)(obstacle->z - game->clock) / speed;
    float opacity = MARK_OPACITY * fminf(fminf(MARK_LEAD - seconds, seconds) / MARK_FADE, 1);
    for (int lane = 0; opacity > 0 && lane < RUSH_LANES; lane++) {
        if (obstacle->lanes >> lane & 1) {
            sw_snapshot_add_actor(
                out, &(sw_actor){sw_actor_id(id, "mark", (uint32_t)lane), model,
                                 .position = point(game, RUSH_LANE_MIDDLE(lane), 0, obstacle->z),
                                 .scale = sw_v3(1, 1, fmaxf(speed / MARK_SPEED, 1)),
                                 .transparency = 1 - opacity, .flags = SW_ACTOR_NO_SHADOW});
        }
    }
}

static void add_obstacle(const rush_game *game, const rush_obstacle *obstacle, bool alive,
                         sw_snapshot *out)
{
    const rush_kind *kind = obstacle->kind;
    float passed = (float)(game->runner.distance - obstacle->z);
    if ((obstacle->struck && alive) || passed >= FADE_END || passed < -RUSH_SIGHT) {
        return;
    }
    if (alive) {
        add_marks(game, obstacle, out);
    }
    sw_snapshot_add_actor(
        out,
        &(sw_actor){sw_store_owner(game->course.obstacles, obstacle).id, kind->model, kind->effect,
                    point(game, obstacle->x, 0, obstacle->z),
                    sw_quat_facing(obstacle->facing ? SW_PI : 0, 0), glms_vec3_fill(obstacle->size),
                    .base = {RUSH_CLIP, rush_obstacle_time(obstacle, game->clock), !kind->arrival},
                    .glow = obstacle->struck ? struck_glow : (sw_color){0},
                    .transparency = glm_percentc(FADE_START, FADE_END, passed),
                    .sound = alive ? kind->sound : NULL});
    rush_parts parts = out->debug ? rush_obstacle_parts(obstacle, game->clock) : (rush_parts){0};
    for (int i = 0; i < parts.count; i++) {
        add_outline(game, parts.items[i], out);
    }
}

static void add_hearts(const rush_game *game, sw_snapshot *out)
{
    float turn = SW_TAU * (float)(out->tick % HEART_TURN_TICKS) / HEART_TURN_TICKS;
    sw_actor actor = {0, "models/rush_life", "rush_life_glow", .rotation = sw_quat_facing(turn, 0)};
    SW_EACH (const rush_heart, heart, game->course.hearts) {
        actor.id = sw_store_owner(game->course.hearts, heart).id;
        actor.position = point(game, heart->x, heart->y + HEART_HEIGHT, heart->z);
        if (heart->z - game->runner.distance < RUSH_SIGHT) {
            sw_snapshot_add_actor(out, &actor);
        }
    }
}

static void add_gauges(const rush_game *game, const sw_health *lives, sw_snapshot *out)
{
    const rush_runner *runner = &game->runner;
    const rush_level *level = &runner->level;
    int laps = (level->number - 1) / game->tuning->places.count;
    sw_snapshot_add_gauge(out, "score", floor(fmax(runner->distance, 0)), 0);
    sw_snapshot_add_gauge(out, "lives", lives->value, 0);
    sw_snapshot_add_gauge(out, "close_calls", game->near_misses, game->tuning->overdrive_calls);
    sw_snapshot_add_gauge(out, "overdrive", game->overdrive ? lives->shield : 0,
                          game->tuning->overdrive_seconds);
    sw_snapshot_add_gauge(out, "level", level->number, 0);
    sw_snapshot_add_gauge(out, "lap", laps + 1, 0);
    sw_snapshot_add_text(out, "place", rush_level_place(game->tuning, level->number)->name);
    sw_snapshot_add_gauge(out, "progress", fmax(runner->distance - level->start, 0),
                          level->end - level->start);
    sw_snapshot_add_gauge(out, "speed", rush_runner_speed(runner), 0);
    sw_snapshot_add_gauge(out, "tutorial", fmax(-runner->distance, 0) / rush_runner_speed(runner),
                          game->tuning->tutorial_seconds);
}

void rush_snapshot(const void *state, sw_snapshot *out)
{
    const rush_game *game = state;
    const rush_runner *runner = &game->runner;
    const sw_health *lives = sw_health_of(&game->battle, game->player);
    add_player(game, lives, out);
    add_track(game, out);
    SW_EACH (const rush_obstacle, obstacle, game->course.obstacles) {
        add_obstacle(game, obstacle, lives->value > 0, out);
    }
    add_hearts(game, out);
    add_gauges(game, lives, out);
    out->origin.z = fmodf(-point(game, 0, 0, 0).z, SW_ORIGIN_PERIOD);
    bool leaving = runner->level.end - runner->distance < rush_runner_speed(runner) * LOOK_LEAD;
    out->look = rush_level_place(game->tuning, runner->level.number + leaving)->track;
    out->music = rush_level_place(game->tuning, runner->level.number)->music;
    float progress = rush_runner_progress(runner);
    out->intensity = lives->value > 0 && progress >= 0 ? fminf(QUIETEST + progress, 1) : 0;
}
