/* What a game loads, by name, from a stack of folders in which later files take the place of
 * earlier ones.
 *
 * A name is a relative path with "/", in any letter case: "ui/title.json". A model's has no
 * ending: "models/player". Names that would lead out of the folders are refused, so they may come
 * from a stranger's file. A source model (.glb, .gltf, .fbx, .obj) is cooked into the user's cache
 * when it is first needed or has changed, by the `swarf` tool in a child process.
 *
 * A sw_content and its trackers belong to one thread at a time. */
#ifndef SWARF_CONTENT_H
#define SWARF_CONTENT_H

#include <swarf/json.h>
#include <swarf/model.h>

SW_BEGIN

typedef struct sw_content sw_content;

typedef struct sw_content_desc {
    /* The stack starts with share/swarf and share/GAME, each the nearest in the program's folder
     * or the two above it, if any. It names the cache too. NULL means "swarf". */
    const char *game;
    const char *folder;  /* one more folder of the game's own, or NULL */
    const char *overlay; /* the user's folder, on top of all, or NULL */
    /* The cooker. NULL means the `swarf` beside the program, of its build, or on PATH. */
    const char *tool;
} sw_content_desc;

/* One file that sw_content_poll found changed. */
typedef struct sw_content_change {
    const char *name;    /* as it was asked for: "models/player", "ui/title.json" */
    const char *problem; /* why a model or an image could not be reloaded, or NULL */
} sw_content_change;

typedef struct sw_content_changes {
    const sw_content_change *items;
    int count;
} sw_content_changes;

/* Opens the folders. Fails if `folder` or `overlay` is not one. */
sw_content *sw_content_create(sw_arena *arena, const sw_content_desc *desc, sw_error *error);

/* Makes a user's own file, anywhere on disk, the content called `name`. With a model, the JSON
 * file of the same name beside it becomes NAME.json. */
bool sw_content_mount(sw_content *content, const char *name, const char *path, sw_error *error);

/* Returns whether an overlay or a mounted file is in use. */
bool sw_content_is_modified(const sw_content *content);

/* Returns whether there is a file or a model of this name. */
bool sw_content_exists(sw_content *content, const char *name);

/* Lists the names in and below `folder` ("" for all) that end in `ending` ("" for any), sorted,
 * each once. A model is listed by its name, and only the ending ".model" or "" selects it. */
sw_texts sw_content_list(sw_content *content, sw_arena *arena, const char *folder,
                         const char *ending);

/* Returns a model or a level, loading it the first time. It lasts as long as the handle that it
 * is asked of. Asking again is cheap, also after a failure, which returns NULL. */
const sw_model *sw_content_model(sw_content *content, const char *name, sw_error *error);

/* Each of these is a `check` for an SW_TEXT field that names a model. The first loads it. The
 * second only makes sure that it is there, for one that is loaded when it is needed. */
void sw_content_check_model(sw_json_check *check, void *value);
void sw_content_check_model_exists(sw_json_check *check, void *value);

/* Returns an image, such as "ui/icons.png", in the same way. */
const sw_image *sw_content_image(sw_content *content, const char *name, sw_error *error);

/* Reads a file of at most `limit` bytes into `arena`. */
bool sw_content_read(sw_content *content, sw_arena *arena, const char *name, size_t limit,
                     sw_bytes *out, sw_error *error);

/* Reads text as sw_file_read_text does. Returns NULL on failure. */
char *sw_content_text(sw_content *content, sw_arena *arena, const char *name, sw_error *error);

/* Reads a JSON file into `arena` as sw_json_load does. Returns NULL on failure. */
void *sw_content_json(sw_content *content, sw_arena *arena, const char *name,
                      const sw_schema *schema, void *context, sw_error *error);

/* Returns another handle to the same content, which keeps a hash of the files that are read
 * through it. Give one to a run's rules, and a replay can tell whether their content changed. The
 * models and images that it gives last until `arena` ends, even if they are reloaded. */
sw_content *sw_content_track(sw_content *content, sw_arena *arena);

/* Returns a handle whose models and images last only until the next sw_content_poll. Code that asks
 * anew in each frame uses it, so that each reload frees the version before. */
sw_content *sw_content_peek(sw_content *content);

/* Returns a tracker's hash. The order and the number of reads make no difference. */
uint64_t sw_content_hash(const sw_content *tracker);

/* Looks for changes to whatever has been asked for, or looked for in vain, outside share/; call it
 * a few times a second. Models and images are reloaded here: the next request gives a new pointer,
 * and after a broken save the last good one stays. Other files are for their readers to read again.
 * The result lasts until the next call. */
sw_content_changes sw_content_poll(sw_content *content);

/* Leaves the looking to a thread. sw_content_poll then learns of a change a moment after it, and
 * touches only the files that have changed, so it can be called in every frame. */
void sw_content_watch(sw_content *content);

SW_END

#endif
