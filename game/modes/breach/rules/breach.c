/* The run: levels, tries, the clock and the outcome. */
#include "modes/breach/rules/game.h"

enum {
    RETRY_TICKS = 50,      /* from death to the next try, ... */
    EARLIEST_RETRY = 15,   /* ... or to when a button brings it */
    BREAK_TICKS = 900,     /* between levels, ... */
    EARLIEST_GO_ON = 45,   /* ... or until a button ends it */
    POINTS_A_SECOND = 100, /* saved on the time for silver */
    ANY_BUTTON = BREACH_FIRE | BREACH_KICK | BREACH_JUMP | BREACH_RESTART,
};

#define EXIT_RADIUS 1.4f

static const char *const saved_times[BREACH_MOST_LEVELS] = {"ticks_1", "ticks_2", "ticks_3"};

/* Reads what an earlier run had achieved before this one's first level. */
static bool read_progress(breach_game *game, const sw_setup *setup, sw_error *error)
{
    int score = 0;
    if (!sw_setup_int(setup, "score", 0, MOST_PROGRESS, &score, error)) {
        return false;
    }
    game->score = score;
    for (int i = 0; i < game->level; i++) {
        int ticks = 0;
        if (!sw_setup_int(setup, saved_times[i], 0, MOST_PROGRESS / BREACH_MOST_LEVELS, &ticks,
                          error)) {
            return false;
        }
        breach_record_time(game, i, ticks);
    }
    return true;
}

static bool read_setup(breach_game *game, const sw_setup *setup, sw_error *error)
{
    const breach_tuning *tuning = game->tuning;
    game->level_count = setup->level ? 1 : tuning->levels.count;
    start_point start;
    if (!start_point_read(&start, game->sim, "levels", game->level_count, error)) {
        return false;
    }
    game->difficulty = &tuning->difficulties[start.difficulty];
    game->level = start.stage - 1;
    for (int i = 0; i < game->level_count; i++) {
        game->plans[i].tuning = tuning->levels.items[i];
    }
    if (setup->level) {
        game->plans[0].tuning.level = setup->level;
        game->plans[0].tuning.title = "Your level";
    }
    return read_progress(game, setup, error);
}

static void announce_level(breach_game *game)
{
    sw_sim_emit(game->sim, &(sw_event){.name = "level",
                                       .value = (float)(game->level + 1),
                                       .text = game->site.plan->tuning.title});
}

static void *create(sw_sim *sim, sw_error *error)
{
    breach_game *game = SW_NEW(sw_sim_arena(sim), breach_game);
    game->sim = sim;
    sw_battle_desc library = {.sim = sim, .book = "abilities/breach.json"};
    if (!sw_battle_open(&game->library, sw_sim_arena(sim), &library, error)) {
        return NULL;
    }
    game->tuning = breach_tuning_load(&game->library, error);
    if (!game->tuning || !read_setup(game, sw_sim_setup(sim), error)) {
        return NULL;
    }
    for (int i = game->level; i < game->level_count; i++) {
        if (!breach_plan_load(game, &game->plans[i], error)) {
            return NULL;
        }
    }
    if (!breach_site_open(game, error)) {
        return NULL;
    }
    announce_level(game);
    return game;
}

static void enter(breach_site *site, breach_phase phase)
{
    site->phase = phase;
    site->phase_ticks = 0;
}

static void lose(breach_game *game, const char *why)
{
    enter(&game->site, BREACH_DEAD);
    game->outcome = SW_LOST;
    sw_sim_emit(game->sim, &(sw_event){.name = "lost", .text = why});
}

static void begin_try(breach_game *game)
{
    sw_error error = {0};
    if (!breach_site_open(game, &error)) {
        sw_error_warn("%s", error.message);
        lose(game, "The level cannot be loaded");
    }
}

static void clear_level(breach_game *game)
{
    breach_site *site = &game->site;
    int ticks = sw_int_max(site->ticks, 1);
    float seconds = (float)ticks * SW_TICK;
    enter(site, BREACH_CLEARED);
    breach_record_time(game, game->level, ticks);
    site->score += (int64_t)(fmaxf(site->plan->tuning.silver - seconds, 0) * POINTS_A_SECOND);
    sw_sim_emit(game->sim, &(sw_event){.name = "level.cleared", .value = seconds});
    if (game->level + 1 == game->level_count) {
        game->outcome = SW_WON;
    }
}

static void judge_try(breach_game *game)
{
    breach_site *site = &game->site;
    const sw_model_entity *exit = site->plan->exit;
    sw_vec3 feet = site->player.motor.position;
    bool out = !exit || glms_vec3_distance(feet, exit->position) < EXIT_RADIUS;
    if (breach_player_health(site)->value <= 0) {
        enter(site, BREACH_DEAD);
        sw_battle_emit(&site->fight, "player.died", feet, 0);
        if (++game->deaths >= game->tuning->tries) {
            lose(game, "Out of spare parts");
        }
    } else if (site->guards_left == 0 && out) {
        clear_level(game);
    } else if ((float)site->phase_ticks * SW_TICK >= game->tuning->lockdown) {
        lose(game, "Lockdown");
    }
}

static bool waited(const breach_game *game, int least, int most)
{
    int ticks = game->site.phase_ticks;
    return ticks >= most || (ticks >= least && sw_sim_pressed(game->sim, ANY_BUTTON));
}

static void advance(breach_game *game)
{
    breach_phase phase = game->site.phase;
    if (phase == BREACH_DEAD ? waited(game, EARLIEST_RETRY, RETRY_TICKS)
                             : sw_sim_pressed(game->sim, BREACH_RESTART)) {
        breach_record_time(game, game->level, 0);
        begin_try(game);
        sw_sim_emit(game->sim, &(sw_event){.name = "retry"});
    } else if (phase == BREACH_CLEARED && waited(game, EARLIEST_GO_ON, BREAK_TICKS)) {
        game->score += game->site.score;
        game->level++;
        game->deaths = 0;
        begin_try(game);
        announce_level(game);
    } else if (phase == BREACH_PLAYING) {
        judge_try(game);
    }
}

static void tick(void *state, const sw_command *command)
{
    breach_game *game = state;
    breach_site *site = &game->site;
    sw_command allowed = *command;
    if (site->phase != BREACH_PLAYING) {
        allowed = (sw_command){.yaw = command->yaw, .pitch = command->pitch};
    } else if (site->ticks > 0 || command->forward || command->right ||
               sw_sim_pressed(game->sim, BREACH_FIRE | BREACH_KICK | BREACH_JUMP)) {
        site->ticks++;
    }
    site->phase_ticks++;
    site->chain_left = fmaxf(site->chain_left - SW_TICK, 0);
    site->chain = site->chain_left > 0 ? site->chain : 0;

    breach_player_act(game, &allowed);
    sw_director_tick(site->director);
    breach_guards_tick(game);
    breach_lifts_tick(site);
    sw_battle_tick(&site->fight);
    breach_props_tick(game);
    breach_hits_resolve(game);
    breach_player_move(game, &allowed);
    sw_world_flush(site->fight.world);
    if (game->outcome == SW_RUNNING) {
        advance(game);
    }
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const breach_game *game = state;
    const breach_site *site = &game->site;
    const breach_player *player = &site->player;
    out->level = site->plan->tuning.level;
    out->focus = (sw_focus){.position = sw_vec3_raise(player->motor.position, -player->sink),
                            .yaw = player->yaw,
                            .pitch = player->pitch,
                            .cut = game->attempts};
    breach_hands_snapshot(site, out);
    breach_guards_snapshot(site, out);
    breach_props_snapshot(site, out);
    breach_lifts_snapshot(site, out);
    sw_ragdolls_snapshot(site->ragdolls, out);
    sw_battle_snapshot(&site->fight, out);
    breach_hud_snapshot(game, out);
    sw_nav_debug(site->plan->nav, out);
    sw_director_debug(site->director, (const char *const[]){"shoot"}, out);
}

static sw_status status(const void *state)
{
    const breach_game *game = state;
    return (sw_status){.outcome = game->outcome,
                       .score = game->score + game->site.score,
                       .player = game->site.player.motor.position,
                       .stage = game->level + 1};
}

static void hash(const void *state, sw_state_hash *out)
{
    const breach_game *game = state;
    const breach_site *site = &game->site;
    sw_battle_hash(&site->fight, out);
    sw_director_hash(site->director, out);
    sw_ragdolls_hash(site->ragdolls, out);
    breach_player_hash(game, sw_state_hash_part(out, "player"));
    sw_hash *run = sw_state_hash_part(out, "run");
    SW_HASH(run, game->attempts, game->deaths, (double)game->score, site->phase, site->phase_ticks,
            site->ticks, site->guards_left, site->chain, site->chain_left);
    sw_hash_bytes(run, game->times, sizeof game->times);
    for (int i = 0; i < site->lift_count; i++) {
        SW_HASH(run, site->lifts[i].share, site->lifts[i].up, site->lifts[i].ridden);
    }
}

static void progress(const void *state, sw_setup *out)
{
    const breach_game *game = state;
    sw_setup_set(out, "score", (double)game->score);
    for (int i = 0; i < game->level; i++) {
        sw_setup_set(out, saved_times[i], game->times[i]);
    }
}

const sw_mode breach_mode = {
    .name = "breach",
    .version = 2,
    .create = create,
    .tick = tick,
    .snapshot = snapshot,
    .status = status,
    .hash = hash,
    .bot = breach_bot_play,
    .bot_size = sizeof(breach_bot),
    .progress = progress,
};
