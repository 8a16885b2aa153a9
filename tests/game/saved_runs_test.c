/* Every mode of the game can be saved at any tick. */
#include "support/test.h"

#include "game/bots.h"
#include "shell/shell.h"

enum {
    SAVES = 5,
    TICKS_BETWEEN = 523,
    TICKS_AFTER = 150
};

static sw_sim *start(sw_arena *arena, const sw_sim_desc *desc, const sw_savegame *save)
{
    sw_error error = {0};
    sw_sim *sim = sw_sim_create(arena, desc, &error);
    assert_ok(sim && (!save || sw_savegame_load(save, sim, &error)), &error);
    return sim;
}

static const sw_savegame *take(sw_arena *arena, const sw_sim *sim)
{
    sw_error error = {0};
    const sw_savegame *save = sw_savegame_take(arena, sim, NULL, &error);
    assert_ok(save, &error);
    return save;
}

static void assert_same(sw_arena *arena, const sw_sim *a, const sw_sim *b)
{
    if (sw_sim_hash(a, NULL) != sw_sim_hash(b, NULL)) {
        sw_texts fields = sw_savegame_difference(take(arena, a), take(arena, b), 1, arena);
        fail_msg("%s for %d differs at tick %u: %s", sw_sim_mode(a)->name, sw_sim_player_count(a),
                 (unsigned)sw_sim_ticks(a), fields.count ? fields.items[0] : "in its status");
    }
}

/* One load goes into a new run, and one into the run that the last save was played on in. */
static void check_saves(sw_sim_desc desc)
{
    sw_error error = {0};
    desc.content = sw_content_create(test_arena(), &(sw_content_desc){"scrapstorm"}, &error);
    assert_ok(desc.content, &error);
    sw_sim *original = start(test_arena(), &desc, NULL);
    sw_sim *used = start(test_arena(), &desc, NULL);
    sw_snapshot *seen = sw_snapshot_create(test_arena());
    for (int i = 0; i < SAVES; i++) {
        sw_arena *arena = sw_arena_create(test_arena());
        const sw_savegame *save = take(arena, original);
        sw_sim *fresh = start(arena, &desc, save);
        assert_ok(sw_savegame_load(save, used, &error), &error);
        assert_same(arena, original, fresh);
        assert_same(arena, original, used);
        sw_sim_snapshot(fresh, seen);
        for (int tick = 0; tick < TICKS_AFTER; tick++) {
            bots_play(fresh, 1);
            bots_play(used, 1);
            assert_same(arena, fresh, used);
        }
        sw_arena_destroy(arena);
        bots_play(original, TICKS_BETWEEN);
    }
}

TEST(two_loads_of_each_mode_have_the_saved_hash_and_go_on_alike)
{
    const sw_game *game = scrapstorm_game();
    for (int i = 0; i < game->mode_count; i++) {
        const sw_mode *mode = game->modes[i]->rules;
        check_saves((sw_sim_desc){mode, .setup.seed = 1});
        check_saves((sw_sim_desc){mode, .setup = {2, .start = 2, .players = mode->max_players}});
    }
}

TEST(so_do_two_loads_of_a_horde)
{
    sw_sim_desc desc = {scrapstorm_game()->modes[0]->rules, .setup = {3, .players = 2}};
    sw_setup_set(&desc.setup, "horde", 500);
    check_saves(desc);
}

TEST_MAIN(RUN(two_loads_of_each_mode_have_the_saved_hash_and_go_on_alike),
          RUN(so_do_two_loads_of_a_horde))
