#include "asset/content/registry.h"

#include <string.h>

#include <swarf/hash.h>

#include "asset/cooked.h"
#include "asset/formats.h"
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
    sw_registry *registry = resource;
    for (const sw_item *item = registry->newest; item; item = item->older) {
        let_go(item->version);
    }
}

static bool push_folder(sw_registry *registry, const char *path, sw_error *error)
{
    sw_file_info info = sw_file_stat(path);
    if (!info.is_folder) {
        return sw_error_set(error, "%s: %s", path,
                            info.exists ? "is not a folder" : "there is no such folder");
    }
    registry->folders.paths[registry->folders.count++] = sw_cooked_absolute(registry->arena, path);
    return true;
}

/* A program may be in bin/ of a prefix, or wherever a build put it: build/, build/src/Debug/. */
static void push_installed(sw_registry *registry, const char *program, const char *name)
{
    static const char *const ways_up[] = {".", "..", "../.."};
    for (int i = 0; i < SW_COUNT(ways_up); i++) {
        const char *path =
            sw_arena_format(registry->scratch, "%s/%s/share/%s", program, ways_up[i], name);
        if (push_folder(registry, path, NULL)) {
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
static const char *find_tool(const sw_registry *registry, const char *program)
{
    const char *path = sw_arena_format(registry->arena, "%s/swarf", program);
    for (int i = 0; i < registry->folders.count && !is_file(path); i++) {
        path = sw_arena_format(registry->arena, "%s/.tool", registry->folders.paths[i]);
    }
    return is_file(path) ? path : "swarf";
}

sw_content *sw_content_create(sw_arena *arena, const sw_content_desc *desc, sw_error *error)
{
    /* Models are tied to this later. Tied to the caller's arena they would be newer than whatever
     * uses them, and so end first. */
    arena = sw_arena_create(arena);
    sw_registry *registry = SW_NEW(arena, sw_registry);
    registry->arena = arena;
    sw_arena_defer(arena, let_all_go, registry);
    registry->scratch = sw_arena_create(arena);
    registry->changes = sw_arena_create(arena);
    registry->folders.mounts = sw_names_create_caseless(arena);
    registry->warnings = sw_names_create(arena);
    registry->modified = desc->overlay != NULL;
    for (int kind = 0; kind < SW_ITEM_KINDS; kind++) {
        registry->items[kind] = sw_names_create_caseless(arena);
    }

    const char *program = sw_file_program_folder(arena);
    const char *game = sw_arena_text(arena, desc->game ? desc->game : "swarf");
    registry->folders.game = game;
    push_installed(registry, program, "swarf");
    if (strcmp(game, "swarf") != 0) {
        push_installed(registry, program, game);
    }
    registry->folders.installed = registry->folders.count;
    /* Before the user's folders join the stack: a mod must not name a program to run. */
    const char *tool = desc->tool ? sw_arena_text(arena, desc->tool) : find_tool(registry, program);
    registry->cache = (sw_cache){arena, game, tool};
    if ((desc->folder && !push_folder(registry, desc->folder, error)) ||
        (desc->overlay && !push_folder(registry, desc->overlay, error))) {
        return NULL;
    }
    sw_content content = {registry, SW_NEW(arena, sw_content)};
    *content.peek = content;
    return sw_arena_copy(arena, &content, sizeof content);
}

static const char *locate(sw_registry *registry, sw_item_kind kind, const char *name,
                          sw_stamp *stamp)
{
    sw_arena_reset(registry->scratch);
    return kind == SW_ITEM_MODEL
               ? sw_folders_find_model(&registry->folders, registry->scratch, name, stamp)
               : sw_folders_find_file(&registry->folders, registry->scratch, name, stamp);
}

static bool load_model(sw_registry *registry, const sw_item *wanted, sw_version *out,
                       sw_stamp *stamp, sw_error *error)
{
    sw_stamp cooked = {0};
    sw_model *model = sw_file_ends_with(wanted->path, SW_COOKED_ENDING)
                          ? sw_model_load(out->arena, wanted->path, error)
                          : sw_cache_model(&registry->cache, out->arena, wanted->path,
                                           registry->scratch, &cooked, error);
    sw_stamp_join(registry->scratch, stamp, &cooked);
    if (model) {
        model->name = wanted->name;
        model->label =
            sw_names_get(registry->folders.mounts, wanted->name) ? wanted->path : wanted->name;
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
    out->loaded = sw_arena_copy(out->arena, &image, sizeof image);
    out->hash = sw_hash_of(image.pixels, 4 * (size_t)image.width * (size_t)image.height);
    return true;
}

static void explain_missing(const sw_registry *registry, const sw_item *wanted, sw_error *error)
{
    const char *dot = strrchr(sw_file_name(wanted->name), '.');
    const char *ending = wanted->kind == SW_ITEM_MODEL ? SW_COOKED_ENDING : (dot ? dot : "");
    sw_folders_explain(&registry->folders, wanted->name, ending, error);
}

/* After a failure the last good version stays. */
static void load(sw_registry *registry, sw_item *wanted, sw_stamp *stamp)
{
    sw_version fresh = {sw_arena_create(NULL), .holders = 1};
    sw_error error = {0};
    bool ok = false;
    if (!wanted->path) {
        explain_missing(registry, wanted, &error);
    } else if (wanted->kind == SW_ITEM_MODEL) {
        ok = load_model(registry, wanted, &fresh, stamp, &error);
    } else {
        ok = load_image(wanted, &fresh, &error);
    }
    wanted->problem = ok ? NULL : sw_arena_text(registry->arena, error.message);
    if (ok) {
        let_go(wanted->version);
        wanted->version = sw_arena_copy(fresh.arena, &fresh, sizeof fresh);
    } else {
        sw_arena_destroy(fresh.arena);
    }
}

/* The files are stamped before they are read, so a save that comes in between is not missed. */
static void refresh(sw_registry *registry, sw_item *wanted)
{
    sw_stamp stamp = {0};
    const char *path = locate(registry, wanted->kind, wanted->name, &stamp);
    if (!sw_names_equal(path, wanted->path)) {
        wanted->path = path ? sw_arena_text(registry->arena, path) : NULL;
    }
    if (wanted->kind != SW_ITEM_FILE) {
        load(registry, wanted, &stamp);
    }
    wanted->stamp = stamp.count > 0 ? sw_stamp_format(registry->arena, &stamp) : NULL;
}

sw_item *sw_registry_request(sw_registry *registry, sw_item_kind kind, const char *name,
                             sw_error *error)
{
    sw_item *wanted = sw_names_get(registry->items[kind], name);
    if (wanted || !sw_folders_check_name(name, error)) {
        return wanted;
    }
    if (registry->missing == MOST_MISSING && !locate(registry, kind, name, NULL)) {
        sw_error_set(error, "%s: is not in the content", name);
        return NULL;
    }
    wanted = SW_NEW(registry->arena, sw_item);
    wanted->name = sw_names_set(registry->items[kind], name, wanted);
    wanted->kind = kind;
    refresh(registry, wanted);
    wanted->older = registry->newest;
    registry->newest = wanted;
    registry->missing += !wanted->path && registry->missing < MOST_MISSING;
    return wanted;
}

static void mount(sw_registry *registry, const char *name, char *path)
{
    sw_names_set(registry->folders.mounts, name, path);
    for (int kind = 0; kind < SW_ITEM_KINDS; kind++) {
        sw_item *known = sw_names_get(registry->items[kind], name);
        if (known) {
            let_go(known->version);
            known->version = NULL;
            refresh(registry, known);
        }
    }
}

bool sw_content_mount(sw_content *content, const char *name, const char *path, sw_error *error)
{
    sw_registry *registry = content->registry;
    sw_file_info info = sw_file_stat(path);
    if (!info.exists || info.is_folder) {
        return sw_error_set(error, "%s: %s", path,
                            info.exists ? "is a folder, not a file" : "there is no such file");
    }
    if (!sw_folders_check_name(name, error)) {
        return false;
    }
    sw_arena *arena = registry->arena;
    char *absolute = sw_cooked_absolute(arena, path);
    mount(registry, name, absolute);
    if (sw_cooked_is_model(path)) {
        mount(registry, sw_arena_format(arena, "%s.json", name),
              sw_arena_format(arena, "%s.json", sw_cooked_stem(arena, absolute)));
    }
    registry->modified = true;
    registry->revision++;
    return true;
}

/* A search reads whole folders. It is needless if no file can change, or if the thread will soon
 * tell of one that has. */
static const char *path_now(sw_registry *registry, const sw_item *item)
{
    return item->stamp && !registry->watched ? locate(registry, item->kind, item->name, NULL)
                                             : item->path;
}

const char *sw_registry_find_file(sw_registry *registry, const char *name, sw_error *error)
{
    const sw_item *wanted = sw_registry_request(registry, SW_ITEM_FILE, name, error);
    if (!wanted) {
        return NULL;
    }
    const char *path = path_now(registry, wanted);
    if (!path) {
        explain_missing(registry, wanted, error);
        return NULL;
    }
    return sw_names_equal(path, wanted->path) ? wanted->path : sw_arena_text(registry->arena, path);
}

bool sw_content_exists(sw_content *content, const char *name)
{
    sw_registry *registry = content->registry;
    if (!sw_folders_check_name(name, NULL)) {
        return false;
    }
    const sw_item *model = sw_names_get(registry->items[SW_ITEM_MODEL], name);
    return sw_registry_find_file(registry, name, NULL) ||
           (model ? path_now(registry, model) : locate(registry, SW_ITEM_MODEL, name, NULL));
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
    sw_registry *registry = context;
    sw_arena *scratch = sw_arena_create(NULL);
    for (sw_item *item = registry->newest; item; item = item->older) {
        item->suspect = is_stale(scratch, item);
    }
    sw_arena_destroy(scratch);
}

void sw_content_watch(sw_content *content)
{
    sw_registry *registry = content->registry;
    if (!registry->watched) {
        sw_repeater *watcher = sw_repeater_start(WATCH_SECONDS, find_suspects, registry);
        sw_arena_defer(registry->arena, sw_repeater_stop, watcher);
        registry->watched = watcher != NULL;
    }
}

sw_content_changes sw_content_poll(sw_content *content)
{
    sw_registry *registry = content->registry;
    sw_arena_reset(registry->changes);
    sw_content_change *changes = NULL;
    int count = 0;
    int capacity = 0;
    for (sw_item *item = registry->newest; item; item = item->older) {
        /* The thread may have judged a stamp that has since been replaced. */
        if ((!registry->watched || atomic_exchange(&item->suspect, false)) &&
            is_stale(registry->scratch, item)) {
            refresh(registry, item);
            SW_APPEND(registry->changes, changes, count, capacity,
                      (sw_content_change){item->name, item->problem});
        }
    }
    registry->revision += count > 0;
    return (sw_content_changes){changes, count};
}
