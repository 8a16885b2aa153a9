/* Finds which faces are neighbours, from where their corners are. */
#include <stdlib.h>

#include "sim/nav/faces.h"

/* Something to sort. The index breaks ties, so that every qsort gives the same order. */
typedef struct keyed {
    uint64_t key;
    double rank;
    int index;
} keyed;

static int compare_keyed(const void *left, const void *right)
{
    const keyed *a = left;
    const keyed *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    return a->index - b->index;
}

static void sort(keyed *items, int count)
{
    qsort(items, (size_t)count, sizeof *items, compare_keyed);
}

/* The builder's vertices, hashed by the square that they are in. Zero ends a chain. */
typedef struct vertices {
    int *heads, *chain;
    int bucket_count;
    double square;
} vertices;

static int square_of(const vertices *all, double coordinate)
{
    return (int)floor(coordinate / all->square);
}

static int *bucket(const vertices *all, int x, int z)
{
    uint64_t mixed = ((uint64_t)(uint32_t)x << 32 | (uint32_t)z) * 0x9e3779b97f4a7c15u;
    return &all->heads[(mixed >> 32) % (uint64_t)all->bucket_count];
}

static int find_vertex(sw_nav_builder *builder, vertices *all, sw_vec3 point)
{
    double weld = builder->weld;
    for (int x = square_of(all, point.x - weld); x <= square_of(all, point.x + weld); x++) {
        for (int z = square_of(all, point.z - weld); z <= square_of(all, point.z + weld); z++) {
            for (int i = *bucket(all, x, z); i && builder->steps-- > 0; i = all->chain[i]) {
                if (fabsf(builder->vertices[i].y - point.y) <= builder->step &&
                    sw_plan_distance(sw_plan_of(builder->vertices[i]), sw_plan_of(point)) <= weld) {
                    return i;
                }
            }
        }
    }
    int *head = bucket(all, square_of(all, point.x), square_of(all, point.z));
    builder->vertices[builder->vertex_count] = point;
    all->chain[builder->vertex_count] = *head;
    *head = builder->vertex_count;
    return builder->vertex_count++;
}

/* Returns which faces have the same vertices as an earlier one, as in a two-sided export. */
static bool *find_repeats(sw_arena *arena, const sw_nav_faces *faces)
{
    keyed *order = SW_ARRAY(arena, keyed, faces->count);
    for (int i = 0; i < faces->corner_count; i++) {
        const sw_nav_corner *corner = &faces->corners[i];
        sw_random mixer = sw_random_seed((uint64_t)corner->vertex);
        uint64_t high = sw_random_bits(&mixer);
        order[corner->face].key += high << 32 | sw_random_bits(&mixer);
        order[corner->face].index = corner->face;
    }
    sort(order, faces->count);
    bool *repeats = SW_ARRAY(arena, bool, faces->count);
    for (int i = 1; i < faces->count; i++) {
        repeats[order[i].index] = order[i].key == order[i - 1].key;
    }
    return repeats;
}

static void weld(sw_nav_builder *builder)
{
    sw_nav_faces old = sw_nav_faces_take(builder);
    builder->vertices = SW_ARRAY(builder->arena, sw_vec3, old.corner_count + 1);
    builder->vertex_count = 1;
    vertices all = {
        .heads = SW_ARRAY(builder->arena, int, old.corner_count + 1),
        .chain = SW_ARRAY(builder->arena, int, old.corner_count + 1),
        .bucket_count = old.corner_count + 1,
        .square = 8 * builder->weld,
    };
    for (int i = 0; i < old.corner_count; i++) {
        sw_nav_corner *corner = &old.corners[i];
        corner->vertex = find_vertex(builder, &all, corner->point);
        corner->point.x = builder->vertices[corner->vertex].x;
        corner->point.z = builder->vertices[corner->vertex].z;
    }
    const bool *repeats = find_repeats(builder->arena, &old);
    for (int face = 0; face < old.count; face++) {
        for (int i = 0; i < old.items[face].count && !repeats[face]; i++) {
            int at = old.items[face].first + i;
            if (old.corners[at].vertex != old.corners[sw_nav_faces_next(&old, at)].vertex) {
                sw_nav_faces_add(builder, old.corners[at].point, old.corners[at].vertex);
            }
        }
        sw_nav_faces_close(builder, old.items[face].gates);
    }
}

/* Pairs the sides that run between the same vertices in opposite ways. Where more than two meet,
 * the higher face wins: a ramp, not the floor that goes on beneath it. */
static void link_sides(sw_nav_builder *builder)
{
    const sw_nav_faces *faces = &builder->faces;
    sw_nav_corner *corners = faces->corners;
    double *heights = SW_ARRAY(builder->arena, double, faces->count);
    for (int i = 0; i < faces->corner_count; i++) {
        heights[corners[i].face] +=
            (double)corners[i].point.y / faces->items[corners[i].face].count;
    }
    keyed *sides = SW_ARRAY(builder->arena, keyed, faces->corner_count);
    for (int i = 0; i < faces->corner_count; i++) {
        int from = corners[i].vertex;
        int to = corners[sw_nav_faces_next(faces, i)].vertex;
        uint64_t pair = (uint64_t)sw_int_min(from, to) << 31 | (uint64_t)sw_int_max(from, to);
        sides[i] = (keyed){pair << 1 | (from < to), -heights[corners[i].face], i};
    }
    sort(sides, faces->corner_count);
    for (int i = 1, run = 0; i < faces->corner_count; i++) {
        if (sides[i].key == sides[run].key) {
            continue;
        }
        int a = sides[run].index;
        int b = sides[i].index;
        if (sides[i].key == (sides[run].key | 1) && corners[a].face != corners[b].face) {
            corners[a].link = b;
            corners[b].link = a;
        }
        run = i;
    }
}

/* The vertices of unlinked sides, each once, in the order of x and in the order of z. */
typedef struct loose_ends {
    keyed *orders[2];
    int count;
    keyed *found;
} loose_ends;

static loose_ends find_loose_ends(sw_arena *arena, const sw_nav_faces *faces, int vertex_count)
{
    loose_ends ends = {
        .orders = {SW_ARRAY(arena, keyed, vertex_count), SW_ARRAY(arena, keyed, vertex_count)},
        .found = SW_ARRAY(arena, keyed, vertex_count),
    };
    bool *listed = SW_ARRAY(arena, bool, vertex_count);
    for (int i = 0; i < faces->corner_count; i++) {
        const sw_nav_corner *corner = &faces->corners[i];
        if (corner->link < 0 && !listed[corner->vertex]) {
            listed[corner->vertex] = true;
            ends.orders[0][ends.count] = (keyed){0, corner->point.x, i};
            ends.orders[1][ends.count++] = (keyed){0, corner->point.z, i};
        }
    }
    sort(ends.orders[0], ends.count);
    sort(ends.orders[1], ends.count);
    return ends;
}

static int first_from(const keyed *order, int count, double rank)
{
    int low = 0;
    while (low < count) {
        int middle = (low + count) / 2;
        if (order[middle].rank < rank) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* Lists the loose ends that lie on a side, in order along it, and returns how many there are. */
static int find_junctions(sw_nav_builder *builder, const sw_nav_faces *faces, loose_ends *ends,
                          int side)
{
    sw_vec3 from = faces->corners[side].point;
    sw_vec3 to = faces->corners[sw_nav_faces_next(faces, side)].point;
    int first[2];
    int end[2];
    for (int axis = 0; axis < 2; axis++) {
        double low = fminf(from.raw[2 * axis], to.raw[2 * axis]) - builder->weld;
        double high = fmaxf(from.raw[2 * axis], to.raw[2 * axis]) + builder->weld;
        first[axis] = first_from(ends->orders[axis], ends->count, low);
        end[axis] = first_from(ends->orders[axis], ends->count, high);
    }
    int axis = end[1] - first[1] < end[0] - first[0];
    int count = 0;
    for (int i = first[axis]; i < end[axis] && builder->steps-- > 0; i++) {
        int index = ends->orders[axis][i].index;
        const sw_nav_corner *other = &faces->corners[index];
        sw_plan at = sw_plan_of(other->point);
        if (!sw_plan_is_near(sw_plan_of(from), sw_plan_of(to), at, builder->weld)) {
            continue;
        }
        double share = sw_plan_share(sw_plan_of(from), sw_plan_of(to), at);
        float height = glm_lerp(from.y, to.y, (float)share);
        if (share > 0 && share < 1 && fabsf(other->point.y - height) <= builder->step) {
            ends->found[count++] = (keyed){0, share, index};
        }
    }
    sort(ends->found, count);
    return count;
}

/* A face that is being stitched. It has no vertex twice. */
typedef struct outline {
    sw_nav_corner *corners;
    int count;
    int *places; /* by vertex, one more than its place among the corners, or zero */
    uint64_t gates;
} outline;

/* Makes a face of the corners from `first` on, and takes them away. */
static void close_loop(sw_nav_builder *builder, outline *face, int first)
{
    for (int i = first; i < face->count; i++) {
        sw_nav_faces_add(builder, face->corners[i].point, face->corners[i].vertex);
        face->places[face->corners[i].vertex] = 0;
    }
    sw_nav_faces_close(builder, face->gates);
    face->count = first;
}

/* Near a sharp tip, one vertex lies on both sides. What is beyond it is parted off and mostly
 * dropped, so that the neighbours meet there with no crack between them. */
static void extend(sw_nav_builder *builder, outline *face, sw_nav_corner corner)
{
    if (face->places[corner.vertex]) {
        close_loop(builder, face, face->places[corner.vertex] - 1);
    }
    face->corners[face->count++] = corner;
    face->places[corner.vertex] = face->count;
}

/* Gives each unlinked side a corner wherever a neighbour has one on it. */
static void stitch(sw_nav_builder *builder)
{
    sw_nav_faces old = sw_nav_faces_take(builder);
    loose_ends ends = find_loose_ends(builder->arena, &old, builder->vertex_count);
    outline face = {.corners = SW_ARRAY(builder->arena, sw_nav_corner, builder->vertex_count),
                    .places = SW_ARRAY(builder->arena, int, builder->vertex_count)};
    for (int index = 0; index < old.count; index++) {
        const sw_nav_face *at = &old.items[index];
        face.gates = at->gates;
        for (int side = at->first; side < at->first + at->count; side++) {
            const sw_nav_corner *from = &old.corners[side];
            const sw_nav_corner *to = &old.corners[sw_nav_faces_next(&old, side)];
            extend(builder, &face, *from);
            int count = from->link < 0 ? find_junctions(builder, &old, &ends, side) : 0;
            for (int i = 0; i < count; i++) {
                sw_nav_corner added = old.corners[ends.found[i].index];
                added.point.y = glm_lerp(from->point.y, to->point.y, (float)ends.found[i].rank);
                extend(builder, &face, added);
            }
            if (builder->faces.corner_count > 2 * SW_NAV_MAX_CORNERS) {
                builder->steps = -1;
            }
        }
        close_loop(builder, &face, 0);
    }
}

void sw_nav_faces_join(sw_nav_builder *builder)
{
    weld(builder);
    link_sides(builder);
    stitch(builder);
    link_sides(builder);
}
