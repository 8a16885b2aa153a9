/* From a level's entities to a try at it. */
#include "modes/breach/rules/game.h"

#include <swarf/names.h>

#define HIGHEST_RISE 8.0f /* the height of the lift's column */
#define GATE_DEPTH 0.1f

/* One that names no kind gets each in turn. */
static const breach_guard_kind *guard_kind(const breach_tuning *tuning, const sw_model *level,
                                           const sw_model_entity *entity)
{
    const char *name = sw_properties_text(entity->properties, "guard", NULL);
    int index = name ? sw_names_find(name, SW_ITEMS(tuning->guards))
                     : (int)(entity - level->entities) % tuning->guards.count;
    return index >= 0 ? &tuning->guards.items[index] : NULL;
}

static const breach_prop_kind *prop_kind(const breach_tuning *tuning, const sw_model_entity *entity)
{
    const char *name = sw_properties_text(entity->properties, "prop", "crate");
    int index = sw_names_find(name, SW_ITEMS(tuning->props));
    return index >= 0 && tuning->props.items[index].model ? &tuning->props.items[index] : NULL;
}

static bool check_count(const sw_model *level, const char *type, int most, sw_error *error)
{
    int count = 0;
    SW_EACH_OF_TYPE (entity, level, type) {
        count++;
    }
    return count <= most ||
           sw_error_set(error, "%s: breach takes %d objects of the type %s, not %d", level->label,
                        most, type, count);
}

static bool check_entities(const breach_tuning *tuning, const sw_model *level, sw_error *error)
{
    SW_EACH_OF_TYPE (entity, level, "enemy_spawn") {
        if (!guard_kind(tuning, level, entity)) {
            return sw_error_set(error, "%s: %s: breach/tuning.json has no guard '%s'", level->label,
                                entity->name, sw_properties_text(entity->properties, "guard", ""));
        }
    }
    SW_EACH_OF_TYPE (entity, level, "prop") {
        if (!prop_kind(tuning, entity)) {
            return sw_error_set(error, "%s: %s: breach/tuning.json has no model for a prop '%s'",
                                level->label, entity->name,
                                sw_properties_text(entity->properties, "prop", "crate"));
        }
    }
    SW_EACH_OF_TYPE (entity, level, "lift") {
        float rise = sw_properties_number(entity->properties, "rise", 0);
        if (!(rise >= 1 && rise <= HIGHEST_RISE)) {
            return sw_error_set(error, "%s: %s: a lift needs a rise of 1 to %g metres",
                                level->label, entity->name, HIGHEST_RISE);
        }
    }
    if (!sw_model_next_entity(level, "enemy_spawn", NULL) &&
        !sw_model_next_entity(level, "exit", NULL)) {
        return sw_error_set(error, "%s: breach needs an object of the type enemy_spawn or exit",
                            level->label);
    }
    return check_count(level, "enemy_spawn", BREACH_MOST_GUARDS, error) &&
           check_count(level, "prop", BREACH_MOST_PROPS, error) &&
           check_count(level, "door", SW_NAV_MAX_GATES, error) &&
           check_count(level, "lift", BREACH_MOST_LIFTS, error);
}

bool breach_plan_load(breach_game *game, breach_plan *plan, sw_error *error)
{
    const sw_model *level = sw_content_model(sw_sim_content(game->sim), plan->tuning.level, error);
    if (!level || !check_entities(game->tuning, level, error)) {
        return false;
    }
    sw_nav_gate gates[SW_NAV_MAX_GATES];
    sw_nav_desc desc = {.gates = gates, .label = level->label};
    sw_vec3 half = glms_vec3_scale(game->tuning->door->size, 0.5f);
    SW_EACH_OF_TYPE (door, level, "door") {
        gates[desc.gate_count++] = (sw_nav_gate){sw_vec3_raise(door->position, half.y),
                                                 sw_v3(half.x, half.y, GATE_DEPTH), door->yaw};
    }
    plan->model = level;
    plan->nav = sw_nav_from_level(sw_sim_arena(game->sim), level, &desc, error);
    if (!plan->nav) {
        return false;
    }
    start_place start = start_place_find(level, plan->nav);
    plan->start = start.position;
    plan->yaw = start.yaw;
    plan->exit = sw_model_next_entity(level, "exit", NULL);
    return true;
}

static void populate(breach_game *game)
{
    breach_site *site = &game->site;
    const sw_model *level = site->plan->model;
    breach_player_create(game);
    int gate = 0;
    SW_EACH_OF_TYPE (entity, level, "door") {
        breach_door_add(game, entity, gate++);
    }
    SW_EACH_OF_TYPE (entity, level, "prop") {
        const breach_prop_kind *kind = prop_kind(game->tuning, entity);
        sw_vec3 middle = sw_vec3_raise(entity->position, kind->size.y / 2);
        breach_prop_add(site, kind, (sw_transform){middle, entity->rotation});
    }
    SW_EACH_OF_TYPE (entity, level, "enemy_spawn") {
        breach_guard_add(site, guard_kind(game->tuning, level, entity),
                         sw_nav_nearest(site->plan->nav, entity->position), entity->yaw);
    }
    SW_EACH_OF_TYPE (entity, level, "lift") {
        breach_lift_add(site, entity);
    }
}

bool breach_site_open(breach_game *game, sw_error *error)
{
    breach_site site = {.arena = sw_arena_create(sw_sim_arena(game->sim)),
                        .plan = &game->plans[game->level]};
    sw_battle_desc desc = {
        .sim = game->sim, .level = site.plan->tuning.level, .like = game->library.abilities};
    if (sw_battle_open(&site.fight, site.arena, &desc, error)) {
        site.ragdolls = sw_ragdolls_create(
            site.arena, &(sw_ragdolls_desc){.physics = site.fight.physics}, error);
    }
    if (!site.ragdolls) {
        sw_arena_destroy(site.arena);
        return false;
    }
    site.director = sw_director_create(site.arena, &(sw_director_desc){
                                                       .world = site.fight.world,
                                                       .random = site.fight.random,
                                                       .kinds = {game->tuning->shooters},
                                                   });
    site.guards = breach_guards_create(site.fight.world);
    site.props = breach_props_create(site.fight.world);
    sw_arena_destroy(game->site.arena);
    game->site = site;
    game->attempts++;
    populate(game);
    return true;
}
