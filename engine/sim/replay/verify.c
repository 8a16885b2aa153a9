/* The track that proves: the commands are played again and the results compared. */
#include <inttypes.h>
#include <string.h>

#include <swarf/content.h>

#include "sim/replay/reader.h"

/* Returns the first subsystem whose hash is not the stored one, or NULL if the digests agree. */
static const char *differing_part(const sw_replay *replay, const sw_state_hash *hash)
{
    for (int i = 0; i < hash->count; i++) {
        int stored = sw_names_find(hash->parts[i].name, replay->parts, replay->part_count,
                                   sizeof(stored_part));
        if (stored < 0 || replay->parts[stored].digest != sw_replay_digest(hash->parts[i].hash)) {
            return hash->parts[i].name;
        }
    }
    return NULL;
}

/* Returns what differs after the tick that was just played, or NULL. */
static const char *compare(const sw_replay *replay, const sw_sim *sim, uint32_t tick)
{
    const stored_step *step = &replay->step;
    bool last = replay->info.complete && tick == replay->info.ticks;
    sw_state_hash parts;
    uint64_t hash = step->hashed || last ? sw_sim_hash(sim, &parts) : 0;
    if (step->hashed && hash != step->hash) {
        const char *part = differing_part(replay, &parts);
        return part ? part : "state";
    }
    sw_status status = sw_sim_status(sim);
    if (status.score != step->status.score || status.outcome != step->status.outcome) {
        return "score";
    }
    return last && hash != replay->final_hash ? "state" : NULL;
}

static sw_verdict explain(const sw_replay *replay, const sw_sim_desc *desc, sw_arena *arena,
                          sw_error *error)
{
    const sw_mode *mode = desc->mode;
    int stored = replay->info.rules_version;
    const char *other = NULL;
    if (stored != mode->version) {
        other = sw_arena_format(arena, "%s rules (version %d of %s, and this is %d)",
                                stored < mode->version ? "older" : "newer", stored, mode->name,
                                mode->version);
    } else if (replay->engine_rules != ENGINE_RULES) {
        other = sw_arena_format(arena, "%s rules (of another release of the engine)",
                                replay->engine_rules < ENGINE_RULES ? "older" : "newer");
    } else if (replay->step.content_hash == sw_content_hash(desc->content)) {
        sw_error_prefix(error, "%s: does not verify", replay->label);
        return SW_VERDICT_DIFFERS;
    }
    sw_error_prefix(error, "%s: was recorded with %s, so it can be watched but not verified",
                    replay->label, other ? other : "other content");
    return other ? SW_VERDICT_OTHER_RULES : SW_VERDICT_OTHER_CONTENT;
}

uint32_t sw_replay_mended(const sw_replay *replay, uint32_t ticks)
{
    uint32_t mended = 0;
    for (const replay_load *load = replay->loads; load < replay->loads + replay->load_count;
         load++) {
        bool played = load->after < ticks && load->after < replay->info.ticks;
        mended = played && load->chunk->plain_size > 0 ? load->after : mended;
    }
    return mended;
}

static bool load_again(const sw_chunk *chunk, sw_sim *sim, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_bytes bytes = {SW_ARRAY(scratch, uint8_t, chunk->plain_size), chunk->plain_size};
    const sw_savegame *save = NULL;
    if (bytes.size == 0) {
        save = sw_savegame_take(scratch, sim, NULL, error);
    } else if (sw_chunk_expand(chunk, bytes.data, error)) {
        save = sw_savegame_decode(scratch, bytes, "its save", error);
    }
    bool loaded = save && sw_savegame_load(save, sim, error);
    sw_arena_destroy(scratch);
    return loaded;
}

/* What came before a foreign save had gone wrong, and the rest does not depend on it. */
static sw_verdict play_again(sw_replay *replay, const sw_sim_desc *desc, uint32_t ticks,
                             sw_arena *arena, sw_error *error)
{
    if (!sw_replay_step(replay, 1, error)) {
        return SW_VERDICT_UNREADABLE;
    }
    sw_sim *sim = sw_sim_create(arena, desc, error);
    if (!sim || (replay->info.save && !sw_savegame_load(replay->info.save, sim, error))) {
        return explain(replay, desc, arena, error);
    }
    const replay_load *load = replay->loads;
    const replay_load *end = load + replay->load_count;
    for (uint32_t tick = sw_replay_mended(replay, ticks) + 1;
         tick <= ticks && tick <= replay->info.ticks; tick++) {
        if (!sw_replay_step(replay, tick, error)) {
            return SW_VERDICT_UNREADABLE;
        }
        for (; load < end && load->after < tick; load++) {
            if (load->after + 1 == tick && !load_again(load->chunk, sim, error)) {
                return explain(replay, desc, arena, error);
            }
        }
        sw_sim_tick(sim, replay->step.commands);
        const char *part = compare(replay, sim, tick);
        if (part) {
            sw_error_set(error, "it first differs at tick %" PRIu32 ", in \"%s\"",
                         sw_sim_ticks(sim), part);
            return explain(replay, desc, arena, error);
        }
    }
    return SW_VERDICT_PROVED;
}

sw_verdict sw_replay_verify(sw_replay *replay, const sw_mode *mode, sw_content *content,
                            uint32_t ticks, sw_error *error)
{
    if (strcmp(mode->name, replay->info.mode) != 0) {
        sw_error_set(error, "%s: is a replay of \"%.60s\", not of %s", replay->label,
                     replay->info.mode, mode->name);
        return SW_VERDICT_OTHER_RULES;
    }
    sw_arena *arena = sw_arena_create(NULL);
    sw_sim_desc desc = {
        .mode = mode, .content = sw_content_track(content, arena), .setup = replay->info.setup};
    sw_verdict verdict = play_again(replay, &desc, ticks, arena, error);
    sw_arena_destroy(arena);
    return verdict;
}
