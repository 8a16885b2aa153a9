#include "view/play/play.h"

#include <inttypes.h>

/* Rounds to millimetres, with no "-0.000". */
static double tidy(float metres)
{
    return round((double)metres * 1000) / 1000 + 0.0;
}

const char *sw_play_write_report(const sw_sim *sim, sw_arena *arena)
{
    static const char *const outcomes[] = {
        [SW_RUNNING] = "running", [SW_WON] = "won", [SW_LOST] = "lost"};
    sw_arena *scratch = sw_arena_create(NULL);
    int count = 0;
    const sw_tally *tallies = sw_sim_tallies(sim, &count);
    const char *counts = "";
    for (int i = 0; i < count; i++) {
        counts = sw_arena_format(scratch, "%s%s%s: %" PRId64, counts, i ? ", " : "",
                                 sw_json_quote(scratch, tallies[i].name), tallies[i].count);
    }
    sw_status status = sw_sim_status(sim);
    const char *report = sw_arena_format(
        arena,
        "{\"mode\": %s, \"seed\": %" PRIu64 ", \"ticks\": %" PRIu32 ", \"outcome\": \"%s\", "
        "\"score\": %" PRId64 ", \"hash\": \"%016" PRIx64 "\", \"player\": [%.3f, %.3f, %.3f], "
        "\"counts\": {%s}}",
        sw_json_quote(scratch, sw_sim_mode(sim)->name), sw_sim_setup(sim)->seed, sw_sim_ticks(sim),
        outcomes[status.outcome], status.score, sw_sim_hash(sim, NULL), tidy(status.player.x),
        tidy(status.player.y), tidy(status.player.z), counts);
    sw_arena_destroy(scratch);
    return report;
}
