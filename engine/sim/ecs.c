#include <swarf/ecs.h>

#include <string.h>

/* An id is a generation above a slot. Slot zero is never used, so no id is zero. Ids stay below
 * 2^30, which leaves the ranges above to actors that are not entities. */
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

typedef struct row {
    sw_entity owner;
    bool removed;
} row;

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
    if (store->desc.release) {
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

void sw_world_hash(const sw_world *world, sw_state_hash *out)
{
    sw_hash *hash = sw_state_hash_part(out, "entities");
    for (int index = 1; index <= world->used; index++) {
        const slot *each = &world->slots[index];
        if (each->state == ALIVE) {
            SW_HASH(hash, each->id, SW_XYZ(each->transform.position),
                    SW_XYZW(each->transform.rotation));
        }
    }
    for (int i = 0; i < world->store_count; i++) {
        const sw_store *store = &world->stores[i];
        SW_EACH (const void, component, store) {
            SW_HASH(hash, i, sw_store_owner(store, component).id);
            if (store->desc.hash) {
                store->desc.hash(component, hash);
            }
        }
    }
}

sw_store *sw_store_create(sw_world *world, const sw_store_desc *desc)
{
    SW_ASSERT(world->store_count < MOST_STORES && desc->size > 0);
    sw_store *store = &world->stores[world->store_count++];
    *store = (sw_store){
        .world = world,
        .desc = *desc,
        .row_of = SW_ARRAY(world->arena, int, world->capacity + 1),
        .rows = SW_ARRAY(world->arena, row, world->capacity),
        .components = sw_arena_allocate(world->arena, (size_t)world->capacity, desc->size),
    };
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
