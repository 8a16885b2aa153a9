/* Each lane has a member, and all lanes are shown the same neighbours, one at a time. So a sum is
 * taken in the same order however many lanes there are, with only zeros added in between. */
#include "sim/horde/crowding.h"

#include <cstring>

namespace
{

/* Keeps the push finite between members that coincide. */
constexpr float SOFTENING = 0.05f;

#if defined(__x86_64__)
#define VECTOR_CODE __attribute__((target("avx2")))
#define HAS_VECTORS __builtin_cpu_supports("avx2")
using vector = float __attribute__((vector_size(32)));
#else
#define VECTOR_CODE
#define HAS_VECTORS true
using vector = float __attribute__((vector_size(16)));
#endif

/* `lanes` is a vector or one float. One floor does not pay for the heights of `stacked` ones. */
template <typename lanes, bool stacked>
__attribute__((always_inline)) inline void crowd(const sw_grid *grid, sw_batch *batch)
{
    const int width = sizeof(lanes) / sizeof(float);
    const lanes reach = lanes{} + grid->spacing * grid->spacing;
    /* Against a constant, GCC would find the larger of two in two instructions and not one. */
    const lanes zero = 0 * reach;
    const lanes softening = SOFTENING * reach;
    for (int i = 0; i < batch->count; i += width) {
        int first = batch->first + i;
        int last = batch->first + sw_int_min(i + width, batch->count) - 1;
        lanes own_x, own_y, own_z, heading_x, heading_z;
        memcpy(&own_x, &grid->x[first], sizeof(lanes));
        memcpy(&own_y, &grid->y[first], sizeof(lanes));
        memcpy(&own_z, &grid->z[first], sizeof(lanes));
        memcpy(&heading_x, &batch->heading_x[i], sizeof(lanes));
        memcpy(&heading_z, &batch->heading_z[i], sizeof(lanes));
        lanes push_x = zero;
        lanes push_z = zero;
        lanes blocked = zero;
        int other = 0;
        for (int row = -1; row <= 1; row++) {
            const int *starts = &grid->starts[row * grid->columns + grid->bins[first]];
            int end = starts[grid->bins[last] - grid->bins[first] + 2];
            /* Where the lanes span several rows, their runs of neighbours overlap. */
            for (other = sw_int_max(other, starts[-1]); other < end; other++) {
                lanes x = own_x - grid->x[other];
                lanes z = own_z - grid->z[other];
                lanes distance = x * x + z * z;
                if (stacked) {
                    lanes y = own_y - grid->y[other];
                    lanes apart = y * y * grid->steepness - reach;
                    distance += zero < apart ? apart : zero;
                }
                /* Near `spacing`, this is the overlap divided by the distance, with no root. */
                lanes weight = (reach - distance) / (distance + distance + softening);
                weight = zero < weight ? weight : zero;
                x *= weight;
                z *= weight;
                lanes against = x * heading_x + z * heading_z;
                push_x += x;
                push_z += z;
                blocked -= against < zero ? against : zero;
            }
        }
        memcpy(&batch->push_x[i], &push_x, sizeof(lanes));
        memcpy(&batch->push_z[i], &push_z, sizeof(lanes));
        memcpy(&batch->blocked[i], &blocked, sizeof(lanes));
    }
}

template <bool stacked> VECTOR_CODE void crowd_vectors(const sw_grid *grid, sw_batch *batch)
{
    crowd<vector, stacked>(grid, batch);
}

} // namespace

void sw_crowd_batch(const sw_grid *grid, sw_batch *batch, bool portable)
{
    bool stacked = grid->steepness > 0;
    if (!portable && HAS_VECTORS) {
        stacked ? crowd_vectors<true>(grid, batch) : crowd_vectors<false>(grid, batch);
    } else {
        stacked ? crowd<float, true>(grid, batch) : crowd<float, false>(grid, batch);
    }
}
