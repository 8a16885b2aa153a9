#include "support/test.h"

#include <unistd.h>

#include <swarf/hash.h>
#include <swarf/names.h>
#include <swarf/random.h>

#include "core/options.h"

static char released[8];

static void note_release(void *letter)
{
    released[strlen(released)] = *(char *)letter;
}

TEST(an_arena_ends_what_it_owns_newest_first)
{
    static char letters[] = "abcd";
    sw_arena *arena = sw_arena_create(NULL);
    sw_arena_defer(arena, note_release, &letters[0]);
    sw_arena_defer(sw_arena_create(arena), note_release, &letters[1]);
    sw_arena *early = sw_arena_create(arena);
    sw_arena_defer(early, note_release, &letters[2]);
    sw_arena_defer(arena, note_release, &letters[3]);
    sw_arena_destroy(early);
    sw_arena_destroy(arena);
    assert_string_equal(released, "cdba");
}

TEST(memory_is_zeroed_and_aligned_also_after_a_reset)
{
    sw_arena *arena = sw_arena_create(test_arena());
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < 400; i++) {
        int size = 1 + sw_random_index(&random, i % 7 ? 300 : 40000);
        uint8_t *bytes = SW_ARRAY(arena, uint8_t, size);
        assert_int_equal((uintptr_t)bytes % 32, 0);
        assert_true(bytes[0] == 0 && memcmp(bytes, bytes + 1, (size_t)size - 1) == 0);
        memset(bytes, 0xff, (size_t)size);
        if (i % 50 == 0) {
            sw_arena_reset(arena);
            assert_int_equal(sw_arena_used(arena), 0);
        }
    }
}

TEST(names_survive_the_table_growing)
{
    sw_names *names = sw_names_create(test_arena());
    static int values[500];
    for (int i = 0; i < 500; i++) {
        sw_names_set(names, sw_arena_format(test_arena(), "name %d", i), &values[i]);
    }
    for (int i = 0; i < 500; i++) {
        assert_ptr_equal(sw_names_get(names, sw_arena_format(test_arena(), "name %d", i)),
                         &values[i]);
    }
    assert_null(sw_names_get(names, "name 500"));
}

TEST(any_flipped_bit_changes_the_hash)
{
    uint8_t bytes[21] = {0};
    sw_hash plain = {0};
    sw_hash_bytes(&plain, bytes, sizeof bytes);
    for (int bit = 0; bit < 8 * SW_COUNT(bytes); bit++) {
        sw_hash changed = {0};
        bytes[bit / 8] = (uint8_t)(1 << bit % 8);
        sw_hash_bytes(&changed, bytes, sizeof bytes);
        bytes[bit / 8] = 0;
        assert_int_not_equal(changed.value, plain.value);
    }
}

TEST(facing_and_looking_agree_with_the_forward_vector)
{
    sw_random random = sw_random_seed(2);
    for (int i = 0; i < 200; i++) {
        sw_vec3 way = sw_random_direction(&random);
        sw_quat facing = sw_quat_facing(sw_vec3_yaw(way), sw_vec3_pitch(way));
        assert_vec3_near(glms_quat_rotatev(facing, sw_v3(0, 0, 1)), way, 1e-4);
        assert_vec3_near(glms_quat_rotatev(facing, sw_v3(-1, 0, 0)),
                         sw_vec3_right(sw_vec3_yaw(way)), 1e-4);
        assert_near(fabsf(glms_quat_dot(facing, sw_quat_look(way, sw_v3(0, 1, 0)))), 1, 1e-4);
        assert_between(glms_vec3_angle(sw_random_cone(&random, way, 0.2f), way), 0, 0.201);
    }
}

TEST(writing_replaces_a_file_through_a_link_and_names_what_fails)
{
    const char *real = test_write("deep/er/real.txt", "old");
    assert_int_equal(symlink(real, test_scratch("link.txt")), 0);
    test_write("link.txt", "new");
    assert_string_equal(sw_file_read_text(test_arena(), real, 10, NULL), "new");
    sw_error error = {0};
    assert_false(sw_file_write(test_scratch("link.txt/under"), "x", 1, &error));
    assert_contains(error.message, "link.txt/under");
    assert_null(sw_file_read_text(test_arena(), real, 2, &error));
    assert_contains(error.message, "the limit is 2");
}

static bool parse(const char *first, const char *second, float *speed, sw_error *error)
{
    int lives = 0;
    const sw_option options[] = {
        {.name = "--speed", .number = speed, .min = 0.1, .max = 5},
        {.name = "--lives", .integer = &lives, .min = 1, .max = 99},
    };
    const char *arguments[] = {first, second};
    return sw_options_parse(test_arena(), options, 2, (sw_texts){arguments, second ? 2 : 1}, NULL,
                            error);
}

TEST(options_take_decimal_commas_and_refuse_nonsense)
{
    float speed = 0;
    sw_error error = {0};
    assert_ok(parse("--speed=1,5", NULL, &speed, &error), &error);
    assert_near(speed, 1.5, 0);
    const char *bad[] = {"0", "-1", "1e9", "nan", "inf", "fast", "", "1.2x", "0x2"};
    for (int i = 0; i < SW_COUNT(bad); i++) {
        assert_false(parse("--speed", bad[i], &speed, &error));
        assert_contains(error.message, "--speed must be a number from 0.1 to 5");
    }
    assert_false(parse("--lives", "10.000", &speed, &error));
    assert_false(parse("--sped", "1", &speed, &error));
    assert_contains(error.message, "did you mean --speed?");
}

TEST_MAIN(RUN(an_arena_ends_what_it_owns_newest_first),
          RUN(memory_is_zeroed_and_aligned_also_after_a_reset),
          RUN(names_survive_the_table_growing), RUN(any_flipped_bit_changes_the_hash),
          RUN(facing_and_looking_agree_with_the_forward_vector),
          RUN(writing_replaces_a_file_through_a_link_and_names_what_fails),
          RUN(options_take_decimal_commas_and_refuse_nonsense))
