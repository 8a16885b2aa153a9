/* Hashes are compared with the leader's, and the leader's save goes to whoever differs or joins.
 * The others load their own at that tick, which is the same, so none of them waits for it. */
#include "net/room/private.h"

#define TRANSFER_SECONDS 60.0

/* Saving and loading cost everyone a moment, so nobody may force them often. */
static const allowance_rule reload_rule = {5, 6};
static const allowance_rule mend_rule = {30, 5};

static void compare(sw_room *room, room_seat *guest, uint32_t tick)
{
    seat_run *run = &guest->run;
    const seat_run *leader = &room->seats[0].run;
    int at = (int)(tick / SW_NET_HASH_TICKS % KEPT_HASHES);
    if (!guest->link || run->wants_save || tick <= run->loaded_at || run->hashes[at].tick != tick ||
        leader->hashes[at].tick != tick || leader->hashes[at].hash == run->hashes[at].hash) {
        return;
    }
    if (!room->plan.can_save) {
        sw_room_remove(room, guest, SW_WHY_NO_SAVE_TO_MEND);
    } else if (!sw_allowance_spend(&guest->mends, mend_rule, room->now)) {
        sw_room_remove(room, guest, SW_WHY_KEEPS_DIFFERING);
    } else {
        run->wants_save = true;
    }
}

void sw_room_take_hash(sw_room *room, room_seat *seat, uint32_t tick, uint64_t hash)
{
    int at = (int)(tick / SW_NET_HASH_TICKS % KEPT_HASHES);
    seat->run.hashes[at].tick = tick;
    seat->run.hashes[at].hash = hash;
    for (int i = 1; i < room->seat_count; i++) {
        compare(room, &room->seats[i], tick);
    }
}

void sw_room_begin_transfer(sw_room *room, sw_frame *frame)
{
    uint8_t receivers = 0;
    for (int i = 1; i < room->players; i++) {
        receivers |= (uint8_t)(room->seats[i].run.wants_save << i);
    }
    /* To begin at tick zero means to begin with no save. */
    if (!receivers || room->tick == 0 || room->transfer.going ||
        !sw_allowance_spend(&room->reloads, reload_rule, room->now)) {
        return;
    }
    frame->receivers = receivers;
    room->transfer =
        (room_transfer){true, room->tick, 0, SW_NET_SAVE_WINDOW, room->now + TRANSFER_SECONDS};
    for (int i = 1; i < room->players; i++) {
        seat_run *run = &room->seats[i].run;
        run->receives_save = run->wants_save;
        run->wants_save = false;
        frame->mending |= run->receives_save && run->stage != SEAT_CHECKED;
        run->loaded_at = run->receives_save ? room->tick : run->loaded_at;
        if (run->receives_save && run->stage == SEAT_CHECKED) {
            run->stage = SEAT_LOADING;
            run->acknowledged = room->tick;
            sw_packet_send(room->seats[i].link,
                           &(sw_packet){SW_PACKET_BEGIN, room->run, room->tick});
        }
    }
}

/* No credit at all says that the save of this tick is not wanted any more. */
static void give_credit(const sw_room *room, uint32_t tick, uint32_t credit)
{
    sw_packet_send(room->seats[0].link,
                   &(sw_packet){SW_PACKET_CREDIT, room->run, tick, .credit = credit});
}

/* Those who are still waiting cannot go on, unless `why` is SW_LINK_OPEN. */
static void end_transfer(sw_room *room, int why)
{
    if (room->transfer.going && why) {
        give_credit(room, room->transfer.tick, 0);
    }
    room->transfer.going = false;
    for (room_seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        if (seat->run.receives_save && why) {
            bool mending = why == SW_WHY_NO_SAVE_TO_JOIN && seat->run.stage == SEAT_PLAYING;
            sw_room_remove(room, seat, mending ? SW_WHY_NO_SAVE_TO_MEND : why);
        }
        seat->run.receives_save = false;
    }
}

bool sw_room_pass_save(sw_room *room, sw_packet *part)
{
    room_transfer *transfer = &room->transfer;
    const sw_save_packet *save = &part->save;
    if (!transfer->going || part->run != room->run || part->tick != transfer->tick ||
        save->offset != transfer->passed || save->offset >= transfer->credit) {
        give_credit(room, part->tick, 0);
        return false;
    }
    if (save->bytes.size == 0) {
        end_transfer(room, SW_WHY_NO_SAVE_TO_JOIN);
        return true;
    }
    for (int i = 1; i < room->seat_count; i++) {
        if (room->seats[i].run.receives_save) {
            sw_packet_send(room->seats[i].link, part);
        }
    }
    transfer->passed += (uint32_t)save->bytes.size;
    if (transfer->passed == save->size) {
        end_transfer(room, SW_LINK_OPEN);
    }
    return true;
}

/* The room keeps none of a save, so the leader may send only as fast as the receivers take it. */
void sw_room_pace_transfer(sw_room *room)
{
    room_transfer *transfer = &room->transfer;
    bool wanted = false;
    bool taken = transfer->credit < transfer->passed + SW_NET_SAVE_WINDOW / 2;
    for (const room_seat *seat = room->seats; seat < room->seats + room->seat_count; seat++) {
        wanted |= seat->run.receives_save;
        taken &= !seat->run.receives_save || sw_link_queued(seat->link) < SW_NET_SAVE_WINDOW;
    }
    if (!wanted || room->now > transfer->deadline) {
        end_transfer(room, SW_WHY_TOO_SLOW);
    } else if (taken) {
        transfer->credit = transfer->passed + SW_NET_SAVE_WINDOW;
        give_credit(room, transfer->tick, transfer->credit);
    }
}
