/* The inside of a horde. */
#ifndef SWARF_SIM_HORDE_HORDE_H
#define SWARF_SIM_HORDE_HORDE_H

#include <swarf/horde.h>

#include "sim/horde/swarm.h"

/* Each is shown by the clip of its name. The first three loop. */
typedef enum sw_chaser_state {
    SW_CHASER_IDLE,
    SW_CHASER_RUN,
    SW_CHASER_TUMBLE,
    SW_CHASER_ATTACK,
    SW_CHASER_GETUP,
    SW_CHASER_SPAWN,
    SW_CHASER_STATES
} sw_chaser_state;

#define SW_CHASER_MASS 60.0f
#define SW_YAW_STEP (SW_TAU / 65536)
#define SW_TILT_STEP (SW_TAU / 256)

/* One for each slot of the swarm. In a large horde most time goes on fetching these, so two fit a
 * cache line. */
typedef struct sw_chaser {
    sw_health health; /* none left: a wreck that is still in the air */
    uint16_t yaw;     /* in SW_YAW_STEP */
    uint16_t pace;    /* centimetres a second */
    uint16_t ticks;   /* in this state */
    uint16_t phase;   /* through a clip that loops */
    uint8_t kind, state;
    uint8_t chain;     /* the explosions that led to its own */
    uint8_t impatient; /* 1 if its attack reaches a target that shelters, however far */
    uint8_t from_state, from_phase;
    int8_t pitch, roll; /* how it landed, in SW_TILT_STEP */
} sw_chaser;

typedef struct sw_flight {
    sw_member member;
    sw_entity entity;   /* which has the rigid body, or zero */
    sw_transform place; /* of the chaser's middle */
    sw_vec3 velocity, spin;
    float age;
    float fuse; /* seconds until a wreck is removed */
} sw_flight;

/* How long a kind's states last, in ticks, and what they play. */
typedef struct sw_chaser_timing {
    int lengths[SW_CHASER_STATES];
    int strike;
    const char *clips[SW_CHASER_STATES];
} sw_chaser_timing;

struct sw_horde {
    sw_battle *battle;
    sw_horde_desc desc;
    sw_chaser_timing *timings; /* by kind */
    uint64_t blast;            /* the trait that sets off those that explode */
    sw_swarm *swarm;
    sw_chaser *chasers;
    float health, speed, damage; /* multipliers */
    uint32_t last_tick;          /* in which they moved */

    sw_flight *flights;
    int flight_count, flight_capacity;
    sw_store *bodies; /* of the sw_member that an entity stands for */

    float sheltered[SW_MAX_SWARM_TARGETS]; /* seconds that each has been off their ground */
};

static inline sw_chaser *sw_chaser_of(const sw_horde *horde, sw_member member)
{
    return &horde->chasers[sw_member_slot(member)];
}

/* For a loop over the walkers, which come in the order of their places: returns one's chaser, and
 * starts to fetch one that will soon be needed. */
static inline sw_chaser *sw_chaser_of_walker(const sw_horde *horde, int walker)
{
    const int ahead = 24;
    if (walker + ahead < horde->swarm->count) {
        __builtin_prefetch(sw_chaser_of(horde, horde->swarm->ids[walker + ahead]));
    }
    return sw_chaser_of(horde, horde->swarm->ids[walker]);
}

static inline sw_vec3 sw_chaser_middle(sw_vec3 feet)
{
    return sw_vec3_raise(feet, SW_CHASER_HEIGHT / 2);
}

static inline uint16_t sw_yaw_steps(float yaw)
{
    return (uint16_t)(int)(yaw / SW_YAW_STEP);
}

/* Returns how far through its clip a chaser is, of 65,536. */
static inline uint16_t sw_chaser_phase(const sw_horde *horde, const sw_chaser *self)
{
    if (self->state < SW_CHASER_ATTACK) {
        return self->phase;
    }
    int length = horde->timings[self->kind].lengths[self->state];
    return (uint16_t)((float)sw_int_min(self->ticks, length) / (float)length * UINT16_MAX);
}

/* Returns what sw_horde_windup does. */
static inline float sw_chaser_windup(const sw_horde *horde, const sw_chaser *self)
{
    int strike = horde->timings[self->kind].strike;
    return self->state == SW_CHASER_ATTACK && self->ticks <= strike
               ? (float)self->ticks / (float)strike
               : 0;
}

/* ---- chasers.c ---- */

/* Enters a state, at the speed that goes with it. */
void sw_chaser_enter(sw_horde *horde, sw_member member, sw_chaser_state state);

/* Advances a chaser's timers by a tick, and a clip that loops by `rate` ticks. */
void sw_chaser_advance(const sw_horde *horde, sw_chaser *self, float rate);

/* Removes a chaser whose middle is at a place. One that explodes does so. */
void sw_chaser_end(sw_horde *horde, sw_member member, sw_vec3 middle);

/* Has the walkers act for a tick. Unless `hunting`, they come to a stand. */
void sw_chasers_tick(sw_horde *horde, bool hunting);

/* ---- flights.c ---- */

/* Throws a walking chaser. Returns false if the air is full. */
bool sw_flights_throw(sw_horde *horde, sw_member member, sw_vec3 velocity);

/* Moves the thrown by the last step of the physics, and lands them. */
void sw_flights_tick(sw_horde *horde);

/* Returns whether a flight's chaser is still in the air: rules may have removed or moved it. */
bool sw_flight_goes_on(const sw_horde *horde, const sw_flight *flight);

/* Returns the yaw, pitch and roll of a rotation. */
sw_vec3 sw_flight_angles(sw_quat rotation);

/* ---- kinds.c ---- */

/* Fills in the descriptor's kinds, and times them by their models. */
bool sw_horde_read_kinds(sw_horde *horde, sw_arena *arena, sw_error *error);

#endif
