#include <swarf/view.h>

sw_preferences sw_preferences_default(void)
{
    return (sw_preferences){
        .width = 1280,
        .height = 720,
        .vsync = true,
        .quality = SW_QUALITY_AUTOMATIC,
        .field_of_view = 1,
        .volumes = {1, 1, 1, 1, 1},
        .mouse_sensitivity = 1,
        .stick_sensitivity = 1,
        .move_dead_zone = 0.2f,
        .look_dead_zone = 0.2f,
        .aim_assist = 1,
        .rumble = 1,
        .shake = 1,
        .flash = 1,
        .head_bob = true,
        .subtitles = true,
        .text_size = 1,
        .game_speed = 1,
    };
}
