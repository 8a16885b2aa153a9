/* Saved runs. An input is a whole file; or plain fields, which are packed here to get them past the
 * checksum; or EDIT_MARK and changes to the values in a good save, which get furthest. */
#include "fuzz/fuzz.h"

#include <swarf/names.h>

#include "game/bots.h"
#include "shell/shell.h"
#include "sim/ahead/prediction.h"
#include "sim/world/entry.h"

#define EDIT_MARK "EDIT"

enum {
    TICKS_BEFORE = 1400,
    TICKS_AFTER = 20,
    HORDE = 30,
    LARGEST_SEED = 60 << 10,
    MOST_RUNS = 16,
    MOST_PLACES = 2048,
    VALUES_A_PLACE = 8
};

/* The first few values of one field, such as the health of each entity. */
typedef struct place {
    sw_bytes values[VALUES_A_PLACE];
    int count;
} place;

typedef struct good_run {
    sw_sim *sim; /* used again, since starting one takes far longer than a load */
    const sw_savegame *save;
    sw_names *names;
    place places[MOST_PLACES];
    int place_count;
} good_run;

typedef struct good_runs {
    sw_content *content;
    sw_snapshot *seen;
    good_run items[MOST_RUNS];
    int count;
} good_runs;

typedef struct edit {
    char mark[sizeof EDIT_MARK - 1];
    uint32_t run;
    struct {
        uint32_t where, bits;
    } changes[2];
} edit;

static void find_places(good_run *run, const char *path, sw_bytes entries)
{
    for (sw_entry entry; (entry = sw_entry_next(&entries)).name;) {
        char name[SW_ERROR_SIZE];
        snprintf(name, sizeof name, "%s.%s", path, entry.name);
        if (entry.kind <= SW_ENTRY_LIST) {
            find_places(run, name, entry.bytes);
            continue;
        }
        place *at = sw_names_get(run->names, name);
        if (!at) {
            assert_true(run->place_count < MOST_PLACES);
            at = &run->places[run->place_count++];
            sw_names_set(run->names, name, at);
        }
        if (at->count < VALUES_A_PLACE) {
            at->values[at->count++] = entry.bytes;
        }
    }
}

static void add_run(good_runs *runs, fuzz_seeds *seeds, const sw_sim_desc *desc)
{
    sw_error error = {0};
    edit seed = {EDIT_MARK, (uint32_t)runs->count};
    good_run *run = &runs->items[runs->count++];
    run->sim = sw_sim_create(test_arena(), desc, &error);
    assert_ok(run->sim, &error);
    bots_play(run->sim, TICKS_BEFORE);
    run->save = sw_savegame_take(test_arena(), run->sim, "note", &error);
    assert_ok(run->save, &error);
    run->names = sw_names_create(test_arena());
    find_places(run, "", run->save->fields);
    fuzz_seed(seeds, &seed, sizeof seed);
    sw_bytes file = sw_savegame_encode(run->save, test_arena());
    if (run->save->fields.size <= LARGEST_SEED) {
        fuzz_seed(seeds, file.data, file.size);
        fuzz_seed(seeds, run->save->fields.data, run->save->fields.size);
    }
}

static void *open_target(fuzz_seeds *seeds)
{
    const sw_game *game = scrapstorm_game();
    good_runs *runs = SW_NEW(test_arena(), good_runs);
    runs->content = fuzz_game_content(NULL);
    runs->seen = sw_snapshot_create(test_arena());
    for (int i = 0; i < game->mode_count; i++) {
        const sw_mode *mode = game->modes[i]->rules;
        int players = mode->max_players > 1 ? 2 : 1;
        add_run(runs, seeds, &(sw_sim_desc){mode, runs->content, {.players = players}});
    }
    sw_sim_desc horde = {game->modes[0]->rules, runs->content};
    sw_setup_set(&horde.setup, "horde", HORDE);
    add_run(runs, seeds, &horde);
    return runs;
}

/* Online, a host's save is rehearsed from before any tick has played it. */
static void show_ahead(good_runs *runs, sw_sim *sim, sw_arena *arena)
{
    sw_command commands[] = {{.forward = 99, .buttons = 1}, {.choice = 1, .buttons = 0xfe}};
    sw_unconfirmed waiting = {sw_sim_player_count(sim) - 1, commands, SW_COUNT(commands), 2};
    sw_prediction *prediction = sw_prediction_create(arena, sim);
    if (waiting.player > 0) {
        sw_prediction_command(prediction, &waiting, commands);
        sw_prediction_show(prediction, &waiting, runs->seen);
        runs->seen->player = 0;
    }
}

static bool load_and_play(good_runs *runs, const sw_savegame *save, sw_sim *sim, sw_arena *arena)
{
    sw_error error = {0};
    if (!sw_savegame_load(save, sim, &error)) {
        assert_contains(error.message, save->label);
        return false;
    }
    sw_sim_snapshot(sim, runs->seen);
    show_ahead(runs, sim, arena);
    bots_play(sim, TICKS_AFTER);
    sw_sim_snapshot(sim, runs->seen);
    sw_sim_hash(sim, NULL);
    const sw_savegame *later = sw_savegame_take(arena, sim, NULL, &error);
    sw_savegame_difference(save, later ? later : save, TICKS_AFTER, arena);
    return true;
}

static bool feed_edit(good_runs *runs, sw_arena *arena, const edit *wanted)
{
    const good_run *run = &runs->items[wanted->run % (uint32_t)runs->count];
    sw_savegame save = *run->save;
    save.fields.data = sw_arena_copy(arena, save.fields.data, save.fields.size);
    for (int i = 0; i < SW_COUNT(wanted->changes); i++) {
        uint32_t where = wanted->changes[i].where;
        const place *at = &run->places[where % (uint32_t)run->place_count];
        sw_bytes value = at->values[(where >> 16) % (uint32_t)at->count];
        if (where) {
            memcpy(save.fields.data + (value.data - run->save->fields.data),
                   &wanted->changes[i].bits, value.size < 4 ? value.size : 4);
        }
    }
    return sw_entries_valid(save.fields, SW_ENTRY_DEPTH) &&
           load_and_play(runs, &save, run->sim, arena);
}

static bool starts_with(sw_bytes input, const char *mark)
{
    return strncmp((const char *)input.data, mark, strlen(mark)) == 0;
}

static bool feed(void *state, sw_arena *arena, sw_bytes input)
{
    good_runs *runs = state;
    if (starts_with(input, EDIT_MARK)) {
        return input.size >= sizeof(edit) && feed_edit(runs, arena, (const edit *)input.data);
    }
    if (!starts_with(input, SW_SAVEGAME_MAGIC)) {
        input = sw_savegame_encode(&(sw_savegame){.fields = input}, arena);
    }
    sw_error error = {0};
    const sw_savegame *save = sw_savegame_decode(arena, input, "input.save", &error);
    for (int i = 0; save && i < runs->count; i++) {
        const sw_mode *mode = sw_sim_mode(runs->items[i].sim);
        if (sw_names_equal(mode->name, save->mode)) {
            sw_sim *sim =
                sw_sim_create(arena, &(sw_sim_desc){mode, runs->content, save->setup}, &error);
            return sim && load_and_play(runs, save, sim, arena);
        }
    }
    assert_true(save || strstr(error.message, "input.save"));
    return false;
}

const fuzz_target fuzz_savegame = {"savegame", open_target, feed};
