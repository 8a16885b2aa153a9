/* Playing online, as a shell's screens meet it. A program is in at most one room at a time, and the
 * application keeps that going in every frame, whatever scenes there are.
 *
 *   OPENING -> LOBBY -> STARTING -> PLAYING -> LOBBY -> ...        and from any of them, ENDED
 *
 * Screens only read sw_online_status_of and call the rest. When a run begins, sw_app_play
 * starts it like any other. Games on the local network are listed by net/lan.h. */
#ifndef SWARF_APP_ONLINE_H
#define SWARF_APP_ONLINE_H

#include <swarf/app.h>

#include "net/link.h"

typedef struct sw_online sw_online;

enum {
    SW_ONLINE_PORT = SW_LINK_PORT /* that menus offer, and that an address without a port means */
};

typedef enum sw_online_phase {
    SW_ONLINE_OPENING,  /* on the way to the room */
    SW_ONLINE_LOBBY,    /* in it, before a run or after one */
    SW_ONLINE_STARTING, /* everyone loads the run, or we wait for the save of one that is going */
    SW_ONLINE_PLAYING,
    SW_ONLINE_ENDED /* for good. A run that was going stands still, and is finished as usual. */
} sw_online_phase;

typedef struct sw_online_seat {
    const char *name; /* a stranger's text, cleaned; "" for a bot or for one who gave none */
    bool person, bot; /* neither if it is empty; both while a bot stands in for someone */
    bool ready;       /* the leader and bots always are */
    bool leader, own;
} sw_online_seat;

/* Texts are never NULL, and last until the next frame. */
typedef struct sw_online_status {
    sw_online_phase phase;
    bool leading;        /* we choose and start the runs, and the room ends when we go */
    const char *address; /* HOST:PORT for friends to type */
    const char *code;
    const char *link;                     /* that joins a room on a server; else "" */
    sw_online_seat seats[SW_MAX_PLAYERS]; /* those in use come first, each at its player's number */
    int seat_count;                       /* in use */
    int most_seats;                       /* that the chosen mode has */
    const sw_play_mode *mode;             /* the leader's choice; NULL until there is one */
    const sw_setup *setup;                /* likewise */
    const char *note;                     /* likewise; a stranger's text */
    bool can_start;                       /* we lead, have chosen, and everyone is ready */
    const char *name;                     /* our own */
    const char *why;                      /* it ENDED, as a sentence for swarf/words.h */
} sw_online_status;

typedef struct sw_online_desc {
    /* To host: [ADDRESS:]PORT. To join: HOST[:PORT] or a room's link. With `server`: where that is,
     * which in a browser may be "" for the page's own. */
    const char *address;
    bool server;      /* host by asking a server for a room, as a browser must */
    const char *code; /* a host with none gets a random one, and a link brings its own */
    const char *name; /* the player's; may be NULL */
    bool bot;         /* the bot plays our seat */
} sw_online_desc;

/* Opens a room and leads it. Returns NULL for a bad address or code, or a port that is in use. Any
 * room that the program was in is left. */
sw_online *sw_online_host(sw_app *app, const sw_online_desc *desc, sw_error *error);

/* Sets out for somebody's room, in the same way. A wrong code and the like come later, as ENDED. */
sw_online *sw_online_join(sw_app *app, const sw_online_desc *desc, sw_error *error);

/* Returns the room that the program is in, or NULL. After --host or `join` there is one by the time
 * that a shell starts, which is then to show the lobby; that room gets ready and
 * starts its first run by itself. */
sw_online *sw_online_of(const sw_app *app);

/* Returns the room whose run this is, or NULL. Such a run cannot be paused, restarted or kept: its
 * hook `pause` is called, but the world goes on under any scene. Its hook `finish` is called after
 * the outcome, and also when the run is broken off, which sw_play_over then says. */
sw_online *sw_play_online(const sw_play *play);

const sw_online_status *sw_online_status_of(const sw_online *online);

/* Says whether we want the next run. Every run unsets it, so this is a guest's "play again". */
void sw_online_set_ready(sw_online *online, bool ready);

/* Changes what the others call us. */
void sw_online_set_name(sw_online *online, const char *name);

/* The leader's four, which do nothing for a guest or outside the lobby. */

/* Chooses the next run, all but its seed and its number of players. `note`, which may be NULL, is
 * the shell's own, and becomes that of everyone's sw_play_desc. Fails if the mode has fewer seats
 * than there are people. */
bool sw_online_choose(sw_online *online, const sw_play_mode *mode, const sw_setup *setup,
                      const char *note, sw_error *error);

/* Gives the first empty seat to a bot, or takes the last bot's away. Someone who joins takes a
 * bot's seat if there is no other, also in mid-run. */
void sw_online_add_bot(sw_online *online);
void sw_online_remove_bot(sw_online *online);

/* Starts the chosen run, with a new seed, as soon as everyone is ready: so it is also the leader's
 * "play again". If it cannot start, the phase is LOBBY again and the view is told why. */
void sw_online_start(sw_online *online);

/* Breaks the present run off for everyone, who are then in the lobby. Only the leader can. */
void sw_online_stop(sw_online *online);

/* Leaves the room and ends the handle, as every room needs, also one that has ENDED. Replacing a
 * run's scene does not leave it. NULL is harmless. */
void sw_online_leave(sw_online *online);

#endif
