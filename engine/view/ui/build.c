/* From elements as written to nodes: applies templates, their arguments and repeats. */
#include "view/ui/canvas.h"

#include <stdio.h>
#include <string.h>

#include "core/words.h"

enum {
    MAX_NODES = 8192,
    MAX_DEPTH = 32,
    MAX_USES = 64 /* templates that one element may draw on, at any remove */
};

static const sw_element element_defaults = {.anchor = -1, .opacity = 1, .font_size = 20};
static const sw_popup_kind popup_defaults = {.limit = 1, .seconds = 2, .radius = 150};

typedef struct builder {
    sw_arena *arena;
    sw_tree *tree;
    sw_review review;
} builder;

/* What $1 to $9, $i and $o stand for. */
typedef struct arguments {
    sw_texts with;
    int index, outer_index;
    int depth;
} arguments;

static bool refuse(builder *build, const char *message)
{
    build->review.failed = true;
    return sw_error_set(build->review.error, "%s", message);
}

static const char *substitute(builder *build, const char *text, const arguments *given)
{
    if (!text || !strchr(text, '$')) {
        return text;
    }
    char out[SW_UI_TEXT_SIZE];
    size_t length = 0;
    for (const char *at = text; *at && length < sizeof out; at++) {
        size_t room = sizeof out - length;
        bool special = at[0] == '$' && at[1] && strchr("123456789io$", at[1]);
        at += special;
        if (!special || *at == '$') {
            out[length++] = *at;
        } else if (*at == 'i' || *at == 'o') {
            length += (size_t)snprintf(out + length, room, "%d",
                                       *at == 'i' ? given->index : given->outer_index);
        } else if (*at - '1' < given->with.count) {
            length += (size_t)snprintf(out + length, room, "%s", given->with.items[*at - '1']);
        } else {
            build->review.failed = true;
            sw_error_set(build->review.error, "\"%.60s\" needs argument %c, but \"with\" gives %d",
                         text, *at, given->with.count);
        }
    }
    if (length >= sizeof out) {
        refuse(build, "a text grows too long with its arguments");
        return "";
    }
    out[length] = 0;
    return sw_arena_text(build->arena, out);
}

static void fill_in(builder *build, const sw_schema *schema, void *value, const arguments *given);

static void fill_in_field(builder *build, const sw_field *field, char *at, const arguments *given)
{
    struct {
        char *items;
        int count;
    } values = {at, 1};
    size_t size = field->type == SW_TEXT ? sizeof(char *) : field->schema->size;
    if (field->shape != SW_ONE) {
        /* The template keeps its own. */
        memcpy(&values, at, field->shape == SW_LIST ? sizeof values : sizeof values.items);
        if (!values.items || values.count == 0) {
            return;
        }
        values.items = sw_arena_copy(build->arena, values.items, size * (size_t)values.count);
        memcpy(at, (const void *)&values.items, sizeof values.items);
    }
    for (int i = 0; i < values.count; i++) {
        void *item = values.items + size * (size_t)i;
        if (field->type == SW_TEXT) {
            *(const char **)item = substitute(build, *(const char **)item, given);
        } else {
            fill_in(build, field->schema, item, given);
        }
    }
}

/* Puts the arguments into every text of an object, but not into its children. */
static void fill_in(builder *build, const sw_schema *schema, void *value, const arguments *given)
{
    for (int i = 0; i < schema->field_count; i++) {
        const sw_field *field = &schema->fields[i];
        if (field->type == SW_TEXT ||
            (field->type == SW_OBJECT && field->schema != &sw_element_schema)) {
            fill_in_field(build, field, (char *)value + field->offset, given);
        }
    }
}

static void *joined(sw_arena *arena, const void *first, int first_count, const void *second,
                    int second_count, size_t size)
{
    char *both = sw_arena_allocate(arena, (size_t)first_count + (size_t)second_count, size);
    memcpy(both, first, size * (size_t)first_count);
    memcpy(both + size * (size_t)first_count, second, size * (size_t)second_count);
    return both;
}

/* Puts a template's entries before the element's own. */
#define PREPEND(arena, list, base)                                                                 \
    do {                                                                                           \
        if ((list).count > 0 && (base).count > 0) {                                                \
            (list).items = joined((arena), (base).items, (base).count, (list).items, (list).count, \
                                  sizeof *(list).items);                                           \
            (list).count += (base).count;                                                          \
        }                                                                                          \
    } while (0)

static bool apply_templates(builder *build, sw_element *element, sw_texts names, int *uses)
{
    for (int i = names.count - 1; i >= 0; i--) {
        const sw_element *base = sw_names_get(build->tree->library->templates, names.items[i]);
        if (!base) {
            return refuse(build, "\"use\" cannot take a template's argument");
        }
        if (++*uses > MAX_USES) {
            refuse(build, "it uses itself, or too many others");
            return sw_error_prefix(build->review.error, "template \"%.60s\"", base->name);
        }
        PREPEND(build->arena, element->children, base->children);
        PREPEND(build->arena, element->looks, base->looks);
        PREPEND(build->arena, element->react, base->react);
        sw_format_inherit(&sw_element_schema, element, base);
        if (!apply_templates(build, element, base->use, uses)) {
            return false;
        }
    }
    return true;
}

static sw_element resolve(builder *build, const sw_element *written)
{
    sw_element element = *written;
    apply_templates(build, &element, written->use, &(int){0});
    sw_format_inherit(&sw_element_schema, &element, &element_defaults);
    return element;
}

static void review(builder *build, const sw_element *element)
{
    sw_review_element(&build->review, element);
    for (int i = 0; i < element->looks.count; i++) {
        sw_review_look(&build->review, &element->looks.items[i]);
    }
    if (element->meter) {
        sw_review_meter(&build->review, element->meter);
    }
}

static void make_children(builder *build, sw_node *parent, sw_elements written, arguments given);

static void make_node(builder *build, sw_node *node, sw_element element, arguments given)
{
    sw_texts with = element.with;
    element.with = (sw_texts){0};
    if (with.count > 0) {
        const char **items = SW_ARRAY(build->arena, const char *, with.count);
        for (int i = 0; i < with.count; i++) {
            items[i] = substitute(build, with.items[i], &given);
        }
        given.with = (sw_texts){items, with.count};
    }
    fill_in(build, &sw_element_schema, &element, &given);
    review(build, &element);
    if (element.icon) {
        element.sprite = sw_arena_format(build->arena, SW_ICON_FOLDER "%s", element.icon);
    }
    if (element.text && element.plural) {
        element.text =
            sw_arena_format(build->arena, "%s" SW_PLURAL_MARK "%s", element.text, element.plural);
    }
    node->element = element;
    node->index = given.index;
    node->weights = SW_ARRAY(build->arena, float, element.looks.count + 2);
    node->reactions = SW_ARRAY(build->arena, sw_reaction_state, element.react.count);
    node->text =
        element.text || element.field ? SW_ARRAY(build->arena, char, SW_UI_TEXT_SIZE) : NULL;
    node->entered = element.field ? SW_ARRAY(build->arena, char, element.field + 1) : NULL;
    node->next = build->tree->first;
    build->tree->first = node;
    given.depth++;
    make_children(build, node, element.children, given);
}

static void make_children(builder *build, sw_node *parent, sw_elements written, arguments given)
{
    sw_element *elements = SW_ARRAY(build->arena, sw_element, sw_int_min(written.count, MAX_NODES));
    int total = 0;
    for (int i = 0; i < written.count && total < MAX_NODES && !build->review.failed; i++) {
        elements[i] = resolve(build, &written.items[i]);
        total += sw_int_or(elements[i].repeat, 1);
    }
    build->tree->node_count += total;
    if (build->tree->node_count >= MAX_NODES || given.depth > MAX_DEPTH) {
        refuse(build, "more than 8,192 elements, or more than 32 inside each other; does a "
                      "template hold itself?");
        return;
    }
    parent->children = SW_ARRAY(build->arena, sw_node, total);
    for (int i = 0; i < written.count && !build->review.failed; i++) {
        for (int copy = 1; copy <= sw_int_or(elements[i].repeat, 1) && !build->review.failed;
             copy++) {
            arguments own = given;
            if (elements[i].repeat > 0) {
                own.outer_index = given.index;
                own.index = copy;
            }
            sw_node *child = &parent->children[parent->child_count++];
            child->parent = parent;
            make_node(build, child, elements[i], own);
        }
    }
}

/* Returns a node that fills its area and holds the elements. */
static sw_node *make_root(builder *build, sw_element *items, int count)
{
    sw_element holder = element_defaults;
    holder.stretch = SW_STRETCH_X | SW_STRETCH_Y;
    holder.children = (sw_elements){items, count};
    sw_node *root = SW_NEW(build->arena, sw_node);
    make_node(build, root, holder, (arguments){.index = 1, .outer_index = 1});
    return root;
}

static sw_node *make_optional(builder *build, sw_element *element)
{
    return element && !build->review.failed ? make_root(build, element, 1) : NULL;
}

static void make_popups(builder *build)
{
    sw_tree *tree = build->tree;
    const sw_names *kinds = tree->library->popups;
    tree->popup_count = sw_names_count(kinds);
    tree->popups = SW_ARRAY(build->arena, sw_popup_tree, tree->popup_count);
    for (int i = 0; i < tree->popup_count; i++) {
        sw_popup_kind kind = *(const sw_popup_kind *)sw_names_value(kinds, i);
        sw_texts events = kind.event;
        const sw_popup_kind *base = sw_names_get(kinds, kind.like);
        for (int depth = 0; base; base = sw_names_get(kinds, base->like)) {
            if (++depth > MAX_DEPTH) {
                refuse(build, "it is \"like\" itself");
                sw_error_prefix(build->review.error, "popup \"%.60s\"", kind.name);
                return;
            }
            sw_format_inherit(&sw_popup_kind_schema, &kind, base);
        }
        sw_format_inherit(&sw_popup_kind_schema, &kind, &popup_defaults);
        kind.event = events;
        tree->popups[i] = (sw_popup_tree){kind, make_optional(build, kind.element)};
    }
}

static void make_markers(builder *build)
{
    const sw_names *kinds = build->tree->library->markers;
    for (int i = 0; i < sw_names_count(kinds); i++) {
        sw_marker_kind *kind = sw_names_value(kinds, i);
        kind->on_screen_root = make_optional(build, kind->on_screen);
        kind->off_screen_root = make_optional(build, kind->off_screen);
    }
}

sw_tree *sw_tree_build(sw_arena *arena, sw_content *content, const char *file, sw_error *error)
{
    const sw_library *library = sw_library_load(arena, content, file, error);
    if (!library) {
        return NULL;
    }
    sw_tree *tree = SW_NEW(arena, sw_tree);
    tree->library = library;
    builder build = {arena, tree, {.library = library, .error = error}};
    tree->root = make_root(&build, library->file->elements.items, library->file->elements.count);
    tree->subtitle = make_optional(&build, sw_names_get(library->templates, "subtitle"));
    make_markers(&build);
    make_popups(&build);
    if (build.review.failed) {
        sw_error_prefix(error, "%s", file);
        return NULL;
    }
    tree->controls = SW_ARRAY(arena, sw_node *, tree->node_count);
    return tree;
}
