/* Text as a row of glyphs, by HarfBuzz. Shapes hold for every size, and the last ones are kept,
 * since a canvas measures and draws the same texts in every frame. */
#include "view/draw/batch.h"

#include <string.h>

#include <swarf/hash.h>

#include "core/words.h"
#include "view/draw/faces.h"

enum {
    MOST_PIECES = 1 << 15,
    KEPT_TEXTS = 2048,
    USUAL_RUN = 2048 /* glyphs that there is room for from the start */
};

typedef struct kept_text {
    uint64_t key;
    sw_pieces pieces;
} kept_text;

struct sw_shaper {
    sw_faces *faces;
    hb_buffer_t *buffer;
    kept_text kept[KEPT_TEXTS];
    sw_piece pieces[MOST_PIECES];
    int count;
};

/* Letters of one word and one script that one face has. */
typedef struct run {
    const char *start, *end;
    int face;
    hb_script_t script;
} run;

static void release(void *buffer)
{
    hb_buffer_destroy(buffer);
}

sw_shaper *sw_shaper_create(sw_arena *arena, sw_faces *faces)
{
    sw_shaper *shaper = SW_NEW(arena, sw_shaper);
    shaper->faces = faces;
    shaper->buffer = hb_buffer_create();
    hb_buffer_pre_allocate(shaper->buffer, USUAL_RUN);
    sw_arena_defer(arena, release, shaper->buffer);
    return shaper;
}

static bool runs_backwards(hb_script_t script)
{
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

/* Digits and punctuation go with any script, except one that runs from right to left. A space is
 * set by itself, since kerning could all but close it. */
static bool continues(const run *part, uint32_t letter, int face, hb_script_t script)
{
    bool common = script == HB_SCRIPT_COMMON || part->script == HB_SCRIPT_COMMON;
    return face == part->face && letter != ' ' && *part->start != ' ' &&
           runs_backwards(script) == runs_backwards(part->script) &&
           (common || script == part->script);
}

static run find_run(sw_faces *faces, const char *start, bool bold)
{
    run found = {start, start, -1, HB_SCRIPT_COMMON};
    while ((uint8_t)*found.end >= ' ') {
        const char *next = found.end;
        uint32_t letter = sw_letter_next(&next);
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter);
        /* An accent stays with its letter, and what no font has is a box. */
        if (script != HB_SCRIPT_INHERITED || found.face < 0) {
            int face = sw_faces_find(faces, letter, bold);
            face = face < 0 ? bold : face;
            if (found.face >= 0 && !continues(&found, letter, face, script)) {
                break;
            }
            found.face = face;
            found.script = script == HB_SCRIPT_COMMON ? found.script : script;
        }
        found.end = next;
    }
    return found;
}

static void add_piece(sw_shaper *shaper, sw_piece piece)
{
    if (shaper->count < MOST_PIECES) {
        shaper->pieces[shaper->count++] = piece;
    }
}

static void add_run(sw_shaper *shaper, run part, bool spaced)
{
    static const hb_feature_t no_ligatures = {HB_TAG('l', 'i', 'g', 'a'), 0,
                                              HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    hb_buffer_t *buffer = shaper->buffer;
    hb_font_t *font = shaper->faces->items[part.face].shaper;
    bool backwards = runs_backwards(part.script);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, part.start, (int)(part.end - part.start), 0, -1);
    hb_buffer_set_script(buffer, part.script);
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(font, buffer, &no_ligatures, spaced);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    float em = (float)hb_face_get_upem(hb_font_get_face(font));
    for (unsigned i = 0; i < count; i++) {
        unsigned at = backwards ? count - 1 - i : i;
        const char *letter = part.start + glyphs[at].cluster;
        bool joined = i > 0 && glyphs[at].cluster == glyphs[backwards ? at + 1 : at - 1].cluster;
        float advance = glyphs[at].codepoint ? (float)places[at].x_advance / em : SW_BOX_ADVANCE;
        add_piece(shaper,
                  (sw_piece){sw_letter_next(&letter), (uint16_t)glyphs[at].codepoint,
                             (uint8_t)part.face, backwards, joined, advance,
                             (float)places[at].x_offset / em, (float)-places[at].y_offset / em});
    }
}

static void add_text(sw_shaper *shaper, const char *text, bool bold, bool spaced)
{
    static const char space[] = " ";
    bool in_cap = false;
    for (const char *at = text; *at;) {
        run part = find_run(shaper->faces, at, bold || in_cap);
        bool starts_cap = *at == SW_KEY_CAP[0] || *at == SW_PAD_CAP[0];
        if (part.end > at) {
            add_run(shaper, part, spaced && !in_cap);
        } else if (in_cap ? *at == SW_CAP_END[0] : starts_cap || *at == '\n') {
            add_piece(shaper, (sw_piece){(uint32_t)*at});
            in_cap = starts_cap;
        } else {
            add_run(shaper, find_run(shaper->faces, space, bold), spaced);
        }
        at = part.end > at ? part.end : at + 1;
    }
}

sw_pieces sw_shape(sw_shaper *shaper, const char *text, bool bold, bool spaced)
{
    size_t length = strlen(text);
    sw_hash hash = {(uint64_t)bold << 1 | spaced};
    sw_hash_bytes(&hash, text, length);
    kept_text *kept = &shaper->kept[hash.value % KEPT_TEXTS];
    if (kept->pieces.items && kept->key == hash.value) {
        return kept->pieces;
    }
    /* A letter of one byte is one glyph, and a longer one seldom more glyphs than bytes. */
    if ((size_t)shaper->count + 2 * length >= MOST_PIECES) {
        memset(shaper->kept, 0, sizeof shaper->kept);
        shaper->count = 0;
    }
    int first = shaper->count;
    shaper->faces->waiting = false;
    add_text(shaper, text, bold, spaced);
    sw_pieces pieces = {shaper->pieces + first, shaper->count - first};
    *kept = shaper->faces->waiting ? (kept_text){0} : (kept_text){hash.value, pieces};
    return pieces;
}
