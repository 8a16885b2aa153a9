/* Links in memory, over a line that is as bad as a test asks for. */
#include "net/transport.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <swarf/random.h>

/* A lost message is missed after a round trip and this many seconds. */
static const double resend_margin = 0.02;
/* So that a line that loses everything still ends. */
static const int most_resends = 100;

typedef struct flight {
    struct flight *next;
    double due;
    size_t size;
    uint8_t bytes[];
} flight;

/* One direction of a line, which belongs to the link that sends. */
typedef struct lane {
    sw_line line;
    sw_random random;
    sw_link *to;     /* NULL as the line ends */
    flight *flights; /* by when they are due */
    size_t flying;   /* bytes */
    double last_due; /* of the reliable ones */
} lane;

static double travel_time(lane *way)
{
    return fmax(0, way->line.delay + way->line.jitter * sw_random_range(&way->random, -1, 1));
}

static double reliable_due(lane *way, double now)
{
    for (int i = 0; i < most_resends && sw_random_chance(&way->random, way->line.loss); i++) {
        now += 2 * (way->line.delay + way->line.jitter) + resend_margin;
    }
    way->last_due = fmax(way->last_due, now + travel_time(way));
    return way->last_due;
}

static void send_message(sw_link *link, const void *data, size_t size, bool reliable)
{
    lane *way = link->peer;
    double now = link->net->now;
    if (!reliable && sw_random_chance(&way->random, way->line.loss)) {
        return;
    }
    double due = reliable ? reliable_due(way, now) : now + travel_time(way);
    if (due <= now && !way->flights) {
        sw_link_deliver(way->to, data, size);
        return;
    }
    flight **at = &way->flights;
    while (*at && (*at)->due <= due) {
        at = &(*at)->next;
    }
    flight *sent = malloc(sizeof *sent + size);
    SW_ASSERT(sent);
    *sent = (flight){.next = *at, .due = due, .size = size};
    memcpy(sent->bytes, data, size);
    way->flying += size;
    *at = sent;
}

static size_t queued_bytes(const sw_link *link)
{
    const lane *way = link->peer;
    return way->flying + sw_queue_size(&way->to->inbox);
}

static void start_closing(sw_link *link)
{
    reliable_due(link->peer, link->net->now);
}

static void land_flights(lane *way, double until)
{
    while (way->flights && way->flights->due <= until) {
        flight *landed = way->flights;
        way->flights = landed->next;
        way->flying -= landed->size;
        if (way->to) {
            sw_link_deliver(way->to, landed->bytes, landed->size);
        }
        free(landed);
    }
}

static void end_link(sw_link *link, int reason)
{
    lane *way = link->peer;
    way->to = NULL;
    land_flights(way, INFINITY);
    free(way);
    sw_link_end(link, reason);
}

static void poll_link(sw_link *link)
{
    lane *way = link->peer;
    land_flights(way, link->net->now);
    if (link->farewell && way->last_due <= link->net->now) {
        end_link(way->to, link->farewell);
        end_link(link, link->farewell);
    }
}

static const sw_transport in_memory = {
    .send = send_message, .queued = queued_bytes, .close = start_closing, .poll = poll_link};

void sw_net_pair(sw_net *net, const sw_line *line, sw_link *ends[2])
{
    lane *ways[2];
    for (int i = 0; i < 2; i++) {
        ways[i] = malloc(sizeof(lane));
        SW_ASSERT(ways[i]);
        ends[i] = sw_link_create(net, &in_memory, ways[i]);
    }
    sw_line given = line ? *line : (sw_line){0};
    for (int i = 0; i < 2; i++) {
        sw_link_open(ends[i]);
        sw_random random = sw_random_seed(2 * given.seed + (uint64_t)i);
        *ways[i] = (lane){.line = given, .random = random, .to = ends[1 - i]};
        snprintf(ends[i]->address, SW_LINK_ADDRESS, "%s", given.address ? given.address : "");
    }
}
