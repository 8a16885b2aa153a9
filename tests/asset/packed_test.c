/* What the cooker's compression keeps, and what the loader makes of damaged files. */
#include "support/test.h"

#include <stdlib.h>

#include <swarf/content.h>
#include <swarf/random.h>

#include "asset/formats.h"
#include "asset/model/packed.h"

enum {
    SIDE = 48
};

static sw_bytes read_file(const char *path)
{
    sw_bytes bytes = {0};
    sw_error error = {0};
    assert_ok(sw_file_read(test_arena(), path, SW_MODEL_MAX_FILE, &bytes, &error), &error);
    return bytes;
}

static sw_bytes fixture(const char *name)
{
    return read_file(test_source(sw_arena_format(test_arena(), "tests/fixtures/models/%s", name)));
}

static void copy_fixture(const char *name, const char *to)
{
    sw_bytes bytes = fixture(name);
    assert_true(sw_file_write(test_scratch(to), bytes.data, bytes.size, NULL));
}

static sw_model *decode(sw_bytes bytes)
{
    sw_error error = {0};
    sw_model *model = sw_model_decode(test_arena(), bytes, "a.model", &error);
    assert_ok(model, &error);
    return model;
}

/* Cooks the scratch folder "in", and returns one of its models. */
static sw_bytes cook(const char *name)
{
    const char *command =
        sw_arena_format(test_arena(), "'%s' cook -q '%s' -o '%s'", test_build("bin/swarf"),
                        test_scratch("in"), test_scratch("out"));
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
    return read_file(test_scratch(sw_arena_format(test_arena(), "out/%s.model", name)));
}

static sw_packed parts_of(sw_bytes bytes)
{
    sw_packed packed = {0};
    sw_archive archive = {.data = bytes.data, .size = bytes.size, .arena = test_arena()};
    sw_archive_packed(&archive, &packed);
    assert_false(archive.failed);
    return packed;
}

static void assert_same_pixels(const sw_image *a, const sw_image *b)
{
    assert_true(a->width == b->width && a->height == b->height);
    assert_memory_equal(a->pixels, b->pixels, 4 * (size_t)a->width * (size_t)a->height);
}

/* lift_1.model is lift.gltf as version 1 cooked it, and lift_2.model the first of format 2. */
TEST(both_formats_hold_the_same_but_for_the_rounding)
{
    sw_model *plain = decode(fixture("lift_1.model"));
    const sw_model *packed = decode(fixture("lift_2.model"));
    assert_true(plain->clip_count && plain->entity_count && plain->collider_count &&
                plain->texture_count && plain->light_map.width && plain->vertex_count);
    assert_int_equal(packed->vertex_count, plain->vertex_count);
    for (int i = 0; i < plain->vertex_count; i++) {
        sw_model_vertex *exact = &plain->vertices[i];
        const sw_model_vertex *rounded = &packed->vertices[i];
        assert_vec3_near(rounded->normal, exact->normal, 0.002);
        assert_near(glms_vec2_distance(rounded->uv, exact->uv), 0, 1.1e-5);
        assert_near(glms_vec2_distance(rounded->light_uv, exact->light_uv), 0, 1.1e-5);
        exact->normal = rounded->normal;
        exact->uv = rounded->uv;
        exact->light_uv = rounded->light_uv;
    }
    sw_bytes wanted = sw_model_encode(test_arena(), plain);
    sw_bytes got = sw_model_encode(test_arena(), packed);
    assert_int_equal(got.size, wanted.size);
    assert_memory_equal(got.data, wanted.data, got.size);
}

static float hill(int x, int z)
{
    return (float)(x * x + 3 * z) / 1024;
}

static void write_hill(void)
{
    test_write("in/hill.mtl", "newmtl a\nmap_Kd paint.png\n");
    FILE *file = fopen(test_write("in/hill.obj", "mtllib hill.mtl\nusemtl a\nvn 0 1 0\n"), "a");
    for (int i = 0; i < SIDE * SIDE; i++) {
        fprintf(file, "v %d %.10f %d\nvt %f %f\n", i / SIDE, hill(i / SIDE, i % SIDE), i % SIDE,
                i * 0.0004, i * 0.0003);
        if (i > SIDE && i % SIDE > 0) {
            fprintf(file, "f %d/%d/1 %d/%d/1 %d/%d/1\n", i + 1, i + 1, i, i, i - SIDE, i - SIDE);
        }
    }
    fclose(file);
}

TEST(positions_and_pixels_stay_exact_through_every_codec)
{
    write_hill();
    /* Clear pixels have colours too, which filtering shows. */
    sw_image paint = sw_image_create(test_arena(), SIDE, SIDE);
    sw_random random = sw_random_seed(1);
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        paint.pixels[i] = (uint8_t)(85 * sw_random_index(&random, 4));
    }
    assert_true(sw_image_save(&paint, test_scratch("in/paint.png"), NULL));

    sw_bytes bytes = cook("hill");
    const sw_model *model = decode(bytes);
    assert_same_pixels(&model->textures[0].image, &paint);
    for (int i = 0; i < model->meshes[0].lods[0].count; i++) {
        sw_vec3 at = model->vertices[model->indices[i]].position;
        assert_near(at.y, hill((int)at.x, (int)at.z), 0);
    }
    assert_true(bytes.size < sw_model_encode(test_arena(), model).size / 5);
    sw_packed packed = parts_of(bytes);
    unsigned codecs = 0;
    for (int i = 0; i < packed.count; i++) {
        codecs |= 1u << packed.parts[i].codec;
    }
    assert_int_equal(codecs, (2u << SW_CODEC_PICTURE) - 1);
}

TEST(the_hash_follows_what_a_model_holds)
{
    copy_fixture("lift.gltf", "in/lift.gltf");
    copy_fixture("paint.png", "in/paint.png");
    uint64_t first = decode(cook("lift"))->hash;
    copy_fixture("lift.light.png", "in/lift.light.png");
    assert_true(decode(cook("lift"))->hash != first);
    remove(test_scratch("in/lift.light.png"));
    assert_true(decode(cook("lift"))->hash == first);
}

TEST(a_webp_file_serves_as_a_picture_a_texture_or_a_light_map)
{
    copy_fixture("lift.gltf", "in/lift.gltf");
    copy_fixture("green.webp", "in/paint.webp");
    copy_fixture("green.webp", "in/lift.light.webp");
    const sw_model *model = decode(cook("lift"));
    sw_content *content =
        sw_content_create(test_arena(), &(sw_content_desc){"tests", test_scratch("out")}, NULL);
    const sw_image *green = sw_content_image(content, "paint.png", NULL);
    assert_non_null(green);
    assert_near(sw_image_pixel(green, 15, 7)[1], 200, 3);
    assert_same_pixels(&model->textures[0].image, green);
    assert_same_pixels(&model->light_map, green);
    assert_string_equal(sw_content_list(content, test_arena(), "", "paint.png").items[0],
                        "paint.png");
    assert_false(sw_content_exists(content, "lift.light.png"));

    sw_bytes cut = fixture("green.webp");
    for (cut.size -= 2; cut.size > 0; cut.size--) {
        sw_error error = {0};
        assert_false(sw_image_decode(test_arena(), cut, "cut.webp", &(sw_image){0}, &error));
        assert_contains(error.message, "cut.webp: ");
    }
}

/* Under the sanitizers, this shows that no part is read or written past its end. */
TEST(damage_is_refused_or_harmless)
{
    static const uint32_t words[] = {0, 1, 2, 3, 255, 65536, 3000000, 0x7fffffff, 0xffffffff};
    sw_bytes bytes = fixture("lift_2.model");
    uint64_t hash = decode(bytes)->hash;
    sw_arena *scratch = sw_arena_create(test_arena());
    for (size_t at = 0; at < bytes.size; at += sizeof *words) {
        assert_null(sw_model_decode(scratch, (sw_bytes){bytes.data, at}, "cut", NULL));
        for (int i = 0; i < SW_COUNT(words); i++) {
            sw_arena_reset(scratch);
            sw_bytes changed = {sw_arena_copy(scratch, bytes.data, bytes.size), bytes.size};
            memcpy(changed.data + at, &words[i], sizeof *words);
            sw_error error = {0};
            const sw_model *model = sw_model_decode(scratch, changed, "changed", &error);
            assert_true(model ? model->hash == hash : strstr(error.message, "changed: ") != NULL);
        }
    }
}

/* A checksum stops none of these: each frame is whole, and only in the wrong place. */
TEST(no_part_can_pass_for_another_and_do_harm)
{
    sw_bytes bytes = fixture("lift_2.model");
    int count = parts_of(bytes).count;
    for (int i = 0; i < count * count; i++) {
        sw_packed packed = parts_of(bytes);
        packed.parts[i / count] = packed.parts[i % count];
        sw_archive archive = {SW_ARRAY(test_arena(), uint8_t, 2 * bytes.size), 2 * bytes.size};
        sw_archive_packed(&archive, &packed);
        const sw_model *model =
            sw_model_decode(test_arena(), (sw_bytes){archive.data, archive.at}, "mixed", NULL);
        assert_true(model || i / count != i % count);
        /* This reads all that the model points to. */
        assert_true(!model || decode(sw_model_encode(test_arena(), model)));
    }
}

TEST_MAIN(RUN(both_formats_hold_the_same_but_for_the_rounding),
          RUN(positions_and_pixels_stay_exact_through_every_codec),
          RUN(the_hash_follows_what_a_model_holds),
          RUN(a_webp_file_serves_as_a_picture_a_texture_or_a_light_map),
          RUN(damage_is_refused_or_harmless), RUN(no_part_can_pass_for_another_and_do_harm))
