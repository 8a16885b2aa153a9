#include "support/test.h"

#include <swarf/ability.h>
#include <swarf/content.h>

enum {
    US = 1,
    THEM = 2
};

typedef struct range {
    sw_sim *sim;
    sw_world *world;
    sw_physics *physics;
    sw_targets *targets;
    sw_abilities *abilities;
    sw_entity owner;
    sw_caster *caster;
} range;

static void *create_range(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    range *self = SW_NEW(arena, range);
    self->sim = sim;
    self->world = sw_world_create(arena, 0);
    self->physics = sw_physics_create(arena, &(sw_physics_desc){0}, error);
    self->targets = sw_targets_create(arena, self->world);
    self->abilities = sw_abilities_create(
        arena, &(sw_abilities_desc){"book.json", sim, self->world, self->targets, self->physics},
        error);
    return self->abilities ? self : NULL;
}

static sw_entity add_target(range *self, sw_vec3 position, uint32_t team)
{
    sw_entity entity = sw_world_spawn(self->world, (sw_transform){.position = position});
    sw_targets_add(self->targets, entity, &(sw_hurtbox){.team = team, .radius = 0.5f});
    return entity;
}

/* Makes a firing range whose owner, at the origin, has the ability "it" in its first slot. */
static range *try_range(const char *abilities, sw_error *error)
{
    static const sw_mode mode = {.name = "range", .create = create_range};
    test_write("content/book.json",
               sw_arena_format(test_arena(), "{\"abilities\": {%s}}", abilities));
    sw_content *content = sw_content_create(
        test_arena(), &(sw_content_desc){.folder = test_scratch("content")}, error);
    sw_sim *sim =
        sw_sim_create(test_arena(), &(sw_sim_desc){.mode = &mode, .content = content}, error);
    if (!sim) {
        return NULL;
    }
    range *self = sw_sim_state(sim);
    self->owner = add_target(self, glms_vec3_zero(), US);
    self->caster = sw_abilities_add_caster(self->abilities, self->owner, US);
    self->caster->slots[0].ability = sw_abilities_find(self->abilities, "it");
    return self;
}

/* Takes the JSON with ' for ", to keep the tests readable. */
static const char *quoted(const char *text)
{
    char *copy = sw_arena_text(test_arena(), text);
    for (char *at = copy; (at = strchr(at, '\''));) {
        *at = '"';
    }
    return copy;
}

static range *make_range(const char *abilities)
{
    sw_error error = {0};
    range *self = try_range(quoted(abilities), &error);
    assert_ok(self, &error);
    return self;
}

static sw_readiness shoot(range *self, sw_vec3 at)
{
    return sw_abilities_use(self->abilities, self->owner, 0, glms_vec3_zero(), at);
}

static void wait_ticks(range *self, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sw_abilities_tick(self->abilities);
    }
}

/* Empties the queue, adding each hit's damage to its target's place in `damages`. */
static int take_hits(range *self, const sw_entity *entities, float *damages, int count)
{
    int hits = 0;
    for (sw_hit hit; sw_targets_next_hit(self->targets, &hit); hits++) {
        assert_int_equal(hit.attacker.id, self->owner.id);
        for (int i = 0; i < count; i++) {
            damages[i] += hit.target.id == entities[i].id ? hit.damage : 0;
        }
    }
    return hits;
}

TEST(a_fast_shot_pierces_in_order_spares_friends_and_stops_at_a_wall)
{
    range *self = make_range(
        "'it': {'movement': 'straight', 'speed': 5000, 'lifetime': 1, 'damage': 5, 'pierce': 1}");
    sw_entity row[] = {add_target(self, sw_v3(0, 0, 9), THEM), add_target(self, sw_v3(0, 0, 2), US),
                       add_target(self, sw_v3(0, 0, 6), THEM),
                       add_target(self, sw_v3(0, 0, 4), THEM),
                       add_target(self, sw_v3(9, 0, 0), THEM)};
    sw_physics_add(self->physics, &(sw_body_desc){.shape.half_size = sw_v3(0.05f, 2, 2),
                                                  .transform.position = sw_v3(5, 0, 0)});
    shoot(self, sw_v3(0, 0, 1));
    shoot(self, sw_v3(1, 0, 0));
    wait_ticks(self, 3);
    float damages[5] = {0};
    take_hits(self, row, damages, 5);
    assert_memory_equal(damages, ((float[]){0, 0, 5, 5, 0}), sizeof damages);
}

TEST(a_lob_lands_on_its_point_and_its_blast_falls_off)
{
    range *self =
        make_range("'it': {'movement': 'lobbed', 'speed': 10, 'lifetime': 9, 'then': 'bang'},"
                   "'bang': {'movement': 'area', 'radius': 4, 'damage': 100, 'falloff': 1}");
    sw_physics_add(self->physics, &(sw_body_desc){.shape.half_size = sw_v3(50, 1, 50),
                                                  .transform.position = sw_v3(0, -1.05f, 0)});
    sw_entity near[] = {add_target(self, sw_v3(2.5f, 0.1f, 12), THEM),
                        add_target(self, sw_v3(-5, 0.1f, 12), THEM)};
    shoot(self, sw_v3(0, 0, 12));
    wait_ticks(self, 36);
    assert_between(sw_abilities_next(self->abilities, NULL)->position.y, 3, 4.5);
    wait_ticks(self, 60);
    float damages[2] = {0};
    assert_int_equal(take_hits(self, near, damages, 2), 1);
    assert_near(damages[0], 50, 2);
}

TEST(a_homing_shot_turns_onto_a_target_off_its_line)
{
    range *self = make_range(
        "'it': {'movement': 'homing', 'speed': 15, 'range': 30, 'lifetime': 3, 'damage': 1}");
    add_target(self, sw_v3(7, 3, 15), THEM);
    shoot(self, sw_v3(0, 0, 1));
    wait_ticks(self, 120);
    assert_int_equal(take_hits(self, NULL, NULL, 0), 1);
}

TEST(a_boomerang_strikes_both_ways_and_returns_to_a_moving_owner)
{
    range *self = make_range("'it': {'movement': 'boomerang', 'speed': 15, 'range': 10, "
                             "'lifetime': 9, 'damage': 1, 'radius': 1}");
    add_target(self, sw_v3(0, 0, 9), THEM);
    shoot(self, sw_v3(0, 0, 1));
    sw_vec3 *home = &sw_world_transform(self->world, self->owner)->position;
    sw_vec3 last = {0};
    for (const sw_ability_instance *flying; (flying = sw_abilities_next(self->abilities, NULL));) {
        last = flying->position;
        home->x += 6 * SW_TICK;
        wait_ticks(self, 1);
    }
    assert_between(home->x, 5, 20);
    assert_vec3_near(last, *home, 1.5);
    assert_int_equal(take_hits(self, NULL, NULL, 0), 2);
}

TEST(an_orbit_keeps_its_distance_and_ends_with_its_owner)
{
    range *self = make_range(
        "'it': {'movement': 'orbit', 'count': 2, 'speed': 8, 'range': 3, 'lifetime': 9}");
    shoot(self, sw_v3(0, 0, 1));
    sw_vec3 home = sw_world_transform(self->world, self->owner)->position = sw_v3(20, 0, 5);
    wait_ticks(self, 60);
    const sw_ability_instance *first = sw_abilities_next(self->abilities, NULL);
    assert_near(glms_vec3_distance(first->position, home), 3, 0.01);
    assert_near(
        glms_vec3_distance(first->position, sw_abilities_next(self->abilities, first)->position), 6,
        0.01);
    sw_world_despawn(self->world, self->owner);
    wait_ticks(self, 1);
    assert_null(sw_abilities_next(self->abilities, NULL));
}

TEST(an_area_waits_repeats_and_keeps_to_its_arc)
{
    range *self = make_range("'it': {'movement': 'area', 'radius': 3, 'arc': 90, 'delay': 0.5, "
                             "'lifetime': 1, 'interval': 0.25, 'damage': 1}");
    sw_entity ring[] = {add_target(self, sw_v3(0.5f, 0, 2), THEM),
                        add_target(self, sw_v3(2, 0, 0), THEM)};
    shoot(self, sw_v3(0, 0, 1));
    wait_ticks(self, 29);
    assert_int_equal(take_hits(self, NULL, NULL, 0), 0);
    wait_ticks(self, 200);
    float damages[2] = {0};
    take_hits(self, ring, damages, 2);
    assert_memory_equal(damages, ((float[]){5, 0}), sizeof damages);
}

TEST(cost_and_cooldown_set_the_rate)
{
    range *self = make_range("'it': {'movement': 'area', 'cooldown': 0.11, 'cost': 1}");
    self->caster->energy = self->caster->max_energy = 150;
    int casts = 0;
    for (int tick = 0; tick < 11 * SW_TICK_RATE; tick++) {
        casts += shoot(self, sw_v3(0, 0, 1)) == SW_READY;
        wait_ticks(self, 1);
    }
    assert_near(casts, 100, 1);
    wait_ticks(self, 10);
    self->caster->energy = 0.5f;
    assert_int_equal(shoot(self, sw_v3(0, 0, 1)), SW_NO_ENERGY);
}

TEST(a_full_pool_and_a_full_queue_drop_no_damage)
{
    range *self =
        make_range("'it': {'movement': 'area', 'pool': 2, 'radius': 3, 'delay': 1, 'damage': 1}");
    for (int i = 0; i < 100; i++) {
        add_target(self, sw_v3(1, 0, 0), THEM);
    }
    for (int i = 0; i < 200; i++) {
        shoot(self, sw_v3(0, 0, 1));
    }
    wait_ticks(self, 61);
    assert_int_equal(take_hits(self, NULL, NULL, 0), 20000);
}

TEST(a_faulty_book_is_refused_with_the_cause)
{
    sw_error error = {0};
    assert_null(try_range(quoted("'it': {'movement': 'area', 'then': 'ti'}"), &error));
    assert_contains(error.message, "did you mean \"it\"");
    assert_null(try_range(quoted("'it': {'movement': 'area', 'then': 'it'}"), &error));
    assert_contains(error.message, "round in a circle");
}

TEST(an_ability_that_only_lifts_still_hits)
{
    range *self = make_range("'it': {'movement': 'area', 'radius': 4, 'lift': 7}");
    add_target(self, sw_v3(0, 0, 2), THEM);
    shoot(self, sw_v3(0, 0, 1));
    sw_hit hit;
    assert_true(sw_targets_next_hit(self->targets, &hit));
    assert_vec3_near(hit.push, sw_v3(0, 7, 0), 0);
}

TEST(what_follows_an_area_keeps_its_aim)
{
    const char *const followers[] = {"'straight', 'lifetime': 1", "'area', 'radius': 4, 'arc': 60"};
    for (int i = 0; i < 4 * SW_COUNT(followers); i++) {
        range *self =
            make_range(sw_arena_format(test_arena(),
                                       "'it': {'movement': 'area', 'delay': 0.2, 'then': 'next'},"
                                       "'next': {'damage': 1, 'movement': %s}",
                                       followers[i / 4]));
        sw_vec3 place = glms_vec3_scale(sw_vec3_forward(SW_PI / 2 * (float)i, 0), 3);
        add_target(self, place, THEM);
        shoot(self, place);
        wait_ticks(self, 60);
        assert_int_equal(take_hits(self, NULL, NULL, 0), 1);
    }
}

TEST(a_cast_larger_than_its_pool_loses_no_shot)
{
    range *self =
        make_range("'it': {'movement': 'straight', 'count': 24, 'lifetime': 1, 'damage': 1}");
    add_target(self, sw_v3(0, 0, 5), THEM);
    shoot(self, sw_v3(0, 0, 1));
    wait_ticks(self, 60);
    assert_int_equal(take_hits(self, NULL, NULL, 0), 24);
}

TEST(an_area_strikes_once_whenever_it_loses_its_place)
{
    for (int ticks = 0; ticks < 10; ticks++) {
        range *self = make_range("'it': {'movement': 'area', 'pool': 1, 'radius': 3, "
                                 "'delay': 0.105, 'lifetime': 1, 'damage': 1}");
        add_target(self, sw_v3(1, 0, 0), THEM);
        shoot(self, sw_v3(0, 0, 1));
        wait_ticks(self, ticks);
        shoot(self, sw_v3(0, 0, 1));
        assert_int_equal(take_hits(self, NULL, NULL, 0), 1);
    }
}

TEST(a_boost_that_takes_pierce_away_stops_a_shot_at_its_first_target)
{
    range *self = make_range("'it': {'movement': 'straight', 'lifetime': 1, 'damage': 1}");
    self->caster->slots[0].boost.pierce = -1;
    add_target(self, sw_v3(0, 0, 3), THEM);
    add_target(self, sw_v3(0, 0, 6), THEM);
    shoot(self, sw_v3(0, 0, 1));
    wait_ticks(self, 60);
    assert_int_equal(take_hits(self, NULL, NULL, 0), 1);
}

TEST(a_homing_shot_turns_at_its_rate_wherever_its_quarry_goes)
{
    for (int i = 0; i <= 4; i++) {
        range *self =
            make_range("'it': {'movement': 'homing', 'speed': 1, 'turn_rate': 90, 'lifetime': 9}");
        sw_entity quarry = add_target(self, sw_v3(0, 0, 9), THEM);
        shoot(self, sw_v3(0, 0, 1));
        wait_ticks(self, 1);
        float bearing = SW_PI / 2 + SW_PI / 8 * (float)i;
        sw_world_transform(self->world, quarry)->position =
            glms_vec3_scale(sw_vec3_forward(bearing, 0), 900);
        wait_ticks(self, 30);
        sw_vec3 velocity = sw_abilities_next(self->abilities, NULL)->velocity;
        assert_near(glms_vec3_angle(velocity, sw_v3(0, 0, 1)), SW_PI / 4, 0.01);
    }
}

TEST_MAIN(RUN(an_ability_that_only_lifts_still_hits),
          RUN(a_fast_shot_pierces_in_order_spares_friends_and_stops_at_a_wall),
          RUN(a_lob_lands_on_its_point_and_its_blast_falls_off),
          RUN(a_homing_shot_turns_onto_a_target_off_its_line),
          RUN(a_boomerang_strikes_both_ways_and_returns_to_a_moving_owner),
          RUN(an_orbit_keeps_its_distance_and_ends_with_its_owner),
          RUN(an_area_waits_repeats_and_keeps_to_its_arc), RUN(cost_and_cooldown_set_the_rate),
          RUN(a_full_pool_and_a_full_queue_drop_no_damage),
          RUN(a_faulty_book_is_refused_with_the_cause), RUN(what_follows_an_area_keeps_its_aim),
          RUN(a_cast_larger_than_its_pool_loses_no_shot),
          RUN(an_area_strikes_once_whenever_it_loses_its_place),
          RUN(a_boost_that_takes_pierce_away_stops_a_shot_at_its_first_target),
          RUN(a_homing_shot_turns_at_its_rate_wherever_its_quarry_goes))
