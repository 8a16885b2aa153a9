/* Entities and their components, for the few hundred things that are not a swarm.
 *
 * Components sit packed in one store a type. They never move during a tick: destroying an entity
 * or removing a component takes effect in sw_world_flush, so pointers hold until then. */
#ifndef SWARF_ECS_H
#define SWARF_ECS_H

#include <swarf/sim.h>

SW_BEGIN

/* A handle that goes stale when its entity ends. Zero is no entity. The id is below 2^30 and
 * serves as the entity's actor id. */
typedef struct sw_entity {
    uint32_t id;
} sw_entity;

typedef struct sw_world sw_world;
typedef struct sw_store sw_store;

enum {
    SW_MAX_ENTITIES = 16383
};

typedef struct sw_store_desc {
    /* For a game whose state is not described: a component's size, and what adds its fields to the
     * hash, which may be NULL. */
    size_t size;
    void (*hash)(const void *component, sw_hash *hash);
    /* Called when a component is removed, but not when the whole world ends. May be NULL. */
    void (*release)(void *context, void *component);
    void *context;
    const sw_schema *description; /* of a component (state.h); no two stores may share one */
} sw_store_desc;

/* Makes a world with room for `capacity` entities; zero means 1,024. */
sw_world *sw_world_create(sw_arena *arena, int capacity);

/* Makes an entity at `transform`. Returns the zero entity if the world is full. */
sw_entity sw_world_spawn(sw_world *world, sw_transform transform);

/* Ends an entity: it is no longer alive or visited, and its components go at the next flush. */
void sw_world_despawn(sw_world *world, sw_entity entity);

/* Returns whether the entity exists and has not been despawned. */
bool sw_world_alive(const sw_world *world, sw_entity entity);

/* Returns the entity's transform, or NULL once it has been flushed away. */
sw_transform *sw_world_transform(const sw_world *world, sw_entity entity);

/* Returns how many entities there are. */
int sw_world_count(const sw_world *world);

/* Carries out the despawns and removals that were asked for. Call it at the end of a tick. */
void sw_world_flush(sw_world *world);

/* Ends every entity at once. */
void sw_world_clear(sw_world *world);

/* Makes a store with room for a component on every entity. A world has at most 64 stores. */
sw_store *sw_store_create(sw_world *world, const sw_store_desc *desc);

/* Makes a store of a type that has an SW_DESCRIBE. */
#define SW_STORE(world, type) \
    sw_store_create((world), &(sw_store_desc){.description = &type##_description})

/* Gives a living entity a zeroed component, in place of any that it has, and returns it. */
void *sw_store_add(sw_store *store, sw_entity entity);

/* Returns the entity's component, or NULL if it has none or has been flushed away. */
void *sw_store_get(const sw_store *store, sw_entity entity);

/* Takes a component away: it is no longer found or visited, and is released at the next flush. */
void sw_store_remove(sw_store *store, sw_entity entity);

/* Returns the entity that a component belongs to. */
sw_entity sw_store_owner(const sw_store *store, const void *component);

/* Returns how many living entities have the component. */
int sw_store_count(const sw_store *store);

/* Returns the next living entity's component after `previous`, or the first after NULL. */
void *sw_store_next(const sw_store *store, const void *previous);

/* Visits every living entity's component, those added meanwhile included:
 *   SW_EACH (flyer, self, arena->flyers) { ... } */
#define SW_EACH(type, name, store)                                     \
    for (type * (name) = (type *)sw_store_next((store), NULL); (name); \
         (name) = (type *)sw_store_next((store), (name)))

SW_END

#endif
