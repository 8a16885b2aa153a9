/* All that an exported game has of this folder. */
#include "app/inspector/inspector.h"

sw_inspector *sw_inspector_create(sw_play *play)
{
    (void)play;
    return NULL;
}

sw_inspection sw_inspector_update(sw_inspector *self, bool attended)
{
    (void)self;
    (void)attended;
    return (sw_inspection){0};
}

void sw_inspector_draw(const sw_inspector *self)
{
    (void)self;
}

bool sw_inspector_retune(sw_inspector *self, play_run *next, sw_error *error)
{
    (void)self;
    (void)next;
    (void)error;
    return false;
}

sw_rebuild *sw_rebuild_open(sw_app *app)
{
    (void)app;
    return NULL;
}

const char *sw_rebuild_look(sw_rebuild *self)
{
    (void)self;
    return NULL;
}
