/* The list of local games. It sends broadcasts, so each test first leaves this machine's network
 * for two namespaces of its own, which end with it. */
#include "support/test.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include <enet/enet.h>

#include "net/lan.h"
#include "os/sockets.h"

enum {
    HOST,
    GUEST
};

typedef struct wire {
    int sides[2]; /* namespaces */
    sw_net *net;
    sw_lan *offer;
    sw_lan_game game;
    double now;
} wire;

static void enter(const wire *self, int side)
{
    assert_int_equal(setns(self->sides[side], CLONE_NEWNET), 0);
}

static bool run(const char *command)
{
    sw_os_result result;
    bool ran = sw_os_run((const char *[]){"sh", "-c", command, NULL}, &result);
    free(result.output);
    free(result.messages);
    return ran && result.status == 0;
}

static void close_sides(void *resource)
{
    const wire *self = resource;
    close(self->sides[HOST]);
    close(self->sides[GUEST]);
}

static wire *lay_wire(void)
{
    wire *self = SW_NEW(test_arena(), wire);
    for (int side = HOST; side <= GUEST; side++) {
        if (unshare(CLONE_NEWNET) != 0) {
            skip();
        }
        self->sides[side] = open("/proc/self/ns/net", O_RDONLY);
    }
    sw_arena_defer(test_arena(), close_sides, self);
    if (!run(sw_arena_format(test_arena(),
                             "ip link add wire type veth peer name wire netns /proc/self/fd/%d",
                             self->sides[HOST]))) {
        skip();
    }
    for (int side = HOST; side <= GUEST; side++) {
        enter(self, side);
        assert_true(run(sw_arena_format(
            test_arena(), "ip address add 10.9.8.%d/24 dev wire && ip link set wire up",
            side + 1)));
    }
    sw_os_network networks[SW_OS_NETWORKS];
    for (int side = GUEST; side >= HOST; side--) {
        enter(self, side);
        while (sw_os_networks(networks) == 0) {
            sw_os_sleep(0.01);
        }
    }
    unsetenv("SWARF_LOOPBACK");
    self->net = sw_net_create(test_arena());
    assert_true(sw_net_listen(self->net, &(sw_listen_desc){"4000"}, NULL));
    self->offer = sw_lan_create(test_arena(), "game");
    self->game = (sw_lan_game){.host = "Ελένη\n", .mode = "arena", .players = 2, .seats = 4};
    return self;
}

/* Leaves us on the guest's side. */
static void let_host_answer(wire *self)
{
    self->now += 0.05;
    sw_os_sleep(0.002);
    enter(self, HOST);
    sw_lan_offer(self->offer, self->net, &self->game, self->now);
    enter(self, GUEST);
    assert_between(self->now, 0, 1000);
}

TEST(a_game_is_listed_for_its_own_kind_until_it_ends)
{
    wire *self = lay_wire();
    assert_string_equal(sw_net_address(self->net), "10.9.8.1:4000");
    sw_lan *seeker = sw_lan_create(test_arena(), "game");
    sw_lan *stranger = sw_lan_create(test_arena(), "other");
    const sw_lan_game *games = NULL;
    for (int rounds = 0; rounds < 50;) {
        let_host_answer(self);
        assert_int_equal(sw_lan_seek(stranger, self->now, &games), 0);
        rounds += sw_lan_seek(seeker, self->now, &games);
    }
    assert_string_equal(games[0].address, "10.9.8.1:4000");
    assert_string_equal(games[0].host, "Ελένη");
    assert_string_equal(games[0].mode, "arena");
    assert_int_equal(games[0].players, 2);
    assert_int_equal(games[0].seats, 4);

    sw_net *net = sw_net_create(test_arena());
    sw_link *link = sw_net_connect(net, games[0].address, NULL, NULL);
    sw_link *accepted = NULL;
    while (!(accepted = sw_net_accept(self->net))) {
        assert_false(sw_link_closed(link));
        sw_net_poll(net, 0);
        sw_net_poll(self->net, 0);
    }
    assert_string_equal(sw_link_address(accepted), "10.9.8.2");

    sw_lan_seek(seeker, self->now + 10, &games);
    assert_int_equal(sw_lan_seek(seeker, self->now + 20, &games), 0);
}

static ENetSocket open_socket(const char *host, uint16_t port)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress address = {.port = port};
    enet_address_set_host_ip(&address, host);
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    assert_int_equal(enet_socket_bind(socket, &address), 0);
    return socket;
}

static int receive(ENetSocket socket, uint8_t bytes[2 * SW_LAN_NOTICE])
{
    return (int)read(socket, bytes, (size_t)2 * SW_LAN_NOTICE);
}

static void ask_host(ENetSocket socket, void *question, int size)
{
    ENetAddress host = {.port = SW_LINK_PORT + 1};
    enet_address_set_host_ip(&host, "10.9.8.1");
    assert_int_equal(enet_socket_send(socket, &host, &(ENetBuffer){question, (size_t)size}, 1),
                     size);
}

TEST(only_a_whole_question_from_a_neighbour_is_answered_and_with_no_more)
{
    wire *self = lay_wire();
    assert_true(run("ip route add 10.7.0.0/16 dev wire"));
    let_host_answer(self);
    assert_true(run("ip address add 10.7.0.1/32 dev wire"));
    ENetSocket ear = open_socket("0.0.0.0", SW_LINK_PORT + 1);
    const sw_lan_game *games = NULL;
    setenv("SWARF_LOOPBACK", "1", true);
    sw_lan_seek(sw_lan_create(test_arena(), "confined"), 0, &games);
    unsetenv("SWARF_LOOPBACK");
    sw_lan_seek(sw_lan_create(test_arena(), "game"), 0, &games);
    /* Had the first been heard, the host would not answer it. */
    uint8_t question[2 * SW_LAN_NOTICE];
    int size = 0;
    while ((size = receive(ear, question)) < 0) {
        let_host_answer(self);
    }
    ENetSocket ignored[] = {open_socket("10.7.0.1", 0), open_socket("10.9.8.2", 0)};
    ENetSocket neighbour = open_socket("10.9.8.2", 0);
    ask_host(ignored[0], question, size);
    ask_host(ignored[1], question, size - 1);
    ask_host(neighbour, question, size);
    uint8_t answer[2 * SW_LAN_NOTICE];
    int answered = 0;
    while ((answered = receive(neighbour, answer)) < 0) {
        let_host_answer(self);
    }
    assert_between(answered, 1, size);
    let_host_answer(self);
    for (int i = 0; i < SW_COUNT(ignored); i++) {
        assert_int_equal(receive(ignored[i], answer), -1);
        close(ignored[i]);
    }
    close(neighbour);
    close(ear);
}

TEST(one_address_cannot_take_every_link)
{
    wire *self = lay_wire();
    enter(self, GUEST);
    sw_net *net = sw_net_create(test_arena());
    sw_link *links[12];
    for (int i = 0; i < SW_COUNT(links); i++) {
        links[i] = sw_net_connect(net, i % 2 ? "10.9.8.1:4000" : "ws://10.9.8.1:4000", NULL, NULL);
    }
    int accepted = 0;
    for (int refused = 0; accepted + refused < SW_COUNT(links);) {
        sw_net_wait(net, 0.002);
        sw_net_poll(net, 0);
        sw_net_poll(self->net, 0);
        accepted += sw_net_accept(self->net) != NULL;
        refused = 0;
        for (int i = 0; i < SW_COUNT(links); i++) {
            refused += sw_link_closed(links[i]) != SW_LINK_OPEN;
        }
    }
    assert_int_equal(accepted, 8);
}

TEST_MAIN(RUN(a_game_is_listed_for_its_own_kind_until_it_ends),
          RUN(only_a_whole_question_from_a_neighbour_is_answered_and_with_no_more),
          RUN(one_address_cannot_take_every_link))
