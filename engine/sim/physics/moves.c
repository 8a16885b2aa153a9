/* Moving, pushing and pinning bodies. */
#include "sim/physics/world.h"

#include "sim/ahead/rehearsal.h"

/* A blast strikes this share of a body's radius off its centre, which makes it tumble. */
#define BLAST_LEVER 0.35f

sw_body_record *sw_physics_find_to_change(const sw_physics *physics, sw_body body)
{
    return sw_world_is_rehearsing(physics->world) ? NULL : sw_physics_find(physics, body);
}

static sw_body_record *find_dynamic(const sw_physics *physics, sw_body body)
{
    sw_body_record *record = sw_physics_find_to_change(physics, body);
    return record && record->type == SW_BODY_DYNAMIC ? record : NULL;
}

static void move_entity(sw_physics *physics, const sw_body_record *record, sw_transform transform)
{
    sw_transform *place = sw_physics_place(physics, record);
    if (place) {
        *place = (sw_transform){transform.position, sw_quat_or_identity(transform.rotation)};
    }
}

void sw_physics_teleport(sw_physics *physics, sw_body body, sw_transform transform)
{
    sw_body_record *record = sw_physics_find_to_change(physics, body);
    if (record && sw_transform_is_sound(transform)) {
        record->goal = sw_physics_center(record, transform);
        record->motion.transform = record->goal;
        record->awake = record->type == SW_BODY_DYNAMIC;
        sw_bullet_teleport(physics->bullet, record);
        move_entity(physics, record, transform);
    }
}

void sw_physics_move(sw_physics *physics, sw_body body, sw_transform transform)
{
    sw_body_record *record = sw_physics_find_to_change(physics, body);
    if (record && record->type == SW_BODY_KINEMATIC && sw_transform_is_sound(transform)) {
        record->goal = sw_physics_center(record, transform);
        move_entity(physics, record, transform);
    }
}

void sw_physics_set_velocity(sw_physics *physics, sw_body body, sw_vec3 velocity, sw_vec3 spin)
{
    sw_body_record *record = find_dynamic(physics, body);
    if (record && sw_vec3_is_finite(velocity) && sw_vec3_is_finite(spin)) {
        record->motion.velocity = sw_vec3_limit(velocity, SW_FASTEST);
        record->motion.spin = sw_vec3_limit(spin, SW_FASTEST_SPIN);
        record->awake = true;
        sw_bullet_set_velocity(physics->bullet, record);
    }
}

void sw_physics_push(sw_physics *physics, sw_body body, sw_vec3 impulse, sw_vec3 at)
{
    sw_body_record *record = find_dynamic(physics, body);
    if (record && sw_vec3_is_finite(impulse) && sw_vec3_is_near(at)) {
        sw_bullet_push(physics->bullet, record, sw_vec3_limit(impulse, SW_FASTEST * record->mass),
                       glms_vec3_sub(at, record->motion.transform.position));
        sw_motion pushed = sw_bullet_motion(physics->bullet, record);
        sw_physics_set_velocity(physics, body, pushed.velocity, pushed.spin);
    }
}

void sw_physics_blast(sw_physics *physics, const sw_blast *blast)
{
    uint32_t mask = blast->mask ? blast->mask : SW_LAYERS_ALL;
    mask &= physics->dynamic_layers;
    for (int slot = physics->first_dynamic; mask && slot < physics->used; slot++) {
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
    sw_body_record *record = find_dynamic(physics, child);
    if (record && find_dynamic(physics, parent)) {
        record->parent = parent;
        record->pin = *pin;
        sw_bullet_pin(physics->bullet, record);
    }
}
