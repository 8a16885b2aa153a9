/* The public questions about a physics world, and its debug view. */
#include "sim/physics/pieces.h"

/* The debug view shows what is within this distance of the focus. */
#define DEBUG_RANGE 20.0f

bool sw_physics_cast(const sw_physics *physics, const sw_cast *cast, sw_cast_hit *hit)
{
    sw_filter filter = {cast->mask ? cast->mask : SW_LAYER_LEVEL, .ignore = cast->ignore};
    sw_pieces pieces = {physics, filter};
    sw_vec3 move = glms_vec3_sub(cast->to, cast->from);
    float length = glms_vec3_norm(move);
    if (!(length > 0 && isfinite(length))) {
        return false;
    }
    sw_cast_hit found;
    sw_capsule ball = {cast->from, cast->from, cast->radius};
    sw_ray ray = {cast->from, glms_vec3_divs(move, length), length};
    bool met = cast->radius > 2 * SW_GRAZE ? sw_pieces_sweep(&pieces, ball, move, &found)
                                           : sw_pieces_ray(&pieces, ray, &found);
    if (met && hit) {
        *hit = found;
    }
    return met;
}

bool sw_physics_sees(const sw_physics *physics, sw_vec3 from, sw_vec3 to)
{
    return !sw_physics_cast(physics, &(sw_cast){from, to}, NULL);
}

typedef struct overlap_list {
    const sw_physics *physics;
    sw_capsule ball;
    sw_region region;
    bool touched;
    sw_body *bodies;
    int count, capacity;
} overlap_list;

static void touch_piece(void *context, const sw_piece *piece)
{
    overlap_list *list = context;
    list->touched = list->touched || sw_piece_gap(piece, list->ball).distance <= 0;
}

static void touch_body(void *context, const sw_body_record *body)
{
    overlap_list *list = context;
    if (list->count >= list->capacity) {
        return;
    }
    list->touched = false;
    sw_pieces_visit_body(list->physics, body, &list->region, touch_piece, list);
    if (list->touched || sw_pieces_way_out(list->physics, body, list->ball.a, true).distance < 0) {
        list->bodies[list->count++] = body->handle;
    }
}

int sw_physics_overlap(const sw_physics *physics, sw_vec3 center, float radius, uint32_t mask,
                       sw_body *bodies, int capacity)
{
    overlap_list list = {
        .physics = physics,
        .ball = {center, center, radius},
        .region = {center, center, glms_vec3_broadcast(radius)},
        .bodies = bodies,
        .capacity = capacity,
    };
    sw_pieces_visit_bodies(&(sw_pieces){physics, {mask}}, &list.region, touch_body, &list);
    return list.count;
}

sw_aabb sw_physics_bounds(const sw_physics *physics, uint32_t mask)
{
    sw_aabb all = {0};
    bool any = false;
    for (int slot = 0; slot < physics->used; slot++) {
        if (physics->records[slot].alive && (physics->records[slot].layer & mask)) {
            sw_aabb one = sw_bullet_bounds(physics->bullet, &physics->records[slot]);
            all.min = any ? glms_vec3_minv(all.min, one.min) : one.min;
            all.max = any ? glms_vec3_maxv(all.max, one.max) : one.max;
            any = true;
        }
    }
    return all;
}

static sw_color debug_color(const sw_body_record *body)
{
    if (body->type == SW_BODY_DYNAMIC) {
        return body->awake ? (sw_color){1, 0.8f, 0.2f, 1} : (sw_color){0.6f, 0.5f, 0.3f, 1};
    }
    if (body->type == SW_BODY_KINEMATIC) {
        return (sw_color){0.3f, 0.7f, 1, 1};
    }
    return body->layer == SW_LAYER_FENCE ? (sw_color){1, 0.3f, 0.8f, 0.6f}
                                         : (sw_color){0.3f, 1, 0.5f, 0.6f};
}

static void draw_piece(void *out, const sw_piece *piece)
{
    const sw_triangle *corners = &piece->corners;
    sw_color color = debug_color(piece->body);
    if (piece->radius > 0) {
        sw_snapshot_add_capsule(out, corners->a, corners->b, piece->radius, color);
        return;
    }
    sw_snapshot_add_line(out, corners->a, corners->b, color);
    sw_snapshot_add_line(out, corners->b, corners->c, color);
    sw_snapshot_add_line(out, corners->c, corners->a, color);
}

void sw_physics_debug(const sw_physics *physics, sw_snapshot *out)
{
    if (out->debug) {
        sw_vec3 focus = out->focus.position;
        sw_region region = {focus, focus, glms_vec3_broadcast(DEBUG_RANGE)};
        sw_pieces_visit(&(sw_pieces){physics, {SW_LAYERS_ALL}}, &region, draw_piece, out);
    }
}
