/* What the files of a run share. */
#ifndef SWARF_APP_PLAY_H
#define SWARF_APP_PLAY_H

#include <swarf/names.h>
#include <swarf/play.h>
#include <swarf/replay.h>

#include "sim/ahead/prediction.h"

/* What stays with an attempt when it is kept and continued, besides its state. */
typedef struct play_attempt {
    const char *id, *note;
    bool unranked;
    sw_play_marks marks;
} play_attempt;

/* What the report says of a run that is played online. */
typedef struct play_net {
    bool online;
    uint64_t bytes_sent, bytes_received;
    int64_t late_ticks;
    int resyncs;
    sw_corrections corrections;
} play_net;

/* One attempt at a mode. A restart makes another. */
typedef struct play_run {
    sw_arena *arena;
    sw_sim *sim;
    uint32_t first_tick;      /* of the save that it went on from, or zero */
    uint64_t content_hash;    /* of what the rules read to start it */
    const char *final_report; /* as it was at the outcome */
    sw_status final_status;   /* likewise */
    sw_recorder *recorder;
    const char *replay;        /* the recorder's file */
    sw_prediction *prediction; /* NULL until a player is shown ahead */
    play_net net;
    bool broken_off; /* before its outcome or its limit, by the room */
    /* For the inspector: the run as it was created, and the numbers that it has read. */
    const sw_savegame *fresh;
    const struct sw_numbers *numbers;
    play_attempt attempt;
    uint32_t kept_ticks; /* at which it is in the descriptor's keep_file, or zero */
    bool left;           /* the hook has been told */
} play_run;

/* What the player's hands have done that no Command has carried yet. */
typedef struct play_controls {
    double yaw, pitch; /* wide enough for small turns to add up exactly */
    uint32_t cut;      /* of the focus that the aim was last taken from */
    uint8_t choices[SW_MAX_PLAYERS];
    bool listening; /* in this frame, to those who share the screen too */
    bool pointer_seen, over_button;
    bool choosing;
    float choosing_seconds;
} play_controls;

struct sw_play {
    sw_arena *arena;
    sw_arena *runs; /* the parent of each run's arena */
    sw_play_desc desc;
    play_run run;
    struct sw_online *online; /* the room whose run it is, or NULL */
    sw_snapshot *previous, *current;
    sw_stage *stage;
    play_controls controls;
    struct sw_inspector *inspector; /* or NULL */
    struct menus *shell; /* whose screens show over it; NULL for a backdrop, or without a view */
    sw_names *warnings;  /* that have been given */
    double owed;         /* ticks of time that have passed and not been played */
    float over_seconds;  /* since the outcome */
    int revision;        /* of the content, when the rules last read it */
    int devices_present;
    bool finished; /* the outcome has been announced */
    bool reloaded;
    bool warned_of_replay;
};

/* Takes the aim from the snapshot's focus if that has cut, or if `anyway`. */
void sw_play_controls_follow(sw_play *play, bool anyway);

/* Takes in a frame's looking around, and holds or frees the mouse. */
void sw_play_controls_update(sw_play *play, float seconds);

/* Returns whether the HUD is to have input in this frame, and writes that. */
bool sw_play_controls_hud_input(const sw_play *play, sw_ui_input *input);

/* Takes in what the HUD posted. */
void sw_play_controls_hud_result(sw_play *play, sw_canvas_result result);

/* Returns the Command of a player who does nothing. */
sw_command sw_play_controls_idle(const sw_play *play);

/* Returns the player's Command for one tick. */
sw_command sw_play_controls_command(sw_play *play);

/* Returns that of a later player: a person's at the same screen, or else the bot's. */
sw_command sw_play_controls_command_of(sw_play *play, int player);

/* Returns what one of the people at this screen plays with, or NULL if that is up to the bot. */
sw_input *sw_play_input(const sw_play *play, int player);

/* Lets a spare device take the place of a missing pad. Returns whether one has just gone missing.
 */
bool sw_play_sofa_update(sw_play *play);

/* Where keys and pads share a screen, shows them by turns: following each press would flicker. */
void sw_play_sofa_prompt(const sw_play *play);

/* Calls a hook, which may be NULL, so that it cannot save for a bot. */
void sw_play_call(sw_play *play, void (*hook)(void *context, sw_play *play));

/* Tells the hooks that the present attempt ends, unless they have been told. */
void sw_play_leave(sw_play *play);

/* Saves the present attempt to be continued, if its descriptor asks and it is not over. */
void sw_play_keep(sw_play *play);

/* Removes that save, unless another attempt has taken its place. */
void sw_play_forget(sw_play *play);

/* Makes a run that has just been loaded the attempt that was kept. */
void sw_play_resume_attempt(sw_play *play, const play_attempt *attempt);

/* Reads a kept run and its attempt. Returns NULL, and sets the file aside, if it cannot. */
const sw_savegame *sw_kept_read(sw_arena *arena, const char *path, const play_attempt **attempt,
                                sw_error *error);

/* Renames a kept run that is of no use, and adds its new name to `error`. */
void sw_kept_set_aside(const char *path, sw_error *error);

/* Notes what makes this frame's ticks easier, given the game speed. */
void sw_play_note_marks(sw_play *play, float speed);

/* Plays the present attempt again from its beginning or from `save`, into the same replay. */
bool sw_play_rewind(sw_play *play, const sw_savegame *save, sw_error *error);

/* Begins again with the next seed, or complains. */
void sw_play_try_again(sw_play *play);

/* Gives a warning, unless it has been given before. */
void sw_play_warn_once(sw_play *play, const char *format, ...) SW_PRINTF(2);

/* Now and then, warns of shared ids and unknown names in the newest snapshot. */
void sw_play_warn_of_mistakes(sw_play *play);

/* Plays one tick, with the first player's command unless bots play. `shown` hands its events to the
 * stage. */
void sw_play_advance(sw_play *play, const sw_command *command, bool shown);

/* Does the same with every player's command. */
void sw_play_step(sw_play *play, const sw_command *commands, bool shown);

/* Makes the run that of another player than the first. */
void sw_play_take_seat(sw_play *play, int player);

/* Loads a save into the run before its next tick, and notes that in the replay. `foreign` holds the
 * save's bytes, unless it is the run's own. A failure leaves a run that cannot even be looked at,
 * so it is put back to `own`, which may be NULL. Then break it off. */
bool sw_play_load(sw_play *play, const sw_savegame *save, sw_bytes foreign, const sw_savegame *own,
                  sw_error *error);

/* Ends a run that has been played online. If it is not over, it stands still from here on. */
void sw_play_break_off(sw_play *play);

/* Makes the newest snapshot the previous one, and returns the other to be written. */
sw_snapshot *sw_play_next_snapshot(sw_play *play);

/* Returns the next Command of a player whose Commands are played late: `given`, or the bot's if
 * that is NULL. */
sw_command sw_play_command_ahead(sw_play *play, const sw_unconfirmed *unconfirmed,
                                 const sw_command *given);

/* Takes the snapshot, with that player ahead. Call it once for each tick of their own time, after
 * the Command and whatever ticks are due; from then on those take no snapshot. */
void sw_play_show_ahead(sw_play *play, const sw_unconfirmed *unconfirmed, bool shown);

/* Makes a run that is not yet the present one, from `save` or else from `setup`. */
bool sw_play_start_run(sw_play *play, const sw_setup *setup, const sw_savegame *save, play_run *run,
                       sw_error *error);

/* Call it before changing a run other than by a tick. Its replay ends, and it sets no score. */
void sw_play_tamper(sw_play *play);

/* Goes on with the same attempt after such a change, in `next` unless that is NULL. A `cut` also
 * drops what the stage was showing. */
void sw_play_go_on(sw_play *play, const play_run *next, bool cut);

/* Pauses as the player would. */
void sw_play_pause(sw_play *play);

/* Takes up any change to the content that the run's rules have read. */
void sw_play_reload(sw_play *play);

/* Starts recording the present run, where its descriptor says. It fails only if `required` and the
 * descriptor names a file; any other trouble is a warning. */
bool sw_play_start_recording(sw_play *play, const sw_savegame *save, bool required,
                             sw_error *error);

/* Records the tick that was just played. */
void sw_play_record(sw_play *play, const sw_command *commands, sw_events events);

/* Records what sw_play_load is about to do. */
void sw_play_record_load(sw_play *play, sw_bytes foreign);

/* Completes the present run's replay, if it has one that is open. */
void sw_play_stop_recording(sw_play *play);

/* Starts a run. Returns NULL for bad content or a bad setup. */
sw_play *sw_play_create(sw_arena *arena, const sw_play_desc *desc, sw_error *error);

/* Makes the run the only scene. Its arena must have come from sw_scenes_arena. */
void sw_play_show(sw_play *play);

#endif
