/* One member's end of a room. It keeps what the room has said, for its owner to read, and knows
 * nothing of rules either. The room may be a stranger's. */
#ifndef SWARF_NET_MEMBER_H
#define SWARF_NET_MEMBER_H

#include "net/pace.h"
#include "net/packet.h"

enum {
    SW_MEMBER_COMMANDS = 256,
    SW_MEMBER_NEWS = 8
};

/* A save on its way in or out. */
typedef struct sw_member_save {
    uint32_t tick;
    sw_bytes bytes;
    size_t passed, credit;
    bool going;
} sw_member_save;

/* A run, from when the room has said to begin it. */
typedef struct sw_member_run {
    bool begun;
    uint8_t number;
    int seat, players;
    uint32_t first;               /* the tick at which we come in; from a save, unless it is zero */
    uint32_t played;              /* the owner counts this up */
    uint32_t received, room_tick; /* frames up to here have come; are known to exist */
    bool gap;
    bool stopped; /* the room orders no more than `room_tick` */

    sw_pace pace;
    uint32_t made, sent, acknowledged; /* Commands: the tick after the last of each */
    double told;
    sw_member_save save;
} sw_member_run;

typedef struct sw_member {
    sw_link *link; /* NULL once it has closed, ... */
    int why;       /* ... for this reason */
    char detail[SW_NET_TEXT];
    double now, silence;

    bool admitted;
    sw_lobby lobby;
    sw_plan_packet plan;
    int plans; /* that have come */
    sw_news news[SW_MEMBER_NEWS];
    int news_count; /* the owner sets it back */
    sw_member_run run;

    sw_arena *save_arena;
    uint8_t plan_bytes[SW_NET_PLAN];
    sw_frame frames[SW_NET_HISTORY];
    sw_command commands[SW_MEMBER_COMMANDS];
    double shifts[SW_MEMBER_COMMANDS]; /* of the pace when each was made; NAN for a repeat */
} sw_member;

/* Takes over a link and says hello. Make it after the link's net. */
sw_member *sw_member_create(sw_arena *arena, sw_link *link, const sw_hello *hello);

/* Tries again over a new link, after one that reached nobody. */
void sw_member_greet(sw_member *member, sw_link *link, const sw_hello *hello);

/* Takes in all that has come by `now`, in seconds. */
void sw_member_receive(sw_member *member, double now);

/* Sends the Commands that are new, and what it may of a save. */
void sw_member_send(sw_member *member);

/* Leaves the room, unless it is out already. `detail` may be NULL. */
void sw_member_leave(sw_member *member, int why, const char *detail);

/* Returns the frame of the next tick to be played, or NULL if that has not come. */
const sw_frame *sw_member_frame(const sw_member *member);

/* Returns how many ticks have piled up, to be played at once before so many beats. */
int sw_member_backlog(const sw_member *member, int beats);

/* Returns how many ticks to play at the pace's next beat. */
int sw_member_ticks_due(sw_member *member);

/* Returns whether the pace's next beat wants a Command. */
bool sw_member_wants_command(const sw_member *member);

/* Gives that Command. */
void sw_member_command(sw_member *member, const sw_command *command);

/* Writes our Commands from the next tick to be played on, as the room has them where that is known.
 * Returns how many, at most `most`. */
int sw_member_unconfirmed(const sw_member *member, sw_command *out, int most);

/* Starts to send a copy of the leader's save. With no bytes, it says that there is none. */
void sw_member_give_save(sw_member *member, uint32_t tick, sw_bytes bytes);

/* Returns the leader's save of this tick once all of it has come, and else no bytes. */
sw_bytes sw_member_save_of(const sw_member *member, uint32_t tick);

#endif
