#include "support/test.h"

#include "asset/formats.h"
#include "asset/sample.h"

TEST(a_model_survives_its_file)
{
    sw_model *built = sample_model(test_arena());
    sw_bytes bytes = sw_model_encode(test_arena(), built);
    sw_error error = {0};
    assert_ok(sw_file_write(test_scratch("a.model"), bytes.data, bytes.size, &error), &error);
    sw_model *loaded = sw_model_load(test_arena(), test_scratch("a.model"), &error);
    assert_ok(loaded, &error);
    assert_near(sample_use(loaded), sample_use(built), 0);
    sw_bytes again = sw_model_encode(test_arena(), loaded);
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.data, bytes.data, bytes.size);
}

TEST(every_shorter_file_is_refused)
{
    sw_bytes bytes = sw_model_encode(test_arena(), sample_model(test_arena()));
    for (size_t size = 0; size < bytes.size; size++) {
        sw_error error = {0};
        assert_null(
            sw_model_decode(test_arena(), (sw_bytes){bytes.data, size}, "cut.model", &error));
        assert_contains(error.message, "cut.model: ");
    }
}

TEST(another_version_asks_to_be_cooked_again)
{
    sw_bytes bytes = sw_model_encode(test_arena(), sample_model(test_arena()));
    bytes.data[strlen("SWARFMDL")] = 4;
    sw_error error = {0};
    assert_null(sw_model_decode(test_arena(), bytes, "new.model", &error));
    assert_contains(error.message, "has format 4");
    assert_contains(error.message, "cook it again");
}

/* Under the sanitizers, this shows that whatever is accepted is safe to use. */
TEST(no_word_can_crash_the_loader_or_swell_it)
{
    static const uint32_t words[] = {0,     1,          2,          3,          4,         255,
                                     65536, 0x7fc00000, 0x7fffffff, 0x80000000, 0xffffffff};
    sw_bytes bytes = sw_model_encode(test_arena(), sample_model(test_arena()));
    sw_arena *scratch = sw_arena_create(test_arena());
    int refused = 0;
    for (size_t at = 0; at < bytes.size; at += sizeof *words) {
        for (int i = 0; i < SW_COUNT(words); i++) {
            sw_arena_reset(scratch);
            sw_bytes changed = {sw_arena_copy(scratch, bytes.data, bytes.size), bytes.size};
            memcpy(changed.data + at, &words[i], sizeof *words);
            sw_model *model = sw_model_decode(scratch, changed, "changed", NULL);
            refused += !model;
            assert_true(!model || !isnan(sample_use(model)));
            assert_true(sw_arena_used(scratch) < 10 * bytes.size);
        }
    }
    assert_true(refused > (int)bytes.size / 4);
}

#define assert_refused(change, words)                 \
    do {                                              \
        sw_model *model = sample_model(test_arena()); \
        sw_error error = {0};                         \
        change;                                       \
        assert_false(sw_model_check(model, &error));  \
        assert_contains(error.message, words);        \
    } while (0)

TEST(faults_are_named)
{
    assert_refused(model->indices[1] = 3, "corners do not exist");
    assert_refused(model->vertices[2].position.y = NAN, "vertex 2 has a number");
    assert_refused(model->vertices[0].weights[1] = 9, "weights that do not add up");
    assert_refused(model->vertices[0].joints[3] = 3, "joint that does not exist");
    assert_refused(model->joints[0].parent = 1, "joint \"base\" is out of place");
    assert_refused(model->joints[1].descendants = 1, "joint \"arm\" is out of place");
    assert_refused(model->clips[0].tracks[0].times[0] = 2,
                   "clip \"Rig|Swing\" has keys out of order");
    assert_refused(model->meshes[0].lods[3].count = 6, "mesh \"body\"");
    assert_refused(model->colliders[0].volume.point_count = 2, "collider \"Floor\"");
    assert_refused(model->materials[0].maps[SW_MAP_NORMAL].uv_set = 2, "material \"paint\"");
    assert_refused(model->morphs[0].deltas[1].vertex = 3, "morph \"smile\" moves vertices");
    assert_refused(model->clips[0].morph_tracks[0].joint = 1, "has a track with no joint");
    assert_refused(model->clips[0].events[0].time = 2, "has events");
    assert_refused(model->pieces[0].part = 1, "piece 0");
    assert_refused(model->tangent_count = 2, "tangents");
    assert_refused(model->humanoid[SW_ROLE_TOE_R] = 3, "gives a role");
    assert_refused(model->navmesh.polygon_sizes[0] = 4, "navmesh");
}

TEST(things_are_found_by_name)
{
    const sw_model *model = sample_model(test_arena());
    assert_int_equal(sw_model_find_joint(model, "arm"), 1);
    assert_int_equal(sw_model_find_joint(model, NULL), -1);
    assert_ptr_equal(sw_model_find_clip(model, "swing"), model->clips);
    assert_null(sw_model_find_clip(model, "wing"));
    const sw_model_entity *gate = sw_model_next_entity(model, "Trigger", NULL);
    assert_ptr_equal(gate, sw_model_find_entity(model, "Gate"));
    assert_null(sw_model_next_entity(model, "trigger", gate));
}

TEST(properties_are_read_as_what_they_spell)
{
    sw_properties properties = sample_model(test_arena())->entities[0].properties;
    assert_near(sw_properties_number(properties, "lives", 0), 3, 0);
    assert_near(sw_properties_number(properties, "speed", 0), 2.5, 0);
    assert_near(sw_properties_number(properties, "goal", 7), 7, 0);
    assert_string_equal(sw_properties_text(properties, "lives", ""), "3");
    assert_string_equal(sw_properties_text(properties, "absent", "none"), "none");
    assert_vec3_near(sw_properties_vector(properties, "goal", sw_v3(0, 0, 0)), sw_v3(1, 2, -3), 0);
}

TEST(volumes_turn_with_their_rotation)
{
    sw_volume volume = sample_model(test_arena())->entities[0].volume;
    assert_true(sw_volume_contains(&volume, sw_v3(7.9f, 0, 0)));
    assert_false(sw_volume_contains(&volume, sw_v3(5, 0, 1.1f)));
    volume = (sw_volume){SW_VOLUME_CAPSULE, .rotation = sw_quat_facing(0, SW_PI / 2), .radius = 1,
                         .half_height = 2};
    assert_true(sw_volume_contains(&volume, sw_v3(0, 0, 2.9f)));
    assert_false(sw_volume_contains(&volume, sw_v3(0, 0.9f, 2.9f)));
}

TEST_MAIN(RUN(a_model_survives_its_file), RUN(every_shorter_file_is_refused),
          RUN(another_version_asks_to_be_cooked_again),
          RUN(no_word_can_crash_the_loader_or_swell_it), RUN(faults_are_named),
          RUN(things_are_found_by_name), RUN(properties_are_read_as_what_they_spell),
          RUN(volumes_turn_with_their_rotation))
