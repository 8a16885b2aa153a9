#include "viewer/viewer.h"

#include <swarf/nav.h>
#include <swarf/pose.h>

#include "import/space.h"

enum {
    GRID_CELLS = 8,       /* each way from the origin */
    MOST_HULL_POINTS = 24 /* whose edges are worth searching for */
};

static const sw_color grid_color = {0.62f, 0.68f, 0.78f, 0.35f};
static const sw_color collider_color = {0.2f, 1, 0.4f, 1};
static const sw_color solid_color = {0.2f, 0.8f, 0.7f, 0.5f};
static const sw_color entity_color = {1, 0.45f, 0.9f, 1};
static const sw_color navmesh_color = {0.2f, 0.7f, 1, 1};
static const float navmesh_lift = 0.03f;

typedef struct pen {
    sw_snapshot *snapshot;
    sw_mat4 matrix;
    sw_color color;
} pen;

static sw_vec3 placed(const pen *with, sw_vec3 point)
{
    return glms_mat4_mulv3(with->matrix, point, 1);
}

static void line(const pen *with, sw_vec3 from, sw_vec3 to)
{
    sw_snapshot_add_line(with->snapshot, placed(with, from), placed(with, to), with->color);
}

/* The cells are a power of ten of the model's own metres. */
static void add_grid(const viewer *self)
{
    float span = self->radius / self->placement.m00;
    float cell = powf(10, floorf(log10f(span * 1.5f)));
    float floor = self->model ? glm_min(self->model->bounds.min.y, 0) : 0;
    float end = cell * GRID_CELLS;
    pen with = {self->snapshot, self->placement, grid_color};
    for (int i = -GRID_CELLS; i <= GRID_CELLS; i++) {
        line(&with, sw_v3(cell * i, floor, -end), sw_v3(cell * i, floor, end));
        line(&with, sw_v3(-end, floor, cell * i), sw_v3(end, floor, cell * i));
    }
}

static void add_box(pen with, sw_aabb box)
{
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                line(&with, space_corner(box, corner), space_corner(box, corner | bit));
            }
        }
    }
}

/* Returns the normal of the hull's face through three points, or zero if they span none. */
static sw_vec3 hull_face(const sw_volume *hull, int a, int b, int c)
{
    const sw_vec3 *points = hull->points;
    float slack = 1e-4f * glms_vec3_distance(hull->bounds.min, hull->bounds.max);
    sw_vec3 cross =
        glms_vec3_cross(glms_vec3_sub(points[b], points[a]), glms_vec3_sub(points[c], points[a]));
    sw_vec3 normal = glms_vec3_norm(cross) > slack ? space_direction(cross) : glms_vec3_zero();
    for (int i = 0; i < hull->point_count; i++) {
        if (glms_vec3_dot(normal, glms_vec3_sub(points[i], points[a])) > slack) {
            return glms_vec3_zero();
        }
    }
    return normal;
}

/* Two points make an edge if a face lies on each side of the line between them. */
static bool is_hull_edge(const sw_volume *hull, int a, int b)
{
    sw_vec3 left = glms_vec3_zero();
    sw_vec3 right = glms_vec3_zero();
    for (int c = 0; c < hull->point_count; c++) {
        left = glms_vec3_norm2(left) > 0 ? left : hull_face(hull, a, b, c);
        right = glms_vec3_norm2(right) > 0 ? right : hull_face(hull, b, a, c);
    }
    return glms_vec3_norm2(left) > 0 && glms_vec3_norm2(right) > 0 &&
           glms_vec3_dot(left, right) < 0.9999f;
}

static void add_hull(const pen *with, const sw_volume *hull)
{
    sw_vec3 middle = glms_vec3_center(hull->bounds.min, hull->bounds.max);
    for (int a = 0; a < hull->point_count; a++) {
        if (hull->point_count > MOST_HULL_POINTS) {
            line(with, hull->points[a], glms_vec3_lerp(hull->points[a], middle, 0.1f));
            continue;
        }
        for (int b = 0; b < a; b++) {
            if (is_hull_edge(hull, a, b)) {
                line(with, hull->points[a], hull->points[b]);
            }
        }
    }
}

static void add_volume(pen with, const sw_volume *volume)
{
    if (volume->kind == SW_VOLUME_HULL) {
        add_hull(&with, volume);
    }
    for (int i = 0; i < volume->index_count; i++) {
        line(&with, volume->points[volume->indices[i]],
             volume->points[volume->indices[i - i % 3 + (i + 1) % 3]]);
    }
    float scale = glms_vec3_norm(glms_vec3(with.matrix.col[0]));
    with.matrix = glms_mat4_mul(with.matrix,
                                sw_mat4_compose(volume->center, volume->rotation, glms_vec3_one()));
    if (volume->kind == SW_VOLUME_BOX) {
        add_box(with, (sw_aabb){glms_vec3_negate(volume->half_size), volume->half_size});
    } else if (volume->kind == SW_VOLUME_SPHERE || volume->kind == SW_VOLUME_CAPSULE) {
        sw_snapshot_add_capsule(with.snapshot, placed(&with, sw_v3(0, -volume->half_height, 0)),
                                placed(&with, sw_v3(0, volume->half_height, 0)),
                                volume->radius * scale, with.color);
    }
}

static void add_colliders(const viewer *self, bool drawn)
{
    for (int i = 0; i < self->model->collider_count; i++) {
        const sw_model_collider *collider = &self->model->colliders[i];
        pen with = {self->snapshot, self->placement, drawn ? solid_color : collider_color};
        if (collider->joint >= 0) {
            sw_transform at = sw_pose_transform(self->matrices[collider->joint]);
            with.matrix = glms_mat4_mul(with.matrix,
                                        sw_mat4_compose(at.position, at.rotation, glms_vec3_one()));
        }
        if (collider->drawn == drawn) {
            add_volume(with, &collider->local);
        }
    }
}

static void add_entities(const viewer *self)
{
    pen with = {self->snapshot, self->placement, entity_color};
    for (int i = 0; i < self->model->entity_count; i++) {
        const sw_model_entity *entity = &self->model->entities[i];
        add_volume(with, &entity->volume);
        line(&with, entity->position,
             sw_vec3_along(entity->position, sw_vec3_forward(entity->yaw, 0), 2));
        sw_snapshot_add_label(self->snapshot, placed(&with, entity->position), entity->type);
    }
}

static void add_navmesh(viewer *self)
{
    const sw_model_navmesh *own = &self->model->navmesh;
    pen with = {self->snapshot, self->placement, navmesh_color};
    with.matrix.m31 += navmesh_lift;
    const uint32_t *corners = own->corners;
    for (int i = 0; i < own->polygon_count; corners += own->polygon_sizes[i++]) {
        for (uint32_t j = 0; j < own->polygon_sizes[i]; j++) {
            line(&with, own->points[corners[j]],
                 own->points[corners[(j + 1) % own->polygon_sizes[i]]]);
        }
    }
    if (own->polygon_count == 0 && !self->nav_tried) {
        sw_error error = {0};
        self->nav_tried = true;
        self->nav = sw_nav_from_level(self->loaded, self->model, NULL, &error);
        if (!self->nav) {
            sw_view_complain(self->view, &error);
        }
    }
    if (self->nav) {
        int first = self->snapshot->line_count;
        sw_nav_debug(self->nav, self->snapshot);
        for (sw_debug_line *at = &self->snapshot->lines[first];
             at < &self->snapshot->lines[self->snapshot->line_count]; at++) {
            *at = (sw_debug_line){placed(&with, at->from), placed(&with, at->to), at->color};
        }
    }
}

/* A snapshot holds only so many lines, so the triangles of drawn meshes come last. */
void viewer_add_lines(viewer *self)
{
    if (!self->is_level && !self->settings.no_grid) {
        add_grid(self);
    }
    if (self->model && self->settings.navmesh) {
        add_navmesh(self);
    }
    if (self->model && self->settings.colliders) {
        add_entities(self);
        add_colliders(self, false);
        add_colliders(self, true);
    }
}
