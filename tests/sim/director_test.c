#include "support/test.h"

#include <swarf/director.h>

enum {
    ATTACK,
    GRAB,
    KINDS,
    MOST_ENEMIES = 50,
    ITEMS = 3
};

#define PATIENCE 3.0f
#define LONGEST_HOLD 1.0f
#define SLOWEST_COOLDOWN 0.5f

typedef struct fight {
    sw_random random;
    sw_world *world;
    sw_director *director;
    sw_entity enemies[MOST_ENEMIES];
    int count;
} fight;

static sw_entity join(fight *self)
{
    sw_entity entity = sw_world_spawn(self->world, (sw_transform){0});
    sw_director_qualify(self->director, entity, 1 << ATTACK | 1 << GRAB);
    return entity;
}

static fight *make_fight(uint64_t seed, int count)
{
    fight *self = SW_NEW(test_arena(), fight);
    self->random = sw_random_seed(seed);
    self->world = sw_world_create(test_arena(), 0);
    self->director = sw_director_create(
        test_arena(), &(sw_director_desc){
                          .world = self->world,
                          .random = &self->random,
                          .kinds = {{{1, 4}, {SLOWEST_COOLDOWN, 0.1f}, LONGEST_HOLD},
                                    {{1, 2}, {SLOWEST_COOLDOWN, 0.2f}, LONGEST_HOLD}},
                          .patience = PATIENCE,
                      });
    for (self->count = 0; self->count < count; self->count++) {
        self->enemies[self->count] = join(self);
    }
    return self;
}

static int holders(const fight *self, int kind)
{
    int count = 0;
    for (int i = 0; i < self->count; i++) {
        count += sw_director_token(self->director, self->enemies[i]) == kind;
    }
    return count;
}

static void wait_seconds(fight *self, float seconds)
{
    for (int tick = 0; tick < (int)(seconds * SW_TICK_RATE); tick++) {
        sw_director_tick(self->director);
    }
}

/* Does something at random to one enemy. Returns whether that starts its wait anew. */
static bool meddle(fight *self, sw_entity *enemy, const sw_entity *items)
{
    switch (sw_random_index(&self->random, 12)) {
    case 0:
        sw_world_despawn(self->world, *enemy);
        *enemy = join(self);
        return true;
    case 1:
        sw_director_qualify(self->director, *enemy, 0);
        assert_int_equal(sw_director_token(self->director, *enemy), SW_NO_TOKEN);
        sw_director_qualify(self->director, *enemy, 1 << ATTACK | 1 << GRAB);
        return false;
    case 2:
        sw_director_release(self->director, *enemy);
        return false;
    case 3:
        sw_director_pass(self->director, *enemy, GRAB);
        return false;
    default: {
        sw_entity item = items[sw_random_index(&self->random, ITEMS)];
        sw_entity before = sw_director_claimant(self->director, item);
        assert_false(sw_director_claim(self->director, *enemy, item) && before.id &&
                     before.id != enemy->id);
        return false;
    }
    }
}

TEST(random_fights_never_overdraw_leak_or_starve)
{
    const int sizes[] = {0, 1, 2, 7, MOST_ENEMIES};
    for (int seed = 0; seed < 10; seed++) {
        fight *self = make_fight((uint64_t)seed, sizes[seed % SW_COUNT(sizes)]);
        sw_entity items[ITEMS];
        for (int i = 0; i < ITEMS; i++) {
            items[i] = sw_world_spawn(self->world, (sw_transform){0});
        }
        int waits[MOST_ENEMIES] = {0};
        for (int tick = 0; tick < 200 * SW_TICK_RATE; tick++) {
            sw_director_note(self->director, sw_random_range(&self->random, -0.03f, 0.03f));
            sw_director_tick(self->director);
            for (int i = 0; i < self->count; i++) {
                waits[i] = sw_director_token(self->director, self->enemies[i]) == SW_NO_TOKEN
                               ? waits[i] + 1
                               : 0;
                /* At worst, all the others have a turn each first. */
                assert_true(waits[i] * SW_TICK <
                            2 * PATIENCE + self->count * (LONGEST_HOLD + SLOWEST_COOLDOWN));
            }
            if (self->count > 0 && tick % 10 == 0) {
                int pick = sw_random_index(&self->random, self->count);
                waits[pick] = meddle(self, &self->enemies[pick], items) ? 0 : waits[pick];
                sw_director_provoke(self->director, self->enemies[0], ATTACK);
            }
            sw_world_flush(self->world);
            for (int kind = 0; kind < KINDS; kind++) {
                assert_true(holders(self, kind) <= sw_director_token_count(self->director, kind));
            }
        }
        int most = 0;
        for (int tick = 0; tick < 10 * SW_TICK_RATE; tick++) {
            sw_director_note(self->director, 1);
            sw_director_tick(self->director);
            most = sw_int_max(most, holders(self, ATTACK) + holders(self, GRAB));
        }
        assert_int_equal(most, sw_int_min(self->count, 6));
    }
}

static int turns_given(float note)
{
    fight *self = make_fight(1, 10);
    int turns = 0;
    for (int tick = 0; tick < 60 * SW_TICK_RATE; tick++) {
        sw_director_note(self->director, note);
        sw_director_tick(self->director);
        turns += holders(self, ATTACK);
        for (int i = 0; i < self->count; i++) {
            sw_director_release(self->director, self->enemies[i]);
        }
    }
    return turns;
}

TEST(doing_well_brings_more_tokens_sooner)
{
    assert_near(turns_given(-0.01f), 60 / SLOWEST_COOLDOWN, 15);
    assert_between(turns_given(0.01f), 10 * 60 / SLOWEST_COOLDOWN, 1e4);
}

TEST(coming_close_takes_a_token_but_not_from_a_strike_under_way)
{
    fight *self = make_fight(1, 1);
    sw_director_note(self->director, -1);
    wait_seconds(self, 0.1f);
    assert_int_equal(sw_director_token(self->director, self->enemies[0]), ATTACK);
    sw_entity near = join(self);
    assert_true(sw_director_provoke(self->director, near, ATTACK));
    assert_int_equal(sw_director_token(self->director, self->enemies[0]), SW_NO_TOKEN);
    assert_false(sw_director_provoke(self->director, join(self), ATTACK));
}

TEST(a_passed_token_does_not_rest)
{
    fight *self = make_fight(1, 0);
    sw_entity thrower = join(self);
    sw_director_qualify(self->director, thrower, 1 << GRAB);
    wait_seconds(self, 0.05f);
    assert_int_equal(sw_director_token(self->director, thrower), GRAB);
    sw_entity next = join(self);
    assert_int_equal(sw_director_pass(self->director, thrower, GRAB).id, next.id);
    assert_int_equal(sw_director_token(self->director, next), GRAB);
    assert_int_equal(sw_director_token(self->director, thrower), SW_NO_TOKEN);
}

TEST_MAIN(RUN(random_fights_never_overdraw_leak_or_starve),
          RUN(doing_well_brings_more_tokens_sooner),
          RUN(coming_close_takes_a_token_but_not_from_a_strike_under_way),
          RUN(a_passed_token_does_not_rest))
