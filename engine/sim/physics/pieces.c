/* Finding the pieces near a query. */
#include "sim/physics/pieces.h"

typedef struct body_walk {
    const sw_pieces *pieces;
    sw_body_visitor *visit;
    void *context;
} body_walk;

typedef struct piece_walk {
    const sw_physics *physics;
    const sw_region *region;
    const sw_body_record *body;
    sw_piece_visitor *visit;
    void *context;
} piece_walk;

static bool passes(const sw_filter *filter, const sw_body_record *body)
{
    return (body->layer & filter->mask) && body->handle.id != filter->ignore.id &&
           body->handle.id != filter->also_ignore.id && !(filter->no_movers && body->loose) &&
           (!filter->seen_by || (body->mask & filter->seen_by));
}

static void offer_body(void *context, int slot)
{
    const body_walk *walk = context;
    const sw_body_record *body = &walk->pieces->physics->records[slot];
    if (passes(&walk->pieces->filter, body)) {
        walk->visit(walk->context, body);
    }
}

void sw_pieces_visit_bodies(const sw_pieces *pieces, const sw_region *region,
                            sw_body_visitor *visit, void *context)
{
    const sw_physics *physics = pieces->physics;
    body_walk walk = {pieces, visit, context};
    sw_bullet_visit_scenery(physics->bullet, region, offer_body, &walk);
    if (pieces->filter.only_scenery || !(pieces->filter.mask & physics->dynamic_layers)) {
        return;
    }
    /* Bullet's bounds of a moving body are a step old, and a thousand balls are soon tested. */
    float extent = glms_vec3_norm(region->extent);
    for (int slot = physics->first_dynamic; slot < physics->used; slot++) {
        const sw_body_record *body = &physics->records[slot];
        if (body->alive && body->type == SW_BODY_DYNAMIC && passes(&pieces->filter, body)) {
            sw_vec3 center = body->motion.transform.position;
            sw_vec3 nearest = sw_collide_nearest_on_segment(region->from, region->to, center);
            float reach = body->outer_radius + extent;
            if (glms_vec3_distance2(nearest, center) <= reach * reach) {
                visit(context, body);
            }
        }
    }
}

static void offer_piece(const piece_walk *walk, const sw_triangle *corners, float radius)
{
    sw_vec3 low = glms_vec3_minv(corners->a, glms_vec3_minv(corners->b, corners->c));
    sw_vec3 high = glms_vec3_maxv(corners->a, glms_vec3_maxv(corners->b, corners->c));
    sw_aabb bounds = {glms_vec3_subs(low, radius), glms_vec3_adds(high, radius)};
    walk->visit(walk->context, &(sw_piece){*corners, radius, bounds, walk->body});
}

static void offer_triangle(void *context, const sw_triangle *triangle)
{
    offer_piece(context, triangle, 0);
}

void sw_pieces_visit_body(const sw_physics *physics, const sw_body_record *body,
                          const sw_region *region, sw_piece_visitor *visit, void *context)
{
    piece_walk walk = {physics, region, body, visit, context};
    if (body->shape.type != SW_SHAPE_SPHERE && body->shape.type != SW_SHAPE_CAPSULE) {
        sw_bullet_visit_triangles(physics->bullet, sw_body_slot(body->handle), region,
                                  offer_triangle, &walk);
        return;
    }
    const sw_transform *at = &body->motion.transform;
    sw_vec3 half = sw_v3(0, body->outer_radius - body->inner_radius, 0);
    half = glms_quat_rotatev(at->rotation, half);
    sw_triangle ends = {glms_vec3_sub(at->position, half), glms_vec3_add(at->position, half),
                        at->position};
    offer_piece(&walk, &ends, body->inner_radius);
}

static void open_body(void *context, const sw_body_record *body)
{
    const piece_walk *walk = context;
    sw_pieces_visit_body(walk->physics, body, walk->region, walk->visit, walk->context);
}

static bool is_below(sw_vec3 low, sw_vec3 high)
{
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

void sw_pieces_visit(const sw_pieces *pieces, const sw_region *region, sw_piece_visitor *visit,
                     void *context)
{
    const sw_piece_cache *cache = pieces->cache;
    sw_vec3 low = glms_vec3_sub(glms_vec3_minv(region->from, region->to), region->extent);
    sw_vec3 high = glms_vec3_add(glms_vec3_maxv(region->from, region->to), region->extent);
    if (!cache || !is_below(cache->bounds.min, low) || !is_below(high, cache->bounds.max)) {
        piece_walk walk = {pieces->physics, region, NULL, visit, context};
        sw_pieces_visit_bodies(pieces, region, open_body, &walk);
        return;
    }
    for (int i = 0; i < cache->count; i++) {
        const sw_piece *piece = &cache->pieces[i];
        if (is_below(low, piece->bounds.max) && is_below(piece->bounds.min, high)) {
            visit(context, piece);
        }
    }
}

static void keep_piece(void *context, const sw_piece *piece)
{
    sw_piece_cache *cache = context;
    if (cache->count < SW_COUNT(cache->pieces)) {
        cache->pieces[cache->count] = *piece;
    }
    cache->count++;
}

void sw_pieces_gather(sw_pieces *pieces, sw_aabb bounds, sw_piece_cache *cache)
{
    sw_vec3 middle = glms_vec3_center(bounds.min, bounds.max);
    cache->bounds = bounds;
    cache->count = 0;
    pieces->cache = NULL;
    sw_pieces_visit(pieces, &(sw_region){middle, middle, glms_vec3_sub(bounds.max, middle)},
                    keep_piece, cache);
    pieces->cache = cache->count <= SW_COUNT(cache->pieces) ? cache : NULL;
}
