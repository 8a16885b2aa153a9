/* Distances and sweeps against one piece. The navmesh uses them too, so they call no Bullet. */
#include "sim/physics/pieces.h"

enum {
    MOST_ADVANCES = 16
};

/* A sweep has arrived when it is this near. */
#define ARRIVED 1e-4f
/* Nearer than this, two points give no direction. */
#define COINCIDENT 1e-4f
/* A move of less than this towards a surface is rounding, not approach. */
#define NO_APPROACH 1e-5f

sw_vec3 sw_face_normal(const sw_triangle *triangle)
{
    sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(triangle->b, triangle->a),
                                     glms_vec3_sub(triangle->c, triangle->a));
    float length = glms_vec3_norm(normal);
    return length > 0 ? glms_vec3_divs(normal, length) : normal;
}

static bool is_one_sided(const sw_piece *piece)
{
    return piece->body->shape.type == SW_SHAPE_BOX || piece->body->shape.type == SW_SHAPE_HULL;
}

static sw_gap gap_to_round(const sw_piece *piece, sw_capsule capsule)
{
    const sw_triangle *ends = &piece->corners;
    sw_vec3 core = sw_collide_nearest_to_segment(ends->a, ends->b, capsule.a, capsule.b);
    sw_vec3 apart = glms_vec3_sub(sw_collide_nearest_on_segment(capsule.a, capsule.b, core), core);
    float distance = glms_vec3_norm(apart);
    sw_vec3 normal = distance > COINCIDENT ? glms_vec3_divs(apart, distance) : sw_v3(1, 0, 0);
    return (sw_gap){distance - piece->radius - capsule.radius, normal,
                    sw_vec3_along(core, normal, piece->radius)};
}

typedef struct nearest_pair {
    sw_vec3 on_piece, on_axis;
    float distance_squared;
} nearest_pair;

static void keep_nearer(nearest_pair *best, sw_vec3 on_piece, sw_vec3 on_axis)
{
    float distance_squared = glms_vec3_distance2(on_piece, on_axis);
    if (distance_squared < best->distance_squared) {
        *best = (nearest_pair){on_piece, on_axis, distance_squared};
    }
}

/* `height_a` and `height_b` are those of the capsule's ends over the triangle's plane. */
static nearest_pair nearest_to_axis(const sw_triangle *triangle, sw_capsule capsule, float height_a,
                                    float height_b)
{
    nearest_pair best = {.distance_squared = INFINITY};
    /* Start where the axis is nearest to the plane. If that is over the face, it is the answer. */
    sw_vec3 start = fabsf(height_a) <= fabsf(height_b) ? capsule.a : capsule.b;
    float height = fminf(fabsf(height_a), fabsf(height_b));
    if (height_a * height_b < 0) {
        start = glms_vec3_lerp(capsule.a, capsule.b, height_a / (height_a - height_b));
        height = 0;
    }
    keep_nearer(&best, sw_collide_nearest_on_triangle(*triangle, start), start);
    if (best.distance_squared <= height * height + COINCIDENT * COINCIDENT ||
        glms_vec3_eqv(capsule.a, capsule.b)) {
        return best;
    }
    const sw_vec3 corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    for (int i = 0; i < 3; i++) {
        sw_vec3 on_edge =
            sw_collide_nearest_to_segment(corners[i], corners[i + 1], capsule.a, capsule.b);
        keep_nearer(&best, on_edge, sw_collide_nearest_on_segment(capsule.a, capsule.b, on_edge));
    }
    return best;
}

sw_gap sw_piece_gap(const sw_piece *piece, sw_capsule capsule)
{
    if (piece->radius > 0) {
        return gap_to_round(piece, capsule);
    }
    sw_vec3 face = sw_face_normal(&piece->corners);
    float height_a = glms_vec3_dot(glms_vec3_sub(capsule.a, piece->corners.a), face);
    float height_b = glms_vec3_dot(glms_vec3_sub(capsule.b, piece->corners.a), face);
    nearest_pair pair = nearest_to_axis(&piece->corners, capsule, height_a, height_b);
    float distance = sqrtf(pair.distance_squared);
    if (distance > COINCIDENT) {
        sw_vec3 normal = glms_vec3_divs(glms_vec3_sub(pair.on_axis, pair.on_piece), distance);
        return (sw_gap){distance - capsule.radius, normal, pair.on_piece};
    }
    /* The axis goes through the triangle: leave by the side that most of it is on. */
    float side = is_one_sided(piece) || height_a + height_b >= 0 ? 1 : -1;
    return (sw_gap){fminf(side * height_a, side * height_b) - capsule.radius,
                    glms_vec3_scale(face, side), pair.on_piece};
}

bool sw_piece_is_behind(const sw_piece *piece, sw_vec3 normal)
{
    return is_one_sided(piece) && glms_vec3_dot(sw_face_normal(&piece->corners), normal) < -0.01f;
}

sw_cast_hit sw_piece_hit(const sw_piece *piece, sw_vec3 point, sw_vec3 normal, float fraction)
{
    return (sw_cast_hit){point, normal, point, fraction, piece->body->handle, piece->body->user};
}

/* Returns when the capsule is first `depth` deep in a piece, or the limit if that is sooner. The
 * distance between two convex shapes is a convex function of the time, so Newton's method comes
 * up to the contact from before it and never skips it. */
static float time_of_contact(const sw_sweep *search, const sw_piece *piece, float depth,
                             sw_gap *gap)
{
    float time = 0;
    for (int i = 0; time < search->limit; i++) {
        sw_capsule moved = {sw_vec3_along(search->capsule.a, search->move, time),
                            sw_vec3_along(search->capsule.b, search->move, time),
                            search->capsule.radius};
        *gap = sw_piece_gap(piece, moved);
        float approach = -glms_vec3_dot(search->move, gap->normal);
        if (approach < NO_APPROACH) {
            break;
        }
        if (gap->distance + depth < ARRIVED || i == MOST_ADVANCES) {
            return time;
        }
        time += (gap->distance + depth) / approach;
    }
    return search->limit;
}

void sw_piece_sweep(void *context, const sw_piece *piece)
{
    sw_sweep *search = context;
    sw_gap gap;
    float time = time_of_contact(search, piece, SW_GRAZE, &gap);
    if (time < search->limit && !sw_piece_is_behind(piece, gap.normal)) {
        sw_gap touch;
        search->limit = time;
        search->hit =
            sw_piece_hit(piece, gap.point, gap.normal, time_of_contact(search, piece, 0, &touch));
    }
}
