#include "asset/content/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <swarf/hash.h>

#include "asset/cooked.h"
#include "asset/formats.h"
#include "core/output.h"
#include "os/os.h"

enum {
    KEY_DIGITS = 16,
    KEPT_SECONDS = 30 * 24 * 60 * 60, /* since a model was last used */
    MOST_BYTES = 1 << 30
};

/* A folder of the cache, which holds one model or sound and its stamp. */
typedef struct entry {
    char *folder;
    int64_t used; /* seconds since 1970 */
    uint64_t size;
    bool orphan; /* its source has gone */
} entry;

static void remove_folder(void *path)
{
    sw_os_remove(path);
}

static int compare_entries(const void *a, const void *b)
{
    int64_t left = ((const entry *)a)->used;
    int64_t right = ((const entry *)b)->used;
    return (left < right) - (left > right);
}

/* Returns false for a file that the cache did not make. */
static bool read_entry(sw_arena *arena, const char *home, const char *file, entry *out)
{
    if (strspn(file, "0123456789abcdef") != KEY_DIGITS || file[KEY_DIGITS] != '/') {
        return false;
    }
    char *folder = sw_arena_format(arena, "%s/%.*s", home, KEY_DIGITS, file);
    sw_stamp stamp = sw_stamp_read(arena, folder, file + KEY_DIGITS + 1);
    *out = (entry){folder, sw_file_stat(folder).modified / 1000000000,
                   sw_file_stat(sw_arena_format(arena, "%s/%s", home, file)).size,
                   stamp.count > 0 && !sw_file_stat(stamp.sources[0].path).exists};
    return stamp.count > 0;
}

/* Keeps the models that were last used, as far as there is room. */
static void prune(const char *home)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_texts files = sw_file_list(scratch, home);
    entry *entries = SW_ARRAY(scratch, entry, files.count);
    int count = 0;
    for (int i = 0; i < files.count; i++) {
        count += read_entry(scratch, home, files.items[i], &entries[count]);
    }
    qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    uint64_t kept = 0;
    for (int i = 0; i < count; i++) {
        if (entries[i].orphan || time(NULL) - entries[i].used > KEPT_SECONDS ||
            kept + entries[i].size > MOST_BYTES) {
            remove_folder(entries[i].folder);
        } else {
            kept += entries[i].size;
        }
    }
    sw_arena_destroy(scratch);
}

/* Without a home to write in, a temporary folder serves for this run. */
static bool choose_folder(sw_cache *cache, sw_error *error)
{
    const char *home = sw_file_user_folder(cache->arena, SW_USER_CACHE, cache->game);
    if (home && sw_file_make_folder(home, NULL) && sw_os_is_writable(home)) {
        cache->folder = home;
        prune(home);
        return true;
    }
    char *temporary = SW_ARRAY(cache->arena, char, SW_OS_PATH);
    if (!sw_os_make_temporary(temporary)) {
        return sw_error_set(error, "there is no folder to cook into; set XDG_CACHE_HOME");
    }
    sw_arena_defer(cache->arena, remove_folder, temporary);
    cache->folder = temporary;
    return true;
}

static bool cook(const sw_cache *cache, sw_arena *scratch, const char *source, const char *folder,
                 sw_error *error)
{
    const char *arguments[] = {cache->tool, "cook",    source,    "-o",
                               folder,      "--force", "--quiet", NULL};
    sw_os_result result;
    if (!SW_OS_LINUX) {
        return sw_error_set(error,
                            "%s: needs cooking, which only Linux can do; use the file that `swarf "
                            "cook` makes of it",
                            source);
    }
    if (!sw_process_run(scratch, arguments, &result, error)) {
        return sw_error_prefix(error, "%s: needs cooking", source);
    }
    if (result.status != 0 && !result.messages[0]) {
        return sw_error_set(error, "%s: the cooker ended with status %d", source, result.status);
    }
    if (result.status != 0) {
        return sw_error_set(error, "%s", result.messages);
    }
    if (result.messages[0]) {
        fprintf(stderr, "%s\n", result.messages);
    }
    return true;
}

/* Where what a source cooks to is kept. */
typedef struct shelf {
    const char *source, *name, *path;
    char *folder;
    bool fresh;
} shelf;

static bool find_shelf(sw_cache *cache, sw_arena *scratch, const char *source, shelf *out,
                       sw_error *error)
{
    if (!cache->folder && !choose_folder(cache, error)) {
        sw_error_prefix(error, "%s", source);
        return false;
    }
    out->source = sw_cooked_absolute(scratch, source);
    uint64_t hash = sw_hash_of(out->source, strlen(out->source) + 1);
    out->folder = sw_arena_format(scratch, "%s/%0*" PRIx64, cache->folder, KEY_DIGITS, hash);
    out->name = sw_cooked_output(scratch, sw_file_name(out->source));
    out->path = sw_arena_format(scratch, "%s/%s", out->folder, out->name);
    out->fresh = sw_stamp_is_fresh(scratch, out->folder, out->name, out->source);
    return true;
}

static bool fill_shelf(const sw_cache *cache, sw_arena *scratch, const shelf *at, sw_error *error)
{
    /* The cooker would not replace a file that is not as it made it. */
    remove(at->path);
    remove(sw_stamp_path(scratch, at->folder, at->name));
    return cook(cache, scratch, at->source, at->folder, error);
}

/* The folder's date tells when it was last used. One with nothing in it would never be pruned. */
static void leave_shelf(const shelf *at, bool used)
{
    if (used) {
        sw_os_touch(at->folder);
    } else {
        remove_folder(at->folder);
    }
}

sw_model *sw_cache_model(sw_cache *cache, sw_arena *arena, const char *source, sw_arena *scratch,
                         sw_stamp *stamp, sw_error *error)
{
    shelf at;
    if (!find_shelf(cache, scratch, source, &at, error)) {
        return NULL;
    }
    /* A damaged file in the cache is as good as a stale one. */
    sw_model *model = at.fresh ? sw_model_load(arena, at.path, NULL) : NULL;
    if (!model && fill_shelf(cache, scratch, &at, error)) {
        model = sw_model_load(arena, at.path, error);
    }
    *stamp = sw_stamp_read(scratch, at.folder, at.name);
    if (!model && stamp->version) {
        /* It is an old one that could not be replaced, and would have the model tried for ever. */
        *stamp = (sw_stamp){0};
    }
    leave_shelf(&at, model != NULL);
    return model;
}

bool sw_cache_file(sw_cache *cache, sw_arena *arena, const char *source, size_t limit,
                   sw_bytes *out, sw_error *error)
{
    shelf at;
    if (!find_shelf(cache, arena, source, &at, error)) {
        return false;
    }
    bool read = at.fresh && sw_file_read(arena, at.path, limit, out, NULL) &&
                sw_hash_of(out->data, out->size) == sw_stamp_read(arena, at.folder, at.name).made;
    read = read || (fill_shelf(cache, arena, &at, error) &&
                    sw_file_read(arena, at.path, limit, out, error));
    leave_shelf(&at, read);
    return read;
}
