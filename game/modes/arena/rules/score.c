#include "modes/arena/rules/game.h"

enum {
    BIG_BLAST_KILLS = 5, /* in one tick: these raise the multiplier as a chain does */
    LONG_CHAIN = 3,
    STOP_TICKS = 3,
    CALM_TICKS = 50,
};

#define KILL_MERIT 0.01f   /* to the director */
#define KILL_KEEPS 0.25f   /* of the chain's time, which any kill gives back */
#define DECAY_SHARE 0.3f   /* of the chain's time, for each further step down */
#define HORDE_REWARD 0.02f /* a horde's kills come by the hundred, so each gives this much less */

static void raise_multiplier(arena_game *game, sw_vec3 at)
{
    arena_score *score = &game->score;
    score->chain = game->tuning.waves->chain_seconds;
    if (score->multiplier < game->tuning.waves->top_multiplier) {
        sw_battle_emit(&game->fight, "multiplier", at, (float)++score->multiplier);
        score->best_multiplier = sw_int_max(score->best_multiplier, score->multiplier);
    }
}

void score_kill(arena_game *game, sw_vec3 at, int points, const sw_hit *hit)
{
    if (game->player.dead) {
        return;
    }
    arena_score *score = &game->score;
    float window = game->tuning.waves->chain_seconds;
    float earned = roundf((float)points * (float)score->multiplier * game->difficulty->score);
    score->points += (int64_t)earned;
    score->chain = fminf(score->chain + KILL_KEEPS * window, window);
    score->blast_kills += hit_is_blast(hit);
    sw_director_note(game->director, KILL_MERIT);
    sw_battle_emit(&game->fight, "kill", at, earned);

    float reward = game->horde ? HORDE_REWARD : 1;
    sw_health_heal(player_health(game), game->upgrades.stats[STAT_LEECH] * reward);
    sw_vec3 ground = sw_v3(at.x, sw_swarm_ground(game->field.swarm, at), at.z);
    if (sw_swarm_is_free(game->field.swarm, at)) {
        pickups_drop(game->pickups, &game->fight, &game->tuning.player->pickups, ground, reward);
    }
}

void score_chain(arena_game *game, sw_vec3 at, int length)
{
    if (!game->player.dead) {
        sw_battle_emit(&game->fight, length == LONG_CHAIN ? "chain.long" : "chain", at,
                       (float)length);
        raise_multiplier(game, at);
    }
}

void score_tick(arena_game *game)
{
    arena_score *score = &game->score;
    score->calm_ticks -= score->calm_ticks > 0;
    if (score->blast_kills >= BIG_BLAST_KILLS) {
        raise_multiplier(game, game->player.motor.position);
        if (score->calm_ticks == 0 && !game->horde) {
            score->calm_ticks = CALM_TICKS;
            sw_sim_hit_stop(game->fight.sim, STOP_TICKS);
        }
    }
    score->blast_kills = 0;

    if (game->waves.phase == WAVE_FIGHT) {
        score->chain = fmaxf(score->chain - SW_TICK, 0);
    }
    if (score->chain == 0 && score->multiplier > 1) {
        score->multiplier--;
        score->chain = DECAY_SHARE * game->tuning.waves->chain_seconds;
    }
}

void score_snapshot(const arena_game *game, sw_snapshot *out)
{
    const arena_score *score = &game->score;
    const waves_file *file = game->tuning.waves;
    sw_snapshot_add_gauge(out, "score", (double)score->points, 0);
    sw_snapshot_add_gauge(out, "multiplier", score->multiplier, file->top_multiplier);
    sw_snapshot_add_gauge(out, "best_multiplier", score->best_multiplier, file->top_multiplier);
    sw_snapshot_add_gauge(out, "chain",
                          score->multiplier > 1 ? score->chain / file->chain_seconds : 0, 1);
}
