/* What the files of online play share: connection.c reaches the room, online.c is its lobby, plan.c
 * says what a run is to be, run.c plays it, why.c has the words, and launch.c is the command line.
 */
#ifndef SWARF_APP_ONLINE_PRIVATE_H
#define SWARF_APP_ONLINE_PRIVATE_H

#include "app/app.h"
#include "app/online/online.h"
#include "net/invite.h"
#include "net/lan.h"
#include "net/member.h"
#include "net/room.h"
#include "os/threads.h"

enum {
    ONLINE_SENTENCE = 512,
    SW_ONLINE_PLAYERS = 2, /* for whom --host waits without --players */
    NO_RUN = -1
};

/* A file that the rules read. */
typedef struct online_file {
    const char *name;
    uint32_t hash;
} online_file;

/* All that members must agree on before a run. */
typedef struct online_plan {
    const sw_play_mode *mode; /* NULL if there is no plan */
    sw_setup setup;
    char note[SW_NET_TEXT];
    bool chosen_seed;
    uint64_t content_hash; /* these are known only once it starts */
    online_file *files;    /* as many as there is room to send */
    int file_count;
} online_plan;

/* Our part in the run that is on screen. */
typedef struct online_run {
    sw_play *play;    /* NULL before it begins, and once its scene has gone */
    int number;       /* the room's, or NO_RUN */
    bool adopting;    /* the next run that the application makes is this one */
    bool scene_plays; /* in the last frame, which it does not while another scene hides it */
    bool behind;      /* after joining or a stall, and has yet to catch up */
    bool stuck;       /* at a save that will not come or load */
    bool stop_asked, done;
    int named;       /* the revision of the lobby that the players' names are from */
    double deadline; /* for this frame's ticks */
    uint32_t reloaded_at;
    int resyncs;
} online_run;

struct sw_online {
    sw_arena *arena;
    sw_app *app;
    sw_online_status status;
    sw_hello hello;
    char address[SW_LINK_ADDRESS], link[SW_INVITE_LINK], why[ONLINE_SENTENCE];
    bool bot;
    double now;
    double awake;        /* seconds since we set out, of which our own stalls count for little */
    double tick_seconds; /* that ticks may take in this frame */
    bool unhurried;      /* by the real clock, since the one that it is given is made up */

    sw_net *net; /* NULL if the link is somebody else's to poll */
    sw_member *member;
    sw_rooms *rooms;      /* a host's own, ... */
    sw_repeater *serving; /* ... and their thread, which must be held while any link is used */
    sw_lan *lan;
    sw_traffic traffic;

    sw_arena *plan_arena, *choice_arena;
    online_plan plan, choice; /* the room's; and the leader's, which may be newer */
    int plans, checked;       /* that have been read; the run whose content was last compared */
    sw_bytes unsent_choice;
    int most_seats; /* zero for the mode's own */
    bool wants_start;
    int tried; /* the revision of the lobby with which a start was last asked for, or NO_RUN */
    online_run run;

    /* The command line's room needs nobody at the keys until its first run. */
    bool launched, automatic, greeted;
    int asked; /* the revision at which it last asked for a bot */
    bool has_played;
};

/* ---- connection.c ---- */

/* Returns whether a text, which may be empty, could be a code. */
bool sw_online_is_code(const char *text);

/* Enters a room over a link that the caller polls, as tests do. */
sw_online *sw_online_enter(sw_app *app, const sw_online_desc *desc, bool leads, sw_link *link);

/* Has the member take in what has come. */
void sw_online_receive(sw_online *online);

void sw_online_say(sw_online *online, sw_packet *packet);

/* Sends what the member has made since the last time. */
void sw_online_send(sw_online *online);

/* Leaves the room for a reason of our own, which the others are told. `detail` may be NULL. */
void sw_online_give_up(sw_online *online, int why, const char *detail);

/* ---- plan.c ---- */

/* Returns no bytes if it is too large. */
sw_bytes sw_plan_encode(const online_plan *plan, sw_arena *arena);

/* Returns false if the bytes are no plan for this game. */
bool sw_plan_decode(sw_bytes bytes, const sw_game *game, sw_arena *arena, online_plan *plan);

/* Starts the plan's run on trial, to list the files that it reads. */
bool sw_plan_try(online_plan *plan, sw_content *content, sw_arena *arena, sw_error *error);

/* Returns why somebody's plan cannot be played here, with the detail in `error`, or zero. */
int sw_plan_check(const online_plan *plan, sw_content *content, sw_error *error);

/* ---- run.c ---- */

/* Begins the room's run once it can, and plays it unless its scene does. */
void sw_online_follow_run(sw_online *online);

/* Lets go of the run, which is broken off unless it is over. */
void sw_online_drop_run(sw_online *online);

/* ---- why.c ---- */

/* Writes why we are out of the room. */
void sw_online_explain(const sw_online *online, char words[ONLINE_SENTENCE]);

/* Shows words to the player, and writes them to standard error in English. */
void sw_online_tell(const sw_online *online, const char *format, ...) SW_PRINTF(2);

void sw_online_tell_news(const sw_online *online, const sw_news *news);

/* ---- launch.c ---- */

/* Does for the command line's room what a player would do in the lobby. */
void sw_online_act_alone(sw_online *online);

#endif
