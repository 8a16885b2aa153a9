#include <swarf/content.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <swarf/hash.h>

#include "asset/content/cache.h"
#include "asset/content/folders.h"

/* Each missing name that is watched costs a search at every poll, and a replay may hold thousands.
 */
enum {
    MOST_MISSING = 256
};

typedef enum item_kind {
    ITEM_FILE,
    ITEM_IMAGE,
    ITEM_MODEL,
    ITEM_KINDS
} item_kind;

/* Something that has been asked for, and is watched from then on. */
typedef struct item {
    const char *name;
    item_kind kind;
    const char *path;    /* NULL while there is no such file */
    sw_stamp stamp;      /* the files whose change makes it stale */
    const void *loaded;  /* the last good model or image */
    uint64_t hash;       /* of `loaded` */
    const char *problem; /* why the last load failed, or NULL */
} item;

/* What a content and its trackers share. */
typedef struct store {
    sw_arena *arena;
    sw_arena *scratch; /* emptied by each look-up */
    sw_arena *changes; /* emptied by each poll */
    sw_folders folders;
    sw_cache cache;
    bool modified;
    bool has_sources; /* a folder besides the installed ones */
    int missing;      /* items that were not there when they were first asked for */
    sw_names *items[ITEM_KINDS];
} store;

/* What a tracker has read, and how. */
typedef struct reading {
    const char *name;
    item_kind kind;
    bool as_text;
} reading;

struct sw_content {
    store *store;
    sw_arena *arena; /* only a tracker has these */
    sw_names *read;  /* the readings, by their hashes as text */
    uint64_t sum;
};

static bool push_folder(store *shared, const char *path, sw_error *error)
{
    sw_file_info info = sw_file_stat(path);
    if (!info.is_folder) {
        return sw_error_set(error, "%s: %s", path,
                            info.exists ? "is not a folder" : "there is no such folder");
    }
    shared->folders.paths[shared->folders.count++] = sw_cooked_absolute(shared->arena, path);
    return true;
}

/* A program may be in bin/ of a prefix, or wherever a build put it: build/, build/src/Debug/. */
static void push_installed(store *shared, const char *program, const char *name)
{
    static const char *const ways_up[] = {".", "..", "../.."};
    for (int i = 0; i < SW_COUNT(ways_up); i++) {
        const char *path =
            sw_arena_format(shared->scratch, "%s/%s/share/%s", program, ways_up[i], name);
        if (push_folder(shared, path, NULL)) {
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
static const char *find_tool(const store *shared, const char *program)
{
    const char *path = sw_arena_format(shared->arena, "%s/swarf", program);
    for (int i = 0; i < shared->folders.count && !is_file(path); i++) {
        path = sw_arena_format(shared->arena, "%s/.tool", shared->folders.paths[i]);
    }
    return is_file(path) ? path : "swarf";
}

sw_content *sw_content_create(sw_arena *arena, const sw_content_desc *desc, sw_error *error)
{
    /* Models load later, into children of this. As children of the caller's arena they would be
     * newer than whatever uses them, and so end first. */
    arena = sw_arena_create(arena);
    store *shared = SW_NEW(arena, store);
    shared->arena = arena;
    shared->scratch = sw_arena_create(arena);
    shared->changes = sw_arena_create(arena);
    shared->folders.mounts = sw_names_create(arena);
    shared->modified = desc->overlay != NULL;
    shared->has_sources = desc->folder || desc->overlay;
    for (int kind = 0; kind < ITEM_KINDS; kind++) {
        shared->items[kind] = sw_names_create_caseless(arena);
    }

    const char *program = sw_file_program_folder(arena);
    const char *game = sw_arena_text(arena, desc->game ? desc->game : "swarf");
    shared->folders.game = game;
    push_installed(shared, program, "swarf");
    if (strcmp(game, "swarf") != 0) {
        push_installed(shared, program, game);
    }
    /* Before the user's folders join the stack: a mod must not name a program to run. */
    const char *tool = desc->tool ? sw_arena_text(arena, desc->tool) : find_tool(shared, program);
    shared->cache = (sw_cache){arena, game, tool};
    if ((desc->folder && !push_folder(shared, desc->folder, error)) ||
        (desc->overlay && !push_folder(shared, desc->overlay, error))) {
        return NULL;
    }

    sw_content *content = SW_NEW(arena, sw_content);
    content->store = shared;
    return content;
}

static const char *locate(store *shared, const item *wanted)
{
    sw_arena_reset(shared->scratch);
    return wanted->kind == ITEM_MODEL
               ? sw_folders_find_model(&shared->folders, shared->scratch, wanted->name)
               : sw_folders_find_file(&shared->folders, shared->scratch, wanted->name);
}

/* Searching reads whole folders, and costs a frame milliseconds. Only among a user's files can a
 * new one come to hide one that was found. */
static bool is_stale(store *shared, const item *watched)
{
    bool may_move =
        !watched->path || shared->has_sources || sw_names_count(shared->folders.mounts) > 0;
    return (may_move && !sw_names_equal(locate(shared, watched), watched->path)) ||
           !sw_stamp_holds(&watched->stamp);
}

static bool load_model(store *shared, item *wanted, sw_error *error)
{
    sw_model *model =
        sw_file_ends_with(wanted->path, SW_COOKED_ENDING)
            ? sw_model_load(shared->arena, wanted->path, error)
            : sw_cache_model(&shared->cache, shared->arena, wanted->path, &wanted->stamp, error);
    if (model) {
        model->name = wanted->name;
        model->label =
            sw_names_get(shared->folders.mounts, wanted->name) ? wanted->path : wanted->name;
        wanted->loaded = model;
        wanted->hash = model->hash;
    }
    return model != NULL;
}

static bool load_image(store *shared, item *wanted, sw_error *error)
{
    sw_image image;
    if (!sw_image_load(shared->arena, wanted->path, &image, error)) {
        return false;
    }
    sw_hash hash = {0};
    sw_hash_bytes(&hash, image.pixels, 4 * (size_t)image.width * (size_t)image.height);
    wanted->loaded = sw_arena_copy(shared->arena, &image, sizeof image);
    wanted->hash = hash.value;
    return true;
}

static void explain_missing(const store *shared, const item *wanted, sw_error *error)
{
    const char *dot = strrchr(sw_file_name(wanted->name), '.');
    const char *ending = wanted->kind == ITEM_MODEL ? SW_COOKED_ENDING : (dot ? dot : "");
    sw_folders_explain(&shared->folders, wanted->name, ending, error);
}

/* The files are stamped before they are read, so a save that comes in between is not missed. */
static void refresh(store *shared, item *wanted)
{
    const char *path = locate(shared, wanted);
    if (!sw_names_equal(path, wanted->path)) {
        wanted->path = path ? sw_arena_text(shared->arena, path) : NULL;
        wanted->stamp = (sw_stamp){0};
        if (path) {
            sw_stamp_add(shared->arena, &wanted->stamp, path);
        }
    }
    for (int i = 0; i < wanted->stamp.count; i++) {
        wanted->stamp.sources[i].info = sw_file_stat(wanted->stamp.sources[i].path);
    }
    if (wanted->kind == ITEM_FILE) {
        return;
    }
    sw_error error = {0};
    bool ok = false;
    if (!path) {
        explain_missing(shared, wanted, &error);
    } else if (wanted->kind == ITEM_MODEL) {
        ok = load_model(shared, wanted, &error);
    } else {
        ok = load_image(shared, wanted, &error);
    }
    wanted->problem = ok ? NULL : sw_arena_text(shared->arena, error.message);
}

static item *request(store *shared, item_kind kind, const char *name, sw_error *error)
{
    item *wanted = sw_names_get(shared->items[kind], name);
    if (wanted || !sw_folders_check_name(name, error)) {
        return wanted;
    }
    if (shared->missing == MOST_MISSING && !locate(shared, &(item){name, kind})) {
        sw_error_set(error, "%s: is not in the content", name);
        return NULL;
    }
    wanted = SW_NEW(shared->arena, item);
    wanted->name = sw_names_set(shared->items[kind], name, wanted);
    wanted->kind = kind;
    refresh(shared, wanted);
    shared->missing += !wanted->path && shared->missing < MOST_MISSING;
    return wanted;
}

static void mount(store *shared, const char *name, char *path)
{
    sw_names_set(shared->folders.mounts, name, path);
    for (int kind = 0; kind < ITEM_KINDS; kind++) {
        item *known = sw_names_get(shared->items[kind], name);
        if (known) {
            known->loaded = NULL;
            refresh(shared, known);
        }
    }
}

bool sw_content_mount(sw_content *content, const char *name, const char *path, sw_error *error)
{
    store *shared = content->store;
    sw_file_info info = sw_file_stat(path);
    if (!info.exists || info.is_folder) {
        return sw_error_set(error, "%s: %s", path,
                            info.exists ? "is a folder, not a file" : "there is no such file");
    }
    if (!sw_folders_check_name(name, error)) {
        return false;
    }
    sw_arena *arena = shared->arena;
    char *absolute = sw_cooked_absolute(arena, path);
    mount(shared, name, absolute);
    if (sw_cooked_is_source(path) || sw_file_ends_with(path, SW_COOKED_ENDING)) {
        mount(shared, sw_arena_format(arena, "%s.json", name),
              sw_arena_format(arena, "%s.json", sw_cooked_stem(arena, absolute)));
    }
    shared->modified = true;
    return true;
}

bool sw_content_is_modified(const sw_content *content)
{
    return content->store->modified;
}

static void note(sw_content *content, reading what, uint64_t contents)
{
    if (!content->read) {
        return;
    }
    sw_hash hash = {contents};
    sw_hash_text(&hash, what.name);
    char key[sizeof "0123456789abcdef"];
    snprintf(key, sizeof key, "%016" PRIx64, hash.value);
    if (!sw_names_get(content->read, key)) {
        what.name = sw_arena_text(content->arena, what.name);
        sw_names_set(content->read, key, sw_arena_copy(content->arena, &what, sizeof what));
        content->sum += hash.value;
    }
}

static void note_bytes(sw_content *content, reading what, const void *data, size_t size)
{
    if (content->read) {
        sw_hash hash = {0};
        sw_hash_bytes(&hash, data, size);
        note(content, what, hash.value);
    }
}

/* Looks afresh, but leaves the item as it is, so that the next poll still reports a change. */
static const char *find_file(store *shared, const char *name, sw_error *error)
{
    const item *wanted = request(shared, ITEM_FILE, name, error);
    if (!wanted) {
        return NULL;
    }
    const char *path = locate(shared, wanted);
    if (!path) {
        explain_missing(shared, wanted, error);
        return NULL;
    }
    return sw_names_equal(path, wanted->path) ? wanted->path : sw_arena_text(shared->arena, path);
}

bool sw_content_exists(sw_content *content, const char *name)
{
    store *shared = content->store;
    return sw_folders_check_name(name, NULL) &&
           (find_file(shared, name, NULL) ||
            locate(shared, &(item){.name = name, .kind = ITEM_MODEL}));
}

const char *sw_content_path(sw_content *content, const char *name, sw_error *error)
{
    const char *path = find_file(content->store, name, error);
    sw_bytes bytes;
    if (path && content->read &&
        sw_file_read(content->store->scratch, path, SW_MODEL_MAX_FILE, &bytes, NULL)) {
        note_bytes(content, (reading){name, ITEM_FILE}, bytes.data, bytes.size);
    }
    return path;
}

sw_texts sw_content_list(sw_content *content, sw_arena *arena, const char *folder,
                         const char *ending)
{
    return sw_folders_list(&content->store->folders, arena, folder, ending);
}

static const void *get_loaded(sw_content *content, item_kind kind, const char *name,
                              sw_error *error)
{
    const item *wanted = request(content->store, kind, name, error);
    if (!wanted) {
        return NULL;
    }
    if (!wanted->loaded) {
        sw_error_set(error, "%s", wanted->problem);
        return NULL;
    }
    note(content, (reading){name, kind}, wanted->hash);
    return wanted->loaded;
}

const sw_model *sw_content_model(sw_content *content, const char *name, sw_error *error)
{
    if (!name || !sw_folders_has_model_ending(&content->store->folders, name)) {
        return get_loaded(content, ITEM_MODEL, name, error);
    }
    /* With whatever ending it is named, a model is loaded once. */
    sw_arena *scratch = sw_arena_create(NULL);
    const sw_model *model = sw_folders_check_name(name, error)
                                ? sw_content_model(content, sw_cooked_stem(scratch, name), error)
                                : NULL;
    sw_arena_destroy(scratch);
    return model;
}

const sw_model *sw_content_resolve_model(sw_content *content, sw_json_check *check, const char *key,
                                         const char *name)
{
    sw_error error = {0};
    const sw_model *model = name ? sw_content_model(content, name, &error) : NULL;
    if (name && !model) {
        sw_json_problem(check, key, "%s", error.message);
    }
    return model;
}

const sw_image *sw_content_image(sw_content *content, const char *name, sw_error *error)
{
    return get_loaded(content, ITEM_IMAGE, name, error);
}

bool sw_content_read(sw_content *content, sw_arena *arena, const char *name, size_t limit,
                     sw_bytes *out, sw_error *error)
{
    const char *path = find_file(content->store, name, error);
    if (!path || !sw_file_read(arena, path, limit, out, error)) {
        return false;
    }
    note_bytes(content, (reading){name, ITEM_FILE}, out->data, out->size);
    return true;
}

static char *read_text(sw_content *content, sw_arena *arena, const char *name, const char *path,
                       sw_error *error)
{
    char *text = path ? sw_file_read_text(arena, path, SW_JSON_MAX_FILE, error) : NULL;
    if (text) {
        note_bytes(content, (reading){name, ITEM_FILE, .as_text = true}, text, strlen(text));
    }
    return text;
}

char *sw_content_text(sw_content *content, sw_arena *arena, const char *name, sw_error *error)
{
    return read_text(content, arena, name, find_file(content->store, name, error), error);
}

void *sw_content_json(sw_content *content, sw_arena *arena, const char *name,
                      const sw_schema *schema, void *context, sw_error *error)
{
    /* A schema's check may ask for more content, so the shared scratch will not do. */
    sw_arena *scratch = sw_arena_create(NULL);
    sw_json_desc desc = {.schema = schema, .context = context};
    desc.path = find_file(content->store, name, error);
    desc.text = read_text(content, scratch, name, desc.path, error);
    void *value = desc.text ? sw_json_load(arena, &desc, error) : NULL;
    sw_arena_destroy(scratch);
    return value;
}

sw_content *sw_content_track(sw_content *content, sw_arena *arena)
{
    sw_content *tracker = SW_NEW(arena, sw_content);
    tracker->store = content->store;
    tracker->arena = arena;
    tracker->read = sw_names_create(arena);
    return tracker;
}

uint64_t sw_content_hash(const sw_content *tracker)
{
    return tracker->sum;
}

bool sw_content_is_outdated(const sw_content *tracker)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_content fresh = {tracker->store, scratch, sw_names_create(scratch)};
    for (int i = 0; tracker->read && i < sw_names_count(tracker->read); i++) {
        const reading *what = sw_names_value(tracker->read, i);
        if (what->kind != ITEM_FILE) {
            get_loaded(&fresh, what->kind, what->name, NULL);
        } else if (what->as_text) {
            sw_content_text(&fresh, scratch, what->name, NULL);
        } else {
            sw_content_path(&fresh, what->name, NULL);
        }
    }
    sw_arena_destroy(scratch);
    return fresh.sum != tracker->sum;
}

sw_content_changes sw_content_poll(sw_content *content)
{
    store *shared = content->store;
    sw_arena_reset(shared->changes);
    sw_content_change *changes = NULL;
    int count = 0;
    int capacity = 0;
    for (int kind = 0; kind < ITEM_KINDS; kind++) {
        for (int i = 0; i < sw_names_count(shared->items[kind]); i++) {
            item *watched = sw_names_value(shared->items[kind], i);
            if (is_stale(shared, watched)) {
                refresh(shared, watched);
                changes =
                    sw_arena_grow(shared->changes, changes, count, &capacity, sizeof *changes);
                changes[count++] = (sw_content_change){watched->name, watched->problem};
            }
        }
    }
    return (sw_content_changes){changes, count};
}

bool sw_content_changed(sw_content_changes changes, const char *name)
{
    for (int i = 0; name && i < changes.count; i++) {
        if (strcasecmp(changes.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}
