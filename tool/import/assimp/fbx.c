/* Assimp 5.2 drops a blend shape that has no normals, which is how Maya writes them, and does not
 * hand over a shape's weight at rest. So an FBX file is looked through before Assimp gets it, and
 * such shapes are given normals of zero. What makes no sense here is left for Assimp to refuse. */
#include "import/assimp/assimp.h"

#include <string.h>

#include "core/text.h"

enum {
    VERSION_AT = 23,
    FIRST_RECORD = 27,
    FIRST_WIDE_VERSION = 7500, /* whose sizes have 64 bits */
    DEEPEST = 32,
    NAME_AT = 9 /* in an object's values: after its id, which is a letter and 64 bits */
};

static const char normals_key[] = "Normals";

typedef struct insertion {
    size_t at;
    sw_bytes bytes;
} insertion;

typedef struct mender {
    source *from;
    sw_bytes file;
    sw_names *weights;
    size_t word; /* bytes in each of a record's three sizes */
    insertion *insertions;
    int count, capacity;
    size_t growth;
} mender;

/* A binary file is a tree of these. */
typedef struct record {
    size_t start, values, children, end;
} record;

static uint8_t *insert(mender *work, size_t at, size_t size)
{
    work->growth += size;
    source_limit(work->from, (int64_t)work->growth, SOURCE_MAX_FILE,
                 "or more bytes of blend shapes");
    insertion added = {at, {SW_ARRAY(work->from->arena, uint8_t, size), size}};
    SW_APPEND(work->from->arena, work->insertions, work->count, work->capacity, added);
    return added.bytes.data;
}

static void keep_weight(const mender *work, const char *name, size_t length, double percent)
{
    sw_arena *arena = work->from->arena;
    float weight = fabs(percent) <= SW_MODEL_MAX_NUMBER ? (float)percent / 100 : 0;
    sw_names_set(work->weights, sw_arena_format(arena, "%.*s", (int)length, name),
                 sw_arena_copy(arena, &weight, sizeof weight));
}

static size_t number_at(const mender *work, size_t at, size_t size)
{
    size_t number = 0;
    if (at + size <= work->file.size) {
        memcpy(&number, work->file.data + at, size);
    }
    return number;
}

/* Returns false at the end of a list. */
static bool read_record(const mender *work, size_t at, size_t limit, record *out)
{
    size_t name = at + 3 * work->word + 1;
    size_t values = name + number_at(work, name - 1, 1);
    size_t size = number_at(work, at + 2 * work->word, work->word);
    *out = (record){at, values, values + size, number_at(work, at, work->word)};
    return size <= limit && out->children <= out->end && out->end <= limit;
}

static bool is_named(const mender *work, record item, const char *name)
{
    return item.values - item.start == 3 * work->word + 1 + strlen(name) &&
           memcmp(work->file.data + item.values - strlen(name), name, strlen(name)) == 0;
}

/* An object's last value is its kind. */
static bool is_kind(const mender *work, record item, const char *kind)
{
    size_t length = strlen(kind);
    return item.children - item.values > NAME_AT + sizeof(uint32_t) + length &&
           number_at(work, item.children - length - sizeof(uint32_t), sizeof(uint32_t)) == length &&
           memcmp(work->file.data + item.children - length, kind, length) == 0;
}

/* An array of floats is a letter, their count, a zero for no compression, and their size. */
static void insert_normals(mender *work, size_t at, size_t count)
{
    const uint32_t array[] = {(uint32_t)count, 0, (uint32_t)(count * sizeof(float))};
    size_t values = 1 + sizeof array + count * sizeof(float);
    uint8_t *out = insert(work, at, 3 * work->word + 1 + strlen(normals_key) + values);
    const size_t sizes[] = {at + work->growth, 1, values};
    for (int i = 0; i < SW_COUNT(sizes); i++) {
        out = mempcpy(out, &sizes[i], work->word);
    }
    *out++ = (uint8_t)strlen(normals_key);
    out = mempcpy(out, normals_key, strlen(normals_key));
    *out++ = 'f';
    memcpy(out, array, sizeof array);
}

/* Each record says where in the file it ends, so those after an insertion are moved on. */
static void mend_children(mender *work, record parent, int depth)
{
    bool lacks_normals = is_kind(work, parent, "Shape");
    size_t count = 0;
    record item = {.end = parent.children};
    while (depth < DEEPEST && read_record(work, item.end, parent.end, &item)) {
        const uint8_t *values = work->file.data + item.values;
        lacks_normals &= !is_named(work, item, normals_key);
        if (is_named(work, item, "Vertices")) {
            count = number_at(work, item.values + 1, sizeof(uint32_t));
        } else if (is_named(work, item, "DeformPercent") &&
                   is_kind(work, parent, "BlendShapeChannel") &&
                   item.children - item.values == 1 + sizeof(double)) {
            double percent = 0;
            memcpy(&percent, values + 1, sizeof percent);
            const char *name =
                (char *)work->file.data + parent.values + NAME_AT + 1 + sizeof(uint32_t);
            keep_weight(work, name, strlen(name), percent);
        }
        mend_children(work, item, depth + 1);
        memcpy(work->file.data + item.start, &(size_t){item.end + work->growth}, work->word);
    }
    if (lacks_normals && count > 0) {
        insert_normals(work, item.start, count);
    }
}

/* Returns the text that follows `key` in the block which opens after `object`, or NULL. */
static const char *find_member(const char *object, const char *key)
{
    int depth = 0;
    for (const char *at = strchr(object, '{'); at && *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth == 0) {
            break;
        }
        if (depth == 1 && *at == key[0] && strncmp(at, key, strlen(key)) == 0) {
            return at + strlen(key);
        }
    }
    return NULL;
}

static double number_after(const char *text)
{
    double number = 0;
    return text && sw_options_number(text + strspn(text, " *"), &number) ? number : 0;
}

static void mend_text(mender *work)
{
    static const char shape[] = "\"Shape\" {";
    static const char channel[] = "\"SubDeformer::";
    const char *text = (const char *)work->file.data;
    for (const char *at = strstr(text, channel); at; at = strstr(at, channel)) {
        at += strlen(channel);
        const char *percent = find_member(at, "DeformPercent:");
        if (percent) {
            keep_weight(work, at, strcspn(at, "\""), number_after(percent));
        }
    }
    for (const char *at = strstr(text, shape); at; at = strstr(at + 1, shape)) {
        double count = number_after(find_member(at, "Vertices:"));
        if (count >= 1 && count <= SOURCE_MAX_FILE && !find_member(at, normals_key)) {
            const char *head =
                sw_arena_format(work->from->arena, "\n%s: *%.0f {\na: ", normals_key, count);
            size_t size = strlen(head) + 2 * (size_t)count + 1;
            uint8_t *out = insert(work, (size_t)(strchr(at, '{') + 1 - text), size);
            out = mempcpy(out, head, strlen(head));
            for (int left = (int)count; left > 0; left--) {
                out = mempcpy(out, left > 1 ? "0," : "0}", 2);
            }
            *out = '\n';
        }
    }
}

sw_bytes assimp_mend_fbx(source *from, sw_bytes file, sw_names *weights)
{
    mender work = {from, file, weights};
    if (sw_starts_with((const char *)file.data, "Kaydara FBX Binary")) {
        bool wide = number_at(&work, VERSION_AT, sizeof(uint32_t)) >= FIRST_WIDE_VERSION;
        work.word = wide ? sizeof(uint64_t) : sizeof(uint32_t);
        mend_children(&work, (record){0, FIRST_RECORD, FIRST_RECORD, file.size}, 0);
    } else {
        mend_text(&work);
    }
    if (work.count == 0) {
        return file;
    }
    sw_bytes mended = {SW_ARRAY(from->arena, uint8_t, file.size + work.growth + 1),
                       file.size + work.growth};
    uint8_t *out = mended.data;
    size_t done = 0;
    for (int i = 0; i < work.count; done = work.insertions[i++].at) {
        out = mempcpy(out, file.data + done, work.insertions[i].at - done);
        out = mempcpy(out, work.insertions[i].bytes.data, work.insertions[i].bytes.size);
    }
    memcpy(out, file.data + done, file.size - done);
    return mended;
}
