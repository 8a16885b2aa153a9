/* Saves the last frames of a run as PREFIX00.png and so on, for scripts/capture:
 * capture PREFIX MODE --ticks N [OPTIONS] */
#include "shell/shell.h"

enum {
    FRAMES = 22,
    TICKS_A_FRAME = 5,
    SETTLING_TICKS = 3 * SW_TICK_RATE
};

static bool film(sw_arena *arena, sw_app *app, const char *prefix, sw_error *error)
{
    sw_view *view = sw_app_view(app);
    sw_view_update(view, 0);
    int first = (int)sw_play_describe(sw_app_run(app))->ticks - FRAMES * TICKS_A_FRAME;
    sw_play_skip(sw_app_run(app), (uint32_t)sw_int_max(first - SETTLING_TICKS, 0));
    for (int tick = -sw_int_min(first, SETTLING_TICKS); tick < FRAMES * TICKS_A_FRAME; tick++) {
        sw_view_update(view, SW_TICK);
        if (tick >= 0 && tick % TICKS_A_FRAME == 0) {
            sw_view_draw(view);
            if (!sw_view_screenshot(
                    view, sw_arena_format(arena, "%s%02d.png", prefix, tick / TICKS_A_FRAME),
                    error)) {
                return false;
            }
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    SW_ASSERT(argc > 2);
    sw_arena *arena = sw_arena_create(NULL);
    sw_error error = {0};
    sw_app *app = sw_app_create(arena, scrapstorm_game(),
                                (sw_texts){(const char **)argv + 2, argc - 2}, true, &error);
    bool done = app && film(arena, app, argv[1], &error);
    if (!done) {
        fprintf(stderr, "capture: %s\n", error.message);
    }
    sw_arena_destroy(arena);
    return done ? SW_EXIT_DONE : SW_EXIT_FAILED;
}
