/* The work that the swarm and its peer are both given. */
#ifndef BENCH_HORDE_COURSE_H
#define BENCH_HORDE_COURSE_H

#include <swarf/arena.h>
#include <swarf/collide.h>
#include <swarf/command.h>

SW_BEGIN

enum {
    COURSE_OBSTACLES = 40
};

#define CHASER_RADIUS 0.4f
#define CHASER_HEIGHT 1.6f
#define CHASER_ACCELERATION 30.0f

typedef struct course {
    int count;
    float reach; /* of the square field, from the origin */
    sw_sphere obstacles[COURSE_OBSTACLES];
    sw_vec3 *starts;
    float *speeds;
} course;

typedef struct detour detour;

/* Bakes a navmesh and puts a DetourCrowd on it. */
detour *detour_create(sw_arena *arena, const course *work);

/* Moves the crowd for one tick. */
void detour_step(detour *peer, sw_vec3 target);

/* Writes where every agent is. */
void detour_read(detour *peer, sw_vec3 *places);

SW_END

#endif
