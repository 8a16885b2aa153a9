/* A horde of several kinds on an open field: its targets, its thrown chasers and its saves. */
#include "sim/damaged.h"
#include "support/test.h"

#include <swarf/horde.h>
#include <swarf/savegame.h>

enum {
    HEROES = 1 << 0,
    ROBOTS = 1 << 1,
    CAPACITY = 600,
    SECOND = SW_TICK_RATE
};

enum {
    WALKER,
    BOMB
};

typedef struct field {
    sw_battle battle;
    sw_horde *horde;
    sw_chaser_kind *kinds;
    sw_vec3 targets[SW_MAX_SWARM_TARGETS];
    int target_count;
    int kills;
} field;
SW_DESCRIBE(field, battle, horde, SW_FIXED(kinds), SW_ARRAY_OF(targets),
            SW_WITHIN(target_count, 0, SW_MAX_SWARM_TARGETS), kills);

static void *create(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    field *self = SW_NEW(arena, field);
    sw_battle_desc battle = {sim, .book = "abilities/game.json"};
    assert_ok(sw_battle_open(&self->battle, arena, &battle, error), error);
    sw_physics_add(self->battle.physics, &(sw_body_desc){.shape.half_size = {{40, 1, 40}},
                                                         .transform.position = {{0, -1, 0}}});
    self->kinds = SW_ARRAY(arena, sw_chaser_kind, 2);
    self->kinds[WALKER] =
        (sw_chaser_kind){"walker",
                         "models/melee",
                         50,
                         5,
                         .gait_speed = 4,
                         .reach = 2,
                         .windup = (float)sw_setup_get(sw_sim_setup(sim), "windup", 0.5),
                         .ability = sw_abilities_find(self->battle.abilities, "claw"),
                         .end_event = "burst"};
    self->kinds[BOMB] = self->kinds[WALKER];
    self->kinds[BOMB].name = "bomb";
    self->kinds[BOMB].explodes = true;
    self->kinds[BOMB].ability = sw_abilities_find(self->battle.abilities, "blast");
    sw_horde_desc desc = {.team = ROBOTS,
                          .capacity = CAPACITY,
                          .kinds = self->kinds,
                          .kind_count = 2,
                          .throwing_push = 7,
                          .bounds = {{{-30, 0, -30}}, {{30, 4, 30}}}};
    self->horde = sw_horde_create(arena, &self->battle, &desc, error);
    assert_ok(self->horde, error);
    return self;
}

static void tick(void *state, const sw_command *commands)
{
    (void)commands;
    field *self = state;
    sw_swarm_target targets[SW_MAX_SWARM_TARGETS];
    for (int i = 0; i < self->target_count; i++) {
        targets[i] = (sw_swarm_target){self->targets[i], 0.5f};
    }
    sw_horde_chase(self->horde, targets, self->target_count);
    sw_battle_tick(&self->battle);
    for (sw_hit hit; sw_targets_next_hit(self->battle.targets, &hit);) {
        self->kills += sw_horde_hit(self->horde, &hit);
    }
    sw_world_flush(self->battle.world);
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const field *self = state;
    sw_horde_snapshot(self->horde, out);
    sw_horde_mark(self->horde, INFINITY, out);
}

static field *start_with(const sw_setup *setup)
{
    static const sw_mode mode = {"field", 1,        create,
                                 tick,    snapshot, .description = &field_description};
    sw_content *content = sw_content_create(test_arena(), &(sw_content_desc){"examples"}, NULL);
    return sw_sim_state(
        sw_sim_create(test_arena(), &(sw_sim_desc){&mode, content, *setup}, &(sw_error){0}));
}

static field *start(void)
{
    return start_with(&(sw_setup){0});
}

static uint64_t play(const field *self, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sw_sim_tick(self->battle.sim, &(sw_command){0});
    }
    return sw_sim_hash(self->battle.sim, NULL);
}

static const sw_snapshot *look(const field *self)
{
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    sw_sim_snapshot(self->battle.sim, seen);
    return seen;
}

static sw_target add(field *self, int kind, float x, float z)
{
    return sw_target_of_member(sw_horde_add(self->horde, &self->kinds[kind], sw_v3(x, 0, z)));
}

static sw_vec3 feet_of(const field *self, sw_target chaser)
{
    return sw_swarm_position(sw_horde_swarm(self->horde), sw_target_member(chaser));
}

/* Returns a run with an obstacle, free slots, holes, wrecks, and flights of both sorts. */
static field *start_busy(void)
{
    field *self = start();
    sw_swarm_block_circle(sw_horde_swarm(self->horde), sw_v3(5, 0, 5), 3);
    self->target_count = 2;
    self->targets[1] = sw_v3(12, 0, 12);
    sw_target all[CAPACITY];
    for (int i = 0; i < CAPACITY; i++) {
        sw_vec3 place = sw_random_ring(self->battle.random, 2, 28);
        all[i] = add(self, i % 20 ? WALKER : BOMB, place.x, place.z);
    }
    play(self, 2 * SECOND);
    for (int i = 0; i < CAPACITY / 2; i++) {
        sw_hit hit = {all[i], .damage = i % 3 ? 1 : 100, .push = sw_v3(0, i % 5 ? 12 : 0, 0)};
        sw_horde_hurt(self->horde, &hit);
    }
    return self;
}

static sw_savegame *take(const field *self)
{
    sw_error error = {0};
    sw_savegame *save = sw_savegame_take(test_arena(), self->battle.sim, NULL, &error);
    assert_ok(save, &error);
    return save;
}

static field *load(const sw_savegame *save, field *self)
{
    sw_error error = {0};
    assert_ok(sw_savegame_load(save, self->battle.sim, &error), &error);
    return self;
}

TEST(each_chaser_attacks_its_nearest_target_and_stands_when_there_is_none)
{
    field *self = start();
    sw_target west = add(self, WALKER, -6, 8);
    sw_target east = add(self, WALKER, 6, 8);
    play(self, 3 * SECOND);
    assert_vec3_near(feet_of(self, west), sw_v3(-6, 0, 8), 0.1);
    self->targets[0] = sw_v3(-15, 0, 0);
    self->targets[1] = sw_v3(15, 0, 0);
    self->target_count = 2;
    play(self, 3 * SECOND);
    assert_vec3_near(feet_of(self, west), self->targets[0], 2);
    assert_vec3_near(feet_of(self, east), self->targets[1], 2);
    assert_int_equal(sw_sim_count(self->battle.sim, "swing"), 2);
}

TEST(a_chaser_lunges_however_short_its_windup)
{
    field *self = start_with(&(sw_setup){.parameters = {{"windup", 0.1}}, .parameter_count = 1});
    self->kinds[WALKER].lunge = 10;
    self->kinds[WALKER].speed = 0;
    self->target_count = 1;
    sw_target chaser = add(self, WALKER, 0, -1.9f);
    for (int i = 0; i < 3 * SECOND && sw_horde_windup(self->horde, sw_target_member(chaser)) < 1;
         i++) {
        play(self, 1);
    }
    assert_true(feet_of(self, chaser).z > -1.5f);
}

TEST(a_hard_push_throws_and_the_survivor_gets_up_while_the_wreck_bursts)
{
    field *self = start();
    sw_target survivor = add(self, WALKER, 0, 0);
    sw_target wreck = add(self, WALKER, 0, 9);
    sw_target staggered = add(self, WALKER, 0, -9);
    assert_false(sw_horde_hit(self->horde, &(sw_hit){survivor, .damage = 1, .push = {{6, 9, 0}}}));
    assert_true(sw_horde_hit(self->horde, &(sw_hit){wreck, .damage = 99, .push = {{6, 9, 0}}}));
    assert_false(sw_horde_hit(self->horde, &(sw_hit){wreck, .damage = 99}));
    assert_false(sw_horde_hit(self->horde, &(sw_hit){staggered, .push = {{6, 0, 0}}}));
    play(self, 20);
    assert_int_equal(sw_sim_count(self->battle.sim, "thrown"), 2);
    assert_int_equal(sw_horde_count(self->horde), 2);
    assert_int_equal(look(self)->member_count, 3);
    play(self, 4 * SECOND);
    assert_int_equal(sw_sim_count(self->battle.sim, "burst"), 1);
    assert_int_equal(sw_sim_count(self->battle.sim, "getup"), 1);
    assert_between(feet_of(self, survivor).x, 3, 15);
    assert_near(sw_horde_health(self->horde, survivor)->value, 49, 0);
    assert_int_equal(sw_world_count(self->battle.world), 0);
}

TEST(a_chaser_in_the_air_can_be_found_and_shot_down)
{
    field *self = start();
    sw_horde_hurt(self->horde, &(sw_hit){add(self, BOMB, 0, 0), .push = {{0, 12, 0}}});
    play(self, 20);
    sw_target_query near = {sw_v3(0, 4, 0), sw_v3(0, 4, 0), 2, ROBOTS};
    sw_target_contacts found = sw_targets_find(self->battle.targets, &near);
    assert_int_equal(found.count, 1);
    assert_ptr_equal(sw_horde_kind(self->horde, found.items[0].target), &self->kinds[BOMB]);
    assert_true(sw_horde_hit(self->horde, &(sw_hit){found.items[0].target, .damage = 99}));
    play(self, 2);
    assert_int_equal(sw_sim_count(self->battle.sim, "explosion"), 1);
    assert_int_equal(look(self)->member_count, 0);
}

TEST(rules_may_remove_any_chaser_through_the_swarm)
{
    field *self = start_busy();
    sw_swarm *swarm = sw_horde_swarm(self->horde);
    for (int slot = 0; slot < CAPACITY; slot++) {
        sw_swarm_remove(swarm, sw_swarm_in_slot(swarm, slot));
    }
    assert_int_equal(sw_horde_count(self->horde), 0);
    assert_int_equal(look(self)->member_count, 0);
    play(self, 1);
    assert_int_equal(sw_world_count(self->battle.world), 0);
}

TEST(loads_into_a_fresh_and_a_used_run_have_the_saved_hash_and_go_on_alike)
{
    for (int ticks = 0; ticks <= 40; ticks += 20) {
        field *used = start_busy();
        uint64_t hash = play(used, ticks);
        const sw_savegame *save = take(used);
        sw_swarm_clear_obstacles(sw_horde_swarm(used->horde));
        play(used, 33);
        field *fresh = load(save, start());
        assert_int_equal(play(fresh, 0), hash);
        assert_int_equal(play(load(save, used), 0), hash);
        assert_false(sw_swarm_is_free(sw_horde_swarm(fresh->horde), sw_v3(5, 0, 5)));
        assert_int_equal(play(fresh, SECOND), play(used, SECOND));
    }
}

TEST(a_difference_names_the_chaser_and_kinds_are_loaded_by_name)
{
    field *self = start();
    add(self, WALKER, 0, 0);
    sw_target bomb = add(self, BOMB, 5, 0);
    const sw_savegame *before = take(self);
    sw_horde_health(self->horde, bomb)->value = 7;
    sw_texts lines = sw_savegame_difference(before, take(self), 5, test_arena());
    assert_int_equal(lines.count, 1);
    assert_string_equal(lines.items[0], "state.horde.chasers.health.value[1]: 50 and 7");

    field *other = start();
    other->kinds[WALKER].name = "bomb";
    other->kinds[BOMB].name = "walker";
    assert_string_equal(sw_horde_kind(load(before, other)->horde, bomb)->name, "bomb");
    other->kinds[WALKER].name = "mine";
    sw_error error = {0};
    assert_false(sw_savegame_load(before, other->battle.sim, &error));
    assert_contains(error.message, "no longer has the chaser \"bomb\"");
}

/* Returns where a save's horde begins. */
static size_t find_horde(sw_bytes fields)
{
    size_t at = 0;
    while (memcmp(fields.data + at, "horde", sizeof "horde") != 0) {
        at++;
    }
    return at;
}

TEST(a_damaged_save_is_refused_or_harmless)
{
    const int rounds = 150;
    field *self = start_busy();
    const sw_savegame *good = take(self);
    size_t first = find_horde(good->fields);
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    sw_random random = sw_random_seed(1);
    int refused = 0;
    test_catch_warnings();
    for (int i = 0; i < rounds; i++) {
        sw_arena *arena = sw_arena_create(test_arena());
        sw_savegame bad = *good;
        bad.fields.data = sw_arena_copy(arena, good->fields.data, good->fields.size);
        for (int k = 0; k < 8; k++) {
            size_t at = first + (size_t)sw_random_index(&random, (int)(bad.fields.size - first));
            bad.fields.data[at] = (uint8_t)sw_random_bits(&random);
        }
        if (damaged_load(&bad, self->battle.sim, arena)) {
            play(self, 2);
            sw_sim_snapshot(self->battle.sim, seen);
        } else {
            refused++;
        }
        sw_arena_destroy(arena);
    }
    test_warnings();
    assert_between(refused, 0.1 * rounds, 0.9 * rounds);
}

TEST_MAIN(RUN(each_chaser_attacks_its_nearest_target_and_stands_when_there_is_none),
          RUN(a_chaser_lunges_however_short_its_windup),
          RUN(a_hard_push_throws_and_the_survivor_gets_up_while_the_wreck_bursts),
          RUN(a_chaser_in_the_air_can_be_found_and_shot_down),
          RUN(rules_may_remove_any_chaser_through_the_swarm),
          RUN(loads_into_a_fresh_and_a_used_run_have_the_saved_hash_and_go_on_alike),
          RUN(a_difference_names_the_chaser_and_kinds_are_loaded_by_name),
          RUN(a_damaged_save_is_refused_or_harmless))
