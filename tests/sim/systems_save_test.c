/* Saves of physics, ragdolls, motors, navigation, the director and dialogue, all in one run. */
#include "sim/blocks.h"
#include "sim/damaged.h"
#include "sim/dummy.h"

#include <swarf/content.h>
#include <swarf/dialogue.h>
#include <swarf/director.h>
#include <swarf/motor.h>
#include <swarf/nav.h>
#include <swarf/savegame.h>

#define SCRIPT                                                                           \
    "{\"speakers\": {\"a\": {}}, \"scenes\": {\"%s\": {\"lines\": [{\"speaker\": \"a\"," \
    " \"text\": \"One\", \"seconds\": 0.5}, {\"speaker\": \"a\", \"text\": \"Two\"}]}}}"

enum {
    PROPS = 24,
    SEEDS = 6
};

typedef struct yard {
    sw_sim *sim;
    const sw_model *dummy;
    bool bodies; /* whether anything is dynamic */
    sw_world *world;
    sw_physics *physics;
    sw_ragdolls *ragdolls;
    sw_nav *nav;
    sw_director *director;
    sw_dialogue *dialogue;
    sw_body props[PROPS];
    sw_entity owners[PROPS];
    sw_motor motor;
    sw_jump_timing jump;
    sw_nav_follower way;
    sw_vec3 walker, goal;
} yard;
SW_DESCRIBE(yard, sim, SW_FIXED(dummy), bodies, world, physics, ragdolls, nav, director, dialogue,
            SW_ARRAY_OF(props), SW_ARRAY_OF(owners), motor, jump, way, walker, goal);

static sw_vec3 corners[] = {{{-6, 0, -6}}, {{-6, 0, 6}}, {{6, 0, 6}}, {{6, 0, -6}}};
static uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
static uint32_t square[] = {0, 1, 2, 3};
static uint32_t square_size = 4;
static sw_model_collider colliders[] = {
    {"floor", .entity = -1,
     .volume = {SW_VOLUME_MESH, .points = corners, 4, triangles, SW_COUNT(triangles)}},
    {"block", .entity = -1, .volume = {SW_VOLUME_BOX, {{3, 1, 3}}, .half_size = {{1, 1, 1}}}},
    {"ball", .entity = -1, .volume = {SW_VOLUME_SPHERE, {{-3, 0, 3}}, .radius = 1}},
};
static const sw_model level = {.label = "yard",
                               .colliders = colliders,
                               .collider_count = SW_COUNT(colliders),
                               .navmesh = {corners, 4, square, 4, &square_size, 1}};

static void *create(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    yard *self = SW_NEW(arena, yard);
    *self = (yard){sim, dummy_model(), true, sw_world_create(arena, 0)};
    self->physics = sw_physics_create(arena, &(sw_physics_desc){128, .world = self->world}, error);
    assert_true(sw_physics_add_level(self->physics, &level, error));
    self->ragdolls = sw_ragdolls_create(arena, &(sw_ragdolls_desc){self->physics, 3, 2}, error);
    sw_nav_gate gate = {sw_v3(0, 0, 0), sw_v3(0.2f, 1, 7)};
    self->nav =
        sw_nav_from_level(arena, &level, &(sw_nav_desc){.gates = &gate, .gate_count = 1}, error);
    sw_director_desc director = {self->world, sw_sim_random(sim), {{{{1, 4}}, {{0.3f, 0.1f}}, 1}}};
    self->director = sw_director_create(arena, &director);
    self->dialogue = sw_dialogue_create(arena, sim, "script.json", error);
    return self;
}

static sw_vec3 above_floor(sw_random *random)
{
    return sw_vec3_raise(sw_vec3_flat(blocks_point(random, 4)), 3);
}

static void replace_prop(yard *self, sw_random *random)
{
    int index = sw_random_index(random, PROPS);
    sw_vec3 points[6];
    for (int i = 0; i < SW_COUNT(points); i++) {
        points[i] = blocks_point(random, 0.6f);
    }
    sw_body_desc desc = {.shape = {(sw_shape_type)(index % 5), sw_v3(0, 0.1f, 0),
                                   sw_v3(0.3f, 0.2f, 0.4f), 0.3f, 1, points, 6, triangles, 6},
                         .transform = {above_floor(random)},
                         .bounce = 0.2f};
    desc.type = index % 4 == 0 ? SW_BODY_KINEMATIC : SW_BODY_STATIC;
    desc.type = self->bodies && index % 4 > 1 ? SW_BODY_DYNAMIC : desc.type;
    sw_world_despawn(self->world, self->owners[index]);
    self->props[index] = sw_physics_add(self->physics, &desc);
    self->owners[index] = sw_world_spawn(self->world, desc.transform);
    sw_physics_attach(self->physics, self->props[index], self->owners[index]);
    sw_director_qualify(self->director, self->owners[index], 1);
}

static void stir(yard *self, sw_random *random)
{
    sw_vec3 at = above_floor(random);
    int choice = sw_random_index(random, 100);
    if (choice < 20) {
        replace_prop(self, random);
    } else if (choice < 22 && self->bodies) {
        sw_ragdoll_desc desc = {self->dummy, {1, "models/dummy", .position = at}};
        sw_ragdolls_spawn(self->ragdolls, &desc);
    } else if (choice == 22) {
        sw_physics_blast(self->physics, &(sw_blast){sw_vec3_flat(at), 3, 60, 1});
    } else if (choice == 23) {
        sw_dialogue_start(self->dialogue, "talk");
    } else if (choice < 28) {
        sw_nav_set_gate(self->nav, 0, at.z > 0);
        self->goal = sw_vec3_flat(at);
        sw_director_note(self->director, at.x / 10);
    } else if (choice < 50) {
        sw_physics_move(self->physics, self->props[0], (sw_transform){at});
    }
}

static void tick(void *state, const sw_command *commands)
{
    (void)commands;
    yard *self = state;
    sw_random *random = sw_sim_random(self->sim);
    stir(self, random);
    sw_physics_step(self->physics);
    sw_director_tick(self->director);
    sw_dialogue_tick(self->dialogue, (sw_dialogue_input){0});
    sw_vec3 step = sw_nav_follow(self->nav, &self->way, self->walker, self->goal, 0.05f);
    self->walker = sw_nav_move(self->nav, self->walker, step);
    self->motor.velocity.x = step.x / SW_TICK;
    if (sw_jump_tick(&self->jump, sw_random_chance(random, 0.03f), self->motor.grounded)) {
        self->motor.velocity.y = 6;
    }
    sw_motor_move(&self->motor, self->physics);
    sw_world_flush(self->world);
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const yard *self = state;
    sw_ragdolls_snapshot(self->ragdolls, out);
    sw_dialogue_snapshot(self->dialogue, out);
}

static sw_sim *start_with(uint64_t seed, const char *scene)
{
    static const sw_mode mode = {"yard", 1,        create,
                                 tick,   snapshot, .description = &yard_description};
    test_write("script.json", sw_arena_format(test_arena(), SCRIPT, scene));
    sw_content *content =
        sw_content_create(test_arena(), &(sw_content_desc){.folder = test_scratch("")}, NULL);
    sw_error error = {0};
    sw_sim *sim = sw_sim_create(test_arena(), &(sw_sim_desc){&mode, content, {seed}}, &error);
    assert_ok(sim, &error);
    return sim;
}

static sw_sim *start(uint64_t seed)
{
    return start_with(seed, "talk");
}

static uint64_t play(sw_sim *sim, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sw_sim_tick(sim, &(sw_command){0});
    }
    return sw_sim_hash(sim, NULL);
}

static sw_savegame *take(const sw_sim *sim)
{
    sw_error error = {0};
    sw_savegame *save = sw_savegame_take(test_arena(), sim, NULL, &error);
    assert_ok(save, &error);
    return save;
}

static sw_sim *load(const sw_savegame *save, sw_sim *sim)
{
    sw_error error = {0};
    assert_ok(sw_savegame_load(save, sim, &error), &error);
    return sim;
}

static sw_physics *physics_of(const sw_sim *sim)
{
    return ((const yard *)sw_sim_state(sim))->physics;
}

/* Returns the level's body at a place, or the zero body. */
static sw_body body_at(const sw_sim *sim, float x, float z)
{
    sw_cast_hit hit = {0};
    sw_physics_cast(physics_of(sim), &(sw_cast){sw_v3(x, 2.1f, z), sw_v3(x, 0.1f, z)}, &hit);
    return hit.body;
}

TEST(loads_into_a_fresh_and_a_used_run_have_the_saved_hash_and_go_on_alike)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        sw_sim *used = start((uint64_t)seed);
        uint64_t hash = play(used, 70 * seed);
        const sw_savegame *save = take(used);
        play(used, 100);
        sw_sim *fresh = load(save, start((uint64_t)seed));
        assert_int_equal(play(fresh, 0), hash);
        assert_int_equal(play(load(save, used), 0), hash);
        assert_int_equal(play(fresh, 200), play(used, 200));
    }
}

TEST(without_dynamic_bodies_a_load_goes_on_as_the_saved_run_does)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        sw_sim *sim = start((uint64_t)seed);
        ((yard *)sw_sim_state(sim))->bodies = false;
        play(sim, 70 * seed);
        sw_sim *loaded = load(take(sim), start((uint64_t)seed));
        assert_int_equal(play(loaded, 200), play(sim, 200));
    }
}

TEST(a_loaded_ragdoll_holds_together_and_a_sleeper_falls_when_its_support_has_gone)
{
    sw_sim *sim = start(1);
    const yard *self = sw_sim_state(sim);
    sw_body_desc desc = {SW_BODY_DYNAMIC, {.half_size = {{0.2f, 0.2f, 0.2f}}}, {{{3, 2.2f, 3}}}};
    sw_body block = body_at(sim, 3, 3);
    sw_body crate = sw_physics_add(self->physics, &desc);
    blocks_run(self->physics, 200);
    assert_true(sw_physics_state(self->physics, crate).asleep);
    sw_ragdolls_spawn(self->ragdolls, &(sw_ragdoll_desc){self->dummy, {1, "models/dummy"}});
    sw_sim *loaded = load(take(sim), start(1));
    blocks_run(physics_of(loaded), 1);
    assert_true(sw_physics_state(physics_of(loaded), crate).asleep);

    sw_physics_remove(self->physics, block);
    load(take(sim), loaded);
    sw_physics_blast(physics_of(loaded), &(sw_blast){sw_v3(0, 1.2f, 0), 2, 20});
    blocks_run(physics_of(loaded), 100);
    assert_near(sw_physics_state(physics_of(loaded), crate).center.y, 0.2, 0.05);
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    sw_sim_snapshot(loaded, seen);
    assert_near(glms_vec3_distance(seen->joint_poses[0].position, seen->joint_poses[2].position),
                0.5, 0.1);
}

TEST(a_levels_bodies_keep_their_handles_and_what_was_done_to_them)
{
    sw_sim *sim = start(1);
    sw_body block = body_at(sim, 3, 3);
    sw_body ball = body_at(sim, -3, 3);
    const sw_savegame *before = take(sim);
    sw_physics_teleport(physics_of(sim), block, (sw_transform){sw_v3(3, 1, -3)});
    sw_physics_remove(physics_of(sim), ball);

    sw_sim *other = start(1);
    sw_physics_reset(physics_of(other));
    assert_int_equal(sw_physics_count(physics_of(other)), 0);
    assert_true(sw_physics_add_level(physics_of(other), &level, NULL));
    assert_false(sw_physics_alive(physics_of(other), block));
    load(take(sim), other);
    assert_int_equal(body_at(other, 3, -3).id, block.id);
    assert_int_equal(body_at(other, -3, 3).id, 0);
    load(before, other);
    assert_int_equal(body_at(other, 3, 3).id, block.id);
    assert_int_equal(body_at(other, -3, 3).id, ball.id);
}

TEST(a_reset_leaves_nothing_behind)
{
    sw_sim *sim = start(2);
    yard *self = sw_sim_state(sim);
    play(sim, 300);
    sw_ragdolls_reset(self->ragdolls);
    sw_physics_reset(self->physics);
    sw_director_reset(self->director);
    for (int i = 0; i < PROPS; i++) {
        assert_false(sw_physics_alive(self->physics, self->props[i]));
        assert_int_equal(sw_physics_body_of(self->physics, self->owners[i]).id, 0);
        assert_int_equal(sw_director_token(self->director, self->owners[i]), SW_NO_TOKEN);
    }
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    sw_sim_snapshot(sim, seen);
    assert_int_equal(seen->actor_count, 0);
    assert_true(sw_physics_add_level(self->physics, &level, NULL));
    uint64_t hash = play(sim, 100);
    assert_int_equal(play(load(take(sim), start(2)), 0), hash);
}

TEST(a_save_of_other_content_is_refused_with_the_cause)
{
    sw_sim *sim = start(1);
    sw_dialogue_start(((yard *)sw_sim_state(sim))->dialogue, "talk");
    sw_error error = {0};
    assert_false(sw_savegame_load(take(sim), start_with(1, "chat"), &error));
    assert_contains(error.message, "the script no longer has line 1 of \"talk\"");
    sw_sim *larger = start(1);
    assert_true(sw_physics_add_level(physics_of(larger), &level, NULL));
    assert_false(sw_savegame_load(take(sim), larger, &error));
    assert_contains(error.message, "the level has more solid objects than it had");
}

/* Overwrites some values of four bytes, which follow their size. */
static void damage(sw_bytes fields, sw_random *random)
{
    const float reals[] = {0, -1, 1e-30f, 1e-44f, 0.5f, 9e4f, -9e8f, 1e30f, INFINITY};
    for (int done = 0; done < 3;) {
        uint8_t *at = fields.data + sw_random_index(random, (int)fields.size - 20);
        if (at[0] == 1 && !at[1] && !at[2] && !at[3]) {
            at[4] ^= 1;
            done++;
        } else if (at[0] % 4 == 0 && at[0] > 0 && at[0] <= 16 && !at[1] && !at[2] && !at[3]) {
            at += 4 + 4 * sw_random_index(random, at[0] / 4);
            int choice = sw_random_index(random, 2 * SW_COUNT(reals));
            if (choice < SW_COUNT(reals)) {
                memcpy(at, &reals[choice], sizeof(float));
            } else {
                at[0] ^= (uint8_t)(choice - SW_COUNT(reals) + 1);
            }
            done++;
        }
    }
}

TEST(a_damaged_save_is_refused_or_harmless)
{
    sw_sim *sim = start(3);
    play(sim, 250);
    const sw_savegame *good = take(sim);
    sw_random random = sw_random_seed(1);
    int refused = 0;
    const int rounds = 300;
    test_catch_warnings();
    for (int i = 0; i < rounds; i++) {
        sw_arena *arena = sw_arena_create(test_arena());
        sw_savegame bad = *good;
        bad.fields.data = sw_arena_copy(arena, good->fields.data, good->fields.size);
        damage(bad.fields, &random);
        if (damaged_load(&bad, sim, arena)) {
            play(sim, 5);
        } else {
            refused++;
        }
        sw_arena_destroy(arena);
    }
    test_warnings();
    assert_between(refused, 0.1 * rounds, 0.9 * rounds);
}

TEST_MAIN(RUN(loads_into_a_fresh_and_a_used_run_have_the_saved_hash_and_go_on_alike),
          RUN(without_dynamic_bodies_a_load_goes_on_as_the_saved_run_does),
          RUN(a_loaded_ragdoll_holds_together_and_a_sleeper_falls_when_its_support_has_gone),
          RUN(a_levels_bodies_keep_their_handles_and_what_was_done_to_them),
          RUN(a_reset_leaves_nothing_behind),
          RUN(a_save_of_other_content_is_refused_with_the_cause),
          RUN(a_damaged_save_is_refused_or_harmless))
