/* A native program's net: listening, finding a host by its name, and waiting. */
#include "os/os.h"

#if !SW_OS_WEB

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <swarf/math.h>
#include <swarf/words.h>

#include "net/sockets.h"
#include "os/threads.h"

enum {
    USUAL_LINKS = 16,
    MOST_LINKS_EACH = 32,   /* a school or a party shares one address */
    SPARE_CONNECTIONS = 64, /* for HTTP, and for those who are being turned away */
    SPARE_FILES = 64,
    PORT_TRIES = 20,
    LOOPBACK_NETWORK = 127
};

/* Seconds. The libraries have timers of their own, such as for sending again. */
static const double longest_wait = 1, longest_wait_with_links = 0.05;
static const double lingering = 1;

bool sw_sockets_is_loopback(uint32_t address)
{
    return ENET_NET_TO_HOST_32(address) >> 24 == LOOPBACK_NETWORK;
}

bool sw_sockets_are_confined(void)
{
    const char *value = getenv("SWARF_LOOPBACK");
    return value && value[0];
}

static void serve(sw_net *net)
{
    sw_udp_serve(net->sockets);
    sw_web_serve(net->sockets->server);
    sw_web_serve(net->sockets->client);
}

static bool is_on_wire(const sw_link *link)
{
    return link->peer && link->transport->abandon;
}

static bool has_links(const sw_net *net)
{
    const sw_link *link = net->links;
    while (link && !is_on_wire(link)) {
        link = link->next;
    }
    return link != NULL;
}

static void end_sockets(void *resource)
{
    sw_sockets *sockets = resource;
    sw_net *net = sockets->net;
    sockets->most_links = 0;
    for (sw_link *link = net->links; link; link = link->next) {
        sw_link_fail(link, SW_LINK_LEFT);
    }
    for (double until = sw_os_seconds() + lingering; has_links(net) && sw_os_seconds() < until;) {
        sw_net_wait(net, longest_wait_with_links / 10);
        serve(net);
    }
    for (sw_link *link = net->links; link; link = link->next) {
        if (is_on_wire(link)) {
            link->transport->abandon(link);
        }
    }
    sw_web_destroy(sockets->server);
    sw_web_destroy(sockets->client);
    if (sockets->udp) {
        enet_host_destroy(sockets->udp);
        enet_socket_destroy(sockets->tcp);
    }
    net->serve_sockets = NULL;
    enet_deinitialize();
}

static sw_sockets *sockets_of(sw_net *net)
{
    if (!net->sockets) {
        enet_initialize();
        net->sockets = SW_NEW(net->arena, sw_sockets);
        net->sockets->net = net;
        net->sockets->watches = SW_ARRAY(net->arena, sw_os_watch, SW_OS_WATCHES);
        net->serve_sockets = serve;
        sw_arena_defer(net->arena, end_sockets, net->sockets);
    }
    return net->sockets;
}

/* ---- Waiting ---- */

void sw_sockets_watch(sw_sockets *sockets, sw_os_watch watch)
{
    if (sockets->watch_count < SW_OS_WATCHES) {
        sockets->watches[sockets->watch_count++] = watch;
    }
}

void sw_net_wait(sw_net *net, double seconds)
{
    sw_sockets *sockets = sockets_of(net);
    sockets->watch_count = 0;
    sw_udp_watch(sockets);
    sw_web_watch(sockets->server);
    sw_web_watch(sockets->client);
    seconds = fmin(seconds, has_links(net) ? longest_wait_with_links : longest_wait);
    /* A flush receives too, and what it has brought will not wake us. */
    bool news = net->has_news;
    sw_os_wait_for(sockets->watches, sockets->watch_count, news ? 0 : fmax(seconds, 0));
    net->has_news = false;
}

/* ---- Listening ---- */

void sw_sockets_admit(sw_sockets *sockets, sw_link *link)
{
    int all = 0;
    int same = 0;
    for (const sw_link *other = sockets->net->links; other; other = other->next) {
        if (other->incoming && other->peer) {
            all++;
            same += strcmp(other->address, link->address) == 0;
        }
    }
    /* This machine or a proxy may be everybody. */
    ENetAddress from = {0};
    bool shared = enet_address_set_host_ip(&from, link->address) == 0 &&
                  (sw_sockets_is_loopback(from.host) || from.host == sockets->proxy);
    if (all >= sockets->most_links || (!shared && same >= sockets->most_links_each)) {
        sw_link_close(link, SW_LINK_FULL);
    } else {
        link->incoming = link->unclaimed = sockets->net->has_news = true;
    }
}

/* Binds both kinds of socket to one port, which `address` is then told. */
static bool bind_port(sw_sockets *sockets, ENetAddress *address)
{
    ENetSocket tcp = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
    /* On Linux this allows a quick restart. On Windows it would let us take a port in use. */
    enet_socket_set_option(tcp, ENET_SOCKOPT_REUSEADDR, !SW_OS_WINDOWS);
    enet_socket_set_option(tcp, ENET_SOCKOPT_NONBLOCK, 1);
    ENetAddress bound = *address;
    if (enet_socket_bind(tcp, &bound) == 0 && enet_socket_get_address(tcp, &bound) == 0 &&
        enet_socket_listen(tcp, -1) == 0 && sw_udp_listen(sockets, &bound)) {
        sockets->tcp = tcp;
        *address = bound;
        return true;
    }
    int cause = errno;
    enet_socket_destroy(tcp);
    errno = cause;
    return false;
}

static void name_self(sw_net *net, ENetAddress bound)
{
    sw_os_network networks[SW_OS_NETWORKS];
    char host[SW_LINK_ADDRESS] = "127.0.0.1";
    if (bound.host == ENET_HOST_ANY && sw_os_networks(networks) > 0) {
        bound.host = networks[0].address;
    }
    if (bound.host != ENET_HOST_ANY) {
        enet_address_get_host_ip(&bound, host, sizeof host);
    }
    snprintf(net->address, sizeof net->address, "%s:%d", host, bound.port);
}

static bool apply_desc(sw_sockets *sockets, const sw_listen_desc *desc, sw_error *error)
{
    ENetAddress proxy = {0};
    char folder[SW_OS_PATH];
    if (desc->proxy && enet_address_set_host_ip(&proxy, desc->proxy) != 0) {
        return sw_error_set(error, "a proxy is named by its IPv4 address, not '%.80s'",
                            desc->proxy);
    }
    if (desc->web && !(sw_os_resolve(desc->web, folder) && sw_os_stat(folder).is_folder)) {
        return sw_error_set(error, "%s: is not a folder", desc->web);
    }
    sockets->proxy = proxy.host;
    sockets->folder = desc->web ? sw_arena_text(sockets->net->arena, folder) : NULL;
    /* A connection may have a file open too. */
    int files = sw_os_limit_files(SW_OS_WATCHES);
    int links = sw_int_or(desc->links, USUAL_LINKS);
    sockets->most_links = links;
    sockets->most_links_each = sw_int_min(MOST_LINKS_EACH, (links + 1) / 2);
    sockets->most_connections =
        sw_int_min(2 * links + SPARE_CONNECTIONS, (files - SPARE_FILES) / 2);
    return true;
}

bool sw_net_listen(sw_net *net, const sw_listen_desc *desc, sw_error *error)
{
    sw_sockets *sockets = sockets_of(net);
    sw_address own;
    SW_ASSERT(!sockets->udp);
    if (!sw_address_read_own(desc->address, &own, error) || !apply_desc(sockets, desc, error)) {
        return false;
    }
    const char *host = own.host[0] ? own.host : sw_sockets_are_confined() ? "127.0.0.1" : "0.0.0.0";
    ENetAddress address = {.port = (uint16_t)own.port};
    if (enet_address_set_host(&address, host) != 0) {
        return sw_error_set(error, "cannot listen on %s: there is no such address", desc->address);
    }
    sockets->server = sockets->server ? sockets->server : sw_web_create(sockets, false);
    /* A port that is free for TCP may be taken for UDP. */
    for (int i = 0; sockets->server && i < (own.port ? 1 : PORT_TRIES); i++) {
        if (bind_port(sockets, &address)) {
            name_self(net, address);
            return true;
        }
    }
    return sw_error_set(error, "cannot listen on %s: %s", desc->address,
                        SW_OS_WINDOWS ? "it is in use, or not this machine's" : strerror(errno));
}

/* ---- Connecting ---- */

/* A name may take seconds to look up, so a thread does that. Whichever of it and the link lets go
 * last frees this. */
typedef struct lookup {
    sw_address address;
    char path[SW_ADDRESS_TEXT];
    ENetAddress found;
    bool is_found;
    atomic_int owners;
} lookup;

static void let_go(lookup *job)
{
    if (atomic_fetch_sub(&job->owners, 1) == 1) {
        free(job);
    }
}

static void *look_up(void *context)
{
    lookup *job = context;
    job->is_found = enet_address_set_host(&job->found, job->address.host) == 0;
    let_go(job);
    return NULL;
}

static void hold_message(sw_link *link, const void *data, size_t size, bool reliable)
{
    if (reliable) {
        sw_queue_push(&link->outbox, data, size);
    }
}

static size_t held_bytes(const sw_link *link)
{
    return sw_queue_size(&link->outbox);
}

static void give_up(sw_link *link)
{
    let_go(link->peer);
    sw_link_end(link, SW_LINK_UNKNOWN_HOST);
}

static void dial_when_found(sw_link *link)
{
    lookup *job = link->peer;
    if (atomic_load(&job->owners) > 1) {
        return;
    }
    sw_web *client = link->net->sockets->client;
    enet_address_get_host_ip(&job->found, link->address, sizeof link->address);
    if (!job->is_found) {
        sw_link_end(link, SW_LINK_UNKNOWN_HOST);
    } else if (job->address.web
                   ? !sw_web_connect(client, link, &job->address, link->address, job->path)
                   : !sw_udp_connect(link, &job->found)) {
        sw_link_end(link, SW_LINK_UNREACHED);
    }
    free(job);
}

static const sw_transport looking_up = {.send = hold_message,
                                        .queued = held_bytes,
                                        .close = give_up,
                                        .abandon = give_up,
                                        .poll = dial_when_found};

sw_link *sw_net_connect(sw_net *net, const char *address, const char *code, sw_error *error)
{
    sw_sockets *sockets = sockets_of(net);
    sw_address read;
    if (!sw_address_read(address, &read, error)) {
        return NULL;
    }
    if (read.secure && !sw_web_is_secure()) {
        sw_error_set(error, SW_WORDS("This program cannot open https links. Open the link in a "
                                     "browser, or join by the server's address and port"));
        return NULL;
    }
    if (read.web && !sockets->client) {
        sockets->client = sw_web_create(sockets, true);
    }
    lookup *job = malloc(sizeof *job);
    SW_ASSERT(job);
    *job = (lookup){.address = read, .found.port = (uint16_t)read.port};
    sw_address_write_path(&read, code, job->path);
    job->is_found = enet_address_set_host_ip(&job->found, read.host) == 0;
    atomic_init(&job->owners, job->is_found ? 1 : 2);
    if (!job->is_found) {
        sw_thread_detach(sw_thread_start(look_up, job));
    }
    sw_link *link = sw_link_create(net, &looking_up, job);
    link->patience = SW_LINK_OPENING;
    return link;
}

#endif
