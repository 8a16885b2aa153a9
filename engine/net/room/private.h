/* What a room's files share: door.c lets people in, lobby.c seats them and starts their runs,
 * order.c makes the ticks, and mend.c compares hashes and passes saves on. */
#ifndef SWARF_NET_ROOM_PRIVATE_H
#define SWARF_NET_ROOM_PRIVATE_H

#include "net/packet.h"
#include "net/room.h"

enum {
    WAITING_COMMANDS = 128, /* ticks ahead for which a member may speak */
    KEPT_HASHES = 128
};

/* Allows something at a steady rate, and in bursts. All zero is rested. */
typedef struct allowance {
    double busy_until;
} allowance;

typedef struct allowance_rule {
    double seconds_each;
    int burst;
} allowance_rule;

bool sw_allowance_has(const allowance *left, allowance_rule rule, double now);

/* Returns false, and spends nothing, if there is none. */
bool sw_allowance_spend(allowance *left, allowance_rule rule, double now);

typedef enum seat_stage {
    SEAT_WATCHING, /* is in no run, or has yet to check its content */
    SEAT_CHECKED,
    SEAT_LOADING,
    SEAT_PLAYING
} seat_stage;

/* A member's part in the present run. */
typedef struct seat_run {
    seat_stage stage;
    bool awaited; /* was there at the start */

    struct {
        uint32_t end; /* its tick plus one */
        sw_command command;
    } waiting[WAITING_COMMANDS];
    uint32_t commands_end;       /* the tick after that of its newest Command */
    double spoke;                /* when that came */
    sw_command newest, repeated; /* that has come; for a tick that has none */
    uint32_t kept_presses;       /* of Commands that came too late */
    uint8_t kept_choice;
    bool has_margin; /* to tell: the least since it was last told */
    uint32_t margin_tick;
    int margin;

    uint32_t acknowledged, sent; /* frames */
    bool gap;

    struct {
        uint32_t tick;
        uint64_t hash;
    } hashes[KEPT_HASHES];
    uint32_t loaded_at; /* the tick of the last save that it was to be given */
    bool wants_save, receives_save;
} seat_run;

typedef struct room_seat {
    sw_link *link; /* NULL for a bot's */
    bool vacated;  /* so the bot has it only until the run ends */
    bool ready, knows_plan, stood_in_for;
    char name[SW_NAME_SIZE], detail[SW_NET_TEXT];
    double heard, told; /* when a packet last came, and went */
    allowance packets, mends;
    seat_run run;
} room_seat;

/* The leader's save on its way through. */
typedef struct room_transfer {
    bool going;
    uint32_t tick, passed, credit;
    double deadline;
} room_transfer;

typedef struct sw_room {
    sw_arena *arena;
    const sw_rooms_desc *desc;
    int number; /* for the log */
    sw_hello hello;
    double now;

    room_seat seats[SW_MAX_PLAYERS];
    int seat_count, most_seats;
    sw_room_phase phase;
    uint8_t revision, run;
    bool changed, closing;
    double told, deadline; /* of the lobby; for those who load, or for the last frames */
    sw_plan_packet plan;
    uint8_t plan_bytes[SW_NET_PLAN];

    int players;         /* of the run that the frames belong to */
    uint32_t tick, last; /* the next to order, and the one at which to stop */
    double origin;       /* when tick zero was due */
    sw_frame frames[SW_NET_HISTORY];
    uint16_t frame_bits[SW_NET_HISTORY];
    room_transfer transfer;
    allowance reloads;
} sw_room;

/* ---- lobby.c ---- */

/* Seats somebody. Returns false if there is no seat for them now. */
bool sw_room_seat(sw_room *room, sw_link *link, const char *name);

/* Sends a member away. A bot takes the seat, and the others are told. */
void sw_room_remove(sw_room *room, room_seat *seat, int why);

/* Tells the log and every member that somebody has come or gone. */
void sw_room_announce(sw_room *room, const sw_news *news);

void sw_room_stop_run(sw_room *room);

/* Does all that is due by the room's `now`. Returns false once everyone has gone. */
bool sw_room_update(sw_room *room);

/* ---- order.c ---- */

/* Returns false if the packet says what cannot be. */
bool sw_room_take_commands(sw_room *room, room_seat *seat, const sw_commands_packet *commands);

void sw_room_order_ticks(sw_room *room);

void sw_room_send_frames(sw_room *room, room_seat *seat);

/* ---- mend.c ---- */

void sw_room_take_hash(sw_room *room, room_seat *seat, uint32_t tick, uint64_t hash);

/* Names in the next tick's frame the seats that are to be given the leader's save, if any. */
void sw_room_begin_transfer(sw_room *room, sw_frame *frame);

/* Returns false if the part was not asked for. */
bool sw_room_pass_save(sw_room *room, sw_packet *part);

void sw_room_pace_transfer(sw_room *room);

#endif
