#include "modes/arena/rules/spider.h"

enum {
    DEATH_STOP_TICKS = 4
};

#define BODY_RADIUS 1.55f
#define FANG_REACH 1.8f
#define STANDOFF 4.0f /* it stalks no nearer than this */
#define HURRY 1.9f    /* of its speed, on the way to a tree */
#define LONGEST_SEARCH 6.0f
#define MOUNT_DISTANCE 2.4f /* from a trunk's surface, at which it starts to climb */
#define ENTRY_HEIGHT 30.0f
#define PATIENCE 5.0f   /* seconds for which it is thwarted before it pounces */
#define SLAM_SIGHT 0.4f /* above its feet: an area passes over what is lower */
#define DEATH_SECONDS 1.6f
#define SHOT_LEAD 0.6f

static bool within(float value, sw_vec2 range)
{
    return value >= range.x && value <= range.y;
}

static bool is_open(const spider_move *move, const spider_situation *now)
{
    bool climbs = move->action == SPIDER_SEEKING_TREE;
    return within(now->health, move->health) && within(now->distance, move->distance) &&
           within(now->seconds, move->seconds) &&
           move->place != (now->on_tree ? ON_GROUND : ON_TREE) &&
           !(now->on_tree && (climbs || move->action == SPIDER_SLAMMING)) &&
           (!climbs || now->has_trees);
}

const spider_move *spider_choose(const spider_kind *kind, const spider_situation *situation,
                                 sw_random *random)
{
    const spider_move *picked = NULL;
    float total = 0;
    for (int i = 0; i < kind->moves.count; i++) {
        const spider_move *move = &kind->moves.items[i];
        if (move->weight > 0 && situation->waits[i] <= 0 && is_open(move, situation)) {
            total += move->weight;
            picked = sw_random_range(random, 0, total) <= move->weight ? move : picked;
        }
    }
    return picked;
}

static const spider_kind *kind_of(const arena_spider *self)
{
    return &self->body.field->tuning->enemies->spider;
}

arena_spider spider_create(const arena_players *players)
{
    const arena_field *field = players->field;
    return (arena_spider){players, {field}, .move = field->tuning->enemies->spider.moves.items};
}

bool spider_is_here(const arena_spider *self)
{
    return sw_world_alive(self->body.field->battle->world, self->body.entity);
}

static void enter(arena_spider *self, spider_state state)
{
    self->state = state;
    self->seconds = 0;
    self->body.velocity = glms_vec3_zero();
}

static void cast(const arena_spider *self, sw_vec3 from, sw_vec3 at)
{
    sw_abilities_cast(self->body.field->battle->abilities,
                      &(sw_casting){self->move->ability, sw_target_of_entity(self->body.entity),
                                    TEAM_MACHINES, from, at, .boost.damage = self->damage - 1});
}

static void start_pounce(arena_spider *self, sw_vec3 landing, const arena_player *quarry)
{
    enter(self, SPIDER_POUNCING);
    self->thwarted = 0;
    spider_take_off(&self->body, landing, quarry->body.motor.position);
}

void spider_spawn(arena_spider *self, sw_vec3 place, strength might)
{
    const arena_field *field = self->body.field;
    sw_battle *battle = field->battle;
    float drop = fmaxf(field_headroom(field, place, ENTRY_HEIGHT + SPIDER_TOP) - SPIDER_TOP, 0);
    sw_entity entity = sw_world_spawn(battle->world, (sw_transform){sw_vec3_raise(place, drop)});
    if (!entity.id) {
        return;
    }
    *self = spider_create(self->players);
    self->body.entity = entity;
    self->speed = might.speed;
    self->damage = might.damage;
    sw_combatant_add(battle, entity, sw_nonzero(kind_of(self)->health * might.health),
                     &(sw_combatant){TEAM_MACHINES, BODY_RADIUS, 2 * SPIDER_MIDDLE});
    sw_targets_add(battle->targets, entity,
                   &(sw_hurtbox){TEAM_MACHINES, BODY_RADIUS, SPIDER_MIDDLE, SPIDER_MIDDLE});
    start_pounce(self, place, players_nearest(self->players, place));
    sw_battle_emit(battle, "spawn.spider", place, 0);
}

static field_tree nearest_tree(const arena_field *field, sw_vec3 position)
{
    field_tree nearest = field->trees.items[0];
    for (int i = 1; i < field->trees.count; i++) {
        bool nearer = glms_vec3_distance2(field->trees.items[i].foot, position) <
                      glms_vec3_distance2(nearest.foot, position);
        nearest = nearer ? field->trees.items[i] : nearest;
    }
    return nearest;
}

/* Returns the floor under a player, be that the top of a rock. */
static sw_vec3 floor_under(const arena_field *field, const arena_player *quarry)
{
    sw_vec3 floor = quarry->footing;
    field_floor(field, player_center(quarry), &floor);
    return floor.y > quarry->footing.y - SPIDER_MIDDLE ? floor : quarry->footing;
}

static void start_move(arena_spider *self, const spider_move *move, const arena_player *quarry)
{
    const arena_field *field = self->body.field;
    sw_vec3 position = spider_place_of(&self->body)->position;
    self->move = move;
    self->move_waits[move - kind_of(self)->moves.items] = move->cooldown;
    if (move->action == SPIDER_WAITING) {
        return;
    }
    enter(self, move->action);
    if (move->action == SPIDER_SEEKING_TREE) {
        self->body.tree = nearest_tree(field, position);
        return;
    }
    if (move->action == SPIDER_SLAMMING) {
        cast(self, position, position);
    } else if (move->action == SPIDER_POUNCING) {
        start_pounce(self, floor_under(field, quarry), quarry);
        cast(self, self->body.landing, self->body.landing);
    }
    sw_battle_emit(field->battle, move->event, position, 0);
}

/* Pounces whatever the ranges of its moves say, with the first such move if it has one. */
static void break_cover(arena_spider *self, const arena_player *quarry)
{
    const spider_kind *kind = kind_of(self);
    for (int i = 0; i < kind->moves.count; i++) {
        if (kind->moves.items[i].action == SPIDER_POUNCING) {
            start_move(self, &kind->moves.items[i], quarry);
            return;
        }
    }
    start_pounce(self, floor_under(self->body.field, quarry), quarry);
}

/* From afar it shoots with its fangs, and from near by it slams the ground. */
static bool can_strike(const spider_body *body, sw_vec3 player)
{
    sw_vec3 feet = spider_place_of(body)->position;
    bool near = sw_vec3_ground_distance(feet, player) <= STANDOFF + BODY_RADIUS;
    return sw_physics_sees(body->field->battle->physics,
                           near ? sw_vec3_raise(feet, SLAM_SIGHT) : spider_point(body, 0), player);
}

void spider_regroup(arena_spider *self)
{
    self->thwarted = 2 * PATIENCE;
}

static void wait_and_choose(arena_spider *self, const arena_player *quarry)
{
    const spider_kind *kind = kind_of(self);
    const arena_field *field = self->body.field;
    sw_vec3 player = quarry->body.motor.position;
    spider_situation now = {
        .health = sw_health_share(sw_health_of(field->battle, self->body.entity)),
        .seconds = self->seconds,
        .distance = glms_vec3_distance(spider_place_of(&self->body)->position, player),
        .on_tree = self->body.climbed > 0,
        .has_trees = field->trees.count > 0,
        .waits = self->move_waits,
    };
    spider_walk(&self->body, player, now.distance > STANDOFF ? kind->speed * self->speed : 0);
    if (!player_is_active(quarry) || floorf(self->seconds / kind->think_seconds) ==
                                         floorf((self->seconds - SW_TICK) / kind->think_seconds)) {
        return;
    }
    if (self->thwarted > PATIENCE) {
        break_cover(self, quarry);
        return;
    }
    const spider_move *move = spider_choose(kind, &now, field->battle->random);
    if (move) {
        start_move(self, move, quarry);
    }
}

static void shoot(arena_spider *self, const arena_player *quarry)
{
    const sw_motor *player = &quarry->body.motor;
    const sw_ability *shot = self->move->ability;
    float windup = kind_of(self)->windup;
    spider_walk(&self->body, player->position, 0);
    if (shot && self->seconds >= windup && self->seconds - SW_TICK < windup) {
        sw_vec3 from = spider_point(&self->body, FANG_REACH);
        sw_vec3 at = shot->movement == SW_MOVE_LOBBED ? player->position : player_center(quarry);
        float ahead = SHOT_LEAD * glms_vec3_distance(from, at) / shot->speed;
        cast(self, from, sw_vec3_along(at, sw_vec3_flat(player->velocity), ahead));
    }
}

static void seek_tree(arena_spider *self)
{
    spider_body *body = &self->body;
    spider_walk(body, body->tree.foot, kind_of(self)->speed * HURRY);
    sw_vec3 feet = spider_place_of(body)->position;
    bool there =
        sw_vec3_ground_distance(feet, body->tree.foot) <= body->tree.radius + MOUNT_DISTANCE;
    float height = body->tree.height - SPIDER_MIDDLE;
    if (there && field_headroom(body->field, feet, height) == height) {
        enter(self, SPIDER_CLIMBING);
        body->takeoff = *spider_place_of(body);
        sw_battle_emit(body->field->battle, self->move->event, feet, 0);
    } else if (there || self->seconds > LONGEST_SEARCH) {
        enter(self, SPIDER_WAITING);
    }
}

static void burst(arena_spider *self)
{
    const arena_field *field = self->body.field;
    const sw_pickup_kinds *gifts = &field->tuning->player->pickups;
    sw_vec3 at = spider_point(&self->body, 0);
    sw_battle_emit(field->battle, "burst", at, 2.5f);
    sw_abilities_cast(field->battle->abilities,
                      &(sw_casting){kind_of(self)->death, .team = TEAM_PLAYER, at, at});
    for (int i = 0; i < gifts->count; i++) {
        sw_pickup_place(field->battle, &gifts->items[i],
                        sw_horde_random_place(field->chasers, at, 1, STANDOFF));
    }
    sw_world_despawn(field->battle->world, self->body.entity);
}

/* Plays a tick of its state. Returns whether it is free to choose again. */
static bool act(arena_spider *self, const arena_player *quarry)
{
    const spider_kind *kind = kind_of(self);
    switch (self->state) {
    case SPIDER_WAITING:
        wait_and_choose(self, quarry);
        return false;
    case SPIDER_SHOOTING:
        shoot(self, quarry);
        return self->seconds >= fmaxf(kind->attack_seconds, kind->windup);
    case SPIDER_SLAMMING:
        return self->seconds >= fmaxf(kind->attack_seconds, kind->windup);
    case SPIDER_SEEKING_TREE:
        seek_tree(self);
        return false;
    case SPIDER_CLIMBING:
        return spider_climb(&self->body, kind->climb_speed);
    case SPIDER_POUNCING:
        spider_leap(&self->body, fminf(self->seconds / kind->pounce_seconds, 1));
        if (self->seconds >= kind->pounce_seconds) {
            sw_battle_emit(self->body.field->battle, "spider.land", self->body.landing,
                           2 * BODY_RADIUS);
        }
        return self->seconds >= kind->pounce_seconds;
    default:
        spider_slump(&self->body);
        if (self->seconds >= DEATH_SECONDS) {
            burst(self);
        }
        return false;
    }
}

void spider_tick(arena_spider *self)
{
    if (!spider_is_here(self)) {
        return;
    }
    const arena_player *quarry =
        players_nearest(self->players, spider_place_of(&self->body)->position);
    self->seconds += SW_TICK;
    for (int i = 0; i < MOST_MOVES; i++) {
        self->move_waits[i] = fmaxf(self->move_waits[i] - SW_TICK, 0);
    }
    if (self->thwarted <= PATIENCE) {
        bool clear = can_strike(&self->body, player_center(quarry));
        self->thwarted = clear ? 0 : self->thwarted + SW_TICK;
    }
    if (act(self, quarry)) {
        enter(self, SPIDER_WAITING);
    }
}

void spider_down(arena_spider *self)
{
    sw_battle *battle = self->body.field->battle;
    enter(self, SPIDER_DYING);
    sw_battle_emit(battle, "boss.killed", spider_point(&self->body, 0), 0);
    sw_sim_hit_stop(battle->sim, DEATH_STOP_TICKS);
}
