/* `GAME serve`: rooms and the web export, with no window and no content. */
#include "app/app.h"

#include "net/address.h"
#include "net/room.h"

enum {
    USUAL_ROOMS = 200,
    MOST_ROOMS = 800, /* ENet has 4095 peers */
    SPARE_LINKS = 64  /* for those who are not in a room yet */
};

/* Seconds. A turn looks at every link, so a busy server does not take one for each packet. */
static const double shortest_turn = 0.002;

static void log_line(void *context, const char *line)
{
    fprintf(stderr, "%s: %s\n", (const char *)context, line);
}

static void serve(sw_net *net, sw_rooms *rooms)
{
    while (!sw_os_quit_asked()) {
        double now = sw_os_seconds();
        sw_net_poll(net, now);
        for (sw_link *link; (link = sw_net_accept(net));) {
            sw_rooms_admit(rooms, link, now);
        }
        double next = now + sw_rooms_update(rooms, now);
        sw_net_flush(net);
        sw_os_sleep(fmax(0, now + shortest_turn - sw_os_seconds()));
        sw_net_wait(net, next - sw_os_seconds());
    }
}

static int open_and_serve(sw_arena *arena, const sw_game *game, const sw_listen_desc *desc,
                          int room_count, sw_error *error)
{
    if (desc->web && !sw_os_stat(sw_arena_format(arena, "%s/index.html", desc->web)).is_regular) {
        sw_error_set(error, "%s: has no index.html; name a folder that `swarf export web` has made",
                     desc->web);
        return SW_EXIT_FAILED;
    }
    sw_os_catch_quit();
    sw_net *net = sw_net_create(arena);
    if (!sw_net_listen(net, desc, error)) {
        return SW_EXIT_FAILED;
    }
    printf("Serving at %s%s%s\n", desc->web ? "http://" : "", sw_net_address(net),
           desc->web ? "/" : "");
    fflush(stdout);
    serve(net, sw_rooms_create(arena, &(sw_rooms_desc){game->name, room_count, .log = log_line,
                                                       .context = (void *)game->name}));
    return SW_EXIT_DONE;
}

int sw_app_serve(sw_arena *arena, const sw_game *game, sw_texts arguments, sw_error *error)
{
    sw_listen_desc desc = {0};
    int rooms = USUAL_ROOMS;
    bool help = false;
    const sw_option options[] = {
        {"--web", NULL, "DIR", "serve this web export too", .text = &desc.web},
        {"--rooms", NULL, "N", "hold at most N rooms; default 200", .integer = &rooms, .min = 1,
         .max = MOST_ROOMS},
        {"--proxy", NULL, "ADDRESS",
         "a reverse proxy on another machine, to be believed about clients", .text = &desc.proxy},
        {"--help", "-h", NULL, "print this", .flag = &help},
    };
    sw_texts words = {0};
    sw_address address;
    if (!sw_options_parse(arena, options, SW_COUNT(options), arguments, &words, error)) {
        return SW_EXIT_USAGE;
    }
    if (help) {
        printf("Usage: %s serve [ADDRESS:]PORT [options]\n"
               "Holds rooms for online play, by UDP and WebSocket on one port.\n\nOptions:\n",
               game->name);
        sw_options_print(options, SW_COUNT(options), stdout);
        return SW_EXIT_DONE;
    }
    if (words.count != 1) {
        sw_error_set(error, "serve takes one [ADDRESS:]PORT, such as %d", SW_LINK_PORT);
        return SW_EXIT_USAGE;
    }
    desc.address = words.items[0];
    desc.links = rooms * SW_MAX_PLAYERS + SPARE_LINKS;
    return sw_address_read_own(desc.address, &address, error)
               ? open_and_serve(arena, game, &desc, rooms, error)
               : SW_EXIT_USAGE;
}
