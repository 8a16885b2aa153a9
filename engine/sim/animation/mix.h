/* How an actor's clips make its pose, for the view and for rules alike.
 *
 * An actor is a stack of layers over the rest pose: `base`, `upper`, then its own. A layer has one
 * source, or several while it fades, and a source is a clip or a few clips of a blend. */
#ifndef SWARF_SIM_ANIMATION_MIX_H
#define SWARF_SIM_ANIMATION_MIX_H

#include <swarf/animation.h>

/* A clip that does not loop, and whose time goes back by more than this, has been started again. */
#define SW_RESTART_SECONDS 0.05f
/* A blend whose bearing leaps by more radians than this is faded there, as a new clip is. */
#define SW_BEARING_LEAP 1.2f

enum {
    SW_ACTOR_LAYERS = 2 + SW_MAX_CLIP_LAYERS,
    SW_LAYER_SOURCES = 6,
    SW_BLENDED_CLIPS = 4, /* two speeds in each of two directions */
};

/* A layer, with its names looked up in a model. */
typedef struct sw_pose_source {
    const sw_model_clip *clip;
    const sw_model_blend *blend; /* with neither, it changes nothing */
    float time, speed, bearing;
    float weight;
    int16_t first_joint, end_joint;
    bool loop, additive;
} sw_pose_source;

/* One clip's share of a pose. */
typedef struct sw_mix_item {
    const sw_model_clip *clip;
    float time; /* within the clip */
    float weight;
    int16_t first_joint, end_joint;
    uint8_t layer;
    bool additive;
} sw_mix_item;

/* To empty it, zero the count. */
typedef struct sw_mix {
    int count;
    sw_mix_item items[SW_ACTOR_LAYERS * SW_LAYER_SOURCES * SW_BLENDED_CLIPS];
} sw_mix;

/* Returns the playback of one of an actor's SW_ACTOR_LAYERS. */
static inline const sw_playback *sw_actor_playback(const sw_actor *actor, int layer)
{
    return layer == 0   ? &actor->base
           : layer == 1 ? &actor->upper
                        : &actor->layers[layer - 2].playback;
}

/* Returns what one of those layers plays. */
sw_pose_source sw_pose_source_of(const sw_model *model, const sw_actor *actor, int layer);

/* Adds a source that has `share` of its layer. Add the layers in their order. */
void sw_mix_add(sw_mix *mix, const sw_model *model, const sw_pose_source *source, int layer,
                float share);

/* Fills in each joint's matrix, with the spine turned by the actor's aim. */
void sw_mix_joints(const sw_mix *mix, const sw_model *model, const sw_actor *actor,
                   sw_mat4 *matrices);

/* Fills in each morph's weight. */
void sw_mix_morphs(const sw_mix *mix, const sw_model *model, float *weights);

/* ---- blend.c ---- */

typedef struct sw_gait_part {
    const sw_model_clip *clip;
    float sense; /* 1, or -1 if it plays backwards */
    float weight;
} sw_gait_part;

/* The clips of a blend for one speed and direction. */
typedef struct sw_gait {
    sw_gait_part parts[SW_BLENDED_CLIPS]; /* their weights sum to 1 */
    sw_vec3 stride;                       /* how far it goes while each foot steps once */
} sw_gait;

sw_gait sw_blend_choose(const sw_model *model, const sw_model_blend *blend, float speed,
                        float bearing);

/* Returns the time in one of a blend's clips after a number of strides. */
float sw_blend_clip_time(const sw_model_clip *clip, float strides);

#endif
