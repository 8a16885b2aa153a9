/* What a check of the content needs to know of how it was read. */
#ifndef SWARF_ASSET_AUDIT_H
#define SWARF_ASSET_AUDIT_H

#include <swarf/content.h>

/* Hands `audit` to the reader of every JSON file from here on. */
void sw_content_audit(sw_content *content, sw_json_audit *audit);

/* Does what sw_content_json does, with a descriptor's schema, context and definitions. */
void *sw_content_load_json(sw_content *content, sw_arena *arena, const char *name,
                           sw_json_desc desc, sw_error *error);

/* Has a tracker list the numbers of the JSON files that are read through it from here on. */
const struct sw_numbers *sw_content_list_numbers(sw_content *tracker);

/* Returns whether the game's content is a build folder's, and not an installation's. */
bool sw_content_is_built_here(const sw_content *content);

/* Returns the file that people edit for a name. That of a build folder's cooked copy then takes the
 * copy's place, and is watched. Returns NULL for a file that was installed. */
const char *sw_content_edit(sw_content *content, const char *name, sw_error *error);

/* Lists the paths of all that has been asked for, and of what went into those models. */
sw_texts sw_content_sources(const sw_content *content, sw_arena *arena);

/* Lists only the files that went into a model besides its own source. */
sw_texts sw_content_ingredients(const sw_content *content, sw_arena *arena);

/* What a game's character asks of its model. */
typedef struct sw_model_needs {
    const char *part;     /* "a chaser" */
    const char *clips[3]; /* that it cannot do without */
    const char *joint;    /* or NULL */
    float height;         /* of its body, at the model's own scale; zero for any */
    const char *event;    /* that one of its clips must have, or NULL */
    const char *travels;  /* a clip that must have root motion, or NULL */
} sw_model_needs;

/* Says once how a model falls short and what mends it: as a problem during a check, and otherwise
 * as a warning. */
void sw_content_expect(sw_content *content, const sw_model *model, const sw_model_needs *needs);

/* Returns where a file is on disk, or NULL with the nearest name in the error. The path lasts as
 * long as the content, and the file is watched from now on. */
const char *sw_content_path(sw_content *content, const char *name, sw_error *error);

/* Reads the file at such a path, or that which a source sound or a translation there cooks to. */
bool sw_content_read_cooked(sw_content *content, sw_arena *arena, const char *path, size_t limit,
                            sw_bytes *out, sw_error *error);

/* Returns whether anything that was read through a tracker would now read differently. It reads
 * those files again, so ask only after sw_content_poll has found changes. */
bool sw_content_is_outdated(const sw_content *tracker);

/* Reads through a tracker the models that its reader has put off, such as later levels. */
void sw_content_read_ahead(sw_content *tracker);

/* Returns the name of what a tracker read at this place, and its hash; NULL after the last. */
const char *sw_content_reading(const sw_content *tracker, int index, uint64_t *hash);

/* Returns a number that goes up whenever a poll finds changes or a file is mounted. */
int sw_content_revision(const sw_content *content);

/* Returns whether `name` is among the changes. */
bool sw_content_changed(sw_content_changes changes, const char *name);

#endif
