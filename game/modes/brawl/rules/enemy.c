/* What enemies do with the tokens that the director gives them, and how they wait for one. Each
 * goes for one of the players, who is `hero` below. */
#include "modes/brawl/rules/game.h"

#define TURN_RATE 11.5f
#define CLOSE 1.5f        /* metres between two bodies at which a player provokes an enemy */
#define WARY_SECONDS 0.5f /* for which one waits for a blow to dodge */
#define HOLD_SECONDS 0.9f
#define FETCH_RANGE 7.0f
#define DODGE_SPEED 7.0f
#define DODGE_ANGLE 2.2f /* from facing the player */
#define LIMP_SECONDS 0.1f
#define LIMP_LIFT 5.0f
#define LIMP_TINT ((sw_color){0.16f, 0.16f, 0.2f, 0.45f})
#define LUNGE_SHARE 0.7f /* of its lunge from which an enemy begins a blow */
#define ZONE 2.8f        /* metres beyond its distance within which it stops running */
#define CIRCLING_SPEED 0.9f
#define FASTEST_HOVER 2.0f
#define SPRING 1.6f /* m/s for each metre off the ring */
#define SPREAD_SPEED 2.4f
#define WHIM_SECONDS 1.5f /* between changes of its way round, on average */
#define PROBE 0.2f        /* seconds for which it looks ahead */
#define GRUDGE_TICKS (6 * SW_TICK_RATE)

brawl_fighter *brawl_enemy_spawn(brawl_game *game, const brawl_kind *kind, sw_vec3 at)
{
    sw_fighter_desc desc = kind->body;
    desc.team = TEAM_MACHINES;
    desc.turn_rate = TURN_RATE;
    sw_party_scale party = sw_party_scaling(&game->battle);
    desc.health *= game->difficulty->health * (kind->boss ? party.boss_health : party.health);
    /* A boss poses for the camera first. */
    sw_vec3 from = sw_fighter_towards(&brawl_nearest_hero(game, at)->body, at);
    float yaw = (kind->boss ? BRAWL_VIEW_YAW : sw_vec3_yaw(from)) - SW_PI;
    brawl_fighter *self = sw_fighter_add(game->enemies, &game->battle, &desc, at, yaw);
    if (self) {
        self->kind = kind;
        self->mind.token = SW_NO_TOKEN;
        brawl_begin(self, ACTION_ENTER);
        sw_sim_emit(game->battle.sim,
                    &(sw_event){kind->boss ? "spawn.boss" : "spawn", at, .text = kind->title});
    }
    return self;
}

/* Returns the tokens that an enemy could use now. */
static uint32_t wishes(const brawl_game *game, const brawl_fighter *self)
{
    int action = self->body.act.id;
    int token = sw_director_token(game->director, self->body.entity);
    if (game->lost || !brawl_upright(self) || action == ACTION_FLINCH || action == ACTION_ENTER) {
        return 0;
    }
    bool grabs = token == TOKEN_GRAB || brawl_item_nearest(game, self, FETCH_RANGE).id;
    return 1u << TOKEN_ATTACK | (grabs ? 1u << TOKEN_GRAB : 0);
}

/* Notices that the director has given it a token, or taken one away. */
static void follow_token(brawl_game *game, brawl_fighter *self)
{
    int token = sw_director_token(game->director, self->body.entity);
    if (token == self->mind.token) {
        return;
    }
    self->mind = (brawl_mind){.token = token};
    brawl_item_drop(game, self);
    if (self->move || self->body.act.id == ACTION_PICK_UP || self->body.act.id == ACTION_THROW) {
        brawl_begin(self, ACTION_FREE);
    }
    if (token != SW_NO_TOKEN) {
        sw_battle_emit(&game->battle, token == TOKEN_ATTACK ? "token.attack" : "token.grab",
                       self->body.motor.position, 0);
    }
}

static sw_intent run(brawl_fighter *self, sw_vec3 goal)
{
    sw_vec3 way = sw_fighter_route(&self->body, goal);
    return (sw_intent){.move = way, .face = way};
}

/* Returns the push along the ring, from -1 to 1, away from those within a fair share of it. */
static float crowding(const brawl_game *game, const brawl_fighter *self, sw_vec3 middle)
{
    float share = SW_TAU / (float)sw_store_count(game->enemies);
    float bearing = sw_vec3_yaw(glms_vec3_sub(self->body.motor.position, middle));
    float push = 0;
    SW_EACH (const brawl_fighter, other, game->enemies) {
        sw_vec3 outwards = glms_vec3_sub(other->body.motor.position, middle);
        float gap = sw_angle_wrap(bearing - sw_vec3_yaw(outwards));
        push += other == self ? 0 : copysignf(fmaxf(1 - fabsf(gap) / share, 0), gap);
    }
    return glm_clamp(push, -1, 1);
}

/* With no token it keeps to a loose ring round the player, away from the others. */
static sw_intent hover(brawl_game *game, brawl_fighter *self, const sw_fighter *hero)
{
    brawl_mind *mind = &self->mind;
    sw_vec3 feet = self->body.motor.position;
    float beyond = glms_vec3_distance(feet, hero->motor.position) - self->kind->distance;
    /* Once running it comes well inside, so that it does not dither at the zone's edge. */
    bool running = glms_vec3_norm(self->body.motor.velocity) > FASTEST_HOVER + CIRCLING_SPEED;
    if (beyond > (running ? ZONE / 3 : ZONE)) {
        return run(self, hero->motor.position);
    }
    if (sw_random_chance(game->battle.random, SW_TICK / WHIM_SECONDS)) {
        mind->circling = CIRCLING_SPEED * (float)(sw_random_index(game->battle.random, 3) - 1);
    }
    sw_vec3 outwards = sw_fighter_towards(hero, feet);
    float speed = mind->circling + crowding(game, self, hero->motor.position) * SPREAD_SPEED;
    sw_vec3 round = glms_vec3_scale(sw_vec3_forward(sw_vec3_yaw(outwards) + SW_PI / 2, 0), speed);
    sw_vec3 wish = sw_vec3_limit(sw_vec3_along(round, outwards, -beyond * SPRING), FASTEST_HOVER);
    /* Its legs make only the speed that the walls allow. */
    sw_vec3 step = sw_nav_move(game->battle.nav, feet, glms_vec3_scale(wish, PROBE));
    step = glms_vec3_divs(sw_vec3_flat(glms_vec3_sub(step, feet)), PROBE * self->body.desc.speed);
    return (sw_intent){.move = step, .face = glms_vec3_negate(outwards)};
}

/* An enemy that a player comes up to gets the attack token, and chooses what to do with it. */
static void provoke(brawl_game *game, brawl_fighter *self, const sw_fighter *hero)
{
    float gap = glms_vec3_distance(self->body.motor.position, hero->motor.position) -
                self->body.desc.radius - hero->desc.radius;
    if (gap <= CLOSE && sw_director_provoke(game->director, self->body.entity, TOKEN_ATTACK)) {
        follow_token(game, self);
        float roll = sw_random_range(game->battle.random, 0, 1) - self->kind->block;
        self->mind.provoked = true;
        brawl_action otherwise = roll < self->kind->dodge ? ACTION_DODGE : ACTION_FREE;
        self->mind.defence = roll < 0 ? ACTION_BLOCK : otherwise;
    }
}

static void defend(brawl_game *game, brawl_fighter *self, bool threatened)
{
    brawl_mind *mind = &self->mind;
    mind->seconds += SW_TICK;
    if (mind->defence == ACTION_BLOCK || threatened) {
        float side = sw_random_chance(game->battle.random, 0.5f) ? DODGE_ANGLE : -DODGE_ANGLE;
        self->roll = glms_vec3_scale(sw_vec3_forward(self->body.yaw + side, 0), DODGE_SPEED);
        brawl_begin(self, mind->defence == ACTION_BLOCK ? ACTION_BLOCK : ACTION_DODGE);
        sw_battle_emit(&game->battle, "enemy.defend", self->body.motor.position, 0);
    }
    if (self->body.act.id != ACTION_FREE || mind->seconds > WARY_SECONDS) {
        mind->defence = ACTION_FREE;
    }
}

static sw_intent attack(brawl_game *game, brawl_fighter *self, const sw_fighter *hero)
{
    if (!self->mind.move) {
        int pick = sw_random_index(game->battle.random, self->kind->moves.count);
        self->mind.move = self->kind->moves.items[pick];
    }
    const brawl_move *move = self->mind.move;
    float range = move->reach * self->body.desc.scale + move->lunge * LUNGE_SHARE;
    if (!brawl_can_reach(self, hero->motor.position, range)) {
        return run(self, hero->motor.position);
    }
    self->mind.spent = true;
    sw_director_commit(game->director, self->body.entity);
    brawl_strike(self, move, hero->entity);
    sw_battle_emit(hero->battle, move->unblockable ? "windup.heavy" : "windup", brawl_chest(self),
                   0);
    return (sw_intent){0};
}

static sw_intent fetch(brawl_game *game, brawl_fighter *self)
{
    const sw_fighter *body = &self->body;
    brawl_mind *mind = &self->mind;
    mind->item = mind->item.id ? mind->item : brawl_item_nearest(game, self, FETCH_RANGE);
    if (!brawl_item_free(game, mind->item) ||
        !sw_director_claim(game->director, body->entity, mind->item)) {
        mind->spent = true;
        return (sw_intent){0};
    }
    sw_vec3 at = sw_battle_position(&game->battle, mind->item);
    float distance = sw_vec3_ground_distance(body->motor.position, at) / body->desc.scale;
    sw_intent intent = run(self, sw_v3(at.x, body->motor.position.y, at.z));
    mind->spent = body->way.arrived && distance >= BRAWL_GRAB_REACH;
    if (distance < (body->way.arrived ? BRAWL_GRAB_REACH : 1)) {
        brawl_begin(self, ACTION_PICK_UP);
        self->target = mind->item;
    }
    return intent;
}

static void take_aim(brawl_fighter *self, const sw_fighter *hero)
{
    if (self->mind.seconds == 0) {
        sw_battle_emit(hero->battle, "windup", brawl_chest(self), 0);
    } else if (self->mind.seconds >= HOLD_SECONDS) {
        self->mind.spent = true;
        brawl_begin(self, ACTION_THROW);
        self->target = hero->entity;
    }
    self->mind.seconds += SW_TICK;
}

static sw_intent think(brawl_game *game, brawl_fighter *self, const brawl_fighter *hero)
{
    const brawl_mind *mind = &self->mind;
    bool threatened = hero->target.id == self->body.entity.id && !isinf(brawl_due(hero));
    if (mind->spent) {
        sw_director_release(game->director, self->body.entity);
        follow_token(game, self);
    }
    if (mind->token == SW_NO_TOKEN || (threatened && !mind->provoked)) {
        provoke(game, self, &hero->body);
    }
    if (mind->token == SW_NO_TOKEN) {
        return hover(game, self, &hero->body);
    }
    if (mind->defence != ACTION_FREE) {
        defend(game, self, threatened);
    } else if (self->held) {
        take_aim(self, &hero->body);
    } else {
        return mind->token == TOKEN_ATTACK ? attack(game, self, &hero->body) : fetch(game, self);
    }
    return (sw_intent){.face = sw_fighter_towards(&self->body, hero->body.motor.position)};
}

void brawl_enemy_tick(brawl_game *game, brawl_fighter *self)
{
    sw_fighter *body = &self->body;
    /* A boss turns from one player to the next. */
    uint32_t key =
        self->kind->boss ? sw_sim_ticks(game->battle.sim) / GRUDGE_TICKS : body->entity.id;
    const brawl_fighter *hero =
        &game->players[sw_party_quarry(&game->battle, body->motor.position, key)].hero;
    sw_director_qualify(game->director, body->entity, wishes(game, self));
    follow_token(game, self);
    sw_intent intent = {0};
    if (body->act.id == ACTION_FREE) {
        intent = think(game, self, hero);
    } else if (body->act.id == ACTION_BLOCK) {
        intent.face = sw_fighter_towards(body, hero->body.motor.position);
    }
    brawl_fighter_tick(game, self, intent);
    if (body->act.id == ACTION_DIE && body->act.time > LIMP_SECONDS) {
        sw_fighter_collapse(body, sw_vec3_raise(body->knock, LIMP_LIFT), LIMP_TINT);
    }
}
