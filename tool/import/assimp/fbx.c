/* Assimp 5.2 drops a blend shape that has no normals, which is how Maya writes them, and plays the
 * keys of a mesh's second deformer on the shapes of its first. Nor does it hand over a shape's
 * weight at rest, or a texture's wrap modes. So an FBX file is looked through before Assimp gets
 * it: such shapes are given normals of zero, and such deformers are joined. What makes no sense
 * here is left for Assimp to refuse. */
#include "import/assimp/assimp.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

enum {
    VERSION_AT = 23,
    FIRST_RECORD = 27,
    FIRST_WIDE_VERSION = 7500, /* whose sizes have 64 bits */
    DEEPEST = 32,
    NAME_AT = 9,  /* in an object's values: after its id, which is a letter and 64 bits */
    TEXT_AT = 5,  /* in a text: after a letter and its length */
    CHILD_AT = 8, /* in a connection's values: after "OO" and a letter */
    PARENT_AT = 17
};

static const char normals_key[] = "Normals";
static const char *const wrap_keys[] = {"WrapModeU", "WrapModeV"};

typedef struct insertion {
    size_t at;
    sw_bytes bytes;
} insertion;

typedef struct connection {
    int64_t child, parent;
    size_t at;
} connection;

typedef struct mender {
    source *from;
    sw_bytes file;
    const assimp_facts *facts;
    sw_names *deformers; /* of blend shapes, by id: the int64_t of the one to join */
    connection *connections;
    int connection_count, connection_capacity;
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
    sw_names_set(work->facts->weights, sw_arena_format(arena, "%.*s", (int)length, name),
                 sw_arena_copy(arena, &weight, sizeof weight));
}

static void keep_wraps(const mender *work, const char *name, size_t length,
                       const sw_model_texture *texture)
{
    sw_arena *arena = work->from->arena;
    sw_names_set(work->facts->textures, sw_arena_format(arena, "%.*s", (int)length, name),
                 sw_arena_copy(arena, texture, sizeof *texture));
}

static const char *id_key(const mender *work, int64_t id)
{
    return sw_arena_format(work->from->arena, "%" PRId64, id);
}

static void keep_deformer(const mender *work, int64_t id)
{
    sw_names_set(work->deformers, id_key(work, id),
                 sw_arena_copy(work->from->arena, &id, sizeof id));
}

static void keep_connection(mender *work, connection found)
{
    SW_APPEND(work->from->arena, work->connections, work->connection_count,
              work->connection_capacity, found);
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

static bool starts_with_text(const mender *work, record item, const char *text)
{
    return item.children - item.values >= TEXT_AT + strlen(text) &&
           number_at(work, item.values + 1, sizeof(uint32_t)) == strlen(text) &&
           memcmp(work->file.data + item.values + TEXT_AT, text, strlen(text)) == 0;
}

/* A property's last value is its number, which is 1 to clamp. */
static void read_texture(const mender *work, record object)
{
    sw_model_texture texture = {0};
    record name = {0};
    for (record item = {.end = object.children}; read_record(work, item.end, object.end, &item);) {
        name = is_named(work, item, "RelativeFilename") ? item : name;
        for (record inner = {.end = item.children};
             read_record(work, inner.end, item.end, &inner);) {
            for (int axis = 0; axis < SW_COUNT(wrap_keys); axis++) {
                if (starts_with_text(work, inner, wrap_keys[axis]) &&
                    number_at(work, inner.children - sizeof(int32_t), sizeof(int32_t)) == 1) {
                    texture.wrap[axis] = SW_WRAP_CLAMP;
                }
            }
        }
    }
    if (name.children > name.values + TEXT_AT) {
        keep_wraps(work, (char *)work->file.data + name.values + TEXT_AT,
                   name.children - name.values - TEXT_AT, &texture);
    }
}

static void read_object(mender *work, record item)
{
    if (is_named(work, item, "Texture")) {
        read_texture(work, item);
    } else if (is_kind(work, item, "BlendShape")) {
        keep_deformer(work, (int64_t)number_at(work, item.values + 1, sizeof(int64_t)));
    } else if (starts_with_text(work, item, "OO") &&
               item.children - item.values == PARENT_AT + sizeof(int64_t)) {
        size_t at = item.values + PARENT_AT;
        keep_connection(
            work, (connection){(int64_t)number_at(work, item.values + CHILD_AT, sizeof(int64_t)),
                               (int64_t)number_at(work, at, sizeof(int64_t)), at});
    }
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
        read_object(work, item);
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

static void read_text_textures(const mender *work)
{
    const char *text = (const char *)work->file.data;
    for (const char *at = strstr(text, "Texture: "); at; at = strstr(at + 1, "Texture: ")) {
        const char *name = find_member(at, "RelativeFilename: \"");
        const char *properties = find_member(at, "Properties70:");
        sw_model_texture texture = {0};
        for (int axis = 0; properties && axis < SW_COUNT(wrap_keys); axis++) {
            const char *value = find_member(properties, wrap_keys[axis]);
            const char *comma = value ? memrchr(value, ',', strcspn(value, "\n")) : NULL;
            texture.wrap[axis] =
                comma && number_after(comma + 1) == 1 ? SW_WRAP_CLAMP : SW_WRAP_REPEAT;
        }
        if (name) {
            keep_wraps(work, name, strcspn(name, "\""), &texture);
        }
    }
}

static void read_text_connections(mender *work)
{
    static const char deformer[] = "Deformer: ";
    static const char pair[] = "C: \"OO\",";
    const char *text = (const char *)work->file.data;
    for (const char *at = strstr(text, deformer); at; at = strstr(at + 1, deformer)) {
        if (memmem(at, strcspn(at, "{"), "\"BlendShape\"", strlen("\"BlendShape\""))) {
            keep_deformer(work, strtoll(at + strlen(deformer), NULL, 10));
        }
    }
    for (const char *at = strstr(text, pair); at; at = strstr(at + 1, pair)) {
        char *end = NULL;
        int64_t child = strtoll(at + strlen(pair), &end, 10);
        if (*end == ',') {
            keep_connection(
                work, (connection){child, strtoll(end + 1, NULL, 10), (size_t)(end + 1 - text)});
        }
    }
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

/* In a text, the old parent becomes a comment. */
static void reconnect(mender *work, size_t at, int64_t parent)
{
    if (work->word > 0) {
        memcpy(work->file.data + at, &parent, sizeof parent);
    } else if (work->count == 0 || work->insertions[work->count - 1].at <= at) {
        const char *id = id_key(work, parent);
        memcpy(mempcpy(insert(work, at, strlen(id) + 2), id, strlen(id)), (char[]){'\n', ';'}, 2);
    }
}

/* Hangs all of a mesh's shapes from its first deformer. */
static void join_deformers(mender *work)
{
    sw_names *firsts = sw_names_create(work->from->arena); /* by mesh */
    for (int i = 0; i < work->connection_count; i++) {
        int64_t *joins = sw_names_get(work->deformers, id_key(work, work->connections[i].child));
        const char *mesh = id_key(work, work->connections[i].parent);
        const int64_t *first = sw_names_get(firsts, mesh);
        if (joins && first) {
            *joins = *first;
        } else if (joins) {
            sw_names_set(firsts, mesh, joins);
        }
    }
    for (int i = 0; i < work->connection_count; i++) {
        connection link = work->connections[i];
        const int64_t *joins = sw_names_get(work->deformers, id_key(work, link.parent));
        if (joins && *joins != link.parent) {
            reconnect(work, link.at, *joins);
        }
    }
}

sw_bytes assimp_mend_fbx(source *from, sw_bytes file, const assimp_facts *facts)
{
    mender work = {from, file, facts, sw_names_create(from->arena)};
    if (sw_starts_with((const char *)file.data, "Kaydara FBX Binary")) {
        bool wide = number_at(&work, VERSION_AT, sizeof(uint32_t)) >= FIRST_WIDE_VERSION;
        work.word = wide ? sizeof(uint64_t) : sizeof(uint32_t);
        mend_children(&work, (record){0, FIRST_RECORD, FIRST_RECORD, file.size}, 0);
    } else {
        mend_text(&work);
        read_text_textures(&work);
        read_text_connections(&work);
    }
    join_deformers(&work);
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
