/* Repeatable random numbers (PCG32).
 *
 * Draw at most once in an expression: compilers order arguments and initialisers differently,
 * and a replay must verify under all of them. */
#ifndef SWARF_RANDOM_H
#define SWARF_RANDOM_H

#include <swarf/math.h>

SW_BEGIN

typedef struct sw_random {
    uint64_t state;
} sw_random;

/* Returns a generator. Neighbouring seeds give unrelated sequences. */
sw_random sw_random_seed(uint64_t seed);

/* Returns 32 random bits. */
uint32_t sw_random_bits(sw_random *random);

/* Returns a whole number from 0 to `count` - 1. `count` must be positive. */
int sw_random_index(sw_random *random, int count);

/* Returns a number from `low` up to `high`. */
float sw_random_range(sw_random *random, float low, float high);

/* Returns true with the given probability. */
bool sw_random_chance(sw_random *random, float probability);

/* Returns a unit vector in any direction. */
sw_vec3 sw_random_direction(sw_random *random);

/* Returns a unit vector within `angle` of the unit vector `axis`, evenly spread. */
sw_vec3 sw_random_cone(sw_random *random, sw_vec3 axis, float angle);

/* Returns a level offset between `inner` and `outer` metres long, evenly spread. */
sw_vec3 sw_random_ring(sw_random *random, float inner, float outer);

SW_END

#endif
