/* The combo, the points and each room's rank. The director hears of every blow from here. */
#include "modes/brawl/rules/game.h"

/* A room is judged on four things, each worth one merit at best. */
#define RUINOUS_DAMAGE 0.6f /* of the player's health, which earns no merit */
#define PAR_SECONDS 4.0f    /* an enemy; twice that earns no merit */
#define PAR_SECONDS_A_HIT 0.4f
#define PAR_VARIETY 4 /* different tricks, or one an enemy if that is fewer */
#define RANK_POINTS 500

static const struct {
    const char *letter;
    const char *card;
    float merit;
} ranks[] = {{"C", "C|Needs improvement", 0},
             {"B", "B|Meets expectations", 1.9f},
             {"A", "A|Exceeds expectations", 2.8f},
             {"S", "S|Employee of the month", 3.7f}};

int brawl_score_tier(const brawl_game *game)
{
    int tier = game->tuning.campaign->tiers.count - 1;
    while (tier > 0 && game->score.hits < game->tuning.campaign->tiers.items[tier].hits) {
        tier--;
    }
    return tier;
}

void brawl_score_tick(brawl_game *game)
{
    brawl_score *score = &game->score;
    if (game->floor.phase == PHASE_FIGHT) {
        score->room.seconds += SW_TICK;
    }
    score->lapse = fmaxf(score->lapse - SW_TICK, 0);
    if (score->lapse == 0) {
        score->hits = 0;
    }
}

void brawl_score_landed(brawl_game *game, float damage)
{
    brawl_score *score = &game->score;
    int before = brawl_score_tier(game);
    score->hits++;
    score->room.hits++;
    score->lapse = game->tuning.campaign->combo_seconds;
    score->best = sw_int_max(score->best, score->hits);
    score->room.best = sw_int_max(score->room.best, score->hits);
    int tier = brawl_score_tier(game);
    score->points += lroundf(damage) * (1 + tier);
    if (tier > before) {
        sw_battle_emit(&game->fight, "combo.tier", brawl_hero(game)->position, (float)tier);
    }
    sw_director_note(game->director, game->tuning.campaign->blow_landed);
}

void brawl_score_hurt(brawl_game *game, float damage)
{
    game->score.room.damage += damage;
    game->score.hits = 0;
    game->score.lapse = 0;
    sw_director_note(game->director, -game->tuning.campaign->blow_taken);
}

void brawl_score_trick(brawl_game *game, const brawl_move *finisher)
{
    const int bits = 64;
    int bit = finisher ? (int)(finisher - game->tuning.moves->moves.items) % (bits - 1) : bits - 1;
    game->score.room.tricks |= UINT64_C(1) << bit;
}

int brawl_score_variety(const brawl_game *game)
{
    int count = 0;
    for (uint64_t tricks = game->score.room.tricks; tricks; tricks >>= 1) {
        count += (int)(tricks & 1);
    }
    return count;
}

void brawl_score_rank(brawl_game *game)
{
    brawl_score *score = &game->score;
    const brawl_fighter *hero = brawl_hero(game);
    float par = fmaxf(PAR_SECONDS * (float)sw_int_max(score->room.enemies, 1),
                      PAR_SECONDS_A_HIT * (float)score->room.hits);
    int par_variety = sw_int_max(sw_int_min(score->room.enemies, PAR_VARIETY), 1);
    float merit =
        glm_clamp_zo((float)brawl_score_variety(game) / (float)par_variety) +
        glm_clamp_zo(1 - score->room.damage / (RUINOUS_DAMAGE * hero->kind->health)) +
        glm_clamp_zo(2 - score->room.seconds / par) +
        glm_clamp_zo(1.5f * (float)score->room.best / (float)sw_int_max(score->room.hits, 1));
    score->rank = SW_COUNT(ranks);
    while (merit < ranks[score->rank - 1].merit) {
        score->rank--;
    }
    int bonus = RANK_POINTS * score->rank;
    score->points += bonus;
    sw_sim_emit(
        game->fight.sim,
        &(sw_event){.name = "rank", .value = (float)bonus, .text = ranks[score->rank - 1].card});
}

const char *brawl_score_letter(const brawl_game *game)
{
    return game->score.rank ? ranks[game->score.rank - 1].letter : NULL;
}
