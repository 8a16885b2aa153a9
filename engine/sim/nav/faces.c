/* Makes faces convex and of one winding, and cuts them at gates. */
#include "sim/nav/faces.h"

#include <float.h>
#include <string.h>

#define WELD 0.002
#define LEAST_TOLERANCE 1e-5
#define STEP 0.3f

/* As shares of the welding distance: a face that is dropped must leave a gap that gets mended. */
#define THINNEST 0.25
#define DEEPEST_DENT 0.5
/* A gate's side passes through a corner this near, rather than cut off a sliver. */
#define GATE_SNAP 0.02

/* Each of a gate's sides may add a corner. */
enum {
    RING_SIZE = 2 * SW_NAV_MAX_FACE
};

enum {
    BUILD_STEPS = 100000000
};

typedef struct ring {
    sw_vec3 *points;
    int count;
} ring;

sw_nav_builder sw_nav_builder_for(sw_arena *arena, float extent)
{
    double tolerance = LEAST_TOLERANCE + 2 * FLT_EPSILON * extent;
    return (sw_nav_builder){arena, .tolerance = tolerance, .weld = WELD + tolerance, .step = STEP,
                            .steps = BUILD_STEPS};
}

void sw_nav_faces_add(sw_nav_builder *builder, sw_vec3 point, int vertex)
{
    sw_nav_faces *faces = &builder->faces;
    SW_APPEND(builder->arena, faces->corners, faces->corner_count, faces->corner_capacity,
              (sw_nav_corner){point, vertex, faces->count, -1});
}

/* Returns the area of a face in plan, or zero if it is thinner than `thinnest`. */
static double area_of(const sw_nav_corner *corners, int count, double thinnest)
{
    double area = 0;
    double span = 0;
    for (int i = 1; i + 1 < count; i++) {
        sw_plan origin = sw_plan_of(corners[0].point);
        sw_plan a = sw_plan_sub(sw_plan_of(corners[i].point), origin);
        sw_plan b = sw_plan_sub(sw_plan_of(corners[i + 1].point), origin);
        area += sw_plan_cross(a, b);
        span = sw_nav_max(span, sw_nav_max(sw_plan_length(a), sw_plan_length(b)));
    }
    return area > span * thinnest ? area / 2 : 0;
}

void sw_nav_faces_close(sw_nav_builder *builder, uint64_t gates)
{
    sw_nav_faces *faces = &builder->faces;
    int count = faces->corner_count - faces->open;
    double area =
        count < 3 ? 0 : area_of(faces->corners + faces->open, count, builder->weld * THINNEST);
    if (area == 0) {
        faces->corner_count = faces->open;
        return;
    }
    SW_APPEND(builder->arena, faces->items, faces->count, faces->capacity,
              (sw_nav_face){faces->open, count, gates, area});
    faces->open = faces->corner_count;
}

sw_nav_faces sw_nav_faces_take(sw_nav_builder *builder)
{
    sw_nav_faces faces = builder->faces;
    builder->faces = builder->spare;
    builder->faces.corner_count = builder->faces.open = builder->faces.count = 0;
    builder->spare = faces;
    return faces;
}

int sw_nav_faces_next(const sw_nav_faces *faces, int corner)
{
    const sw_nav_face *face = &faces->items[faces->corners[corner].face];
    return corner + 1 < face->first + face->count ? corner + 1 : face->first;
}

static void add_ring(sw_nav_builder *builder, ring face, uint64_t gates)
{
    for (int i = 0; i < face.count; i++) {
        sw_nav_faces_add(builder, face.points[i], -1);
    }
    sw_nav_faces_close(builder, gates);
}

static sw_plan corner_of(ring face, int index)
{
    return sw_plan_of(face.points[(index + face.count) % face.count]);
}

static void wind(ring face)
{
    double area = 0;
    for (int i = 1; i + 1 < face.count; i++) {
        area += sw_plan_turn(corner_of(face, 0), corner_of(face, i), corner_of(face, i + 1));
    }
    for (int i = 0, j = face.count - 1; area < 0 && i < j; i++, j--) {
        sw_vec3 swapped = face.points[i];
        face.points[i] = face.points[j];
        face.points[j] = swapped;
    }
}

static bool is_convex(ring face, double dent)
{
    for (int i = 0; i < face.count; i++) {
        sw_plan before = corner_of(face, i - 1);
        sw_plan after = corner_of(face, i + 1);
        if (sw_plan_turn(before, corner_of(face, i), after) <
            -dent * sw_plan_distance(before, after)) {
            return false;
        }
    }
    return true;
}

static bool is_ear(ring face, int tip)
{
    sw_plan a = corner_of(face, tip - 1);
    sw_plan b = corner_of(face, tip);
    sw_plan c = corner_of(face, tip + 1);
    if (sw_plan_turn(a, b, c) <= 0) {
        return sw_plan_turn(a, b, c) == 0;
    }
    for (int i = 2; i < face.count - 1; i++) {
        sw_plan other = corner_of(face, tip + i);
        bool shared = sw_plan_distance(other, a) == 0 || sw_plan_distance(other, c) == 0;
        if (!shared && sw_plan_turn(a, b, other) >= 0 && sw_plan_turn(b, c, other) >= 0 &&
            sw_plan_turn(c, a, other) >= 0) {
            return false;
        }
    }
    return true;
}

/* Clips ears until the rest is convex. What is left of a face that crosses itself is dropped. */
static void add_convex_parts(sw_nav_builder *builder, ring face)
{
    while (!is_convex(face, builder->weld * DEEPEST_DENT)) {
        int tip = 0;
        while (tip < face.count && !is_ear(face, tip)) {
            tip++;
        }
        builder->steps -= (int64_t)(tip + 2) * face.count;
        if (tip == face.count || builder->steps < 0) {
            return;
        }
        for (int i = -1; i <= 1; i++) {
            sw_nav_faces_add(builder, face.points[(tip + i + face.count) % face.count], -1);
        }
        sw_nav_faces_close(builder, 0);
        face.count--;
        memmove(face.points + tip, face.points + tip + 1,
                (size_t)(face.count - tip) * sizeof(sw_vec3));
    }
    add_ring(builder, face, 0);
}

void sw_nav_faces_import(sw_nav_builder *builder, const sw_model_navmesh *polygons)
{
    ring face = {SW_ARRAY(builder->arena, sw_vec3, RING_SIZE)};
    const uint32_t *corner = polygons->corners;
    for (int i = 0; i < polygons->polygon_count; i++) {
        face.count = 0;
        for (uint32_t j = 0; j < polygons->polygon_sizes[i]; j++) {
            sw_vec3 point = polygons->points[*corner++];
            /* A repeated corner would hide a dent. */
            if (!face.count || sw_plan_distance(sw_plan_of(point), corner_of(face, -1)) > 0) {
                face.points[face.count++] = point;
            }
        }
        if (face.count > 1 && sw_plan_distance(corner_of(face, 0), corner_of(face, -1)) == 0) {
            face.count--;
        }
        wind(face);
        add_convex_parts(builder, face);
    }
}

/* What lies at most `offset` along `normal` from `origin`. */
typedef struct half_plane {
    sw_plan origin, normal;
    double offset;
} half_plane;

static double beyond(half_plane side, sw_vec3 point)
{
    double distance =
        sw_plan_dot(sw_plan_sub(sw_plan_of(point), side.origin), side.normal) - side.offset;
    return fabs(distance) < GATE_SNAP ? 0 : distance;
}

/* A corner on the line stays with those before it, and a face is parted at the last of a run of
 * them. If both parts took the whole run, they would overlap in a needle that no search can pass.
 */
static void split(ring face, half_plane side, ring *inner, ring *outer)
{
    double last = 0;
    for (int i = face.count - 1; i >= 0 && last == 0; i--) {
        last = beyond(side, face.points[i]);
    }
    inner->count = 0;
    outer->count = 0;
    for (int i = 0; i < face.count && sw_int_max(inner->count, outer->count) < RING_SIZE - 1; i++) {
        sw_vec3 a = face.points[i];
        sw_vec3 b = face.points[(i + 1) % face.count];
        double from = beyond(side, a);
        double to = beyond(side, b);
        last = from == 0 ? last : from;
        ring *own = last > 0 ? outer : inner;
        ring *other = last > 0 ? inner : outer;
        own->points[own->count++] = a;
        if (last * to < 0) {
            sw_vec3 crossing = glms_vec3_lerp(a, b, (float)(from / (from - to)));
            other->points[other->count++] = crossing;
            if (from != 0) {
                own->points[own->count++] = crossing;
            }
        }
    }
}

/* Leaves the part inside the sides in rings[0]. With `keep`, adds the other parts as faces. */
static void trim(sw_nav_builder *builder, const sw_nav_faces *old, const sw_nav_face *face,
                 const half_plane sides[4], ring rings[3], bool keep)
{
    rings[0].count = sw_int_min(face->count, RING_SIZE);
    for (int i = 0; i < rings[0].count; i++) {
        rings[0].points[i] = old->corners[face->first + i].point;
    }
    for (int i = 0; i < 4; i++) {
        split(rings[i % 2], sides[i], &rings[(i + 1) % 2], &rings[2]);
        if (keep) {
            add_ring(builder, rings[2], face->gates);
        }
    }
}

static bool reaches_height(ring face, float low, float high)
{
    bool above = false;
    bool below = false;
    for (int i = 0; i < face.count; i++) {
        above |= face.points[i].y >= low;
        below |= face.points[i].y <= high;
    }
    return above && below;
}

void sw_nav_faces_cut(sw_nav_builder *builder, sw_nav_gate gate, float margin, uint64_t bit)
{
    sw_plan center = sw_plan_of(gate.center);
    sw_plan forward = sw_plan_of(sw_vec3_forward(gate.yaw, 0));
    sw_vec3 half = glms_vec3_adds(gate.half_size, margin);
    const half_plane sides[4] = {
        {center, forward, half.z},
        {center, {-forward.x, -forward.z}, half.z},
        {center, {forward.z, -forward.x}, half.x},
        {center, {-forward.z, forward.x}, half.x},
    };
    sw_vec3 points[3][RING_SIZE];
    ring rings[3] = {{points[0]}, {points[1]}, {points[2]}};
    sw_nav_faces old = sw_nav_faces_take(builder);
    for (int index = 0; index < old.count; index++) {
        const sw_nav_face *face = &old.items[index];
        trim(builder, &old, face, sides, rings, false);
        if (reaches_height(rings[0], gate.center.y - half.y, gate.center.y + gate.half_size.y)) {
            trim(builder, &old, face, sides, rings, true);
            add_ring(builder, rings[0], face->gates | bit);
            continue;
        }
        for (int i = 0; i < face->count; i++) {
            sw_nav_faces_add(builder, old.corners[face->first + i].point, -1);
        }
        sw_nav_faces_close(builder, face->gates);
    }
}
