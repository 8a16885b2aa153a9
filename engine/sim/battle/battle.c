/* A battle's life: opened once, taken from level to level, ticked, shown and saved. */
#include "sim/battle/private.h"

#include "core/json/definitions.h"
#include "sim/ability/system.h"
#include "sim/physics/world.h"

#define EFFECT_DISTANCE 20.0f

enum {
    SPARE_BODIES = 2048,
    LEVEL_BODIES = 6144
};

static void create_stores(sw_battle *battle, const sw_battle_desc *desc)
{
    battle->targets = sw_targets_create(battle->own->arena, battle->world);
    battle->healths = SW_STORE(battle->world, sw_health);
    battle->combatants = sw_combatants_create(battle->world, desc);
    battle->items = SW_STORE(battle->world, sw_items);
    battle->pickups = SW_STORE(battle->world, sw_pickup);
    battle->looks = SW_STORE(battle->world, sw_look);
    battle->movers = sw_movers_create_store(battle->world);
}

bool sw_battle_open(sw_battle *battle, sw_arena *arena, const sw_battle_desc *desc, sw_error *error)
{
    sw_sim *sim = desc->sim;
    *battle = (sw_battle){.sim = sim,
                          .random = sw_sim_random(sim),
                          .world = sw_world_create(arena, 0),
                          .own = SW_NEW(arena, struct sw_battle_private)};
    battle->own->arena = arena;
    battle->own->desc = *desc;
    battle->own->navmeshes = sw_names_create(arena);
    sw_json_defaults(&sw_party_rules_schema, &battle->own->party_rules);
    for (int i = 0; desc->traits && desc->traits[i]; i++) {
        bool in_order = sw_definitions_bit(sw_sim_definitions(sim), desc->traits[i]) >> i == 1;
        SW_ASSERT(in_order); /* open the battle before reading content that has traits */
    }
    const sw_model *level =
        desc->level ? sw_content_model(sw_sim_content(sim), desc->level, error) : NULL;
    if (desc->level && !level) {
        return false;
    }
    /* The player's own level may be entered later, and be of any size. */
    const char *own = sw_sim_setup(sim)->level;
    const sw_model *first =
        level || !own ? level : sw_content_model(sw_sim_content(sim), own, NULL);
    int bodies = SPARE_BODIES + sw_int_max(first ? first->collider_count : 0, LEVEL_BODIES);
    sw_physics_desc physics = {.capacity = sw_int_min(bodies, SW_MAX_BODIES),
                               .world = battle->world};
    battle->physics = sw_physics_create(arena, &physics, error);
    create_stores(battle, desc);
    sw_abilities_desc abilities = {desc->book,      sim,       battle->world, battle->targets,
                                   battle->physics, desc->like};
    battle->abilities = battle->physics ? sw_abilities_create(arena, &abilities, error) : NULL;
    sw_ragdolls_desc ragdolls = desc->ragdolls;
    ragdolls.physics = battle->physics;
    if (!battle->abilities ||
        (ragdolls.capacity && !(battle->ragdolls = sw_ragdolls_create(arena, &ragdolls, error)))) {
        return false;
    }
    battle->abilities->crates = battle->physics;
    sw_rehearsal_watch(battle, arena);
    return !level || sw_battle_enter(battle, desc->level, error);
}

static sw_nav *navmesh_of(struct sw_battle_private *own, const sw_model *level, sw_error *error)
{
    sw_nav_gate gates[SW_NAV_MAX_GATES];
    sw_nav_desc desc = own->desc.nav;
    desc.label = level->label;
    desc.gates = gates;
    desc.gate_count = 0;
    SW_EACH_OF_TYPE (entity, own->desc.gate ? level : NULL, own->desc.gate_type) {
        if (desc.gate_count == SW_NAV_MAX_GATES) {
            sw_error_set(error, "%s: has more than %d objects of the type %s", level->label,
                         SW_NAV_MAX_GATES, own->desc.gate_type);
            return NULL;
        }
        gates[desc.gate_count++] = own->desc.gate(own->desc.context, entity);
    }
    sw_nav *nav = sw_names_get(own->navmeshes, level->name);
    nav = nav ? nav : sw_nav_from_level(own->arena, level, &desc, error);
    sw_names_set(own->navmeshes, level->name, nav);
    for (int i = 0; nav && i < desc.gate_count; i++) {
        sw_nav_set_gate(nav, i, false);
    }
    return nav;
}

bool sw_battle_enter(sw_battle *battle, const char *name, sw_error *error)
{
    const sw_model *level = sw_content_model(sw_sim_content(battle->sim), name, error);
    sw_nav *nav = NULL;
    if (!level || (battle->own->desc.navigate && !(nav = navmesh_of(battle->own, level, error)))) {
        return false;
    }
    battle->level = level;
    battle->nav = nav;
    if (battle->ragdolls) {
        sw_ragdolls_reset(battle->ragdolls);
    }
    sw_world_clear(battle->world);
    sw_abilities_clear(battle->abilities);
    for (sw_hit dropped; sw_targets_next_hit(battle->targets, &dropped);) {
    }
    sw_physics_reset(battle->physics);
    bool fits = sw_physics_add_level(battle->physics, level, error);
    sw_movers_enter(battle);
    return fits;
}

void sw_battle_tick(sw_battle *battle)
{
    sw_sim_rehearsal(battle->sim)->battle = battle;
    const char *outer = sw_sim_spend(battle->sim, "movers");
    sw_movers_tick(battle);
    sw_sim_spend(battle->sim, "physics");
    sw_physics_step(battle->physics);
    sw_sim_spend(battle->sim, "abilities");
    sw_abilities_tick(battle->abilities);
    sw_sim_spend(battle->sim, "combat");
    SW_EACH (sw_health, each, battle->healths) {
        sw_health_tick(each);
    }
    sw_party_tick(battle);
    sw_combatants_tick(battle);
    sw_items_tick(battle->items);
    sw_pickups_tick(battle);
    sw_sim_spend(battle->sim, outer);
}

void sw_battle_emit(sw_battle *battle, const char *name, sw_vec3 at, float value)
{
    sw_sim_emit(battle->sim, &(sw_event){.name = name, .position = at, .value = value});
}

static void show_placed_effects(const sw_model *level, sw_snapshot *out)
{
    uint32_t number = 0;
    SW_EACH_OF_TYPE (at, level, "effect") {
        sw_actor actor = {sw_actor_id(0, level->name, number++), .position = at->position,
                          .effect = sw_properties_text(at->properties, "effect", NULL)};
        if (glms_vec3_distance(at->position, out->focus.position) < EFFECT_DISTANCE) {
            sw_snapshot_add_actor(out, &actor);
        }
    }
}

void sw_battle_snapshot(const sw_battle *battle, sw_snapshot *out)
{
    if (battle->level && !out->level) {
        out->level = battle->level->name;
    }
    show_placed_effects(battle->level, out);
    sw_looks_snapshot(battle, out);
    sw_movers_snapshot(battle, out);
    sw_pickups_snapshot(battle, out);
    sw_party_snapshot(battle, out);
    sw_abilities_snapshot(battle->abilities, out);
    if (battle->ragdolls) {
        sw_ragdolls_snapshot(battle->ragdolls, out);
    }
    if (out->debug) {
        sw_physics_debug(battle->physics, out);
        sw_targets_debug(battle->targets, out);
    }
    if (battle->nav) {
        sw_nav_debug(battle->nav, out);
    }
}

static void visit_system(sw_visit *visit, const char *key, const sw_schema *schema, void *system)
{
    if (system) {
        sw_visit_part(visit, key);
        sw_visit_value(visit, key, schema, system);
    }
}

static void visit_made_with(sw_visit *visit, const sw_battle *battle)
{
    if (!battle->level || !sw_visit_made_with(visit)) {
        return;
    }
    int solids = 0;
    while (solids < battle->physics->used && battle->physics->records[solids].of_level) {
        solids++;
    }
    uint64_t level = battle->level->hash;
    visit->solids = solids;
    SW_VISIT(visit, "level", level);
    sw_visit_leaf(visit, "solids",
                  &(sw_field){.schema = &sw_int32_description, .max = SW_MAX_BODIES},
                  &visit->solids);
    sw_visit_close(visit);
    visit->other_level = visit->adapting && level != battle->level->hash;
    visit->more_solids = visit->other_level ? solids - visit->solids : 0;
}

/* The level comes first, since a load must enter it before it can put back what was in it. */
static void visit_battle(sw_visit *visit, void *value)
{
    sw_battle *battle = value;
    const char *present = battle->level ? battle->level->name : NULL;
    const char *level = present;
    sw_error cause = {"the save has no level"};
    visit->battle = battle;
    SW_VISIT(visit, "level", level);
    if (!sw_names_equal(level, present) && !visit->failed) {
        bool entered = level && sw_battle_enter(battle, level, &cause);
        sw_visit_check(visit, entered, "%s", cause.message);
    }
    visit_made_with(visit, battle);
    visit_system(visit, "entities", &sw_world_description, battle->world);
    visit_system(visit, "physics", &sw_physics_description, battle->physics);
    visit_system(visit, "hits", &sw_targets_description, battle->targets);
    visit_system(visit, "abilities", &sw_abilities_description, battle->abilities);
    visit_system(visit, "navmesh", &sw_nav_description, battle->nav);
    sw_movers_visit(visit, battle);
    visit_system(visit, "ragdolls", &sw_ragdolls_description, battle->ragdolls);
    int players = sw_sim_player_count(battle->sim);
    if (players > 1) {
        sw_visit_part(visit, "party");
        sw_visit_array(visit, "party", &sw_party_seat_description, battle->own->seats, &players,
                       SW_MAX_PLAYERS);
    }
}

SW_DESCRIBE_ENGINE(sw_battle, visit_battle, sim, random, SW_FIXED(level), SW_FIXED(world),
                   SW_FIXED(physics), SW_FIXED(targets), SW_FIXED(abilities), healths, combatants,
                   items, pickups, looks, movers, SW_FIXED(nav), SW_FIXED(ragdolls),
                   SW_FIXED(rules), SW_FIXED(own));

void sw_battle_hash(const sw_battle *battle, sw_state_hash *out)
{
    sw_visit_hash(battle->sim, "entities", &sw_battle_description, battle, out);
}
