#include "sim/world/merge.h"

#include <swarf/ecs.h>

#include "sim/world/browse.h"
#include "sim/world/visit.h"

enum {
    MOST_PAIRS = 256
};

/* One thing in the save, and in the fresh runs of the two editions. */
typedef struct trio {
    sw_entry now, before, after;
} trio;

typedef struct entity_trio {
    uint32_t now, before, after;
} entity_trio;

typedef struct merger {
    sw_visit out;
    sw_edition before, after;
    bool alike; /* the fresh runs have the same entities and bodies, so their handles agree */
    entity_trio pairs[MOST_PAIRS]; /* the entities that the state names, such as the players' */
    int pair_count;
    uint32_t *twins; /* by slot: the entity of the fresh runs that an entity is, or is like */
} merger;

/* The engine's own notes, which the load needs as they were. */
static const char *const untouched[] = {"about", "run",       "bots", "made_with",
                                        "taken", "obstacles", "kinds"};

static bool same(sw_entry a, sw_entry b)
{
    return a.kind == b.kind && a.bytes.size == b.bytes.size &&
           (a.bytes.size == 0 || memcmp(a.bytes.data, b.bytes.data, a.bytes.size) == 0);
}

static trio child_of(trio all, const char *name)
{
    return (trio){sw_entry_child(all.now, name), sw_entry_child(all.before, name),
                  sw_entry_child(all.after, name)};
}

/* Takes the next child of `rest->now` off it, with those of its name or in its place. */
static trio next_child(trio all, trio *rest)
{
    sw_entry now = sw_entry_next(&rest->now.bytes);
    if (now.name && *now.name) {
        return (trio){now, sw_entry_child(all.before, now.name),
                      sw_entry_child(all.after, now.name)};
    }
    return (trio){now, sw_entry_next(&rest->before.bytes), sw_entry_next(&rest->after.bytes)};
}

static bool holds_entries(trio all)
{
    return all.now.kind <= SW_ENTRY_LIST && all.before.name && all.after.name &&
           all.before.kind == all.now.kind && all.after.kind == all.now.kind;
}

/* Finds the entities that are the same one though their ids differ, as a hero's does in a later
 * level, and whether the two fresh runs are alike. */
static void survey(merger *self, trio all)
{
    trio ids = child_of(all, "entity");
    if (ids.now.name && self->pair_count < MOST_PAIRS) {
        self->pairs[self->pair_count++] =
            (entity_trio){sw_entry_id(ids.now), sw_entry_id(ids.before), sw_entry_id(ids.after)};
    }
    trio rows = child_of(all, "rows");
    trio handles = child_of(all, "handles");
    self->alike &= same(rows.before, rows.after) && same(handles.before, handles.after);
    sw_entry owned = sw_owned_in(all.now).list;
    trio rest = all;
    for (trio child; (child = next_child(all, &rest)).now.name;) {
        if (holds_entries(child) && child.now.name != owned.name) {
            survey(self, child);
        }
    }
}

static void hash_looks(sw_entry entry, sw_hash *hash)
{
    static const char *const telling[] = {"kind", "model", "object"};
    if (entry.kind == SW_ENTRY_TEXT && entry.bytes.size > 0 &&
        sw_names_find(entry.name, telling, SW_COUNT(telling), sizeof *telling) >= 0) {
        sw_hash_text(hash, (const char *)entry.bytes.data);
    }
    sw_bytes rest = entry.kind == SW_ENTRY_OBJECT ? entry.bytes : (sw_bytes){0};
    for (sw_entry child; (child = sw_entry_next(&rest)).name;) {
        hash_looks(child, hash);
    }
}

/* Returns, by slot, what tells each entity's kind from others. */
static const sw_hash *looks_of(sw_arena *arena, sw_entry world)
{
    sw_hash *looks = SW_ARRAY(arena, sw_hash, SW_MAX_ENTITIES + 1);
    for (sw_entry store; (store = sw_entry_next(&world.bytes)).name;) {
        for (sw_owned each = sw_owned_in(store); sw_owned_next(&each);) {
            hash_looks(each.item, &looks[each.owner & SW_MAX_ENTITIES]);
        }
    }
    return looks;
}

/* An id alone will not do: in a level that has been edited in this run, it may be another's. */
static void find_twins(merger *self, sw_arena *arena, trio world)
{
    const sw_hash *now = looks_of(arena, world.now);
    const sw_hash *before = looks_of(arena, world.before);
    for (sw_owned each = sw_owned_in(world.now); sw_owned_next(&each);) {
        uint32_t slot = each.owner & SW_MAX_ENTITIES;
        for (sw_owned other = sw_owned_in(world.before); sw_owned_next(&other);) {
            if (now[slot].value == before[other.owner & SW_MAX_ENTITIES].value &&
                (other.owner == each.owner || (now[slot].value && !self->twins[slot]))) {
                self->twins[slot] = other.owner;
            }
        }
    }
}

static entity_trio pair_of(const merger *self, uint32_t id)
{
    for (int i = 0; i < self->pair_count; i++) {
        if (self->pairs[i].now == id) {
            return self->pairs[i];
        }
    }
    uint32_t twin = self->twins[id & SW_MAX_ENTITIES];
    return (entity_trio){id, twin, twin};
}

/* Returns the number that has taken the place of one of the old edition's, if it differs. */
static const sw_number *changed(const merger *self, int index, const sw_number **old)
{
    const sw_names *before = self->before.numbers->all;
    const sw_number *new = sw_names_get(self->after.numbers->all, sw_names_name(before, index));
    *old = sw_names_value(before, index);
    return new &&new->value != (*old)->value ? new : NULL;
}

static int number_count(const merger *self)
{
    return self->before.numbers && self->after.numbers ? sw_names_count(self->before.numbers->all)
                                                       : 0;
}

/* Returns whether a field is plainly a copy of a number that has been changed in a file. */
static bool is_copy(const merger *self, trio all)
{
    for (int i = 0; i < number_count(self) && sw_entry_size(all.now) == 1; i++) {
        const sw_number *old;
        const sw_number *new = changed(self, i, &old);
        if (new && (float)old->value == (float)sw_entry_number(all.before, 0) &&
            (float)new->value == (float)sw_entry_number(all.after, 0)) {
            return true;
        }
    }
    return false;
}

static sw_entry put(merger *self, sw_entry entry)
{
    self->out.shown = *entry.flags & SW_ENTRY_SHOWN;
    entry.bytes.data =
        sw_visit_put(&self->out, entry.name, entry.kind, entry.bytes.data, entry.bytes.size);
    return entry;
}

static void scale(sw_entry entry, double factor)
{
    if (entry.name && entry.kind == SW_ENTRY_FLOATS && sw_entry_size(entry) == 1) {
        sw_entry_set_number(entry, 0, sw_entry_number(entry, 0) * factor);
    }
}

/* Whoever was half dead still is. */
static void scale_health(sw_entry health, double factor)
{
    scale(sw_entry_child(health, "value"), factor);
    scale(sw_entry_child(health, "max"), factor);
}

/* What the run has itself changed stays, such as a place, unless it can only be tuning. */
static void merge_leaf(merger *self, trio all, bool is_tuning)
{
    bool retyped =
        all.before.kind != all.after.kind || sw_entry_size(all.before) != sw_entry_size(all.after);
    bool handle = all.now.kind == SW_ENTRY_UNSIGNED && all.now.bytes.size == sizeof(uint32_t);
    bool untouched_by_run = same(all.now, all.before) && all.now.kind != SW_ENTRY_COLUMN;
    bool takes = (self->alike || !handle) && (untouched_by_run || is_tuning || is_copy(self, all));
    sw_entry made = put(self, retyped || takes ? all.after : all.now);
    if (retyped && !takes && sw_entry_size(made) == 1 && sw_entry_size(all.now) == 1) {
        sw_entry_set_number(made, 0, sw_entry_number(all.now, 0));
    }
}

static void merge(merger *self, trio all, bool is_tuning);

/* Pairs the items of a store, of the world or of the physics by their entities. */
static void merge_owned(merger *self, trio holder)
{
    sw_owned each = sw_owned_in(holder.now);
    sw_visit_list(&self->out, each.list.name, &(int){0}, 0);
    while (sw_owned_next(&each)) {
        entity_trio ids = pair_of(self, each.owner);
        merge(self,
              (trio){each.item, sw_owned_by(holder.before, ids.before),
                     sw_owned_by(holder.after, ids.after)},
              false);
    }
    sw_visit_close(&self->out);
}

/* Returns whether a list of an object is of another length in the new edition. The save's keeps
 * its own, and so must whatever counts it. */
static bool is_resized(trio all)
{
    bool resized = false;
    sw_bytes rest = all.before.bytes;
    for (sw_entry list; (list = sw_entry_next(&rest)).name;) {
        resized |= (list.kind == SW_ENTRY_LIST || list.kind == SW_ENTRY_COLUMN) &&
                   sw_entry_length(list) != sw_entry_length(sw_entry_child(all.after, list.name));
    }
    return resized;
}

static void merge_children(merger *self, trio all, bool is_tuning)
{
    bool resized = is_resized(all);
    sw_entry owned = sw_owned_in(all.now).list;
    trio rest = all;
    for (trio child; (child = next_child(all, &rest)).now.name;) {
        if (child.now.name == owned.name) {
            merge_owned(self, all);
        } else if (resized && child.now.kind == SW_ENTRY_SIGNED) {
            put(self, child.now);
        } else {
            merge(self, child, is_tuning || strcmp(child.now.name, "desc") == 0);
        }
    }
    /* A member that a struct has gained starts as in a fresh run. */
    for (sw_entry added; (added = sw_entry_next(&rest.after.bytes)).name && *added.name;) {
        trio known = child_of(all, added.name);
        if (!known.now.name && !known.before.name) {
            put(self, added);
        }
    }
}

static void merge(merger *self, trio all, bool is_tuning)
{
    trio most = child_of(all, "max");
    if (!all.before.name || !all.after.name || same(all.before, all.after) ||
        sw_names_find(all.now.name, untouched, SW_COUNT(untouched), sizeof *untouched) >= 0) {
        put(self, all.now);
    } else if (sw_entry_child(all.after, "clearance").kind == SW_ENTRY_COLUMN) {
        put(self, all.after); /* a swarm's ground */
    } else if (sw_entry_child(all.now, "shield").name && sw_entry_number(most.before, 0) > 0) {
        scale_health(put(self, all.now),
                     sw_entry_number(most.after, 0) / sw_entry_number(most.before, 0));
    } else if (holds_entries(all)) {
        self->out.shown = *all.now.flags & SW_ENTRY_SHOWN;
        if (all.now.kind == SW_ENTRY_LIST) {
            sw_visit_list(&self->out, all.now.name, &(int){0}, 0);
        } else {
            sw_visit_object(&self->out, all.now.name);
        }
        merge_children(self, all, is_tuning);
        sw_visit_close(&self->out);
    } else {
        merge_leaf(self, all, is_tuning);
    }
}

/* ---- Entities of a kind that no fresh run has ---- */

static void scale_namesakes(sw_entry holder, const char *key, double factor)
{
    scale(sw_entry_child(holder, key), factor);
    sw_bytes rest = holder.kind == SW_ENTRY_OBJECT ? holder.bytes : (sw_bytes){0};
    for (sw_entry child; (child = sw_entry_next(&rest)).name;) {
        scale_namesakes(child, key, factor);
    }
}

static bool refers_to(sw_entry component, const char *id)
{
    bool refers = false;
    sw_bytes rest = component.kind == SW_ENTRY_OBJECT ? component.bytes : (sw_bytes){0};
    for (sw_entry child; (child = sw_entry_next(&rest)).name;) {
        refers |= child.kind == SW_ENTRY_TEXT && child.bytes.size > 1 &&
                  strcmp((const char *)child.bytes.data, id) == 0;
    }
    return refers;
}

/* A component that refers to a kind has a number of that kind in its fields of the same name. */
static void follow_kinds(const merger *self, trio world, const sw_number *old, double factor)
{
    sw_bytes stores = world.now.bytes;
    for (sw_entry store; (store = sw_entry_next(&stores)).name;) {
        for (sw_owned each = sw_owned_in(store); sw_owned_next(&each);) {
            uint32_t first = pair_of(self, each.owner).before;
            if (!refers_to(each.item, old->owner) || sw_owned_by(world.before, first).name) {
                continue;
            }
            scale_namesakes(each.item, old->key, factor);
            if (strcmp(old->key, "health") == 0) {
                scale_health(sw_owned_by(sw_entry_child(world.now, "sw_health"), each.owner),
                             factor);
            }
        }
    }
}

sw_bytes sw_savegame_merge(sw_arena *arena, sw_bytes fields, sw_edition before, sw_edition after)
{
    merger self = {{SW_SAVING, .arena = arena}, before, after, .alike = true};
    trio all = {{"", .bytes = fields},
                {"", .bytes = before.fresh->fields},
                {"", .bytes = after.fresh->fields}};
    trio world = {sw_entry_world(all.now), sw_entry_world(all.before)};
    self.twins = SW_ARRAY(arena, uint32_t, SW_MAX_ENTITIES + 1);
    survey(&self, all);
    if (self.alike) {
        find_twins(&self, arena, world);
    }
    merge_children(&self, all, false);
    world.now = sw_entry_world((sw_entry){"", .bytes = self.out.saved});
    for (int i = 0; i < number_count(&self); i++) {
        const sw_number *old;
        const sw_number *new = changed(&self, i, &old);
        if (new && old->value != 0) {
            follow_kinds(&self, world, old, new->value / old->value);
        }
    }
    return self.out.saved;
}

/* ---- Changes of the level that are beyond a merge ---- */

static sw_entry battle_in(sw_entry entry)
{
    bool is_battle =
        sw_entry_child(entry, "entities").name && sw_entry_child(entry, "made_with").name;
    sw_entry found = is_battle ? entry : (sw_entry){0};
    sw_bytes rest = entry.kind == SW_ENTRY_OBJECT ? entry.bytes : (sw_bytes){0};
    for (sw_entry child; !found.name && (child = sw_entry_next(&rest)).name;) {
        found = battle_in(child);
    }
    return found;
}

/* Returns a number that tells how many entities there are of each kind, in any order. */
static uint64_t population_of(sw_arena *arena, sw_entry battle)
{
    sw_entry world = sw_entry_world(battle);
    sw_entry movers = sw_entry_child(world, "sw_mover");
    const sw_hash *looks = looks_of(arena, world);
    uint64_t sum = 0;
    for (sw_owned each = sw_owned_in(world); sw_owned_next(&each);) {
        sum += sw_owned_by(movers, each.owner).name ? 0
                                                    : looks[each.owner & SW_MAX_ENTITIES].value + 1;
    }
    return sum;
}

sw_level_change sw_savegame_level_change(sw_arena *arena, sw_bytes fields, sw_edition before,
                                         sw_edition after)
{
    trio battle = {battle_in((sw_entry){"", .bytes = fields}),
                   battle_in((sw_entry){"", .bytes = before.fresh->fields}),
                   battle_in((sw_entry){"", .bytes = after.fresh->fields})};
    trio name = child_of(battle, "level");
    trio hash = child_of(child_of(battle, "made_with"), "level");
    if (!same(name.now, name.before)) {
        return SW_LEVEL_FITS; /* a later level, of which fresh runs know nothing */
    }
    if (!same(name.before, name.after)) {
        return SW_LEVEL_REPLACED;
    }
    bool repopulated = !same(hash.before, hash.after) &&
                       population_of(arena, battle.before) != population_of(arena, battle.after);
    return repopulated ? SW_LEVEL_REPOPULATED : SW_LEVEL_FITS;
}

static void copy_numbers(trio all)
{
    for (int i = 0; i < sw_entry_size(all.after); i++) {
        sw_entry_set_number(all.after, i, sw_entry_number(all.now, i));
    }
}

static bool keep_place(trio all, uint32_t actor)
{
    trio position = child_of(child_of(all, "motor"), "position");
    if (position.after.name && sw_entry_id(sw_entry_child(all.now, "entity")) == actor) {
        copy_numbers(position);
        copy_numbers(child_of(all, "yaw"));
        return true;
    }
    trio rest = all;
    for (trio child; (child = next_child(all, &rest)).now.name;) {
        if (holds_entries(child) && keep_place(child, actor)) {
            return true;
        }
    }
    return false;
}

bool sw_savegame_keep_place(sw_bytes fresh, sw_bytes fields, uint32_t actor)
{
    sw_entry start = {"", .bytes = fresh};
    return actor && keep_place((trio){{"", .bytes = fields}, start, start}, actor);
}
