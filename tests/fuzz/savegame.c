/* Saved runs. The checksum would stop every change at the door, so an input is the plain fields,
 * which are packed here. One that starts as a save does is read as it is. */
#include "fuzz/fuzz.h"

#include <swarf/names.h>

#include "shell/shell.h"
#include "sim/world/entry.h"

enum {
    SAVES_A_RUN = 2,
    TICKS_BETWEEN = 700,
    TICKS_AFTER = 20,
    HORDE = 30
};

static void play(sw_sim *sim, int ticks)
{
    sw_command commands[SW_MAX_PLAYERS];
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < sw_sim_player_count(sim); i++) {
            commands[i] = sw_sim_bot_for(sim, i);
        }
        sw_sim_tick(sim, commands);
    }
}

static void seed_run(fuzz_seeds *seeds, const sw_sim_desc *desc)
{
    if (!desc->mode->description) {
        return;
    }
    sw_arena *arena = sw_arena_create(test_arena());
    sw_error error = {0};
    sw_sim *sim = sw_sim_create(arena, desc, &error);
    assert_ok(sim, &error);
    for (int i = 0; i < SAVES_A_RUN; i++) {
        play(sim, TICKS_BETWEEN);
        const sw_savegame *save = sw_savegame_take(arena, sim, "note", &error);
        assert_ok(save, &error);
        sw_bytes input = seeds->count == 0 ? sw_savegame_encode(save, arena) : save->fields;
        fuzz_seed(seeds, input.data, input.size);
    }
    sw_arena_destroy(arena);
}

static void *open_target(fuzz_seeds *seeds)
{
    const sw_game *game = scrapstorm_game();
    sw_content *content = fuzz_game_content(NULL);
    for (int i = 0; i < game->mode_count; i++) {
        const sw_mode *mode = game->modes[i]->rules;
        seed_run(seeds, &(sw_sim_desc){mode, content, {.players = mode->max_players > 1 ? 2 : 1}});
    }
    sw_sim_desc horde = {game->modes[0]->rules, content};
    sw_setup_set(&horde.setup, "horde", HORDE);
    seed_run(seeds, &horde);
    return content;
}

static sw_sim *start(sw_arena *arena, sw_content *content, const sw_savegame *save)
{
    const sw_game *game = scrapstorm_game();
    sw_error error = {0};
    for (int i = 0; i < game->mode_count; i++) {
        const sw_mode *mode = game->modes[i]->rules;
        if (sw_names_equal(mode->name, save->mode)) {
            return sw_sim_create(arena, &(sw_sim_desc){mode, content, save->setup}, &error);
        }
    }
    return NULL;
}

static bool feed(void *content, sw_arena *arena, sw_bytes input)
{
    sw_error error = {0};
    if (strncmp((const char *)input.data, SW_SAVEGAME_MAGIC, strlen(SW_SAVEGAME_MAGIC)) != 0) {
        input = sw_savegame_encode(&(sw_savegame){.fields = input}, arena);
    }
    const sw_savegame *save = sw_savegame_decode(arena, input, "input.save", &error);
    sw_sim *sim = save ? start(arena, content, save) : NULL;
    if (save && !sim) {
        return false;
    }
    if (!save || !sw_savegame_load(save, sim, &error)) {
        assert_contains(error.message, "input.save");
        return false;
    }
    sw_snapshot *seen = sw_snapshot_create(arena);
    sw_sim_snapshot(sim, seen);
    play(sim, TICKS_AFTER);
    sw_sim_snapshot(sim, seen);
    sw_sim_hash(sim, NULL);
    const sw_savegame *later = sw_savegame_take(arena, sim, NULL, &error);
    sw_savegame_difference(save, later ? later : save, TICKS_AFTER, arena);
    return true;
}

const fuzz_target fuzz_savegame = {"savegame", open_target, feed};
