#include "modes/arena/rules/game.h"

enum {
    WAYPOINT_TRIES = 8,
    TURN_TO_SHOOT = 0,
    DOWNED_STOP_TICKS = 3
};

#define RADIUS 0.85f
#define MASS 90.0f
#define ACCELERATION 9.0f
#define ARRIVAL 1.5f
#define ENTRY_HEIGHT 16.0f
#define WIDEST_SWING \
    1.0f             /* radians round the player, so that no path leads over the player's head */
#define CROWDED 0.7f /* of its least distance: nearer than this, it makes off */
#define AIMING_SPEED 0.35f
#define TURN_SHARE 0.12f /* of the way to its aim, each tick */
#define BANK 0.05f       /* of up, for each m/s */
#define GUN_REACH 1.0f
#define LONGEST_FALL 4.0f
#define CRASH_DELAY 0.25f
/* Pushes add up, and a chain of blasts would otherwise send a flyer out of sight. */
#define FASTEST_PUSHED 20.0f
#define PUSH_SHARE 0.4f
#define AIM_LINE_LENGTH 60.0f
#define OUTLINE ((sw_color){1, 0.3f, 0.22f, 0.9f}) /* or it is lost against the pines at dusk */

static void hash_flyer(const void *component, sw_hash *hash)
{
    const flyer *self = component;
    sw_hash_text(hash, self->kind->name);
    SW_HASH(hash, self->state, self->seconds, SW_XYZ(self->velocity), SW_XYZ(self->waypoint),
            SW_XYZ(self->aim), self->shots_left);
}

void flyers_create(arena_game *game)
{
    game->flyers = sw_store_create(game->fight.world,
                                   &(sw_store_desc){.size = sizeof(flyer), .hash = hash_flyer});
    game->director =
        sw_director_create(sw_sim_arena(game->fight.sim),
                           &(sw_director_desc){.world = game->fight.world,
                                               .random = game->fight.random,
                                               .kinds = {game->tuning.enemies->flyer_turns}});
}

static void enter(flyer *self, flyer_state state)
{
    self->state = state;
    self->seconds = 0;
}

/* Returns the point `height` above a place on the ground, or lower if there is a ceiling. */
static sw_vec3 point_above(const arena_game *game, sw_vec3 place, float height)
{
    sw_cast up = {
        .from = sw_vec3_raise(place, RADIUS), .to = sw_vec3_raise(place, height), .radius = RADIUS};
    sw_cast_hit ceiling;
    return sw_physics_cast(game->fight.physics, &up, &ceiling) ? ceiling.position : up.to;
}

static void pick_waypoint(arena_game *game, flyer *self, sw_vec3 position)
{
    sw_random *random = game->fight.random;
    sw_vec3 player = player_center(game);
    float bearing = sw_vec3_yaw(glms_vec3_sub(position, player));
    for (int i = 0; i < WAYPOINT_TRIES; i++) {
        /* Each failure widens the search, so that a cornered flyer finds a way out. */
        float swing = sw_random_range(random, -WIDEST_SWING, WIDEST_SWING) * (1 + (float)i / 3);
        float distance = sw_random_range(random, self->kind->distance.x, self->kind->distance.y);
        sw_vec3 place = sw_swarm_nearest_free(
            game->field.swarm,
            sw_vec3_along(player, sw_vec3_forward(bearing + swing, 0), distance));
        self->waypoint = point_above(
            game, place, sw_random_range(random, self->kind->height.x, self->kind->height.y));
        if (sw_vec3_ground_distance(place, player) >= self->kind->distance.x &&
            sw_physics_sees(game->fight.physics, self->waypoint, player) &&
            sw_physics_sees(game->fight.physics, position, self->waypoint)) {
            return;
        }
    }
}

sw_entity flyers_spawn(arena_game *game, const flyer_kind *kind, sw_vec3 place)
{
    sw_battle *fight = &game->fight;
    sw_vec3 position = point_above(game, place, ENTRY_HEIGHT);
    sw_entity entity = sw_world_spawn(fight->world, (sw_transform){.position = position});
    if (!entity.id) {
        return entity;
    }
    flyer *self = sw_store_add(game->flyers, entity);
    *self = (flyer){.kind = kind, .aim = player_center(game)};
    pick_waypoint(game, self, position);
    sw_health_add(fight->healths, entity, kind->health * game->waves.strength.health);
    sw_targets_add(fight->targets, entity, &(sw_hurtbox){.team = TEAM_MACHINES, .radius = RADIUS});
    sw_abilities_add_caster(fight->abilities, entity, TEAM_MACHINES)->slots[0] = (sw_caster_slot){
        .ability = kind->ability.is, .boost.damage = game->waves.strength.damage - 1};
    return entity;
}

static void fly(arena_game *game, flyer *self, sw_transform *place)
{
    sw_vec3 player = player_center(game);
    bool crowded =
        sw_vec3_ground_distance(self->waypoint, player) < CROWDED * self->kind->distance.x;
    if (crowded || glms_vec3_distance(place->position, self->waypoint) < ARRIVAL) {
        pick_waypoint(game, self, place->position);
    }
    float speed = self->kind->speed * game->waves.strength.speed *
                  (self->state == FLYER_ROAMING ? 1 : AIMING_SPEED);
    self->velocity = sw_vec3_approach(
        self->velocity, glms_vec3_scale(sw_vec3_direction(place->position, self->waypoint), speed),
        ACCELERATION * SW_TICK);

    sw_cast step = {.from = place->position,
                    .to = sw_vec3_along(place->position, self->velocity, SW_TICK),
                    .radius = RADIUS,
                    .mask = SW_LAYERS_SOLID};
    sw_cast_hit wall;
    if (sw_physics_cast(game->fight.physics, &step, &wall)) {
        self->velocity = sw_vec3_along(self->velocity, wall.normal,
                                       1 - glms_vec3_dot(self->velocity, wall.normal));
        pick_waypoint(game, self, place->position);
    } else {
        place->position = step.to;
    }
    sw_vec3 up = sw_vec3_along(sw_v3(0, 1, 0), self->velocity, BANK);
    place->rotation = glms_quat_nlerp(
        place->rotation, sw_quat_look(glms_vec3_sub(self->aim, place->position), up), TURN_SHARE);
}

static void track_player(const arena_game *game, flyer *self, sw_vec3 position)
{
    const flyer_kind *kind = self->kind;
    sw_vec3 player = player_center(game);
    float ahead = kind->lock + glms_vec3_distance(position, player) / kind->ability.is->speed;
    self->aim =
        sw_vec3_along(player, sw_vec3_flat(game->player.motor.velocity), ahead * kind->lead);
}

static sw_vec3 muzzle_of(const flyer *self, sw_vec3 position)
{
    return sw_vec3_along(position, sw_vec3_direction(position, self->aim), GUN_REACH);
}

static void fight(arena_game *game, flyer *self, sw_entity entity, sw_vec3 position)
{
    const flyer_kind *kind = self->kind;
    bool locked = kind->lock > 0 && self->state != FLYER_ROAMING &&
                  (self->state == FLYER_FIRING || self->seconds > kind->windup - kind->lock);
    if (!locked) {
        track_player(game, self, position);
    }
    if (self->state == FLYER_ROAMING) {
        bool ready = self->seconds > kind->rest && !game->player.dead &&
                     sw_physics_sees(game->fight.physics, position, player_center(game));
        sw_director_qualify(game->director, entity, ready ? 1 << TURN_TO_SHOOT : 0);
        if (sw_director_token(game->director, entity) == TURN_TO_SHOOT) {
            enter(self, FLYER_AIMING);
            sw_battle_emit(&game->fight, kind->windup_event, position, 0);
        }
    } else if (self->state == FLYER_AIMING) {
        if (self->seconds > kind->windup) {
            enter(self, FLYER_FIRING);
            self->shots_left = kind->burst;
        }
    } else if (sw_abilities_use(game->fight.abilities, entity, 0, muzzle_of(self, position),
                                self->aim) == SW_READY) {
        self->clip = (sw_playback){.clip = "shoot", .fade = SW_TICK};
        if (--self->shots_left == 0) {
            enter(self, FLYER_ROAMING);
        }
    }
}

static void crash(arena_game *game, const flyer *self, sw_entity entity)
{
    sw_vec3 position = sw_battle_position(&game->fight, entity);
    sw_world_despawn(game->fight.world, entity);
    sw_battle_emit(&game->fight, "burst", position, 1.5f);
    sw_abilities_cast(game->fight.abilities, &(sw_casting){.ability = self->kind->crash.is,
                                                           .team = TEAM_PLAYER,
                                                           .from = position,
                                                           .at = position});
}

static bool has_landed(const arena_game *game, sw_entity entity)
{
    sw_impacts impacts = sw_physics_impacts(game->fight.physics);
    for (int i = 0; i < impacts.count; i++) {
        if (impacts.items[i].user_a == entity.id && impacts.items[i].normal.y > 0.5f) {
            return true;
        }
    }
    return false;
}

void flyers_tick(arena_game *game)
{
    const float recoil_seconds = 0.4f;
    sw_director_tick(game->director);
    SW_EACH (flyer, self, game->flyers) {
        sw_entity entity = sw_store_owner(game->flyers, self);
        sw_transform *place = sw_world_transform(game->fight.world, entity);
        self->seconds += SW_TICK;
        if (self->state == FLYER_FALLING) {
            sw_playback_loop(&self->clip, "fall", 1);
            if (self->seconds > LONGEST_FALL ||
                (self->seconds > CRASH_DELAY && has_landed(game, entity))) {
                crash(game, self, entity);
            }
            continue;
        }
        if (self->clip.clip && !self->clip.loop && self->clip.time < recoil_seconds) {
            self->clip.time += SW_TICK;
        } else {
            sw_playback_loop(&self->clip, "fly", 1);
        }
        fly(game, self, place);
        fight(game, self, entity, place->position);
    }
}

static sw_vec3 point_in_sight(arena_game *game, const flyer_kind *kind)
{
    sw_vec3 player = player_center(game);
    for (int i = 0; i < WAYPOINT_TRIES; i++) {
        float distance = kind->distance.x / (float)(i + 1);
        sw_vec3 point =
            point_above(game, field_random_place(game, player, distance, distance), kind->height.x);
        if (sw_physics_sees(game->fight.physics, point, player)) {
            return point;
        }
    }
    return point_above(game, game->player.motor.position, kind->height.x);
}

void flyers_regroup(arena_game *game)
{
    SW_EACH (flyer, self, game->flyers) {
        sw_entity entity = sw_store_owner(game->flyers, self);
        sw_vec3 *position = &sw_world_transform(game->fight.world, entity)->position;
        if (self->state == FLYER_ROAMING &&
            !sw_physics_sees(game->fight.physics, *position, player_center(game))) {
            *position = point_in_sight(game, self->kind);
            self->velocity = glms_vec3_zero();
            pick_waypoint(game, self, *position);
            sw_battle_emit(&game->fight, "regroup", *position, 0);
        }
    }
}

static void lose_lift(arena_game *game, flyer *self, sw_entity entity, const sw_hit *hit)
{
    sw_battle *fight = &game->fight;
    const float spin = 5;
    sw_transform place = *sw_world_transform(fight->world, entity);
    sw_body body = sw_physics_add(
        fight->physics, &(sw_body_desc){
                            .type = SW_BODY_DYNAMIC,
                            .shape = {.half_size = sw_v3(RADIUS, RADIUS / 2, RADIUS)},
                            .transform = place,
                            .velocity = self->velocity,
                            .spin = glms_vec3_scale(sw_random_direction(fight->random), spin),
                            .mass = MASS,
                            .user = entity.id,
                        });
    sw_physics_attach(fight->physics, body, entity);
    enter(self, FLYER_FALLING);
    sw_director_qualify(game->director, entity, 0);
    sw_battle_emit(fight, "flyer.fall", place.position, 0);
    sw_sim_hit_stop(fight->sim, DOWNED_STOP_TICKS);
    score_kill(game, place.position, self->kind->points, hit);
}

void flyers_hit(arena_game *game, const sw_hit *hit)
{
    sw_entity entity = sw_target_entity(hit->target);
    flyer *self = sw_store_get(game->flyers, entity);
    if (!self) {
        return;
    }
    sw_health *armour = sw_store_get(game->fight.healths, entity);
    sw_health_hurt(armour, hits_damage_machine(game, hit));
    self->velocity = sw_vec3_along(self->velocity, hit->push, PUSH_SHARE);
    self->velocity = sw_vec3_limit(self->velocity, FASTEST_PUSHED);
    if (self->state != FLYER_FALLING && sw_health_share(armour) <= self->kind->falls_at) {
        lose_lift(game, self, entity, hit);
    }
}

static void add_aim_line(const arena_game *game, const flyer *self, sw_entity entity,
                         sw_snapshot *out)
{
    sw_vec3 from = muzzle_of(self, sw_battle_position(&game->fight, entity));
    sw_vec3 way = sw_vec3_direction(from, self->aim);
    sw_vec3 end =
        sw_battle_aim(&game->fight, from, sw_vec3_along(from, way, AIM_LINE_LENGTH), TEAM_PLAYER);
    /* It thickens once the aim is fixed: the moment to dodge. */
    float width = self->seconds > self->kind->windup - self->kind->lock ? 2.5f : 1;
    sw_snapshot_add_actor(out, &(sw_actor){
                                   .id = ACTOR_AIM_LINES + (entity.id & UINT16_MAX),
                                   .effect = "aim_line",
                                   .position = from,
                                   .rotation = sw_quat_look(way, sw_v3(0, 1, 0)),
                                   .scale = sw_v3(width, width, glms_vec3_distance(from, end)),
                               });
}

void flyers_snapshot(const arena_game *game, sw_snapshot *out)
{
    static const char *const effects[] = {
        [FLYER_AIMING] = "charge_glow", [FLYER_FALLING] = "smoke_trail"};
    sw_director_debug(game->director, (const char *const[]){"shoot"}, out);
    SW_EACH (const flyer, self, game->flyers) {
        sw_entity entity = sw_store_owner(game->flyers, self);
        const sw_transform *place = sw_world_transform(game->fight.world, entity);
        bool attacking = self->state == FLYER_AIMING || self->state == FLYER_FIRING;
        bool falling = self->state == FLYER_FALLING;
        const sw_health *armour = sw_store_get(game->fight.healths, entity);
        sw_snapshot_add_actor(
            out, &(sw_actor){
                     .id = entity.id,
                     .model = self->kind->model,
                     .effect = effects[self->state],
                     .position = place->position,
                     .rotation = place->rotation,
                     .base = self->clip,
                     .tint = sw_health_tint(armour),
                     .outline = falling ? (sw_color){0} : OUTLINE,
                     .flags = falling ? 0 : SW_ACTOR_PICKABLE,
                     .marker = falling     ? NULL
                               : attacking ? "flyer_attack"
                                           : "flyer",
                     .marker_value = glm_percentc(self->kind->falls_at, 1, sw_health_share(armour)),
                     .marker_height = 2 * RADIUS,
                 });
        if (self->state == FLYER_AIMING && self->kind->aim_line) {
            add_aim_line(game, self, entity, out);
        }
    }
}
