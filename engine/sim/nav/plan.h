/* Points and lines seen from above.
 *
 * Geometry is decided in plan, on x and z. Corners are floats and the sums are done in doubles,
 * where their differences and products are all but exact, however far the origin is. "Left" is
 * the side on which a cross product is positive, and a polygon lies to the left of its edges. */
#ifndef SIM_NAV_PLAN_H
#define SIM_NAV_PLAN_H

#include <swarf/math.h>

typedef struct sw_plan {
    double x, z;
} sw_plan;

static inline sw_plan sw_plan_of(sw_vec3 point)
{
    sw_plan result = {point.x, point.z};
    return result;
}

static inline sw_plan sw_plan_sub(sw_plan a, sw_plan b)
{
    sw_plan result = {a.x - b.x, a.z - b.z};
    return result;
}

static inline sw_plan sw_plan_along(sw_plan from, sw_plan direction, double amount)
{
    sw_plan result = {from.x + direction.x * amount, from.z + direction.z * amount};
    return result;
}

static inline double sw_plan_dot(sw_plan a, sw_plan b)
{
    return a.x * b.x + a.z * b.z;
}

static inline double sw_plan_cross(sw_plan a, sw_plan b)
{
    return a.x * b.z - a.z * b.x;
}

static inline double sw_plan_length(sw_plan a)
{
    return sqrt(sw_plan_dot(a, a));
}

static inline double sw_plan_distance(sw_plan a, sw_plan b)
{
    return sw_plan_length(sw_plan_sub(a, b));
}

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double sw_nav_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double sw_nav_max(double a, double b)
{
    return a > b ? a : b;
}

/* Returns how far from `a` to `b` the nearest point to `point` lies, from 0 to 1. */
static inline double sw_plan_share(sw_plan a, sw_plan b, sw_plan point)
{
    sw_plan along = sw_plan_sub(b, a);
    double square = sw_plan_dot(along, along);
    double share = square > 0 ? sw_plan_dot(sw_plan_sub(point, a), along) / square : 0;
    return sw_nav_max(0, sw_nav_min(share, 1));
}

/* Returns the nearest point to `point` between `a` and `b`. */
static inline sw_plan sw_plan_nearest(sw_plan a, sw_plan b, sw_plan point)
{
    return sw_plan_along(a, sw_plan_sub(b, a), sw_plan_share(a, b, point));
}

/* Returns twice the area of a triangle: positive if `c` is left of the line from `a` to `b`. */
static inline double sw_plan_turn(sw_plan a, sw_plan b, sw_plan c)
{
    return sw_plan_cross(sw_plan_sub(b, a), sw_plan_sub(c, a));
}

/* Returns whether a point is within `radius` of the segment from `a` to `b`. */
static inline bool sw_plan_is_near(sw_plan a, sw_plan b, sw_plan point, double radius)
{
    sw_plan off = sw_plan_sub(point, sw_plan_nearest(a, b, point));
    return sw_plan_dot(off, off) <= radius * radius;
}

/* Returns whether two segments come within `radius` of each other. */
static inline bool sw_plan_touches(sw_plan a, sw_plan b, sw_plan from, sw_plan to, double radius)
{
    sw_plan line = sw_plan_sub(to, from);
    double side_a = sw_plan_cross(line, sw_plan_sub(a, from));
    double side_b = sw_plan_cross(line, sw_plan_sub(b, from));
    double clear = radius * radius * sw_plan_dot(line, line);
    if (side_a * side_b > 0 && sw_nav_min(side_a * side_a, side_b * side_b) > clear) {
        return false;
    }
    sw_plan edge = sw_plan_sub(b, a);
    double side_from = sw_plan_cross(edge, sw_plan_sub(from, a));
    double side_to = sw_plan_cross(edge, sw_plan_sub(to, a));
    return (side_a * side_b < 0 && side_from * side_to < 0) ||
           sw_plan_is_near(from, to, a, radius) || sw_plan_is_near(from, to, b, radius) ||
           sw_plan_is_near(a, b, from, radius) || sw_plan_is_near(a, b, to, radius);
}

#endif
