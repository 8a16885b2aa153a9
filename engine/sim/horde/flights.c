/* Chasers that have been thrown. The first few hundred are rigid bodies that crash into each other
 * and can be shot; the rest fly ballistically. Survivors get up and rejoin the swarm. */
#include "sim/horde/horde.h"

#define GRAVITY 20.0f
#define BOUNCE 0.25f
#define BODY_HALF_SIZE sw_v3(0.36f, 0.62f, 0.3f)
#define SPIN 9.0f
#define SCATTER 0.15f /* of its speed, in any direction */
#define SHORTEST_FLIGHT 0.45f
#define LONGEST_FLIGHT 4.0f
#define DEEPEST_FALL 8.0f
#define RESTING_SPEED 1.2f
#define RESTING_HEIGHT 1.0f
#define BOMB_FUSE ((sw_vec2){{0.12f, 0.3f}})
#define WRECK_FUSE ((sw_vec2){{0.45f, 1.0f}})
#define CRASH_SPEED 6.0f   /* slower collisions do not hurt */
#define BOWLING_SPEED 9.0f /* a faster body knocks over those that stand */
#define BOWLING_SHARE 0.6f /* of its velocity that each then has */
#define BOWLING_LIFT 4.5f

static void make_rigid(sw_horde *horde, sw_flight *self)
{
    sw_battle *battle = horde->battle;
    sw_entity entity = sw_world_spawn(battle->world, self->place);
    sw_body_desc desc = {SW_BODY_DYNAMIC,
                         .shape.half_size = BODY_HALF_SIZE,
                         .velocity = self->velocity,
                         .spin = self->spin,
                         .mass = SW_CHASER_MASS,
                         .bounce = BOUNCE};
    if (!sw_battle_embody(battle, entity, &desc).id) {
        sw_world_despawn(battle->world, entity);
        return;
    }
    sw_targets_add(battle->targets, entity, &(sw_hurtbox){horde->desc.team, SW_CHASER_HEIGHT / 2});
    *(sw_member *)sw_store_add(horde->bodies, entity) = self->member;
    self->entity = entity;
}

bool sw_flights_throw(sw_horde *horde, sw_member member, sw_vec3 velocity)
{
    if (horde->flight_count == horde->flight_capacity) {
        return false;
    }
    sw_random *random = horde->battle->random;
    const sw_chaser *thrown = sw_chaser_of(horde, member);
    sw_vec3 middle = sw_chaser_middle(sw_swarm_position(horde->swarm, member));
    sw_vec2 fuse = horde->desc.kinds[thrown->kind].explodes ? BOMB_FUSE : WRECK_FUSE;
    sw_flight *self = &horde->flights[horde->flight_count++];
    *self =
        (sw_flight){member, .place = {middle, sw_quat_facing((float)thrown->yaw * SW_YAW_STEP, 0)}};
    self->velocity =
        sw_vec3_along(velocity, sw_random_direction(random), SCATTER * glms_vec3_norm(velocity));
    self->spin = glms_vec3_scale(sw_random_direction(random), SPIN);
    self->fuse = sw_random_range(random, fuse.x, fuse.y);
    sw_chaser_enter(horde, member, SW_CHASER_TUMBLE);
    sw_swarm_suspend(horde->swarm, member);
    sw_battle_emit(horde->battle, "thrown", middle, 0);
    if (sw_store_count(horde->bodies) < SW_MAX_THROWN_BODIES) {
        make_rigid(horde, self);
    }
    return true;
}

static void crash(sw_horde *horde, sw_target target, sw_vec3 point, float speed, sw_vec3 push)
{
    sw_targets_hit(horde->battle->targets, &(sw_hit){.target = target,
                                                     .damage = horde->desc.crash_damage * speed,
                                                     .point = point,
                                                     .source = point,
                                                     .push = push});
}

/* Returns the chaser that flies as a body, or nobody. */
static sw_target chaser_of_body(const sw_horde *horde, sw_body body)
{
    sw_entity entity = sw_physics_state(horde->battle->physics, body).entity;
    return sw_store_get(horde->bodies, entity) ? sw_target_of_entity(entity) : (sw_target){0};
}

static void collide(sw_horde *horde, const sw_impact *impact)
{
    sw_target a = chaser_of_body(horde, impact->a);
    sw_target b = chaser_of_body(horde, impact->b);
    if (a.id && b.id) {
        crash(horde, a, impact->point, impact->speed, glms_vec3_zero());
        crash(horde, b, impact->point, impact->speed, glms_vec3_zero());
    }
    if (a.id || b.id) {
        sw_battle_emit(horde->battle, a.id && b.id ? "crash" : "thud", impact->point,
                       impact->speed);
    }
}

/* Walking chasers are not bodies, so a body that flies into one is handled here. */
static void bowl(sw_horde *horde, const sw_flight *self, sw_body body)
{
    sw_vec3 at = self->place.position;
    sw_vec3 level = sw_vec3_flat(self->velocity);
    float speed = glms_vec3_norm(level);
    sw_member struck;
    if (speed > BOWLING_SPEED &&
        sw_swarm_overlap(horde->swarm, at, horde->swarm->desc.radius, &struck, 1)) {
        sw_vec3 shared = glms_vec3_scale(level, BOWLING_SHARE);
        crash(horde, sw_target_of_member(struck), at, speed, sw_vec3_raise(shared, BOWLING_LIFT));
        sw_physics_set_velocity(horde->battle->physics, body,
                                sw_vec3_raise(shared, self->velocity.y), self->spin);
        sw_battle_emit(horde->battle, "crash", at, speed);
    }
}

/* Moves a flight. Returns whether it has come down. */
static bool fly(sw_horde *horde, sw_flight *self)
{
    float floor = sw_swarm_ground(horde->swarm, self->place.position);
    sw_body body = sw_physics_body_of(horde->battle->physics, self->entity);
    if (body.id) {
        sw_body_state state = sw_physics_state(horde->battle->physics, body);
        self->place = state.transform;
        self->velocity = state.velocity;
        self->spin = state.spin;
        bowl(horde, self, body);
        return glms_vec3_norm(self->velocity) < RESTING_SPEED &&
               self->place.position.y < floor + RESTING_HEIGHT;
    }
    self->velocity.y -= GRAVITY * SW_TICK;
    self->place.position = sw_vec3_along(self->place.position, self->velocity, SW_TICK);
    sw_quat turn = glms_quatv(SPIN * SW_TICK, self->spin);
    self->place.rotation = glms_quat_normalize(glms_quat_mul(turn, self->place.rotation));
    float lowest = floor + horde->swarm->desc.radius;
    bool down = self->place.position.y < lowest && self->velocity.y < 0;
    self->place.position.y = down ? lowest : self->place.position.y;
    return down;
}

sw_vec3 sw_flight_angles(sw_quat rotation)
{
    sw_vec3 forward = glms_quat_rotatev(rotation, sw_v3(0, 0, 1));
    float yaw = sw_vec3_yaw(forward);
    float pitch = sw_vec3_pitch(forward);
    sw_quat roll = glms_quat_mul(glms_quat_conjugate(sw_quat_facing(yaw, pitch)), rotation);
    return sw_v3(yaw, pitch, sw_angle_wrap(2 * atan2f(roll.z, roll.w)));
}

static void get_up(sw_horde *horde, const sw_flight *self)
{
    sw_chaser *landed = sw_chaser_of(horde, self->member);
    sw_vec3 angles = sw_flight_angles(self->place.rotation);
    sw_swarm_rejoin(horde->swarm, self->member, self->place.position);
    sw_chaser_enter(horde, self->member, SW_CHASER_GETUP);
    landed->yaw = sw_yaw_steps(angles.x);
    landed->pitch = (int8_t)glm_clamp(angles.y / SW_TILT_STEP, INT8_MIN, INT8_MAX);
    landed->roll = (int8_t)glm_clamp(angles.z / SW_TILT_STEP, INT8_MIN, INT8_MAX);
    sw_battle_emit(horde->battle, "getup", self->place.position, 0);
}

bool sw_flight_goes_on(const sw_horde *horde, const sw_flight *flight)
{
    return sw_swarm_alive(horde->swarm, flight->member) &&
           !sw_swarm_walking(horde->swarm, flight->member);
}

static void tick_flight(sw_horde *horde, sw_flight *self)
{
    sw_chaser *thrown = sw_chaser_of(horde, self->member);
    sw_chaser_advance(horde, thrown, 1);
    self->age += SW_TICK;
    bool down = fly(horde, self) && self->age > SHORTEST_FLIGHT;
    bool over = down || self->age > LONGEST_FLIGHT ||
                self->place.position.y < horde->swarm->desc.bounds.min.y - DEEPEST_FALL;
    if (thrown->health.value <= 0 && (over || self->age > self->fuse)) {
        sw_chaser_end(horde, self->member, self->place.position);
    } else if (over) {
        get_up(horde, self);
    }
}

void sw_flights_tick(sw_horde *horde)
{
    sw_impacts impacts = sw_physics_impacts(horde->battle->physics);
    for (int i = 0; i < impacts.count; i++) {
        if (impacts.items[i].speed >= CRASH_SPEED) {
            collide(horde, &impacts.items[i]);
        }
    }
    for (int i = horde->flight_count - 1; i >= 0; i--) {
        sw_flight *self = &horde->flights[i];
        if (sw_flight_goes_on(horde, self)) {
            tick_flight(horde, self);
        }
        if (!sw_flight_goes_on(horde, self)) {
            sw_world_despawn(horde->battle->world, self->entity);
            *self = horde->flights[--horde->flight_count];
        }
    }
}
