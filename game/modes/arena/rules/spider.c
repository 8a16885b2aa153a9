/* What the spider does, and when. */
#include "modes/arena/rules/game.h"

enum {
    DEATH_STOP_TICKS = 4
};

#define BODY_HEIGHT 1.4f
#define BODY_RADIUS 1.55f
#define FANG_REACH 1.8f
#define STANDOFF 4.0f /* it stalks no nearer than this */
#define HURRY 1.9f    /* of its speed, on the way to a tree */
#define LONGEST_SEARCH 6.0f
#define ENTRY_HEIGHT 30.0f
#define POUNCE_HEIGHT 4.5f
#define BODY_TOP 2.9f
#define DEEPEST_CROUCH 0.7f
#define PATIENCE 5.0f   /* seconds for which it is thwarted before it pounces */
#define SLAM_SIGHT 0.4f /* above its feet: an area passes over what is lower */
#define DEATH_SECONDS 1.6f
#define GAIT_SPEED 3.0f
#define SHOT_LEAD 0.6f
#define FALL_SPEED 12.0f
#define LAMP_DISTANCE \
    3.5f /* of a light on the player's side, which picks it out against the trees */

static bool within(float value, sw_vec2 range)
{
    return value >= range.x && value <= range.y;
}

static bool is_open(const spider_move *move, const spider_situation *now)
{
    bool grounded_move = move->action == ACT_CLIMB || move->action == ACT_SLAM;
    return within(now->health, move->health) && within(now->distance, move->distance) &&
           within(now->seconds, move->seconds) &&
           move->place != (now->on_tree ? ON_GROUND : ON_TREE) &&
           !(grounded_move && now->on_tree) && (move->action != ACT_CLIMB || now->has_trees);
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

static const spider_kind *kind_of(const arena_game *game)
{
    return &game->tuning.enemies->spider;
}

static sw_transform *place_of(const arena_game *game)
{
    return sw_world_transform(game->fight.world, game->spider.entity);
}

static sw_health *health_of(const arena_game *game)
{
    return sw_store_get(game->fight.healths, game->spider.entity);
}

static sw_vec3 body_point(const arena_game *game, float ahead)
{
    const sw_transform *place = place_of(game);
    return glms_vec3_add(place->position,
                         glms_quat_rotatev(place->rotation, sw_v3(0, BODY_HEIGHT, ahead)));
}

static void enter(arena_spider *self, spider_state state)
{
    self->state = state;
    self->seconds = 0;
    self->velocity = glms_vec3_zero();
}

/* Returns whether this is the tick in which the present state reaches `seconds`. */
static bool reaches(const arena_spider *self, float seconds)
{
    return self->seconds >= seconds && self->seconds - SW_TICK < seconds;
}

static void use_move(arena_game *game, sw_vec3 from, sw_vec3 at)
{
    int slot = (int)(game->spider.move - kind_of(game)->moves.items);
    sw_abilities_use(game->fight.abilities, game->spider.entity, slot, from, at);
}

static void start_pounce(arena_game *game, sw_vec3 landing)
{
    arena_spider *self = &game->spider;
    enter(self, SPIDER_POUNCING);
    self->takeoff = *place_of(game);
    self->landing = landing;
    self->leap = POUNCE_HEIGHT;
    for (int i = 0; i <= 2; i++) {
        sw_vec3 under = glms_vec3_lerp(self->takeoff.position, landing, (float)i / 2);
        self->leap = fmaxf(field_headroom(game, under, self->leap + BODY_TOP) - BODY_TOP, 0);
    }
    self->thwarted = 0;
    self->yaw = sw_vec3_yaw(glms_vec3_sub(game->player.motor.position, self->takeoff.position));
    self->tree = NULL;
    self->climbed = 0;
}

void spider_spawn(arena_game *game, sw_vec3 place)
{
    sw_battle *fight = &game->fight;
    const spider_kind *kind = kind_of(game);
    float drop = fmaxf(field_headroom(game, place, ENTRY_HEIGHT + BODY_TOP) - BODY_TOP, 0);
    sw_entity entity =
        sw_world_spawn(fight->world, (sw_transform){.position = sw_vec3_raise(place, drop)});
    if (!entity.id) {
        return;
    }
    game->spider = (arena_spider){.entity = entity};
    sw_health_add(fight->healths, entity, kind->health * game->waves.strength.health);
    sw_targets_add(fight->targets, entity,
                   &(sw_hurtbox){TEAM_MACHINES, BODY_RADIUS, BODY_HEIGHT, BODY_HEIGHT});
    sw_caster *caster = sw_abilities_add_caster(fight->abilities, entity, TEAM_MACHINES);
    for (int i = 0; i < kind->moves.count; i++) {
        caster->slots[i] = (sw_caster_slot){.ability = kind->moves.items[i].ability.is,
                                            .boost.damage = game->waves.strength.damage - 1};
    }
    spider_find_legs(game);
    start_pounce(game, place);
    sw_battle_emit(fight, "spawn.spider", place, 0);
}

static const field_tree *nearest_tree(const arena_game *game)
{
    const field_tree *trees = game->field.trees.items;
    const field_tree *nearest = trees;
    sw_vec3 position = place_of(game)->position;
    for (int i = 1; i < game->field.trees.count; i++) {
        nearest = glms_vec3_distance2(trees[i].foot, position) <
                          glms_vec3_distance2(nearest->foot, position)
                      ? &trees[i]
                      : nearest;
    }
    return nearest;
}

/* Returns the floor under the player, be that the top of a rock. */
static sw_vec3 under_player(const arena_game *game)
{
    sw_cast down = {.from = player_center(game), .to = player_center(game)};
    down.to.y = game->field.bounds.min.y - 1;
    sw_cast_hit floor;
    return sw_physics_cast(game->fight.physics, &down, &floor) &&
                   floor.point.y > game->siege.footing.y - BODY_HEIGHT
               ? floor.point
               : game->siege.footing;
}

static void start_move(arena_game *game, const spider_move *move)
{
    arena_spider *self = &game->spider;
    sw_vec3 position = place_of(game)->position;
    self->move = move;
    self->move_waits[move - kind_of(game)->moves.items] = move->cooldown;
    switch (move->action) {
    case ACT_WAIT:
        return;
    case ACT_SHOOT:
        enter(self, SPIDER_SHOOTING);
        break;
    case ACT_SLAM:
        enter(self, SPIDER_SLAMMING);
        use_move(game, position, position);
        break;
    case ACT_CLIMB:
        enter(self, SPIDER_SEEKING_TREE);
        self->tree = nearest_tree(game);
        return;
    case ACT_POUNCE:
        start_pounce(game, under_player(game));
        use_move(game, self->landing, self->landing);
        break;
    }
    sw_battle_emit(&game->fight, move->event, position, 0);
}

/* Pounces whatever the ranges of its moves say, with the first such move if it has one. */
static void break_cover(arena_game *game)
{
    const spider_kind *kind = kind_of(game);
    for (int i = 0; i < kind->moves.count; i++) {
        if (kind->moves.items[i].action == ACT_POUNCE) {
            start_move(game, &kind->moves.items[i]);
            return;
        }
    }
    start_pounce(game, under_player(game));
}

/* From afar it shoots with its fangs, and from near by it slams the ground. */
static bool can_strike(const arena_game *game)
{
    sw_vec3 feet = place_of(game)->position;
    sw_vec3 player = player_center(game);
    bool near = sw_vec3_ground_distance(feet, player) <= STANDOFF + BODY_RADIUS;
    return sw_physics_sees(game->fight.physics,
                           near ? sw_vec3_raise(feet, SLAM_SIGHT) : body_point(game, 0), player);
}

void spider_regroup(arena_game *game)
{
    game->spider.thwarted = game->spider.entity.id ? INFINITY : 0;
}

static void wait_and_choose(arena_game *game)
{
    arena_spider *self = &game->spider;
    const spider_kind *kind = kind_of(game);
    sw_vec3 player = game->player.motor.position;
    float distance = glms_vec3_distance(place_of(game)->position, player);
    if (!spider_on_tree(self)) {
        spider_walk(game, player,
                    distance > STANDOFF ? kind->speed * game->waves.strength.speed : 0);
    }
    if (game->player.dead || floorf(self->seconds / kind->think_seconds) ==
                                 floorf((self->seconds - SW_TICK) / kind->think_seconds)) {
        return;
    }
    if (self->thwarted > PATIENCE) {
        break_cover(game);
        return;
    }
    const spider_move *move = spider_choose(kind,
                                            &(spider_situation){
                                                .health = sw_health_share(health_of(game)),
                                                .seconds = self->seconds,
                                                .distance = distance,
                                                .on_tree = spider_on_tree(self),
                                                .has_trees = game->field.trees.count > 0,
                                                .waits = self->move_waits,
                                            },
                                            game->fight.random);
    if (move) {
        start_move(game, move);
    }
}

static void attack(arena_game *game)
{
    arena_spider *self = &game->spider;
    const spider_kind *kind = kind_of(game);
    if (self->state == SPIDER_SHOOTING && !spider_on_tree(self)) {
        spider_walk(game, game->player.motor.position, 0);
    }
    if (self->state == SPIDER_SHOOTING && reaches(self, kind->windup)) {
        const sw_ability *shot = self->move->ability.is;
        sw_vec3 from = body_point(game, FANG_REACH);
        sw_vec3 at =
            shot->movement == SW_MOVE_LOBBED ? game->player.motor.position : player_center(game);
        float ahead = SHOT_LEAD * glms_vec3_distance(from, at) / shot->speed;
        use_move(game, from, sw_vec3_along(at, sw_vec3_flat(game->player.motor.velocity), ahead));
    }
    if (self->seconds >= fmaxf(kind->attack_seconds, kind->windup)) {
        enter(self, SPIDER_WAITING);
    }
}

static void seek_tree(arena_game *game)
{
    arena_spider *self = &game->spider;
    spider_walk(game, self->tree->foot, kind_of(game)->speed * HURRY);
    sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(place_of(game)->position, self->tree->foot));
    bool there = glms_vec3_norm(offset) <= self->tree->radius + SPIDER_MOUNT_DISTANCE;
    float height = self->tree->height - BODY_HEIGHT;
    if (there && field_headroom(game, place_of(game)->position, height) == height) {
        enter(self, SPIDER_CLIMBING);
        self->outward = sw_vec3_forward(sw_vec3_yaw(offset), 0);
        self->takeoff = *place_of(game);
        sw_battle_emit(&game->fight, self->move->event, self->takeoff.position, 0);
    } else if (there || self->seconds > LONGEST_SEARCH) {
        enter(self, SPIDER_WAITING);
        self->tree = NULL;
    }
}

static void pounce(arena_game *game)
{
    arena_spider *self = &game->spider;
    float share = fminf(self->seconds / kind_of(game)->pounce_seconds, 1);
    sw_transform *place = place_of(game);
    place->position = glms_vec3_lerp(self->takeoff.position, self->landing, share);
    place->position.y = glm_lerp(self->takeoff.position.y, self->landing.y, share * share) +
                        4 * self->leap * share * (1 - share);
    place->rotation =
        glms_quat_nlerp(self->takeoff.rotation, sw_quat_facing(self->yaw, 0), fminf(2 * share, 1));
    if (share == 1) {
        enter(self, SPIDER_WAITING);
        sw_battle_emit(&game->fight, "spider.land", self->landing, 2 * BODY_RADIUS);
    }
}

static void die(arena_game *game)
{
    arena_spider *self = &game->spider;
    sw_transform *place = place_of(game);
    float ground = spider_surface(game, place->position).y;
    place->position.y = sw_float_approach(place->position.y, ground, FALL_SPEED * SW_TICK);
    place->rotation = glms_quat_nlerp(place->rotation, sw_quat_facing(self->yaw, 0), 0.1f);
    if (self->seconds < DEATH_SECONDS) {
        return;
    }
    sw_vec3 center = body_point(game, 0);
    sw_battle_emit(&game->fight, "burst", center, 2.5f);
    sw_abilities_cast(game->fight.abilities, &(sw_casting){.ability = kind_of(game)->death.is,
                                                           .team = TEAM_PLAYER,
                                                           .from = center,
                                                           .at = center});
    const pickup_kinds *gifts = &game->tuning.player->pickups;
    for (int i = 0; i < gifts->count; i++) {
        pickups_place(game->pickups, &game->fight, &gifts->items[i],
                      field_random_place(game, center, 1, STANDOFF));
    }
    sw_world_despawn(game->fight.world, self->entity);
    *self = (arena_spider){0};
}

static void animate(arena_spider *self)
{
    float speed = glms_vec3_norm(self->velocity);
    if (self->state == SPIDER_DYING) {
        sw_playback_once(&self->clip, "die");
    } else if (self->state == SPIDER_SHOOTING || self->state == SPIDER_SLAMMING) {
        sw_playback_once(&self->clip, self->move->clip);
    } else {
        sw_playback_loop(&self->clip, speed > 0 ? "walk" : "idle",
                         speed > 0 ? speed / GAIT_SPEED : 1);
    }
}

void spider_tick(arena_game *game)
{
    arena_spider *self = &game->spider;
    if (!self->entity.id) {
        return;
    }
    self->seconds += SW_TICK;
    for (int i = 0; i < SW_COUNT(self->move_waits); i++) {
        self->move_waits[i] = fmaxf(self->move_waits[i] - SW_TICK, 0);
    }
    if (self->thwarted <= PATIENCE) {
        self->thwarted = can_strike(game) ? 0 : self->thwarted + SW_TICK;
    }
    animate(self);
    switch (self->state) {
    case SPIDER_WAITING:
        wait_and_choose(game);
        break;
    case SPIDER_SHOOTING:
    case SPIDER_SLAMMING:
        attack(game);
        break;
    case SPIDER_SEEKING_TREE:
        seek_tree(game);
        break;
    case SPIDER_CLIMBING:
        self->climbed += kind_of(game)->climb_speed * SW_TICK;
        if (spider_cling(game)) {
            enter(self, SPIDER_WAITING);
        }
        break;
    case SPIDER_POUNCING:
        pounce(game);
        break;
    case SPIDER_DYING:
        die(game);
        return;
    }
    spider_step_legs(game);
}

void spider_hit(arena_game *game, const sw_hit *hit)
{
    sw_health *armour = health_of(game);
    if (sw_health_hurt(armour, hits_damage_machine(game, hit)) > 0 && armour->value <= 0) {
        enter(&game->spider, SPIDER_DYING);
        sw_targets_remove(game->fight.targets, game->spider.entity);
        sw_battle_emit(&game->fight, "boss.killed", body_point(game, 0), 0);
        score_kill(game, body_point(game, 0), kind_of(game)->points, hit);
        sw_sim_hit_stop(game->fight.sim, DEATH_STOP_TICKS);
    }
}

/* Returns how far it is shown ducking under a low ceiling. Its feet stay where they are. */
static float crouch_of(const arena_game *game)
{
    float headroom = field_headroom(game, place_of(game)->position, BODY_TOP);
    return spider_on_tree(&game->spider) ? 0 : fminf(BODY_TOP - headroom, DEEPEST_CROUCH);
}

void spider_snapshot(const arena_game *game, sw_snapshot *out)
{
    const arena_spider *self = &game->spider;
    if (!self->entity.id) {
        return;
    }
    const spider_kind *kind = kind_of(game);
    const sw_health *armour = health_of(game);
    bool winding_up = (self->state == SPIDER_SHOOTING || self->state == SPIDER_SLAMMING) &&
                      self->seconds < kind->windup;
    sw_color tint = sw_health_tint(armour);
    tint.a /= 3; /* it is under fire all the time, and would be nothing but white */
    sw_snapshot_add_actor(
        out, &(sw_actor){
                 .id = self->entity.id,
                 .model = kind->model,
                 .effect = self->state == SPIDER_DYING ? "smoke_trail" : NULL,
                 .position = sw_vec3_raise(place_of(game)->position, -crouch_of(game)),
                 .rotation = place_of(game)->rotation,
                 .base = self->clip,
                 .tint = tint,
                 .glow = {1, 0.15f, 0.05f, winding_up ? 0.18f * self->seconds / kind->windup : 0},
                 .flags = SW_ACTOR_PICKABLE,
                 .marker = "boss",
                 .marker_value = winding_up,
                 .marker_height = BODY_HEIGHT,
             });
    /* The clips of a slam and of dying move the legs themselves. */
    for (int i = 0; i < SPIDER_LEGS && self->state != SPIDER_DYING; i++) {
        bool raised = self->state == SPIDER_SLAMMING && i % (SPIDER_LEGS / 2) < 2;
        if (self->legs[i].joint && !raised) {
            sw_snapshot_add_joint_pose(out, &(sw_joint_pose){.joint = self->legs[i].joint,
                                                             .mode = SW_JOINT_REACH,
                                                             .position = self->legs[i].foot});
        }
    }
    sw_snapshot_add_light(
        out, &(sw_light){.position = sw_vec3_approach(body_point(game, 0), player_center(game),
                                                      LAMP_DISTANCE),
                         .color = {1, 0.62f, 0.5f, 1},
                         .strength = 2.2f,
                         .range = 3 * LAMP_DISTANCE});
    sw_snapshot_add_titled_gauge(out, "boss", ceilf(armour->value), armour->max, kind->title);
}

void spider_hash(const arena_game *game, sw_hash *hash)
{
    const arena_spider *self = &game->spider;
    sw_hash_text(hash, self->move ? self->move->name : NULL);
    sw_hash_bytes(hash, self->move_waits, sizeof self->move_waits);
    SW_HASH(hash, self->entity.id, self->state, self->seconds, SW_XYZ(self->velocity), self->yaw,
            SW_XYZ(self->outward), self->climbed, SW_XYZ(self->landing), self->leap,
            self->thwarted);
}
