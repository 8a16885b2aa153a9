/* Open ground needs no voxels, so the time of a bake goes by the length of its walls and not by
 * its area. */
#include "sim/nav/bake/bake.h"

/* What rises no more than this above the floor, such as the seam of two slabs, is not in the way.
 */
#define FLUSH 0.01f

enum {
    FEW_TRIANGLES = 4
};

static double plan_area(const sw_nav_shard *shard)
{
    double area = 0;
    for (int i = 0; i < shard->count; i++) {
        const double *a = shard->points[i];
        const double *b = shard->points[(i + 1) % shard->count];
        area += a[2] * b[0] - a[0] * b[2];
    }
    return area / 2;
}

static uint64_t edge_hash(sw_vec3 from, sw_vec3 to)
{
    sw_hash hash = {0};
    SW_HASH(&hash, from.x + 0.0, from.y + 0.0, from.z + 0.0, to.x + 0.0, to.y + 0.0, to.z + 0.0);
    return hash.value;
}

/* Returns a sum for a triangle's edges over a tile. That of an edge's twin cancels it. */
static uint64_t sum_edges(const sw_nav_tile *tile, const sw_nav_triangle *triangle, float cell)
{
    uint64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        sw_vec3 from = triangle->corners[i];
        sw_vec3 to = triangle->corners[(i + 1) % 3];
        sw_nav_triangle edge = {{from, to, to}};
        if (sw_nav_shard_over(tile, &edge, cell, tile->border).count > 0) {
            sum += edge_hash(from, to) - edge_hash(to, from);
        }
    }
    return sum;
}

/* A convex solid lies under its own floor, and so is never in the way of it. */
static bool has_obstacle(const sw_nav_tile *tile)
{
    for (int i = 0; i < tile->count;) {
        int solid = tile->pieces[i].triangle->solid;
        bool floor = false;
        bool rises = false;
        for (; i < tile->count && tile->pieces[i].triangle->solid == solid; i++) {
            floor |= tile->pieces[i].floor;
            rises |= tile->pieces[i].high > tile->low + FLUSH;
        }
        if (rises && !floor) {
            return true;
        }
    }
    return false;
}

bool sw_nav_is_open(const sw_nav_tile *tile, const sw_nav_desc *agent)
{
    if (has_obstacle(tile)) {
        return false;
    }
    uint64_t edges = 0;
    double area = 0;
    for (const sw_nav_piece *piece = tile->pieces; piece < tile->pieces + tile->count; piece++) {
        if (piece->floor) {
            sw_nav_shard shard =
                sw_nav_shard_over(tile, piece->triangle, agent->cell, tile->border);
            area += plan_area(&shard);
            edges += sum_edges(tile, piece->triangle, agent->cell);
        }
    }
    /* Floors with no loose edge cover the square a whole number of times. */
    double side = (double)(tile->cells + 2 * tile->border) * agent->cell;
    return edges == 0 && round(area / (side * side)) == 1;
}

static void add_shard(const sw_nav_tile *tile, const sw_nav_shard *shard, sw_nav_builder *out)
{
    for (int i = shard->count - 1; i >= 0; i--) {
        const double *at = shard->points[i];
        sw_nav_faces_add(
            out,
            sw_v3((float)(tile->origin.x + at[0]), (float)at[1], (float)(tile->origin.z + at[2])),
            -1);
    }
    sw_nav_faces_close(out, 0);
}

/* Returns the tile's square, at the floor's height in each corner. */
static sw_nav_shard find_square(const sw_nav_tile *tile, float cell)
{
    double side = (double)tile->cells * cell;
    sw_nav_shard square = {{{0, 0, 0}, {0, 0, side}, {side, 0, side}, {side, 0, 0}}, 4};
    for (const sw_nav_piece *piece = tile->pieces; piece < tile->pieces + tile->count; piece++) {
        sw_nav_shard shard = sw_nav_shard_over(tile, piece->triangle, cell, 0);
        for (int i = 0; i < shard.count && piece->floor; i++) {
            for (int j = 0; j < square.count; j++) {
                const double *at = shard.points[i];
                double *corner = square.points[j];
                if (fabs(at[0] - corner[0]) + fabs(at[2] - corner[2]) < FLUSH) {
                    corner[1] = at[1];
                }
            }
        }
    }
    return square;
}

/* Returns how far the floor strays from the plane that fits a square's corners, and they from it.
 */
static double find_error(const sw_nav_tile *tile, float cell, const sw_nav_shard *square)
{
    double side = square->points[2][0];
    double a = square->points[0][1];
    double b = square->points[1][1];
    double c = square->points[2][1];
    double d = square->points[3][1];
    double twist = (a - b + c - d) / 4;
    sw_plan slope = {(c + d - a - b) / (2 * side), (b + c - a - d) / (2 * side)};
    double error = 0;
    for (const sw_nav_piece *piece = tile->pieces; piece < tile->pieces + tile->count; piece++) {
        sw_nav_shard shard = sw_nav_shard_over(tile, piece->triangle, cell, 0);
        for (int i = 0; i < shard.count && piece->floor; i++) {
            const double *at = shard.points[i];
            error = sw_nav_max(error, fabs(a - twist + slope.x * at[0] + slope.z * at[2] - at[1]));
        }
    }
    return error + fabs(twist);
}

bool sw_nav_lay_open(const sw_nav_tile *tile, const sw_nav_desc *agent, float error, bool anyhow,
                     sw_nav_builder *out)
{
    sw_nav_shard square = find_square(tile, agent->cell);
    if (find_error(tile, agent->cell, &square) <= error) {
        add_shard(tile, &square, out);
        return true;
    }
    if (tile->floors > FEW_TRIANGLES && !anyhow) {
        return false;
    }
    for (const sw_nav_piece *piece = tile->pieces; piece < tile->pieces + tile->count; piece++) {
        if (piece->floor) {
            sw_nav_shard shard = sw_nav_shard_over(tile, piece->triangle, agent->cell, 0);
            add_shard(tile, &shard, out);
        }
    }
    return true;
}
