#include "modes/brawl/rules/game.h"

#define HIGHEST_SCORE 1e12

static void *create(sw_sim *sim, sw_error *error)
{
    const sw_setup *setup = sw_sim_setup(sim);
    brawl_game *game = SW_NEW(sw_sim_arena(sim), brawl_game);
    double difficulty = sw_setup_get(setup, "difficulty", 1);
    double score = sw_setup_get(setup, "score", 0);
    if (!brawl_tuning_load(&game->tuning, sim, error)) {
        return NULL;
    }
    const brawl_campaign_file *campaign = game->tuning.campaign;
    if (!(difficulty >= 0 && difficulty <= 2)) {
        sw_error_set(error, "the difficulty must be from 0 to 2");
        return NULL;
    }
    if (!(score >= 0 && score <= HIGHEST_SCORE)) {
        sw_error_set(error, "the score must be from 0 to %.0f", HIGHEST_SCORE);
        return NULL;
    }
    if (setup->start < 0 || setup->start > campaign->floors.count) {
        sw_error_set(error, "brawl can start at floors 1 to %d", campaign->floors.count);
        return NULL;
    }
    game->difficulty = &campaign->difficulties.items[(int)difficulty];
    game->score.points = (int64_t)score;
    return brawl_floor_open(game, sim, sw_int_max(setup->start, 1), error) ? game : NULL;
}

static void tick(void *state, const sw_command *command)
{
    brawl_game *game = state;
    brawl_player_tick(game, command);
    brawl_enemies_tick(game);
    brawl_fighters_tick(game);
    sw_battle_tick(&game->fight);
    brawl_items_tick(game);
    brawl_hits_resolve(game);
    brawl_score_tick(game);
    brawl_rooms_tick(game);
    sw_world_flush(game->fight.world);
}

static sw_status status(const void *state)
{
    const brawl_game *game = state;
    const brawl_fighter *hero = brawl_hero(game);
    sw_outcome alive = game->floor.phase == PHASE_WON ? SW_WON : SW_RUNNING;
    return (sw_status){.outcome = hero->action == ACTION_DIE || game->broken ? SW_LOST : alive,
                       .score = game->score.points,
                       .player = hero->position,
                       .stage = game->floor.number};
}

static void hash(const void *state, sw_state_hash *out)
{
    const brawl_game *game = state;
    const brawl_player *player = &game->player;
    const brawl_score *score = &game->score;
    const brawl_floor *floor = &game->floor;
    sw_battle_hash(&game->fight, out);
    sw_director_hash(game->director, out);
    sw_ragdolls_hash(game->ragdolls, out);
    sw_hash *part = sw_state_hash_part(out, "player");
    SW_HASH(part, player->lock.id, player->finished);
    for (int i = 0; i < player->buffered; i++) {
        SW_HASH(part, player->buffer[i].button, player->buffer[i].age);
    }
    sw_hash_bytes(part, player->chain, (size_t)player->chained * sizeof *player->chain);
    SW_HASH(sw_state_hash_part(out, "score"), score->hits, score->lapse, score->best, score->rank,
            score->room.seconds, score->room.damage, score->room.hits, score->room.best,
            score->room.enemies);
    SW_HASH(sw_state_hash_part(out, "floor"), floor->phase, floor->room, floor->wave,
            floor->spawned, floor->wait);
}

static void progress(const void *state, sw_setup *out)
{
    sw_setup_set(out, "score", (double)((const brawl_game *)state)->score.points);
}

const sw_mode brawl_mode = {
    .name = "brawl",
    .version = 1,
    .create = create,
    .tick = tick,
    .snapshot = brawl_snapshot,
    .status = status,
    .hash = hash,
    .bot = brawl_bot_play,
    .bot_size = sizeof(brawl_bot),
    .progress = progress,
};
