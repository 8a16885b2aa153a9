/* The systems that a game with fighting sets up in the same way. Open one for a run. A tick is
 *
 *   ...move things and cast abilities...
 *   sw_battle_tick(battle);
 *   for (sw_hit hit; sw_targets_next_hit(battle->targets, &hit);) {
 *       sw_wound wound = sw_battle_hit(battle, &hit);
 *       ...what that means to this game...
 *   }
 *   sw_world_flush(battle->world);
 *
 * In described state, list it before whatever belongs to it. */
#ifndef SWARF_BATTLE_H
#define SWARF_BATTLE_H

#include <swarf/combat.h>
#include <swarf/content.h>
#include <swarf/nav.h>
#include <swarf/ragdoll.h>

SW_BEGIN

typedef struct sw_battle_desc {
    sw_sim *sim;
    const char *level;        /* content name, or NULL */
    const char *book;         /* of abilities, if any ... */
    const sw_abilities *like; /* ... or another battle's, as in sw_abilities_desc */
    /* The traits that the rules test for, ending with NULL. They get the bits 1 << 0, 1 << 1 and so
     * on; other words in the content get later ones. */
    const char *const *traits;
    const sw_stat *stats; /* more names for items to use, ending with a NULL name */
    /* Gives each level a navmesh, made with `nav`. Its gates are what `gate` makes of the level's
     * entities of the type `gate_type`, in their order. */
    bool navigate;
    sw_nav_desc nav;
    const char *gate_type;
    sw_nav_gate (*gate)(const void *context, const sw_model_entity *entity);
    const void *context;
    sw_ragdolls_desc ragdolls; /* none unless it has a capacity */
} sw_battle_desc;

/* The pointers to its systems last as long as the battle, but for `level` and `nav`. */
struct sw_battle {
    sw_sim *sim;
    sw_random *random;
    const sw_model *level; /* NULL if the rules build their own ground */
    sw_world *world;
    sw_physics *physics;
    sw_targets *targets;
    sw_abilities *abilities;
    sw_store *healths; /* of sw_health */
    sw_store *combatants, *items, *pickups;
    sw_store *looks;       /* see sw_battle_spawn */
    sw_store *movers;      /* of sw_mover (mover.h) */
    sw_nav *nav;           /* or NULL */
    sw_ragdolls *ragdolls; /* or NULL */
    sw_combat_rules rules; /* for `create` to fill in from its content */
    struct sw_battle_private *own;
};

/* Makes the systems, with room for 1,024 entities, and enters the descriptor's level if it has one.
 * All of it ends with `arena`. Fails for bad content. */
bool sw_battle_open(sw_battle *battle, sw_arena *arena, const sw_battle_desc *desc,
                    sw_error *error);

/* Ends every entity, body, ragdoll and ability in flight, and loads a level, which may be the same
 * again. Its navmesh is baked once, and has its gates open. Objects that have the property `moves`
 * become movers. A level may have 6,144 solid objects, or as many as the first. If it cannot be
 * read or baked, nothing has changed. */
bool sw_battle_enter(sw_battle *battle, const char *level, sw_error *error);

/* Advances movers, physics, abilities, statuses, pickups and timers. */
void sw_battle_tick(sw_battle *battle);

/* Emits an event that has only a place and perhaps a value. */
void sw_battle_emit(sw_battle *battle, const char *name, sw_vec3 at, float value);

/* Adds the level, the entities that have looks, pickups, ragdolls, the abilities in flight and, for
 * the debug view, the colliders and the navmesh. The level's entities of the type `effect` run
 * their property `effect` while within 20 m of the focus, so set that first. */
void sw_battle_snapshot(const sw_battle *battle, sw_snapshot *out);

/* For a game whose state is not described: adds the battle to its hash. */
void sw_battle_hash(const sw_battle *battle, sw_state_hash *out);

/* ---- Entities ---- */

/* Makes an entity that shows as `look`, whose id is the entity's and whose position and rotation
 * are relative to it. Returns the zero entity if the world is full. */
sw_entity sw_battle_spawn(sw_battle *battle, sw_transform place, const sw_actor *look);

/* Returns an entity's look, to change. For one that has none it returns a dummy. */
sw_actor *sw_battle_look(const sw_battle *battle, sw_entity entity);

/* Gives an entity that has a look a value, which it keeps until one of the same kind and name
 * replaces it. It has room for eight, and the name must last as long as the run. */
void sw_battle_set_value(sw_battle *battle, sw_entity entity, const sw_actor_value *value);

/* Gives an entity a body where it is, in place of any that it has. The body's `user` is its id. */
sw_body sw_battle_embody(sw_battle *battle, sw_entity entity, const sw_body_desc *desc);

/* Returns where an entity is; the origin if it is gone. */
sw_vec3 sw_battle_position(const sw_battle *battle, sw_entity entity);

/* Returns the nearest living combatant of `teams`, or the zero entity. */
sw_entity sw_battle_nearest(const sw_battle *battle, sw_vec3 from, uint32_t teams);

/* ---- Places ---- */

/* Returns where the player with this number starts: at or beside the level's player_start. With a
 * navmesh it is on that, and near the middle if there is no player_start. `yaw` may be NULL. */
sw_vec3 sw_battle_start(const sw_battle *battle, int player, float *yaw);

/* Returns where one of the level's entities of a type is, at random; the origin if it has none. */
sw_vec3 sw_battle_random_place(sw_battle *battle, const char *type);

/* Returns the nearest of the level's entities of a type that is within `reach`, or NULL. */
const sw_model_entity *sw_battle_near(const sw_battle *battle, const char *type, sw_vec3 from,
                                      float reach);

/* Returns the first thing along a line of sight: a target of `teams`, a wall, or its far end. */
sw_vec3 sw_battle_aim(const sw_battle *battle, sw_vec3 from, sw_vec3 to, uint32_t teams);

SW_END

#endif
