/* Moving a run between moments and between editions of its content. */
#include "app/inspector/private.h"

#include <stdio.h>

#include "sim/players.h"

enum {
    REWIND_TICKS = 10 * SW_TICK_RATE,
    LARGE_STATE = 4 << 20 /* bytes; saving more would be felt in a frame */
};

static void keep(inspector_moment *moment, sw_bytes fields, uint32_t ticks)
{
    sw_arena_reset(moment->arena);
    moment->fields =
        (sw_bytes){sw_arena_copy(moment->arena, fields.data, fields.size), fields.size};
    moment->ticks = ticks;
}

void sw_inspector_remember(sw_inspector *self)
{
    const play_run *run = &self->play->run;
    if (strcmp(self->attempt, run->attempt.id) != 0) {
        snprintf(self->attempt, sizeof self->attempt, "%.*s", (int)sizeof self->attempt - 1,
                 run->attempt.id);
        self->moment_count = 0;
    }
    const inspector_moment *last = &self->moments[sw_int_max(self->moment_count - 1, 0)];
    bool due = self->moment_count == 0 || (sw_sim_ticks(run->sim) >= last->ticks + SW_TICK_RATE &&
                                           (self->open || last->fields.size < LARGE_STATE));
    const sw_savegame *save = due && self->remembers && run->fresh && !run->final_report
                                  ? sw_savegame_take(self->scratch, run->sim, NULL, NULL)
                                  : NULL;
    if (!save) {
        return;
    }
    if (self->moment_count == MOMENTS) {
        inspector_moment oldest = self->moments[0];
        memmove(self->moments, self->moments + 1, (size_t)--self->moment_count * sizeof oldest);
        self->moments[self->moment_count] = oldest;
    }
    keep(&self->moments[self->moment_count++], save->fields, save->ticks);
}

const inspector_moment *sw_inspector_past(const sw_inspector *self)
{
    uint32_t now = sw_sim_ticks(self->play->run.sim);
    int index = self->moment_count - 1;
    while (index > 0 && self->moments[index].ticks + REWIND_TICKS > now + SW_TICK_RATE / 2) {
        index--;
    }
    return index >= 0 ? &self->moments[index] : NULL;
}

bool sw_inspector_load(sw_inspector *self, sw_bytes fields)
{
    sw_play *play = self->play;
    sw_error error = {0};
    const sw_savegame *good = sw_savegame_take(self->scratch, play->run.sim, NULL, &error);
    if (good) {
        sw_play_tamper(play);
    }
    if (good && sw_savegame_adapt(fields, play->run.sim, &error)) {
        sw_play_go_on(play, NULL, false);
        return true;
    }
    sw_view_warn(play->desc.view, &error);
    /* A run that a load has failed in is spoilt. */
    play_run next;
    if (good && sw_play_start_run(play, NULL, good, &next, NULL)) {
        sw_play_go_on(play, &next, true);
    } else if (good) {
        sw_savegame_adapt(good->fields, play->run.sim, NULL);
    }
    return false;
}

void sw_inspector_rewind(sw_inspector *self)
{
    const inspector_moment *past = sw_inspector_past(self);
    if (past && sw_inspector_load(self, past->fields)) {
        self->moment_count = (int)(past - self->moments) + 1;
        sw_play_go_on(self->play, NULL, true);
        sw_play_controls_follow(self->play, true);
    }
}

/* Returns the beginning of `next` with the players where they stand now, or no bytes. */
static sw_bytes begin_here(const sw_inspector *self, sw_bytes now, const play_run *next)
{
    sw_bytes fresh = next->fresh->fields;
    fresh.data = sw_arena_copy(self->scratch, fresh.data, fresh.size);
    bool placed = sw_savegame_keep_place(fresh, now, self->play->current->focus.actor);
    for (int i = 0; i < SW_MAX_PLAYERS; i++) {
        placed |=
            sw_savegame_keep_place(fresh, now, sw_sim_players(self->play->run.sim)->actors[i]);
    }
    return placed ? fresh : (sw_bytes){0};
}

bool sw_inspector_retune(sw_inspector *self, play_run *next, sw_error *error)
{
    const play_run *run = &self->play->run;
    sw_edition before = {run->fresh, run->numbers};
    sw_edition after = {next->fresh, next->numbers};
    sw_arena *scratch = self->scratch;
    const sw_savegame *save =
        before.fresh && after.fresh ? sw_savegame_take(scratch, run->sim, NULL, error) : NULL;
    if (!save) {
        return false;
    }
    sw_level_change change = sw_savegame_level_change(scratch, save->fields, before, after);
    bool fits = change == SW_LEVEL_FITS;
    sw_bytes fields = fits ? sw_savegame_merge(scratch, save->fields, before, after)
                           : begin_here(self, save->fields, next);
    if (change == SW_LEVEL_REPLACED || !fields.data ||
        !sw_savegame_adapt(fields, next->sim, error)) {
        return false;
    }
    /* A rewind is to try the new tuning, not to get the old back. */
    self->moment_count = fits ? self->moment_count : 0;
    for (inspector_moment *each = self->moments; each < self->moments + self->moment_count;
         each++) {
        sw_arena_reset(scratch);
        keep(each, sw_savegame_merge(scratch, each->fields, before, after), each->ticks);
    }
    sw_play_tamper(self->play);
    sw_play_go_on(self->play, next, true);
    sw_view_notify(self->play->desc.view,
                   fits ? SW_WORDS("The run goes on with the changed content.")
                        : SW_WORDS("The rules have changed, so the run begins again from here."));
    return true;
}
