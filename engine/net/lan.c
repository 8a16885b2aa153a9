#include "net/lan.h"

#include "os/os.h"

#if !SW_OS_WEB

#include <string.h>

#include <swarf/hash.h>
#include <swarf/sim.h>

#include "net/sockets.h"

enum {
    LAN_PORT = SW_LINK_PORT + 1,
    MOST_READS = 32 /* in one call, which is also the most answers that a flood can draw */
};

/* Seconds. */
static const double asking_period = 1, forgetting = 3.5;

/* A question is an answer with nothing filled in, so an answer is no longer. */
typedef struct notice {
    char mark[8];
    uint8_t program[8];
    uint8_t port[2], players, seats, playing;
    char host[SW_NAME_SIZE], mode[SW_NAME_SIZE];
} notice;

_Static_assert(sizeof(notice) == SW_LAN_NOTICE, "a notice has no padding");

#define QUESTION "Swarf1?"
#define ANSWER "Swarf1!"

struct sw_lan {
    notice question;
    ENetSocket asking, answering;
    double next_question, next_try;
    sw_lan_game games[SW_LAN_GAMES];
    double heard[SW_LAN_GAMES];
    int count;
};

static void end_lan(void *resource)
{
    const sw_lan *lan = resource;
    enet_socket_destroy(lan->asking);
    enet_socket_destroy(lan->answering);
    enet_deinitialize();
}

sw_lan *sw_lan_create(sw_arena *arena, const char *program)
{
    sw_lan *lan = SW_NEW(arena, sw_lan);
    *lan = (sw_lan){
        .question.mark = QUESTION, .asking = ENET_SOCKET_NULL, .answering = ENET_SOCKET_NULL};
    uint64_t hash = sw_hash_of(program, strlen(program));
    memcpy(lan->question.program, &hash, sizeof hash);
    enet_initialize();
    sw_arena_defer(arena, end_lan, lan);
    return lan;
}

/* Several hosts on one machine share the port, and each gets every broadcast. */
static ENetSocket open_socket(uint16_t port)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, port ? ENET_SOCKOPT_REUSEADDR : ENET_SOCKOPT_BROADCAST, 1);
    if (enet_socket_bind(socket, &(ENetAddress){ENET_HOST_ANY, port}) != 0) {
        enet_socket_destroy(socket);
        return ENET_SOCKET_NULL;
    }
    return socket;
}

static void send_notice(ENetSocket socket, const ENetAddress *to, notice sent)
{
    enet_socket_send(socket, to, &(ENetBuffer){.data = &sent, .dataLength = sizeof sent}, 1);
}

/* Returns the size of a datagram, zero if there is none, or less for one that is too long. */
static int receive_notice(ENetSocket socket, ENetAddress *from, notice *out)
{
    ENetBuffer buffer = {.data = out, .dataLength = sizeof *out};
    return socket == ENET_SOCKET_NULL ? 0 : enet_socket_receive(socket, from, &buffer, 1);
}

/* ---- Hosts ---- */

/* Nobody beyond a router is answered, so a forged question cannot aim us at the internet. */
static bool is_neighbour(uint32_t address, uint32_t bound)
{
    sw_os_network networks[SW_OS_NETWORKS];
    int count = sw_os_networks(networks);
    for (int i = 0; i < count; i++) {
        if (((address ^ networks[i].address) & networks[i].mask) == 0 &&
            (bound == ENET_HOST_ANY || bound == networks[i].address)) {
            return true;
        }
    }
    return false;
}

void sw_lan_write(const sw_lan *lan, const sw_lan_game *game, int port, uint8_t out[SW_LAN_NOTICE])
{
    notice answer = {.mark = ANSWER,
                     .port = {(uint8_t)(port >> 8), (uint8_t)port},
                     .players = (uint8_t)game->players,
                     .seats = (uint8_t)game->seats,
                     .playing = game->playing};
    memcpy(answer.program, lan->question.program, sizeof answer.program);
    sw_player_name_clean(game->host, answer.host);
    sw_player_name_clean(game->mode, answer.mode);
    memcpy(out, &answer, sizeof answer);
}

void sw_lan_offer(sw_lan *lan, const sw_net *net, const sw_lan_game *game, double now)
{
    const ENetHost *host = net->sockets ? net->sockets->udp : NULL;
    if (!host || sw_sockets_is_loopback(host->address.host) || sw_sockets_are_confined()) {
        return;
    }
    if (lan->answering == ENET_SOCKET_NULL && now >= lan->next_try) {
        lan->answering = open_socket(LAN_PORT);
        lan->next_try = now + asking_period;
    }
    notice asked;
    ENetAddress from;
    for (int i = 0, size; i < MOST_READS && (size = receive_notice(lan->answering, &from, &asked));
         i++) {
        if (size == sizeof asked && memcmp(&asked, &lan->question, sizeof asked) == 0 &&
            is_neighbour(from.host, host->address.host)) {
            notice answer;
            sw_lan_write(lan, game, host->address.port, (uint8_t *)&answer);
            send_notice(lan->answering, &from, answer);
        }
    }
}

/* ---- Those who seek ---- */

bool sw_lan_read(const sw_lan *lan, const void *data, size_t size, const char *sender,
                 sw_lan_game *out)
{
    notice answer;
    if (size != sizeof answer) {
        return false;
    }
    memcpy(&answer, data, size);
    int port = answer.port[0] << 8 | answer.port[1];
    *out =
        (sw_lan_game){.players = answer.players, .seats = answer.seats, .playing = answer.playing};
    answer.host[SW_NAME_SIZE - 1] = answer.mode[SW_NAME_SIZE - 1] = '\0';
    sw_player_name_clean(answer.host, out->host);
    sw_player_name_clean(answer.mode, out->mode);
    snprintf(out->address, sizeof out->address, "%s:%d", sender, port);
    return memcmp(answer.mark, ANSWER, sizeof answer.mark) == 0 &&
           memcmp(answer.program, lan->question.program, sizeof answer.program) == 0 && port > 0 &&
           answer.players <= SW_MAX_PLAYERS && answer.seats <= SW_MAX_PLAYERS;
}

static void ask(sw_lan *lan)
{
    sw_os_network networks[SW_OS_NETWORKS];
    int count = sw_os_networks(networks);
    if (lan->asking == ENET_SOCKET_NULL) {
        lan->asking = open_socket(0);
    }
    for (int i = 0; i < count; i++) {
        ENetAddress everyone = {networks[i].address | ~networks[i].mask, LAN_PORT};
        send_notice(lan->asking, &everyone, lan->question);
    }
}

/* Games keep their order, so that the list holds still under a player's hand. */
static void note_game(sw_lan *lan, const sw_lan_game *game, double now)
{
    int at = 0;
    while (at < lan->count && strcmp(lan->games[at].address, game->address) != 0) {
        at++;
    }
    if (at < SW_LAN_GAMES) {
        lan->count += at == lan->count;
        lan->games[at] = *game;
        lan->heard[at] = now;
    }
}

static void forget_silent_games(sw_lan *lan, double now)
{
    int kept = 0;
    for (int i = 0; i < lan->count; i++) {
        if (now < lan->heard[i] + forgetting) {
            lan->games[kept] = lan->games[i];
            lan->heard[kept++] = lan->heard[i];
        }
    }
    lan->count = kept;
}

int sw_lan_seek(sw_lan *lan, double now, const sw_lan_game **games)
{
    if (now >= lan->next_question && !sw_sockets_are_confined()) {
        lan->next_question = now + asking_period;
        ask(lan);
    }
    notice answer;
    ENetAddress from;
    for (int i = 0, size; i < MOST_READS && (size = receive_notice(lan->asking, &from, &answer));
         i++) {
        char sender[SW_LAN_TEXT];
        sw_lan_game game;
        if (size > 0 && enet_address_get_host_ip(&from, sender, sizeof sender) == 0 &&
            sw_lan_read(lan, &answer, (size_t)size, sender, &game)) {
            note_game(lan, &game, now);
        }
    }
    forget_silent_games(lan, now);
    *games = lan->games;
    return lan->count;
}

#endif
