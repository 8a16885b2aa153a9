/* The peer: the same characters as Irrlicht's animated mesh nodes. */
#ifndef BENCH_SKINNING_IRRLICHT_H
#define BENCH_SKINNING_IRRLICHT_H

#include <swarf/model.h>
#include <swarf/render.h>

SW_BEGIN

typedef struct irrlicht irrlicht;

typedef struct irrlicht_desc {
    const sw_model *model;
    const sw_crowd *crowd; /* where the characters stand, and in which clip and phase they start */
    sw_camera camera;
    int width, height;
} irrlicht_desc;

/* Builds the scene on the null driver, or returns NULL if the driver cannot start. */
irrlicht *irrlicht_create(const irrlicht_desc *desc);

/* Animates and draws the frame at `milliseconds`. Returns the number of triangles drawn. */
int irrlicht_frame(irrlicht *peer, unsigned milliseconds);

/* Ends it. */
void irrlicht_destroy(irrlicht *peer);

SW_END

#endif
