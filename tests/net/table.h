/* Rooms and members with no game, over lines in memory and with a made-up clock. */
#ifndef TESTS_TABLE_H
#define TESTS_TABLE_H

#include "support/test.h"

#include "net/member.h"
#include "net/room.h"

enum {
    TABLE_PLAYERS = 40,
    TABLE_TICKS = 8000
};

#define TABLE_STEP 0.002 /* seconds */
#define TABLE_BAD_LINE(number) ((sw_line){0.06, 0.02, 0.03f, (uint64_t)(number)})

/* Does at once whatever the room asks, and fidgets at the controls. */
typedef struct table_player {
    sw_member *member;
    const sw_link *room_end; /* of its link, while that lasts */
    sw_random random;
    sw_command hands;
    double frame_seconds, next_frame;
    bool stalled, differs;
    int checked, loaded;          /* runs */
    int presses, choices;         /* that it has made ... */
    int heard[SW_MAX_PLAYERS][2]; /* ... and that it has seen of each seat */
    int made, altered;            /* Commands; those that were played otherwise */
    int reloads, saves;           /* that it has been through; has been given whole */
    sw_frame *frames;             /* TABLE_TICKS of them */
} table_player;

typedef struct table {
    sw_net *net;
    sw_rooms *rooms;
    const sw_link *newest_end;
    double now;
    bool room_stalled, calm; /* calm hands press nothing */
    size_t save_size;
    table_player players[TABLE_PLAYERS];
    int count;
} table;

table *table_create(int rooms);

/* Returns the caller's end of a new link to the rooms. */
sw_link *table_call(table *all, sw_line line);

/* Adds a player who says this hello, whose game and version may be left out. */
table_player *table_add(table *all, sw_line line, sw_hello hello);

/* Adds a leader with a perfect line and guests on `line`, with bots in more seats, and starts. */
table *table_start(int people, int bots, sw_line line);

void table_pass(table *all, double seconds);

#endif
