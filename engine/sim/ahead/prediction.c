#include "sim/ahead/prediction.h"

#include "sim/ahead/rehearsal.h"

enum {
    MOST_EARLY = 256,
    SLIP_TICKS = 4, /* by which an event may come sooner or later and still be the same one */
    BINS = 400
};

#define BIN_WIDTH 0.005f
#define EASING_SECONDS 0.1f
#define FARTHEST_EASED 4.0f /* a longer slide would look worse than a jump */
#define SAME_PLACE 1.5f     /* for two events that are about nobody to be the same one */
#define BOT_SEED 0x9ae57u

/* An event that has been shown before its tick. */
typedef struct early_event {
    uint32_t kind; /* its name and its actor */
    uint32_t due;
    sw_vec3 position;
    bool met; /* again, in the present rehearsal */
} early_event;

/* Where the player was after one of their Commands. */
typedef struct standing {
    uint32_t command; /* its number, from 1 */
    uint32_t cut;     /* zero if they had no body */
    sw_motor motor;
} standing;

struct sw_prediction {
    sw_sim *sim;
    int player;
    void *bot_memory;
    sw_random bot_random;
    bool bot_seeded;

    standing last;  /* after the newest Command that has been shown */
    uint32_t ticks; /* that the run had played by then */
    sw_vec3 error;  /* from where they are expected to be to where they are shown */
    uint32_t bins[BINS];
    sw_corrections corrections;

    early_event early[MOST_EARLY];
    int early_count;
    sw_event events[SW_MAX_EVENTS];
    int event_count;
};

sw_prediction *sw_prediction_create(sw_arena *arena, sw_sim *sim)
{
    const sw_mode *mode = sw_sim_mode(sim);
    size_t bot_size = mode->bot_description ? mode->bot_description->size : mode->bot_size;
    sw_prediction *self = SW_NEW(arena, sw_prediction);
    self->sim = sim;
    self->bot_memory = sw_arena_allocate(arena, 1, bot_size);
    return self;
}

/* ---- Events ---- */

static uint32_t kind_of(const sw_event *event)
{
    return sw_actor_id(event->actor, event->name, 0);
}

/* Returns the record of an event of the tick `due`, if it has been shown and not yet met. */
static early_event *find_early(sw_prediction *self, const sw_event *event, uint32_t due)
{
    uint32_t kind = self->early_count > 0 ? kind_of(event) : 0;
    for (early_event *each = self->early; each < self->early + self->early_count; each++) {
        bool near =
            event->actor || glms_vec3_distance(each->position, event->position) < SAME_PLACE;
        if (each->kind == kind && !each->met && near && each->due + SLIP_TICKS >= due &&
            each->due <= due + SLIP_TICKS) {
            return each;
        }
    }
    return NULL;
}

/* Only a new Command gives events. What a second guess adds to an old one waits for its tick. */
static void note_events(sw_prediction *self, sw_events events, bool is_new)
{
    uint32_t due = sw_sim_ticks(self->sim);
    for (const sw_event *event = events.items; event < events.items + events.count; event++) {
        early_event *early = find_early(self, event, due);
        if (!early && is_new && self->early_count < MOST_EARLY) {
            early = &self->early[self->early_count++];
            self->events[self->event_count++] = *event;
        }
        if (early) {
            *early = (early_event){kind_of(event), due, event->position, .met = true};
        }
    }
}

/* Drops the records of what has been confirmed, and of wrong guesses whose time has passed. */
static void sweep_early(sw_prediction *self, bool confirming)
{
    int kept = 0;
    for (const early_event *each = self->early; each < self->early + self->early_count; each++) {
        if (!(each->met && confirming) && each->due + SLIP_TICKS > sw_sim_ticks(self->sim)) {
            self->early[kept] = *each;
            self->early[kept++].met = false;
        }
    }
    self->early_count = kept;
}

sw_events sw_prediction_confirm(sw_prediction *self, sw_events events)
{
    uint32_t own = 1u << self->player;
    int count = 0;
    for (const sw_event *event = events.items; event < events.items + events.count; event++) {
        bool anothers = event->players && !(event->players & own);
        early_event *early = anothers ? NULL : find_early(self, event, sw_sim_ticks(self->sim));
        if (early) {
            early->met = true;
        } else {
            self->events[count++] = *event;
        }
    }
    sweep_early(self, true);
    return (sw_events){self->events, count};
}

/* ---- Corrections ---- */

static standing standing_of(const sw_fighter *body, uint32_t command)
{
    return body ? (standing){command, body->entity.id + body->cuts, body->motor}
                : (standing){command};
}

/* Takes in where the player is now found to be, after the Command that they were last shown at. */
static void correct(sw_prediction *self, const standing *now)
{
    const sw_motor *was = &self->last.motor;
    if (!now->cut || now->cut != self->last.cut) {
        return;
    }
    sw_vec3 change = glms_vec3_sub(now->motor.position, was->position);
    /* A lift is shown late with the rest of the world, and whoever rides it must stay on it. */
    if (was->ground.id && was->ground.id == now->motor.ground.id) {
        change = glms_vec3_sub(change, glms_vec3_sub(now->motor.ground_transform.position,
                                                     was->ground_transform.position));
    }
    float metres = glms_vec3_norm(change);
    self->error = glms_vec3_sub(self->error, change);
    self->bins[(int)fminf(metres / BIN_WIDTH, BINS - 1)]++;
    self->corrections.count++;
    self->corrections.largest = fmaxf(self->corrections.largest, metres);
}

sw_corrections sw_prediction_corrections(const sw_prediction *self)
{
    sw_corrections result = self->corrections;
    uint32_t above = result.count;
    int bin = 0;
    for (; above > result.count / 20; bin++) {
        above -= self->bins[bin];
    }
    result.p95 = bin < BINS ? fminf((float)bin * BIN_WIDTH, result.largest) : result.largest;
    return result;
}

/* ---- Rehearsing ---- */

/* Puts the player where the screen has them. */
static void add_error(const sw_prediction *self)
{
    sw_fighter *body = sw_sim_rehearsal(self->sim)->body;
    if (body) {
        body->motor.position = glms_vec3_add(body->motor.position, self->error);
    }
}

sw_command sw_prediction_command(sw_prediction *self, const sw_unconfirmed *unconfirmed,
                                 const sw_command *given)
{
    sw_sim *sim = self->sim;
    if (given && !given->buttons) {
        return *given;
    }
    sw_rehearsal_begin(sim, unconfirmed->player);
    for (int i = 0; i < sw_int_min(unconfirmed->count, SW_MOST_AHEAD); i++) {
        sw_rehearsal_step(sim, &unconfirmed->commands[i]);
    }
    add_error(self);
    if (!given && !self->bot_seeded) {
        self->bot_seeded = true;
        uint64_t seat = (uint64_t)unconfirmed->player << 48;
        self->bot_random = sw_random_seed((sw_sim_setup(sim)->seed ^ BOT_SEED) + seat);
    }
    sw_command command =
        given ? *given
              : sw_sim_ask_bot(sim, unconfirmed->player, self->bot_memory, &self->bot_random);
    if (unconfirmed->count > 0) {
        sw_sim_rehearsal(sim)->aiming = &command;
        sw_rehearsal_step(sim, &command);
    }
    sw_rehearsal_end(sim);
    return command;
}

static void rehearse_to_show(sw_prediction *self, const sw_unconfirmed *unconfirmed)
{
    const sw_rehearsal *rehearsal = sw_sim_rehearsal(self->sim);
    standing now = standing_of(rehearsal->body, unconfirmed->made - (uint32_t)unconfirmed->count);
    for (int i = 0;; i++) {
        if (now.command == self->last.command) {
            correct(self, &now);
        }
        if (i == sw_int_min(unconfirmed->count, SW_MOST_AHEAD)) {
            break;
        }
        sw_events events = sw_rehearsal_step(self->sim, &unconfirmed->commands[i]);
        now = standing_of(rehearsal->body, now.command + 1);
        note_events(self, events, now.command > self->last.command);
    }
    bool cut = now.cut != self->last.cut || glms_vec3_norm(self->error) > FARTHEST_EASED;
    float kept = cut ? 0 : 1 - sw_lag_share(SW_TICK, EASING_SECONDS);
    self->error = glms_vec3_scale(self->error, kept);
    self->last = now;
}

sw_events sw_prediction_show(sw_prediction *self, const sw_unconfirmed *unconfirmed,
                             sw_snapshot *out)
{
    sw_sim *sim = self->sim;
    bool stalled = self->ticks == sw_sim_ticks(sim);
    self->ticks = sw_sim_ticks(sim);
    self->player = unconfirmed->player;
    self->event_count = 0;
    sw_rehearsal_begin(sim, unconfirmed->player);
    rehearse_to_show(self, unconfirmed);
    if (out) {
        add_error(self);
        sw_sim_rehearsal(sim)->ticks = 0; /* the rest of the world has not gone on */
        out->player = unconfirmed->player;
        sw_sim_snapshot(sim, out);
        /* A crowd that waits for a tick must not be drawn sliding. */
        for (int i = 0; stalled && i < out->member_count; i++) {
            out->members[i].velocity = glms_vec3_zero();
        }
    }
    sw_rehearsal_end(sim);
    sweep_early(self, false);
    return (sw_events){self->events, self->event_count};
}
