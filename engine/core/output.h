/* What a program may write: what its files may replace, what else they may be called, and when
 * a person's saves are left alone. */
#ifndef SWARF_CORE_OUTPUT_H
#define SWARF_CORE_OUTPUT_H

#include <swarf/file.h>

/* A kind of file is known by its first bytes, since a name proves nothing: a level and a navmesh
 * may both end in ".obj". */
typedef struct sw_output_kind {
    const char *name; /* "a replay" */
    const char *start;
} sw_output_kind;

extern const sw_output_kind sw_output_png;

/* Fails if writing to `path` would replace one of `inputs`, or a file of another kind that is not
 * empty. `path` and each of `inputs` may be NULL. */
bool sw_output_check(const char *path, sw_output_kind kind, sw_texts inputs, sw_error *error);

/* Adds to `inputs` the files in the folders of a content folder, which may be NULL. Those at its
 * top are left out, since that may well be where the user works. */
sw_texts sw_output_add_folder(sw_arena *arena, sw_texts inputs, const char *folder);

/* Returns the first of "a.png", "a-2.png", "a-3.png", ... that would replace no file. */
const char *sw_output_free_name(sw_arena *arena, const char *path);

/* Makes a folder and those above it. Those of sw_file_user_folder are for their owner alone. */
bool sw_file_make_folder(const char *path, sw_error *error);

/* If `wanted`, this thread's updates do nothing and succeed from here on, and no file is set aside.
 * The app does this wherever no person is playing. Returns whether that was so already. */
bool sw_save_suspend(bool wanted);

/* Goes back to what sw_save_suspend returned. */
void sw_save_resume(bool earlier);

#endif
