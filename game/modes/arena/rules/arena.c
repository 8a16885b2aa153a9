#include "modes/arena/show/show.h"

SW_DESCRIBE(arena_game, battle, SW_FIXED(tuning), SW_FIXED(field), chasers,
            SW_PART(players, arena_players), SW_PART(flyers, arena_flyers),
            SW_PART(spider, arena_spider), SW_PART(waves, arena_waves), SW_PART(siege, arena_siege),
            SW_PART(score, arena_score), SW_SHOWN(SW_ARRAY_OF(SW_PART(legs, spider_leg))));

static void *create(sw_sim *sim, sw_error *error)
{
    const sw_setup *setup = sw_sim_setup(sim);
    arena_game *game = SW_NEW(sw_sim_arena(sim), arena_game);
    arena_tuning *tuning = &game->tuning;
    start_point start;
    if (!start_point_read(&start, sim, "rounds", ARENA_LAST_START, error) ||
        !sw_setup_int(setup, "horde", 0, ARENA_LARGEST_HORDE, &tuning->horde, error)) {
        return NULL;
    }
    const char *own_level = tuning->horde ? NULL : "levels/arena";
    sw_battle_desc desc = {sim, setup->level ? setup->level : own_level, "abilities/arena.json",
                           .traits = arena_traits, .stats = arena_stats};
    if (!sw_battle_open(&game->battle, sw_sim_arena(sim), &desc, error) ||
        !arena_tuning_load(tuning, sim, start.difficulty, error) ||
        !field_create(&game->field, &game->battle, tuning, error) ||
        !players_create(&game->players, &game->field, error)) {
        return NULL;
    }
    game->battle.rules =
        (sw_combat_rules){tuning->player->statuses, {&tuning->player->critical, 1}, TRAIT_BLAST};
    sw_party_set_rules(&game->battle,
                       tuning->horde ? &tuning->waves->horde_party : &tuning->waves->party);
    game->chasers = game->field.chasers;
    game->flyers = flyers_create(&game->players);
    game->spider = spider_create(&game->players);
    game->waves = (arena_waves){&game->field, &game->players, &game->flyers, &game->spider};
    game->score = (arena_score){.multiplier = 1, .best_multiplier = 1};
    waves_begin(&game->waves, start.stage);
    return game;
}

static bool is_fighting(const arena_game *game)
{
    return game->waves.phase == WAVE_FIGHT && players_alive(&game->players);
}

static void steer(void *state, int player, const sw_command *command)
{
    (void)command;
    arena_game *game = state;
    players_steer(&game->players, player, is_fighting(game), game->waves.phase == WAVE_CLEARED);
}

static void tick(void *state, const sw_command *commands)
{
    arena_game *game = state;
    bool paused = players_choosing(&game->players);
    bool fighting = is_fighting(game);
    for (int i = 0; i < game->players.count; i++) {
        steer(game, i, &commands[i]);
    }
    if (paused) {
        return;
    }
    sw_horde_hunt(game->chasers, TEAM_PLAYER);
    spider_tick(&game->spider);
    sw_battle_tick(&game->battle);
    flyers_tick(&game->flyers);
    siege_tick(&game->siege, &game->waves, fighting);
    hits_resolve(game, fighting);
    waves_tick(&game->waves);
    spider_step_legs(game->legs, &game->spider);
    sw_world_flush(game->battle.world);
}

static sw_status status(const void *state)
{
    const arena_game *game = state;
    return (sw_status){
        .outcome = players_alive(&game->players) ? SW_RUNNING : SW_LOST,
        .score = game->score.points,
        .player = game->players.all[0].body.motor.position,
        .stage = game->waves.round,
    };
}

const sw_mode arena_mode = {
    .name = "arena",
    .version = 5,
    .create = create,
    .tick = tick,
    .steer = steer,
    .snapshot = arena_snapshot,
    .status = status,
    .bot = arena_bot_play,
    .max_players = SW_MAX_PLAYERS,
    .description = &arena_game_description,
    .bot_description = &arena_bot_description,
};
