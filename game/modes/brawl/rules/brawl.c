#include "modes/brawl/rules/game.h"

static void *create(sw_sim *sim, sw_error *error)
{
    brawl_game *game = SW_NEW(sw_sim_arena(sim), brawl_game);
    if (!brawl_tuning_load(&game->tuning, sim, error)) {
        return NULL;
    }
    const brawl_campaign_file *campaign = game->tuning.campaign;
    start_point start;
    int score = 0;
    if (!start_point_read(&start, sim, "floors", campaign->floors.count, error) ||
        !sw_setup_int(sw_sim_setup(sim), "score", 0, MOST_PROGRESS, &score, error)) {
        return NULL;
    }
    game->difficulty = &campaign->difficulties[start.difficulty];
    game->score.points = score;
    return brawl_floor_open(game, sim, start.stage, error) ? game : NULL;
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
    brawl_framing_tick(game);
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
            score->room.enemies, score->room.tricks);
    SW_HASH(sw_state_hash_part(out, "floor"), floor->phase, floor->room, floor->wave,
            floor->spawned, floor->wait, floor->dawdled, floor->zoom);
}

static void progress(const void *state, sw_setup *out)
{
    sw_setup_set(out, "score", (double)((const brawl_game *)state)->score.points);
}

const sw_mode brawl_mode = {
    .name = "brawl",
    .version = 2,
    .create = create,
    .tick = tick,
    .snapshot = brawl_snapshot,
    .status = status,
    .hash = hash,
    .bot = brawl_bot_play,
    .bot_size = sizeof(brawl_bot),
    .progress = progress,
};
