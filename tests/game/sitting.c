#include "game/sitting.h"

#include "support/test.h"

#include "shell/shell.h"

enum {
    CLIMB = 1,
    LOSE = 2,
    WIN = 4,
    MOST_WORDS = 16
};

typedef struct ladder {
    sw_sim *sim;
    sw_status status;
} ladder;
SW_DESCRIBE(sw_status, SW_WITHIN(outcome, 0, SW_LOST), score, player, stage);
SW_DESCRIBE(ladder, sim, SW_PART(status, sw_status));

static void *create(sw_sim *sim, sw_error *error)
{
    (void)error;
    const sw_setup *setup = sw_sim_setup(sim);
    ladder *game = SW_NEW(sw_sim_arena(sim), ladder);
    *game = (ladder){
        sim,
        {.score = (int64_t)sw_setup_get(setup, "points", 0), .stage = sw_int_or(setup->start, 1)}};
    return game;
}

static void tick(void *state, const sw_command *command)
{
    ladder *game = state;
    if (sw_sim_pressed(game->sim, CLIMB)) {
        game->status.stage++;
        game->status.score += 100;
    }
    if (command->buttons & (LOSE | WIN)) {
        game->status.outcome = command->buttons & WIN ? SW_WON : SW_LOST;
    }
}

static void snapshot(const void *state, sw_snapshot *out)
{
    sw_snapshot_add_gauge(out, "stage", ((const ladder *)state)->status.stage, 0);
}

static sw_status status(const void *state)
{
    return ((const ladder *)state)->status;
}

static sw_command bot(const void *state, void *memory, sw_random *random)
{
    (void)memory;
    (void)random;
    return (sw_command){.buttons = status(state).score ? LOSE : CLIMB};
}

static void progress(const void *state, sw_setup *out)
{
    sw_setup_set(out, "points", (double)status(state).score);
}

static const sw_mode rules = {"ladder",
                              1,
                              create,
                              tick,
                              snapshot,
                              status,
                              .bot = bot,
                              .progress = progress,
                              .description = &ladder_description};
static const sw_action actions[] = {{"climb", "Climb", "key:7 pad:north", CLIMB},
                                    {"lose", "Lose", "key:8 pad:west", LOSE},
                                    {"win", "Win", "key:9", WIN}};
static const sw_play_mode ladder_play = {&rules, "Ladder", "Climb", .actions = actions,
                                         .action_count = SW_COUNT(actions)};

static sw_arena *sitting_arena;

static void forget(void *resource)
{
    (void)resource;
    sitting_arena = NULL;
}

menus *sit(const char *arguments)
{
    sw_arena_destroy(sitting_arena);
    sw_arena *arena = sw_arena_create(test_arena());
    sitting_arena = arena;
    sw_arena_defer(arena, forget, NULL);
    sw_game game = *scrapstorm_game();
    const sw_play_mode **modes = SW_ARRAY(arena, const sw_play_mode *, game.mode_count + 1);
    modes[0] = &ladder_play;
    for (int i = 0; i < game.mode_count; i++) {
        modes[i + 1] = game.modes[i];
    }
    game.modes = modes;
    game.mode_count++;
    sw_texts words = {SW_ARRAY(arena, const char *, MOST_WORDS)};
    char *rest = sw_arena_text(arena, arguments);
    for (char *word = strsep(&rest, " "); word && *word; word = strsep(&rest, " ")) {
        words.items[words.count++] = word;
    }
    sw_error error = {0};
    sw_app *app = sw_app_create(arena, &game, words, true, &error);
    assert_ok(app, &error);
    sit_wait(app->shell, SIT_FRAMES);
    return app->shell;
}
