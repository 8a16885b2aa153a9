#include "net/packet.h"

#include <stdio.h>
#include <string.h>

enum {
    KIND_BITS = 5,
    HELLO_MARK = 0x53574146
};

static void transfer_name(sw_wire *wire, char name[SW_NAME_SIZE])
{
    char given[SW_NAME_SIZE];
    memcpy(given, name, sizeof given);
    sw_wire_text(wire, given, sizeof given);
    sw_player_name_clean(given, name);
}

static void transfer_plain(sw_wire *wire, char text[SW_NET_TEXT])
{
    sw_wire_plain(text);
    sw_wire_text(wire, text, SW_NET_TEXT);
    sw_wire_plain(text);
}

static void transfer_hello(sw_wire *wire, sw_hello *hello)
{
    bool marked = sw_wire_bits(wire, HELLO_MARK, 32) == HELLO_MARK;
    wire->failed |= !marked;
    SW_WIRE_BITS(wire, hello->protocol, 16);
    SW_WIRE_BITS(wire, hello->leads, 1);
    transfer_plain(wire, hello->game);
    transfer_plain(wire, hello->version);
    sw_wire_text(wire, hello->code, sizeof hello->code);
    transfer_name(wire, hello->name);
}

static void transfer_lobby(sw_wire *wire, sw_lobby *lobby)
{
    SW_WIRE_BITS(wire, lobby->revision, 8);
    SW_WIRE_BITS(wire, lobby->run, 8);
    SW_WIRE_NUMBER(wire, lobby->phase, SW_ROOM_PLAYING);
    SW_WIRE_NUMBER(wire, lobby->ticks, SW_NET_LAST_TICK);
    SW_WIRE_NUMBER(wire, lobby->most_seats, SW_MAX_PLAYERS);
    SW_WIRE_NUMBER(wire, lobby->seat_count, SW_MAX_PLAYERS);
    SW_WIRE_NUMBER(wire, lobby->own_seat, SW_MAX_PLAYERS);
    wire->failed |= lobby->own_seat >= lobby->seat_count;
    for (int i = 0; i < lobby->seat_count; i++) {
        sw_lobby_seat *seat = &lobby->seats[i];
        SW_WIRE_BITS(wire, seat->person, 1);
        SW_WIRE_BITS(wire, seat->bot, 1);
        SW_WIRE_BITS(wire, seat->ready, 1);
        transfer_name(wire, seat->name);
    }
}

static void transfer_news(sw_wire *wire, sw_news *news)
{
    SW_WIRE_BITS(wire, news->why, 8);
    SW_WIRE_NUMBER(wire, news->seat, SW_MAX_PLAYERS);
    transfer_name(wire, news->name);
    transfer_plain(wire, news->detail);
}

static void transfer_plan(sw_wire *wire, sw_plan_packet *plan)
{
    SW_WIRE_NUMBER(wire, plan->most_seats, SW_MAX_PLAYERS);
    SW_WIRE_BITS(wire, plan->starts, 1);
    SW_WIRE_BITS(wire, plan->revision, 8);
    SW_WIRE_BITS(wire, plan->can_save, 1);
    SW_WIRE_NUMBER(wire, plan->ticks, SW_NET_LAST_TICK);
    sw_wire_bytes(wire, &plan->bytes, SW_NET_PLAN);
}

static void transfer_commands(sw_wire *wire, sw_commands_packet *commands)
{
    SW_WIRE_NUMBER(wire, commands->received, SW_NET_LAST_TICK);
    SW_WIRE_BITS(wire, commands->gap, 1);
    SW_WIRE_NUMBER(wire, commands->first, SW_NET_LAST_TICK);
    SW_WIRE_NUMBER(wire, commands->count, SW_NET_COMMANDS);
    for (int i = 0; i < commands->count; i++) {
        sw_wire_command(wire, &commands->items[i], i ? &commands->items[i - 1] : &(sw_command){0});
    }
}

static void transfer_frames(sw_wire *wire, sw_frames_packet *frames)
{
    SW_WIRE_NUMBER(wire, frames->first, SW_NET_LAST_TICK);
    SW_WIRE_NUMBER(wire, frames->count, SW_NET_HISTORY);
    SW_WIRE_NUMBER(wire, frames->more, SW_NET_HISTORY);
    SW_WIRE_NUMBER(wire, frames->received, SW_NET_LAST_TICK);
    if (SW_WIRE_NUMBER(wire, frames->age, UINT8_MAX)) {
        uint32_t raised = (uint32_t)(frames->margin + SW_NET_MOST_MARGIN);
        frames->margin = (int)sw_wire_bits(wire, raised, 13) - SW_NET_MOST_MARGIN;
    }
}

static void transfer_save(sw_wire *wire, sw_save_packet *save)
{
    SW_WIRE_NUMBER(wire, save->size, SW_NET_SAVE);
    SW_WIRE_NUMBER(wire, save->offset, SW_NET_SAVE);
    sw_wire_bytes(wire, &save->bytes, SW_NET_SAVE_PART);
    wire->failed |= save->offset + save->bytes.size > save->size;
}

static void transfer_body(sw_wire *wire, sw_packet *packet)
{
    sw_packet_kind kind = packet->kind;
    if (kind == SW_PACKET_HELLO) {
        transfer_hello(wire, &packet->hello);
    } else if (kind == SW_PACKET_DETAIL) {
        transfer_plain(wire, packet->detail);
    } else if (kind == SW_PACKET_LOBBY) {
        transfer_lobby(wire, &packet->lobby);
    } else if (kind == SW_PACKET_NEWS) {
        transfer_news(wire, &packet->news);
    } else if (kind == SW_PACKET_READY) {
        SW_WIRE_BITS(wire, packet->ready, 1);
    } else if (kind == SW_PACKET_NAME) {
        transfer_name(wire, packet->name);
    } else if (kind == SW_PACKET_BOTS) {
        SW_WIRE_BITS(wire, packet->bots, 1);
    } else if (kind == SW_PACKET_PLAN) {
        transfer_plan(wire, &packet->plan);
    } else if (kind == SW_PACKET_LOADED) {
        sw_wire_command(wire, &packet->idle, &(sw_command){0});
    } else if (kind == SW_PACKET_COMMANDS) {
        transfer_commands(wire, &packet->commands);
    } else if (kind == SW_PACKET_FRAMES) {
        transfer_frames(wire, &packet->frames);
    } else if (kind == SW_PACKET_HASH) {
        packet->hash = sw_wire_wide(wire, packet->hash);
    } else if (kind == SW_PACKET_SAVE) {
        transfer_save(wire, &packet->save);
    } else if (kind == SW_PACKET_CREDIT) {
        SW_WIRE_NUMBER(wire, packet->credit, 2 * SW_NET_SAVE);
    }
}

void sw_wire_packet(sw_wire *wire, sw_packet *packet)
{
    uint32_t kind = sw_wire_bits(wire, packet->kind, KIND_BITS);
    wire->failed |= kind >= SW_PACKET_KINDS;
    packet->kind = wire->failed ? SW_PACKET_ALIVE : (sw_packet_kind)kind;
    if (packet->kind >= SW_PACKET_CHECKED) {
        SW_WIRE_BITS(wire, packet->run, 8);
    }
    if (packet->kind >= SW_PACKET_BEGIN) {
        SW_WIRE_NUMBER(wire, packet->tick, SW_NET_LAST_TICK);
    }
    transfer_body(wire, packet);
}

void sw_wire_frame(sw_wire *wire, sw_frame *frame, const sw_frame *before, int seats)
{
    static const sw_frame nothing;
    if (sw_wire_bits(wire, frame->receivers != 0, 1)) {
        SW_WIRE_BITS(wire, frame->receivers, seats);
        SW_WIRE_BITS(wire, frame->mending, 1);
        before = &nothing;
    }
    SW_WIRE_BITS(wire, frame->bots, seats);
    for (int i = 0; i < seats; i++) {
        if (!(frame->bots >> i & 1)) {
            sw_wire_command(wire, &frame->commands[i], &before->commands[i]);
        }
    }
}

void sw_packet_send(sw_link *link, sw_packet *packet)
{
    uint8_t bytes[SW_LINK_MESSAGE];
    sw_wire wire = {bytes, sizeof bytes};
    sw_wire_packet(&wire, packet);
    SW_ASSERT(!wire.failed);
    /* Commands that all differ in every field are more than a datagram holds. */
    bool repeated = packet->kind == SW_PACKET_COMMANDS || packet->kind == SW_PACKET_ALIVE;
    if (link && repeated && sw_wire_used(&wire) <= SW_LINK_UNRELIABLE) {
        sw_link_send_unreliable(link, bytes, sw_wire_used(&wire));
    } else if (link) {
        sw_link_send(link, bytes, sw_wire_used(&wire));
    }
}

void sw_packet_close(sw_link *link, int why, const char *detail)
{
    if (detail && detail[0]) {
        sw_packet packet = {SW_PACKET_DETAIL};
        snprintf(packet.detail, sizeof packet.detail, "%s", detail);
        sw_packet_send(link, &packet);
    }
    sw_link_close(link, why);
}
