#include "asset/content/shelf.h"

#include <string.h>

#include <swarf/hash.h>

/* Each missing name that is watched costs a search at every poll, and a replay may hold thousands.
 */
enum {
    MOST_MISSING = 256
};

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
    /* Models load later, into children of this. As children of the caller's arena they would be
     * newer than whatever uses them, and so end first. */
    arena = sw_arena_create(arena);
    sw_shelf *shelf = SW_NEW(arena, sw_shelf);
    shelf->arena = arena;
    shelf->scratch = sw_arena_create(arena);
    shelf->changes = sw_arena_create(arena);
    shelf->folders.mounts = sw_names_create_caseless(arena);
    shelf->modified = desc->overlay != NULL;
    shelf->has_sources = desc->folder || desc->overlay;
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
    /* Before the user's folders join the stack: a mod must not name a program to run. */
    const char *tool = desc->tool ? sw_arena_text(arena, desc->tool) : find_tool(shelf, program);
    shelf->cache = (sw_cache){arena, game, tool};
    if ((desc->folder && !push_folder(shelf, desc->folder, error)) ||
        (desc->overlay && !push_folder(shelf, desc->overlay, error))) {
        return NULL;
    }

    return shelf;
}

static const char *locate(sw_shelf *shelf, const sw_item *wanted)
{
    sw_arena_reset(shelf->scratch);
    return wanted->kind == SW_ITEM_MODEL
               ? sw_folders_find_model(&shelf->folders, shelf->scratch, wanted->name)
               : sw_folders_find_file(&shelf->folders, shelf->scratch, wanted->name);
}

/* Searching reads whole folders, and costs a frame milliseconds. Only among a user's files can a
 * new one come to hide one that was found. */
static bool is_stale(sw_shelf *shelf, const sw_item *watched)
{
    bool may_move =
        !watched->path || shelf->has_sources || sw_names_count(shelf->folders.mounts) > 0;
    return (may_move && !sw_names_equal(locate(shelf, watched), watched->path)) ||
           !sw_stamp_holds(&watched->stamp);
}

static bool load_model(sw_shelf *shelf, sw_item *wanted, sw_error *error)
{
    sw_model *model =
        sw_file_ends_with(wanted->path, SW_COOKED_ENDING)
            ? sw_model_load(shelf->arena, wanted->path, error)
            : sw_cache_model(&shelf->cache, shelf->arena, wanted->path, &wanted->stamp, error);
    if (model) {
        model->name = wanted->name;
        model->label =
            sw_names_get(shelf->folders.mounts, wanted->name) ? wanted->path : wanted->name;
        wanted->loaded = model;
        wanted->hash = model->hash;
    }
    return model != NULL;
}

static bool load_image(sw_shelf *shelf, sw_item *wanted, sw_error *error)
{
    sw_image image;
    if (!sw_image_load(shelf->arena, wanted->path, &image, error)) {
        return false;
    }
    sw_hash hash = {0};
    sw_hash_bytes(&hash, image.pixels, 4 * (size_t)image.width * (size_t)image.height);
    wanted->loaded = sw_arena_copy(shelf->arena, &image, sizeof image);
    wanted->hash = hash.value;
    return true;
}

static void explain_missing(const sw_shelf *shelf, const sw_item *wanted, sw_error *error)
{
    const char *dot = strrchr(sw_file_name(wanted->name), '.');
    const char *ending = wanted->kind == SW_ITEM_MODEL ? SW_COOKED_ENDING : (dot ? dot : "");
    sw_folders_explain(&shelf->folders, wanted->name, ending, error);
}

/* The files are stamped before they are read, so a save that comes in between is not missed. */
static void refresh(sw_shelf *shelf, sw_item *wanted)
{
    const char *path = locate(shelf, wanted);
    if (!sw_names_equal(path, wanted->path)) {
        wanted->path = path ? sw_arena_text(shelf->arena, path) : NULL;
        wanted->stamp = (sw_stamp){0};
        if (path) {
            sw_stamp_add(shelf->arena, &wanted->stamp, path);
        }
    }
    for (int i = 0; i < wanted->stamp.count; i++) {
        wanted->stamp.sources[i].info = sw_file_stat(wanted->stamp.sources[i].path);
    }
    if (wanted->kind == SW_ITEM_FILE) {
        return;
    }
    sw_error error = {0};
    bool ok = false;
    if (!path) {
        explain_missing(shelf, wanted, &error);
    } else if (wanted->kind == SW_ITEM_MODEL) {
        ok = load_model(shelf, wanted, &error);
    } else {
        ok = load_image(shelf, wanted, &error);
    }
    wanted->problem = ok ? NULL : sw_arena_text(shelf->arena, error.message);
}

sw_item *sw_shelf_request(sw_shelf *shelf, sw_item_kind kind, const char *name, sw_error *error)
{
    sw_item *wanted = sw_names_get(shelf->items[kind], name);
    if (wanted || !sw_folders_check_name(name, error)) {
        return wanted;
    }
    if (shelf->missing == MOST_MISSING && !locate(shelf, &(sw_item){name, kind})) {
        sw_error_set(error, "%s: is not in the content", name);
        return NULL;
    }
    wanted = SW_NEW(shelf->arena, sw_item);
    wanted->name = sw_names_set(shelf->items[kind], name, wanted);
    wanted->kind = kind;
    refresh(shelf, wanted);
    shelf->missing += !wanted->path && shelf->missing < MOST_MISSING;
    return wanted;
}

static void mount(sw_shelf *shelf, const char *name, char *path)
{
    sw_names_set(shelf->folders.mounts, name, path);
    for (int kind = 0; kind < SW_ITEM_KINDS; kind++) {
        sw_item *known = sw_names_get(shelf->items[kind], name);
        if (known) {
            known->loaded = NULL;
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
    return true;
}

const char *sw_shelf_find_file(sw_shelf *shelf, const char *name, sw_error *error)
{
    const sw_item *wanted = sw_shelf_request(shelf, SW_ITEM_FILE, name, error);
    if (!wanted) {
        return NULL;
    }
    const char *path = locate(shelf, wanted);
    if (!path) {
        explain_missing(shelf, wanted, error);
        return NULL;
    }
    return sw_names_equal(path, wanted->path) ? wanted->path : sw_arena_text(shelf->arena, path);
}

bool sw_shelf_has(sw_shelf *shelf, const char *name)
{
    return sw_folders_check_name(name, NULL) &&
           (sw_shelf_find_file(shelf, name, NULL) ||
            locate(shelf, &(sw_item){.name = name, .kind = SW_ITEM_MODEL}));
}

sw_content_changes sw_shelf_poll(sw_shelf *shelf)
{
    sw_arena_reset(shelf->changes);
    sw_content_change *changes = NULL;
    int count = 0;
    int capacity = 0;
    for (int kind = 0; kind < SW_ITEM_KINDS; kind++) {
        for (int i = 0; i < sw_names_count(shelf->items[kind]); i++) {
            sw_item *watched = sw_names_value(shelf->items[kind], i);
            if (is_stale(shelf, watched)) {
                refresh(shelf, watched);
                changes = sw_arena_grow(shelf->changes, changes, count, &capacity, sizeof *changes);
                changes[count++] = (sw_content_change){watched->name, watched->problem};
            }
        }
    }
    return (sw_content_changes){changes, count};
}
