/* Addresses as people type and paste them. */
#ifndef SWARF_NET_ADDRESS_H
#define SWARF_NET_ADDRESS_H

#include "net/link.h"

typedef struct sw_address {
    bool web, secure; /* it is a URL; with TLS */
    char host[SW_LINK_ADDRESS];
    int port;
    char folder[SW_LINK_ADDRESS]; /* of the page, from "/" to "/" */
} sw_address;

/* Reads an address as for sw_net_connect. */
bool sw_address_read(const char *text, sw_address *out, sw_error *error);

/* Reads [ADDRESS:]PORT. The host may be "", and the port 0. */
bool sw_address_read_own(const char *text, sw_address *out, sw_error *error);

enum {
    SW_ADDRESS_TEXT = 2 * SW_LINK_ADDRESS + 32
};

/* Writes HOST:PORT, with no port if it is the usual one of its URL. */
void sw_address_write_host(const sw_address *address, char out[SW_ADDRESS_TEXT]);

/* Writes the path of the WebSocket that leads to a room. */
void sw_address_write_path(const sw_address *address, const char *code, char out[SW_ADDRESS_TEXT]);

/* Writes who a proxy says its client is, from the value of X-Forwarded-For, if that makes sense. */
void sw_address_read_forwarded(const char *header, char out[SW_LINK_ADDRESS]);

#endif
