#include "rules/pickup.h"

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
    SW_FIELD(pickup_kind, model, SW_TEXT, .refers = SW_REFERS_MODEL, .required = true),
    SW_FIELD(pickup_kind, effect, SW_TEXT, .refers = SW_REFERS_EFFECT),
    SW_FIELD(pickup_kind, event, SW_TEXT, .refers = SW_REFERS_EVENT, .fallback_text = "pickup"),
    SW_FIELD(pickup_kind, amount, SW_FLOAT, .max = 1e6),
    SW_FIELD(pickup_kind, seconds, SW_FLOAT, .max = 3600),
    SW_FIELD(pickup_kind, chance, SW_FLOAT, .max = 1),
};
const sw_schema pickup_kind_schema = {SW_FIELDS(pickup_kind, fields)};

static void hash_pickup(const void *component, sw_hash *hash)
{
    const pickup *self = component;
    sw_hash_text(hash, self->kind->name);
    SW_HASH(hash, self->age, self->speed);
}

sw_store *pickups_create(sw_battle *fight)
{
    return sw_store_create(fight->world,
                           &(sw_store_desc){.size = sizeof(pickup), .hash = hash_pickup});
}

void pickups_place(sw_store *pickups, sw_battle *fight, const pickup_kind *kind, sw_vec3 at)
{
    sw_entity entity = sw_world_spawn(fight->world, (sw_transform){.position = at});
    if (entity.id) {
        ((pickup *)sw_store_add(pickups, entity))->kind = kind;
    }
}

void pickups_drop(sw_store *pickups, sw_battle *fight, const pickup_kinds *kinds, sw_vec3 at,
                  float luck)
{
    float roll = sw_random_range(fight->random, 0, 1);
    for (int i = 0; i < kinds->count; i++) {
        roll -= kinds->items[i].chance * luck;
        if (roll < 0) {
            if (sw_store_count(pickups) < MOST_DROPPED) {
                pickups_place(pickups, fight, &kinds->items[i], at);
            }
            return;
        }
    }
}

const pickup_kind *pickups_tick(sw_store *pickups, sw_battle *fight, sw_vec3 player, float reach)
{
    const pickup_kind *taken = NULL;
    SW_EACH (pickup, self, pickups) {
        sw_entity entity = sw_store_owner(pickups, self);
        sw_vec3 *position = &sw_world_transform(fight->world, entity)->position;
        float distance = glms_vec3_distance(*position, player);
        self->age += SW_TICK;
        if (distance < TAKE_DISTANCE && reach > 0 && !taken) {
            taken = self->kind;
            sw_battle_emit(fight, taken->event, sw_vec3_raise(player, 1), taken->amount);
            sw_world_despawn(fight->world, entity);
        } else if (distance < reach || self->speed > 0) {
            self->speed = reach > 0 ? self->speed + PULL * SW_TICK : 0;
            *position = sw_vec3_approach(*position, player, self->speed * SW_TICK);
        } else if (self->kind->seconds > 0 && self->age > self->kind->seconds) {
            sw_world_despawn(fight->world, entity);
        }
    }
    return taken;
}

void pickups_snapshot(const sw_store *pickups, const sw_battle *fight, sw_snapshot *out)
{
    SW_EACH (const pickup, self, pickups) {
        sw_entity entity = sw_store_owner(pickups, self);
        float left = self->kind->seconds - self->age;
        bool blinking =
            self->kind->seconds > 0 && left < BLINK_SECONDS && fmodf(left * BLINK_RATE, 1) < 0.5f;
        sw_snapshot_add_actor(
            out, &(sw_actor){
                     .id = entity.id,
                     .model = self->kind->model,
                     .effect = self->kind->effect,
                     .position = sw_vec3_raise(sw_battle_position(fight, entity),
                                               HOVER + BOB * sinf(self->age * BOB_RATE)),
                     .rotation = sw_quat_facing(self->age * BOB_RATE, 0),
                     .scale = glms_vec3_broadcast(fminf((self->age + SW_TICK) / GROW_SECONDS, 1)),
                     .transparency = blinking ? 0.7f : 0,
                 });
    }
}
