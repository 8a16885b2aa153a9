/* What libwebsockets' own build would find out and choose: HTTP/1 and WebSocket, and no more. */
#define LWS_LIBRARY_VERSION "4.3"
#define LWS_BUILD_HASH ""
#define LWS_MAX_SMP 1
#define LWS_LOGGING_BITFIELD_CLEAR 0
#define LWS_LOGGING_BITFIELD_SET 0

#define LWS_ROLE_H1
#define LWS_ROLE_RAW
#define LWS_ROLE_WS
#define LWS_WITH_CLIENT
#define LWS_WITH_HTTP_UNCOMMON_HEADERS
#define LWS_WITH_NETWORK
#define LWS_WITH_NO_LOGS
#define LWS_WITH_POLL
#define LWS_WITH_SERVER
#define LWS_WITHOUT_EXTENSIONS
#define LWS_CLIENT_HTTP_PROXYING
#define LWS_NO_DAEMONIZE

#define LWS_HAS_INTPTR_T
#define LWS_HAVE_ATOLL
#define LWS_HAVE_INTTYPES_H
#define LWS_HAVE_MALLOC_H
#define LWS_HAVE_STDINT_H
#define LWS_HAVE_SYS_STAT_H
#define LWS_HAVE_SYS_TYPES_H

#ifdef _WIN32
#define LWS_HAVE_SUSECONDS_T
typedef int suseconds_t;
#else
#define LWS_PLAT_UNIX
#define LWS_HAVE_CLOCK_GETTIME
#define LWS_HAVE_EVENTFD
#define LWS_HAVE_GETIFADDRS
#define LWS_HAVE_NETINET_IN_H
#define LWS_HAVE_SYS_RESOURCE_H
#endif
