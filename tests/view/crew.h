/* Programs that play online in one process, over lines in memory and with a made-up clock. */
#ifndef TESTS_CREW_H
#define TESTS_CREW_H

#include "support/test.h"

#include "app/online/application.h"
#include "net/room.h"

enum {
    CREW_MOST = 8
};

#define CREW_BAD_LINE(seed) ((sw_line){0.06, 0.02, 0.03f, (uint64_t)(seed)})

typedef struct crew {
    sw_net *net;
    sw_rooms *rooms;
    double now;
    sw_line line; /* of those who are added from here on */
    sw_app *apps[CREW_MOST];
    bool stalled[CREW_MOST];
    int count;
} crew;

crew *crew_create(void);

/* Starts a program from a command line, in which "@name" is a scratch file, and has it enter the
 * room. The first leads. Unless it says --headless it has a view. */
sw_online *crew_add(crew *all, const sw_game *game, const char *line);

/* Has the leader choose the run of its command line and seat some bots, gets everyone ready, and
 * waits until nobody is starting any more. */
void crew_start(crew *all, int bots);

void crew_pass(crew *all, double seconds);

/* Has the leader stop, and checks that those who are still in the room end at its tick and hash. */
void crew_finish(crew *all);

const sw_online_status *crew_status(const crew *all, int who);

const sw_sim *crew_sim(const crew *all, int who);

#endif
