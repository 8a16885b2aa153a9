/* Replays that were made to do harm. tests/fuzz/ looks for crashes; these aim at memory and paths.
 */
#include "support/test.h"

#include <ctype.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <swarf/replay.h>

#include "asset/content/audit.h"
#include "game/forgery.h"
#include "game/sitting.h"

enum {
    TICKS = 12,
    SPELLINGS = 48,
    MEGABYTE = 1 << 20
};

/* Each tick uses some of these as every kind of name at once. */
static sw_texts names;

static void tick(void *sim, const sw_command *command)
{
    (void)command;
    for (int i = 0; i < names.count; i++) {
        sw_sim_emit(sim, &(sw_event){names.items[i], .text = names.items[i]});
    }
}

static void snapshot(const void *sim, sw_snapshot *out)
{
    const char *name = names.items[sw_sim_ticks(sim) / 2 % (uint32_t)names.count];
    out->level = name;
    out->look = name;
    out->music = name;
    sw_snapshot_add_text(out, "weapon_icon", name);
    sw_snapshot_add_crowd(out, &(sw_crowd){name, names.items, 1});
    for (int i = 0; i < names.count; i++) {
        name = names.items[i];
        sw_snapshot_add_actor(out, &(sw_actor){(uint32_t)i + 1, name, name, .marker = name});
    }
}

/* Watches a replay of these names to its end, and returns the bytes that stay taken. */
static double watch(menus *shell, const char **items, int count)
{
    names = (sw_texts){items, count};
    const char *path = test_scratch("forged.replay");
    forge_replay((sw_mode){"arena", .tick = tick, .snapshot = snapshot}, shell->view->content,
                 TICKS, path);
    size_t before = sw_arena_used(test_arena());
    sw_error error = {0};
    assert_ok(sw_app_watch(shell->app, path, &error), &error);
    for (int i = 0; i <= TICKS / 2; i++) {
        sw_view_update(shell->view, 2 * SW_TICK);
        sw_view_draw(shell->view);
    }
    assert_int_equal(sw_scenes_count(shell->view->scenes), 2);
    sit_tap(shell, SDL_SCANCODE_ESCAPE);
    assert_int_equal(sw_scenes_count(shell->view->scenes), 1);
    return (double)sw_arena_used(test_arena()) - (double)before;
}

static menus *sit_down(void)
{
    return sit("ladder --size 32x18 --quality low");
}

TEST(a_model_is_loaded_once_however_it_is_spelt)
{
    static const char *const endings[] = {"", ".glb", ".model", ".obj.FBX"};
    const char *spellings[SPELLINGS];
    for (int i = 0; i < SPELLINGS; i++) {
        char *name = sw_arena_format(test_arena(), "models/player%s", endings[i % 4]);
        for (int bit = 0; bit < 6; bit++) {
            name[bit] = (char)(i >> bit & 1 ? toupper(name[bit]) : name[bit]);
        }
        spellings[i] = name;
    }
    menus *shell = sit_down();
    watch(shell, spellings, 1);
    assert_between(watch(shell, spellings, SPELLINGS), 0, MEGABYTE / 8.0);
}

TEST(endless_missing_names_are_not_all_watched_and_hide_nothing)
{
    enum {
        COUNT = 600
    };
    const char *folder = sw_file_folder(test_arena(), test_write("content/there.txt", "here"));
    sw_content *content =
        sw_content_create(test_arena(), &(sw_content_desc){"none", .folder = folder}, NULL);
    for (int i = 0; i < COUNT; i++) {
        sw_error error = {0};
        assert_null(sw_content_path(content, sw_arena_format(test_arena(), "%d.txt", i), &error));
        assert_contains(error.message, "is not in the content");
    }
    assert_string_equal(sw_content_text(content, test_arena(), "there.txt", NULL), "here");
    test_write("content/0.txt", "");
    test_write("content/599.txt", "");
    assert_int_equal(sw_content_poll(content).count, 1);
    assert_true(sw_content_exists(content, "599.txt"));
}

TEST(a_huge_text_is_cut_short)
{
    char *huge = SW_ARRAY(test_arena(), char, MEGABYTE);
    memset(huge, 'x', MEGABYTE - 1);
    assert_between(watch(sit_down(), (const char *[]){huge}, 1), 0, 16 * MEGABYTE);
    sw_replay *replay = sw_replay_open(test_arena(), test_scratch("forged.replay"), NULL);
    sw_summary summary;
    assert_true(sw_replay_summary(replay, TICKS, &summary, NULL));
    assert_between(strlen(sw_summary_json(&summary, test_arena())), 1024, 2048);
}

TEST(no_name_opens_a_file_outside_the_content)
{
    static const char *const endings[] = {"", ".model", ".glb", ".json", ".png", ".ogg"};
    for (int i = 0; i < SW_COUNT(endings); i++) {
        test_write(sw_arena_format(test_arena(), "private/secret%s", endings[i]), "{}");
    }
    const char *secret = test_scratch("private/secret");
    test_write("mod/models/readme.txt", "");
    test_write("mod/effects/readme.txt", "");
    test_write("mod/music/readme.txt", "");
    test_write("mod/ui/icons/readme.txt", "");
    menus *shell = sit(sw_arena_format(
        test_arena(), "ladder --size 32x18 --quality low --content %s", test_scratch("mod")));
    int alarm = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(alarm, test_scratch("private"), IN_OPEN) >= 0);
    const char *ways_out[] = {secret,
                              "../private/secret",
                              "../../private/secret",
                              "models/../../private/secret",
                              "..\\private\\secret",
                              "../private/secret.glb"};
    watch(shell, ways_out, SW_COUNT(ways_out));
    char events[4096];
    assert_int_equal(read(alarm, events, sizeof events), -1);
    assert_non_null(sw_file_read_text(test_arena(), secret, MEGABYTE, NULL));
    assert_true(read(alarm, events, sizeof events) > 0);
    close(alarm);
}

TEST_MAIN(RUN(a_model_is_loaded_once_however_it_is_spelt),
          RUN(endless_missing_names_are_not_all_watched_and_hide_nothing),
          RUN(a_huge_text_is_cut_short), RUN(no_name_opens_a_file_outside_the_content))
