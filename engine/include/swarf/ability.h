/* Abilities: one mechanism for the shots, blasts and sweeps of players, enemies and bosses.
 *
 * An ability is defined in a book (abilities/NAME.json; see docs/abilities.md). Casting it takes
 * instances from its pool, which move, collide, show themselves and queue hits on targets. */
#ifndef SWARF_ABILITY_H
#define SWARF_ABILITY_H

#include <swarf/json.h>
#include <swarf/physics.h>
#include <swarf/target.h>

SW_BEGIN

typedef enum sw_movement {
    SW_MOVE_STRAIGHT,
    SW_MOVE_LOBBED,    /* arcs under gravity to land on the point aimed at */
    SW_MOVE_HOMING,    /* steers towards a target ahead */
    SW_MOVE_BOOMERANG, /* flies out to its range, then back to its owner, wherever that is */
    SW_MOVE_ORBIT,     /* circles its owner */
    SW_MOVE_AREA,      /* stays put and strikes all within its radius at once */
} sw_movement;

/* A definition. Its members are the keys of the book. */
typedef struct sw_ability {
    const char *name;
    sw_movement movement;
    float cost, cooldown;
    int pool; /* instances at once, at least `count`; casting more ends the oldest */

    int count;    /* instances a cast; an area has one */
    float spread; /* the largest random error of aim */
    float fan;    /* the angle between neighbours */
    float speed, lifetime;
    float range;     /* the farthest lob or boomerang, an orbit's radius, a homing search */
    float gravity;   /* lobbed */
    float bounce;    /* the share of its speed kept off a wall; zero ends it there */
    float turn_rate; /* homing */

    float radius;
    float arc;      /* an area's whole angle about the aim; zero means all round */
    float delay;    /* before an area strikes */
    float interval; /* before the same target can be struck again; zero means never */
    int pierce;     /* targets that it passes through */
    bool friendly_fire;

    float damage, push, lift;
    float falloff; /* the share of these that is lost at an area's edge */
    const char *kind;

    const char *model, *effect;
    float spin; /* of the model, about its Y axis */
    const char *cast_event, *wall_event, *end_event, *trail_event;
    const char *then;                   /* the ability that is cast where an instance ends ... */
    const struct sw_ability *successor; /* ... and its definition */
    uint64_t traits;                    /* of its hits, with its kind */
    const char *sound;                  /* loops for as long as an instance lasts */
} sw_ability;

/* How a cast differs from its definition, as after upgrades. All zero is no change. */
typedef struct sw_ability_boost {
    float damage, radius, rate; /* added shares: 0.5 is half as much again; radius is an area's */
    int count, pierce;          /* added; an ability with a `then` gains no pierce */
} sw_ability_boost;

typedef struct sw_casting {
    const sw_ability *ability;
    sw_target owner; /* hit only by its own areas, and only if they have friendly_fire */
    uint32_t team;   /* all other teams are hit */
    sw_vec3 from;
    sw_vec3 at; /* the point aimed at */
    sw_ability_boost boost;
    int tag;         /* these three are passed on to the hits */
    uint64_t traits; /* besides the ability's */
    bool reaction;
} sw_casting;

enum {
    SW_CASTER_SLOTS = 12
};

typedef struct sw_caster_slot {
    const sw_ability *ability; /* or NULL */
    sw_ability_boost boost;
    float wait;      /* seconds of cooldown left */
    uint64_t traits; /* by which items know it; its hits have them too */
} sw_caster_slot;

/* The component through which an entity uses its abilities. Rules may change any of it. */
typedef struct sw_caster {
    uint32_t team;
    float energy, max_energy;
    float recharge; /* energy a second */
    sw_caster_slot slots[SW_CASTER_SLOTS];
} sw_caster;

typedef enum sw_readiness {
    SW_READY,
    SW_NO_ABILITY,
    SW_COOLING_DOWN,
    SW_NO_ENERGY
} sw_readiness;

/* A live instance, for bots that dodge and for tests. */
typedef struct sw_ability_instance {
    sw_casting casting;
    sw_vec3 position, velocity;
    float radius;
    float age;
} sw_ability_instance;

typedef struct sw_abilities sw_abilities;

typedef struct sw_abilities_desc {
    const char *book; /* content name, such as "abilities/arena.json"; NULL for no abilities */
    sw_sim *sim;
    sw_world *world;
    sw_targets *targets;
    const sw_physics *physics; /* whose static bodies stop instances; may be NULL */
    /* A longer-lived system whose definitions to share in place of `book`, so that they and their
     * names outlast a level. May be NULL. */
    const sw_abilities *like;
} sw_abilities_desc;

/* Loads a book and makes its pools. Returns NULL if the book is faulty. */
sw_abilities *sw_abilities_create(sw_arena *arena, const sw_abilities_desc *desc, sw_error *error);

/* Checks a book without running anything. */
bool sw_abilities_check(sw_content *content, const char *book, sw_error *error);

/* Returns the definition with this name, or NULL. */
const sw_ability *sw_abilities_find(const sw_abilities *abilities, const char *name);

/* Like sw_abilities_find, for a schema's check function: an unknown name is reported under `key`.
 * A NULL name gives NULL and no problem. */
const sw_ability *sw_abilities_resolve(const sw_abilities *abilities, sw_json_check *check,
                                       const char *key, const char *name);

/* Gives an entity an empty caster of a team. */
sw_caster *sw_abilities_add_caster(sw_abilities *abilities, sw_entity entity, uint32_t team);

/* Returns an entity's caster, or NULL. */
sw_caster *sw_abilities_caster(const sw_abilities *abilities, sw_entity entity);

/* Returns whether a slot can be used now, or why not. */
sw_readiness sw_caster_readiness(const sw_caster *caster, int slot);

/* Returns how much of a slot's cooldown has passed, from 0 to 1. */
float sw_caster_progress(const sw_caster *caster, int slot);

/* If the slot is ready, pays for it, starts its cooldown and casts it from `from` at `at`. */
sw_readiness sw_abilities_use(sw_abilities *abilities, sw_entity owner, int slot, sw_vec3 from,
                              sw_vec3 at);

/* Casts with no cost or cooldown: for swarm members, which have no components, and for traps. */
void sw_abilities_cast(sw_abilities *abilities, const sw_casting *casting);

/* Advances casters and instances by a tick, queueing hits on the targets. */
void sw_abilities_tick(sw_abilities *abilities);

/* Removes every instance, with no further effect. */
void sw_abilities_clear(sw_abilities *abilities);

/* Returns the live instance after `previous`, the first after NULL, or NULL after the last. */
const sw_ability_instance *sw_abilities_next(const sw_abilities *abilities,
                                             const sw_ability_instance *previous);

/* Adds the instances as actors. */
void sw_abilities_snapshot(const sw_abilities *abilities, sw_snapshot *out);

SW_END

#endif
