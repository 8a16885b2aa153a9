/* A world's state is its records. Bullet's world is rebuilt from them on loading. */
#include "sim/physics/world.h"

#include "sim/world/visit.h"

/* How far a rotation's length may be from 1. */
#define UNIT_SLACK 0.01f

enum {
    MOST_POINTS = 1 << 24
};

SW_DESCRIBE(sw_motion, transform, velocity, spin);
SW_DESCRIBE(sw_shape, SW_WITHIN(type, SW_SHAPE_BOX, SW_SHAPE_MESH), center, half_size, radius,
            height, SW_FIXED(points), SW_WITHIN(point_count, 0, MOST_POINTS), SW_FIXED(indices),
            SW_WITHIN(index_count, 0, MOST_POINTS));
SW_DESCRIBE(sw_pin, in_parent, in_child, SW_WITHIN(twist, 0, SW_PI), SW_WITHIN(swing_y, 0, SW_PI),
            SW_WITHIN(swing_z, 0, SW_PI));
SW_DESCRIBE(sw_body_record, SW_PART(motion, sw_motion), handle, alive, awake, of_level, loose,
            SW_WITHIN(type, SW_BODY_STATIC, SW_BODY_KINEMATIC), SW_WITHIN(layer, 1, SW_LAYERS_ALL),
            SW_WITHIN(mask, 0, SW_LAYERS_ALL), user, entity,
            SW_WITHIN(inner_radius, 0, 2 * SW_FURTHEST), SW_FIXED(outer_radius), SW_FIXED(center),
            SW_PART(shape, sw_shape), goal, mass, friction, SW_WITHIN(bounce, 0, 1), damping,
            spin_damping, parent, SW_FIXED(pin), SW_FIXED(home));
SW_DESCRIBE(sw_impact, a, b, user_a, user_b, point, normal, speed);

/* A level's body is left out of a save for as long as it is as the level made it. */
static bool is_stored(const sw_body_record *record)
{
    if (!record->of_level) {
        return record->alive;
    }
    return !record->alive || record->entity.id ||
           !sw_same_transform(&record->motion.transform, &record->home);
}

/* Visits the fields of a body, and then what only some have. */
static void visit_body(sw_visit *visit, sw_body_record *record)
{
    if (!sw_visit_object(visit, NULL)) {
        return;
    }
    sw_visit_fields(visit, &sw_body_record_description, record);
    if (record->parent.id) {
        sw_visit_value(visit, "pin", &sw_pin_description, &record->pin);
    }
    sw_shape *shape = &record->shape;
    if (visit->purpose == SW_LOADING && !visit->failed) {
        shape->points = SW_ARRAY(visit->arena, sw_vec3, shape->point_count);
        shape->indices = SW_ARRAY(visit->arena, uint32_t, shape->index_count);
    }
    if (shape->point_count + shape->index_count > 0 && !visit->failed) {
        int points = visit->purpose == SW_LOADING ? -1 : shape->point_count;
        int indices = visit->purpose == SW_LOADING ? -1 : shape->index_count;
        sw_visit_array(visit, "points", &sw_vec3_description, (sw_vec3 *)shape->points, &points,
                       shape->point_count);
        sw_visit_array(visit, "indices", &sw_uint32_description, (uint32_t *)shape->indices,
                       &indices, shape->index_count);
        sw_visit_check(visit, points == shape->point_count && indices == shape->index_count,
                       "a shape has fewer points or indices than it says");
    }
    sw_visit_close(visit);
}

/* Every slot's handle is stored, so that those of a level's bodies hold and stale ones stay so. */
static void visit_handles(sw_visit *visit, sw_physics *physics)
{
    int count = physics->used;
    int more = visit->more_solids;
    if (sw_visit_list(visit, "handles", &count, physics->capacity - sw_int_max(more, 0))) {
        for (int i = 0; i < count; i++) {
            sw_body handle = physics->records[i].handle;
            SW_VISIT(visit, NULL, handle);
            int slot = i + more;
            if (visit->purpose == SW_LOADING && (!more || i >= visit->solids) &&
                sw_visit_check(visit, sw_body_slot(handle) == slot, "a handle is out of place")) {
                physics->records[slot].handle = handle;
                physics->used = slot + 1;
            }
        }
        sw_visit_close(visit);
    }
}

static void store_bodies(sw_visit *visit, const sw_physics *physics)
{
    int count = 0;
    for (int slot = 0; slot < physics->used; slot++) {
        count += is_stored(&physics->records[slot]);
    }
    if (!sw_visit_list(visit, "bodies", &count, count)) {
        return;
    }
    for (int slot = 0; slot < physics->used; slot++) {
        if (is_stored(&physics->records[slot])) {
            sw_body_record copy = physics->records[slot];
            /* One whose support has just gone hears of it only in the next step. */
            copy.awake |= copy.type == SW_BODY_DYNAMIC && sw_bullet_awake(physics->bullet, &copy);
            visit_body(visit, &copy);
        }
    }
    sw_visit_close(visit);
}

static bool is_rigid(sw_transform transform)
{
    return sw_transform_is_sound(transform) &&
           fabsf(glms_quat_norm(transform.rotation) - 1) < UNIT_SLACK;
}

/* Puts a loaded body into its slot. Returns why it cannot be there, or NULL. */
static const char *accept(sw_physics *physics, const sw_body_record *loaded)
{
    int slot = sw_body_slot(loaded->handle);
    sw_body_record *record = slot >= 0 && slot < physics->used ? &physics->records[slot] : NULL;
    if (!record || record->handle.id != loaded->handle.id || is_stored(record)) {
        return "a body has no handle of its own";
    }
    if (loaded->of_level != record->of_level) {
        return "the level's solid objects are not those that it had";
    }
    bool pinned =
        !loaded->parent.id || (is_rigid(loaded->pin.in_parent) && is_rigid(loaded->pin.in_child) &&
                               loaded->parent.id != loaded->handle.id);
    if (!is_rigid(loaded->motion.transform) || !is_rigid(loaded->goal) || !pinned ||
        (loaded->entity.id && !physics->world)) {
        return "a body's place, joint or entity is impossible";
    }
    if (record->of_level) {
        record->alive = loaded->alive;
        record->entity = loaded->entity;
        record->goal = record->motion.transform = loaded->motion.transform;
        return NULL;
    }
    return loaded->alive && sw_physics_occupy(physics, *loaded)
               ? NULL
               : "a body's shape or mass is impossible";
}

static void load_bodies(sw_visit *visit, sw_physics *physics)
{
    int count = 0;
    if (sw_visit_list(visit, "bodies", &count, physics->used)) {
        for (int i = 0; i < count && !visit->failed; i++) {
            sw_body_record loaded = {.layer = SW_LAYER_LEVEL};
            visit_body(visit, &loaded);
            bool lost = visit->more_solids && loaded.of_level;
            const char *fault = visit->failed || lost ? NULL : accept(physics, &loaded);
            sw_visit_check(visit, !fault, "%s", fault);
        }
        sw_visit_close(visit);
    }
}

/* Leaves only the level's bodies, as it made them. They keep their shapes, which are slow to build.
 * Returns how many slots they reach over. */
static int keep_only_level(sw_physics *physics)
{
    int reach = 0;
    sw_bullet_clear(physics->bullet);
    for (int slot = 0; slot < physics->used; slot++) {
        sw_body_record *record = &physics->records[slot];
        if (record->of_level) {
            record->alive = true;
            record->entity = (sw_entity){0};
            record->goal = record->motion.transform = record->home;
            reach = slot + 1;
        } else {
            sw_physics_vacate(physics, slot);
            *record = (sw_body_record){0};
        }
    }
    return reach;
}

static void rebuild(sw_physics *physics)
{
    physics->count = physics->first_free = 0;
    for (int slot = 0; slot < physics->used; slot++) {
        if (physics->records[slot].alive) {
            sw_physics_enter(physics, &physics->records[slot]);
        }
    }
    for (int slot = 0; slot < physics->used; slot++) {
        const sw_body_record *record = &physics->records[slot];
        sw_physics_pin(physics, record->parent, record->handle, &record->pin);
    }
    sw_bullet_balance(physics->bullet);
}

static void visit_physics(sw_visit *visit, void *value)
{
    sw_physics *physics = value;
    if (visit->purpose != SW_LOADING) {
        visit_handles(visit, physics);
        store_bodies(visit, physics);
        return;
    }
    int reach = keep_only_level(physics);
    physics->used = visit->more_solids ? reach : 0;
    visit_handles(visit, physics);
    sw_visit_check(visit, physics->used >= reach, "the level has more solid objects than it had");
    physics->used = sw_int_max(physics->used, reach);
    load_bodies(visit, physics);
    rebuild(physics);
}

SW_DESCRIBE_ENGINE(sw_physics, visit_physics, SW_FIXED(bullet), SW_FIXED(records),
                   SW_FIXED(capacity), SW_FIXED(used), SW_FIXED(count), SW_FIXED(first_free),
                   SW_FIXED(dynamic_layers), SW_FIXED(first_dynamic), SW_FIXED(world), attachments,
                   SW_FIXED(impact_speed),
                   SW_BUFFER(SW_PART(impacts, sw_impact), impact_count, capacity), impact_count);
