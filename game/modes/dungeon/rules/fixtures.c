/* What happens on a floor as it is cleared: waves, gates, chests, loot, vents and the exit. */
#include "modes/dungeon/rules/game.h"

#define TOUCH_DISTANCE 1.8f
#define STORY_DISTANCE 3.5f
#define LOOT_SECONDS 0.6f /* before it can be taken, so that it is seen */
#define VENT_PERIOD 3.6f
#define VENT_DISTANCE 11.0f /* farther off, they rest */
#define REVIVAL 0.5f        /* of full health */
#define LOOT_POINTS 250

void dungeon_fixture_add(dungeon_game *game, dungeon_fixture fixture)
{
    sw_entity entity = sw_world_spawn(game->battle.world, (sw_transform){fixture.position});
    if (entity.id) {
        *(dungeon_fixture *)sw_store_add(game->fixtures, entity) = fixture;
    }
}

const dungeon_fixture *dungeon_fixture_prize(const dungeon_game *game, bool or_exit)
{
    const dungeon_fixture *best = NULL;
    SW_EACH (const dungeon_fixture, fixture, game->fixtures) {
        if (fixture->type >= (or_exit ? FIXTURE_EXIT : FIXTURE_CHEST) && !fixture->spent &&
            game->cleared[fixture->group] && (!best || fixture->type > best->type)) {
            best = fixture;
        }
    }
    return best;
}

/* Sends in a group's next wave. After the last, its room is cleared and the fallen get up. */
static void send_wave(dungeon_game *game, int group)
{
    int wave = INT32_MAX;
    SW_EACH (const dungeon_fixture, pack, game->fixtures) {
        if (pack->type == FIXTURE_PACK && pack->group == group && !pack->spent) {
            wave = sw_int_min(wave, pack->wave);
        }
    }
    SW_EACH (dungeon_fixture, pack, game->fixtures) {
        if (pack->type == FIXTURE_PACK && pack->group == group && pack->wave == wave) {
            pack->spent = true;
            dungeon_foes_spawn_pack(game, pack);
        }
    }
    game->cleared[group] = wave == INT32_MAX;
    bool rescued = game->cleared[group] &&
                   sw_battle_nearest(&game->battle, FEET(game->heroes), TEAM_PLAYER).id;
    EACH_HERO (dungeon_hero, hero, game) {
        sw_health *health = sw_fighter_health(&hero->body);
        health->value += rescued && health->value <= 0 ? health->max * REVIVAL : 0;
    }
}

bool dungeon_rooms_tick(dungeon_game *game)
{
    bool all_cleared = true;
    for (int group = 1; group < MOST_GROUPS; group++) {
        if (!game->cleared[group] && dungeon_foes_count(game, group) == 0) {
            send_wave(game, group);
        }
        all_cleared &= game->cleared[group];
    }
    game->hunters = 0;
    SW_EACH (const dungeon_foe, foe, game->foes) {
        game->hunters += dungeon_foe_hunts(foe);
    }
    return all_cleared;
}

/* Returns the gate to open because every foe is shut away behind those that wait for their defeat,
 * or NULL. */
static const dungeon_fixture *find_jammed_gate(const dungeon_game *game)
{
    SW_EACH (const dungeon_foe, foe, game->foes) {
        if (dungeon_foe_fights(foe) &&
            sw_nav_connected(game->battle.nav, FEET(foe), FEET(game->heroes))) {
            return NULL;
        }
    }
    const dungeon_fixture *first = NULL;
    SW_EACH (const dungeon_fixture, gate, game->fixtures) {
        if (gate->type == FIXTURE_GATE && !gate->spent && (!first || gate->group < first->group)) {
            first = gate;
        }
    }
    return first;
}

/* Returns whether the fixture has now done what it is for. */
static bool trigger(dungeon_game *game, dungeon_fixture *fixture, bool jammed)
{
    sw_battle *battle = &game->battle;
    sw_vec3 at = fixture->position;
    float distance = glms_vec3_distance(at, FEET(dungeon_party_nearest(game, at)));
    bool reached = game->cleared[fixture->group] && distance < TOUCH_DISTANCE;
    bool chest = fixture->type == FIXTURE_CHEST;
    bool has_loot = chest || (fixture->type == FIXTURE_LOOT && fixture->clock > LOOT_SECONDS);
    if (fixture->type == FIXTURE_GATE && (game->cleared[fixture->group] || jammed)) {
        sw_mover_open(sw_store_get(battle->movers, fixture->gate), true);
        sw_battle_emit(battle, "gate", at, 0);
    } else if (has_loot && reached && game->hunters == 0) {
        /* In a fight, a press that was meant for a skill would choose the loot. */
        sw_battle_emit(battle, chest ? "chest" : NULL, at, 0);
        sw_battle_emit(battle, "loot", at, 0);
        game->score += LOOT_POINTS;
        EACH_HERO (dungeon_hero, hero, game) {
            dungeon_party_heal(hero, chest ? 1 : 0);
            hero->finds++;
        }
    } else if (fixture->type == FIXTURE_EXIT && reached) {
        sw_battle_emit(battle, "lift", at, 0);
    } else if (fixture->type == FIXTURE_STORY && distance < STORY_DISTANCE) {
        sw_dialogue_start(game->story, fixture->scene);
    } else if (fixture->type != FIXTURE_VENT || fixture->clock < VENT_PERIOD) {
        return false;
    } else if (distance < VENT_DISTANCE) {
        sw_abilities_cast(battle->abilities,
                          &(sw_casting){game->tuning.foes->vent, {0}, TEAM_PROPS, at, at});
    }
    return true;
}

bool dungeon_fixtures_tick(dungeon_game *game)
{
    bool won_by_clearing = dungeon_rooms_tick(game);
    bool left = false;
    const dungeon_fixture *jammed =
        sw_sim_ticks(game->sim) % SW_TICK_RATE == 0 ? find_jammed_gate(game) : NULL;
    SW_EACH (dungeon_fixture, fixture, game->fixtures) {
        fixture->clock += SW_TICK;
        if (!fixture->spent && trigger(game, fixture, fixture == jammed)) {
            fixture->spent = fixture->type != FIXTURE_VENT;
            fixture->clock = 0;
        }
        won_by_clearing &= fixture->type != FIXTURE_EXIT;
        left |= fixture->type == FIXTURE_EXIT && fixture->spent;
    }
    return left || won_by_clearing;
}
