/* Making and ending bodies. */
#include "sim/physics/pieces.h"

#include "sim/ahead/rehearsal.h"

enum {
    DEFAULT_CAPACITY = 2048,
};

#define DEFAULT_GRAVITY 20.0f
#define DEFAULT_IMPACT_SPEED 2.0f
#define DEFAULT_MASS 10.0f
#define DEFAULT_FRICTION 0.7f
#define DEFAULT_SPIN_DAMPING 0.2f
#define THINNEST 0.005f

typedef struct attachment {
    sw_body body;
} attachment;
SW_DESCRIBE(attachment, body);

void sw_physics_vacate(sw_physics *physics, int slot)
{
    sw_body_record *record = &physics->records[slot];
    if (record->alive || record->of_level) {
        sw_bullet_free_shape(physics->bullet, record);
    }
    *record = (sw_body_record){.handle = record->handle};
    physics->first_free = sw_int_min(physics->first_free, slot);
}

static void empty(void *resource)
{
    sw_physics *physics = resource;
    sw_bullet_clear(physics->bullet);
    for (int slot = 0; slot < physics->used; slot++) {
        sw_physics_vacate(physics, slot);
    }
    physics->count = physics->impact_count = 0;
}

static void release_attachment(void *physics, void *body)
{
    sw_physics_remove(physics, *(const sw_body *)body);
}

sw_physics *sw_physics_create(sw_arena *arena, const sw_physics_desc *desc, sw_error *error)
{
    if (desc->capacity < 0 || desc->capacity > SW_MAX_BODIES) {
        sw_error_set(error, "a physics world holds up to %d bodies, not %d", SW_MAX_BODIES,
                     desc->capacity);
        return NULL;
    }
    int capacity = sw_int_or(desc->capacity, DEFAULT_CAPACITY);
    sw_physics *physics = SW_NEW(arena, sw_physics);
    *physics = (sw_physics){
        .bullet = sw_bullet_create(arena, capacity, sw_float_or(desc->gravity, DEFAULT_GRAVITY)),
        .records = SW_ARRAY(arena, sw_body_record, capacity),
        .capacity = capacity,
        .first_dynamic = capacity,
        .world = desc->world,
        .impact_speed = sw_float_or(desc->impact_speed, DEFAULT_IMPACT_SPEED),
        .impacts = SW_ARRAY(arena, sw_impact, capacity),
    };
    sw_arena_defer(arena, empty, physics);
    if (desc->world) {
        sw_store_desc store = {.description = &attachment_description,
                               .release = release_attachment,
                               .context = physics};
        physics->attachments = sw_store_create(desc->world, &store);
    }
    return physics;
}

sw_body_record *sw_physics_find(const sw_physics *physics, sw_body body)
{
    int slot = sw_body_slot(body);
    if (slot < 0 || slot >= physics->used) {
        return NULL;
    }
    sw_body_record *record = &physics->records[slot];
    return record->alive && record->handle.id == body.id ? record : NULL;
}

sw_transform sw_physics_origin(const sw_body_record *record)
{
    sw_transform center = record->motion.transform;
    sw_vec3 offset = glms_quat_rotatev(center.rotation, record->center);
    return (sw_transform){glms_vec3_sub(center.position, offset), center.rotation};
}

sw_transform sw_physics_center(const sw_body_record *record, sw_transform origin)
{
    sw_quat rotation = glms_quat_normalize(sw_quat_or_identity(origin.rotation));
    sw_vec3 offset = glms_quat_rotatev(rotation, record->center);
    return (sw_transform){glms_vec3_add(origin.position, offset), rotation};
}

static bool has_sound_points(const sw_shape *shape)
{
    if (!shape->points || shape->point_count < 3) {
        return false;
    }
    for (int i = 0; i < shape->point_count; i++) {
        if (!sw_vec3_is_near(shape->points[i])) {
            return false;
        }
    }
    if (shape->type == SW_SHAPE_HULL) {
        return true;
    }
    for (int i = 0; shape->indices && i < shape->index_count; i++) {
        if (shape->indices[i] >= (uint32_t)shape->point_count) {
            return false;
        }
    }
    return shape->indices && shape->index_count > 0 && shape->index_count % 3 == 0;
}

/* Centres a hull or a mesh on the mean of its points, which unlike the middle of their bounds is
 * always inside the hull. */
static void center_points(sw_shape *shape, sw_body_record *record)
{
    for (int i = 0; i < shape->point_count; i++) {
        shape->center = sw_vec3_along(shape->center, shape->points[i], -1.0f / shape->point_count);
    }
    for (int i = 0; i < shape->point_count; i++) {
        float distance = glms_vec3_norm(glms_vec3_add(shape->points[i], shape->center));
        record->outer_radius = fmaxf(record->outer_radius, distance);
    }
    record->center = glms_vec3_sub(record->center, shape->center);
}

/* Fills in the record's centre and radii, and turns `shape` into one round that centre. */
static bool measure(sw_shape *shape, sw_body_record *record)
{
    record->center = shape->center;
    shape->center = sw_v3(0, 0, 0);
    if (shape->type == SW_SHAPE_SPHERE || shape->type == SW_SHAPE_CAPSULE) {
        float height = shape->type == SW_SHAPE_CAPSULE ? shape->height : 0;
        shape->height = fmaxf(height, 2 * shape->radius);
        record->inner_radius = shape->radius;
        record->outer_radius = shape->height / 2;
        return shape->radius > 0 && shape->height < SW_FURTHEST;
    }
    if (shape->type == SW_SHAPE_BOX) {
        sw_vec3 half = shape->half_size;
        shape->half_size = glms_vec3_maxv(half, glms_vec3_broadcast(THINNEST));
        record->inner_radius = glms_vec3_min(shape->half_size);
        record->outer_radius = glms_vec3_norm(shape->half_size);
        return sw_vec3_is_near(half) && glms_vec3_min(half) >= 0 && glms_vec3_max(half) > 0;
    }
    if (!has_sound_points(shape)) {
        return false;
    }
    center_points(shape, record);
    return true;
}

/* Returns a new body's record, with the defaults filled in. */
static sw_body_record record_of(const sw_body_desc *desc)
{
    bool dynamic = desc->type == SW_BODY_DYNAMIC;
    sw_shape shape = desc->shape;
    if (dynamic && shape.type == SW_SHAPE_MESH) {
        shape.type = SW_SHAPE_HULL;
    }
    bool pointed = shape.type == SW_SHAPE_HULL || shape.type == SW_SHAPE_MESH;
    shape.point_count = pointed ? shape.point_count : 0;
    shape.index_count = shape.type == SW_SHAPE_MESH ? shape.index_count : 0;
    uint32_t usual_layer = dynamic ? SW_LAYER_PROP : SW_LAYER_LEVEL;
    return (sw_body_record){
        .motion.velocity = sw_vec3_limit(desc->velocity, dynamic ? SW_FASTEST : 0),
        .motion.spin = sw_vec3_limit(desc->spin, dynamic ? SW_FASTEST_SPIN : 0),
        .alive = true,
        .awake = dynamic,
        .type = desc->type,
        .layer = desc->layer ? desc->layer : usual_layer,
        .mask = desc->mask ? desc->mask & SW_LAYERS_ALL : SW_LAYERS_ALL,
        .user = desc->user,
        .shape = shape,
        .mass = dynamic ? sw_float_or(desc->mass, DEFAULT_MASS) : 0,
        .friction = sw_float_or(desc->friction, DEFAULT_FRICTION),
        .bounce = glm_clamp_zo(desc->bounce),
        .damping = desc->damping,
        .spin_damping = sw_float_or(desc->spin_damping, DEFAULT_SPIN_DAMPING),
    };
}

bool sw_physics_occupy(sw_physics *physics, sw_body_record record)
{
    sw_shape centered = record.shape;
    bool dynamic = record.type == SW_BODY_DYNAMIC;
    bool sound = sw_vec3_is_near(centered.center) && record.mass >= 0 &&
                 isfinite(record.mass + record.friction + record.damping + record.spin_damping) &&
                 !(dynamic && centered.type == SW_SHAPE_MESH);
    if (record.of_level) {
        record.shape = (sw_shape){record.shape.type};
    }
    if (!sound || !measure(&centered, &record) ||
        !sw_bullet_set_shape(physics->bullet, &record, &centered)) {
        return false;
    }
    physics->records[sw_body_slot(record.handle)] = record;
    return true;
}

void sw_physics_enter(sw_physics *physics, const sw_body_record *record)
{
    sw_bullet_add(physics->bullet, record);
    if (record->type == SW_BODY_DYNAMIC) {
        physics->dynamic_layers |= record->layer;
        physics->first_dynamic = sw_int_min(physics->first_dynamic, sw_body_slot(record->handle));
    }
    physics->count++;
}

/* Returns the lowest free slot, or the capacity. The records alone decide it, so a save needs no
 * list of them. */
static int find_free_slot(sw_physics *physics)
{
    const sw_body_record *records = physics->records;
    int *slot = &physics->first_free;
    while (*slot < physics->used && (records[*slot].alive || records[*slot].of_level)) {
        ++*slot;
    }
    return *slot;
}

static sw_body insert(sw_physics *physics, const sw_body_desc *desc, bool of_level)
{
    SW_ASSERT(desc->layer <= SW_LAYERS_ALL);
    sw_body_record made = record_of(desc);
    int slot = find_free_slot(physics);
    if (slot == physics->capacity || !sw_transform_is_sound(desc->transform) ||
        !sw_vec3_is_finite(made.motion.velocity) || !sw_vec3_is_finite(made.motion.spin) ||
        !isfinite(desc->bounce)) {
        return (sw_body){0};
    }
    sw_body_record *record = &physics->records[slot];
    uint32_t generation = (record->handle.id >> SW_BODY_SLOT_BITS) + 1;
    made.handle.id = generation << SW_BODY_SLOT_BITS | (uint32_t)(slot + 1);
    made.of_level = of_level;
    if (!sw_physics_occupy(physics, made)) {
        return (sw_body){0};
    }
    physics->used = sw_int_max(physics->used, slot + 1);
    record->home = sw_physics_center(record, desc->transform);
    record->goal = record->motion.transform = record->home;
    sw_physics_enter(physics, record);
    if (record->shape.type == SW_SHAPE_HULL) {
        sw_gap way_out = sw_pieces_way_out(physics, record, record->home.position, true);
        record->inner_radius = fmaxf(-way_out.distance, THINNEST);
    }
    return record->handle;
}

sw_body sw_physics_add(sw_physics *physics, const sw_body_desc *desc)
{
    return sw_world_is_rehearsing(physics->world) ? (sw_body){0} : insert(physics, desc, false);
}

sw_body_desc sw_body_from_volume(const sw_volume *volume)
{
    static const sw_shape_type shapes[] = {
        [SW_VOLUME_BOX] = SW_SHAPE_BOX,         [SW_VOLUME_SPHERE] = SW_SHAPE_SPHERE,
        [SW_VOLUME_CAPSULE] = SW_SHAPE_CAPSULE, [SW_VOLUME_HULL] = SW_SHAPE_HULL,
        [SW_VOLUME_MESH] = SW_SHAPE_MESH,
    };
    sw_shape shape = {
        .type = shapes[volume->kind],
        .half_size = volume->half_size,
        .radius = volume->radius,
        .height = 2 * (volume->half_height + volume->radius),
        .points = volume->points,
        .point_count = volume->point_count,
        .indices = volume->indices,
        .index_count = volume->index_count,
    };
    return (sw_body_desc){.shape = shape, .transform = {volume->center, volume->rotation}};
}

bool sw_physics_add_level(sw_physics *physics, const sw_model *level, sw_error *error)
{
    for (int i = 0; i < level->collider_count; i++) {
        const sw_model_collider *collider = &level->colliders[i];
        if (sw_model_collider_is(level, collider, "loose")) {
            continue;
        }
        if (find_free_slot(physics) == physics->capacity) {
            return sw_error_set(error,
                                "%s: its %d solid objects do not fit in a world of %d bodies; join "
                                "some, or set `solid` to 0 on them",
                                level->label, level->collider_count, physics->capacity);
        }
        sw_body_desc body = sw_body_from_volume(&collider->volume);
        body.layer =
            sw_model_collider_is(level, collider, "fence") ? SW_LAYER_FENCE : SW_LAYER_LEVEL;
        if (!insert(physics, &body, true).id) {
            sw_error_warn("%s: \"%s\" is not solid: it has no size, or is over 100 km away",
                          level->label, collider->name);
        }
    }
    sw_bullet_balance(physics->bullet);
    return true;
}

/* Unties a body from its entity, and leaves both as they are. */
static void detach(sw_physics *physics, sw_body_record *record)
{
    sw_body *attached =
        record->entity.id ? sw_store_get(physics->attachments, record->entity) : NULL;
    if (attached) {
        *attached = (sw_body){0};
    }
    record->entity = (sw_entity){0};
}

void sw_physics_remove(sw_physics *physics, sw_body body)
{
    sw_body_record *record = sw_physics_find_to_change(physics, body);
    if (record) {
        detach(physics, record);
        sw_bullet_remove(physics->bullet, record);
        if (!record->of_level) {
            sw_physics_vacate(physics, sw_body_slot(body));
        }
        record->alive = false;
        physics->count--;
    }
}

void sw_physics_reset(sw_physics *physics)
{
    for (int slot = 0; slot < physics->used; slot++) {
        detach(physics, &physics->records[slot]);
    }
    empty(physics);
}

void sw_physics_attach(sw_physics *physics, sw_body body, sw_entity entity)
{
    SW_ASSERT(physics->world);
    sw_body_record *record = sw_physics_find_to_change(physics, body);
    if (record && sw_world_alive(physics->world, entity)) {
        detach(physics, record);
        *(sw_body *)sw_store_add(physics->attachments, entity) = body;
        record->entity = entity;
    }
}

sw_body sw_physics_body_of(const sw_physics *physics, sw_entity entity)
{
    const sw_body *body = physics->world ? sw_store_get(physics->attachments, entity) : NULL;
    return body ? *body : (sw_body){0};
}

bool sw_physics_alive(const sw_physics *physics, sw_body body)
{
    return sw_physics_find(physics, body) != NULL;
}

int sw_physics_count(const sw_physics *physics)
{
    return physics->count;
}

sw_body_state sw_physics_state(const sw_physics *physics, sw_body body)
{
    const sw_body_record *record = sw_physics_find(physics, body);
    if (!record) {
        return (sw_body_state){0};
    }
    return (sw_body_state){
        .transform = sw_physics_origin(record),
        .center = record->motion.transform.position,
        .velocity = record->motion.velocity,
        .spin = record->motion.spin,
        .mass = record->mass,
        .layer = record->layer,
        .user = record->user,
        .entity = record->entity,
        .asleep = !record->awake,
    };
}
