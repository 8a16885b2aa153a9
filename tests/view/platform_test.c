/* What the window asks of SDL, where no driver that a test can have would show the effect. */
#include "support/test.h"

#include <SDL.h>

#include <swarf/platform.h>

#include "view/devices.h"

static int asked_interval;

/* Takes the place of SDL's, as a driver that offers every interval. */
int SDL_GL_SetSwapInterval(int interval)
{
    asked_interval = interval;
    return 0;
}

TEST(vertical_sync_waits_for_every_blank_and_the_compositor_stays_on)
{
    sw_error error = {0};
    sw_platform *platform =
        sw_platform_create(test_arena(), &(sw_platform_desc){.width = 8, .height = 8}, &error);
    assert_ok(platform, &error);
    assert_int_equal(asked_interval, 1);
    sw_platform_set_vsync(platform, false);
    assert_int_equal(asked_interval, 0);
    assert_false(SDL_GetHintBoolean(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, SDL_TRUE));
}

TEST_MAIN(RUN(vertical_sync_waits_for_every_blank_and_the_compositor_stays_on))
