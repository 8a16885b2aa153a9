#include "support/editions.h"

#include "asset/content/audit.h"
#include "support/test.h"

edition edition_start(const sw_mode *mode, sw_content *content, sw_setup setup)
{
    sw_error error = {0};
    sw_content *tracker = sw_content_track(content, test_arena());
    edition run = {.content = content, .made.numbers = sw_content_list_numbers(tracker)};
    run.sim = sw_sim_create(test_arena(), &(sw_sim_desc){mode, tracker, setup}, &error);
    assert_ok(run.sim, &error);
    run.made.fresh = sw_savegame_take(test_arena(), run.sim, NULL, &error);
    assert_ok(run.made.fresh, &error);
    return run;
}

edition edition_follow(edition from, const sw_mode *mode)
{
    sw_error error = {0};
    const sw_savegame *save = sw_savegame_take(test_arena(), from.sim, NULL, &error);
    assert_ok(save, &error);
    sw_content_poll(from.content);
    edition to = edition_start(mode, from.content, *sw_sim_setup(from.sim));
    sw_bytes merged = sw_savegame_merge(test_arena(), save->fields, from.made, to.made);
    assert_ok(sw_savegame_adapt(merged, to.sim, &error), &error);
    return to;
}
