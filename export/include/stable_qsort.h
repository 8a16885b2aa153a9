/* Recast sorts a region's holes and diagonals with qsort, and each C library leaves equal ones in
 * an order of its own. This keeps their order, as glibc does, so every target bakes one navmesh. */
#include <algorithm>
#include <cstdlib>
#include <stdlib.h>

static inline void stable_qsort(void *items, size_t count, size_t size,
                                int (*compare)(const void *, const void *))
{
    char *first = static_cast<char *>(items);
    for (char *next = first; next < first + count * size; next += size) {
        char *place = next;
        while (place > first && compare(place - size, next) > 0) {
            place -= size;
        }
        std::rotate(place, next, next + size);
    }
}

#define qsort stable_qsort
