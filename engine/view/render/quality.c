/* What each quality preset does. */
#include "view/render/governor.h"

#include "view/devices.h"
#include "view/render/lamps.h"

const char *const sw_quality_names[] = {"low", "medium", "high", NULL};

const sw_preset sw_presets[] = {
    [SW_QUALITY_LOW] = {.max_pixels = 1280 * 720,
                        .scales = {1, 2.0f / 3, 0.5f},
                        .samples = 1,
                        .detail_distance = 40,
                        .lamps = 32,
                        .lod_pixels = 1.4f,
                        .crowd_triangles = 30000,
                        .blobs = 96,
                        .halos = 0.6f},
    [SW_QUALITY_MEDIUM] = {.max_pixels = 1920 * 1200,
                           .scales = {1, 0.85f, 0.7f},
                           .samples = 2,
                           .bloom_levels = 4,
                           .shadow_size = 1024,
                           .shadow_radius = 60,
                           .detail_distance = 36,
                           .lamps = 64,
                           .lod_pixels = 1,
                           .crowd_triangles = 300000,
                           .blobs = 2000,
                           .halos = 0.3f},
    [SW_QUALITY_HIGH] = {.scales = {1, 0.87f, 0.75f},
                         .samples = 4,
                         .bloom_levels = 5,
                         .shadow_size = 2048,
                         .shadow_radius = 110,
                         .detail_distance = 55,
                         .lamps = SW_FRAME_LAMPS,
                         .lod_pixels = 0.7f,
                         .crowd_triangles = 1200000,
                         .blobs = 6000,
                         .halos = 0.3f},
};

sw_quality sw_quality_for_device(sw_gfx_info device)
{
    return device.software ? SW_QUALITY_LOW : SW_QUALITY_HIGH;
}
