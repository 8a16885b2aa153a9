#include "rules/battle.h"

#include "rules/health.h"

enum {
    SPARE_BODIES = 2048
};

bool battle_open(battle *fight, sw_arena *arena, const battle_desc *desc, sw_error *error)
{
    *fight = (battle){.sim = desc->sim, .random = sw_sim_random(desc->sim)};
    if (desc->level) {
        fight->level = sw_content_model(sw_sim_content(desc->sim), desc->level, error);
        if (!fight->level) {
            return false;
        }
    }
    int bodies =
        sw_int_min(SPARE_BODIES + (fight->level ? fight->level->collider_count : 0), SW_MAX_BODIES);
    fight->world = sw_world_create(arena, 0);
    fight->physics = sw_physics_create(
        arena, &(sw_physics_desc){.capacity = bodies, .world = fight->world}, error);
    if (!fight->physics ||
        (fight->level && !sw_physics_add_level(fight->physics, fight->level, error))) {
        return false;
    }
    fight->targets = sw_targets_create(arena, fight->world);
    fight->healths = health_store_create(fight->world);
    fight->abilities = sw_abilities_create(arena,
                                           &(sw_abilities_desc){
                                               .book = desc->book,
                                               .like = desc->like,
                                               .sim = desc->sim,
                                               .world = fight->world,
                                               .targets = fight->targets,
                                               .physics = fight->physics,
                                           },
                                           error);
    return fight->abilities != NULL;
}

void battle_tick(battle *fight)
{
    sw_physics_step(fight->physics);
    sw_abilities_tick(fight->abilities);
    SW_EACH (health, each, fight->healths) {
        health_tick(each);
    }
}

sw_vec3 battle_position(const battle *fight, sw_entity entity)
{
    const sw_transform *place = sw_world_transform(fight->world, entity);
    return place ? place->position : glms_vec3_zero();
}

void battle_emit(battle *fight, const char *name, sw_vec3 at, float value)
{
    sw_sim_emit(fight->sim, &(sw_event){.name = name, .position = at, .value = value});
}

sw_vec3 battle_aim(const battle *fight, sw_vec3 from, sw_vec3 to, uint32_t teams)
{
    sw_cast_hit wall;
    if (sw_physics_cast(fight->physics, &(sw_cast){.from = from, .to = to}, &wall)) {
        to = wall.point;
    }
    sw_target_contacts found =
        sw_targets_find(fight->targets, &(sw_target_query){.from = from, .to = to, .teams = teams});
    return found.count > 0 ? found.items[0].point : to;
}

void battle_snapshot(const battle *fight, sw_snapshot *out)
{
    sw_abilities_snapshot(fight->abilities, out);
    if (out->debug) {
        sw_physics_debug(fight->physics, out);
        sw_targets_debug(fight->targets, out);
    }
}

void battle_hash(const battle *fight, sw_state_hash *out)
{
    sw_world_hash(fight->world, out);
    sw_physics_hash(fight->physics, out);
    sw_abilities_hash(fight->abilities, out);
}
