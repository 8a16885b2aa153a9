/* Makes a navmesh, and keeps its fans and islands true to its gates. */
#include "sim/nav/faces.h"
#include "sim/nav/search.h"
#include "sim/world/visit.h"

#define RADIUS 0.4f
#define HEIGHT 1.8f
#define CLIMB 0.35f
#define SLOPE (46 * SW_PI / 180)

enum {
    NONE = -1
};

sw_nav_desc sw_nav_complete(const sw_nav_desc *desc, const char *label)
{
    sw_nav_desc full = desc ? *desc : (sw_nav_desc){0};
    full.radius = sw_float_or(full.radius, RADIUS);
    full.height = sw_float_or(full.height, HEIGHT);
    full.climb = sw_float_or(full.climb, CLIMB);
    full.slope = sw_float_or(full.slope, SLOPE);
    full.label = full.label ? full.label : label;
    return full;
}

static void open_edges(sw_nav *nav)
{
    for (int i = 0; i < nav->polygon_count; i++) {
        nav->polygons[i].island = NONE;
        nav->polygons[i].doors = 0;
        nav->polygons[i].exits = NONE;
    }
    for (int i = 0; i < nav->edge_count; i++) {
        sw_nav_edge *edge = &nav->edges[i];
        int link = nav->twins[i];
        bool open = link >= 0 && !sw_nav_is_shut(nav, edge->polygon) &&
                    !sw_nav_is_shut(nav, nav->edges[link].polygon);
        edge->twin = open ? link : NONE;
        edge->fan = NONE;
        nav->polygons[edge->polygon].doors += open;
    }
}

static void add_fan(sw_nav *nav, int first)
{
    sw_nav_fan fan = {.first = first, .post = nav->posts[first]};
    sw_plan center = sw_nav_tail(nav, first);
    sw_plan wall = sw_plan_sub(sw_nav_head(nav, first), center);
    for (int at = first; at >= 0 && nav->edges[at].fan == NONE;) {
        int previous = nav->edges[at].previous;
        sw_plan side = sw_plan_sub(sw_nav_tail(nav, previous), center);
        double turn = sw_plan_cross(wall, side);
        fan.juts |= turn < 0 || (turn == 0 && sw_plan_dot(wall, side) > 0);
        fan.last = at;
        nav->edges[at].fan = nav->fan_count;
        at = nav->edges[previous].twin;
    }
    fan.juts &= nav->edges[first].twin < 0;
    nav->fans[nav->fan_count++] = fan;
}

static void find_fans(sw_nav *nav)
{
    nav->fan_count = 0;
    for (int i = 0; i < nav->edge_count; i++) {
        if (nav->edges[i].twin < 0) {
            add_fan(nav, i);
        }
    }
    for (int i = 0; i < nav->edge_count; i++) {
        if (nav->edges[i].fan == NONE) {
            add_fan(nav, i);
        }
    }
}

static void find_exits(sw_nav *nav)
{
    for (int i = 0; i < nav->leap_count; i++) {
        sw_nav_leap *leap = &nav->leaps[i];
        int island = nav->polygons[leap->from.polygon].island;
        if (!sw_nav_leap_is_shut(nav, leap) && island != nav->polygons[leap->to.polygon].island) {
            leap->next_exit = nav->polygons[island].exits;
            nav->polygons[island].exits = i;
        }
    }
}

void sw_nav_connect(sw_nav *nav)
{
    open_edges(nav);
    find_fans(nav);
    sw_nav_find_islands(nav);
    find_exits(nav);
}

void sw_nav_set_gate(sw_nav *nav, int gate, bool closed)
{
    uint64_t bit = gate >= 0 && gate < nav->gate_count ? (uint64_t)1 << gate : 0;
    if (bit && closed != ((nav->closed & bit) != 0)) {
        nav->closed ^= bit;
        sw_nav_connect(nav);
    }
}

static void visit_gates(sw_visit *visit, void *value)
{
    sw_nav *nav = value;
    if (visit->purpose == SW_LOADING) {
        sw_nav_connect(nav);
    }
}

/* A mesh never changes but for its gates, and for obstacles, which their owner keeps. */
static const sw_field nav_members[] = {
    {"closed", .offset = offsetof(sw_nav, closed), .schema = &sw_uint64_description}};
const sw_schema sw_nav_description = {SW_FIELDS(sw_nav, nav_members), .visit = visit_gates};

sw_nav_gate sw_nav_gate_around(const sw_volume *volume)
{
    sw_quat rotation = sw_quat_or_identity(volume->rotation);
    const float upright = 0.999f;
    if (volume->kind == SW_VOLUME_BOX && glms_quat_rotatev(rotation, sw_v3(0, 1, 0)).y > upright) {
        float yaw = sw_vec3_yaw(glms_quat_rotatev(rotation, sw_v3(0, 0, 1)));
        return (sw_nav_gate){volume->center, volume->half_size, yaw};
    }
    sw_vec3 center = glms_vec3_center(volume->bounds.min, volume->bounds.max);
    return (sw_nav_gate){center, glms_vec3_sub(volume->bounds.max, center), 0};
}

static void copy_faces(sw_nav *nav, sw_arena *arena, const sw_nav_faces *faces)
{
    nav->edge_count = faces->corner_count;
    nav->edges = SW_ARRAY(arena, sw_nav_edge, nav->edge_count);
    nav->twins = SW_ARRAY(arena, int, nav->edge_count);
    nav->posts = SW_ARRAY(arena, int, nav->edge_count);
    nav->fans = SW_ARRAY(arena, sw_nav_fan, nav->edge_count);
    nav->polygon_count = faces->count;
    nav->polygons = SW_ARRAY(arena, sw_nav_polygon, nav->polygon_count);
    nav->bounds = (sw_aabb){faces->corners[0].point, faces->corners[0].point};
    for (int i = 0; i < faces->count; i++) {
        const sw_nav_face *face = &faces->items[i];
        sw_vec3 point = faces->corners[face->first].point;
        nav->polygons[i] = (sw_nav_polygon){face->first, face->count, .leaps = NONE,
                                            .gates = face->gates, .bounds = {point, point}};
    }
    for (int i = 0; i < faces->corner_count; i++) {
        const sw_nav_corner *corner = &faces->corners[i];
        sw_nav_edge *edge = &nav->edges[i];
        edge->point = corner->point;
        edge->polygon = corner->face;
        edge->next = sw_nav_faces_next(faces, i);
        nav->edges[edge->next].previous = i;
        nav->twins[i] = corner->link;
        sw_aabb_add(&nav->polygons[corner->face].bounds, corner->point);
        sw_aabb_add(&nav->bounds, corner->point);
    }
}

sw_nav *sw_nav_assemble(sw_arena *arena, const sw_nav_builder *builder, int gate_count)
{
    sw_nav *nav = SW_NEW(arena, sw_nav);
    *nav = (sw_nav){.tolerance = builder->tolerance, .gate_count = gate_count};
    copy_faces(nav, arena, &builder->faces);
    nav->flood = SW_NEW(arena, sw_nav_flood);
    nav->flood->stamps = SW_ARRAY(arena, uint64_t, nav->polygon_count);
    nav->flood->entries = SW_ARRAY(arena, int, nav->polygon_count);
    nav->flood->polygons = SW_ARRAY(arena, int, nav->polygon_count);
    sw_nav_connect(nav);
    for (int i = 0; i < nav->edge_count; i++) {
        nav->posts[i] = nav->edges[i].fan;
        nav->fans[nav->posts[i]].post = nav->posts[i];
    }
    sw_nav_build_grid(nav, arena);
    return nav;
}

void sw_nav_prepare_paths(sw_nav *nav, sw_arena *arena, bool landmarks)
{
    find_exits(nav);
    nav->trail = SW_NEW(arena, sw_nav_trail);
    nav->trail->capacity = 2 * (nav->edge_count + nav->leap_count);
    nav->trail->corners = SW_ARRAY(arena, sw_vec3, nav->trail->capacity);
    nav->trail->leaps = SW_ARRAY(arena, bool, nav->trail->capacity);
    nav->trail->crossings = SW_ARRAY(arena, sw_vec3, 2 * nav->polygon_count + 2);
    nav->search = sw_nav_search_create(arena, nav);
    nav->bearings = landmarks ? sw_nav_take_bearings(nav, arena) : NULL;
}

/* Checks the polygons, and finds how far from the origin they reach in plan. */
static bool measure(const sw_model_navmesh *polygons, float *extent, sw_error *error)
{
    if (polygons->corner_count > SW_NAV_MAX_CORNERS) {
        return sw_error_set(error, "the navmesh has %d corners, and the limit is %d",
                            polygons->corner_count, SW_NAV_MAX_CORNERS);
    }
    int used = 0;
    for (int face = 0; face < polygons->polygon_count; face++) {
        uint32_t size = polygons->polygon_sizes[face];
        if (size > SW_NAV_MAX_FACE) {
            return sw_error_set(error, "face %d has %u corners, and the limit is %d", face + 1,
                                size, SW_NAV_MAX_FACE);
        }
        for (uint32_t i = 0; i < size; i++, used++) {
            if (used >= polygons->corner_count ||
                polygons->corners[used] >= (uint32_t)polygons->point_count) {
                return sw_error_set(error, "face %d has a corner that does not exist", face + 1);
            }
            sw_vec3 point = polygons->points[polygons->corners[used]];
            if (!sw_nav_in_range(point)) {
                return sw_error_set(error, "face %d has a corner over %d m from the origin",
                                    face + 1, SW_NAV_MAX_EXTENT);
            }
            *extent = fmaxf(*extent, fmaxf(fabsf(point.x), fabsf(point.z)));
        }
    }
    return true;
}

/* Makes the polygons convex, cuts them at the gates, and links them. */
static bool join(sw_nav_builder *builder, const sw_model_navmesh *polygons, const sw_nav_desc *desc,
                 sw_error *error)
{
    if (desc->gate_count > SW_NAV_MAX_GATES) {
        return sw_error_set(error, "%d gates, and the limit is %d", desc->gate_count,
                            SW_NAV_MAX_GATES);
    }
    sw_nav_faces_import(builder, polygons);
    for (int i = 0; i < desc->gate_count; i++) {
        sw_nav_faces_cut(builder, desc->gates[i], desc->radius, (uint64_t)1 << i);
    }
    sw_nav_faces_join(builder);
    if (builder->steps < 0) {
        return sw_error_set(error,
                            "the navmesh's faces are too tangled to join; make them convex, and "
                            "remove those that overlap");
    }
    return builder->faces.count > 0 ||
           sw_error_set(error, "no face has any area seen from above; +Y must be up");
}

sw_nav *sw_nav_create_in(sw_arena *arena, const sw_model_navmesh *polygons, const sw_model *level,
                         const sw_nav_desc *desc, sw_error *error)
{
    sw_nav_desc full = sw_nav_complete(desc, level ? level->label : "navmesh");
    float extent = 0;
    bool sound = measure(polygons, &extent, error);
    sw_nav_builder builder = sw_nav_builder_for(sw_arena_create(NULL), extent);
    sw_nav *nav = sound && join(&builder, polygons, &full, error)
                      ? sw_nav_assemble(arena, &builder, full.gate_count)
                      : NULL;
    sw_arena_destroy(builder.arena);
    if (!nav || !sw_nav_find_leaps(nav, arena, &full, level, error)) {
        sw_error_prefix(error, "%s", full.label);
        return NULL;
    }
    sw_nav_prepare_paths(nav, arena, true);
    sw_nav_desc agent = {full.radius, full.height, full.climb};
    sw_nav_cutting cutting = {*nav, agent, extent, sw_arena_create(arena)};
    nav->cutting = sw_arena_copy(arena, &cutting, sizeof cutting);
    return nav;
}

sw_nav *sw_nav_create(sw_arena *arena, const sw_model_navmesh *polygons, const sw_nav_desc *desc,
                      sw_error *error)
{
    return sw_nav_create_in(arena, polygons, NULL, desc, error);
}

sw_model_navmesh sw_nav_polygons(const sw_nav *nav, sw_arena *arena)
{
    sw_model_navmesh out = {
        .points = SW_ARRAY(arena, sw_vec3, nav->edge_count),
        .corners = SW_ARRAY(arena, uint32_t, nav->edge_count),
        .polygon_sizes = SW_ARRAY(arena, uint32_t, nav->polygon_count),
        .polygon_count = nav->polygon_count,
    };
    /* By post, one more than its latest point. At a step, a post has points of several heights. */
    int *numbers = SW_ARRAY(arena, int, nav->edge_count);
    for (int i = 0; i < nav->polygon_count; i++) {
        const sw_nav_polygon *polygon = &nav->polygons[i];
        out.polygon_sizes[i] = (uint32_t)polygon->count;
        for (int edge = polygon->first + polygon->count - 1; edge >= polygon->first; edge--) {
            int *number = &numbers[nav->posts[edge]];
            if (!*number || out.points[*number - 1].y != nav->edges[edge].point.y) {
                out.points[out.point_count++] = nav->edges[edge].point;
                *number = out.point_count;
            }
            out.corners[out.corner_count++] = (uint32_t)*number - 1;
        }
    }
    return out;
}
