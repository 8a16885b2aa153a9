/* Divides a level into storeys, and each storey into ever smaller squares, until a square is open
 * or small enough for voxels. The size of a voxel therefore never depends on that of the level. */
#include "sim/nav/bake/bake.h"

#include <stdlib.h>

/* The voxels of all tiles together: more than 2 km by 2 km of clutter at the default cell. */
#define MOST_COLUMNS 1e9

/* How far the mesh may float above open ground, or sink into it. On wide ground it is more, or the
 * mesh would have too many corners. */
#define LEAST_ERROR 0.15f
#define MOST_ERROR 0.4f
#define ERROR_A_METRE 2e-4f

/* Sides of tiles, in cells. */
enum {
    SMALLEST_TILE = 32,
    LARGEST_VOXEL_TILE = 256,
    LARGEST_OPEN_TILE = 2048, /* its face gets a corner for each of its neighbours' */
    SMALLEST_OPEN_TILE = 8
};

typedef struct tiler {
    const sw_nav_desc *agent;
    sw_nav_builder *out;
    float error;
    sw_nav_tile *jobs; /* to bake by voxels */
    int job_count, job_capacity;
    double columns;
} tiler;

static bool is_too_much(const tiler *self)
{
    return self->columns > MOST_COLUMNS || self->out->faces.corner_count > SW_NAV_MAX_CORNERS;
}

/* Keeps those of a tile's pieces that pass over it, with their heights there. */
static void narrow(sw_arena *arena, sw_nav_tile *tile, float cell)
{
    const sw_nav_tile all = *tile;
    tile->pieces = SW_ARRAY(arena, sw_nav_piece, all.count);
    tile->count = tile->floors = 0;
    for (int i = 0; i < all.count; i++) {
        sw_nav_piece piece = {all.pieces[i].triangle, INFINITY, -INFINITY, all.pieces[i].floor};
        sw_nav_shard shard = sw_nav_shard_over(tile, piece.triangle, cell, tile->border);
        for (int j = 0; j < shard.count; j++) {
            piece.low = glm_min(piece.low, (float)shard.points[j][1]);
            piece.high = glm_max(piece.high, (float)shard.points[j][1]);
        }
        if (shard.count > 0) {
            tile->pieces[tile->count++] = piece;
            tile->floors += piece.floor;
        }
    }
}

static sw_nav_tile quarter(sw_arena *arena, const sw_nav_tile *tile, int index, float cell)
{
    sw_nav_tile part = *tile;
    part.cells /= 2;
    sw_plan corner = {index & 1, index >> 1};
    part.origin = sw_plan_along(tile->origin, corner, (double)part.cells * cell);
    narrow(arena, &part, cell);
    return part;
}

static int compare_lows(const void *left, const void *right)
{
    const sw_nav_piece *a = left;
    const sw_nav_piece *b = right;
    return (a->low > b->low) - (a->low < b->low);
}

/* Returns a tile with only the floors from `low` to `high`, and the solids that reach from those up
 * to `headroom` above them. */
static sw_nav_tile storey(sw_arena *arena, const sw_nav_tile *tile, float low, float high,
                          float headroom)
{
    sw_nav_tile part = {tile->origin, tile->cells, tile->border, low, high};
    part.pieces = SW_ARRAY(arena, sw_nav_piece, tile->count);
    for (int i = 0; i < tile->count;) {
        int kept = part.count;
        int solid = tile->pieces[i].triangle->solid;
        bool above = false;
        bool below = false;
        for (; i < tile->count && tile->pieces[i].triangle->solid == solid; i++) {
            sw_nav_piece piece = tile->pieces[i];
            above |= piece.high >= low;
            below |= piece.low <= high + headroom;
            piece.floor &= piece.low >= low && piece.low <= high;
            part.pieces[part.count++] = piece;
            part.floors += piece.floor;
        }
        part.count = above && below ? part.count : kept;
    }
    return part;
}

/* Returns a tile's storeys, the lowest first. */
static sw_nav_tile *find_storeys(sw_arena *arena, const sw_nav_tile *tile, float headroom,
                                 int *count)
{
    sw_nav_piece *floors = SW_ARRAY(arena, sw_nav_piece, tile->count);
    int floor_count = 0;
    for (int i = 0; i < tile->count; i++) {
        if (tile->pieces[i].floor) {
            floors[floor_count++] = tile->pieces[i];
        }
    }
    qsort(floors, (size_t)floor_count, sizeof *floors, compare_lows);
    sw_nav_tile *storeys = NULL;
    int capacity = 0;
    *count = 0;
    for (int i = 0; i < floor_count;) {
        float low = floors[i].low;
        float high = low;
        for (; i < floor_count && floors[i].low <= high + headroom; i++) {
            high = glm_max(high, floors[i].high);
        }
        SW_APPEND(arena, storeys, *count, capacity, storey(arena, tile, low, high, headroom));
    }
    return storeys;
}

static void lay_open(tiler *self, const sw_nav_tile *tile)
{
    bool smallest = tile->cells <= SMALLEST_OPEN_TILE;
    if (is_too_much(self) ||
        (tile->cells <= LARGEST_OPEN_TILE &&
         sw_nav_lay_open(tile, self->agent, self->error, smallest, self->out))) {
        return;
    }
    sw_nav_tile bare = *tile;
    bare.border = 0;
    for (int i = 0; i < 4; i++) {
        sw_arena *scratch = sw_arena_create(NULL);
        sw_nav_tile part = quarter(scratch, &bare, i, self->agent->cell);
        lay_open(self, &part);
        sw_arena_destroy(scratch);
    }
}

static void add_job(tiler *self, sw_nav_tile tile)
{
    sw_arena *arena = self->out->arena;
    tile.pieces = sw_arena_copy(arena, tile.pieces, tile.count * sizeof *tile.pieces);
    SW_APPEND(arena, self->jobs, self->job_count, self->job_capacity, tile);
    double side = tile.cells + 2 * tile.border;
    self->columns += side * side;
}

static void divide(tiler *self, sw_arena *arena, const sw_nav_tile *tile);

/* Returns whether a storey is better baked whole than in quarters, each with a border. */
static bool is_worth_voxels(tiler *self, const sw_nav_tile *tile, const sw_nav_tile quarters[4])
{
    if (tile->cells <= sw_int_max(SMALLEST_TILE, 4 * tile->border)) {
        return true;
    }
    bool cluttered = tile->cells <= LARGEST_VOXEL_TILE;
    for (int i = 0; i < 4 && cluttered; i++) {
        cluttered = quarters[i].floors > 0 && !sw_nav_is_open(&quarters[i], self->agent);
    }
    return cluttered;
}

static void bake_storey(tiler *self, const sw_nav_tile *tile)
{
    if (sw_nav_is_open(tile, self->agent)) {
        lay_open(self, tile);
        return;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    sw_nav_tile quarters[4];
    for (int i = 0; i < 4; i++) {
        quarters[i] = quarter(scratch, tile, i, self->agent->cell);
    }
    if (is_worth_voxels(self, tile, quarters)) {
        add_job(self, *tile);
    } else {
        for (int i = 0; i < 4; i++) {
            divide(self, scratch, &quarters[i]);
        }
    }
    sw_arena_destroy(scratch);
}

static void divide(tiler *self, sw_arena *arena, const sw_nav_tile *tile)
{
    int count = 0;
    float headroom = fmaxf(self->agent->height, self->agent->climb);
    const sw_nav_tile *storeys = find_storeys(arena, tile, headroom, &count);
    for (int i = 0; i < count && !is_too_much(self); i++) {
        bake_storey(self, &storeys[i]);
    }
}

/* Returns one tile that holds every floor. Walls at round distances fall in the middle of a cell.
 */
static sw_nav_tile whole_level(sw_arena *arena, const sw_nav_triangle *triangles, int count,
                               sw_aabb bounds, const sw_nav_desc *agent)
{
    double cell = agent->cell;
    sw_nav_tile tile = {.cells = SMALLEST_TILE,
                        .border = (int)ceil(agent->radius / cell) + SW_NAV_SPARE_CELLS,
                        .pieces = SW_ARRAY(arena, sw_nav_piece, count),
                        .count = count};
    for (int i = 0; i < count; i++) {
        tile.pieces[i] = (sw_nav_piece){&triangles[i], .floor = triangles[i].floor};
    }
    tile.origin = (sw_plan){(round(bounds.min.x / cell) - 0.5) * cell,
                            (round(bounds.min.z / cell) - 0.5) * cell};
    while (tile.cells * cell < fmax(bounds.max.x - tile.origin.x, bounds.max.z - tile.origin.z)) {
        tile.cells *= 2;
    }
    narrow(arena, &tile, agent->cell);
    return tile;
}

bool sw_nav_bake_tiles(const sw_nav_triangle *triangles, int count, sw_aabb bounds,
                       const sw_nav_desc *agent, sw_nav_builder *out, sw_error *error)
{
    sw_nav_tile level = whole_level(out->arena, triangles, count, bounds, agent);
    float width = fmaxf(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
    tiler self = {agent, out, glm_clamp(width * ERROR_A_METRE, LEAST_ERROR, MOST_ERROR)};
    divide(&self, out->arena, &level);
    bool held = true;
    for (int i = self.job_count - 1; i >= 0 && held && !is_too_much(&self); i--) {
        held = sw_recast_bake(&self.jobs[i], agent, out);
    }
    return (held && !is_too_much(&self)) ||
           sw_error_set(error,
                        "it is too much to bake in cells of %.2g m; use larger cells or simpler "
                        "colliders, or set `solid` to 0 on far scenery",
                        agent->cell);
}
