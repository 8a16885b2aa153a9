#include "modes/brawl/show/show.h"

static void *create(sw_sim *sim, sw_error *error)
{
    static const char *const traits[] = {"floors", "unblockable", NULL};
    brawl_game *game = SW_NEW(sw_sim_arena(sim), brawl_game);
    sw_battle_desc desc = {.sim = sim,
                           .book = "abilities/brawl.json",
                           .traits = traits,
                           .navigate = true,
                           .gate_type = "door",
                           .gate = brawl_door_gate,
                           .ragdolls = {.capacity = 10, .simulated = 6}};
    start_point start;
    if (!sw_battle_open(&game->battle, sw_sim_arena(sim), &desc, error) ||
        !(game->tuning = brawl_tuning_load(sim, error)) ||
        !start_point_read(&start, sim, "floors", game->tuning->campaign->floors.count, error)) {
        return NULL;
    }
    const brawl_campaign *campaign = game->tuning->campaign;
    sw_director_desc director = {game->battle.world, game->battle.random,
                                 .kinds = {campaign->attack, campaign->grab}, campaign->patience};
    sw_party_set_rules(&game->battle, &campaign->party);
    for (int i = TOKEN_ATTACK; i <= TOKEN_GRAB; i++) {
        director.kinds[i].count =
            glms_vec2_scale(director.kinds[i].count, sw_party_scaling(&game->battle).attacks);
    }
    game->director = sw_director_create(sw_sim_arena(sim), &director);
    game->enemies = SW_STORE(game->battle.world, brawl_fighter);
    game->items = SW_STORE(game->battle.world, brawl_item);
    game->hero = &game->tuning->cast->player;
    game->difficulty = &campaign->difficulties[start.difficulty];
    game->player_count = sw_sim_player_count(sim);
    game->points = start.score;
    return brawl_floor_open(game, start.stage, error) ? game : NULL;
}

static void steer(void *state, int player, const sw_command *command)
{
    brawl_game *game = state;
    brawl_player_tick(game, &game->players[player], command);
}

static void tick(void *state, const sw_command *commands)
{
    brawl_game *game = state;
    bool shut_in = game->floor.phase == PHASE_FIGHT && game->floor.marked;
    for (int i = 0; i < game->player_count; i++) {
        steer(game, i, &commands[i]);
        sw_party_leash(&game->players[i].hero.body, shut_in ? INFINITY : BRAWL_LEASH);
    }
    sw_director_tick(game->director);
    SW_EACH (brawl_fighter, enemy, game->enemies) {
        brawl_enemy_tick(game, enemy);
    }
    sw_battle_tick(&game->battle);
    brawl_items_tick(game);
    for (sw_hit hit; sw_targets_next_hit(game->battle.targets, &hit);) {
        brawl_hit(game, &hit);
    }
    brawl_floor_tick(game);
    brawl_cameras_tick(game);
    sw_world_flush(game->battle.world);
}

static sw_status status(const void *state)
{
    const brawl_game *game = state;
    sw_outcome alive = game->floor.phase == PHASE_WON ? SW_WON : SW_RUNNING;
    return (sw_status){game->lost ? SW_LOST : alive, game->points,
                       game->players[0].hero.body.motor.position, game->floor.number};
}

static void progress(const void *state, sw_setup *out)
{
    sw_setup_set(out, "score", (double)((const brawl_game *)state)->points);
}

static bool restore(void *state, sw_error *error)
{
    const brawl_game *game = state;
    bool sound = game->player_count == sw_sim_player_count(game->battle.sim) &&
                 game->floor.room < game->floor.plan->rooms.count;
    SW_EACH (const brawl_fighter, enemy, game->enemies) {
        sound = sound && enemy->kind;
    }
    return sound || sw_error_set(error, "the save's players, room or enemies do not fit the game");
}

const sw_mode brawl_mode = {
    .name = "brawl",
    .version = 4,
    .create = create,
    .tick = tick,
    .steer = steer,
    .snapshot = brawl_snapshot,
    .status = status,
    .bot = brawl_bot_play,
    .progress = progress,
    .max_players = SW_MAX_PLAYERS,
    .description = &brawl_game_description,
    .bot_description = &brawl_bot_description,
    .restore = restore,
};
