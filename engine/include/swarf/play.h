/* A run being played: input or the bot makes Commands at 60 Hz, and a stage shows what comes of
 * them at any frame rate. With no view it is the same run, headless.
 *
 * While the snapshot's focus is `choosing`, the mouse is free and the HUD has the input. Its
 * messages "choose:N", and the actions choose_1 to choose_3, become the Command's choice. In a mode
 * with a pointer they do so at all times. */
#ifndef SWARF_PLAY_H
#define SWARF_PLAY_H

#include <swarf/save.h>
#include <swarf/savegame.h>
#include <swarf/stage.h>

SW_BEGIN

typedef struct sw_play sw_play;

/* A command-line option that sets a parameter of the run: --skip-intro sets "skip_intro". */
typedef struct sw_mode_option {
    const char *name;  /* "--horde" */
    const char *value; /* what --help calls the value; NULL makes it a flag, which sets 1 */
    const char *help;
    double min, max;
    bool whole;
    const char *const *choices; /* words for 0, 1, 2, ...; ends with NULL */
    int position; /* it may also be the first, second, ... argument after the mode's name */
} sw_mode_option;

/* A mode as the player meets it. The move actions always make the Command's move. Its aim is the
 * player's with a shoulder or first-person camera, and the camera's own with a follower. */
typedef struct sw_play_mode {
    const sw_mode *rules;
    const char *title;   /* "Arena" */
    const char *summary; /* one line, for --help and menus */
    sw_stage_desc stage;
    const sw_action *actions; /* each sets its `buttons` in the Command; "quit" asks to quit */
    int action_count;
    const sw_mode_option *options;
    int option_count;
    /* The mouse stays free, and fills the Command's point and actor. They are zero until it has
     * moved, and while a pad is in use. */
    bool pointer;
    /* Has the last word on the player's Command. May be NULL. */
    void (*finish_command)(const sw_play *play, sw_command *command);
    bool shared_screen; /* several people can play at one screen; it needs a following camera */
} sw_play_mode;

/* All that went in and came out in one tick: what a recorder keeps. */
typedef struct sw_play_tick {
    const sw_sim *sim;
    const sw_command *command; /* one for each player */
    sw_events events;
    const sw_snapshot *snapshot; /* after the tick; its `tick` is 1 when a run has begun anew */
} sw_play_tick;

/* What has made a run easier. Its score still counts, and is shown with these. */
typedef struct sw_play_marks {
    float game_speed;  /* the slowest at which any of it was played, if under 1; else zero */
    bool chosen_seed;  /* so it can be learnt by heart */
    bool fixed_frames; /* --fps, which slows the game if the machine cannot keep up */
    bool debug_view;   /* which shows what walls hide */
} sw_play_marks;

typedef struct sw_play_marks_text {
    char text[80];
} sw_play_marks_text;

/* What a shell adds to a run. Each may be NULL. In a bot's run, `tick`, `finish` and `leave` are
 * called with saves suspended. */
typedef struct sw_play_hooks {
    void *context;
    /* The player paused, or focus or the pad was lost. Without it, the engine's screen shows. */
    void (*pause)(void *context, sw_play *play);
    /* The outcome has come and sunk in. Without it, the engine's screen shows. */
    void (*finish)(void *context, sw_play *play);
    /* A tick has been played, with a view or without. */
    void (*tick)(void *context, const sw_play_tick *tick);
    /* These follow the run's own update and draw: for hints and the like. What `draw` tests for
     * depth is hidden by the world, but covers the HUD; the stage's `late_pass` does not. */
    void (*update)(void *context, sw_play *play, const sw_scene_frame *frame);
    void (*draw)(void *context, sw_play *play);
    /* An attempt is about to end, at its outcome or before: by a restart, by another run, or with
     * the program. It is called once for each, and is the last chance to keep its score. */
    void (*leave)(void *context, sw_play *play);
} sw_play_hooks;

typedef struct sw_play_desc {
    const sw_play_mode *mode;
    sw_setup setup;
    sw_view *view;       /* NULL for a headless run, ... */
    sw_content *content; /* ... which needs this instead */
    bool bot;
    bool backdrop;  /* the bot plays behind a menu: calmly filmed, mute, and over and over */
    uint32_t ticks; /* stop after so many, or at the outcome if sooner; zero means never */
    const sw_gauge *gauges; /* for the HUD, such as a best score; read at every frame */
    int gauge_count;
    sw_play_hooks hooks;
    /* The first attempt is recorded to this file, and later ones beside it: "a.replay", then
     * "a-2.replay". Or else each goes to a new file in this folder, where only the last few are
     * kept. Both may be NULL. */
    const char *replay_file, *replay_folder;
    bool replay_file_taken; /* by an earlier run, so even the first attempt goes beside it */
    sw_play_marks marks;    /* that every attempt begins with */
    /* The first attempt goes on from this, with its setup, and is not ranked. May be NULL. */
    const sw_savegame *save;
    /* A person's attempt is saved when it is paused or left, for sw_app_continue, until its outcome
     * or a restart. The mode's state must be described, and its level its own. */
    bool keep;
    const char *keep_file; /* sw_app_play fills this in */
    const char *note;      /* the shell's own, which comes back with a kept attempt; may be NULL */
    /* On a shared screen, the number of each player's device (input.h). Zero gives the first player
     * every device, and any other to the bot, who also stands in while a pad is missing. */
    int devices[SW_MAX_PLAYERS];
} sw_play_desc;

/* Begins again with another setup. After a failure the old run goes on. */
bool sw_play_restart(sw_play *play, const sw_setup *setup, sw_error *error);

/* Plays up to `ticks` ticks at once, unseen, with the bot or with no input; it stops early at the
 * outcome or the limit. */
void sw_play_skip(sw_play *play, uint32_t ticks);

/* Returns the first player whose pad has been unplugged, or -1. The next pad to be plugged in takes
 * its place, and so does any spare device on which Accept is pressed. */
int sw_play_missing_pad(const sw_play *play);

/* Returns whether the run has reached its outcome or its limit of ticks. */
bool sw_play_over(const sw_play *play);

/* Returns the run as one line of JSON: as it is now, or as it was at its outcome. */
const char *sw_play_report(const sw_play *play, sw_arena *arena);

/* Returns whether the run may set a high score: a player's, from the start, on unchanged content.
 */
bool sw_play_is_ranked(const sw_play *play);

/* Returns a name for the present attempt, which stays the same when it is continued. With it, a
 * later score can take the place of the one that the attempt had when it was left. */
const char *sw_play_id(const sw_play *play);

/* Returns the marks of the present attempt, up to its outcome. */
sw_play_marks sw_play_get_marks(const sw_play *play);

/* Returns marks as words.h has words, which read "speed 50%, chosen seed"; empty if there are none.
 */
sw_play_marks_text sw_play_marks_describe(sw_play_marks marks);

/* In an edit: stores marks as an object at `path`, or removes that if there are none. */
void sw_play_marks_store(sw_save *save, const char *path, sw_play_marks marks);

/* Returns the marks that are stored at `path`. */
sw_play_marks sw_play_marks_load(const sw_save *save, const char *path);

/* Pushes a scene that asks whether to quit, as the action "quit" does while the run is on top. If
 * the player says so, the program ends. */
void sw_play_ask_to_quit(sw_play *play);

/* Completes the replay of the present attempt, if the outcome has not done so, and returns its
 * path. Returns NULL if there is none, or if it could not be written whole. */
const char *sw_play_finish_replay(sw_play *play);

/* Returns what the run was made from, with its present setup, whose strings a restart ends. */
const sw_play_desc *sw_play_describe(const sw_play *play);

/* Returns the simulation, for its status and tallies. A restart ends it. */
const sw_sim *sw_play_sim(const sw_play *play);

/* Returns the newest snapshot. A headless bot takes none after the first, unless for a hook. */
const sw_snapshot *sw_play_snapshot(const sw_play *play);

/* Returns the stage, or NULL without a view. */
sw_stage *sw_play_stage(const sw_play *play);

SW_END

#endif
