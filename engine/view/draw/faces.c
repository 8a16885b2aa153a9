/* Opens the two main fonts, and those in fonts/fallback/ when a letter is first missed. */
#include "view/draw/faces.h"

#include <string.h>

#include "asset/catalog.h"
#include "asset/content/audit.h"
#include "asset/cooked.h"
#include "view/draw/draw.h"

enum {
    FONT_LIMIT = 64 << 20
};

static const struct {
    const char *name, *installed;
} main_files[] = {{"fonts/regular.ttf", SW_FONT_FOLDER "/Play-Regular.ttf"},
                  {"fonts/bold.ttf", SW_FONT_FOLDER "/Play-Bold.ttf"}};

static void release(void *resource)
{
    sw_faces *faces = resource;
    for (int i = 0; i < faces->count; i++) {
        hb_font_destroy(faces->items[i].shaper);
    }
    FT_Done_FreeType(faces->library);
}

static bool open_face(sw_faces *faces, int index, sw_error *error)
{
    sw_face *face = &faces->items[index];
    face->tried = true;
    bool is_main = index < SW_COUNT(main_files);
    const char *own = sw_content_path(faces->content, face->name, is_main ? NULL : error);
    const char *path = !own && is_main ? main_files[index].installed : own;
    sw_bytes bytes;
    if (!path || !sw_file_read(faces->arena, path, FONT_LIMIT, &bytes, error)) {
        return path && !own &&
               sw_error_add(error, "install the font Play (fonts-play), or add %s to the content",
                            face->name);
    }
    FT_Face outlines = NULL;
    if (FT_New_Memory_Face(faces->library, bytes.data, (FT_Long)bytes.size, 0, &outlines) ||
        !FT_IS_SCALABLE(outlines) || !FT_IS_SFNT(outlines)) {
        return sw_error_set(error, "%s: not a TrueType or OpenType font", path);
    }
    hb_blob_t *blob = hb_blob_create((const char *)bytes.data, (unsigned)bytes.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, 0);
    face->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    /* HarfBuzz reads no WOFF, which FreeType may. */
    face->outlines = hb_face_get_glyph_count(hb_font_get_face(face->shaper)) ? outlines : NULL;
    return face->outlines || sw_error_set(error, "%s: not a TrueType or OpenType font", path);
}

bool sw_font_is_fallback(const char *name)
{
    return strncasecmp(name, SW_FALLBACK_FONTS, strlen(SW_FALLBACK_FONTS)) == 0 &&
           (sw_file_ends_with(name, ".ttf") || sw_file_ends_with(name, ".otf") ||
            sw_file_ends_with(name, ".ttc"));
}

static void list_fallbacks(sw_faces *faces, sw_texts names, bool stock)
{
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!sw_font_is_fallback(name) || (strstr(name, SW_STOCK_FOLDER) != NULL) != stock) {
            continue;
        }
        if (faces->count == SW_MAX_FACES) {
            sw_error_warn("%s: is left out, since there are %d fonts before it", name,
                          SW_MAX_FACES);
            continue;
        }
        bool bold = sw_file_ends_with(sw_cooked_stem(faces->arena, name), "bold");
        faces->items[faces->count++] = (sw_face){name, bold};
    }
}

sw_faces *sw_faces_open(sw_arena *arena, sw_content *content, bool all, sw_error *error)
{
    sw_faces *faces = SW_NEW(arena, sw_faces);
    *faces = (sw_faces){arena, content, .count = SW_COUNT(main_files),
                        .items = {{main_files[0].name}, {main_files[1].name, .bold = true}}};
    if (FT_Init_FreeType(&faces->library)) {
        sw_error_set(error, "FreeType cannot start");
        return NULL;
    }
    sw_arena_defer(arena, release, faces);
    sw_texts names = sw_content_list(content, arena, SW_FALLBACK_FONTS, "");
    list_fallbacks(faces, names, false);
    list_fallbacks(faces, names, true);
    bool good = true;
    for (int i = 0; i < (all ? faces->count : SW_COUNT(main_files)); i++) {
        sw_error problem = {0};
        good &= open_face(faces, i, &problem) || sw_error_add(error, "%s", problem.message);
    }
    return good ? faces : NULL;
}

static bool has_letter(sw_faces *faces, int index, uint32_t letter)
{
    const sw_face *face = &faces->items[index];
    if (!face->tried) {
        sw_error error = {0};
        faces->waiting |= !sw_os_has_pack(face->name);
        if (!faces->waiting && !open_face(faces, index, &error)) {
            sw_error_warn("%s", error.message);
        }
    }
    return face->outlines && hb_font_get_nominal_glyph(face->shaper, letter, &(hb_codepoint_t){0});
}

int sw_faces_find(sw_faces *faces, uint32_t letter, bool bold)
{
    /* The right weight is preferred, but any is better than a box. */
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < faces->count; i++) {
            if ((faces->items[i].bold == bold) == (pass == 0) && has_letter(faces, i, letter)) {
                return i;
            }
            if (faces->waiting && !faces->items[i].tried) {
                return -1;
            }
        }
    }
    return -1;
}
