#include "import/source.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/text.h"

static void report(const source *from, const char *kind, const char *format, va_list values)
    __attribute__((format(printf, 3, 0)));

/* A message keeps to one line, whatever the names in it hold. */
static void report(const source *from, const char *kind, const char *format, va_list values)
{
    if (from->lends && kind[0]) {
        return;
    }
    char text[SW_ERROR_SIZE / 2];
    vsnprintf(text, sizeof text, format, values);
    for (char *at = text; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at;
    }
    fprintf(stderr, "%s%s: %s\n", kind, from->path, text);
}

void source_end(const source *from, int status)
{
    const char *stamp = sw_stamp_format(from->arena, &from->stamp);
    bool handed = write(from->stamp_file, stamp, strlen(stamp)) == (ssize_t)strlen(stamp);
    _exit(handed ? status : EXIT_FAILURE);
}

void source_refuse(const source *from, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(from, "", format, values);
    va_end(values);
    source_end(from, SOURCE_REFUSED);
}

void source_warn(const source *from, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(from, "warning: ", format, values);
    va_end(values);
}

void source_warn_of_typo(const source *from, const char *object, const char *property,
                         const char *nearest)
{
    if (nearest && strcmp(property, nearest) != 0) {
        source_warn(from, "object \"%s\": the property \"%s\" does nothing; the nearest is \"%s\"",
                    object, property, nearest);
    }
}

void source_note(const source *from, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(from, SOURCE_HARMLESS "note: ", format, values);
    va_end(values);
}

void source_leave_out(const source *from, const char *format, ...)
{
    char things[SW_ERROR_SIZE / 4];
    SW_FORMAT_INTO(things, format);
    if (!from->lends && !sw_names_get(from->left_out, things)) {
        sw_names_set(from->left_out, things, from->left_out);
        fputs(SOURCE_HARMLESS, stderr);
        source_warn(from, "its %s are left out", things);
    }
}

void source_limit(const source *from, int64_t count, int64_t limit, const char *things)
{
    if (count > limit) {
        source_refuse(from, "has %lld %s; the limit is %lld", (long long)count, things,
                      (long long)limit);
    }
}

sw_bytes source_read(source *from, const char *path)
{
    sw_stamp_add(from->arena, &from->stamp, path);
    sw_bytes bytes = {0};
    sw_error error = {0};
    if (!sw_file_read(from->arena, path, SOURCE_MAX_FILE, &bytes, &error)) {
        size_t named = strcmp(path, from->path) == 0 ? strlen(path) + strlen(": ") : 0;
        source_refuse(from, "%s", error.message + (named < strlen(error.message) ? named : 0));
    }
    return bytes;
}

static const char *find_in_usual_folders(source *from, const char *name)
{
    const char *media = sw_arena_format(from->arena, "%s.fbm",
                                        sw_cooked_stem(from->arena, sw_file_name(from->path)));
    const char *usual[] = {"textures", "texture",     "images", "materials",
                           media,      "../textures", ".."};
    for (int i = 0; i < SW_COUNT(usual); i++) {
        const char *path = sw_stamp_find(from->arena, &from->stamp, from->folder,
                                         sw_arena_format(from->arena, "%s/%s", usual[i], name));
        if (path) {
            return path;
        }
    }
    return NULL;
}

const char *source_find(source *from, const char *reference)
{
    char *relative = sw_arena_text(from->arena, reference);
    for (char *at = relative; *at; at++) {
        *at = *at == '\\' || *at == '\n' ? '/' : *at;
    }
    const char *path = NULL;
    /* "C:/art/skins/red.png" is tried whole, then as "art/skins/red.png", and so on. */
    for (const char *tail = relative; tail && !path; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        path = sw_stamp_find(from->arena, &from->stamp, from->folder, tail);
    }
    if (!path && relative[0] == '/') {
        path = sw_stamp_find(from->arena, &from->stamp, "", relative + 1);
    }
    return path ? path : find_in_usual_folders(from, sw_file_name(relative));
}

void source_check_matrix(const source *from, sw_mat4 matrix, const char *node)
{
    for (int i = 0; i < 16; i++) {
        if (!(fabsf(matrix.raw[i / 4][i % 4]) <= SW_MODEL_MAX_NUMBER)) {
            source_refuse(from, "node \"%s\" has a transform that is not finite or is too large",
                          node);
        }
    }
}

int source_add_node(source *from, const source_node *node)
{
    source_limit(from, from->node_count + 1, SOURCE_MAX_NODES, "or more nodes");
    from->nodes = sw_arena_grow(from->arena, from->nodes, from->node_count, &from->node_capacity,
                                sizeof *node);
    source_node *added = &from->nodes[from->node_count];
    *added = *node;
    const source_node *parent = node->parent >= 0 ? &from->nodes[node->parent] : NULL;
    added->depth = parent ? parent->depth + 1 : 1;
    added->world = parent ? glms_mat4_mul(parent->world, node->matrix) : node->matrix;
    if (added->depth > SOURCE_MAX_DEPTH) {
        source_refuse(from, "nests its nodes more than %d deep, which is the limit, at \"%s\"",
                      SOURCE_MAX_DEPTH, node->name);
    }
    source_check_matrix(from, added->world, node->name);
    return from->node_count++;
}

void source_add_morph(source *from, source_node *node, const char *name, float weight)
{
    source_limit(from, from->morph_count + 1, SW_MODEL_MAX_ITEMS, "or more morph targets");
    node->first_morph = from->morph_count - node->morph_count++;
    name = name[0] ? sw_arena_text(from->arena, name)
                   : sw_arena_format(from->arena, "morph%d", from->morph_count);
    SW_APPEND(from->arena, from->morphs, from->morph_count, from->morph_capacity,
              (sw_model_morph){name, weight});
}

sw_mat4 source_use_matrix(const source_use *use, sw_mat4 node)
{
    return use->instance ? glms_mat4_mul(node, *use->instance) : node;
}

sw_property source_number(source *from, const char *name, double number)
{
    return (sw_property){.name = sw_arena_text(from->arena, name),
                         .type = SW_PROPERTY_NUMBER,
                         .text = sw_arena_format(from->arena, "%.15g", number),
                         .number = number};
}

sw_property source_text(source *from, const char *name, const char *text)
{
    return (sw_property){.name = sw_arena_text(from->arena, name),
                         .type = SW_PROPERTY_TEXT,
                         .text = sw_arena_text(from->arena, text)};
}

sw_property source_vector(source *from, const char *name, sw_vec3 vector)
{
    return (sw_property){
        .name = sw_arena_text(from->arena, name),
        .type = SW_PROPERTY_VECTOR,
        .text = sw_arena_format(from->arena, "%.7g %.7g %.7g", vector.x, vector.y, vector.z),
        .vector = vector};
}

void source_set_property(source *from, sw_properties *all, sw_property property)
{
    sw_property *items = SW_ARRAY(from->arena, sw_property, all->count + 1);
    int count = 0;
    for (int i = 0; i < all->count; i++) {
        if (strcmp(all->items[i].name, property.name) != 0) {
            items[count++] = all->items[i];
        }
    }
    items[count++] = property;
    *all = (sw_properties){items, count};
}
