/* Bakes a navmesh from a level's colliders or from plain triangles. */
<<<<<<< Updated upstream
#include <stdlib.h>

#include "sim/nav/mesh.h"
#include "sim/nav/recast.h"
#include "sim/physics/hull.h"

#define CELL_HEIGHT 0.05f
=======
#include "sim/nav/bake/bake.h"

#include "sim/physics/hull.h"

>>>>>>> Stashed changes
#define SMALLEST_CELL 0.02f
#define COARSEST_CELL 2.0f
#define LARGEST_AGENT 100.0f
#define STEEPEST_SLOPE (85.01f * SW_PI / 180)
<<<<<<< Updated upstream

enum {
    USUAL_COLUMNS = 1000000, /* the default cell grows to keep within this */
    MOST_COLUMNS = 6000000,
    MOST_COLUMNS_ACROSS = 60000, /* Recast counts them in 16 bits, */
    MOST_LAYERS = 8000,          /* and a column's voxels in 13 */
    MOST_VOXELS = 400000000,     /* under the bounds of all triangles together */
=======
#define SMALLEST_ISLAND 1.0 /* square metres */

enum {
    USUAL_CELLS_A_RADIUS = 4,
    MOST_CELLS_A_RADIUS = 256,
>>>>>>> Stashed changes
    ROUND_SEGMENTS = 12,
    ROUND_RINGS = 4 /* of each cap */
};

<<<<<<< Updated upstream
=======
/* All that is solid in a level. */
typedef struct soup {
    sw_arena *arena;
    sw_nav_desc agent; /* with every default filled in */
    sw_nav_triangle *triangles;
    int count, capacity;
} soup;

>>>>>>> Stashed changes
static bool check_agent(const sw_nav_desc *agent, sw_error *error)
{
    const float sizes[] = {agent->radius, agent->height, agent->climb};
    for (int i = 0; i < SW_COUNT(sizes); i++) {
        if (!(sizes[i] > 0 && sizes[i] <= LARGEST_AGENT)) {
            return sw_error_set(error,
                                "the agent's radius, height and climb must be above 0 and "
                                "at most %g m",
                                LARGEST_AGENT);
        }
    }
    if (!(agent->slope > 0 && agent->slope <= STEEPEST_SLOPE)) {
        return sw_error_set(error, "the slope must be above 0 and at most 85 degrees");
    }
    if (agent->cell != 0 && !(agent->cell >= SMALLEST_CELL && agent->cell <= COARSEST_CELL)) {
        return sw_error_set(error, "the cell must be from %g to %g m", SMALLEST_CELL,
                            COARSEST_CELL);
    }
<<<<<<< Updated upstream
    return true;
}

static sw_aabb triangle_bounds(const sw_vec3 *corners)
{
    sw_aabb bounds = {corners[0], corners[0]};
    sw_nav_bounds_add(&bounds, corners[1]);
    sw_nav_bounds_add(&bounds, corners[2]);
    return bounds;
}

/* Finds the bounds of the solids, and the summed areas in plan of their triangles' bounds. */
static bool measure(sw_recast_input *input, double *coverage, sw_error *error)
{
    input->bounds = (sw_aabb){glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
    for (int i = 0; i < input->solid_count; i++) {
        const sw_nav_solid *solid = &input->solids[i];
        for (int j = 0; j < solid->count; j++) {
            if (!sw_nav_in_range(solid->corners[j])) {
                return sw_error_set(error, "something solid is over %d m from the origin",
                                    SW_NAV_MAX_EXTENT);
            }
            sw_nav_bounds_add(&input->bounds, solid->corners[j]);
        }
        for (int j = 0; j < solid->count; j += 3) {
            sw_aabb box = triangle_bounds(&solid->corners[j]);
            *coverage += (double)(box.max.x - box.min.x) * (box.max.z - box.min.z);
        }
    }
    return isfinite(input->bounds.min.x) || sw_error_set(error, "nothing in it is solid");
}

static bool choose_cells(sw_recast_input *input, double coverage, sw_error *error)
{
    sw_nav_desc *agent = &input->agent;
    sw_vec3 size = glms_vec3_sub(input->bounds.max, input->bounds.min);
    if (agent->cell == 0) {
        float fitting = sqrtf(size.x * size.z / USUAL_COLUMNS);
        agent->cell =
            glm_clamp(fmaxf(agent->radius / 2, fitting), 2 * SMALLEST_CELL, COARSEST_CELL);
    }
    double square = (double)agent->cell * agent->cell;
    input->cell_height = fmaxf(CELL_HEIGHT, (size.y + agent->height + 1) / MOST_LAYERS);
    if (size.x * size.z / square > MOST_COLUMNS || coverage / square > MOST_VOXELS ||
        fmaxf(size.x, size.z) / agent->cell > MOST_COLUMNS_ACROSS ||
        input->cell_height > agent->height / 3) {
        return sw_error_set(error,
                            "%.0f x %.0f x %.0f m is too much to bake in cells of %.2g m; "
                            "use larger cells, or set `solid` to 0 on far scenery",
                            size.x, size.y, size.z, agent->cell);
    }
    return true;
}

/* Moves the solids next to the origin, where floats are finest, and returns by how much. A cell
 * of room is left all around, and floors at round heights fall in the middle of a voxel. */
static sw_vec3 recenter(sw_recast_input *input)
{
    sw_vec3 room = sw_v3(input->agent.cell, input->cell_height * 1.5f, input->agent.cell);
    sw_vec3 origin = glms_vec3_sub(input->bounds.min, room);
    for (int i = 0; i < input->solid_count; i++) {
        const sw_nav_solid *solid = &input->solids[i];
        for (int j = 0; j < solid->count; j++) {
            solid->corners[j] = glms_vec3_sub(solid->corners[j], origin);
        }
    }
    sw_vec3 end = glms_vec3_add(glms_vec3_sub(input->bounds.max, origin), room);
    input->bounds = (sw_aabb){.max = end};
    return origin;
}

/* A point of the navmesh, and the height of the real floor that is nearest below it. */
typedef struct probe {
    sw_vec3 point;
    float floor;
    int index;
} probe;

static int compare_probes(const void *left, const void *right)
{
    const probe *a = left;
    const probe *b = right;
    if (a->point.x != b->point.x) {
        return a->point.x < b->point.x ? -1 : 1;
    }
    return a->index - b->index;
}

static void probe_triangle(probe *probes, int count, const sw_vec3 *corners, float rise)
{
    const double seam = 1e-4;
    sw_plan origin = sw_plan_of(corners[0]);
    sw_plan a = sw_plan_sub(sw_plan_of(corners[1]), origin);
    sw_plan b = sw_plan_sub(sw_plan_of(corners[2]), origin);
    double area = sw_plan_cross(a, b);
    if (area >= 0) {
        return;
    }
    sw_aabb box = triangle_bounds(corners);
    int first = 0;
    for (int end = count; first < end;) {
        int middle = (first + end) / 2;
        if (probes[middle].point.x < box.min.x - seam) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (probe *at = probes + first; at < probes + count && at->point.x <= box.max.x + seam; at++) {
        sw_plan offset = sw_plan_sub(sw_plan_of(at->point), origin);
        double u = sw_plan_cross(offset, b) / area;
        double v = sw_plan_cross(a, offset) / area;
        double height = (1 - u - v) * corners[0].y + u * corners[1].y + v * corners[2].y;
        if (u >= -seam && v >= -seam && u + v <= 1 + seam && height <= at->point.y + rise) {
            at->floor = fmaxf(at->floor, (float)height);
        }
    }
}

/* Voxels leave the mesh floating. This puts its points down on the floor, back in the world. */
static void put_down(sw_arena *arena, const sw_recast_input *input, sw_model_navmesh *mesh,
                     sw_vec3 origin)
{
    const float millimetres = 1000;
    probe *probes = SW_ARRAY(arena, probe, mesh->point_count);
    for (int i = 0; i < mesh->point_count; i++) {
        probes[i] = (probe){mesh->points[i], -INFINITY, i};
    }
    qsort(probes, (size_t)mesh->point_count, sizeof *probes, compare_probes);
    for (int i = 0; i < input->solid_count; i++) {
        for (int j = 0; j < input->solids[i].count; j += 3) {
            probe_triangle(probes, mesh->point_count, &input->solids[i].corners[j],
                           input->cell_height);
        }
    }
    float deepest = input->cell_height + input->agent.cell * 1.5f;
    for (const probe *at = probes; at < probes + mesh->point_count; at++) {
        sw_vec3 point = at->point;
        point.y = point.y - at->floor <= deepest ? at->floor : point.y;
        point = glms_vec3_add(point, origin);
        point.y = roundf(point.y * millimetres) / millimetres + 0.0f;
        mesh->points[at->index] = point;
    }
}

static bool find_polygons(sw_arena *scratch, sw_recast_input *input, sw_model_navmesh *out,
                          sw_error *error)
{
    double coverage = 0;
    if (!check_agent(&input->agent, error) || !measure(input, &coverage, error) ||
        !choose_cells(input, coverage, error)) {
        return false;
    }
    sw_vec3 origin = recenter(input);
    if (!sw_recast_bake(scratch, input, out)) {
        return sw_error_set(error,
                            "it is too intricate to bake in cells of %.2g m; use larger "
                            "cells, or simpler colliders",
                            input->agent.cell);
    }
    if (out->polygon_count == 0) {
        return sw_error_set(error,
                            "no floor has room for an agent of radius %g m and height %g m; "
                            "floors must face up, along +Y, and be in metres",
                            input->agent.radius, input->agent.height);
    }
    put_down(scratch, input, out, origin);
    return true;
}

/* Ends `scratch`. */
static sw_nav *bake(sw_arena *arena, sw_arena *scratch, sw_recast_input input, sw_error *error)
{
    sw_model_navmesh polygons;
    sw_nav *nav = NULL;
    if (find_polygons(scratch, &input, &polygons, error)) {
        nav = sw_nav_create(arena, &polygons, &input.agent, error);
    } else {
        sw_error_prefix(error, "%s", input.agent.label);
    }
    sw_arena_destroy(scratch);
    return nav;
}

static sw_nav_solid mesh_solid(sw_arena *arena, const sw_vec3 *points, const uint32_t *indices,
                               int index_count)
{
    sw_nav_solid solid = {SW_ARRAY(arena, sw_vec3, index_count), index_count - index_count % 3};
    for (int i = 0; i < solid.count; i++) {
        solid.corners[i] = points[indices[i]];
    }
    return solid;
=======
    if (agent->cell != 0 && agent->radius > agent->cell * MOST_CELLS_A_RADIUS) {
        return sw_error_set(error, "the radius may be at most %d cells", MOST_CELLS_A_RADIUS);
    }
    return true;
}

/* From one cell to the next, neither a stair nor the steepest slope may rise by more than a step.
 */
static float default_cell(const sw_nav_desc *agent)
{
    float rising = agent->climb / fmaxf(3, 1.5f * tanf(agent->slope));
    float cell = fminf(agent->radius / USUAL_CELLS_A_RADIUS, rising);
    return glm_clamp(cell, fmaxf(SMALLEST_CELL, agent->radius / MOST_CELLS_A_RADIUS),
                     COARSEST_CELL);
}

static bool measure(const soup *all, sw_aabb *bounds, sw_error *error)
{
    *bounds = (sw_aabb){glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
    for (int i = 0; i < 3 * all->count; i++) {
        sw_vec3 point = all->triangles[i / 3].corners[i % 3];
        if (!sw_nav_in_range(point)) {
            return sw_error_set(error, "something solid is over %d m from the origin",
                                SW_NAV_MAX_EXTENT);
        }
        sw_nav_bounds_add(bounds, point);
    }
    return all->count > 0 || sw_error_set(error, "nothing in it is solid");
}

static double face_area(const sw_nav_faces *faces, const sw_nav_face *face)
{
    const sw_nav_corner *corners = faces->corners + face->first;
    double area = 0;
    for (int i = 2; i < face->count; i++) {
        area += sw_plan_turn(sw_plan_of(corners[0].point), sw_plan_of(corners[i - 1].point),
                             sw_plan_of(corners[i].point));
    }
    return area / 2;
}

/* Returns the faces that are linked, with those of each island together, but not of small ones. */
static int *list_islands(sw_arena *arena, const sw_nav_faces *faces, int *count)
{
    int *listed = SW_ARRAY(arena, int, faces->count);
    bool *seen = SW_ARRAY(arena, bool, faces->count);
    *count = 0;
    for (int seed = 0; seed < faces->count; seed++) {
        int end = *count;
        double area = 0;
        if (!seen[seed]) {
            seen[listed[end++] = seed] = true;
        }
        for (int done = *count; done < end; done++) {
            const sw_nav_face *face = &faces->items[listed[done]];
            area += face_area(faces, face);
            for (int i = face->first; i < face->first + face->count; i++) {
                int link = faces->corners[i].link;
                if (link >= 0 && !seen[faces->corners[link].face]) {
                    seen[listed[end++] = faces->corners[link].face] = true;
                }
            }
        }
        *count = area >= SMALLEST_ISLAND ? end : *count;
    }
    return listed;
}

/* Joins the tiles. Each guesses the floor's height along its side by itself, so their corners are
 * joined across more than a step, and then share one height. */
static sw_model_navmesh join_tiles(sw_nav_builder *builder)
{
    sw_nav_faces_join(builder);
    const sw_nav_faces *faces = &builder->faces;
    sw_model_navmesh mesh = {.corners = SW_ARRAY(builder->arena, uint32_t, faces->corner_count),
                             .polygon_sizes = SW_ARRAY(builder->arena, uint32_t, faces->count),
                             .points = builder->vertices,
                             .point_count = builder->vertex_count};
    const int *listed = list_islands(builder->arena, faces, &mesh.polygon_count);
    for (int i = 0; i < mesh.polygon_count; i++) {
        const sw_nav_face *face = &faces->items[listed[i]];
        mesh.polygon_sizes[i] = (uint32_t)face->count;
        for (int j = face->first; j < face->first + face->count; j++) {
            mesh.corners[mesh.corner_count++] = (uint32_t)faces->corners[j].vertex;
        }
    }
    return mesh;
}

static bool find_polygons(soup *all, sw_model_navmesh *out, sw_error *error)
{
    sw_nav_desc *agent = &all->agent;
    sw_aabb bounds;
    if (!check_agent(agent, error) || !measure(all, &bounds, error)) {
        return false;
    }
    agent->cell = sw_float_or(agent->cell, default_cell(agent));
    float extent = fmaxf(fmaxf(-bounds.min.x, bounds.max.x), fmaxf(-bounds.min.z, bounds.max.z));
    sw_nav_builder builder = sw_nav_builder_for(all->arena, extent);
    builder.step = fmaxf(agent->height / 2, agent->climb);
    if (!sw_nav_bake_tiles(all->triangles, all->count, bounds, agent, &builder, error)) {
        return false;
    }
    *out = join_tiles(&builder);
    if (builder.steps < 0) {
        return sw_error_set(error,
                            "it is too intricate to bake; use larger cells or simpler colliders");
    }
    return out->polygon_count > 0 ||
           sw_error_set(error,
                        "no floor has room for an agent of radius %g m and height %g m; "
                        "floors must face up, along +Y, and be in metres",
                        agent->radius, agent->height);
}

/* Ends the soup's arena. */
static sw_nav *bake(sw_arena *arena, soup *all, sw_error *error)
{
    sw_model_navmesh polygons = {0};
    sw_nav *nav = NULL;
    if (find_polygons(all, &polygons, error)) {
        nav = sw_nav_create(arena, &polygons, &all->agent, error);
    } else {
        sw_error_prefix(error, "%s", all->agent.label);
    }
    sw_arena_destroy(all->arena);
    return nav;
}

static void add_triangle(soup *all, sw_nav_triangle triangle)
{
    const sw_vec3 *at = triangle.corners;
    sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
    triangle.floor &= normal.y > cosf(all->agent.slope) * glms_vec3_norm(normal);
    all->triangles =
        sw_arena_grow(all->arena, all->triangles, all->count, &all->capacity, sizeof triangle);
    all->triangles[all->count++] = triangle;
}

static void add_mesh(soup *all, const sw_vec3 *points, const uint32_t *indices, int index_count,
                     bool floor)
{
    for (const uint32_t *at = indices; at < indices + index_count - index_count % 3; at += 3) {
        add_triangle(all, (sw_nav_triangle){{points[at[0]], points[at[1]], points[at[2]]},
                                            .solid = all->count,
                                            .floor = floor});
    }
>>>>>>> Stashed changes
}

sw_nav *sw_nav_bake(sw_arena *arena, const sw_vec3 *points, const uint32_t *indices,
                    int index_count, const sw_nav_desc *desc, sw_error *error)
{
<<<<<<< Updated upstream
    sw_arena *scratch = sw_arena_create(NULL);
    sw_nav_solid solid = mesh_solid(scratch, points, indices, index_count);
    sw_recast_input input = {&solid, 1, .agent = sw_nav_complete(desc, "level")};
    return bake(arena, scratch, input, error);
=======
    soup all = {sw_arena_create(NULL), sw_nav_complete(desc, "level")};
    add_mesh(&all, points, indices, index_count, true);
    return bake(arena, &all, error);
>>>>>>> Stashed changes
}

/* Lists points around a box, a sphere or a capsule in its own space, and returns their number. */
static int outline(const sw_volume *volume, sw_vec3 *points)
{
    int count = 0;
    if (volume->kind == SW_VOLUME_BOX) {
        for (; count < 8; count++) {
            sw_vec3 signs = sw_v3(count & 1 ? 1 : -1, count & 2 ? 1 : -1, count & 4 ? 1 : -1);
            points[count] = glms_vec3_mul(volume->half_size, signs);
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

<<<<<<< Updated upstream
static sw_nav_solid volume_solid(sw_arena *arena, const sw_volume *volume)
{
    if (volume->kind == SW_VOLUME_MESH) {
        return mesh_solid(arena, volume->points, volume->indices, volume->index_count);
    }
    sw_nav_solid solid = {.convex = true};
    if (volume->kind == SW_VOLUME_HULL) {
        solid.corners = sw_hull_triangles(arena, volume->points, volume->point_count, &solid.count);
        return solid;
    }
    sw_vec3 points[2 * ROUND_RINGS * ROUND_SEGMENTS];
    int count = outline(volume, points);
    solid.corners = sw_hull_triangles(arena, points, count, &solid.count);
    for (int i = 0; i < solid.count; i++) {
        sw_vec3 turned = glms_quat_rotatev(sw_quat_or_identity(volume->rotation), solid.corners[i]);
        solid.corners[i] = glms_vec3_add(volume->center, turned);
    }
    return solid;
=======
static void add_volume(soup *all, const sw_volume *volume, bool floor)
{
    if (volume->kind == SW_VOLUME_MESH) {
        add_mesh(all, volume->points, volume->indices, volume->index_count, floor);
        return;
    }
    int count = 0;
    sw_vec3 *corners;
    if (volume->kind == SW_VOLUME_HULL) {
        corners = sw_hull_triangles(all->arena, volume->points, volume->point_count, &count);
    } else {
        sw_vec3 points[2 * ROUND_RINGS * ROUND_SEGMENTS];
        corners = sw_hull_triangles(all->arena, points, outline(volume, points), &count);
        for (int i = 0; i < count; i++) {
            sw_vec3 turned = glms_quat_rotatev(sw_quat_or_identity(volume->rotation), corners[i]);
            corners[i] = glms_vec3_add(volume->center, turned);
        }
    }
    int solid = all->count;
    for (const sw_vec3 *at = corners; at < corners + count; at += 3) {
        add_triangle(all, (sw_nav_triangle){{at[0], at[1], at[2]}, solid, .hull = true, floor});
    }
>>>>>>> Stashed changes
}

sw_nav *sw_nav_bake_level(sw_arena *arena, const sw_model *level, const sw_nav_desc *desc,
                          sw_error *error)
{
<<<<<<< Updated upstream
    sw_arena *scratch = sw_arena_create(NULL);
    sw_nav_solid *solids = SW_ARRAY(scratch, sw_nav_solid, level->collider_count);
    sw_recast_input input = {solids, .agent = sw_nav_complete(desc, level->label)};
    for (int i = 0; i < level->collider_count; i++) {
        const sw_model_collider *collider = &level->colliders[i];
        if (!sw_model_collider_is(level, collider, "loose")) {
            solids[input.solid_count] = volume_solid(scratch, &collider->volume);
            solids[input.solid_count++].fence = sw_model_collider_is(level, collider, "fence");
        }
    }
    return bake(arena, scratch, input, error);
=======
    soup all = {sw_arena_create(NULL), sw_nav_complete(desc, level->label)};
    for (int i = 0; i < level->collider_count; i++) {
        const sw_model_collider *collider = &level->colliders[i];
        if (!sw_model_collider_is(level, collider, "loose")) {
            add_volume(&all, &collider->volume, !sw_model_collider_is(level, collider, "fence"));
        }
    }
    return bake(arena, &all, error);
>>>>>>> Stashed changes
}

sw_nav *sw_nav_from_level(sw_arena *arena, const sw_model *level, const sw_nav_desc *desc,
                          sw_error *error)
{
    sw_nav_desc full = sw_nav_complete(desc, level->label);
    if (level->navmesh.polygon_count > 0) {
        return sw_nav_create(arena, &level->navmesh, &full, error);
    }
    return sw_nav_bake_level(arena, level, &full, error);
}
