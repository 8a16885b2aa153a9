/* An effect as its JSON file defines it. docs/effects.md describes every field. */
#ifndef SWARF_VIEW_VFX_EFFECT_H
#define SWARF_VIEW_VFX_EFFECT_H

#include <swarf/content.h>

enum {
    SW_VFX_MAX_LAYERS = 3
};

/* Values spread evenly over a life. */
typedef SW_LIST_OF(float) sw_vfx_curve;
typedef SW_LIST_OF(sw_color) sw_vfx_gradient;

/* How a texture is coloured over a life. */
typedef struct sw_vfx_paint {
    sw_vfx_gradient color, edge;
    sw_vfx_curve glow, additive, erode;
    float sharpness;
    float lit;
    bool flash;
} sw_vfx_paint;

/* A paint at one moment, as vfx_paint.glsl takes it. Colours are linear light. */
typedef struct sw_vfx_shade {
    sw_vec4 color; /* w: opacity */
    sw_vec4 edge;  /* w: additive */
    sw_vec4 mask;  /* erode, sharpness, lit, flash */
} sw_vfx_shade;

typedef enum sw_vfx_frame {
    SW_VFX_EFFECT,
    SW_VFX_UP,
    SW_VFX_GROUND,
    SW_VFX_CAMERA,
} sw_vfx_frame;

typedef struct sw_vfx_emitter {
    const char *texture;
    sw_vfx_paint paint;
    int burst;
    float rate, per_metre, delay, duration;
    bool prewarm, scatter;
    sw_vfx_frame frame;
    sw_vec3 offset, deviation, velocity;
    sw_vec2 radius, speed, life;
    float spread, hollow, inherit;
    float gravity, drag, bounce, blown;
    sw_vfx_curve size;
    float size_deviation, growth;
    float turn, spin, tumble, stretch, sway, twinkle, near;
    float priority;

    int style;     /* its row in the table of styles */
    float largest; /* of `size` */
} sw_vfx_emitter;

/* In the order of vfx_mesh.glsl. */
typedef enum sw_vfx_shape {
    SW_VFX_QUAD,
    SW_VFX_DISC,
    SW_VFX_RING,
    SW_VFX_ARC,
    SW_VFX_SPHERE,
    SW_VFX_CYLINDER,
    SW_VFX_CONE,
    SW_VFX_BEAM,
} sw_vfx_shape;

typedef struct sw_vfx_layer {
    const char *texture;
    sw_vec2 tiles, scroll;
    bool per_metre;

    struct sw_vfx_texture *loaded;
} sw_vfx_layer;

typedef SW_LIST_OF(sw_vfx_layer) sw_vfx_layers;

/* When a mesh or a light shows. */
typedef struct sw_vfx_timing {
    float delay, life;
    bool hold;
} sw_vfx_timing;

typedef struct sw_vfx_mesh {
    sw_vfx_shape shape;
    sw_vfx_layers layers;
    sw_vfx_paint paint;
    sw_vfx_timing timing;
    sw_vfx_frame frame;
    sw_vec3 offset;
    sw_vfx_curve size, length, start;
    bool span;
    float inner, angle, rim, turn, spin;
    float depth; /* of a decal */

    bool projected; /* it is a flat decal, which is cast onto surfaces */
    uint16_t batch; /* meshes are drawn in this order */
} sw_vfx_mesh;

typedef struct sw_vfx_trail {
    sw_vfx_layers layers;
    sw_vfx_paint paint;
    const char *joint, *tip_joint;
    sw_vec3 offset, tip;
    sw_vfx_curve size;
    float delay, duration, life;

    bool is_blade; /* it spans two ends, instead of facing the camera */
} sw_vfx_trail;

typedef struct sw_vfx_lamp {
    sw_vfx_timing timing;
    sw_vfx_gradient color;
    sw_vfx_curve strength;
    float range;
    sw_vec3 offset;
} sw_vfx_lamp;

typedef struct sw_vfx_debris {
    sw_texts models;
    int count;
    sw_vec3 deviation;
    sw_vec2 speed, life, size;
    float spread, bounce;
    sw_color glow;
} sw_vfx_debris;

typedef struct sw_vfx_blast {
    float radius, speed;
} sw_vfx_blast;

typedef struct sw_vfx_effect {
    SW_LIST_OF(sw_vfx_emitter) emitters;
    SW_LIST_OF(sw_vfx_mesh) meshes, decals;
    SW_LIST_OF(sw_vfx_trail) trails;
    SW_LIST_OF(sw_vfx_lamp) lights;
    SW_LIST_OF(sw_vfx_debris) debris;
    sw_vfx_blast *blast;
    int limit;
    float fade;

    float duration; /* until the last part of a one-shot has begun or ended, as it needs */
} sw_vfx_effect;

extern const sw_schema sw_vfx_effect_schema;

/* Return the value `share` of the way through a life, or `fallback` if there are no values. */
float sw_vfx_curve_at(sw_vfx_curve curve, float share, float fallback);
sw_color sw_vfx_gradient_at(sw_vfx_gradient gradient, float share, sw_color fallback);

sw_vfx_shade sw_vfx_paint_at(const sw_vfx_paint *paint, float share);

#endif
