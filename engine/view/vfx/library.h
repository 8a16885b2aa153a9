/* Effects and their textures, loaded by name, and the tables that particles are drawn from. */
#ifndef SWARF_VIEW_VFX_LIBRARY_H
#define SWARF_VIEW_VFX_LIBRARY_H

#include "view/vfx/effect.h"

#include <swarf/gfx.h>
#include <swarf/names.h>

/* vfx_particle.glsl repeats the layout of the styles and the atlas. */
enum {
    SW_VFX_MAX_STYLES = 1024,
    SW_VFX_STYLE_STEPS = 32,
    SW_VFX_ATLAS_CELLS = 8, /* along a side */
    SW_VFX_CELL_PIXELS = 128,
};

typedef struct sw_vfx_texture {
    const char *name;
    sw_gfx_texture *tiling; /* made once a mesh needs it */
    int cell;               /* in the atlas once an emitter needs it, or -1 */
    sw_arena *reloaded;     /* holds `tiling` after a reload */
} sw_vfx_texture;

/* What the processor needs to know of an emitter after its particles have left it. */
typedef struct sw_vfx_style {
    float size[SW_VFX_STYLE_STEPS];
    float largest, stretch, blown;
    sw_vec3 box; /* half the size of weather's box round the camera */
} sw_vfx_style;

typedef struct sw_vfx_entry {
    const char *file;
    /* NULL until a good version is read. Older versions stay valid, for the marks and the debris
     * that they left. */
    const sw_vfx_effect *effect;
    int playing; /* one-shots, for the effect's limit */
} sw_vfx_entry;

typedef struct sw_vfx_library {
    sw_arena *arena;
    sw_gfx *gfx;
    sw_content *content;
    sw_names *entries, *textures;
    sw_gfx_texture *atlas, *style_table;
    sw_vfx_style *styles;
    int style_count, cell_count;
    uint16_t batch_count;
} sw_vfx_library;

sw_vfx_library sw_vfx_library_create(sw_arena *arena, sw_gfx *gfx, sw_content *content);

/* Returns the entry for a name, loading it the first time and warning if that fails. */
sw_vfx_entry *sw_vfx_library_find(sw_vfx_library *library, const char *name);

bool sw_vfx_library_reload(sw_vfx_library *library, sw_content_changes changes, sw_error *error);

#endif
