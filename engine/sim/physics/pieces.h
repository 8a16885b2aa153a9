/* Exact queries against a physics world, seen as triangles and capsules.
 *
 * Bullet finds what is near, and the distances are worked out here: its own sweeps stop within a
 * tolerance that grows with the triangle, and a character that stands on them shivers. */
#ifndef SWARF_SIM_PHYSICS_PIECES_H
#define SWARF_SIM_PHYSICS_PIECES_H

#include "sim/physics/world.h"

/* A sweep ignores what it would graze by less than this, such as the seams of the floor. */
#define SW_GRAZE 0.002f

typedef struct sw_filter {
    uint32_t mask;
    uint32_t seen_by; /* unless zero, a body's own mask must have this layer */
    sw_body ignore, also_ignore;
    bool only_scenery; /* no dynamic bodies */
    bool no_movers;
} sw_filter;

/* A triangle, or else a capsule from `a` to `b`. */
typedef struct sw_piece {
    sw_triangle corners;
    float radius; /* zero for a triangle */
    sw_aabb bounds;
    const sw_body_record *body;
} sw_piece;

/* The pieces within a box, gathered once for the many queries of a motor's move. */
typedef struct sw_piece_cache {
    sw_aabb bounds;
    int count; /* more than `pieces` holds, if the cache is of no use */
    sw_piece pieces[192];
} sw_piece_cache;

/* What a query looks at. */
typedef struct sw_pieces {
    const sw_physics *physics;
    sw_filter filter;
    const sw_piece_cache *cache; /* may be NULL */
} sw_pieces;

/* The shortest line from a piece to a capsule. */
typedef struct sw_gap {
    float distance; /* negative if they overlap */
    sw_vec3 normal; /* towards the capsule */
    sw_vec3 point;  /* on the piece */
} sw_gap;

/* A capsule on its way, and the first thing that it has met so far. */
typedef struct sw_sweep {
    sw_capsule capsule;
    sw_vec3 move;
    float limit; /* 1, or when the capsule is SW_GRAZE deep in that */
    sw_cast_hit hit;
} sw_sweep;

typedef void sw_body_visitor(void *context, const sw_body_record *body);
typedef void sw_piece_visitor(void *context, const sw_piece *piece);

/* Visits the bodies that may reach into a region. */
void sw_pieces_visit_bodies(const sw_pieces *pieces, const sw_region *region,
                            sw_body_visitor *visit, void *context);

/* Visits the pieces of one body that may reach into a region; all of them if it is NULL. */
void sw_pieces_visit_body(const sw_physics *physics, const sw_body_record *body,
                          const sw_region *region, sw_piece_visitor *visit, void *context);

/* Visits the pieces that may reach into a region. */
void sw_pieces_visit(const sw_pieces *pieces, const sw_region *region, sw_piece_visitor *visit,
                     void *context);

/* Fills a cache, and has `pieces` use it for the queries that stay within `bounds`. */
void sw_pieces_gather(sw_pieces *pieces, sw_aabb bounds, sw_piece_cache *cache);

/* Returns the gap between a piece and a capsule. */
sw_gap sw_piece_gap(const sw_piece *piece, sw_capsule capsule);

/* A visitor that tries an sw_sweep against a piece. */
void sw_piece_sweep(void *context, const sw_piece *piece);

/* Returns whether a gap leads from the inside of a box or a hull. */
bool sw_piece_is_behind(const sw_piece *piece, sw_vec3 normal);

sw_cast_hit sw_piece_hit(const sw_piece *piece, sw_vec3 point, sw_vec3 normal, float fraction);
sw_vec3 sw_face_normal(const sw_triangle *triangle);

/* Returns whether a ray meets anything that it does not start in. */
bool sw_pieces_ray(const sw_pieces *pieces, sw_ray ray, sw_cast_hit *hit);

/* Returns whether a capsule meets anything on its way. `hit->position` is that of its end `a`. */
bool sw_pieces_sweep(const sw_pieces *pieces, sw_capsule capsule, sw_vec3 move, sw_cast_hit *hit);

/* Returns the deepest overlap of a capsule with any surface; a distance of zero if none. */
sw_gap sw_pieces_deepest(const sw_pieces *pieces, sw_capsule capsule);

/* Returns the shortest way out of one body, for a point within a box or a hull; a distance of
 * zero for any other. It leads `downwards` only if that is allowed. */
sw_gap sw_pieces_way_out(const sw_physics *physics, const sw_body_record *body, sw_vec3 point,
                         bool downwards);

/* Returns `v` without the part that goes against a surface's `normal`. */
static inline sw_vec3 sw_slide_along(sw_vec3 v, sw_vec3 normal)
{
    return sw_vec3_along(v, normal, fmaxf(-glms_vec3_dot(v, normal), 0));
}

#endif
