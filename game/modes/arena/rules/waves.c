#include "modes/arena/rules/waves.h"

enum {
    SPAWN_TICKS = 4,     /* between the enemies of a pulse */
    FEW_ENEMIES = 3,     /* with no more left, the next pulse does not wait */
    MOST_CHASERS = 1500, /* outside a horde; the rest of the budget waits */
    PLACE_TRIES = 8,
};

#define ANNOUNCE_SECONDS 2.2f
#define CLEARED_SECONDS 1.8f
#define SHORTEST_PULSE 2.0f
#define ESCORT_DELAY 1.5f /* spreads a boss's escort out, so that the boss gets the attention */
#define GATE_SPREAD 4.0f
#define NEAREST_GATE 13.0f
#define FARTHEST_AMBUSH 20.0f
#define AMBUSH_ANGLE 0.6f /* to either side of the aim: well inside the picture */
#define HORDE_CLEARING 26.0f

static const waves_file *file_of(const arena_waves *self)
{
    return self->field->tuning->waves;
}

static bool is_boss_round(const arena_waves *self)
{
    return !self->field->tuning->horde && self->round % file_of(self)->boss_every == 0;
}

strength waves_strength(const arena_waves *self)
{
    const waves_file *file = file_of(self);
    const strength *base = &self->field->tuning->difficulty->enemies;
    float past = (float)(self->round - 1);
    sw_party_scale party = sw_party_scaling(self->field->battle);
    return (strength){
        .health = base->health * (1 + file->growth.health * past) * party.health,
        .speed = base->speed * fminf(1 + file->growth.speed * past, file->top_speed),
        .damage = base->damage * (1 + file->growth.damage * past) * party.damage,
    };
}

int waves_enemies(const arena_waves *self)
{
    return sw_horde_count(self->field->chasers) + sw_store_count(self->flyers->store) +
           (spider_place_of(self->spider) != NULL);
}

static void enter(arena_waves *self, wave_phase phase)
{
    self->phase = phase;
    self->seconds = 0;
}

static int alive_of(const arena_waves *self, const wave_entry *entry)
{
    int count = entry->chaser ? sw_horde_count_of(self->field->chasers, entry->chaser) : 0;
    SW_EACH (const flyer, each, self->flyers->store) {
        count += each->kind == entry->flyer;
    }
    return count;
}

static float weight_of(const arena_waves *self, const wave_entry *entry)
{
    if (self->field->tuning->horde) {
        return entry->horde_weight;
    }
    float most = (float)entry->most * sw_party_scaling(self->field->battle).enemies;
    bool room = entry->most == 0 || (float)alive_of(self, entry) < most;
    return self->round >= entry->from_round && room ? entry->weight : 0;
}

/* Returns an enemy by the weights, or NULL if none may come now. */
static const wave_entry *pick_entry(const arena_waves *self)
{
    const wave_entry *picked = NULL;
    float total = 0;
    for (int i = 0; i < file_of(self)->enemies.count; i++) {
        const wave_entry *entry = &file_of(self)->enemies.items[i];
        float weight = weight_of(self, entry);
        total += weight;
        if (weight > 0 && sw_random_range(self->field->battle->random, 0, total) <= weight) {
            picked = entry;
        }
    }
    return picked;
}

/* Returns first each enemy that is new in this round, so that it is sure to be met. */
static const wave_entry *next_entry(arena_waves *self)
{
    while (self->debuts < file_of(self)->enemies.count) {
        const wave_entry *entry = &file_of(self)->enemies.items[self->debuts++];
        if (entry->from_round == self->round && entry->weight > 0) {
            return entry;
        }
    }
    return pick_entry(self);
}

static bool spawn(arena_waves *self, const wave_entry *entry, sw_vec3 place)
{
    bool made = entry->chaser
                    ? sw_horde_add(self->field->chasers, entry->chaser, place).id
                    : flyers_spawn(self->flyers, entry->flyer, place, waves_strength(self)).id;
    sw_battle_emit(self->field->battle, made ? entry->spawn_event : NULL, place, 0);
    return made;
}

static bool is_far_off(const arena_waves *self, sw_vec3 place, float distance)
{
    const arena_player *nearest = players_nearest(self->players, place);
    return sw_vec3_ground_distance(place, nearest->body.motor.position) > distance;
}

static sw_vec3 horde_place(const arena_waves *self)
{
    const arena_field *field = self->field;
    sw_vec3 place = {0};
    for (int i = 0; i < PLACE_TRIES; i++) {
        place.x = sw_random_range(field->battle->random, field->bounds.min.x, field->bounds.max.x);
        place.z = sw_random_range(field->battle->random, field->bounds.min.z, field->bounds.max.z);
        if (is_far_off(self, place, HORDE_CLEARING) && sw_swarm_is_free(field->ground, place)) {
            break;
        }
    }
    return place;
}

static void refill_horde(arena_waves *self)
{
    for (int i = sw_horde_count(self->field->chasers); i < self->field->tuning->horde; i++) {
        const wave_entry *entry = pick_entry(self);
        if (!entry || !spawn(self, entry, horde_place(self))) {
            return;
        }
    }
}

/* Returns what is special about the round, or NULL. */
static const char *headline_of(const arena_waves *self)
{
    if (is_boss_round(self)) {
        return self->field->tuning->enemies->spider.title;
    }
    for (int i = 0; i < file_of(self)->enemies.count && !self->field->tuning->horde; i++) {
        const wave_entry *entry = &file_of(self)->enemies.items[i];
        if (entry->from_round == self->round && entry->headline) {
            return entry->headline;
        }
    }
    return NULL;
}

void waves_begin(arena_waves *self, int round)
{
    sw_battle *battle = self->field->battle;
    const sw_pickup_kinds *supplies = &self->field->tuning->player->pickups;
    *self = (arena_waves){self->field, self->players, self->flyers, self->spider, round};
    strength might = waves_strength(self);
    sw_horde_set_strength(self->field->chasers, might.health, might.speed);
    sw_horde_set_damage(self->field->chasers, might.damage);
    sw_sim_emit(battle->sim, &(sw_event){"round", self->players->all[0].body.motor.position,
                                         .value = (float)round, .text = headline_of(self)});
    refill_horde(self);
    if (round > 1 && supplies->count > 0 &&
        sw_model_next_entity(battle->level, "pickup_spawn", NULL)) {
        sw_vec3 cache = sw_battle_random_place(battle, "pickup_spawn");
        sw_pickup_place(battle, &supplies->items[sw_random_index(battle->random, supplies->count)],
                        cache);
    }
}

/* Returns a place where one of the players is looking, or any if that is at a wall. */
static sw_vec3 place_in_view(const arena_waves *self)
{
    const arena_field *field = self->field;
    sw_random *random = field->battle->random;
    const sw_fighter *drawn =
        &self->players->all[sw_random_index(random, self->players->count)].body;
    const sw_fighter *player = &players_nearest(self->players, drawn->motor.position)->body;
    for (int i = 0; i < PLACE_TRIES; i++) {
        float yaw = player->yaw + sw_random_range(random, -AMBUSH_ANGLE, AMBUSH_ANGLE);
        float distance = sw_random_range(random, NEAREST_GATE, FARTHEST_AMBUSH);
        sw_vec3 place = sw_vec3_along(player->motor.position, sw_vec3_forward(yaw, 0), distance);
        if (sw_swarm_is_reachable(field->ground, place)) {
            return sw_swarm_nearest_free(field->ground, place);
        }
    }
    return sw_horde_random_place(field->chasers, player->motor.position, NEAREST_GATE,
                                 FARTHEST_AMBUSH);
}

/* What rises out of the ground is near, so it does so in view. After a round's first pulse, half of
 * each marches in from the level's edge instead, on any side. */
static void release_pulse(arena_waves *self)
{
    const waves_file *file = file_of(self);
    sw_battle *battle = self->field->battle;
    self->gates[0] = place_in_view(self);
    self->gates[1] = place_in_view(self);
    if (self->pulses > 0 && sw_model_next_entity(battle->level, "enemy_spawn", NULL)) {
        sw_vec3 gate = sw_battle_random_place(battle, "enemy_spawn");
        self->gates[1] = is_far_off(self, gate, NEAREST_GATE) ? gate : self->gates[1];
    }
    float budget = (file->budget + file->budget_growth * (float)(self->round - 1)) *
                   self->field->tuning->difficulty->budget *
                   (is_boss_round(self) ? file->boss_budget : 1);
    budget *= sw_party_scaling(battle).enemies;
    self->purse += budget * file->pulses.items[self->pulses++];
    self->seconds = 0;
}

static void spend(arena_waves *self)
{
    const wave_entry *entry = next_entry(self);
    if (!entry) {
        self->purse = waves_enemies(self) > 0 ? self->purse : 0;
        return;
    }
    sw_vec3 gate = self->gates[self->second_gate];
    self->second_gate = !self->second_gate;
    if (spawn(self, entry, sw_horde_random_place(self->field->chasers, gate, 0, GATE_SPREAD))) {
        self->purse -= entry->cost;
    }
}

/* Returns whether the round is over. */
static bool fight(arena_waves *self)
{
    const waves_file *file = file_of(self);
    if (self->field->tuning->horde) {
        return self->seconds > file->horde_round_seconds;
    }
    bool boss = spider_place_of(self->spider) != NULL;
    bool more = self->pulses < file->pulses.count;
    bool lull = !boss && waves_enemies(self) <= FEW_ENEMIES && self->seconds > SHORTEST_PULSE;
    bool due = self->seconds > file->pulse_seconds * (boss ? ESCORT_DELAY : 1);
    if (more && (self->pulses == 0 || due || lull)) {
        release_pulse(self);
    }
    uint32_t gap = (uint32_t)ceilf(SPAWN_TICKS / sw_party_scaling(self->field->battle).enemies);
    if (self->purse > 0 && sw_sim_ticks(self->field->battle->sim) % gap == 0 &&
        sw_horde_count(self->field->chasers) < MOST_CHASERS) {
        spend(self);
    }
    return !more && self->purse <= 0 && waves_enemies(self) == 0;
}

void waves_tick(arena_waves *self)
{
    self->seconds += SW_TICK;
    refill_horde(self);
    if (!players_alive(self->players)) {
        return;
    }
    if (self->phase == WAVE_ANNOUNCED && self->seconds > ANNOUNCE_SECONDS) {
        enter(self, WAVE_FIGHT);
        if (is_boss_round(self)) {
            sw_party_scale party = sw_party_scaling(self->field->battle);
            strength might = waves_strength(self);
            might.health *= party.boss_health / party.health;
            spider_spawn(self->spider, place_in_view(self), might);
        }
    } else if (self->phase == WAVE_FIGHT && fight(self)) {
        enter(self, WAVE_CLEARED);
        players_repair(self->players, file_of(self)->repair);
        sw_battle_emit(self->field->battle,
                       self->field->tuning->horde ? "round.held" : "round.clear",
                       self->players->all[0].body.motor.position, (float)self->round);
    } else if (self->phase == WAVE_CLEARED && self->seconds > CLEARED_SECONDS) {
        enter(self, WAVE_CHOOSING);
        players_repair(self->players, 0);
        players_offer(self->players);
    } else if (self->phase == WAVE_CHOOSING) {
        waves_begin(self, self->round + 1);
    }
}
