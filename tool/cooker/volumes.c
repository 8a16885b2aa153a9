/* Shapes from objects. A box, a sphere or a capsule is fitted round the mesh in the object's own
 * space; where the object's matrix would then bend it out of its kind, a hull takes its place. */
#include "cooker/assembly.h"

#include <meshoptimizer.h>

#include "import/space.h"

static const float round_tolerance = 1.02f;
static const float facet_tolerance = 1.2f; /* a coarse cylinder is wider one way than the other */

enum {
    OVAL_SIDES = 12
};

/* Returns the object's triangles, placed, with corners that coincide made one. */
static sw_volume gather(const assembly *work, const source_node *node, sw_mat4 matrix)
{
    size_t point_count = 0;
    size_t index_count = 0;
    for (int i = 0; i < node->use_count; i++) {
        point_count += (size_t)node->uses[i].part->vertex_count;
        index_count += (size_t)node->uses[i].part->index_count;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    sw_vec3 *points = SW_ARRAY(scratch, sw_vec3, point_count);
    sw_volume volume = {.kind = SW_VOLUME_MESH, .rotation = glms_quat_identity()};
    volume.indices = SW_ARRAY(work->arena, uint32_t, index_count);
    for (uint32_t i = 0, first = 0; i < (uint32_t)node->use_count; i++) {
        const source_part *part = node->uses[i].part;
        sw_mat4 place = source_use_matrix(&node->uses[i], matrix);
        bool mirrored = space_determinant(place) < 0;
        for (int j = 0; j < part->index_count; j++) {
            volume.indices[volume.index_count++] =
                first + part->indices[mirrored ? j + 2 - 2 * (j % 3) : j];
        }
        for (int j = 0; j < part->vertex_count; j++) {
            points[first++] = glms_mat4_mulv3(place, part->vertices[j].position, 1);
        }
    }
    uint32_t *remap = SW_ARRAY(scratch, uint32_t, point_count);
    volume.point_count = (int)meshopt_generateVertexRemap(remap, volume.indices, index_count,
                                                          points, point_count, sizeof *points);
    volume.points = SW_ARRAY(work->arena, sw_vec3, volume.point_count);
    meshopt_remapVertexBuffer(volume.points, points, point_count, sizeof *points, remap);
    meshopt_remapIndexBuffer(volume.indices, volume.indices, index_count, remap);
    sw_arena_destroy(scratch);
    return volume;
}

/* An empty object reaches one of its units each way, as Blender draws it. */
static sw_aabb own_box(const source_node *node)
{
    sw_aabb box = space_empty_box();
    for (int i = 0; i < node->use_count; i++) {
        const source_part *part = node->uses[i].part;
        sw_mat4 place = source_use_matrix(&node->uses[i], glms_mat4_identity());
        for (int j = 0; j < part->index_count; j++) {
            space_include(&box,
                          glms_mat4_mulv3(place, part->vertices[part->indices[j]].position, 1));
        }
    }
    return box.min.x <= box.max.x ? box : (sw_aabb){sw_v3(-1, -1, -1), sw_v3(1, 1, 1)};
}

static sw_volume measured(sw_volume volume)
{
    volume.bounds = space_empty_box();
    for (int i = 0; i < volume.point_count; i++) {
        space_include(&volume.bounds, volume.points[i]);
    }
    return volume;
}

static sw_volume hull_of(sw_vec3 *points, int count)
{
    return measured((sw_volume){.kind = SW_VOLUME_HULL,
                                .rotation = glms_quat_identity(),
                                .points = points,
                                .point_count = count});
}

static sw_volume box_hull(const assembly *work, sw_aabb box, sw_mat4 matrix)
{
    sw_vec3 *points = SW_ARRAY(work->arena, sw_vec3, 8);
    for (int corner = 0; corner < 8; corner++) {
        points[corner] = glms_mat4_mulv3(matrix, space_corner(box, corner), 1);
    }
    return hull_of(points, 8);
}

static sw_volume oval_hull(const assembly *work, sw_mat4 matrix)
{
    sw_vec3 *points = SW_ARRAY(work->arena, sw_vec3, OVAL_SIDES * OVAL_SIDES);
    int count = 0;
    for (int ring = -OVAL_SIDES / 4; ring <= OVAL_SIDES / 4; ring++) {
        for (int side = 0; side < OVAL_SIDES; side++) {
            sw_vec3 point = sw_vec3_forward(SW_TAU * side / OVAL_SIDES, SW_TAU * ring / OVAL_SIDES);
            points[count++] = glms_mat4_mulv3(matrix, point, 1);
        }
    }
    return hull_of(points, count);
}

/* Fills in a sphere or a capsule from its box. Returns false if it is not round enough. */
static bool round_off(sw_volume *volume, bool even)
{
    sw_vec3 half = volume->half_size;
    int longest = half.y >= half.x && half.y >= half.z ? 1 : (half.z >= half.x ? 2 : 0);
    float across = half.raw[(longest + 1) % 3];
    float other = half.raw[(longest + 2) % 3];
    float narrowest = glm_min(across, other);
    bool is_capsule = volume->kind == SW_VOLUME_CAPSULE;
    volume->radius = is_capsule ? glm_max(across, other) : half.raw[longest];
    volume->half_height = half.raw[longest] - volume->radius;
    volume->half_size = glms_vec3_zero();

    sw_mat4 axes = glms_quat_mat4(volume->rotation);
    sw_vec3 up = glms_vec3(axes.col[longest]);
    volume->rotation =
        is_capsule ? glms_quat_normalize(sw_quat_look(glms_vec3(axes.col[(longest + 1) % 3]), up))
                   : glms_quat_identity();
    sw_vec3 reach =
        glms_vec3_adds(glms_vec3_abs(glms_vec3_scale(up, volume->half_height)), volume->radius);
    volume->bounds =
        (sw_aabb){glms_vec3_sub(volume->center, reach), glms_vec3_add(volume->center, reach)};
    return even || volume->radius <= narrowest * (is_capsule ? facet_tolerance : round_tolerance);
}

static bool has_triangles(const source_node *node)
{
    for (int i = 0; i < node->use_count; i++) {
        if (node->uses[i].part->index_count > 0) {
            return true;
        }
    }
    return false;
}

sw_volume volume_make(const assembly *work, const object *item, sw_volume_kind kind, sw_mat4 matrix)
{
    const source_node *node = item->node;
    bool has_mesh = has_triangles(node);
    bool is_round = kind == SW_VOLUME_SPHERE || kind == SW_VOLUME_CAPSULE;
    if (kind == SW_VOLUME_MESH && has_mesh) {
        return measured(gather(work, node, matrix));
    }
    sw_aabb box = own_box(node);
    if (space_is_square(matrix) && (kind == SW_VOLUME_BOX || is_round || !has_mesh)) {
        sw_local place = space_decompose(matrix);
        sw_vec3 half = glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f);
        sw_volume volume = {.kind = is_round ? kind : SW_VOLUME_BOX,
                            .center = glms_mat4_mulv3(matrix, glms_vec3_add(box.min, half), 1),
                            .rotation = place.rotation,
                            .half_size = glms_vec3_abs(glms_vec3_mul(half, place.scale)),
                            .bounds = space_empty_box()};
        space_include_box(&volume.bounds, box, matrix);
        if (!is_round || round_off(&volume, space_is_even(matrix))) {
            return volume;
        }
    }
    if (kind == SW_VOLUME_BOX || !has_mesh) {
        return is_round ? oval_hull(work, matrix) : box_hull(work, box, matrix);
    }
    sw_volume mesh = gather(work, node, matrix);
    return hull_of(mesh.points, mesh.point_count);
}
