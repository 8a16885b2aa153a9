/* A document's file: reading it, and replacing it under a lock. */
#include "core/save/document.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <swarf/hash.h>
#include <swarf/json.h>

#include "core/output.h"
#include "core/text.h"
#include "os/os.h"

#define LOCK_PAUSE 0.002

enum {
    LOCK_TRIES = 1000,
    PATIENT_LOCK_TRIES = 10 * LOCK_TRIES,
    MOST_SET_ASIDE = 1000,
    DIGITS = 15 /* the most with which 0.1 is still written as that */
};

/* Not part of a document, since the engine does not know which ones a game has opened. */
static _Thread_local bool suspended;

bool sw_save_suspend(bool wanted)
{
    bool earlier = suspended;
    suspended |= wanted;
    return earlier;
}

void sw_save_resume(bool earlier)
{
    suspended = earlier;
}

bool sw_save_is_suspended(void)
{
    return suspended;
}

static intptr_t lock_folder(const sw_save *save, sw_error *error)
{
    const char *folder = save->desc.folder;
    for (int tries = 0; tries < (save->patient ? PATIENT_LOCK_TRIES : LOCK_TRIES); tries++) {
        intptr_t lock = sw_os_lock(folder);
        if (lock != SW_OS_NO_LOCK) {
            return lock;
        }
        if (errno != EAGAIN) {
            sw_error_add(error, "%s: %s", folder, strerror(errno));
            return SW_OS_NO_LOCK;
        }
        sw_os_sleep(LOCK_PAUSE);
    }
    sw_error_add(error, "%s: another program keeps it locked", folder);
    return SW_OS_NO_LOCK;
}

static bool set_aside(const sw_save *save, sw_arena *scratch, const char *cause, sw_error *notice)
{
    if (sw_save_is_suspended()) {
        return sw_error_add(notice, "%s is damaged (%s)", save->path, cause);
    }
    const char *aside = sw_arena_format(scratch, "%s.damaged", save->path);
    for (int number = 2; number < MOST_SET_ASIDE && sw_file_stat(aside).exists; number++) {
        aside = sw_arena_format(scratch, "%s.damaged%d", save->path, number);
    }
    if (sw_file_stat(aside).exists || rename(save->path, aside) != 0) {
        return sw_error_add(notice, "%s is damaged (%s) and cannot be set aside", save->path,
                            cause);
    }
    sw_error_add(notice, "%s was damaged (%s); it is kept as %s", save->desc.name, cause, aside);
    return true;
}

/* Takes over `root`, unless it is of a newer version. */
static bool take_root(sw_save *save, json_t *root, sw_error *notice)
{
    if (json_number_value(json_object_get(root, "version")) > save->desc.version) {
        json_decref(root);
        return sw_error_add(notice, "%s is from a newer version of the game; it is left as it is",
                            save->path);
    }
    json_decref(save->root);
    save->root = root;
    return true;
}

static bool adopt(sw_save *save, sw_arena *scratch, const char *text, sw_error *notice)
{
    json_error_t fault = {.line = 1, .column = 1, .text = "not text"};
    json_t *root = text ? json_loads(text, 0, &fault) : NULL;
    if (!root) {
        const char *cause = sw_arena_format(scratch, "line %d, column %d: %s", fault.line,
                                            fault.column, fault.text);
        return set_aside(save, scratch, cause, notice);
    }
    const json_t *version = json_object_get(root, "version");
    if (!json_is_object(root) || (version && json_number_value(version) < 1)) {
        json_decref(root);
        return set_aside(save, scratch, "not an object with a version", notice);
    }
    return take_root(save, root, notice);
}

/* A file with a mistake is its owner's to mend. Until then, what can be read of it is used. */
static bool adopt_by_hand(sw_save *save, sw_arena *scratch, const char *text, sw_error *notice)
{
    static const sw_schema any_object = {.size = 1, .version = INT32_MAX, .open = true};
    json_t *salvaged = sw_save_salvage(save, text);
    sw_error mistake = {0};
    if (sw_json_load(scratch, &(sw_json_desc){save->path, text, &any_object}, &mistake)) {
        json_decref(salvaged);
        return adopt(save, scratch, text, notice);
    }
    if (json_object_size(save->root) == 0) {
        take_root(save, salvaged, notice);
    } else {
        json_decref(salvaged);
    }
    return sw_error_add(notice, "%s\nUntil that is mended, the file is left as it is.",
                        mistake.message);
}

/* Takes in the file if it has changed. Returns whether it may be replaced. */
static bool read_back(sw_save *save, sw_arena *scratch, sw_error *notice)
{
    sw_file_info info = sw_file_stat(save->path);
    if (!info.exists) {
        return true;
    }
    if (info.size > SW_JSON_MAX_FILE) {
        return set_aside(save, scratch, "too large", notice);
    }
    sw_bytes bytes;
    sw_error problem = {0};
    if (!sw_file_read(scratch, save->path, SW_JSON_MAX_FILE, &bytes, &problem)) {
        return sw_error_add(notice, "%s", problem.message);
    }
    uint64_t hash = sw_hash_of(bytes.data, bytes.size);
    if (hash == save->seen) {
        return true;
    }
    const char *text = sw_file_decode_text(scratch, bytes, save->path, NULL);
    bool mendable = save->desc.by_hand && text && text[strspn(text, " \t\n")];
    bool replaceable = (mendable ? adopt_by_hand : adopt)(save, scratch, text, notice);
    save->seen = replaceable ? hash : 0;
    return replaceable;
}

static bool write_out(sw_save *save, sw_arena *scratch, sw_error *error)
{
    size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS);
    size_t size = json_dumpb(save->root, NULL, 0, flags);
    char *text = SW_ARRAY(scratch, char, size + 1);
    json_dumpb(save->root, text, size, flags);
    text[size] = '\n';
    sw_error problem = {0};
    if (!sw_file_write(save->path, text, size + 1, &problem)) {
        return sw_error_add(error, "%s", problem.message);
    }
    save->seen = sw_hash_of(text, size + 1);
    return true;
}

static void release(void *resource)
{
    sw_save *save = resource;
    sw_error error = {0};
    if (!sw_save_wait(save, &error)) {
        sw_error_warn("%s", error.message);
    }
    json_decref(save->root);
}

sw_save *sw_save_open(sw_arena *arena, const sw_save_desc *desc, sw_error *notice)
{
    sw_save *save = SW_NEW(arena, sw_save);
    save->arena = sw_arena_create(arena);
    save->desc = *desc;
    save->desc.name = sw_arena_text(arena, desc->name);
    save->desc.version = sw_int_or(desc->version, 1);
    save->positions = sw_names_create(save->arena);
    save->root = json_object();
    sw_arena_defer(arena, release, save);
    if (!desc->folder) {
        return save;
    }
    save->desc.folder = sw_arena_text(arena, desc->folder);
    save->path = sw_arena_format(arena, "%s/%s", desc->folder, desc->name);
    if (sw_file_stat(save->path).exists) {
        /* Without the lock, a file that another copy has just mended could be set aside. */
        intptr_t lock = lock_folder(save, NULL);
        sw_arena *scratch = sw_arena_create(NULL);
        read_back(save, scratch, notice);
        sw_arena_destroy(scratch);
        sw_os_unlock(lock);
    }
    return save;
}

void sw_save_apply(sw_save *save, sw_save_edit *edit, void *context)
{
    if (json_object_size(save->root) == 0) {
        sw_save_set_number(save, "version", save->desc.version);
    }
    edit(save, context);
    sw_save_set_number(save, "version", save->desc.version);
}

bool sw_save_commit(sw_save *save, sw_save_edit *edit, void *context, sw_error *error)
{
    sw_error notice = {0};
    sw_arena *scratch = sw_arena_create(NULL);
    intptr_t lock = SW_OS_NO_LOCK;
    if (!save->desc.folder) {
        sw_error_set(&notice, "there is no home folder");
    } else if (sw_file_make_folder(save->desc.folder, &notice)) {
        lock = lock_folder(save, &notice);
    }
    bool writable = lock != SW_OS_NO_LOCK && read_back(save, scratch, &notice);
    sw_save_apply(save, edit, context);
    if (!writable || !write_out(save, scratch, &notice)) {
        sw_error_prefix(&notice, "%s was not saved", save->desc.name);
    }
    sw_os_unlock(lock);
    sw_arena_destroy(scratch);
    return !notice.message[0] || sw_error_set(error, "%s", notice.message);
}

bool sw_save_update(sw_save *save, sw_save_edit *edit, void *context, sw_error *error)
{
    if (sw_save_is_suspended()) {
        return true;
    }
    bool earlier = sw_save_wait(save, error);
    return sw_save_commit(save, edit, context, error) && earlier;
}

const char *sw_save_where(const sw_save *save, const char *path)
{
    const char *position = sw_names_get(save->positions, path);
    return position ? position : save->desc.name;
}
