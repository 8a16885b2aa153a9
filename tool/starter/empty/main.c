#include <swarf/app.h>

static void snapshot(const void *state, sw_snapshot *out)
{
    (void)state;
    sw_playback idle = {"idle", (float)out->tick * SW_TICK, .loop = true};
    sw_snapshot_add_actor(out, &(sw_actor){.id = 1, .model = "models/player", .base = idle});
    out->focus.yaw = SW_PI; /* the camera starts in front of it */
}

int main(int argc, char **argv)
{
    const sw_play_mode *mode = &(sw_play_mode){&(sw_mode){"@NAME@", .snapshot = snapshot}};
    sw_game game = {.name = "@NAME@", .title = "@TITLE@", .modes = &mode, .mode_count = 1};
    return sw_app_main(&game, argc, argv);
}
