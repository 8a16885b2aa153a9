/* Cuts triangles down to tiles and to bands of height. */
#include "sim/nav/bake/bake.h"

#include <string.h>

sw_nav_shard sw_nav_shard_of(const sw_nav_triangle *triangle, sw_plan origin)
{
    sw_nav_shard shard;
    shard.count = 3;
    for (int i = 0; i < shard.count; i++) {
        shard.points[i][0] = triangle->corners[i].x - origin.x;
        shard.points[i][1] = triangle->corners[i].y;
        shard.points[i][2] = triangle->corners[i].z - origin.z;
    }
    return shard;
}

/* Keeps the part on the side of `bound` that `sign` points to. */
static void cut(sw_nav_shard *shard, int axis, double bound, double sign)
{
    bool whole = true;
    for (int i = 0; i < shard->count; i++) {
        whole &= (shard->points[i][axis] - bound) * sign >= 0;
    }
    if (whole) {
        return;
    }
    const sw_nav_shard old = *shard;
    shard->count = 0;
    for (int i = 0; i < old.count; i++) {
        const double *a = old.points[i];
        const double *b = old.points[(i + 1) % old.count];
        double from = (a[axis] - bound) * sign;
        double to = (b[axis] - bound) * sign;
        if (from >= 0 && shard->count < SW_COUNT(shard->points)) {
            memcpy(shard->points[shard->count++], a, sizeof old.points[i]);
        }
        if (from * to < 0 && shard->count < SW_COUNT(shard->points)) {
            double *crossing = shard->points[shard->count++];
            for (int j = 0; j < 3; j++) {
                crossing[j] = a[j] + (b[j] - a[j]) * from / (from - to);
            }
            crossing[axis] = bound;
        }
    }
}

void sw_nav_shard_cut(sw_nav_shard *shard, int axis, double low, double high)
{
    cut(shard, axis, low, 1);
    cut(shard, axis, high, -1);
}

sw_nav_shard sw_nav_shard_over(const sw_nav_tile *tile, const sw_nav_triangle *triangle, float cell,
                               int border)
{
    sw_nav_shard shard = sw_nav_shard_of(triangle, tile->origin);
    for (int axis = 0; axis < 3; axis += 2) {
        sw_nav_shard_cut(&shard, axis, (double)-border * cell,
                         (double)(tile->cells + border) * cell);
    }
    return shard;
}
