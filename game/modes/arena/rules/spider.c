#include "modes/arena/rules/spider.h"

enum {
    DEATH_STOP_TICKS = 4,
    GRUDGE_TICKS = 7 * SW_TICK_RATE /* for which it favours each player in turn */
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
#define SLUMP_SHARE 0.1f /* of the way to lying level, each tick */
#define SHOT_LEAD 0.6f
#define STEP_HEIGHT 1.1f
#define STEEPEST_SLOPE 1.3f /* it clambers over rocks */
#define MOUNT_HEIGHT 2.6f
#define PERCH_HEADROOM 2.6f /* below the branches */
#define TURN_LENGTH 2.5f    /* of the climb, over which it turns to hang head down */
#define HIGHEST_ARCH 4.5f

/* It collides as less than it is, so that it fits under any ceiling that a player does. */
static const sw_fighter_desc frame = {
    .team = TEAM_MACHINES, .turn_rate = 3.5f, .radius = 0.9f, .mass = 1e5f, .firmness = 1e5f};

static bool within(float value, sw_vec2 range)
{
    return value >= range.x && value <= range.y;
}

static const spider_kind *kind_of(const arena_spider *self)
{
    return &self->field->tuning->enemies->spider;
}

static bool is_open(const arena_spider *self, const spider_move *move, float distance)
{
    bool on_tree = self->climbed > 0;
    bool climbs = move->action == SPIDER_SEEKING_TREE;
    return within(sw_health_share(sw_fighter_health(&self->body)), move->health) &&
           within(distance, move->distance) && within(self->body.act.time, move->seconds) &&
           move->place != (on_tree ? ON_GROUND : ON_TREE) &&
           !(on_tree && (climbs || move->action == SPIDER_SLAMMING)) &&
           (!climbs || self->field->trees.count > 0);
}

const spider_move *spider_choose(const arena_spider *self, float distance)
{
    sw_random *random = self->field->battle->random;
    const spider_move *picked = NULL;
    float total = 0;
    for (int i = 0; i < kind_of(self)->moves.count; i++) {
        const spider_move *move = &kind_of(self)->moves.items[i];
        if (move->weight > 0 && self->move_waits[i] <= 0 && is_open(self, move, distance)) {
            total += move->weight;
            picked = sw_random_range(random, 0, total) <= move->weight ? move : picked;
        }
    }
    return picked;
}

arena_spider spider_create(const arena_players *players)
{
    const arena_field *field = players->field;
    return (arena_spider){field, players, .move = field->tuning->enemies->spider.moves.items};
}

sw_transform *spider_place_of(const arena_spider *self)
{
    return sw_world_transform(self->field->battle->world, self->body.entity);
}

sw_vec3 spider_point(const arena_spider *self, float ahead)
{
    const sw_transform *place = spider_place_of(self);
    return glms_vec3_add(place->position,
                         glms_quat_rotatev(place->rotation, sw_v3(0, SPIDER_MIDDLE, ahead)));
}

/* ---- Where its body goes ---- */

/* Moves it for a tick to a place that is off the ground, through whatever is in the way. */
static void carry(arena_spider *self, sw_transform place)
{
    sw_motor *motor = &self->body.motor;
    sw_motor carried = *motor;
    motor->velocity = glms_vec3_zero();
    sw_fighter_move(&self->body, &(sw_intent){0});
    carried.velocity =
        glms_vec3_scale(glms_vec3_sub(place.position, carried.position), SW_TICK_RATE);
    carried.position = place.position;
    carried.grounded = false;
    *motor = carried;
    *spider_place_of(self) = place;
}

/* Climbs its tree for a tick. Returns whether it has reached its perch. */
static bool climb(arena_spider *self, float speed)
{
    const field_tree *tree = &self->tree;
    self->climbed += speed * SW_TICK;
    float ascent = fmaxf(tree->height - PERCH_HEADROOM - MOUNT_HEIGHT, 0);
    float tipped = glm_smoothstep(0, SPIDER_MOUNT_LENGTH, self->climbed);
    float height = MOUNT_HEIGHT + glm_clamp(self->climbed - SPIDER_MOUNT_LENGTH, 0, ascent);
    float turned = glm_smoothstep(0, TURN_LENGTH, self->climbed - SPIDER_MOUNT_LENGTH - ascent);
    sw_vec3 outward =
        sw_vec3_forward(sw_vec3_yaw(glms_vec3_sub(self->takeoff.position, tree->foot)), 0);
    sw_vec3 on_trunk = sw_vec3_raise(sw_vec3_along(tree->foot, outward, tree->radius), height);
    sw_quat clinging =
        glms_quat_mul(sw_quat_look(sw_v3(0, 1, 0), outward), sw_quat_facing(turned * SW_PI, 0));
    carry(self, (sw_transform){glms_vec3_lerp(self->takeoff.position, on_trunk, tipped),
                               glms_quat_nlerp(self->takeoff.rotation, clinging, tipped)});
    return turned == 1;
}

/* Turns towards a point, and walks as it faces that at `pace` times its speed. On a tree it stays.
 */
static void walk(arena_spider *self, sw_vec3 goal, float pace)
{
    sw_vec3 way = sw_fighter_towards(&self->body, goal);
    sw_vec3 ahead = sw_vec3_forward(self->body.yaw, 0);
    sw_intent intent = {glms_vec3_scale(ahead, pace * fmaxf(glms_vec3_dot(way, ahead), 0)), way};
    if (self->climbed > 0) {
        climb(self, 0);
    } else {
        sw_fighter_move(&self->body, &intent);
    }
}

/* Returns whether it has landed. */
static bool pounce(arena_spider *self)
{
    const sw_transform *from = &self->takeoff;
    float share = glm_clamp_zo((self->body.act.time + SW_TICK) / kind_of(self)->pounce_seconds);
    sw_vec3 position = glms_vec3_lerp(from->position, self->landing, share);
    position.y = glm_lerp(from->position.y, self->landing.y, share * share) +
                 4 * self->arch * share * (1 - share);
    sw_quat facing = sw_quat_facing(self->body.yaw, 0);
    carry(self,
          (sw_transform){position, glms_quat_nlerp(from->rotation, facing, fminf(2 * share, 1))});
    sw_battle_emit(self->field->battle, share == 1 ? "spider.land" : NULL, position,
                   2 * BODY_RADIUS);
    return share == 1;
}

/* ---- What it does ---- */

static void enter(arena_spider *self, spider_state state)
{
    const spider_kind *kind = kind_of(self);
    bool attacks = state == SPIDER_SHOOTING || state == SPIDER_SLAMMING;
    self->body.act = (sw_act){(int)state, fmaxf(kind->attack_seconds, kind->windup),
                              attacks ? self->move->clip : NULL};
    self->body.idle = state == SPIDER_CLIMBING ? "walk" : "idle";
    self->body.motor.velocity = glms_vec3_zero();
}

static void cast(arena_spider *self, sw_vec3 from, sw_vec3 at)
{
    sw_caster_slot *slot = sw_fighter_caster(&self->body)->slots;
    *slot = (sw_caster_slot){self->move->ability, slot->boost};
    sw_fighter_cast(&self->body, 0, from, at);
}

static void take_off(arena_spider *self, sw_vec3 landing, const arena_player *quarry)
{
    enter(self, SPIDER_POUNCING);
    self->body.yaw = sw_vec3_yaw(sw_fighter_towards(&self->body, quarry->body.motor.position));
    self->takeoff = *spider_place_of(self);
    self->landing = landing;
    self->thwarted = 0;
    self->climbed = 0;
    self->arch = HIGHEST_ARCH;
    for (int i = 0; i <= 2; i++) {
        sw_vec3 under = glms_vec3_lerp(self->takeoff.position, landing, (float)i / 2);
        float room = field_headroom(self->field, under, self->arch + SPIDER_TOP);
        self->arch = fmaxf(room - SPIDER_TOP, 0);
    }
}

void spider_spawn(arena_spider *self, sw_vec3 place, strength might)
{
    sw_battle *battle = self->field->battle;
    sw_fighter_desc desc = frame;
    desc.model = kind_of(self)->model;
    desc.health = sw_nonzero(kind_of(self)->health * might.health);
    desc.speed = sw_nonzero(kind_of(self)->speed * might.speed);
    *self = spider_create(self->players);
    if (!sw_fighter_spawn(&self->body, battle, &desc, NULL)) {
        return;
    }
    float room = field_headroom(self->field, place, ENTRY_HEIGHT + SPIDER_TOP);
    sw_fighter_place(&self->body, sw_vec3_raise(place, fmaxf(room - SPIDER_TOP, 0)), 0);
    self->body.motor.step_height = STEP_HEIGHT;
    self->body.motor.slope_limit = STEEPEST_SLOPE;
    sw_combatant_change(battle, self->body.entity, (sw_stat){.id = SW_STAT_DAMAGE},
                        might.damage - 1);
    sw_targets_add(battle->targets, self->body.entity,
                   &(sw_hurtbox){TEAM_MACHINES, BODY_RADIUS, SPIDER_MIDDLE, SPIDER_MIDDLE});
    take_off(self, place, players_nearest(self->players, place));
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
    sw_vec3 feet = self->body.motor.position;
    self->move = move;
    self->move_waits[move - kind_of(self)->moves.items] = move->cooldown;
    if (move->action == SPIDER_WAITING) {
        return;
    }
    enter(self, move->action);
    if (move->action == SPIDER_SEEKING_TREE) {
        self->tree = nearest_tree(self->field, feet);
        return;
    }
    if (move->action == SPIDER_SLAMMING) {
        cast(self, feet, feet);
    } else if (move->action == SPIDER_POUNCING) {
        take_off(self, floor_under(self->field, quarry), quarry);
        cast(self, self->landing, self->landing);
    }
    sw_battle_emit(self->field->battle, move->event, feet, 0);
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
    take_off(self, floor_under(self->field, quarry), quarry);
}

/* From afar it shoots with its fangs, and from near by it slams the ground. */
static bool can_strike(const arena_spider *self, sw_vec3 player)
{
    sw_vec3 feet = self->body.motor.position;
    bool near = sw_vec3_ground_distance(feet, player) <= STANDOFF + BODY_RADIUS;
    return sw_physics_sees(self->field->battle->physics,
                           near ? sw_vec3_raise(feet, SLAM_SIGHT) : spider_point(self, 0), player);
}

void spider_regroup(arena_spider *self)
{
    self->thwarted = 2 * PATIENCE;
}

static void stalk(arena_spider *self, const arena_player *quarry)
{
    const spider_kind *kind = kind_of(self);
    const sw_act *act = &self->body.act;
    float distance = glms_vec3_distance(self->body.motor.position, quarry->body.motor.position);
    walk(self, quarry->body.motor.position, distance > STANDOFF ? 1 : 0);
    bool thinks =
        floorf(act->time / kind->think_seconds) != floorf(act->previous / kind->think_seconds);
    if (!thinks || !player_is_active(quarry)) {
        return;
    }
    const spider_move *move = spider_choose(self, distance);
    if (self->thwarted > PATIENCE) {
        break_cover(self, quarry);
    } else if (move) {
        start_move(self, move, quarry);
    }
}

static void shoot(arena_spider *self, const arena_player *quarry)
{
    const sw_motor *player = &quarry->body.motor;
    const sw_ability *shot = self->move->ability;
    walk(self, player->position, 0);
    if (shot && sw_fighter_passes(&self->body, kind_of(self)->windup)) {
        sw_vec3 from = spider_point(self, FANG_REACH);
        sw_vec3 at = shot->movement == SW_MOVE_LOBBED ? player->position : player_center(quarry);
        float ahead = SHOT_LEAD * glms_vec3_distance(from, at) / shot->speed;
        cast(self, from, sw_vec3_along(at, sw_vec3_flat(player->velocity), ahead));
    }
}

/* Returns whether it has given up. */
static bool seek_tree(arena_spider *self)
{
    walk(self, self->tree.foot, HURRY);
    sw_vec3 feet = self->body.motor.position;
    bool there =
        sw_vec3_ground_distance(feet, self->tree.foot) <= self->tree.radius + MOUNT_DISTANCE;
    float height = self->tree.height - SPIDER_MIDDLE;
    if (!there || field_headroom(self->field, feet, height) < height) {
        return there || self->body.act.time > LONGEST_SEARCH;
    }
    enter(self, SPIDER_CLIMBING);
    self->takeoff = *spider_place_of(self);
    sw_battle_emit(self->field->battle, self->move->event, feet, 0);
    return false;
}

static void die(arena_spider *self)
{
    sw_battle *battle = self->field->battle;
    sw_transform *place = spider_place_of(self);
    sw_quat tilt = place->rotation;
    sw_fighter_move(&self->body, &(sw_intent){0});
    place->rotation = glms_quat_nlerp(tilt, place->rotation, SLUMP_SHARE);
    if (self->body.act.time < DEATH_SECONDS) {
        return;
    }
    const sw_pickup_kinds *gifts = &self->field->tuning->player->pickups;
    sw_vec3 at = spider_point(self, 0);
    sw_battle_emit(battle, "burst", at, 2.5f);
    sw_abilities_cast(battle->abilities,
                      &(sw_casting){kind_of(self)->death, .team = TEAM_PLAYER, at, at});
    for (int i = 0; i < gifts->count; i++) {
        sw_pickup_place(battle, &gifts->items[i],
                        sw_horde_random_place(self->field->chasers, at, 1, STANDOFF));
    }
    sw_world_despawn(battle->world, self->body.entity);
}

/* Plays a tick of its act. Returns whether that is over. */
static bool act(arena_spider *self, const arena_player *quarry)
{
    switch (self->body.act.id) {
    case SPIDER_WAITING:
        stalk(self, quarry);
        return false;
    case SPIDER_SHOOTING:
        shoot(self, quarry);
        return sw_fighter_done(&self->body);
    case SPIDER_SLAMMING:
        sw_fighter_move(&self->body, &(sw_intent){0});
        return sw_fighter_done(&self->body);
    case SPIDER_SEEKING_TREE:
        return seek_tree(self);
    case SPIDER_CLIMBING:
        return climb(self, kind_of(self)->climb_speed);
    case SPIDER_POUNCING:
        return pounce(self);
    default:
        die(self);
        return false;
    }
}

void spider_tick(arena_spider *self)
{
    if (!spider_place_of(self)) {
        return;
    }
    uint32_t turn = sw_sim_ticks(self->field->battle->sim) / GRUDGE_TICKS;
    const arena_player *quarry = players_quarry(self->players, self->body.motor.position, turn);
    for (int i = 0; i < MOST_MOVES; i++) {
        self->move_waits[i] = fmaxf(self->move_waits[i] - SW_TICK, 0);
    }
    if (self->thwarted <= PATIENCE) {
        self->thwarted = can_strike(self, player_center(quarry)) ? 0 : self->thwarted + SW_TICK;
    }
    if (act(self, quarry)) {
        enter(self, SPIDER_WAITING);
    }
    if (self->body.act.id < SPIDER_POUNCING &&
        field_is_outside(self->field, self->body.motor.position)) {
        break_cover(self, quarry);
    }
}

void spider_down(arena_spider *self)
{
    enter(self, SPIDER_DYING);
    sw_battle_emit(self->field->battle, "boss.killed", spider_point(self, 0), 0);
    sw_battle_emit(self->field->battle, "boss.defeated", spider_point(self, 0), 0);
    sw_sim_hit_stop(self->field->battle->sim, DEATH_STOP_TICKS);
}
