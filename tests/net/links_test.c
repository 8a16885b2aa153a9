/* What every kind of link promises, and the line in memory. */
#include "net/loopback.h"

#include <enet/enet.h>

typedef enum kind {
    MEMORY,
    UDP,
    WEBSOCKET,
    KINDS
} kind;

static sw_link *dial(sw_net *from, const sw_net *to, kind by)
{
    const char *address =
        sw_arena_format(test_arena(), "%s%s", by == UDP ? "" : "ws://", sw_net_address(to));
    sw_error error = {0};
    sw_link *link = sw_net_connect(from, address, "CODE", &error);
    assert_ok(link, &error);
    return link;
}

static sw_link *accept_next(sw_net *net)
{
    sw_link *link = NULL;
    while (!(link = sw_net_accept(net))) {
        net_turn(net);
    }
    return link;
}

static sw_net *join(sw_arena *arena, kind by, sw_link *ends[2])
{
    sw_net *net = net_listening(arena, (sw_listen_desc){0});
    if (by == MEMORY) {
        sw_net_poll(net, 0);
        sw_net_pair(net, &(sw_line){.delay = 0.002, .jitter = 0.002, .loss = 0.1f}, ends);
    } else {
        ends[0] = dial(net, net, by);
        ends[1] = accept_next(net);
    }
    return net;
}

static const uint8_t *next_message(sw_net *net, sw_link *link, size_t *size)
{
    const uint8_t *message = NULL;
    while (!(message = sw_link_receive(link, size)) && !sw_link_closed(link)) {
        net_turn(net);
    }
    return message;
}

static int closing_reason(sw_net *net, sw_link *link)
{
    size_t size = 0;
    while (next_message(net, link, &size)) {
    }
    return sw_link_closed(link);
}

static size_t fill(uint8_t message[SW_LINK_MESSAGE], int number)
{
    size_t size = number % 3 ? (size_t)number * 7 : SW_LINK_MESSAGE;
    for (size_t i = 0; i < size; i++) {
        message[i] = (uint8_t)(i * 31 + (size_t)number);
    }
    return size;
}

TEST(messages_arrive_whole_and_in_order_and_then_the_reason)
{
    const int count = 200;
    uint8_t message[SW_LINK_MESSAGE];
    for (int trial = 0; trial < 2 * KINDS; trial++) {
        sw_link *ends[2];
        sw_arena *arena = sw_arena_create(test_arena());
        sw_net *net = join(arena, trial / 2, ends);
        sw_link *from = ends[trial % 2];
        sw_link *to = ends[1 - trial % 2];
        for (int i = 0; i < count; i++) {
            sw_link_send(from, message, fill(message, i));
        }
        assert_true(sw_link_queued(from) >= sw_link_sent(from));
        sw_link_close(from, SW_LINK_OWN + trial);
        for (int i = 0; i < count; i++) {
            size_t size = 0;
            const uint8_t *got = next_message(net, to, &size);
            assert_non_null(got);
            assert_int_equal(size, fill(message, i));
            assert_memory_equal(got, message, size);
        }
        assert_int_equal(closing_reason(net, to), SW_LINK_OWN + trial);
        /* libwebsockets 4.1 leaks its certificates while a process has two client contexts. */
        sw_arena_destroy(arena);
    }
}

TEST(what_is_sent_before_a_link_opens_arrives_and_is_counted)
{
    for (kind by = UDP; by < KINDS; by++) {
        sw_net *net = net_listening(test_arena(), (sw_listen_desc){0});
        sw_link *link = sw_net_connect(net,
                                       sw_arena_format(test_arena(), "%slocalhost:%d",
                                                       by == UDP ? "" : "http://", net_port(net)),
                                       NULL, NULL);
        sw_link_send(link, "hello", 6);
        sw_link *other = accept_next(net);
        size_t size = 0;
        assert_string_equal(next_message(net, other, &size), "hello");
        assert_string_equal(sw_link_address(other), "127.0.0.1");
        sw_traffic before = sw_net_traffic(net);
        sw_link_send_unreliable(other, (uint8_t[1000]){1}, 1000);
        assert_non_null(next_message(net, link, &size));
        assert_int_equal(size, 1000);
        assert_between(sw_net_traffic(net).sent - before.sent, 1028, 2000);
        assert_between(sw_net_traffic(net).received - before.received, 1028, 2000);
    }
}

TEST(a_link_whose_messages_pile_up_is_closed)
{
    uint8_t message[SW_LINK_MESSAGE] = {0};
    for (kind by = 0; by < KINDS; by++) {
        sw_link *ends[2];
        sw_net *net = join(test_arena(), by, ends);
        while (!sw_link_closed(ends[0])) {
            sw_link_send(ends[0], message, sizeof message);
            net_turn(net);
        }
        assert_int_equal(sw_link_closed(ends[0]), SW_LINK_OVERRUN);
        assert_true(sw_link_sent(ends[0]) > SW_LINK_QUEUE - 2 * SW_LINK_MESSAGE);
    }
}

TEST(a_full_listener_says_so_until_somebody_leaves)
{
    for (kind by = UDP; by < KINDS; by++) {
        sw_net *net = net_listening(test_arena(), (sw_listen_desc){.links = 1});
        sw_link *first = dial(net, net, by);
        sw_link *taken = accept_next(net);
        assert_int_equal(closing_reason(net, dial(net, net, by)), SW_LINK_FULL);
        sw_link_close(first, SW_LINK_LEFT);
        assert_int_equal(closing_reason(net, taken), SW_LINK_LEFT);
        dial(net, net, by);
        assert_int_equal(sw_link_closed(accept_next(net)), SW_LINK_OPEN);
    }
}

TEST(a_host_that_never_answers_is_unreached)
{
    sw_net *deaf = net_listening(test_arena(), (sw_listen_desc){0});
    for (kind by = UDP; by < KINDS; by++) {
        sw_net *net = sw_net_create(test_arena());
        sw_link *link = dial(net, deaf, by);
        /* A pause of our own does not count against it. */
        double now = 1000;
        sw_net_poll(net, now);
        for (; !sw_link_closed(link) && now < 2000; now += 0.1) {
            sw_net_poll(net, now);
        }
        assert_int_equal(sw_link_closed(link), SW_LINK_UNREACHED);
        assert_between(now - 1000, 8, 12);
    }
}

TEST(a_port_in_use_and_other_bad_addresses_are_named)
{
    const char *taken = sw_net_address(net_listening(test_arena(), (sw_listen_desc){0}));
    const char *addresses[] = {taken, "127.0.0.1:65536", "127.0.0.1:", "port", ":1", ""};
    for (int i = 0; i < SW_COUNT(addresses); i++) {
        sw_error error = {0};
        sw_net *net = sw_net_create(test_arena());
        assert_false(sw_net_listen(net, &(sw_listen_desc){addresses[i]}, &error));
        assert_contains(error.message, addresses[i]);
        assert_string_equal(sw_net_address(net), "");
    }
}

TEST(a_datagram_message_beyond_the_limit_is_never_put_together)
{
    sw_net *net = net_listening(test_arena(), (sw_listen_desc){0});
    ENetHost *host = enet_host_create(NULL, 1, 2, 0, 0);
    ENetAddress address = {.port = (uint16_t)net_port(net)};
    enet_address_set_host_ip(&address, "127.0.0.1");
    ENetPeer *peer = enet_host_connect(host, &address, 2, 0);
    sw_link *link = NULL;
    ENetEvent event;
    while (!(link = sw_net_accept(net))) {
        enet_host_service(host, &event, 0);
        net_turn(net);
    }
    static const uint8_t zeros[SW_LINK_MESSAGE + 1];
    enet_peer_send(peer, 0, enet_packet_create(zeros, sizeof zeros, ENET_PACKET_FLAG_RELIABLE));
    enet_host_flush(host);
    enet_peer_send(peer, 1, enet_packet_create(zeros, 1, ENET_PACKET_FLAG_RELIABLE));
    enet_host_flush(host);
    size_t size = 0;
    assert_non_null(next_message(net, link, &size));
    assert_int_equal(size, 1);
    enet_peer_disconnect_now(peer, UINT32_MAX);
    enet_host_destroy(host);
    assert_int_equal(closing_reason(net, link), SW_LINK_LEFT);
}

/* Sends a message each 10 ms, and returns how many came. `*mean` is the seconds that they took. */
static int measure_line(sw_line line, bool reliable, double *mean)
{
    sw_net *net = sw_net_create(test_arena());
    sw_link *ends[2];
    sw_net_pair(net, &line, ends);
    int count = 0;
    double total = 0;
    for (int ms = 0; ms < 22000; ms++) {
        sw_net_poll(net, ms / 1000.0);
        if (ms < 20000 && ms % 10 == 0) {
            (reliable ? sw_link_send : sw_link_send_unreliable)(ends[0], &ms, sizeof ms);
        }
        size_t size = 0;
        for (const uint8_t *message; (message = sw_link_receive(ends[1], &size)); count++) {
            int sent = 0;
            memcpy(&sent, message, sizeof sent);
            assert_true(ms - sent >= (line.delay - line.jitter) * 1000 - 1);
            total += (ms - sent) / 1000.0;
        }
    }
    *mean = total / count;
    return count;
}

TEST(a_bad_line_loses_the_unreliable_and_delays_the_reliable)
{
    sw_line line = {.delay = 0.06, .jitter = 0.02, .loss = 0.1f, .seed = 4};
    double mean = 0;
    double again = 0;
    int count = measure_line(line, false, &mean);
    assert_between(count, 1750, 1850);
    assert_near(mean, 0.06, 0.003);
    assert_int_equal(measure_line(line, false, &again), count);
    assert_near(again, mean, 0);
    assert_int_equal(measure_line(line, true, &mean), 2000);
    assert_between(mean, 0.12, 0.3);
    assert_int_equal(measure_line((sw_line){0}, false, &mean), 2000);
    assert_near(mean, 0, 0);
}

TEST_MAIN(RUN(messages_arrive_whole_and_in_order_and_then_the_reason),
          RUN(what_is_sent_before_a_link_opens_arrives_and_is_counted),
          RUN(a_link_whose_messages_pile_up_is_closed),
          RUN(a_full_listener_says_so_until_somebody_leaves),
          RUN(a_host_that_never_answers_is_unreached),
          RUN(a_port_in_use_and_other_bad_addresses_are_named),
          RUN(a_datagram_message_beyond_the_limit_is_never_put_together),
          RUN(a_bad_line_loses_the_unreliable_and_delays_the_reliable))
