#include "cooker/assembly.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <swarf/pose.h>

#include "asset/formats.h"
#include "import/space.h"

/* A lamp of (2 pi r)^2 watts shows a surface r metres away in its own colour. */
static const float lamp_strength = 2;
static const float lamp_range_factor = 3;
static const float longest_lamp_range = 60;
static const float widest_spread =
    3; /* of a lamp's own range; beyond it too little light is left */
static const float strongest_lamp = 8;
static const float strongest_sun = 4;

static int compare_objects(const void *a, const void *b)
{
    const object *left = *(object *const *)a;
    const object *right = *(object *const *)b;
    int order = strcmp(left->node->name, right->node->name);
    return order != 0 ? order : (left > right) - (left < right);
}

static int compare_properties(const void *a, const void *b)
{
    return strcmp(((const sw_property *)a)->name, ((const sw_property *)b)->name);
}

static sw_properties own_properties(const assembly *work, const source_node *node)
{
    sw_properties all = node->properties;
    sw_properties kept = {SW_ARRAY(work->arena, sw_property, all.count), 0};
    for (int i = 0; i < all.count; i++) {
        if (strcmp(all.items[i].name, "type") != 0 &&
            strcmp(all.items[i].name, "swarf_world") != 0) {
            kept.items[kept.count++] = all.items[i];
        }
    }
    qsort(kept.items, (size_t)kept.count, sizeof(sw_property), compare_properties);
    return kept;
}

static bool has_type(const object *item, const char *type)
{
    return item->type && strcasecmp(item->type, type) == 0;
}

static sw_model_entity make_entity(const assembly *work, const object *item)
{
    sw_mat4 frame = item->world;
    if (work->from->z_up_objects) {
        frame.col[1] = item->world.col[2];
        frame.col[2] = glms_vec4_negate(item->world.col[1]);
    }
    sw_local place = space_decompose(frame);
    sw_volume_kind kind = item->shape >= 0 ? (sw_volume_kind)item->shape : SW_VOLUME_BOX;
    return (sw_model_entity){
        .name = item->node->name,
        .type = item->type,
        .position = place.position,
        .rotation = place.rotation,
        .scale = place.scale,
        .yaw = sw_vec3_yaw(glms_vec3(frame.col[2])),
        .joint = item->joint,
        .volume = volume_make(work, item, kind, item->world),
        .properties = own_properties(work, item->node),
    };
}

/* A mesh that marks where things appear would trap them if it were solid. */
static bool is_solid(const object *item)
{
    if (has_type(item, "trigger") || has_type(item, "navmesh")) {
        return false;
    }
    if (!item->drawn) {
        return item->shape >= 0;
    }
    int triangles = 0;
    for (int i = 0; i < item->node->use_count; i++) {
        const source_use *use = &item->node->uses[i];
        triangles += rig_is_skin(use) ? 0 : use->part->index_count / 3;
    }
    bool marker = item->type && (sw_file_ends_with(item->type, "_start") ||
                                 sw_file_ends_with(item->type, "_spawn"));
    return triangles > 0 &&
           sw_properties_number(item->node->properties, "solid", !marker && !item->hidden) != 0;
}

static sw_model_collider make_collider(const assembly *work, const object *item)
{
    sw_volume_kind kind = item->drawn ? SW_VOLUME_MESH : (sw_volume_kind)item->shape;
    sw_model_collider collider = {
        .name = item->node->name,
        .drawn = item->drawn,
        .entity = item->entity,
        .volume = volume_make(work, item, kind, item->world),
        .joint = item->joint,
        .properties = own_properties(work, item->node),
    };
    if (item->joint >= 0) {
        sw_transform joint = sw_pose_transform(work->rest_matrices[item->joint]);
        sw_mat4 frame = sw_mat4_compose(joint.position, joint.rotation, glms_vec3_one());
        collider.local =
            volume_make(work, item, kind, glms_mat4_mul(space_invert(frame), item->world));
    }
    return collider;
}

static float to_srgb(float linear)
{
    linear = glm_clamp_zo(linear);
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

/* A spot's inner cone travels as the property `core`. */
static sw_properties light_properties(const assembly *work, const source_node *node,
                                      const source_light *light)
{
    source_node copy = *node;
    if (light->kind == SW_MODEL_LIGHT_SPOT && light->angle > 0) {
        float core =
            sw_properties_number(node->properties, "core", light->inner_angle / light->angle);
        source_set_property(work->from, &copy.properties,
                            source_number(work->from, "core", glm_clamp_zo(core)));
    }
    return own_properties(work, &copy);
}

static sw_model_light make_light(const assembly *work, const object *item)
{
    const source_node *node = item->node;
    const source_light *given = node->light;
    /* Some versions of Blender put a lamp on a child of the object that has its properties. */
    if (node->parent >= 0 && sw_file_ends_with(node->name, "_Orientation")) {
        node = &work->from->nodes[node->parent];
    }
    sw_vec3 direction = space_direction(glms_mat4_mulv3(item->world, given->direction, 0));
    float power = glm_max(given->power, 0);
    float range = glm_min(lamp_range_factor * sqrtf(power) / SW_TAU, longest_lamp_range);
    float strength = lamp_strength;
    if (given->kind == SW_MODEL_LIGHT_SUN) {
        strength = glm_min(power / SW_PI, strongest_sun);
        range = 0;
    } else if (given->range > 0 && given->only_cut && range > 0) {
        /* The same light is spread over the range that the file gives. */
        float spread = glm_min(given->range / range, widest_spread);
        strength = glm_min(strength / (spread * spread), strongest_lamp);
        range *= spread;
    } else if (given->range > 0 && !given->only_cut) {
        range = given->range;
    }
    return (sw_model_light){
        .name = node->name,
        .kind = given->kind,
        .position = glms_vec3(item->world.col[3]),
        .direction = glms_vec3_norm2(direction) > 0 ? direction : sw_v3(0, -1, 0),
        .color = {to_srgb(given->color.r), to_srgb(given->color.g), to_srgb(given->color.b), 1},
        .strength = sw_properties_number(node->properties, "strength", strength),
        .range = sw_properties_number(node->properties, "range", range),
        .angle = given->kind == SW_MODEL_LIGHT_SPOT ? glm_clamp(given->angle, 0, SW_PI / 2) : 0,
        .dynamic = sw_properties_number(node->properties, "dynamic", 0) != 0,
        .properties = light_properties(work, node, given),
    };
}

/* Counts while the navmesh has no arrays, and fills them once it has. */
static void add_polygons(sw_model_navmesh *navmesh, const source_part *part, sw_mat4 world)
{
    if (navmesh->points) {
        for (int i = 0; i < part->vertex_count; i++) {
            navmesh->points[navmesh->point_count + i] =
                glms_mat4_mulv3(world, part->vertices[i].position, 1);
        }
        for (int i = 0; i < part->corner_count; i++) {
            navmesh->corners[navmesh->corner_count + i] =
                (uint32_t)navmesh->point_count + part->corners[i];
        }
        memcpy(&navmesh->polygon_sizes[navmesh->polygon_count], part->polygon_sizes,
               sizeof(uint32_t) * (size_t)part->polygon_count);
    }
    navmesh->point_count += part->vertex_count;
    navmesh->corner_count += part->corner_count;
    navmesh->polygon_count += part->polygon_count;
}

static sw_model_navmesh walk_navmesh(const assembly *work, sw_model_navmesh navmesh)
{
    for (int i = 0; i < work->from->node_count; i++) {
        const object *item = &work->objects[i];
        for (int j = 0; has_type(item, "navmesh") && j < item->node->use_count; j++) {
            const source_use *use = &item->node->uses[j];
            add_polygons(&navmesh, use->part, source_use_matrix(use, item->world));
            source_limit(work->from, navmesh.point_count, SW_MODEL_MAX_VERTICES,
                         "or more vertices");
        }
    }
    return navmesh;
}

static sw_model_navmesh make_navmesh(const assembly *work)
{
    sw_model_navmesh sizes = walk_navmesh(work, (sw_model_navmesh){0});
    sw_model_navmesh empty = {
        .points = SW_ARRAY(work->arena, sw_vec3, sizes.point_count),
        .corners = SW_ARRAY(work->arena, uint32_t, sizes.corner_count),
        .polygon_sizes = SW_ARRAY(work->arena, uint32_t, sizes.polygon_count),
    };
    return walk_navmesh(work, empty);
}

static void warn_of_typos(const source *from, const source_node *node, bool on_light)
{
    for (int i = 0; i < node->properties.count; i++) {
        const char *name = node->properties.items[i].name;
        source_warn_of_typo(from, node->name, name, sw_properties_nearest_builtin(name, on_light));
    }
}

void assemble_level(assembly *work)
{
    sw_model *model = work->model;
    int count = work->from->node_count;
    object **sorted = SW_ARRAY(work->arena, object *, count);
    for (int i = 0; i < count; i++) {
        sorted[i] = &work->objects[i];
        warn_of_typos(work->from, sorted[i]->node, sorted[i]->node->light != NULL);
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_objects);

    model->entities = SW_ARRAY(work->arena, sw_model_entity, count);
    for (int i = 0; i < count; i++) {
        if (sorted[i]->type && !has_type(sorted[i], "navmesh")) {
            sorted[i]->entity = model->entity_count;
            model->entities[model->entity_count++] = make_entity(work, sorted[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        object *item = &work->objects[i];
        if ((item->entity < 0 || item->carried) && item->node->parent >= 0) {
            item->entity = work->objects[item->node->parent].entity;
        }
    }
    model->colliders = SW_ARRAY(work->arena, sw_model_collider, count);
    model->lights = SW_ARRAY(work->arena, sw_model_light, count);
    for (int i = 0; i < count; i++) {
        if (is_solid(sorted[i])) {
            model->colliders[model->collider_count++] = make_collider(work, sorted[i]);
        }
        if (sorted[i]->node->light && !sorted[i]->hidden) {
            model->lights[model->light_count++] = make_light(work, sorted[i]);
        }
    }
    model->navmesh = make_navmesh(work);
}
