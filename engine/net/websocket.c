/* Links by WebSocket, through libwebsockets, and the connections that ask for files instead. The
 * listening socket is ours, so that limits apply before a stranger's first byte is read. */
#include "os/os.h"

#if !SW_OS_WEB

#include <stdlib.h>
#include <string.h>

#include <swarf/names.h>

#include "net/sockets.h"

#include <libwebsockets.h>

enum {
    BUFFER = 65536,        /* bytes that are read or written at once */
    LONGEST_HEADER = 4096, /* bytes, which is all that the library takes of a request */
    BACKLOG = 65536,       /* bytes waiting, behind which an unreliable message is dropped */
    MOST_ACCEPTS = 64,     /* in one poll */
    CONNECTIONS_EACH = 48, /* from one address; a browser opens six for files */
    CLIENT_CONNECTIONS = 512,
    PING_SECONDS = 10
};

/* Seconds that a request may take to come, or its answer may make no progress. */
static const double request_patience = 15;
/* A page cannot see pings, so it is sent an empty message after this many quiet seconds. */
static const double heartbeat = 1;

typedef struct connection {
    struct connection *next;
    struct lws *socket; /* NULL once the library has closed it */
    uint32_t address;
    sw_link *link;
    FILE *body;
    bool writing;
    int reason;       /* that the other end gave */
    double last_time; /* of progress, or on a link, of a write */
    size_t size;      /* of the part of a message that has come */
    uint8_t message[SW_LINK_MESSAGE];
} connection;

struct sw_web {
    sw_sockets *sockets;
    struct lws_context *context;
    connection *connections;
    int count;
    bool is_client;
};

static connection *add_connection(sw_web *web)
{
    connection *added = calloc(1, sizeof *added);
    SW_ASSERT(added);
    added->next = web->connections;
    added->last_time = sw_os_seconds();
    web->connections = added;
    web->count++;
    return added;
}

static void ask_to_write(connection *self)
{
    if (self->socket && !self->writing) {
        self->writing = true;
        lws_callback_on_writable(self->socket);
    }
}

/* ---- The transport ---- */

static size_t queued_bytes(const sw_link *link)
{
    return sw_queue_size(&link->outbox);
}

static void send_message(sw_link *link, const void *data, size_t size, bool reliable)
{
    if (reliable || (link->opened && queued_bytes(link) < BACKLOG)) {
        sw_queue_push(&link->outbox, data, size);
    }
    if (link->opened) {
        ask_to_write(link->peer);
    }
}

static void hang_up(connection *self)
{
    if (self->socket) {
        lws_set_timeout(self->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    }
}

static void abandon(sw_link *link)
{
    connection *self = link->peer;
    self->link = NULL;
    hang_up(self);
    sw_link_end(link, SW_LINK_LOST);
}

static void start_closing(sw_link *link)
{
    if (link->opened) {
        ask_to_write(link->peer);
    } else {
        abandon(link);
    }
}

static const sw_transport by_websocket = {
    .send = send_message, .queued = queued_bytes, .close = start_closing, .abandon = abandon};

/* ---- What the library calls. False closes the connection. ---- */

static bool is_proxy(const sw_sockets *sockets, uint32_t address)
{
    return sw_sockets_is_loopback(address) || address == sockets->proxy;
}

static void take_link(sw_web *web, connection *self)
{
    sw_link *link = self->link = sw_link_create(web->sockets->net, &by_websocket, self);
    char header[LONGEST_HEADER];
    enet_address_get_host_ip(&(ENetAddress){self->address}, link->address, sizeof link->address);
    if (is_proxy(web->sockets, self->address) &&
        lws_hdr_copy(self->socket, header, sizeof header, WSI_TOKEN_X_FORWARDED_FOR) > 0) {
        sw_address_read_forwarded(header, link->address);
    }
    sw_link_open(link);
    sw_sockets_admit(web->sockets, link);
}

static void read_part(connection *self, const void *part, size_t size)
{
    if (size > sizeof self->message - self->size) {
        sw_link_fail(self->link, SW_LINK_OVERRUN);
        return;
    }
    if (size > 0) {
        memcpy(self->message + self->size, part, size);
        self->size += size;
    }
    if (lws_is_final_fragment(self->socket) && !lws_remaining_packet_payload(self->socket)) {
        self->link->net->traffic.received += self->size + SW_WEBSOCKET_HEADERS;
        sw_link_deliver(self->link, self->message, self->size);
        self->size = 0;
    }
}

static bool write_messages(connection *self)
{
    sw_link *link = self->link;
    self->writing = false;
    self->last_time = sw_os_seconds();
    if (link->farewell && !queued_bytes(link)) {
        lws_close_reason(self->socket, SW_WEBSOCKET_REASONS + link->farewell, NULL, 0);
        return false;
    }
    do {
        uint8_t frame[LWS_PRE + SW_LINK_MESSAGE];
        size_t size = 0;
        const uint8_t *message = sw_queue_pop(&link->outbox, &size);
        if (message) {
            memcpy(frame + LWS_PRE, message, size);
        }
        if (lws_write(self->socket, frame + LWS_PRE, size, LWS_WRITE_BINARY) < 0) {
            return false;
        }
        link->net->traffic.sent += size + SW_WEBSOCKET_HEADERS;
    } while (queued_bytes(link) && !lws_send_pipe_choked(self->socket));
    if (queued_bytes(link) || link->farewell) {
        ask_to_write(self);
    }
    return true;
}

static bool serve_link(connection *self, enum lws_callback_reasons event, const uint8_t *data,
                       size_t size)
{
    switch (event) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        sw_link_open(self->link);
        ask_to_write(self);
        return true;
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_CLIENT_RECEIVE:
        read_part(self, data, size);
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_messages(self);
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        self->reason =
            sw_link_reason(size < 2 ? 0 : data[0] * 256 + data[1] - SW_WEBSOCKET_REASONS);
        return true;
    default:
        return true;
    }
}

static bool serve_request(sw_web *web, connection *self, const char *path)
{
    self->last_time = sw_os_seconds();
    if (path ? self->body || !sw_files_answer(self->socket, web->sockets->folder, path, &self->body)
             : !sw_files_continue(self->socket, &self->body)) {
        return false;
    }
    self->writing = false;
    if (self->body) {
        /* The library would allow a whole download only a few seconds. */
        lws_set_timeout(self->socket, NO_PENDING_TIMEOUT, 0);
        ask_to_write(self);
    }
    return self->body || lws_http_transaction_completed(self->socket) == 0;
}

static int on_event(struct lws *socket, enum lws_callback_reasons event, void *user, void *data,
                    size_t size)
{
    (void)user;
    sw_web *web = socket ? lws_context_user(lws_get_context(socket)) : NULL;
    if (web && event == LWS_CALLBACK_WSI_DESTROY) {
        /* By now it has forgotten whose it was. */
        for (connection *at = web->connections; at; at = at->next) {
            at->socket = at->socket == socket ? NULL : at->socket;
        }
        return 0;
    }
    connection *self = web ? lws_get_opaque_user_data(socket) : NULL;
    bool going = true;
    if (self && self->link) {
        going = serve_link(self, event, data, size);
    } else if (self && event == LWS_CALLBACK_ESTABLISHED) {
        take_link(web, self);
    } else if (event == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE) {
        going = sw_names_equal(data, "websocket");
    } else if (self && event == LWS_CALLBACK_HTTP) {
        going = serve_request(web, self, data);
    } else if (self && self->body && event == LWS_CALLBACK_HTTP_WRITEABLE) {
        going = serve_request(web, self, NULL);
    }
    return going ? 0 : -1;
}

static const struct lws_protocols protocols[] = {
    {.name = "swarf", .callback = on_event, .tx_packet_size = BUFFER}, {0}};

static const lws_retry_bo_t pings = {.secs_since_valid_ping = PING_SECONDS,
                                     .secs_since_valid_hangup = SW_LINK_SILENCE};

/* ---- The library's context ---- */

sw_web *sw_web_create(sw_sockets *sockets, bool client)
{
    sw_web *web = SW_NEW(sockets->net->arena, sw_web);
    *web = (sw_web){.sockets = sockets, .is_client = client};
    lws_set_log_level(0, NULL);
    web->context = lws_create_context(&(struct lws_context_creation_info){
        .port = client ? CONTEXT_PORT_NO_LISTEN : CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = client ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .fd_limit_per_thread = client ? CLIENT_CONNECTIONS : 0,
        .pt_serv_buf_size = BUFFER,
        .max_http_header_data = LONGEST_HEADER,
        .retry_and_idle_policy = &pings,
        .http_proxy_address = "", /* or it would look one up, and wait for that */
        .user = web,
        .uid = -1,
        .gid = -1,
    });
    return web->context ? web : NULL;
}

bool sw_web_is_secure(void)
{
#ifdef LWS_WITH_TLS
    return true;
#else
    return false;
#endif
}

bool sw_web_connect(sw_web *web, sw_link *link, const sw_address *address, const char *number,
                    const char *path)
{
    if (!web) {
        return false;
    }
    char host[SW_ADDRESS_TEXT];
    sw_address_write_host(address, host);
    connection *self = add_connection(web);
    self->link = link;
    link->transport = &by_websocket;
    link->peer = self;
    self->socket = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = web->context,
        .address = number,
        .port = address->port,
        .ssl_connection = (address->secure ? LCCSCF_USE_SSL : 0) | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .path = path,
        .host = host,
        .alpn = "http/1.1",
        .retry_and_idle_policy = &pings,
        .opaque_user_data = self,
    });
    return true;
}

static bool has_room_for(const sw_web *web, uint32_t address)
{
    int same = 0;
    for (const connection *at = web->connections; at; at = at->next) {
        same += at->address == address;
    }
    return web->count < web->sockets->most_connections &&
           (same < CONNECTIONS_EACH || is_proxy(web->sockets, address));
}

static void accept_connections(sw_web *web)
{
    for (int i = 0; i < MOST_ACCEPTS; i++) {
        ENetAddress from = {0};
        ENetSocket accepted = enet_socket_accept(web->sockets->tcp, &from);
        if (accepted == ENET_SOCKET_NULL) {
            return;
        }
        if (!has_room_for(web, from.host)) {
            enet_socket_destroy(accepted);
            continue;
        }
        enet_socket_set_option(accepted, ENET_SOCKOPT_NONBLOCK, 1);
        enet_socket_set_option(accepted, ENET_SOCKOPT_NODELAY, 1);
        connection *self = add_connection(web);
        self->address = from.host;
        /* If this fails, it closes the socket. */
        self->socket = lws_adopt_socket(web->context, accepted);
        if (self->socket) {
            lws_set_opaque_user_data(self->socket, self);
        }
    }
}

static void free_closed_connections(sw_web *web)
{
    connection **at = &web->connections;
    while (*at) {
        connection *self = *at;
        if (self->socket) {
            at = &self->next;
            continue;
        }
        if (self->link) {
            sw_link_end(self->link, self->reason ? self->reason : SW_LINK_LOST);
        }
        if (self->body) {
            fclose(self->body);
        }
        *at = self->next;
        web->count--;
        free(self);
    }
}

void sw_web_serve(sw_web *web)
{
    if (web && !web->is_client && web->sockets->udp) {
        accept_connections(web);
    }
    if (!web || !web->connections) {
        return;
    }
    double now = sw_os_seconds();
    for (connection *self = web->connections; self; self = self->next) {
        if (self->link && self->link->opened && !self->link->reason &&
            now > self->last_time + heartbeat) {
            ask_to_write(self);
        } else if (!self->link && now > self->last_time + request_patience) {
            hang_up(self);
        }
    }
    lws_service(web->context, -1); /* which means not to wait */
    free_closed_connections(web);
}

void sw_web_watch(sw_web *web)
{
    if (web && !web->is_client && web->sockets->udp) {
        sw_sockets_watch(web->sockets, (sw_os_watch){(intptr_t)web->sockets->tcp, .reading = true});
    }
    for (connection *self = web ? web->connections : NULL; self; self = self->next) {
        if (self->socket) {
            sw_sockets_watch(
                web->sockets,
                (sw_os_watch){.socket = (intptr_t)lws_get_socket_fd(self->socket),
                              .reading = !self->body,
                              .writing = self->writing || lws_partial_buffered(self->socket)});
        }
    }
}

void sw_web_destroy(sw_web *web)
{
    if (web) {
        lws_context_destroy(web->context);
        for (connection *self = web->connections; self; self = self->next) {
            self->socket = NULL;
        }
        free_closed_connections(web);
    }
}

#endif
