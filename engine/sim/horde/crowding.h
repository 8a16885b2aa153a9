/* How members press on each other: the part of a step that looks at neighbours. */
#ifndef SWARF_SIM_HORDE_CROWDING_H
#define SWARF_SIM_HORDE_CROWDING_H

#include <swarf/math.h>

SW_BEGIN

enum {
    SW_LANES = 8,  /* arrays of members have this many floats to spare at their end */
    SW_BATCH = 256 /* a multiple of SW_LANES */
};

/* Members in the order of the square bins that they are in, row by row. The bins round the edge
 * stay empty, so every member's has eight neighbours. */
typedef struct sw_grid {
    int *starts; /* for each bin its first member, and one more for the end */
    int columns, rows;
    float origin_x, origin_z, per_metre;
    float last_column, last_row; /* that members are in */
    float spacing; /* members push each other when nearer than this; less than a bin */
    int *bins;     /* for each member */
    float *x, *y, *z;
    /* Where floors are stacked, what makes a squared difference of a member's height twice the
     * squared spacing; or else zero. The push fades out towards that difference. */
    float steepness;
} sw_grid;

/* A run of the grid's members. */
typedef struct sw_batch {
    int first, count;
    float heading_x[SW_BATCH], heading_z[SW_BATCH]; /* given */
    float push_x[SW_BATCH], push_z[SW_BATCH];       /* about the sum of the overlaps, in metres */
    float blocked[SW_BATCH];                        /* the same, of those ahead alone */
} sw_batch;

/* Works out a batch's pushes, with vectors unless `portable`. The bits are the same either way. */
void sw_crowd_batch(const sw_grid *grid, sw_batch *batch, bool portable);

SW_END

#endif
