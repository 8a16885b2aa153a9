/* Text fields. A keyboard types into the one that has the focus; a pad spells letter by letter. */
#include "view/ui/canvas.h"

#include <string.h>

#include "view/devices.h"

/* What a pad can spell, which is enough for a name, an address and a code. */
static const char wheel[] = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:-/";

static bool continues_letter(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

/* Returns where the letter before or after the one at `at` begins, within the text. */
static int neighbour(const char *text, int at, int step)
{
    if (step < 0 ? at == 0 : !text[at]) {
        return at;
    }
    do {
        at += step;
    } while (at > 0 && continues_letter(text[at]));
    return at;
}

/* Puts `count` bytes in place of those from `from` to `to`, if there is room. */
static void replace(sw_node *field, int from, int to, const char *bytes, int count)
{
    char *text = field->entered;
    int length = (int)strlen(text);
    if (length - (to - from) + count <= field->element.field) {
        memmove(text + from + count, text + to, (size_t)(length - to) + 1);
        memcpy(text + from, bytes, (size_t)count);
        field->caret = from + count;
    }
}

static void select_all(sw_node *field)
{
    field->caret = (int)strlen(field->entered);
    field->selected = field->caret > 0;
}

/* A key that moves the caret keeps what is selected, and any other takes its place. */
static void end_selection(sw_node *field, char key)
{
    if (field->selected && key == SW_KEY_LEFT[0]) {
        field->caret = 0;
    } else if (field->selected && !strchr(SW_KEY_RIGHT SW_KEY_HOME SW_KEY_END SW_KEY_SELECT, key)) {
        replace(field, 0, field->caret, "", 0);
    }
    field->selected = false;
}

static void type(sw_node *field, const char *typed)
{
    const char *text = field->entered;
    for (int at = 0; typed[at]; at = neighbour(typed, at, 1)) {
        char key = typed[at];
        end_selection(field, key);
        int caret = field->caret;
        if (key == SW_KEY_SELECT[0]) {
            select_all(field);
        } else if (key == SW_KEY_BACKSPACE[0] || key == SW_KEY_CLEAR[0]) {
            replace(field, key == SW_KEY_CLEAR[0] ? 0 : neighbour(text, caret, -1), caret, "", 0);
        } else if (key == SW_KEY_DELETE[0]) {
            replace(field, caret, neighbour(text, caret, 1), "", 0);
        } else if (key == SW_KEY_HOME[0] || key == SW_KEY_END[0]) {
            field->caret = key == SW_KEY_HOME[0] ? 0 : (int)strlen(text);
        } else if (key == SW_KEY_LEFT[0] || key == SW_KEY_RIGHT[0]) {
            field->caret = neighbour(text, caret, key == SW_KEY_LEFT[0] ? -1 : 1);
        } else if ((uint8_t)key >= ' ') {
            replace(field, caret, caret, typed + at, neighbour(typed, at, 1) - at);
        }
    }
}

void sw_field_spell(sw_node *field, int right, int down)
{
    const int count = (int)sizeof wheel - 1;
    int caret = field->caret;
    const char *place = field->entered[caret] ? strchr(wheel, field->entered[caret]) : NULL;
    if (down) {
        const char *letter = &wheel[((place ? (int)(place - wheel) : 0) + count + down) % count];
        replace(field, caret, neighbour(field->entered, caret, 1), letter, 1);
    }
    field->caret = right ? neighbour(field->entered, caret, right) : caret;
}

bool sw_field_update(sw_canvas *canvas, const sw_ui_input *input)
{
    sw_controls *controls = &canvas->controls;
    sw_node *field = controls->focus;
    if (!field || !field->entered) {
        controls->spelling = false;
        return false;
    }
    canvas->ui->typing = true;
    type(field, input->typed ? input->typed : "");
    bool spelled = controls->spelling;
    bool accepted = input->accept && !controls->accept_was_down;
    controls->spelling = input->pad && !input->back && spelled != accepted;
    field->selected &= !controls->spelling;
    return spelled || controls->spelling;
}

static sw_node *find_field(const sw_canvas *canvas, const char *id)
{
    sw_node *node = canvas->tree->first;
    while (node && !(node->entered && sw_names_equal(node->element.id, id))) {
        node = node->next;
    }
    return node;
}

void sw_canvas_set_field(sw_canvas *canvas, const char *id, const char *text)
{
    sw_node *field = find_field(canvas, id);
    if (field) {
        replace(field, 0, (int)strlen(field->entered), "", 0);
        type(field, text);
        select_all(field);
    }
}

const char *sw_canvas_field(const sw_canvas *canvas, sw_arena *arena, const char *id)
{
    const sw_node *field = find_field(canvas, id);
    const char *text = field ? field->entered + strspn(field->entered, " ") : "";
    int length = (int)strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return sw_arena_format(arena, "%.*s", length, text);
}
