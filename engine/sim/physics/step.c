/* One tick of a physics world: Bullet's step, and what must happen before and after it. */
#include "sim/physics/pieces.h"

#define NO_MOVE 1e-5f
/* A body is stopped if its centre would come nearer to scenery than this many inner radii. */
#define GUARDED_DEPTH 0.5f

static void drive(sw_physics *physics, sw_body_record *record)
{
    const sw_transform *place = sw_physics_place(physics, record);
    if (place) {
        sw_physics_move(physics, record->handle, *place);
    }
    bool moving = !sw_same_transform(&record->goal, &record->motion.transform);
    sw_bullet_drive(physics->bullet, record, moving);
}

/* Records an impact, or strengthens one of the same pair from number `first` on. */
static void add_impact(sw_physics *physics, const sw_impact *impact, int first)
{
    for (int i = sw_int_max(first, 0); i < physics->impact_count; i++) {
        sw_impact *known = &physics->impacts[i];
        if (known->a.id == impact->a.id && known->b.id == impact->b.id) {
            *known = impact->speed > known->speed ? *impact : *known;
            return;
        }
    }
    if (physics->impact_count < physics->capacity) {
        physics->impacts[physics->impact_count++] = *impact;
    }
}

/* The records of dynamic bodies still hold their motion from before the step. */
static void note_touch(void *context, const sw_touch *touch)
{
    sw_physics *physics = context;
    const sw_body_record *a = &physics->records[touch->a];
    const sw_body_record *b = &physics->records[touch->b];
    sw_vec3 closing = glms_vec3_sub(sw_motion_at(&b->motion, touch->point),
                                    sw_motion_at(&a->motion, touch->point));
    float speed = glms_vec3_dot(closing, touch->normal);
    if (speed < physics->impact_speed) {
        return;
    }
    sw_impact impact = {a->handle, b->handle, a->user, b->user, touch->point, touch->normal, speed};
    bool b_faster = glms_vec3_norm2(b->motion.velocity) > glms_vec3_norm2(a->motion.velocity);
    if (a->type != SW_BODY_DYNAMIC || (b->type == SW_BODY_DYNAMIC && b_faster)) {
        sw_vec3 normal = glms_vec3_negate(touch->normal);
        impact = (sw_impact){b->handle, a->handle, b->user, a->user, touch->point, normal, speed};
    }
    add_impact(physics, &impact, physics->impact_count - 1);
}

/* Bullet lets fast bodies through thin surfaces, even with its continuous collision on. This
 * follows the body's centre with a ray, and stops it short of any scenery that it went for. */
static void guard(sw_physics *physics, sw_body_record *record, sw_vec3 from)
{
    sw_motion *motion = &record->motion;
    sw_vec3 move = glms_vec3_sub(motion->transform.position, from);
    float distance = glms_vec3_norm(move);
    if (distance < NO_MOVE) {
        return;
    }
    sw_ray ray = {from, glms_vec3_divs(move, distance),
                  distance + GUARDED_DEPTH * record->inner_radius};
    sw_filter filter = {.mask = record->mask, .seen_by = record->layer, .only_scenery = true};
    sw_cast_hit hit;
    if (!sw_pieces_ray(&(sw_pieces){physics, filter}, ray, &hit)) {
        return;
    }
    float allowed = fmaxf(hit.fraction * ray.length - record->inner_radius, 0);
    float speed = fmaxf(-glms_vec3_dot(motion->velocity, hit.normal), 0);
    motion->transform.position = sw_vec3_along(from, ray.direction, allowed);
    motion->velocity = sw_vec3_along(motion->velocity, hit.normal, speed * (1 + record->bounce));
    sw_bullet_teleport(physics->bullet, record);
    sw_bullet_set_velocity(physics->bullet, record);
    if (speed >= physics->impact_speed) {
        sw_impact impact = {record->handle, hit.body,   record->user, hit.user,
                            hit.point,      hit.normal, speed};
        add_impact(physics, &impact, 0);
    }
}

static void follow(sw_physics *physics, sw_body_record *record)
{
    bool was_awake = record->awake;
    record->awake = sw_bullet_awake(physics->bullet, record);
    if (was_awake || record->awake) {
        sw_transform from = record->motion.transform;
        record->motion = sw_bullet_motion(physics->bullet, record);
        if (!sw_transform_is_sound(record->motion.transform)) {
            /* What falls out of the world stops at its end. */
            record->motion = (sw_motion){from};
            sw_bullet_teleport(physics->bullet, record);
            sw_bullet_set_velocity(physics->bullet, record);
        }
        guard(physics, record, from.position);
    }
    sw_transform *place = sw_physics_place(physics, record);
    if (place) {
        *place = sw_physics_origin(record);
    }
}

static void arrive(sw_physics *physics, sw_body_record *record)
{
    record->motion = sw_bullet_motion(physics->bullet, record);
    record->motion.transform = record->goal;
}

static void for_each(sw_physics *physics, sw_body_type type,
                     void (*act)(sw_physics *, sw_body_record *))
{
    for (int slot = 0; slot < physics->used; slot++) {
        sw_body_record *record = &physics->records[slot];
        if (record->alive && record->type == type) {
            act(physics, record);
        }
    }
}

void sw_physics_step(sw_physics *physics)
{
    physics->impact_count = 0;
    for_each(physics, SW_BODY_KINEMATIC, drive);
    sw_bullet_step(physics->bullet);
    for_each(physics, SW_BODY_KINEMATIC, arrive);
    sw_bullet_visit_touches(physics->bullet, note_touch, physics);
    for_each(physics, SW_BODY_DYNAMIC, follow);
}

sw_impacts sw_physics_impacts(const sw_physics *physics)
{
    return (sw_impacts){physics->impacts, physics->impact_count};
}
