/* Finding one's way among a save's entries with no game at hand. No entry at all is harmless
 * everywhere here, and gives none. */
#ifndef SWARF_SIM_WORLD_BROWSE_H
#define SWARF_SIM_WORLD_BROWSE_H

#include "sim/world/entry.h"

/* Goes through the things that belong to entities: a store's components, a world's slots, or the
 * bodies of the physics. */
typedef struct sw_owned {
    sw_entry list; /* none if the holder is none of those */
    sw_bytes rest, rows;
    sw_entry item;
    uint32_t owner;
} sw_owned;

/* Returns an object's field. */
sw_entry sw_entry_child(sw_entry object, const char *name);

/* Returns how many items a list or a column has. */
int sw_entry_length(sw_entry list);

/* Returns how many numbers an entry is: one, or up to four for a vector, or else zero. */
int sw_entry_size(sw_entry entry);

double sw_entry_number(sw_entry entry, int index);

/* Changes a number in place, to the nearest that its type can hold. */
void sw_entry_set_number(sw_entry entry, int index, double number);

/* Returns a handle's id. */
uint32_t sw_entry_id(sw_entry entry);

/* Returns the first world of entities in or below an entry. */
sw_entry sw_entry_world(sw_entry entry);

sw_owned sw_owned_in(sw_entry holder);
bool sw_owned_next(sw_owned *each);

/* Returns what a holder has of one entity. */
sw_entry sw_owned_by(sw_entry holder, uint32_t entity);

#endif
