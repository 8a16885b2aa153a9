#include <swarf/save.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include <jansson.h>

#include <swarf/hash.h>
#include <swarf/json.h>

enum {
    KEY_SIZE = 128,
    LOCK_TRIES = 1000,
    LOCK_PAUSE = 2000000, /* nanoseconds */
    MOST_SET_ASIDE = 1000,
    DIGITS = 15 /* the most with which 0.1 is still written as that */
};

#define LARGEST_EXACT 9007199254740992.0

struct sw_save {
    const char *folder, *name, *path;
    int version;
    json_t *root;
    uint64_t seen; /* the hash of the file as last read or written */
};

/* Returns a descriptor that holds the folder's lock until it is closed, or -1. */
static int lock_folder(const char *folder, sw_error *error)
{
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        sw_error_add(error, "%s: %s", folder, strerror(errno));
        return -1;
    }
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        /* Some network file systems have no locks. Writing is still atomic there. */
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            return descriptor;
        }
        nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE}, NULL);
    }
    close(descriptor);
    sw_error_add(error, "%s: another program keeps it locked", folder);
    return -1;
}

static bool set_aside(const sw_save *save, sw_arena *scratch, const char *cause, sw_error *notice)
{
    const char *aside = sw_arena_format(scratch, "%s.damaged", save->path);
    for (int number = 2; number < MOST_SET_ASIDE && sw_file_stat(aside).exists; number++) {
        aside = sw_arena_format(scratch, "%s.damaged%d", save->path, number);
    }
    if (sw_file_stat(aside).exists || rename(save->path, aside) != 0) {
        return sw_error_add(notice, "%s is damaged (%s) and cannot be set aside", save->path,
                            cause);
    }
    sw_error_add(notice, "%s was damaged (%s); it is kept as %s", save->name, cause, aside);
    return true;
}

static uint64_t hash_of(const void *data, size_t size)
{
    sw_hash hash = {1};
    sw_hash_bytes(&hash, data, size);
    return hash.value;
}

static bool adopt(sw_save *save, sw_arena *scratch, sw_bytes bytes, sw_error *notice)
{
    const char *text = sw_file_decode_text(scratch, bytes, save->path, NULL);
    json_error_t fault = {.line = 1, .text = "not text"};
    json_t *root = text ? json_loads(text, 0, &fault) : NULL;
    if (!root) {
        return set_aside(save, scratch,
                         sw_arena_format(scratch, "line %d: %s", fault.line, fault.text), notice);
    }
    const json_t *version = json_object_get(root, "version");
    double number = version ? json_number_value(version) : 1;
    bool sound = json_is_object(root) && number >= 1;
    if (sound && number <= save->version) {
        json_decref(save->root);
        save->root = root;
        save->seen = hash_of(bytes.data, bytes.size);
        return true;
    }
    json_decref(root);
    return sound
               ? sw_error_add(notice, "%s is from a newer version of the game; it is left as it is",
                              save->path)
               : set_aside(save, scratch, "not an object with a version", notice);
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
    return hash_of(bytes.data, bytes.size) == save->seen || adopt(save, scratch, bytes, notice);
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
    save->seen = hash_of(text, size + 1);
    return true;
}

static void release(void *resource)
{
    json_decref(((sw_save *)resource)->root);
}

sw_save *sw_save_open(sw_arena *arena, const sw_save_desc *desc, sw_error *notice)
{
    sw_save *save = SW_NEW(arena, sw_save);
    save->name = sw_arena_text(arena, desc->name);
    save->version = sw_int_or(desc->version, 1);
    save->root = json_object();
    sw_arena_defer(arena, release, save);
    if (!desc->folder) {
        return save;
    }
    save->folder = sw_arena_text(arena, desc->folder);
    save->path = sw_arena_format(arena, "%s/%s", desc->folder, desc->name);
    if (sw_file_stat(save->path).exists) {
        /* Without the lock, a file that another copy has just mended could be set aside. */
        int lock = lock_folder(save->folder, NULL);
        sw_arena *scratch = sw_arena_create(NULL);
        read_back(save, scratch, notice);
        sw_arena_destroy(scratch);
        if (lock >= 0) {
            close(lock);
        }
    }
    return save;
}

bool sw_save_update(sw_save *save, void (*edit)(sw_save *save, void *context), void *context,
                    sw_error *error)
{
    sw_error notice = {0};
    sw_arena *scratch = sw_arena_create(NULL);
    int lock = -1;
    if (!save->folder) {
        sw_error_set(&notice, "there is no home folder");
    } else if (sw_file_make_folder(save->folder, &notice)) {
        lock = lock_folder(save->folder, &notice);
    }
    bool writable = lock >= 0 && read_back(save, scratch, &notice);
    if (json_object_size(save->root) == 0) {
        sw_save_set_number(save, "version", save->version);
    }
    edit(save, context);
    sw_save_set_number(save, "version", save->version);
    if (!writable || !write_out(save, scratch, &notice)) {
        sw_error_prefix(&notice, "%s was not saved", save->name);
    }
    if (lock >= 0) {
        close(lock);
    }
    sw_arena_destroy(scratch);
    return !notice.message[0] || sw_error_set(error, "%s", notice.message);
}

/* Copies the first key of a path. Returns the rest, or NULL if that key was the last. */
static const char *take_key(const char *path, char key[KEY_SIZE])
{
    size_t length = strcspn(path, "/");
    snprintf(key, KEY_SIZE, "%.*s", (int)length, path);
    return path[length] ? path + length + 1 : NULL;
}

static size_t as_index(const char *key)
{
    char *end;
    size_t index = strtoul(key, &end, 10);
    return end == key || *end ? SIZE_MAX : index;
}

static json_t *child(const json_t *parent, const char *key)
{
    return json_is_array(parent) ? json_array_get(parent, as_index(key))
                                 : json_object_get(parent, key);
}

static json_t *find(const sw_save *save, const char *path)
{
    json_t *at = save->root;
    for (const char *rest = path[0] ? path : NULL; rest && at;) {
        char key[KEY_SIZE];
        rest = take_key(rest, key);
        at = child(at, key);
    }
    return at;
}

/* Takes over `value`. */
static void put(json_t *parent, const char *key, json_t *value)
{
    if (json_is_array(parent)) {
        json_array_set_new(parent, as_index(key), value);
    } else {
        json_object_set_new(parent, key, value);
    }
}

static void store(sw_save *save, const char *path, json_t *value)
{
    json_t *parent = save->root;
    char key[KEY_SIZE];
    for (const char *rest = take_key(path, key); rest;) {
        char next[KEY_SIZE];
        rest = take_key(rest, next);
        const json_t *inner = child(parent, key);
        if (!json_is_object(inner) && !(json_is_array(inner) && as_index(next) != SIZE_MAX)) {
            put(parent, key, json_object());
        }
        parent = child(parent, key);
        memcpy(key, next, sizeof key);
    }
    put(parent, key, value);
}

sw_save_kind sw_save_kind_at(const sw_save *save, const char *path)
{
    static const sw_save_kind kinds[] = {
        [JSON_OBJECT] = SW_SAVE_OBJECT,  [JSON_ARRAY] = SW_SAVE_LIST,  [JSON_STRING] = SW_SAVE_TEXT,
        [JSON_INTEGER] = SW_SAVE_NUMBER, [JSON_REAL] = SW_SAVE_NUMBER, [JSON_TRUE] = SW_SAVE_FLAG,
        [JSON_FALSE] = SW_SAVE_FLAG,     [JSON_NULL] = SW_SAVE_ABSENT,
    };
    const json_t *value = find(save, path);
    return value ? kinds[json_typeof(value)] : SW_SAVE_ABSENT;
}

double sw_save_number(const sw_save *save, const char *path, double fallback)
{
    const json_t *value = find(save, path);
    return json_is_number(value)    ? json_number_value(value)
           : json_is_boolean(value) ? json_is_true(value)
                                    : fallback;
}

const char *sw_save_text(const sw_save *save, const char *path, const char *fallback)
{
    const json_t *value = find(save, path);
    return json_is_string(value) ? json_string_value(value) : fallback;
}

int sw_save_count(const sw_save *save, const char *path)
{
    const json_t *value = find(save, path);
    return (int)(json_array_size(value) + json_object_size(value));
}

const char *sw_save_key(const sw_save *save, const char *path, int index)
{
    json_t *object = find(save, path);
    void *at = json_object_iter(object);
    for (int i = 0; i < index && at; i++) {
        at = json_object_iter_next(object, at);
    }
    return json_object_iter_key(at);
}

void sw_save_set_number(sw_save *save, const char *path, double value)
{
    value = isfinite(value) ? value : 0;
    bool whole = value == floor(value) && fabs(value) <= LARGEST_EXACT;
    store(save, path, whole ? json_integer((json_int_t)value) : json_real(value));
}

void sw_save_set_flag(sw_save *save, const char *path, bool value)
{
    store(save, path, json_boolean(value));
}

void sw_save_set_text(sw_save *save, const char *path, const char *text)
{
    store(save, path, json_string(text));
}

void sw_save_insert(sw_save *save, const char *path, int index)
{
    if (!json_is_array(find(save, path))) {
        store(save, path, json_array());
    }
    json_t *list = find(save, path);
    json_array_insert_new(list, (size_t)sw_int_clamp(index, 0, (int)json_array_size(list)),
                          json_object());
}

void sw_save_remove(sw_save *save, const char *path)
{
    json_t *parent = save->root;
    char key[KEY_SIZE];
    for (const char *rest = take_key(path, key); rest; rest = take_key(rest, key)) {
        parent = child(parent, key);
    }
    if (json_is_array(parent)) {
        json_array_remove(parent, as_index(key));
    } else {
        json_object_del(parent, key);
    }
}
