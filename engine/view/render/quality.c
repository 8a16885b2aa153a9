#include "view/render/quality.h"

#include <string.h>

const char *const sw_quality_names[] = {"low", "medium", "high", NULL};

static const sw_preset presets[] = {
    [SW_QUALITY_LOW] = {.max_pixels = 1280 * 720,
                        .samples = 1,
                        .detail_distance = 40,
                        .lod_pixels = 1.4f,
                        .crowd_triangles = 30000,
                        .blobs = 96,
                        .halos = 0.6f},
    [SW_QUALITY_MEDIUM] = {.max_pixels = 1920 * 1200,
                           .samples = 2,
                           .bloom_levels = 4,
                           .shadow_size = 1024,
                           .detail_distance = 36,
                           .full_surfaces = true,
                           .lod_pixels = 1,
                           .crowd_triangles = 300000,
                           .blobs = 2000,
                           .halos = 0.3f},
    [SW_QUALITY_HIGH] = {.samples = 4,
                         .bloom_levels = 5,
                         .shadow_size = 2048,
                         .detail_distance = 55,
                         .full_surfaces = true,
                         .lod_pixels = 0.7f,
                         .crowd_triangles = 1200000,
                         .blobs = 6000,
                         .halos = 0.3f},
};

const sw_preset *sw_quality_preset(sw_quality quality)
{
    return &presets[sw_int_clamp((int)quality, SW_QUALITY_LOW, SW_QUALITY_HIGH)];
}

sw_quality sw_quality_for_device(sw_gfx_info device)
{
    static const char *const graphics_cards[] = {"NVIDIA", "GeForce", "Radeon RX", "Radeon Pro",
                                                 "Arc(",   "Arc A",   "Arc B",     "Apple M"};
    if (device.software) {
        return SW_QUALITY_LOW;
    }
    for (int i = 0; i < SW_COUNT(graphics_cards); i++) {
        if (device.name && strstr(device.name, graphics_cards[i])) {
            return SW_QUALITY_HIGH;
        }
    }
    return SW_QUALITY_MEDIUM;
}
