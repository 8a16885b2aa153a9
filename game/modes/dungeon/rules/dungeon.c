/* The run from floor to floor: its setup, its acts and its progress. */
#include "modes/dungeon/rules/game.h"

#define ARRIVAL_SECONDS 1.6f
#define LEAVING_SECONDS 0.7f
#define ENDING_DELAY 2.6f
#define CLOSE_UP_RATE 1.6f
#define BLAST_SECONDS 1.8f /* for which a beaten boss blows up */
#define ZOOM_RATE 0.8f

enum {
    FLOOR_POINTS = 1000,
    BLAST_TICKS = 14,
};

static void begin_act(dungeon_game *game, dungeon_act act)
{
    game->act = act;
    game->act_time = 0;
}

static const dungeon_chapter *chapter_of(const dungeon_game *game)
{
    return &game->tuning.campaign->floors.items[game->stage - 1];
}

static void arrive(dungeon_game *game)
{
    begin_act(game, ACT_ARRIVING);
    sw_sim_emit(
        game->sim,
        &(sw_event){.name = "level", .value = (float)game->stage, .text = chapter_of(game)->title});
}

static bool read_setup(dungeon_game *game, const sw_setup *setup, sw_error *error)
{
    start_point start;
    if (!start_point_read(&start, game->sim, "levels", game->tuning.campaign->floors.count,
                          error)) {
        return false;
    }
    game->stage = start.stage;
    game->difficulty = start.difficulty;
    game->growth.experience = chapter_of(game)->experience;
    int loot = 0;
    int score = 0;
    bool good =
        sw_setup_int(setup, "experience", 0, MOST_PROGRESS, &game->growth.experience, error) &&
        sw_setup_int(setup, "loot", 0, (1 << MOST_LOOT) - 1, &loot, error) &&
        sw_setup_int(setup, "score", 0, MOST_PROGRESS, &score, error);
    game->growth.loot = (uint32_t)loot;
    game->growth.score = score;
    return good;
}

static void *create(sw_sim *sim, sw_error *error)
{
    const sw_setup *setup = sw_sim_setup(sim);
    dungeon_game *game = SW_NEW(sw_sim_arena(sim), dungeon_game);
    game->sim = sim;
    game->story = sw_dialogue_create(sw_sim_arena(sim), sim, "dialogue/dungeon.json", error);
    game->tuning.campaign = game->story ? dungeon_campaign_load(sim, error) : NULL;
    if (!game->tuning.campaign || !read_setup(game, setup, error) ||
        !dungeon_floor_open(game, setup->level ? setup->level : chapter_of(game)->level, error)) {
        return NULL;
    }
    bool saved = sw_setup_get(setup, "loot", -1) >= 0;
    for (int i = 0; !saved && i < chapter_of(game)->loot; i++) {
        dungeon_growth_find(game);
    }
    game->retrying = sw_setup_get(setup, "skip_intro", 0) != 0;
    if (setup->start == 0 && !setup->level && !game->retrying) {
        sw_dialogue_start(game->story, "intro");
    } else {
        arrive(game);
    }
    return game;
}

static void descend(dungeon_game *game)
{
    /* A floor that fails to open must leave the last one whole, to be shown behind the results. */
    dungeon_game *before = sw_arena_copy(sw_sim_arena(game->sim), game, sizeof *game);
    sw_error error = {0};
    game->stage++;
    if (dungeon_floor_open(game, chapter_of(game)->level, &error)) {
        arrive(game);
        return;
    }
    sw_error_warn("%s", error.message);
    *game = *before;
    begin_act(game, ACT_LOST);
}

static void play(dungeon_game *game, const sw_command *command)
{
    dungeon_hero_tick(game, command);
    dungeon_foes_tick(game);
    sw_battle_tick(&game->fight);
    dungeon_hits_resolve(game);
    dungeon_fixtures_tick(game);
    sw_world_flush(game->fight.world);
    if (game->floor.finished) {
        game->growth.score += FLOOR_POINTS + lroundf(dungeon_hero_health(game)->value);
        sw_abilities_clear(game->fight.abilities);
        bool last = game->stage == game->tuning.campaign->floors.count;
        begin_act(game, last || sw_sim_setup(game->sim)->level ? ACT_ENDING : ACT_LEAVING);
    } else if (dungeon_hero_health(game)->value <= 0) {
        sw_battle_emit(&game->fight, "player.died", game->hero.position, 0);
        begin_act(game, ACT_LOST);
    }
}

/* Lets flashes fade and clips run while nobody may act. */
static void stand_by(dungeon_game *game, const char *clip)
{
    dungeon_hero_pose(game, clip);
    SW_EACH (sw_health, each, game->fight.healths) {
        each->flash = 0;
    }
    SW_EACH (dungeon_foe, foe, game->floor.foes) {
        if (foe->state != FOE_WINDING_UP) {
            foe->clip.time += SW_TICK;
        }
    }
}

/* The hero waits for an opening scene, so that it never breaks in on a walk. */
static void open_floor(dungeon_game *game)
{
    bool wanted = !sw_sim_setup(game->sim)->level && !game->retrying;
    const char *scene = wanted ? chapter_of(game)->scene : NULL;
    stand_by(game, "idle");
    if (game->act_time >= (scene ? ARRIVAL_SECONDS : DARK_SECONDS)) {
        sw_dialogue_start(game->story, scene);
        game->retrying = false;
        begin_act(game, ACT_PLAYING);
    }
}

static void blow_up_boss(dungeon_game *game)
{
    const dungeon_foe *boss = dungeon_boss(game);
    if (boss && game->act_time < BLAST_SECONDS && sw_sim_ticks(game->sim) % BLAST_TICKS == 0) {
        sw_vec3 middle = sw_vec3_raise(boss->position, boss->kind->height / 2);
        sw_vec3 at =
            sw_vec3_along(middle, sw_random_direction(game->fight.random), boss->kind->radius);
        sw_battle_emit(&game->fight, "boss.blast", at, 0);
    }
}

static void choose_loot(dungeon_game *game, int choice)
{
    int chosen = offer_tick(&game->offer, choice);
    stand_by(game, "idle");
    if (chosen >= 0) {
        sw_sim_emit(game->sim, &(sw_event){.name = "loot.chosen",
                                           .position = game->hero.position,
                                           .text = dungeon_growth_take(game, chosen)->title});
    }
}

static void act(dungeon_game *game, const sw_command *command)
{
    bool own_story = !sw_sim_setup(game->sim)->level;
    game->act_time += SW_TICK;
    switch (game->act) {
    case ACT_INTRO:
        arrive(game);
        break;
    case ACT_ARRIVING:
        open_floor(game);
        break;
    case ACT_PLAYING:
        play(game, command);
        break;
    case ACT_LEAVING:
        stand_by(game, "cheer");
        if (game->act_time >= LEAVING_SECONDS) {
            descend(game);
        }
        break;
    case ACT_ENDING:
        stand_by(game, "idle");
        blow_up_boss(game);
        if (game->act_time >= ENDING_DELAY) {
            sw_dialogue_start(game->story, own_story ? "ending" : NULL);
            begin_act(game, ACT_WON);
        }
        break;
    default:
        stand_by(game, game->act == ACT_WON ? "cheer" : "die");
    }
}

static void tick(void *state, const sw_command *command)
{
    dungeon_game *game = state;
    bool held = sw_dialogue_holds(game->story);
    sw_dialogue_tick(game->story,
                     (sw_dialogue_input){
                         .next = sw_sim_pressed(game->sim, DUNGEON_CONTINUE | DUNGEON_CLICK),
                         .skip = sw_sim_pressed(game->sim, DUNGEON_SKIP),
                     });
    game->zoom = sw_float_approach(game->zoom, dungeon_boss(game) ? 1 : 0, ZOOM_RATE * SW_TICK);
    game->close_up = sw_float_approach(game->close_up, held ? 1 : 0, CLOSE_UP_RATE * SW_TICK);
    if (held) {
        dungeon_hero_attend(game);
        sw_abilities_clear(game->fight.abilities);
        stand_by(game, "idle");
    } else if (game->offer.open) {
        choose_loot(game, command->choice);
    } else {
        act(game, command);
    }
}

static sw_status status(const void *state)
{
    const dungeon_game *game = state;
    sw_outcome outcome = game->act == ACT_LOST ? SW_LOST : SW_RUNNING;
    return (sw_status){
        .outcome = game->act == ACT_WON && !sw_dialogue_holds(game->story) ? SW_WON : outcome,
        .score = game->growth.score,
        .player = game->hero.position,
        .stage = game->stage,
    };
}

static void progress(const void *state, sw_setup *out)
{
    const dungeon_game *game = state;
    sw_setup_set(out, "experience", game->growth.experience);
    sw_setup_set(out, "loot", game->growth.loot);
    sw_setup_set(out, "score", (double)game->growth.score);
}

static void hash(const void *state, sw_state_hash *out)
{
    const dungeon_game *game = state;
    sw_battle_hash(&game->fight, out);
    sw_dialogue_hash(game->story, out);
    dungeon_hero_hash(game, sw_state_hash_part(out, "hero"));
    offer_hash(&game->offer, sw_state_hash_part(out, "offer"));
    dungeon_fixtures_hash(game, sw_state_hash_part(out, "fixtures"));
    SW_HASH(sw_state_hash_part(out, "run"), game->difficulty, game->act, game->act_time, game->zoom,
            game->close_up, game->retrying, game->growth.experience, game->growth.loot);
}

const sw_mode dungeon_mode = {
    .name = "dungeon",
    .version = 2,
    .create = create,
    .tick = tick,
    .snapshot = dungeon_snapshot,
    .status = status,
    .hash = hash,
    .bot = dungeon_bot_play,
    .bot_size = sizeof(dungeon_bot),
    .progress = progress,
};
