/* Bakes a navmesh from a level's colliders or from plain triangles. */
#include "sim/nav/bake/bake.h"

#include "sim/physics/solid.h"

#define SMALLEST_CELL 0.02f
#define COARSEST_CELL 2.0f
#define LARGEST_AGENT 100.0f
#define STEEPEST_SLOPE (85.01f * SW_PI / 180)
#define SMALLEST_ISLAND 1.0 /* square metres */

enum {
    USUAL_CELLS_A_RADIUS = 4,
    MOST_CELLS_A_RADIUS = 256
};

/* All that is solid in a level. */
typedef struct soup {
    sw_arena *arena;
    sw_nav_desc agent; /* with every default filled in */
    sw_nav_triangle *triangles;
    int count, capacity;
} soup;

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
        sw_aabb_add(bounds, point);
    }
    return all->count > 0 || sw_error_set(error, "nothing in it is solid");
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
            area += face->area;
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

static void add_triangle(soup *all, sw_nav_triangle triangle)
{
    const sw_vec3 *at = triangle.corners;
    sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
    triangle.floor &= normal.y > cosf(all->agent.slope) * glms_vec3_norm(normal);
    SW_APPEND(all->arena, all->triangles, all->count, all->capacity, triangle);
}

static void add_mesh(soup *all, const sw_vec3 *points, const uint32_t *indices, int index_count,
                     bool floor)
{
    for (const uint32_t *at = indices; at < indices + index_count; at += 3) {
        add_triangle(all, (sw_nav_triangle){{points[at[0]], points[at[1]], points[at[2]]},
                                            .solid = all->count,
                                            .floor = floor});
    }
}

static void add_volume(soup *all, const sw_volume *volume, bool floor)
{
    if (volume->kind == SW_VOLUME_MESH) {
        add_mesh(all, volume->points, volume->indices, volume->index_count, floor);
        return;
    }
    int count = 0;
    const sw_vec3 *corners = sw_volume_triangles(all->arena, volume, &count);
    int solid = all->count;
    for (const sw_vec3 *at = corners; at < corners + count; at += 3) {
        add_triangle(all, (sw_nav_triangle){{at[0], at[1], at[2]}, solid, .hull = true, floor});
    }
}

sw_nav *sw_nav_bake_level(sw_arena *arena, const sw_model *level, const sw_nav_desc *desc,
                          sw_error *error)
{
    soup all = {sw_arena_create(NULL), sw_nav_complete(desc, level->label)};
    for (int i = 0; i < level->collider_count; i++) {
        const sw_model_collider *collider = &level->colliders[i];
        if (!sw_model_collider_is(level, collider, "loose")) {
            add_volume(&all, &collider->volume, !sw_model_collider_is(level, collider, "fence"));
        }
    }
    sw_model_navmesh polygons = {0};
    sw_nav *nav = NULL;
    if (find_polygons(&all, &polygons, error)) {
        nav = sw_nav_create_in(arena, &polygons, level, &all.agent, error);
    } else {
        sw_error_prefix(error, "%s", all.agent.label);
    }
    sw_arena_destroy(all.arena);
    return nav;
}

sw_nav *sw_nav_bake(sw_arena *arena, const sw_vec3 *points, const uint32_t *indices,
                    int index_count, const sw_nav_desc *desc, sw_error *error)
{
    sw_model_collider mesh = {"triangles", .entity = -1, .volume = {SW_VOLUME_MESH}};
    mesh.volume.points = (sw_vec3 *)points;
    mesh.volume.indices = (uint32_t *)indices;
    mesh.volume.index_count = index_count - index_count % 3;
    for (int i = 0; i < index_count; i++) {
        mesh.volume.point_count = sw_int_max(mesh.volume.point_count, (int)indices[i] + 1);
    }
    sw_model level = {.label = "level", .colliders = &mesh, .collider_count = 1};
    return sw_nav_bake_level(arena, &level, desc, error);
}

sw_nav *sw_nav_from_level(sw_arena *arena, const sw_model *level, const sw_nav_desc *desc,
                          sw_error *error)
{
    if (level->navmesh.polygon_count > 0) {
        return sw_nav_create_in(arena, &level->navmesh, level, desc, error);
    }
    return sw_nav_bake_level(arena, level, desc, error);
}
