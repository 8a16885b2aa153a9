/* Reading from a registry, and the trackers that note what was read. */
#include <swarf/content.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <swarf/hash.h>

#include "asset/content/audit.h"
#include "asset/content/registry.h"
#include "asset/cooked.h"
#include "core/json/numbers.h"
#include "core/text.h"

/* What a tracker has read, and how. */
typedef struct reading {
    const char *name;
    sw_item_kind kind;
    bool as_text;
    uint64_t hash;
} reading;

bool sw_content_is_modified(const sw_content *content)
{
    return content->registry->modified;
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
        what.hash = hash.value;
        sw_names_set(content->read, key, sw_arena_copy(content->arena, &what, sizeof what));
        content->sum += hash.value;
    }
}

static void note_bytes(sw_content *content, reading what, const void *data, size_t size)
{
    if (content->read) {
        note(content, what, sw_hash_of(data, size));
    }
}

const char *sw_content_path(sw_content *content, const char *name, sw_error *error)
{
    const char *path = sw_registry_find_file(content->registry, name, error);
    sw_bytes bytes;
    if (path && content->read &&
        sw_file_read(content->registry->scratch, path, SW_MODEL_MAX_FILE, &bytes, NULL)) {
        note_bytes(content, (reading){name, SW_ITEM_FILE}, bytes.data, bytes.size);
    }
    return path;
}

sw_texts sw_content_list(sw_content *content, sw_arena *arena, const char *folder,
                         const char *ending)
{
    return sw_folders_list(&content->registry->folders, arena, folder, ending);
}

static void hold(sw_content *content, sw_version *version)
{
    if (content->held) {
        char key[sizeof "0x0123456789abcdef"];
        snprintf(key, sizeof key, "%p", (void *)version);
        if (!sw_names_get(content->held, key)) {
            sw_names_set(content->held, key, version);
            sw_version_hold(version, content->arena);
        }
    } else if (content != content->peek && !version->kept) {
        version->kept = true;
        sw_version_hold(version, content->registry->arena);
    }
}

static const void *get_loaded(sw_content *content, sw_item_kind kind, const char *name,
                              sw_error *error)
{
    const sw_item *wanted = sw_registry_request(content->registry, kind, name, error);
    if (!wanted) {
        return NULL;
    }
    if (!wanted->version) {
        sw_error_set(error, "%s", wanted->problem);
        return NULL;
    }
    note(content, (reading){name, kind}, wanted->version->hash);
    hold(content, wanted->version);
    return wanted->version->loaded;
}

const sw_model *sw_content_model(sw_content *content, const char *name, sw_error *error)
{
    if (!name || !sw_folders_has_model_ending(&content->registry->folders, name)) {
        return get_loaded(content, SW_ITEM_MODEL, name, error);
    }
    /* With whatever ending it is named, a model is loaded once. */
    sw_arena *scratch = sw_arena_create(NULL);
    const sw_model *model = sw_folders_check_name(name, error)
                                ? sw_content_model(content, sw_cooked_stem(scratch, name), error)
                                : NULL;
    sw_arena_destroy(scratch);
    return model;
}

void sw_content_check_model(sw_json_check *check, void *value)
{
    sw_error error = {0};
    if (!sw_content_model(sw_json_content(check), *(const char **)value, &error)) {
        sw_json_problem(check, NULL, "%s", error.message);
    }
}

void sw_content_check_model_exists(sw_json_check *check, void *value)
{
    sw_content *content = sw_json_content(check);
    const char *name = *(const char **)value;
    if (!sw_content_exists(content, name)) {
        sw_content_check_model(check, value);
    } else if (content->later) {
        sw_names_set(content->later, name, sw_arena_text(content->arena, name));
    }
}

const sw_image *sw_content_image(sw_content *content, const char *name, sw_error *error)
{
    return get_loaded(content, SW_ITEM_IMAGE, name, error);
}

bool sw_content_read(sw_content *content, sw_arena *arena, const char *name, size_t limit,
                     sw_bytes *out, sw_error *error)
{
    const char *path = sw_registry_find_file(content->registry, name, error);
    if (!path || !sw_file_read(arena, path, limit, out, error)) {
        return false;
    }
    note_bytes(content, (reading){name, SW_ITEM_FILE}, out->data, out->size);
    return true;
}

bool sw_content_read_cooked(sw_content *content, sw_arena *arena, const char *path, size_t limit,
                            sw_bytes *out, sw_error *error)
{
    return sw_cooked_keeps_name(path)
               ? sw_cache_file(&content->registry->cache, arena, path, limit, out, error)
               : sw_file_read(arena, path, limit, out, error);
}

static char *read_text(sw_content *content, sw_arena *arena, const char *name, const char *path,
                       sw_error *error)
{
    char *text = path ? sw_file_read_text(arena, path, SW_JSON_MAX_FILE, error) : NULL;
    if (text) {
        note_bytes(content, (reading){name, SW_ITEM_FILE, .as_text = true}, text, strlen(text));
    }
    return text;
}

char *sw_content_text(sw_content *content, sw_arena *arena, const char *name, sw_error *error)
{
    return read_text(content, arena, name, sw_registry_find_file(content->registry, name, error),
                     error);
}

void *sw_content_load_json(sw_content *content, sw_arena *arena, const char *name,
                           sw_json_desc desc, sw_error *error)
{
    /* A schema's check may ask for more content, so the shared scratch will not do. */
    sw_arena *scratch = sw_arena_create(NULL);
    desc.content = content;
    desc.audit = content->registry->audit;
    desc.path = sw_registry_find_file(content->registry, name, error);
    desc.text = read_text(content, scratch, name, desc.path, error);
    sw_numbers numbers;
    if (content->numbers && desc.text) {
        numbers = *content->numbers;
        numbers.file = sw_arena_text(numbers.arena, name);
        desc.numbers = &numbers;
    }
    void *value = desc.text ? sw_json_load(arena, &desc, error) : NULL;
    sw_arena_destroy(scratch);
    return value;
}

void *sw_content_json(sw_content *content, sw_arena *arena, const char *name,
                      const sw_schema *schema, void *context, sw_error *error)
{
    return sw_content_load_json(content, arena, name,
                                (sw_json_desc){.schema = schema, .context = context}, error);
}

void sw_content_audit(sw_content *content, sw_json_audit *audit)
{
    content->registry->audit = audit;
}

const sw_numbers *sw_content_list_numbers(sw_content *tracker)
{
    sw_numbers numbers = {tracker->arena, sw_names_create(tracker->arena)};
    return tracker->numbers = sw_arena_copy(tracker->arena, &numbers, sizeof numbers);
}

/* The game's own is the last of those that came with the program. */
static const char *cooked_folder(const sw_content *content)
{
    const sw_folders *folders = &content->registry->folders;
    return folders->installed > 0 ? folders->paths[folders->installed - 1] : NULL;
}

bool sw_content_is_built_here(const sw_content *content)
{
    const char *folder = cooked_folder(content);
    return folder && sw_file_stat(sw_stamp_path(content->registry->scratch, folder, "")).exists;
}

const char *sw_content_edit(sw_content *content, const char *name, sw_error *error)
{
    const char *path = sw_content_path(content->peek, name, error);
    const char *folder = cooked_folder(content);
    if (!path || !folder || !sw_starts_with(path, folder) || path[strlen(folder)] != '/') {
        return path;
    }
    sw_stamp stamp = sw_stamp_read(content->registry->arena, folder, path + strlen(folder) + 1);
    if (stamp.count == 0) {
        sw_error_set(error, "%s: was installed; to tune it, start with --content and a copy", path);
        return NULL;
    }
    const char *source = sw_stamp_resolve(content->registry->arena, stamp.sources[0]);
    return sw_content_mount(content, name, source ? source : stamp.sources[0].path, error) ? source
                                                                                           : NULL;
}

static sw_texts list_sources(const sw_content *content, sw_arena *arena, bool own)
{
    sw_texts paths = {0};
    int capacity = 0;
    for (const sw_item *item = content->registry->newest; item; item = item->older) {
        sw_stamp stamp = sw_stamp_parse(arena, item->stamp ? item->stamp : "");
        for (int i = -1; i < stamp.count; i++) {
            const char *path = i < 0 ? item->path : sw_stamp_resolve(arena, stamp.sources[i]);
            if (path &&
                (own || (item->kind == SW_ITEM_MODEL && !sw_names_equal(path, item->path)))) {
                SW_APPEND(arena, paths.items, paths.count, capacity, path);
            }
        }
    }
    return paths;
}

sw_texts sw_content_sources(const sw_content *content, sw_arena *arena)
{
    return list_sources(content, arena, true);
}

sw_texts sw_content_ingredients(const sw_content *content, sw_arena *arena)
{
    return list_sources(content, arena, false);
}

sw_content *sw_content_track(sw_content *content, sw_arena *arena)
{
    sw_content *tracker = SW_NEW(arena, sw_content);
    /* In an arena of its own, what it comes to hold outlasts whatever is made after it. */
    arena = sw_arena_create(arena);
    *tracker = (sw_content){content->registry,      content->peek,          arena,
                            sw_names_create(arena), sw_names_create(arena), sw_names_create(arena)};
    return tracker;
}

sw_content *sw_content_peek(sw_content *content)
{
    return content->peek;
}

uint64_t sw_content_hash(const sw_content *tracker)
{
    return tracker->sum;
}

void sw_content_read_ahead(sw_content *tracker)
{
    for (int i = 0; i < sw_names_count(tracker->later); i++) {
        const char *name = sw_names_value(tracker->later, i);
        const char *settings = sw_arena_format(tracker->arena, "%s.json", name);
        sw_content_model(tracker, name, NULL);
        if (sw_content_exists(tracker, settings)) {
            sw_content_text(tracker, tracker->arena, settings, NULL);
        }
    }
}

const char *sw_content_reading(const sw_content *tracker, int index, uint64_t *hash)
{
    if (index >= sw_names_count(tracker->read)) {
        return NULL;
    }
    const reading *what = sw_names_value(tracker->read, index);
    *hash = what->hash;
    return what->name;
}

bool sw_content_is_outdated(const sw_content *tracker)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_content *fresh = sw_content_track(tracker->peek, scratch);
    for (int i = 0; tracker->read && i < sw_names_count(tracker->read); i++) {
        const reading *what = sw_names_value(tracker->read, i);
        if (what->kind != SW_ITEM_FILE) {
            get_loaded(fresh, what->kind, what->name, NULL);
        } else if (what->as_text) {
            sw_content_text(fresh, scratch, what->name, NULL);
        } else {
            sw_content_path(fresh, what->name, NULL);
        }
    }
    bool outdated = fresh->sum != tracker->sum;
    sw_arena_destroy(scratch);
    return outdated;
}

int sw_content_revision(const sw_content *content)
{
    return content->registry->revision;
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
