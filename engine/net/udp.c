/* Links by UDP, through ENet. The listener's links share its socket; any other has its own, with
 * room for one peer, so that nobody can connect to it. */
#include "os/os.h"

#if !SW_OS_WEB

#include <swarf/math.h>

#include "net/sockets.h"

enum {
    RELIABLE,
    UNRELIABLE,
    CHANNELS
};

enum {
    HEADERS = 28,       /* bytes of UDP's and IP's */
    MOST_EVENTS = 4096, /* in one poll, so that a flood cannot hold up a frame for ever */
    MOST_FAILURES = 64, /* likewise */
    SILENCE_MS = SW_LINK_SILENCE * 1000
};

static void note_confirmed(ENetPacket *packet)
{
    sw_link *link = packet->userData;
    link->unconfirmed -= packet->dataLength;
}

static void send_message(sw_link *link, const void *data, size_t size, bool reliable)
{
    if (!link->opened) {
        if (reliable) {
            sw_queue_push(&link->outbox, data, size);
        }
        return;
    }
    ENetPacket *packet = enet_packet_create(
        data, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    SW_ASSERT(packet);
    packet->userData = link;
    packet->freeCallback = note_confirmed;
    link->unconfirmed += size;
    if (enet_peer_send(link->peer, reliable ? RELIABLE : UNRELIABLE, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static size_t queued_bytes(const sw_link *link)
{
    return link->unconfirmed + sw_queue_size(&link->outbox);
}

static void end_link(sw_link *link, int reason)
{
    ENetPeer *peer = link->peer;
    peer->data = NULL;
    if (peer->host != link->net->sockets->udp) {
        enet_host_destroy(peer->host);
    }
    sw_link_end(link, reason);
}

static void abandon(sw_link *link)
{
    enet_peer_disconnect_now(link->peer, (uint32_t)link->farewell);
    end_link(link, SW_LINK_LOST);
}

static void start_closing(sw_link *link)
{
    if (link->opened) {
        enet_peer_disconnect_later(link->peer, (uint32_t)link->farewell);
    } else {
        abandon(link);
    }
}

static const sw_transport by_udp = {
    .send = send_message, .queued = queued_bytes, .close = start_closing, .abandon = abandon};

static void open_link(sw_link *link)
{
    ENetPeer *peer = link->peer;
    /* Left alone, ENet answers a jittery line by dropping most unreliable messages itself, and
     * gives up on a program that stops for five seconds. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(peer, 0, SILENCE_MS, SILENCE_MS);
    peer->data = link;
    sw_link_open(link);
    size_t size = 0;
    for (const uint8_t *held; (held = sw_queue_pop(&link->outbox, &size));) {
        send_message(link, held, size, true);
    }
}

/* Returns false if the link has ended. */
static bool handle(sw_sockets *sockets, const ENetEvent *event)
{
    sw_link *link = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (link) {
            sw_link_deliver(link, event->packet->data, event->packet->dataLength);
        }
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT && link) {
        open_link(link);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        link = sw_link_create(sockets->net, &by_udp, event->peer);
        enet_address_get_host_ip(&event->peer->address, link->address, sizeof link->address);
        open_link(link);
        sw_sockets_admit(sockets, link);
    } else if (link) {
        end_link(link, event->data ? sw_link_reason(event->data) : SW_LINK_LOST);
        return false;
    }
    return true;
}

static void count_traffic(sw_traffic *traffic, ENetHost *host)
{
    traffic->sent += host->totalSentData + HEADERS * (uint64_t)host->totalSentPackets;
    traffic->received += host->totalReceivedData + HEADERS * (uint64_t)host->totalReceivedPackets;
    host->totalSentData = host->totalSentPackets = 0;
    host->totalReceivedData = host->totalReceivedPackets = 0;
}

static void serve_host(sw_sockets *sockets, ENetHost *host)
{
    bool is_listener = host == sockets->udp;
    /* One datagram that is too long, or one peer that cannot be reached, is a failure. */
    for (int events = 0, failures = 0; events < MOST_EVENTS && failures < MOST_FAILURES; events++) {
        ENetEvent event;
        int result = enet_host_service(host, &event, 0);
        count_traffic(&sockets->net->traffic, host);
        failures += result < 0;
        if (result == 0 || (result > 0 && !handle(sockets, &event) && !is_listener)) {
            return;
        }
    }
}

/* Returns the host that is this link's alone, or NULL. */
static ENetHost *own_host(const sw_link *link)
{
    const ENetPeer *peer = link->transport == &by_udp ? link->peer : NULL;
    return peer && peer->host != link->net->sockets->udp ? peer->host : NULL;
}

void sw_udp_serve(sw_sockets *sockets)
{
    if (sockets->udp) {
        serve_host(sockets, sockets->udp);
    }
    for (sw_link *link = sockets->net->links; link; link = link->next) {
        if (own_host(link)) {
            serve_host(sockets, own_host(link));
        }
    }
}

void sw_udp_watch(sw_sockets *sockets)
{
    if (sockets->udp) {
        sw_sockets_watch(sockets, (sw_os_watch){(intptr_t)sockets->udp->socket, .reading = true});
    }
    for (const sw_link *link = sockets->net->links; link; link = link->next) {
        const ENetHost *host = own_host(link);
        if (host) {
            sw_sockets_watch(sockets, (sw_os_watch){(intptr_t)host->socket, .reading = true});
        }
    }
}

static ENetHost *create_host(const ENetAddress *address, int peers)
{
    ENetHost *host = enet_host_create(address, (size_t)peers, CHANNELS, 0, 0);
    if (host) {
        host->maximumPacketSize = SW_LINK_MESSAGE;
        host->maximumWaitingData = SW_LINK_QUEUE;
        enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    }
    return host;
}

bool sw_udp_listen(sw_sockets *sockets, const ENetAddress *address)
{
    /* Those beyond the limits are let in just to be told so. */
    int peers = sockets->most_links + sockets->most_links_each;
    sockets->udp = create_host(address, sw_int_min(peers, ENET_PROTOCOL_MAXIMUM_PEER_ID));
    if (sockets->udp && !sw_sockets_is_loopback(address->host)) {
        sockets->udp->duplicatePeers = 2 * (size_t)sockets->most_links_each;
    }
    return sockets->udp != NULL;
}

bool sw_udp_connect(sw_link *link, const ENetAddress *address)
{
    ENetHost *host = create_host(NULL, 1);
    if (!host) {
        return false;
    }
    ENetPeer *peer = enet_host_connect(host, address, CHANNELS, 0);
    SW_ASSERT(peer);
    enet_peer_timeout(peer, 0, SILENCE_MS, SILENCE_MS);
    peer->data = link;
    link->transport = &by_udp;
    link->peer = peer;
    return true;
}

#endif
