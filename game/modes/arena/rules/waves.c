#include "modes/arena/rules/game.h"

enum {
    SPAWN_TICKS = 4,     /* between the enemies of a pulse */
    FEW_ENEMIES = 3,     /* with no more left, the next pulse does not wait */
    MOST_CHASERS = 1500, /* outside a horde; the rest of the budget waits */
    PLACE_TRIES = 8,
};

#define ANNOUNCE_SECONDS 2.2f
#define CLEARED_SECONDS 1.8f
#define SHORTEST_PULSE 2.0f
#define GATE_SPREAD 4.0f
#define NEAREST_GATE 13.0f
#define FARTHEST_AMBUSH 20.0f
#define AMBUSH_ANGLE 0.6f /* to either side of the aim: well inside the picture */
#define HORDE_CLEARING 26.0f

static float budget_of(const arena_game *game)
{
    const waves_file *file = game->tuning.waves;
    bool boss = game->waves.round % file->boss_every == 0;
    return (file->budget + file->budget_growth * (float)(game->waves.round - 1)) *
           game->difficulty->budget * (boss ? file->boss_budget : 1);
}

static void enter(arena_waves *waves, wave_phase phase)
{
    waves->phase = phase;
    waves->seconds = 0;
}

static int alive_of(const arena_game *game, const wave_entry *entry)
{
    if (entry->chaser) {
        return game->chasers.alive[entry->chaser - game->tuning.enemies->chasers.items];
    }
    int count = 0;
    SW_EACH (const flyer, each, game->flyers) {
        count += each->kind == entry->flyer;
    }
    return count;
}

static float weight_of(const arena_game *game, const wave_entry *entry)
{
    if (game->horde) {
        return entry->horde_weight;
    }
    bool room = entry->most == 0 || alive_of(game, entry) < entry->most;
    return game->waves.round >= entry->from_round && room ? entry->weight : 0;
}

/* Returns an enemy by the weights, or NULL if none may come now. */
static const wave_entry *pick_entry(arena_game *game)
{
    const waves_file *file = game->tuning.waves;
    const wave_entry *picked = NULL;
    float total = 0;
    for (int i = 0; i < file->enemies.count; i++) {
        float weight = weight_of(game, &file->enemies.items[i]);
        total += weight;
        if (weight > 0 && sw_random_range(game->fight.random, 0, total) <= weight) {
            picked = &file->enemies.items[i];
        }
    }
    return picked;
}

/* Returns the next enemy that is new in this round, so that each is sure to be met. */
static const wave_entry *next_debut(arena_game *game)
{
    const waves_file *file = game->tuning.waves;
    while (game->waves.debuts < file->enemies.count) {
        const wave_entry *entry = &file->enemies.items[game->waves.debuts++];
        if (entry->from_round == game->waves.round && entry->weight > 0) {
            return entry;
        }
    }
    return NULL;
}

static bool spawn(arena_game *game, const wave_entry *entry, sw_vec3 place)
{
    bool made = entry->chaser ? chasers_spawn(game, entry->chaser, place).id
                              : flyers_spawn(game, entry->flyer, place).id;
    if (made) {
        sw_battle_emit(&game->fight, entry->spawn_event, place, 0);
    }
    return made;
}

static sw_vec3 horde_place(arena_game *game)
{
    sw_aabb bounds = game->field.bounds;
    sw_vec3 place = {0};
    for (int i = 0; i < PLACE_TRIES; i++) {
        place.x = sw_random_range(game->fight.random, bounds.min.x, bounds.max.x);
        place.z = sw_random_range(game->fight.random, bounds.min.z, bounds.max.z);
        if (sw_vec3_ground_distance(place, game->player.motor.position) > HORDE_CLEARING &&
            sw_swarm_is_free(game->field.swarm, place)) {
            break;
        }
    }
    return place;
}

static void refill_horde(arena_game *game)
{
    for (int missing = game->horde - chasers_alive(game); missing > 0; missing--) {
        const wave_entry *entry = pick_entry(game);
        if (!entry || !spawn(game, entry, horde_place(game))) {
            return;
        }
    }
}

/* Returns what is special about the round, or NULL. */
static const char *headline_of(const arena_game *game)
{
    const waves_file *file = game->tuning.waves;
    if (game->waves.round % file->boss_every == 0) {
        return game->tuning.enemies->spider.title;
    }
    for (int i = 0; i < file->enemies.count; i++) {
        const wave_entry *entry = &file->enemies.items[i];
        if (entry->from_round == game->waves.round && entry->headline) {
            return entry->headline;
        }
    }
    return NULL;
}

void waves_begin(arena_game *game, int round)
{
    const waves_file *file = game->tuning.waves;
    const strength *base = &game->difficulty->enemies;
    float past = (float)(round - 1);
    game->waves = (arena_waves){
        .round = round,
        .strength =
            {
                .health = base->health * (1 + file->growth.health * past),
                .speed = base->speed * fminf(1 + file->growth.speed * past, file->top_speed),
                .damage = base->damage * (1 + file->growth.damage * past),
            },
    };
    sw_sim_emit(game->fight.sim, &(sw_event){.name = "round",
                                             .position = game->player.motor.position,
                                             .value = (float)round,
                                             .text = game->horde ? NULL : headline_of(game)});
    refill_horde(game);
    if (game->field.caches.count > 0 && game->tuning.player->pickups.count > 0 && round > 1) {
        sw_vec3 cache =
            game->field.caches.items[sw_random_index(game->fight.random, game->field.caches.count)];
        const pickup_kinds *kinds = &game->tuning.player->pickups;
        pickups_place(game->pickups, &game->fight,
                      &kinds->items[sw_random_index(game->fight.random, kinds->count)], cache);
    }
}

/* Returns a place where the player is looking, or any if that is at a wall. */
static sw_vec3 place_in_view(arena_game *game)
{
    const arena_player *player = &game->player;
    for (int i = 0; i < PLACE_TRIES; i++) {
        float yaw = player->yaw + sw_random_range(game->fight.random, -AMBUSH_ANGLE, AMBUSH_ANGLE);
        float distance = sw_random_range(game->fight.random, NEAREST_GATE, FARTHEST_AMBUSH);
        sw_vec3 place = sw_vec3_along(player->motor.position, sw_vec3_forward(yaw, 0), distance);
        if (sw_swarm_is_reachable(game->field.swarm, place)) {
            return sw_swarm_nearest_free(game->field.swarm, place);
        }
    }
    return field_random_place(game, player->motor.position, NEAREST_GATE, FARTHEST_AMBUSH);
}

/* What rises out of the ground is near, so it does so in view. After a round's first pulse, half of
 * each marches in from the level's edge instead, on any side. */
static void release_pulse(arena_game *game)
{
    arena_waves *waves = &game->waves;
    sw_vec3 player = game->player.motor.position;
    for (int i = 0; i < SW_COUNT(waves->gates); i++) {
        waves->gates[i] = place_in_view(game);
    }
    if (game->field.gates.count > 0 && waves->pulses > 0) {
        sw_vec3 gate =
            game->field.gates.items[sw_random_index(game->fight.random, game->field.gates.count)];
        waves->gates[1] =
            sw_vec3_ground_distance(gate, player) > NEAREST_GATE ? gate : waves->gates[1];
    }
    waves->purse += budget_of(game) * game->tuning.waves->pulses.items[waves->pulses++];
    waves->seconds = 0;
}

static void spend(arena_game *game)
{
    arena_waves *waves = &game->waves;
    if (waves->purse <= 0 || sw_sim_ticks(game->fight.sim) % SPAWN_TICKS != 0 ||
        chasers_alive(game) >= MOST_CHASERS) {
        return;
    }
    const wave_entry *entry = next_debut(game);
    entry = entry ? entry : pick_entry(game);
    if (!entry) {
        waves->purse = waves_enemies(game) > 0 ? waves->purse : 0;
        return;
    }
    sw_vec3 gate = waves->gates[waves->spawned++ % SW_COUNT(waves->gates)];
    if (spawn(game, entry, field_random_place(game, gate, 0, GATE_SPREAD))) {
        waves->purse -= entry->cost;
    }
}

/* Returns whether the round is over. */
static bool fight(arena_game *game)
{
    arena_waves *waves = &game->waves;
    const waves_file *file = game->tuning.waves;
    if (game->horde) {
        return waves->seconds > file->horde_round_seconds;
    }
    bool more = waves->pulses < file->pulses.count;
    bool lull = waves_enemies(game) <= FEW_ENEMIES && waves->seconds > SHORTEST_PULSE;
    /* A boss's escort is spread out, so that the boss itself gets the player's attention. */
    float interval = file->pulse_seconds * (game->spider.entity.id ? 1.5f : 1);
    if (more &&
        (waves->pulses == 0 || waves->seconds > interval || (lull && !game->spider.entity.id))) {
        release_pulse(game);
    }
    spend(game);
    return !more && waves->purse <= 0 && waves_enemies(game) == 0;
}

static void clear_round(arena_game *game)
{
    sw_health *armour = player_health(game);
    sw_health_heal(armour, armour->max * game->tuning.waves->repair);
    sw_battle_emit(&game->fight, game->horde ? "round.held" : "round.clear",
                   game->player.motor.position, (float)game->waves.round);
    enter(&game->waves, WAVE_CLEARED);
}

void waves_tick(arena_game *game)
{
    arena_waves *waves = &game->waves;
    waves->seconds += SW_TICK;
    refill_horde(game);
    if (game->player.dead) {
        return;
    }
    if (waves->phase == WAVE_ANNOUNCED && waves->seconds > ANNOUNCE_SECONDS) {
        enter(waves, WAVE_FIGHT);
        if (!game->horde && waves->round % game->tuning.waves->boss_every == 0) {
            spider_spawn(game, place_in_view(game));
        }
    } else if (waves->phase == WAVE_FIGHT && fight(game)) {
        clear_round(game);
    } else if (waves->phase == WAVE_CLEARED && waves->seconds > CLEARED_SECONDS) {
        enter(waves, WAVE_CHOOSING);
        upgrades_offer(game);
    } else if (waves->phase == WAVE_CHOOSING) {
        waves_begin(game, waves->round + 1);
    }
}

int waves_enemies(const arena_game *game)
{
    return chasers_alive(game) + sw_store_count(game->flyers) + (game->spider.entity.id != 0);
}

void waves_snapshot(const arena_game *game, sw_snapshot *out)
{
    const arena_waves *waves = &game->waves;
    const waves_file *file = game->tuning.waves;
    sw_snapshot_add_gauge(out, "round", waves->round, 0);
    sw_snapshot_add_gauge(out, game->horde ? "horde" : "enemies", waves_enemies(game), 0);
    if (game->horde) {
        float length = file->horde_round_seconds;
        float left = waves->phase == WAVE_FIGHT       ? fmaxf(length - waves->seconds, 0)
                     : waves->phase == WAVE_ANNOUNCED ? length
                                                      : 0;
        sw_snapshot_add_gauge(out, "time_left", ceilf(left), length);
    } else {
        sw_snapshot_add_gauge(out, "wave", waves->pulses, file->pulses.count);
    }
}

void waves_hash(const arena_game *game, sw_hash *hash)
{
    const arena_waves *self = &game->waves;
    SW_HASH(hash, self->round, self->phase, self->seconds, self->pulses, self->purse,
            SW_XYZ(self->gates[0]), SW_XYZ(self->gates[1]), self->debuts, self->spawned);
}
