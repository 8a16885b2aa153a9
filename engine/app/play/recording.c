/* Where a run's replay goes, and how many are kept. */
#include "app/play/play.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/output.h"
#include "os/os.h"
#include "sim/replay/format.h"

enum {
    KEPT_REPLAYS = 10
};

static const char *prefix_of(const sw_play *play)
{
    return play->desc.bot ? "bot-" : "run-";
}

/* The names sort by time, so the first are the oldest. */
static void remove_oldest(const sw_play *play)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_texts files = sw_file_list(scratch, play->desc.replay_folder);
    int kept = 0;
    for (int i = files.count - 1; i >= 0; i--) {
        const char *name = files.items[i];
        bool ours = strncmp(name, prefix_of(play), strlen(prefix_of(play))) == 0 &&
                    !strchr(name, '/') && sw_file_ends_with(name, ".replay");
        if (ours && ++kept >= KEPT_REPLAYS) {
            remove(sw_arena_format(scratch, "%s/%s", play->desc.replay_folder, name));
        }
    }
    sw_arena_destroy(scratch);
}

static const char *new_path(const sw_play *play)
{
    const char *wanted = play->desc.replay_file;
    if (wanted) {
        return play->desc.replay_file_taken ? sw_output_free_name(play->run.arena, wanted) : wanted;
    }
    const int64_t nanoseconds = 1000000000;
    int64_t now = sw_os_now();
    char stamp[sizeof "20000101-000000"];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime(&(time_t){now / nanoseconds}));
    return sw_arena_format(play->run.arena, "%s/%s%s-%09d-%s.replay", play->desc.replay_folder,
                           prefix_of(play), stamp, (int)(now % nanoseconds),
                           play->desc.mode->rules->name);
}

/* The game goes on without its replay. */
static void give_up(sw_play *play, const sw_error *error)
{
    play->run.recorder = NULL;
    play->run.replay = NULL;
    if (!play->warned_of_replay) {
        play->warned_of_replay = true;
        sw_error_warn("%s", error->message);
        if (play->desc.view) {
            sw_view_notify(play->desc.view, SW_WORDS("The replay could not be saved."));
        }
    }
}

bool sw_play_start_recording(sw_play *play, const sw_savegame *save, bool required, sw_error *error)
{
    play_run *run = &play->run;
    const char *wanted = play->desc.replay_file;
    if (!wanted && !play->desc.replay_folder) {
        return true;
    }
    if (!wanted) {
        remove_oldest(play);
    }
    sw_error fault = {0};
    run->replay = new_path(play);
    run->recorder = sw_recorder_create(run->arena, run->sim, save, run->replay, &fault);
    play->desc.replay_file_taken |= run->recorder != NULL;
    if (run->recorder && wanted && strcmp(run->replay, wanted) != 0) {
        fprintf(stderr, "This run is recorded to %s\n", run->replay);
    }
    if (!run->recorder && wanted && required) {
        return sw_error_set(error, "%s", fault.message);
    }
    if (!run->recorder) {
        give_up(play, &fault);
    }
    return true;
}

void sw_play_record(sw_play *play, const sw_command *commands, sw_events events)
{
    sw_error error;
    if (play->run.recorder && !sw_recorder_tick(play->run.recorder, commands, events, &error)) {
        give_up(play, &error);
    }
    if (sw_play_over(play)) {
        sw_play_stop_recording(play);
    }
}

void sw_play_record_load(sw_play *play, sw_bytes foreign)
{
    sw_error error;
    if (play->run.recorder && !sw_recorder_load(play->run.recorder, foreign, &error)) {
        give_up(play, &error);
    }
}

void sw_play_stop_recording(sw_play *play)
{
    play_run *run = &play->run;
    sw_error error;
    if (!run->recorder) {
        return;
    }
    if (!sw_recorder_finish(run->recorder, &error)) {
        give_up(play, &error);
    } else if (sw_sim_ticks(run->sim) == run->first_tick && !play->desc.replay_file) {
        remove(run->replay);
        run->replay = NULL;
    }
    run->recorder = NULL;
}

const char *sw_play_finish_replay(sw_play *play)
{
    sw_play_stop_recording(play);
    return play->run.replay;
}
