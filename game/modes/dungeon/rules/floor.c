/* Opening a level: its navmesh, and what its entities stand for. */
#include "modes/dungeon/rules/game.h"

#include <strings.h>

#include <swarf/names.h>

#define GATE_HALF_SIZE sw_v3(3.2f, 1.5f, 0.2f)
#define RAY_LENGTH 60.0f
#define RAY_STEP 0.1f
#define VENT_STAGGER 1.1f /* seconds from each vent to the next */
#define STRAY_RADIUS 30.0f

enum {
    STRAY_PACKS = 5, /* for a level that places none */
    MOST_RAY_HITS = 4,
};

dungeon_fixture *dungeon_fixture_add(dungeon_game *game, dungeon_fixture_type type, sw_vec3 at)
{
    dungeon_floor *floor = &game->floor;
    if (floor->fixture_count == MOST_FIXTURES) {
        return NULL;
    }
    dungeon_fixture *added = &floor->fixtures[floor->fixture_count++];
    *added = (dungeon_fixture){.type = type, .position = at, .group = 1};
    return added;
}

static int whole_property(const sw_model_entity *entity, const char *name, int least, int most)
{
    float value = sw_properties_number(entity->properties, name, (float)least);
    return (int)glm_clamp(value, (float)least, (float)most);
}

static bool read_fixture(dungeon_game *game, const sw_model_entity *entity, sw_error *error)
{
    static const char *const types[] = {"pack", "gate", "chest", "exit", "vent", "story"};
    int type = strcasecmp(entity->type, "enemy_spawn") == 0 ? FIXTURE_PACK : -1;
    for (int i = 0; i < SW_COUNT(types); i++) {
        type = strcasecmp(entity->type, types[i]) == 0 ? i : type;
    }
    if (type < 0) {
        return true;
    }
    dungeon_fixture *fixture =
        dungeon_fixture_add(game, (dungeon_fixture_type)type, entity->position);
    if (!fixture) {
        return sw_error_set(error, "it has more than %d packs, gates and the like", MOST_FIXTURES);
    }
    fixture->yaw = entity->yaw;
    fixture->group = whole_property(entity, "group", 1, MOST_GROUPS - 1);
    fixture->wave = whole_property(entity, "wave", 0, MOST_FIXTURES);
    fixture->elite = whole_property(entity, "elite", 0, 1);
    fixture->name =
        sw_properties_text(entity->properties, type == FIXTURE_PACK ? "pack" : "scene", NULL);
    fixture->clock =
        type == FIXTURE_VENT ? VENT_STAGGER * (float)(game->floor.fixture_count % 3) : 0;
    if (type == FIXTURE_PACK && fixture->name && !dungeon_find_pack(&game->tuning, fixture->name)) {
        return sw_error_set(error, "%s: dungeon/foes.json has no pack \"%s\"", entity->name,
                            fixture->name);
    }
    if (type == FIXTURE_STORY && !sw_dialogue_has(game->story, fixture->name)) {
        return sw_error_set(error, "%s: its \"scene\" is not in dialogue/dungeon.json",
                            entity->name);
    }
    return true;
}

static bool make_navmesh(dungeon_game *game, sw_arena *arena, sw_error *error)
{
    dungeon_floor *floor = &game->floor;
    sw_nav_gate gates[SW_NAV_MAX_GATES];
    int count = 0;
    for (int i = 0; i < floor->fixture_count; i++) {
        dungeon_fixture *gate = &floor->fixtures[i];
        if (gate->type != FIXTURE_GATE) {
            continue;
        }
        if (count == SW_NAV_MAX_GATES) {
            return sw_error_set(error, "it has more than %d gates", SW_NAV_MAX_GATES);
        }
        sw_vec3 center = sw_vec3_raise(gate->position, 1);
        gate->gate = count;
        gates[count++] = (sw_nav_gate){center, GATE_HALF_SIZE, gate->yaw};
        gate->body = sw_physics_add(game->fight.physics,
                                    &(sw_body_desc){
                                        .shape.half_size = GATE_HALF_SIZE,
                                        .transform = {center, sw_quat_facing(gate->yaw, 0)},
                                    });
    }
    sw_nav_desc desc = {.radius = HERO_RADIUS, .gates = gates, .gate_count = count};
    floor->nav = sw_nav_from_level(arena, game->fight.level, &desc, error);
    return floor->nav != NULL;
}

/* Puts the packs where the hero can get at them, then shuts the gates. */
static void settle(dungeon_game *game)
{
    dungeon_floor *floor = &game->floor;
    bool has_packs = false;
    for (int i = 0; i < floor->fixture_count; i++) {
        dungeon_fixture *fixture = &floor->fixtures[i];
        has_packs |= fixture->type == FIXTURE_PACK;
        if (fixture->type == FIXTURE_PACK || fixture->type == FIXTURE_EXIT) {
            fixture->position =
                sw_nav_nearest_reachable(floor->nav, game->hero.position, fixture->position);
        }
    }
    for (int i = 0; !has_packs && i < STRAY_PACKS; i++) {
        dungeon_fixture_add(
            game, FIXTURE_PACK,
            sw_nav_random_point(floor->nav, game->fight.random, game->hero.position, STRAY_RADIUS));
    }
    for (int i = 0; i < floor->fixture_count; i++) {
        if (floor->fixtures[i].type == FIXTURE_GATE) {
            sw_nav_set_gate(floor->nav, floor->fixtures[i].gate, true);
        }
    }
}

static void populate(dungeon_game *game)
{
    dungeon_floor *floor = &game->floor;
    for (int i = 0; i < floor->fixture_count; i++) {
        dungeon_fixture *pack = &floor->fixtures[i];
        if (pack->type == FIXTURE_PACK && pack->wave == 0) {
            pack->spent = true;
            dungeon_foes_spawn_pack(game, pack);
        }
    }
    const dungeon_kind *keg = dungeon_find_kind(&game->tuning, "keg");
    SW_EACH_OF_TYPE (at, game->fight.level, "keg") {
        if (keg) {
            dungeon_foe_spawn(game, keg, sw_nav_nearest(floor->nav, at->position), 0);
        }
    }
}

bool dungeon_floor_open(dungeon_game *game, const char *level, sw_error *error)
{
    /* Snapshots point at the floor's names, so its arena lasts as long as the run. */
    sw_arena *arena = sw_arena_create(sw_sim_arena(game->sim));
    sw_battle_desc desc = {.sim = game->sim, .level = level, .book = "abilities/dungeon.json"};
    game->tuning = (dungeon_tuning){.fight = &game->fight, .story = game->story};
    if (!sw_battle_open(&game->fight, arena, &desc, error) ||
        !dungeon_tuning_load(&game->tuning, arena, error)) {
        return false;
    }
    const sw_model *model = game->fight.level;
    dungeon_strength own = game->tuning.campaign->floors.items[game->stage - 1].strength;
    dungeon_strength chosen = game->tuning.campaign->difficulties[game->difficulty];
    game->floor = (dungeon_floor){
        .level = level,
        .foes = dungeon_foes_create(game->fight.world),
        .pickups = pickups_create(&game->fight),
        .strength = {own.health * chosen.health, own.damage * chosen.damage},
    };
    for (int i = 0; i < model->entity_count; i++) {
        if (!read_fixture(game, &model->entities[i], error)) {
            return sw_error_prefix(error, "%s", model->label);
        }
    }
    if (!make_navmesh(game, arena, error)) {
        return false;
    }
    start_place start = start_place_find(model, game->floor.nav);
    dungeon_hero_create(game, start.position, start.yaw);
    settle(game);
    populate(game);
    return true;
}

sw_vec3 dungeon_floor_pick(const dungeon_game *game, sw_vec3 through, sw_vec3 direction)
{
    const sw_nav *nav = game->floor.nav;
    sw_vec3 feet = game->hero.position;
    sw_vec3 from = sw_vec3_along(through, direction, -RAY_LENGTH);
    sw_vec3 hit;
    /* The top of a furnace is navmesh too, but not what was meant. */
    for (int i = 0; i < MOST_RAY_HITS && sw_nav_cast(nav, from, direction, &hit); i++) {
        if (sw_nav_connected(nav, feet, hit)) {
            return hit;
        }
        from = sw_vec3_along(hit, direction, RAY_STEP);
    }
    bool downwards = direction.y < -RAY_STEP;
    return sw_vec3_along(through, direction, downwards ? (feet.y - through.y) / direction.y : 0);
}
