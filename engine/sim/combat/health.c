#include <swarf/health.h>

#include "sim/world/visit.h"

#define FLASH_SECONDS 0.1f
#define FLASH_STRENGTH 0.65f

SW_DESCRIBE_ENGINE(sw_health, NULL, value, max, shield, SW_SHOWN(flash));

sw_health *sw_health_add(sw_store *store, sw_entity entity, float max)
{
    sw_health *added = sw_store_add(store, entity);
    *added = (sw_health){.value = max, .max = max};
    return added;
}

float sw_health_hurt(sw_health *health, float damage)
{
    if (health->shield > 0 || health->value <= 0 || damage <= 0) {
        return 0;
    }
    damage = fminf(damage, health->value);
    health->value -= damage;
    health->flash = FLASH_SECONDS;
    return damage;
}

float sw_health_heal(sw_health *health, float amount)
{
    amount = health->value > 0 ? fmaxf(fminf(amount, health->max - health->value), 0) : 0;
    health->value += amount;
    return amount;
}

void sw_health_set_max(sw_health *health, float max)
{
    float added = max - health->max;
    health->max = max;
    health->value = fminf(health->value, max);
    sw_health_heal(health, added);
}

void sw_health_tick(sw_health *health)
{
    health->shield = fmaxf(health->shield - SW_TICK, 0);
    health->flash = fmaxf(health->flash - SW_TICK, 0);
}

float sw_health_share(const sw_health *health)
{
    return health->max > 0 ? glm_clamp_zo(health->value / health->max) : 0;
}

sw_color sw_health_tint(const sw_health *health)
{
    return (sw_color){1, 1, 1, FLASH_STRENGTH * health->flash / FLASH_SECONDS};
}
