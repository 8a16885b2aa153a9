/* A run's life and its ticks, which are the same with a view and without. */
#include "app/play/play.h"

#include <inttypes.h>
#include <string.h>

#include "app/inspector/inspector.h"
#include "asset/content/audit.h"
#include "core/output.h"
#include "os/os.h"
#include "sim/replay/format.h"
#include "view/devices.h"
#include "view/stage/stage.h"

bool sw_play_start_run(sw_play *play, const sw_setup *setup, const sw_savegame *save, play_run *run,
                       sw_error *error)
{
    *run = (play_run){.arena = sw_arena_create(play->runs), .first_tick = save ? save->ticks : 0};
    run->attempt = (play_attempt){sw_arena_format(run->arena, "%" PRIx64, (uint64_t)sw_os_now()),
                                  play->desc.note, .unranked = save != NULL, play->desc.marks};
    sw_content *tracker = sw_content_track(play->desc.content, run->arena);
    sw_sim_desc desc = {play->desc.mode->rules, tracker, save ? save->setup : *setup};
    run->numbers = play->inspector ? sw_content_list_numbers(tracker) : NULL;
    run->sim = sw_sim_create(run->arena, &desc, error);
    if (run->sim && play->inspector) {
        run->fresh = sw_savegame_take(run->arena, run->sim, NULL, NULL);
    }
    run->content_hash = sw_content_hash(tracker);
    if (!run->sim && save) {
        sw_error_prefix(error, "%s", save->label);
    }
    if (!run->sim || (save && !sw_savegame_load(save, run->sim, error))) {
        sw_arena_destroy(run->arena);
        return false;
    }
    return true;
}

static const char *write_report(const sw_sim *sim, sw_arena *arena)
{
    sw_summary summary = sw_sim_summary(sim);
    return sw_summary_json(&summary, arena);
}

sw_snapshot *sw_play_next_snapshot(sw_play *play)
{
    sw_snapshot *spare = play->previous;
    play->previous = play->current;
    play->current = spare;
    spare->debug = play->desc.view && play->desc.view->debug;
    return spare;
}

static void take_snapshot(sw_play *play)
{
    sw_sim_snapshot(play->run.sim, sw_play_next_snapshot(play));
    sw_play_controls_follow(play, false);
}

/* Leaves nothing of an earlier moment to be interpolated from. */
static void show_afresh(sw_play *play)
{
    take_snapshot(play);
    if (play->stage) {
        take_snapshot(play);
        sw_stage_reset(play->stage);
    }
}

void sw_play_call(sw_play *play, void (*hook)(void *context, sw_play *play))
{
    if (!hook) {
        return;
    }
    bool earlier = sw_save_suspend(play->desc.bot);
    hook(play->desc.hooks.context, play);
    sw_save_resume(earlier);
}

static void tell_of_leaving(sw_play *play)
{
    if (play->run.sim && !play->run.left) {
        play->run.left = true;
        sw_play_call(play, play->desc.hooks.leave);
    }
}

void sw_play_leave(sw_play *play)
{
    if (!play->run.left) {
        sw_play_keep(play);
    }
    tell_of_leaving(play);
}

static void note_outcome(sw_play *play)
{
    play_run *run = &play->run;
    if (!run->final_report && sw_sim_status(run->sim).outcome != SW_RUNNING) {
        run->final_report = write_report(run->sim, run->arena);
        run->final_status = sw_sim_status(run->sim);
        sw_play_forget(play);
    }
}

static bool replace_run(sw_play *play, const sw_setup *setup, const sw_savegame *save,
                        sw_error *error)
{
    play_run run;
    if (!sw_play_start_run(play, setup, save, &run, error)) {
        return false;
    }
    sw_play_forget(play);
    tell_of_leaving(play);
    play->desc.setup = *sw_sim_setup(run.sim);
    sw_play_stop_recording(play);
    sw_arena_destroy(play->run.arena);
    play->run = run;
    play->controls = (play_controls){0};
    play->owed = 0;
    play->over_seconds = 0;
    play->finished = false;
    show_afresh(play);
    sw_play_controls_follow(play, true);
    if (save) {
        note_outcome(play);
    }
    return true;
}

void sw_play_tamper(sw_play *play)
{
    sw_play_stop_recording(play);
    play->run.attempt.unranked = true;
}

void sw_play_go_on(sw_play *play, const play_run *next, bool cut)
{
    play_run *run = &play->run;
    if (next) {
        play_run old = *run;
        *run = *next;
        run->attempt = old.attempt;
        run->attempt.id = sw_arena_text(run->arena, old.attempt.id);
        run->replay = old.replay ? sw_arena_text(run->arena, old.replay) : NULL;
        run->kept_ticks = old.kept_ticks;
        run->left = old.left;
        play->desc.setup = *sw_sim_setup(run->sim);
        sw_arena_destroy(old.arena);
    }
    if (sw_sim_status(run->sim).outcome == SW_RUNNING) {
        run->final_report = NULL;
        play->over_seconds = 0;
        play->finished = false;
    }
    note_outcome(play);
    if (cut) {
        show_afresh(play);
    } else {
        take_snapshot(play);
    }
}

/* The old run has gone by the time of recording, so the new one is played even without that. */
bool sw_play_restart(sw_play *play, const sw_setup *setup, sw_error *error)
{
    if (play->run.net.online) {
        return sw_error_set(error, "a run that is played online is begun again by its host");
    }
    return replace_run(play, setup, NULL, error) &&
           sw_play_start_recording(play, NULL, false, NULL);
}

bool sw_play_rewind(sw_play *play, const sw_savegame *save, sw_error *error)
{
    play->desc.replay_file_taken = false;
    return replace_run(play, &play->desc.setup, save, error) &&
           sw_play_start_recording(play, save, false, NULL);
}

void sw_play_try_again(sw_play *play)
{
    sw_setup setup = play->desc.setup;
    setup.seed++;
    sw_error error = {0};
    if (!sw_play_restart(play, &setup, &error)) {
        sw_view_complain(play->desc.view, &error);
        play->over_seconds = 0;
    }
}

static void stop_recording(void *play)
{
    sw_play_stop_recording(play);
}

static void leave(void *play)
{
    sw_play_leave(play);
}

static void silence(void *view)
{
    sw_audio *audio = ((sw_view *)view)->audio;
    sw_audio_stop_bus(audio, SW_BUS_EFFECTS);
    sw_audio_stop_bus(audio, SW_BUS_VOICE);
}

sw_play *sw_play_create(sw_arena *arena, const sw_play_desc *desc, sw_error *error)
{
    const sw_play_mode *mode = desc->mode;
    SW_ASSERT(mode->rules && mode->rules->snapshot);
    SW_ASSERT(!mode->actions || mode->action_count > 0);
    sw_play *play = SW_NEW(arena, sw_play);
    sw_view *view = desc->view;
    play->arena = arena;
    play->warnings = sw_names_create(arena);
    play->runs = sw_arena_create(arena);
    sw_arena_defer(arena, stop_recording, play);
    play->desc = *desc;
    play->desc.save = NULL;
    play->desc.note = sw_arena_text(arena, desc->note ? desc->note : "");
    play->desc.bot |= desc->backdrop;
    play->previous = sw_snapshot_create(arena);
    play->current = sw_snapshot_create(arena);
    if (view) {
        play->desc.content = view->content;
        play->revision = view->revision;
        sw_input_define(view->input, mode->actions, mode->action_count);
        play->inspector = sw_inspector_create(play);
        play->stage = sw_stage_create(arena, view, &mode->stage, error);
        if (!play->stage) {
            return NULL;
        }
    }
    if (!replace_run(play, &desc->setup, desc->save, error) ||
        !sw_play_start_recording(play, desc->save, true, error)) {
        return NULL;
    }
    if (view) {
        sw_arena_defer(arena, silence, view);
    }
    /* Deferred last, it comes first, while all of the run is still there. */
    sw_arena_defer(arena, leave, play);
    return play;
}

void sw_play_advance(sw_play *play, const sw_command *command, bool shown)
{
    sw_command commands[SW_MAX_PLAYERS] = {*command};
    for (int i = play->desc.bot ? 0 : 1; i < sw_sim_player_count(play->run.sim); i++) {
        commands[i] = sw_play_controls_command_of(play, i);
    }
    sw_play_step(play, commands, shown);
}

/* Every tick of every run passes through here. */
void sw_play_step(sw_play *play, const sw_command *commands, bool shown)
{
    const sw_play_hooks *hooks = &play->desc.hooks;
    play_run *run = &play->run;
    sw_events events = sw_sim_tick(run->sim, commands);
    /* Even an idle player's aim follows the focus. */
    if (!run->prediction && (shown || hooks->tick || !play->desc.bot)) {
        take_snapshot(play);
    }
    sw_events unseen = run->prediction ? sw_prediction_confirm(run->prediction, events) : events;
    if (shown) {
        sw_stage_events(play->stage, unseen);
        sw_play_warn_of_mistakes(play);
    }
    note_outcome(play);
    sw_play_record(play, commands, events);
    if (hooks->tick) {
        bool earlier = sw_save_suspend(play->desc.bot);
        hooks->tick(hooks->context, &(sw_play_tick){.sim = run->sim,
                                                    .command = commands,
                                                    .events = events,
                                                    .snapshot = play->current});
        sw_save_resume(earlier);
    }
}

void sw_play_take_seat(sw_play *play, int player)
{
    play->previous->player = play->current->player = player;
    if (play->run.recorder) {
        sw_recorder_watch(play->run.recorder, player);
    }
    show_afresh(play);
    sw_play_controls_follow(play, true);
}

bool sw_play_load(sw_play *play, const sw_savegame *save, sw_bytes foreign, const sw_savegame *own,
                  sw_error *error)
{
    sw_play_record_load(play, foreign);
    bool loaded = sw_savegame_load(save, play->run.sim, error);
    if (!loaded && !(own && sw_savegame_load(own, play->run.sim, NULL))) {
        return false;
    }
    /* Snapshots may point into what the load has replaced. */
    take_snapshot(play);
    take_snapshot(play);
    return loaded;
}

void sw_play_break_off(sw_play *play)
{
    play->run.broken_off = !sw_play_over(play);
    play->run.prediction = NULL;
    sw_play_stop_recording(play);
}

void sw_play_skip(sw_play *play, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks && !sw_play_over(play); i++) {
        sw_command command = sw_play_controls_idle(play);
        sw_play_advance(play, &command, false);
    }
    if (play->stage && ticks > 0) {
        show_afresh(play);
    }
}

/* What a run does whose state cannot be taken over to changed content. `why` may be empty. */
static void restart_stage(sw_play *play, const sw_error *why)
{
    sw_view *view = play->desc.view;
    sw_error error = {0};
    sw_setup setup = play->desc.setup;
    const sw_mode *rules = play->desc.mode->rules;
    setup.start = sw_sim_status(play->run.sim).stage;
    if (rules->progress) {
        rules->progress(sw_sim_state(play->run.sim), &setup);
    }
    if (!sw_play_restart(play, &setup, &error)) {
        sw_view_complain(view, &error);
        return;
    }
    play->reloaded = true;
    sw_view_notify(view, SW_WORDS("The rules have changed, so the run begins again from here."));
    if (why->message[0]) {
        sw_error_set(&error, "The run begins again, since it does not fit the new content: %s",
                     why->message);
        sw_view_warn(view, &error);
    }
}

void sw_play_reload(sw_play *play)
{
    sw_view *view = play->desc.view;
    if (play->revision == view->revision || play->run.net.online) {
        return;
    }
    play->revision = view->revision;
    /* Starting the rules once more finds faults, and files that they would read for the first time.
     */
    sw_error error = {0};
    play_run trial;
    if (!sw_play_start_run(play, &play->desc.setup, NULL, &trial, &error)) {
        sw_view_complain(view, &error);
        return;
    }
    bool changed = trial.content_hash != play->run.content_hash ||
                   sw_content_is_outdated(sw_sim_content(play->run.sim));
    if (changed && play->inspector && sw_inspector_retune(play->inspector, &trial, &error)) {
        play->reloaded = true;
        return;
    }
    sw_arena_destroy(trial.arena);
    if (changed && !sw_play_over(play)) {
        restart_stage(play, &error);
    }
}

bool sw_play_over(const sw_play *play)
{
    uint32_t limit = play->desc.ticks;
    return play->run.final_report || play->run.broken_off ||
           (limit > 0 && sw_sim_ticks(play->run.sim) >= limit);
}

const char *sw_play_report(const sw_play *play, sw_arena *arena)
{
    const char *final = play->run.final_report;
    const char *report = final ? sw_arena_text(arena, final) : write_report(play->run.sim, arena);
    const play_net *net = &play->run.net;
    if (!net->online) {
        return report;
    }
    return sw_arena_format(
        arena,
        "%.*s, \"net\": {\"bytes_sent\": %" PRIu64 ", \"bytes_received\": %" PRIu64
        ", \"late_ticks\": %" PRId64
        ", \"resyncs\": %d}, \"correction\": {\"p95\": %.3f, \"largest\": %.3f}}",
        (int)strlen(report) - 1, report, net->bytes_sent, net->bytes_received, net->late_ticks,
        net->resyncs, (double)net->corrections.p95, (double)net->corrections.largest);
}

bool sw_play_is_ranked(const sw_play *play)
{
    const sw_play_desc *desc = &play->desc;
    return !desc->bot && desc->setup.start == 0 && !desc->setup.level && !play->reloaded &&
           !play->run.attempt.unranked && !sw_content_is_modified(desc->content);
}

const sw_play_desc *sw_play_describe(const sw_play *play)
{
    return &play->desc;
}

const sw_sim *sw_play_sim(const sw_play *play)
{
    return play->run.sim;
}

const sw_snapshot *sw_play_snapshot(const sw_play *play)
{
    return play->current;
}

sw_stage *sw_play_stage(const sw_play *play)
{
    return play->stage;
}
