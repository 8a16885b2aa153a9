/* Saving a file again and again takes no more memory than saving it a few times. A CPU rasteriser
 * keeps its buffers and textures on the heap, so the device's side counts too. */
#include "support/test.h"

#include "core/output.h"
#include "shell/shell.h"
#include "view/devices.h"
#include "view/shown.h"

#include <malloc.h>

enum {
    SETTLING_SAVES = 4,
    COUNTED_ROUNDS = 7, /* of two saves, one of each version */
    MOST_HIGHS = 3,
    MOST_BYTES_A_SAVE = 300 << 10
};

static const char *const names[][3] = {
    {"levels/arena.model", "levels/arena.model", "levels/yard.model"},
    {"models/player.model", "models/player.model", "models/melee.model"},
};

static void copy(const char *from, const char *to)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_bytes bytes;
    assert_true(sw_file_read(scratch,
                             test_build(sw_arena_format(scratch, "share/scrapstorm/%s", from)),
                             SW_MODEL_MAX_FILE, &bytes, NULL));
    assert_true(sw_file_write(test_scratch(sw_arena_format(scratch, "mod/%s", to)), bytes.data,
                              bytes.size, NULL));
    sw_arena_destroy(scratch);
}

/* Returns the bytes in use afterwards. */
static int64_t save_often(sw_view *view, int saves)
{
    for (int save = 0; save < saves; save++) {
        for (int i = 0; i < SW_COUNT(names); i++) {
            copy(names[i][1 + save % 2], names[i][0]);
        }
        for (int revision = view->revision; view->revision == revision;) {
            sw_view_update(view, SW_LONGEST_FRAME);
        }
        sw_view_draw(view);
        sw_gfx_finish(view->gfx);
        assert_null(sw_view_problem(view));
    }
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
}

TEST(a_reload_frees_the_version_before)
{
    assert_true(sw_file_make_folder(test_scratch("mod"), NULL));
    const char *words[] = {"arena",  "--bot",     "--seed", "1",         "--size",
                           "160x90", "--quality", "low",    "--content", test_scratch("mod")};
    sw_error error = {0};
    sw_app *app = sw_app_create(test_arena(), scrapstorm_game(), (sw_texts){words, SW_COUNT(words)},
                                true, &error);
    assert_ok(app, &error);
    int64_t highest = save_often(sw_app_view(app), SETTLING_SAVES);
    /* A leak makes a new high in every round. Without one, the last version of either file, or of
     * both, may still be held when the heap is measured. */
    int highs = 0;
    for (int round = 0; round < COUNTED_ROUNDS; round++) {
        int64_t now = save_often(sw_app_view(app), 2);
        highs += now - highest >= 2 * MOST_BYTES_A_SAVE;
        highest = now > highest ? now : highest;
    }
    assert_between(highs, 0, MOST_HIGHS);
}

TEST_MAIN(RUN(a_reload_frees_the_version_before))
