/* A browser's net, which has only the browser's own WebSocket, and cannot listen. */
#include "os/os.h"

#if SW_OS_WEB

#include <emscripten.h>

#include <swarf/words.h>

#include "net/address.h"
#include "net/lan.h"
#include "net/transport.h"

enum {
    BACKLOG = 65536, /* bytes waiting, behind which an unreliable message is dropped */
    NOTHING = -1,
    CLOSED_ABRUPTLY = 1006 /* as the standard numbers it */
};

/* Each socket is kept under its link's address, with the messages that have come. */
/* clang-format off */
EM_JS_DEPS(sockets, "$UTF8ToString")
EM_JS(bool, sw_browser_open, (sw_link *link, const char *url, int most_waiting), {
    try {
        const socket = new WebSocket(UTF8ToString(url));
        const kept = {socket, inbox: [], waiting: 0, code: 0};
        socket.binaryType = "arraybuffer";
        socket.onclose = event => kept.code = event.code;
        socket.onmessage = event => {
            const message = new Uint8Array(typeof event.data == "string" ? 0 : event.data);
            kept.waiting += message.length + 1;
            kept.waiting > most_waiting ? socket.close() : kept.inbox.push(message);
            Module.page?.heard();
        };
        Module.sockets = (Module.sockets ?? new Map()).set(link, kept);
        return true;
    } catch {
        return false;
    }
})
EM_JS(bool, sw_browser_is_open, (sw_link *link), {
    const kept = Module.sockets.get(link);
    return kept.socket.readyState == WebSocket.OPEN || kept.inbox.length > 0;
})
EM_JS(void, sw_browser_send, (sw_link *link, const void *data, size_t size), {
    const socket = Module.sockets.get(link).socket;
    if (socket.readyState == WebSocket.OPEN) {
        socket.send(HEAPU8.slice(data, data + size));
    }
})
EM_JS(size_t, sw_browser_queued, (const sw_link *link), {
    return Module.sockets.get(link).socket.bufferedAmount;
})
EM_JS(int, sw_browser_receive, (sw_link *link, void *data, size_t room), {
    const kept = Module.sockets.get(link);
    const message = kept.inbox.shift();
    if (!message) {
        return -1;
    }
    kept.waiting -= message.length + 1;
    HEAPU8.set(message.subarray(0, room), data);
    return message.length;
})
EM_JS(int, sw_browser_close_code, (sw_link *link), {
    return Module.sockets.get(link).code;
})
EM_JS(void, sw_browser_close, (sw_link *link, int code), {
    Module.sockets.get(link).socket.close(code);
    Module.sockets.delete(link);
})
/* clang-format on */

static size_t queued_bytes(const sw_link *link)
{
    return sw_queue_size(&link->outbox) + sw_browser_queued(link);
}

static void send_message(sw_link *link, const void *data, size_t size, bool reliable)
{
    if (link->opened && (reliable || queued_bytes(link) < BACKLOG)) {
        sw_browser_send(link, data, size);
        link->net->traffic.sent += size + SW_WEBSOCKET_HEADERS;
    } else if (reliable) {
        sw_queue_push(&link->outbox, data, size);
    }
}

/* The browser sends what waits, and then the reason, by itself. */
static void close_link(sw_link *link)
{
    sw_browser_close(link, SW_WEBSOCKET_REASONS + link->farewell);
    sw_link_end(link, link->farewell);
}

static void poll_link(sw_link *link)
{
    if (!link->opened && sw_browser_is_open(link)) {
        sw_link_open(link);
        link->patience = SW_LINK_SILENCE;
        size_t size = 0;
        for (const uint8_t *held; (held = sw_queue_pop(&link->outbox, &size));) {
            send_message(link, held, size, true);
        }
    }
    uint8_t message[SW_LINK_MESSAGE];
    for (int size;
         link->peer && (size = sw_browser_receive(link, message, sizeof message)) != NOTHING;) {
        link->patience = SW_LINK_SILENCE;
        link->net->traffic.received += (size_t)size + SW_WEBSOCKET_HEADERS;
        sw_link_deliver(link, message, (size_t)size);
    }
    int code = link->peer ? sw_browser_close_code(link) : 0;
    if (code) {
        int broken = link->opened ? SW_LINK_LOST : SW_LINK_UNREACHED;
        sw_link_fail(link, code == CLOSED_ABRUPTLY ? broken
                                                   : sw_link_reason(code - SW_WEBSOCKET_REASONS));
    }
}

static const sw_transport by_browser = {.send = send_message,
                                        .queued = queued_bytes,
                                        .close = close_link,
                                        .abandon = close_link,
                                        .poll = poll_link};

sw_link *sw_net_connect(sw_net *net, const char *address, const char *code, sw_error *error)
{
    sw_address read;
    if (!sw_address_read(address, &read, error)) {
        return NULL;
    }
    char host[SW_ADDRESS_TEXT];
    char path[SW_ADDRESS_TEXT];
    char url[3 * SW_ADDRESS_TEXT];
    sw_address_write_host(&read, host);
    sw_address_write_path(&read, code, path);
    snprintf(url, sizeof url, "ws%s://%s%s", read.secure ? "s" : "", host, path);
    sw_link *link = sw_link_create(net, &by_browser, net);
    link->patience = SW_LINK_OPENING;
    snprintf(link->address, sizeof link->address, "%s", read.host);
    /* A page that came by https may open no plain socket, for one. */
    if (!sw_browser_open(link, url, SW_LINK_QUEUE)) {
        sw_link_end(link, SW_LINK_UNREACHED);
    }
    return link;
}

bool sw_net_listen(sw_net *net, const sw_listen_desc *desc, sw_error *error)
{
    (void)net;
    (void)desc;
    return sw_error_set(error, SW_WORDS("A browser can host only by making a room on a server"));
}

/* Nothing arrives until the page has its turn again. */
void sw_net_wait(sw_net *net, double seconds)
{
    (void)net;
    (void)seconds;
}

sw_lan *sw_lan_create(sw_arena *arena, const char *program)
{
    (void)program;
    return sw_arena_allocate(arena, 1, 1);
}

void sw_lan_offer(sw_lan *lan, const sw_net *net, const sw_lan_game *game, double now)
{
    (void)lan;
    (void)net;
    (void)game;
    (void)now;
}

int sw_lan_seek(sw_lan *lan, double now, const sw_lan_game **games)
{
    (void)lan;
    (void)now;
    *games = NULL;
    return 0;
}

#endif
