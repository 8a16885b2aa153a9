/* Reads a canvas with its theme and includes, and checks what its names refer to. */
#include "view/ui/binding.h"

#include <stdio.h>

#include "asset/content/audit.h"
#include "core/text.h"

enum {
    MAX_FILES = 16
};

/* A first look at a file, for the names that it defines: its parts may refer to each other. */
typedef struct named {
    const char *name;
} named;

typedef struct outline {
    sw_texts include;
    SW_LIST_OF(named) colors, templates, popups;
} outline;

static const sw_schema named_schema = {.size = sizeof(named), .open = true};
static const sw_field outline_fields[] = {
    SW_FIELD(outline, include, SW_TEXT, .shape = SW_LIST),
    SW_FIELD(outline, colors, SW_OBJECT, .shape = SW_TABLE, .schema = &named_schema),
    SW_FIELD(outline, templates, SW_OBJECT, .shape = SW_TABLE, .schema = &named_schema),
    SW_FIELD(outline, popups, SW_OBJECT, .shape = SW_TABLE, .schema = &named_schema,
             .refers = SW_REFERS_GIVEN),
};
static const sw_schema outline_schema = {SW_FIELDS(outline, outline_fields), .open = true};

static void define(sw_names *names, void *items, int count, size_t size)
{
    for (int i = 0; i < count; i++) {
        void *item = (char *)items + (size_t)i * size;
        sw_names_set(names, *(const char **)item, item);
    }
}

static bool load_file(sw_library *library, sw_names *seen, const char *name, sw_error *error)
{
    if (sw_names_get(seen, name)) {
        return true;
    }
    if (sw_names_count(seen) == MAX_FILES) {
        return sw_error_set(error, "%s: a canvas may include at most %d files", name,
                            MAX_FILES - 1);
    }
    sw_names_set(seen, name, library);
    outline *first =
        sw_content_json(library->content, library->arena, name, &outline_schema, NULL, error);
    if (!first || (sw_content_exists(library->content, SW_THEME_FILE) &&
                   !load_file(library, seen, SW_THEME_FILE, error))) {
        return false;
    }
    for (int i = 0; i < first->include.count; i++) {
        if (!load_file(library, seen, first->include.items[i], error)) {
            return sw_error_add(error, "  included from %s", name);
        }
    }
    define(library->colors, SW_ITEMS(first->colors));
    define(library->templates, SW_ITEMS(first->templates));
    define(library->popups, SW_ITEMS(first->popups));
    sw_canvas_file *file =
        sw_content_json(library->content, library->arena, name, &sw_canvas_schema, library, error);
    if (file) {
        define(library->colors, SW_ITEMS(file->colors));
        define(library->templates, SW_ITEMS(file->templates));
        define(library->popups, SW_ITEMS(file->popups));
        define(library->markers, SW_ITEMS(file->markers));
        library->file = file;
    }
    return file != NULL;
}

sw_library *sw_library_load(sw_arena *arena, sw_content *content, const char *file, sw_error *error)
{
    sw_library *library = SW_NEW(arena, sw_library);
    *library = (sw_library){.arena = arena, .content = content};
    library->colors = sw_names_create(arena);
    library->templates = sw_names_create(arena);
    library->markers = sw_names_create(arena);
    library->popups = sw_names_create(arena);
    return load_file(library, sw_names_create(arena), file, error) ? library : NULL;
}

SW_PRINTF(3) static void object(sw_review *review, const char *key, const char *format, ...)
{
    char message[512];
    SW_FORMAT_INTO(message, format);
    if (review->check) {
        sw_json_problem(review->check, key, "%s", message);
    } else if (!review->failed) {
        sw_error_set(review->error, "with a template's arguments, \"%s\": %s", key, message);
    }
    review->failed = true;
}

/* Whether a text is there to check: given, and with none of `marks` still to be filled in. */
static bool is_settled(const char *text, const char *marks)
{
    return text && !strpbrk(text, marks);
}

static void review_name(sw_review *review, const char *key, const char *name, const sw_names *names)
{
    if (!is_settled(name, "$") || sw_names_get(names, name)) {
        return;
    }
    const char *nearest = sw_names_nearest_entry(names, name);
    object(review, key, "nothing is called \"%.60s\"; the nearest is \"%s\"", name,
           nearest ? nearest : "");
}

/* Notes the name of a gauge or a message with which a text starts. */
static void refer(sw_review *review, const char *key, const char *text)
{
    if (review->check && text) {
        sw_json_refer(
            review->check, key, SW_REFERS_GIVEN,
            sw_arena_format(review->library->arena, "%.*s", (int)strcspn(text, ":}"), text));
    }
}

static void review_text(sw_review *review, const char *key, const char *text)
{
    const char *problem = is_settled(text, "$") ? sw_binding_problem(text) : NULL;
    if (problem) {
        object(review, key, "%s, in \"%.80s\"", problem, text);
    }
    for (const char *at = text; at && (at = strchr(at, '{')); at += 1 + (at[1] == '{')) {
        refer(review, key, at[1] == '{' ? NULL : at + 1 + (at[1] == '@'));
    }
}

static void review_color(sw_review *review, const char *key, const char *text)
{
    review_text(review, key, text);
    sw_color_text color;
    if (!is_settled(text, "${")) {
        return;
    }
    if (!sw_color_text_parse(text, &color)) {
        object(review, key, "must be like \"#ff8020\", \"orange\" or \"orange/50\", not \"%.60s\"",
               text);
    } else if (color.name[0]) {
        review_name(review, key, color.name, review->library->colors);
    }
}

static void review_picture(sw_review *review, const char *key, const char *folder, const char *name)
{
    review_text(review, key, name);
    if (is_settled(name, "${") && name[0]) {
        sw_error error = {0};
        const char *file = sw_arena_format(review->library->arena, "%s%s.png", folder, name);
        if (!sw_content_path(sw_content_peek(review->library->content), file, &error)) {
            object(review, key, "%.400s", error.message);
        }
    }
}

static void review_conditions(sw_review *review, const char *key, sw_texts texts)
{
    for (int i = 0; i < texts.count; i++) {
        sw_condition condition;
        if (!is_settled(texts.items[i], "$")) {
            continue;
        }
        if (sw_condition_parse(texts.items[i], &condition)) {
            refer(review, key, condition.gauge);
        } else {
            object(review, key,
                   "must be like \"boss\", \"!boss\", \"health < 30%%\" or \"weapon == Saw\", not "
                   "\"%.60s\"",
                   texts.items[i]);
        }
    }
}

void sw_review_look(sw_review *review, const sw_element_look *look)
{
    review_conditions(review, "if", look->conditions);
    review_color(review, "color", look->color);
    review_color(review, "ink", look->ink);
    review_picture(review, "sprite", "", look->sprite);
}

void sw_review_meter(sw_review *review, const sw_element_meter *meter)
{
    for (int i = 0; i < meter->layers.count; i++) {
        review_picture(review, "layers", "", meter->layers.items[i].texture);
    }
    for (int i = 0; i < meter->masks.count; i++) {
        review_picture(review, "masks", "", meter->masks.items[i]);
    }
    review_picture(review, "wave", "", meter->wave.texture);
    review_picture(review, "overlay", "", meter->overlay);
    review_color(review, "glow", meter->glow);
    review_color(review, "empty", meter->empty);
    review_color(review, "trail", meter->trail);
}

void sw_review_element(sw_review *review, const sw_element *element)
{
    for (int i = 0; i < element->use.count; i++) {
        review_name(review, "use", element->use.items[i], review->library->templates);
    }
    for (int i = 0; i < element->post.count; i++) {
        review_text(review, "post", element->post.items[i]);
        refer(review, "post", element->post.items[i]);
    }
    review_conditions(review, "show", element->show);
    review_text(review, "text", element->text);
    review_text(review, "plural", element->plural);
    review_color(review, "color", element->color);
    review_color(review, "ink", element->ink);
    review_picture(review, "sprite", "", element->sprite);
    review_picture(review, "icon", SW_ICON_FOLDER, element->icon);
}

void sw_review_popup(sw_review *review, const sw_popup_kind *popup)
{
    review_name(review, "like", popup->like, review->library->popups);
    review_conditions(review, "if", popup->conditions);
    if (!popup->like && !popup->element) {
        object(review, NULL, "a popup needs an \"element\", or another popup to be \"like\"");
    }
}
