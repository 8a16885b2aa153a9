/* The C library's sort may allocate, which a tick or a frame must not. */
#ifndef SWARF_CORE_SORT_H
#define SWARF_CORE_SORT_H

#include <swarf/base.h>

typedef struct sw_sort_item {
    uint32_t key;
    int index;
} sw_sort_item;

/* Sorts by key, keeping equal ones in order. `spare` has room for as many items. */
void sw_sort(sw_sort_item *items, sw_sort_item *spare, int count);

/* Returns 12 bits that grow with a distance, finely near by and coarsely far away. */
uint32_t sw_sort_distance(float metres);

#endif
