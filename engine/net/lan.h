/* Games on the local network: one who seeks asks by broadcast, and each host answers. An answer
 * never holds the room's code, and is no longer than the question.
 *
 * Both do nothing in a browser, or with SWARF_LOOPBACK set in the environment. */
#ifndef SWARF_NET_LAN_H
#define SWARF_NET_LAN_H

#include "net/link.h"

enum {
    SW_LAN_TEXT = 48, /* bytes, with the closing zero */
    SW_LAN_GAMES = 16,
    SW_LAN_NOTICE = 71 /* bytes in a question or an answer */
};

/* What a host says of itself. Texts that arrive are UTF-8 with no control characters. */
typedef struct sw_lan_game {
    char address[SW_LAN_TEXT]; /* HOST:PORT; filled in by the one who seeks */
    char host[SW_LAN_TEXT];    /* the name of the player who hosts */
    char mode[SW_LAN_TEXT];
    int players, seats;
    bool playing;
} sw_lan_game;

typedef struct sw_lan sw_lan;

/* Makes one that has no socket until it is used. Only programs of one name find each other. */
sw_lan *sw_lan_create(sw_arena *arena, const char *program);

/* Answers whoever has asked, unless `net` listens on this machine alone. Call it each frame. */
void sw_lan_offer(sw_lan *lan, const sw_net *net, const sw_lan_game *game, double now);

/* Asks once a second, and returns how many games have answered lately. Call it each frame. */
int sw_lan_seek(sw_lan *lan, double now, const sw_lan_game **games);

/* The answer itself, for the two above and for tests. Reading fails for any but this program's. */
void sw_lan_write(const sw_lan *lan, const sw_lan_game *game, int port, uint8_t out[SW_LAN_NOTICE]);
bool sw_lan_read(const sw_lan *lan, const void *data, size_t size, const char *sender,
                 sw_lan_game *out);

#endif
