/* Polygons on their way from an editor's export to a navmesh. */
#ifndef SIM_NAV_FACES_H
#define SIM_NAV_FACES_H

#include "sim/nav/mesh.h"

typedef struct sw_nav_corner {
    sw_vec3 point;
    int vertex; /* once welded, the same for all corners at one place */
    int face;
    int link; /* once linked, the corner that starts this side in the neighbour, or -1 */
} sw_nav_corner;

typedef struct sw_nav_face {
    int first, count;
    uint64_t gates;
    double area;
} sw_nav_face;

typedef struct sw_nav_faces {
    sw_nav_corner *corners;
    int corner_count, corner_capacity;
    int open; /* the first corner of the face that is being added */
    sw_nav_face *items;
    int count, capacity;
} sw_nav_faces;

typedef struct sw_nav_builder {
    sw_arena *arena;
    sw_nav_faces faces; /* each stage replaces them */
    sw_nav_faces spare; /* those of the stage before, whose memory the next one takes */
    double tolerance;   /* how far rounding to floats can move a corner */
    double weld;        /* corners nearer than this in plan are one */
    float step;    /* faces that meet in plan are joined across this height; each keeps its own */
    int64_t steps; /* left for the searches that a pile of faces would make quadratic */
    sw_vec3 *vertices; /* once welded, where each was first met */
    int vertex_count;
} sw_nav_builder;

/* Returns an empty builder for faces that reach `extent` from the origin in plan. */
sw_nav_builder sw_nav_builder_for(sw_arena *arena, float extent);

/* Adds a corner to the face that is being made. */
void sw_nav_faces_add(sw_nav_builder *builder, sw_vec3 point, int vertex);

/* Ends that face, or drops it if it is thinner than rounding. */
void sw_nav_faces_close(sw_nav_builder *builder, uint64_t gates);

/* Returns the faces, which last until it is called again, and leaves the builder with none. */
sw_nav_faces sw_nav_faces_take(sw_nav_builder *builder);

/* Returns the corner that follows one in its face. */
int sw_nav_faces_next(const sw_nav_faces *faces, int corner);

/* Adds polygons as convex faces of one winding. */
void sw_nav_faces_import(sw_nav_builder *builder, const sw_model_navmesh *polygons);

/* Cuts the faces along a gate's sides, and gives `bit` to those inside. */
void sw_nav_faces_cut(sw_nav_builder *builder, sw_nav_gate gate, float margin, uint64_t bit);

/* Welds the corners, mends T-junctions and links the neighbours. */
void sw_nav_faces_join(sw_nav_builder *builder);

/* Makes a mesh of joined faces, as yet without leaps. */
sw_nav *sw_nav_assemble(sw_arena *arena, const sw_nav_builder *builder, int gate_count);

#endif
