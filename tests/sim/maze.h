/* Random mazes of unit squares, as navmeshes and as a plain reference to check those against. */
#ifndef TESTS_SIM_MAZE_H
#define TESTS_SIM_MAZE_H

#include "support/test.h"

#include <swarf/nav.h>

enum {
    MAZE_SIZE = 12
};

typedef struct maze {
    bool walls[MAZE_SIZE][MAZE_SIZE]; /* by z and x */
    float yaw;                        /* how it lies in the world */
    sw_vec3 origin;
} maze;

/* Returns a maze. Of every three seeds, one is turned, and one is also 5,000 m from the origin. */
maze maze_create(int seed);

/* Exports it carelessly: unwelded, both windings, T-junctions, repeats and faces of no area. */
sw_nav *maze_navmesh(const maze *grid, sw_random *random, const sw_nav_desc *desc);

/* Convert between the maze's space, which the functions below use, and the world's. */
sw_vec3 maze_to_world(const maze *grid, sw_vec3 point);
sw_vec3 maze_from_world(const maze *grid, sw_vec3 point);

/* Returns a place on the floor, often exactly on a wall or a corner. */
sw_vec3 maze_point(const maze *grid, sw_random *random);

/* Returns whether a line enters no wall by more than `slack`, and slips through no point where
 * two walls touch. */
bool maze_is_clear(const maze *grid, sw_vec3 from, sw_vec3 to, float slack);

/* Returns the length of the shortest walk, by Dijkstra's algorithm over the corners, or infinity.
 */
float maze_shortest(const maze *grid, sw_vec3 from, sw_vec3 to);

#endif
