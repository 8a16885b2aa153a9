/* For tests of links on this machine's own sockets. */
#ifndef TESTS_NET_LOOPBACK_H
#define TESTS_NET_LOOPBACK_H

#include "support/test.h"

#include "net/link.h"

/* Makes a net that listens on a free port of 127.0.0.1. */
sw_net *net_listening(sw_arena *arena, sw_listen_desc desc);

int net_port(const sw_net *net);

/* Lets a net work for a moment. Fails a test that has done so for minutes. */
void net_turn(sw_net *net);

#endif
