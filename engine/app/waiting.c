/* Waits for a mode's content. In a browser, the page fetches it and shows the progress. */
#include "app/app.h"

typedef struct waiting {
    sw_scenes *scenes;
    const char *mode;
    void (*start)(void *context);
    void *context;
} waiting;

static void update(void *state, const sw_scene_frame *frame)
{
    const waiting *self = state;
    if (frame->on_top && sw_os_has_pack(self->mode)) {
        sw_scenes_pop(self->scenes);
        self->start(self->context);
    }
}

void sw_app_when_ready(sw_app *app, const sw_play_mode *mode, void (*start)(void *context),
                       void *context)
{
    if (!app->view || sw_os_has_pack(mode->rules->name)) {
        start(context);
        return;
    }
    sw_scenes *scenes = app->view->scenes;
    sw_arena *arena = sw_scenes_arena(scenes);
    waiting *self = SW_NEW(arena, waiting);
    *self = (waiting){scenes, mode->rules->name, start, context};
    sw_scenes_push(scenes, &(sw_scene){arena, self, update, .below = SW_BELOW_FROZEN});
}
