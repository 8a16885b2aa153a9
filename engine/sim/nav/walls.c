#include "sim/nav/walls.h"

#include "sim/physics/pieces.h"
#include "sim/physics/solid.h"

/* A collider's triangles mostly lie near their neighbours in the list, so a box round each run of
 * them spares a sweep nearly all. */
enum {
    RUN_LENGTH = 64
};

typedef struct run {
    sw_aabb bounds;
    const sw_vec3 *corners;
    int corner_count;
    bool convex;
} run;

struct sw_nav_walls {
    run *runs;
    int count, capacity;
};

static sw_aabb box_round(const sw_vec3 *points, int count)
{
    sw_aabb box = {points[0], points[0]};
    for (int i = 1; i < count; i++) {
        sw_aabb_add(&box, points[i]);
    }
    return box;
}

static bool overlap(sw_aabb a, sw_aabb b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z &&
           a.min.y <= b.max.y && b.min.y <= a.max.y;
}

sw_nav_walls *sw_nav_walls_create(sw_arena *arena, const sw_model *level)
{
    sw_nav_walls *walls = SW_NEW(arena, sw_nav_walls);
    for (int i = 0; i < level->collider_count; i++) {
        const sw_volume *volume = &level->colliders[i].volume;
        if (sw_model_collider_is(level, &level->colliders[i], "loose")) {
            continue;
        }
        int count = 0;
        const sw_vec3 *corners = sw_volume_triangles(arena, volume, &count);
        for (int first = 0; first < count; first += 3 * RUN_LENGTH) {
            int length = sw_int_min(count - first, 3 * RUN_LENGTH);
            SW_APPEND(arena, walls->runs, walls->count, walls->capacity,
                      (run){box_round(corners + first, length), corners + first, length,
                            volume->kind != SW_VOLUME_MESH});
        }
    }
    return walls;
}

float sw_nav_walls_sweep(const sw_nav_walls *walls, sw_capsule capsule, sw_vec3 move)
{
    static const sw_body_record bodies[] = {{.shape.type = SW_SHAPE_MESH},
                                            {.shape.type = SW_SHAPE_HULL}};
    const sw_vec3 ends[] = {capsule.a, capsule.b, glms_vec3_add(capsule.a, move),
                            glms_vec3_add(capsule.b, move)};
    sw_aabb way = box_round(ends, SW_COUNT(ends));
    way =
        (sw_aabb){glms_vec3_subs(way.min, capsule.radius), glms_vec3_adds(way.max, capsule.radius)};
    sw_sweep sweep = {capsule, move, 1, .hit.fraction = 1};
    for (int i = 0; i < walls->count; i++) {
        const run *each = &walls->runs[i];
        int count = overlap(each->bounds, way) ? each->corner_count : 0;
        for (const sw_vec3 *at = each->corners; at < each->corners + count; at += 3) {
            if (overlap(box_round(at, 3), way)) {
                sw_piece_sweep(&sweep,
                               &(sw_piece){{at[0], at[1], at[2]}, .body = &bodies[each->convex]});
            }
        }
    }
    return sweep.hit.fraction;
}
