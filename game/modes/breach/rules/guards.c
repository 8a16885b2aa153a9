/* Guards see and hear, take a moment, close in, and shoot when the director lets them. */
#include "modes/breach/rules/game.h"

#define SHOOT 0 /* the one kind of token */
#define SIGHT 30.0f
#define SIGHT_COSINE 0.25f /* of the angle from straight ahead */
#define FEELING 2.0f       /* within this it needs no eyes */
#define IDLE_TURN_RATE 3.0f
#define AIM_TURN_RATE 18.0f
#define AIM_LOCK 0.14f /* seconds before the shot from which the aim stays put */
#define AIM_LEAD 0.12f /* seconds of the player's movement */
#define RECOVERY 0.3f
#define WANDER 3.0f
#define WANDER_SECONDS 1.4f
#define LEAP_FIRST 5.0f /* it holds its fire for a leap that ends this near */
#define REACTION_SPREAD 0.2f
#define MUZZLE sw_v3(-0.15f, 0.77f, 0.58f) /* in its heights */

void breach_guard_add(breach_game *game, const breach_guard_kind *kind, sw_vec3 at, float yaw)
{
    sw_fighter_desc desc = {.team = TEAM_MACHINES, .mass = 2, .on_navmesh = true};
    desc.events.hurt = "hit";
    desc.tuning = &kind->body;
    at = sw_nav_nearest(game->battle.nav, at);
    breach_guard *guard = sw_fighter_add(game->guards, &game->battle, &desc, at, yaw);
    guard->kind = kind;
    guard->clue = glms_vec3_add(at, sw_vec3_forward(yaw, 0));
    guard->body.legs.time = sw_random_range(game->battle.random, 0, 2);
}

void breach_guard_begin(breach_guard *guard, breach_guard_act act, float seconds)
{
    static const char *const clips[] = {NULL, NULL, "startle", "hit", "aim", "shoot"};
    guard->body.act = (sw_act){act, seconds, clips[act], .fade = act == GUARD_FIRING ? SW_TICK : 0};
    guard->body.idle = "aim";
}

sw_vec3 breach_guard_muzzle(const breach_guard *guard)
{
    sw_vec3 offset = glms_quat_rotatev(sw_quat_facing(guard->body.yaw, 0), MUZZLE);
    return sw_vec3_along(guard->body.motor.position, offset, guard->body.desc.height);
}

static void startle(breach_game *game, breach_guard *guard, float delay)
{
    delay += guard->kind->reaction + sw_random_range(game->battle.random, 0, REACTION_SPREAD);
    breach_guard_begin(guard, GUARD_STARTLED, delay * game->tuning->difficulty.reaction);
    sw_battle_emit(&game->battle, "guard.alert", sw_fighter_point(&guard->body, BREACH_CHEST), 0);
}

/* Behind a shut door a guard can only turn towards the noise, and wait. */
void breach_guards_hear(breach_game *game, sw_vec3 at, float delay)
{
    SW_EACH (breach_guard, guard, game->guards) {
        sw_vec3 feet = guard->body.motor.position;
        bool hears = glms_vec3_distance(feet, at) <= game->tuning->hearing;
        guard->clue = hears ? at : guard->clue;
        if (hears && guard->body.act.id == GUARD_IDLE &&
            sw_nav_connected(game->battle.nav, feet, at)) {
            startle(game, guard, delay);
        }
    }
}

static void look(breach_game *game, breach_guard *guard)
{
    const sw_fighter *player = &game->player.body;
    const sw_act *act = &guard->body.act;
    sw_vec3 from = sw_fighter_point(&guard->body, BREACH_CHEST);
    sw_vec3 eye = breach_player_eye(&game->player);
    float distance = glms_vec3_distance(from, eye);
    float ahead = glms_vec3_dot(sw_vec3_direction(from, eye), sw_vec3_forward(guard->body.yaw, 0));
    guard->sees = game->attempt.outcome == SW_RUNNING && distance < SIGHT &&
                  (ahead > SIGHT_COSINE || distance < FEELING || act->id != GUARD_IDLE) &&
                  sw_physics_sees(game->battle.physics, from, eye);
    guard->clue = guard->sees ? player->motor.position : guard->clue;
    if (guard->sees && (act->id != GUARD_AIMING || act->seconds - act->time > AIM_LOCK)) {
        guard->aim = sw_vec3_along(sw_fighter_point(player, BREACH_CHEST),
                                   sw_vec3_flat(player->motor.velocity), AIM_LEAD);
    }
    if (guard->sees && act->id == GUARD_IDLE) {
        startle(game, guard, 0);
    }
}

static void take_turns(breach_game *game, breach_guard *guard)
{
    const sw_fighter *body = &guard->body;
    sw_vec3 feet = body->motor.position;
    bool leaping = body->way.linked && glms_vec3_distance(feet, body->way.landing) < LEAP_FIRST;
    bool ready = body->act.id == GUARD_HUNTING && guard->sees && !leaping &&
                 glms_vec3_distance(feet, guard->clue) < guard->kind->range;
    bool busy = body->act.id >= GUARD_AIMING;
    sw_director_qualify(game->director, body->entity, busy || ready ? 1U << SHOOT : 0);
    if (ready && sw_director_token(game->director, body->entity) == SHOOT) {
        sw_director_commit(game->director, body->entity);
        breach_guard_begin(guard, GUARD_AIMING, guard->kind->telegraph);
        guard->shots = guard->kind->burst;
        sw_battle_emit(&game->battle, "guard.aim", breach_guard_muzzle(guard), 0);
    }
}

static void fire(sw_battle *battle, breach_guard *guard)
{
    const sw_ability *shot = guard->kind->ability;
    sw_vec3 chest = sw_fighter_point(&guard->body, BREACH_CHEST);
    /* The barrel may reach through a wall, or past a player who stands close. */
    bool clear = sw_physics_sees(battle->physics, chest, breach_guard_muzzle(guard)) &&
                 glms_vec3_distance(chest, guard->aim) > FEELING;
    sw_abilities_cast(battle->abilities,
                      &(sw_casting){shot, sw_target_of_entity(guard->body.entity), TEAM_MACHINES,
                                    clear ? breach_guard_muzzle(guard) : chest, guard->aim});
    breach_guard_begin(guard, GUARD_FIRING, --guard->shots > 0 ? shot->cooldown : RECOVERY);
}

static sw_intent hunt(breach_game *game, breach_guard *guard)
{
    sw_fighter *body = &guard->body;
    sw_vec3 feet = body->motor.position;
    if (!guard->sees || glms_vec3_distance(feet, guard->clue) > guard->kind->distance) {
        guard->goal = guard->clue;
        body->act.seconds = 0;
    } else if (sw_fighter_done(body)) {
        guard->goal = sw_nav_random_point(game->battle.nav, game->battle.random, feet, WANDER);
        breach_guard_begin(guard, GUARD_HUNTING, WANDER_SECONDS);
    }
    sw_vec3 way = sw_fighter_route(body, guard->goal);
    return (sw_intent){way, body->way.arrived ? sw_fighter_towards(body, guard->clue) : way};
}

static sw_intent stand(breach_game *game, breach_guard *guard)
{
    sw_fighter *body = &guard->body;
    bool shooting = body->act.id >= GUARD_AIMING;
    sw_vec3 facing = sw_fighter_towards(body, shooting ? guard->aim : guard->clue);
    float rate = shooting ? AIM_TURN_RATE : body->desc.turn_rate;
    sw_fighter_turn(body, facing, body->act.id == GUARD_IDLE ? IDLE_TURN_RATE : rate);
    if (sw_fighter_done(body) && shooting && guard->shots > 0) {
        fire(&game->battle, guard);
    } else if (sw_fighter_done(body) && body->act.id != GUARD_IDLE) {
        sw_director_release(game->director, body->entity);
        breach_guard_begin(guard, GUARD_HUNTING, 0);
    }
    return (sw_intent){0};
}

void breach_guards_tick(breach_game *game)
{
    sw_director_tick(game->director);
    SW_EACH (breach_guard, guard, game->guards) {
        look(game, guard);
        take_turns(game, guard);
        bool hunting = guard->body.act.id == GUARD_HUNTING;
        sw_intent intent = hunting ? hunt(game, guard) : stand(game, guard);
        sw_fighter_move(&guard->body, &intent);
    }
}
