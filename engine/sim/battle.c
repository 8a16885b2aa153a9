#include <swarf/battle.h>

#include "sim/world/visit.h"

enum {
    SPARE_BODIES = 2048
};

bool sw_battle_open(sw_battle *battle, sw_arena *arena, const sw_battle_desc *desc, sw_error *error)
{
    *battle = (sw_battle){.sim = desc->sim, .random = sw_sim_random(desc->sim)};
    if (desc->level) {
        battle->level = sw_content_model(sw_sim_content(desc->sim), desc->level, error);
        if (!battle->level) {
            return false;
        }
    }
    int bodies = sw_int_min(SPARE_BODIES + (battle->level ? battle->level->collider_count : 0),
                            SW_MAX_BODIES);
    battle->world = sw_world_create(arena, 0);
    battle->physics = sw_physics_create(
        arena, &(sw_physics_desc){.capacity = bodies, .world = battle->world}, error);
    if (!battle->physics ||
        (battle->level && !sw_physics_add_level(battle->physics, battle->level, error))) {
        return false;
    }
    battle->targets = sw_targets_create(arena, battle->world);
    battle->healths = sw_health_store_create(battle->world);
    battle->abilities = sw_abilities_create(arena,
                                            &(sw_abilities_desc){
                                                .book = desc->book,
                                                .like = desc->like,
                                                .sim = desc->sim,
                                                .world = battle->world,
                                                .targets = battle->targets,
                                                .physics = battle->physics,
                                            },
                                            error);
    return battle->abilities != NULL;
}

void sw_battle_tick(sw_battle *battle)
{
    sw_physics_step(battle->physics);
    sw_abilities_tick(battle->abilities);
    SW_EACH (sw_health, each, battle->healths) {
        sw_health_tick(each);
    }
}

sw_vec3 sw_battle_position(const sw_battle *battle, sw_entity entity)
{
    const sw_transform *place = sw_world_transform(battle->world, entity);
    return place ? place->position : glms_vec3_zero();
}

sw_vec3 sw_battle_random_place(sw_battle *battle, const char *type)
{
    sw_vec3 place = glms_vec3_zero();
    int seen = 0;
    SW_EACH_OF_TYPE (at, battle->level, type) {
        if (sw_random_index(battle->random, ++seen) == 0) {
            place = at->position;
        }
    }
    return place;
}

void sw_battle_emit(sw_battle *battle, const char *name, sw_vec3 at, float value)
{
    sw_sim_emit(battle->sim, &(sw_event){.name = name, .position = at, .value = value});
}

sw_vec3 sw_battle_aim(const sw_battle *battle, sw_vec3 from, sw_vec3 to, uint32_t teams)
{
    sw_cast_hit wall;
    if (sw_physics_cast(battle->physics, &(sw_cast){.from = from, .to = to}, &wall)) {
        to = wall.point;
    }
    sw_target_contacts found = sw_targets_find(
        battle->targets, &(sw_target_query){.from = from, .to = to, .teams = teams});
    return found.count > 0 ? found.items[0].point : to;
}

void sw_battle_snapshot(const sw_battle *battle, sw_snapshot *out)
{
    if (battle->level && !out->level) {
        out->level = battle->level->name;
    }
    sw_abilities_snapshot(battle->abilities, out);
    if (out->debug) {
        sw_physics_debug(battle->physics, out);
        sw_targets_debug(battle->targets, out);
    }
}

void sw_battle_hash(const sw_battle *battle, sw_state_hash *out)
{
    sw_visit_hash(battle->sim, "entities", &sw_world_description, battle->world, out);
    sw_physics_hash(battle->physics, out);
    sw_abilities_hash(battle->abilities, out);
}
