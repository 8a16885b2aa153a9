/* Sorting by small keys, in memory that is set aside up front: qsort may allocate. */
#ifndef SWARF_VIEW_VFX_ORDER_H
#define SWARF_VIEW_VFX_ORDER_H

#include <swarf/arena.h>

typedef struct sw_vfx_order {
    uint16_t *keys; /* for the caller to fill */
    int *indices, *spare;
} sw_vfx_order;

sw_vfx_order sw_vfx_order_create(sw_arena *arena, int capacity);

/* Returns the indices of the first `count` keys from the smallest up. Ties keep their order. */
const int *sw_vfx_order_sort(sw_vfx_order *order, int count);

/* Returns a key that grows with a distance in metres, and is finest nearby. */
uint16_t sw_vfx_distance_key(float distance);

#endif
