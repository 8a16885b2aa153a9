/* What enemies do with the tokens that the director gives them. */
#include "modes/brawl/rules/game.h"

#define CLOSE 1.5f        /* metres between two bodies at which the player provokes an enemy */
#define WARY_SECONDS 0.5f /* for which one waits for a blow to dodge */
#define HOLD_SECONDS 0.9f
#define FETCH_RANGE 7.0f
#define TURN_RATE 12.0f
#define DODGE_SPEED 7.0f
#define DODGE_ANGLE 2.2f /* from facing the player */
#define LIMP_SECONDS 0.1f
#define LIMP_LIFT 5.0f
#define LUNGE_SHARE 0.7f /* of its lunge from which an enemy begins a blow */

static void hash_enemy(const void *component, sw_hash *hash)
{
    const brawl_enemy *mind = component;
    sw_hash_text(hash, mind->move ? mind->move->name : NULL);
    SW_HASH(hash, mind->token, mind->spent, mind->provoked, mind->seconds, mind->reaction,
            mind->item.id, mind->circling, mind->restless);
    sw_nav_follower_hash(&mind->way, hash);
}

sw_store *brawl_enemies_create(sw_world *world)
{
    return sw_store_create(world,
                           &(sw_store_desc){.size = sizeof(brawl_enemy), .hash = hash_enemy});
}

brawl_fighter *brawl_enemy_spawn(brawl_game *game, const brawl_kind *kind, sw_vec3 at)
{
    float yaw = sw_vec3_yaw(glms_vec3_negate(brawl_fighter_towards(brawl_hero(game), at)));
    yaw = kind->boss ? BRAWL_VIEW_YAW - SW_PI : yaw; /* it poses for the camera first */
    brawl_fighter *self = brawl_fighter_spawn(game, kind, TEAM_MACHINES, at, yaw);
    if (self) {
        *(brawl_enemy *)sw_store_add(game->enemies, self->entity) =
            (brawl_enemy){.token = SW_NO_TOKEN};
        brawl_fighter_begin(self, ACTION_ENTER);
        sw_sim_emit(game->fight.sim, &(sw_event){.name = kind->boss ? "spawn.boss" : "spawn",
                                                 .position = at,
                                                 .text = kind->title});
        game->score.room.enemies++;
    }
    return self;
}

const brawl_fighter *brawl_boss(const brawl_game *game)
{
    SW_EACH (const brawl_fighter, each, game->fighters) {
        if (each->kind->boss) {
            return each;
        }
    }
    return NULL;
}

static bool staggered(const brawl_fighter *self)
{
    return self->action == ACTION_FLINCH || self->action == ACTION_FALL ||
           self->action == ACTION_GET_UP;
}

const char *brawl_enemy_state(const brawl_game *game, const brawl_fighter *self)
{
    int token = sw_director_token(game->director, self->entity);
    if (self->action == ACTION_DIE) {
        return "die";
    }
    if (staggered(self)) {
        return "stagger";
    }
    if (self->action == ACTION_BLOCK || self->action == ACTION_DODGE) {
        return "defend";
    }
    if (self->held.id || self->action == ACTION_THROW) {
        return "throw";
    }
    return token == SW_NO_TOKEN ? "idle" : (token == TOKEN_ATTACK ? "attack" : "pick up");
}

/* Returns the tokens that an enemy could use now. */
static uint32_t wishes(const brawl_game *game, const brawl_fighter *self, const brawl_enemy *mind)
{
    if (staggered(self) || self->action == ACTION_DIE || self->action == ACTION_ENTER ||
        brawl_hero(game)->action == ACTION_DIE) {
        return 0;
    }
    if (mind->token != SW_NO_TOKEN) {
        return 1u << mind->token;
    }
    bool can_grab = brawl_item_nearest(game, self, FETCH_RANGE).id != 0;
    return 1u << TOKEN_ATTACK | (can_grab ? 1u << TOKEN_GRAB : 0);
}

/* Notices that the director has given it a token, or taken one away. */
static void follow_token(brawl_game *game, brawl_fighter *self, brawl_enemy *mind)
{
    int token = sw_director_token(game->director, self->entity);
    if (token == mind->token) {
        return;
    }
    *mind = (brawl_enemy){.token = token, .way = mind->way, .circling = mind->circling};
    brawl_item_drop(game, self);
    if (self->move || self->action == ACTION_PICK_UP || self->action == ACTION_THROW) {
        brawl_fighter_begin(self, ACTION_FREE);
    }
    if (token == TOKEN_ATTACK) {
        const sw_texts *moves = &self->kind->moves;
        mind->move = brawl_tuning_move(
            &game->tuning, moves->items[sw_random_index(game->fight.random, moves->count)]);
    }
    if (token != SW_NO_TOKEN) {
        sw_battle_emit(&game->fight, token == TOKEN_ATTACK ? "token.attack" : "token.grab",
                       self->position, 0);
    }
}

static void give_back(brawl_game *game, brawl_fighter *self, brawl_enemy *mind)
{
    sw_director_release(game->director, self->entity);
    follow_token(game, self, mind);
}

static bool threatened(const brawl_game *game, const brawl_fighter *self)
{
    const brawl_fighter *hero = brawl_hero(game);
    return hero->target.id == self->entity.id && !isinf(brawl_strike_due(hero));
}

/* An enemy that the player comes up to gets the attack token, and chooses what to do with it. */
static void provoke(brawl_game *game, brawl_fighter *self, brawl_enemy *mind)
{
    const brawl_fighter *hero = brawl_hero(game);
    float gap = glms_vec3_distance(self->position, hero->position) - self->kind->radius -
                hero->kind->radius;
    if (gap > CLOSE || !sw_director_provoke(game->director, self->entity, TOKEN_ATTACK)) {
        return;
    }
    follow_token(game, self, mind);
    mind->provoked = true;
    float roll = sw_random_range(game->fight.random, 0, 1);
    if (roll < self->kind->block) {
        mind->reaction = REACTION_BLOCK;
    } else if (roll < self->kind->block + self->kind->dodge) {
        mind->reaction = REACTION_DODGE;
    }
}

static void defend(brawl_game *game, brawl_fighter *self, brawl_enemy *mind)
{
    const brawl_fighter *hero = brawl_hero(game);
    brawl_fighter_steer(self, glms_vec3_zero());
    brawl_fighter_turn(self, brawl_fighter_towards(self, hero->position), TURN_RATE);
    mind->seconds += SW_TICK;
    if (mind->reaction == REACTION_BLOCK) {
        brawl_fighter_begin(self, ACTION_BLOCK);
    } else if (threatened(game, self)) {
        float side = sw_random_chance(game->fight.random, 0.5f) ? DODGE_ANGLE : -DODGE_ANGLE;
        brawl_fighter_begin(self, ACTION_DODGE);
        self->velocity = glms_vec3_scale(sw_vec3_forward(self->yaw + side, 0), DODGE_SPEED);
    } else {
        mind->reaction = mind->seconds > WARY_SECONDS ? REACTION_NONE : mind->reaction;
        return;
    }
    mind->reaction = REACTION_NONE;
    sw_battle_emit(&game->fight, "enemy.defend", self->position, 0);
}

static void attack(brawl_game *game, brawl_fighter *self, brawl_enemy *mind)
{
    const brawl_fighter *hero = brawl_hero(game);
    float range = mind->move->reach * self->kind->scale + mind->move->lunge * LUNGE_SHARE;
    if (glms_vec3_distance(self->position, hero->position) > range ||
        !sw_nav_in_sight(game->floor.nav, self->position, hero->position, NULL)) {
        brawl_enemy_run(game, self, hero->position);
        return;
    }
    mind->spent = true;
    sw_director_commit(game->director, self->entity);
    brawl_strike_begin(game, self, mind->move, hero->entity);
}

static void fetch(brawl_game *game, brawl_fighter *self, brawl_enemy *mind)
{
    if (!mind->item.id) {
        mind->item = brawl_item_nearest(game, self, FETCH_RANGE);
    }
    if (!brawl_item_free(game, mind->item) ||
        !sw_director_claim(game->director, self->entity, mind->item)) {
        give_back(game, self, mind);
        return;
    }
    sw_vec3 at = sw_battle_position(&game->fight, mind->item);
    float distance = sw_vec3_ground_distance(self->position, at);
    bool there = distance < self->kind->scale ||
                 brawl_enemy_run(game, self, sw_v3(at.x, self->position.y, at.z));
    if (there && distance < BRAWL_GRAB_REACH * self->kind->scale) {
        brawl_fighter_begin(self, ACTION_PICK_UP);
        self->target = mind->item;
        self->yaw = sw_vec3_yaw(brawl_fighter_towards(self, at));
    } else if (there) {
        give_back(game, self, mind);
    }
}

static void take_aim(brawl_game *game, brawl_fighter *self, brawl_enemy *mind)
{
    const brawl_fighter *hero = brawl_hero(game);
    if (mind->seconds == 0) {
        sw_battle_emit(&game->fight, "windup", brawl_fighter_body(self).b, 0);
    }
    brawl_fighter_turn(self, brawl_fighter_towards(self, hero->position), TURN_RATE);
    mind->seconds += SW_TICK;
    if (mind->seconds > HOLD_SECONDS) {
        mind->spent = true;
        brawl_fighter_begin(self, ACTION_THROW);
        self->target = hero->entity;
    }
}

static void go_limp(brawl_game *game, brawl_fighter *self)
{
    sw_actor actor = brawl_fighter_actor(game, self);
    actor.tint = (sw_color){0.16f, 0.16f, 0.2f, 0.45f};
    sw_ragdolls_spawn(game->ragdolls,
                      &(sw_ragdoll_desc){.model = self->model,
                                         .actor = actor,
                                         .velocity = sw_vec3_raise(self->slide, LIMP_LIFT)});
    sw_world_despawn(game->fight.world, self->entity);
}

static void act(brawl_game *game, brawl_fighter *self, brawl_enemy *mind)
{
    if (mind->spent) {
        give_back(game, self, mind);
    }
    if (mind->token == SW_NO_TOKEN ||
        (mind->token == TOKEN_ATTACK && !mind->provoked && threatened(game, self))) {
        provoke(game, self, mind);
    }
    if (mind->token == SW_NO_TOKEN) {
        brawl_enemy_hover(game, self);
    } else if (mind->reaction != REACTION_NONE) {
        defend(game, self, mind);
    } else if (mind->token == TOKEN_ATTACK) {
        attack(game, self, mind);
    } else if (self->held.id) {
        take_aim(game, self, mind);
    } else {
        fetch(game, self, mind);
    }
}

void brawl_enemies_tick(brawl_game *game)
{
    sw_director_tick(game->director);
    SW_EACH (brawl_enemy, mind, game->enemies) {
        brawl_fighter *self = sw_store_get(game->fighters, sw_store_owner(game->enemies, mind));
        follow_token(game, self, mind);
        sw_director_qualify(game->director, self->entity, wishes(game, self, mind));
        follow_token(game, self, mind);
        if (self->action == ACTION_FREE) {
            act(game, self, mind);
        } else if (self->action == ACTION_BLOCK) {
            brawl_fighter_turn(self, brawl_fighter_towards(self, brawl_hero(game)->position),
                               TURN_RATE);
        } else if (self->action == ACTION_DIE && self->time > LIMP_SECONDS) {
            go_limp(game, self);
        }
    }
}
