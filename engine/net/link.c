/* What all links have in common: their messages, their end, and the net that holds them. */
#include "net/transport.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Seconds. While this program itself stands still, nobody else is late. */
static const double longest_step = 0.25;

/* ---- Queues ---- */

size_t sw_queue_size(const sw_queue *queue)
{
    return queue->end - queue->start;
}

bool sw_queue_push(sw_queue *queue, const void *data, size_t size)
{
    uint32_t length = (uint32_t)size;
    size_t held = sw_queue_size(queue);
    size_t needed = sizeof length + size;
    if (held + needed > SW_LINK_QUEUE) {
        return false;
    }
    if (queue->end + needed > queue->room) {
        /* With half of it free after a move, moves are rare. */
        if (2 * (held + needed) > queue->room) {
            queue->room = 2 * (held + needed);
            queue->bytes = realloc(queue->bytes, queue->room);
            SW_ASSERT(queue->bytes);
        }
        memmove(queue->bytes, queue->bytes + queue->start, held);
        queue->start = 0;
        queue->end = held;
    }
    memcpy(queue->bytes + queue->end, &length, sizeof length);
    memcpy(queue->bytes + queue->end + sizeof length, data, size);
    queue->end += needed;
    return true;
}

const uint8_t *sw_queue_pop(sw_queue *queue, size_t *size)
{
    if (!sw_queue_size(queue)) {
        return NULL;
    }
    uint32_t length;
    memcpy(&length, queue->bytes + queue->start, sizeof length);
    const uint8_t *message = queue->bytes + queue->start + sizeof length;
    queue->start += sizeof length + length;
    *size = length;
    return message;
}

/* ---- For transports ---- */

sw_link *sw_link_create(sw_net *net, const sw_transport *transport, void *peer)
{
    sw_link *link = malloc(sizeof *link);
    SW_ASSERT(link);
    *link = (sw_link){.net = net, .transport = transport, .peer = peer};
    sw_link **last = &net->links;
    while (*last) {
        last = &(*last)->next;
    }
    *last = link;
    return link;
}

void sw_link_open(sw_link *link)
{
    link->opened = true;
    link->patience = 0;
}

void sw_link_fail(sw_link *link, int reason)
{
    if (link->reason) {
        return;
    }
    link->reason = reason;
    link->farewell = reason;
    link->patience = link->transport->abandon ? SW_LINK_OPENING : 0;
    link->transport->close(link);
}

void sw_link_deliver(sw_link *link, const void *data, size_t size)
{
    if (link->reason || size == 0) {
        return;
    }
    link->net->has_news = true;
    if (size > SW_LINK_MESSAGE || !sw_queue_push(&link->inbox, data, size)) {
        sw_link_fail(link, SW_LINK_OVERRUN);
    }
}

void sw_link_end(sw_link *link, int reason)
{
    link->peer = NULL;
    link->net->has_news = true;
    if (!link->reason) {
        link->reason = reason == SW_LINK_LOST && !link->opened ? SW_LINK_UNREACHED : reason;
    }
}

int sw_link_reason(int64_t given)
{
    return given > SW_LINK_OPEN && given <= SW_LINK_LAST_REASON ? (int)given : SW_LINK_LEFT;
}

/* ---- Links ---- */

static void send_message(sw_link *link, const void *data, size_t size, bool reliable)
{
    if (link->reason) {
        return;
    }
    if (sw_link_queued(link) + size + sizeof(uint32_t) > SW_LINK_QUEUE) {
        sw_link_fail(link, SW_LINK_OVERRUN);
        return;
    }
    link->sent += size;
    link->transport->send(link, data, size, reliable);
}

void sw_link_send(sw_link *link, const void *data, size_t size)
{
    SW_ASSERT(size > 0 && size <= SW_LINK_MESSAGE);
    send_message(link, data, size, true);
}

void sw_link_send_unreliable(sw_link *link, const void *data, size_t size)
{
    SW_ASSERT(size > 0 && size <= SW_LINK_UNRELIABLE);
    send_message(link, data, size, false);
}

const uint8_t *sw_link_receive(sw_link *link, size_t *size)
{
    return sw_queue_pop(&link->inbox, size);
}

int sw_link_closed(const sw_link *link)
{
    return sw_queue_size(&link->inbox) ? SW_LINK_OPEN : link->reason;
}

void sw_link_close(sw_link *link, int reason)
{
    if (link) {
        sw_link_fail(link, sw_link_reason(reason));
        link->released = true;
        link->unclaimed = false;
    }
}

size_t sw_link_queued(const sw_link *link)
{
    return link->peer ? link->transport->queued(link) : 0;
}

uint64_t sw_link_sent(const sw_link *link)
{
    return link->sent;
}

const char *sw_link_address(const sw_link *link)
{
    return link->address;
}

/* ---- The net ---- */

static void free_finished_links(sw_net *net)
{
    sw_link **at = &net->links;
    while (*at) {
        sw_link *link = *at;
        if (link->released && !link->peer) {
            *at = link->next;
            free(link->inbox.bytes);
            free(link->outbox.bytes);
            free(link);
        } else {
            at = &link->next;
        }
    }
}

/* The sockets have gone by now. */
static void end_net(void *resource)
{
    sw_net *net = resource;
    for (sw_link *link = net->links; link; link = link->next) {
        sw_link_close(link, SW_LINK_LEFT);
    }
    sw_net_poll(net, INFINITY);
    SW_ASSERT(!net->links);
}

sw_net *sw_net_create(sw_arena *arena)
{
    sw_net *net = SW_NEW(arena, sw_net);
    sw_arena_defer(arena, end_net, net);
    /* Sockets come later, and yet must outlast whatever the caller makes next. */
    net->arena = sw_arena_create(arena);
    return net;
}

const char *sw_net_address(const sw_net *net)
{
    return net->address;
}

sw_link *sw_net_accept(sw_net *net)
{
    for (sw_link *link = net->links; link; link = link->next) {
        if (link->unclaimed) {
            link->unclaimed = false;
            return link;
        }
    }
    return NULL;
}

void sw_net_flush(sw_net *net)
{
    if (net->serve_sockets) {
        net->serve_sockets(net);
    }
}

static void spend_patience(sw_link *link, double seconds)
{
    if (link->patience > seconds) {
        link->patience -= seconds;
    } else if (link->patience > 0 && link->reason) {
        link->transport->abandon(link);
    } else if (link->patience > 0) {
        sw_link_fail(link, link->opened ? SW_LINK_LOST : SW_LINK_UNREACHED);
    }
}

void sw_net_poll(sw_net *net, double now)
{
    double step = fmax(0, fmin(now - net->now, longest_step));
    net->now = now;
    for (sw_link *link = net->links; link; link = link->next) {
        if (link->peer && link->transport->poll) {
            link->transport->poll(link);
        }
        if (link->peer) {
            spend_patience(link, step);
        }
    }
    sw_net_flush(net);
    free_finished_links(net);
    net->has_news = false;
}

sw_traffic sw_net_traffic(const sw_net *net)
{
    return net->traffic;
}
