/* The inside of a swarm.
 *
 * A step sorts the walkers by bin into a second set of arrays, and moves them back from there. So
 * between steps the grid still finds everyone, give or take one move, but for the strays. */
#ifndef SWARF_SIM_HORDE_SWARM_H
#define SWARF_SIM_HORDE_SWARM_H

#include "os/threads.h"
#include "sim/horde/crowding.h"
#include "sim/horde/lattice.h"

enum {
    SW_SLOT_FREE = -1,
    SW_SLOT_SUSPENDED = -2
};

typedef struct sw_swarm_slot {
    sw_member member; /* kept when it goes, for the next generation */
    int walker;       /* its place in the arrays, or one of the two values above */
    float speed;
} sw_swarm_slot;

/* What a walker carries from step to step, besides its place. */
typedef struct sw_drive {
    float x, z; /* the velocity that it would have alone */
    float speed;
} sw_drive;

struct sw_swarm {
    sw_swarm_desc desc; /* with its defaults filled in */
    sw_lattice field;
    sw_flow flow;
    sw_grid grid;
    sw_workers *workers;
    sw_swarm_target targets[SW_MAX_SWARM_TARGETS];
    int target_count;

    sw_swarm_slot *slots;
    int slots_used;
    int *free_slots;
    int free_count;

    int count; /* of walkers, holes included */
    sw_member *ids;
    float *x, *y, *z;
    float *velocity_x, *velocity_z;
    uint8_t *chased;
    sw_drive *drives;
    int *bins;

    int *holes; /* walkers that have left since the step */
    int hole_count;
    int *strays; /* walkers that have come since the step, whom the grid does not know */
    int stray_count;
    bool *is_stray;

    int *order; /* in a step: where each of the grid's members is among the walkers */
    sw_member *sorted_ids;
    sw_drive *sorted_drives;
};

static inline sw_vec3 sw_walker_feet(const sw_swarm *swarm, int walker)
{
    return sw_v3(swarm->x[walker], swarm->y[walker], swarm->z[walker]);
}

static inline int sw_grid_column(const sw_grid *grid, float x)
{
    return (int)glm_clamp((x - grid->origin_x) * grid->per_metre, 1, grid->last_column);
}

static inline int sw_grid_row(const sw_grid *grid, float z)
{
    return (int)glm_clamp((z - grid->origin_z) * grid->per_metre, 1, grid->last_row);
}

static inline int sw_grid_bin(const sw_grid *grid, float x, float z)
{
    return sw_grid_row(grid, z) * grid->columns + sw_grid_column(grid, x);
}

/* Returns a number from -1 to 1 that stays with a member, so that no two act exactly alike. */
static inline float sw_member_quirk(sw_member member)
{
    return (float)(member.id * 0x9e3779b9u >> 8) / (1 << 23) - 1;
}

#endif
