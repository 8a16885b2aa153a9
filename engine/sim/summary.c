#include <swarf/sim.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <swarf/json.h>

#include "core/text.h"

/* Rounds to millimetres, with no "-0.000". */
static double tidy(float metres)
{
    return round((double)metres * 1000) / 1000 + 0.0;
}

const char *sw_summary_json(const sw_summary *summary, sw_arena *arena)
{
    static const char *const outcomes[] = {
        [SW_RUNNING] = "running", [SW_WON] = "won", [SW_LOST] = "lost"};
    sw_arena *scratch = sw_arena_create(NULL);
    sw_decimal_use_point(scratch);
    const sw_tally *tallies = summary->tallies;
    const char **names = SW_ARRAY(scratch, const char *, summary->tally_count);
    size_t size = 1;
    for (int i = 0; i < summary->tally_count; i++) {
        names[i] = sw_json_quote(scratch, tallies[i].name);
        size += strlen(names[i]) + sizeof ", : -9223372036854775808";
    }
    char *counts = SW_ARRAY(scratch, char, size);
    char *end = counts;
    for (int i = 0; i < summary->tally_count; i++) {
        end += sprintf(end, "%s%s: %" PRId64, i ? ", " : "", names[i], tallies[i].count);
    }
    sw_status status = summary->status;
    const char *report = sw_arena_format(
        arena,
        "{\"mode\": %s, \"seed\": %" PRIu64 ", \"ticks\": %" PRIu32 ", \"outcome\": \"%s\", "
        "\"score\": %" PRId64 ", \"hash\": \"%016" PRIx64 "\", \"player\": [%.3f, %.3f, %.3f], "
        "\"players\": %d, \"counts\": {%s}}",
        sw_json_quote(scratch, summary->mode), summary->seed, summary->ticks,
        outcomes[status.outcome], status.score, summary->hash, tidy(status.player.x),
        tidy(status.player.y), tidy(status.player.z), sw_int_or(summary->players, 1), counts);
    sw_arena_destroy(scratch);
    return report;
}
