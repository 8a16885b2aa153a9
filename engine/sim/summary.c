#include <swarf/sim.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <swarf/json.h>

#include "core/decimal.h"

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
    char *counts = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&counts, &size);
    SW_ASSERT(stream);
    for (int i = 0; i < summary->tally_count; i++) {
        fprintf(stream, "%s%s: %" PRId64, i ? ", " : "", sw_json_quote(scratch, tallies[i].name),
                tallies[i].count);
    }
    fclose(stream);
    sw_arena_defer(scratch, free, counts);
    sw_status status = summary->status;
    const char *report = sw_arena_format(
        arena,
        "{\"mode\": %s, \"seed\": %" PRIu64 ", \"ticks\": %" PRIu32 ", \"outcome\": \"%s\", "
        "\"score\": %" PRId64 ", \"hash\": \"%016" PRIx64 "\", \"player\": [%.3f, %.3f, %.3f], "
        "\"counts\": {%s}}",
        sw_json_quote(scratch, summary->mode), summary->seed, summary->ticks,
        outcomes[status.outcome], status.score, summary->hash, tidy(status.player.x),
        tidy(status.player.y), tidy(status.player.z), counts);
    sw_arena_destroy(scratch);
    return report;
}
