/* The state that the menus share, and screens: scenes made of a canvas, gauges and messages. */
#ifndef SWARF_SHELL_MENUS_H
#define SWARF_SHELL_MENUS_H

#include <swarf/names.h>
#include <swarf/words.h>

#include "app/shell/records.h"
#include "app/shell/settings.h"
#include "app/shell/shell.h"
#include "net/invite.h"
#include "net/lan.h"

enum {
    MAX_MENU_GAUGES = 256 + SW_MAX_GAUGES,
    MAX_LISTED_REPLAYS = 20
};

/* One of the ways to start a run of a mode from the menus. */
typedef bool run_starter(menus *shell, const mode_profile *profile, sw_error *error);

typedef bool mode_filter(const mode_profile *profile);

/* The gauges of one frame. */
typedef struct gauge_list {
    sw_arena *arena; /* for their names and texts */
    sw_gauge items[MAX_MENU_GAUGES];
    int count;
} gauge_list;

typedef struct screen {
    const char *canvas;
    /* Adds the gauges that the canvas shows. May be NULL. */
    void (*feed)(menus *shell, gauge_list *gauges);
    /* Answers a message. The actions menu_previous and menu_next arrive as "tab" with a step, and
     * pause as "pause". "open:NAME" and "quit" are answered for it. May be NULL. */
    void (*answer)(menus *shell, const sw_message *message);
    /* Is called when the screen has been opened. May be NULL. */
    void (*begin)(menus *shell);
} screen;

extern const screen sw_title_screen, sw_select_screen, sw_scores_screen, sw_settings_screen,
    sw_pause_screen, sw_results_screen, sw_quit_screen, sw_replays_screen, sw_credits_screen,
    sw_sofa_screen, sw_coop_screen, sw_host_screen, sw_join_screen, sw_room_screen;

/* How a run ended. */
typedef struct run_result {
    bool known;
    bool broken_off; /* before its outcome */
    score_entry entry;
    int rank;             /* from 1, or zero */
    const char *unranked; /* why it sets no high score, or NULL */
    const char *replay;   /* its file, or NULL */
    sw_gauge statistics[MAX_STATISTICS];
    char words[MAX_STATISTICS][SCORE_TEXT_SIZE];
} run_result;

typedef struct run_hints {
    sw_canvas *canvas;
    sw_gauge gauges[3];
    int index;
    float seconds;
    bool understood;
} run_hints;

/* The places of the gauges that every HUD gets. */
enum {
    BEST_RUN,
    BEST_MARKS,
    BEST_IS_BEATEN,
    BEST_OF_STAGE,
    BEST_IS_NEW,
    BEST_OF_FIRST_STAGE,
    TIMED_STAGES = 4,
    FIRST_SETTING = BEST_OF_FIRST_STAGE + TIMED_STAGES
};

/* The run that the player is in. */
typedef struct current_run {
    sw_play *play; /* NULL at the title */
    score_table table;
    bool own_setup; /* not one that the menus offer */
    bool keeps_progress;
    bool has_checkpoint; /* the saved progress is this run's */
    int stage;
    sw_gauge bests[FIRST_SETTING + SW_MAX_SETTINGS];
    sw_play_marks_text best_marks;
    run_result result;
    run_hints hints;
} current_run;

typedef struct bindings_page {
    int group;
    const char *asked; /* the action that waits for a key, or NULL */
    sw_device device;
    sw_input_text before[SW_MAX_ACTIONS]; /* the last change */
    char moved[160];                      /* tells which other actions that took along */
} bindings_page;

typedef struct listed_replay {
    char file[SCORE_TEXT_SIZE], date[SCORE_TEXT_SIZE];
    const mode_profile *profile; /* NULL if that is not known */
    sw_summary summary;          /* without its texts; of no ticks if that is not known */
} listed_replay;

typedef struct replay_list {
    listed_replay items[MAX_LISTED_REPLAYS];
    int count, opened;
} replay_list;

/* Who is to play at this screen. */
typedef struct sofa_seats {
    int devices[SW_MAX_PLAYERS];
    int people, bots;
} sofa_seats;

/* The player's way into a room online. */
typedef struct way_in {
    char port[SW_INVITE_LINK], server[SW_INVITE_LINK]; /* as they were typed */
    char address[SW_INVITE_LINK], code[SW_INVITE_LINK];
    const screen *screen; /* from which the room was entered, or NULL */
    sw_error problem;     /* why that failed, or why the room ended */
    sw_lan *lan;          /* NULL until the player asks for a search */
    const sw_lan_game *found;
    int found_count;
    bool starting;   /* the leader has asked for the next run */
    float warned_at; /* in the screen's seconds, that leaving ends the room */
} way_in;

struct menus {
    sw_arena *arena, *hint_arena;
    sw_app *app;
    const sw_game *game;
    sw_view *view;
    bool bare; /* the game has a shell of its own */
    bool unattended;
    bool loading;    /* the first run is to go on from --load */
    sw_error notice; /* from before there was a view to show it */
    player_settings settings;
    player_records records;
    game_profile *profile;
    mode_profile **profiles;
    int revision; /* of the content, when they were read */
    int mode_count;
    gauge_list gauges;
    sw_play_mode backdrop; /* the first mode, with a camera for the title */
    const char *logo;      /* a picture to show in place of the title, or NULL */

    const screen *screen;   /* on top, or NULL */
    sw_canvas *canvas;      /* of that screen */
    sw_arena *screen_arena; /* likewise */
    const screen *earlier;  /* that it took the place of, or NULL */
    float seconds;          /* for which it has shown */
    int mode;               /* chosen in the menus, with its table */
    score_table table;
    run_starter *starter; /* waits for the content of that mode */
    settings_page page;
    bindings_page bindings;
    replay_list replays;
    sofa_seats sofa;
    way_in way_in;
    current_run run;
};

/* Adds a gauge whose name is formatted as by printf, and returns it to be filled in. */
sw_gauge *sw_gauge_add(gauge_list *gauges, const char *format, ...) SW_PRINTF(2);

/* Makes a gauge hold a copy of some words. Its value is 1, or 0 if they are NULL or empty. */
void sw_gauge_say(gauge_list *gauges, sw_gauge *gauge, const char *text);

/* Returns somebody's own text, marked so that it is shown as it is; NULL if it is NULL or empty. */
const char *sw_gauge_verbatim(gauge_list *gauges, const char *text);

#define FEED_TEXT(gauges, text, ...) \
    sw_gauge_say((gauges), sw_gauge_add((gauges), __VA_ARGS__), (text))
#define FEED_NUMBER(gauges, number, ...) (sw_gauge_add((gauges), __VA_ARGS__)->value = (number))

/* Shows a screen in place of the present one, or over the run. Returns false if it is faulty. */
bool sw_screen_open(menus *shell, const screen *kind);

/* Returns what the menus call an action. */
const char *sw_shell_action_title(const sw_action *action);

/* Returns the key cap or the button of an action, as text for this frame; NULL if it has none. */
const char *sw_screen_cap(const menus *shell, const char *action, sw_device device);

/* Returns the screen that a message such as "open:scores" names, or NULL. */
const screen *sw_screen_named(const char *name);

/* Goes back to the run. */
void sw_screen_close(menus *shell);

/* Returns `index` moved by `step`, round and round. */
int sw_shell_cycle(int index, int step, int count);

/* Keeps up with the content and the settings; every frame needs it. A profile that has become
 * faulty keeps its last good version. */
void sw_shell_follow(menus *shell);

/* Returns the profile of the mode with this name, or NULL. */
const mode_profile *sw_shell_profile(const menus *shell, const char *mode);

/* Plays a sound, if the game has one of that name. */
void sw_shell_play_sound(const menus *shell, const char *name);

/* Makes a table the chosen one, or that of another mode at the same difficulty. */
void sw_shell_choose(menus *shell, score_table table);
void sw_shell_choose_mode(menus *shell, const mode_profile *profile);

/* Returns whether there is anything to choose before a run. */
bool sw_shell_has_choice(const menus *shell);

/* Feed and answer the choosers of a variant and a difficulty, and the modes' tabs. */
void sw_choice_feed(menus *shell, gauge_list *gauges);
void sw_choice_answer(menus *shell, const sw_message *message);

/* Returns the stage of the chosen table's checkpoint, or zero. */
int sw_choice_saved_stage(const menus *shell);

/* The same choosers in a lobby, which offers only some of the modes. */
void sw_lobby_begin(menus *shell, mode_filter *offers);
void sw_lobby_feed(menus *shell, gauge_list *gauges, mode_filter *offers, int bots);
void sw_lobby_answer(menus *shell, const sw_message *message, mode_filter *offers);
int sw_lobby_count_modes(const menus *shell, mode_filter *offers);

/* Return whether several people can play a mode at one screen, and online. */
bool sw_sofa_offers(const mode_profile *profile);
bool sw_room_offers(const mode_profile *profile);

/* Asks for the room's next run: its leader starts it, and a guest gets ready. */
void sw_room_go_on(menus *shell);

/* Returns the setup of the chosen table, without a seed. */
sw_setup sw_choice_setup(const menus *shell);

/* Saves the preferences if they have changed. */
void sw_shell_keep_settings(menus *shell);

/* Tells the input which actions cannot share a key, once all are defined. */
void sw_bindings_set_rivals(const menus *shell);

/* The settings screen hands these its page of bindings. */
void sw_bindings_feed(menus *shell, gauge_list *gauges);
void sw_bindings_answer(menus *shell, const sw_message *message);

/* Ends everything and shows a screen over the bot's game. */
bool sw_shell_go_home(menus *shell, const screen *kind, sw_error *error);

/* Starts a run in place of everything. One for several players takes the seats of the sofa. */
bool sw_shell_run_start(menus *shell, const mode_profile *profile, const sw_setup *setup, bool bot,
                        sw_error *error);

/* Starts a run of the chosen table from its beginning. */
bool sw_shell_run_afresh(menus *shell, const mode_profile *profile, sw_error *error);

/* Goes on with the run of a mode that was left, paused. */
bool sw_shell_run_resume(menus *shell, const mode_profile *profile, sw_error *error);

/* Starts a run from a mode's saved progress. */
bool sw_shell_run_continue(menus *shell, const mode_profile *profile, sw_error *error);

/* Starts the chosen mode once its content is there, or tells the player why not. */
void sw_shell_select_start(menus *shell, run_starter *starter);

/* Begins the run again, from its last checkpoint if it has one. */
bool sw_shell_run_retry(menus *shell, sw_error *error);

/* Adds the gauges of a seat, counted from zero, whose name is somebody's own text or NULL. */
void sw_seat_feed(gauge_list *gauges, int seat, const char *name);

/* Shows the mode's hints one after another, once in the player's life. */
void sw_hints_update(menus *shell, const sw_scene_frame *frame);
void sw_hints_draw(void *context, sw_play *play);

#endif
