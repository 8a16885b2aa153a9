/* The ticks. Each is made when it is due, of the Commands that have come by then. */
#include "net/room/private.h"

enum {
    /* A room that was held up for longer goes on from there, rather than rush its players on. */
    MOST_TICKS_AT_ONCE = SW_TICK_RATE / 4,
    /* Repeats stop at this, to keep four players under 12 kB/s with a packet each tick, ... */
    REPEATED_BITS = 8 * 120,
    FEWEST_REPEATS = 2, /* ... but never before this */
    MOST_BITS = 8 * (SW_LINK_UNRELIABLE - 32),
    LARGEST_FRAME = 256 /* bytes */
};

/* For so long a silent member's last Command is repeated. Then the bot stands in. */
#define REPEAT_SECONDS 1.0
#define SILENT_SECONDS 0.25 /* between packets to such a member */
#define RESEND_SECONDS 0.03 /* between packets, when no tick is new */

/* A Command that has missed its tick still counts for what it presses and chooses. */
static void take_command(sw_room *room, seat_run *run, uint32_t tick, const sw_command *command)
{
    if (tick < room->tick) {
        run->kept_presses |= command->buttons & ~run->newest.buttons;
        run->kept_choice = command->choice ? command->choice : run->kept_choice;
        run->repeated = *command;
    } else {
        run->waiting[tick % WAITING_COMMANDS].end = tick + 1;
        run->waiting[tick % WAITING_COMMANDS].command = *command;
    }
    run->newest = *command;
    run->commands_end = tick + 1;
    run->spoke = room->now;
}

static void note_margin(const sw_room *room, seat_run *run, uint32_t tick)
{
    double early = tick - (room->now - room->origin) * SW_TICK_RATE;
    int margin =
        (int)fmax(fmin(early * SW_NET_MARGIN_STEPS, SW_NET_MOST_MARGIN), -SW_NET_MOST_MARGIN);
    if (!run->has_margin || margin < run->margin) {
        run->has_margin = true;
        run->margin_tick = tick;
        run->margin = margin;
    }
}

bool sw_room_take_commands(sw_room *room, room_seat *seat, const sw_commands_packet *commands)
{
    seat_run *run = &seat->run;
    if (commands->received > room->tick) {
        return false;
    }
    if (commands->received >= run->acknowledged) {
        run->acknowledged = commands->received;
        run->gap = commands->gap;
    }
    for (int i = 0; i < commands->count && room->phase == SW_ROOM_PLAYING; i++) {
        uint32_t tick = commands->first + (uint32_t)i;
        if (tick >= run->commands_end && tick < room->tick + WAITING_COMMANDS &&
            tick < room->last) {
            note_margin(room, run, tick);
            take_command(room, run, tick, &commands->items[i]);
        }
    }
    return true;
}

static sw_command command_of(const sw_room *room, seat_run *run, uint32_t held)
{
    run->repeated.choice = 0;
    if (run->waiting[room->tick % WAITING_COMMANDS].end == room->tick + 1) {
        run->repeated = run->waiting[room->tick % WAITING_COMMANDS].command;
    }
    sw_command command = run->repeated;
    /* A button that is down must come up for a tick before it can be pressed again. */
    command.buttons = (command.buttons | run->kept_presses) & ~(run->kept_presses & held);
    run->kept_presses &= held;
    if (run->kept_choice) {
        command.choice = run->kept_choice;
        run->kept_choice = run->repeated.choice;
    }
    return command;
}

static bool is_away(const sw_room *room, const seat_run *run)
{
    return run->stage != SEAT_PLAYING ||
           (room->tick > run->commands_end + REPEAT_SECONDS * SW_TICK_RATE &&
            room->now - run->spoke > REPEAT_SECONDS);
}

static sw_frame *frame_at(sw_room *room, uint32_t tick)
{
    return &room->frames[tick % SW_NET_HISTORY];
}

static const sw_frame *frame_before(sw_room *room, uint32_t tick)
{
    static const sw_frame nothing;
    return tick > 0 ? frame_at(room, tick - 1) : &nothing;
}

static void order_tick(sw_room *room)
{
    const sw_frame *before = frame_before(room, room->tick);
    sw_frame *frame = frame_at(room, room->tick);
    *frame = (sw_frame){0};
    sw_room_begin_transfer(room, frame);
    for (int i = 0; i < room->players; i++) {
        room_seat *seat = &room->seats[i];
        bool away = is_away(room, &seat->run);
        room->changed |= seat->stood_in_for != away;
        seat->stood_in_for = away;
        if (away) {
            frame->bots |= (uint8_t)(1 << i);
        } else {
            frame->commands[i] = command_of(room, &seat->run, before->commands[i].buttons);
        }
    }
    uint8_t bytes[LARGEST_FRAME];
    sw_wire wire = {bytes, sizeof bytes};
    sw_wire_frame(&wire, frame, before, room->players);
    SW_ASSERT(!wire.failed);
    room->frame_bits[room->tick++ % SW_NET_HISTORY] = (uint16_t)wire.at;
}

void sw_room_order_ticks(sw_room *room)
{
    double due = (room->now - room->origin) * SW_TICK_RATE;
    if (room->phase == SW_ROOM_PLAYING && due > room->tick + MOST_TICKS_AT_ONCE) {
        room->origin += (due - room->tick) / SW_TICK_RATE;
        due = room->tick;
    }
    while (room->phase == SW_ROOM_PLAYING && room->tick <= due) {
        order_tick(room);
        if (room->tick == room->last) {
            sw_room_stop_run(room);
        }
    }
}

/* Chooses the newest frames that fit or, for one who cannot use those, the oldest. */
static sw_frames_packet choose_frames(const sw_room *room, const seat_run *run)
{
    uint32_t first = room->tick;
    uint32_t needed = run->sent > FEWEST_REPEATS ? run->sent - FEWEST_REPEATS : 0;
    for (int bits = 0; first > run->acknowledged; first--) {
        bits += room->frame_bits[(first - 1) % SW_NET_HISTORY];
        if (bits > REPEATED_BITS && first <= needed && !run->gap) {
            break;
        }
    }
    uint32_t end = first;
    for (int bits = 0; end < room->tick; end++) {
        bits += room->frame_bits[end % SW_NET_HISTORY];
        if (bits > MOST_BITS) {
            break;
        }
    }
    uint32_t age = run->has_margin ? run->commands_end - run->margin_tick : 0;
    return (sw_frames_packet){
        first,      end - first, room->tick - end, run->commands_end, age <= UINT8_MAX ? age : 0,
        run->margin};
}

void sw_room_send_frames(sw_room *room, room_seat *seat)
{
    seat_run *run = &seat->run;
    if (room->tick - run->acknowledged >= SW_NET_HISTORY) {
        sw_room_remove(room, seat, SW_WHY_TOO_SLOW);
        return;
    }
    bool silent = room->now - seat->heard > REPEAT_SECONDS;
    double pause = silent ? SILENT_SECONDS : run->sent == room->tick ? RESEND_SECONDS : 0;
    if (room->now - seat->told < pause) {
        return;
    }
    uint8_t bytes[SW_LINK_UNRELIABLE];
    sw_wire wire = {bytes, sizeof bytes};
    sw_packet packet = {SW_PACKET_FRAMES, room->run, .frames = choose_frames(room, run)};
    sw_wire_packet(&wire, &packet);
    for (uint32_t i = 0; i < packet.frames.count; i++) {
        uint32_t tick = packet.frames.first + i;
        sw_wire_frame(&wire, frame_at(room, tick), frame_before(room, tick), room->players);
    }
    SW_ASSERT(!wire.failed);
    sw_link_send_unreliable(seat->link, bytes, sw_wire_used(&wire));
    seat->told = room->now;
    run->sent = room->tick;
    run->has_margin = false;
}
