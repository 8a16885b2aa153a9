/* A material's file: its format, and the shader text that is made from it. */
#include "view/render/material.h"

#include <ctype.h>

#include "asset/content/audit.h"
#include "core/text.h"
#include "view/devices.h"
#include "view/gfx/source.h"

enum {
    LONGEST_NAME = 32
};

static const char *const comforts[] = {"none", "flash", "shake", NULL};

static void check_exists(sw_json_check *check, void *value)
{
    sw_error error = {0};
    if (!sw_content_path(sw_json_content(check), *(const char **)value, &error)) {
        sw_json_problem(check, NULL, "%s", error.message);
    }
}

static void check_name(sw_json_check *check, void *value)
{
    const char *name = *(const char **)value;
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    if (name[length] || !isalpha((unsigned char)name[0]) || length > LONGEST_NAME) {
        sw_json_problem(check, NULL,
                        "is a name in a shader: a letter, then up to %d letters, digits or _",
                        LONGEST_NAME - 1);
    }
}

static void check_parameter(sw_json_check *check, void *value)
{
    sw_material_parameter *parameter = value;
    check_name(check, value);
    if ((parameter->value.count > 0) == (parameter->color != NULL)) {
        sw_json_problem(check, NULL, "give it either a \"value\" or a \"color\"");
    }
    if (!strcmp(parameter->name, "time") || !strcmp(parameter->name, "origin")) {
        sw_json_problem(check, NULL, "every material has this parameter already; rename it");
    }
    parameter->count = parameter->color ? 4 : parameter->value.count;
}

static void set_parameter(const sw_material_parameter *parameter, const float *given,
                          float *numbers)
{
    sw_vec4 value = {0};
    memcpy(value.raw, given, (size_t)parameter->count * sizeof(float));
    if (parameter->color) {
        value = glms_vec4(sw_color_linear((sw_color){value.x, value.y, value.z}), value.w);
    }
    memcpy(numbers + parameter->first, value.raw, (size_t)parameter->count * sizeof(float));
}

static void check_material(sw_json_check *check, void *value)
{
    sw_material_file *file = value;
    if ((file->surface || file->vertex) == (file->screen != NULL)) {
        sw_json_problem(check, NULL, "name a \"surface\" or a \"vertex\", or else a \"screen\"");
    }
    if (file->screen && file->replaces.count > 0) {
        sw_json_problem(check, "replaces", "a screen effect cannot be put on a model");
    }
    if (!file->screen && (file->comfort || file->least_quality)) {
        sw_json_problem(check, file->comfort ? "comfort" : "least_quality",
                        "only a screen effect has this");
    }
    if (file->models.count > 0 && file->replaces.count == 0) {
        sw_json_problem(check, "models", "say which of their materials it \"replaces\"");
    }
    int count = 0;
    for (int i = 0; i < file->parameters.count; i++) {
        sw_material_parameter *each = &file->parameters.items[i];
        each->first = count;
        count += each->count;
        if (count > SW_MATERIAL_NUMBERS) {
            sw_json_problem(check, "parameters", "may hold %d numbers, and a colour takes 4",
                            SW_MATERIAL_NUMBERS);
            return;
        }
        sw_color color = each->color ? *each->color : (sw_color){0};
        const float channels[] = {color.r, color.g, color.b, color.a};
        set_parameter(each, each->color ? channels : each->value.items, file->numbers);
    }
    file->rows = sw_int_max((count + 3) / 4, 1);
}

SW_CHECKED_SCHEMA(texture_schema, sw_material_texture, check_name,
                  SW_FIELD(sw_material_texture, image, SW_TEXT, .required = true,
                           .check = check_exists),
                  SW_FIELD(sw_material_texture, nearest, SW_BOOL),
                  SW_FIELD(sw_material_texture, clamp, SW_BOOL));

SW_CHECKED_SCHEMA(parameter_schema, sw_material_parameter, check_parameter,
                  SW_FIELD(sw_material_parameter, value, SW_FLOAT, SW_LIST, .max_count = 4),
                  SW_FIELD(sw_material_parameter, color, SW_COLOR, SW_OPTIONAL));

static const sw_field material_fields[] = {
    SW_FIELD(sw_material_file, surface, SW_TEXT, .check = check_exists),
    SW_FIELD(sw_material_file, vertex, SW_TEXT, .check = check_exists),
    SW_FIELD(sw_material_file, screen, SW_TEXT, .check = check_exists),
    SW_FIELD(sw_material_file, textures, SW_OBJECT, SW_TABLE, .schema = &texture_schema,
             .max_count = SW_MATERIAL_TEXTURES),
    SW_FIELD(sw_material_file, parameters, SW_OBJECT, SW_TABLE, .schema = &parameter_schema),
    SW_FIELD(sw_material_file, replaces, SW_TEXT, SW_LIST),
    SW_FIELD(sw_material_file, models, SW_TEXT, SW_LIST, .refers = SW_REFERS_MODEL),
    SW_FIELD(sw_material_file, blend, SW_BOOL),
    SW_FIELD(sw_material_file, double_sided, SW_BOOL),
    SW_FIELD(sw_material_file, reach, SW_FLOAT, .max = 1000),
    SW_FIELD(sw_material_file, comfort, SW_CHOICE, .choices = comforts),
    SW_FIELD(sw_material_file, least_quality, SW_CHOICE, .choices = sw_quality_names),
};
const sw_schema sw_material_schema = {SW_FIELDS(sw_material_file, material_fields),
                                      .check = check_material};

void sw_material_numbers(const sw_material *material, const sw_actor_value *values, int count,
                         float *numbers)
{
    const sw_material_file *file = material->file;
    memcpy(numbers, file->numbers, (size_t)file->rows * sizeof(sw_vec4));
    for (int i = 0; i < file->parameters.count; i++) {
        const sw_material_parameter *parameter = &file->parameters.items[i];
        int given = sw_actor_value_find(values, count, SW_VALUE_PARAMETER, parameter->name);
        if (given < count) {
            set_parameter(parameter, values[given].numbers, numbers);
        }
    }
}

/* Blender calls a copy of "Pond" "Pond.001". */
static bool is_called(const char *name, const char *wanted)
{
    if (!sw_starts_with(name, wanted)) {
        return false;
    }
    const char *rest = name + strlen(wanted);
    return !rest[0] || (rest[0] == '.' && strlen(rest) == 4 && strspn(rest + 1, "0123456789") == 3);
}

bool sw_material_replaces(const sw_material_file *file, const sw_model *model, int index)
{
    bool listed = file->models.count == 0;
    for (int i = 0; i < file->models.count; i++) {
        listed |= strcasecmp(file->models.items[i], model->name) == 0;
    }
    for (int i = 0; listed && i < file->replaces.count; i++) {
        if (is_called(model->materials[index].name, file->replaces.items[i])) {
            return true;
        }
    }
    return false;
}

static const char *declare_parameters(sw_arena *arena, const sw_material_file *file)
{
    static const char *const types[] = {"float", "vec2", "vec3", "vec4"};
    const char *members = "";
    const char *numbers = "";
    for (int i = 0; i < file->parameters.count; i++) {
        const sw_material_parameter *each = &file->parameters.items[i];
        const char *type = types[each->count - 1];
        members = sw_arena_format(arena, "%s %s %s;", members, type, each->name);
        numbers = sw_arena_format(arena, "%s, %s(", numbers, type);
        for (int k = 0; k < each->count; k++) {
            numbers = sw_arena_format(arena, "%sPARAMETER_NUMBER(%d)%s", numbers, each->first + k,
                                      k + 1 < each->count ? ", " : ")");
        }
    }
    return sw_arena_format(arena,
                           "#define PARAMETER_ROWS %d\n#define PARAMETER_MEMBERS%s\n"
                           "#define PARAMETER_VALUES(time, origin) Parameters(time, origin%s)\n"
                           "#include \"parameters.glsl\"\n",
                           file->rows, members, numbers);
}

/* The engine calls a user's function through one of the glue's, so that the material is blamed if
 * that is missing. */
static const char *call_function(sw_arena *arena, const char *stage, const char *file,
                                 bool included, const char *caller)
{
    const char *include = included ? "" : sw_arena_format(arena, "#include \"/%s\"\n", file);
    return file ? sw_arena_format(arena, "#ifdef %s\n%s%s\n#endif\n", stage, include, caller) : "";
}

void sw_material_make_glue(sw_gfx *gfx, const char *name, const char *label,
                           const sw_material_file *file)
{
    sw_arena *arena = sw_arena_create(NULL);
    const char *text = sw_arena_format(
        arena, "%s%s%s%s", file->vertex ? "#define MATERIAL_VERTEX\n" : "",
        file->surface ? "#define MATERIAL_SURFACE\n" : "",
        file->screen ? "#define MATERIAL_SCREEN\n" : "", declare_parameters(arena, file));
    for (int i = 0; i < file->textures.count; i++) {
        text =
            sw_arena_format(arena, "%suniform sampler2D %s;\n", text, file->textures.items[i].name);
    }
    /* A file is included only once, so one with both functions is compiled for both stages. */
    bool both = file->vertex && sw_names_equal(file->vertex, file->surface);
    if (both) {
        text = sw_arena_format(arena, "%s#include \"/%s\"\n", text, file->vertex);
    }
    text = sw_arena_format(arena, "%s%s%s%s", text,
                           call_function(arena, "VERTEX", file->vertex, both,
                                         "void user_vertex(inout Vertex v) { vertex(v); }"),
                           call_function(arena, "FRAGMENT", file->surface, both,
                                         "void user_surface(inout Surface s) { surface(s); }"),
                           call_function(arena, "FRAGMENT", file->screen, false,
                                         "vec4 user_screen(Screen s) { return screen(s); }"));
    sw_gfx_generate(gfx, name, label, text);
    sw_arena_destroy(arena);
}

bool sw_material_check(sw_content *content, const char *file, sw_error *error)
{
    sw_arena *scratch = sw_arena_create(NULL);
    bool good = sw_content_json(content, scratch, file, &sw_material_schema, NULL, error) != NULL;
    sw_arena_destroy(scratch);
    return good;
}
