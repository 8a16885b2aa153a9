/* A person's unfinished run is kept in a file, to be continued. The save's note holds what the
 * rules do not know of it. */
#include "app/play/play.h"

#include <stdio.h>

#include "core/output.h"

SW_SCHEMA(marks_schema, sw_play_marks, SW_FIELD(sw_play_marks, game_speed, SW_FLOAT),
          SW_FIELD(sw_play_marks, chosen_seed, SW_BOOL),
          SW_FIELD(sw_play_marks, fixed_frames, SW_BOOL),
          SW_FIELD(sw_play_marks, debug_view, SW_BOOL));

SW_SCHEMA(attempt_schema, play_attempt, SW_FIELD(play_attempt, id, SW_TEXT, .required = true),
          SW_FIELD(play_attempt, note, SW_TEXT, .fallback_text = ""),
          SW_FIELD(play_attempt, unranked, SW_BOOL),
          SW_FIELD(play_attempt, marks, SW_OBJECT, SW_MERGED, .schema = &marks_schema));

static const char *spell(bool flag)
{
    return flag ? "true" : "false";
}

static const char *note_of(const sw_play *play, sw_arena *arena)
{
    const play_attempt *attempt = &play->run.attempt;
    sw_play_marks marks = attempt->marks;
    return sw_arena_format(
        arena,
        "{\"id\": %s, \"note\": %s, \"unranked\": %s, \"game_speed\": %.9g, \"chosen_seed\": %s, "
        "\"fixed_frames\": %s, \"debug_view\": %s}",
        sw_json_quote(arena, attempt->id), sw_json_quote(arena, attempt->note),
        spell(!sw_play_is_ranked(play)), (double)marks.game_speed, spell(marks.chosen_seed),
        spell(marks.fixed_frames), spell(marks.debug_view));
}

void sw_kept_set_aside(const char *path, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const char *aside = sw_output_free_name(scratch, sw_arena_format(scratch, "%s.unread", path));
    if (rename(path, aside) == 0) {
        sw_error_add(error, "The run cannot be continued. It is kept as %s", aside);
    }
    sw_arena_destroy(scratch);
}

const sw_savegame *sw_kept_read(sw_arena *arena, const char *path, const play_attempt **attempt,
                                sw_error *error)
{
    const sw_savegame *save = sw_savegame_read(arena, path, error);
    sw_json_desc note = {path, save && save->note ? save->note : "{}", &attempt_schema};
    *attempt = save ? sw_json_load(arena, &note, error) : NULL;
    if (!*attempt) {
        sw_kept_set_aside(path, error);
    }
    return *attempt ? save : NULL;
}

/* Returns whether the file holds this attempt. One that cannot be read is moved out of the way. */
static bool is_kept(const sw_play *play, sw_arena *scratch)
{
    sw_error error = {0};
    const play_attempt *kept = NULL;
    if (sw_file_stat(play->desc.keep_file).exists) {
        sw_kept_read(scratch, play->desc.keep_file, &kept, &error);
    }
    sw_view_warn(play->desc.view, &error);
    return kept && sw_names_equal(kept->id, play->run.attempt.id);
}

void sw_play_keep(sw_play *play)
{
    play_run *run = &play->run;
    if (!play->desc.keep_file || run->final_report || sw_sim_ticks(run->sim) == run->kept_ticks) {
        return;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    sw_error error = {0};
    is_kept(play, scratch);
    const sw_savegame *save = sw_savegame_take(scratch, run->sim, note_of(play, scratch), &error);
    if (save && sw_savegame_write(save, play->desc.keep_file, &error)) {
        run->kept_ticks = save->ticks;
    }
    sw_view_warn(play->desc.view, &error);
    sw_arena_destroy(scratch);
}

void sw_play_forget(sw_play *play)
{
    if (play->run.kept_ticks == 0) {
        return;
    }
    play->run.kept_ticks = 0;
    sw_arena *scratch = sw_arena_create(NULL);
    if (is_kept(play, scratch)) {
        remove(play->desc.keep_file);
    }
    sw_arena_destroy(scratch);
}

void sw_play_resume_attempt(sw_play *play, const play_attempt *attempt)
{
    play_run *run = &play->run;
    bool fixed_frames = run->attempt.marks.fixed_frames;
    run->attempt = *attempt;
    run->attempt.id = sw_arena_text(run->arena, attempt->id);
    run->attempt.marks.fixed_frames |= fixed_frames;
    run->kept_ticks = sw_sim_ticks(run->sim);
    play->desc.note = run->attempt.note = sw_arena_text(play->arena, attempt->note);
}

const char *sw_play_id(const sw_play *play)
{
    return play->run.attempt.id;
}
