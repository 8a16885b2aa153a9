/* The systems that a game with fighting sets up in the same way, for one level. A tick is
 *
 *   ...move things and cast abilities...
 *   sw_battle_tick(battle);
 *   for (sw_hit hit; sw_targets_next_hit(battle->targets, &hit);) { ...what a hit does... }
 *   sw_world_flush(battle->world); */
#ifndef SWARF_BATTLE_H
#define SWARF_BATTLE_H

#include <swarf/ability.h>
#include <swarf/content.h>
#include <swarf/health.h>

SW_BEGIN

typedef struct sw_battle {
    sw_sim *sim;
    sw_random *random;
    const sw_model *level; /* NULL if the rules build their own ground */
    sw_world *world;
    sw_physics *physics;
    sw_targets *targets;
    sw_abilities *abilities;
    sw_store *healths; /* of sw_health */
} sw_battle;

typedef struct sw_battle_desc {
    sw_sim *sim;
    const char *level;        /* content name, or NULL */
    const char *book;         /* of abilities, if any ... */
    const sw_abilities *like; /* ... or another battle's, as in sw_abilities_desc */
} sw_battle_desc;

/* Loads the level into a new physics world, with room for 2,048 more bodies and 1,024 entities. All
 * of it ends with `arena`. Fails for bad content. */
bool sw_battle_open(sw_battle *battle, sw_arena *arena, const sw_battle_desc *desc,
                    sw_error *error);

/* Advances physics, abilities and health timers. */
void sw_battle_tick(sw_battle *battle);

/* Returns where an entity is; the origin if it is gone. */
sw_vec3 sw_battle_position(const sw_battle *battle, sw_entity entity);

/* Returns where one of the level's entities of a type is, at random; the origin if it has none. */
sw_vec3 sw_battle_random_place(sw_battle *battle, const char *type);

/* Emits an event that has only a place and perhaps a value. */
void sw_battle_emit(sw_battle *battle, const char *name, sw_vec3 at, float value);

/* Returns the first thing along a line of sight: a target of `teams`, a wall, or its far end. */
sw_vec3 sw_battle_aim(const sw_battle *battle, sw_vec3 from, sw_vec3 to, uint32_t teams);

/* Adds the level, the abilities in flight and, for the debug view, the colliders. */
void sw_battle_snapshot(const sw_battle *battle, sw_snapshot *out);

/* Adds the entities, the physics and the abilities to a state's hash. */
void sw_battle_hash(const sw_battle *battle, sw_state_hash *out);

SW_END

#endif
