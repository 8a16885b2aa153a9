/* Opening a floor: its level, navmesh, doors and furniture. */
#include "modes/brawl/rules/game.h"

#define USUAL_ROOM 12.0f
#define USUAL_DOOR 3.0f
#define FIRST_PAUSE 1.6f
#define SCATTER_RADIUS 6.0f

enum {
    SCATTERED_ITEMS = 12,
    MOST_ITEMS = 200,
    RAGDOLLS_KEPT = 10,
    RAGDOLLS_MOVING = 6
};

static const sw_model_entity *find_ordered(const sw_model *level, const char *type, int order)
{
    SW_EACH_OF_TYPE (at, level, type) {
        if (sw_properties_number(at->properties, "order", 1) == (float)order) {
            return at;
        }
    }
    return NULL;
}

static float size_of(const sw_model_entity *entity, const char *key, float usual)
{
    const float largest = 200;
    return glm_clamp(sw_properties_number(entity->properties, key, usual), 1, largest);
}

static bool lay_out(brawl_floor *floor, const sw_model *level, sw_error *error)
{
    sw_nav_gate gates[BRAWL_MOST_ROOMS];
    int gate_count = 0;
    for (int i = 0; i < floor->plan->rooms.count; i++) {
        brawl_room *room = &floor->rooms[i];
        const sw_model_entity *mark = find_ordered(level, "room", i + 1);
        if (!mark) {
            continue;
        }
        *room = (brawl_room){.center = mark->position,
                             .half_size = {{size_of(mark, "width", USUAL_ROOM) / 2,
                                            size_of(mark, "depth", USUAL_ROOM) / 2}},
                             .marked = true,
                             .door = find_ordered(level, "door", i + 1),
                             .gate = gate_count};
        if (room->door) {
            room->door_width = size_of(room->door, "width", USUAL_DOOR);
            gates[gate_count++] = (sw_nav_gate){.center = room->door->position,
                                                .half_size = {{0.1f, 2, room->door_width / 2}},
                                                .yaw = room->door->yaw};
        }
    }
    floor->exit = sw_model_next_entity(level, "exit", NULL);
    floor->nav = sw_nav_from_level(
        floor->arena, level,
        &(sw_nav_desc){.gates = gates, .gate_count = gate_count, .label = level->label}, error);
    return floor->nav != NULL;
}

/* A level with no items of its own gets some round the player. */
static void furnish(brawl_game *game, sw_vec3 start)
{
    const sw_model *level = game->fight.level;
    const brawl_cast_file *cast = game->tuning.cast;
    SW_EACH_OF_TYPE (at, level, "item") {
        const char *name = sw_properties_text(at->properties, "item", "");
        const brawl_item_kind *kind = brawl_tuning_item(&game->tuning, name);
        if (!kind) {
            sw_error_warn("%s: \"%s\": brawl/cast.json has no item \"%s\"", level->label, at->name,
                          name);
        } else if (sw_store_count(game->items) < MOST_ITEMS) {
            brawl_item_place(game, kind, at->position, at->yaw);
        }
    }
    bool bare = sw_store_count(game->items) == 0 && cast->items.count > 0;
    for (int i = 0; bare && i < SCATTERED_ITEMS; i++) {
        sw_vec3 at =
            sw_nav_random_point(game->floor.nav, game->fight.random, start, SCATTER_RADIUS);
        brawl_item_place(game, &cast->items.items[i % cast->items.count], at, (float)i);
    }
}

static bool populate(brawl_game *game, sw_error *error)
{
    const brawl_campaign_file *campaign = game->tuning.campaign;
    sw_battle *fight = &game->fight;
    game->fighters = brawl_fighters_create(fight->world);
    game->enemies = brawl_enemies_create(fight->world);
    game->items = brawl_items_create(fight->world);
    game->pickups = pickups_create(fight);
    game->director = sw_director_create(
        game->floor.arena,
        &(sw_director_desc){
            .world = fight->world,
            .random = fight->random,
            .kinds = {[TOKEN_ATTACK] = campaign->attack, [TOKEN_GRAB] = campaign->grab},
            .patience = campaign->patience});
    game->ragdolls = sw_ragdolls_create(game->floor.arena,
                                        &(sw_ragdolls_desc){.physics = fight->physics,
                                                            .capacity = RAGDOLLS_KEPT,
                                                            .simulated = RAGDOLLS_MOVING},
                                        error);
    start_place start = start_place_find(fight->level, game->floor.nav);
    const brawl_fighter *hero = brawl_fighter_spawn(game, &game->tuning.cast->player, TEAM_PLAYER,
                                                    start.position, start.yaw);
    game->player = (brawl_player){.entity = hero->entity};
    furnish(game, start.position);
    return game->ragdolls != NULL;
}

bool brawl_floor_open(brawl_game *game, sw_sim *sim, int number, sw_error *error)
{
    const brawl_floor_plan *plan = &game->tuning.campaign->floors.items[number - 1];
    const char *users_level = sw_sim_setup(sim)->level;
    brawl_game next = *game;
    next.floor = (brawl_floor){.arena = sw_arena_create(sw_sim_arena(sim)),
                               .number = number,
                               .plan = plan,
                               .level = users_level ? users_level : plan->level,
                               .wait = FIRST_PAUSE,
                               .zoom = BRAWL_CLOSE_UP};
    sw_battle_desc desc = {.sim = sim, .level = next.floor.level, .like = game->tuning.book};
    if (!sw_battle_open(&next.fight, next.floor.arena, &desc, error) ||
        !lay_out(&next.floor, next.fight.level, error) || !populate(&next, error)) {
        sw_arena_destroy(next.floor.arena);
        return false;
    }
    sw_arena_destroy(game->floor.arena);
    *game = next;
    brawl_floor_set_doors(&game->floor);
    sw_sim_emit(sim, &(sw_event){.name = "level", .value = (float)number, .text = plan->title});
    return true;
}

bool brawl_floor_shut(const brawl_floor *floor, int room)
{
    return floor->phase == PHASE_FIGHT || (floor->phase == PHASE_APPROACH && room >= floor->room);
}

void brawl_floor_set_doors(brawl_floor *floor)
{
    for (int i = 0; i < floor->plan->rooms.count; i++) {
        if (floor->rooms[i].door) {
            sw_nav_set_gate(floor->nav, floor->rooms[i].gate, brawl_floor_shut(floor, i));
        }
    }
}
