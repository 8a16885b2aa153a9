#include "support/test.h"

#include <swarf/content.h>
#include <swarf/replay.h>

#include "sim/replay/reader.h"

enum {
    TICKS = 400,
    WALKERS = 30
};

/* A mode that uses every part of a snapshot, and whose one rule is a number in a file. */
typedef struct parade {
    sw_sim *sim;
    float pace;
    sw_vec3 position;
    int score;
    uint32_t noise;
} parade;

SW_SCHEMA(parade_schema, parade, SW_FIELD(parade, pace, SW_FLOAT));

/* The tick at which the rules cheat, or zero. */
static uint32_t cheat_tick;

static void *create(sw_sim *sim, sw_error *error)
{
    parade *self = sw_content_json(sw_sim_content(sim), sw_sim_arena(sim), "parade.json",
                                   &parade_schema, NULL, error);
    self->sim = sim;
    return self;
}

static void tick(void *state, const sw_command *command)
{
    parade *self = state;
    self->position =
        sw_vec3_along(self->position, sw_command_move(command, 0), self->pace * SW_TICK);
    self->noise =
        sw_random_bits(sw_sim_random(self->sim)) + (sw_sim_ticks(self->sim) + 1 == cheat_tick);
    if (sw_sim_ticks(self->sim) % 50 == 49) {
        sw_sim_emit(self->sim, &(sw_event){.name = "point",
                                           .position = self->position,
                                           .value = (float)++self->score,
                                           .text = "\xc3\xa9"});
    }
}

static sw_vec3 walker_at(int index, double tick)
{
    return sw_v3((float)index, 0, (float)(tick * 0.05));
}

static void snapshot(const void *state, sw_snapshot *out)
{
    static const char *const clips[] = {"walk"};
    const parade *self = state;
    out->level = "levels/street";
    out->focus.position = self->position;
    out->focus.zoom = sw_nonzero(0);
    out->focus.roll = 0.5f;
    out->focus.choosing = true;
    for (uint32_t id = out->tick / 20 + 3; id > out->tick / 20; id--) {
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = id,
                             .model = "models/drum",
                             .position = self->position,
                             .rotation = sw_quat_facing((float)id, 0),
                             .scale = glms_vec3_fill(sw_nonzero(0)),
                             .base = {"beat", (float)out->tick * SW_TICK, true, sw_nonzero(0)}});
        sw_snapshot_add_joint_pose(
            out, &(sw_joint_pose){.joint = "stick", .position = sw_v3((float)id, 0, 0)});
    }
    sw_snapshot_add_actor(out,
                          &(sw_actor){1000, "levels/street", .object = "gate",
                                      .material = "materials/rust", .sound = "creak",
                                      .sound_pitch = 2, .base = {"gait", .speed = 3, .bearing = -1},
                                      .layers[1] = {{"sway", 0.5f}, "hinge", 0.4f, true}});
    sw_snapshot_add_value(out, 0, &(sw_actor_value){SW_VALUE_PARAMETER, "rust", {1, 2, 3, 4}});
    sw_snapshot_add_value(out, out->tick / 20 + 1, &(sw_actor_value){SW_VALUE_MORPH, "dent", {1}});
    sw_snapshot_add_value(out, out->tick / 20 + 1,
                          &(sw_actor_value){SW_VALUE_MORPH, "dent", {0.5f}});
    sw_snapshot_add_screen_effect(out, "screen/blur", 0.25f);
    sw_snapshot_add_light(out, &(sw_light){.range = 5});
    sw_snapshot_add_titled_gauge(out, "score", self->score, 100, "Score");
    sw_crowd_member *members = sw_snapshot_add_crowd(
        out,
        &(sw_crowd){.model = "models/walker", .clips = clips, .clip_count = 1, .count = WALKERS});
    for (int i = 0; i < WALKERS; i++) {
        int index = (i + (int)out->tick) % WALKERS;
        members[i] =
            (sw_crowd_member){.position = walker_at(index, out->tick), .id = (uint32_t)index + 1};
    }
    static const char *const with_rest[] = {NULL, "wave"};
    sw_crowd bollards = {.model = "models/bollard", .count = 1};
    sw_crowd onlookers = {"models/walker", with_rest, SW_COUNT(with_rest), .count = 1};
    *sw_snapshot_add_crowd(out, &bollards) = (sw_crowd_member){.id = 1};
    *sw_snapshot_add_crowd(out, &onlookers) = (sw_crowd_member){.id = 1, .clip = 1};
}

static sw_status status(const void *state)
{
    const parade *self = state;
    return (sw_status){.score = self->score, .player = self->position};
}

static void hash(const void *state, sw_state_hash *out)
{
    SW_HASH(sw_state_hash_part(out, "drums"), ((const parade *)state)->noise);
}

static const sw_mode mode = {"parade", 1, create, tick, snapshot, status, hash};

static sw_content *content_with_pace(int pace)
{
    test_write("content/parade.json", sw_arena_format(test_arena(), "{\"pace\": %d}", pace));
    return sw_content_create(test_arena(), &(sw_content_desc){.folder = test_scratch("content")},
                             NULL);
}

/* Records a run, noting where the player was after each tick. Returns the file's bytes. */
static sw_bytes record(bool finish, sw_vec3 *path)
{
    sw_error error = {0};
    sw_setup setup = {.seed = 5};
    sw_setup_set(&setup, "speed", 1.2);
    sw_sim *sim = sw_sim_create(
        test_arena(),
        &(sw_sim_desc){&mode, sw_content_track(content_with_pace(6), test_arena()), setup}, &error);
    sw_recorder *recorder =
        sw_recorder_create(test_arena(), sim, NULL, test_scratch("run.replay"), &error);
    assert_ok(recorder, &error);
    for (int i = 1; i <= TICKS; i++) {
        sw_command command = {.right = (int8_t)(i / 30 * 37), .forward = 90};
        assert_ok(sw_recorder_tick(recorder, &command, sw_sim_tick(sim, &command), &error), &error);
        if (path) {
            path[i] = sw_sim_status(sim).player;
        }
    }
    assert_ok(!finish || sw_recorder_finish(recorder, &error), &error);
    sw_bytes bytes;
    assert_true(
        sw_file_read(test_arena(), test_scratch("run.replay"), SW_REPLAY_MAX_FILE, &bytes, NULL));
    return bytes;
}

static sw_replay *decode(sw_bytes bytes)
{
    sw_error error = {0};
    sw_replay *replay = sw_replay_decode(test_arena(), bytes, "run.replay", &error);
    assert_ok(replay, &error);
    return replay;
}

TEST(any_moment_shows_what_was_there_in_any_order)
{
    sw_vec3 path[TICKS + 1];
    sw_replay *replay = decode(record(true, path));
    assert_true(sw_setup_get(&sw_replay_describe(replay)->setup, "speed", 0) == 1.2);
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < 300; i++) {
        int at = i < 2 ? 1 + i * (TICKS - 1) : 1 + sw_random_index(&random, TICKS);
        sw_replay_moment moment;
        assert_true(sw_replay_show(replay, at, &moment, NULL));
        const sw_snapshot *now = moment.current;
        assert_vec3_near(
            glms_vec3_lerp(moment.previous->focus.position, now->focus.position, moment.fraction),
            path[at], 0.06);
        assert_string_equal(now->level, "levels/street");
        assert_int_equal(now->actor_count, 4);
        const sw_actor *last = &now->actors[2];
        assert_int_equal(last->id, now->tick / 20 + 1);
        assert_vec3_near(last->position, path[now->tick], 0.003);
        assert_near(last->base.time, now->tick * SW_TICK, 0.003);
        assert_near(now->joint_poses[last->first_joint_pose].position.x, last->id, 0.003);
        assert_int_equal(sw_snapshot_value(now, "score"), now->tick / 50);
        assert_int_equal(now->crowds[0].count, WALKERS);
        assert_vec3_near(now->crowds[0].members[7].position, walker_at(7, at), 0.02);

        sw_events events;
        assert_true(sw_replay_events(replay, (uint32_t)at, &events, NULL));
        assert_int_equal(events.count, at % 50 == 0);
        assert_true(events.count == 0 || strcmp(events.items[0].text, "\xc3\xa9") == 0);
    }
}

TEST(layers_values_and_screen_effects_are_kept_with_their_actors)
{
    sw_replay_moment moment;
    assert_true(sw_replay_show(decode(record(true, NULL)), 200, &moment, NULL));
    const sw_snapshot *now = moment.current;
    const sw_actor *drum = &now->actors[2];
    const sw_actor *gate = &now->actors[3];
    assert_true(now->actors[1].value_count == 0 && drum->value_count == 1 &&
                gate->value_count == 1);
    assert_string_equal(now->values[drum->first_value].name, "dent");
    assert_near(now->values[drum->first_value].numbers[0], 0.5, 0.001);
    assert_int_equal(now->values[gate->first_value].kind, SW_VALUE_PARAMETER);
    assert_near(now->values[gate->first_value].numbers[3], 4, 0.001);
    assert_string_equal(gate->object, "gate");
    assert_string_equal(gate->material, "materials/rust");
    assert_string_equal(gate->sound, "creak");
    assert_true(gate->sound_volume == 0 && gate->sound_pitch == 2);
    assert_true(gate->base.speed == 3 && gate->base.bearing == -1);
    assert_true(!drum->layers[1].playback.clip && !gate->layers[0].playback.clip);
    assert_string_equal(gate->layers[1].joint, "hinge");
    assert_true(gate->layers[1].additive && gate->layers[1].playback.time == 0.5f);
    assert_near(gate->layers[1].weight, 0.4, 0.01);
    assert_int_equal(now->screen_effect_count, 1);
    assert_near(now->screen_effects[0].amount, 0.25, 0.001);
}

TEST(verifying_tells_a_cheat_from_other_rules_and_other_content)
{
    sw_replay *replay = decode(record(true, NULL));
    sw_error error = {0};
    assert_int_equal(sw_replay_verify(replay, &mode, content_with_pace(6), UINT32_MAX, &error),
                     SW_VERDICT_PROVED);
    assert_int_equal(sw_replay_verify(replay, &mode, content_with_pace(7), UINT32_MAX, &error),
                     SW_VERDICT_OTHER_CONTENT);
    sw_mode other = mode;
    other.name = "other";
    assert_int_equal(sw_replay_verify(replay, &other, content_with_pace(6), UINT32_MAX, &error),
                     SW_VERDICT_OTHER_RULES);
    cheat_tick = 222;
    sw_mode newer = mode;
    newer.version++;
    assert_int_equal(sw_replay_verify(replay, &newer, content_with_pace(6), UINT32_MAX, &error),
                     SW_VERDICT_OTHER_RULES);
    assert_contains(error.message, "with older rules (version 1 of parade");
    assert_int_equal(sw_replay_verify(replay, &mode, content_with_pace(6), UINT32_MAX, &error),
                     SW_VERDICT_DIFFERS);
    assert_contains(error.message, "tick 222, in \"drums\"");
    replay->engine_rules = 0;
    assert_int_equal(sw_replay_verify(replay, &mode, content_with_pace(6), UINT32_MAX, &error),
                     SW_VERDICT_OTHER_RULES);
    assert_contains(error.message, "with older rules (of another release of the engine)");
    cheat_tick = 0;
}

TEST(every_changed_byte_is_noticed)
{
    sw_bytes bytes = record(true, NULL);
    sw_arena *scratch = sw_arena_create(test_arena());
    for (size_t at = 0; at < bytes.size; at++) {
        uint8_t change = (uint8_t)(1 << at % 8);
        bytes.data[at] ^= change;
        assert_null(sw_replay_decode(scratch, bytes, "run.replay", NULL));
        bytes.data[at] ^= change;
        sw_arena_reset(scratch);
    }
}

TEST(a_recording_that_was_cut_short_plays_up_to_its_last_seconds)
{
    sw_bytes bytes = record(false, NULL);
    const sw_replay_info *info = sw_replay_describe(decode(bytes));
    assert_false(info->complete);
    assert_between(info->ticks, TICKS - 3 * SW_TICK_RATE, TICKS);
    bytes.size -= 100;
    sw_replay *torn = decode(bytes);
    assert_between(sw_replay_describe(torn)->ticks, 1, info->ticks - 1);
    assert_int_equal(sw_replay_verify(torn, &mode, content_with_pace(6), UINT32_MAX, NULL),
                     SW_VERDICT_PROVED);
}

/* Returns how many ticks of a file play, or zero if it is refused. */
static uint32_t ticks_in(sw_bytes bytes)
{
    sw_arena *scratch = sw_arena_create(test_arena());
    const sw_replay *replay = sw_replay_decode(scratch, bytes, "run.replay", NULL);
    uint32_t ticks = replay ? sw_replay_describe(replay)->ticks : 0;
    sw_arena_destroy(scratch);
    return ticks;
}

TEST(zeros_after_a_cut_change_nothing)
{
    enum {
        PADDING = 4096,
        EVERY_BYTE = 100, /* of the end, which covers each field of a chunk */
        STRIDE = 97
    };
    sw_bytes whole = record(true, NULL);
    sw_bytes padded = {SW_ARRAY(test_arena(), uint8_t, whole.size + PADDING), whole.size + PADDING};
    memcpy(padded.data, whole.data, whole.size);
    assert_true(sw_replay_describe(decode(padded))->complete);
    int played = 0;
    for (size_t cut = whole.size; cut > STRIDE; cut -= whole.size - cut < EVERY_BYTE ? 1 : STRIDE) {
        memset(padded.data + cut, 0, whole.size - cut);
        uint32_t ticks = ticks_in((sw_bytes){whole.data, cut});
        assert_true(ticks_in(padded) >= ticks);
        played += ticks > 0 && ticks < TICKS;
    }
    assert_true(played > 0);

    /* Zeros with more after them are damage. */
    memset(whole.data + whole.size / 2, 0, STRIDE);
    assert_int_equal(ticks_in(whole), 0);
}

TEST(what_is_next_to_zero_does_not_turn_into_a_default)
{
    sw_replay_moment moment;
    assert_true(sw_replay_show(decode(record(true, NULL)), 99, &moment, NULL));
    const sw_actor *drum = &moment.current->actors[0];
    assert_between(sw_float_or(moment.current->focus.zoom, 1), 0, 0.005);
    assert_true(moment.current->focus.choosing && moment.current->focus.roll == 0.5f);
    assert_between(sw_float_or(drum->base.fade, 1), 0, 0.005);
    assert_between(sw_float_or(drum->scale.x, 1), 0, 0.005);
    assert_true(drum->upper.fade == 0);
}

TEST(crowds_in_the_rest_pose_are_shown_too)
{
    sw_replay_moment moment;
    assert_true(sw_replay_show(decode(record(true, NULL)), 99.5, &moment, NULL));
    assert_int_equal(moment.current->crowd_count, 3);
    assert_string_equal(moment.current->crowds[1].model, "models/bollard");
    const sw_crowd *onlookers = &moment.current->crowds[2];
    assert_string_equal(onlookers->clips[onlookers->members[0].clip], "wave");
}

TEST(nothing_happens_outside_a_replay)
{
    sw_replay *replay = decode(record(true, NULL));
    const uint32_t ticks[] = {0, TICKS, TICKS + 1, UINT32_MAX};
    for (int i = 0; i < SW_COUNT(ticks); i++) {
        sw_events events;
        assert_true(sw_replay_events(replay, ticks[i], &events, NULL));
        assert_int_equal(events.count, ticks[i] == TICKS);
    }
}

TEST(a_setup_takes_no_value_that_would_spoil_its_replay)
{
    sw_setup setup = {0};
    assert_false(sw_setup_set(&setup, "speed", NAN));
    assert_false(sw_setup_set(&setup, "speed", INFINITY));
    assert_int_equal(setup.parameter_count, 0);
}

TEST_MAIN(RUN(any_moment_shows_what_was_there_in_any_order),
          RUN(layers_values_and_screen_effects_are_kept_with_their_actors),
          RUN(verifying_tells_a_cheat_from_other_rules_and_other_content),
          RUN(every_changed_byte_is_noticed), RUN(zeros_after_a_cut_change_nothing),
          RUN(a_recording_that_was_cut_short_plays_up_to_its_last_seconds),
          RUN(what_is_next_to_zero_does_not_turn_into_a_default),
          RUN(crowds_in_the_rest_pose_are_shown_too), RUN(nothing_happens_outside_a_replay),
          RUN(a_setup_takes_no_value_that_would_spoil_its_replay))
