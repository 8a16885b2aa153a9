/* Effects: particles, effect meshes, trails, flashes of light, debris, decals and weather.
 * An effect called NAME is the content file effects/NAME.json.
 *
 * Effects are cosmetic and have their own random numbers. One that cannot be loaded is warned of
 * once and not shown. */
#ifndef SWARF_VFX_H
#define SWARF_VFX_H

#include <swarf/math.h>

SW_BEGIN

typedef struct sw_vfx sw_vfx;

/* An effect that plays once. */
typedef struct sw_vfx_shot {
    const char *effect;
    sw_vec3 position;
    sw_vec3 direction; /* the effect's +Z; its length is that of a beam. Zero means 1 m up. */
    float scale;       /* zero means 1 */
    uint32_t actor;    /* whom its trails follow, ... */
    const char *joint; /* ... and by which joint, if they name none; it must last until then */
} sw_vfx_shot;

/* Starts an effect at the next update. */
void sw_vfx_play(sw_vfx *vfx, const sw_vfx_shot *shot);

SW_END

#endif
