/* Shrinks a tile's floor by the agent's radius. Recast's own erosion counts whole cells along the
 * axes, which shuts turned doorways. This measures to the triangles themselves, and keeps a cell
 * that is only partly clear wherever a way leads through it. */
#include "sim/nav/bake/bake.h"

#include <algorithm>
#include <vector>

#include <Recast.h>

namespace
{

constexpr int NONE = -1;
/* In cells, from the middle of one: its own corners, and the far corners of the next. */
constexpr double OWN_CORNER = 0.71;
constexpr double NEXT_CORNER = 1.6;
constexpr double CLEAR_MARGIN = 0.49;
constexpr int SAMPLES = 4; /* along each side of a cell that is near the limit */
constexpr int TRIMS = 2;
/* The agent's top is round. These are heights above its shoulders, as shares of the radius. */
constexpr double DOME[] = {0, 0.5, 0.85, 1};

enum class room : unsigned char {
    none,
    tight, /* the agent fits in a part of the cell */
    clear
};

struct span {
    sw_plan middle;
    float height;
    int sides[4]; /* the neighbours, in order around it */
    bool brink;   /* it has a wall or a drop on some side */
    sw_plan wall; /* the nearest point of one */
    double distance = INFINITY;
    room space = room::none;
};

std::vector<span> list_spans(const rcCompactHeightfield &floor)
{
    std::vector<span> spans(floor.spanCount);
    for (int z = 0; z < floor.height; z++) {
        for (int x = 0; x < floor.width; x++) {
            const rcCompactCell &cell = floor.cells[z * floor.width + x];
            for (int i = int(cell.index); i < int(cell.index + cell.count); i++) {
                span &at = spans[i];
                at.middle = {floor.bmin[0] + (x + 0.5) * floor.cs,
                             floor.bmin[2] + (z + 0.5) * floor.cs};
                at.height = floor.bmin[1] + float(floor.spans[i].y) * floor.ch;
                for (int side = 0; side < 4; side++) {
                    int next_x = x + rcGetDirOffsetX(side);
                    int next_z = z + rcGetDirOffsetY(side);
                    int layer = rcGetCon(floor.spans[i], side);
                    bool joined = layer != RC_NOT_CONNECTED;
                    at.sides[side] =
                        joined ? int(floor.cells[next_z * floor.width + next_x].index) + layer
                               : NONE;
                    if (!joined && floor.areas[i] != RC_NULL_AREA &&
                        std::min(next_x, next_z) >= 0 && std::max(next_x, next_z) < floor.width) {
                        at.brink = true;
                        at.wall = {at.middle.x + rcGetDirOffsetX(side) * floor.cs / 2.0,
                                   at.middle.z + rcGetDirOffsetY(side) * floor.cs / 2.0};
                    }
                }
            }
        }
    }
    return spans;
}

/* Returns the way, seen from above, from `from` to the nearest point of a triangle that lies
 * between two heights. */
sw_plan way_to(const sw_nav_triangle *triangle, sw_plan from, double low, double high)
{
    sw_nav_shard shard = sw_nav_shard_of(triangle, from);
    sw_nav_shard_cut(&shard, 1, low, high);
    sw_plan best = {INFINITY, 0};
    for (int i = 0; i < shard.count; i++) {
        const double *a = shard.points[i];
        const double *b = shard.points[(i + 1) % shard.count];
        sw_plan way = sw_plan_nearest({a[0], a[2]}, {b[0], b[2]}, {0, 0});
        best = sw_plan_dot(way, way) < sw_plan_dot(best, best) ? way : best;
    }
    return best;
}

bool is_near(const sw_nav_triangle *triangle, sw_plan point, double reach)
{
    const sw_vec3 *at = triangle->corners;
    return std::min({at[0].x, at[1].x, at[2].x}) <= point.x + reach &&
           std::max({at[0].x, at[1].x, at[2].x}) >= point.x - reach &&
           std::min({at[0].z, at[1].z, at[2].z}) <= point.z + reach &&
           std::max({at[0].z, at[1].z, at[2].z}) >= point.z - reach;
}

/* Moves a brink's wall from the side of its cell to where the thing in the way really is. What only
 * the agent's round top meets counts as that much farther. At a drop there is no such thing. */
void find_wall(const sw_nav_tile &tile, const sw_nav_desc &agent, const rcCompactHeightfield &floor,
               span &at)
{
    sw_plan from = sw_plan_along(tile.origin, at.middle, 1);
    double knees = at.height + floor.walkableClimb * floor.ch;
    double head = at.height + floor.walkableHeight * floor.ch;
    double dome = std::min(double(agent.radius), head - knees);
    double nearest = INFINITY;
    sw_plan wall = {};
    bool adjacent = false;
    for (const sw_nav_piece *piece = tile.pieces; piece < tile.pieces + tile.count; piece++) {
        if (piece->high < knees || piece->low > head ||
            !is_near(piece->triangle, from, std::min(nearest, dome) + NEXT_CORNER * floor.cs)) {
            continue;
        }
        for (double share : DOME) {
            sw_plan way = way_to(piece->triangle, from, knees, head - dome * (1 - share));
            double length = sw_plan_length(way);
            double distance = length + dome * (1 - sqrt(1 - share * share));
            adjacent |= length <= NEXT_CORNER * floor.cs;
            if (distance < nearest && length > 0) {
                nearest = distance;
                wall = sw_plan_along(at.middle, way, distance / length);
            }
        }
    }
    at.wall = adjacent && nearest < INFINITY ? wall : at.wall;
}

/* Hands each brink's wall on over the floor, to the cells that have none nearer. */
void spread_walls(std::vector<span> &spans, double reach)
{
    std::vector<int> queue;
    for (int i = 0; i < int(spans.size()); i++) {
        if (spans[i].brink) {
            spans[i].distance = sw_plan_distance(spans[i].middle, spans[i].wall);
            queue.push_back(i);
        }
    }
    for (size_t done = 0; done < queue.size(); done++) {
        const span &from = spans[queue[done]];
        for (int side : from.sides) {
            if (side == NONE || spans[side].brink) {
                continue;
            }
            double distance = sw_plan_distance(spans[side].middle, from.wall);
            if (distance < std::min(spans[side].distance, reach)) {
                spans[side].distance = distance;
                spans[side].wall = from.wall;
                queue.push_back(side);
            }
        }
    }
}

/* The eight cells around one, in order. Those at even places share a side with it. */
struct ring {
    int cells[8];
};

ring ring_of(const std::vector<span> &spans, const span &at)
{
    ring around = {};
    for (int side = 0; side < 4; side++) {
        int next = at.sides[side];
        around.cells[2 * side] = next;
        around.cells[2 * side + 1] = next == NONE ? NONE : spans[next].sides[(side + 1) % 4];
    }
    return around;
}

/* Returns whether some point of a cell is clear of all the walls that it and its neighbours know.
 */
bool fits_somewhere(const std::vector<span> &spans, const span &at, double radius, double cell)
{
    ring around = ring_of(spans, at);
    double least = radius - OWN_CORNER * cell / SAMPLES;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int row = i / SAMPLES;
        sw_plan offset = {(i % SAMPLES + 0.5) / SAMPLES - 0.5, (row + 0.5) / SAMPLES - 0.5};
        sw_plan point = sw_plan_along(at.middle, offset, cell);
        auto clears = [&](int other) {
            return other == NONE || spans[other].distance == INFINITY ||
                   sw_plan_distance(point, spans[other].wall) >= least;
        };
        if (sw_plan_distance(point, at.wall) >= least &&
            std::all_of(around.cells, around.cells + 8, clears)) {
            return true;
        }
    }
    return false;
}

room room_in(const std::vector<span> &spans, const span &at, double radius, double cell)
{
    if (at.brink || at.distance < radius - OWN_CORNER * cell) {
        return room::none;
    }
    if (at.distance >= radius + CLEAR_MARGIN * cell) {
        return room::clear;
    }
    return at.distance >= radius || fits_somewhere(spans, at, radius, cell) ? room::tight
                                                                            : room::none;
}

/* Returns whether every way through a cell can go round it, by one run of clear cells. That still
 * holds when all such cells are taken at once. */
bool is_fringe(const std::vector<span> &spans, const span &at)
{
    ring around = ring_of(spans, at);
    auto has = [&](int place, room space) {
        int cell = around.cells[place % 8];
        return cell != NONE && spans[cell].space == space;
    };
    int runs = 0;
    for (int i = 0; i < 8; i++) {
        runs += has(i, room::clear) && !has(i + 1, room::clear);
        if (i % 2 == 0 && has(i, room::tight) && !has(i + 1, room::clear) &&
            !has(i + 7, room::clear)) {
            return false;
        }
    }
    return runs == 1;
}

void trim_fringe(std::vector<span> &spans)
{
    std::vector<span *> fringe;
    for (span &at : spans) {
        if (at.space == room::tight && is_fringe(spans, at)) {
            fringe.push_back(&at);
        }
    }
    for (span *at : fringe) {
        at->space = room::none;
    }
}

} // namespace

void sw_recast_erode(const sw_nav_tile &tile, const sw_nav_desc &agent, rcCompactHeightfield &floor)
{
    std::vector<span> spans = list_spans(floor);
    for (span &at : spans) {
        if (at.brink) {
            find_wall(tile, agent, floor, at);
        }
    }
    spread_walls(spans, agent.radius + 2 * floor.cs);
    for (span &at : spans) {
        at.space = room_in(spans, at, agent.radius, floor.cs);
    }
    for (int i = 0; i < TRIMS; i++) {
        trim_fringe(spans);
    }
    for (int i = 0; i < floor.spanCount; i++) {
        floor.areas[i] = spans[i].space == room::none ? RC_NULL_AREA : floor.areas[i];
    }
}
