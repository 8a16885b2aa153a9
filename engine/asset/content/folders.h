/* The stack of folders and mounted files: from names to paths. */
#ifndef SWARF_ASSET_FOLDERS_H
#define SWARF_ASSET_FOLDERS_H

#include "asset/stamp.h"

enum {
    SW_FOLDERS_MAX = 4
};

typedef struct sw_folders {
    const char *game;                  /* whose share/ was looked for */
    const char *paths[SW_FOLDERS_MAX]; /* the lowest first */
    int count;
    int installed;    /* so many of the lowest came with the program, and do not change */
    sw_names *mounts; /* absolute paths by name, in any letter case */
} sw_folders;

/* Refuses a name that could lead out of a folder. */
bool sw_folders_check_name(const char *name, sw_error *error);

/* Returns the path of the topmost file of this name, or NULL. `stamp`, unless it is NULL, gets
 * each place that was looked at and may change. */
const char *sw_folders_find_file(const sw_folders *folders, sw_arena *arena, const char *name,
                                 sw_stamp *stamp);

/* Returns whether a name ends as a model's file does, and is not that of a mounted file. */
bool sw_folders_has_model_ending(const sw_folders *folders, const char *name);

/* Returns the path of the topmost model of this name, cooked or not, in the same way. */
const char *sw_folders_find_model(const sw_folders *folders, sw_arena *arena, const char *name,
                                  sw_stamp *stamp);

/* See sw_content_list. */
sw_texts sw_folders_list(const sw_folders *folders, sw_arena *arena, const char *folder,
                         const char *ending);

/* Says that `name` is missing, and which of the names with `ending` is most like it. */
void sw_folders_explain(const sw_folders *folders, const char *name, const char *ending,
                        sw_error *error);

#endif
