/* What a hit does to the player, a guard or a prop. */
#include "modes/breach/rules/game.h"

#include <swarf/words.h>

#define KILL_POINTS 100 /* times the chain, and twice that with a prop */
#define KICK_STOP 4
#define PROP_STOP 3
#define SHOT_STOP 2
#define LAST_STOP 12 /* the kill that opens the exit */
#define OWN_BLAST_SHARE 0.25f
#define KILL_PERFORMANCE 0.12f
#define HURT_PERFORMANCE (-0.3f)
#define KILL_HEALING 0.25f /* of full health, so that pressing on is the way to recover */
#define SHOT_IMPULSE 4.0f
#define REEL_SECONDS 0.6f
#define FASTEST_CORPSE 17.0f
#define JOLT 12.0f /* newton seconds where it was hit, for each m/s of the push */
#define GUN_TOSS 3.0f
#define CORPSE_TINT ((sw_color){0.06f, 0.05f, 0.1f, 0.6f}) /* so that no shot is wasted on it */

static void hit_player(breach_game *game, sw_hit hit)
{
    hit.damage *= game->tuning->difficulty.damage;
    hit.damage *= hit.traits & BREACH_BY_BLAST ? OWN_BLAST_SHARE : 1;
    hit.push = glms_vec3_zero();
    if (game->attempt.outcome == SW_RUNNING && sw_battle_hit(&game->battle, &hit).taken > 0) {
        game->player.since_hurt = 0;
        sw_director_note(game->director, HURT_PERFORMANCE);
    }
}

/* The body flies off, and the gun hops towards the player, to be caught on the run. */
static void fell(breach_game *game, breach_guard *guard, const sw_hit *hit, sw_vec3 chest)
{
    sw_battle *battle = &game->battle;
    sw_vec3 velocity = sw_vec3_limit(hit->push, FASTEST_CORPSE);
    sw_ragdoll corpse = sw_fighter_collapse(&guard->body, velocity, CORPSE_TINT);
    sw_ragdolls_push(battle->ragdolls, corpse, glms_vec3_scale(velocity, JOLT), hit->point);
    sw_entity flying = sw_world_spawn(battle->world, (sw_transform){chest});
    if (flying.id) {
        *(breach_flight *)sw_store_add(game->flights, flying) = (breach_flight){corpse};
    }
    breach_prop gun = {game->tuning->thrown_gun, guard->kind->gun, guard->kind->gun->rounds};
    sw_entity dropped = breach_prop_add(game, gun, chest, sw_quat_facing(guard->body.yaw, 0));
    sw_vec3 toss = sw_vec3_raise(sw_vec3_direction(chest, breach_player_eye(&game->player)), 1.5f);
    sw_physics_set_velocity(battle->physics, sw_physics_body_of(battle->physics, dropped),
                            glms_vec3_scale(toss, GUN_TOSS), sw_v3(SW_TAU, SW_PI, 0));
}

static void reward(breach_game *game, const sw_hit *hit, sw_vec3 at)
{
    sw_sim *sim = game->battle.sim;
    breach_attempt *attempt = &game->attempt;
    sw_health *health = sw_fighter_health(&game->player.body);
    bool by_prop = hit->traits & (BREACH_BY_PROP | BREACH_BY_BLAST);
    int chain = ++attempt->chain;
    attempt->chain_left = game->tuning->chain_seconds;
    attempt->score += KILL_POINTS * chain * (by_prop ? 2 : 1);
    sw_health_heal(health, health->max * KILL_HEALING);
    sw_director_note(game->director, KILL_PERFORMANCE);
    sw_sim_emit(sim, &(sw_event){"kill", at, glms_vec3_normalize(hit->push), (float)chain});
    if (by_prop) {
        const breach_prop *prop = sw_store_get(game->props, sw_target_entity(hit->attacker));
        const char *words =
            hit->traits & BREACH_BY_BLAST ? SW_WORDS("Blown up") : SW_WORDS("Smashed");
        words = prop && prop->kind == game->tuning->door ? SW_WORDS("Doored") : words;
        sw_sim_emit(sim, &(sw_event){"kill.by_prop", at, .text = words});
    }
    sw_sim_hit_stop(sim, by_prop ? PROP_STOP : SHOT_STOP);
    if (sw_store_count(game->guards) == 0) {
        sw_battle_emit(&game->battle, "exit.open", at, 0);
        sw_sim_hit_stop(sim, LAST_STOP);
    }
}

static void hit_other(breach_game *game, sw_entity entity, const sw_hit *hit)
{
    sw_battle *battle = &game->battle;
    breach_guard *guard = sw_store_get(game->guards, entity);
    const breach_prop *prop = sw_store_get(game->props, entity);
    sw_vec3 at = sw_battle_position(battle, entity);
    at = guard ? sw_fighter_point(&guard->body, BREACH_CHEST) : at;
    /* A kick or a flying thing is wide enough to reach through a wall. */
    if ((hit->traits & (BREACH_BY_KICK | BREACH_BY_PROP)) && !(prop && prop->shut) &&
        !sw_physics_sees(battle->physics, hit->source, at)) {
        return;
    }
    breach_prop_ignite(game, sw_target_entity(hit->attacker));
    if (guard && sw_battle_hit(battle, hit).killed) {
        fell(game, guard, hit, at);
        reward(game, hit, at);
    } else if (guard) {
        breach_guard_begin(guard, GUARD_REELING, REEL_SECONDS);
        guard->clue = game->player.body.motor.position;
    } else if (!(hit->traits & BREACH_BY_KICK)) {
        breach_prop_ignite(game, entity);
        sw_physics_push(battle->physics, sw_physics_body_of(battle->physics, entity),
                        glms_vec3_scale(hit->push, SHOT_IMPULSE), hit->point);
        sw_sim_emit(battle->sim,
                    &(sw_event){"prop.hit", hit->point, sw_vec3_direction(at, hit->source)});
    }
    if (hit->traits & BREACH_BY_KICK) {
        breach_prop_launch(game, entity, sw_vec3_forward(game->player.body.yaw, 0));
        sw_battle_emit(battle, "kick.landed", hit->point, 0);
        sw_sim_hit_stop(battle->sim, KICK_STOP);
    }
}

void breach_hits_resolve(breach_game *game)
{
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        if (hit.target.id == game->player.body.entity.id) {
            hit_player(game, hit);
        } else if (sw_world_alive(game->battle.world, sw_target_entity(hit.target))) {
            hit_other(game, sw_target_entity(hit.target), &hit);
        }
    }
}
