/* Each test is held against a slow method that shares no formula with it. */
#include "sim/blocks.h"

#include <swarf/collide.h>

enum {
    CASES = 3000
};

#define TOLERANCE 1e-3

/* Finds the least of a convex function between 0 and 1 by cutting off thirds. */
static float least_of(float (*function)(const void *, float), const void *context)
{
    float low = 0;
    float high = 1;
    for (int i = 0; i < 32; i++) {
        float third = (high - low) / 3;
        if (function(context, low + third) < function(context, high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return function(context, low);
}

/* The context is a point and then the two ends of a segment. */
static float point_to_segment_at(const void *context, float share)
{
    const sw_vec3 *points = context;
    return glms_vec3_distance(points[0], glms_vec3_lerp(points[1], points[2], share));
}

static float distance_to(sw_capsule capsule, sw_vec3 point)
{
    return least_of(point_to_segment_at, (sw_vec3[]){point, capsule.a, capsule.b}) - capsule.radius;
}

static float capsule_to_capsule_at(const void *context, float share)
{
    const sw_capsule *pair = context;
    return distance_to(pair[1], glms_vec3_lerp(pair[0].a, pair[0].b, share)) - pair[0].radius;
}

static float gap_between(sw_capsule first, sw_capsule second)
{
    return least_of(capsule_to_capsule_at, (sw_capsule[]){first, second});
}

static sw_capsule random_capsule(sw_random *random, bool round)
{
    sw_capsule capsule = {blocks_point(random, 2)};
    capsule.b = round ? capsule.a : blocks_point(random, 2);
    capsule.radius = sw_random_range(random, 0.1f, 1.3f);
    return capsule;
}

static sw_capsule moved(sw_capsule capsule, sw_vec3 by)
{
    return (sw_capsule){glms_vec3_add(capsule.a, by), glms_vec3_add(capsule.b, by), capsule.radius};
}

static bool collide_by_kind(sw_capsule first, sw_capsule second, int kind, sw_contact *contact)
{
    sw_sphere ball = {first.a, first.radius};
    if (kind == 0) {
        return sw_collide_spheres(ball, (sw_sphere){second.a, second.radius}, contact);
    }
    return kind == 1 ? sw_collide_sphere_capsule(ball, second, contact)
                     : sw_collide_capsules(first, second, contact);
}

TEST(spheres_and_capsules_agree_with_a_search)
{
    sw_random random = sw_random_seed(1);
    int hits = 0;
    for (int i = 0; i < CASES; i++) {
        /* Spheres, sphere and capsule, zero lengths, parallel, nearly so, in line, crossed, any. */
        int kind = i % 10;
        sw_capsule first = random_capsule(&random, kind <= 3);
        sw_capsule second = random_capsule(&random, kind == 0 || kind == 2 || kind == 4);
        sw_vec3 axis = glms_vec3_sub(first.b, first.a);
        if (kind == 7 || kind == 8) {
            second.a = sw_vec3_along(first.a, axis, kind == 7 ? sw_random_range(&random, 0, 3) : 0);
        }
        if (kind >= 5 && kind <= 7) {
            second.b = sw_vec3_raise(sw_vec3_along(second.a, axis, -0.7f), kind == 6 ? 1e-4f : 0);
        }
        float gap = gap_between(first, second);
        sw_contact contact;
        if (!collide_by_kind(first, second, kind, &contact)) {
            assert_true(gap > -TOLERANCE);
            continue;
        }
        hits++;
        assert_near(contact.depth, -gap, TOLERANCE);
        assert_near(glms_vec3_norm(contact.normal), 1, TOLERANCE);
        assert_true(distance_to(first, contact.point) < TOLERANCE);
        assert_true(distance_to(second, contact.point) < TOLERANCE);
        sw_capsule parted = moved(second, glms_vec3_scale(contact.normal, contact.depth));
        assert_near(gap_between(first, parted), 0, 5 * TOLERANCE);
    }
    assert_between(hits, CASES / 4.0, CASES * 0.9);
}

TEST(rays_meet_spheres_and_capsules_where_marching_does)
{
    sw_random random = sw_random_seed(2);
    int hits = 0;
    for (int i = 0; i < CASES; i++) {
        sw_capsule capsule = random_capsule(&random, i % 4 < 2);
        sw_ray ray = {blocks_point(&random, 3), .length = 4};
        ray.direction = sw_vec3_direction(ray.origin, blocks_point(&random, 1));
        if (i % 8 == 3) {
            ray.direction = sw_vec3_direction(capsule.a, capsule.b);
        }
        sw_ray_hit hit = {.distance = ray.length};
        bool met = i % 4 ? sw_collide_ray_capsule(ray, capsule, &hit)
                         : sw_collide_ray_sphere(ray, (sw_sphere){capsule.a, capsule.radius}, &hit);
        if (met && hit.distance == 0) {
            assert_true(distance_to(capsule, ray.origin) < TOLERANCE);
            continue;
        }
        sw_capsule flown = {ray.origin, sw_vec3_along(ray.origin, ray.direction, hit.distance)};
        assert_true(gap_between(flown, capsule) > -TOLERANCE);
        if (met) {
            hits++;
            assert_near(distance_to(capsule, hit.point), 0, TOLERANCE);
            assert_near(distance_to(capsule, glms_vec3_add(hit.point, hit.normal)), 1, TOLERANCE);
        }
    }
    assert_between(hits, CASES / 10.0, CASES * 0.9);
}

TEST(rays_meet_triangles_only_within_their_edges)
{
    sw_random random = sw_random_seed(3);
    for (int i = 0; i < CASES; i++) {
        sw_triangle triangle = {blocks_point(&random, 3)};
        triangle.b = blocks_point(&random, 3);
        triangle.c = blocks_point(&random, 3);
        sw_vec3 ab = glms_vec3_sub(triangle.b, triangle.a);
        sw_vec3 ac = glms_vec3_sub(triangle.c, triangle.a);
        sw_vec3 normal = glms_vec3_scale(glms_vec3_crossn(ab, ac), i % 2 ? 1 : -1);
        sw_vec3 shares = blocks_point(&random, 1);
        sw_vec3 aim = sw_vec3_along(sw_vec3_along(triangle.a, ab, shares.x), ac, shares.y);
        sw_vec3 back = sw_random_cone(&random, normal, 1.4f);
        sw_ray ray = {sw_vec3_along(aim, back, 2), glms_vec3_negate(back), i % 5 ? 3 : 1.9f};
        bool within = shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1;
        sw_ray_hit hit;
        assert_true(sw_collide_ray_triangle(ray, triangle, &hit) == (within && i % 5));
        if (within && i % 5) {
            assert_vec3_near(hit.point, aim, TOLERANCE);
            assert_vec3_near(hit.normal, normal, TOLERANCE);
        }
        sw_vec3 above = glms_vec3_add(aim, normal);
        float edges = fminf(distance_to((sw_capsule){triangle.a, triangle.b}, above),
                            fminf(distance_to((sw_capsule){triangle.b, triangle.c}, above),
                                  distance_to((sw_capsule){triangle.c, triangle.a}, above)));
        assert_near(glms_vec3_distance(above, sw_collide_nearest_on_triangle(triangle, above)),
                    within ? 1 : edges, TOLERANCE);
    }
    sw_triangle line = {{{-1, 0, 0}}, {{0, 0, 0}}, {{1, 0, 0}}};
    assert_false(sw_collide_ray_triangle((sw_ray){{{0, 1, 0}}, {{0, -1, 0}}, 2}, line, NULL));
}

static sw_aabb random_box(sw_random *random)
{
    sw_vec3 a = blocks_point(random, 2);
    sw_vec3 b = blocks_point(random, 2);
    return (sw_aabb){glms_vec3_minv(a, b), glms_vec3_maxv(a, b)};
}

/* Returns how far a point is outside a box that is `grown` each way; negative within it. */
static float signed_distance(sw_aabb box, sw_vec3 grown, sw_vec3 point)
{
    sw_vec3 middle = glms_vec3_center(box.min, box.max);
    sw_vec3 half = glms_vec3_add(glms_vec3_sub(box.max, middle), grown);
    sw_vec3 beyond = glms_vec3_sub(glms_vec3_abs(glms_vec3_sub(point, middle)), half);
    return glms_vec3_norm(glms_vec3_maxv(beyond, sw_v3(0, 0, 0))) + fminf(glms_vec3_max(beyond), 0);
}

TEST(boxes_agree_with_signed_distances)
{
    sw_random random = sw_random_seed(4);
    int hits = 0;
    for (int i = 0; i < CASES; i++) {
        sw_aabb first = random_box(&random);
        sw_aabb second = random_box(&random);
        sw_sphere ball = {glms_vec3_center(second.min, second.max), i % 2 ? 0.6f : 0};
        sw_vec3 grown = i % 2 ? sw_v3(0, 0, 0) : glms_vec3_sub(second.max, ball.center);
        float gap = signed_distance(first, grown, ball.center) - ball.radius;
        sw_contact contact;
        bool met = i % 2 ? sw_collide_aabb_sphere(first, ball, &contact)
                         : sw_collide_aabbs(first, second, &contact);
        assert_true(met == (gap <= 0));
        if (met) {
            hits++;
            sw_vec3 parted = sw_vec3_along(ball.center, contact.normal, contact.depth);
            assert_near(contact.depth, -gap, TOLERANCE);
            assert_near(signed_distance(first, grown, parted), ball.radius, TOLERANCE);
            assert_true(signed_distance(first, sw_v3(0, 0, 0), contact.point) < TOLERANCE);
        }
    }
    assert_between(hits, CASES / 10.0, CASES * 0.9);
}

static sw_vec2 corner_of(sw_rectangle rectangle, int corner)
{
    sw_vec2 signs = {{(corner + 1) & 2 ? 1 : -1, corner & 2 ? 1 : -1}};
    sw_vec2 offset = glms_vec2_rotate(glms_vec2_mul(rectangle.half_size, signs), rectangle.angle);
    return glms_vec2_add(rectangle.center, offset);
}

/* Clips one rectangle by each edge of the other, and returns whether anything is left. */
static bool survives_clipping(sw_rectangle first, sw_rectangle second)
{
    sw_vec2 polygon[16];
    int count = 4;
    for (int i = 0; i < count; i++) {
        polygon[i] = corner_of(first, i);
    }
    for (int edge = 0; edge < 4; edge++) {
        sw_vec2 from = corner_of(second, edge);
        sw_vec2 along = glms_vec2_sub(corner_of(second, edge + 1), from);
        sw_vec2 kept[16];
        int kept_count = 0;
        for (int i = 0; i < count; i++) {
            sw_vec2 next = polygon[(i + 1) % count];
            float here = glms_vec2_cross(along, glms_vec2_sub(polygon[i], from));
            float there = glms_vec2_cross(along, glms_vec2_sub(next, from));
            if (here >= 0) {
                kept[kept_count++] = polygon[i];
            }
            if ((here >= 0) != (there >= 0)) {
                kept[kept_count++] = glms_vec2_lerp(polygon[i], next, here / (here - there));
            }
        }
        count = kept_count;
        memcpy(polygon, kept, sizeof kept);
    }
    return count > 0;
}

static sw_rectangle random_rectangle(sw_random *random, bool upright)
{
    sw_vec3 place = blocks_point(random, 2);
    sw_vec3 size = glms_vec3_adds(blocks_point(random, 0.9f), 0.95f);
    return (sw_rectangle){{{place.x, place.y}}, {{size.x, size.y}}, upright ? 0 : 5 * place.z};
}

static sw_rectangle shifted(sw_rectangle rectangle, sw_vec2 direction, float distance)
{
    rectangle.center = glms_vec2_add(rectangle.center, glms_vec2_scale(direction, distance));
    return rectangle;
}

TEST(the_separating_axis_test_agrees_with_clipping)
{
    sw_random random = sw_random_seed(5);
    int hits = 0;
    for (int i = 0; i < CASES; i++) {
        sw_rectangle first = random_rectangle(&random, i % 3 == 0);
        sw_rectangle second = random_rectangle(&random, i % 4 == 0);
        sw_flat_contact contact;
        bool met = sw_collide_rectangles(first, second, &contact);
        assert_true(met == survives_clipping(first, second));
        if (met) {
            hits++;
            sw_vec2 any = {{cosf(i), sinf(i)}};
            assert_false(
                survives_clipping(first, shifted(second, contact.normal, contact.depth + 0.001f)));
            assert_true(survives_clipping(first, shifted(second, any, 0.99f * contact.depth)));
        }
    }
    assert_between(hits, CASES / 4.0, CASES * 0.9);
}

TEST_MAIN(RUN(spheres_and_capsules_agree_with_a_search),
          RUN(rays_meet_spheres_and_capsules_where_marching_does),
          RUN(rays_meet_triangles_only_within_their_edges), RUN(boxes_agree_with_signed_distances),
          RUN(the_separating_axis_test_agrees_with_clipping))
