/* Letters rendered by FreeType at the very size that they are shown at, kept in one atlas. */
#include "view/draw/batch.h"

#include <string.h>

#include "view/draw/faces.h"
#include FT_STROKER_H

enum {
    ATLAS_SIDE = 2048,
    LARGEST_GLYPH = 640,
    SLOT_BITS = 13,
    SLOT_COUNT = 1 << SLOT_BITS,
    SUBPIXELS = 64 /* FreeType's unit */
};

typedef struct slot {
    uint64_t key; /* zero while empty */
    sw_glyph glyph;
} slot;

struct sw_fonts {
    sw_draw *draw;
    const sw_faces *faces;
    FT_Stroker stroker;
    int row_x, row_y, row_height;
    slot slots[SLOT_COUNT];
    int used;
    uint8_t pixels[LARGEST_GLYPH * LARGEST_GLYPH];
};

static void release(void *stroker)
{
    FT_Stroker_Done(stroker);
}

sw_fonts *sw_fonts_create(sw_draw *draw, sw_faces *faces)
{
    sw_fonts *fonts = SW_NEW(draw->arena, sw_fonts);
    fonts->draw = draw;
    fonts->faces = faces;
    SW_ASSERT(!FT_Stroker_New(faces->library, &fonts->stroker));
    sw_arena_defer(draw->arena, release, fonts->stroker);
    sw_gfx_texture_desc atlas = {"glyphs", ATLAS_SIDE, ATLAS_SIDE, SW_GFX_R8};
    draw->atlas = sw_gfx_texture_create(draw->arena, draw->gfx, &atlas);
    return fonts;
}

static void start_afresh(sw_fonts *fonts)
{
    sw_draw_end(fonts->draw);
    memset(fonts->slots, 0, sizeof fonts->slots);
    fonts->used = 0;
    fonts->row_x = 0;
    fonts->row_y = 0;
    fonts->row_height = 0;
}

/* Copies `pixels` into the atlas and returns where they are. */
static sw_rect shelve(sw_fonts *fonts, int width, int height)
{
    if (fonts->row_x + width > ATLAS_SIDE) {
        fonts->row_x = 0;
        fonts->row_y += fonts->row_height;
        fonts->row_height = 0;
    }
    if (fonts->row_y + height > ATLAS_SIDE) {
        start_afresh(fonts);
    }
    sw_gfx_rect area = {fonts->row_x, fonts->row_y, width, height};
    sw_gfx_texture_write(fonts->draw->atlas, area, fonts->pixels);
    fonts->row_x += width;
    fonts->row_height = sw_int_max(fonts->row_height, height);
    /* Filtering reaches only as far as the middle of the clear border. */
    return (sw_rect){((float)area.x + 0.5f) / ATLAS_SIDE, ((float)area.y + 0.5f) / ATLAS_SIDE,
                     (float)(width - 1) / ATLAS_SIDE, (float)(height - 1) / ATLAS_SIDE};
}

static sw_glyph render_disc(sw_fonts *fonts, int size)
{
    int side = size + 2;
    float middle = (float)(side - 1) / 2;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float inside = (float)size / 2 + 0.5f - hypotf((float)x - middle, (float)y - middle);
            fonts->pixels[y * side + x] = (uint8_t)(255 * glm_clamp_zo(inside));
        }
    }
    return (sw_glyph){.uv = shelve(fonts, side, side)};
}

/* Stands for a letter that no font has, since a font's own sign for that may be blank. */
static sw_glyph render_box(sw_fonts *fonts, sw_glyph_key key)
{
    int growth = key.outline / 4;
    int stroke = 1 + key.size / 16 + 2 * growth;
    int width = (int)(SW_BOX_ADVANCE * 0.75f * (float)key.size) + 2 * growth + 2;
    int height = (int)(SW_BOX_ADVANCE * (float)key.size) + 2 * growth + 2;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int depth = sw_int_min(sw_int_min(x, width - 1 - x), sw_int_min(y, height - 1 - y));
            fonts->pixels[y * width + x] = depth > 0 && depth <= stroke ? UINT8_MAX : 0;
        }
    }
    sw_rect rect = {0.5f - (float)growth, (float)(growth - height) + 1.5f, (float)width - 1,
                    (float)height - 1};
    return (sw_glyph){rect, shelve(fonts, width, height)};
}

static void store_bitmap(sw_fonts *fonts, FT_BitmapGlyph source, sw_glyph *glyph)
{
    const FT_Bitmap *bitmap = &source->bitmap;
    int width = (int)bitmap->width + 2;
    int height = (int)bitmap->rows + 2;
    if (width == 2 || width > LARGEST_GLYPH || height > LARGEST_GLYPH) {
        return;
    }
    memset(fonts->pixels, 0, (size_t)width * (size_t)height);
    for (ptrdiff_t row = 0; row < height - 2; row++) {
        memcpy(fonts->pixels + (row + 1) * width + 1, bitmap->buffer + row * bitmap->pitch,
               bitmap->width);
    }
    glyph->uv = shelve(fonts, width, height);
    glyph->rect = (sw_rect){(float)source->left - 0.5f, (float)-source->top - 0.5f,
                            (float)width - 1, (float)height - 1};
}

static sw_glyph render_letter(sw_fonts *fonts, sw_glyph_key key)
{
    FT_Face face = fonts->faces->items[key.face].outlines;
    FT_Glyph shape = NULL;
    if (FT_Set_Pixel_Sizes(face, 0, key.size) ||
        FT_Load_Glyph(face, key.glyph, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) ||
        FT_Get_Glyph(face->glyph, &shape)) {
        return (sw_glyph){0};
    }
    sw_glyph glyph = {0};
    if (key.outline) {
        FT_Stroker_Set(fonts->stroker, key.outline * SUBPIXELS / 4, FT_STROKER_LINECAP_ROUND,
                       FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph_StrokeBorder(&shape, fonts->stroker, false, true);
    }
    if (!FT_Glyph_To_Bitmap(&shape, FT_RENDER_MODE_NORMAL, NULL, true)) {
        store_bitmap(fonts, (FT_BitmapGlyph)shape, &glyph);
    }
    FT_Done_Glyph(shape);
    return glyph;
}

static slot *find_slot(sw_fonts *fonts, uint64_t key)
{
    uint64_t index = key * 0x9e3779b97f4a7c15u >> (64 - SLOT_BITS);
    while (fonts->slots[index].key && fonts->slots[index].key != key) {
        index = (index + 1) % SLOT_COUNT;
    }
    return &fonts->slots[index];
}

sw_glyph sw_fonts_glyph(sw_fonts *fonts, sw_glyph_key key)
{
    key.size = (uint16_t)sw_int_clamp(key.size, 1, SW_MAX_TEXT_SIZE);
    uint64_t packed = (uint64_t)key.glyph << 32 | (uint64_t)key.size << 16 |
                      (uint64_t)key.outline << 8 | key.face;
    const slot *found = find_slot(fonts, packed);
    if (found->key) {
        return found->glyph;
    }
    if (fonts->used >= SLOT_COUNT / 2) {
        start_afresh(fonts);
    }
    sw_glyph glyph = key.face == SW_DISC_FACE ? render_disc(fonts, key.size)
                     : key.glyph              ? render_letter(fonts, key)
                                              : render_box(fonts, key);
    *find_slot(fonts, packed) = (slot){packed, glyph};
    fonts->used++;
    return glyph;
}
