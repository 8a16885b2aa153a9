/* Particles in flight, as a struct of arrays that is stepped four particles at a time. */
#ifndef SWARF_VIEW_VFX_POOL_H
#define SWARF_VIEW_VFX_POOL_H

#include "view/vfx/effect.h"

/* The floor of a particle that has none. It is finite so that shaders can subtract it. */
#define SW_VFX_NO_FLOOR (-1e6f)

enum {
    SW_VFX_LANES = 4,
    SW_VFX_STYLE_STEPS = 32, /* as in vfx_particle.glsl */
};

/* The compiler's own vectors, which become SSE or NEON. */
typedef float sw_vfx_floats __attribute__((vector_size(16), may_alias));
typedef int32_t sw_vfx_mask __attribute__((vector_size(16), may_alias));

/* What stays the same in a particle's picture for all of its life. */
typedef struct sw_vfx_look {
    float scale;
    uint16_t style;
    uint8_t seed;
    uint8_t rank; /* higher ranks are left out first when particles cover too much */
} sw_vfx_look;

/* What the processor needs to know of an emitter after its particles have left it. */
typedef struct sw_vfx_style {
    float size[SW_VFX_STYLE_STEPS];
    float blown;
    sw_vec3 box; /* half the size of weather's box round the camera */
} sw_vfx_style;

typedef struct sw_vfx_particle {
    sw_vec3 position, velocity;
    float age;   /* from 0 to 1 */
    float aging; /* a second */
    float gravity, drag;
    float floor;
    float bounce; /* negative falls through the floor */
    sw_vfx_look look;
} sw_vfx_particle;

/* Each array has room for a whole last group of lanes. */
typedef struct sw_vfx_pool {
    int count, capacity;
    union {
        struct {
            float *x, *y, *z, *vx, *vy, *vz;
            float *age, *aging, *gravity, *drag, *floor, *bounce;
        };
        float *arrays[12]; /* all of those */
    };
    sw_vfx_look *looks;
} sw_vfx_pool;

/* Returns the lanes that start at `first`, a multiple of their number. */
static inline sw_vfx_floats *sw_vfx_lanes(float *array, int first)
{
    return (sw_vfx_floats *)(array + first);
}

sw_vfx_pool sw_vfx_pool_create(sw_arena *arena, int capacity);

/* There must be room. */
void sw_vfx_pool_add(sw_vfx_pool *pool, const sw_vfx_particle *particle);

/* Moves and ages every particle, and removes those whose life is over. */
void sw_vfx_pool_step(sw_vfx_pool *pool, float seconds);

void sw_vfx_pool_shift(sw_vfx_pool *pool, sw_vec3 offset);

/* Brings particles that have left their style's box round `eye` in at its other side. */
void sw_vfx_pool_wrap(sw_vfx_pool *pool, const sw_vfx_style *styles, sw_vec3 eye);

/* Returns the velocity that a blast gives to something at `offset` from its centre. */
sw_vec3 sw_vfx_blast_push(sw_vfx_blast blast, sw_vec3 offset);

void sw_vfx_pool_blast(sw_vfx_pool *pool, const sw_vfx_style *styles, sw_vec3 center,
                       sw_vfx_blast blast);

#endif
