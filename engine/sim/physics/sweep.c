/* Rays, sweeps and overlaps against the pieces of a world. */
#include "sim/physics/pieces.h"

typedef struct ray_search {
    sw_ray ray; /* shortened to the nearest hit so far */
    float length;
    sw_cast_hit hit;
} ray_search;

static void try_ray(void *context, const sw_piece *piece)
{
    ray_search *search = context;
    sw_ray_hit hit;
    sw_capsule round = {piece->corners.a, piece->corners.b, piece->radius};
    bool met = piece->radius > 0 ? sw_collide_ray_capsule(search->ray, round, &hit)
                                 : sw_collide_ray_triangle(search->ray, piece->corners, &hit);
    if (met && hit.distance > 0 && !sw_piece_is_behind(piece, hit.normal)) {
        search->ray.length = hit.distance;
        search->hit = sw_piece_hit(piece, hit.point, hit.normal, hit.distance / search->length);
    }
}

bool sw_pieces_ray(const sw_pieces *pieces, sw_ray ray, sw_cast_hit *hit)
{
    ray_search search = {ray, ray.length};
    sw_region region = {ray.origin, sw_vec3_along(ray.origin, ray.direction, ray.length)};
    sw_pieces_visit(pieces, &region, try_ray, &search);
    *hit = search.hit;
    return search.hit.body.id != 0;
}

static sw_region region_of(sw_capsule capsule, sw_vec3 move)
{
    sw_vec3 middle = glms_vec3_center(capsule.a, capsule.b);
    sw_vec3 extent = glms_vec3_abs(glms_vec3_sub(capsule.a, middle));
    return (sw_region){middle, glms_vec3_add(middle, move), glms_vec3_adds(extent, capsule.radius)};
}

bool sw_pieces_sweep(const sw_pieces *pieces, sw_capsule capsule, sw_vec3 move, sw_cast_hit *hit)
{
    sw_sweep search = {capsule, move, 1};
    sw_region region = region_of(capsule, move);
    sw_pieces_visit(pieces, &region, sw_piece_sweep, &search);
    *hit = search.hit;
    hit->position = sw_vec3_along(capsule.a, move, hit->fraction);
    return hit->body.id != 0;
}

typedef struct overlap_search {
    sw_capsule capsule;
    sw_gap gap;
} overlap_search;

static void try_overlap(void *context, const sw_piece *piece)
{
    overlap_search *search = context;
    sw_gap gap = sw_piece_gap(piece, search->capsule);
    if (gap.distance < search->gap.distance && !sw_piece_is_behind(piece, gap.normal)) {
        search->gap = gap;
    }
}

sw_gap sw_pieces_deepest(const sw_pieces *pieces, sw_capsule capsule)
{
    overlap_search search = {capsule};
    sw_region region = region_of(capsule, sw_v3(0, 0, 0));
    sw_pieces_visit(pieces, &region, try_overlap, &search);
    return search.gap;
}

typedef struct exit_search {
    sw_vec3 point;
    float least_up;
    bool outside;
    sw_gap gap;
} exit_search;

static void try_face(void *context, const sw_piece *piece)
{
    exit_search *search = context;
    sw_vec3 normal = sw_face_normal(&piece->corners);
    float height = glms_vec3_dot(glms_vec3_sub(search->point, piece->corners.a), normal);
    if (glms_vec3_norm2(normal) == 0) {
        return;
    }
    search->outside = search->outside || height >= 0;
    if (height > search->gap.distance && normal.y >= search->least_up) {
        search->gap = (sw_gap){height, normal, sw_vec3_along(search->point, normal, -height)};
    }
}

sw_gap sw_pieces_way_out(const sw_physics *physics, const sw_body_record *body, sw_vec3 point,
                         bool downwards)
{
    if (body->shape.type != SW_SHAPE_BOX && body->shape.type != SW_SHAPE_HULL) {
        return (sw_gap){0};
    }
    exit_search search = {point, downwards ? -INFINITY : -0.5f, .gap.distance = -INFINITY};
    sw_pieces_visit_body(physics, body, NULL, try_face, &search);
    return !search.outside && isfinite(search.gap.distance) ? search.gap : (sw_gap){0};
}
