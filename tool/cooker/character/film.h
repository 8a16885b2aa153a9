/* Clips as frames of whole poses, for making new tracks from. */
#ifndef TOOL_COOKER_FILM_H
#define TOOL_COOKER_FILM_H

#include <swarf/model.h>

typedef struct film {
    sw_arena *arena;
    int joint_count;
    float *times;
    int frame_count;
    sw_local *poses; /* one after another, for the caller to fill */
} film;

/* Makes room for a frame at each key of a clip, and for more where those are far apart. */
film film_create(sw_arena *arena, const sw_model_clip *clip, int joint_count);

sw_local *film_pose(const film *frames, int frame);

/* Adds one joint's tracks to a clip whose `tracks` has room, with only the keys that are needed. */
void film_add_tracks(const film *frames, sw_arena *arena, const sw_model *model, int joint,
                     sw_model_clip *clip);

#endif
