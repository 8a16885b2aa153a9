/* Buttons, sliders and choosers under the pointer, the keys and the pad. */
#include "view/ui/canvas.h"

#include <string.h>

#include "view/draw/draw.h"

/* Seconds. */
#define REPEAT_DELAY 0.38f
#define REPEAT_INTERVAL 0.08f

/* Units. */
#define WHEEL_STEP 60.0f
#define SCROLL_MARGIN 40.0f
#define BAR_REACH 6.0f

/* How much worse than distance ahead it is for a control to lie aside, or in another list. */
#define ASIDE_COST 4.0f
#define OTHER_LIST_COST 1e4f
#define WRAP_COST 1e6f

static void collect(sw_tree *tree, sw_node *node)
{
    if (!node->wanted) {
        return;
    }
    if (sw_node_is_control(node) || node->element.scroll) {
        tree->controls[tree->control_count++] = node;
    }
    for (int i = 0; i < node->child_count; i++) {
        collect(tree, &node->children[i]);
    }
}

static bool takes_focus(const sw_node *node)
{
    const sw_element *element = &node->element;
    return (element->post.count > 0 || element->adjust || element->field) && !element->pointer_only;
}

static sw_node *list_around(const sw_node *node)
{
    sw_node *list = node->parent;
    while (list && !list->element.scroll) {
        list = list->parent;
    }
    return list;
}

static void post(sw_canvas *canvas, const char *text, int step, const float *share)
{
    sw_controls *controls = &canvas->controls;
    int index = controls->result.message_count;
    if (!text || index == SW_MAX_MESSAGES) {
        return;
    }
    char *words = controls->words[index];
    sw_scope_expand(&canvas->scope, text, words, SW_UI_NAME_SIZE);
    char *argument = words + strcspn(words, ":");
    if (*argument) {
        *argument++ = 0;
    }
    sw_message *message = &controls->messages[index];
    *message = (sw_message){words, argument, share ? *share : 0, step};
    if (!share) {
        sw_binding_number(argument, &message->value);
    }
    controls->result.message_count++;
}

static void activate(sw_canvas *canvas, const sw_node *node)
{
    const sw_element *element = &node->element;
    for (int i = 0; i < element->post.count; i++) {
        post(canvas, element->post.items[i], 0, NULL);
    }
    if (element->step != 0) {
        const sw_node *owner = node;
        while (owner->parent && !owner->element.adjust) {
            owner = owner->parent;
        }
        post(canvas, owner->element.adjust, element->step, NULL);
    }
    if (canvas->controls.result.message_count > 0 && !element->slide) {
        canvas->controls.result.sound = "ui_press";
    }
}

static void reveal(const sw_canvas *canvas, const sw_node *node)
{
    sw_node *list = list_around(node);
    if (list) {
        float margin = SCROLL_MARGIN * canvas->unit;
        float top = node->rect.y - list->rect.y + list->scroll;
        float lowest = top + node->rect.height + margin - list->rect.height;
        list->scroll_goal = fminf(fmaxf(list->scroll_goal, lowest), top - margin);
    }
}

/* Keeps the focus on something that shows: what was asked for, what had it, or the first. */
static void settle_focus(sw_canvas *canvas)
{
    sw_controls *controls = &canvas->controls;
    sw_node *best = NULL;
    int best_claim = canvas->frame.pointer_only ? 1 : -1;
    bool pressed_shows = false;
    for (int i = 0; i < canvas->tree->control_count; i++) {
        sw_node *node = canvas->tree->controls[i];
        int claim = sw_names_equal(node->element.id, controls->wanted_focus) ? 3
                    : node == controls->focus                                ? 2
                                                                             : node->element.focus;
        if (takes_focus(node) && claim > best_claim) {
            best = node;
            best_claim = claim;
        }
        pressed_shows = pressed_shows || node == controls->pressed;
        controls->result.interactive = controls->result.interactive || sw_node_is_control(node);
    }
    if (best && best != controls->focus) {
        reveal(canvas, best);
    }
    controls->focus = best;
    controls->pressed = pressed_shows ? controls->pressed : NULL;
    controls->wanted_focus[0] = 0;
}

static void move_focus(sw_controls *controls, sw_node *node)
{
    if (node && node != controls->focus) {
        controls->focus = node;
        controls->result.sound = "ui_hover";
    }
}

static float travel_cost(const sw_node *from, const sw_node *to, int right, int down)
{
    sw_rect a = from->rect;
    sw_rect b = to->rect;
    float across = b.x + b.width / 2 - a.x - a.width / 2;
    float below = b.y + b.height / 2 - a.y - a.height / 2;
    float ahead = across * (float)right + below * (float)down;
    float clear = ((right ? a.width + b.width : a.height + b.height) / 2) - 2;
    float aside =
        right ? fabsf(below) - (a.height + b.height) / 2 : fabsf(across) - (a.width + b.width) / 2;
    bool other_list = list_around(from) != list_around(to);
    /* Left and right are taken by adjusting, so down and up go along a row of such controls. */
    bool abreast = fabsf(below) < b.height / 2 && from->element.adjust && to->element.adjust;
    if (abreast && across * (float)down > 0) {
        return 0.01f * fabsf(across);
    }
    if (fabsf(ahead) < clear || (right && aside >= 0) ||
        (other_list && sw_rect_intersect(b, to->clip).height < b.height / 2)) {
        return INFINITY;
    }
    float cost = ahead + ASIDE_COST * fmaxf(aside, 0) + 0.01f * (right ? below : across);
    return cost + (ahead < 0 ? WRAP_COST : other_list && list_around(from) ? OTHER_LIST_COST : 0);
}

static void travel(sw_canvas *canvas, int right, int down)
{
    sw_controls *controls = &canvas->controls;
    if (controls->spelling) {
        sw_field_spell(controls->focus, right, down);
        controls->result.sound = "ui_hover";
        return;
    }
    if (right && controls->focus->element.adjust) {
        post(canvas, controls->focus->element.adjust, right, NULL);
        controls->result.sound = "ui_hover";
        return;
    }
    sw_node *best = NULL;
    float least = INFINITY;
    for (int i = 0; i < canvas->tree->control_count; i++) {
        sw_node *node = canvas->tree->controls[i];
        float cost = takes_focus(node) && node != controls->focus
                         ? travel_cost(controls->focus, node, right, down)
                         : INFINITY;
        if (cost < least) {
            best = node;
            least = cost;
        }
    }
    move_focus(controls, best);
    reveal(canvas, controls->focus);
}

static void use_keys(sw_canvas *canvas, const sw_ui_input *input)
{
    sw_controls *controls = &canvas->controls;
    bool fresh = input->right != controls->right || input->down != controls->down;
    bool in_field = sw_field_update(canvas, input);
    controls->repeat_in -= canvas->frame.seconds;
    if (controls->focus && (input->right || input->down) && (fresh || controls->repeat_in <= 0)) {
        controls->pointer_awake = false;
        travel(canvas, input->down ? 0 : input->right, input->down);
        controls->repeat_in = fresh ? REPEAT_DELAY : REPEAT_INTERVAL;
    }
    if (in_field) {
        return;
    }
    if (input->accept && !controls->accept_was_down && controls->focus && controls->focus->ready) {
        controls->pressed = controls->focus;
        controls->by_pointer = false;
    } else if (!input->accept && controls->pressed && !controls->by_pointer) {
        activate(canvas, controls->pressed);
        controls->pressed = NULL;
    }
    sw_texts back = canvas->tree->library->file->back;
    for (int i = 0; i < back.count && input->back; i++) {
        post(canvas, back.items[i], 0, NULL);
        controls->result.sound = "ui_back";
    }
}

static sw_rect hit_box(const sw_canvas *canvas, const sw_node *node)
{
    sw_rect rect = node->rect;
    if (!sw_node_is_control(node)) {
        rect = sw_node_scroll_track(canvas, node);
        float reach = rect.width > 0 ? BAR_REACH * canvas->unit : 0;
        return (sw_rect){rect.x - reach, rect.y, rect.width + 2 * reach, rect.height};
    }
    float width = sw_float_or(node->element.hit.x * canvas->unit, rect.width);
    float height = sw_float_or(node->element.hit.y * canvas->unit, rect.height);
    rect = (sw_rect){rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width,
                     height};
    return sw_rect_intersect(rect, node->clip);
}

static void drag(sw_canvas *canvas, sw_node *node, sw_vec2 pointer)
{
    if (node->element.slide) {
        float share = glm_clamp_zo((pointer.x - node->rect.x) / fmaxf(node->rect.width, 1));
        post(canvas, node->element.slide, 0, &share);
    } else if (node->element.scroll) {
        float share = (pointer.y - node->rect.y) / fmaxf(node->rect.height, 1);
        node->scroll_goal = share * node->content.y - node->rect.height / 2;
    }
}

static void use_pointer(sw_canvas *canvas, const sw_ui_input *input)
{
    sw_controls *controls = &canvas->controls;
    for (int i = 0; i < canvas->tree->control_count; i++) {
        sw_node *node = canvas->tree->controls[i];
        if (node->ready && sw_rect_contains(hit_box(canvas, node), input->pointer)) {
            controls->pointed = node;
        }
        if (node->element.scroll && sw_rect_contains(node->rect, input->pointer)) {
            node->scroll_goal -= input->wheel * WHEEL_STEP * canvas->unit;
        }
    }
    bool click = input->pointer_down && !controls->pointer_was_down;
    controls->pointer_awake |= input->pointer_moved || click;
    if ((input->pointer_moved || click) && !controls->pressed) {
        sw_node *owner = controls->pointed;
        while (owner && !takes_focus(owner)) {
            owner = owner->parent;
        }
        move_focus(controls, owner);
        controls->focus = canvas->frame.pointer_only ? owner : controls->focus;
    }
    if (click) {
        controls->pressed = controls->pointed;
        controls->by_pointer = true;
    }
    if (controls->pressed && controls->by_pointer && input->pointer_down) {
        drag(canvas, controls->pressed, input->pointer);
    } else if (controls->pressed && controls->by_pointer) {
        /* A click on a field only gives it the focus. */
        if (controls->pressed == controls->pointed && !controls->pressed->entered) {
            activate(canvas, controls->pressed);
        }
        controls->pressed = NULL;
    }
}

void sw_controls_update(sw_canvas *canvas)
{
    sw_controls *controls = &canvas->controls;
    const sw_ui_input *input = canvas->frame.input;
    controls->result = (sw_canvas_result){.messages = controls->messages};
    controls->pointed = NULL;
    canvas->tree->control_count = 0;
    collect(canvas->tree, canvas->tree->root);
    settle_focus(canvas);
    if (input && canvas->started) {
        use_pointer(canvas, input);
        use_keys(canvas, input);
    } else {
        controls->pressed = NULL;
    }
    /* What is held when a canvas comes into use must be let go before it counts. */
    controls->pointer_was_down = !input || input->pointer_down;
    controls->accept_was_down = !input || input->accept;
    controls->right = input ? input->right : 0;
    controls->down = input ? input->down : 0;
    controls->repeat_in = canvas->started ? controls->repeat_in : REPEAT_DELAY;
    controls->result.hovered = controls->pointed != NULL;
}
