#include "sim/run.h"

#include <swarf/names.h>

#include "asset/content/audit.h"
#include "core/json/definitions.h"
#include "sim/ahead/rehearsal.h"
#include "sim/players.h"

/* Event names past this many are shown but not counted. */
enum {
    MOST_TALLIES = 512,
    TALLY_BYTES = 256 /* for a name and its place in the table */
};

/* Keeps the bots' random numbers apart from the rules', so a replay needs no bot. */
#define BOT_SEED 0xb07b07b07u

typedef struct seat {
    uint32_t held, pressed;
    uint32_t kept_presses; /* made while frozen */
    uint8_t kept_choice;
    sw_random bot_random;
    void *bot_memory;
} seat;
SW_DESCRIBE(seat, held, pressed, kept_presses, kept_choice, SW_SHOWN(bot_random),
            SW_FIXED(bot_memory));
SW_DESCRIBE(sw_tally, name, SW_WITHIN(count, 0, 1e18));

/* The engine's part of a run's state. */
typedef struct run {
    uint32_t ticks;
    int frozen; /* ticks of hit-stop to come */
    seat seats[SW_MAX_PLAYERS];
    sw_command commands[SW_MAX_PLAYERS];
    sw_tally tallies[MOST_TALLIES];
    int tally_count;
    sw_players players;
    bool decided; /* it has had an outcome */
} run;
SW_DESCRIBE(run, ticks, frozen, SW_ARRAY_OF(SW_PART(seats, seat)), SW_SHOWN(SW_ARRAY_OF(commands)),
            SW_SHOWN(SW_COUNTED(SW_PART(tallies, sw_tally), tally_count)), SW_SHOWN(tally_count),
            SW_SHOWN(SW_PART(players, sw_players)), SW_SHOWN(decided));

struct sw_sim {
    sw_arena *arena;
    sw_sim_desc desc;
    sw_definitions *definitions;
    void *state;
    sw_random random;
    run run;
    int bot_player;
    sw_rehearsal rehearsal;
    sw_stopwatch *stopwatch;
    sw_event events[SW_MAX_EVENTS];
    int event_count;
    sw_names *texts; /* that have been kept, each with its tally if it has one */
};

double sw_setup_get(const sw_setup *setup, const char *name, double fallback)
{
    int index =
        sw_names_find(name, setup->parameters, setup->parameter_count, sizeof(sw_parameter));
    return index >= 0 ? setup->parameters[index].value : fallback;
}

bool sw_setup_int(const sw_setup *setup, const char *name, int min, int max, int *value,
                  sw_error *error)
{
    double given = sw_setup_get(setup, name, *value);
    if (!(given >= min && given <= max) || given != floor(given)) {
        return sw_error_set(error, "%s must be a whole number from %d to %d", name, min, max);
    }
    *value = (int)given;
    return true;
}

bool sw_setup_set(sw_setup *setup, const char *name, double value)
{
    int index =
        sw_names_find(name, setup->parameters, setup->parameter_count, sizeof(sw_parameter));
    if (!isfinite(value) || (index < 0 && setup->parameter_count == SW_MAX_PARAMETERS)) {
        return false;
    }
    setup->parameters[index < 0 ? setup->parameter_count++ : index] = (sw_parameter){name, value};
    return true;
}

sw_hash *sw_state_hash_part(sw_state_hash *hash, const char *name)
{
    int index = sw_names_find(name, hash->parts, hash->count, sizeof hash->parts[0]);
    if (index < 0 && hash->count == SW_MAX_HASH_PARTS) {
        index = hash->count - 1;
    } else if (index < 0) {
        index = hash->count++;
        hash->parts[index].name = name;
        hash->parts[index].hash = (sw_hash){0};
    }
    return &hash->parts[index].hash;
}

static size_t bot_size_of(const sw_mode *mode)
{
    return mode->bot_description ? mode->bot_description->size : mode->bot_size;
}

sw_sim *sw_sim_create(sw_arena *arena, const sw_sim_desc *desc, sw_error *error)
{
    const sw_mode *mode = desc->mode;
    int players = sw_int_or(desc->setup.players, 1);
    int most = sw_int_clamp(mode->max_players, 1, SW_MAX_PLAYERS);
    if (players < 1 || players > most) {
        sw_error_set(error, "%s is for %s%d player%s, not %d", mode->name, most > 1 ? "1 to " : "",
                     most, most > 1 ? "s" : "", players);
        return NULL;
    }
    sw_sim *sim = SW_NEW(arena, sw_sim);
    sim->arena = arena;
    sim->desc = *desc;
    sw_setup *setup = &sim->desc.setup;
    setup->players = players;
    setup->sharing &= (1u << players) - 1;
    setup->level = setup->level ? sw_arena_text(arena, setup->level) : NULL;
    for (int i = 0; i < setup->parameter_count; i++) {
        setup->parameters[i].name = sw_arena_text(arena, setup->parameters[i].name);
    }
    sim->random = sw_random_seed(setup->seed);
    for (int i = 0; i < players; i++) {
        sim->run.seats[i].bot_random =
            sw_random_seed((setup->seed ^ BOT_SEED) + ((uint64_t)i << 48));
        sim->run.seats[i].bot_memory = sw_arena_allocate(arena, 1, bot_size_of(mode));
    }
    sim->definitions = sw_definitions_create(arena);
    sim->texts = sw_names_create(sw_arena_create_reserved(arena, MOST_TALLIES * TALLY_BYTES));
    sw_error_set(error, "%s", "");
    sim->state = mode->create ? mode->create(sim, error) : sim;
    return sim->state ? sim : NULL;
}

/* What is pressed or chosen during hit-stop is kept for the tick after it. */
static void take_command(run *now, int player, const sw_command *command)
{
    seat *own = &now->seats[player];
    own->kept_presses |= command->buttons & ~own->held;
    own->kept_choice = command->choice ? command->choice : own->kept_choice;
    own->held = command->buttons;
    if (now->frozen <= 0) {
        now->commands[player] = *command;
        now->commands[player].buttons |= own->kept_presses;
        now->commands[player].choice = own->kept_choice;
        own->pressed = own->kept_presses;
        own->kept_presses = 0;
        own->kept_choice = 0;
    }
}

void sw_sim_set_stopwatch(sw_sim *sim, sw_stopwatch *stopwatch)
{
    sim->stopwatch = stopwatch;
}

const char *sw_sim_spend(const sw_sim *sim, const char *system)
{
    sw_stopwatch *stopwatch = sim->stopwatch;
    if (!stopwatch) {
        return NULL;
    }
    const char *outer = stopwatch->system;
    stopwatch->lap(stopwatch);
    stopwatch->system = system;
    return outer;
}

sw_events sw_sim_tick(sw_sim *sim, const sw_command *commands)
{
    run *now = &sim->run;
    if (now->ticks > 0) {
        sim->event_count = 0;
    }
    for (int i = 0; i < sw_sim_player_count(sim); i++) {
        take_command(now, i, &commands[i]);
    }
    if (now->frozen > 0) {
        now->frozen--;
    } else if (sim->desc.mode->tick) {
        memset(sim->rehearsal.obeying, 0, sizeof sim->rehearsal.obeying);
        sw_sim_spend(sim, "the mode's own rules");
        sim->desc.mode->tick(sim->state, now->commands);
        sw_sim_spend(sim, NULL);
    }
    now->ticks++;
    if (sim->stopwatch) {
        sim->stopwatch->ticks++;
    }
    now->decided = sw_sim_status(sim).outcome != SW_RUNNING;
    return sw_sim_events(sim);
}

sw_rehearsal *sw_sim_rehearsal(const sw_sim *sim)
{
    return (sw_rehearsal *)&sim->rehearsal;
}

void sw_sim_keep(sw_sim *sim)
{
    const sw_schema *description = sim->desc.mode->description;
    sw_rehearsal_keep(sim, sim->state, description ? description->size : 0);
    sw_rehearsal_keep(sim, &sim->random, sizeof sim->random);
    sw_rehearsal_keep(sim, &sim->run, sizeof sim->run);
    sw_rehearsal_keep(sim, &sim->event_count, sizeof sim->event_count);
}

bool sw_sim_take_command(sw_sim *sim, int player, const sw_command *command)
{
    bool frozen = sim->run.frozen > 0;
    take_command(&sim->run, player, command);
    sim->run.frozen -= frozen;
    return !frozen;
}

sw_events sw_sim_events(const sw_sim *sim)
{
    return (sw_events){sim->events, sim->event_count};
}

sw_command sw_sim_ask_bot(sw_sim *sim, int player, void *memory, sw_random *random)
{
    const sw_mode *mode = sim->desc.mode;
    sim->bot_player = player;
    sw_sim_spend(sim, "bots");
    sw_command command = mode->bot ? mode->bot(sim->state, memory, random) : (sw_command){0};
    sw_sim_spend(sim, NULL);
    return command;
}

sw_command sw_sim_bot_for(sw_sim *sim, int player)
{
    SW_ASSERT(player >= 0 && player < sw_sim_player_count(sim));
    seat *own = &sim->run.seats[player];
    return sw_sim_ask_bot(sim, player, own->bot_memory, &own->bot_random);
}

int sw_sim_ticks_ahead(const sw_sim *sim)
{
    return sim->rehearsal.ticks;
}

int sw_sim_bot_player(const sw_sim *sim)
{
    return sim->bot_player;
}

void sw_sim_snapshot(const sw_sim *sim, sw_snapshot *out)
{
    sw_snapshot_clear(out);
    out->tick = sim->run.ticks;
    uint32_t own = 1u << out->player;
    out->viewers = sim->desc.setup.sharing & own ? sim->desc.setup.sharing : own;
    sw_sim_spend(sim, "snapshots");
    sim->desc.mode->snapshot(sim->state, out);
    sw_sim_spend(sim, NULL);
    out->focus.choosing |= sw_snapshot_value(out, "choosing") != 0;
    /* A crowd that the rules hold still must not be drawn sliding. */
    for (int i = 0; sim->run.frozen > 0 && i < out->member_count; i++) {
        out->members[i].velocity = glms_vec3_zero();
    }
}

sw_status sw_sim_status(const sw_sim *sim)
{
    return sim->desc.mode->status ? sim->desc.mode->status(sim->state) : (sw_status){0};
}

static void visit_bots(sw_visit *visit)
{
    sw_sim *sim = visit->sim;
    const sw_mode *mode = sim->desc.mode;
    int count = sw_sim_player_count(sim);
    for (int i = 0; i < count && visit->purpose == SW_LOADING; i++) {
        memset(sim->run.seats[i].bot_memory, 0, bot_size_of(mode));
    }
    visit->shown = mode->bot_description != NULL;
    if (mode->bot_description && sw_visit_list(visit, "bots", &count, count)) {
        for (int i = 0; i < count; i++) {
            sw_visit_value(visit, NULL, mode->bot_description, sim->run.seats[i].bot_memory);
        }
        sw_visit_close(visit);
    }
}

void sw_sim_visit(sw_visit *visit)
{
    sw_sim *sim = visit->sim;
    bool loading = visit->purpose == SW_LOADING;
    for (int i = 0; loading && i < sim->run.tally_count; i++) {
        sw_names_set(sim->texts, sim->run.tallies[i].name, NULL);
    }
    if (sim->desc.mode->description) {
        sw_visit_value(visit, "state", sim->desc.mode->description, sim->state);
    }
    SW_VISIT(visit, "random", sim->random);
    sw_visit_value(visit, "run", &run_description, &sim->run);
    visit_bots(visit);
    for (int i = 0; loading && i < sim->run.tally_count && !visit->failed; i++) {
        sw_tally *tally = &sim->run.tallies[i];
        if (sw_visit_check(visit, tally->name != NULL, "a tally has no name")) {
            sw_names_set(sim->texts, tally->name, tally);
        }
    }
    if (loading && visit->failed) {
        sim->run.tally_count = 0;
        sim->run.players = (sw_players){0};
    } else if (loading) {
        sw_sim_players_loaded(sim);
    }
}

/* Each struct or system at the top of the state is a part of the hash. */
static void hash_state(const sw_sim *sim, const sw_schema *description, sw_state_hash *out)
{
    sw_visit visit = {.sim = (sw_sim *)sim, .parts = out};
    for (int i = 0; i < description->field_count; i++) {
        const sw_field *field = &description->fields[i];
        if (field->schema && !field->fixed && !field->shown) {
            sw_visit_part(&visit, field->schema->type ? "state" : field->key);
            sw_visit_fields(&visit, &(sw_schema){.fields = field, .field_count = 1}, sim->state);
        }
    }
}

uint64_t sw_sim_hash(const sw_sim *sim, sw_state_hash *parts)
{
    const sw_mode *mode = sim->desc.mode;
    sw_state_hash all = {0};
    sw_status status = sw_sim_status(sim);
    sw_visit_hash(sim, "random", &sw_random_description, &sim->random, &all);
    sw_visit_hash(sim, "run", &run_description, &sim->run, &all);
    SW_HASH(sw_state_hash_part(&all, "run"), status.outcome, (double)status.score,
            SW_XYZ(status.player), status.stage);
    if (mode->description) {
        hash_state(sim, mode->description, &all);
    } else if (mode->hash) {
        mode->hash(sim->state, &all);
    }
    sw_hash whole = {0};
    for (int i = 0; i < all.count; i++) {
        sw_hash_bytes(&whole, &all.parts[i].hash.value, sizeof(uint64_t));
    }
    if (parts) {
        *parts = all;
    }
    return whole.value;
}

int64_t sw_sim_count(const sw_sim *sim, const char *name)
{
    const sw_tally *tally = sw_names_get(sim->texts, name);
    return tally ? tally->count : 0;
}

const sw_tally *sw_sim_tallies(const sw_sim *sim, int *count)
{
    *count = sim->run.tally_count;
    return sim->run.tallies;
}

sw_summary sw_sim_summary(const sw_sim *sim)
{
    return (sw_summary){
        .mode = sim->desc.mode->name,
        .seed = sim->desc.setup.seed,
        .ticks = sim->run.ticks,
        .status = sw_sim_status(sim),
        .hash = sw_sim_hash(sim, NULL),
        .tallies = sim->run.tallies,
        .tally_count = sim->run.tally_count,
        .players = sw_sim_player_count(sim),
    };
}

const sw_mode *sw_sim_mode(const sw_sim *sim)
{
    return sim->desc.mode;
}

void *sw_sim_state(const sw_sim *sim)
{
    return sim->state;
}

sw_arena *sw_sim_arena(const sw_sim *sim)
{
    return sim->arena;
}

sw_content *sw_sim_content(const sw_sim *sim)
{
    return sim->desc.content;
}

const sw_setup *sw_sim_setup(const sw_sim *sim)
{
    return &sim->desc.setup;
}

sw_random *sw_sim_random(sw_sim *sim)
{
    return &sim->random;
}

uint32_t sw_sim_ticks(const sw_sim *sim)
{
    return sim->run.ticks + (uint32_t)sim->rehearsal.ticks;
}

int sw_sim_player_count(const sw_sim *sim)
{
    return sim->desc.setup.players;
}

const sw_command *sw_sim_command(const sw_sim *sim, int player)
{
    SW_ASSERT(player >= 0 && player < SW_MAX_PLAYERS);
    return &sim->run.commands[player];
}

bool sw_sim_player_pressed(const sw_sim *sim, int player, uint32_t buttons)
{
    SW_ASSERT(player >= 0 && player < SW_MAX_PLAYERS);
    return (sim->run.seats[player].pressed & buttons) != 0;
}

bool sw_sim_pressed(const sw_sim *sim, uint32_t buttons)
{
    bool pressed = false;
    for (int i = 0; i < sw_sim_player_count(sim); i++) {
        pressed |= sw_sim_player_pressed(sim, i, buttons);
    }
    return pressed;
}

void *sw_sim_json(sw_sim *sim, const char *name, const sw_schema *schema, void *context,
                  sw_error *error)
{
    sw_error own = {0};
    sw_json_desc desc = {.schema = schema, .context = context, .definitions = sim->definitions};
    void *file = sw_content_load_json(sim->desc.content, sim->arena, name, desc, &own);
    if (!file) {
        sw_error_add(error, "%s", own.message);
    }
    return file;
}

sw_definitions *sw_sim_definitions(const sw_sim *sim)
{
    return sim->definitions;
}

sw_players *sw_sim_players(const sw_sim *sim)
{
    return (sw_players *)&sim->run.players;
}

bool sw_sim_has_outcome(const sw_sim *sim)
{
    return sim->run.decided;
}

const char *sw_sim_keep_text(sw_sim *sim, const char *text)
{
    return sw_names_set(sim->texts, text, sw_names_get(sim->texts, text));
}

void sw_sim_emit(sw_sim *sim, const sw_event *event)
{
    if (!event->name) {
        return;
    }
    sw_tally *tally = sw_names_get(sim->texts, event->name);
    if (!tally && sim->run.tally_count < MOST_TALLIES && !sim->rehearsal.on) {
        tally = &sim->run.tallies[sim->run.tally_count++];
        *tally = (sw_tally){sw_names_set(sim->texts, event->name, tally)};
    }
    if (tally && !sim->rehearsal.on) {
        tally->count++;
    }
    if (sim->event_count < SW_MAX_EVENTS) {
        sw_event *added = &sim->events[sim->event_count++];
        *added = *event;
        /* The rules' own string may end with a level in this very tick. */
        added->name = tally ? tally->name : event->name;
        int player = event->players ? -1 : sw_sim_player_of(sim, event->actor);
        added->players |= player >= 0 ? 1u << player : 0;
    }
}

void sw_sim_hit_stop(sw_sim *sim, int ticks)
{
    if (sw_sim_player_count(sim) == 1) {
        sim->run.frozen = sw_int_max(sim->run.frozen, ticks);
    }
}
