/* The vector path gives each lane a member and shows all lanes the same neighbours, one at a time.
 * So each sum is taken in the portable path's order, with only zeros added in between. */
#include "sim/horde/crowding.h"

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
                if (grid->steepness > 0) {
                    float y = grid->y[member] - grid->y[other];
                    float apart = y * y * grid->steepness - reach;
                    distance += apart > 0 ? apart : 0;
                }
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
#define VECTOR_CODE __attribute__((target("avx2")))
#define HAS_VECTORS __builtin_cpu_supports("avx2")
#define LOAD _mm256_loadu_ps
#define STORE _mm256_storeu_ps
#define POSITIVE(value, zero) _mm256_max_ps(value, zero)
#define NEGATIVE(value, zero) _mm256_min_ps(value, zero)
typedef __m256 lanes;
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define VECTOR_CODE
#define HAS_VECTORS true
#define LOAD (lanes) wasm_v128_load
#define STORE(to, value) wasm_v128_store(to, (v128_t)(value))
#define POSITIVE(value, zero) (lanes) wasm_f32x4_pmax((v128_t)(zero), (v128_t)(value))
#define NEGATIVE(value, zero) (lanes) wasm_f32x4_pmin((v128_t)(zero), (v128_t)(value))
typedef float lanes __attribute__((vector_size(16)));
#endif

#if defined(VECTOR_CODE)

/* It is compiled twice, so that one floor does not pay for heights. */
VECTOR_CODE __attribute__((always_inline)) static inline void
crowd_lanes(const sw_grid *grid, sw_batch *batch, bool stacked)
{
    const int width = sizeof(lanes) / sizeof(float);
    const lanes zero = {0};
    const lanes reach = zero + grid->spacing * grid->spacing;
    const lanes softening = SOFTENING * reach;
    for (int i = 0; i < batch->count; i += width) {
        int first = batch->first + i;
        int last = batch->first + sw_int_min(i + width, batch->count) - 1;
        lanes own_x = LOAD(&grid->x[first]);
        lanes own_y = LOAD(&grid->y[first]);
        lanes own_z = LOAD(&grid->z[first]);
        lanes heading_x = LOAD(&batch->heading_x[i]);
        lanes heading_z = LOAD(&batch->heading_z[i]);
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
                    distance += POSITIVE(y * y * grid->steepness - reach, zero);
                }
                lanes weight = (reach - distance) / (distance + distance + softening);
                weight = POSITIVE(weight, zero);
                x *= weight;
                z *= weight;
                push_x += x;
                push_z += z;
                blocked -= NEGATIVE(x * heading_x + z * heading_z, zero);
            }
        }
        STORE(&batch->push_x[i], push_x);
        STORE(&batch->push_z[i], push_z);
        STORE(&batch->blocked[i], blocked);
    }
}

VECTOR_CODE static void crowd_vectors(const sw_grid *grid, sw_batch *batch)
{
    if (grid->steepness > 0) {
        crowd_lanes(grid, batch, true);
    } else {
        crowd_lanes(grid, batch, false);
    }
}

#endif

sw_crowding *sw_crowding_pick(bool portable)
{
#if defined(VECTOR_CODE)
    if (!portable && HAS_VECTORS) {
        return crowd_vectors;
    }
#endif
    (void)portable;
    return crowd_portable;
}
