/* The link by which a room on a server is joined: https://HOST/#join=CODE. A browser never sends
 * what follows the #, so no proxy logs the code. */
#ifndef SWARF_NET_INVITE_H
#define SWARF_NET_INVITE_H

#include "net/link.h"

enum {
    SW_INVITE_CODE = 64, /* bytes, with the closing zero */
    SW_INVITE_LINK = 512
};

typedef struct sw_invite {
    char address[SW_LINK_ADDRESS]; /* for sw_net_connect */
    char code[SW_INVITE_CODE];     /* "" if the text has none */
} sw_invite;

/* Reads what somebody typed or pasted: such a link, or a bare address. */
bool sw_invite_read(const char *text, sw_invite *out, sw_error *error);

/* Writes the link to a room on the server at `address`, which is as for sw_net_connect. */
void sw_invite_write(const char *address, const char *code, char link[SW_INVITE_LINK]);

/* Does the same with the address as it is, so that HOST:PORT is still joined by UDP. */
void sw_invite_write_bare(const char *address, const char *code, char link[SW_INVITE_LINK]);

#endif
