/* What the application's files share. */
#ifndef SWARF_APP_PRIVATE_H
#define SWARF_APP_PRIVATE_H

#include <swarf/app.h>

#include "app/shell/shell.h"
#include "app/viewer/viewer.h"
#include "core/options.h"
#include "os/os.h"

/* The content name of --level. */
#define USER_LEVEL "levels/user"

enum {
    NO_LIMIT = -1,
    MOST_TICKS = 2000000000
};

/* What the command line says of playing online. */
typedef struct app_online {
    const char *host, *server, *code, *name;
    const char *address; /* one of the first two, or that of `join`; NULL for a run offline */
    bool joins;
    int bots, disturb;
} app_online;

/* The command line, checked. */
typedef struct app_request {
    sw_launch launch;
    const char *seed; /* as it was typed, or NULL */
    bool help, version, headless, report, verify;
    int ticks; /* or NO_LIMIT */
    int fps;   /* zero for real time */
    int size[2];
    int quality;
    const char *level, *content, *screenshot, *cubemap, *check_content, *record;
    const char *language;
    const char *replay; /* the file to watch or verify */
    app_online online;
    const char *save_file, *load_file;
    const sw_savegame *save; /* what that holds */
    bool bad_file;           /* parsing failed for that, and not for wrong usage */
} app_request;

typedef enum app_showing {
    SHOW_NOTHING,
    SHOW_WINDOW,     /* or unattended, if there is no display */
    SHOW_UNATTENDED, /* offscreen, for a screenshot */
    SHOW_DRIVEN,     /* offscreen, with the caller for a player */
} app_showing;

struct sw_app {
    sw_arena *arena;
    sw_game game;
    app_request request;
    sw_content *content;
    sw_view *view;
    menus *shell;             /* NULL without a view */
    struct sw_online *online; /* the room that it is in, or NULL */
    sw_random seeds;
    sw_play *run;      /* the one to report, while it lasts ... */
    sw_viewer *viewer; /* of the command line's replay, while it is being watched */
    sw_replay *replay;
    struct sw_rebuild *rebuild;                                  /* or NULL */
    uint32_t watched;                                            /* ticks of that replay */
    const char *replay_folder, *bot_replay_folder, *keep_folder; /* NULL if no person is there */
    bool has_played;     /* a run, so --record and --load are used up */
    sw_error save_error; /* of --save */
    sw_arena *report_arena;
    const char *last_report; /* ... and afterwards */
    double frame_time;       /* of the last frame; zero before the first */
    double menu_ticks;
    bool quitting;
};

/* Reads the command line. Fails with one line. */
bool sw_request_parse(sw_arena *arena, const sw_game *game, sw_texts arguments,
                      app_request *request, sw_error *error);

/* Returns the name of the parameter that an option sets. */
const char *sw_request_parameter_name(sw_arena *arena, const sw_mode_option *option);

/* Returns whether a picture of the last frame is asked for: a screenshot or a cube map. */
bool sw_request_pictures(const app_request *request);

/* Fails if an output option would replace an input or a file of another kind. With `content`, all
 * that has been read of that is an input too. */
bool sw_request_check_outputs(const app_request *request, const sw_game *game,
                              const sw_content *content, sw_error *error);

/* Gives the launch the setup of --load. Fails if other options contradict it. */
bool sw_request_adopt_save(app_request *request, sw_error *error);

/* Prints --help. */
void sw_request_help(sw_arena *arena, const sw_game *game);

/* Opens the content, and the view if there is to be one, and starts the first scene. */
sw_app *sw_app_open(sw_arena *arena, const sw_game *game, const app_request *request,
                    app_showing showing, sw_error *error);

/* Prints the problems of a content folder on top of the game's own, and returns the exit status. */
int sw_app_check(sw_arena *arena, const sw_game *game, const char *folder, sw_error *error);

/* Does `serve` with the arguments after that word, and returns the exit status. */
int sw_app_serve(sw_arena *arena, const sw_game *game, sw_texts arguments, sw_error *error);

/* Has the shell keep what it will of the present run, if there is one. */
void sw_app_leave(sw_app *app);

/* Writes the present run to the file of --save, or else sets `save_error`. */
void sw_app_save(sw_app *app);

/* Finds where a person's unfinished run of a mode is kept, if anywhere. */
bool sw_app_keep_file(const sw_app *app, const sw_play_mode *mode, char path[SW_OS_PATH]);

/* Returns how many ticks of the command line's replay --ticks allows. */
uint32_t sw_app_replay_limit(const sw_app *app);

/* Verifies the command line's replay, and says so. */
bool sw_app_verify(sw_app *app, sw_error *error);

/* Starts watching the command line's replay. */
bool sw_app_start_replay(sw_app *app, sw_error *error);

/* Returns the report of the command line's replay, as far as it has been watched, or NULL. */
const char *sw_app_replay_report(sw_app *app, sw_error *error);

/* A link is a stranger's text. Of its words and `--name=value`, returns those that only choose a
 * run, and has the page name the rest. The options from `own_count` on are the game's. */
sw_texts sw_link_filter(sw_arena *arena, sw_texts arguments, const sw_option *options, int count,
                        int own_count);

/* Shows a replay that has been dropped, in place of the one dropped before. `depth` starts at zero,
 * and is that one's place among the scenes. */
void sw_link_watch_dropped(sw_app *app, int *depth);

#endif
