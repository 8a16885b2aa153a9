#include <swarf/director.h>

#include "sim/world/visit.h"

#define MIDDLING 0.5f
#define DEFAULT_HOLD 6.0f
#define DEFAULT_PATIENCE 8.0f
#define DEFAULT_MEMORY 20.0f
#define LABEL_HEIGHT 2.2f

static const sw_field rules_fields[] = {
    SW_FIELD(sw_token_rules, count, SW_VEC2, .max = SW_MAX_TOKENS, .required = true),
    SW_FIELD(sw_token_rules, cooldown, SW_VEC2, .max = 600, .required = true),
    SW_FIELD(sw_token_rules, longest_hold, SW_FLOAT, .max = 600),
};
const sw_schema sw_token_rules_schema = {SW_FIELDS(sw_token_rules, rules_fields)};

/* The component of an entity that the director knows: an extra in its film. */
typedef struct extra {
    uint32_t kinds;
    int kind;     /* of the token that it holds */
    float waited; /* seconds for which it has qualified without one */
    float rested; /* seconds since it gave one back */
    bool committed;
    sw_entity claim;
} extra;
SW_DESCRIBE(extra, kinds, SW_WITHIN(kind, SW_NO_TOKEN, SW_MAX_TOKEN_KINDS - 1), waited, rested,
            committed, claim);

typedef struct token {
    sw_entity holder;
    float seconds; /* for which it has been held, or must still rest */
} token;
SW_DESCRIBE(token, holder, seconds);

/* The tokens of one kind. */
typedef struct supply {
    token tokens[SW_MAX_TOKENS];
    int count;
} supply;
SW_DESCRIBE(supply, SW_COUNTED(SW_PART(tokens, token), count), count);

struct sw_director {
    sw_director_desc desc;
    sw_store *extras;
    float performance;
    supply supplies[SW_MAX_TOKEN_KINDS];
};
SW_DESCRIBE_ENGINE(sw_director, NULL, SW_FIXED(desc), extras, SW_WITHIN(performance, 0, 1),
                   SW_ARRAY_OF(SW_PART(supplies, supply)));

static float by_performance(const sw_director *director, sw_vec2 range)
{
    return glm_lerp(range.x, range.y, director->performance);
}

static void adjust_count(sw_director *director, int kind)
{
    int wanted = sw_int_clamp(
        (int)lroundf(by_performance(director, director->desc.kinds[kind].count)), 0, SW_MAX_TOKENS);
    token *tokens = director->supplies[kind].tokens;
    int *count = &director->supplies[kind].count;
    for (int i = *count - 1; i >= 0 && *count > wanted; i--) {
        if (!tokens[i].holder.id) {
            tokens[i] = tokens[--*count];
        }
    }
    /* A new token rests first, so that a fight does not open with everyone at once. */
    for (; *count < wanted; ++*count) {
        tokens[*count] =
            (token){.seconds = by_performance(director, director->desc.kinds[kind].cooldown) *
                               (float)*count / (float)wanted};
    }
}

sw_director *sw_director_create(sw_arena *arena, const sw_director_desc *desc)
{
    sw_director *director = SW_NEW(arena, sw_director);
    director->desc = *desc;
    director->desc.patience = sw_float_or(desc->patience, DEFAULT_PATIENCE);
    director->desc.memory = sw_float_or(desc->memory, DEFAULT_MEMORY);
    director->extras = SW_STORE(desc->world, extra);
    sw_director_reset(director);
    return director;
}

void sw_director_reset(sw_director *director)
{
    SW_EACH (extra, each, director->extras) {
        sw_store_remove(director->extras, sw_store_owner(director->extras, each));
    }
    director->performance = MIDDLING;
    for (int kind = 0; kind < SW_MAX_TOKEN_KINDS; kind++) {
        director->supplies[kind].count = 0;
        adjust_count(director, kind);
    }
}

static extra *extra_of(const sw_director *director, sw_entity entity)
{
    return sw_world_alive(director->desc.world, entity) ? sw_store_get(director->extras, entity)
                                                        : NULL;
}

static void take_back(sw_director *director, int kind, token *held)
{
    extra *holder = extra_of(director, held->holder);
    if (holder) {
        *holder = (extra){.kinds = holder->kinds, .kind = SW_NO_TOKEN};
    }
    *held = (token){.seconds = by_performance(director, director->desc.kinds[kind].cooldown)};
}

static void hand_over(sw_director *director, int kind, token *spare, extra *to)
{
    *spare = (token){.holder = sw_store_owner(director->extras, to)};
    /* One that has waited its turn out is not robbed of it. */
    *to = (extra){
        .kinds = to->kinds, .kind = kind, .committed = to->waited > director->desc.patience};
}

static bool wants(const extra *self, int kind)
{
    return self->kind == SW_NO_TOKEN && (self->kinds >> kind & 1);
}

static extra *longest_waiting(const sw_director *director, int kind, const extra *except)
{
    extra *longest = NULL;
    SW_EACH (extra, each, director->extras) {
        if (each != except && wants(each, kind) && (!longest || each->waited > longest->waited)) {
            longest = each;
        }
    }
    return longest;
}

static extra *next_holder(sw_director *director, int kind)
{
    extra *picked = longest_waiting(director, kind, NULL);
    if (!picked || picked->waited > director->desc.patience) {
        return picked;
    }
    int seen = 0;
    SW_EACH (extra, each, director->extras) {
        if (wants(each, kind) && sw_random_index(director->desc.random, ++seen) == 0) {
            picked = each;
        }
    }
    return picked;
}

static void tick_token(sw_director *director, int kind, token *self)
{
    if (self->holder.id) {
        self->seconds += SW_TICK;
        if (!extra_of(director, self->holder) ||
            self->seconds > sw_float_or(director->desc.kinds[kind].longest_hold, DEFAULT_HOLD)) {
            take_back(director, kind, self);
        }
        return;
    }
    self->seconds = fmaxf(self->seconds - SW_TICK, 0);
    extra *next = self->seconds == 0 ? next_holder(director, kind) : NULL;
    if (next) {
        hand_over(director, kind, self, next);
    }
}

void sw_director_tick(sw_director *director)
{
    sw_director_note(director,
                     (MIDDLING - director->performance) * SW_TICK / director->desc.memory);
    SW_EACH (extra, each, director->extras) {
        each->waited += each->kinds && each->kind == SW_NO_TOKEN ? SW_TICK : 0;
        each->rested += SW_TICK;
    }
    for (int kind = 0; kind < SW_MAX_TOKEN_KINDS; kind++) {
        adjust_count(director, kind);
        for (int i = 0; i < director->supplies[kind].count; i++) {
            tick_token(director, kind, &director->supplies[kind].tokens[i]);
        }
    }
}

int sw_director_token(const sw_director *director, sw_entity entity)
{
    const extra *self = extra_of(director, entity);
    return self ? self->kind : SW_NO_TOKEN;
}

void sw_director_release(sw_director *director, sw_entity entity)
{
    int kind = sw_director_token(director, entity);
    for (int i = 0; kind != SW_NO_TOKEN && i < director->supplies[kind].count; i++) {
        if (director->supplies[kind].tokens[i].holder.id == entity.id) {
            take_back(director, kind, &director->supplies[kind].tokens[i]);
        }
    }
}

void sw_director_qualify(sw_director *director, sw_entity entity, uint32_t kinds)
{
    extra *self = extra_of(director, entity);
    if (!self) {
        if (sw_world_alive(director->desc.world, entity)) {
            *(extra *)sw_store_add(director->extras, entity) =
                (extra){.kinds = kinds, .kind = SW_NO_TOKEN, .rested = director->desc.patience};
        }
        return;
    }
    self->kinds = kinds;
    if (self->kind != SW_NO_TOKEN && !(kinds >> self->kind & 1)) {
        sw_director_release(director, entity);
    }
}

void sw_director_commit(sw_director *director, sw_entity entity)
{
    if (sw_director_token(director, entity) != SW_NO_TOKEN) {
        extra_of(director, entity)->committed = true;
    }
}

/* Returns a token that nobody holds or, if `may_rob`, one whose holder has not committed. */
static token *find_spare(sw_director *director, int kind, bool may_rob)
{
    token *loose = NULL;
    for (int i = 0; i < director->supplies[kind].count; i++) {
        token *each = &director->supplies[kind].tokens[i];
        const extra *holder = extra_of(director, each->holder);
        if (!holder) {
            return each;
        }
        loose = may_rob && !holder->committed ? each : loose;
    }
    return loose;
}

bool sw_director_provoke(sw_director *director, sw_entity entity, int kind)
{
    SW_ASSERT(kind >= 0 && kind < SW_MAX_TOKEN_KINDS);
    extra *self = extra_of(director, entity);
    if (!self || !wants(self, kind)) {
        return self && self->kind == kind;
    }
    const extra *first = longest_waiting(director, kind, self);
    bool had_turn = first && first->waited - director->desc.patience > self->rested;
    token *spare = find_spare(director, kind, true);
    if (!spare || had_turn ||
        self->rested < by_performance(director, director->desc.kinds[kind].cooldown)) {
        return false;
    }
    take_back(director, kind, spare);
    hand_over(director, kind, spare, self);
    self->committed = true;
    return true;
}

sw_entity sw_director_pass(sw_director *director, sw_entity entity, int kind)
{
    SW_ASSERT(kind >= 0 && kind < SW_MAX_TOKEN_KINDS);
    if (sw_director_token(director, entity) == kind) {
        sw_director_release(director, entity);
    }
    extra *next = longest_waiting(director, kind, extra_of(director, entity));
    token *spare = find_spare(director, kind, false);
    if (!next || !spare) {
        return (sw_entity){0};
    }
    hand_over(director, kind, spare, next);
    return spare->holder;
}

sw_entity sw_director_claimant(const sw_director *director, sw_entity thing)
{
    SW_EACH (const extra, each, director->extras) {
        if (thing.id && each->claim.id == thing.id) {
            return sw_store_owner(director->extras, each);
        }
    }
    return (sw_entity){0};
}

bool sw_director_claim(sw_director *director, sw_entity holder, sw_entity thing)
{
    sw_entity claimant = sw_director_claimant(director, thing);
    if (sw_director_token(director, holder) == SW_NO_TOKEN ||
        (claimant.id && claimant.id != holder.id)) {
        return false;
    }
    extra_of(director, holder)->claim = thing;
    return true;
}

void sw_director_note(sw_director *director, float change)
{
    director->performance = glm_clamp(director->performance + change, 0, 1);
}

float sw_director_performance(const sw_director *director)
{
    return director->performance;
}

int sw_director_token_count(const sw_director *director, int kind)
{
    SW_ASSERT(kind >= 0 && kind < SW_MAX_TOKEN_KINDS);
    return director->supplies[kind].count;
}

void sw_director_debug(const sw_director *director, const char *const *names, sw_snapshot *out)
{
    SW_EACH (const extra, each, director->extras) {
        if (each->kind != SW_NO_TOKEN) {
            const sw_transform *place =
                sw_world_transform(director->desc.world, sw_store_owner(director->extras, each));
            sw_snapshot_add_label(out, sw_vec3_raise(place->position, LABEL_HEIGHT),
                                  names[each->kind]);
        }
    }
}
