#include "net/member.h"

#include <stdio.h>
#include <string.h>

enum {
    COMMAND_COPIES = 9,    /* packets that carry each, unless it is acknowledged sooner */
    SAVE_QUEUE = 128 << 10 /* bytes; our Commands must not wait behind more */
};

/* A room says something twice a second. Our own stalls count for little of its silence. */
#define SILENCE_SECONDS 10.0
#define ANSWER_SECONDS 30.0 /* for a hello, which is longer than a link and a room may take */
#define LONGEST_STEP 0.5
#define TELL_SECONDS 0.03

void sw_member_leave(sw_member *member, int why, const char *detail)
{
    if (member->link) {
        sw_packet_close(member->link, why, detail);
        member->link = NULL;
        member->why = why;
        member->run.stopped = true;
        member->run.room_tick = member->run.received;
    }
}

static void leave(void *member)
{
    sw_member_leave(member, SW_LINK_LEFT, NULL);
}

void sw_member_greet(sw_member *member, sw_link *link, const sw_hello *hello)
{
    member->link = link;
    member->why = SW_LINK_OPEN;
    sw_packet_send(link, &(sw_packet){SW_PACKET_HELLO, .hello = *hello});
}

sw_member *sw_member_create(sw_arena *arena, sw_link *link, const sw_hello *hello)
{
    sw_member *member = SW_NEW(arena, sw_member);
    member->save_arena = sw_arena_create(arena);
    sw_arena_defer(arena, leave, member);
    sw_member_greet(member, link, hello);
    return member;
}

static void take_lobby(sw_member *member, const sw_lobby *lobby)
{
    sw_member_run *run = &member->run;
    member->admitted = true;
    member->lobby = *lobby;
    if (run->begun && lobby->run != run->number) {
        run->stopped = true;
        run->room_tick = run->received;
    } else if (run->begun && lobby->phase == SW_ROOM_LOBBY && !run->stopped) {
        run->stopped = true;
        run->room_tick = lobby->ticks > run->received ? lobby->ticks : run->received;
    }
}

static void begin_run(sw_member *member, uint32_t tick)
{
    const sw_lobby *lobby = &member->lobby;
    member->run =
        (sw_member_run){true,          lobby->run,     lobby->own_seat,     lobby->seat_count,
                        .first = tick, .played = tick, .received = tick,    .room_tick = tick,
                        .made = tick,  .sent = tick,   .acknowledged = tick};
    member->frames[(tick - 1) % SW_NET_HISTORY] = (sw_frame){0};
    member->commands[(tick - 1) % SW_MEMBER_COMMANDS] = (sw_command){0};
}

static void take_margin(sw_member *member, const sw_frames_packet *frames)
{
    sw_member_run *run = &member->run;
    uint32_t tick = frames->received - frames->age;
    if (frames->received > run->made || frames->received < run->first + frames->age) {
        return;
    }
    run->acknowledged = frames->received > run->acknowledged ? frames->received : run->acknowledged;
    double shift = member->shifts[tick % SW_MEMBER_COMMANDS];
    if (frames->age > 0 && run->made - tick <= SW_MEMBER_COMMANDS && !isnan(shift)) {
        sw_pace_steer(&run->pace, shift, (double)frames->margin / SW_NET_MARGIN_STEPS);
    }
}

/* A frame is coded against the one before it, so only a packet that follows on is of use. */
static void take_frames(sw_member *member, const sw_frames_packet *frames, sw_wire *wire)
{
    sw_member_run *run = &member->run;
    uint32_t end = frames->first + frames->count;
    if (end + frames->more > SW_NET_LAST_TICK - SW_NET_HISTORY) {
        wire->failed = true;
        return;
    }
    if (!run->stopped && end + frames->more > run->room_tick) {
        run->room_tick = end + frames->more;
    }
    take_margin(member, frames);
    if (frames->first > run->received) {
        run->gap = true;
        return;
    }
    if (frames->first < run->first || end <= run->received) {
        return;
    }
    run->gap = frames->more > 0;
    sw_frame before = member->frames[(frames->first - 1) % SW_NET_HISTORY];
    for (uint32_t tick = frames->first; tick < end && tick < run->room_tick; tick++) {
        sw_frame frame = {0};
        sw_wire_frame(wire, &frame, &before, run->players);
        before = frame;
        if (tick == run->received && tick - run->played < SW_NET_HISTORY / 2 && !wire->failed) {
            member->frames[run->received++ % SW_NET_HISTORY] = frame;
        }
    }
}

static bool take_save(sw_member *member, uint32_t tick, const sw_save_packet *part)
{
    sw_member_save *save = &member->run.save;
    /* Only a whole save makes way, or a few bytes could have megabytes cleared again and again. */
    if (part->offset == 0 && tick > save->tick && save->passed == save->bytes.size) {
        sw_arena_reset(member->save_arena);
        *save =
            (sw_member_save){tick, {SW_ARRAY(member->save_arena, uint8_t, part->size), part->size}};
    }
    if (tick != save->tick || part->offset != save->passed || part->size != save->bytes.size ||
        part->bytes.size == 0 || member->run.seat == 0) {
        return false;
    }
    memcpy(save->bytes.data + save->passed, part->bytes.data, part->bytes.size);
    save->passed += part->bytes.size;
    return true;
}

static void take_run_packet(sw_member *member, const sw_packet *packet, sw_wire *wire)
{
    sw_member_run *run = &member->run;
    bool ours = run->begun && packet->run == run->number;
    if (packet->kind == SW_PACKET_BEGIN) {
        wire->failed |= ours || !member->admitted || packet->run != member->lobby.run;
        if (!wire->failed) {
            begin_run(member, packet->tick);
        }
    } else if (ours && packet->kind == SW_PACKET_FRAMES) {
        take_frames(member, &packet->frames, wire);
    } else if (ours && packet->kind == SW_PACKET_SAVE) {
        wire->failed |= !take_save(member, packet->tick, &packet->save);
    } else if (ours && packet->kind == SW_PACKET_CREDIT && packet->tick == run->save.tick) {
        run->save.credit = packet->credit;
        run->save.going &= packet->credit > 0;
    }
}

static void take_packet(sw_member *member, const sw_packet *packet, sw_wire *wire)
{
    if (packet->kind == SW_PACKET_DETAIL) {
        memcpy(member->detail, packet->detail, sizeof member->detail);
    } else if (packet->kind == SW_PACKET_LOBBY) {
        take_lobby(member, &packet->lobby);
    } else if (packet->kind == SW_PACKET_NEWS && member->news_count < SW_MEMBER_NEWS) {
        member->news[member->news_count++] = packet->news;
    } else if (packet->kind == SW_PACKET_PLAN) {
        member->plan = packet->plan;
        member->plan.bytes.data =
            memcpy(member->plan_bytes, packet->plan.bytes.data, packet->plan.bytes.size);
        member->plans++;
    } else if (packet->kind >= SW_PACKET_CHECKED) {
        take_run_packet(member, packet, wire);
    }
}

void sw_member_receive(sw_member *member, double now)
{
    member->silence += fmin(now - member->now, LONGEST_STEP);
    member->now = now;
    size_t size;
    for (const uint8_t *bytes; member->link && (bytes = sw_link_receive(member->link, &size));) {
        sw_wire wire = sw_wire_reader(bytes, size);
        sw_packet packet = {0};
        sw_wire_packet(&wire, &packet);
        if (!wire.failed) {
            take_packet(member, &packet, &wire);
        }
        member->silence = member->admitted ? 0 : member->silence;
        if (wire.failed) {
            sw_member_leave(member, SW_WHY_MISBEHAVED, NULL);
        }
    }
    if (member->link && sw_link_closed(member->link)) {
        sw_member_leave(member, sw_link_closed(member->link), NULL);
    } else if (member->silence > (member->admitted ? SILENCE_SECONDS : ANSWER_SECONDS)) {
        sw_member_leave(member, member->admitted ? SW_LINK_LOST : SW_LINK_UNREACHED, NULL);
    }
}

static void send_commands(sw_member *member)
{
    sw_member_run *run = &member->run;
    int fresh = sw_int_min((int)(run->made - run->sent), SW_NET_COMMANDS);
    int count = sw_int_min(sw_int_max(fresh, 1) * COMMAND_COPIES, SW_NET_COMMANDS);
    count = sw_int_min(count, (int)(run->made - run->acknowledged));
    sw_packet packet = {SW_PACKET_COMMANDS, run->number,
                        .commands = {run->received, run->gap, run->made - (uint32_t)count, count}};
    for (int i = 0; i < count; i++) {
        uint32_t tick = packet.commands.first + (uint32_t)i;
        packet.commands.items[i] = member->commands[tick % SW_MEMBER_COMMANDS];
    }
    sw_packet_send(member->link, &packet);
    /* Slow frames make few packets, with room for few repeats. */
    if (fresh * COMMAND_COPIES > SW_NET_COMMANDS) {
        sw_packet_send(member->link, &packet);
    }
    run->sent = run->made;
    run->told = member->now;
}

static void send_save(sw_member *member)
{
    sw_member_save *save = &member->run.save;
    while (save->going && save->passed < save->credit &&
           sw_link_queued(member->link) < SAVE_QUEUE) {
        size_t size = save->bytes.size - save->passed;
        size = size < SW_NET_SAVE_PART ? size : SW_NET_SAVE_PART;
        sw_save_packet part = {(uint32_t)save->bytes.size,
                               (uint32_t)save->passed,
                               {save->bytes.data + save->passed, size}};
        sw_packet_send(member->link,
                       &(sw_packet){SW_PACKET_SAVE, member->run.number, save->tick, .save = part});
        save->passed += size;
        save->going = save->passed < save->bytes.size;
    }
}

void sw_member_send(sw_member *member)
{
    const sw_member_run *run = &member->run;
    if (!member->link || !run->begun) {
        return;
    }
    /* After a run, only frames that come again need an answer. */
    bool expected = !run->stopped || member->silence == 0;
    if (run->made != run->sent || (expected && member->now - run->told >= TELL_SECONDS)) {
        send_commands(member);
    }
    send_save(member);
}

const sw_frame *sw_member_frame(const sw_member *member)
{
    const sw_member_run *run = &member->run;
    return run->played < run->received ? &member->frames[run->played % SW_NET_HISTORY] : NULL;
}

int sw_member_backlog(const sw_member *member, int beats)
{
    const sw_member_run *run = &member->run;
    bool behind = (int)(run->room_tick - run->played) > beats + SW_PACE_BEHIND;
    return behind ? (int)(run->received - run->played) - beats - SW_PACE_IN_HAND : 0;
}

int sw_member_ticks_due(sw_member *member)
{
    sw_member_run *run = &member->run;
    int in_hand = (int)(run->received - run->played);
    if (run->stopped) {
        return in_hand > 0;
    }
    bool gathers = run->played == run->first && in_hand <= SW_PACE_IN_HAND;
    return gathers ? 0 : sw_pace_ticks(&run->pace, in_hand);
}

/* One who is far behind cannot see what they would be doing, and leaves it to the bot. */
bool sw_member_wants_command(const sw_member *member)
{
    const sw_member_run *run = &member->run;
    return !run->stopped && run->pace.beat >= run->made &&
           run->pace.beat <= run->room_tick + SW_PACE_LEAD &&
           run->room_tick - run->played < SW_PACE_LEAD;
}

void sw_member_command(sw_member *member, const sw_command *command)
{
    sw_member_run *run = &member->run;
    uint32_t tick = (uint32_t)run->pace.beat;
    /* The room repeats the last Command for ticks that are left out, and so do we. */
    sw_command last = member->commands[(run->made - 1) % SW_MEMBER_COMMANDS];
    last.choice = 0;
    for (uint32_t i = 1; i <= tick - run->made && i < SW_MEMBER_COMMANDS; i++) {
        member->commands[(tick - i) % SW_MEMBER_COMMANDS] = last;
        member->shifts[(tick - i) % SW_MEMBER_COMMANDS] = NAN;
    }
    member->commands[tick % SW_MEMBER_COMMANDS] = *command;
    member->shifts[tick % SW_MEMBER_COMMANDS] = run->pace.shift;
    run->made = tick + 1;
}

int sw_member_unconfirmed(const sw_member *member, sw_command *out, int most)
{
    const sw_member_run *run = &member->run;
    int count = 0;
    for (uint32_t tick = run->played; tick < run->made && count < most; tick++) {
        const sw_frame *frame = &member->frames[tick % SW_NET_HISTORY];
        bool known = tick < run->received && !(frame->bots >> run->seat & 1);
        out[count++] =
            known ? frame->commands[run->seat] : member->commands[tick % SW_MEMBER_COMMANDS];
    }
    return count;
}

void sw_member_give_save(sw_member *member, uint32_t tick, sw_bytes bytes)
{
    sw_arena_reset(member->save_arena);
    bytes.size = bytes.size <= SW_NET_SAVE ? bytes.size : 0;
    bytes.data = bytes.size ? sw_arena_copy(member->save_arena, bytes.data, bytes.size)
                            : SW_NEW(member->save_arena, uint8_t);
    member->run.save = (sw_member_save){tick, bytes, 0, SW_NET_SAVE_WINDOW, true};
}

sw_bytes sw_member_save_of(const sw_member *member, uint32_t tick)
{
    const sw_member_save *save = &member->run.save;
    return save->tick == tick && save->passed == save->bytes.size ? save->bytes : (sw_bytes){0};
}
