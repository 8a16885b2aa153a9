/* The triangles round a collider. The navmesh needs them, and must link without Bullet. */
#include "sim/physics/solid.h"

#include <string.h>

enum {
    ROUND_SEGMENTS = 12,
    ROUND_RINGS = 4 /* of each cap */
};

/* Points are rounded to this many steps an axis, so that 64 bits tell exactly which side of a face
 * each is on. */
#define GRID 500000.0f

typedef struct corner {
    int64_t at[3];
    sw_vec3 point;
} corner;

typedef struct face {
    const corner *corners[3]; /* anticlockwise from outside */
} face;

static corner *round_points(sw_arena *arena, const sw_vec3 *points, int count)
{
    sw_aabb box = {points[0], points[0]};
    for (int i = 1; i < count; i++) {
        sw_aabb_add(&box, points[i]);
    }
    corner *corners = SW_ARRAY(arena, corner, count);
    for (int i = 0; i < count; i++) {
        corners[i].point = points[i];
        for (int axis = 0; axis < 3; axis++) {
            float share =
                (points[i].raw[axis] - box.min.raw[axis]) / (box.max.raw[axis] - box.min.raw[axis]);
            corners[i].at[axis] = share > 0 ? (int64_t)(share * GRID) : 0;
        }
    }
    return corners;
}

static int64_t normal_along(face side, int axis)
{
    const int64_t *a = side.corners[0]->at;
    const int64_t *b = side.corners[1]->at;
    const int64_t *c = side.corners[2]->at;
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
}

static int64_t height_over(face side, const corner *point)
{
    int64_t height = 0;
    for (int axis = 0; axis < 3; axis++) {
        height += normal_along(side, axis) * (point->at[axis] - side.corners[0]->at[axis]);
    }
    return height;
}

/* Finds three corners that span a triangle, and one off its plane: if all lie in that, then a twin
 * of the first that is a step aside. Returns false if they are all in a line. */
static bool find_seed(const corner *corners, int count, face *base, corner *apex)
{
    int second = 0;
    while (second < count - 1 && memcmp(corners[second].at, corners->at, sizeof corners->at) == 0) {
        second++;
    }
    for (int i = 0; i < 3 * count; i++) {
        *base = (face){{corners, &corners[second], &corners[i / 3]}};
        if (normal_along(*base, i % 3) != 0) {
            *apex = corners[0];
            apex->at[i % 3]++;
            for (int k = 0; k < count; k++) {
                *apex = height_over(*base, &corners[k]) != 0 ? corners[k] : *apex;
            }
            return true;
        }
    }
    return false;
}

static bool has_edge(const face *faces, int count, const corner *from, const corner *to)
{
    for (int i = 0; i < 3 * count; i++) {
        if (faces[i / 3].corners[i % 3] == from && faces[i / 3].corners[(i + 1) % 3] == to) {
            return true;
        }
    }
    return false;
}

/* Replaces the faces that a point lies over with a cone from their rim, and returns how many there
 * are then. `spare` has room for as many. */
static int add_corner(face *faces, int count, const corner *point, face *spare)
{
    int kept = 0;
    int seen = 0;
    for (int i = 0; i < count; i++) {
        *(height_over(faces[i], point) > 0 ? &spare[seen++] : &faces[kept++]) = faces[i];
    }
    for (int i = 0; i < 3 * seen; i++) {
        const corner *from = spare[i / 3].corners[i % 3];
        const corner *to = spare[i / 3].corners[(i + 1) % 3];
        if (!has_edge(spare, seen, to, from)) {
            faces[kept++] = (face){{from, to, point}};
        }
    }
    return kept;
}

static sw_vec3 *hull_triangles(sw_arena *arena, const sw_vec3 *points, int count, int *corner_count)
{
    sw_arena *scratch = sw_arena_create(NULL);
    const corner *corners = count > 0 ? round_points(scratch, points, count) : NULL;
    face *faces = SW_ARRAY(scratch, face, 2 * count + 2);
    face *spare = SW_ARRAY(scratch, face, 2 * count + 2);
    corner apex;
    int face_count = 0;
    if (corners && find_seed(corners, count, faces, &apex)) {
        faces[1] = (face){{faces->corners[2], faces->corners[1], faces->corners[0]}};
        face_count = add_corner(faces, 2, &apex, spare);
        for (int i = 0; i < count; i++) {
            face_count = add_corner(faces, face_count, &corners[i], spare);
        }
    }
    *corner_count = 3 * face_count;
    sw_vec3 *triangles = SW_ARRAY(arena, sw_vec3, *corner_count);
    for (int i = 0; i < *corner_count; i++) {
        triangles[i] = faces[i / 3].corners[i % 3]->point;
    }
    sw_arena_destroy(scratch);
    return triangles;
}

/* Lists points around a box, a sphere or a capsule in its own space, and returns their number. */
static int outline(const sw_volume *volume, sw_vec3 *points)
{
    int count = 0;
    if (volume->kind == SW_VOLUME_BOX) {
        sw_aabb box = {glms_vec3_negate(volume->half_size), volume->half_size};
        for (; count < 8; count++) {
            points[count] = sw_aabb_corner(box, count);
        }
        return count;
    }
    for (int ring = 0; ring < ROUND_RINGS; ring++) {
        for (int i = 0; i < ROUND_SEGMENTS; i++) {
            sw_vec3 outward = sw_vec3_forward(SW_TAU * (float)i / ROUND_SEGMENTS,
                                              SW_PI / 2 * (float)ring / ROUND_RINGS);
            sw_vec3 point =
                sw_vec3_along(sw_v3(0, volume->half_height, 0), outward, volume->radius);
            points[count++] = point;
            points[count++] = sw_v3(point.x, -point.y, point.z);
        }
    }
    return count;
}

sw_vec3 *sw_volume_triangles(sw_arena *arena, const sw_volume *volume, int *count)
{
    if (volume->kind == SW_VOLUME_HULL) {
        return hull_triangles(arena, volume->points, volume->point_count, count);
    }
    if (volume->kind == SW_VOLUME_MESH) {
        sw_vec3 *corners = SW_ARRAY(arena, sw_vec3, volume->index_count);
        for (*count = 0; *count < volume->index_count; ++*count) {
            corners[*count] = volume->points[volume->indices[*count]];
        }
        return corners;
    }
    sw_vec3 points[2 * ROUND_RINGS * ROUND_SEGMENTS];
    sw_vec3 *corners = hull_triangles(arena, points, outline(volume, points), count);
    sw_transform frame = {volume->center, sw_quat_or_identity(volume->rotation)};
    for (int i = 0; i < *count; i++) {
        corners[i] = sw_transform_point(frame, corners[i]);
    }
    return corners;
}
