/* Draws the triangles of trails and decals, which are placed anew in each frame. */
#include "view/vfx/state.h"

enum {
    MAX_CORNERS = 3 * 2048
};

struct sw_vfx_sheets {
    sw_gfx_buffer *buffer;
    sw_gfx_geometry *geometry;
    sw_vfx_sheet sheet; /* that the corners are of */
    sw_vfx_corner corners[MAX_CORNERS];
    int count;
};

struct sw_vfx_sheets *sw_vfx_sheets_create(sw_arena *arena, sw_gfx *gfx)
{
    struct sw_vfx_sheets *made = SW_NEW(arena, struct sw_vfx_sheets);
    made->buffer = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){0});
    sw_gfx_geometry_desc geometry = {.streams = {{made->buffer, sizeof(sw_vfx_corner)}}};
    for (int i = 0; i < (int)(sizeof(sw_vfx_corner) / sizeof(sw_vec4)); i++) {
        geometry.attributes[i] = (sw_gfx_attribute){SW_GFX_FLOAT4, i * (int)sizeof(sw_vec4)};
    }
    made->geometry = sw_gfx_geometry_create(arena, gfx, &geometry);
    return made;
}

void sw_vfx_draw_layered(sw_vfx *vfx, const sw_vfx_layers *layers, sw_gfx_call call)
{
    static const char *const samplers[SW_VFX_MAX_LAYERS] = {"first", "second", "third"};
    sw_vec4 motions[SW_VFX_MAX_LAYERS] = {0};
    sw_vec3 per_metre = {0};
    for (int i = 0; i < layers->count; i++) {
        const sw_vfx_layer *layer = &layers->items[i];
        motions[i] = (sw_vec4){{layer->tiles.x, layer->tiles.y, layer->scroll.x, layer->scroll.y}};
        per_metre.raw[i] = layer->per_metre ? 1 : 0;
        call.textures[i] = (sw_gfx_sampler){samplers[i], layer->loaded->tiling};
    }
    sw_gfx_uniform *end = call.uniforms + SW_GFX_MAX_UNIFORMS;
    end[-3] = (sw_gfx_uniform){"layers", motions, layers->count};
    end[-2] = (sw_gfx_uniform){"per_metre", &per_metre};
    end[-1] = (sw_gfx_uniform){"flash", &vfx->flash};
    call.state.blend = SW_GFX_PREMULTIPLIED;
    call.state.depth = SW_GFX_DEPTH_TEST;
    call.state.depth_bias = -2;
    sw_gfx_draw(vfx->desc.gfx, &call);
}

void sw_vfx_sheets_flush(sw_vfx *vfx)
{
    static const char *const variants[][SW_VFX_MAX_LAYERS] = {
        [SW_VFX_SQUARE_SHEET] = {"LAYERS=1", "LAYERS=2", "LAYERS=3"},
        [SW_VFX_ROUND_SHEET] = {"LAYERS=1 ROUND", "LAYERS=2 ROUND", "LAYERS=3 ROUND"},
        [SW_VFX_TRAIL_SHEET] = {"LAYERS=1 TRAIL", "LAYERS=2 TRAIL", "LAYERS=3 TRAIL"},
    };
    struct sw_vfx_sheets *drawer = vfx->sheets;
    const sw_vfx_sheet *sheet = &drawer->sheet;
    if (drawer->count == 0) {
        return;
    }
    sw_gfx_buffer_write(drawer->buffer, drawer->corners,
                        (size_t)drawer->count * sizeof *drawer->corners);
    sw_gfx_call call = {
        .shader = sw_gfx_shader_get(vfx->desc.gfx, "shaders/vfx_sheet.glsl",
                                    variants[sheet->kind][sheet->layers->count - 1]),
        .geometry = drawer->geometry,
        .count = drawer->count,
        .uniforms = {{"inner", &sheet->inner}},
    };
    sw_vfx_draw_layered(vfx, sheet->layers, call);
    drawer->count = 0;
}

void sw_vfx_sheets_add(sw_vfx *vfx, sw_vfx_sheet sheet, const sw_vfx_corner corners[3])
{
    struct sw_vfx_sheets *drawer = vfx->sheets;
    if (drawer->count == MAX_CORNERS || drawer->sheet.layers != sheet.layers) {
        sw_vfx_sheets_flush(vfx);
    }
    drawer->sheet = sheet;
    for (int i = 0; i < 3; i++) {
        drawer->corners[drawer->count++] = corners[i];
    }
}
