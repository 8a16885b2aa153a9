/* Who gets into a room, and what a member may say there. */
#include "net/table.h"

static const sw_member *join(table *all, sw_hello hello, double seconds)
{
    const sw_member *member = table_add(all, (sw_line){0}, hello)->member;
    table_pass(all, seconds);
    return member;
}

TEST(a_code_is_blind_to_case_and_keeps_rooms_apart)
{
    table *all = table_create(2);
    const sw_member *first = join(all, (sw_hello){.leads = true, .code = "Red["}, 0.1);
    const sw_member *second = join(all, (sw_hello){.leads = true, .code = "blue"}, 0.1);
    assert_true(join(all, (sw_hello){.code = "rED["}, 0.1)->admitted);
    assert_int_equal(join(all, (sw_hello){.code = "red{"}, 2)->why, SW_WHY_WRONG_CODE);
    assert_int_equal(join(all, (sw_hello){.code = "blu"}, 2)->why, SW_WHY_WRONG_CODE);
    assert_int_equal(join(all, (sw_hello){.leads = true, .code = "BLUE"}, 2)->why,
                     SW_WHY_CODE_TAKEN);
    assert_int_equal(join(all, (sw_hello){.leads = true, .code = "x"}, 2)->why, SW_WHY_SERVER_FULL);
    assert_int_equal(first->lobby.seat_count, 2);
    assert_int_equal(second->lobby.seat_count, 1);
}

/* Returns how many guesses are answered in ten seconds, by callers who try again at once. */
static int count_guesses(table *all, int addresses)
{
    sw_link *links[64] = {0};
    int answered = 0;
    for (int step = 0; step < 1000; step++) {
        for (int i = 0; i < SW_COUNT(links); i++) {
            if (!links[i] || sw_link_closed(links[i])) {
                answered += links[i] && sw_link_closed(links[i]) == SW_WHY_WRONG_CODE;
                sw_link_close(links[i], SW_LINK_LEFT);
                char address[16];
                snprintf(address, sizeof address, "guesser %d", i % addresses);
                links[i] = table_call(all, (sw_line){.address = address});
                sw_packet_send(links[i],
                               &(sw_packet){SW_PACKET_HELLO, .hello = {SW_PROTOCOL, .code = "no"}});
            }
        }
        table_pass(all, 0.01);
    }
    return answered;
}

TEST(guessing_is_slowed_for_each_address_and_for_all_together)
{
    table *all = table_start(2, 1, (sw_line){0});
    assert_between(count_guesses(all, 1), 5, 14);
    assert_true(join(all, (sw_hello){.code = "c"}, 0.1)->admitted);
    assert_between(count_guesses(all, 64), 100, 270);
    assert_int_equal(all->players[1].member->run.pace.late_ticks, 0);
}

TEST(another_version_is_refused_by_name_and_the_room_is_told)
{
    table *all = table_create(1);
    const sw_member *leader =
        join(all, (sw_hello){.leads = true, .version = "toy 1", .code = "c"}, 0.1);
    const sw_member *guest = join(all, (sw_hello){.version = "toy \x1b{2}", .code = "c"}, 0.1);
    assert_int_equal(guest->why, SW_WHY_OTHER_VERSION);
    assert_string_equal(guest->detail, "toy 1");
    assert_int_equal(leader->news[0].why, SW_WHY_OTHER_VERSION);
    assert_string_equal(leader->news[0].detail, "toy ??2?");
    assert_int_equal(
        join(all, (sw_hello){SW_PROTOCOL + 1, .version = "toy 1", .code = "c"}, 0.1)->why,
        SW_WHY_OTHER_VERSION);
    assert_string_equal(join(all, (sw_hello){.version = "toy 2", .code = "wrong"}, 0.1)->detail,
                        "");
}

TEST(a_name_stays_text)
{
    table *all = table_create(1);
    const sw_member *leader = join(all, (sw_hello){.leads = true, .code = "c"}, 0.1);
    uint8_t bytes[256];
    sw_wire wire = {bytes, sizeof bytes};
    sw_wire_packet(&wire, &(sw_packet){SW_PACKET_HELLO,
                                       .hello = {SW_PROTOCOL, .code = "c", .name = "Zoe12345"}});
    uint8_t *digits = bytes + sw_wire_used(&wire) - 5;
    memcpy(digits, (char[]){'{', '\xff', '\xc3', '\xa9', '|'}, 5);
    sw_link_send(table_call(all, (sw_line){0}), bytes, sw_wire_used(&wire));
    table_pass(all, 0.1);
    assert_string_equal(leader->lobby.seats[1].name, "Zoe\xc3\xa9");
    digits[0] = '\x1b';
    sw_link *link = table_call(all, (sw_line){0});
    sw_link_send(link, bytes, sw_wire_used(&wire));
    table_pass(all, 0.1);
    assert_int_equal(sw_link_closed(link), SW_WHY_MISBEHAVED);
}

TEST(a_caller_who_says_nothing_is_sent_away)
{
    table *all = table_create(1);
    const sw_link *link = table_call(all, (sw_line){0});
    table_pass(all, 11);
    assert_int_equal(sw_link_closed(link), SW_WHY_TOO_SLOW);
}

TEST(a_room_that_never_lets_one_in_is_given_up_whatever_else_it_says)
{
    sw_link *ends[2];
    sw_net_pair(sw_net_create(test_arena()), NULL, ends);
    sw_member *member = sw_member_create(test_arena(), ends[0], &(sw_hello){SW_PROTOCOL});
    for (int tenth = 0; tenth < 400; tenth++) {
        assert_true(member->link || tenth > 250);
        sw_packet_send(ends[1], &(sw_packet){SW_PACKET_ALIVE});
        sw_member_receive(member, tenth / 10.0);
    }
    assert_int_equal(member->why, SW_LINK_UNREACHED);
}

TEST(a_room_may_not_begin_one_save_after_another)
{
    table *all = table_start(2, 0, (sw_line){0});
    const table_player *guest = &all->players[1];
    for (uint32_t tick = 1; tick <= 2; tick++) {
        assert_non_null(guest->member->link);
        sw_save_packet part = {SW_NET_SAVE, 0, {(uint8_t *)"x", 1}};
        sw_packet_send((sw_link *)guest->room_end,
                       &(sw_packet){SW_PACKET_SAVE, 1, tick, .save = part});
        table_pass(all, 0.1);
    }
    assert_int_equal(guest->member->why, SW_WHY_MISBEHAVED);
}

TEST(a_full_room_refuses_all_but_one_who_comes_back_to_a_silent_seat)
{
    table *all = table_start(2, 1, (sw_line){0});
    join(all, (sw_hello){.code = "c", .name = "Ann"}, 2);
    all->players[2].stalled = true;
    assert_int_equal(join(all, (sw_hello){.code = "c", .name = "Bob"}, 3)->why, SW_WHY_ROOM_FULL);
    const sw_member *again = join(all, (sw_hello){.code = "c", .name = "Ann"}, 2);
    assert_int_equal(again->run.seat, 2);
    assert_int_equal(all->players[4].saves, 1);
    all->players[2].stalled = false;
    table_pass(all, 0.1);
    assert_int_equal(all->players[2].member->why, SW_WHY_REPLACED);
}

TEST(a_guest_who_speaks_for_the_leader_or_floods_is_out_and_the_run_goes_on)
{
    sw_packet packets[] = {
        {SW_PACKET_STOP, 1},
        {SW_PACKET_BOTS},
        {SW_PACKET_PLAN},
        {SW_PACKET_SAVE, 1},
        {SW_PACKET_FRAMES, 1},
        {SW_PACKET_LOBBY, .lobby.seat_count = 1},
        {SW_PACKET_COMMANDS, 1, .commands.received = 100000},
        {SW_PACKET_READY},
    };
    for (int i = 0; i < SW_COUNT(packets); i++) {
        table *all = table_start(3, 0, (sw_line){0});
        for (int count = packets[i].kind == SW_PACKET_READY ? 5000 : 1; count > 0; count--) {
            sw_packet_send(all->players[1].member->link, &packets[i]);
        }
        table_pass(all, 1);
        const table_player *other = &all->players[2];
        assert_int_equal(all->players[1].member->why, SW_WHY_MISBEHAVED);
        assert_int_equal(other->member->lobby.phase, SW_ROOM_PLAYING);
        assert_int_equal(other->frames[other->member->run.played - 1].bots, 1 << 1);
    }
}

TEST(nobody_can_have_the_others_reload_often)
{
    table *all = table_start(3, 0, (sw_line){0});
    all->players[1].differs = true;
    table_pass(all, 10);
    assert_int_equal(all->players[1].member->why, SW_WHY_KEEPS_DIFFERING);
    for (int i = 0; i < 30; i++) {
        sw_member_leave((sw_member *)join(all, (sw_hello){.code = "c"}, 0.5), SW_LINK_LEFT, NULL);
    }
    assert_between(all->players[2].reloads, 6, 11);
}

TEST(the_others_start_without_one_who_never_loads)
{
    table *all = table_start(2, 0, (sw_line){0});
    const sw_member *leader = all->players[0].member;
    sw_packet_send(leader->link, &(sw_packet){SW_PACKET_STOP, 1});
    table_pass(all, 1);
    all->players[1].stalled = true;
    sw_plan_packet plan = {{(uint8_t *)"plan", 4}, 2, true, leader->lobby.revision, true};
    sw_packet_send(leader->link, &(sw_packet){SW_PACKET_PLAN, .plan = plan});
    table_pass(all, 47);
    assert_true(leader->run.number == 2 && leader->run.played > 60);
    all->players[1].stalled = false;
    table_pass(all, 1);
    assert_int_equal(all->players[1].saves, 1);
}

TEST_MAIN(RUN(a_code_is_blind_to_case_and_keeps_rooms_apart),
          RUN(guessing_is_slowed_for_each_address_and_for_all_together),
          RUN(another_version_is_refused_by_name_and_the_room_is_told), RUN(a_name_stays_text),
          RUN(a_caller_who_says_nothing_is_sent_away),
          RUN(a_room_that_never_lets_one_in_is_given_up_whatever_else_it_says),
          RUN(a_room_may_not_begin_one_save_after_another),
          RUN(a_full_room_refuses_all_but_one_who_comes_back_to_a_silent_seat),
          RUN(a_guest_who_speaks_for_the_leader_or_floods_is_out_and_the_run_goes_on),
          RUN(nobody_can_have_the_others_reload_often),
          RUN(the_others_start_without_one_who_never_loads))
