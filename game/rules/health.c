#include "rules/health.h"

#define FLASH_SECONDS 0.1f
#define FLASH_STRENGTH 0.65f

void health_hash(sw_hash *hash, const void *component)
{
    const health *self = component;
    SW_HASH(hash, self->value, self->max, self->shield, self->flash);
}

sw_store *health_store_create(sw_world *world)
{
    return sw_store_create(
        world, &(sw_store_desc){.name = "health", .size = sizeof(health), .hash = health_hash});
}

health *health_add(sw_store *store, sw_entity entity, float max)
{
    health *added = sw_store_add(store, entity);
    *added = (health){.value = max, .max = max};
    return added;
}

float health_hurt(health *self, float damage)
{
    if (self->shield > 0 || self->value <= 0 || damage <= 0) {
        return 0;
    }
    damage = fminf(damage, self->value);
    self->value -= damage;
    self->flash = FLASH_SECONDS;
    return damage;
}

float health_heal(health *self, float amount)
{
    amount = self->value > 0 ? fminf(amount, self->max - self->value) : 0;
    self->value += amount;
    return amount;
}

void health_tick(health *self)
{
    self->shield = fmaxf(self->shield - SW_TICK, 0);
    self->flash = fmaxf(self->flash - SW_TICK, 0);
}

float health_share(const health *self)
{
    return self->value / self->max;
}

sw_color health_tint(const health *self)
{
    return (sw_color){1, 1, 1, FLASH_STRENGTH * self->flash / FLASH_SECONDS};
}
