/* What lies on the track, made a row at a time just beyond sight.
 *
 * A scout runs ahead of the player, with the player's own movement and only what keys can do. For
 * each row it first picks its way; an obstacle is then kept only if it misses the scout by a
 * margin. So the whole course can be passed, at any speed. */
#include "modes/rush/rules/game.h"

#include <string.h>

#define SHORTEST_RUN_UP 7 /* metres, however slow the run */
#define DEEPEST_ROW 14.0  /* metres that are left for a row before a gate */
#define STAGGER 3.5f      /* metres by which a row's obstacles may stand apart */
#define CALM_SECONDS 0.9  /* after a gate, besides the run-up */
#define REACTION_SECONDS 0.25f
#define RUN_UP_SPREAD 0.15f
#define GENTLEST_RUN_UP 1.3f /* times the usual, at the start of a level */
#define BUILD_UP 0.7f        /* the share of a level over which the pressure rises */
#define SHORTEST_DODGE 1.6f
#define WIDEST_WAY (RUSH_HALF_WIDTH - 0.6f)
#define JUMP_SLACK_TICKS 4 /* a jump may come so much earlier or later than the scout's */
#define JUMP_MARGIN_SHARE 0.4f
#define APEX_BEYOND_FRONT 0.8
#define AIM_SPREAD 1.8f
#define HEART_ASIDE 1.4f /* further out than a runner in the middle can reach */
#define ATTEMPTS 12
#define MOST_SCOUTS 3
#define MOST_ROWS 32 /* in a tick: more than fit in sight */

/* The row being built. */
typedef struct row {
    double front;
    bool jumped;
    rush_plan plans[MOST_SCOUTS];    /* the scout's own, then an early and a late jump */
    rush_runner scouts[MOST_SCOUTS]; /* on their last tick before the front */
    rush_obstacle obstacles[RUSH_WIDEST_ROW];
    int scout_count, count;
} row;

static float draw(rush_course *course, sw_vec2 range)
{
    return sw_random_range(course->battle->random, range.x, range.y);
}

static void place(rush_course *course, sw_store *store, const void *component, size_t size)
{
    sw_entity entity = sw_world_spawn(course->battle->world, (sw_transform){0});
    if (entity.id) {
        memcpy(sw_store_add(store, entity), component, size);
    }
}

static void run_to(rush_runner *runner, const rush_tuning *tuning, rush_plan plan, double distance)
{
    while (runner->distance < distance) {
        rush_runner_follow(runner, tuning, plan);
    }
}

/* Leaves the track empty up to the start of a level, and for a moment after. */
static void rest(rush_course *course, double start)
{
    rush_runner *scout = &course->scout;
    rush_plan middle = {0, INFINITY};
    run_to(scout, course->tuning, middle, start);
    run_to(scout, course->tuning, middle, start + rush_runner_speed(scout) * CALM_SECONDS);
}

/* From 0 at a level's start to 1 well before its gate. */
static float pressure(const rush_course *course)
{
    return glm_clamp_zo(rush_runner_progress(&course->scout) / BUILD_UP);
}

/* Only the first level opens with obstacles one at a time. */
static float widest_row(const rush_course *course)
{
    float most = (float)course->tuning->difficulty->row;
    float least = course->scout.level.number == 1 ? 1 : fmaxf(most - 1, 2);
    return roundf(glm_lerp(least, most, pressure(course)));
}

static float choose_run_up(rush_course *course)
{
    sw_vec2 seconds = course->tuning->difficulty->run_up;
    float passed = (float)course->scout.level.number - 1;
    float usual = glm_lerp(seconds.x, seconds.y, passed / (passed + course->tuning->half_way / 4));
    usual *= glm_lerp(GENTLEST_RUN_UP, 1, pressure(course));
    return usual * sw_random_range(course->battle->random, 1 - RUN_UP_SPREAD, 1 + RUN_UP_SPREAD);
}

/* A jump is hard enough with little steering; any other row makes the runner move over. */
static float choose_way(rush_course *course, float run_up, bool jumped)
{
    float from = course->scout.x;
    float reach =
        course->tuning->steer_speed * (run_up - REACTION_SECONDS) * (jumped ? 0.3f : 0.7f);
    sw_vec2 range = {{fmaxf(from - reach, -WIDEST_WAY), fminf(from + reach, WIDEST_WAY)}};
    float x = draw(course, range);
    for (int i = 0; !jumped && i < ATTEMPTS && fabsf(x - from) < SHORTEST_DODGE; i++) {
        x = draw(course, range);
    }
    return x;
}

static row plan_row(rush_course *course, float run_up, double front)
{
    static const int slack[MOST_SCOUTS] = {0, -JUMP_SLACK_TICKS, JUMP_SLACK_TICKS};
    const rush_tuning *tuning = course->tuning;
    const rush_level *level = &course->scout.level;
    row planned = {.front = front};
    planned.jumped = sw_random_chance(course->battle->random, tuning->jump_share);
    planned.scout_count = planned.jumped ? MOST_SCOUTS : 1;
    float x = choose_way(course, run_up, planned.jumped);
    double take_off =
        front + APEX_BEYOND_FRONT - rush_runner_speed(&course->scout) * tuning->jump_seconds / 2;
    for (int i = 0; i < planned.scout_count; i++) {
        planned.plans[i] =
            (rush_plan){x, planned.jumped ? take_off + slack[i] * level->stride : (double)INFINITY};
        planned.scouts[i] = course->scout;
        run_to(&planned.scouts[i], tuning, planned.plans[i], front - level->stride - 1);
    }
    return planned;
}

/* A jumped row begins with something low; any other has nothing low in it. */
static const rush_kind *choose_kind(rush_course *course, const row *planned)
{
    const rush_place *where = rush_level_place(course->tuning, course->scout.level.number);
    const rush_kind *kind = NULL;
    for (int i = 0; i < ATTEMPTS; i++) {
        kind = &where->obstacles
                    .items[sw_random_index(course->battle->random, where->obstacles.count)];
        if (kind->low == planned->jumped || (planned->jumped && planned->count > 0)) {
            break;
        }
    }
    return kind;
}

static rush_obstacle propose(rush_course *course, const row *planned, float aim)
{
    const rush_kind *kind = choose_kind(course, planned);
    rush_obstacle obstacle = {.kind = kind, .row = course->rows};
    obstacle.size = draw(course, kind->size);
    obstacle.rate = draw(course, kind->rate) / rush_runner_speed(&course->scout);
    sw_vec2 whole_clip = {{0, kind->clip ? kind->clip->seconds : 0}};
    obstacle.arrival = draw(course, kind->arrival ? *kind->arrival : whole_clip);

    float x = aim + sw_random_range(course->battle->random, -AIM_SPREAD, AIM_SPREAD);
    bool fits = fabsf(x) >= kind->aside.x && fabsf(x) <= kind->aside.y;
    obstacle.x = fits ? x : copysignf(draw(course, kind->aside), x);
    obstacle.facing = !kind->inward || obstacle.x > 0;

    float depth = fmaxf(-kind->reach.min.z, kind->reach.max.z) * obstacle.size;
    float stagger = sw_random_range(course->battle->random, 0, STAGGER);
    obstacle.near = planned->front + (kind->low ? 0 : stagger);
    obstacle.z = obstacle.near + depth;
    obstacle.far = obstacle.z + depth;
    return obstacle;
}

/* Returns the ground that it ever covers, as seen from above and measured from `front`. */
static sw_rectangle footprint(const rush_obstacle *obstacle, double front)
{
    const sw_aabb *reach = &obstacle->kind->reach;
    float half = obstacle->size / 2;
    float x = obstacle->x + (reach->min.x + reach->max.x) * (obstacle->facing ? -half : half);
    sw_vec2 size = {{(reach->max.x - reach->min.x) * half, (float)(obstacle->far - obstacle->z)}};
    return (sw_rectangle){{{x, (float)(obstacle->z - front)}}, size};
}

static bool strikes(const rush_tuning *tuning, const rush_obstacle *obstacle, rush_runner runner,
                    rush_plan plan, float margin)
{
    bool struck = false;
    while (!struck && rush_runner_body(&runner).near <= obstacle->far) {
        rush_runner_follow(&runner, tuning, plan);
        rush_parts parts = rush_obstacle_meet(obstacle, &runner);
        struck = rush_parts_touch(&parts, rush_runner_body(&runner),
                                  runner.y > 0 ? margin * JUMP_MARGIN_SHARE : margin);
    }
    return struck;
}

/* Returns its lanes, for a runner who is yet to reach it. */
static uint32_t foresee(const rush_tuning *tuning, const rush_obstacle *obstacle, rush_runner idler)
{
    uint32_t lanes = 0;
    while (rush_runner_body(&idler).near <= obstacle->far) {
        rush_runner_step(&idler, tuning, (sw_command){0});
        rush_parts parts = rush_obstacle_meet(obstacle, &idler);
        rush_slab body = rush_runner_body(&idler);
        body.section.half_size.x = RUSH_LANE_WIDTH / 2;
        for (int lane = 0; lane < RUSH_LANES; lane++) {
            body.section.center.x = RUSH_LANE_MIDDLE(lane);
            lanes |= (uint32_t)rush_parts_touch(&parts, body, 0) << lane;
        }
    }
    return lanes;
}

/* An obstacle must stop one who runs straight on at `aim`, have room, and let every scout by. */
static void obstruct(rush_course *course, row *planned, float aim)
{
    const rush_tuning *tuning = course->tuning;
    rush_runner idler = {planned->scouts[0].level, .distance = planned->scouts[0].distance, aim};
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        rush_obstacle obstacle = propose(course, planned, aim);
        bool fair = obstacle.far < course->scout.level.end &&
                    strikes(tuning, &obstacle, idler, (rush_plan){aim, INFINITY}, 0);
        for (int i = 0; fair && i < planned->count; i++) {
            fair = !sw_collide_rectangles(footprint(&obstacle, planned->front),
                                          footprint(&planned->obstacles[i], planned->front), NULL);
        }
        for (int i = 0; fair && i < planned->scout_count; i++) {
            fair = !strikes(tuning, &obstacle, planned->scouts[i], planned->plans[i],
                            tuning->difficulty->margin);
        }
        if (fair) {
            obstacle.lanes = foresee(tuning, &obstacle, idler);
            planned->obstacles[planned->count++] = obstacle;
            return;
        }
    }
}

static void put_off_heart(rush_course *course)
{
    float seconds = draw(course, course->tuning->life_seconds);
    course->next_heart = course->scout.distance + seconds * rush_runner_speed(&course->scout);
}

static void add_row(rush_course *course)
{
    const rush_tuning *tuning = course->tuning;
    rush_runner *scout = &course->scout;
    float run_up = choose_run_up(course);
    double front = scout->distance + fmaxf(run_up * rush_runner_speed(scout), SHORTEST_RUN_UP);
    if (front + DEEPEST_ROW + scout->level.stride > scout->level.end) {
        rest(course, scout->level.end);
        return;
    }
    row planned = plan_row(course, run_up, front);
    /* No line is safe for long: not the last one, nor the middle, nor the edges. */
    float edge = course->rows % 2 ? RUSH_HALF_WIDTH : -RUSH_HALF_WIDTH;
    const float aims[RUSH_WIDEST_ROW] = {
        planned.jumped ? planned.plans[0].x : scout->x, 0, edge, -edge, edge / 2, -edge / 2};
    for (int i = 0; i < RUSH_WIDEST_ROW && (float)planned.count < widest_row(course); i++) {
        obstruct(course, &planned, aims[i]);
    }
    run_to(scout, tuning, planned.plans[0], front + APEX_BEYOND_FRONT);
    if (scout->distance >= course->next_heart && fabsf(scout->x) >= HEART_ASIDE) {
        rush_heart heart = {scout->x, scout->y, scout->distance};
        place(course, course->hearts, &heart, sizeof heart);
        put_off_heart(course);
    }
    for (int i = 0; i < planned.count; i++) {
        place(course, course->obstacles, &planned.obstacles[i], sizeof(rush_obstacle));
        while (rush_runner_body(scout).near <= planned.obstacles[i].far) {
            rush_runner_follow(scout, tuning, planned.plans[0]);
        }
    }
    course->rows++;
}

rush_course rush_course_open(sw_battle *battle, const rush_tuning *tuning, rush_level level)
{
    rush_course course = {battle, tuning, .scout = {level, .distance = level.start}};
    course.obstacles = SW_STORE(battle->world, rush_obstacle);
    course.hearts = SW_STORE(battle->world, rush_heart);
    rest(&course, level.start);
    put_off_heart(&course);
    return course;
}

void rush_course_advance(rush_course *course, double distance)
{
    SW_EACH (const rush_obstacle, obstacle, course->obstacles) {
        if (obstacle->far < distance - RUSH_BEHIND) {
            sw_world_despawn(course->battle->world, sw_store_owner(course->obstacles, obstacle));
        }
    }
    for (int i = 0; i < MOST_ROWS && course->scout.distance < distance + RUSH_SIGHT; i++) {
        add_row(course);
    }
}
