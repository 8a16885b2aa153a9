/* A run of a game's rules at 60 ticks a second: Commands in, Snapshots and Events out.
 *
 * The same build, content, setup and commands give the same state. So rules have no clock, no
 * rand(), no mutable globals and no order that depends on addresses, and allocate up front. */
#ifndef SWARF_SIM_H
#define SWARF_SIM_H

#include <swarf/command.h>
#include <swarf/error.h>
#include <swarf/hash.h>
#include <swarf/random.h>
#include <swarf/snapshot.h>
#include <swarf/state.h>

SW_BEGIN

typedef struct sw_sim sw_sim;

enum {
    SW_MAX_PLAYERS = 4,
    SW_NAME_SIZE = 25, /* bytes of a player's name, with its end */
    SW_MAX_FIGURES = 8,
    SW_MAX_PARAMETERS = 1024,
    SW_MAX_HASH_PARTS = 32
};

/* A number that a mode takes by name: "horde", "lives", saved progress. */
typedef struct sw_parameter {
    const char *name;
    double value;
} sw_parameter;

/* All that a run depends on besides content and commands. A replay stores it, so rules must
 * refuse values out of range. A run copies its strings. */
typedef struct sw_setup {
    uint64_t seed;
    int start;         /* the round or level to begin at; zero means the first */
    const char *level; /* content name of a level to play instead of the mode's own */
    sw_parameter parameters[SW_MAX_PARAMETERS];
    int parameter_count;
    int players; /* zero means 1 */
    /* A bit for each player, 1 << 0 for the first, who shares one screen with the others that have
     * one. Zero if each has their own, as online. */
    uint32_t sharing;
} sw_setup;

typedef enum sw_outcome {
    SW_RUNNING,
    SW_WON,
    SW_LOST
} sw_outcome;

typedef struct sw_status {
    sw_outcome outcome;
    int64_t score;
    sw_vec3 player; /* where the first is */
    int stage;      /* the present round or level: the `start` that would come back to it */
} sw_status;

/* The state's hash in named parts, so that a replay can say where two runs first differ. */
typedef struct sw_state_hash {
    struct {
        const char *name;
        sw_hash hash;
    } parts[SW_MAX_HASH_PARTS];
    int count;
} sw_state_hash;

/* A game's rules. `state` is what `create` returned. */
typedef struct sw_mode {
    const char *name;
    int version; /* raise it when a change to the code makes old commands play differently */
    /* Builds the state in sw_sim_arena(sim). Returns NULL for bad content or a bad setup. A mode
     * without it has no state of its own, and `state` is the sw_sim. */
    void *(*create)(sw_sim *sim, sw_error *error);
    /* Advances by SW_TICK, with a command for each player. It is still called after the outcome, so
     * that the dust can settle. May be NULL. */
    void (*tick)(void *state, const sw_command *commands);
    /* Writes what the player `out->player` can see, with their focus and gauges. */
    void (*snapshot)(const void *state, sw_snapshot *out);
    sw_status (*status)(const void *state); /* NULL means a run that never ends */
    /* For a game with no `description`, which cannot be saved: adds the state to `out`. The tick,
     * the random numbers and the status are there already. May be NULL. */
    void (*hash)(const void *state, sw_state_hash *out);
    /* Plays one tick for sw_sim_bot_player. It may keep `bot_size` bytes, zero at first, in
     * `memory`, and draw from `random`; it changes nothing else. May be NULL. */
    sw_command (*bot)(const void *state, void *memory, sw_random *random);
    size_t bot_size;
    /* Writes the parameters with which a later run continues from the present stage. May be NULL.
     */
    void (*progress)(const void *state, sw_setup *out);
    int max_players; /* zero means 1 */
    /* Of the state (state.h). It gives the hash, saves and the difference between two runs. */
    const sw_schema *description;
    /* Of the bot's memory, in place of `bot_size`, so that saves hold it. May be NULL. */
    const sw_schema *bot_description;
    /* Rebuilds whatever follows from the state but is not in it, after a load. May be NULL. */
    bool (*restore)(void *state, sw_error *error);
    /* The part of `tick` that carries out one player's command. An online run also calls it ahead
     * of time and then undoes it, so it may change only the state's own struct and its battle's
     * entities, and cast. NULL means that a fighter which obeys commands only looks and runs. */
    void (*steer)(void *state, int player, const sw_command *command);
} sw_mode;

typedef struct sw_sim_desc {
    const sw_mode *mode;
    sw_content *content;
    sw_setup setup;
} sw_sim_desc;

/* The events of one tick. They last until the next. */
typedef struct sw_events {
    const sw_event *items;
    int count;
} sw_events;

/* How often an event has happened in the run. */
typedef struct sw_tally {
    const char *name;
    int64_t count;
} sw_tally;

/* Something that each player has a count of, for the results: a row of their table. */
typedef struct sw_figure {
    const char *name; /* words for players: "Revives" */
    double values[SW_MAX_PLAYERS];
} sw_figure;

/* How a run stands, or stood at some tick of a replay. */
typedef struct sw_summary {
    const char *mode;
    uint64_t seed;
    uint32_t ticks;
    sw_status status;
    uint64_t hash;
    const sw_tally *tallies;
    int tally_count;
    int players; /* zero means 1 */
} sw_summary;

/* Returns a summary as one line of JSON: what --report prints. */
const char *sw_summary_json(const sw_summary *summary, sw_arena *arena);

/* Returns a parameter's value, or `fallback` if the setup lacks it. */
double sw_setup_get(const sw_setup *setup, const char *name, double fallback);

/* Reads a parameter into `value`, which keeps what it holds if the setup lacks it. Fails unless
 * that is a whole number from `min` to `max`. */
bool sw_setup_int(const sw_setup *setup, const char *name, int min, int max, int *value,
                  sw_error *error);

/* Sets a parameter, without copying `name`. Returns false if the setup is full or the value is
 * not finite. */
bool sw_setup_set(sw_setup *setup, const char *name, double value);

/* Returns the part of a state's hash with this name, adding it if it is new. */
sw_hash *sw_state_hash_part(sw_state_hash *hash, const char *name);

/* Returns the colour by which a player is known, in sRGB. The first's is orange. */
sw_color sw_player_color(int player);

/* Makes a name of anybody's text, or of NULL: whole characters of UTF-8, as many as fit, with no
 * controls, braces or bars, and no spaces round them. It may come out empty. */
void sw_player_name_clean(const char *text, char name[SW_NAME_SIZE]);

/* ---- For whoever runs a simulation ---- */

/* Starts a run. Returns NULL if the mode refuses its content or setup. */
sw_sim *sw_sim_create(sw_arena *arena, const sw_sim_desc *desc, sw_error *error);

/* Plays one tick, with a command for each player, and returns its events. The first tick's include
 * those of the mode's `create`. */
sw_events sw_sim_tick(sw_sim *sim, const sw_command *commands);

/* Returns what the mode's bot would do now for a player; nothing, if it has none. */
sw_command sw_sim_bot_for(sw_sim *sim, int player);

/* Replaces `out` with what the player `out->player` can see now. */
void sw_sim_snapshot(const sw_sim *sim, sw_snapshot *out);

/* Returns the outcome, the score and where the player is. */
sw_status sw_sim_status(const sw_sim *sim);

/* Returns the hash of the whole state, and its parts in `parts` unless that is NULL. */
uint64_t sw_sim_hash(const sw_sim *sim, sw_state_hash *parts);

/* Returns how often the event `name` has happened. */
int64_t sw_sim_count(const sw_sim *sim, const char *name);

/* Returns the tallies of all events so far, in order of first occurrence, and sets `count`. */
const sw_tally *sw_sim_tallies(const sw_sim *sim, int *count);

/* Names a player, at any time; the text is cleaned and copied. A name only shows: saves and replays
 * hold it, and the hash does not. With an empty one, or none, they are "P1" to "P4". */
void sw_sim_set_player_name(sw_sim *sim, int player, const char *name);

/* Returns a player's name, which lasts as long as the run. No rule may depend on it. */
const char *sw_sim_player_name(const sw_sim *sim, int player);

/* Returns the players' figures up to the outcome, in order of first credit, and sets `count`. */
const sw_figure *sw_sim_figures(const sw_sim *sim, int *count);

/* Returns how the run stands. */
sw_summary sw_sim_summary(const sw_sim *sim);

/* Returns the run's mode. */
const sw_mode *sw_sim_mode(const sw_sim *sim);

/* Returns what the mode's `create` returned. For tests and `progress`, not for the view. */
void *sw_sim_state(const sw_sim *sim);

/* ---- For rules ---- */

/* Returns the arena that ends with the run. */
sw_arena *sw_sim_arena(const sw_sim *sim);

/* Returns the content that the run loads from. */
sw_content *sw_sim_content(const sw_sim *sim);

/* Reads a JSON file of the run's content into its arena. SW_REF members may point at the objects in
 * it, and so may the SW_DEFINITION fields of this file and later ones. Returns NULL if it is
 * faulty, and adds to `error`, so that several files can be read before a check. */
void *sw_sim_json(sw_sim *sim, const char *name, const sw_schema *schema, void *context,
                  sw_error *error);

/* Returns the run's setup. */
const sw_setup *sw_sim_setup(const sw_sim *sim);

/* Returns the run's random numbers, which are seeded from its setup. */
sw_random *sw_sim_random(sw_sim *sim);

/* Returns how many ticks have been played. */
uint32_t sw_sim_ticks(const sw_sim *sim);

/* Returns how many players there are. They are numbered from zero. */
int sw_sim_player_count(const sw_sim *sim);

/* Returns a player's command for this tick. An empty seat, which a save may name, does nothing. */
const sw_command *sw_sim_command(const sw_sim *sim, int player);

/* Returns whether any of these buttons went down with a player's command for this tick. */
bool sw_sim_player_pressed(const sw_sim *sim, int player, uint32_t buttons);

/* Returns whether any player pressed one of them. */
bool sw_sim_pressed(const sw_sim *sim, uint32_t buttons);

/* Returns the player for whom the mode's bot is being asked. */
int sw_sim_bot_player(const sw_sim *sim);

/* Returns by how many ticks the player for whom the bot is asked is ahead of the rest of the world,
 * as one is online. In a tick it is always zero. */
int sw_sim_ticks_ahead(const sw_sim *sim);

/* Counts an event and passes it to the view. An event with no name is ignored. */
void sw_sim_emit(sw_sim *sim, const sw_event *event);

/* Adds to a player's figure of this name, which only shows. A player of -1 is nobody. */
void sw_sim_credit(sw_sim *sim, int player, const char *name, double amount);

/* Freezes the rules for the next `ticks` ticks, to give a hit weight. Presses are kept for later.
 * With several players it does nothing: one's hit must not stop the others. */
void sw_sim_hit_stop(sw_sim *sim, int ticks);

SW_END

#endif
