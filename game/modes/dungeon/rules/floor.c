/* Opening a level, and what its entities stand for. */
#include <string.h>

#include <swarf/names.h>

#include "modes/dungeon/rules/game.h"

#define VENT_STAGGER 1.1f /* seconds from each vent to the next */
#define STRAY_RADIUS 30.0f
#define STRAY_PACKS 5 /* for a level that places none */
#define MOST_FIXTURES 256
#define GATE_HEIGHT 2.7f
#define GATE_SECONDS 0.7f /* so that it is open when a jam is next looked for */

/* Its bars sink into the floor. */
static sw_entity add_gate(sw_battle *battle, const sw_model_entity *mark)
{
    sw_mover_desc gate = {.model = "models/dungeon_gate",
                          .place = {mark->position, sw_quat_facing(mark->yaw, 0)},
                          .box = {{{-3.2f, -0.5f, -0.2f}}, {{3.2f, 2.5f, 0.2f}}},
                          .travel.y = -GATE_HEIGHT,
                          .seconds = GATE_SECONDS};
    const sw_mover *made = sw_mover_add(battle, &gate);
    return made ? made->entity : (sw_entity){0};
}

static int whole_property(const sw_model_entity *entity, const char *name, int least, int most)
{
    float value = sw_properties_number(entity->properties, name, (float)least);
    return (int)glm_clamp(value, (float)least, (float)most);
}

/* `number` counts those of its type. */
static bool read_fixture(dungeon_game *game, const sw_model_entity *entity,
                         dungeon_fixture_type type, int number, sw_error *error)
{
    sw_battle *battle = &game->battle;
    const char *pack = sw_properties_text(entity->properties, "pack", NULL);
    int found = pack ? sw_names_find(pack, SW_ITEMS(game->tuning.foes->packs)) : -1;
    dungeon_fixture made = {type,
                            entity->position,
                            entity->yaw,
                            .group = whole_property(entity, "group", 1, MOST_GROUPS - 1),
                            .wave = whole_property(entity, "wave", 0, MOST_FIXTURES),
                            .elite = whole_property(entity, "elite", 0, 1),
                            .pack = found >= 0 ? &game->tuning.foes->packs.items[found] : NULL,
                            .scene = sw_properties_text(entity->properties, "scene", NULL),
                            .clock = VENT_STAGGER * (float)(number % 3)};
    if (sw_store_count(game->fixtures) == MOST_FIXTURES) {
        return sw_error_set(error, "it has more than %d packs, gates and the like", MOST_FIXTURES);
    }
    if (type == FIXTURE_PACK && pack && !made.pack) {
        return sw_error_set(error, "%s: dungeon/foes.json has no pack \"%s\"", entity->name, pack);
    }
    if (type == FIXTURE_STORY && !sw_dialogue_has(game->story, made.scene)) {
        return sw_error_set(error, "%s: its \"scene\" is not in dialogue/dungeon.json",
                            entity->name);
    }
    if (type == FIXTURE_PACK || type == FIXTURE_EXIT) {
        made.position = sw_nav_nearest_reachable(battle->nav, FEET(game->heroes), made.position);
    } else if (type == FIXTURE_GATE) {
        made.gate = add_gate(battle, entity);
    }
    dungeon_fixture_add(game, made);
    return true;
}

bool dungeon_floor_open(dungeon_game *game, const dungeon_floor *floor, const char *level,
                        sw_error *error)
{
    /* The gates shut last, so that the rest is put where the heroes will get to. */
    static const struct {
        const char *name;
        dungeon_fixture_type type;
    } types[] = {{"pack", FIXTURE_PACK},   {"enemy_spawn", FIXTURE_PACK}, {"vent", FIXTURE_VENT},
                 {"story", FIXTURE_STORY}, {"exit", FIXTURE_EXIT},        {"chest", FIXTURE_CHEST},
                 {"gate", FIXTURE_GATE}};
    sw_battle *battle = &game->battle;
    if (!dungeon_party_enter(game, level, error)) {
        return false;
    }
    dungeon_strength chosen = game->tuning.campaign->difficulties[game->difficulty];
    game->floor = floor;
    game->strength = (dungeon_strength){floor->strength.health * chosen.health,
                                        floor->strength.damage * chosen.damage *
                                            sw_party_scaling(battle).damage};
    memset(game->cleared, 0, sizeof game->cleared);
    game->cleared[0] = true;
    bool has_packs = sw_model_next_entity(battle->level, "pack", NULL) ||
                     sw_model_next_entity(battle->level, "enemy_spawn", NULL);
    for (int i = 0; !has_packs && i < STRAY_PACKS; i++) {
        sw_vec3 at =
            sw_nav_random_point(battle->nav, battle->random, FEET(game->heroes), STRAY_RADIUS);
        dungeon_fixture_add(game, (dungeon_fixture){FIXTURE_PACK, at, .group = 1});
    }
    for (int i = 0; i < SW_COUNT(types); i++) {
        int number = 0;
        SW_EACH_OF_TYPE (entity, battle->level, types[i].name) {
            if (!read_fixture(game, entity, types[i].type, number++, error)) {
                return sw_error_prefix(error, "%s", battle->level->label);
            }
        }
    }
    dungeon_rooms_tick(game);
    int keg = sw_names_find("keg", SW_ITEMS(game->tuning.foes->kinds));
    SW_EACH_OF_TYPE (at, keg >= 0 ? battle->level : NULL, "keg") {
        dungeon_foe_spawn(game, &game->tuning.foes->kinds.items[keg],
                          sw_nav_nearest(battle->nav, at->position), 0, false);
    }
    return true;
}
