/* The inside of the ability module. */
#ifndef SWARF_SIM_ABILITY_SYSTEM_H
#define SWARF_SIM_ABILITY_SYSTEM_H

#include <swarf/ability.h>

#include "sim/ahead/rehearsal.h"
#include "sim/world/visit.h"

typedef struct sw_ability_book {
    SW_LIST_OF(sw_ability) abilities;
} sw_ability_book;

/* One that has no ability is all zero, and free. */
typedef struct sw_instance {
    sw_ability_instance seen; /* first, so that the public part leads back here */
    uint32_t serial;
    float lifetime;
    float angle;    /* the yaw that it faces, or of its place in an orbit */
    float clock;    /* until an area next strikes, or until `struck` is forgotten */
    bool returning; /* a boomerang */
    int pierces_left;
    sw_target quarry; /* homing */
    sw_struck struck;
    uint32_t birth; /* its tick and its number in that, which a rehearsal of it shares */
} sw_instance;

struct sw_abilities {
    sw_abilities_desc desc;
    const sw_ability_book *book;
    sw_store *casters;
    sw_instance *instances; /* with room for every ability's pool */
    int used, capacity;
    uint32_t serial;
    sw_physics *crates; /* the world whose crates they push, or NULL */
};

extern const sw_schema sw_ability_book_schema;

/* Recharges casters and runs their cooldowns for a tick. */
void sw_casters_tick(sw_store *casters);

/* Sets a new instance going along `direction`. It is number `index` of `count` in its cast. */
void sw_instance_launch(sw_instance *instance, sw_vec3 direction, int index, int count);

/* Sets an instance's velocity for the coming tick. Returns false if it has finished its path. */
bool sw_instance_steer(sw_abilities *abilities, sw_instance *instance);

/* Moves an instance by its velocity, striking what it meets. Returns false if that ended it. */
bool sw_instance_sweep(sw_abilities *abilities, sw_instance *instance);

/* Strikes everything within an area instance's reach. */
void sw_instance_pulse(sw_abilities *abilities, const sw_instance *instance);

/* Emits an event about an instance, whose value is its radius. */
void sw_instance_emit(sw_abilities *abilities, const sw_instance *instance, const char *name,
                      sw_vec3 at, sw_vec3 direction);

#endif
