/* The life of effects, without a device: files, emission, motion, budgets and reloading. */
#include "support/test.h"

#include "view/vfx/state.h"

#define FRAME (1.0f / 60)
#define DOT "\"texture\": \"effects/spark.png\", \"size\": 0.1, "

typedef struct fixture {
    sw_content *content;
    sw_vfx *vfx;
    const sw_vfx_pool *specks;
} fixture;

static void define(const char *name, const char *json)
{
    test_write(sw_arena_format(test_arena(), "content/effects/%s.json", name), json);
}

/* A floor 2 m high that ends at x = 50. */
static float ledge(void *context, sw_vec3 point)
{
    (void)context;
    return point.x < 50 ? 2 : -INFINITY;
}

/* Makes a system that knows the game's effects and one called "test". */
static fixture make_rig(const char *json, sw_vfx_desc desc)
{
    sw_error error = {0};
    define("test", json);
    sw_content_desc folders = {.folder = test_source("content"),
                               .overlay = test_scratch("content")};
    desc.content = sw_content_create(test_arena(), &folders, &error);
    assert_ok(desc.content, &error);
    desc.quality = SW_QUALITY_HIGH;
    sw_vfx *vfx = sw_vfx_create(test_arena(), &desc, &error);
    assert_ok(vfx, &error);
    return (fixture){desc.content, vfx, &vfx->pools[SW_VFX_SPECKS]};
}

static void run(sw_vfx *vfx, const sw_actor *actor, float seconds)
{
    for (long i = 0; i < lroundf(seconds / FRAME); i++) {
        if (actor) {
            sw_vfx_attach(vfx, actor);
        }
        sw_vfx_update(vfx, sw_v3(0, 0, 0), FRAME);
    }
}

static void play(sw_vfx *vfx, const char *effect, sw_vec3 position)
{
    sw_vfx_play(vfx, &(sw_vfx_shot){.effect = effect, .position = position});
    sw_vfx_update(vfx, sw_v3(0, 0, 0), 0);
}

static sw_vec3 position_of(const sw_vfx_pool *pool, int i)
{
    return sw_v3(pool->x[i], pool->y[i], pool->z[i]);
}

static sw_render_frame frame_of(sw_vfx *vfx)
{
    sw_render_frame frame = {0};
    sw_vfx_fill_frame(vfx, &frame);
    return frame;
}

TEST(the_games_effects_are_valid_and_all_come_to_an_end)
{
    fixture rig = make_rig("{}", (sw_vfx_desc){0});
    sw_texts files = sw_content_list(rig.content, test_arena(), "effects", ".json");
    assert_true(files.count > 30);
    for (int i = 0; i < files.count; i++) {
        sw_error error = {0};
        assert_ok(sw_vfx_check(rig.content, files.items[i], &error), &error);
    }
    sw_vfx_preload(rig.vfx, NULL);
    assert_int_equal(sw_names_count(rig.vfx->entries), files.count);
    for (int i = 0; i < files.count; i++) {
        play(rig.vfx, sw_names_name(rig.vfx->entries, i), sw_v3(0, 0.5f, 3));
    }
    sw_vfx_counts busy = sw_vfx_count(rig.vfx);
    assert_true(busy.particles && busy.meshes && busy.lights && busy.debris && busy.decals);
    for (int i = 0; i < 4; i++) {
        sw_vfx_update(rig.vfx, sw_v3(0, 0, 0), 30);
    }
    sw_vfx_counts left = sw_vfx_count(rig.vfx);
    assert_memory_equal(&left, &(sw_vfx_counts){0}, sizeof left);
}

TEST(faults_in_a_file_are_named)
{
    static const char *const cases[][2] = {
        {"{\"emitters\": {" DOT "\"brust\": 1}}", "\"burst\""},
        {"{\"emitters\": {" DOT "\"drag\": 1}}", "emits nothing"},
        {"{\"emitters\": {" DOT "\"burst\": 1, \"life\": [2, 1]}}", "smaller number first"},
        {"{\"emitters\": {" DOT "\"rate\": 1, \"frame\": \"camera\"}}", "needs a box"},
        {"{\"meshes\": {\"layers\": {\"texture\": \"effects/none.png\"}}}", "effects/none.png"},
        {"{\"debris\": {\"models\": \"models/none\"}}", "models/none"},
        {"{\"version\": 2}", "version"},
    };
    fixture rig = make_rig("{}", (sw_vfx_desc){0});
    for (int i = 0; i < SW_COUNT(cases); i++) {
        sw_error error = {0};
        const char *path = test_write("bad.json", cases[i][0]);
        assert_true(sw_content_mount(rig.content, "effects/bad.json", path, NULL));
        assert_false(sw_vfx_check(rig.content, "effects/bad.json", &error));
        assert_contains(error.message, "bad.json");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(unknown_effects_and_senseless_places_are_ignored)
{
    fixture rig = make_rig("{}", (sw_vfx_desc){0});
    const sw_vfx_shot shots[] = {{.effect = NULL},
                                 {.effect = "no_such_effect"},
                                 {.effect = "explosion", .position.x = NAN},
                                 {.effect = "explosion", .direction.y = INFINITY},
                                 {.effect = "explosion", .scale = -1}};
    for (int i = 0; i < SW_COUNT(shots); i++) {
        sw_vfx_play(rig.vfx, &shots[i]);
    }
    sw_vfx_attach(rig.vfx, &(sw_actor){.effect = "bolt", .rotation.x = NAN});
    sw_vfx_update(rig.vfx, sw_v3(0, 0, 0), NAN);
    assert_int_equal(sw_vfx_count(rig.vfx).effects, 0);
}

TEST(a_rate_gives_the_same_count_at_any_frame_rate)
{
    fixture rig =
        make_rig("{\"emitters\": {" DOT "\"rate\": 100, \"delay\": 0.25, \"duration\": 0.5,"
                 " \"burst\": 7, \"life\": 5}}",
                 (sw_vfx_desc){0});
    static const int rates[] = {5, 30, 240};
    for (int i = 0; i < SW_COUNT(rates); i++) {
        sw_vfx_reset(rig.vfx);
        play(rig.vfx, "test", sw_v3(0, 0, 0));
        for (int frame = 0; frame < rates[i]; frame++) {
            assert_true(frame * 4 > rates[i] - 4 || rig.specks->count == 0);
            sw_vfx_update(rig.vfx, sw_v3(0, 0, 0), 1.0f / (float)rates[i]);
        }
        assert_between(rig.specks->count, 56, 57);
    }
}

TEST(particles_leave_within_their_cone_at_the_effects_scale)
{
    fixture rig = make_rig("{\"emitters\": {" DOT "\"burst\": 99, \"speed\": 4, \"spread\": 20}}",
                           (sw_vfx_desc){0});
    sw_vfx_play(rig.vfx, &(sw_vfx_shot){"test", .direction = sw_v3(-7, 0, 0), .scale = 2});
    run(rig.vfx, NULL, 0.5f + FRAME);
    assert_int_equal(rig.specks->count, 99);
    for (int i = 0; i < rig.specks->count; i++) {
        assert_near(glms_vec3_norm(position_of(rig.specks, i)), 4, 0.01);
        assert_between(rig.specks->x[i], -4.01, -4 * cosf(glm_rad(20.1f)));
    }
}

TEST(each_particle_lives_its_own_life_while_others_die_round_it)
{
    sw_vfx_pool pool = sw_vfx_pool_create(test_arena(), 103);
    for (int i = 0; i < pool.capacity; i++) {
        float life = (float)(i * 37 % pool.capacity) + 0.5f;
        sw_vfx_pool_add(&pool, &(sw_vfx_particle){.velocity.x = 1, .aging = 1 / life});
    }
    for (int second = 1; second <= pool.capacity; second++) {
        sw_vfx_pool_step(&pool, 1);
        assert_int_equal(pool.count, pool.capacity - second);
        for (int i = 0; i < pool.count; i++) {
            assert_near(pool.x[i], second, 0.001);
        }
    }
}

TEST(particles_and_debris_bounce_and_rest_on_the_floor_or_fall_where_there_is_none)
{
    fixture rig =
        make_rig("{\"emitters\": {" DOT "\"burst\": 1, \"gravity\": 10, \"bounce\": 0.5,"
                 " \"life\": 9}, \"debris\": {\"models\": \"models/scrap_gear\", \"life\": 9}}",
                 (sw_vfx_desc){.ground = ledge});
    play(rig.vfx, "test", sw_v3(0, 7, 0));
    play(rig.vfx, "test", sw_v3(60, 7, 0));
    run(rig.vfx, NULL, 1.5f);
    assert_near(rig.specks->y[0], 2 + 5 * 0.25, 0.15);
    run(rig.vfx, NULL, 5);
    assert_near(rig.specks->y[0], 2, 0.001);
    assert_true(rig.specks->y[1] < -50);
    sw_render_frame frame = frame_of(rig.vfx);
    assert_int_equal(frame.instance_count, 2);
    assert_string_equal(frame.instances[0].model, "models/scrap_gear");
    assert_between(frame.instances[0].position.y, 2, 2.1);
    assert_true(frame.instances[1].position.y < -50);
    run(rig.vfx, NULL, 2.4f);
    assert_between(frame_of(rig.vfx).instances[0].scale.x, 0.01, 0.3);
}

TEST(an_attached_effect_runs_while_it_is_named_and_leaves_an_even_trail)
{
    fixture rig = make_rig("{\"emitters\": {" DOT "\"per_metre\": 2, \"life\": 2}, \"lights\": "
                           "{\"range\": 3, \"life\": 0.1}}",
                           (sw_vfx_desc){0});
    sw_actor actor = {.id = 7, .effect = "test"};
    for (int metres = 0; metres <= 10; metres += 5) {
        actor.position.x = (float)metres;
        run(rig.vfx, &actor, 0.25f);
    }
    assert_int_equal(sw_vfx_count(rig.vfx).effects, 1);
    assert_int_equal(rig.specks->count, 20);
    for (int i = 0; i < rig.specks->count; i++) {
        assert_near(rig.specks->x[i], 0.25 + 0.5 * i, 0.01);
    }
    assert_vec3_near(frame_of(rig.vfx).lights[0].position, actor.position, 0.001);
    run(rig.vfx, NULL, FRAME);
    sw_vfx_counts after = sw_vfx_count(rig.vfx);
    assert_int_equal(after.effects + after.lights, 0);
    assert_int_equal(after.particles, 20);
}

TEST(a_shift_moves_everything_and_leaves_no_trail)
{
    fixture rig = make_rig("{\"emitters\": {" DOT "\"burst\": 1, \"per_metre\": 5}, \"debris\": "
                           "{\"models\": \"models/scrap_gear\"}, \"decals\": {\"layers\": "
                           "{\"texture\": \"effects/scorch.png\"}}}",
                           (sw_vfx_desc){0});
    sw_actor actor = {.id = 1, .effect = "test"};
    run(rig.vfx, &actor, FRAME);
    actor.position = sw_v3(0, 0, -8);
    sw_vfx_shift(rig.vfx, actor.position);
    assert_vec3_near(frame_of(rig.vfx).instances[0].position, actor.position, 0.001);
    run(rig.vfx, &actor, FRAME);
    assert_int_equal(rig.specks->count, 1);
    assert_vec3_near(position_of(rig.specks, 0), actor.position, 0.001);
    assert_vec3_near(rig.vfx->decals[0].place.position, actor.position, 0.001);
}

static int count_within(const sw_vfx_pool *pool, float radius)
{
    int count = 0;
    for (int i = 0; i < pool->count; i++) {
        count += sw_vec3_ground_distance(position_of(pool, i), sw_v3(0, 0, 0)) < radius;
    }
    return count;
}

TEST(a_blast_blows_lying_ice_away)
{
    fixture rig =
        make_rig("{\"blast\": {\"radius\": 9, \"speed\": 12}}", (sw_vfx_desc){.ground = ledge});
    sw_actor field = {.id = 1, .effect = "ice_field", .position.y = 2};
    run(rig.vfx, &field, 0.5f);
    int before = count_within(rig.specks, 6);
    assert_true(before > 20);
    assert_near(rig.specks->y[0], 2, 0.001);
    sw_vfx_play(rig.vfx, &(sw_vfx_shot){"test", field.position});
    run(rig.vfx, &field, 2);
    assert_true(count_within(rig.specks, 6) < before / 5);
}

TEST(weather_stays_round_the_camera)
{
    fixture rig = make_rig("{\"emitters\": {" DOT "\"rate\": 50, \"life\": 4, \"prewarm\": true,"
                           " \"frame\": \"camera\", \"deviation\": 5}}",
                           (sw_vfx_desc){0});
    const sw_vfx_pool *snow = &rig.vfx->pools[SW_VFX_WEATHER];
    for (int frame = 0; frame < 10; frame++) {
        sw_vec3 eye = sw_v3(37 * (float)frame, 0, -3 * (float)frame);
        sw_vfx_attach(rig.vfx, &(sw_actor){.id = 1, .effect = "test"});
        sw_vfx_update(rig.vfx, eye, FRAME);
        assert_between(snow->count, 185, 215);
        for (int i = 0; i < snow->count; i++) {
            assert_vec3_near(position_of(snow, i), eye, 5.01 * sqrt(3));
        }
    }
}

TEST(a_flood_keeps_the_nearest_and_stays_within_the_pools)
{
    fixture rig = make_rig("{}", (sw_vfx_desc){.max_particles = 1000});
    sw_vfx_preload(rig.vfx, NULL);
    size_t memory = sw_arena_used(test_arena());
    for (int frame = 0; frame < 40; frame++) {
        for (int metres = 3000; metres > 0; metres--) {
            const char *effect = metres % 2 ? "explosion" : "robot_burst";
            sw_vfx_play(rig.vfx, &(sw_vfx_shot){effect, sw_v3((float)metres, 0, 0)});
        }
        run(rig.vfx, NULL, FRAME);
        sw_vfx_counts counts = sw_vfx_count(rig.vfx);
        assert_between(counts.particles, 100, 1000);
        assert_between(counts.effects, 10, 100);
        assert_true(counts.dropped > 2800 * (frame + 1));
        for (int i = 0; i < counts.effects; i++) {
            assert_true(rig.vfx->playing[i].place.position.x < 200);
        }
    }
    assert_int_equal(sw_arena_used(test_arena()), memory);
    sw_vfx_reset(rig.vfx);
    sw_vfx_counts left = sw_vfx_count(rig.vfx);
    assert_memory_equal(&left, &(sw_vfx_counts){0}, sizeof left);
    play(rig.vfx, "explosion", sw_v3(0, 0, 0));
    assert_int_equal(sw_vfx_count(rig.vfx).effects, 1);
}

TEST(scorch_marks_stay_but_only_near_a_floor)
{
    fixture rig = make_rig("{}", (sw_vfx_desc){.ground = ledge});
    play(rig.vfx, "explosion", sw_v3(0, 20, 0));
    play(rig.vfx, "explosion", sw_v3(60, 2, 0));
    assert_int_equal(sw_vfx_count(rig.vfx).decals, 0);
    play(rig.vfx, "explosion", sw_v3(0, 2, 0));
    sw_vfx_update(rig.vfx, sw_v3(0, 0, 0), 20);
    assert_int_equal(sw_vfx_count(rig.vfx).decals, 1);
}

TEST(the_flash_setting_dims_lights_down_to_none)
{
    fixture rig = make_rig("{\"lights\": {\"range\": 3, \"strength\": 2}}", (sw_vfx_desc){0});
    sw_vfx_set_flash(rig.vfx, 0.25f);
    play(rig.vfx, "test", sw_v3(0, 0, 0));
    assert_near(frame_of(rig.vfx).lights[0].strength, 0.5, 0.001);
    sw_vfx_set_flash(rig.vfx, 0);
    run(rig.vfx, NULL, FRAME);
    assert_int_equal(frame_of(rig.vfx).light_count, 0);
}

TEST(a_reload_takes_a_good_file_and_survives_a_broken_one)
{
    sw_error error = {0};
    fixture rig = make_rig("{\"emitters\": {" DOT "\"burst\": 1}}", (sw_vfx_desc){0});
    play(rig.vfx, "test", sw_v3(0, 0, 0));
    define("test", "{\"emitters\": {" DOT "\"burst\": 10}}");
    assert_ok(sw_vfx_reload(rig.vfx, sw_content_poll(rig.content), &error), &error);
    play(rig.vfx, "test", sw_v3(0, 0, 0));
    assert_int_equal(rig.specks->count, 11);
    define("test", "{\"emitters\": ");
    assert_false(sw_vfx_reload(rig.vfx, sw_content_poll(rig.content), &error));
    assert_contains(error.message, "test.json");
    play(rig.vfx, "test", sw_v3(0, 0, 0));
    assert_int_equal(rig.specks->count, 21);
}

TEST_MAIN(RUN(the_games_effects_are_valid_and_all_come_to_an_end), RUN(faults_in_a_file_are_named),
          RUN(unknown_effects_and_senseless_places_are_ignored),
          RUN(a_rate_gives_the_same_count_at_any_frame_rate),
          RUN(particles_leave_within_their_cone_at_the_effects_scale),
          RUN(each_particle_lives_its_own_life_while_others_die_round_it),
          RUN(particles_and_debris_bounce_and_rest_on_the_floor_or_fall_where_there_is_none),
          RUN(an_attached_effect_runs_while_it_is_named_and_leaves_an_even_trail),
          RUN(a_shift_moves_everything_and_leaves_no_trail), RUN(a_blast_blows_lying_ice_away),
          RUN(weather_stays_round_the_camera),
          RUN(a_flood_keeps_the_nearest_and_stays_within_the_pools),
          RUN(scorch_marks_stay_but_only_near_a_floor),
          RUN(the_flash_setting_dims_lights_down_to_none),
          RUN(a_reload_takes_a_good_file_and_survives_a_broken_one))
