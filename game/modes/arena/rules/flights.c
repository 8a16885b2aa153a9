#include "modes/arena/rules/game.h"

#define GRAVITY 20.0f
#define MASS 60.0f
#define BODY_HALF_SIZE sw_v3(0.36f, 0.62f, 0.3f)
#define FASTEST_SPIN 9.0f
#define SHORTEST_FLIGHT 0.45f
#define LONGEST_FLIGHT 4.0f
#define RESTING_SPEED 1.2f
#define RESTING_HEIGHT 1.0f
#define BOMB_FUSE ((sw_vec2){0.12f, 0.3f})
#define WRECK_FUSE ((sw_vec2){0.45f, 1.0f})
#define CRASH_SPEED 6.0f   /* slower collisions do not hurt */
#define BOWLING_SPEED 9.0f /* a faster body knocks over those that stand */
#define BOWLING_SHARE 0.6f /* of its velocity that each then has */
#define BOWLING_LIFT 4.5f

static void hash_rider(const void *component, sw_hash *hash)
{
    SW_HASH(hash, ((const sw_member *)component)->id);
}

void flights_create(arena_game *game)
{
    game->flights.items = SW_ARRAY(sw_sim_arena(game->fight.sim), flight, MOST_FLIGHTS);
    game->flights.riders = sw_store_create(
        game->fight.world, &(sw_store_desc){.size = sizeof(sw_member), .hash = hash_rider});
}

static void make_rigid(arena_game *game, flight *self)
{
    sw_battle *fight = &game->fight;
    sw_entity entity = sw_world_spawn(fight->world, self->place);
    if (!entity.id) {
        return;
    }
    sw_body body = sw_physics_add(fight->physics, &(sw_body_desc){
                                                      .type = SW_BODY_DYNAMIC,
                                                      .shape = {.half_size = BODY_HALF_SIZE},
                                                      .transform = self->place,
                                                      .velocity = self->velocity,
                                                      .spin = self->spin,
                                                      .mass = MASS,
                                                      .bounce = 0.25f,
                                                      .user = entity.id,
                                                  });
    if (!body.id) {
        sw_world_despawn(fight->world, entity);
        return;
    }
    sw_physics_attach(fight->physics, body, entity);
    sw_targets_add(fight->targets, entity,
                   &(sw_hurtbox){.team = TEAM_MACHINES, .radius = CHASER_HEIGHT / 2});
    *(sw_member *)sw_store_add(game->flights.riders, entity) = self->member;
    self->entity = entity;
}

void flights_throw(arena_game *game, sw_member member, sw_vec3 velocity)
{
    sw_swarm *swarm = game->field.swarm;
    chaser *thrown = &game->chasers.slots[sw_member_slot(member)];
    sw_vec3 center = sw_vec3_raise(sw_swarm_position(swarm, member), CHASER_HEIGHT / 2);
    if (game->flights.count == MOST_FLIGHTS) {
        if (thrown->health <= 0) {
            chasers_destroy(game, member, center);
        }
        return;
    }
    sw_vec2 fuse = chaser_kind_of(game, thrown)->explodes ? BOMB_FUSE : WRECK_FUSE;
    flight *self = &game->flights.items[game->flights.count++];
    *self = (flight){
        .member = member, .place = {center, sw_quat_facing(thrown->yaw, 0)}, .velocity = velocity};
    self->velocity = sw_vec3_along(velocity, sw_random_direction(game->fight.random),
                                   0.15f * glms_vec3_norm(velocity));
    self->spin = glms_vec3_scale(sw_random_direction(game->fight.random), FASTEST_SPIN);
    self->fuse = sw_random_range(game->fight.random, fuse.x, fuse.y);
    sw_swarm_set_speed(swarm, member, 0);
    sw_swarm_suspend(swarm, member);
    chaser_enter(thrown, CHASER_TUMBLE);
    sw_battle_emit(&game->fight, "thrown", center, 0);
    if (game->flights.count <= MOST_RIGID_FLIGHTS ||
        sw_store_count(game->flights.riders) < MOST_RIGID_FLIGHTS) {
        make_rigid(game, self);
    }
}

bool flights_hit(arena_game *game, const sw_hit *hit)
{
    sw_entity entity = sw_target_entity(hit->target);
    const sw_member *member = sw_store_get(game->flights.riders, entity);
    if (member && sw_swarm_alive(game->field.swarm, *member)) {
        sw_vec3 center = sw_battle_position(&game->fight, entity);
        chasers_hit(game, *member, center, hit);
        sw_physics_push(game->fight.physics, sw_physics_body_of(game->fight.physics, entity),
                        glms_vec3_scale(hit->push, MASS), center);
    }
    return member != NULL;
}

static void queue_crash(arena_game *game, sw_target target, sw_vec3 point, float speed,
                        sw_vec3 push)
{
    sw_targets_hit(game->fight.targets, &(sw_hit){
                                            .target = target,
                                            .damage = game->tuning.enemies->crash_damage * speed,
                                            .point = point,
                                            .source = point,
                                            .push = push,
                                            .kind = "crash",
                                        });
}

static void crash_into_each_other(arena_game *game)
{
    sw_impacts impacts = sw_physics_impacts(game->fight.physics);
    for (int i = 0; i < impacts.count; i++) {
        const sw_impact *impact = &impacts.items[i];
        if (impact->speed < CRASH_SPEED) {
            continue;
        }
        bool both_robots = impact->user_a && impact->user_b;
        sw_battle_emit(&game->fight, both_robots ? "crash" : "thud", impact->point, impact->speed);
        if (both_robots) {
            queue_crash(game, (sw_target){.id = impact->user_a}, impact->point, impact->speed,
                        glms_vec3_zero());
            queue_crash(game, (sw_target){.id = impact->user_b}, impact->point, impact->speed,
                        glms_vec3_zero());
        }
    }
}

/* Walking members are not bodies, so a body that flies into one is handled here. */
static void bowl(arena_game *game, const flight *self, sw_body body)
{
    sw_vec3 level = sw_vec3_flat(self->velocity);
    float speed = glms_vec3_norm(level);
    sw_member struck;
    if (speed > BOWLING_SPEED &&
        sw_swarm_overlap(game->field.swarm, self->place.position, CHASER_RADIUS, &struck, 1)) {
        sw_vec3 shared = glms_vec3_scale(level, BOWLING_SHARE);
        queue_crash(game, sw_target_of_member(struck), self->place.position, speed,
                    sw_vec3_raise(shared, BOWLING_LIFT));
        sw_physics_set_velocity(game->fight.physics, body, sw_vec3_raise(shared, self->velocity.y),
                                self->spin);
        sw_battle_emit(&game->fight, "crash", self->place.position, speed);
    }
}

/* Moves a flight. Returns whether it has come down. */
static bool fly(arena_game *game, flight *self)
{
    float floor = sw_swarm_ground(game->field.swarm, self->place.position);
    if (self->entity.id) {
        sw_body body = sw_physics_body_of(game->fight.physics, self->entity);
        sw_body_state state = sw_physics_state(game->fight.physics, body);
        self->place = *sw_world_transform(game->fight.world, self->entity);
        self->velocity = state.velocity;
        self->spin = state.spin;
        bowl(game, self, body);
        return glms_vec3_norm(self->velocity) < RESTING_SPEED &&
               self->place.position.y < floor + RESTING_HEIGHT;
    }
    self->velocity.y -= GRAVITY * SW_TICK;
    self->place.position = sw_vec3_along(self->place.position, self->velocity, SW_TICK);
    sw_quat turn = glms_quatv(FASTEST_SPIN * SW_TICK, self->spin);
    self->place.rotation = glms_quat_normalize(glms_quat_mul(turn, self->place.rotation));
    if (self->place.position.y < floor + CHASER_RADIUS && self->velocity.y < 0) {
        self->place.position.y = floor + CHASER_RADIUS;
        return true;
    }
    return false;
}

static int8_t tilt_steps(float angle)
{
    return (int8_t)sw_int_clamp((int)lroundf(angle * 128 / SW_PI), INT8_MIN, INT8_MAX);
}

static void get_up(arena_game *game, const flight *self, chaser *landed)
{
    sw_vec3 angles = flight_angles(self);
    sw_swarm_rejoin(game->field.swarm, self->member, self->place.position);
    chaser_enter(landed, CHASER_GETUP);
    landed->yaw = angles.x;
    landed->pitch = tilt_steps(angles.y);
    landed->roll = tilt_steps(angles.z);
    sw_battle_emit(&game->fight, "getup", self->place.position, 0);
}

/* Returns whether the flight goes on. */
static bool tick_flight(arena_game *game, flight *self)
{
    if (!sw_swarm_alive(game->field.swarm, self->member)) {
        return false;
    }
    chaser *thrown = &game->chasers.slots[sw_member_slot(self->member)];
    chaser_animate(thrown, 1);
    self->age += SW_TICK;
    bool down = fly(game, self) && self->age > SHORTEST_FLIGHT;
    bool over =
        down || self->age > LONGEST_FLIGHT || field_is_outside(&game->field, self->place.position);
    if (thrown->health <= 0 && (over || self->age > self->fuse)) {
        chasers_destroy(game, self->member, self->place.position);
        return false;
    }
    if (over) {
        get_up(game, self, thrown);
    }
    return !over;
}

void flights_tick(arena_game *game)
{
    arena_flights *flights = &game->flights;
    crash_into_each_other(game);
    for (int i = flights->count - 1; i >= 0; i--) {
        if (!tick_flight(game, &flights->items[i])) {
            sw_world_despawn(game->fight.world, flights->items[i].entity);
            flights->items[i] = flights->items[--flights->count];
        }
    }
}

sw_vec3 flight_feet(const flight *self)
{
    return glms_vec3_add(self->place.position,
                         glms_quat_rotatev(self->place.rotation, sw_v3(0, -CHASER_HEIGHT / 2, 0)));
}

sw_vec3 flight_angles(const flight *self)
{
    sw_vec3 forward = glms_quat_rotatev(self->place.rotation, sw_v3(0, 0, 1));
    float yaw = sw_vec3_yaw(forward);
    float pitch = sw_vec3_pitch(forward);
    sw_quat roll =
        glms_quat_mul(glms_quat_conjugate(sw_quat_facing(yaw, pitch)), self->place.rotation);
    return sw_v3(yaw, pitch, sw_angle_wrap(2 * atan2f(roll.z, roll.w)));
}

void flights_hash(const arena_game *game, sw_hash *hash)
{
    for (int i = 0; i < game->flights.count; i++) {
        const flight *self = &game->flights.items[i];
        SW_HASH(hash, self->member.id, self->entity.id, SW_XYZ(self->place.position),
                SW_XYZW(self->place.rotation), SW_XYZ(self->velocity), SW_XYZ(self->spin),
                self->age, self->fuse);
    }
}
