/* A running 64-bit hash, for telling whether two states or files are the same. Not for secrets. */
#ifndef SWARF_HASH_H
#define SWARF_HASH_H

#include <swarf/base.h>

SW_BEGIN

/* Start with `sw_hash hash = {0};` and read `value` at any time. */
typedef struct sw_hash {
    uint64_t value;
} sw_hash;

/* Adds bytes. Use it for files and arrays of numbers, never for structs with padding or pointers.
 */
void sw_hash_bytes(sw_hash *hash, const void *data, size_t size);

/* Adds a string, which may be NULL. */
void sw_hash_text(sw_hash *hash, const char *text);

/* Returns the hash of these bytes alone. */
uint64_t sw_hash_of(const void *data, size_t size);

/* Adds fields by value: SW_HASH(hash, robot->health, robot->state, SW_XYZ(robot->velocity)). */
#define SW_HASH(hash, ...) \
    sw_hash_bytes((hash), (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

/* Spells out a vector or a rotation for SW_HASH. */
#define SW_XYZ(v) (v).x, (v).y, (v).z
#define SW_XYZW(q) (q).x, (q).y, (q).z, (q).w

SW_END

#endif
