/* The combo, the points and each room's rank.  */
#include "modes/brawl/rules/game.h"

#include <swarf/words.h>

/* A room is judged on four things, each worth one merit at best. */
#define RUINOUS_DAMAGE 0.6f /* of the players' health, which earns no merit */
#define PAR_SECONDS 4.0f    /* an enemy; twice that earns no merit */
#define PAR_SECONDS_A_HIT 0.4f
#define PAR_VARIETY 4 /* different tricks, or one an enemy if that is fewer */
#define RANK_POINTS 500
#define THROW_BIT 63 /* of the tricks */

static const struct {
    const char *letter, *card;
    float merit;
} ranks[] = {{"C", "C|" SW_WORDS("Needs improvement"), 0},
             {"B", "B|" SW_WORDS("Meets expectations"), 1.9f},
             {"A", "A|" SW_WORDS("Exceeds expectations"), 2.8f},
             {"S", "S|" SW_WORDS("Employee of the month"), 3.7f}};

int brawl_score_tier(const brawl_game *game)
{
    int tier = game->tuning->campaign->tiers.count - 1;
    while (tier > 0 && game->bout.combo < game->tuning->campaign->tiers.items[tier].hits) {
        tier--;
    }
    return tier;
}

void brawl_score_landed(brawl_game *game, float damage, sw_vec3 at)
{
    brawl_bout *bout = &game->bout;
    int before = brawl_score_tier(game);
    bout->combo++;
    bout->hits++;
    bout->lapse = game->tuning->campaign->combo_seconds;
    bout->best = sw_int_max(bout->best, bout->combo);
    game->best_combo = sw_int_max(game->best_combo, bout->combo);
    int tier = brawl_score_tier(game);
    game->points += lroundf(damage) * (1 + tier);
    sw_battle_emit(&game->battle, tier > before ? "combo.tier" : NULL, at, (float)tier);
    sw_director_note(game->director, game->tuning->campaign->blow_landed);
}

void brawl_score_trick(brawl_game *game, const brawl_move *finisher)
{
    int bit = finisher ? (int)(finisher - game->tuning->moves.items) % THROW_BIT : THROW_BIT;
    game->bout.variety += !(game->bout.tricks >> bit & 1);
    game->bout.tricks |= UINT64_C(1) << bit;
}

void brawl_score_rank(brawl_game *game)
{
    const brawl_bout *bout = &game->bout;
    float health = game->hero->body.health * (float)game->player_count;
    float par = fmaxf(PAR_SECONDS * (float)sw_int_max(bout->enemies, 1),
                      PAR_SECONDS_A_HIT * (float)bout->hits);
    float merit =
        glm_clamp_zo((float)bout->variety / (float)sw_int_clamp(bout->enemies, 1, PAR_VARIETY)) +
        glm_clamp_zo(1 - bout->damage / (RUINOUS_DAMAGE * health)) +
        glm_clamp_zo(2 - bout->seconds / par) +
        glm_clamp_zo(1.5f * (float)bout->best / (float)sw_int_max(bout->hits, 1));
    int rank = SW_COUNT(ranks) - 1;
    while (rank > 0 && merit < ranks[rank].merit) {
        rank--;
    }
    int bonus = RANK_POINTS * (rank + 1);
    game->points += bonus;
    game->rank = ranks[rank].letter;
    sw_sim_emit(game->battle.sim,
                &(sw_event){"rank", .value = (float)bonus, .text = ranks[rank].card});
}
