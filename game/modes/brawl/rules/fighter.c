/* What a fighter is doing. It does one thing at a time; player.c and enemy.c say what. */
#include "modes/brawl/rules/game.h"

#define FADE 0.05f
#define STRIKE_FADE 0.1f
#define BLIND_STEP 0.45f /* metres that a blow at nobody carries forward */
#define GROUND_AHEAD 0.7f
#define CHEST 0.75f   /* of its height */
#define TOUCHING 1.3f /* two this near, round a corner, would only push each other */

static const sw_act acts[] = {
    [ACTION_ENTER] = {.clip = "enter", .seconds = 0.9f},
    [ACTION_DODGE] = {.clip = "dodge", .seconds = 0.42f},
    [ACTION_BLOCK] = {.clip = "block", .seconds = 0.9f},
    [ACTION_PICK_UP] = {.clip = "pick_up", .seconds = 0.36f},
    [ACTION_THROW] = {.clip = "throw", .seconds = 0.46f},
    [ACTION_FLINCH] = {.clip = "flinch_left", .seconds = 0.45f},
    [ACTION_FALL] = {.clip = "fall", .seconds = 1.1f},
    [ACTION_GET_UP] = {.clip = "get_up", .seconds = 0.5f},
    [ACTION_CHEER] = {.clip = "cheer", .seconds = 1.4f},
    [ACTION_DIE] = {.clip = "die"},
};

void brawl_begin(brawl_fighter *self, brawl_action action)
{
    self->body.act = (sw_act){(int)action, acts[action].seconds, acts[action].clip, .fade = FADE};
    self->body.motor.velocity = glms_vec3_zero();
    self->move = NULL;
    self->struck = (sw_struck){0};
    self->finished = false;
}

void brawl_strike(brawl_fighter *self, const brawl_move *move, sw_entity target)
{
    brawl_begin(self, ACTION_STRIKE);
    self->body.act = (sw_act){ACTION_STRIKE, move->seconds, move->name,
                              .fade = fminf(move->start / 3, STRIKE_FADE)};
    self->move = move;
    self->target = target;
    self->travel = fminf(BLIND_STEP, move->lunge);
}

bool brawl_just_began(const brawl_fighter *self, brawl_action action, float seconds)
{
    return self->body.act.id == (int)action && self->body.act.time <= seconds;
}

bool brawl_upright(const brawl_fighter *self)
{
    int action = self->body.act.id;
    return action != ACTION_FALL && action != ACTION_GET_UP && action != ACTION_DIE &&
           !brawl_just_began(self, ACTION_ENTER, BRAWL_LANDING_SECONDS);
}

float brawl_due(const brawl_fighter *self)
{
    float time = self->body.act.time;
    return self->move && time < self->move->end ? self->move->start - time : INFINITY;
}

sw_vec3 brawl_chest(const brawl_fighter *self)
{
    return sw_fighter_point(&self->body, CHEST);
}

sw_capsule brawl_volume(const brawl_game *game, const brawl_fighter *self, float time)
{
    const brawl_limb *limbs = self->kind ? self->kind->limbs : game->hero->limbs;
    const brawl_limb *limb = &limbs[self->move - game->tuning->moves.items];
    return (sw_capsule){sw_fighter_joint(&self->body, limb->root, limb->clip, time),
                        sw_fighter_joint(&self->body, limb->tip, limb->clip, time),
                        self->move->radius * self->body.desc.scale};
}

sw_vec3 brawl_ground(const brawl_fighter *self)
{
    return sw_vec3_along(self->body.motor.position, sw_vec3_forward(self->body.yaw, 0),
                         GROUND_AHEAD * self->body.desc.scale + self->travel);
}

bool brawl_can_reach(const brawl_fighter *self, sw_vec3 point, float range)
{
    sw_vec3 feet = self->body.motor.position;
    float distance = glms_vec3_distance(feet, point);
    return distance < range &&
           (distance < TOUCHING || sw_nav_in_sight(self->body.battle->nav, feet, point, NULL));
}

brawl_fighter *brawl_fighter_of(const brawl_game *game, sw_entity entity)
{
    for (int i = 0; i < game->player_count; i++) {
        if (game->players[i].hero.body.entity.id == entity.id) {
            return (brawl_fighter *)&game->players[i].hero;
        }
    }
    return sw_store_get(game->enemies, entity);
}

const brawl_fighter *brawl_nearest_hero(const brawl_game *game, sw_vec3 at)
{
    const brawl_fighter *hero =
        brawl_fighter_of(game, sw_battle_nearest(&game->battle, at, TEAM_PLAYER));
    return hero ? hero : &game->players[0].hero;
}

brawl_fighter *brawl_boss(const brawl_game *game)
{
    SW_EACH (brawl_fighter, each, game->enemies) {
        if (each->kind->boss) {
            return each;
        }
    }
    return NULL;
}

bool brawl_in_room(const brawl_floor *floor, sw_vec3 at, float margin)
{
    return !floor->marked || (fabsf(at.x - floor->center.x) < floor->half_size.x - margin &&
                              fabsf(at.z - floor->center.z) < floor->half_size.z);
}
