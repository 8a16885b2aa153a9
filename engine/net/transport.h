/* What link.c shares with the transports: memory.c, udp.c, websocket.c and browser.c. */
#ifndef SWARF_NET_TRANSPORT_H
#define SWARF_NET_TRANSPORT_H

#include "net/link.h"

enum {
    SW_LINK_OPENING = 10,        /* seconds that a link may take to open, or to close */
    SW_WEBSOCKET_REASONS = 4000, /* where the standard's close codes for applications begin */
    SW_WEBSOCKET_HEADERS = 58    /* bytes for each message: its own, TCP's and IP's */
};

/* Messages in order. It keeps its memory, so steady traffic allocates nothing. */
typedef struct sw_queue {
    uint8_t *bytes;
    size_t start, end, room;
} sw_queue;

/* Returns false if that would be more than SW_LINK_QUEUE. */
bool sw_queue_push(sw_queue *queue, const void *data, size_t size);

/* Returns the first message, which lasts until the next push, or NULL. */
const uint8_t *sw_queue_pop(sw_queue *queue, size_t *size);

size_t sw_queue_size(const sw_queue *queue);

typedef struct sw_transport {
    void (*send)(sw_link *link, const void *data, size_t size, bool reliable);
    size_t (*queued)(const sw_link *link);
    /* Starts to tell the other end `link->farewell`. The transport calls sw_link_end when done. */
    void (*close)(sw_link *link);
    void (*abandon)(sw_link *link); /* ends it at once; NULL in memory */
    void (*poll)(sw_link *link);    /* may be NULL */
} sw_transport;

struct sw_link {
    sw_net *net;
    sw_link *next;
    const sw_transport *transport;
    void *peer; /* the transport's own; NULL once it has let go */
    sw_queue inbox, outbox;
    int reason;   /* what the owner is told */
    int farewell; /* what the other end is told */
    bool opened, incoming, unclaimed, released;
    double patience; /* seconds until it is given up, unless zero */
    size_t unconfirmed;
    uint64_t sent;
    char address[SW_LINK_ADDRESS];
};

typedef struct sw_sockets sw_sockets;

struct sw_net {
    sw_arena *arena;
    double now;
    bool has_news;  /* since the last poll */
    sw_link *links; /* oldest first */
    sw_traffic traffic;
    char address[SW_LINK_ADDRESS];
    sw_sockets *sockets; /* NULL until one is needed, as is the function that serves them */
    void (*serve_sockets)(sw_net *net);
};

sw_link *sw_link_create(sw_net *net, const sw_transport *transport, void *peer);

/* Says that the other end has been reached. */
void sw_link_open(sw_link *link);

/* Hands a message that has come to the link's owner. */
void sw_link_deliver(sw_link *link, const void *data, size_t size);

/* Closes a link from below, and tells both ends why. */
void sw_link_fail(sw_link *link, int reason);

/* Says that the transport has let go of a link. */
void sw_link_end(sw_link *link, int reason);

/* Returns a reason that a stranger has given, or SW_LINK_LEFT if it can be none. */
int sw_link_reason(int64_t given);

#endif
