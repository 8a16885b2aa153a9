/* The course, judged without its scout: by a search through key presses, and by what is drawn. */
#include "rules/run.h"

#include "asset/formats.h"
#include "modes/rush/rules/game.h"

#include <swarf/pose.h>

enum {
    HOLD_TICKS = 5, /* the search changes keys no faster than fingers do */
    HOLDS = 480,
    KEY_CHOICES = 6,
    /* States that share a cell are tried once. */
    X_CELLS = 41,
    DRIFT_CELLS = 5,
    AIR_CELLS = 16,
    MOST_OBSTACLES = 1024
};

typedef struct survey {
    const rush_tuning *tuning;
    rush_runner start;
    rush_obstacle obstacles[MOST_OBSTACLES];
    int count;
} survey;

static sw_sim *start(sw_arena *arena, sw_content *content, sw_setup setup)
{
    sw_error error = {0};
    sw_setup_set(&setup, "skip_tutorial", 1);
    sw_setup_set(&setup, "lives", RUSH_MOST_LIVES);
    sw_sim *sim = sw_sim_create(arena, &(sw_sim_desc){&rush_mode, content, setup}, &error);
    assert_ok(sim, &error);
    return sim;
}

/* Runs straight through, and lists all that stood in the way. */
static survey *take_survey(sw_arena *arena, sw_sim *sim, int ticks)
{
    const rush_game *game = sw_sim_state(sim);
    survey *seen = SW_NEW(arena, survey);
    seen->tuning = game->tuning;
    seen->start = game->runner;
    for (int tick = 0, rows = 0; tick < ticks; tick++) {
        SW_EACH (const rush_obstacle, obstacle, game->course.obstacles) {
            if (obstacle->row >= rows) {
                assert_true(seen->count < MOST_OBSTACLES);
                seen->obstacles[seen->count++] = *obstacle;
            }
        }
        rows = game->course.rows;
        run_command(sim, (sw_command){0}, 1);
    }
    return seen;
}

static sw_command keys_of(int choice, int tick)
{
    static const int8_t steering[] = {0, 127, -127};
    return (sw_command){.right = steering[choice % 3],
                        .buttons = choice >= 3 && tick == 0 ? RUSH_JUMP : 0};
}

/* Every way is at the same distance at a tick, so what it can meet there is listed once. */
typedef struct moment {
    rush_parts *parts;
    int count;
} moment;

static moment *list_moments(sw_arena *arena, const survey *seen)
{
    moment *moments = SW_ARRAY(arena, moment, HOLDS * HOLD_TICKS);
    rush_runner runner = seen->start;
    for (moment *at = moments; at < moments + HOLDS * HOLD_TICKS; at++) {
        rush_runner_step(&runner, seen->tuning, (sw_command){0});
        int capacity = 0;
        for (int i = 0; i < seen->count; i++) {
            rush_parts parts = rush_obstacle_meet(&seen->obstacles[i], &runner);
            if (parts.count > 0) {
                at->parts =
                    sw_arena_grow(arena, at->parts, at->count, &capacity, sizeof(rush_parts));
                at->parts[at->count++] = parts;
            }
        }
    }
    return moments;
}

static bool survives(const rush_tuning *tuning, const moment *moments, rush_runner *runner,
                     int choice)
{
    for (int tick = 0; tick < HOLD_TICKS; tick++) {
        rush_runner_step(runner, tuning, keys_of(choice, tick));
        for (int i = 0; i < moments[tick].count; i++) {
            if (rush_parts_touch(&moments[tick].parts[i], rush_runner_body(runner), 0)) {
                return false;
            }
        }
    }
    return true;
}

static int cell_of(float value, float reach, int cells)
{
    return (int)roundf(glm_percentc(-reach, reach, value) * (float)(cells - 1));
}

static bool visit(bool *visited, int hold, const rush_runner *runner)
{
    int air = runner->y > 0 ? 1 + cell_of(runner->climb, 10, AIR_CELLS - 1) : 0;
    int cell = hold * X_CELLS + cell_of(runner->x, RUSH_HALF_WIDTH, X_CELLS);
    cell = (cell * DRIFT_CELLS + cell_of(runner->drift, 10, DRIFT_CELLS)) * AIR_CELLS + air;
    bool is_new = !visited[cell];
    visited[cell] = true;
    return is_new;
}

/* Depth first. Returns the keys to hold one after another, or NULL if there is no way. */
static const int *search(sw_arena *arena, const survey *seen)
{
    const moment *moments = list_moments(arena, seen);
    bool *visited = SW_ARRAY(arena, bool, HOLDS *X_CELLS *DRIFT_CELLS *AIR_CELLS);
    rush_runner *states = SW_ARRAY(arena, rush_runner, HOLDS + 1);
    int *choices = SW_ARRAY(arena, int, HOLDS + 1);
    states[0] = seen->start;
    choices[0] = -1;
    int hold = 0;
    while (hold >= 0 && hold < HOLDS) {
        if (++choices[hold] == (states[hold].y > 0 ? KEY_CHOICES / 2 : KEY_CHOICES)) {
            hold--;
            continue;
        }
        rush_runner *next = &states[hold + 1];
        *next = states[hold];
        if (survives(seen->tuning, &moments[hold * HOLD_TICKS], next, choices[hold]) &&
            visit(visited, hold, next)) {
            choices[++hold] = -1;
        }
    }
    return hold == HOLDS ? choices : NULL;
}

TEST(keys_alone_pass_any_course_at_any_speed_and_lap)
{
    static const double speeds[] = {RUSH_SLOWEST, 0.3, 1, 1, 1.2, 2, 4, RUSH_FASTEST};
    static const int levels[] = {1, 2, 3, 4, 11, 30, 98, 199, RUSH_LAST_START};
    sw_content *content = run_content(NULL);
    sw_arena *arena = sw_arena_create(test_arena());
    for (int trial = 0; trial < SW_COUNT(speeds) * SW_COUNT(levels); trial++) {
        sw_arena_reset(arena);
        sw_setup setup = {.seed = (uint64_t)trial, .start = levels[trial % SW_COUNT(levels)]};
        sw_setup_set(&setup, "speed", speeds[trial % SW_COUNT(speeds)]);
        sw_setup_set(&setup, "difficulty", trial / 2 % 3);
        sw_sim *idle = start(arena, content, setup);
        /* Longer than the search, because each hit stops the idler for a moment. */
        const survey *seen = take_survey(arena, idle, HOLDS * (HOLD_TICKS + 1));
        assert_true(sw_sim_count(idle, "life.lost") > 0);
        const int *choices = search(arena, seen);
        if (!choices) {
            fail_msg("no way through trial %d", trial);
            return;
        }
        sw_sim *sim = start(arena, content, setup);
        for (int tick = 0; tick < HOLDS * HOLD_TICKS; tick++) {
            run_command(sim, keys_of(choices[tick / HOLD_TICKS], tick % HOLD_TICKS), 1);
        }
        assert_int_equal(sw_sim_count(sim, "life.lost"), 0);
    }
}

TEST(the_search_finds_no_way_through_a_wall)
{
    survey *seen =
        take_survey(test_arena(), start(test_arena(), run_content(NULL), (sw_setup){0}), 1);
    rush_obstacle stone = {.kind = &seen->tuning->places.items[0].obstacles.items[0],
                           .size = 3,
                           .z = 50,
                           .near = 48,
                           .far = 52};
    assert_false(stone.kind->low);
    for (seen->count = 0; seen->count < 9; seen->count++) {
        stone.x = (float)seen->count - 4;
        seen->obstacles[seen->count] = stone;
    }
    assert_null(search(test_arena(), seen));
}

TEST(nothing_thin_is_skipped_at_the_highest_speed)
{
    sw_setup setup = {.start = RUSH_LAST_START};
    sw_setup_set(&setup, "speed", RUSH_FASTEST);
    const rush_game *game = sw_sim_state(start(test_arena(), run_content(NULL), setup));
    assert_true(game->runner.level.stride > 5);
    for (int place = 0; place < 300; place++) {
        double z = 1 + place * 0.1;
        rush_parts wire = {{{{{{0, 1}}, {{2, 0.01f}}, 0.3f}, z, z + 0.001}}, 1};
        rush_runner runner = game->runner;
        bool touched = false;
        while (runner.distance < 40) {
            rush_runner_step(&runner, game->tuning, (sw_command){0});
            touched |= rush_parts_touch(&wire, rush_runner_body(&runner), 0);
        }
        assert_true(touched);
    }
}

TEST(every_kind_turns_up_in_varied_places_speeds_and_sizes)
{
    sw_sim *sim = start(test_arena(), run_content(NULL), (sw_setup){.seed = 2});
    const survey *seen = take_survey(test_arena(), sim, 3 * 60 * SW_TICK_RATE);
    assert_int_equal(seen->tuning->places.count, 3);
    for (int number = 1; number <= 3; number++) {
        const rush_place *place = rush_level_place(seen->tuning, number);
        assert_true(place->obstacles.count >= 4);
        for (int i = 0; i < place->obstacles.count; i++) {
            const rush_obstacle *first = NULL;
            bool varied = false;
            for (const rush_obstacle *at = seen->obstacles; at < seen->obstacles + seen->count;
                 at++) {
                if (at->kind == &place->obstacles.items[i]) {
                    first = first ? first : at;
                    varied |=
                        at->x != first->x && at->size != first->size && at->rate != first->rate;
                }
            }
            assert_true(varied);
        }
    }
}

static bool is_marked(const rush_obstacle *obstacle, float x, float reach)
{
    bool marked = false;
    for (int lane = 0; lane < RUSH_LANES; lane++) {
        marked |= (obstacle->lanes >> lane & 1) && fabsf(RUSH_LANE_MIDDLE(lane) - x) <= reach;
    }
    return marked;
}

TEST(an_obstacle_strikes_just_those_who_run_over_its_marks)
{
    sw_sim *sim = start(test_arena(), run_content(NULL), (sw_setup){.seed = 4});
    const survey *seen = take_survey(test_arena(), sim, 100 * SW_TICK_RATE);
    assert_true(seen->count > 100);
    for (int line = -5; line <= 5; line++) {
        rush_runner runner = seen->start;
        runner.x = RUSH_HALF_WIDTH * (float)line / 5;
        bool struck[MOST_OBSTACLES] = {0};
        while (runner.distance < seen->obstacles[seen->count - 1].far + 10) {
            rush_runner_step(&runner, seen->tuning, (sw_command){0});
            for (int i = 0; i < seen->count; i++) {
                rush_parts parts = rush_obstacle_meet(&seen->obstacles[i], &runner);
                struck[i] |= rush_parts_touch(&parts, rush_runner_body(&runner), 0);
            }
        }
        float shoulder = rush_runner_body(&runner).section.half_size.x;
        float half_lane = RUSH_LANE_WIDTH / 2;
        for (int i = 0; i < seen->count; i++) {
            const rush_obstacle *at = &seen->obstacles[i];
            assert_true(struck[i] ? is_marked(at, runner.x, shoulder + half_lane)
                                  : !is_marked(at, runner.x, shoulder - half_lane - 0.001f));
        }
    }
}

TEST(each_level_builds_up_to_its_gate)
{
    for (int level = 1; level <= 4; level++) {
        sw_sim *sim = start(test_arena(), run_content(NULL), (sw_setup){.start = level});
        const survey *seen = take_survey(test_arena(), sim, 40 * SW_TICK_RATE);
        int thirds[3] = {0};
        for (int i = 0; i < seen->count && seen->obstacles[i].z < seen->start.level.end; i++) {
            thirds[(int)(3 * seen->obstacles[i].z / seen->start.level.end)]++;
        }
        assert_true(thirds[0] > 0 && thirds[2] > thirds[0]);
    }
}

/* The corners are skinned as the renderer skins vertices, from the snapshot alone. They must fit
 * the slab, and touch each of its six sides. */
static void assert_slab_fits(const sw_actor *actor, const rush_kind *kind,
                             const sw_model_collider *collider, rush_slab slab, double origin)
{
    const sw_model *model = kind->loaded;
    sw_local pose[16];
    sw_mat4 palette[16];
    assert_true(model->joint_count <= SW_COUNT(pose));
    sw_pose_sample(model, sw_model_find_clip(model, actor->base.clip), actor->base.time,
                   actor->base.loop, pose);
    sw_pose_matrices(model, pose, palette);
    sw_pose_palette(model, palette, palette);
    const sw_volume *box = &collider->volume;
    sw_mat4 matrix = sw_mat4_compose(actor->position, actor->rotation, actor->scale);
    matrix = collider->joint < 0 ? matrix : glms_mat4_mul(matrix, palette[collider->joint]);
    matrix = glms_mat4_mul(matrix, sw_mat4_compose(box->center, box->rotation, box->half_size));

    sw_vec3 most = glms_vec3_fill(-INFINITY);
    sw_vec3 least = glms_vec3_fill(INFINITY);
    for (int i = 0; i < 8; i++) {
        sw_vec3 corner =
            glms_mat4_mulv3(matrix, sw_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1), 1);
        sw_vec2 across =
            glms_vec2_rotate(glms_vec2_sub((sw_vec2){{corner.x, corner.y}}, slab.section.center),
                             -slab.section.angle);
        most = glms_vec3_maxv(most, sw_v3(across.x, across.y, corner.z));
        least = glms_vec3_minv(least, sw_v3(across.x, across.y, corner.z));
    }
    sw_vec2 half = slab.section.half_size;
    assert_vec3_near(most, sw_v3(half.x, half.y, (float)(slab.far - origin)), 0.005);
    assert_vec3_near(least, sw_v3(-half.x, -half.y, (float)(slab.near - origin)), 0.005);
}

static int check_obstacle(const rush_game *game, const rush_obstacle *obstacle,
                          const sw_snapshot *snapshot)
{
    const sw_actor *actor =
        sw_snapshot_actor(snapshot, sw_store_owner(game->course.obstacles, obstacle).id);
    const sw_model *model = obstacle->kind->loaded;
    rush_parts parts = rush_obstacle_parts(obstacle, game->clock);
    int part = 0;
    for (int i = 0; actor && i < model->collider_count; i++) {
        if (!model->colliders[i].drawn) {
            rush_slab slab = parts.items[part++];
            assert_slab_fits(actor, obstacle->kind, &model->colliders[i], slab, snapshot->origin.z);
            assert_true(obstacle->near <= slab.near && slab.far <= obstacle->far);
        }
    }
    return part;
}

TEST(colliders_follow_the_parts_that_are_drawn)
{
    sw_sim *sim = start(test_arena(), run_content(NULL), (sw_setup){.seed = 3});
    const rush_game *game = sw_sim_state(sim);
    sw_snapshot *snapshot = run_snapshot(sim);
    int checked = 0;
    while (sw_sim_count(sim, "lap") == 0) {
        run_command(sim, (sw_command){0}, 23);
        sw_sim_snapshot(sim, snapshot);
        SW_EACH (const rush_obstacle, obstacle, game->course.obstacles) {
            checked += check_obstacle(game, obstacle, snapshot);
        }
    }
    assert_true(checked > 1000);
}

TEST(every_kind_has_a_collider_that_moves)
{
    const rush_game *game = sw_sim_state(start(test_arena(), run_content(NULL), (sw_setup){0}));
    for (int number = 1; number <= game->tuning->places.count; number++) {
        const rush_place *place = rush_level_place(game->tuning, number);
        for (int i = 0; i < place->obstacles.count; i++) {
            rush_obstacle obstacle = {.kind = &place->obstacles.items[i], .size = 1, .rate = 1};
            rush_parts first = rush_obstacle_parts(&obstacle, 0);
            rush_parts later = rush_obstacle_parts(&obstacle, 0.7);
            float change = 0;
            for (int part = 0; part < first.count; part++) {
                const sw_rectangle *a = &first.items[part].section;
                const sw_rectangle *b = &later.items[part].section;
                change += glms_vec2_distance(a->center, b->center) + fabsf(a->angle - b->angle) +
                          glms_vec2_distance(a->half_size, b->half_size);
            }
            assert_true(change > 0.05f);
        }
    }
}

TEST_MAIN(RUN(keys_alone_pass_any_course_at_any_speed_and_lap),
          RUN(the_search_finds_no_way_through_a_wall),
          RUN(nothing_thin_is_skipped_at_the_highest_speed),
          RUN(every_kind_turns_up_in_varied_places_speeds_and_sizes),
          RUN(an_obstacle_strikes_just_those_who_run_over_its_marks),
          RUN(each_level_builds_up_to_its_gate), RUN(colliders_follow_the_parts_that_are_drawn),
          RUN(every_kind_has_a_collider_that_moves))
