/* A mesh is always cut from the one that was first made, so that it neither grows finer with time
 * nor depends on where things have been. */
#include "sim/nav/faces.h"

#define LEAST_STRIDE 0.1f

/* Returns the gate that covers the floors on which an agent would run into a box. */
static sw_nav_gate gate_under(const sw_nav_desc *agent, sw_nav_gate box)
{
    /* A gate reaches a radius further down by itself. */
    float low = box.center.y - box.half_size.y - agent->height + agent->radius;
    float high = box.center.y + box.half_size.y - agent->climb;
    box.center.y = (low + high) / 2;
    box.half_size.y = (high - low) / 2;
    return box;
}

/* Links keep their ends, and only have them found again. */
static void copy_leaps(sw_nav *nav, sw_arena *arena, const sw_nav *whole)
{
    nav->leap_count = whole->leap_count;
    nav->leaps = SW_ARRAY(arena, sw_nav_leap, nav->leap_count);
    for (int i = 0; i < nav->leap_count; i++) {
        sw_nav_leap *leap = &nav->leaps[i];
        *leap = whole->leaps[i];
        leap->from = sw_nav_locate(nav, sw_nav_spot_point(leap->from));
        leap->to = sw_nav_locate(nav, sw_nav_spot_point(leap->to));
        leap->next_in_polygon = nav->polygons[leap->from.polygon].leaps;
        nav->polygons[leap->from.polygon].leaps = i;
    }
}

/* Returns the whole mesh itself if the pieces are too tangled to join. It spoils `nav`. */
static const sw_nav *cut(sw_nav *nav, sw_nav_cutting *cutting, const sw_obstacles *obstacles)
{
    const sw_nav *whole = &cutting->whole;
    sw_nav_builder builder = sw_nav_builder_for(sw_arena_create(NULL), cutting->extent);
    for (int i = 0; i < whole->polygon_count; i++) {
        const sw_nav_polygon *polygon = &whole->polygons[i];
        for (int edge = polygon->first; edge < polygon->first + polygon->count; edge++) {
            sw_nav_faces_add(&builder, whole->edges[edge].point, -1);
        }
        sw_nav_faces_close(&builder, polygon->gates);
    }
    for (int i = 0; i < obstacles->count; i++) {
        sw_nav_faces_cut(&builder, gate_under(&cutting->agent, obstacles->items[i].box),
                         cutting->agent.radius, 0);
    }
    sw_nav_faces_join(&builder);
    sw_arena_reset(cutting->arena);
    sw_nav *pieces = builder.steps >= 0 && builder.faces.count > 0
                         ? sw_nav_assemble(cutting->arena, &builder, whole->gate_count)
                         : NULL;
    sw_arena_destroy(builder.arena);
    if (!pieces) {
        return whole;
    }
    /* A search keeps the address of its mesh, which must be the one that the game has. */
    *nav = *pieces;
    copy_leaps(nav, cutting->arena, whole);
    sw_nav_prepare_paths(nav, cutting->arena, !obstacles->restless);
    *pieces = *nav;
    return pieces;
}

/* Returns whether a line along which feet go passes through a gate. */
static bool crosses(sw_nav_gate gate, float margin, sw_vec3 from, sw_vec3 to)
{
    sw_volume box = {SW_VOLUME_BOX, gate.center, sw_quat_facing(gate.yaw, 0),
                     glms_vec3_adds(gate.half_size, margin)};
    box.center.y -= margin / 2;
    box.half_size.y -= margin / 2;
    int strides = 1 + (int)(glms_vec3_distance(from, to) / fmaxf(margin, LEAST_STRIDE));
    for (int i = 0; i <= strides; i++) {
        if (sw_volume_contains(&box, glms_vec3_lerp(from, to, (float)i / (float)strides))) {
            return true;
        }
    }
    return false;
}

static void block(sw_nav *nav, sw_nav_gate gate, float margin)
{
    float reach = glms_vec3_norm(sw_vec3_flat(gate.half_size)) + 2 * margin;
    for (int i = 0; i < nav->polygon_count; i++) {
        sw_nav_polygon *polygon = &nav->polygons[i];
        if (sw_vec3_ground_distance(polygon->bounds.min, gate.center) > 2 * reach) {
            continue;
        }
        /* It was cut along the gate, so it lies wholly in it or beside it. */
        sw_vec3 middle = {0};
        for (int edge = polygon->first; edge < polygon->first + polygon->count; edge++) {
            middle = sw_vec3_along(middle, nav->edges[edge].point, 1.0f / (float)polygon->count);
        }
        middle.y = glm_clamp(gate.center.y, polygon->bounds.min.y, polygon->bounds.max.y);
        polygon->blocked |= crosses(gate, margin, middle, middle);
    }
    for (int i = 0; i < nav->leap_count; i++) {
        sw_nav_leap *leap = &nav->leaps[i];
        leap->blocked |=
            nav->polygons[leap->from.polygon].blocked || nav->polygons[leap->to.polygon].blocked ||
            crosses(gate, margin, sw_nav_spot_point(leap->from), sw_nav_spot_point(leap->to));
    }
}

/* Returns a number that stands for what is blocked; zero for nothing. */
static uint64_t block_all(sw_nav *nav, const sw_obstacles *obstacles, uint64_t boxes)
{
    for (int i = 0; i < nav->polygon_count; i++) {
        nav->polygons[i].blocked = false;
    }
    for (int i = 0; i < nav->leap_count; i++) {
        nav->leaps[i].blocked = false;
    }
    const sw_nav_desc *agent = &nav->cutting->agent;
    for (int i = 0; i < obstacles->count; i++) {
        if (obstacles->items[i].present) {
            block(nav, gate_under(agent, obstacles->items[i].box), agent->radius);
        }
    }
    sw_hash blocked = {boxes};
    for (int i = 0; i < nav->polygon_count + nav->leap_count; i++) {
        int leap = i - nav->polygon_count;
        if (leap < 0 ? nav->polygons[i].blocked : nav->leaps[leap].blocked) {
            SW_HASH(&blocked, i);
        }
    }
    return blocked.value;
}

void sw_nav_set_obstacles(sw_nav *nav, const sw_obstacles *obstacles)
{
    sw_nav_cutting *cutting = nav->cutting;
    uint64_t closed = nav->closed;
    sw_hash boxes = {obstacles->restless};
    for (int i = 0; i < obstacles->count; i++) {
        const sw_nav_gate *box = &obstacles->items[i].box;
        SW_HASH(&boxes, SW_XYZ(box->center), SW_XYZ(box->half_size), box->yaw);
    }
    if (obstacles->count > 0 && boxes.value != cutting->boxes) {
        cutting->pieces = cut(nav, cutting, obstacles);
        cutting->boxes = boxes.value;
    }
    *nav = obstacles->count > 0 ? *cutting->pieces : cutting->whole;
    nav->cutting = cutting;
    nav->closed = closed;
    nav->blocked = block_all(nav, obstacles, boxes.value);
    sw_nav_connect(nav);
}
