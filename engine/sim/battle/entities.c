/* How a battle's entities look, and where they and its players are. */
#include "sim/battle/private.h"

#define PLAYER_SPACING 1.3f
#define START_CLEARANCE 0.45f
#define START_HEIGHT 1.0f

sw_entity sw_battle_spawn(sw_battle *battle, sw_transform place, const sw_actor *look)
{
    sw_entity entity = sw_world_spawn(battle->world, place);
    if (entity.id) {
        *(sw_look *)sw_store_add(battle->looks, entity) = (sw_look){*look};
    }
    return entity;
}

sw_actor *sw_battle_look(const sw_battle *battle, sw_entity entity)
{
    sw_look *found = sw_store_get(battle->looks, entity);
    return found ? &found->actor : &battle->own->no_look;
}

void sw_battle_set_value(sw_battle *battle, sw_entity entity, const sw_actor_value *value)
{
    sw_look *look = sw_store_get(battle->looks, entity);
    if (!look) {
        return;
    }
    int index = sw_actor_value_find(look->values, look->value_count, value->kind, value->name);
    if (index < SW_LOOK_VALUES) {
        look->values[index] = *value;
        look->value_count = sw_int_max(look->value_count, index + 1);
    }
}

void sw_looks_snapshot(const sw_battle *battle, sw_snapshot *out)
{
    SW_EACH (const sw_look, each, battle->looks) {
        sw_actor actor = each->actor;
        sw_entity entity = sw_store_owner(battle->looks, each);
        const sw_transform *place = sw_world_transform(battle->world, entity);
        actor.id = entity.id;
        actor.position =
            glms_vec3_add(place->position, glms_quat_rotatev(place->rotation, actor.position));
        actor.rotation = glms_quat_mul(place->rotation, sw_quat_or_identity(actor.rotation));
        if (actor.model || actor.effect || actor.marker || actor.sound) {
            sw_combatant_show(battle, &actor, out);
            for (int i = 0; i < each->value_count; i++) {
                sw_snapshot_add_value(out, actor.id, &each->values[i]);
            }
        }
    }
}

sw_body sw_battle_embody(sw_battle *battle, sw_entity entity, const sw_body_desc *desc)
{
    if (!sw_world_alive(battle->world, entity)) {
        return (sw_body){0};
    }
    sw_body_desc placed = *desc;
    placed.transform = *sw_world_transform(battle->world, entity);
    placed.user = entity.id;
    sw_body body = sw_physics_add(battle->physics, &placed);
    sw_physics_attach(battle->physics, body, entity);
    return body;
}

sw_vec3 sw_battle_position(const sw_battle *battle, sw_entity entity)
{
    const sw_transform *place = sw_world_transform(battle->world, entity);
    return place ? place->position : glms_vec3_zero();
}

sw_entity sw_battle_nearest(const sw_battle *battle, sw_vec3 from, uint32_t teams)
{
    sw_entity nearest = {0};
    float least = INFINITY;
    SW_EACH (const sw_combatant, each, battle->combatants) {
        sw_entity entity = sw_store_owner(battle->combatants, each);
        float distance = (each->team & teams) && !each->dead
                             ? glms_vec3_distance2(from, sw_battle_position(battle, entity))
                             : INFINITY;
        if (distance < least) {
            least = distance;
            nearest = entity;
        }
    }
    return nearest;
}

sw_vec3 sw_battle_aside(const sw_battle *battle, sw_vec3 feet, sw_vec3 step)
{
    if (battle->nav) {
        return sw_nav_move(battle->nav, feet, step);
    }
    sw_vec3 waist = sw_vec3_raise(feet, START_HEIGHT);
    sw_cast way = {waist, glms_vec3_add(waist, step), START_CLEARANCE, SW_LAYERS_SOLID};
    sw_cast_hit wall;
    return sw_vec3_along(feet, step,
                         sw_physics_cast(battle->physics, &way, &wall) ? wall.fraction : 1);
}

sw_vec3 sw_battle_start(const sw_battle *battle, int player, float *yaw)
{
    static const float bearings[SW_MAX_PLAYERS] = {0, -SW_PI / 2, SW_PI / 2, SW_PI};
    const sw_model_entity *mark = sw_model_next_entity(battle->level, "player_start", NULL);
    sw_vec3 start = mark ? mark->position : glms_vec3_zero();
    float ahead = mark ? mark->yaw : 0;
    sw_vec3 aside = glms_vec3_scale(sw_vec3_forward(ahead + bearings[player % SW_MAX_PLAYERS], 0),
                                    player > 0 ? PLAYER_SPACING : 0);
    if (yaw) {
        *yaw = ahead;
    }
    if (battle->nav) {
        sw_vec3 middle = glms_vec3_center(battle->level->bounds.min, battle->level->bounds.max);
        middle.y = battle->level->bounds.min.y;
        start = sw_nav_nearest(battle->nav, mark ? start : middle);
    }
    return sw_battle_aside(battle, start, aside);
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

const sw_model_entity *sw_battle_near(const sw_battle *battle, const char *type, sw_vec3 from,
                                      float reach)
{
    const sw_model_entity *nearest = NULL;
    SW_EACH_OF_TYPE (at, battle->level, type) {
        float distance = glms_vec3_distance(from, at->position);
        if (distance < reach) {
            reach = distance;
            nearest = at;
        }
    }
    return nearest;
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
