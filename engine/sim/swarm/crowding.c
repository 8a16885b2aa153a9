/* The vector path gives each lane a member and shows all lanes the same neighbours, one at a time.
 * So each sum is taken in the portable path's order, with only zeros added in between. */
#include "sim/swarm/crowding.h"

/* Keeps the push finite between members that coincide. */
#define SOFTENING 0.05f

static void crowd_portable(const sw_grid *grid, sw_batch *batch)
{
    float reach = grid->spacing * grid->spacing;
    float softening = SOFTENING * reach;
    for (int i = 0; i < batch->count; i++) {
        int member = batch->first + i;
        float push_x = 0;
        float push_z = 0;
        float blocked = 0;
        for (int row = -1; row <= 1; row++) {
            const int *starts = &grid->starts[grid->bins[member] + row * grid->columns];
            for (int other = starts[-1]; other < starts[2]; other++) {
                float x = grid->x[member] - grid->x[other];
                float z = grid->z[member] - grid->z[other];
                float distance = x * x + z * z;
                /* Near `spacing`, this is the overlap divided by the distance, with no root. */
                float weight = (reach - distance) / (distance + distance + softening);
                weight = weight > 0 ? weight : 0;
                x *= weight;
                z *= weight;
                float against = x * batch->heading_x[i] + z * batch->heading_z[i];
                push_x += x;
                push_z += z;
                blocked -= against < 0 ? against : 0;
            }
        }
        batch->push_x[i] = push_x;
        batch->push_z[i] = push_z;
        batch->blocked[i] = blocked;
    }
}

#if defined(__x86_64__)

#include <immintrin.h>

__attribute__((target("avx2"))) static void crowd_avx2(const sw_grid *grid, sw_batch *batch)
{
    const __m256 zero = _mm256_setzero_ps();
    const __m256 reach = _mm256_set1_ps(grid->spacing * grid->spacing);
    const __m256 softening = SOFTENING * reach;
    for (int i = 0; i < batch->count; i += SW_LANES) {
        int first = batch->first + i;
        int last = batch->first + sw_int_min(i + SW_LANES, batch->count) - 1;
        __m256 own_x = _mm256_loadu_ps(&grid->x[first]);
        __m256 own_z = _mm256_loadu_ps(&grid->z[first]);
        __m256 heading_x = _mm256_loadu_ps(&batch->heading_x[i]);
        __m256 heading_z = _mm256_loadu_ps(&batch->heading_z[i]);
        __m256 push_x = zero;
        __m256 push_z = zero;
        __m256 blocked = zero;
        int other = 0;
        for (int row = -1; row <= 1; row++) {
            const int *starts = &grid->starts[row * grid->columns + grid->bins[first]];
            int end = starts[grid->bins[last] - grid->bins[first] + 2];
            /* Where the lanes span several rows, their runs of neighbours overlap. */
            for (other = sw_int_max(other, starts[-1]); other < end; other++) {
                __m256 x = own_x - grid->x[other];
                __m256 z = own_z - grid->z[other];
                __m256 distance = x * x + z * z;
                __m256 weight = (reach - distance) / (distance + distance + softening);
                weight = _mm256_max_ps(weight, zero);
                x *= weight;
                z *= weight;
                push_x += x;
                push_z += z;
                blocked -= _mm256_min_ps(x * heading_x + z * heading_z, zero);
            }
        }
        _mm256_storeu_ps(&batch->push_x[i], push_x);
        _mm256_storeu_ps(&batch->push_z[i], push_z);
        _mm256_storeu_ps(&batch->blocked[i], blocked);
    }
}

#endif

sw_crowding *sw_crowding_pick(bool portable)
{
#if defined(__x86_64__)
    if (!portable && __builtin_cpu_supports("avx2")) {
        return crowd_avx2;
    }
#endif
    (void)portable;
    return crowd_portable;
}
