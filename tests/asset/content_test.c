#include "support/test.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#include "asset/content/audit.h"
#include "asset/content/registry.h"
#include "asset/formats.h"
#include "core/output.h"

typedef struct tuning {
    int speed;
} tuning;

SW_SCHEMA(tuning_schema, tuning, SW_FIELD(tuning, speed, SW_INT));

static sw_content *open_with(const char *tool)
{
    sw_error error = {0};
    assert_ok(sw_file_make_folder(test_scratch("base"), &error), &error);
    assert_ok(sw_file_make_folder(test_scratch("mod"), &error), &error);
    sw_content_desc desc = {"tests", test_scratch("base"), test_scratch("mod"), tool};
    sw_content *content = sw_content_create(test_arena(), &desc, &error);
    assert_ok(content, &error);
    return content;
}

static sw_content *open_content(void)
{
    return open_with(test_build("bin/swarf"));
}

static int speed(sw_content *content, const char *name)
{
    sw_error error = {0};
    tuning *read = sw_content_json(content, test_arena(), name, &tuning_schema, NULL, &error);
    assert_ok(read, &error);
    return read->speed;
}

/* Heights of different lengths change the file's size, however coarse the disk's clock is. */
static const char *write_triangle(const char *name, int height)
{
    const char *start = "mtllib paint.mtl\nusemtl a\nv 0 0 0\nv 1 0 0";
    return test_write(name,
                      sw_arena_format(test_arena(), "%s\nv 0 %d 0\nf 1 2 3\n", start, height));
}

static const sw_model *model(sw_content *content, const char *name)
{
    sw_error error = {0};
    const sw_model *loaded = sw_content_model(content, name, &error);
    assert_ok(loaded, &error);
    return loaded;
}

TEST(an_overlay_wins_in_any_letter_case)
{
    test_write("base/rules/a.json", "{\"speed\": 1}");
    test_write("base/rules/b.json", "{\"speed\": 2}");
    test_write("mod/Rules/A.JSON", "\xef\xbb\xbf{\r\n\"speed\": 3}");
    test_write("mod/rules_old/c.json", "{}");
    sw_content *content = open_content();
    assert_int_equal(speed(content, "rules/a.json"), 3);
    assert_int_equal(speed(content, "RULES/b.json"), 2);
    sw_texts names = sw_content_list(content, test_arena(), "rules", ".json");
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "rules/a.json");
    assert_true(sw_content_is_modified(content));
}

TEST(no_name_leads_out_of_the_folders)
{
    const char *names[] = {test_write("outside.json", "{}"),
                           "../outside.json",
                           "rules/../../outside.json",
                           "..\\outside.json",
                           "",
                           "a\nb",
                           NULL};
    test_write("base/rules/a.json", "{}");
    write_triangle("outside.obj", 1);
    sw_content *content = open_content();
    for (int i = 0; i < SW_COUNT(names); i++) {
        sw_error error = {0};
        assert_null(sw_content_path(content, names[i], &error));
        assert_contains(error.message, "content name");
        assert_false(sw_content_exists(content, names[i]));
    }
    assert_null(sw_content_model(content, "../outside", NULL));
}

TEST(a_missing_name_gets_the_nearest_of_its_kind)
{
    write_triangle("base/things/walker.obj", 1);
    test_write("base/things/walkr.json", "{}");
    sw_error error = {0};
    assert_null(sw_content_model(open_content(), "things/walkr", &error));
    assert_contains(error.message, "the nearest name is \"things/walker\"");
}

TEST(a_source_is_cooked_once_until_it_is_stale)
{
    test_write("mod/paint.mtl", "newmtl a\nKd 1 0 0\n");
    write_triangle("mod/thing.obj", 1);
    assert_near(model(open_content(), "thing")->bounds.max.y, 1, 0);
    assert_near(model(open_with(test_scratch("absent")), "thing")->materials[0].color.r, 1, 0);

    test_write("mod/paint.mtl", "newmtl a\nKd 0.5 0 0\n");
    sw_error error = {0};
    assert_null(sw_content_model(open_with(test_scratch("absent")), "thing", &error));
    assert_contains(error.message, "thing.obj: needs cooking: cannot run");
    assert_near(model(open_content(), "thing")->materials[0].color.r, 0.5, 0);
}

TEST(a_damaged_or_unwritable_cache_does_no_harm)
{
    test_write("mod/paint.mtl", "newmtl a\n");
    write_triangle("mod/thing.obj", 1);
    model(open_content(), "thing");
    sw_texts cached = sw_file_list(test_arena(), test_scratch("cache"));
    assert_int_equal(cached.count, 1);
    test_write(sw_arena_format(test_arena(), "cache/%s", cached.items[0]), "SWARF");
    model(open_content(), "thing");

    setenv("XDG_CACHE_HOME", test_write("a file", ""), 1);
    const sw_model *loaded = sw_content_model(open_content(), "thing", NULL);
    setenv("XDG_CACHE_HOME", test_scratch("cache"), 1);
    assert_non_null(loaded);
}

TEST(a_broken_save_keeps_the_last_good_model)
{
    test_write("mod/paint.mtl", "newmtl a\n");
    write_triangle("mod/thing.obj", 1);
    sw_content *content = open_content();
    const sw_model *first = model(content, "thing");
    assert_int_equal(sw_content_poll(content).count, 0);

    test_write("mod/thing.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 99\n");
    sw_content_changes changes = sw_content_poll(content);
    assert_int_equal(changes.count, 1);
    assert_contains(changes.items[0].problem, "thing.obj: ");
    assert_ptr_equal(model(content, "thing"), first);
    assert_int_equal(sw_content_poll(content).count, 0);

    write_triangle("mod/thing.obj", 20);
    assert_null(sw_content_poll(content).items[0].problem);
    assert_near(model(content, "thing")->bounds.max.y, 20, 0);
    assert_near(first->bounds.max.y, 1, 0);

    test_write("mod/paint.mtl", "newmtl a\nKd 0 1 0\n");
    assert_true(sw_content_changed(sw_content_poll(content), "thing"));
}

TEST(files_that_come_and_go_are_changes)
{
    test_write("base/a.json", "{\"speed\": 1}");
    sw_content *content = open_content();
    speed(content, "a.json");
    assert_false(sw_content_exists(content, "b.json"));
    test_write("mod/a.json", "{\"speed\": 2}");
    test_write("mod/b.json", "{}");
    assert_int_equal(speed(content, "a.json"), 2);
    assert_int_equal(sw_content_poll(content).count, 2);
    unlink(test_scratch("mod/a.json"));
    assert_true(sw_content_changed(sw_content_poll(content), "a.json"));
    assert_int_equal(speed(content, "a.json"), 1);
}

static void write_picture(const char *name, int width)
{
    sw_image image = sw_image_create(test_arena(), width, 1);
    assert_true(sw_image_save(&image, test_scratch(name), NULL));
}

TEST(a_texture_that_comes_later_is_found_at_once_and_at_the_next_launch)
{
    static const char *const places[] = {"mod/Textures/Skin.PNG", "mod/textures/skin.png",
                                         "mod/SKIN.png", "mod/skin.png"};
    test_write("mod/paint.mtl", "newmtl a\nmap_Kd skin.png\n");
    write_triangle("mod/thing.obj", 1);
    sw_content *running = open_content();
    model(running, "thing");
    for (int i = 0; i < SW_COUNT(places); i++) {
        write_picture(places[i], i + 1);
        assert_int_equal(model(open_content(), "thing")->textures[0].image.width, i + 1);
        assert_true(sw_content_changed(sw_content_poll(running), "thing"));
        assert_int_equal(model(running, "thing")->textures[0].image.width, i + 1);
    }
    assert_int_equal(sw_content_poll(running).count, 0);
}

TEST(a_model_that_failed_for_want_of_a_file_is_tried_again_when_that_comes)
{
    test_write("mod/thing.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"uri\": \"thing.bin\"}],"
               "\"nodes\": [{\"extras\": {\"type\": \"spot\"}}]}");
    sw_content *content = open_content();
    assert_null(sw_content_model(content, "thing", NULL));
    assert_int_equal(sw_content_poll(content).count, 0);
    test_write("mod/Thing.bin", "1234");
    assert_int_equal(sw_content_poll(content).count, 1);
    model(content, "thing");
}

static const char *cached(const char *name)
{
    sw_texts files = sw_file_list(test_arena(), test_scratch("cache"));
    for (int i = 0; i < files.count; i++) {
        if (strcmp(sw_file_name(files.items[i]), name) == 0) {
            return test_scratch(sw_arena_format(test_arena(), "cache/%s", files.items[i]));
        }
    }
    return NULL;
}

static void set_age(const char *name, int days)
{
    time_t then = time(NULL) - (time_t)days * 24 * 60 * 60;
    const char *folder = sw_file_folder(test_arena(), cached(name));
    assert_int_equal(utime(folder, &(struct utimbuf){then, then}), 0);
}

TEST(the_cache_forgets_what_has_gone_is_long_unused_or_does_not_fit)
{
    static const char *const names[] = {"used", "gone", "idle", "large", "larger"};
    test_write("mod/paint.mtl", "newmtl a\n");
    sw_content *content = open_content();
    for (int i = 0; i < SW_COUNT(names); i++) {
        write_triangle(sw_arena_format(test_arena(), "mod/%s.obj", names[i]), 1);
        model(content, names[i]);
    }
    test_write("cache/tests/notes/mine.txt", "");
    unlink(test_scratch("mod/gone.obj"));
    assert_int_equal(truncate(cached("large.model"), 500 << 20), 0);
    assert_int_equal(truncate(cached("larger.model"), 600 << 20), 0);
    set_age("idle.model", 31);
    set_age("used.model", 29);
    set_age("larger.model", 2);
    model(open_with(test_scratch("absent")), "used");
    assert_true(cached("large.model") && cached("mine.txt"));
    assert_false(cached("gone.model") || cached("idle.model") || cached("larger.model"));
    sw_file_info used = sw_file_stat(sw_file_folder(test_arena(), cached("used.model")));
    assert_true(used.modified >= sw_file_stat(test_scratch("mod/used.obj")).modified);
}

static void count_ending(void *count)
{
    ++*(int *)count;
}

TEST(a_version_is_freed_when_no_handle_holds_it)
{
    write_picture("mod/a.png", 1);
    sw_content *content = sw_content_create(
        test_arena(), &(sw_content_desc){"tests", .overlay = test_scratch("mod")}, NULL);
    sw_item *item = sw_registry_request(content->registry, SW_ITEM_IMAGE, "a.png", NULL);
    sw_arena *run = sw_arena_create(test_arena());
    int ended = 0;
    sw_version_hold(item->version, run);
    for (int width = 2; width <= 4; width++) {
        sw_arena_defer(item->version->arena, count_ending, &ended);
        write_picture("mod/a.png", 1000 * width);
        assert_int_equal(sw_content_poll(content).count, 1);
    }
    assert_int_equal(ended, 2);
    sw_arena_destroy(run);
    assert_int_equal(ended, 3);
}

TEST(a_watched_content_learns_of_a_save)
{
    test_write("base/a.json", "{\"speed\": 1}");
    sw_content *content = open_content();
    sw_content_watch(content);
    speed(content, "a.json");
    test_write("mod/A.json", "{\"speed\": 2}");
    while (!sw_content_changed(sw_content_poll(content), "a.json")) {
        usleep(1000);
    }
    assert_int_equal(speed(content, "a.json"), 2);
    assert_int_equal(sw_content_revision(content), 1);
}

TEST(a_mounted_level_brings_its_look)
{
    sw_content *content = open_content();
    test_write("elsewhere/paint.mtl", "newmtl a\n");
    test_write("elsewhere/-my lével.json", "{\"speed\": 4}");
    const char *path = write_triangle("elsewhere/-my lével.OBJ", 3);
    sw_error error = {0};
    assert_ok(sw_content_mount(content, "levels/own", path, &error), &error);
    assert_near(model(content, "levels/own")->bounds.max.y, 3, 0);
    assert_string_equal(model(content, "levels/own")->name, "levels/own");
    assert_contains(model(content, "levels/own")->label, "elsewhere/-my lével.OBJ");
    assert_int_equal(speed(content, "levels/own.json"), 4);
    assert_false(sw_content_mount(content, "levels/own", test_scratch("absent.glb"), &error));
    assert_contains(error.message, "absent.glb: there is no such file");
}

static uint64_t hash_of(sw_content *content, const char *first, const char *second)
{
    sw_content *tracker = sw_content_track(content, test_arena());
    speed(tracker, first);
    speed(content, "unread.json");
    speed(tracker, second);
    speed(tracker, first);
    return sw_content_hash(tracker);
}

TEST(the_hash_covers_only_what_the_tracker_read)
{
    test_write("base/a.json", "{\"speed\": 1}\n");
    test_write("base/b.json", "{\"speed\": 2}");
    test_write("base/unread.json", "{}");
    sw_content *content = open_content();
    uint64_t before = hash_of(content, "a.json", "b.json");
    test_write("mod/unread.json", "{\"speed\": 9}");
    test_write("mod/a.json", "{\"speed\": 1}\r\n");
    assert_true(hash_of(content, "b.json", "a.json") == before);
    test_write("mod/b.json", "{\"speed\": 3}");
    assert_true(hash_of(content, "a.json", "b.json") != before);
}

TEST(images_load_and_bad_ones_are_named)
{
    sw_image image = sw_image_create(test_arena(), 3, 2);
    memcpy(sw_image_pixel(&image, 1, 0), (uint8_t[]){200, 100, 40, 8}, 4);
    sw_error error = {0};
    assert_ok(sw_image_save(&image, test_scratch("base/dot.png"), &error), &error);
    test_write("base/words.png", "not a picture");
    test_write("base/vast.png", "P5 9000 9000 255 ");
    sw_content *content = open_content();
    const sw_image *loaded = sw_content_image(content, "dot.png", &error);
    assert_ok(loaded, &error);
    assert_memory_equal(loaded->pixels, image.pixels, 3 * 2 * 4);
    assert_memory_equal(sw_image_halve(test_arena(), loaded).pixels, ((uint8_t[]){50, 25, 10, 2}),
                        4);
    assert_null(sw_content_image(content, "words.png", &error));
    assert_contains(error.message, "words.png: is not a PNG");
    assert_null(sw_content_image(content, "vast.png", &error));
    assert_contains(error.message, "9000 x 9000");
}

static void count_vertices(void *slot)
{
    const sw_model *model = *(const sw_model **)slot;
    assert_int_equal(model->vertex_count, 3);
}

TEST(a_model_outlasts_whatever_was_made_after_the_content)
{
    write_triangle("base/walker.obj", 1);
    sw_content *content = open_content();
    const sw_model **slot = SW_NEW(test_arena(), const sw_model *);
    sw_arena_defer(test_arena(), count_vertices, (void *)slot);
    *slot = sw_content_model(content, "walker", NULL);
}

TEST_MAIN(RUN(a_model_outlasts_whatever_was_made_after_the_content),
          RUN(an_overlay_wins_in_any_letter_case), RUN(no_name_leads_out_of_the_folders),
          RUN(a_missing_name_gets_the_nearest_of_its_kind),
          RUN(a_source_is_cooked_once_until_it_is_stale),
          RUN(a_damaged_or_unwritable_cache_does_no_harm),
          RUN(a_broken_save_keeps_the_last_good_model), RUN(files_that_come_and_go_are_changes),
          RUN(a_mounted_level_brings_its_look), RUN(the_hash_covers_only_what_the_tracker_read),
          RUN(images_load_and_bad_ones_are_named),
          RUN(a_texture_that_comes_later_is_found_at_once_and_at_the_next_launch),
          RUN(a_model_that_failed_for_want_of_a_file_is_tried_again_when_that_comes),
          RUN(the_cache_forgets_what_has_gone_is_long_unused_or_does_not_fit),
          RUN(a_version_is_freed_when_no_handle_holds_it), RUN(a_watched_content_learns_of_a_save))
