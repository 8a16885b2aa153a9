/* Translations, from gettext's .po files to what asset/catalog.h reads. gettext's programs do the
 * reading, checking and merging: to link its library would put the tool under the GPL. */
#ifndef TOOL_COOKER_PO_H
#define TOOL_COOKER_PO_H

#include <swarf/json.h>

#include "import/source.h"

enum {
    PO_MOST_FORMS = 9
};

typedef struct po_message {
    const char *id; /* its context, English and plural, joined as the macros of words.h join them */
    const char *forms[PO_MOST_FORMS];
    int form_count;
    bool fuzzy;
    const char *file; /* where it is used, or "" */
} po_message;

typedef SW_LIST_OF(po_message) po_messages;

/* In the cooker's child: returns the catalogue, or reports every fault and ends the process. */
sw_bytes po_cook(source *from);

/* Returns a .po file's text in UTF-8, with a header that says so, or NULL. */
const char *po_read_text(sw_arena *arena, const char *path, sw_error *error);

/* Returns a path at which programs can read the text until the arena ends. */
const char *po_lend(sw_arena *arena, const char *text);

/* Runs one of gettext's programs. Returns its output, or NULL with its complaints. */
const char *po_run(sw_arena *arena, const char *const *arguments, sw_error *error);

/* Takes apart what one of them has written, without its obsolete messages. A header has the id "".
 */
po_messages po_split(sw_arena *arena, const char *written);

/* Works out the expression of a Plural-Forms header, which ends at a semicolon or with the line.
 * Returns -1 if it is malformed or divides by zero. */
int64_t po_plural(const char *expression, uint32_t n);

#endif
