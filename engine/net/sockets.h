/* What the transports of native programs share. */
#ifndef SWARF_NET_SOCKETS_H
#define SWARF_NET_SOCKETS_H

#include <enet/enet.h>

#include "net/address.h"
#include "net/transport.h"
#include "os/os.h"
#include "os/sockets.h"

typedef struct sw_web sw_web;

/* Addresses here are IPv4, in the network's byte order. */
struct sw_sockets {
    sw_net *net;
    ENetHost *udp; /* NULL unless it listens */
    ENetSocket tcp;
    sw_web *server, *client;
    uint32_t proxy;
    int most_links, most_links_each, most_connections;
    const char *folder; /* absolute, or NULL */
    sw_os_watch *watches;
    int watch_count;
};

bool sw_sockets_is_loopback(uint32_t address);

/* Returns whether SWARF_LOOPBACK keeps this program to this machine. */
bool sw_sockets_are_confined(void);

/* Offers a link that somebody has opened to sw_net_accept, or else closes it as SW_LINK_FULL. */
void sw_sockets_admit(sw_sockets *sockets, sw_link *link);

/* Has sw_net_wait end when a socket is ready. */
void sw_sockets_watch(sw_sockets *sockets, sw_os_watch watch);

/* ---- udp.c ---- */

bool sw_udp_listen(sw_sockets *sockets, const ENetAddress *address);
bool sw_udp_connect(sw_link *link, const ENetAddress *address);
void sw_udp_serve(sw_sockets *sockets);
void sw_udp_watch(sw_sockets *sockets);

/* ---- websocket.c ---- */

/* Returns NULL on failure. The rest take that as harmless. */
sw_web *sw_web_create(sw_sockets *sockets, bool client);
void sw_web_serve(sw_web *web);
void sw_web_watch(sw_web *web);
void sw_web_destroy(sw_web *web);

/* Returns whether this build has TLS. */
bool sw_web_is_secure(void);

bool sw_web_connect(sw_web *web, sw_link *link, const sw_address *address, const char *number,
                    const char *path);

/* ---- files.c ---- */

struct lws;

/* Opens the file of `folder` that a request's path asks for and writes its name, or returns NULL.
 */
FILE *sw_files_open(const char *folder, const char *path, char name[SW_OS_PATH],
                    sw_os_status *status);

/* Sends the head of the answer to an HTTP request, and returns false to hang up. `*body` is then
 * the file to follow, or NULL. */
bool sw_files_answer(struct lws *socket, const char *folder, const char *path, FILE **body);

/* Sends the next piece of a body, and closes that after the last. Returns false to hang up. */
bool sw_files_continue(struct lws *socket, FILE **body);

#endif
