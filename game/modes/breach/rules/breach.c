/* The run: levels, tries, the clock and the outcome. */
#include "modes/breach/show/snapshot.h"

#include <swarf/words.h>

#define RETRY_TICKS 50      /* from death to the next try, ... */
#define EARLIEST_RETRY 15   /* ... or to when a button brings it */
#define BREAK_TICKS 900     /* between levels, ... */
#define EARLIEST_GO_ON 45   /* ... or until a button ends it */
#define POINTS_A_SECOND 100 /* saved on the time for silver */
#define MOVES (BREACH_FIRE | BREACH_KICK | BREACH_JUMP)
#define EXIT_RADIUS 1.4f

static const char *const saved_times[BREACH_MOST_LEVELS] = {"ticks_1", "ticks_2", "ticks_3"};

static sw_nav_gate gate_of(const void *context, const sw_model_entity *door)
{
    sw_vec3 half = glms_vec3_scale(((const breach_game *)context)->tuning->door->size, 0.5f);
    return (sw_nav_gate){sw_vec3_raise(door->position, half.y), half, door->yaw};
}

static void announce(breach_game *game, const char *name, float value, const char *text)
{
    sw_sim_emit(game->battle.sim, &(sw_event){name, .value = value, .text = text});
}

/* Enters the levels to come from last to first, so that a faulty one is refused at once. */
static bool begin_run(breach_game *game, const sw_setup *setup, sw_error *error)
{
    breach_tuning *tuning = game->tuning;
    breach_level *levels = tuning->levels.items;
    if (setup->level) {
        levels[0] =
            (breach_level){setup->level, SW_WORDS("Your level"), levels[0].gold, levels[0].silver};
        tuning->levels.count = 1;
    }
    start_point start;
    if (!start_point_read(&start, game->battle.sim, "levels", tuning->levels.count, error)) {
        return false;
    }
    tuning->difficulty = tuning->difficulties[start.difficulty];
    announce(game, "level", (float)start.stage, levels[start.stage - 1].title);
    game->score = start.score;
    bool ok = true;
    for (int i = tuning->levels.count - 1; ok && i >= 0; i--) {
        levels[i].index = i;
        ok = i + 1 >= start.stage
                 ? breach_level_enter(game, &levels[i], error)
                 : sw_setup_int(setup, saved_times[i], 0, BREACH_MOST, &game->times[i], error);
    }
    return ok;
}

static void *create(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    breach_game *game = SW_NEW(arena, breach_game);
    sw_battle *battle = &game->battle;
    sw_battle_desc desc = {sim, NULL, "abilities/breach.json", .navigate = true, .context = game};
    desc.traits = (const char *const[]){"kick", "prop", "blast", NULL};
    desc.nav = (sw_nav_desc){.drop = 3.2f, .jump = 1.1f, .gap = 1.5f};
    desc.gate_type = "door";
    desc.gate = gate_of;
    desc.ragdolls.capacity = 32;
    if (!sw_battle_open(battle, arena, &desc, error) ||
        !(game->tuning = breach_tuning_load(battle, error))) {
        return NULL;
    }
    sw_director_desc director = {battle->world, battle->random, {game->tuning->shooters}};
    game->director = sw_director_create(arena, &director);
    game->guards = SW_STORE(battle->world, breach_guard);
    game->props = SW_STORE(battle->world, breach_prop);
    game->flights = SW_STORE(battle->world, breach_flight);
    game->splits = sw_arena_allocate(arena, BREACH_MOST_LEVELS, sizeof *game->splits);
    return begin_run(game, sw_sim_setup(sim), error) ? game : NULL;
}

static void judge_try(breach_game *game, breach_attempt *attempt)
{
    sw_vec3 exit = sw_battle_position(&game->battle, attempt->exit);
    bool out = glms_vec3_distance(game->player.body.motor.position, exit) < EXIT_RADIUS;
    const char *defeat = NULL;
    if (!sw_fighter_alive(&game->player.body)) {
        attempt->outcome = SW_LOST;
        defeat = ++game->deaths < game->tuning->tries ? NULL : SW_WORDS("Out of spare parts");
    } else if (sw_store_count(game->guards) == 0 && (out || !attempt->exit.id)) {
        int index = attempt->level->index;
        game->times[index] = sw_int_max(attempt->ticks, 1);
        float seconds = (float)game->times[index] * SW_TICK;
        attempt->score += (int)(fmaxf(attempt->level->silver - seconds, 0) * POINTS_A_SECOND);
        attempt->outcome = SW_WON;
        game->outcome = index + 1 < game->tuning->levels.count ? SW_RUNNING : SW_WON;
        announce(game, "level.cleared", seconds, NULL);
    } else if ((float)attempt->age * SW_TICK >= game->tuning->lockdown) {
        defeat = SW_WORDS("Lockdown");
    }
    if (defeat) {
        attempt->outcome = game->outcome = SW_LOST;
        announce(game, "lost", 0, defeat);
    }
    attempt->age = attempt->outcome == SW_RUNNING ? attempt->age : 0;
}

/* No level fails here, since each was entered when the run began. */
static void advance(breach_game *game, breach_attempt *attempt)
{
    bool hurry = sw_sim_pressed(game->battle.sim, MOVES | BREACH_RESTART);
    if (attempt->outcome == SW_LOST ? attempt->age >= (hurry ? EARLIEST_RETRY : RETRY_TICKS)
                                    : sw_sim_pressed(game->battle.sim, BREACH_RESTART)) {
        breach_level_enter(game, attempt->level, NULL);
        announce(game, "retry", 0, NULL);
    } else if (attempt->outcome == SW_RUNNING) {
        judge_try(game, attempt);
    } else if (attempt->outcome == SW_WON &&
               attempt->age >= (hurry ? EARLIEST_GO_ON : BREAK_TICKS)) {
        int next = (attempt->level->index + 1) % game->tuning->levels.count;
        game->score += attempt->score;
        game->deaths = 0;
        breach_level_enter(game, &game->tuning->levels.items[next], NULL);
        announce(game, "level", (float)next + 1, attempt->level->title);
    }
}

static void tick(void *state, const sw_command *command)
{
    breach_game *game = state;
    breach_attempt *attempt = &game->attempt;
    sw_command allowed = {.yaw = command->yaw, .pitch = command->pitch};
    if (attempt->outcome == SW_RUNNING) {
        allowed = *command;
        attempt->ticks += attempt->ticks > 0 || command->forward || command->right ||
                          sw_sim_pressed(game->battle.sim, MOVES);
    }
    attempt->age++;
    attempt->chain_left = fmaxf(attempt->chain_left - SW_TICK, 0);
    attempt->chain = attempt->chain_left > 0 ? attempt->chain : 0;

    breach_hands_tick(&game->player, command);
    breach_player_act(game, &allowed);
    breach_guards_tick(game);
    sw_battle_tick(&game->battle);
    breach_props_tick(game);
    breach_hits_resolve(game);
    breach_player_move(game, &allowed); /* after the lift that it stands on */
    sw_world_flush(game->battle.world);
    if (game->outcome == SW_RUNNING) {
        advance(game, attempt);
    }
}

static sw_status status(const void *state)
{
    const breach_game *game = state;
    return (sw_status){game->outcome, game->score + game->attempt.score,
                       game->player.body.motor.position, game->attempt.level->index + 1};
}

static void progress(const void *state, sw_setup *out)
{
    const breach_game *game = state;
    sw_setup_set(out, "score", game->score);
    for (int i = 0; i < game->attempt.level->index; i++) {
        sw_setup_set(out, saved_times[i], game->times[i]);
    }
}

const sw_mode breach_mode = {
    .name = "breach",
    .version = 3,
    .create = create,
    .tick = tick,
    .snapshot = breach_snapshot,
    .status = status,
    .bot = breach_bot_play,
    .progress = progress,
    .description = &breach_game_description,
    .bot_description = &breach_bot_description,
};
