#include "sim/battle/private.h"

enum {
    MOST_DROPPED = 24
};

#define TAKE_DISTANCE 0.7f
#define PULL 45.0f    /* m/s^2 */
#define HOVER 0.35f   /* metres */
#define BOB 0.12f     /* metres */
#define BOB_RATE 3.0f /* radians a second, of the turn too */
#define GROW_SECONDS 0.2f
#define BLINK_SECONDS 3.0f
#define BLINK_RATE 6.0f /* a second */

static const sw_field fields[] = {
    SW_FIELD(sw_pickup_kind, model, SW_TEXT, .refers = SW_REFERS_MODEL, .required = true),
    SW_FIELD(sw_pickup_kind, effect, SW_TEXT, .refers = SW_REFERS_EFFECT),
    SW_FIELD(sw_pickup_kind, event, SW_TEXT, .refers = SW_REFERS_EVENT, .fallback_text = "pickup"),
    SW_FIELD(sw_pickup_kind, amount, SW_FLOAT, .max = 1e6),
    SW_FIELD(sw_pickup_kind, seconds, SW_FLOAT, .max = 3600),
    SW_FIELD(sw_pickup_kind, chance, SW_FLOAT, .max = 1),
    SW_FIELD(sw_pickup_kind, item, SW_DEFINITION, .defines = "sw_item"),
};
const sw_schema sw_pickup_kind_schema = {SW_FIELDS(sw_pickup_kind, fields)};

void sw_pickup_place(sw_battle *battle, const sw_pickup_kind *kind, sw_vec3 at)
{
    sw_entity entity = sw_world_spawn(battle->world, (sw_transform){.position = at});
    if (entity.id) {
        ((sw_pickup *)sw_store_add(battle->pickups, entity))->kind = kind;
    }
}

void sw_pickup_place_all(sw_battle *battle, const sw_pickup_kinds *kinds)
{
    for (int i = 0; i < kinds->count; i++) {
        SW_EACH_OF_TYPE (at, battle->level, kinds->items[i].name) {
            sw_pickup_place(battle, &kinds->items[i], at->position);
        }
    }
}

void sw_pickup_drop(sw_battle *battle, const sw_pickup_kinds *kinds, sw_vec3 at, float luck)
{
    float roll = sw_random_range(battle->random, 0, 1);
    for (int i = 0; i < kinds->count && roll >= 0; i++) {
        roll -= kinds->items[i].chance * luck;
        if (roll < 0 && sw_store_count(battle->pickups) < MOST_DROPPED) {
            sw_pickup_place(battle, &kinds->items[i], at);
        }
    }
}

const sw_pickup_kind *sw_pickup_take(sw_battle *battle, sw_entity taker, float reach)
{
    const sw_combatant *combatant = sw_combatant_of(battle, taker);
    if (combatant->dead) {
        return NULL;
    }
    sw_vec3 feet = sw_battle_position(battle, taker);
    SW_EACH (sw_pickup, self, battle->pickups) {
        sw_entity entity = sw_store_owner(battle->pickups, self);
        float distance = glms_vec3_distance(sw_battle_position(battle, entity), feet);
        const sw_item *item = self->kind->item;
        if (item && !sw_items_suit(battle, taker, item)) {
            continue;
        }
        if (distance < TAKE_DISTANCE) {
            if (item) {
                sw_items_give(battle, taker, item);
            }
            sw_sim_emit(battle->sim, &(sw_event){self->kind->event, sw_vec3_raise(feet, 1),
                                                 .value = self->kind->amount, .actor = taker.id});
            sw_world_despawn(battle->world, entity);
            return self->kind;
        }
        if (!self->taker.id && distance < reach * (1 + combatant->stats[SW_STAT_MAGNET])) {
            self->taker = taker;
        }
    }
    return NULL;
}

void sw_pickups_tick(sw_battle *battle)
{
    SW_EACH (sw_pickup, self, battle->pickups) {
        sw_entity entity = sw_store_owner(battle->pickups, self);
        sw_vec3 *position = &sw_world_transform(battle->world, entity)->position;
        self->age += SW_TICK;
        if (!sw_combatant_of(battle, self->taker)->dead) {
            self->speed += PULL * SW_TICK;
            *position = sw_vec3_approach(*position, sw_battle_position(battle, self->taker),
                                         self->speed * SW_TICK);
        } else if (self->kind->seconds > 0 && self->age > self->kind->seconds) {
            sw_world_despawn(battle->world, entity);
        } else {
            *self = (sw_pickup){self->kind, self->age};
        }
    }
}

void sw_pickups_snapshot(const sw_battle *battle, sw_snapshot *out)
{
    SW_EACH (const sw_pickup, self, battle->pickups) {
        sw_entity entity = sw_store_owner(battle->pickups, self);
        float left = self->kind->seconds - self->age;
        bool blinking =
            self->kind->seconds > 0 && left < BLINK_SECONDS && fmodf(left * BLINK_RATE, 1) < 0.5f;
        sw_snapshot_add_actor(
            out, &(sw_actor){
                     .id = entity.id,
                     .model = self->kind->model,
                     .effect = self->kind->effect,
                     .position = sw_vec3_raise(sw_battle_position(battle, entity),
                                               HOVER + BOB * sinf(self->age * BOB_RATE)),
                     .rotation = sw_quat_facing(self->age * BOB_RATE, 0),
                     .scale = glms_vec3_broadcast(fminf((self->age + SW_TICK) / GROW_SECONDS, 1)),
                     .transparency = blinking ? 0.7f : 0,
                 });
    }
}
