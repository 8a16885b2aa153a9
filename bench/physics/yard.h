/* The work that the engine and bare Bullet are both given: boxes and balls in a walled yard. */
#ifndef BENCH_PHYSICS_YARD_H
#define BENCH_PHYSICS_YARD_H

#include <swarf/physics.h>

SW_BEGIN

#define YARD_GRAVITY 20.0f

typedef struct yard {
    sw_body_desc *bodies; /* boxes and spheres round their origins, with no defaults left */
    int count;
} yard;

typedef struct bare bare;

/* Puts the yard into a world of Bullet's own. */
bare *bare_create(sw_arena *arena, const yard *work);

/* Does what sw_physics_blast does. */
void bare_blast(bare *peer, const sw_blast *blast);

/* Advances by one tick. */
void bare_step(bare *peer);

/* Returns how many bodies have fallen out of the yard. */
int bare_count_lost(const bare *peer);

SW_END

#endif
