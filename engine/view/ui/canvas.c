#include "view/ui/canvas.h"

#include <stdio.h>

#include "asset/content/audit.h"
#include "view/draw/draw.h"

/* Every screen is at least this many units wide and high. */
#define LEAST_WIDTH 960.0f
#define LEAST_HEIGHT 720.0f

/* Seconds after which the clock starts again, before a float loses its precision. */
#define CLOCK_PERIOD 3600.0f

static bool load(sw_canvas *canvas, sw_error *error)
{
    sw_arena *arena = sw_arena_create(canvas->arena);
    sw_content *tracker = sw_content_track(canvas->ui->content, arena);
    sw_tree *tree = sw_tree_build(arena, tracker, canvas->file, error);
    if (!tree) {
        sw_arena_destroy(arena);
        return false;
    }
    sw_arena_destroy(canvas->tree_arena);
    canvas->tree_arena = arena;
    canvas->tree = tree;
    canvas->scope = (sw_scope){canvas->ui, tree->library};
    sw_canvas_reset(canvas);
    return true;
}

sw_canvas *sw_canvas_create(sw_arena *arena, sw_ui *ui, const char *file, sw_error *error)
{
    sw_canvas *canvas = SW_NEW(arena, sw_canvas);
    canvas->ui = ui;
    canvas->arena = arena;
    canvas->file = sw_arena_text(arena, file);
    canvas->random = sw_random_seed(1);
    canvas->generation = ui->generation;
    return load(canvas, error) ? canvas : NULL;
}

bool sw_canvas_check(sw_content *content, const char *file, sw_error *error)
{
    sw_arena *arena = sw_arena_create(NULL);
    bool valid = sw_tree_build(arena, content, file, error) != NULL;
    sw_arena_destroy(arena);
    return valid;
}

void sw_canvas_reset(sw_canvas *canvas)
{
    for (sw_node *node = canvas->tree->first; node; node = node->next) {
        node->wanted = false;
        node->presence = 0;
        node->waited = 0;
        node->scroll = 0;
        node->scroll_goal = 0;
        for (int i = 0; i < node->element.react.count; i++) {
            node->reactions[i] = (sw_reaction_state){0};
        }
    }
    canvas->controls = (sw_controls){0};
    canvas->popup_count = 0;
    canvas->started = false;
}

void sw_canvas_event(sw_canvas *canvas, const sw_event *event)
{
    if (!event->name) {
        return;
    }
    for (sw_node *node = canvas->tree->first; node; node = node->next) {
        for (int i = 0; i < node->element.react.count; i++) {
            const sw_reaction *reaction = &node->element.react.items[i];
            if (sw_names_find(event->name, SW_ITEMS(reaction->event)) >= 0) {
                node->reactions[i].left = reaction->seconds;
            }
        }
    }
    sw_popups_start(canvas, event);
}

void sw_canvas_shift(sw_canvas *canvas, sw_vec3 offset)
{
    for (int i = 0; i < canvas->popup_count; i++) {
        canvas->popups[i].position = glms_vec3_add(canvas->popups[i].position, offset);
    }
}

sw_rect sw_canvas_safe_area(const sw_canvas *canvas)
{
    float whole = (float)canvas->frame.width;
    float width = fminf(whole, roundf(canvas->tree->library->file->max_width * canvas->unit));
    return (sw_rect){roundf((whole - width) / 2), 0, width, (float)canvas->frame.height};
}

static void refresh(sw_canvas *canvas, sw_node *root, const sw_scope *scope)
{
    bool snap = !canvas->started && !canvas->tree->library->file->entrance;
    sw_node_animate(root, (sw_animation){canvas, scope, canvas->frame.seconds, snap, .ready = true,
                                         .ink = {1, 1, 1, 1}});
    sw_node_lay_out(canvas, root, sw_canvas_safe_area(canvas));
}

/* Comes after the nodes have seen them, so that even the shortest reaction shows for a frame. */
static void age_reactions(sw_canvas *canvas)
{
    for (sw_node *node = canvas->tree->first; node; node = node->next) {
        for (int i = 0; i < node->element.react.count; i++) {
            node->reactions[i].left = fmaxf(node->reactions[i].left - canvas->frame.seconds, 0);
        }
    }
}

sw_canvas_result sw_canvas_update(sw_canvas *canvas, const sw_canvas_frame *frame)
{
    bool suspect = canvas->generation != canvas->ui->generation;
    canvas->generation = canvas->ui->generation;
    if (suspect && sw_content_is_outdated(canvas->tree->library->content)) {
        sw_error error = {0};
        if (!load(canvas, &error)) {
            sw_error_warn("%s", error.message);
        }
    }
    canvas->frame = *frame;
    canvas->scope.gauges = frame->gauges;
    canvas->scope.gauge_count = frame->gauge_count;
    canvas->unit = fminf((float)frame->width / LEAST_WIDTH, (float)frame->height / LEAST_HEIGHT);
    canvas->clock = fmodf(canvas->clock + frame->seconds, CLOCK_PERIOD);
    refresh(canvas, canvas->tree->root, &canvas->scope);
    if (canvas->tree->subtitle) {
        sw_scope scope = canvas->scope;
        scope.locals =
            &(sw_gauge){"subtitle", frame->subtitle && frame->subtitle[0], 1, frame->subtitle};
        scope.local_count = 1;
        refresh(canvas, canvas->tree->subtitle, &scope);
    }
    age_reactions(canvas);
    sw_popups_update(canvas);
    sw_controls_update(canvas);
    canvas->started = true;
    return canvas->controls.result;
}

void sw_canvas_draw(sw_canvas *canvas)
{
    if (!canvas->started) {
        return;
    }
    if (!canvas->tree->preloaded) {
        canvas->tree->preloaded = true;
        sw_canvas_preload(canvas);
    }
    sw_placement still = {.scale = 1, .opacity = 1};
    for (int i = 0; i < canvas->frame.marker_count; i++) {
        sw_marker_paint(canvas, &canvas->frame.markers[i]);
    }
    sw_popups_paint(canvas, false);
    sw_node_paint(canvas, canvas->tree->root, still);
    sw_popups_paint(canvas, true);
    if (canvas->tree->subtitle) {
        sw_node_paint(canvas, canvas->tree->subtitle, still);
    }
    sw_draw_clip(canvas->ui->draw, (sw_rect){0});
}

void sw_canvas_focus(sw_canvas *canvas, const char *id)
{
    snprintf(canvas->controls.wanted_focus, sizeof canvas->controls.wanted_focus, "%s", id);
}

const char *sw_canvas_focused(const sw_canvas *canvas)
{
    return canvas->controls.focus ? canvas->controls.focus->element.id : NULL;
}

static const sw_node *find_node(const sw_node *node, const char *id)
{
    const sw_node *found = sw_names_equal(node->element.id, id) ? node : NULL;
    for (int i = 0; i < node->child_count && !found; i++) {
        found = node->children[i].wanted ? find_node(&node->children[i], id) : NULL;
    }
    return found;
}

bool sw_canvas_find(const sw_canvas *canvas, const char *id, sw_rect *rect)
{
    const sw_node *node = find_node(canvas->tree->root, id);
    for (int i = 0; i < canvas->popup_count && !node; i++) {
        node = canvas->popups[i].age >= 0 ? find_node(canvas->popups[i].tree->root, id) : NULL;
    }
    if (node && rect) {
        *rect = node->rect;
    }
    return node != NULL;
}

static int count_overflow(const sw_node *node)
{
    sw_rect seen = sw_rect_intersect(node->rect, node->clip);
    bool cut = seen.width < node->rect.width - 1 || seen.height < node->rect.height - 1;
    bool window = node->element.scroll || node->element.crawl;
    int count = cut && (node->text || window || sw_node_is_control(node));
    for (int i = 0; i < node->child_count && !window; i++) {
        count += node->children[i].wanted ? count_overflow(&node->children[i]) : 0;
    }
    return count;
}

int sw_canvas_overflow(const sw_canvas *canvas)
{
    return count_overflow(canvas->tree->root);
}
