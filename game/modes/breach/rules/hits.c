/* What a hit does to the player, a guard or a prop. */
#include "modes/breach/rules/game.h"

#include <swarf/names.h>

enum {
    KILL_POINTS = 100, /* times the chain, and twice that with a prop */
    KICK_STOP = 4,
    PROP_STOP = 3,
    SHOT_STOP = 2,
    LAST_STOP = 12, /* the kill that opens the exit */
};

#define MERCY_SECONDS 0.6f
#define OWN_BLAST_SHARE 0.25f
#define BUMP_SECONDS 0.5f
#define KILL_PERFORMANCE 0.12f
#define HURT_PERFORMANCE (-0.3f)
#define KILL_HEALING 0.25f /* of full health, so that pressing on is the way to recover */
#define SHOT_IMPULSE 4.0f

static bool is(const sw_hit *hit, const char *kind)
{
    return sw_names_equal(hit->kind, kind);
}

static void hit_player(breach_game *game, const sw_hit *hit)
{
    breach_site *site = &game->site;
    sw_health *life = breach_player_health(site);
    float damage =
        hit->damage * game->difficulty->damage * (is(hit, "blast") ? OWN_BLAST_SHARE : 1);
    if (site->phase != BREACH_PLAYING || sw_health_hurt(life, damage) == 0) {
        return;
    }
    life->shield = MERCY_SECONDS;
    site->player.calm = 0;
    sw_director_note(site->director, HURT_PERFORMANCE);
    sw_vec3 eye = breach_player_eye(&site->player);
    sw_sim_emit(game->sim, &(sw_event){"player.hurt", eye, sw_vec3_direction(eye, hit->source),
                                       .value = damage});
}

static void reward(breach_game *game, const sw_hit *hit, sw_vec3 at)
{
    breach_site *site = &game->site;
    bool by_prop = is(hit, "prop") || is(hit, "blast");
    site->chain++;
    site->chain_left = game->tuning->chain_seconds;
    site->score += (int64_t)KILL_POINTS * site->chain * (by_prop ? 2 : 1);
    sw_health *life = breach_player_health(site);
    sw_health_heal(life, life->max * KILL_HEALING);
    sw_director_note(site->director, KILL_PERFORMANCE);
    sw_sim_emit(game->sim, &(sw_event){"kill", at, glms_vec3_normalize(hit->push),
                                       .value = (float)site->chain});
    if (by_prop) {
        const breach_prop *prop = sw_store_get(site->props, sw_target_entity(hit->attacker));
        const char *words = is(hit, "blast") ? "Blown up" : "Smashed";
        sw_sim_emit(
            game->sim,
            &(sw_event){"kill.by_prop", at,
                        .text = prop && prop->kind == game->tuning->door ? "Doored" : words});
    }
    sw_sim_hit_stop(game->sim, by_prop ? PROP_STOP : SHOT_STOP);
    if (site->guards_left == 0) {
        sw_battle_emit(&site->fight, "exit.open", at, 0);
        sw_sim_hit_stop(game->sim, LAST_STOP);
    }
}

static void hit_guard(breach_game *game, breach_guard *guard, const sw_hit *hit)
{
    breach_site *site = &game->site;
    sw_vec3 chest = breach_guard_chest(site, guard);
    /* A kick is wide enough to reach through a wall. */
    if (guard->state == GUARD_DEAD || (is(hit, "prop") && guard->bumped > 0) ||
        (is(hit, "kick") && !sw_physics_sees(site->fight.physics, hit->source, chest))) {
        return;
    }
    if (is(hit, "prop")) {
        guard->bumped = BUMP_SECONDS;
        breach_prop_ignite(sw_store_get(site->props, sw_target_entity(hit->attacker)));
    }
    sw_health *life = sw_store_get(site->fight.healths, sw_target_entity(hit->target));
    sw_health_hurt(life, hit->damage);
    sw_sim_emit(game->sim, &(sw_event){"hit", hit->point, sw_vec3_direction(chest, hit->source)});
    if (life->value > 0) {
        breach_guard_reel(site, guard, hit->push);
    } else {
        breach_guard_kill(game, guard, hit);
        reward(game, hit, chest);
    }
    if (is(hit, "kick")) {
        sw_battle_emit(&site->fight, "kick.landed", hit->point, 0);
        sw_sim_hit_stop(game->sim, KICK_STOP);
    }
}

static void hit_prop(breach_game *game, breach_prop *prop, const sw_hit *hit)
{
    sw_battle *fight = &game->site.fight;
    sw_vec3 at = breach_prop_position(&game->site, prop);
    if (is(hit, "kick")) {
        if (prop->shut || sw_physics_sees(fight->physics, hit->source, at)) {
            breach_prop_launch(game, prop, sw_vec3_forward(game->site.player.yaw, 0));
            sw_battle_emit(fight, "kick.landed", hit->point, 0);
            sw_sim_hit_stop(game->sim, KICK_STOP);
        }
    } else if (!is(hit, "prop")) {
        breach_prop_ignite(prop);
        sw_physics_push(fight->physics,
                        sw_physics_body_of(fight->physics, sw_target_entity(hit->target)),
                        glms_vec3_scale(hit->push, SHOT_IMPULSE), hit->point);
        sw_sim_emit(game->sim,
                    &(sw_event){"prop.hit", hit->point, sw_vec3_direction(at, hit->source)});
    }
}

void breach_hits_resolve(breach_game *game)
{
    breach_site *site = &game->site;
    for (sw_hit hit; sw_targets_next_hit(site->fight.targets, &hit);) {
        sw_entity entity = sw_target_entity(hit.target);
        breach_guard *guard = sw_store_get(site->guards, entity);
        breach_prop *prop = sw_store_get(site->props, entity);
        if (entity.id == site->player.entity.id) {
            hit_player(game, &hit);
        } else if (guard) {
            hit_guard(game, guard, &hit);
        } else if (prop && sw_world_alive(site->fight.world, entity)) {
            hit_prop(game, prop, &hit);
        }
    }
}
