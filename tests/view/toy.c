#include "view/toy.h"

#include "support/test.h"

enum {
    FIRE = 1 << 0,
    ASK = 1 << 1
};

typedef struct tuning {
    float speed;
} tuning;

SW_SCHEMA(tuning_schema, tuning, SW_FIELD(tuning, speed, SW_FLOAT, .min = 1, .max = 100));

SW_DESCRIBE(toy, sim, SW_FIXED(speed), position, last, choosing, chosen, SW_ARRAY_OF(shots));

static void *create(sw_sim *sim, sw_error *error)
{
    const tuning *file = sw_content_json(sw_sim_content(sim), sw_sim_arena(sim), "toy.json",
                                         &tuning_schema, NULL, error);
    if (!file) {
        return NULL;
    }
    return sw_arena_copy(sw_sim_arena(sim), &(toy){sim, file->speed}, sizeof(toy));
}

static void tick(void *state, const sw_command *command)
{
    toy *game = state;
    game->last = *command;
    for (int i = 0; i < sw_sim_player_count(game->sim); i++) {
        game->shots[i] += sw_sim_player_pressed(game->sim, i, FIRE);
    }
    game->position = sw_vec3_along(
        game->position, sw_command_move(command, sw_command_yaw(command)), game->speed * SW_TICK);
    if (sw_sim_pressed(game->sim, FIRE)) {
        sw_sim_emit(game->sim, &(sw_event){"shot", game->position, .actor = TOY_PLAYER_ID});
        sw_sim_emit(game->sim, &(sw_event){"hit", TOY_TARGET, .actor = TOY_TARGET_ID});
    }
    game->choosing = (game->choosing || sw_sim_pressed(game->sim, ASK)) && !command->choice;
    game->chosen = command->choice ? command->choice : game->chosen;
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const toy *game = state;
    out->focus = (sw_focus){TOY_PLAYER_ID, game->position, sw_command_yaw(&game->last),
                            sw_command_pitch(&game->last)};
    sw_snapshot_add_actor(out, &(sw_actor){TOY_PLAYER_ID, .position = game->position});
    sw_snapshot_add_actor(
        out, &(sw_actor){TOY_TARGET_ID, .position = TOY_TARGET, .flags = SW_ACTOR_PICKABLE});
    sw_snapshot_add_gauge(out, "choosing", game->choosing, 1);
    sw_snapshot_add_line(out, sw_v3(-9, 1.5f, 5), sw_v3(9, 1.5f, 5), (sw_color){0, 1, 0, 1});
}

static sw_status status(const void *state)
{
    const toy *game = state;
    const sw_setup *setup = sw_sim_setup(game->sim);
    uint32_t ticks = sw_sim_ticks(game->sim);
    return (sw_status){.outcome = ticks >= sw_setup_get(setup, "end", 1e9) ? SW_LOST : SW_RUNNING,
                       .player = game->position,
                       .stage = sw_int_or(setup->start, 1) + (int)ticks / TOY_STAGE_TICKS};
}

static sw_command bot(const void *state, void *memory, sw_random *random)
{
    (void)state;
    (void)memory;
    sw_command command = {.buttons = sw_random_chance(random, 0.3f) ? FIRE : 0};
    sw_command_set_move(&command, sw_random_range(random, -1, 1), 1);
    return command;
}

static const sw_action actions[] = {
    {"fire", "Fire", "mouse:left pad:right_trigger", FIRE},
    {"ask", "Ask", "key:c", ASK},
    {"quit", "Quit", "key:q"},
};

static const sw_mode_option options[] = {
    {"--pace", "X", "any number", 0.1, 10, .position = 1},
    {"--end", "N", "the last tick", 1, 1e6, .whole = true, .position = 2},
    {"--skip-intro", NULL, "a flag", .position = 3},
};

static const sw_mode toy_rules = {"toy",
                                  1,
                                  create,
                                  tick,
                                  snapshot,
                                  status,
                                  .bot = bot,
                                  .max_players = 3,
                                  .description = &toy_description};
static const sw_mode above_rules = {"above", 1, create, tick, snapshot, status, .bot = bot};

static const sw_play_mode toy_mode = {
    &toy_rules, .stage = {"ui/toy.json", {"cues/toy.json"}, {.height = 0.5f}},
    actions,    SW_COUNT(actions),
    options,    SW_COUNT(options)};

static const sw_play_mode above_mode = {
    &above_rules, .stage.camera = {SW_RIG_FOLLOW, .distance = 25, .pitch = -1}, .actions = actions,
    .action_count = 1, .pointer = true};

sw_game toy_game(void)
{
    static const sw_play_mode *const modes[] = {&toy_mode, &above_mode};
    test_write("toy/toy.json", "{\"speed\": 6}");
    test_write("toy/cues/toy.json", "{}");
    test_write("toy/ui/toy.json",
               "{\"elements\": {\"id\": \"second\", \"size\": 200, \"color\": \"#ffffff\","
               " \"show\": \"choosing\", \"post\": \"choose:2\"}}");
    /* By this name it finds the engine's shaders in the build folder. */
    return (sw_game){.name = "scrapstorm",
                     .content = test_scratch("toy"),
                     .modes = modes,
                     .mode_count = SW_COUNT(modes)};
}

sw_app *toy_try(const sw_game *game, const char *line, sw_error *error)
{
    char *text = sw_arena_format(test_arena(), "--size 160x90 --quality low %s", line);
    sw_texts words = {SW_ARRAY(test_arena(), const char *, strlen(text))};
    for (const char *word; (word = strtok_r(text, " ", &text));) {
        words.items[words.count++] = word;
    }
    return sw_app_create(test_arena(), game, words, true, error);
}

sw_app *toy_start(const char *line)
{
    sw_game game = toy_game();
    sw_error error = {0};
    bool opens_title = (!line[0] || line[0] == '-') && !strstr(line, "--headless");
    sw_app *app =
        toy_try(&game, sw_arena_format(test_arena(), opens_title ? "toy %s" : "%s", line), &error);
    assert_ok(app, &error);
    if (sw_app_view(app)) {
        sw_view_update(sw_app_view(app), 0);
    }
    return app;
}

void toy_frames(sw_app *app, int count)
{
    for (int i = 0; i < count; i++) {
        sw_view_update(sw_app_view(app), SW_TICK);
    }
}

const toy *toy_state(const sw_app *app)
{
    return sw_sim_state(sw_play_sim(sw_app_run(app)));
}
