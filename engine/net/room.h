/* Rooms. A room orders its members' Commands into ticks, and passes their saves and hashes on. It
 * knows no rules and simulates nothing, so one process can hold many.
 *
 *   for (;;) {
 *       sw_net_poll(net, now);
 *       for (sw_link *link; (link = sw_net_accept(net));) {
 *           sw_rooms_admit(rooms, link, now);
 *       }
 *       double rest = sw_rooms_update(rooms, now);
 *       sw_net_flush(net);
 *       sw_net_wait(net, rest);
 *   } */
#ifndef SWARF_NET_ROOM_H
#define SWARF_NET_ROOM_H

#include "net/link.h"

typedef struct sw_rooms sw_rooms;

typedef struct sw_rooms_desc {
    const char *game; /* the only game that may have a room; NULL for any */
    int rooms;        /* at most this many at once; default 1 */
    /* Is told in a line of English who comes and goes, but never a code. May be NULL. */
    void (*log)(void *context, const char *line);
    void *context;
} sw_rooms_desc;

typedef struct sw_rooms_load {
    int rooms, playing, members; /* now */
    uint64_t ticks;              /* that all rooms have ordered so far */
} sw_rooms_load;

/* Makes a place with no rooms yet. Whoever asks for one leads it, and it ends when they go. Make it
 * after the net of its links: when the arena ends, everyone is told that the server has stopped. */
sw_rooms *sw_rooms_create(sw_arena *arena, const sw_rooms_desc *desc);

/* Takes over a link from somebody who has yet to say what they want. */
void sw_rooms_admit(sw_rooms *rooms, sw_link *link, double now);

/* Reads every link, orders the ticks that are due by `now`, in seconds, and sends them. Returns the
 * seconds until it must be called again if nothing arrives. */
double sw_rooms_update(sw_rooms *rooms, double now);

sw_rooms_load sw_rooms_get_load(const sw_rooms *rooms);

#endif
