#include <swarf/collide.h>

/* Lengths below this have no direction that can be trusted. */
#define TINY 1e-6f
/* Triangles are this much larger, as a share of an edge, so that no ray slips between two. */
#define SEAM 1e-5f

/* Returns some unit vector at right angles to `v`; up, if `v` is zero. */
static sw_vec3 across(sw_vec3 v)
{
    float level = sqrtf(v.x * v.x + v.z * v.z);
    if (level > TINY) {
        return sw_v3(v.z / level, 0, -v.x / level);
    }
    return fabsf(v.y) > TINY ? sw_v3(1, 0, 0) : sw_v3(0, 1, 0);
}

sw_vec3 sw_collide_nearest_on_segment(sw_vec3 a, sw_vec3 b, sw_vec3 point)
{
    sw_vec3 along = glms_vec3_sub(b, a);
    float length_squared = glms_vec3_norm2(along);
    if (length_squared < TINY * TINY) {
        return a;
    }
    float share = glms_vec3_dot(glms_vec3_sub(point, a), along) / length_squared;
    return sw_vec3_along(a, along, glm_clamp_zo(share));
}

sw_vec3 sw_collide_nearest_to_segment(sw_vec3 a, sw_vec3 b, sw_vec3 other_a, sw_vec3 other_b)
{
    sw_vec3 along = glms_vec3_sub(b, a);
    sw_vec3 other = glms_vec3_sub(other_b, other_a);
    /* Cross products keep their precision when the segments are nearly parallel. */
    sw_vec3 normal = glms_vec3_cross(along, other);
    float area = glms_vec3_norm2(normal);
    float share = 0;
    if (area > TINY * TINY * TINY) {
        share = glms_vec3_dot(glms_vec3_cross(glms_vec3_sub(other_a, a), other), normal) / area;
    }
    sw_vec3 guess = sw_vec3_along(a, along, glm_clamp_zo(share));
    return sw_collide_nearest_on_segment(a, b,
                                         sw_collide_nearest_on_segment(other_a, other_b, guess));
}

sw_vec3 sw_collide_nearest_on_triangle(sw_triangle triangle, sw_vec3 point)
{
    const sw_vec3 corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
    sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(triangle.b, triangle.a),
                                     glms_vec3_sub(triangle.c, triangle.a));
    float area = glms_vec3_norm2(normal);
    bool flat = area < TINY * TINY * TINY;
    sw_vec3 nearest = point;
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        sw_vec3 inwards = glms_vec3_cross(normal, glms_vec3_sub(corners[i + 1], corners[i]));
        if (flat || glms_vec3_dot(inwards, glms_vec3_sub(point, corners[i])) < 0) {
            sw_vec3 on_edge = sw_collide_nearest_on_segment(corners[i], corners[i + 1], point);
            float distance = glms_vec3_distance2(on_edge, point);
            if (distance < least) {
                least = distance;
                nearest = on_edge;
            }
        }
    }
    if (least < INFINITY || flat) {
        return nearest;
    }
    /* Projecting, unlike mixing the corners, stays precise on a very large triangle. */
    float height = glms_vec3_dot(glms_vec3_sub(point, triangle.a), normal);
    return sw_vec3_along(point, normal, -height / area);
}

/* `fallback` is the normal when the centres coincide. */
static bool collide_balls(sw_sphere first, sw_sphere second, sw_vec3 fallback, sw_contact *contact)
{
    sw_vec3 apart = glms_vec3_sub(second.center, first.center);
    float distance = glms_vec3_norm(apart);
    float depth = first.radius + second.radius - distance;
    if (!(depth >= 0)) {
        return false;
    }
    if (contact) {
        sw_vec3 normal = distance > TINY ? glms_vec3_divs(apart, distance) : fallback;
        float near = fmaxf(-first.radius, distance - second.radius);
        float far = fminf(first.radius, distance + second.radius);
        *contact =
            (sw_contact){sw_vec3_along(first.center, normal, (near + far) / 2), normal, depth};
    }
    return true;
}

bool sw_collide_spheres(sw_sphere first, sw_sphere second, sw_contact *contact)
{
    return collide_balls(first, second, sw_v3(0, 1, 0), contact);
}

bool sw_collide_sphere_capsule(sw_sphere first, sw_capsule second, sw_contact *contact)
{
    sw_sphere nearest = {sw_collide_nearest_on_segment(second.a, second.b, first.center),
                         second.radius};
    return collide_balls(first, nearest, across(glms_vec3_sub(second.b, second.a)), contact);
}

bool sw_collide_capsules(sw_capsule first, sw_capsule second, sw_contact *contact)
{
    sw_vec3 on_first = sw_collide_nearest_to_segment(first.a, first.b, second.a, second.b);
    sw_vec3 on_second = sw_collide_nearest_on_segment(second.a, second.b, on_first);
    sw_vec3 first_axis = glms_vec3_sub(first.b, first.a);
    sw_vec3 second_axis = glms_vec3_sub(second.b, second.a);
    sw_vec3 fallback = glms_vec3_cross(first_axis, second_axis);
    if (glms_vec3_norm(fallback) > TINY) {
        fallback = glms_vec3_normalize(fallback);
    } else {
        fallback = across(glms_vec3_norm(first_axis) > TINY ? first_axis : second_axis);
    }
    return collide_balls((sw_sphere){on_first, first.radius}, (sw_sphere){on_second, second.radius},
                         fallback, contact);
}

bool sw_collide_aabbs(sw_aabb first, sw_aabb second, sw_contact *contact)
{
    sw_contact best = {.depth = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        float forwards = first.max.raw[axis] - second.min.raw[axis];
        float backwards = second.max.raw[axis] - first.min.raw[axis];
        if (!(forwards >= 0 && backwards >= 0)) {
            return false;
        }
        if (fminf(forwards, backwards) < best.depth) {
            best = (sw_contact){.depth = fminf(forwards, backwards)};
            best.normal.raw[axis] = forwards <= backwards ? 1 : -1;
        }
    }
    if (contact) {
        best.point = glms_vec3_center(glms_vec3_maxv(first.min, second.min),
                                      glms_vec3_minv(first.max, second.max));
        *contact = best;
    }
    return true;
}

bool sw_collide_aabb_sphere(sw_aabb first, sw_sphere second, sw_contact *contact)
{
    sw_vec3 nearest = glms_vec3_maxv(first.min, glms_vec3_minv(second.center, first.max));
    sw_vec3 apart = glms_vec3_sub(second.center, nearest);
    float distance = glms_vec3_norm(apart);
    if (!(distance <= second.radius)) {
        return false;
    }
    if (contact && distance > 0) {
        *contact = (sw_contact){nearest, glms_vec3_divs(apart, distance), second.radius - distance};
    } else if (contact) {
        sw_collide_aabbs(first, (sw_aabb){nearest, nearest}, contact);
        contact->depth += second.radius;
    }
    return true;
}

/* Returns how far a rectangle with these axes reaches from its centre along `direction`. */
static float rectangle_reach(sw_vec2 half_size, const sw_vec2 *axes, sw_vec2 direction)
{
    return half_size.x * fabsf(glms_vec2_dot(axes[0], direction)) +
           half_size.y * fabsf(glms_vec2_dot(axes[1], direction));
}

bool sw_collide_rectangles(sw_rectangle first, sw_rectangle second, sw_flat_contact *contact)
{
    const sw_vec2 axes[] = {
        {{cosf(first.angle), sinf(first.angle)}},
        {{-sinf(first.angle), cosf(first.angle)}},
        {{cosf(second.angle), sinf(second.angle)}},
        {{-sinf(second.angle), cosf(second.angle)}},
    };
    sw_flat_contact best = {.depth = INFINITY};
    for (int i = 0; i < SW_COUNT(axes); i++) {
        float apart = glms_vec2_dot(glms_vec2_sub(second.center, first.center), axes[i]);
        float depth = rectangle_reach(first.half_size, &axes[0], axes[i]) +
                      rectangle_reach(second.half_size, &axes[2], axes[i]) - fabsf(apart);
        if (!(depth >= 0)) {
            return false;
        }
        if (depth < best.depth) {
            best = (sw_flat_contact){glms_vec2_scale(axes[i], apart < 0 ? -1 : 1), depth};
        }
    }
    if (contact) {
        *contact = best;
    }
    return true;
}

static bool report(sw_ray ray, float distance, sw_vec3 normal, sw_ray_hit *hit)
{
    if (!(distance >= 0 && distance <= ray.length)) {
        return false;
    }
    if (hit) {
        *hit = (sw_ray_hit){sw_vec3_along(ray.origin, ray.direction, distance), normal, distance};
    }
    return true;
}

bool sw_collide_ray_triangle(sw_ray ray, sw_triangle triangle, sw_ray_hit *hit)
{
    sw_vec3 ab = glms_vec3_sub(triangle.b, triangle.a);
    sw_vec3 ac = glms_vec3_sub(triangle.c, triangle.a);
    sw_vec3 normal = glms_vec3_cross(ab, ac);
    float facing = -glms_vec3_dot(ray.direction, normal);
    if (fabsf(facing) < TINY * TINY) {
        return false;
    }
    sw_vec3 offset = glms_vec3_sub(ray.origin, triangle.a);
    sw_vec3 swept = glms_vec3_cross(offset, ray.direction);
    float u = glms_vec3_dot(ac, swept) / facing;
    float v = -glms_vec3_dot(ab, swept) / facing;
    if (u < -SEAM || v < -SEAM || u + v > 1 + SEAM) {
        return false;
    }
    float scale = copysignf(1 / glms_vec3_norm(normal), facing);
    return report(ray, glms_vec3_dot(offset, normal) / facing, glms_vec3_scale(normal, scale), hit);
}

/* Returns when `offset` + `velocity` * time first has the length `radius`; negative if never. */
static float time_to_radius(sw_vec3 offset, sw_vec3 velocity, float radius)
{
    float speed_squared = glms_vec3_norm2(velocity);
    if (speed_squared < TINY * TINY) {
        return -1;
    }
    float closest = -glms_vec3_dot(offset, velocity) / speed_squared;
    float spare = radius * radius - glms_vec3_norm2(sw_vec3_along(offset, velocity, closest));
    return spare < 0 ? -1 : closest - sqrtf(spare / speed_squared);
}

bool sw_collide_ray_sphere(sw_ray ray, sw_sphere sphere, sw_ray_hit *hit)
{
    sw_vec3 offset = glms_vec3_sub(ray.origin, sphere.center);
    if (glms_vec3_norm2(offset) <= sphere.radius * sphere.radius) {
        return report(ray, 0, glms_vec3_negate(ray.direction), hit);
    }
    float distance = time_to_radius(offset, ray.direction, sphere.radius);
    sw_vec3 normal = glms_vec3_normalize(sw_vec3_along(offset, ray.direction, distance));
    return report(ray, distance, normal, hit);
}

bool sw_collide_ray_capsule(sw_ray ray, sw_capsule capsule, sw_ray_hit *hit)
{
    sw_vec3 nearest = sw_collide_nearest_on_segment(capsule.a, capsule.b, ray.origin);
    sw_vec3 axis = sw_vec3_direction(capsule.a, capsule.b);
    sw_vec3 offset = glms_vec3_sub(ray.origin, capsule.a);
    sw_vec3 side_offset = sw_vec3_along(offset, axis, -glms_vec3_dot(offset, axis));
    if (glms_vec3_norm2(side_offset) <= capsule.radius * capsule.radius) {
        /* Within the endless cylinder: inside already, or facing one of the caps. */
        return sw_collide_ray_sphere(ray, (sw_sphere){nearest, capsule.radius}, hit);
    }
    sw_vec3 side_direction =
        sw_vec3_along(ray.direction, axis, -glms_vec3_dot(ray.direction, axis));
    float distance = time_to_radius(side_offset, side_direction, capsule.radius);
    if (distance < 0) {
        return false;
    }
    sw_vec3 entry = sw_vec3_along(ray.origin, ray.direction, distance);
    nearest = sw_collide_nearest_on_segment(capsule.a, capsule.b, entry);
    float along = glms_vec3_dot(glms_vec3_sub(entry, capsule.a), axis);
    if (along > 0 && along < glms_vec3_distance(capsule.a, capsule.b)) {
        return report(ray, distance, sw_vec3_direction(nearest, entry), hit);
    }
    return sw_collide_ray_sphere(ray, (sw_sphere){nearest, capsule.radius}, hit);
}
