#include <swarf/sim.h>

#include <swarf/names.h>

/* Event names past this many are shown but not counted. */
enum {
    MOST_TALLIES = 512,
    TALLY_BYTES = 256 /* for a name and its place in the table */
};

/* Keeps the bot's random numbers apart from the rules', so a replay needs no bot. */
#define BOT_SEED 0xb07b07b07u

struct sw_sim {
    sw_arena *arena;
    sw_sim_desc desc;
    void *state;
    sw_random random;
    uint32_t ticks;

    uint32_t held, pressed;
    int frozen;            /* ticks of hit-stop to come */
    uint32_t kept_presses; /* made while frozen */
    uint8_t kept_choice;

    void *bot_memory;
    sw_random bot_random;

    sw_event events[SW_MAX_EVENTS];
    int event_count;
    sw_names *tally_of;
    sw_tally tallies[MOST_TALLIES];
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
    if (index < 0) {
        SW_ASSERT(hash->count < SW_MAX_HASH_PARTS);
        index = hash->count++;
        hash->parts[index].name = name;
        hash->parts[index].hash = (sw_hash){0};
    }
    return &hash->parts[index].hash;
}

sw_sim *sw_sim_create(sw_arena *arena, const sw_sim_desc *desc, sw_error *error)
{
    sw_sim *sim = SW_NEW(arena, sw_sim);
    sim->arena = arena;
    sim->desc = *desc;
    sw_setup *setup = &sim->desc.setup;
    setup->level = setup->level ? sw_arena_text(arena, setup->level) : NULL;
    for (int i = 0; i < setup->parameter_count; i++) {
        setup->parameters[i].name = sw_arena_text(arena, setup->parameters[i].name);
    }
    sim->random = sw_random_seed(desc->setup.seed);
    sim->bot_random = sw_random_seed(desc->setup.seed ^ BOT_SEED);
    sim->bot_memory = sw_arena_allocate(arena, 1, desc->mode->bot_size);
    sim->tally_of = sw_names_create(sw_arena_create_reserved(arena, MOST_TALLIES * TALLY_BYTES));
    sim->state = desc->mode->create(sim, error);
    return sim->state ? sim : NULL;
}

sw_events sw_sim_tick(sw_sim *sim, const sw_command *command)
{
    if (sim->ticks > 0) {
        sim->event_count = 0;
    }
    sim->kept_presses |= command->buttons & ~sim->held;
    sim->kept_choice = command->choice ? command->choice : sim->kept_choice;
    sim->held = command->buttons;
    if (sim->frozen > 0) {
        sim->frozen--;
    } else {
        sw_command whole = *command;
        whole.buttons |= sim->kept_presses;
        whole.choice = sim->kept_choice;
        sim->pressed = sim->kept_presses;
        sim->kept_presses = 0;
        sim->kept_choice = 0;
        sim->desc.mode->tick(sim->state, &whole);
    }
    sim->ticks++;
    return (sw_events){sim->events, sim->event_count};
}

sw_command sw_sim_bot(sw_sim *sim)
{
    const sw_mode *mode = sim->desc.mode;
    return mode->bot ? mode->bot(sim->state, sim->bot_memory, &sim->bot_random) : (sw_command){0};
}

void sw_sim_snapshot(const sw_sim *sim, sw_snapshot *out)
{
    sw_snapshot_clear(out);
    out->tick = sim->ticks;
    sim->desc.mode->snapshot(sim->state, out);
    /* A crowd that the rules hold still must not be drawn sliding. */
    for (int i = 0; sim->frozen > 0 && i < out->member_count; i++) {
        out->members[i].velocity = glms_vec3_zero();
    }
}

sw_status sw_sim_status(const sw_sim *sim)
{
    return sim->desc.mode->status ? sim->desc.mode->status(sim->state) : (sw_status){0};
}

uint64_t sw_sim_hash(const sw_sim *sim, sw_state_hash *parts)
{
    sw_state_hash all = {0};
    sw_status status = sw_sim_status(sim);
    sw_hash_bytes(sw_state_hash_part(&all, "random"), &sim->random.state, sizeof sim->random.state);
    SW_HASH(sw_state_hash_part(&all, "run"), sim->ticks, sim->held, sim->frozen, sim->kept_presses,
            sim->kept_choice, status.outcome, (double)status.score, SW_XYZ(status.player),
            status.stage);
    if (sim->desc.mode->hash) {
        sim->desc.mode->hash(sim->state, &all);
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
    const sw_tally *tally = sw_names_get(sim->tally_of, name);
    return tally ? tally->count : 0;
}

const sw_tally *sw_sim_tallies(const sw_sim *sim, int *count)
{
    *count = sw_names_count(sim->tally_of);
    return sim->tallies;
}

sw_summary sw_sim_summary(const sw_sim *sim)
{
    return (sw_summary){
        .mode = sim->desc.mode->name,
        .seed = sim->desc.setup.seed,
        .ticks = sim->ticks,
        .status = sw_sim_status(sim),
        .hash = sw_sim_hash(sim, NULL),
        .tallies = sim->tallies,
        .tally_count = sw_names_count(sim->tally_of),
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
    return sim->ticks;
}

bool sw_sim_pressed(const sw_sim *sim, uint32_t buttons)
{
    return (sim->pressed & buttons) != 0;
}

void sw_sim_emit(sw_sim *sim, const sw_event *event)
{
    if (!event->name) {
        return;
    }
    sw_tally *tally = sw_names_get(sim->tally_of, event->name);
    if (!tally && sw_names_count(sim->tally_of) < MOST_TALLIES) {
        tally = &sim->tallies[sw_names_count(sim->tally_of)];
        tally->name = sw_names_set(sim->tally_of, event->name, tally);
    }
    if (tally) {
        tally->count++;
    }
    if (sim->event_count < SW_MAX_EVENTS) {
        sw_event *added = &sim->events[sim->event_count++];
        *added = *event;
        /* The rules' own string may end with a level in this very tick. */
        added->name = tally ? tally->name : event->name;
    }
}

void sw_sim_hit_stop(sw_sim *sim, int ticks)
{
    sim->frozen = sw_int_max(sim->frozen, ticks);
}
