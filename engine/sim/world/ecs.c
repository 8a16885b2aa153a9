#include <swarf/ecs.h>

#include "sim/ahead/rehearsal.h"
#include "sim/world/visit.h"

/* An id is a generation above a slot. Slot zero is never used, so no id is zero. */
enum {
    SLOT_BITS = 14,
    SLOT_MASK = (1 << SLOT_BITS) - 1,
    ID_MASK = (1 << 30) - 1,
    DEFAULT_CAPACITY = 1024,
    MOST_STORES = 64,
};

typedef enum slot_state {
    FREE,
    ALIVE,
    ENDING
} slot_state;

typedef struct slot {
    sw_transform transform;
    uint32_t id;
    slot_state state;
} slot;
SW_DESCRIBE(slot, transform, id, SW_WITHIN(state, FREE, ENDING));

typedef struct row {
    sw_entity owner;
    bool removed;
} row;
SW_DESCRIBE(row, owner, removed);

struct sw_store {
    sw_world *world;
    sw_store_desc desc;
    int *row_of; /* by slot: the row plus one, or zero */
    row *rows;
    char *components;
    int count;
};

struct sw_world {
    sw_arena *arena;
    slot *slots;
    int capacity;
    int used;  /* the highest slot ever handed out */
    int *free; /* slots to reuse */
    int free_count;
    int count;
    bool changed; /* something waits for a flush */
    sw_store stores[MOST_STORES];
    int store_count;
    bool rehearsing;
};

sw_world *sw_world_create(sw_arena *arena, int capacity)
{
    SW_ASSERT(capacity >= 0 && capacity <= SW_MAX_ENTITIES);
    sw_world *world = SW_NEW(arena, sw_world);
    world->arena = arena;
    world->capacity = sw_int_or(capacity, DEFAULT_CAPACITY);
    world->slots = SW_ARRAY(arena, slot, world->capacity + 1);
    world->free = SW_ARRAY(arena, int, world->capacity);
    return world;
}

static slot *find_slot(const sw_world *world, sw_entity entity)
{
    int index = (int)(entity.id & SLOT_MASK);
    if (index > world->used) {
        return NULL;
    }
    slot *found = &world->slots[index];
    return found->id == entity.id && found->state != FREE ? found : NULL;
}

sw_entity sw_world_spawn(sw_world *world, sw_transform transform)
{
    if (world->free_count == 0 && world->used == world->capacity) {
        return (sw_entity){0};
    }
    int index = world->free_count > 0 ? world->free[--world->free_count] : ++world->used;
    slot *taken = &world->slots[index];
    taken->id = ((taken->id + (1u << SLOT_BITS)) & ID_MASK) | (uint32_t)index;
    taken->state = ALIVE;
    taken->transform = (sw_transform){transform.position, sw_quat_or_identity(transform.rotation)};
    world->count++;
    return (sw_entity){taken->id};
}

void sw_world_despawn(sw_world *world, sw_entity entity)
{
    if (sw_world_alive(world, entity)) {
        find_slot(world, entity)->state = ENDING;
        world->count--;
        world->changed = true;
    }
}

bool sw_world_alive(const sw_world *world, sw_entity entity)
{
    const slot *found = find_slot(world, entity);
    return found && found->state == ALIVE;
}

sw_transform *sw_world_transform(const sw_world *world, sw_entity entity)
{
    slot *found = find_slot(world, entity);
    return found ? &found->transform : NULL;
}

int sw_world_count(const sw_world *world)
{
    return world->count;
}

static void *component_at(const sw_store *store, int index)
{
    return store->components + (size_t)index * store->desc.size;
}

static int row_of(const sw_store *store, const void *component)
{
    return (int)((size_t)((const char *)component - store->components) / store->desc.size);
}

static bool row_lives(const sw_store *store, int index)
{
    const row *found = &store->rows[index];
    return !found->removed && store->world->slots[found->owner.id & SLOT_MASK].state == ALIVE;
}

static void release_row(sw_store *store, int index)
{
    if (store->desc.release && !store->world->rehearsing) {
        store->desc.release(store->desc.context, component_at(store, index));
    }
}

static void flush_store(sw_store *store)
{
    for (int index = store->count - 1; index >= 0; index--) {
        if (row_lives(store, index)) {
            continue;
        }
        release_row(store, index);
        store->row_of[store->rows[index].owner.id & SLOT_MASK] = 0;
        int last = --store->count;
        if (index != last) {
            memcpy(component_at(store, index), component_at(store, last), store->desc.size);
            store->rows[index] = store->rows[last];
            store->row_of[store->rows[index].owner.id & SLOT_MASK] = index + 1;
        }
    }
}

void sw_world_flush(sw_world *world)
{
    if (!world->changed) {
        return;
    }
    /* Releasing a component may despawn further entities. */
    while (world->changed) {
        world->changed = false;
        for (int i = 0; i < world->store_count; i++) {
            flush_store(&world->stores[i]);
        }
    }
    for (int index = 1; index <= world->used; index++) {
        if (world->slots[index].state == ENDING) {
            world->slots[index].state = FREE;
            world->free[world->free_count++] = index;
        }
    }
}

void sw_world_clear(sw_world *world)
{
    for (int index = 1; index <= world->used; index++) {
        sw_world_despawn(world, (sw_entity){world->slots[index].id});
    }
    sw_world_flush(world);
}

void sw_world_keep(sw_world *world, sw_sim *sim)
{
    size_t slots = (size_t)world->capacity + 1;
    sw_rehearsal_keep(sim, world, sizeof *world);
    sw_rehearsal_keep(sim, world->slots, slots * sizeof(slot));
    sw_rehearsal_keep(sim, world->free, (size_t)world->free_count * sizeof(int));
    for (sw_store *store = world->stores; store < world->stores + world->store_count; store++) {
        sw_rehearsal_keep(sim, store->row_of, slots * sizeof(int));
        sw_rehearsal_keep(sim, store->rows, (size_t)store->count * sizeof(row));
        sw_rehearsal_keep(sim, store->components, (size_t)store->count * store->desc.size);
    }
    world->rehearsing = true;
}

bool sw_world_is_rehearsing(const sw_world *world)
{
    return world && world->rehearsing;
}

static void visit_component(sw_visit *visit, sw_store *store, int index)
{
    void *component = component_at(store, index);
    if (visit->purpose == SW_LOADING) {
        memset(component, 0, store->desc.size);
    }
    if (store->desc.description) {
        sw_visit_value(visit, NULL, store->desc.description, component);
    } else if (store->desc.hash) {
        store->desc.hash(component, visit->hash);
    }
}

static void visit_store(sw_visit *visit, sw_store *store)
{
    const sw_schema *description = store->desc.description;
    if (visit->purpose == SW_LOADING) {
        memset(store->row_of, 0, (size_t)(store->world->capacity + 1) * sizeof(int));
        store->count = 0;
    }
    /* A game that describes its state describes all of it. */
    SW_ASSERT(description || !visit->sim || !sw_sim_mode(visit->sim)->description);
    if (!sw_visit_object(visit, description ? description->name : NULL)) {
        return;
    }
    sw_visit_array(visit, "rows", &row_description, store->rows, &store->count,
                   store->world->capacity);
    int count = store->count;
    bool listed = sw_visit_list(visit, "components", &count, count);
    if (listed) {
        for (int i = 0; i < count; i++) {
            visit_component(visit, store, i);
        }
        sw_visit_close(visit);
    }
    sw_visit_check(visit, listed && count == store->count, "a component is missing");
    for (int i = 0; i < store->count && visit->purpose == SW_LOADING; i++) {
        sw_entity owner = store->rows[i].owner;
        if (sw_visit_check(visit,
                           find_slot(store->world, owner) && !store->row_of[owner.id & SLOT_MASK],
                           "row %d has no owner of its own", i)) {
            store->row_of[owner.id & SLOT_MASK] = i + 1;
        }
    }
    sw_visit_close(visit);
}

/* Each slot must have an id that leads to it, and be listed as free just once if it is. */
static void check_slots(sw_visit *visit, sw_world *world)
{
    int *listed = SW_ARRAY(visit->arena, int, SW_MAX_ENTITIES + 1);
    for (int i = 0; i < world->free_count && sw_visit_check(visit, world->free[i] <= world->used,
                                                            "a free slot is past the last");
         i++) {
        listed[world->free[i]]++;
    }
    world->count = 0;
    for (int index = 1; index <= world->used; index++) {
        const slot *each = &world->slots[index];
        world->count += each->state == ALIVE;
        sw_visit_check(visit,
                       (each->id & (SLOT_MASK | ~(uint32_t)ID_MASK)) == (uint32_t)index &&
                           listed[index] == (each->state == FREE),
                       "slot %d does not match its id or the free list", index);
    }
    memset(world->slots + world->used + 1, 0,
           (size_t)(world->capacity - world->used) * sizeof(slot));
}

static void visit_world(sw_visit *visit, void *value)
{
    sw_world *world = value;
    sw_visit_array(visit, "slots", &slot_description, world->slots + 1, &world->used,
                   world->capacity);
    if (visit->purpose == SW_LOADING) {
        check_slots(visit, world);
    }
    for (int i = 0; i < world->store_count && !visit->failed; i++) {
        visit_store(visit, &world->stores[i]);
    }
}

SW_DESCRIBE_ENGINE(sw_world, visit_world, arena, SW_FIXED(slots), SW_FIXED(capacity),
                   SW_FIXED(used),
                   SW_BUFFER(SW_WITHIN(free, 1, SW_MAX_ENTITIES), free_count, capacity), free_count,
                   SW_FIXED(count), changed, SW_FIXED(SW_ARRAY_OF(stores)), SW_FIXED(store_count),
                   SW_FIXED(rehearsing));

sw_store *sw_store_create(sw_world *world, const sw_store_desc *desc)
{
    SW_ASSERT(world->store_count < MOST_STORES && (desc->size > 0 || desc->description));
    size_t size = desc->description ? desc->description->size : desc->size;
    for (int i = 0; i < world->store_count && desc->description; i++) {
        const sw_schema *other = world->stores[i].desc.description;
        SW_ASSERT(!other || strcmp(other->name, desc->description->name) != 0);
    }
    sw_store *store = &world->stores[world->store_count++];
    *store = (sw_store){
        .world = world,
        .desc = *desc,
        .row_of = SW_ARRAY(world->arena, int, world->capacity + 1),
        .rows = SW_ARRAY(world->arena, row, world->capacity),
        .components = sw_arena_allocate(world->arena, (size_t)world->capacity, size),
    };
    store->desc.size = size;
    return store;
}

void *sw_store_add(sw_store *store, sw_entity entity)
{
    SW_ASSERT(find_slot(store->world, entity));
    int *place = &store->row_of[entity.id & SLOT_MASK];
    if (*place) {
        release_row(store, *place - 1);
    } else {
        *place = ++store->count;
    }
    store->rows[*place - 1] = (row){.owner = entity};
    return memset(component_at(store, *place - 1), 0, store->desc.size);
}

void *sw_store_get(const sw_store *store, sw_entity entity)
{
    int place = find_slot(store->world, entity) ? store->row_of[entity.id & SLOT_MASK] : 0;
    return place && !store->rows[place - 1].removed ? component_at(store, place - 1) : NULL;
}

void sw_store_remove(sw_store *store, sw_entity entity)
{
    const void *component = sw_store_get(store, entity);
    if (component) {
        store->rows[row_of(store, component)].removed = true;
        store->world->changed = true;
    }
}

sw_entity sw_store_owner(const sw_store *store, const void *component)
{
    return store->rows[row_of(store, component)].owner;
}

int sw_store_count(const sw_store *store)
{
    int count = 0;
    for (int index = 0; index < store->count; index++) {
        count += row_lives(store, index);
    }
    return count;
}

void *sw_store_next(const sw_store *store, const void *previous)
{
    for (int index = previous ? row_of(store, previous) + 1 : 0; index < store->count; index++) {
        if (row_lives(store, index)) {
            return component_at(store, index);
        }
    }
    return NULL;
}
