/* Items: upgrades, loot and perks, as data. One changes stats, and reacts to what its owner does.
 * docs/combat.md has the keys.
 *
 *   "volatile": {"title": "Volatile", "text": "One kill in five explodes.", "icon": "blast",
 *     "changes": {"stat": "damage", "add": 0.1},
 *     "reactions": {"on": "kill", "chance": 0.2, "ability": "bomb", "at_other": true}} */
#ifndef SWARF_ITEM_H
#define SWARF_ITEM_H

#include <swarf/battle.h>

SW_BEGIN

enum {
    SW_MAX_ITEMS = 128, /* different ones that an entity owns */
    SW_MAX_REACTIONS = 4,
    SW_OFFER_COUNT = 3
};

typedef enum sw_trigger {
    SW_ON_READY, /* whenever the rules ask */
    SW_ON_DASH,
    SW_ON_USE, /* of a caster's slot, through sw_fighter_cast or sw_fighter_use */
    SW_ON_HIT,
    SW_ON_KILL,
    SW_ON_HURT,
} sw_trigger;

typedef struct sw_change {
    const sw_stat *stat;
    float add;
} sw_change;

/* Each further copy of the item adds an instance to the cast, and its health and energy again. */
typedef struct sw_reaction {
    sw_trigger on;
    uint64_t traits; /* unless zero, the hit or the slot must have one of them */
    float chance, cooldown;
    const sw_ability *ability;    /* to cast, or NULL; its hits cause no SW_ON_HIT */
    bool at_other;                /* it is cast where the other party is, not by the owner */
    const sw_status_kind *status; /* for the other party, or NULL */
    float health, energy;         /* for the owner */
} sw_reaction;

typedef struct sw_item {
    const char *name, *title, *text, *icon;
    int most;       /* copies */
    uint64_t skill; /* unless zero, it works on the caster's slots with one of these traits */
    const sw_ability *becomes; /* what those then hold, or NULL */
    SW_LIST_OF(sw_change) changes;
    SW_LIST_OF(sw_reaction) reactions;
} sw_item;

/* For a table or a list in a file that sw_sim_json reads after the battle is open. */
extern const sw_schema sw_item_schema;

typedef struct sw_owned_item {
    const sw_item *item;
    int count;
    float waits[SW_MAX_REACTIONS];
} sw_owned_item;

/* The component that holds an entity's items, in the order in which they came. */
typedef struct sw_items {
    sw_owned_item owned[SW_MAX_ITEMS];
    int count;
} sw_items;

/* Something that an item may react to. */
typedef struct sw_occasion {
    sw_trigger on;
    uint64_t traits;
    sw_vec3 from, at; /* the owner and what it aims at, or the other party */
    sw_target other;
} sw_occasion;

/* Gives a combatant a copy of an item. Returns false if it can have no more. */
bool sw_items_give(sw_battle *battle, sw_entity entity, const sw_item *item);

/* Takes away a copy of the item with this name, and its changes to stats. Returns false if it has
 * none. */
bool sw_items_spend(sw_battle *battle, sw_entity entity, const char *name);

/* Adds its first eight items as the gauges "item1" to "item8": the copies, with the icon as text.
 */
void sw_items_gauges(const sw_battle *battle, sw_entity entity, sw_snapshot *out);

/* Returns an entity's items; none, rather than NULL. Copy them to keep them for the next level. */
const sw_items *sw_items_of(const sw_battle *battle, sw_entity entity);

/* Gives it all of these. */
void sw_items_give_all(sw_battle *battle, sw_entity entity, const sw_items *items);

/* Returns how many copies of an item it has. */
int sw_items_count(const sw_battle *battle, sw_entity entity, const sw_item *item);

/* Returns whether it has room for a copy, and an ability for it to work on. */
bool sw_items_suit(const sw_battle *battle, sw_entity entity, const sw_item *item);

/* Has its items react. The engine does so for all but SW_ON_READY. */
void sw_items_react(sw_battle *battle, sw_entity entity, const sw_occasion *occasion);

/* ---- A choice of one item in three, which the theme's `choices` template shows ---- */

typedef struct sw_offer {
    const sw_item *picks[SW_OFFER_COUNT];
    int count;
    bool open;
    float waited;
} sw_offer;

/* Draws from `candidates`, which it reorders. With none, the offer is not open. */
sw_offer sw_offer_draw(sw_random *random, const sw_item **candidates, int count);

/* Waits for a tick. Returns the item that a command's `choice` takes, or the first after 45
 * seconds, or else NULL. */
const sw_item *sw_offer_tick(sw_offer *offer, int choice);

/* Adds the cards' gauges for whoever is choosing, and sets the focus's `choosing`. */
void sw_offer_snapshot(const sw_offer *offer, const sw_battle *battle, sw_entity chooser,
                       sw_snapshot *out);

SW_END

#endif
