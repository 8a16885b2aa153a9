/* What the files of a saved document share. */
#ifndef SWARF_CORE_SAVE_DOCUMENT_H
#define SWARF_CORE_SAVE_DOCUMENT_H

#include <jansson.h>

#include <swarf/names.h>
#include <swarf/save.h>

typedef struct save_job save_job;

struct sw_save {
    sw_arena *arena; /* of the positions */
    sw_save_desc desc;
    const char *path;
    json_t *root;
    uint64_t seen;       /* the hash of the file as last read or written */
    sw_names *positions; /* "FILE:LINE:COLUMN" by place, if it is edited by hand */
    bool patient;        /* nobody waits for it, so it may wait long for the lock */
    save_job *job;       /* the newest update in the background, or NULL */
};

/* Returns whether there is no person whose data could be saved. */
bool sw_save_is_suspended(void);

/* Edits the document in memory. */
void sw_save_apply(sw_save *save, sw_save_edit *edit, void *context);

/* Does the work of sw_save_update, on any thread. */
bool sw_save_commit(sw_save *save, sw_save_edit *edit, void *context, sw_error *error);

/* Returns an object of every value that can be made out in a text that need not be valid JSON, and
 * notes where their keys are. */
json_t *sw_save_salvage(sw_save *save, const char *text);

#endif
