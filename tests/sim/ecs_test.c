#include "support/test.h"

#include <swarf/ecs.h>

static void count_release(void *context, void *component)
{
    (void)component;
    ++*(int *)context;
}

TEST(random_changes_agree_with_a_plain_list)
{
    enum {
        CAPACITY = 40
    };
    int releases = 0;
    int despawns = 0;
    sw_world *world = sw_world_create(test_arena(), CAPACITY);
    sw_store *ids = sw_store_create(
        world,
        &(sw_store_desc){.size = sizeof(uint32_t), .release = count_release, .context = &releases});
    sw_entity living[CAPACITY];
    int count = 0;
    sw_random random = sw_random_seed(3);
    for (int step = 0; step < 3000; step++) {
        if (sw_random_chance(&random, 0.55f)) {
            sw_entity made = sw_world_spawn(world, (sw_transform){0});
            assert_int_equal(made.id == 0, count == CAPACITY);
            if (made.id) {
                *(uint32_t *)sw_store_add(ids, made) = made.id;
                living[count++] = made;
            }
        } else if (count > 0) {
            int pick = sw_random_index(&random, count);
            sw_entity gone = living[pick];
            living[pick] = living[--count];
            const uint32_t *component = sw_store_get(ids, gone);
            sw_world_despawn(world, gone);
            despawns++;
            assert_false(sw_world_alive(world, gone));
            assert_int_equal(*component, gone.id);
            sw_world_flush(world);
            assert_null(sw_store_get(ids, gone));
        }
        int visited = 0;
        SW_EACH (uint32_t, id, ids) {
            assert_int_equal(sw_store_owner(ids, id).id, *id);
            visited++;
        }
        assert_int_equal(visited, count);
    }
    assert_int_equal(releases, despawns);
}

typedef struct counter {
    sw_sim *sim;
    int ticks, presses;
} counter;

static void *create_counter(sw_sim *sim, sw_error *error)
{
    (void)error;
    counter *made = SW_NEW(sw_sim_arena(sim), counter);
    made->sim = sim;
    return made;
}

static void tick_counter(void *state, const sw_command *command)
{
    counter *self = state;
    self->ticks++;
    self->presses += sw_sim_pressed(self->sim, 1);
    for (int i = 0; i < 100 * command->choice; i++) {
        sw_sim_emit(self->sim, &(sw_event){.name = "spark"});
    }
}

static sw_sim *start_counter(void)
{
    static const sw_mode mode = {.name = "counter", .create = create_counter, .tick = tick_counter};
    return sw_sim_create(test_arena(), &(sw_sim_desc){.mode = &mode}, NULL);
}

TEST(a_press_during_hit_stop_is_kept)
{
    sw_sim *sim = start_counter();
    const counter *self = sw_sim_state(sim);
    sw_sim_hit_stop(sim, 3);
    for (int tick = 0; tick < 5; tick++) {
        sw_sim_tick(sim, &(sw_command){.buttons = tick == 1});
    }
    assert_int_equal(self->ticks, 2);
    assert_int_equal(self->presses, 1);
}

TEST(events_past_the_limit_are_still_counted)
{
    sw_sim *sim = start_counter();
    assert_int_equal(sw_sim_tick(sim, &(sw_command){.choice = 30}).count, SW_MAX_EVENTS);
    assert_int_equal(sw_sim_count(sim, "spark"), 3000);
    assert_int_equal(sw_sim_tick(sim, &(sw_command){0}).count, 0);
}

static void *create_and_emit(sw_sim *sim, sw_error *error)
{
    (void)error;
    char *name = sw_arena_text(sw_sim_arena(sim), "begun");
    sw_sim_emit(sim, &(sw_event){.name = name});
    name[0] = 'x';
    return name;
}

static void do_nothing(void *unused, const sw_command *command)
{
    (void)unused;
    (void)command;
}

TEST(an_event_outlives_the_string_that_named_it)
{
    static const sw_mode mode = {.name = "once", .create = create_and_emit, .tick = do_nothing};
    sw_sim *sim = sw_sim_create(test_arena(), &(sw_sim_desc){.mode = &mode}, NULL);
    sw_events events = sw_sim_tick(sim, &(sw_command){0});
    assert_int_equal(events.count, 1);
    assert_string_equal(events.items[0].name, "begun");
}

TEST_MAIN(RUN(an_event_outlives_the_string_that_named_it),
          RUN(random_changes_agree_with_a_plain_list), RUN(a_press_during_hit_stop_is_kept),
          RUN(events_past_the_limit_are_still_counted))
