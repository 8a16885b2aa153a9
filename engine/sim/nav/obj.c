/* Navmeshes as OBJ files. Assimp would triangulate them, and so make faces of no area. */
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "sim/nav/mesh.h"

#define BLANKS " \t\v\f"

enum {
    LONGEST_QUOTE = 40,
    LONGEST_VERTEX = 64, /* as written: a line, and an index with its space */
    LONGEST_INDEX = 12
};

typedef struct reader {
    sw_arena *arena;
    sw_error *error;
    const char *at;
    int line;
    sw_model_navmesh *out;
    int point_capacity, corner_capacity, polygon_capacity;
    uint32_t highest; /* a face may name a vertex that comes later */
    int highest_line;
} reader;

/* Moves to the next word of the statement and returns its length, or zero at the end. */
static int next_word(reader *in)
{
    in->at += strspn(in->at, BLANKS);
    while (in->at[0] == '\\' && in->at[1] == '\n') {
        in->line++;
        in->at += 2 + strspn(in->at + 2, BLANKS);
    }
    size_t length = strcspn(in->at, BLANKS "\r\n#");
    return (int)length - (length > 1 && in->at[length - 1] == '\\' && in->at[length] == '\n');
}

static bool refuse_word(const reader *in, int length, const char *problem)
{
    return sw_error_set(in->error, "\"%.*s\" %s", sw_int_min(length, LONGEST_QUOTE), in->at,
                        problem);
}

static bool read_vertex(reader *in)
{
    sw_model_navmesh *out = in->out;
    sw_vec3 point;
    for (int axis = 0; axis < 3; axis++) {
        int length = next_word(in);
        double value = 0;
        if (length == 0) {
            return sw_error_set(in->error, "a vertex needs three numbers, and this has %d", axis);
        }
        if (sw_options_number(in->at, &value) != in->at + length) {
            return refuse_word(in, length, "is not a number such as -1.5");
        }
        if (fabs(value) > SW_NAV_MAX_EXTENT) {
            return sw_error_set(in->error, "%g is over the limit of %d m from the origin", value,
                                SW_NAV_MAX_EXTENT);
        }
        point.raw[axis] = (float)value;
        in->at += length;
    }
    if (out->point_count == SW_NAV_MAX_CORNERS) {
        return sw_error_set(in->error, "over the limit of %d vertices", SW_NAV_MAX_CORNERS);
    }
    SW_APPEND(in->arena, out->points, out->point_count, in->point_capacity, point);
    return true;
}

static bool read_corner(reader *in, int length)
{
    sw_model_navmesh *out = in->out;
    char *end = NULL;
    long long number = strtoll(in->at, &end, 10);
    if (end == in->at || (end != in->at + length && *end != '/')) {
        return refuse_word(in, length, "is not the number of a vertex");
    }
    number += number < 0 ? out->point_count + 1 : 0;
    if (number < 1 || number > SW_NAV_MAX_CORNERS) {
        return refuse_word(in, length, "names no vertex; they count from 1, or back from -1");
    }
    if (out->corner_count == SW_NAV_MAX_CORNERS) {
        return sw_error_set(in->error, "over the limit of %d corners", SW_NAV_MAX_CORNERS);
    }
    if (number > in->highest) {
        in->highest = (uint32_t)number;
        in->highest_line = in->line;
    }
    SW_APPEND(in->arena, out->corners, out->corner_count, in->corner_capacity,
              (uint32_t)number - 1);
    in->at += length;
    return true;
}

static bool read_face(reader *in)
{
    sw_model_navmesh *out = in->out;
    int size = 0;
    for (int length = next_word(in); length > 0; length = next_word(in), size++) {
        if (!read_corner(in, length)) {
            return false;
        }
    }
    if (size < 3 || size > SW_NAV_MAX_FACE) {
        return sw_error_set(in->error, "a face needs 3 to %d corners, and this has %d",
                            SW_NAV_MAX_FACE, size);
    }
    SW_APPEND(in->arena, out->polygon_sizes, out->polygon_count, in->polygon_capacity,
              (uint32_t)size);
    return true;
}

static bool read_statement(reader *in)
{
    /* Files that were joined end to end have byte order marks in the middle. */
    static const char mark[] = "\xEF\xBB\xBF";
    in->at += strncmp(in->at, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    if (next_word(in) != 1) {
        return true;
    }
    char keyword = *in->at++;
    if (keyword == 'v' || keyword == 'V') {
        return read_vertex(in);
    }
    return keyword == 'f' || keyword == 'F' ? read_face(in) : true;
}

bool sw_nav_parse(sw_arena *arena, const char *text, const char *label, sw_model_navmesh *out,
                  sw_error *error)
{
    *out = (sw_model_navmesh){0};
    reader in = {.arena = arena, .error = error, .at = text, .line = 1, .out = out};
    for (; *in.at; in.line++) {
        if (!read_statement(&in)) {
            return sw_error_prefix(error, "%s:%d", label, in.line);
        }
        in.at += strcspn(in.at, "\n");
        in.at += *in.at == '\n';
    }
    if (in.highest > (uint32_t)out->point_count) {
        return sw_error_set(error, "%s:%d: there is no vertex %u; the file has %d", label,
                            in.highest_line, in.highest, out->point_count);
    }
    if (out->polygon_count == 0) {
        return sw_error_set(error, "%s: no faces; expected an OBJ file with \"f\" lines", label);
    }
    return true;
}

sw_nav *sw_nav_load(sw_arena *arena, const char *path, const sw_nav_desc *desc, sw_error *error)
{
    sw_nav_desc full = sw_nav_complete(desc, path);
    sw_arena *scratch = sw_arena_create(NULL);
    const char *text = sw_file_read_text(scratch, path, SW_NAV_MAX_FILE, error);
    sw_model_navmesh polygons;
    sw_nav *nav = NULL;
    if (text && sw_nav_parse(scratch, text, path, &polygons, error)) {
        nav = sw_nav_create(arena, &polygons, &full, error);
    }
    sw_arena_destroy(scratch);
    return nav;
}

bool sw_nav_save(const sw_nav *nav, const char *path, sw_error *error)
{
    static const char header[] = "# Swarf navmesh, version 1: metres, +Y up\no navmesh\n";
    sw_arena *scratch = sw_arena_create(NULL);
    sw_decimal_use_point(scratch);
    sw_model_navmesh mesh = sw_nav_polygons(nav, scratch);
    size_t capacity = sizeof header + (size_t)mesh.point_count * LONGEST_VERTEX +
                      (size_t)mesh.corner_count * LONGEST_INDEX;
    char *text = SW_ARRAY(scratch, char, capacity);
    size_t size = (size_t)snprintf(text, capacity, "%s", header);
    for (const sw_vec3 *point = mesh.points; point < mesh.points + mesh.point_count; point++) {
        size += (size_t)snprintf(text + size, capacity - size, "v %.9g %.9g %.9g\n", point->x,
                                 point->y, point->z);
    }
    const uint32_t *corner = mesh.corners;
    for (int i = 0; i < mesh.polygon_count; i++) {
        text[size++] = 'f';
        for (uint32_t j = 0; j < mesh.polygon_sizes[i]; j++) {
            size += (size_t)snprintf(text + size, capacity - size, " %u", *corner++ + 1);
        }
        text[size++] = '\n';
    }
    bool written = sw_file_write(path, text, size, error);
    sw_arena_destroy(scratch);
    return written;
}
