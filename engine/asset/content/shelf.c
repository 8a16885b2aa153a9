#include "asset/content/shelf.h"

#include <string.h>

#include <swarf/hash.h>

#include "asset/cooked.h"
#include "os/threads.h"

/* Each missing name that is watched costs a search at every poll, and a replay may hold thousands.
 */
enum {
    MOST_MISSING = 256
};

static const float WATCH_SECONDS = 0.15f;

static void let_go(void *resource)
{
    sw_version *version = resource;
    if (version && --version->holders == 0) {
        sw_arena_destroy(version->arena);
    }
}

void sw_version_hold(sw_version *version, sw_arena *arena)
{
    version->holders++;
    sw_arena_defer(arena, let_go, version);
}

static void let_all_go(void *resource)
{
    sw_shelf *shelf = resource;
    for (const sw_item *item = shelf->newest; item; item = item->older) {
        let_go(item->version);
    }
}

static bool push_folder(sw_shelf *shelf, const char *path, sw_error *error)
{
    sw_file_info info = sw_file_stat(path);
    if (!info.is_folder) {
        return sw_error_set(error, "%s: %s", path,
                            info.exists ? "is not a folder" : "there is no such folder");
    }
    shelf->folders.paths[shelf->folders.count++] = sw_cooked_absolute(shelf->arena, path);
    return true;
}

/* A program may be in bin/ of a prefix, or wherever a build put it: build/, build/src/Debug/. */
static void push_installed(sw_shelf *shelf, const char *program, const char *name)
{
    static const char *const ways_up[] = {".", "..", "../.."};
    for (int i = 0; i < SW_COUNT(ways_up); i++) {
        const char *path =
            sw_arena_format(shelf->scratch, "%s/%s/share/%s", program, ways_up[i], name);
        if (push_folder(shelf, path, NULL)) {
            return;
        }
    }
}

static bool is_file(const char *path)
{
    sw_file_info info = sw_file_stat(path);
    return info.exists && !info.is_folder;
}

/* In a build folder, swarf_cook leaves a link to the tool among what it cooked. */
static const char *find_tool(const sw_shelf *shelf, const char *program)
{
    const char *path = sw_arena_format(shelf->arena, "%s/swarf", program);
    for (int i = 0; i < shelf->folders.count && !is_file(path); i++) {
        path = sw_arena_format(shelf->arena, "%s/.tool", shelf->folders.paths[i]);
    }
    return is_file(path) ? path : "swarf";
}

sw_shelf *sw_shelf_create(sw_arena *arena, const sw_content_desc *desc, sw_error *error)
{
    /* Models are tied to this later. Tied to the caller's arena they would be newer than whatever
     * uses them, and so end first. */
    arena = sw_arena_create(arena);
    sw_shelf *shelf = SW_NEW(arena, sw_shelf);
    shelf->arena = arena;
    sw_arena_defer(arena, let_all_go, shelf);
    shelf->scratch = sw_arena_create(arena);
    shelf->changes = sw_arena_create(arena);
    shelf->folders.mounts = sw_names_create_caseless(arena);
    shelf->modified = desc->overlay != NULL;
    for (int kind = 0; kind < SW_ITEM_KINDS; kind++) {
        shelf->items[kind] = sw_names_create_caseless(arena);
    }

    const char *program = sw_file_program_folder(arena);
    const char *game = sw_arena_text(arena, desc->game ? desc->game : "swarf");
    shelf->folders.game = game;
    push_installed(shelf, program, "swarf");
    if (strcmp(game, "swarf") != 0) {
        push_installed(shelf, program, game);
    }
    shelf->folders.installed = shelf->folders.count;
    /* Before the user's folders join the stack: a mod must not name a program to run. */
    const char *tool = desc->tool ? sw_arena_text(arena, desc->tool) : find_tool(shelf, program);
    shelf->cache = (sw_cache){arena, game, tool};
    if ((desc->folder && !push_folder(shelf, desc->folder, error)) ||
        (desc->overlay && !push_folder(shelf, desc->overlay, error))) {
        return NULL;
    }

    return shelf;
}

static const char *locate(sw_shelf *shelf, sw_item_kind kind, const char *name, sw_stamp *stamp)
{
    sw_arena_reset(shelf->scratch);
    return kind == SW_ITEM_MODEL
               ? sw_folders_find_model(&shelf->folders, shelf->scratch, name, stamp)
               : sw_folders_find_file(&shelf->folders, shelf->scratch, name, stamp);
}

static bool load_model(sw_shelf *shelf, const sw_item *wanted, sw_version *out, sw_stamp *stamp,
                       sw_error *error)
{
    sw_stamp cooked = {0};
    sw_model *model = sw_file_ends_with(wanted->path, SW_COOKED_ENDING)
                          ? sw_model_load(out->arena, wanted->path, error)
                          : sw_cache_model(&shelf->cache, out->arena, wanted->path, shelf->scratch,
                                           &cooked, error);
    sw_stamp_join(shelf->scratch, stamp, &cooked);
    if (model) {
        model->name = wanted->name;
        model->label =
            sw_names_get(shelf->folders.mounts, wanted->name) ? wanted->path : wanted->name;
        out->loaded = model;
        out->hash = model->hash;
    }
    return model != NULL;
}

static bool load_image(const sw_item *wanted, sw_version *out, sw_error *error)
{
    sw_image image;
    if (!sw_image_load(out->arena, wanted->path, &image, error)) {
        return false;
    }
    sw_hash hash = {0};
    sw_hash_bytes(&hash, image.pixels, 4 * (size_t)image.width * (size_t)image.height);
    out->loaded = sw_arena_copy(out->arena, &image, sizeof image);
    out->hash = hash.value;
    return true;
}

static void explain_missing(const sw_shelf *shelf, const sw_item *wanted, sw_error *error)
{
    const char *dot = strrchr(sw_file_name(wanted->name), '.');
    const char *ending = wanted->kind == SW_ITEM_MODEL ? SW_COOKED_ENDING : (dot ? dot : "");
    sw_folders_explain(&shelf->folders, wanted->name, ending, error);
}

/* After a failure the last good version stays. */
static void load(sw_shelf *shelf, sw_item *wanted, sw_stamp *stamp)
{
    sw_version fresh = {sw_arena_create(NULL), .holders = 1};
    sw_error error = {0};
    bool ok = false;
    if (!wanted->path) {
        explain_missing(shelf, wanted, &error);
    } else if (wanted->kind == SW_ITEM_MODEL) {
        ok = load_model(shelf, wanted, &fresh, stamp, &error);
    } else {
        ok = load_image(wanted, &fresh, &error);
    }
    wanted->problem = ok ? NULL : sw_arena_text(shelf->arena, error.message);
    if (ok) {
        let_go(wanted->version);
        wanted->version = sw_arena_copy(fresh.arena, &fresh, sizeof fresh);
    } else {
        sw_arena_destroy(fresh.arena);
    }
}

/* The files are stamped before they are read, so a save that comes in between is not missed. */
static void refresh(sw_shelf *shelf, sw_item *wanted)
{
    sw_stamp stamp = {0};
    const char *path = locate(shelf, wanted->kind, wanted->name, &stamp);
    if (!sw_names_equal(path, wanted->path)) {
        wanted->path = path ? sw_arena_text(shelf->arena, path) : NULL;
    }
    if (wanted->kind != SW_ITEM_FILE) {
        load(shelf, wanted, &stamp);
    }
    wanted->stamp = stamp.count > 0 ? sw_stamp_format(shelf->arena, &stamp) : NULL;
}

sw_item *sw_shelf_request(sw_shelf *shelf, sw_item_kind kind, const char *name, sw_error *error)
{
    sw_item *wanted = sw_names_get(shelf->items[kind], name);
    if (wanted || !sw_folders_check_name(name, error)) {
        return wanted;
    }
    if (shelf->missing == MOST_MISSING && !locate(shelf, kind, name, NULL)) {
        sw_error_set(error, "%s: is not in the content", name);
        return NULL;
    }
    wanted = SW_NEW(shelf->arena, sw_item);
    wanted->name = sw_names_set(shelf->items[kind], name, wanted);
    wanted->kind = kind;
    refresh(shelf, wanted);
    wanted->older = shelf->newest;
    shelf->newest = wanted;
    shelf->missing += !wanted->path && shelf->missing < MOST_MISSING;
    return wanted;
}

static void mount(sw_shelf *shelf, const char *name, char *path)
{
    sw_names_set(shelf->folders.mounts, name, path);
    for (int kind = 0; kind < SW_ITEM_KINDS; kind++) {
        sw_item *known = sw_names_get(shelf->items[kind], name);
        if (known) {
            let_go(known->version);
            known->version = NULL;
            refresh(shelf, known);
        }
    }
}

bool sw_shelf_mount(sw_shelf *shelf, const char *name, const char *path, sw_error *error)
{
    sw_file_info info = sw_file_stat(path);
    if (!info.exists || info.is_folder) {
        return sw_error_set(error, "%s: %s", path,
                            info.exists ? "is a folder, not a file" : "there is no such file");
    }
    if (!sw_folders_check_name(name, error)) {
        return false;
    }
    sw_arena *arena = shelf->arena;
    char *absolute = sw_cooked_absolute(arena, path);
    mount(shelf, name, absolute);
    if (sw_cooked_is_model(path)) {
        mount(shelf, sw_arena_format(arena, "%s.json", name),
              sw_arena_format(arena, "%s.json", sw_cooked_stem(arena, absolute)));
    }
    shelf->modified = true;
    shelf->revision++;
    return true;
}

/* A search reads whole folders. It is needless if no file can change, or if the thread will soon
 * tell of one that has. */
static const char *path_now(sw_shelf *shelf, const sw_item *item)
{
    return item->stamp && !shelf->watched ? locate(shelf, item->kind, item->name, NULL)
                                          : item->path;
}

const char *sw_shelf_find_file(sw_shelf *shelf, const char *name, sw_error *error)
{
    const sw_item *wanted = sw_shelf_request(shelf, SW_ITEM_FILE, name, error);
    if (!wanted) {
        return NULL;
    }
    const char *path = path_now(shelf, wanted);
    if (!path) {
        explain_missing(shelf, wanted, error);
        return NULL;
    }
    return sw_names_equal(path, wanted->path) ? wanted->path : sw_arena_text(shelf->arena, path);
}

bool sw_shelf_has(sw_shelf *shelf, const char *name)
{
    if (!sw_folders_check_name(name, NULL)) {
        return false;
    }
    const sw_item *model = sw_names_get(shelf->items[SW_ITEM_MODEL], name);
    return sw_shelf_find_file(shelf, name, NULL) ||
           (model ? path_now(shelf, model) : locate(shelf, SW_ITEM_MODEL, name, NULL));
}

static bool is_stale(sw_arena *scratch, const sw_item *item)
{
    const char *text = item->stamp;
    if (!text) {
        return false;
    }
    sw_arena_reset(scratch);
    sw_stamp stamp = sw_stamp_parse(scratch, text);
    return !sw_stamp_holds(scratch, &stamp);
}

static void find_suspects(void *context)
{
    sw_shelf *shelf = context;
    sw_arena *scratch = sw_arena_create(NULL);
    for (sw_item *item = shelf->newest; item; item = item->older) {
        item->suspect = is_stale(scratch, item);
    }
    sw_arena_destroy(scratch);
}

void sw_shelf_watch(sw_shelf *shelf)
{
    if (!shelf->watched) {
        sw_repeater *watcher = sw_repeater_start(WATCH_SECONDS, find_suspects, shelf);
        sw_arena_defer(shelf->arena, sw_repeater_stop, watcher);
        shelf->watched = watcher != NULL;
    }
}

sw_content_changes sw_shelf_poll(sw_shelf *shelf)
{
    sw_arena_reset(shelf->changes);
    sw_content_change *changes = NULL;
    int count = 0;
    int capacity = 0;
    for (sw_item *item = shelf->newest; item; item = item->older) {
        /* The thread may have judged a stamp that has since been replaced. */
        if ((!shelf->watched || atomic_exchange(&item->suspect, false)) &&
            is_stale(shelf->scratch, item)) {
            refresh(shelf, item);
            changes = sw_arena_grow(shelf->changes, changes, count, &capacity, sizeof *changes);
            changes[count++] = (sw_content_change){item->name, item->problem};
        }
    }
    shelf->revision += count > 0;
    return (sw_content_changes){changes, count};
}
