#include "net/loopback.h"

#include <stdlib.h>

#include "os/os.h"

sw_net *net_listening(sw_arena *arena, sw_listen_desc desc)
{
    sw_net *net = sw_net_create(arena);
    sw_error error = {0};
    desc.address = "127.0.0.1:0";
    assert_ok(sw_net_listen(net, &desc, &error), &error);
    return net;
}

int net_port(const sw_net *net)
{
    return (int)strtol(strchr(sw_net_address(net), ':') + 1, NULL, 10);
}

void net_turn(sw_net *net)
{
    static double first;
    const double patience = 300;
    double now = sw_os_seconds();
    first = first > 0 ? first : now;
    assert_between(now - first, 0, patience);
    sw_net_flush(net);
    sw_net_wait(net, 0.001);
    sw_net_poll(net, now);
}
