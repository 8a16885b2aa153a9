/* What the baker's files share. Ground is cut into square tiles: an open one is laid from its
 * triangles, and one with something in the way goes through Recast, which is C++. */
#ifndef SIM_NAV_BAKE_H
#define SIM_NAV_BAKE_H

#include <swarf/nav.h>

SW_BEGIN

#include "sim/nav/faces.h"

enum {
    /* Cells around a tile that its voxels take in, besides the agent's radius. */
    SW_NAV_SPARE_CELLS = 5
};

/* A face of something solid, counter-clockwise seen from outside. */
typedef struct sw_nav_triangle {
    sw_vec3 corners[3];
    int solid;  /* the same for the faces of one convex solid, which follow one another */
    bool hull;  /* that solid is filled, so nobody can stand inside it */
    bool floor; /* it can be walked on */
} sw_nav_triangle;

/* A triangle where it passes over a tile. */
typedef struct sw_nav_piece {
    const sw_nav_triangle *triangle;
    float low, high;
    bool floor; /* of the storey that is being baked */
} sw_nav_piece;

/* One storey of a square of ground: floors with no headroom between their heights, and what else
 * comes near enough to matter. */
typedef struct sw_nav_tile {
    sw_plan origin;
    int cells;       /* along a side */
    int border;      /* cells beyond each side that the pieces cover */
    float low, high; /* of the floors */
    sw_nav_piece *pieces;
    int count, floors;
} sw_nav_tile;

/* What is left of a triangle after cuts along the axes. */
typedef struct sw_nav_shard {
    double points[9][3];
    int count;
} sw_nav_shard;

/* Returns a triangle as a shard, measured from `origin`. */
sw_nav_shard sw_nav_shard_of(const sw_nav_triangle *triangle, sw_plan origin);

/* Keeps the part between two values along an axis. */
void sw_nav_shard_cut(sw_nav_shard *shard, int axis, double low, double high);

/* Returns the part of a triangle over a tile and `border` more cells, measured from its origin. */
sw_nav_shard sw_nav_shard_over(const sw_nav_tile *tile, const sw_nav_triangle *triangle, float cell,
                               int border);

/* Adds the floors among triangles to `out`. `agent` has every default filled in. */
bool sw_nav_bake_tiles(const sw_nav_triangle *triangles, int count, sw_aabb bounds,
                       const sw_nav_desc *agent, sw_nav_builder *out, sw_error *error);

/* Returns whether a tile and its border are one sheet of floor with nothing in the way. */
bool sw_nav_is_open(const sw_nav_tile *tile, const sw_nav_desc *agent);

/* Adds an open tile as one face if that strays from it by at most `error`, or as its triangles if
 * they are few or `anyhow` is set. Returns whether it did. */
bool sw_nav_lay_open(const sw_nav_tile *tile, const sw_nav_desc *agent, float error, bool anyhow,
                     sw_nav_builder *out);

/* Adds a tile's floor by way of voxels. Returns false if it is more than Recast can hold. */
bool sw_recast_bake(const sw_nav_tile *tile, const sw_nav_desc *agent, sw_nav_builder *out);

SW_END

#ifdef __cplusplus
struct rcCompactHeightfield;

/* Takes from a tile's floor the cells that are too near a wall or a drop. */
void sw_recast_erode(const sw_nav_tile &tile, const sw_nav_desc &agent,
                     rcCompactHeightfield &floor);
#endif

#endif
