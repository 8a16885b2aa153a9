/* What hits and kills mean to each part of the game, and to the score. */
#include "modes/arena/rules/game.h"

enum {
    BIG_BLAST_KILLS = 5, /* in one tick: these raise the multiplier as a chain does */
    LONG_CHAIN = 3,
    STOP_TICKS = 3,
    CALM_TICKS = 50,
};

#define KILL_KEEPS 0.25f   /* of the chain's time, which any kill gives back */
#define DECAY_SHARE 0.3f   /* of the chain's time, for each further step down */
#define KILL_MERIT 0.01f   /* to the director */
#define HORDE_REWARD 0.02f /* a horde's kills come by the hundred, so each gives this much less */

static void raise_multiplier(arena_game *game, sw_vec3 at)
{
    arena_score *score = &game->score;
    score->chain = game->tuning.waves->chain_seconds;
    if (score->multiplier < game->tuning.waves->top_multiplier) {
        score->multiplier++;
        score->best_multiplier = sw_int_max(score->best_multiplier, score->multiplier);
        sw_battle_emit(&game->battle, "multiplier", at, (float)score->multiplier);
    }
}

static void score_kill(arena_game *game, sw_entity killer, sw_vec3 at, int points, bool by_blast)
{
    arena_score *score = &game->score;
    float window = game->tuning.waves->chain_seconds;
    float earned =
        roundf((float)points * (float)score->multiplier * game->tuning.difficulty->score);
    score->points += (int64_t)earned;
    score->chain = fminf(score->chain + KILL_KEEPS * window, window);
    sw_party_emit(&game->battle, killer, "kill", at, earned);
    if (by_blast && ++score->blast_kills == BIG_BLAST_KILLS) {
        raise_multiplier(game, at);
        if (score->calm_ticks <= 0 && !game->tuning.horde) {
            score->calm_ticks = CALM_TICKS;
            sw_sim_hit_stop(game->battle.sim, STOP_TICKS);
        }
    }
}

/* What a chain or a crash kills counts for the nearest player. */
static void reward(arena_game *game, const sw_hit *hit, sw_vec3 at, int points)
{
    const arena_player *killer = players_find(&game->players, hit->attacker);
    const sw_fighter *body = &(killer ? killer : players_nearest(&game->players, at))->body;
    float share = game->tuning.horde ? HORDE_REWARD : 1;
    score_kill(game, body->entity, at, points, hit->traits & TRAIT_BLAST);
    if (!killer && sw_sim_player_count(game->battle.sim) > 1) {
        sw_sim_credit(game->battle.sim, body->desc.player, SW_FIGURE_KILLS, 1);
    }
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
    sw_entity attacker = sw_target_entity(hit.attacker);
    sw_vec3 at = hit.point;
    sw_targets_center(game->battle.targets, hit.target, &at);
    hit.damage *= hit.team == TEAM_MACHINES ? game->tuning.enemies->friendly_fire : 1;
    sw_wound wound =
        chaser ? sw_horde_hurt(game->chasers, &hit) : sw_battle_hit(&game->battle, &hit);
    if (wound.landed && hit.team == TEAM_PLAYER && !blast && !hit.lingering) {
        sw_sim_emit(game->battle.sim,
                    &(sw_event){wound.critical ? "crit" : "hit", hit.point,
                                sw_vec3_direction(hit.point, hit.source), roundf(wound.damage),
                                .players = sw_party_bit(&game->battle, attacker)});
    }
    if (!wound.killed) {
        return;
    }
    int points = chaser ? chaser->points : 0;
    if (flying) {
        flyers_down(&game->flyers, flying);
        sw_party_emit(&game->battle, attacker, "flyer.fall", at, 0);
        points = flying->kind->points;
    } else if (!chaser && sw_target_entity(hit.target).id == game->spider.body.entity.id) {
        spider_down(&game->spider);
        points = game->tuning.enemies->spider.points;
    }
    if (players_alive(&game->players)) {
        reward(game, &hit, at, points);
        if (chaser && chaser->explodes && blast) {
            int length = sw_int_min(hit.tag, UINT8_MAX) + 1;
            sw_battle_emit(&game->battle, length == LONG_CHAIN ? "chain.long" : "chain", at,
                           (float)length);
            raise_multiplier(game, at);
        }
    }
}

void hits_resolve(arena_game *game, bool fighting)
{
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        arena_player *player = players_find(&game->players, hit.target);
        if (hit.damage > 0 && !hit.lingering && !(hit.traits & TRAIT_SHELL)) {
            game->siege.stalled_ticks = 0;
        }
        if (player) {
            sw_director_note(game->flyers.director, -player_hit(player, &hit));
        } else {
            hit_machine(game, hit);
        }
    }
    arena_score *score = &game->score;
    score->calm_ticks -= score->calm_ticks > 0;
    score->blast_kills = 0;
    score->chain = fmaxf(score->chain - (fighting ? SW_TICK : 0), 0);
    if (score->chain == 0 && score->multiplier > 1) {
        score->multiplier--;
        score->chain = DECAY_SHARE * game->tuning.waves->chain_seconds;
    }
}
