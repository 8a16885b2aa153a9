/* Making, changing and ending bodies. */
#include "sim/physics/pieces.h"

#include <math.h>

enum {
    SLOT_BITS = 16,
    SLOT_MASK = (1 << SLOT_BITS) - 1,
    DEFAULT_CAPACITY = 2048,
};

#define DEFAULT_GRAVITY 20.0f
#define DEFAULT_IMPACT_SPEED 2.0f
#define DEFAULT_MASS 10.0f
#define DEFAULT_FRICTION 0.7f
#define DEFAULT_SPIN_DAMPING 0.2f
/* Beyond these Bullet's arithmetic breaks down. */
#define FURTHEST 1e5f
#define FASTEST 300.0f
#define FASTEST_SPIN 60.0f
#define THINNEST 0.005f
/* A blast strikes this share of a body's radius off its centre, which makes it tumble. */
#define BLAST_LEVER 0.35f

static bool is_near(sw_vec3 v)
{
    return fabsf(v.x) < FURTHEST && fabsf(v.y) < FURTHEST && fabsf(v.z) < FURTHEST;
}

static bool is_finite(sw_vec3 v)
{
    return isfinite(glms_vec3_norm2(v));
}

static bool is_sound(sw_transform transform)
{
    return is_near(transform.position) && isfinite(glms_quat_norm(transform.rotation));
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
        .free = SW_ARRAY(arena, int, capacity),
        .world = desc->world,
        .impact_speed = sw_float_or(desc->impact_speed, DEFAULT_IMPACT_SPEED),
        .impacts = SW_ARRAY(arena, sw_impact, capacity),
    };
    if (desc->world) {
        sw_store_desc store = {
            .size = sizeof(sw_body), .release = release_attachment, .context = physics};
        physics->attachments = sw_store_create(desc->world, &store);
    }
    return physics;
}

sw_body_record *sw_physics_find(const sw_physics *physics, sw_body body)
{
    int slot = (int)(body.id & SLOT_MASK) - 1;
    if (slot < 0 || slot >= physics->used) {
        return NULL;
    }
    sw_body_record *record = &physics->records[slot];
    return record->alive && record->handle.id == body.id ? record : NULL;
}

static sw_body_record *find_dynamic(const sw_physics *physics, sw_body body)
{
    sw_body_record *record = sw_physics_find(physics, body);
    return record && record->type == SW_BODY_DYNAMIC ? record : NULL;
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
        if (!is_near(shape->points[i])) {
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
        return shape->radius > 0 && shape->height < FURTHEST;
    }
    if (shape->type == SW_SHAPE_BOX) {
        sw_vec3 half = shape->half_size;
        shape->half_size = glms_vec3_maxv(half, glms_vec3_broadcast(THINNEST));
        record->inner_radius = glms_vec3_min(shape->half_size);
        record->outer_radius = glms_vec3_norm(shape->half_size);
        return is_near(half) && glms_vec3_min(half) >= 0 && glms_vec3_max(half) > 0;
    }
    if (!has_sound_points(shape)) {
        return false;
    }
    center_points(shape, record);
    return true;
}

static sw_body_desc with_defaults(sw_body_desc desc)
{
    bool dynamic = desc.type == SW_BODY_DYNAMIC;
    if (dynamic && desc.shape.type == SW_SHAPE_MESH) {
        desc.shape.type = SW_SHAPE_HULL;
    }
    desc.velocity = sw_vec3_limit(desc.velocity, dynamic ? FASTEST : 0);
    desc.spin = sw_vec3_limit(desc.spin, dynamic ? FASTEST_SPIN : 0);
    desc.mass = dynamic ? sw_float_or(desc.mass, DEFAULT_MASS) : 0;
    desc.friction = sw_float_or(desc.friction, DEFAULT_FRICTION);
    desc.spin_damping = sw_float_or(desc.spin_damping, DEFAULT_SPIN_DAMPING);
    if (!desc.layer) {
        desc.layer = dynamic ? SW_LAYER_PROP : SW_LAYER_LEVEL;
    }
    desc.mask = desc.mask ? desc.mask & SW_LAYERS_ALL : SW_LAYERS_ALL;
    return desc;
}

sw_body sw_physics_add(sw_physics *physics, const sw_body_desc *desc)
{
    sw_body_desc full = with_defaults(*desc);
    SW_ASSERT(full.layer <= SW_LAYERS_ALL);
    sw_body_record record = {
        .alive = true,
        .awake = full.type == SW_BODY_DYNAMIC,
        .type = full.type,
        .shape = full.shape.type,
        .mass = full.mass,
        .bounce = full.bounce,
        .layer = full.layer,
        .mask = full.mask,
        .user = full.user,
    };
    bool sound =
        is_sound(full.transform) && is_finite(full.velocity) && is_finite(full.spin) &&
        is_near(full.shape.center) && full.mass >= 0 &&
        isfinite(full.mass + full.friction + full.bounce + full.damping + full.spin_damping);
    if (!sound || sw_physics_count(physics) == physics->capacity ||
        !measure(&full.shape, &record)) {
        return (sw_body){0};
    }
    full.transform = sw_physics_center(&record, full.transform);
    int slot = physics->free_count > 0 ? physics->free[physics->free_count - 1] : physics->used;
    if (!sw_bullet_add(physics->bullet, slot, &full)) {
        return (sw_body){0};
    }
    if (physics->free_count > 0) {
        physics->free_count--;
    } else {
        physics->used++;
    }
    uint32_t generation = (physics->records[slot].handle.id >> SLOT_BITS) + 1;
    record.handle.id = generation << SLOT_BITS | (uint32_t)(slot + 1);
    record.motion = (sw_motion){full.transform, full.velocity, full.spin};
    record.goal = full.transform;
    physics->records[slot] = record;
    if (record.shape == SW_SHAPE_HULL) {
        sw_gap way_out =
            sw_pieces_way_out(physics, &physics->records[slot], full.transform.position, true);
        physics->records[slot].inner_radius = fmaxf(-way_out.distance, THINNEST);
    }
    physics->dynamic_layers |= full.type == SW_BODY_DYNAMIC ? full.layer : 0;
    return record.handle;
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
    sw_body_record *record = sw_physics_find(physics, body);
    if (record) {
        detach(physics, record);
        sw_bullet_remove(physics->bullet, sw_physics_slot(physics, record));
        record->alive = false;
        physics->free[physics->free_count++] = sw_physics_slot(physics, record);
    }
}

void sw_physics_attach(sw_physics *physics, sw_body body, sw_entity entity)
{
    SW_ASSERT(physics->world);
    sw_body_record *record = sw_physics_find(physics, body);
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
    return physics->used - physics->free_count;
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

static void move_entity(sw_physics *physics, const sw_body_record *record, sw_transform transform)
{
    if (record->entity.id) {
        transform.rotation = sw_quat_or_identity(transform.rotation);
        *sw_world_transform(physics->world, record->entity) = transform;
    }
}

void sw_physics_teleport(sw_physics *physics, sw_body body, sw_transform transform)
{
    sw_body_record *record = sw_physics_find(physics, body);
    if (record && is_sound(transform)) {
        record->goal = sw_physics_center(record, transform);
        record->motion.transform = record->goal;
        record->awake = record->type == SW_BODY_DYNAMIC;
        sw_bullet_teleport(physics->bullet, sw_physics_slot(physics, record), &record->goal);
        move_entity(physics, record, transform);
    }
}

void sw_physics_move(sw_physics *physics, sw_body body, sw_transform transform)
{
    sw_body_record *record = sw_physics_find(physics, body);
    if (record && record->type == SW_BODY_KINEMATIC && is_sound(transform)) {
        record->goal = sw_physics_center(record, transform);
        move_entity(physics, record, transform);
    }
}

void sw_physics_set_velocity(sw_physics *physics, sw_body body, sw_vec3 velocity, sw_vec3 spin)
{
    sw_body_record *record = find_dynamic(physics, body);
    if (record && is_finite(velocity) && is_finite(spin)) {
        sw_motion *motion = &record->motion;
        motion->velocity = sw_vec3_limit(velocity, FASTEST);
        motion->spin = sw_vec3_limit(spin, FASTEST_SPIN);
        record->awake = true;
        sw_bullet_set_velocity(physics->bullet, sw_physics_slot(physics, record), motion->velocity,
                               motion->spin);
    }
}

void sw_physics_push(sw_physics *physics, sw_body body, sw_vec3 impulse, sw_vec3 at)
{
    sw_body_record *record = find_dynamic(physics, body);
    if (record && is_finite(impulse) && is_near(at)) {
        int slot = sw_physics_slot(physics, record);
        sw_motion pushed;
        sw_bullet_push(physics->bullet, slot, sw_vec3_limit(impulse, FASTEST * record->mass),
                       glms_vec3_sub(at, record->motion.transform.position));
        sw_bullet_read(physics->bullet, slot, &pushed);
        sw_physics_set_velocity(physics, body, pushed.velocity, pushed.spin);
    }
}

void sw_physics_blast(sw_physics *physics, const sw_blast *blast)
{
    uint32_t mask = blast->mask ? blast->mask : SW_LAYERS_ALL;
    for (int slot = 0; slot < physics->used; slot++) {
        const sw_body_record *record = &physics->records[slot];
        sw_vec3 center = record->motion.transform.position;
        float distance = glms_vec3_distance(center, blast->at);
        if (!record->alive || !(record->layer & mask) || !(distance < blast->radius)) {
            continue;
        }
        sw_vec3 away = sw_vec3_raise(sw_vec3_direction(blast->at, center), blast->lift);
        away = glms_vec3_norm2(away) > 0 ? glms_vec3_normalize(away) : sw_v3(0, 1, 0);
        float strength = blast->impulse * (1 - distance / blast->radius);
        sw_physics_push(physics, record->handle, glms_vec3_scale(away, strength),
                        sw_vec3_raise(center, BLAST_LEVER * record->inner_radius));
    }
}

void sw_physics_pin(sw_physics *physics, sw_body parent, sw_body child, const sw_pin *pin)
{
    const sw_body_record *first = find_dynamic(physics, parent);
    const sw_body_record *second = find_dynamic(physics, child);
    if (first && second) {
        sw_bullet_pin(physics->bullet, sw_physics_slot(physics, first),
                      sw_physics_slot(physics, second), pin);
    }
}

void sw_physics_hash(const sw_physics *physics, sw_state_hash *out)
{
    sw_hash *hash = sw_state_hash_part(out, "physics");
    for (int slot = 0; slot < physics->used; slot++) {
        const sw_body_record *record = &physics->records[slot];
        const sw_motion *motion = &record->motion;
        if (record->alive) {
            SW_HASH(hash, record->handle.id, record->user, record->entity.id, record->awake,
                    SW_XYZ(motion->transform.position), SW_XYZW(motion->transform.rotation),
                    SW_XYZ(motion->velocity), SW_XYZ(motion->spin));
        }
    }
}
