/* The run from floor to floor: its setup, its acts and its progress. */
#include "modes/dungeon/show/show.h"

#define ARRIVAL_SECONDS 1.6f
#define LEAVING_SECONDS 0.7f
#define ENDING_DELAY 2.6f
#define BLAST_SECONDS 1.8f /* for which a beaten boss blows up */
#define LEASH 16.0f        /* metres between players who share a screen */
#define SCENE_TURN_RATE 6.0f
#define SCENE_YAW (DUNGEON_VIEW_YAW + 2.6f) /* between the camera and the companion */

enum {
    FLOOR_POINTS = 1000,
    BLAST_TICKS = 14,
    LOOT_BITS = 30,
};

SW_DESCRIBE(dungeon_strength, health, damage);
SW_DESCRIBE(dungeon_game, battle, sim, foes, fixtures, SW_FIXED(tuning), SW_FIXED(difficulty),
            story, retrying, SW_WITHIN(act, 0, ACT_LOST), act_time,
            SW_ARRAY_OF(SW_PART(heroes, dungeon_hero)), SW_WITHIN(experience, 0, MOST_PROGRESS),
            SW_WITHIN(level, 1, 100), SW_WITHIN(score, 0, 1e15), SW_WITHIN(idle_ticks, 0, 2e9),
            SW_REF(floor, dungeon_floor), SW_PART(strength, dungeon_strength), SW_ARRAY_OF(cleared),
            hunters, SW_SHOWN(zoom), SW_SHOWN(close_up), SW_SHOWN(kettle));

static int stage_of(const dungeon_game *game)
{
    return (int)(game->floor - game->tuning.campaign->floors.items) + 1;
}

static bool on_last_floor(const dungeon_game *game)
{
    return stage_of(game) == game->tuning.campaign->floors.count || sw_sim_setup(game->sim)->level;
}

static const char *parameter_of(const dungeon_game *game, const dungeon_hero *hero,
                                const sw_item *item)
{
    static const char *const owners[SW_MAX_PLAYERS] = {"loot", "loot2", "loot3", "loot4"};
    return sw_arena_format(sw_sim_arena(game->sim), "%s.%s", owners[hero - game->heroes],
                           item->name);
}

static void begin_act(dungeon_game *game, dungeon_act act)
{
    game->act = act;
    game->act_time = 0;
    if (act == ACT_ARRIVING) {
        sw_sim_emit(game->sim, &(sw_event){"level", .value = (float)stage_of(game),
                                           .text = game->floor->title});
    }
}

/* Gives a hero the loot of stored progress or, with none, that of a practice run. */
static bool equip(dungeon_game *game, const dungeon_hero *hero, sw_error *error)
{
    const sw_setup *setup = sw_sim_setup(game->sim);
    int bits = 0;
    bool good = sw_setup_int(setup, "loot", 0, (1 << LOOT_BITS) - 1, &bits, error);
    for (int i = 0; good && i < game->tuning.hero->loot.count; i++) {
        const dungeon_loot *loot = &game->tuning.hero->loot.items[i];
        int copies = hero == game->heroes && i < LOOT_BITS && (bits >> i & 1);
        good = sw_setup_int(setup, parameter_of(game, hero, &loot->item), 0, MOST_PROGRESS, &copies,
                            error);
        while (copies-- > 0 && sw_items_give(&game->battle, hero->body.entity, &loot->item)) {
        }
    }
    for (int i = 0; sw_setup_get(setup, "loot", -1) < 0 && i < game->floor->loot; i++) {
        sw_offer drawn = dungeon_party_offer(game, hero);
        if (drawn.open) {
            sw_items_give(&game->battle, hero->body.entity, drawn.picks[0]);
        }
    }
    return good;
}

static bool begin_run(dungeon_game *game, const sw_setup *setup, sw_error *error)
{
    start_point start;
    if (!start_point_read(&start, game->sim, "levels", game->tuning.campaign->floors.count,
                          error)) {
        return false;
    }
    const dungeon_floor *floor = &game->tuning.campaign->floors.items[start.stage - 1];
    game->score = start.score;
    game->difficulty = start.difficulty;
    game->experience = floor->experience;
    game->level = 1;
    game->retrying = sw_setup_get(setup, "skip_intro", 0) != 0;
    bool good = sw_setup_int(setup, "experience", 0, MOST_PROGRESS, &game->experience, error) &&
                dungeon_floor_open(game, floor, setup->level ? setup->level : floor->level, error);
    EACH_HERO (const dungeon_hero, hero, game) {
        good = good && equip(game, hero, error);
    }
    return good;
}

static void *create(sw_sim *sim, sw_error *error)
{
    static const char *const traits[] = {"wrench", "vent", "basic", NULL};
    const sw_setup *setup = sw_sim_setup(sim);
    sw_arena *arena = sw_sim_arena(sim);
    sw_battle_desc desc = {.sim = sim,
                           .level = setup->level,
                           .book = "abilities/dungeon.json",
                           .traits = traits,
                           .navigate = true};
    dungeon_game *game = SW_NEW(arena, dungeon_game);
    game->sim = sim;
    game->story = sw_dialogue_create(arena, sim, "dialogue/dungeon.json", error);
    if (!game->story || !sw_battle_open(&game->battle, arena, &desc, error) ||
        !dungeon_tuning_load(game, error)) {
        return NULL;
    }
    game->battle.rules =
        (sw_combat_rules){game->tuning.hero->statuses, game->tuning.hero->criticals};
    sw_party_set_rules(&game->battle, &game->tuning.campaign->party);
    game->foes = SW_STORE(game->battle.world, dungeon_foe);
    game->fixtures = SW_STORE(game->battle.world, dungeon_fixture);
    if (!begin_run(game, setup, error)) {
        return NULL;
    }
    if (setup->start == 0 && !setup->level && !game->retrying) {
        sw_dialogue_start(game->story, "intro");
    } else {
        begin_act(game, ACT_ARRIVING);
    }
    return game;
}

static void steer(void *state, int player, const sw_command *command)
{
    (void)command;
    dungeon_game *game = state;
    if (game->act == ACT_PLAYING && !sw_dialogue_holds(game->story)) {
        dungeon_hero_tick(game, &game->heroes[player]);
    }
}

static void play(dungeon_game *game)
{
    game->idle_ticks++;
    EACH_HERO (dungeon_hero, hero, game) {
        dungeon_hero_tick(game, hero);
        sw_party_leash(&hero->body, LEASH);
    }
    dungeon_foes_tick(game);
    sw_battle_tick(&game->battle);
    dungeon_hits_resolve(game);
    float health = 0;
    EACH_HERO (const dungeon_hero, hero, game) {
        health += sw_fighter_health(&hero->body)->value;
    }
    if (dungeon_fixtures_tick(game)) {
        game->score += FLOOR_POINTS + lroundf(health);
        sw_abilities_clear(game->battle.abilities);
        begin_act(game, on_last_floor(game) ? ACT_ENDING : ACT_LEAVING);
    } else if (health <= 0) {
        begin_act(game, ACT_LOST);
    }
    sw_world_flush(game->battle.world);
}

static void blow_up_boss(dungeon_game *game)
{
    const dungeon_foe *boss = dungeon_boss(game);
    if (boss && game->act_time < BLAST_SECONDS && sw_sim_ticks(game->sim) % BLAST_TICKS == 0) {
        sw_vec3 out = sw_random_direction(game->battle.random);
        sw_vec3 at =
            sw_vec3_along(sw_fighter_point(&boss->body, 0.5f), out, boss->body.desc.radius);
        sw_battle_emit(&game->battle, "boss.blast", at, 0);
    }
}

/* Moves on from the acts in which nobody plays. */
static void direct(dungeon_game *game)
{
    bool own_story = !sw_sim_setup(game->sim)->level;
    /* The heroes wait for an opening scene, so that it never breaks in on a walk. */
    const char *opening = own_story && !game->retrying ? game->floor->scene : NULL;
    game->act_time += SW_TICK;
    if (game->act == ACT_INTRO) {
        begin_act(game, ACT_ARRIVING);
    } else if (game->act == ACT_ARRIVING &&
               game->act_time >= (opening ? ARRIVAL_SECONDS : DARK_SECONDS)) {
        sw_dialogue_start(game->story, opening);
        game->retrying = false;
        begin_act(game, ACT_PLAYING);
    } else if (game->act == ACT_LEAVING && game->act_time >= LEAVING_SECONDS &&
               !on_last_floor(game)) {
        sw_error error = {0};
        bool opened = dungeon_floor_open(game, game->floor + 1, game->floor[1].level, &error);
        if (!opened) {
            sw_error_warn("%s", error.message);
        }
        begin_act(game, opened ? ACT_ARRIVING : ACT_LOST);
    } else if (game->act == ACT_ENDING && game->act_time >= ENDING_DELAY) {
        sw_dialogue_start(game->story, own_story ? "ending" : NULL);
        begin_act(game, ACT_WON);
    } else if (game->act == ACT_ENDING) {
        blow_up_boss(game);
    }
}

/* Poses the heroes. In a scene they turn towards whom it is with: the boss, or else the player. */
static void stand_by(dungeon_game *game, bool in_scene)
{
    const dungeon_foe *boss = dungeon_boss(game);
    bool cheers = !in_scene && (game->act == ACT_LEAVING || game->act == ACT_WON);
    EACH_HERO (dungeon_hero, hero, game) {
        sw_vec3 way =
            boss ? sw_fighter_towards(&hero->body, FEET(boss)) : sw_vec3_forward(SCENE_YAW, 0);
        sw_fighter_turn(&hero->body, way, in_scene ? SCENE_TURN_RATE : 0);
        dungeon_hero_pose(hero, cheers ? "cheer" : NULL, game->act_time);
    }
}

/* Returns whether the floor stands still for a choice, as it does for a lone player's. */
static bool choose_loot(dungeon_game *game)
{
    bool waits = sw_sim_player_count(game->sim) == 1 && game->heroes->offer.open;
    EACH_HERO (dungeon_hero, hero, game) {
        dungeon_party_choose(game, hero);
    }
    return waits;
}

static void tick(void *state, const sw_command *commands)
{
    (void)commands;
    dungeon_game *game = state;
    bool held = sw_dialogue_holds(game->story);
    sw_dialogue_input input = {.next = sw_sim_pressed(game->sim, DUNGEON_CONTINUE | DUNGEON_CLICK),
                               .skip = sw_sim_pressed(game->sim, DUNGEON_SKIP)};
    sw_dialogue_tick(game->story, input);
    bool waits = held || choose_loot(game);
    bool playing = !waits && game->act == ACT_PLAYING;
    if (playing) {
        play(game);
    } else {
        stand_by(game, held);
    }
    if (held) {
        sw_abilities_clear(game->battle.abilities);
    } else if (!waits && !playing) {
        direct(game);
    }
    dungeon_show_ease(game, playing);
}

static sw_status status(const void *state)
{
    const dungeon_game *game = state;
    bool won = game->act == ACT_WON && !sw_dialogue_holds(game->story);
    sw_outcome outcome = game->act == ACT_LOST ? SW_LOST : SW_RUNNING;
    return (sw_status){won ? SW_WON : outcome, game->score, FEET(game->heroes), stage_of(game)};
}

static void progress(const void *state, sw_setup *out)
{
    const dungeon_game *game = state;
    sw_setup_set(out, "experience", game->experience);
    sw_setup_set(out, "score", (double)game->score);
    sw_setup_set(out, "loot", 0);
    EACH_HERO (const dungeon_hero, hero, game) {
        const sw_items *loot = sw_items_of(&game->battle, hero->body.entity);
        for (int i = 0; i < loot->count; i++) {
            sw_setup_set(out, parameter_of(game, hero, loot->owned[i].item), loot->owned[i].count);
        }
    }
}

const sw_mode dungeon_mode = {
    .name = "dungeon",
    .version = 4,
    .max_players = SW_MAX_PLAYERS,
    .description = &dungeon_game_description,
    .create = create,
    .tick = tick,
    .steer = steer,
    .snapshot = dungeon_snapshot,
    .status = status,
    .progress = progress,
    .bot = dungeon_bot_play,
    .bot_description = &dungeon_bot_description,
};
