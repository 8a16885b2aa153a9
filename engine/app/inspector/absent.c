/* All that an exported game has of this folder. */
#include "app/inspector/inspector.h"

sw_inspector *sw_inspector_create(sw_play *play)
{
    (void)play;
    return NULL;
}

sw_inspection sw_inspector_update(sw_inspector *inspector, bool attended)
{
    (void)inspector;
    (void)attended;
    return (sw_inspection){0};
}

void sw_inspector_draw(const sw_inspector *inspector)
{
    (void)inspector;
}

bool sw_inspector_retune(sw_inspector *inspector, play_run *next, sw_error *error)
{
    (void)inspector;
    (void)next;
    (void)error;
    return false;
}

sw_rebuild *sw_rebuild_open(sw_app *app)
{
    (void)app;
    return NULL;
}

const char *sw_rebuild_look(sw_rebuild *rebuild)
{
    (void)rebuild;
    return NULL;
}
