#include "net/table.h"

enum {
    TAP = 1,
    SAVE_BYTE = 0x5a
};

table *table_create(int rooms)
{
    table *all = SW_NEW(test_arena(), table);
    all->net = sw_net_create(test_arena());
    all->rooms = sw_rooms_create(test_arena(), &(sw_rooms_desc){.rooms = rooms});
    all->now = 1000;
    all->save_size = 1000;
    sw_net_poll(all->net, all->now);
    return all;
}

sw_link *table_call(table *all, sw_line line)
{
    sw_link *ends[2];
    sw_net_pair(all->net, &line, ends);
    sw_rooms_admit(all->rooms, ends[0], all->now);
    all->newest_end = ends[0];
    return ends[1];
}

table_player *table_add(table *all, sw_line line, sw_hello hello)
{
    assert_true(all->count < TABLE_PLAYERS);
    table_player *player = &all->players[all->count++];
    hello.protocol = hello.protocol ? hello.protocol : SW_PROTOCOL;
    line.seed = line.seed * TABLE_PLAYERS + (uint64_t)all->count;
    *player = (table_player){sw_member_create(test_arena(), table_call(all, line), &hello),
                             .random = sw_random_seed(line.seed), .frame_seconds = 1.0 / 144,
                             .frames = SW_ARRAY(test_arena(), sw_frame, TABLE_TICKS)};
    player->room_end = all->newest_end;
    return player;
}

table *table_start(int people, int bots, sw_line line)
{
    table *all = table_create(1);
    const sw_member *leader =
        table_add(all, (sw_line){0}, (sw_hello){.leads = true, .code = "c"})->member;
    table_pass(all, 0.1);
    for (int i = 1; i < people; i++) {
        table_add(all, line, (sw_hello){.code = "c"});
        while (leader->lobby.seat_count <= i) {
            table_pass(all, 0.1);
        }
    }
    for (int i = 0; i < bots; i++) {
        sw_packet_send(leader->link, &(sw_packet){SW_PACKET_BOTS, .bots = 1});
    }
    table_pass(all, 0.1);
    sw_plan_packet plan = {
        {(uint8_t *)"plan", 4}, SW_MAX_PLAYERS, true, leader->lobby.revision, true};
    sw_packet_send(leader->link, &(sw_packet){SW_PACKET_PLAN, .plan = plan});
    for (int i = 0; i < 100 && leader->lobby.phase != SW_ROOM_PLAYING; i++) {
        table_pass(all, 0.1);
    }
    assert_int_equal(leader->lobby.phase, SW_ROOM_PLAYING);
    return all;
}

/* The stick, the mouse and the pointer all move in every tick, which is more than people do. */
static void fidget(const table *all, table_player *player)
{
    sw_command *hands = &player->hands;
    sw_random *random = &player->random;
    hands->right = (int8_t)(hands->right + sw_random_index(random, 41) - 20);
    hands->forward = (int8_t)(hands->forward + sw_random_index(random, 41) - 20);
    hands->yaw = (int16_t)(hands->yaw + sw_random_index(random, 2001) - 1000);
    hands->pitch = (int16_t)(hands->pitch + sw_random_index(random, 401) - 200);
    hands->point[0] += sw_random_index(random, 101) - 50;
    hands->point[2] += sw_random_index(random, 101) - 50;
    bool acts = !all->calm && player->made++ % 40 == 10;
    hands->buttons = acts ? TAP : 0;
    hands->choice = acts ? 2 : 0;
    player->presses += acts;
    player->choices += acts;
    sw_member_command(player->member, hands);
}

static bool reload(const table *all, table_player *player, const sw_frame *frame)
{
    sw_member *member = player->member;
    sw_bytes save = sw_member_save_of(member, member->run.played);
    if (member->run.seat == 0) {
        save = (sw_bytes){SW_ARRAY(test_arena(), uint8_t, all->save_size), all->save_size};
        memset(save.data, SAVE_BYTE, save.size);
        sw_member_give_save(member, member->run.played, save);
    } else if (frame->receivers >> member->run.seat & 1) {
        if (save.size == 0) {
            return false;
        }
        assert_int_equal(save.size, all->save_size);
        assert_true(save.data[0] == SAVE_BYTE && !memcmp(save.data, save.data + 1, save.size - 1));
        player->saves++;
    }
    player->reloads++;
    return true;
}

static bool play_tick(const table *all, table_player *player)
{
    sw_member *member = player->member;
    sw_member_run *run = &member->run;
    const sw_frame *frame = sw_member_frame(member);
    if (!frame || (frame->receivers && !reload(all, player, frame))) {
        return false;
    }
    assert_true(run->played < TABLE_TICKS);
    player->frames[run->played] = *frame;
    for (int i = 0; i < run->players; i++) {
        bool held = run->played > 0 && player->frames[run->played - 1].commands[i].buttons;
        player->heard[i][0] += frame->commands[i].buttons && !held;
        player->heard[i][1] += frame->commands[i].choice != 0;
    }
    player->altered +=
        frame->commands[run->seat].yaw != member->commands[run->played % SW_MEMBER_COMMANDS].yaw;
    if (++run->played % SW_NET_HASH_TICKS == 0) {
        sw_packet_send(member->link, &(sw_packet){SW_PACKET_HASH, run->number, run->played,
                                                  .hash = run->played + player->differs});
    }
    return true;
}

static void play(const table *all, table_player *player)
{
    sw_member_run *run = &player->member->run;
    int beats = sw_pace_advance(&run->pace, all->now, run->room_tick);
    for (int extra = sw_member_backlog(player->member, beats); extra > 0; extra--) {
        play_tick(all, player);
    }
    for (int i = 0; i < beats; i++, run->pace.beat++) {
        if (sw_member_wants_command(player->member)) {
            fidget(all, player);
        }
        for (int ticks = sw_member_ticks_due(player->member); ticks > 0; ticks--) {
            play_tick(all, player);
        }
    }
    sw_pace_settle(&run->pace, beats, (int)(run->received - run->played));
}

static void update(const table *all, table_player *player)
{
    sw_member *member = player->member;
    sw_member_receive(member, all->now);
    if (member->lobby.phase != SW_ROOM_LOBBY && player->checked != member->lobby.run) {
        player->checked = member->lobby.run;
        sw_packet_send(member->link, &(sw_packet){SW_PACKET_CHECKED, member->lobby.run});
    }
    if (member->run.begun && player->loaded != member->run.number) {
        player->loaded = member->run.number;
        sw_packet_send(member->link, &(sw_packet){SW_PACKET_LOADED, member->run.number});
    }
    if (member->run.room_tick > member->run.first) {
        play(all, player);
    }
    sw_member_send(member);
}

void table_pass(table *all, double seconds)
{
    for (long step = lround(seconds / TABLE_STEP); step > 0; step--) {
        all->now += TABLE_STEP;
        sw_net_poll(all->net, all->now);
        if (!all->room_stalled) {
            sw_rooms_update(all->rooms, all->now);
        }
        for (table_player *player = all->players; player < all->players + all->count; player++) {
            if (!player->stalled && all->now >= player->next_frame) {
                player->next_frame = fmax(player->next_frame + player->frame_seconds, all->now);
                update(all, player);
            }
        }
    }
}
