/* The maps of an OBJ file's material libraries. Assimp reads the rest of those, but it drops every
 * option of a map except -clamp, and takes some for part of the file's name. */
#include "import/assimp/assimp.h"

#include "core/text.h"

static const char spaces[] = " \t\r";

/* Cuts the next word off `*rest`. */
static const char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, spaces);
    char *end = word + strcspn(word, spaces);
    *rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

static const char *trimmed(char *text)
{
    text += strspn(text, spaces);
    for (size_t end = strlen(text); end > 0 && strchr(spaces, text[end - 1]); end--) {
        text[end - 1] = '\0';
    }
    return text;
}

/* Overwrites as many of `numbers` as follow. The last word of a line is its file. */
static void take_numbers(char **rest, float *numbers, int most)
{
    for (int i = 0; i < most; i++) {
        double number = 0;
        const char *end = sw_options_number(*rest + strspn(*rest, spaces), &number);
        if (!end || !*end || !strchr(spaces, *end) || !(fabs(number) <= SW_MODEL_MAX_NUMBER)) {
            return;
        }
        numbers[i] = (float)number;
        *rest += end - *rest;
    }
}

static bool has_option(const char *rest)
{
    const char *word = rest + strspn(rest, spaces);
    const char *end = word + strcspn(word, spaces);
    return word[0] == '-' && end[strspn(end, spaces)] != '\0';
}

static void skip_option(const source *from, const char *option, char **rest)
{
    /* These only tell a renderer how to go about its work. */
    static const char *const hints[] = {"-blendu", "-blendv", "-boost", "-cc", "-texres", "-type"};
    if (sw_names_find(option, hints, SW_COUNT(hints), sizeof *hints) >= 0) {
        take_word(rest);
        return;
    }
    float numbers[3] = {0};
    take_numbers(rest, numbers, SW_COUNT(numbers));
    float usual_second = strcmp(option, "-mm") == 0 ? 1 : 0;
    if (numbers[0] != 0 || numbers[1] != usual_second) {
        source_leave_out(from, "textures' %s options", option);
    }
}

static texture_request read_map(source *from, char *rest, assimp_maps *maps)
{
    texture_request request = {0};
    sw_vec3 scale = glms_vec3_one();
    sw_vec3 offset = glms_vec3_zero();
    while (has_option(rest)) {
        const char *option = take_word(&rest);
        if (strcmp(option, "-s") == 0 || strcmp(option, "-o") == 0) {
            take_numbers(&rest, option[1] == 's' ? scale.raw : offset.raw, 3);
        } else if (strcmp(option, "-bm") == 0) {
            float bumpiness = 1;
            take_numbers(&rest, &bumpiness, 1);
            maps->bumpiness = sw_nonzero(bumpiness);
        } else if (strcmp(option, "-clamp") == 0) {
            bool on = strcasecmp(take_word(&rest), "on") == 0;
            request.texture.wrap[0] = on ? SW_WRAP_CLAMP : SW_WRAP_REPEAT;
            request.texture.wrap[1] = request.texture.wrap[0];
        } else if (strcmp(option, "-imfchan") == 0) {
            const char *channel = take_word(&rest);
            request.channel = *(channel[0] == 'm' ? "a" : channel); /* "m" is for matte */
        } else {
            skip_option(from, option, &rest);
        }
    }
    assimp_place(&request, (sw_vec2){{scale.x, scale.y}}, (sw_vec2){{offset.x, offset.y}});
    const char *name = trimmed(rest);
    size_t quoted = name[0] == '"' && sw_file_ends_with(name + 1, "\"");
    if (name[0]) {
        request.texture.name =
            sw_arena_format(from->arena, "%.*s", (int)(strlen(name) - 2 * quoted), name + quoted);
    }
    return request;
}

static void read_statement(source *from, const char *keyword, char *rest, assimp_maps *maps)
{
    static const struct {
        const char *keyword;
        assimp_slot slot;
        const char *left_out;
    } statements[] = {
        {"map_Kd", SLOT_COLOR},
        {"map_d", SLOT_OPACITY},
        {"map_Ke", SLOT_EMISSIVE},
        {"map_emissive", SLOT_EMISSIVE},
        {"norm", SLOT_NORMAL},
        {"map_Kn", SLOT_NORMAL},
        {"bump", SLOT_BUMP},
        {"map_bump", SLOT_BUMP},
        {"map_Pr", SLOT_ROUGHNESS},
        {"map_Ns", SLOT_SHININESS},
        {"map_Pm", SLOT_METAL},
        {"refl", SLOT_REFLECTION},
        {"map_refl", SLOT_REFLECTION},
        {"map_ao", SLOT_OCCLUSION},
        {"map_Ks", .left_out = "specular maps"},
        {"map_Ka", .left_out = "ambient maps"},
        {"disp", .left_out = "displacement maps"},
        {"decal", .left_out = "decal maps"},
    };
    for (int i = 0; i < SW_COUNT(statements); i++) {
        if (strcasecmp(keyword, statements[i].keyword) != 0) {
            continue;
        }
        if (statements[i].left_out) {
            source_leave_out(from, "%s", statements[i].left_out);
        } else {
            maps->slots[statements[i].slot] = read_map(from, rest, maps);
        }
        return;
    }
    if (sw_starts_with(keyword, "map_")) {
        source_leave_out(from, "%s maps", keyword);
    }
}

sw_names *assimp_library_maps(source *from, const assimp_file *file)
{
    sw_names *materials = sw_names_create(from->arena);
    for (int i = 0; i < sw_names_count(file->files); i++) {
        if (strcmp(sw_names_name(file->files, i), sw_file_name(from->path)) == 0) {
            continue;
        }
        const sw_bytes *bytes = sw_names_value(file->files, i);
        char *text = sw_arena_text(from->arena, (const char *)bytes->data);
        assimp_maps *maps = SW_NEW(from->arena, assimp_maps);
        for (char *line = sw_cut_line(&text); line; line = sw_cut_line(&text)) {
            const char *keyword = take_word(&line);
            if (strcasecmp(keyword, "newmtl") == 0) {
                maps = SW_NEW(from->arena, assimp_maps);
                sw_names_set(materials, trimmed(line), maps);
            } else {
                read_statement(from, keyword, line, maps);
            }
        }
    }
    return materials;
}
