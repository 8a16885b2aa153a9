/* Finds places on the mesh: near a point, or along a ray. */
#include "sim/nav/mesh.h"

#define RAY_LENGTH 60.0f
#define RAY_STEP 0.1f
#define MOST_RAY_HITS 4

/* A floor within this height of a point is not passed over for a nearer one to the side. */
#define HEIGHT_SLACK 0.5
/* Between floors that are both within the slack, the nearer still wins. */
#define HEIGHT_WEIGHT 1e-4
/* How far walkers keep from walls, in tolerances. */
#define SKIN 4
/* Widens triangles for rays, as a share of their size, so that none slips through a seam. */
#define SEAM 1e-4f

enum {
    MOST_SQUARES_ACROSS = 2048,
    MOST_SQUARES_A_POLYGON = 32 /* on average */
};

typedef struct squares {
    int left, right, near, far; /* inclusive */
} squares;

static int square_at(double offset, double size, int count)
{
    return (int)sw_nav_max(0, sw_nav_min(offset / size, count - 1));
}

static squares squares_under(const sw_nav *nav, sw_aabb box)
{
    const sw_nav_grid *grid = &nav->grid;
    sw_plan low = sw_plan_sub(sw_plan_of(box.min), sw_plan_of(nav->bounds.min));
    sw_plan high = sw_plan_sub(sw_plan_of(box.max), sw_plan_of(nav->bounds.min));
    return (squares){
        square_at(low.x, grid->size, grid->width),
        square_at(high.x, grid->size, grid->width),
        square_at(low.z, grid->size, grid->depth),
        square_at(high.z, grid->size, grid->depth),
    };
}

/* Sets the size of the squares, and returns how many entries the grid then needs. */
static int64_t size_grid(sw_nav *nav, double size)
{
    sw_plan extent = sw_plan_sub(sw_plan_of(nav->bounds.max), sw_plan_of(nav->bounds.min));
    nav->grid = (sw_nav_grid){size, (int)(extent.x / size) + 1, (int)(extent.z / size) + 1};
    int64_t entries = 0;
    for (int i = 0; i < nav->polygon_count; i++) {
        squares range = squares_under(nav, nav->polygons[i].bounds);
        entries += (int64_t)(range.right - range.left + 1) * (range.far - range.near + 1);
    }
    return entries;
}

void sw_nav_build_grid(sw_nav *nav, sw_arena *arena)
{
    sw_plan extent = sw_plan_sub(sw_plan_of(nav->bounds.max), sw_plan_of(nav->bounds.min));
    double size = sw_nav_max(sqrt(extent.x * extent.z / nav->polygon_count),
                             sw_nav_max(extent.x, extent.z) / MOST_SQUARES_ACROSS);
    int64_t entries = size_grid(nav, size);
    while (entries > (int64_t)MOST_SQUARES_A_POLYGON * nav->polygon_count) {
        entries = size_grid(nav, 2 * nav->grid.size);
    }
    sw_nav_grid *grid = &nav->grid;
    int count = grid->width * grid->depth;
    grid->starts = SW_ARRAY(arena, int, count + 1);
    grid->polygons = SW_ARRAY(arena, int, entries);
    /* A counting sort: the first pass finds where each list ends, and the second fills it back. */
    for (int pass = 0; pass < 2; pass++) {
        for (int i = nav->polygon_count - 1; i >= 0; i--) {
            squares range = squares_under(nav, nav->polygons[i].bounds);
            for (int z = range.near; z <= range.far; z++) {
                for (int x = range.left; x <= range.right; x++) {
                    int *start = &grid->starts[z * grid->width + x];
                    if (pass == 0) {
                        ++*start;
                    } else {
                        grid->polygons[--*start] = i;
                    }
                }
            }
        }
        for (int i = 0; pass == 0 && i < count; i++) {
            grid->starts[i + 1] += grid->starts[i];
        }
    }
}

/* A polygon need not be flat, so this uses the triangle of its fan that holds the point best. */
static float height_at(const sw_nav *nav, const sw_nav_polygon *polygon, sw_plan point)
{
    const sw_nav_edge *edges = &nav->edges[polygon->first];
    double low = polygon->bounds.min.y;
    double high = polygon->bounds.max.y;
    double height = low;
    double best = -INFINITY;
    sw_plan origin = sw_plan_of(edges[0].point);
    sw_plan offset = sw_plan_sub(point, origin);
    for (int i = 1; i + 1 < polygon->count && low < high && best < 0; i++) {
        sw_plan a = sw_plan_sub(sw_plan_of(edges[i].point), origin);
        sw_plan b = sw_plan_sub(sw_plan_of(edges[i + 1].point), origin);
        double area = sw_plan_cross(a, b);
        if (area <= 0) {
            continue;
        }
        double u = sw_plan_cross(offset, b) / area;
        double v = sw_plan_cross(a, offset) / area;
        double fit = sw_nav_min(sw_nav_min(u, v), 1 - u - v);
        if (fit > best) {
            best = fit;
            height =
                (1 - u - v) * edges[0].point.y + u * edges[i].point.y + v * edges[i + 1].point.y;
        }
    }
    return (float)sw_nav_max(low, sw_nav_min(height, high));
}

/* Counts crossings rather than trust convexity, because rounding dents straight sides. */
static bool contains(const sw_nav *nav, const sw_nav_polygon *polygon, sw_plan point)
{
    bool inside = false;
    sw_plan tail = sw_plan_sub(sw_nav_tail(nav, polygon->first + polygon->count - 1), point);
    for (int i = polygon->first; i < polygon->first + polygon->count; i++) {
        sw_plan head = sw_plan_sub(sw_nav_tail(nav, i), point);
        bool rises = head.z > 0;
        inside ^= ((tail.z > 0) != rises) & ((sw_plan_cross(tail, head) > 0) == rises);
        tail = head;
    }
    return inside;
}

sw_nav_spot sw_nav_clamp(const sw_nav *nav, int polygon, sw_plan point)
{
    const sw_nav_polygon *shape = &nav->polygons[polygon];
    sw_plan nearest = point;
    double best = contains(nav, shape, point) ? 0 : INFINITY;
    for (int i = shape->first; i < shape->first + shape->count && best > 0; i++) {
        sw_plan candidate = sw_plan_nearest(sw_nav_tail(nav, i), sw_nav_head(nav, i), point);
        sw_plan off = sw_plan_sub(candidate, point);
        if (sw_plan_dot(off, off) < best) {
            best = sw_plan_dot(off, off);
            nearest = candidate;
        }
    }
    return (sw_nav_spot){polygon, nearest, height_at(nav, shape, nearest)};
}

typedef struct nearest_search {
    sw_vec3 point;
    bool flooded; /* only islands that are flooded count */
    sw_nav_spot spot;
    double score; /* about the square of its distance */
} nearest_search;

static double outside(float value, float low, float high)
{
    return sw_nav_max(0, sw_nav_max((double)low - value, (double)value - high));
}

static double score_of(sw_plan aside, double height)
{
    double excess = sw_nav_max(0, height - HEIGHT_SLACK);
    return sw_plan_dot(aside, aside) + excess * excess + HEIGHT_WEIGHT * height * height;
}

static void search_square(const sw_nav *nav, nearest_search *search, int x, int z)
{
    const int *start = &nav->grid.starts[z * nav->grid.width + x];
    sw_vec3 point = search->point;
    for (int i = start[0]; i < start[1] && search->score > 0; i++) {
        const sw_nav_polygon *polygon = &nav->polygons[nav->grid.polygons[i]];
        const sw_aabb *box = &polygon->bounds;
        sw_plan aside = {outside(point.x, box->min.x, box->max.x),
                         outside(point.z, box->min.z, box->max.z)};
        if (polygon->island < 0 ||
            (search->flooded && nav->flood->stamps[polygon->island] != nav->flood->stamp) ||
            score_of(aside, outside(point.y, box->min.y, box->max.y)) >= search->score) {
            continue;
        }
        sw_nav_spot spot = sw_nav_clamp(nav, nav->grid.polygons[i], sw_plan_of(point));
        double score =
            score_of(sw_plan_sub(spot.at, sw_plan_of(point)), fabs((double)spot.height - point.y));
        if (score < search->score) {
            search->score = score;
            search->spot = spot;
        }
    }
}

static sw_nav_spot locate(const sw_nav *nav, sw_vec3 point, bool flooded)
{
    nearest_search search = {point, flooded, {-1, sw_plan_of(point), point.y}, INFINITY};
    if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z)) {
        return search.spot;
    }
    const sw_nav_grid *grid = &nav->grid;
    squares home = squares_under(nav, (sw_aabb){point, point});
    sw_plan within = sw_plan_sub(sw_plan_of(point), sw_plan_of(nav->bounds.min));
    within = sw_plan_along(within, (sw_plan){home.left, home.near}, -grid->size);
    double clear = sw_nav_max(0, sw_nav_min(sw_nav_min(within.x, grid->size - within.x),
                                            sw_nav_min(within.z, grid->size - within.z)));
    for (int ring = 0; ring < sw_int_max(grid->width, grid->depth); ring++) {
        int far = sw_int_min(home.near + ring, grid->depth - 1);
        for (int z = sw_int_max(home.near - ring, 0); z <= far; z++) {
            int stride = z == home.near - ring || z == home.near + ring ? 1 : 2 * ring;
            for (int x = home.left - ring; x <= home.left + ring; x += stride) {
                if (x >= 0 && x < grid->width) {
                    search_square(nav, &search, x, z);
                }
            }
        }
        if (search.score <= clear * clear) {
            break;
        }
        clear += grid->size;
    }
    return search.spot;
}

sw_nav_spot sw_nav_locate(const sw_nav *nav, sw_vec3 point)
{
    return locate(nav, point, false);
}

sw_plan sw_nav_inset(const sw_nav *nav, sw_nav_spot spot, double distance)
{
    const sw_nav_polygon *polygon = &nav->polygons[spot.polygon];
    sw_plan inward = {0};
    for (int i = polygon->first; i < polygon->first + polygon->count; i++) {
        inward =
            sw_plan_along(inward, sw_plan_sub(sw_nav_tail(nav, i), spot.at), 1.0 / polygon->count);
    }
    return sw_plan_along(spot.at, inward, distance / sw_nav_max(sw_plan_length(inward), distance));
}

sw_vec3 sw_nav_settle(const sw_nav *nav, sw_nav_spot spot)
{
    if (spot.polygon < 0) {
        return sw_nav_spot_point(spot);
    }
    const sw_nav_polygon *polygon = &nav->polygons[spot.polygon];
    double skin = SKIN * nav->tolerance;
    for (int i = polygon->first; i < polygon->first + polygon->count; i++) {
        const sw_nav_fan *fan = &nav->fans[nav->edges[i].fan];
        if (nav->edges[fan->first].twin < 0 &&
            sw_plan_distance(spot.at, sw_nav_tail(nav, i)) < skin / 2) {
            spot.at = sw_nav_inset(nav, spot, skin);
        }
    }
    for (int i = polygon->first; i < polygon->first + polygon->count; i++) {
        if (nav->edges[i].twin >= 0) {
            continue;
        }
        sw_plan tail = sw_nav_tail(nav, i);
        sw_plan along = sw_plan_sub(sw_nav_head(nav, i), tail);
        double gap = sw_plan_distance(spot.at, sw_plan_nearest(tail, sw_nav_head(nav, i), spot.at));
        if (gap < skin / 2) {
            sw_plan inward = {-along.z, along.x};
            sw_plan clear = sw_plan_along(spot.at, inward, (skin - gap) / sw_plan_length(along));
            spot = sw_nav_clamp(nav, spot.polygon, clear);
        }
    }
    return sw_nav_spot_point(spot);
}

sw_vec3 sw_nav_nearest(const sw_nav *nav, sw_vec3 point)
{
    return sw_nav_settle(nav, sw_nav_locate(nav, point));
}

sw_vec3 sw_nav_approach(const sw_nav *nav, sw_vec3 from, sw_vec3 point, bool walks_only)
{
    sw_nav_spot start = sw_nav_locate(nav, from);
    if (start.polygon < 0) {
        return from;
    }
    sw_nav_flood_islands(nav, start.polygon, -1, walks_only);
    sw_nav_spot spot = locate(nav, point, true);
    return sw_nav_settle(nav, spot.polygon < 0 ? start : spot);
}

sw_vec3 sw_nav_nearest_reachable(const sw_nav *nav, sw_vec3 from, sw_vec3 point)
{
    return sw_nav_approach(nav, from, point, false);
}

bool sw_nav_connected(const sw_nav *nav, sw_vec3 from, sw_vec3 to)
{
    int a = sw_nav_locate(nav, from).polygon;
    int b = sw_nav_locate(nav, to).polygon;
    return a >= 0 && b >= 0 && sw_nav_flood_islands(nav, a, b, false);
}

/* Returns how far along a ray it meets a polygon, or infinity. */
static float meet_polygon(const sw_nav *nav, const sw_nav_polygon *polygon, sw_vec3 origin,
                          sw_vec3 direction)
{
    const sw_nav_edge *edges = &nav->edges[polygon->first];
    sw_vec3 offset = glms_vec3_sub(origin, edges[0].point);
    for (int i = 1; i + 1 < polygon->count && polygon->island >= 0; i++) {
        sw_vec3 a = glms_vec3_sub(edges[i].point, edges[0].point);
        sw_vec3 b = glms_vec3_sub(edges[i + 1].point, edges[0].point);
        sw_vec3 normal = glms_vec3_cross(a, b);
        float facing = glms_vec3_dot(normal, direction);
        if (facing == 0) {
            continue;
        }
        sw_vec3 swept = glms_vec3_cross(direction, offset);
        float u = glms_vec3_dot(swept, b) / facing;
        float v = -glms_vec3_dot(swept, a) / facing;
        float distance = -glms_vec3_dot(normal, offset) / facing;
        if (u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM && distance >= 0) {
            return distance;
        }
    }
    return INFINITY;
}

/* Finds the stretch of a ray that is near the mesh's bounds. */
static bool clip_ray(const sw_nav *nav, sw_vec3 origin, sw_vec3 direction, sw_aabb *stretch)
{
    const float margin = 0.1f;
    float enter = 0;
    float leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float low = nav->bounds.min.raw[axis] - margin - origin.raw[axis];
        float high = nav->bounds.max.raw[axis] + margin - origin.raw[axis];
        if (direction.raw[axis] != 0) {
            enter = fmaxf(enter, fminf(low / direction.raw[axis], high / direction.raw[axis]));
            leave = fminf(leave, fmaxf(low / direction.raw[axis], high / direction.raw[axis]));
        }
    }
    stretch->min = stretch->max = sw_vec3_along(origin, direction, enter);
    sw_aabb_add(stretch, sw_vec3_along(origin, direction, leave));
    return enter <= leave && isfinite(leave);
}

bool sw_nav_cast(const sw_nav *nav, sw_vec3 origin, sw_vec3 direction, sw_vec3 *hit)
{
    sw_aabb stretch;
    if (!clip_ray(nav, origin, direction, &stretch)) {
        return false;
    }
    const sw_nav_grid *grid = &nav->grid;
    squares range = squares_under(nav, stretch);
    float nearest = INFINITY;
    int met = -1;
    for (int z = range.near; z <= range.far; z++) {
        const int *row = &grid->starts[z * grid->width];
        for (int i = row[range.left]; i < row[range.right + 1]; i++) {
            float distance =
                meet_polygon(nav, &nav->polygons[grid->polygons[i]], origin, direction);
            if (distance < nearest) {
                nearest = distance;
                met = grid->polygons[i];
            }
        }
    }
    if (met >= 0) {
        sw_plan point = sw_plan_along(sw_plan_of(origin), sw_plan_of(direction), nearest);
        *hit = sw_nav_settle(nav, sw_nav_clamp(nav, met, point));
    }
    return met >= 0;
}

sw_vec3 sw_nav_pick(const sw_nav *nav, sw_vec3 feet, sw_vec3 through, sw_vec3 direction)
{
    sw_vec3 from = sw_vec3_along(through, direction, -RAY_LENGTH);
    sw_vec3 hit;
    for (int i = 0; i < MOST_RAY_HITS && sw_nav_cast(nav, from, direction, &hit); i++) {
        if (sw_nav_connected(nav, feet, hit)) {
            return hit;
        }
        from = sw_vec3_along(hit, direction, RAY_STEP);
    }
    bool downwards = direction.y < -RAY_STEP;
    return sw_vec3_along(through, direction, downwards ? (feet.y - through.y) / direction.y : 0);
}
