/* What a room and its members say to each other.
 *
 *   joining    HELLO ->                      <- LOBBY, PLAN, or DETAIL and the link's end
 *   starting   the leader's PLAN ->          <- PLAN, LOBBY
 *              CHECKED ->                    <- BEGIN, once everyone has the same content
 *              LOADED ->
 *   playing    COMMANDS, HASH ->             <- FRAMES
 *   reloading  the leader's SAVE ->          <- CREDIT; SAVE for those that a frame names
 *
 * COMMANDS and FRAMES are unreliable, and repeat what has not been acknowledged. */
#ifndef SWARF_NET_PACKET_H
#define SWARF_NET_PACKET_H

#include <swarf/sim.h>

#include "net/link.h"
#include "net/wire.h"

enum {
    SW_PROTOCOL = 1,
    SW_NET_TEXT = 96,    /* bytes in a code, a version or a detail, with the closing zero */
    SW_NET_PLAN = 16000, /* bytes in a plan, which means nothing to a room */
    SW_NET_SAVE = 32 << 20,
    SW_NET_SAVE_PART = 16000,
    SW_NET_SAVE_WINDOW = 512 << 10, /* that a leader may send before it is given more credit */
    SW_NET_HISTORY = 4096,          /* frames; one who falls further behind is out */
    SW_NET_COMMANDS = 32,           /* in a packet */
    SW_NET_HASH_TICKS = SW_TICK_RATE / 2,
    SW_NET_MARGIN_STEPS = 16, /* to a tick */
    SW_NET_MOST_MARGIN = 4095,
    SW_NET_LAST_TICK = INT32_MAX
};

/* Why somebody is out, besides a link's own reasons. Other versions read these: add at the end. */
enum {
    SW_WHY_OTHER_VERSION = SW_LINK_OWN, /* the detail is the room's */
    SW_WHY_HOST_LEFT,
    SW_WHY_SERVER_STOPPED,
    SW_WHY_WRONG_CODE,
    SW_WHY_CODE_TAKEN,
    SW_WHY_GUESSING,
    SW_WHY_ROOM_FULL,
    SW_WHY_SERVER_FULL,
    SW_WHY_OTHER_CONTENT, /* the detail names a file */
    SW_WHY_CANNOT_PLAY,
    SW_WHY_NO_SAVE_TO_JOIN,
    SW_WHY_NO_SAVE_TO_MEND,
    SW_WHY_KEEPS_DIFFERING,
    SW_WHY_TOO_SLOW,
    SW_WHY_REPLACED,
    SW_WHY_MISBEHAVED
};

/* One tick, as the room has ordered it. Each mask has a bit for each seat. */
typedef struct sw_frame {
    sw_command commands[SW_MAX_PLAYERS];
    uint8_t bots; /* whose Commands each member works out */
    /* If there are any, everyone saves and loads before this tick, and these load the leader's. */
    uint8_t receivers;
    bool mending; /* because a hash differed, and not only for one who joins */
} sw_frame;

typedef enum sw_room_phase {
    SW_ROOM_LOBBY,
    SW_ROOM_CHECKING,
    SW_ROOM_LOADING,
    SW_ROOM_PLAYING
} sw_room_phase;

typedef struct sw_lobby_seat {
    char name[SW_NAME_SIZE];
    bool person, bot, ready;
} sw_lobby_seat;

/* How a room stands. The first seat is the leader's. */
typedef struct sw_lobby {
    uint8_t revision, run; /* count up, and wrap round */
    sw_room_phase phase;
    uint32_t ticks; /* that the last run has had, in the phase SW_ROOM_LOBBY */
    sw_lobby_seat seats[SW_MAX_PLAYERS];
    int seat_count, most_seats, own_seat;
} sw_lobby;

/* Other versions read this too, so it never changes. */
typedef struct sw_hello {
    uint32_t protocol;
    bool leads; /* asks for a new room */
    char game[SW_NET_TEXT], version[SW_NET_TEXT], code[SW_NET_TEXT];
    char name[SW_NAME_SIZE];
} sw_hello;

typedef struct sw_news {
    int why; /* they have gone; SW_LINK_OPEN if they have come */
    int seat;
    char name[SW_NAME_SIZE], detail[SW_NET_TEXT];
} sw_news;

typedef struct sw_plan_packet {
    sw_bytes bytes;
    int most_seats;
    bool starts;      /* with the lobby of this ... */
    uint8_t revision; /* ... or not at all */
    bool can_save;
    uint32_t ticks; /* after which the run stops, or zero */
} sw_plan_packet;

typedef struct sw_commands_packet {
    uint32_t received; /* frames */
    bool gap;          /* later ones have come, which are of no use without the next */
    uint32_t first;    /* tick */
    int count;
    sw_command items[SW_NET_COMMANDS];
} sw_commands_packet;

/* The frames themselves follow, each by sw_wire_frame. */
typedef struct sw_frames_packet {
    uint32_t first;       /* tick */
    uint32_t count, more; /* frames: in this packet, and that the room has after them */
    uint32_t received;    /* Commands */
    /* The Command of this many ticks before `received`, unless that is zero, came so much early. */
    uint32_t age;
    int margin;
} sw_frames_packet;

typedef struct sw_save_packet {
    uint32_t size, offset; /* a size of zero says that the leader could make no save */
    sw_bytes bytes;
} sw_save_packet;

typedef enum sw_packet_kind {
    SW_PACKET_HELLO,
    SW_PACKET_DETAIL, /* of the reason with which the link is about to close */
    SW_PACKET_LOBBY,
    SW_PACKET_NEWS,
    SW_PACKET_READY,
    SW_PACKET_NAME,
    SW_PACKET_BOTS,
    SW_PACKET_PLAN,
    SW_PACKET_ALIVE,
    SW_PACKET_CHECKED, /* from here on they name their run ... */
    SW_PACKET_LOADED,
    SW_PACKET_STOP,
    SW_PACKET_COMMANDS,
    SW_PACKET_FRAMES,
    SW_PACKET_BEGIN, /* ... and from here on a tick */
    SW_PACKET_HASH,
    SW_PACKET_SAVE,
    SW_PACKET_CREDIT,
    SW_PACKET_KINDS
} sw_packet_kind;

typedef struct sw_packet {
    sw_packet_kind kind;
    uint8_t run;
    uint32_t tick;
    union {
        sw_commands_packet commands; /* the largest comes first, so that {0} clears them all */
        sw_frames_packet frames;
        sw_hello hello;
        char detail[SW_NET_TEXT];
        sw_lobby lobby;
        sw_news news;
        bool ready;
        char name[SW_NAME_SIZE];
        int bots; /* 1 more, or 0 for one fewer */
        sw_plan_packet plan;
        sw_command idle; /* LOADED: what the member does until its first Command comes */
        uint64_t hash;   /* of the state after so many ticks */
        sw_save_packet save;
        uint32_t credit; /* bytes of the save, in all; zero if it is not wanted any more */
    };
} sw_packet;

/* A packet to read into must be all zero. Names, details and versions come out fit to be shown. */
void sw_wire_packet(sw_wire *wire, sw_packet *packet);

/* A frame with receivers does not depend on `before`, since they do not have that. */
void sw_wire_frame(sw_wire *wire, sw_frame *frame, const sw_frame *before, int seats);

/* Sends a packet that has nothing after it. A NULL link is harmless. */
void sw_packet_send(sw_link *link, sw_packet *packet);

/* Closes a link with a reason, after its detail unless that is NULL. */
void sw_packet_close(sw_link *link, int why, const char *detail);

#endif
