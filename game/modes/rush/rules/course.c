#include "modes/rush/rules/course.h"

#include <string.h>

#define KEPT_BEHIND 10.0  /* metres; the camera is nearer than that */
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
#define PICKUP_REACH 0.95f
/* Further out than a runner in the middle can reach: a life has to be steered for. */
#define PICKUP_ASIDE 1.4f

enum {
    ATTEMPTS = 12,
    MOST_SCOUTS = 3,
    /* Ids leave room for the other actors, and come round again long after they were last seen. */
    FIRST_ID = 1 << 16,
    ID_COUNT = 1 << 24
};

/* The row being built. */
typedef struct row {
    double front;
    bool jumped;
    int first; /* of its obstacles in the course */
    int scout_count;
    rush_plan plans[MOST_SCOUTS];    /* the scout's own, then an early and a late jump */
    rush_runner scouts[MOST_SCOUTS]; /* on their last tick before the front */
} row;

static float draw(rush_course *course, sw_vec2 range)
{
    return sw_random_range(course->random, range.x, range.y);
}

static uint32_t next_id(rush_course *course)
{
    course->last_id = (course->last_id + 1) % ID_COUNT;
    return FIRST_ID + course->last_id;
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
    run_to(scout, course->tuning, middle, start + rush_level_speed(&scout->level) * CALM_SECONDS);
}

/* From 0 at a level's start to 1 well before its gate. */
static float pressure(const rush_runner *scout)
{
    const rush_level *level = &scout->level;
    float progress = (float)((scout->distance - level->start) / (level->end - level->start));
    return fminf(progress / BUILD_UP, 1);
}

/* Only the first level opens with obstacles one at a time. */
static int widest_row(const rush_course *course)
{
    float most = (float)course->tuning->difficulty->row;
    float least = course->scout.level.number == 1 ? 1 : fmaxf(most - 1, 2);
    return (int)roundf(glm_lerp(least, most, pressure(&course->scout)));
}

static float choose_run_up(rush_course *course)
{
    sw_vec2 seconds = course->tuning->difficulty->run_up;
    float passed = (float)course->scout.level.number - 1;
    float usual = glm_lerp(seconds.x, seconds.y, passed / (passed + course->tuning->half_way / 4));
    usual *= glm_lerp(GENTLEST_RUN_UP, 1, pressure(&course->scout));
    return usual * sw_random_range(course->random, 1 - RUN_UP_SPREAD, 1 + RUN_UP_SPREAD);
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
    row planned = {.front = front, .first = course->obstacle_count};
    planned.jumped = sw_random_chance(course->random, tuning->jump_share);
    planned.scout_count = planned.jumped ? MOST_SCOUTS : 1;
    float x = choose_way(course, run_up, planned.jumped);
    double take_off =
        front + APEX_BEYOND_FRONT - rush_level_speed(level) * tuning->jump_seconds / 2;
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
    const rush_place *place = rush_level_place(course->tuning, course->scout.level.number);
    bool is_first = course->obstacle_count == planned->first;
    const rush_kind *kind = NULL;
    for (int i = 0; i < ATTEMPTS; i++) {
        kind = &place->obstacles.items[sw_random_index(course->random, place->obstacles.count)];
        if (kind->low == planned->jumped || (planned->jumped && !is_first)) {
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
    obstacle.rate = draw(course, kind->rate) / rush_level_speed(&course->scout.level);
    sw_vec2 whole_clip = {{0, kind->clip ? kind->clip->seconds : 0}};
    obstacle.arrival = draw(course, kind->arrival ? *kind->arrival : whole_clip);

    float x = aim + sw_random_range(course->random, -AIM_SPREAD, AIM_SPREAD);
    bool fits = fabsf(x) >= kind->aside.x && fabsf(x) <= kind->aside.y;
    obstacle.x = fits ? x : copysignf(draw(course, kind->aside), x);
    obstacle.facing = !kind->inward || obstacle.x > 0;

    float depth = fmaxf(-kind->reach.min.z, kind->reach.max.z) * obstacle.size;
    float stagger = sw_random_range(course->random, 0, STAGGER);
    obstacle.near = planned->front + (kind->low ? 0 : stagger);
    obstacle.z = obstacle.near + depth;
    obstacle.far = obstacle.z + depth;
    return obstacle;
}

/* Returns the range of x that it ever covers. */
static sw_vec2 breadth(const rush_obstacle *obstacle)
{
    const sw_aabb *reach = &obstacle->kind->reach;
    float low = obstacle->facing ? -reach->max.x : reach->min.x;
    float high = obstacle->facing ? -reach->min.x : reach->max.x;
    return (sw_vec2){{obstacle->x + low * obstacle->size, obstacle->x + high * obstacle->size}};
}

static bool has_room(const rush_course *course, const row *planned, const rush_obstacle *obstacle)
{
    sw_vec2 own = breadth(obstacle);
    for (int i = planned->first; i < course->obstacle_count; i++) {
        const rush_obstacle *other = &course->obstacles[i];
        sw_vec2 its = breadth(other);
        if (obstacle->near < other->far && other->near < obstacle->far && own.x < its.y &&
            its.x < own.y) {
            return false;
        }
    }
    return obstacle->far < course->scout.level.end;
}

static bool strikes(const rush_tuning *tuning, const rush_obstacle *obstacle, rush_runner runner,
                    rush_plan plan, float margin)
{
    for (;;) {
        rush_runner_follow(&runner, tuning, plan);
        rush_slab body = rush_runner_body(&runner);
        if (body.near > obstacle->far) {
            return false;
        }
        if (rush_obstacle_is_level(obstacle, body)) {
            rush_parts parts = rush_obstacle_parts(obstacle, runner.distance);
            if (rush_parts_touch(&parts, body,
                                 runner.y > 0 ? margin * JUMP_MARGIN_SHARE : margin)) {
                return true;
            }
        }
    }
}

/* It has to stop someone who runs straight on at `aim`, and let every scout by. */
static bool is_fair(const rush_course *course, const row *planned, const rush_obstacle *obstacle,
                    float aim)
{
    const rush_tuning *tuning = course->tuning;
    rush_runner idler = {
        .level = planned->scouts[0].level, .distance = planned->scouts[0].distance, .x = aim};
    bool fair = strikes(tuning, obstacle, idler, (rush_plan){aim, INFINITY}, 0);
    for (int i = 0; fair && i < planned->scout_count; i++) {
        fair = !strikes(tuning, obstacle, planned->scouts[i], planned->plans[i],
                        tuning->difficulty->margin);
    }
    return fair;
}

static void obstruct(rush_course *course, const row *planned, float aim)
{
    for (int i = 0; i < ATTEMPTS; i++) {
        rush_obstacle obstacle = propose(course, planned, aim);
        if (has_room(course, planned, &obstacle) && is_fair(course, planned, &obstacle, aim)) {
            obstacle.id = next_id(course);
            obstacle.lanes = rush_obstacle_foresee(&obstacle, &planned->scouts[0], course->tuning);
            course->obstacles[course->obstacle_count++] = obstacle;
            return;
        }
    }
}

static void put_off_pickup(rush_course *course)
{
    float seconds = draw(course, course->tuning->life_seconds);
    course->next_pickup = course->scout.distance + seconds * rush_level_speed(&course->scout.level);
}

static void leave_pickup(rush_course *course)
{
    const rush_runner *scout = &course->scout;
    if (scout->distance >= course->next_pickup && fabsf(scout->x) >= PICKUP_ASIDE &&
        course->pickup_count < RUSH_MOST_PICKUPS) {
        course->pickups[course->pickup_count++] = (rush_pickup){
            next_id(course), scout->x, scout->y + RUSH_BODY_HEIGHT / 2, scout->distance};
        put_off_pickup(course);
    }
}

static void add_row(rush_course *course)
{
    const rush_tuning *tuning = course->tuning;
    rush_runner *scout = &course->scout;
    float run_up = choose_run_up(course);
    double front =
        scout->distance + fmaxf(run_up * rush_level_speed(&scout->level), SHORTEST_RUN_UP);
    if (front + DEEPEST_ROW + scout->level.stride > scout->level.end) {
        rest(course, scout->level.end);
        return;
    }
    row planned = plan_row(course, run_up, front);
    /* No line is safe for long: not the last one, nor the middle, nor the edges. */
    float edge = course->rows % 2 ? RUSH_HALF_WIDTH : -RUSH_HALF_WIDTH;
    const float aims[RUSH_WIDEST_ROW] = {
        planned.jumped ? planned.plans[0].x : scout->x, 0, edge, -edge, edge / 2, -edge / 2};
    for (int i = 0; i < RUSH_WIDEST_ROW; i++) {
        if (course->obstacle_count - planned.first < widest_row(course)) {
            obstruct(course, &planned, aims[i]);
        }
    }
    run_to(scout, tuning, planned.plans[0], front + APEX_BEYOND_FRONT);
    leave_pickup(course);
    for (int i = planned.first; i < course->obstacle_count; i++) {
        while (rush_runner_body(scout).near <= course->obstacles[i].far) {
            rush_runner_follow(scout, tuning, planned.plans[0]);
        }
    }
    course->rows++;
}

void rush_course_open(rush_course *course, const rush_tuning *tuning, sw_random *random,
                      rush_level level)
{
    *course = (rush_course){
        .tuning = tuning, .random = random, .scout = {.level = level, .distance = level.start}};
    rest(course, level.start);
    put_off_pickup(course);
}

static void forget(rush_course *course, double behind)
{
    while (course->obstacle_count > 0 && course->obstacles[0].far < behind) {
        course->obstacle_count--;
        memmove(course->obstacles, course->obstacles + 1,
                (size_t)course->obstacle_count * sizeof(rush_obstacle));
    }
    while (course->pickup_count > 0 && course->pickups[0].z < behind) {
        course->pickup_count--;
        memmove(course->pickups, course->pickups + 1,
                (size_t)course->pickup_count * sizeof(rush_pickup));
    }
}

void rush_course_advance(rush_course *course, double distance)
{
    forget(course, distance - KEPT_BEHIND);
    while (course->scout.distance < distance + RUSH_SIGHT &&
           course->obstacle_count + RUSH_WIDEST_ROW <= RUSH_MOST_OBSTACLES) {
        add_row(course);
    }
}

bool rush_pickup_is_reached(const rush_pickup *pickup, const rush_runner *runner)
{
    return !pickup->taken && runner->before < pickup->z && pickup->z <= runner->distance &&
           fabsf(pickup->x - runner->x) < PICKUP_REACH &&
           fabsf(pickup->y - runner->y - RUSH_BODY_HEIGHT / 2) < RUSH_BODY_HEIGHT;
}

void rush_course_hash(const rush_course *course, sw_hash *hash)
{
    rush_runner_hash(&course->scout, hash);
    SW_HASH(hash, course->rows, course->last_id, course->next_pickup);
    for (int i = 0; i < course->obstacle_count; i++) {
        const rush_obstacle *at = &course->obstacles[i];
        sw_hash_text(hash, at->kind->name);
        SW_HASH(hash, at->id, at->row, at->x, at->z, at->size, at->facing, at->arrival, at->rate,
                at->lanes, at->announced, at->grazed, at->struck);
    }
    for (int i = 0; i < course->pickup_count; i++) {
        const rush_pickup *at = &course->pickups[i];
        SW_HASH(hash, at->id, at->x, at->y, at->z, at->taken);
    }
}
