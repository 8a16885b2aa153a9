/* What becomes of Commands on bad lines, and with slow or stalled programs. */
#include "net/table.h"

enum {
    SEEDS = 4,
    HEADERS = 28 + 12 /* bytes: IP's and UDP's, and ENet's */
};

static int64_t late(const table_player *player)
{
    return player->member->run.pace.late_ticks;
}

static int lead(const table_player *player)
{
    return (int)(player->member->run.made - player->member->run.played);
}

static void assert_same_frames(const table *all)
{
    const table_player *leader = all->players;
    for (const table_player *each = leader + 1; each < leader + all->count; each++) {
        const sw_member_run *run = &each->member->run;
        assert_true(run->played > run->first);
        for (uint32_t tick = run->first; tick < run->played && tick < leader->member->run.played;
             tick++) {
            assert_memory_equal(each->frames[tick].commands, leader->frames[tick].commands,
                                sizeof leader->frames->commands);
            assert_int_equal(each->frames[tick].bots, leader->frames[tick].bots);
        }
    }
}

static void assert_every_press_and_choice_was_played_once(table *all)
{
    all->calm = true;
    table_pass(all, 2);
    for (int i = 0; i < all->count; i++) {
        assert_true(all->players[i].presses > 0);
        assert_int_equal(all->players[0].heard[i][0], all->players[i].presses);
        assert_int_equal(all->players[0].heard[i][1], all->players[i].choices);
    }
}

TEST(any_command_crosses_the_wire_exactly)
{
    sw_random random = sw_random_seed(1);
    sw_command before = {0};
    for (int round = 0; round < 2000; round++) {
        sw_command sent = before;
        for (int i = 0; i < round % 40; i++) {
            int at = sw_random_index(&random, sizeof sent);
            ((uint8_t *)&sent)[at] = at == 3 ? 0 : (uint8_t)sw_random_bits(&random);
        }
        uint8_t bytes[64];
        sw_command got = {0};
        sw_wire out = {bytes, sizeof bytes};
        sw_wire_command(&out, sw_arena_copy(test_arena(), &sent, sizeof sent), &before);
        sw_wire in = sw_wire_reader(bytes, sw_wire_used(&out));
        sw_wire_command(&in, &got, &before);
        assert_false(out.failed || in.failed);
        assert_memory_equal(&got, &sent, sizeof sent);
        before = sent;
    }
}

TEST(a_packet_of_the_wildest_commands_is_sent_whole)
{
    sw_link *ends[2];
    sw_net_pair(sw_net_create(test_arena()), NULL, ends);
    sw_packet packet = {SW_PACKET_COMMANDS, .commands.count = SW_NET_COMMANDS};
    for (int i = 0; i < SW_NET_COMMANDS; i += 2) {
        memset(&packet.commands.items[i], 0x80, sizeof(sw_command));
    }
    sw_packet_send(ends[0], &packet);
    size_t size = 0;
    assert_non_null(sw_link_receive(ends[1], &size));
    assert_true(size > SW_LINK_UNRELIABLE);
}

TEST(on_a_bad_line_few_ticks_are_late_and_few_commands_miss_theirs)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        table *all = table_start(4, 0, TABLE_BAD_LINE(seed));
        table_pass(all, 60);
        for (const table_player *each = all->players; each < all->players + 4; each++) {
            assert_between(each->member->run.played, 3580, 3610);
            assert_between(late(each), 0, 18);
            assert_between(each->altered, 0, 72);
            assert_between(lead(each), 1, each == all->players ? 3 : 16);
        }
        assert_every_press_and_choice_was_played_once(all);
        assert_same_frames(all);
    }
}

TEST(four_restless_players_stay_under_twelve_kilobytes_a_second_each_way)
{
    table *all = table_start(4, 0, TABLE_BAD_LINE(1));
    table_pass(all, 20);
    const sw_link *ends[] = {all->players[3].member->link, all->players[3].room_end};
    for (int i = 0; i < SW_COUNT(ends); i++) {
        assert_between((double)sw_link_sent(ends[i]) / 20 + (SW_TICK_RATE + 4) * HEADERS, 3000,
                       12000);
    }
}

TEST(a_dreadful_line_and_slow_frames_lose_no_press_and_hold_nobody_up)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        table *all = table_start(3, 0, (sw_line){0.15, 0.05, 0.25f, (uint64_t)seed});
        all->players[2].frame_seconds = 0.2;
        table_pass(all, 30);
        assert_between(late(all->players), 0, 1);
        assert_every_press_and_choice_was_played_once(all);
        assert_same_frames(all);
    }
}

TEST(a_stalled_player_is_repeated_and_then_stood_in_for_and_catches_up)
{
    for (int who = 0; who < 2; who++) {
        table *all = table_start(3, 0, TABLE_BAD_LINE(who));
        table_player *stalled = &all->players[who];
        const table_player *other = &all->players[2];
        table_pass(all, 5);
        int64_t before = late(other);
        uint32_t from = stalled->member->run.made;
        stalled->stalled = true;
        table_pass(all, 5);
        assert_int_equal(other->frames[from + 30].commands[who].yaw, stalled->hands.yaw);
        assert_int_equal(other->frames[from + 30].bots, 0);
        assert_int_equal(other->frames[from + 90].bots, 1 << who);
        assert_true(other->member->lobby.seats[who].bot);
        stalled->stalled = false;
        table_pass(all, 1.5);
        assert_between(late(other) - before, 0, 2);
        assert_near(stalled->member->run.played, other->member->run.played, 12);
        assert_int_equal(other->frames[other->member->run.played - 1].bots, 0);
        table_pass(all, 8);
        assert_between(lead(stalled), 1, 16);
        assert_same_frames(all);
    }
}

TEST(after_a_stall_of_its_own_a_room_goes_on_from_where_it_was)
{
    for (double seconds = 0.1; seconds < 7; seconds *= 4) {
        table *all = table_start(2, 0, TABLE_BAD_LINE(3));
        table_player *guest = &all->players[1];
        table_pass(all, 5);
        all->room_stalled = true;
        table_pass(all, seconds);
        all->room_stalled = false;
        table_pass(all, 10);
        assert_near(guest->member->run.played, 900, 20);
        assert_between(lead(guest), 1, 16);
        guest->altered = 0;
        table_pass(all, 5);
        assert_between(guest->altered, 0, 10);
        assert_same_frames(all);
    }
}

TEST(one_who_is_gone_for_longer_than_the_room_remembers_is_out)
{
    table *all = table_start(2, 0, (sw_line){0});
    all->players[1].stalled = true;
    table_pass(all, 70);
    all->players[1].stalled = false;
    table_pass(all, 1);
    assert_int_equal(all->players[1].member->why, SW_WHY_TOO_SLOW);
    assert_int_equal(late(all->players), 0);
}

TEST(when_the_leader_goes_everyone_gets_the_last_tick_and_the_reason)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        table *all = table_start(4, 0, (sw_line){0.06, 0.02, 0.3f, (uint64_t)seed});
        table_pass(all, 2);
        sw_member_leave(all->players[0].member, SW_LINK_LEFT, NULL);
        table_pass(all, 4);
        sw_rooms_load load = sw_rooms_get_load(all->rooms);
        assert_int_equal(load.rooms, 0);
        for (int i = 1; i < 4; i++) {
            assert_int_equal(all->players[i].member->why, SW_WHY_HOST_LEFT);
            assert_int_equal(all->players[i].member->run.played, load.ticks);
        }
    }
}

TEST(a_room_that_falls_silent_is_given_up)
{
    table *all = table_start(2, 0, (sw_line){0});
    all->room_stalled = true;
    table_pass(all, 9);
    assert_non_null(all->players[1].member->link);
    table_pass(all, 2);
    assert_int_equal(all->players[1].member->why, SW_LINK_LOST);
}

TEST(a_save_larger_than_a_link_holds_reaches_one_who_joins_and_nobody_else_waits)
{
    table *all = table_start(2, 1, TABLE_BAD_LINE(1));
    all->save_size = 3 * SW_LINK_QUEUE;
    table_pass(all, 5);
    int64_t before = late(&all->players[1]);
    const table_player *joiner = table_add(all, TABLE_BAD_LINE(2), (sw_hello){.code = "c"});
    table_pass(all, 10);
    assert_int_equal(joiner->saves, 1);
    assert_int_equal(all->players[1].reloads, 1);
    assert_int_equal(all->players[1].saves, 0);
    assert_between(late(&all->players[1]) - before, 0, 2);
    assert_true(all->players[0].heard[2][0] > 0);
    assert_same_frames(all);
}

TEST(a_leader_stops_sending_a_save_whose_receiver_has_gone_before_it_or_during_it)
{
    for (int early = 0; early < 2; early++) {
        table *all = table_start(1, 1, (sw_line){0});
        table_player *leader = all->players;
        all->save_size = 3 * SW_LINK_QUEUE;
        table_player *joiner = table_add(all, TABLE_BAD_LINE(2), (sw_hello){.code = "c"});
        leader->stalled = early;
        while (!joiner->member->run.begun) {
            table_pass(all, 0.01);
        }
        sw_member_leave(joiner->member, SW_LINK_LEFT, NULL);
        table_pass(all, 1);
        leader->stalled = false;
        table_pass(all, 1);
        assert_between(leader->member->run.save.passed, 1, all->save_size - 1);
        assert_false(leader->member->run.save.going);
    }
}

TEST(a_differing_hash_is_caught_within_a_second)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        table *all = table_start(3, 0, TABLE_BAD_LINE(seed));
        table_pass(all, 3 + 0.13 * seed);
        uint32_t from = all->players[1].member->run.played;
        all->players[1].differs = true;
        table_pass(all, 0.5);
        all->players[1].differs = false;
        table_pass(all, 3);
        uint32_t mended = from;
        while (mended < from + SW_TICK_RATE && !all->players[0].frames[mended].mending) {
            mended++;
        }
        assert_int_equal(all->players[0].frames[mended].receivers, 1 << 1);
        assert_int_equal(all->players[1].saves, 1);
        assert_int_equal(all->players[2].reloads, 1);
    }
}

TEST_MAIN(RUN(any_command_crosses_the_wire_exactly),
          RUN(a_packet_of_the_wildest_commands_is_sent_whole),
          RUN(on_a_bad_line_few_ticks_are_late_and_few_commands_miss_theirs),
          RUN(four_restless_players_stay_under_twelve_kilobytes_a_second_each_way),
          RUN(a_dreadful_line_and_slow_frames_lose_no_press_and_hold_nobody_up),
          RUN(a_stalled_player_is_repeated_and_then_stood_in_for_and_catches_up),
          RUN(after_a_stall_of_its_own_a_room_goes_on_from_where_it_was),
          RUN(one_who_is_gone_for_longer_than_the_room_remembers_is_out),
          RUN(when_the_leader_goes_everyone_gets_the_last_tick_and_the_reason),
          RUN(a_room_that_falls_silent_is_given_up),
          RUN(a_save_larger_than_a_link_holds_reaches_one_who_joins_and_nobody_else_waits),
          RUN(a_leader_stops_sending_a_save_whose_receiver_has_gone_before_it_or_during_it),
          RUN(a_differing_hash_is_caught_within_a_second))
