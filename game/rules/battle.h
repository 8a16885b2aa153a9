/* The engine systems that every fighting mode sets up in the same way, for one level. */
#ifndef RULES_BATTLE_H
#define RULES_BATTLE_H

#include <swarf/ability.h>
#include <swarf/content.h>

enum {
    TEAM_PLAYER = 1 << 0,
    TEAM_MACHINES = 1 << 1,
    TEAM_PROPS = 1 << 2
};

typedef struct battle {
    sw_sim *sim;
    sw_random *random;
    const sw_model *level; /* NULL if the mode builds its own ground */
    sw_world *world;
    sw_physics *physics;
    sw_targets *targets;
    sw_abilities *abilities;
    sw_store *healths; /* see health.h */
} battle;

typedef struct battle_desc {
    sw_sim *sim;
    const char *level;        /* content name, or NULL */
    const char *book;         /* of abilities ... */
    const sw_abilities *like; /* ... or another battle's, as in sw_abilities_desc */
} battle_desc;

/* Loads the level into a new physics world. All of it ends with `arena`. */
bool battle_open(battle *fight, sw_arena *arena, const battle_desc *desc, sw_error *error);

/* Advances physics, abilities and health timers. The mode then takes the queued hits, and ends
 * its tick with sw_world_flush. */
void battle_tick(battle *fight);

/* Returns where an entity is; the origin if it is gone. */
sw_vec3 battle_position(const battle *fight, sw_entity entity);

/* Emits an event that has only a place and perhaps a value. */
void battle_emit(battle *fight, const char *name, sw_vec3 at, float value);

/* Returns the first thing along a line of sight: a target of `teams`, a wall, or its far end. */
sw_vec3 battle_aim(const battle *fight, sw_vec3 from, sw_vec3 to, uint32_t teams);

/* Adds the abilities in flight and, for the debug view, the colliders. */
void battle_snapshot(const battle *fight, sw_snapshot *out);

void battle_hash(const battle *fight, sw_state_hash *out);

#endif
