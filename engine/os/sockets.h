/* What the net layer needs of sockets that its libraries do not give. Not in a browser. */
#ifndef SWARF_OS_SOCKETS_H
#define SWARF_OS_SOCKETS_H

#include "os/os.h"

enum {
    SW_OS_NETWORKS = 16,
    SW_OS_WATCHES = 8192
};

typedef struct sw_os_watch {
    intptr_t socket;
    bool reading, writing;
} sw_os_watch;

/* Sleeps until a socket is ready, a signal comes, or `seconds` have passed. */
void sw_os_wait_for(const sw_os_watch *watches, int count, double seconds);

/* Sets how many files and sockets this process may have open, and returns what it has got. */
int sw_os_limit_files(int wanted);

/* This machine on a local network, by IPv4, in the network's byte order. */
typedef struct sw_os_network {
    uint32_t address, mask;
} sw_os_network;

/* Lists the networks that are up and have a broadcast address, and returns their number. */
int sw_os_networks(sw_os_network networks[SW_OS_NETWORKS]);

#endif
