/* What a battle's parts share. */
#ifndef SWARF_SIM_BATTLE_PRIVATE_H
#define SWARF_SIM_BATTLE_PRIVATE_H

#include <swarf/item.h>
#include <swarf/names.h>

#include "sim/run.h"

struct sw_battle_private {
    sw_arena *arena;
    sw_battle_desc desc;
    sw_names *navmeshes; /* by level */
    /* What stands in for the components that an entity lacks. */
    sw_health no_health;
    sw_combatant no_combatant;
    sw_caster no_caster;
    sw_actor no_look;
};

sw_store *sw_look_store_create(sw_world *world);
void sw_looks_snapshot(const sw_battle *battle, sw_snapshot *out);

/* Also names the stats for the run's content. */
sw_store *sw_combatants_create(sw_world *world, const sw_battle_desc *desc);
void sw_combatants_tick(sw_battle *battle);

sw_store *sw_items_create(sw_world *world);
void sw_items_tick(sw_store *store);

sw_store *sw_pickups_create(sw_world *world);
void sw_pickups_tick(sw_battle *battle);
void sw_pickups_snapshot(const sw_battle *battle, sw_snapshot *out);

/* Returns an entity's caster, or an empty dummy. */
sw_caster *sw_caster_of(const sw_battle *battle, sw_entity entity);

#endif
