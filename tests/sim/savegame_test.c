/* Described state: its hash, its saves, and what a later release makes of them. */
#include "support/test.h"

#include <swarf/content.h>
#include <swarf/replay.h>

enum {
    ROOM = 8
};

typedef struct beast {
    const char *name;
    float speed;
} beast;

typedef struct bestiary {
    SW_LIST_OF(beast) beasts;
} bestiary;

SW_SCHEMA(beast_schema, beast, SW_FIELD(beast, speed, SW_FLOAT));
SW_SCHEMA(bestiary_schema, bestiary,
          SW_FIELD(bestiary, beasts, SW_OBJECT, .shape = SW_TABLE, .schema = &beast_schema));

typedef struct pet {
    const beast *kind;
    int mood;
} pet;
SW_DESCRIBE(pet, SW_REF(kind, beast), SW_WITHIN(mood, 0, 3));

/* Every shape that state.h has. */
typedef struct zoo {
    sw_sim *sim;
    const bestiary *tuning;
    bool open;
    int8_t small;
    uint16_t middling;
    int64_t large;
    float real;
    double exact;
    sw_vec3 place;
    const char *words;
    pet mascot;
    const beast *favourite;
    int row[3];
    pet pets[ROOM];
    int pet_count;
    float *marks;
    int mark_count, mark_room;
    sw_playback clip;
} zoo;
SW_DESCRIBE(zoo, sim, SW_FIXED(tuning), open, small, middling, large, real, exact, place, words,
            SW_PART(mascot, pet), SW_MAYBE_REF(favourite, beast), SW_ARRAY_OF(row),
            SW_COUNTED(SW_PART(pets, pet), pet_count), pet_count,
            SW_BUFFER(marks, mark_count, mark_room), mark_count, SW_FIXED(mark_room),
            SW_SHOWN(clip));

/* A later release: reordered, with a wider number, a new field, and most fields dropped. */
typedef struct later {
    int fresh;
    float real;
    int small;
} later;
SW_DESCRIBE(later, fresh, real, small);

typedef struct retyped {
    float small;
} retyped;
SW_DESCRIBE(retyped, small);

typedef struct narrowed {
    int8_t middling;
} narrowed;
SW_DESCRIBE(narrowed, middling);

static void *create(sw_sim *sim, sw_error *error)
{
    const bestiary *tuning = sw_sim_json(sim, "zoo.json", &bestiary_schema, NULL, error);
    zoo *self = SW_NEW(sw_sim_arena(sim), zoo);
    *self = (zoo){sim, tuning, .mascot.kind = tuning->beasts.items, .mark_room = ROOM};
    self->marks = SW_ARRAY(sw_sim_arena(sim), float, ROOM);
    return self;
}

static void *create_other(sw_sim *sim, sw_error *error)
{
    (void)error;
    return sw_arena_copy(sw_sim_arena(sim), &(later){.fresh = 42}, sizeof(later));
}

static void tick(void *state, const sw_command *commands)
{
    zoo *self = state;
    self->real += sw_random_range(sw_sim_random(self->sim), 0, 1) + commands->forward;
    sw_sim_emit(self->sim, &(sw_event){"feed"});
}

static void snapshot(const void *state, sw_snapshot *out)
{
    (void)state;
    (void)out;
}

static const sw_mode zoo_mode = {"zoo", 1, create, tick, snapshot, .description = &zoo_description};

#define BEASTS "{\"beasts\": {\"ant\": {}, \"bee\": {}}}"

static sw_sim *start_with(const sw_mode *mode, const char *beasts, sw_setup setup)
{
    sw_error error = {0};
    test_write("zoo/zoo.json", beasts);
    sw_content *content =
        sw_content_create(test_arena(), &(sw_content_desc){.folder = test_scratch("zoo")}, &error);
    assert_ok(content, &error);
    sw_sim_desc desc = {mode, sw_content_track(content, test_arena()), setup};
    sw_sim *sim = sw_sim_create(test_arena(), &desc, &error);
    assert_ok(sim, &error);
    return sim;
}

static sw_sim *start(void)
{
    return start_with(&zoo_mode, BEASTS, (sw_setup){0});
}

static sw_sim *start_other(const sw_schema *description)
{
    sw_mode mode = {"zoo", 2, create_other, .description = description};
    return start_with(sw_arena_copy(test_arena(), &mode, sizeof mode), BEASTS, (sw_setup){0});
}

/* Makes change number `which`, and returns the start of what a difference says of it, or NULL. */
static const char *change(zoo *self, int which)
{
    const beast *bee = &self->tuning->beasts.items[1];
    /* clang-format off */
    switch (which) {
    case 0: self->open = true; return "state.open: 0 and 1";
    case 1: self->small = -5; return "state.small: 0 and -5";
    case 2: self->middling = 60000; return "state.middling: 0 and 60000";
    case 3: self->large = INT64_C(1) << 60; return "state.large: 0 and 1152921504606846976";
    case 4: self->real = 0.75f; return "state.real: 0 and 0.75";
    case 5: self->exact = 0.1; return "state.exact: 0 and 0.10000000000000001";
    case 6: self->place.z = 2; return "state.place: 0 0 0 and 0 0 2";
    case 7: self->words = "hello"; return "state.words: nothing and \"hello\"";
    case 8: self->mascot.mood = 3; return "state.mascot.mood: 0 and 3";
    case 9: self->favourite = bee; return "state.favourite: nothing and";
    case 10: self->row[2] = 7; return "state.row[2]: 0 and 7";
    case 11: self->pets[self->pet_count++] = (pet){bee, 1}; return "state.pets[0]: nothing and";
    case 12: self->marks[self->mark_count++] = 9; return "state.marks[0]: nothing and 9";
    default: return NULL;
    }
    /* clang-format on */
}

static sw_sim *start_changed(void)
{
    sw_sim *sim = start();
    for (int i = 0; change(sw_sim_state(sim), i);) {
        i++;
    }
    return sim;
}

/* Goes by way of a file's bytes. */
static const sw_savegame *take(const sw_sim *sim)
{
    sw_error error = {0};
    const sw_savegame *save = sw_savegame_take(test_arena(), sim, "a note", &error);
    assert_ok(save, &error);
    save = sw_savegame_decode(test_arena(), sw_savegame_encode(save, test_arena()), "a", &error);
    assert_ok(save, &error);
    return save;
}

static const char *refusal(const sw_savegame *save, sw_sim *sim)
{
    sw_error error = {0};
    test_catch_warnings();
    bool loaded = sw_savegame_load(save, sim, &error);
    test_warnings();
    assert_false(loaded);
    return sw_arena_text(test_arena(), error.message);
}

TEST(every_shape_is_hashed_saved_and_compared)
{
    const sw_savegame *plain = take(start());
    uint64_t plain_hash = sw_sim_hash(start(), NULL);
    for (int i = 0;; i++) {
        sw_sim *sim = start();
        const char *expected = change(sw_sim_state(sim), i);
        if (!expected) {
            break;
        }
        assert_int_not_equal(sw_sim_hash(sim, NULL), plain_hash);
        assert_contains(sw_savegame_difference(plain, take(sim), 1, test_arena()).items[0],
                        expected);
        sw_sim *used = start_changed();
        assert_true(sw_savegame_load(take(sim), used, NULL));
        assert_int_equal(sw_sim_hash(used, NULL), sw_sim_hash(sim, NULL));
    }
}

TEST(a_load_points_into_its_own_run_and_goes_on_alike)
{
    sw_sim *sim = start_changed();
    sw_sim_tick(sim, &(sw_command){0});
    const sw_savegame *save = take(sim);
    sw_sim *loaded = start();
    assert_true(sw_savegame_load(save, loaded, NULL));
    const zoo *self = sw_sim_state(loaded);
    assert_string_equal(save->note, "a note");
    assert_string_equal(self->words, "hello");
    assert_ptr_equal(self->pets[0].kind, &self->tuning->beasts.items[1]);
    sw_sim_tick(sim, &(sw_command){0});
    sw_sim_tick(loaded, &(sw_command){0});
    assert_int_equal(sw_sim_hash(loaded, NULL), sw_sim_hash(sim, NULL));
    assert_int_equal(sw_sim_count(loaded, "feed"), 2);
}

TEST(what_only_shows_is_saved_but_not_hashed_and_unused_room_is_neither)
{
    sw_sim *sim = start();
    zoo *self = sw_sim_state(sim);
    self->clip = (sw_playback){"run", 2};
    self->pets[3].mood = 99;
    self->marks[3] = 99;
    assert_int_equal(sw_sim_hash(sim, NULL), sw_sim_hash(start(), NULL));
    assert_int_equal(sw_savegame_difference(take(sim), take(start()), 9, test_arena()).count, 0);
    sw_sim *loaded = start();
    assert_true(sw_savegame_load(take(sim), loaded, NULL));
    self = sw_sim_state(loaded);
    assert_string_equal(self->clip.clip, "run");
    assert_int_equal(self->pets[3].mood, 0);
}

TEST(a_later_release_takes_fields_and_content_by_name)
{
    const sw_savegame *save = take(start_changed());
    sw_sim *sim = start_other(&later_description);
    test_catch_warnings();
    assert_true(sw_savegame_load(save, sim, NULL));
    assert_contains(test_warnings(), "state: \"open\" is saved but not in this game");
    const later *self = sw_sim_state(sim);
    assert_int_equal(self->fresh, 42);
    assert_int_equal(self->small, -5);
    assert_near(self->real, 0.75, 0);

    sim = start_with(&zoo_mode, "{\"beasts\": {\"bee\": {}, \"cat\": {}, \"ant\": {}}}",
                     (sw_setup){0});
    assert_true(sw_savegame_load(save, sim, NULL));
    assert_string_equal(((const zoo *)sw_sim_state(sim))->favourite->name, "bee");
}

TEST(what_does_not_fit_is_refused_with_its_place)
{
    const sw_savegame *save = take(start_changed());
    assert_contains(refusal(save, start_other(&retyped_description)),
                    "a: state: small is of another type");
    assert_contains(refusal(save, start_other(&narrowed_description)), "middling cannot be 60000");
    assert_contains(refusal(save, start_other(NULL)), "cannot load");
    assert_contains(
        refusal(save, start_with(&zoo_mode, "{\"beasts\": {\"ant\": {}}}", (sw_setup){0})),
        "the content no longer has");
    sw_savegame *mistimed = sw_arena_copy(test_arena(), save, sizeof *save);
    mistimed->ticks++;
    assert_contains(refusal(mistimed, start()), "two different ticks");
    sw_sim *cramped = start();
    ((zoo *)sw_sim_state(cramped))->mark_room = 0;
    assert_contains(refusal(save, cramped), "state.marks: has 1 items, and there is room for 0");

    sw_sim *sim = start_changed();
    ((zoo *)sw_sim_state(sim))->pets[0].mood = 4;
    sw_error error = {0};
    assert_null(sw_savegame_take(test_arena(), sim, NULL, &error));
    assert_contains(error.message, "state.pets[0]: mood cannot be 4");
    assert_null(sw_savegame_take(test_arena(), start_other(NULL), NULL, &error));
    assert_contains(error.message, "no description");
}

TEST(every_cut_and_every_changed_byte_is_refused_with_a_cause)
{
    sw_bytes file = sw_savegame_encode(take(start_changed()), test_arena());
    const size_t magic = 8;
    const size_t version = 4;
    for (size_t at = 0; at < file.size; at++) {
        sw_error error = {0};
        assert_null(sw_savegame_decode(test_arena(), (sw_bytes){file.data, at}, "a", &error));
        assert_contains(error.message, at < magic ? "a: is not a saved run" : "a: is ");
        file.data[at] ^= 0x10;
        assert_null(sw_savegame_decode(test_arena(), file, "a", &error));
        assert_contains(error.message, at < magic             ? "a: is not a saved run"
                                       : at < magic + version ? "update the program"
                                                              : "a: is damaged: ");
        file.data[at] ^= 0x10;
    }
}

TEST(a_full_setup_lasts_through_a_save_and_the_replay_that_begins_from_it)
{
    sw_setup setup = {.seed = 9};
    for (int i = 0; i < SW_MAX_PARAMETERS; i++) {
        assert_true(sw_setup_set(&setup, sw_arena_format(test_arena(), "item_%d", i), i));
    }
    sw_sim *sim = start_with(&zoo_mode, BEASTS, setup);
    sw_command command = {.forward = 3};
    sw_sim_tick(sim, &command);
    const sw_savegame *save = take(sim);
    assert_near(sw_setup_get(&save->setup, "item_1000", 0), 1000, 0);

    sw_error error = {0};
    const char *path = test_scratch("a.replay");
    sw_recorder *recorder = sw_recorder_create(test_arena(), sim, save, path, &error);
    assert_ok(recorder &&
                  sw_recorder_tick(recorder, &command, sw_sim_tick(sim, &command), &error) &&
                  sw_recorder_finish(recorder, &error),
              &error);
    sw_replay *replay = sw_replay_open(test_arena(), path, &error);
    assert_ok(replay, &error);
    assert_near(sw_setup_get(&sw_replay_describe(replay)->setup, "item_1000", 0), 1000, 0);
    assert_int_equal(sw_replay_verify(replay, &zoo_mode, sw_sim_content(start()), 9, &error),
                     SW_VERDICT_PROVED);
}

TEST_MAIN(RUN(every_shape_is_hashed_saved_and_compared),
          RUN(a_load_points_into_its_own_run_and_goes_on_alike),
          RUN(what_only_shows_is_saved_but_not_hashed_and_unused_room_is_neither),
          RUN(a_later_release_takes_fields_and_content_by_name),
          RUN(what_does_not_fit_is_refused_with_its_place),
          RUN(every_cut_and_every_changed_byte_is_refused_with_a_cause),
          RUN(a_full_setup_lasts_through_a_save_and_the_replay_that_begins_from_it))
