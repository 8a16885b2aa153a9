/* A whole game from its modes: options, window, main loop, headless runs, screenshots, reports.
 *
 *   int main(int argc, char **argv)
 *   {
 *       const sw_play_mode *modes[] = {&my_mode};
 *       return sw_app_main(&(sw_game){.name = "mygame", .modes = modes, .mode_count = 1},
 *                          argc, argv);
 *   } */
#ifndef SWARF_APP_H
#define SWARF_APP_H

#include <stdio.h>

#include <swarf/play.h>

SW_BEGIN

typedef struct sw_app sw_app;
typedef struct sw_game sw_game;

/* What the command line asks for. */
typedef struct sw_launch {
    const sw_play_mode *mode; /* NULL for the game's menu */
    sw_setup setup;
    bool bot;
    bool unattended; /* nobody is watching, so saves are suspended */
    bool replay;     /* a replay is to be watched: the shell is to push no scene */
    bool loading;    /* the first run will go on from --load */
} sw_launch;

/* A row that a game adds to the settings screen. It is a slider if it has a `max`, a chooser if it
 * has `choices`, and otherwise a switch. Rules must not read it, since a replay does not hold it.
 */
typedef struct sw_setting {
    const char *name; /* its key under "game" in settings.json, and a gauge of every HUD */
    const char *label, *help;
    float *value;               /* is kept up to date; may be NULL */
    float fallback;             /* the value until the player changes it */
    float min, max, step;       /* shown in percent; the step is 0.05 unless given */
    const char *const *choices; /* words for 0, 1, 2, ...; ends with NULL */
} sw_setting;

/* For a game that wants none of the engine's screens before its runs (docs/menus.md). Each may be
 * NULL. With `start`, the title, settings and scores are the game's own affair. */
typedef struct sw_shell {
    /* Called before the window opens, to replace the default preferences. Returns the shell's
     * state, made in `arena`, which outlasts the scenes and the view. */
    void *(*create)(sw_arena *arena, sw_preferences *preferences);
    /* Called once the view exists and every mode's actions are defined, to push the first scene:
     * a menu, or through sw_app_play the launch's mode with the launch's setup. */
    bool (*start)(void *shell, sw_app *app, const sw_launch *launch, sw_error *error);
    /* Reports every problem of its own files, for --check-content. */
    bool (*check)(const sw_game *game, sw_content *content, sw_error *error);
} sw_shell;

struct sw_game {
    const char *name;    /* of the program and its user folders; the NAME given to swarf_cook */
    const char *title;   /* NULL means the name */
    const char *version; /* NULL means the engine's */
    const char *content; /* a folder of content besides share/NAME, or NULL */
    const sw_play_mode *const *modes; /* the first is the default */
    int mode_count;
    const sw_mode_option *options; /* that every mode takes */
    int option_count;
    sw_shell shell;
    const sw_setting *settings; /* up to SW_MAX_SETTINGS */
    int setting_count;
};

/* Does all that the command line asks, and returns the exit status. SIGINT, SIGTERM and SIGHUP end
 * it as closing the window does. */
int sw_app_main(const sw_game *game, int argc, char **argv);

/* ---- For shells ---- */

/* Replaces every scene with a run, filling in its view and its limit of ticks. Unless it is a
 * backdrop, it is the one that --report describes, and the first goes on from --load. Returns NULL
 * and changes nothing on failure. */
sw_play *sw_app_play(sw_app *app, const sw_play_desc *desc, sw_error *error);

/* Returns when a run of this mode was kept (sw_play_desc.keep), in nanoseconds since 1970, or zero
 * if there is none to continue. */
int64_t sw_app_kept_at(const sw_app *app, const sw_play_mode *mode);

/* Does as sw_app_play with the mode's kept run, which brings its setup, marks and note, and is
 * ranked if it was. One that cannot be loaded is renamed, and `error` says so. */
sw_play *sw_app_continue(sw_app *app, const sw_play_desc *desc, sw_error *error);

/* Calls `start` once a mode's content is there: at once, unless a browser has yet to fetch the
 * mode's pack. Until then the scenes stand still. */
void sw_app_when_ready(sw_app *app, const sw_play_mode *mode, void (*start)(void *context),
                       void *context);

/* Pushes a scene that shows a replay file until the player leaves it, after waiting for the content
 * of its mode. */
bool sw_app_watch(sw_app *app, const char *path, sw_error *error);

/* Returns a seed for another run: the one on the command line, or else a new one. */
uint64_t sw_app_seed(sw_app *app);

/* Ends the program after this frame. So does an empty stack of scenes. */
void sw_app_quit(sw_app *app);

/* Returns the view, or NULL when headless. */
sw_view *sw_app_view(const sw_app *app);

/* Returns the game. */
const sw_game *sw_app_game(const sw_app *app);

/* ---- For tests, and programs with a loop of their own ---- */

/* Starts a game as the arguments say, without the program's name. With `offscreen` there is no
 * window, but input still counts. Returns NULL for bad arguments, content or devices. */
sw_app *sw_app_create(sw_arena *arena, const sw_game *game, sw_texts arguments, bool offscreen,
                      sw_error *error);

/* Plays and shows one frame in real time. Returns false if it was the last, which is then drawn but
 * not shown. */
bool sw_app_frame(sw_app *app);

/* Returns the run that --report would describe, or NULL if none is on the stack. Drive it with
 * sw_view_update and sw_view_draw. */
sw_play *sw_app_run(const sw_app *app);

/* Returns whether the program should end. */
bool sw_app_done(const sw_app *app);

SW_END

#endif
