/* Tests between two simple shapes. They need no physics world and keep no state.
 *
 * Shapes that only touch count as overlapping. The last parameter may always be NULL, and is
 * written only when the result is true. */
#ifndef SWARF_COLLIDE_H
#define SWARF_COLLIDE_H

#include <swarf/math.h>

SW_BEGIN

typedef struct sw_sphere {
    sw_vec3 center;
    float radius;
} sw_sphere;

/* All points within `radius` of the segment from `a` to `b`, which may coincide. */
typedef struct sw_capsule {
    sw_vec3 a, b;
    float radius;
} sw_capsule;

typedef struct sw_triangle {
    sw_vec3 a, b, c;
} sw_triangle;

typedef struct sw_ray {
    sw_vec3 origin;
    sw_vec3 direction; /* a unit vector */
    float length;
} sw_ray;

/* A rectangle in a plane, turned by `angle` from +x towards +y. */
typedef struct sw_rectangle {
    sw_vec2 center;
    sw_vec2 half_size;
    float angle;
} sw_rectangle;

/* Moving the second shape by `normal` * `depth` is the shortest way to part the two. */
typedef struct sw_contact {
    sw_vec3 point;  /* in the overlap */
    sw_vec3 normal; /* a unit vector */
    float depth;
} sw_contact;

/* The same in a plane. */
typedef struct sw_flat_contact {
    sw_vec2 normal;
    float depth;
} sw_flat_contact;

/* Where a ray first meets a shape. One that starts inside a solid hits it at distance zero. */
typedef struct sw_ray_hit {
    sw_vec3 point;
    sw_vec3 normal; /* a unit vector, against the ray */
    float distance;
} sw_ray_hit;

/* Returns whether two spheres overlap. */
bool sw_collide_spheres(sw_sphere first, sw_sphere second, sw_contact *contact);

/* Returns whether two boxes overlap. */
bool sw_collide_aabbs(sw_aabb first, sw_aabb second, sw_contact *contact);

/* Returns whether a box and a sphere overlap. */
bool sw_collide_aabb_sphere(sw_aabb first, sw_sphere second, sw_contact *contact);

/* Returns whether a sphere and a capsule overlap. */
bool sw_collide_sphere_capsule(sw_sphere first, sw_capsule second, sw_contact *contact);

/* Returns whether two capsules overlap. */
bool sw_collide_capsules(sw_capsule first, sw_capsule second, sw_contact *contact);

/* Returns whether two rectangles overlap, by the separating axis test. */
bool sw_collide_rectangles(sw_rectangle first, sw_rectangle second, sw_flat_contact *contact);

/* Returns whether a ray meets either side of a triangle. One with no area is never met. */
bool sw_collide_ray_triangle(sw_ray ray, sw_triangle triangle, sw_ray_hit *hit);

/* Returns whether a ray meets a sphere. To sweep a sphere, add its radius to the other's. */
bool sw_collide_ray_sphere(sw_ray ray, sw_sphere sphere, sw_ray_hit *hit);

/* Returns whether a ray meets a capsule. */
bool sw_collide_ray_capsule(sw_ray ray, sw_capsule capsule, sw_ray_hit *hit);

/* Returns the point of the segment from `a` to `b` that is nearest to `point`. */
sw_vec3 sw_collide_nearest_on_segment(sw_vec3 a, sw_vec3 b, sw_vec3 point);

/* Returns the point of the segment from `a` to `b` that is nearest to another segment. */
sw_vec3 sw_collide_nearest_to_segment(sw_vec3 a, sw_vec3 b, sw_vec3 other_a, sw_vec3 other_b);

/* Returns the point of a triangle that is nearest to `point`. */
sw_vec3 sw_collide_nearest_on_triangle(sw_triangle triangle, sw_vec3 point);

SW_END

#endif
