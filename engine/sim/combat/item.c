/* Items: reading them, owning them, and their reactions. */
#include "sim/battle/private.h"

enum {
    MOST_COPIES = 100,
    MOST_CHANGES = 16
};

static const char *const triggers[] = {"ready", "dash", "use", "hit", "kill", "hurt", NULL};

static void check_reaction(sw_json_check *check, void *value)
{
    sw_reaction *self = value;
    if (self->on == SW_ON_READY && self->ability) {
        self->cooldown = sw_float_or(self->cooldown, self->ability->cooldown);
    }
    if (!self->ability && !self->status && self->health == 0 && self->energy == 0) {
        sw_json_problem(check, NULL, "needs an ability, a status, health or energy");
    } else if (self->on == SW_ON_READY && self->cooldown == 0) {
        sw_json_problem(check, NULL, "needs a cooldown, or it would happen in every tick");
    } else if (self->status && self->on < SW_ON_HIT) {
        sw_json_problem(check, "status", "has nobody to go to on \"%s\"", triggers[self->on]);
    }
}

SW_SCHEMA(change_schema, sw_change,
          SW_FIELD(sw_change, stat, SW_DEFINITION, .defines = "sw_stat", .required = true),
          SW_FIELD(sw_change, add, SW_FLOAT, .min = -1e4, .max = 1e4, .required = true));

SW_CHECKED_SCHEMA(reaction_schema, sw_reaction, check_reaction,
                  SW_FIELD(sw_reaction, on, SW_CHOICE, .choices = triggers, .required = true),
                  SW_FIELD(sw_reaction, traits, SW_TRAITS, .refers = SW_REFERS_GIVEN),
                  SW_FIELD(sw_reaction, chance, SW_FLOAT, .max = 1, .fallback = 1),
                  SW_FIELD(sw_reaction, cooldown, SW_FLOAT, .max = 3600),
                  SW_FIELD(sw_reaction, ability, SW_DEFINITION, .defines = "sw_ability"),
                  SW_FIELD(sw_reaction, at_other, SW_BOOL),
                  SW_FIELD(sw_reaction, status, SW_DEFINITION, .defines = "sw_status_kind"),
                  SW_FIELD(sw_reaction, health, SW_FLOAT, .max = 1e4),
                  SW_FIELD(sw_reaction, energy, SW_FLOAT, .max = 1e4));

static void check_item(sw_json_check *check, void *value)
{
    const sw_item *self = value;
    if (!self->name) {
        sw_json_problem(check, NULL, "\"name\" is missing");
    } else if (self->becomes && !self->skill) {
        sw_json_problem(check, "becomes", "needs a skill to replace");
    }
}

static const sw_field item_fields[] = {
    SW_FIELD(sw_item, name, SW_TEXT),
    SW_FIELD(sw_item, title, SW_TEXT, .required = true),
    SW_FIELD(sw_item, text, SW_TEXT, .required = true),
    SW_FIELD(sw_item, icon, SW_TEXT, .refers = SW_REFERS_ICON, .required = true),
    SW_FIELD(sw_item, most, SW_INT, .min = 1, .max = MOST_COPIES, .fallback = 1),
    SW_FIELD(sw_item, skill, SW_TRAITS, .refers = SW_REFERS_GIVEN),
    SW_FIELD(sw_item, becomes, SW_DEFINITION, .defines = "sw_ability"),
    SW_FIELD(sw_item, changes, SW_OBJECT, SW_LIST, .schema = &change_schema,
             .max_count = MOST_CHANGES),
    SW_FIELD(sw_item, reactions, SW_OBJECT, SW_LIST, .schema = &reaction_schema,
             .max_count = SW_MAX_REACTIONS),
};
const sw_schema sw_item_schema = {SW_FIELDS(sw_item, item_fields), .check = check_item};

SW_DESCRIBE(sw_owned_item, SW_REF(item, sw_item), SW_WITHIN(count, 1, MOST_COPIES),
            SW_ARRAY_OF(waits));
SW_DESCRIBE_ENGINE(sw_items, NULL, SW_COUNTED(SW_PART(owned, sw_owned_item), count), count);

const sw_items *sw_items_of(const sw_battle *battle, sw_entity entity)
{
    static const sw_items none;
    const sw_items *found = sw_store_get(battle->items, entity);
    return found ? found : &none;
}

/* Returns where an item is, or the count if it is not there. */
static int find_item(const sw_items *items, const sw_item *item)
{
    int index = 0;
    while (index < items->count && items->owned[index].item != item) {
        index++;
    }
    return index;
}

int sw_items_count(const sw_battle *battle, sw_entity entity, const sw_item *item)
{
    const sw_items *items = sw_items_of(battle, entity);
    int index = find_item(items, item);
    return index < items->count ? items->owned[index].count : 0;
}

static bool has_room(const sw_battle *battle, sw_entity entity, const sw_item *item)
{
    return sw_world_alive(battle->world, entity) &&
           find_item(sw_items_of(battle, entity), item) < SW_MAX_ITEMS &&
           sw_items_count(battle, entity, item) < item->most;
}

bool sw_items_suit(const sw_battle *battle, sw_entity entity, const sw_item *item)
{
    const sw_caster_slot *slots = sw_caster_of(battle, entity)->slots;
    bool usable = !item->skill;
    for (int i = 0; i < SW_CASTER_SLOTS; i++) {
        usable |= slots[i].ability && (slots[i].traits & item->skill);
    }
    return usable && has_room(battle, entity, item);
}

static void change_stats(sw_battle *battle, sw_entity entity, const sw_item *item, float copies)
{
    for (int i = 0; i < item->changes.count; i++) {
        sw_stat stat = *item->changes.items[i].stat;
        stat.skill = item->skill ? item->skill : stat.skill;
        sw_combatant_change(battle, entity, stat, item->changes.items[i].add * copies);
    }
}

bool sw_items_give(sw_battle *battle, sw_entity entity, const sw_item *item)
{
    if (!has_room(battle, entity, item)) {
        return false;
    }
    sw_items *items = sw_store_get(battle->items, entity);
    items = items ? items : sw_store_add(battle->items, entity);
    int index = find_item(items, item);
    if (index == items->count) {
        items->owned[items->count++] = (sw_owned_item){item};
    }
    items->owned[index].count++;
    change_stats(battle, entity, item, 1);
    sw_caster_slot *slots = sw_caster_of(battle, entity)->slots;
    for (int i = 0; item->becomes && i < SW_CASTER_SLOTS; i++) {
        slots[i].ability = slots[i].traits & item->skill ? item->becomes : slots[i].ability;
    }
    return true;
}

void sw_items_give_all(sw_battle *battle, sw_entity entity, const sw_items *items)
{
    for (int i = 0; i < items->count; i++) {
        for (int copy = 0; copy < items->owned[i].count; copy++) {
            sw_items_give(battle, entity, items->owned[i].item);
        }
    }
}

bool sw_items_spend(sw_battle *battle, sw_entity entity, const char *name)
{
    sw_items *items = sw_store_get(battle->items, entity);
    for (int i = 0; items && i < items->count; i++) {
        sw_owned_item *owned = &items->owned[i];
        if (sw_names_equal(owned->item->name, name)) {
            change_stats(battle, entity, owned->item, -1);
            if (--owned->count == 0) {
                items->count--;
                memmove(owned, owned + 1, (size_t)(items->count - i) * sizeof *owned);
            }
            return true;
        }
    }
    return false;
}

void sw_items_gauges(const sw_battle *battle, sw_entity entity, sw_snapshot *out)
{
    static const char *const gauges[] = {"item1", "item2", "item3", "item4",
                                         "item5", "item6", "item7", "item8"};
    const sw_items *items = sw_items_of(battle, entity);
    for (int i = 0; i < sw_int_min(items->count, SW_COUNT(gauges)); i++) {
        const sw_owned_item *owned = &items->owned[i];
        sw_snapshot_add_titled_gauge(out, gauges[i], owned->count, owned->item->most,
                                     owned->item->icon);
    }
}

static void carry_out(sw_battle *battle, sw_entity entity, const sw_reaction *reaction, int copies,
                      const sw_occasion *occasion)
{
    const sw_combatant *self = sw_combatant_of(battle, entity);
    sw_casting casting = {
        .ability = reaction->ability,
        .owner = sw_target_of_entity(entity),
        .team = self->team,
        .from = reaction->at_other ? occasion->at : occasion->from,
        .at = reaction->at_other ? glms_vec3_lerp(occasion->from, occasion->at, 2) : occasion->at,
        .boost = {self->stats[SW_STAT_DAMAGE], self->stats[SW_STAT_BLAST], .count = copies - 1},
        .reaction = true,
    };
    sw_caster *caster = sw_caster_of(battle, entity);
    caster->energy = fminf(caster->energy + reaction->energy * (float)copies, caster->max_energy);
    sw_health_heal(sw_health_of(battle, entity), reaction->health * (float)copies);
    if (reaction->ability) {
        sw_abilities_cast(battle->abilities, &casting);
    }
    if (reaction->status) {
        sw_combatant_afflict(battle, sw_target_entity(occasion->other), reaction->status,
                             &(sw_hit){.attacker = casting.owner, .team = casting.team});
    }
}

void sw_items_react(sw_battle *battle, sw_entity entity, const sw_occasion *occasion)
{
    sw_items *items = sw_store_get(battle->items, entity);
    for (int i = 0; items && i < items->count; i++) {
        sw_owned_item *owned = &items->owned[i];
        for (int k = 0; k < owned->item->reactions.count; k++) {
            const sw_reaction *reaction = &owned->item->reactions.items[k];
            uint64_t wanted = reaction->traits ? reaction->traits : owned->item->skill;
            bool picky = wanted && reaction->on > SW_ON_DASH;
            if (reaction->on == occasion->on && owned->waits[k] < SW_TICK / 2 &&
                (!picky || (wanted & occasion->traits)) &&
                (reaction->chance >= 1 || sw_random_chance(battle->random, reaction->chance))) {
                owned->waits[k] = reaction->cooldown;
                carry_out(battle, entity, reaction, owned->count, occasion);
            }
        }
    }
}

void sw_items_tick(sw_store *store)
{
    SW_EACH (sw_items, items, store) {
        for (sw_owned_item *owned = items->owned; owned < items->owned + items->count; owned++) {
            for (int i = 0; i < SW_MAX_REACTIONS; i++) {
                owned->waits[i] = fmaxf(owned->waits[i] - SW_TICK, 0);
            }
        }
    }
}
