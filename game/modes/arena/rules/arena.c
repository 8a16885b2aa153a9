#include "modes/arena/rules/game.h"

/* This many chasers close by, or this little health, bring the music to its peak. */
#define PEAK_CROWD 14.0f

static void *create(sw_sim *sim, sw_error *error)
{
    const sw_setup *setup = sw_sim_setup(sim);
    arena_game *game = SW_NEW(sw_sim_arena(sim), arena_game);
    start_point start;
    if (!start_point_read(&start, sim, "rounds", ARENA_LAST_START, error) ||
        !sw_setup_int(setup, "horde", 0, ARENA_LARGEST_HORDE, &game->horde, error)) {
        return NULL;
    }
    const char *own_level = game->horde ? NULL : ARENA_LEVEL;
    sw_battle_desc desc = {.sim = sim,
                           .level = setup->level ? setup->level : own_level,
                           .book = "abilities/arena.json"};
    if (!sw_battle_open(&game->fight, sw_sim_arena(sim), &desc, error) ||
        !arena_tuning_load(&game->tuning, &game->fight, error) ||
        !sw_content_model(sw_sim_content(sim), "models/player", error) ||
        !field_create(game, error)) {
        return NULL;
    }
    game->difficulty = &game->tuning.waves->difficulties[start.difficulty];
    game->score = (arena_score){.multiplier = 1, .best_multiplier = 1};
    game->pickups = pickups_create(&game->fight);
    player_create(game);
    chasers_create(game);
    flights_create(game);
    flyers_create(game);
    upgrades_create(game);
    siege_create(game);
    waves_begin(game, start.stage);
    return game;
}

static void tick(void *state, const sw_command *command)
{
    arena_game *game = state;
    if (game->upgrades.offer.open) {
        game->player.motor.velocity = glms_vec3_zero();
        player_animate(game);
        upgrades_choose(game, command->choice);
        return;
    }
    player_tick(game, command);
    chasers_tick(game);
    spider_tick(game);
    sw_battle_tick(&game->fight);
    flights_tick(game);
    flyers_tick(game);
    siege_tick(game);
    hits_resolve(game);
    score_tick(game);
    waves_tick(game);
    sw_world_flush(game->fight.world);
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const arena_game *game = state;
    player_snapshot(game, out);
    spider_snapshot(game, out);
    flyers_snapshot(game, out);
    pickups_snapshot(game->pickups, &game->fight, out);
    sw_battle_snapshot(&game->fight, out);
    chasers_snapshot(game, out);
    field_snapshot(game, out);
    upgrades_snapshot(game, out);
    waves_snapshot(game, out);
    siege_snapshot(game, out);
    score_snapshot(game, out);

    float danger =
        fmaxf((float)game->chasers.near / PEAK_CROWD, 1 - sw_health_share(player_health(game)));
    out->music = game->spider.entity.id ? "boss" : "arena";
    out->intensity =
        game->waves.phase == WAVE_FIGHT && !game->player.dead ? fminf(0.4f + 0.6f * danger, 1) : 0;
}

static sw_status status(const void *state)
{
    const arena_game *game = state;
    return (sw_status){
        .outcome = game->player.dead ? SW_LOST : SW_RUNNING,
        .score = game->score.points,
        .player = game->player.motor.position,
        .stage = game->waves.round,
    };
}

static void hash(const void *state, sw_state_hash *out)
{
    const arena_game *game = state;
    sw_battle_hash(&game->fight, out);
    sw_swarm_hash(game->field.swarm, out);
    sw_director_hash(game->director, out);
    player_hash(game, sw_state_hash_part(out, "player"));
    chasers_hash(game, sw_state_hash_part(out, "chasers"));
    flights_hash(game, sw_state_hash_part(out, "flights"));
    spider_hash(game, sw_state_hash_part(out, "spider"));
    waves_hash(game, sw_state_hash_part(out, "waves"));
    siege_hash(game, sw_state_hash_part(out, "siege"));
    upgrades_hash(game, sw_state_hash_part(out, "upgrades"));
    SW_HASH(sw_state_hash_part(out, "score"), game->score.multiplier, game->score.chain,
            game->score.calm_ticks);
}

const sw_mode arena_mode = {
    .name = "arena",
    .version = 3,
    .create = create,
    .tick = tick,
    .snapshot = snapshot,
    .status = status,
    .hash = hash,
    .bot = arena_bot_play,
    .bot_size = sizeof(arena_bot),
};
