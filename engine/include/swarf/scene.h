/* A stack of scenes: a run, a menu over it, a dialog over that. Changes to the stack wait for the
 * end of the update, so a scene may remove itself.
 *
 *   sw_arena *arena = sw_scenes_arena(scenes);
 *   menu *pause = SW_NEW(arena, menu);
 *   sw_scenes_push(scenes, &(sw_scene){arena, pause, update, draw, .below = SW_BELOW_FROZEN}); */
#ifndef SWARF_SCENE_H
#define SWARF_SCENE_H

#include <swarf/arena.h>

SW_BEGIN

typedef struct sw_scenes sw_scenes;

enum {
    SW_MAX_SCENES = 16
};

/* What becomes of the scenes under a scene. */
typedef enum sw_scene_below {
    SW_BELOW_HIDDEN,  /* neither updated nor drawn */
    SW_BELOW_FROZEN,  /* drawn, and updated with no time passing */
    SW_BELOW_RUNNING, /* drawn and updated, without input */
} sw_scene_below;

typedef struct sw_scene_frame {
    float seconds; /* since the last update; zero while frozen */
    bool on_top;   /* only then may it read input */
    bool frozen;
} sw_scene_frame;

typedef struct sw_scene {
    sw_arena *arena; /* from sw_scenes_arena; it ends when the scene leaves the stack */
    void *state;
    void (*update)(void *state, const sw_scene_frame *frame); /* always comes before a draw */
    void (*draw)(void *state);
    sw_scene_below below;
} sw_scene;

/* Returns a new arena to build a scene in. Destroy it yourself if that fails. */
sw_arena *sw_scenes_arena(sw_scenes *scenes);

/* Puts a scene on top. */
void sw_scenes_push(sw_scenes *scenes, const sw_scene *scene);

/* Ends the top scene, if there is one. */
void sw_scenes_pop(sw_scenes *scenes);

/* Ends every scene. */
void sw_scenes_clear(sw_scenes *scenes);

/* Returns how many scenes there will be once the changes asked for have been made. */
int sw_scenes_count(const sw_scenes *scenes);

SW_END

#endif
