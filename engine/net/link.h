/* Links carry whole messages between two programs: by UDP (ENet), by WebSocket, or in memory.
 *
 * An sw_net holds a program's links and what it listens on. Only sw_net_wait ever waits, and time
 * is passed in, so links in memory run as fast as a test's made-up clock. */
#ifndef SWARF_NET_LINK_H
#define SWARF_NET_LINK_H

#include <swarf/arena.h>
#include <swarf/error.h>

enum {
    SW_LINK_MESSAGE = 16384,   /* bytes in a message, at most */
    SW_LINK_UNRELIABLE = 1200, /* bytes in an unreliable one, at most, to fit one datagram */
    SW_LINK_QUEUE = 2 << 20,   /* bytes that may wait in each direction before a link is closed */
    SW_LINK_SILENCE = 30,      /* seconds without a sign of life before a link is closed */
    SW_LINK_PORT = 27460,      /* of an address that names none */
    SW_LINK_ADDRESS = 256      /* bytes in an address, with the closing zero */
};

typedef struct sw_net sw_net;
typedef struct sw_link sw_link;

/* ---- A program's network ---- */

/* Opens no socket. When the arena ends, links that are still open are closed as SW_LINK_LEFT, and
 * last messages get up to a second to arrive. */
sw_net *sw_net_create(sw_arena *arena);

typedef struct sw_listen_desc {
    const char *address; /* [ADDRESS:]PORT, for UDP and TCP alike. Port 0 is any that is free. */
    int links;           /* at most this many at once; default 16 */
    const char *web;     /* a folder whose files are served by HTTP, or NULL */
    const char *proxy;   /* an address, besides this machine's, whose X-Forwarded-For is believed */
} sw_listen_desc;

/* Starts to listen, once in a net's life. A browser cannot. With SWARF_LOOPBACK set in the
 * environment, a port with no address is this machine's alone. */
bool sw_net_listen(sw_net *net, const sw_listen_desc *desc, sw_error *error);

/* Returns HOST:PORT as others would type it, or "" unless the net listens. */
const char *sw_net_address(const sw_net *net);

/* Returns the next link that somebody has opened to us, or NULL. The caller must close it. */
sw_link *sw_net_accept(sw_net *net);

/* Starts to open a link. It takes messages at once, and closes if the other end is not reached.
 *
 *   HOST[:PORT]                by UDP; in a browser, by WebSocket
 *   ws://, wss://, http(s)://  by WebSocket, to the server whose page is there
 *   ""                         in a browser, to the page's own server
 *
 * `code` is the room's, and is not sent: it picks the WebSocket's path, by which a proxy routes.
 * So one who asks a server for a new room brings its code. Returns NULL for a bad address. */
sw_link *sw_net_connect(sw_net *net, const char *address, const char *code, sw_error *error);

/* The line between two links in memory. All zero is perfect: messages arrive at once. */
typedef struct sw_line {
    double delay;  /* seconds each way */
    double jitter; /* each message takes up to this much more or less */
    float loss;    /* 0 to 1. A reliable message is sent again, and holds up those behind it. */
    uint64_t seed;
    const char *address; /* what sw_link_address returns; default "" */
} sw_line;

/* Makes two links that are each other's ends. `line` may be NULL. */
void sw_net_pair(sw_net *net, const sw_line *line, sw_link *ends[2]);

/* Receives, sends, and sets the net's clock, in seconds. Call it before reading links. */
void sw_net_poll(sw_net *net, double now);

/* Sends at once what would otherwise wait for the next poll. Call it after writing to links. */
void sw_net_flush(sw_net *net);

/* Sleeps until there is something to poll, a signal comes, or `seconds` have passed. */
void sw_net_wait(sw_net *net, double seconds);

/* Bytes through all of a net's sockets, with the headers down to IP's. TCP's are estimated. */
typedef struct sw_traffic {
    uint64_t sent, received;
} sw_traffic;

sw_traffic sw_net_traffic(const sw_net *net);

/* ---- A link ---- */

/* Why a link has closed. */
enum {
    SW_LINK_OPEN,         /* it has not */
    SW_LINK_LEFT,         /* the other end closed it, and gave no other reason */
    SW_LINK_UNKNOWN_HOST, /* the name was not found */
    SW_LINK_UNREACHED,    /* nobody answered */
    SW_LINK_LOST,         /* it broke, or fell silent */
    SW_LINK_FULL,         /* the listener has too many links, in all or from our address */
    SW_LINK_OVERRUN,      /* a message was too long, or too many waited */
    SW_LINK_OWN = 32,     /* from here to SW_LINK_LAST_REASON, the meaning is the caller's */
    SW_LINK_LAST_REASON = 255
};

/* Sends 1 to SW_LINK_MESSAGE bytes, which arrive once and in order. Harmless if it has closed. */
void sw_link_send(sw_link *link, const void *data, size_t size);

/* Sends 1 to SW_LINK_UNRELIABLE bytes, which may be lost, or overtake any other message. */
void sw_link_send_unreliable(sw_link *link, const void *data, size_t size);

/* Returns the next message, or NULL. It is unaligned, and lasts until this link is next read or
 * closed, or the net is polled or flushed. */
const uint8_t *sw_link_receive(sw_link *link, size_t *size);

/* Returns SW_LINK_OPEN until the link has closed and its last message has been read; then why. */
int sw_link_closed(const sw_link *link);

/* Ends a link and its handle; every link needs this, also one that has closed. The other end gets
 * the reliable messages that were sent, and then `reason`. NULL is harmless. */
void sw_link_close(sw_link *link, int reason);

/* Returns the bytes that wait to be sent or confirmed. Pace a long transfer by it. */
size_t sw_link_queued(const sw_link *link);

/* Returns the bytes of all messages sent so far, with no headers. */
uint64_t sw_link_sent(const sw_link *link);

/* Returns who is at the other end, for limits on rates: an IPv4 address, or an IPv6 network. Behind
 * a proxy it is the client's if the proxy says so; if not, many people share one. */
const char *sw_link_address(const sw_link *link);

#endif
