/* The folders sounds/ and music/ of the content: JSON definitions, and the files that they name. */
#ifndef SWARF_VIEW_AUDIO_FOLDER_H
#define SWARF_VIEW_AUDIO_FOLDER_H

#include <swarf/content.h>
#include <swarf/hash.h>
#include <swarf/json.h>

typedef struct sw_audio_folder {
    sw_arena *arena; /* holds whatever is returned */
    sw_content *content;
    const char *name;
} sw_audio_folder;

/* Lists the definitions, by their names without ".json". */
sw_texts sw_audio_folder_list(const sw_audio_folder *folder);

/* Returns the path of a file in the folder, or NULL if there is none. */
const char *sw_audio_folder_locate(const sw_audio_folder *folder, const char *file);

/* Returns the path of a definition, or NULL if there is none. */
const char *sw_audio_folder_find(const sw_audio_folder *folder, const char *name);

/* For a schema whose context is the folder: returns the path of the file that `key` names, or
 * reports the problem and returns NULL. */
const char *sw_audio_folder_resolve(sw_json_check *check, const char *key, const char *file);

/* Adds a file's path, size and date to a hash. `path` may be NULL. */
void sw_audio_stamp(sw_hash *hash, const char *path);

#endif
