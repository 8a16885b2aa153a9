/* What rules can ask of the clips that an actor plays: events, travel, and the pose that shows.
 *
 *   sw_playback before = self->legs;
 *   sw_playback_travel(&self->legs, model, "gait", speed, bearing);
 *   if (sw_playback_passes(model, &before, &self->legs, "step")) { ... }
 *
 * Nothing here allocates, and the results are the same in every build. Lengths are at the model's
 * own size. A `model` may be NULL where a playback is asked about, and then has no clips. */
#ifndef SWARF_ANIMATION_H
#define SWARF_ANIMATION_H

#include <swarf/model.h>
#include <swarf/snapshot.h>

SW_BEGIN

/* ---- Blends ---- */

/* Returns the blend with this name, or NULL. `name` may be NULL. */
const sw_model_blend *sw_model_find_blend(const sw_model *model, const char *name);

/* Plays a blend for a tick, as fast as keeps the feet from sliding at `speed` metres a second.
 * `bearing` is the yaw of that travel from where the actor faces. Returns how far the model must be
 * turned besides, where the blend has no clips for that direction. Without such a blend it loops
 * the clip of that name. */
float sw_playback_travel(sw_playback *playback, const sw_model *model, const char *blend,
                         float speed, float bearing);

/* ---- Between two ticks. Nothing happens across a change of clip, or a new start of one. ---- */

/* Events that are still to be handed out. */
typedef struct sw_clip_events {
    const sw_model_clip *clip;
    int64_t next, end; /* counted through all loops */
} sw_clip_events;

/* Returns the events from the time of `before` up to, but not at, that of `now`. So each comes once
 * whenever it is played through, at any rate and in either direction. A blend has the events of its
 * first clip. */
sw_clip_events sw_playback_events(const sw_model *model, const sw_playback *before,
                                  const sw_playback *now);

/* Returns the name of the next of them in the order of playing, or NULL. */
const char *sw_clip_events_next(sw_clip_events *events);

/* Returns whether an event of this name is among them. */
bool sw_playback_passes(const sw_model *model, const sw_playback *before, const sw_playback *now,
                        const char *event);

typedef struct sw_root_motion {
    sw_vec3 step; /* in the model's space as it stood before */
    float yaw;    /* the turn after that step */
} sw_root_motion;

/* Returns how the clip's root motion moves the model, also across the end of a loop. */
sw_root_motion sw_playback_root_motion(const sw_model *model, const sw_playback *before,
                                       const sw_playback *now);

/* ---- The pose that shows, once fades have ended. Joint poses and values are left out. ---- */

/* Fills in each joint's matrix in the model's space, from an actor's clips, layers and aim. */
void sw_pose_actor(const sw_model *model, const sw_actor *actor, sw_mat4 *matrices);

/* Fills in the weight of each of the model's morphs. */
void sw_pose_morphs(const sw_model *model, const sw_actor *actor, float *weights);

SW_END

#endif
