/* The component that holds an entity's abilities, energy and cooldowns. */
#include "sim/ability/system.h"

/* Keeps rounding from costing a whole tick. */
#define NO_WAIT 1e-4f

static float cooldown_of(const sw_caster_slot *slot)
{
    return slot->ability->cooldown / fmaxf(1 + slot->boost.rate, 0.01f);
}

void sw_casters_tick(sw_store *casters)
{
    SW_EACH (sw_caster, caster, casters) {
        caster->energy = fminf(caster->energy + caster->recharge * SW_TICK, caster->max_energy);
        for (int i = 0; i < SW_CASTER_SLOTS; i++) {
            /* A cooldown that ends within a tick leaves its rest for the next, so that a rate of
             * fire is exact however it divides into ticks. */
            float *wait = &caster->slots[i].wait;
            *wait = *wait > NO_WAIT ? *wait - SW_TICK : 0;
        }
    }
}

sw_caster *sw_abilities_add_caster(sw_abilities *abilities, sw_entity entity, uint32_t team)
{
    sw_caster *caster = sw_store_add(abilities->casters, entity);
    caster->team = team;
    return caster;
}

sw_caster *sw_abilities_caster(const sw_abilities *abilities, sw_entity entity)
{
    return sw_store_get(abilities->casters, entity);
}

sw_readiness sw_caster_readiness(const sw_caster *caster, int slot)
{
    SW_ASSERT(slot >= 0 && slot < SW_CASTER_SLOTS);
    if (!caster || !caster->slots[slot].ability) {
        return SW_NO_ABILITY;
    }
    if (caster->slots[slot].wait > NO_WAIT) {
        return SW_COOLING_DOWN;
    }
    return caster->energy < caster->slots[slot].ability->cost ? SW_NO_ENERGY : SW_READY;
}

float sw_caster_progress(const sw_caster *caster, int slot)
{
    if (sw_caster_readiness(caster, slot) != SW_COOLING_DOWN) {
        return 1;
    }
    return fmaxf(1 - caster->slots[slot].wait / fmaxf(cooldown_of(&caster->slots[slot]), NO_WAIT),
                 0);
}

sw_readiness sw_abilities_use(sw_abilities *abilities, sw_entity owner, int slot, sw_vec3 from,
                              sw_vec3 at)
{
    sw_caster *caster = sw_abilities_caster(abilities, owner);
    sw_readiness readiness = sw_caster_readiness(caster, slot);
    if (readiness != SW_READY) {
        return readiness;
    }
    sw_caster_slot *used = &caster->slots[slot];
    caster->energy -= used->ability->cost;
    used->wait += cooldown_of(used);
    sw_abilities_cast(abilities, &(sw_casting){
                                     .ability = used->ability,
                                     .owner = sw_target_of_entity(owner),
                                     .team = caster->team,
                                     .from = from,
                                     .at = at,
                                     .boost = used->boost,
                                     .traits = used->traits,
                                 });
    return SW_READY;
}
