#include "os/sockets.h"

#if SW_OS_LINUX

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <sys/resource.h>

void sw_os_wait_for(const sw_os_watch *watches, int count, double seconds)
{
    struct pollfd files[SW_OS_WATCHES];
    for (int i = 0; i < count; i++) {
        int events = (watches[i].reading ? POLLIN : 0) | (watches[i].writing ? POLLOUT : 0);
        files[i] = (struct pollfd){(int)watches[i].socket, (short)events};
    }
    time_t whole = (time_t)seconds;
    struct timespec span = {whole, (long)((seconds - (double)whole) * 1e9)};
    ppoll(count ? files : NULL, (nfds_t)count, &span, NULL);
}

int sw_os_limit_files(int wanted)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = (rlim_t)wanted < limit.rlim_max ? (rlim_t)wanted : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int)limit.rlim_cur;
}

static uint32_t number_of(const struct sockaddr *address)
{
    struct sockaddr_in internet;
    memcpy(&internet, address, sizeof internet);
    return internet.sin_addr.s_addr;
}

int sw_os_networks(sw_os_network networks[SW_OS_NETWORKS])
{
    const unsigned wanted = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) {
        return 0;
    }
    int count = 0;
    for (const struct ifaddrs *at = all; at && count < SW_OS_NETWORKS; at = at->ifa_next) {
        if (at->ifa_addr && at->ifa_addr->sa_family == AF_INET && at->ifa_netmask &&
            (at->ifa_flags & wanted) == wanted) {
            networks[count++] =
                (sw_os_network){number_of(at->ifa_addr), number_of(at->ifa_netmask)};
        }
    }
    freeifaddrs(all);
    return count;
}

#endif
