/* Guards see and hear, take a moment, close in, and shoot when the director lets them. */
#include "modes/breach/rules/game.h"

enum {
    SHOOT = 0 /* the one kind of token */
};

#define SIGHT 30.0f
#define SIGHT_COSINE 0.25f /* of the angle from straight ahead */
#define FEELING 2.0f       /* within this it needs no eyes */
#define TURN_RATE 9.0f
#define IDLE_TURN_RATE 3.0f
#define AIM_LOCK 0.14f /* seconds before the shot from which the aim stays put */
#define AIM_LEAD 0.12f /* seconds of the player's movement */
#define RECOVERY 0.3f
#define REEL_SECONDS 0.6f
#define KNOCK_DRAG 18.0f
#define WANDER 3.0f
#define WANDER_SECONDS 1.4f
#define ELBOW_ROOM 0.5f
#define SHOVE_SPEED 6.0f
#define REACTION_SPREAD 0.2f
#define FLIGHT_SECONDS 1.2f
#define FLIGHT_SPEED 10.0f /* a slower corpse is harmless */
#define FLIGHT_REACH 0.6f
#define FLIGHT_DAMAGE 100.0f
#define FASTEST_CORPSE 17.0f
#define JOLT 12.0f /* newton seconds where it was hit, for each m/s of the push */
#define GUN_TOSS 3.0f
#define CORPSE_TINT ((sw_color){0.06f, 0.05f, 0.1f, 0.6f}) /* so that no shot is wasted on it */

static void hash_guard(const void *component, sw_hash *hash)
{
    const breach_guard *guard = component;
    SW_HASH(hash, guard->state, guard->timer, guard->yaw, guard->sees, guard->shots, guard->bumped,
            SW_XYZ(guard->clue), SW_XYZ(guard->goal), SW_XYZ(guard->aim), SW_XYZ(guard->knocked),
            guard->clip.time, guard->ragdoll.id);
    sw_nav_follower_hash(&guard->way, hash);
}

sw_store *breach_guards_create(sw_world *world)
{
    return sw_store_create(world,
                           &(sw_store_desc){.size = sizeof(breach_guard), .hash = hash_guard});
}

void breach_guard_add(breach_site *site, const breach_guard_kind *kind, sw_vec3 at, float yaw)
{
    sw_battle *fight = &site->fight;
    sw_entity entity = sw_world_spawn(fight->world, (sw_transform){at});
    breach_guard *guard = sw_store_add(site->guards, entity);
    *guard = (breach_guard){kind, .yaw = yaw, .goal = at};
    guard->clue = glms_vec3_add(at, sw_vec3_forward(yaw, 0));
    guard->clip = (sw_playback){"idle", sw_random_range(fight->random, 0, 2), .loop = true};
    sw_health_add(fight->healths, entity, kind->health);
    sw_targets_add(
        fight->targets, entity,
        &(sw_hurtbox){TEAM_MACHINES, kind->radius, kind->radius, kind->height - kind->radius});
    site->guards_left++;
}

static void enter(breach_guard *guard, breach_guard_state state, float seconds)
{
    guard->state = state;
    guard->timer = seconds;
}

static void startle(breach_game *game, breach_guard *guard, float delay)
{
    float luck = sw_random_range(game->site.fight.random, 0, REACTION_SPREAD);
    enter(guard, GUARD_STARTLED,
          (guard->kind->reaction + delay + luck) * game->difficulty->reaction);
    sw_battle_emit(&game->site.fight, "guard.alert", breach_guard_chest(&game->site, guard), 0);
}

void breach_guards_hear(breach_game *game, sw_vec3 at, float delay)
{
    breach_site *site = &game->site;
    SW_EACH (breach_guard, guard, site->guards) {
        sw_vec3 feet = breach_guard_position(site, guard);
        if (guard->state == GUARD_DEAD || glms_vec3_distance(feet, at) > game->tuning->hearing) {
            continue;
        }
        /* Behind a shut door it can only turn towards the noise, and wait. */
        guard->clue = at;
        if (guard->state == GUARD_IDLE && sw_nav_connected(site->plan->nav, feet, at)) {
            startle(game, guard, delay);
        }
    }
}

static bool sees_player(const breach_site *site, const breach_guard *guard)
{
    sw_vec3 from = breach_guard_chest(site, guard);
    sw_vec3 eye = breach_player_eye(&site->player);
    float distance = glms_vec3_distance(from, eye);
    bool ahead =
        glms_vec3_dot(sw_vec3_direction(from, eye), sw_vec3_forward(guard->yaw, 0)) > SIGHT_COSINE;
    return site->phase == BREACH_PLAYING && distance < SIGHT &&
           (ahead || distance < FEELING || guard->state != GUARD_IDLE) &&
           sw_physics_sees(site->fight.physics, from, eye);
}

static void face(breach_guard *guard, sw_vec3 direction, float rate)
{
    guard->yaw = sw_angle_approach(guard->yaw, sw_vec3_yaw(direction), rate * SW_TICK);
}

static void take_aim(const breach_site *site, breach_guard *guard)
{
    const sw_motor *motor = &site->player.motor;
    guard->aim = sw_vec3_along(sw_vec3_raise(motor->position, BREACH_CHEST_HEIGHT),
                               sw_vec3_flat(motor->velocity), AIM_LEAD);
}

/* Returns its step. */
static sw_vec3 hunt(breach_site *site, breach_guard *guard, sw_vec3 feet)
{
    const sw_nav *nav = site->plan->nav;
    if (!guard->sees || glms_vec3_distance(feet, guard->clue) > guard->kind->distance) {
        guard->goal = guard->clue;
        guard->timer = 0;
    } else if (guard->timer <= 0) {
        guard->goal = sw_nav_random_point(nav, site->fight.random, feet, WANDER);
        guard->timer = WANDER_SECONDS;
    }
    sw_vec3 step = sw_nav_follow(nav, &guard->way, feet, guard->goal, guard->kind->speed * SW_TICK);
    face(guard, guard->way.arrived ? glms_vec3_sub(guard->clue, feet) : step, TURN_RATE);
    sw_playback_loop(&guard->clip, guard->way.arrived ? "aim" : "run", 1);
    return step;
}

static void fire(breach_site *site, breach_guard *guard)
{
    sw_entity entity = sw_store_owner(site->guards, guard);
    sw_vec3 chest = breach_guard_chest(site, guard);
    sw_vec3 muzzle = breach_guard_muzzle(site, guard);
    /* The barrel may reach through a wall, or past a player who stands close. */
    bool clear = sw_physics_sees(site->fight.physics, chest, muzzle) &&
                 glms_vec3_distance(chest, guard->aim) > FEELING;
    sw_abilities_cast(site->fight.abilities,
                      &(sw_casting){guard->kind->shot, sw_target_of_entity(entity), TEAM_MACHINES,
                                    clear ? muzzle : chest, guard->aim});
    guard->shots--;
    enter(guard, GUARD_FIRING, guard->shots > 0 ? guard->kind->shot->cooldown : RECOVERY);
    guard->clip = (sw_playback){.clip = "shoot", .fade = SW_TICK};
}

static void take_turns(breach_site *site, breach_guard *guard, sw_vec3 feet)
{
    sw_entity entity = sw_store_owner(site->guards, guard);
    bool busy = guard->state == GUARD_AIMING || guard->state == GUARD_FIRING;
    bool ready = guard->state == GUARD_HUNTING && guard->sees &&
                 glms_vec3_distance(feet, guard->clue) < guard->kind->range;
    sw_director_qualify(site->director, entity, busy || ready ? 1U << SHOOT : 0);
    if (ready && sw_director_token(site->director, entity) == SHOOT) {
        sw_director_commit(site->director, entity);
        enter(guard, GUARD_AIMING, guard->kind->telegraph);
        guard->shots = guard->kind->burst;
        take_aim(site, guard);
        sw_battle_emit(&site->fight, "guard.aim", breach_guard_muzzle(site, guard), 0);
    }
}

static void attack(breach_site *site, breach_guard *guard, sw_vec3 feet)
{
    if (guard->sees && (guard->state == GUARD_FIRING || guard->timer > AIM_LOCK)) {
        take_aim(site, guard);
    }
    face(guard, glms_vec3_sub(guard->aim, feet), TURN_RATE * 2);
    sw_playback_once(&guard->clip, guard->state == GUARD_AIMING ? "aim" : "shoot");
    if (guard->timer <= 0 && guard->shots > 0) {
        fire(site, guard);
    } else if (guard->timer <= 0) {
        sw_director_release(site->director, sw_store_owner(site->guards, guard));
        enter(guard, GUARD_HUNTING, 0);
    }
}

/* Returns its step. */
static sw_vec3 think(breach_game *game, breach_guard *guard, sw_vec3 feet)
{
    switch (guard->state) {
    case GUARD_IDLE:
        face(guard, glms_vec3_sub(guard->clue, feet), IDLE_TURN_RATE);
        sw_playback_loop(&guard->clip, "idle", 1);
        if (guard->sees) {
            startle(game, guard, 0);
        }
        break;
    case GUARD_STARTLED:
    case GUARD_REELING:
        face(guard, glms_vec3_sub(guard->clue, feet), TURN_RATE);
        sw_playback_once(&guard->clip, guard->state == GUARD_STARTLED ? "startle" : "hit");
        if (guard->timer <= 0) {
            enter(guard, GUARD_HUNTING, 0);
        }
        break;
    case GUARD_HUNTING:
        return hunt(&game->site, guard, feet);
    default:
        attack(&game->site, guard, feet);
    }
    return glms_vec3_zero();
}

static sw_vec3 shove(sw_vec3 feet, sw_vec3 other, float room)
{
    float overlap = room - glms_vec3_distance(feet, other);
    return glms_vec3_scale(sw_vec3_direction(other, feet),
                           glm_clamp(overlap, 0, SHOVE_SPEED * SW_TICK));
}

static void walk(breach_site *site, breach_guard *guard, sw_vec3 step)
{
    sw_transform *place =
        sw_world_transform(site->fight.world, sw_store_owner(site->guards, guard));
    float room = guard->kind->radius + ELBOW_ROOM;
    step = glms_vec3_add(step, shove(place->position, site->player.motor.position, room));
    SW_EACH (breach_guard, other, site->guards) {
        if (other != guard && other->state != GUARD_DEAD) {
            step = glms_vec3_add(step,
                                 shove(place->position, breach_guard_position(site, other), room));
        }
    }
    step = sw_vec3_along(step, guard->knocked, SW_TICK);
    guard->knocked = sw_vec3_approach(guard->knocked, glms_vec3_zero(), KNOCK_DRAG * SW_TICK);
    if (glms_vec3_norm2(step) > 0) {
        place->position = sw_nav_move(site->plan->nav, place->position, step);
    }
}

static void fly(breach_game *game, breach_guard *guard)
{
    sw_body_state hips = sw_ragdolls_hips(game->site.ragdolls, guard->ragdoll);
    if (guard->timer > 0 && glms_vec3_norm(hips.velocity) > FLIGHT_SPEED) {
        breach_impact(game, sw_store_owner(game->site.guards, guard), hips.transform.position,
                      FLIGHT_REACH, FLIGHT_DAMAGE);
    }
}

void breach_guards_tick(breach_game *game)
{
    breach_site *site = &game->site;
    SW_EACH (breach_guard, guard, site->guards) {
        guard->timer = fmaxf(guard->timer - SW_TICK, 0);
        guard->bumped = fmaxf(guard->bumped - SW_TICK, 0);
        if (guard->state == GUARD_DEAD) {
            fly(game, guard);
            continue;
        }
        sw_vec3 feet = breach_guard_position(site, guard);
        guard->sees = sees_player(site, guard);
        if (guard->sees) {
            guard->clue = site->player.motor.position;
        }
        take_turns(site, guard, feet);
        walk(site, guard, think(game, guard, feet));
    }
}

void breach_guard_reel(breach_site *site, breach_guard *guard, sw_vec3 push)
{
    enter(guard, GUARD_REELING, REEL_SECONDS);
    guard->knocked = glms_vec3_scale(sw_vec3_flat(push), 0.5f);
    guard->clue = site->player.motor.position;
}

void breach_guard_kill(breach_game *game, breach_guard *guard, const sw_hit *hit)
{
    breach_site *site = &game->site;
    sw_entity entity = sw_store_owner(site->guards, guard);
    sw_actor actor = breach_guard_actor(site, guard);
    sw_ragdoll_desc corpse = {.model = guard->kind->body,
                              .actor = {actor.id, actor.model, .position = actor.position,
                                        .rotation = actor.rotation, .base = actor.base,
                                        .aim_pitch = actor.aim_pitch, .tint = CORPSE_TINT},
                              .velocity = sw_vec3_limit(hit->push, FASTEST_CORPSE)};
    guard->ragdoll = sw_ragdolls_spawn(site->ragdolls, &corpse);
    sw_ragdolls_push(site->ragdolls, guard->ragdoll, glms_vec3_scale(corpse.velocity, JOLT),
                     hit->point);

    /* The gun hops towards the player, to be caught on the run. */
    sw_vec3 chest = breach_guard_chest(site, guard);
    const breach_gun *gun = guard->kind->carried;
    breach_prop *dropped = breach_gun_drop(game, gun, gun->rounds, chest);
    sw_vec3 toss = sw_vec3_raise(sw_vec3_direction(chest, breach_player_eye(&site->player)), 1.5f);
    sw_physics_set_velocity(
        site->fight.physics,
        sw_physics_body_of(site->fight.physics, sw_store_owner(site->props, dropped)),
        glms_vec3_scale(toss, GUN_TOSS), sw_v3(SW_TAU, SW_PI, 0));

    enter(guard, GUARD_DEAD, FLIGHT_SECONDS);
    sw_director_qualify(site->director, entity, 0);
    sw_targets_remove(site->fight.targets, entity);
    site->guards_left--;
}
