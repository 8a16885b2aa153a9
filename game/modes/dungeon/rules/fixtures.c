/* What happens on a floor as it is cleared: waves, gates, chests, loot, vents and the exit. */
#include "modes/dungeon/rules/game.h"

#define TOUCH_DISTANCE 1.8f
#define STORY_DISTANCE 3.5f
#define LOOT_SECONDS 0.6f /* before it can be taken, so that it is seen */
#define VENT_PERIOD 3.6f
#define VENT_DISTANCE 11.0f /* farther off, they rest */
#define DROP_REACH 2.2f

enum {
    LOOT_POINTS = 250,
    JAM_TICKS = SW_TICK_RATE,
};

static void count_foes(dungeon_floor *floor)
{
    for (int group = 0; group < MOST_GROUPS; group++) {
        floor->alive[group] = 0;
    }
    floor->hunters = 0;
    SW_EACH (const dungeon_foe, foe, floor->foes) {
        floor->hunters += dungeon_foe_hunts(foe);
        floor->alive[foe->group] += dungeon_foe_fights(foe);
    }
}

/* Sends in a group's next wave. Returns false if there is none. */
static bool send_wave(dungeon_game *game, int group)
{
    dungeon_floor *floor = &game->floor;
    int wave = -1;
    for (int i = 0; i < floor->fixture_count; i++) {
        const dungeon_fixture *pack = &floor->fixtures[i];
        if (pack->type == FIXTURE_PACK && pack->group == group && !pack->spent) {
            wave = wave < 0 ? pack->wave : sw_int_min(wave, pack->wave);
        }
    }
    for (int i = 0; i < floor->fixture_count; i++) {
        dungeon_fixture *pack = &floor->fixtures[i];
        if (pack->type == FIXTURE_PACK && pack->group == group && pack->wave == wave) {
            pack->spent = true;
            dungeon_foes_spawn_pack(game, pack);
        }
    }
    return wave >= 0;
}

static void open_loot(dungeon_game *game, const dungeon_fixture *fixture)
{
    game->offer = dungeon_growth_offer(game);
    game->growth.score += LOOT_POINTS;
    sw_battle_emit(&game->fight, "loot", fixture->position, 0);
}

static void blow_vent(dungeon_game *game, dungeon_fixture *vent, float distance)
{
    vent->clock += SW_TICK;
    if (vent->clock < VENT_PERIOD) {
        return;
    }
    vent->clock = 0;
    if (distance < VENT_DISTANCE) {
        sw_abilities_cast(game->fight.abilities, &(sw_casting){
                                                     .ability = game->tuning.foes->vent_cast,
                                                     .team = TEAM_PROPS,
                                                     .from = vent->position,
                                                     .at = vent->position,
                                                 });
    }
}

/* Returns the gate to open because every foe is shut away behind those that wait for their defeat,
 * or NULL. */
static const dungeon_fixture *find_jammed_gate(const dungeon_game *game)
{
    const dungeon_floor *floor = &game->floor;
    if (sw_sim_ticks(game->sim) % JAM_TICKS != 0) {
        return NULL;
    }
    SW_EACH (const dungeon_foe, foe, floor->foes) {
        if (dungeon_foe_fights(foe) &&
            sw_nav_connected(floor->nav, foe->position, game->hero.position)) {
            return NULL;
        }
    }
    const dungeon_fixture *first = NULL;
    for (int i = 0; i < floor->fixture_count; i++) {
        const dungeon_fixture *gate = &floor->fixtures[i];
        if (gate->type == FIXTURE_GATE && !gate->spent && (!first || gate->group < first->group)) {
            first = gate;
        }
    }
    return first;
}

/* Returns whether the fixture has now done what it is for. */
static bool trigger(dungeon_game *game, dungeon_fixture *fixture, const dungeon_fixture *jammed)
{
    dungeon_floor *floor = &game->floor;
    float distance = glms_vec3_distance(fixture->position, game->hero.position);
    bool cleared = floor->cleared[fixture->group];
    bool touched = distance < TOUCH_DISTANCE;
    /* In a fight, a press that was meant for a skill would choose the loot. */
    bool reached = touched && floor->hunters == 0 && !game->offer.open;
    if (fixture->type == FIXTURE_GATE && (cleared || fixture == jammed)) {
        sw_nav_set_gate(floor->nav, fixture->gate, false);
        sw_physics_remove(game->fight.physics, fixture->body);
        sw_battle_emit(&game->fight, "gate", fixture->position, 0);
    } else if (fixture->type == FIXTURE_CHEST && cleared && reached) {
        sw_battle_emit(&game->fight, "chest", fixture->position, 0);
        dungeon_hero_heal(game, dungeon_hero_health(game)->max);
        open_loot(game, fixture);
    } else if (fixture->type == FIXTURE_LOOT && reached && fixture->clock > LOOT_SECONDS) {
        open_loot(game, fixture);
    } else if (fixture->type == FIXTURE_EXIT && cleared && touched) {
        sw_battle_emit(&game->fight, "lift", fixture->position, 0);
        floor->finished = true;
    } else if (fixture->type == FIXTURE_STORY && distance < STORY_DISTANCE) {
        sw_dialogue_start(game->story, fixture->name);
    } else {
        return false;
    }
    return true;
}

static void collect_drops(dungeon_game *game)
{
    const pickup_kind *taken =
        pickups_tick(game->floor.pickups, &game->fight, game->hero.position, DROP_REACH);
    if (taken) {
        dungeon_hero_heal(game, dungeon_hero_health(game)->max * taken->amount / 100);
    }
}

void dungeon_fixtures_tick(dungeon_game *game)
{
    dungeon_floor *floor = &game->floor;
    count_foes(floor);
    bool all_cleared = true;
    for (int group = 1; group < MOST_GROUPS; group++) {
        if (!floor->cleared[group] && floor->alive[group] == 0) {
            floor->cleared[group] = !send_wave(game, group);
            count_foes(floor);
        }
        all_cleared &= floor->cleared[group];
    }
    const dungeon_fixture *jammed = find_jammed_gate(game);
    bool has_exit = false;
    for (int i = 0; i < floor->fixture_count; i++) {
        dungeon_fixture *fixture = &floor->fixtures[i];
        has_exit |= fixture->type == FIXTURE_EXIT;
        if (fixture->type == FIXTURE_VENT) {
            blow_vent(game, fixture, glms_vec3_distance(fixture->position, game->hero.position));
        } else if (!fixture->spent && trigger(game, fixture, jammed)) {
            fixture->spent = true;
            fixture->clock = 0;
        } else {
            fixture->clock += SW_TICK;
        }
    }
    floor->finished |= all_cleared && !has_exit;
    collect_drops(game);
}

int dungeon_fixtures_barrier(const dungeon_game *game)
{
    const dungeon_floor *floor = &game->floor;
    int barring = MOST_GROUPS;
    int any = MOST_GROUPS;
    bool has_exit = false;
    for (int i = 0; i < floor->fixture_count; i++) {
        const dungeon_fixture *fixture = &floor->fixtures[i];
        has_exit |= fixture->type == FIXTURE_EXIT;
        if (floor->cleared[fixture->group]) {
            continue;
        }
        any = sw_int_min(any, fixture->group);
        if (fixture->type == FIXTURE_GATE || fixture->type == FIXTURE_EXIT) {
            barring = sw_int_min(barring, fixture->group);
        }
    }
    return (has_exit ? barring : any) % MOST_GROUPS;
}

void dungeon_fixtures_hash(const dungeon_game *game, sw_hash *hash)
{
    const dungeon_floor *floor = &game->floor;
    for (int i = 0; i < floor->fixture_count; i++) {
        const dungeon_fixture *fixture = &floor->fixtures[i];
        SW_HASH(hash, fixture->type, SW_XYZ(fixture->position), fixture->spent, fixture->clock,
                floor->cleared[fixture->group]);
    }
    SW_HASH(hash, floor->finished);
}
