#include "os/sockets.h"

#if SW_OS_WINDOWS

#include <math.h>
#include <winsock2.h>
#include <ws2tcpip.h>

void sw_os_wait_for(const sw_os_watch *watches, int count, double seconds)
{
    WSAPOLLFD sockets[SW_OS_WATCHES];
    for (int i = 0; i < count; i++) {
        int events = (watches[i].reading ? POLLRDNORM : 0) | (watches[i].writing ? POLLWRNORM : 0);
        sockets[i] = (WSAPOLLFD){(SOCKET)watches[i].socket, (SHORT)events};
    }
    if (count == 0 || WSAPoll(sockets, (ULONG)count, (INT)ceil(seconds * 1000)) < 0) {
        sw_os_sleep(seconds);
    }
}

int sw_os_limit_files(int wanted)
{
    _setmaxstdio(wanted);
    return wanted;
}

int sw_os_networks(sw_os_network networks[SW_OS_NETWORKS])
{
    INTERFACE_INFO all[4 * SW_OS_NETWORKS];
    DWORD size = 0;
    SOCKET asker = socket(AF_INET, SOCK_DGRAM, 0);
    int failed =
        WSAIoctl(asker, SIO_GET_INTERFACE_LIST, NULL, 0, all, sizeof all, &size, NULL, NULL);
    closesocket(asker);
    int count = 0;
    for (size_t i = 0; !failed && i < size / sizeof *all && count < SW_OS_NETWORKS; i++) {
        if ((all[i].iiFlags & (IFF_UP | IFF_BROADCAST | IFF_LOOPBACK)) ==
            (IFF_UP | IFF_BROADCAST)) {
            networks[count++] = (sw_os_network){all[i].iiAddress.AddressIn.sin_addr.s_addr,
                                                all[i].iiNetmask.AddressIn.sin_addr.s_addr};
        }
    }
    return count;
}

#endif
