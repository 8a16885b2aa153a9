/* A room's seats, and the steps from its lobby to a run and back. */
#include "net/room/private.h"

#include <stdio.h>
#include <string.h>

/* The others start without one who takes longer to check or to load. */
#define START_SECONDS 45.0
/* For the last frames to reach everyone, once the leader has gone. */
#define CLOSING_SECONDS 8.0
#define LOBBY_SECONDS 0.03 /* at least, between two tellings */
#define ALIVE_SECONDS 0.5
/* In a full room a silent member gives way: soon to one of their name and address, later to anyone.
 */
#define SILENCE_FOR_SELF 1.0
#define SILENCE_FOR_OTHERS 10.0

/* Three times what a member sends, and the backlog of a long stall. */
static const allowance_rule packet_rule = {0.005, 4000};

static bool is_leader(const sw_room *room, const room_seat *seat)
{
    return seat == room->seats;
}

void sw_room_announce(sw_room *room, const sw_news *news)
{
    for (int i = 0; i < room->seat_count; i++) {
        if (i != news->seat) {
            sw_packet_send(room->seats[i].link, &(sw_packet){SW_PACKET_NEWS, .news = *news});
        }
    }
    if (room->desc->log) {
        char line[SW_NET_TEXT];
        snprintf(line, sizeof line, "room %d: \"%s\" has %s", room->number, news->name,
                 news->why ? "gone" : "come");
        room->desc->log(room->desc->context, line);
    }
}

static void announce_seat(sw_room *room, const room_seat *seat, int why)
{
    sw_news news = {why, (int)(seat - room->seats)};
    memcpy(news.name, seat->name, sizeof news.name);
    memcpy(news.detail, seat->detail, sizeof news.detail);
    sw_room_announce(room, &news);
    room->changed = true;
}

void sw_room_stop_run(sw_room *room)
{
    room->phase = SW_ROOM_LOBBY;
    room->changed = true;
}

void sw_room_remove(sw_room *room, room_seat *seat, int why)
{
    sw_link_close(seat->link, why);
    seat->link = NULL;
    seat->vacated = true;
    if (is_leader(room, seat)) {
        room->closing = true;
        room->deadline = room->now + CLOSING_SECONDS;
    }
    if (room->closing || (room->phase == SW_ROOM_CHECKING && seat->run.awaited)) {
        sw_room_stop_run(room);
    }
    if (!room->closing) {
        announce_seat(room, seat, why);
    }
    seat->run = (seat_run){0};
}

/* Returns how well a seat suits somebody who comes, or zero. */
static int suitability(const sw_room *room, const room_seat *seat, const sw_link *link,
                       const char *name)
{
    bool named = strcmp(seat->name, name) == 0;
    if (!seat->link) {
        return seat->vacated ? 4 + named : 2;
    }
    bool same = named && strcmp(sw_link_address(seat->link), sw_link_address(link)) == 0;
    bool expected = room->phase == SW_ROOM_PLAYING && seat->run.stage == SEAT_PLAYING;
    if (is_leader(room, seat) || !expected ||
        room->now - seat->heard < (same ? SILENCE_FOR_SELF : SILENCE_FOR_OTHERS)) {
        return 0;
    }
    return same && name[0] ? 3 : 1;
}

bool sw_room_seat(sw_room *room, sw_link *link, const char *name)
{
    room_seat *seat = NULL;
    for (int i = room->seat_count - 1, best = 1; i >= 0; i--) {
        int suits = suitability(room, &room->seats[i], link, name);
        seat = suits >= best ? &room->seats[i] : seat;
        best = sw_int_max(best, suits);
    }
    if (room->phase == SW_ROOM_LOBBY && room->seat_count < room->most_seats) {
        seat = &room->seats[room->seat_count++];
    } else if (seat && seat->link) {
        sw_room_remove(room, seat, SW_WHY_REPLACED);
    }
    if (seat) {
        *seat = (room_seat){link, .heard = room->now};
        memcpy(seat->name, name, sizeof seat->name);
        announce_seat(room, seat, SW_LINK_OPEN);
    }
    return seat != NULL;
}

static void drop_seat(sw_room *room, int index)
{
    room->seat_count--;
    memmove(&room->seats[index], &room->seats[index + 1],
            (size_t)(room->seat_count - index) * sizeof(room_seat));
    room->changed = true;
}

static bool drop_bot(sw_room *room)
{
    for (int i = room->seat_count - 1; i > 0; i--) {
        if (!room->seats[i].link) {
            drop_seat(room, i);
            return true;
        }
    }
    return false;
}

static void change_bots(sw_room *room, bool more)
{
    if (!more) {
        drop_bot(room);
    } else if (room->seat_count < room->most_seats) {
        room->seats[room->seat_count++] = (room_seat){0};
        room->changed = true;
    }
}

static void start_run(sw_room *room)
{
    room->phase = SW_ROOM_CHECKING;
    room->deadline = room->now + START_SECONDS;
    room->run++;
    room->players = room->seat_count;
    room->tick = 0;
    room->last = room->plan.ticks ? room->plan.ticks : SW_NET_LAST_TICK;
    room->transfer = (room_transfer){0};
    for (int i = 0; i < room->seat_count; i++) {
        room->seats[i].run = (seat_run){.awaited = room->seats[i].link != NULL};
        room->seats[i].stood_in_for = false;
    }
}

static void take_plan(sw_room *room, const sw_plan_packet *plan)
{
    if (plan->starts && (room->changed || plan->revision != room->revision)) {
        return;
    }
    room->plan = *plan;
    room->plan.bytes.data = memcpy(room->plan_bytes, plan->bytes.data, plan->bytes.size);
    room->most_seats = sw_int_max(plan->most_seats, 1);
    for (bool more = !plan->starts; more && room->seat_count > room->most_seats;) {
        more = drop_bot(room);
    }
    for (int i = 0; i < room->seat_count; i++) {
        room->seats[i].knows_plan = false;
    }
    room->changed = true;
    if (plan->starts) {
        start_run(room);
    }
}

static void take_checked(sw_room *room, room_seat *seat)
{
    if (seat->run.stage != SEAT_WATCHING || room->phase == SW_ROOM_LOBBY) {
        return;
    }
    seat->run.stage = SEAT_CHECKED;
    seat->run.wants_save = !seat->run.awaited;
    if (seat->run.wants_save && !room->plan.can_save) {
        sw_room_remove(room, seat, SW_WHY_NO_SAVE_TO_JOIN);
    }
}

/* Returns false for what no honest member would say. One may be behind the times, though. */
static bool take_run_packet(sw_room *room, room_seat *seat, sw_packet *packet)
{
    bool begun = seat->run.stage >= SEAT_LOADING;
    if (packet->kind == SW_PACKET_CHECKED) {
        take_checked(room, seat);
    } else if (packet->kind == SW_PACKET_LOADED && seat->run.stage == SEAT_LOADING) {
        seat->run.stage = SEAT_PLAYING;
        seat->run.repeated = packet->idle;
        seat->heard = room->now;
    } else if (packet->kind == SW_PACKET_STOP && is_leader(room, seat)) {
        sw_room_stop_run(room);
    } else if (packet->kind == SW_PACKET_COMMANDS) {
        return !begun || sw_room_take_commands(room, seat, &packet->commands);
    } else if (packet->kind == SW_PACKET_HASH && begun) {
        sw_room_take_hash(room, seat, packet->tick, packet->hash);
    } else {
        return packet->kind == SW_PACKET_SAVE && is_leader(room, seat);
    }
    return true;
}

static bool take_packet(sw_room *room, room_seat *seat, sw_packet *packet)
{
    bool in_lobby = room->phase == SW_ROOM_LOBBY;
    if (packet->kind == SW_PACKET_SAVE && is_leader(room, seat) &&
        sw_room_pass_save(room, packet)) {
        return true;
    }
    if (!sw_allowance_spend(&seat->packets, packet_rule, room->now)) {
        return false;
    }
    if (packet->kind >= SW_PACKET_CHECKED) {
        return packet->run != room->run || take_run_packet(room, seat, packet);
    }
    if (packet->kind == SW_PACKET_DETAIL) {
        memcpy(seat->detail, packet->detail, sizeof seat->detail);
    } else if (packet->kind == SW_PACKET_READY) {
        room->changed |= seat->ready != packet->ready;
        seat->ready = packet->ready;
    } else if (packet->kind == SW_PACKET_NAME) {
        memcpy(seat->name, packet->name, sizeof seat->name);
        room->changed = true;
    } else if (!is_leader(room, seat)) {
        return false;
    } else if (packet->kind == SW_PACKET_BOTS && in_lobby) {
        change_bots(room, packet->bots);
    } else if (packet->kind == SW_PACKET_PLAN && in_lobby) {
        take_plan(room, &packet->plan);
    }
    return true;
}

static void listen_to(sw_room *room, room_seat *seat)
{
    size_t size;
    for (const uint8_t *bytes; seat->link && (bytes = sw_link_receive(seat->link, &size));) {
        sw_wire wire = sw_wire_reader(bytes, size);
        sw_packet packet = {0};
        sw_wire_packet(&wire, &packet);
        seat->heard = room->now;
        if (wire.failed || !take_packet(room, seat, &packet)) {
            sw_room_remove(room, seat, SW_WHY_MISBEHAVED);
        }
    }
    if (seat->link && sw_link_closed(seat->link)) {
        sw_room_remove(room, seat, sw_link_closed(seat->link));
    }
}

/* Returns whether all who are awaited have got this far. Those who are out of time are not awaited
 * any more, and must join as others would. */
static bool have_reached(sw_room *room, seat_stage stage)
{
    bool all = true;
    for (int i = 0; i < room->seat_count; i++) {
        seat_run *run = &room->seats[i].run;
        run->awaited &= run->stage >= stage || i == 0 || room->now < room->deadline;
        all &= run->stage >= stage || !run->awaited;
    }
    return all;
}

static void advance_start(sw_room *room)
{
    if (room->phase == SW_ROOM_CHECKING && have_reached(room, SEAT_CHECKED)) {
        room->phase = SW_ROOM_LOADING;
        room->deadline = room->now + START_SECONDS;
        room->changed = true;
        for (room_seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
            seat->ready = false;
            if (seat->run.awaited) {
                seat->run.stage = SEAT_LOADING;
                sw_packet_send(seat->link, &(sw_packet){SW_PACKET_BEGIN, room->run});
            }
        }
    }
    if (room->phase == SW_ROOM_LOADING && have_reached(room, SEAT_PLAYING)) {
        room->phase = SW_ROOM_PLAYING;
        room->origin = room->now;
        room->changed = true;
    }
}

static void close_ranks(sw_room *room)
{
    for (int i = room->seat_count - 1; i > 0; i--) {
        if (room->seats[i].vacated) {
            drop_seat(room, i);
        }
    }
}

static void tell_lobby(sw_room *room)
{
    sw_packet packet = {SW_PACKET_LOBBY};
    sw_lobby *lobby = &packet.lobby;
    *lobby = (sw_lobby){
        ++room->revision, room->run, room->phase, room->tick, .seat_count = room->seat_count,
        room->most_seats};
    for (int i = 0; i < room->seat_count; i++) {
        const room_seat *seat = &room->seats[i];
        bool away = seat->stood_in_for && room->phase == SW_ROOM_PLAYING;
        lobby->seats[i] = (sw_lobby_seat){"", seat->link != NULL, !seat->link || away,
                                          seat->ready || !seat->link || i == 0};
        if (seat->link) {
            memcpy(lobby->seats[i].name, seat->name, sizeof seat->name);
        }
    }
    for (int i = 0; i < room->seat_count; i++) {
        room_seat *seat = &room->seats[i];
        if (!seat->knows_plan && room->plan.bytes.size > 0) {
            sw_packet_send(seat->link, &(sw_packet){SW_PACKET_PLAN, .plan = room->plan});
        }
        seat->knows_plan = true;
        lobby->own_seat = i;
        sw_packet_send(seat->link, &packet);
    }
    room->changed = false;
    room->told = room->now;
}

static void talk_to(sw_room *room, room_seat *seat)
{
    bool owed = seat->run.stage >= SEAT_LOADING && seat->run.acknowledged < room->tick;
    if (room->closing && (!owed || room->now > room->deadline)) {
        sw_room_remove(room, seat, SW_WHY_HOST_LEFT);
    } else if (owed) {
        sw_room_send_frames(room, seat);
    } else if (room->now - seat->told > ALIVE_SECONDS) {
        seat->told = room->now;
        sw_packet_send(seat->link, &(sw_packet){SW_PACKET_ALIVE});
    }
}

bool sw_room_update(sw_room *room)
{
    for (int i = 0; i < room->seat_count; i++) {
        listen_to(room, &room->seats[i]);
    }
    advance_start(room);
    sw_room_order_ticks(room);
    sw_room_pace_transfer(room);
    if (room->phase == SW_ROOM_LOBBY && !room->closing) {
        close_ranks(room);
    }
    if (room->changed && !room->closing && room->now - room->told >= LOBBY_SECONDS) {
        tell_lobby(room);
    }
    bool anyone = false;
    for (int i = 0; i < room->seat_count; i++) {
        if (room->seats[i].link) {
            talk_to(room, &room->seats[i]);
            anyone = true;
        }
    }
    return anyone;
}
