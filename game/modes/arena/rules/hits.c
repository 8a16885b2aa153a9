/* What hits and kills mean to each part of the game. */
#include "modes/arena/rules/game.h"

#define KILL_MERIT 0.01f   /* to the director */
#define HORDE_REWARD 0.02f /* a horde's kills come by the hundred, so each gives this much less */

/* What a chain or a crash kills counts for the nearest player. */
static void reward(arena_game *game, const sw_hit *hit, sw_vec3 at, int points)
{
    const arena_player *killer = players_find(&game->players, hit->attacker);
    const sw_fighter *body = &(killer ? killer : players_nearest(&game->players, at))->body;
    float share = game->tuning.horde ? HORDE_REWARD : 1;
    score_kill(&game->score, at, points, hit->traits & TRAIT_BLAST);
    sw_director_note(game->flyers.director, KILL_MERIT);
    sw_health_heal(sw_fighter_health(body), sw_fighter_combatant(body)->stats[STAT_LEECH] * share);
    if (sw_swarm_is_free(game->field.ground, at)) {
        sw_pickup_drop(&game->battle, &game->tuning.player->pickups,
                       sw_swarm_nearest_free(game->field.ground, at), share);
    }
}

static void hit_machine(arena_game *game, sw_hit hit)
{
    const sw_chaser_kind *chaser = sw_horde_kind(game->chasers, hit.target);
    flyer *flying = sw_store_get(game->flyers.store, sw_target_entity(hit.target));
    bool blast = hit.traits & TRAIT_BLAST;
    sw_vec3 at = hit.point;
    sw_targets_center(game->battle.targets, hit.target, &at);
    hit.damage *= hit.team == TEAM_MACHINES ? game->tuning.enemies->friendly_fire : 1;
    sw_wound wound =
        chaser ? sw_horde_hurt(game->chasers, &hit) : sw_battle_hit(&game->battle, &hit);
    if (wound.landed && hit.team == TEAM_PLAYER && !blast && !hit.lingering) {
        sw_sim_emit(game->battle.sim,
                    &(sw_event){wound.critical ? "crit" : "hit", hit.point,
                                sw_vec3_direction(hit.point, hit.source), roundf(wound.damage)});
    }
    if (!wound.killed) {
        return;
    }
    int points = chaser ? chaser->points : 0;
    if (flying) {
        flyers_down(&game->flyers, flying);
        points = flying->kind->points;
    } else if (!chaser && sw_target_entity(hit.target).id == game->spider.body.entity.id) {
        spider_down(&game->spider);
        points = game->tuning.enemies->spider.points;
    }
    if (players_alive(&game->players)) {
        reward(game, &hit, at, points);
        if (chaser && chaser->explodes && blast) {
            score_chain(&game->score, at, sw_int_min(hit.tag, UINT8_MAX) + 1);
        }
    }
}

void hits_resolve(arena_game *game)
{
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        arena_player *player = players_find(&game->players, hit.target);
        siege_note(&game->siege, &hit);
        if (player) {
            sw_director_note(game->flyers.director, -player_hit(player, &hit));
        } else {
            hit_machine(game, hit);
        }
    }
}
