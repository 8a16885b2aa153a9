#include "rules/run.h"

#include <swarf/savegame.h>

sw_content *run_content(const char *overlay)
{
    sw_error error = {0};
    sw_content *content = sw_content_create(test_arena(),
                                            &(sw_content_desc){.game = "scrapstorm",
                                                               .overlay = overlay,
                                                               .tool = test_build("bin/swarf")},
                                            &error);
    assert_ok(content, &error);
    return content;
}

sw_sim *run_start(const sw_mode *mode, sw_setup setup)
{
    sw_error error = {0};
    sw_sim *sim = sw_sim_create(
        test_arena(), &(sw_sim_desc){.mode = mode, .content = run_content(NULL), .setup = setup},
        &error);
    assert_ok(sim, &error);
    return sim;
}

void run_bot(sw_sim *sim, int ticks)
{
    for (int i = 0; i < ticks && sw_sim_status(sim).outcome == SW_RUNNING; i++) {
        sw_command commands[SW_MAX_PLAYERS];
        for (int player = 0; player < sw_sim_player_count(sim); player++) {
            commands[player] = sw_sim_bot_for(sim, player);
        }
        sw_sim_tick(sim, commands);
    }
}

void run_command(sw_sim *sim, sw_command command, int ticks)
{
    for (int i = 0; i < ticks && sw_sim_status(sim).outcome == SW_RUNNING; i++) {
        sw_sim_tick(sim, (sw_command[SW_MAX_PLAYERS]){command});
    }
}

sw_snapshot *run_snapshot(const sw_sim *sim)
{
    sw_snapshot *snapshot = sw_snapshot_create(test_arena());
    sw_sim_snapshot(sim, snapshot);
    return snapshot;
}

sw_sim *run_reload(const sw_sim *sim)
{
    sw_error error = {0};
    sw_savegame *save = sw_savegame_take(test_arena(), sim, NULL, &error);
    assert_ok(save, &error);
    sw_sim *loaded = run_start(sw_sim_mode(sim), save->setup);
    assert_ok(sw_savegame_load(save, loaded, &error), &error);
    assert_int_equal(sw_sim_hash(loaded, NULL), sw_sim_hash(sim, NULL));
    return loaded;
}
