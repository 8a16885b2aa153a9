#include "asset/content/cache.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <swarf/hash.h>

#include "asset/process.h"

enum {
    OPEN_FOLDERS = 8
};

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* Without a home to write in, a temporary folder serves for this run. */
static bool choose_folder(sw_cache *cache, sw_error *error)
{
    const char *home = sw_file_user_folder(cache->arena, SW_USER_CACHE, cache->game);
    if (home && sw_file_make_folder(home, NULL) && access(home, W_OK) == 0) {
        cache->folder = home;
        return true;
    }
    const char *base = getenv("TMPDIR");
    char *temporary =
        sw_arena_format(cache->arena, "%s/swarf-XXXXXX", base && base[0] ? base : "/tmp");
    if (!mkdtemp(temporary)) {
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
    sw_process_result result;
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

sw_model *sw_cache_model(sw_cache *cache, sw_arena *arena, const char *source, sw_stamp *stamp,
                         sw_error *error)
{
    if (!cache->folder && !choose_folder(cache, error)) {
        sw_error_prefix(error, "%s", source);
        return NULL;
    }
    sw_arena *scratch = sw_arena_create(NULL);
    source = sw_cooked_absolute(scratch, source);
    sw_hash hash = {0};
    sw_hash_text(&hash, source);
    const char *folder = sw_arena_format(scratch, "%s/%016" PRIx64, cache->folder, hash.value);
    const char *name = sw_arena_format(scratch, "%s" SW_COOKED_ENDING,
                                       sw_cooked_stem(scratch, sw_file_name(source)));
    const char *path = sw_arena_format(scratch, "%s/%s", folder, name);
    /* A damaged file in the cache is as good as a stale one. */
    sw_model *model =
        sw_stamp_is_fresh(scratch, folder, name, source) ? sw_model_load(arena, path, NULL) : NULL;
    if (!model && cook(cache, scratch, source, folder, error)) {
        model = sw_model_load(arena, path, error);
    }
    if (model) {
        *stamp = sw_stamp_read(arena, folder, name);
    }
    sw_arena_destroy(scratch);
    return model;
}
