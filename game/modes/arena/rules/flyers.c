#include "modes/arena/rules/flyers.h"

enum {
    WAYPOINT_TRIES = 8,
    TURN_TO_SHOOT = 0,
    DOWNED_STOP_TICKS = 3
};

#define MASS 90.0f
#define ACCELERATION 9.0f
#define ARRIVAL 1.5f
#define ENTRY_HEIGHT 16.0f
#define WIDEST_SWING 1.0f /* radians round the player, so that no path leads overhead */
#define CROWDED 0.7f      /* of its least distance: nearer than this, it makes off */
#define AIMING_SPEED 0.35f
#define TURN_SHARE 0.12f /* of the way to its aim, each tick */
#define BANK 0.05f       /* of up, for each m/s */
#define GUN_REACH 1.0f
#define FALL_SPIN 5.0f
#define LONGEST_FALL 4.0f
#define CRASH_DELAY 0.25f
#define PUSH_SHARE 0.4f
/* Pushes add up, and a chain of blasts would otherwise send a flyer out of sight. */
#define FASTEST_PUSHED 20.0f

arena_flyers flyers_create(const arena_players *players)
{
    const arena_field *field = players->field;
    sw_battle *battle = field->battle;
    sw_director_desc turns = {battle->world, battle->random, {field->tuning->enemies->flyer_turns}};
    turns.kinds->count = glms_vec2_scale(turns.kinds->count, sw_party_scaling(battle).attacks);
    sw_store *store = SW_STORE(battle->world, flyer);
    return (arena_flyers){field, players, store,
                          sw_director_create(sw_sim_arena(battle->sim), &turns)};
}

static void enter(flyer *self, flyer_state state)
{
    self->state = state;
    self->seconds = 0;
}

/* Returns the point `height` above a place on the ground, or lower if there is a ceiling. */
static sw_vec3 point_above(const arena_field *field, sw_vec3 place, float height)
{
    sw_cast up = {sw_vec3_raise(place, FLYER_RADIUS), sw_vec3_raise(place, height), FLYER_RADIUS};
    sw_cast_hit ceiling;
    return sw_physics_cast(field->battle->physics, &up, &ceiling) ? ceiling.position : up.to;
}

static void pick_waypoint(const arena_field *field, flyer *self, sw_vec3 position, sw_vec3 player)
{
    const flyer_kind *kind = self->kind;
    sw_random *random = field->battle->random;
    float bearing = sw_vec3_yaw(glms_vec3_sub(position, player));
    for (int i = 0; i < WAYPOINT_TRIES; i++) {
        /* Each failure widens the search, so that a cornered flyer finds a way out. */
        float swing = sw_random_range(random, -WIDEST_SWING, WIDEST_SWING) * (1 + (float)i / 3);
        float distance = sw_random_range(random, kind->distance.x, kind->distance.y);
        float height = sw_random_range(random, kind->height.x, kind->height.y);
        sw_vec3 place = sw_swarm_nearest_free(
            field->ground, sw_vec3_along(player, sw_vec3_forward(bearing + swing, 0), distance));
        self->waypoint = point_above(field, place, height);
        if (sw_vec3_ground_distance(place, player) >= kind->distance.x &&
            sw_physics_sees(field->battle->physics, self->waypoint, player) &&
            sw_physics_sees(field->battle->physics, position, self->waypoint)) {
            return;
        }
    }
}

sw_entity flyers_spawn(arena_flyers *flyers, const flyer_kind *kind, sw_vec3 place, strength might)
{
    sw_battle *battle = flyers->field->battle;
    sw_vec3 position = point_above(flyers->field, place, ENTRY_HEIGHT);
    sw_entity entity = sw_world_spawn(battle->world, (sw_transform){position});
    if (!entity.id) {
        return entity;
    }
    flyer *self = sw_store_add(flyers->store, entity);
    *self = (flyer){kind, .speed = kind->speed * might.speed,
                    .aim = player_center(players_nearest(flyers->players, place)), .since_shot = 1};
    pick_waypoint(flyers->field, self, position, self->aim);
    sw_combatant_add(battle, entity, sw_nonzero(kind->health * might.health * (1 - kind->falls_at)),
                     &(sw_combatant){TEAM_MACHINES, FLYER_RADIUS});
    sw_targets_add(battle->targets, entity, &(sw_hurtbox){TEAM_MACHINES, FLYER_RADIUS});
    sw_abilities_add_caster(battle->abilities, entity, TEAM_MACHINES)->slots[0] =
        (sw_caster_slot){kind->ability, .boost.damage = might.damage - 1};
    return entity;
}

static void take_push(const sw_battle *battle, flyer *self, sw_entity entity)
{
    sw_vec3 *push = &sw_combatant_of(battle, entity)->push;
    if (!glms_vec3_eq(*push, 0)) {
        self->velocity =
            sw_vec3_limit(sw_vec3_along(self->velocity, *push, PUSH_SHARE), FASTEST_PUSHED);
        *push = glms_vec3_zero();
    }
}

static void fly(const arena_field *field, flyer *self, sw_transform *place, sw_vec3 player)
{
    if (sw_vec3_ground_distance(self->waypoint, player) < CROWDED * self->kind->distance.x ||
        glms_vec3_distance(place->position, self->waypoint) < ARRIVAL) {
        pick_waypoint(field, self, place->position, player);
    }
    float speed = self->speed * (self->state == FLYER_ROAMING ? 1 : AIMING_SPEED);
    sw_vec3 wish = glms_vec3_scale(sw_vec3_direction(place->position, self->waypoint), speed);
    self->velocity = sw_vec3_approach(self->velocity, wish, ACCELERATION * SW_TICK);

    sw_cast step = {place->position, sw_vec3_along(place->position, self->velocity, SW_TICK),
                    FLYER_RADIUS, SW_LAYERS_SOLID};
    sw_cast_hit wall;
    if (sw_physics_cast(field->battle->physics, &step, &wall)) {
        self->velocity = sw_vec3_along(self->velocity, wall.normal,
                                       1 - glms_vec3_dot(self->velocity, wall.normal));
        pick_waypoint(field, self, place->position, player);
    } else {
        place->position = step.to;
    }
    sw_vec3 up = sw_vec3_along(sw_v3(0, 1, 0), self->velocity, BANK);
    place->rotation = glms_quat_nlerp(
        place->rotation, sw_quat_look(glms_vec3_sub(self->aim, place->position), up), TURN_SHARE);
}

bool flyer_is_locked(const flyer *self)
{
    return self->kind->lock > 0 && self->state != FLYER_ROAMING &&
           (self->state == FLYER_FIRING || self->seconds > self->kind->windup - self->kind->lock);
}

sw_vec3 flyer_muzzle(const flyer *self, sw_vec3 position)
{
    return sw_vec3_along(position, sw_vec3_direction(position, self->aim), GUN_REACH);
}

static void fight(arena_flyers *flyers, flyer *self, sw_entity entity, const arena_player *quarry)
{
    sw_battle *battle = flyers->field->battle;
    const flyer_kind *kind = self->kind;
    sw_vec3 position = sw_battle_position(battle, entity);
    sw_vec3 player = player_center(quarry);
    if (!flyer_is_locked(self)) {
        float ahead = kind->lock + glms_vec3_distance(position, player) / kind->ability->speed;
        self->aim =
            sw_vec3_along(player, sw_vec3_flat(quarry->body.motor.velocity), ahead * kind->lead);
    }
    if (self->state == FLYER_ROAMING) {
        bool ready = self->seconds > kind->rest && player_is_active(quarry) &&
                     sw_physics_sees(battle->physics, position, player);
        sw_director_qualify(flyers->director, entity, ready ? 1 << TURN_TO_SHOOT : 0);
        if (sw_director_token(flyers->director, entity) == TURN_TO_SHOOT) {
            enter(self, FLYER_AIMING);
            sw_battle_emit(battle, kind->windup_event, position, 0);
        }
    } else if (self->state == FLYER_AIMING) {
        if (self->seconds > kind->windup) {
            enter(self, FLYER_FIRING);
            self->shots_left = kind->burst;
        }
    } else if (sw_abilities_use(battle->abilities, entity, 0, flyer_muzzle(self, position),
                                self->aim) == SW_READY) {
        self->since_shot = 0;
        self->shots_left -= self->shots_left > 0;
        if (self->shots_left == 0) {
            enter(self, FLYER_ROAMING);
        }
    }
}

static void fall(sw_battle *battle, const flyer *self, sw_entity entity)
{
    bool landed = self->seconds > LONGEST_FALL;
    sw_impacts impacts = sw_physics_impacts(battle->physics);
    for (int i = 0; i < impacts.count && self->seconds > CRASH_DELAY; i++) {
        landed |= impacts.items[i].user_a == entity.id && impacts.items[i].normal.y > 0.5f;
    }
    if (landed) {
        sw_vec3 at = sw_battle_position(battle, entity);
        sw_world_despawn(battle->world, entity);
        sw_battle_emit(battle, "burst", at, 1.5f);
        sw_abilities_cast(battle->abilities,
                          &(sw_casting){self->kind->crash, .team = TEAM_PLAYER, at, at});
    }
}

void flyers_tick(arena_flyers *flyers)
{
    sw_battle *battle = flyers->field->battle;
    sw_director_tick(flyers->director);
    SW_EACH (flyer, self, flyers->store) {
        sw_entity entity = sw_store_owner(flyers->store, self);
        sw_transform *place = sw_world_transform(battle->world, entity);
        const arena_player *quarry = players_quarry(flyers->players, place->position, entity.id);
        self->seconds += SW_TICK;
        self->since_shot += SW_TICK;
        self->since_entry += SW_TICK;
        if (self->state == FLYER_FALLING) {
            fall(battle, self, entity);
        } else {
            take_push(battle, self, entity);
            fly(flyers->field, self, place, player_center(quarry));
            fight(flyers, self, entity, quarry);
        }
    }
}

static sw_vec3 point_in_sight(const arena_field *field, const flyer_kind *kind,
                              const arena_player *quarry)
{
    sw_vec3 player = player_center(quarry);
    for (int i = 0; i < WAYPOINT_TRIES; i++) {
        float distance = kind->distance.x / (float)(i + 1);
        sw_vec3 place = sw_horde_random_place(field->chasers, player, distance, distance);
        sw_vec3 point = point_above(field, place, kind->height.x);
        if (sw_physics_sees(field->battle->physics, point, player)) {
            return point;
        }
    }
    return point_above(field, quarry->body.motor.position, kind->height.x);
}

void flyers_regroup(arena_flyers *flyers)
{
    sw_battle *battle = flyers->field->battle;
    SW_EACH (flyer, self, flyers->store) {
        sw_vec3 *at =
            &sw_world_transform(battle->world, sw_store_owner(flyers->store, self))->position;
        const arena_player *quarry = players_nearest(flyers->players, *at);
        if (self->state == FLYER_ROAMING &&
            !sw_physics_sees(battle->physics, *at, player_center(quarry))) {
            *at = point_in_sight(flyers->field, self->kind, quarry);
            self->velocity = glms_vec3_zero();
            self->since_entry = 0;
            pick_waypoint(flyers->field, self, *at, player_center(quarry));
            sw_battle_emit(battle, "regroup", *at, 0);
        }
    }
}

void flyers_down(arena_flyers *flyers, flyer *self)
{
    sw_battle *battle = flyers->field->battle;
    sw_entity entity = sw_store_owner(flyers->store, self);
    take_push(battle, self, entity);
    sw_battle_embody(battle, entity,
                     &(sw_body_desc){
                         .type = SW_BODY_DYNAMIC,
                         .shape.half_size = sw_v3(FLYER_RADIUS, FLYER_RADIUS / 2, FLYER_RADIUS),
                         .velocity = self->velocity,
                         .spin = glms_vec3_scale(sw_random_direction(battle->random), FALL_SPIN),
                         .mass = MASS,
                     });
    enter(self, FLYER_FALLING);
    sw_targets_set_team(battle->targets, entity, TEAM_MACHINES); /* the wreck still stops shots */
    sw_director_qualify(flyers->director, entity, 0);
    sw_sim_hit_stop(battle->sim, DOWNED_STOP_TICKS);
}
