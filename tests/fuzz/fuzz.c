#include "fuzz/fuzz.h"

#include <swarf/names.h>

#include "core/output.h"

enum {
    VIEW_WIDTH = 48,
    VIEW_HEIGHT = 27,
    LARGEST_SEED = 64 << 20
};

const fuzz_target *fuzz_find(const char *name)
{
    const fuzz_target *targets[] = {&fuzz_replay,  &fuzz_stage, &fuzz_model,  &fuzz_navmesh,
                                    &fuzz_content, &fuzz_rules, &fuzz_saves,  &fuzz_savegame,
                                    &fuzz_address, &fuzz_lan,   &fuzz_room,   &fuzz_member,
                                    &fuzz_plan,    &fuzz_path,  &fuzz_catalog};
    for (int i = 0; i < SW_COUNT(targets); i++) {
        if (sw_names_equal(targets[i]->name, name)) {
            return targets[i];
        }
    }
    return NULL;
}

static sw_bytes copy_bytes(sw_arena *arena, const void *data, size_t size)
{
    sw_bytes copy = {SW_ARRAY(arena, uint8_t, size + 1), size};
    if (size > 0) {
        memcpy(copy.data, data, size);
    }
    return copy;
}

bool fuzz_feed(const fuzz_target *target, void *state, const uint8_t *data, size_t size)
{
    sw_arena *arena = sw_arena_create(test_arena());
    bool accepted = target->feed(state, arena, copy_bytes(arena, data, size));
    sw_arena_destroy(arena);
    return accepted;
}

void fuzz_seed(fuzz_seeds *seeds, const void *data, size_t size)
{
    seeds->items =
        sw_arena_grow(test_arena(), seeds->items, seeds->count, &seeds->capacity, sizeof(sw_bytes));
    seeds->items[seeds->count++] = copy_bytes(test_arena(), data, size);
}

void fuzz_seed_named(fuzz_seeds *seeds, const char *name, const char *text)
{
    const char *input = sw_arena_format(test_arena(), "%s\n%s", name, text);
    fuzz_seed(seeds, input, strlen(input));
}

int fuzz_split_named(sw_bytes input, sw_texts names, sw_bytes *text)
{
    uint8_t *end = memchr(input.data, '\n', input.size);
    if (!end) {
        return -1;
    }
    *end = '\0';
    *text = (sw_bytes){end + 1, input.size - (size_t)(end + 1 - input.data)};
    return sw_names_find((const char *)input.data, SW_ITEMS(names));
}

void fuzz_write(const char *path, sw_bytes bytes)
{
    sw_arena *scratch = sw_arena_create(NULL);
    assert_true(sw_file_make_folder(sw_file_folder(scratch, path), NULL));
    sw_arena_destroy(scratch);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    assert_int_equal(fclose(file), 0);
}

sw_bytes fuzz_read(const char *path)
{
    sw_bytes bytes;
    sw_error error = {0};
    assert_ok(sw_file_read(test_arena(), path, LARGEST_SEED, &bytes, &error), &error);
    return bytes;
}

sw_content *fuzz_game_content(const char *overlay)
{
    sw_error error = {0};
    assert_true(!overlay || sw_file_make_folder(overlay, NULL));
    sw_content *content = sw_content_create(
        test_arena(), &(sw_content_desc){"scrapstorm", .overlay = overlay}, &error);
    assert_ok(content, &error);
    return content;
}

sw_view *fuzz_view(sw_content *content)
{
    sw_error error = {0};
    sw_view_desc desc = {
        content,          "scrapstorm", "Fuzz", .width = VIEW_WIDTH, .height = VIEW_HEIGHT,
        .offscreen = true};
    sw_view *view = sw_view_create(test_arena(), &desc, &error);
    assert_ok(view, &error);
    return view;
}
