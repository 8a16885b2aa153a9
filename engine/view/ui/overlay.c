/* Markers and popups. Each kind has one tree of nodes, which is stamped once for each instance. */
#include "view/ui/canvas.h"

#include <stdio.h>
#include <string.h>

#define NEAREST_DEPTH 0.05f
#define STACK_LAG 0.07f

enum {
    TEXT_PARTS = 3
};

/* A popup's own gauges. */
typedef struct locals {
    sw_gauge gauges[3 + TEXT_PARTS];
    char parts[SW_POPUP_TEXT_SIZE];
} locals;

/* A place in the world as the camera sees it. */
typedef struct sighting {
    sw_vec2 pixel;
    sw_vec2 bearing; /* from the middle of the screen; also right for what is behind */
    float depth;
    bool on_screen;
} sighting;

typedef struct stamp {
    sw_node *root;
    sw_scope scope;
    sw_rect area;
    float pointing, scale, opacity;
} stamp;

static sighting sight(const sw_canvas *canvas, sw_vec3 position)
{
    sw_vec4 clip = glms_mat4_mulv(canvas->frame.view_projection, glms_vec4(position, 1));
    sw_vec2 half = {{(float)canvas->frame.width / 2, (float)canvas->frame.height / 2}};
    sighting seen = {.bearing = {{clip.x * half.x, -clip.y * half.y}}, .depth = clip.w};
    seen.on_screen = clip.w > NEAREST_DEPTH && fabsf(clip.x) <= clip.w && fabsf(clip.y) <= clip.w;
    if (seen.on_screen) {
        seen.pixel = glms_vec2_add(half, glms_vec2_scale(seen.bearing, 1 / clip.w));
    } else if (clip.w < 0) {
        /* What is behind the player belongs at the bottom of the screen. */
        seen.bearing.y = -clip.w * half.x;
    }
    return seen;
}

static void press(const sw_canvas *canvas, const stamp *job)
{
    sw_node_animate(job->root, (sw_animation){canvas, &job->scope, .snap = true,
                                              .pointing = job->pointing, .ink = {1, 1, 1, 1}});
    sw_node_lay_out(canvas, job->root, job->area);
    if (job->root->child_count > 0) {
        job->root->children[0].now.scale *= job->scale;
    }
    sw_node_paint(canvas, job->root, (sw_placement){.scale = 1, .opacity = job->opacity});
}

/* Near the edge a marker would be cut off, so its arrow takes over a little early. */
static bool is_near_edge(const sw_canvas *canvas, const sw_marker_kind *kind, sw_vec2 pixel)
{
    float across = fminf(pixel.x, (float)canvas->frame.width - pixel.x);
    float down = fminf(pixel.y, (float)canvas->frame.height - pixel.y);
    return kind->on_screen_root && kind->off_screen_root &&
           fminf(across, down) < kind->margin * canvas->unit / 2;
}

void sw_marker_paint(const sw_canvas *canvas, const sw_marker *marker)
{
    const sw_marker_kind *kind = sw_names_get(canvas->tree->library->markers, marker->name);
    if (!kind) {
        return;
    }
    sighting seen = sight(canvas, marker->position);
    seen.on_screen &= !is_near_edge(canvas, kind, seen.pixel);
    sw_gauge gauges[] = {{"value", marker->value}, {"distance", fabsf(seen.depth)}};
    sw_node *root = seen.on_screen ? kind->on_screen_root : kind->off_screen_root;
    stamp job = {root, canvas->scope, {seen.pixel.x, seen.pixel.y}, .scale = 1, .opacity = 1};
    if (!job.root || !(fabsf(seen.depth) <= kind->range) ||
        !isfinite(seen.bearing.x + seen.bearing.y)) {
        return;
    }
    if (!seen.on_screen) {
        /* An ellipse keeps clear of the corners, where a HUD lives. */
        sw_rect area = sw_canvas_safe_area(canvas);
        float margin = kind->margin * canvas->unit;
        sw_vec2 radii = {{area.width / 2 - margin, area.height / 2 - margin}};
        float reach = fmaxf(glms_vec2_norm(glms_vec2_div(seen.bearing, radii)), 1e-6f);
        job.area.x = area.x + area.width / 2 + seen.bearing.x / reach;
        job.area.y = area.y + area.height / 2 + seen.bearing.y / reach;
        job.pointing = atan2f(seen.bearing.x, -seen.bearing.y);
    }
    job.scope.locals = gauges;
    job.scope.local_count = SW_COUNT(gauges);
    press(canvas, &job);
}

static sw_scope popup_scope(const sw_canvas *canvas, const sw_popup *popup, locals *own)
{
    static const char *const part_names[TEXT_PARTS] = {"part1", "part2", "part3"};
    own->gauges[0] = (sw_gauge){"value", popup->value};
    own->gauges[1] = (sw_gauge){"text", popup->text[0] != 0, 1, popup->text};
    own->gauges[2] = (sw_gauge){"age", popup->age, popup->tree->kind.seconds};
    memcpy(own->parts, popup->text, sizeof own->parts);
    char *at = own->parts;
    for (int i = 0; i < TEXT_PARTS; i++) {
        size_t length = strcspn(at, "|");
        own->gauges[3 + i] = (sw_gauge){part_names[i], length > 0, 1, at};
        at += length;
        if (*at) {
            *at++ = 0;
        }
    }
    sw_scope scope = canvas->scope;
    scope.locals = own->gauges;
    scope.local_count = SW_COUNT(own->gauges);
    return scope;
}

static void remove_popup(sw_canvas *canvas, int index)
{
    canvas->popup_count--;
    memmove(&canvas->popups[index], &canvas->popups[index + 1],
            sizeof(sw_popup) * (size_t)(canvas->popup_count - index));
}

static void start_popup(sw_canvas *canvas, const sw_popup_tree *tree, const sw_event *event)
{
    const sw_popup_kind *kind = &tree->kind;
    sw_popup popup = {tree, .value = event->value,
                      .position = sw_vec3_raise(event->position, kind->height),
                      .direction = event->direction};
    snprintf(popup.text, sizeof popup.text, "%s", event->text ? event->text : "");
    locals own;
    sw_scope scope = popup_scope(canvas, &popup, &own);
    scope.gauge_count = 0; /* the last frame's may be gone */
    bool aimless =
        kind->space == SW_POPUP_DIRECTION && event->direction.x == 0 && event->direction.z == 0;
    if (aimless || !sw_scope_holds(&scope, kind->conditions)) {
        return;
    }
    float angle = glm_rad(sw_random_range(&canvas->random, -kind->spread, kind->spread));
    float speed = sw_random_range(&canvas->random, kind->speed.x, kind->speed.y);
    popup.velocity = (sw_vec2){{sinf(angle) * speed, -cosf(angle) * speed}};
    int oldest = 0;
    int count = 0;
    for (int i = canvas->popup_count - 1; i >= 0; i--) {
        if (canvas->popups[i].tree == tree) {
            popup.age = kind->queue ? fminf(popup.age, canvas->popups[i].age - kind->seconds) : 0;
            oldest = i;
            count++;
        }
    }
    if (count >= kind->limit && kind->queue) {
        return;
    }
    if (count >= kind->limit || canvas->popup_count == SW_MAX_POPUPS) {
        remove_popup(canvas, oldest);
    }
    canvas->popups[canvas->popup_count++] = popup;
}

void sw_popups_start(sw_canvas *canvas, const sw_event *event)
{
    for (int i = 0; i < canvas->tree->popup_count; i++) {
        const sw_popup_tree *tree = &canvas->tree->popups[i];
        sw_texts events = tree->kind.event;
        if (sw_names_equal(tree->kind.name, event->name) ||
            sw_names_find(event->name, SW_ITEMS(events)) >= 0) {
            start_popup(canvas, tree, event);
        }
    }
}

void sw_popups_update(sw_canvas *canvas)
{
    float ease = sw_lag_share(canvas->frame.seconds, STACK_LAG);
    for (int i = canvas->popup_count - 1; i >= 0; i--) {
        sw_popup *popup = &canvas->popups[i];
        int newer = 0;
        for (int later = i + 1; later < canvas->popup_count; later++) {
            newer += canvas->popups[later].tree == popup->tree && canvas->popups[later].age >= 0;
        }
        popup->place_in_stack = glm_lerp(popup->place_in_stack, (float)newer, ease);
        popup->age += canvas->frame.seconds;
        if (popup->age >= popup->tree->kind.seconds) {
            remove_popup(canvas, i);
        }
    }
}

static void paint_popup(const sw_canvas *canvas, const sw_popup *popup)
{
    const sw_popup_kind *kind = &popup->tree->kind;
    float share = popup->age / kind->seconds;
    locals own;
    stamp job = {popup->tree->root, popup_scope(canvas, popup, &own), sw_canvas_safe_area(canvas),
                 .scale = sw_vfx_curve_at(kind->sizes, share, 1),
                 .opacity = sw_vfx_curve_at(kind->opacities, share, 1)};
    sw_vec2 moved = glms_vec2_add(glms_vec2_scale(popup->velocity, popup->age),
                                  glms_vec2_scale(kind->stack, popup->place_in_stack));
    moved.y += kind->gravity * popup->age * popup->age / 2;
    if (kind->space == SW_POPUP_WORLD) {
        sighting seen = sight(canvas, popup->position);
        if (!seen.on_screen) {
            return;
        }
        job.area = (sw_rect){seen.pixel.x, seen.pixel.y};
    } else if (kind->space == SW_POPUP_DIRECTION) {
        job.pointing = canvas->frame.yaw - sw_vec3_yaw(popup->direction);
        moved.x += sinf(job.pointing) * kind->radius;
        moved.y -= cosf(job.pointing) * kind->radius;
    }
    job.area.x += moved.x * canvas->unit;
    job.area.y += moved.y * canvas->unit;
    press(canvas, &job);
}

void sw_popups_paint(const sw_canvas *canvas, bool on_screen)
{
    for (int i = 0; i < canvas->popup_count; i++) {
        const sw_popup *popup = &canvas->popups[i];
        if (popup->age >= 0 && (popup->tree->kind.space == SW_POPUP_SCREEN) == on_screen) {
            paint_popup(canvas, popup);
        }
    }
}
