/* HUDs and menus: canvases described in JSON, as docs/ui.md explains. Gauges, events and input go
 * in; messages and a picture come out. A frame is:
 *
 *   sw_canvas_event(canvas, &event);                       for each event since the last frame
 *   sw_canvas_result result = sw_canvas_update(canvas, &frame);
 *   sw_draw_begin(draw, width, height);
 *   sw_canvas_draw(canvas);
 *   sw_draw_end(draw); */
#ifndef SWARF_UI_H
#define SWARF_UI_H

#include <swarf/draw.h>
#include <swarf/snapshot.h>

SW_BEGIN

/* What the canvases of a program share. */
typedef struct sw_ui sw_ui;
typedef struct sw_canvas sw_canvas;

/* What the player did since the last frame. */
typedef struct sw_ui_input {
    sw_vec2 pointer; /* pixels of the target */
    bool pointer_moved;
    bool pointer_down; /* held, or clicked since the last frame */
    float wheel;       /* notches; positive scrolls up */
    int right, down;   /* the direction that is held: -1, 0 or 1. The canvas repeats it. */
    bool accept;       /* held, or tapped since the last frame */
    bool back;         /* went down */
    bool pad;          /* is in use, so accepting a text field begins to spell in it */
    const char *typed; /* or pasted, for a text field; may be NULL */
} sw_ui_input;

/* A place in the world at which a template is drawn. */
typedef struct sw_marker {
    const char *name;
    sw_vec3 position;
    float value;
} sw_marker;

/* What a canvas shows. All that it points to must last until the canvas has been drawn. */
typedef struct sw_canvas_frame {
    float seconds; /* since the last update; zero freezes the animations */
    int width, height;
    const sw_gauge *gauges;
    int gauge_count;
    const sw_marker *markers;
    int marker_count;
    sw_mat4 view_projection;  /* for markers and popups in the world */
    float yaw;                /* of the camera, for popups that show a direction */
    const char *subtitle;     /* or NULL */
    const sw_ui_input *input; /* NULL while the canvas is not to be used */
    bool pointer_only;        /* no button has the focus unless the pointer is on it */
} sw_canvas_frame;

/* What a button, slider or chooser posts. "choose:2" has the name "choose", the argument "2" and
 * the value 2. */
typedef struct sw_message {
    const char *name;
    const char *argument; /* never NULL */
    double value;         /* the argument as a number; from a slider's track, 0 to 1 */
    int step;             /* -1 or 1 when the player nudged a slider or a chooser; else 0 */
} sw_message;

/* What came of an update. It lasts until the next. */
typedef struct sw_canvas_result {
    const sw_message *messages;
    int message_count;
    const char *sound; /* "ui_hover", "ui_press", "ui_back" or NULL */
    bool interactive;  /* a button shows, so the pointer should be free */
    bool hovered;      /* the pointer is over a button */
} sw_canvas_result;

/* Loads a canvas such as "ui/title.json", with the files that it includes. Returns NULL if it is
 * faulty. */
sw_canvas *sw_canvas_create(sw_arena *arena, sw_ui *ui, const char *file, sw_error *error);

/* Forgets popups, reactions and the focus; elements enter anew. */
void sw_canvas_reset(sw_canvas *canvas);

/* Starts the reactions and popups that listen for this event. Its text is copied. */
void sw_canvas_event(sw_canvas *canvas, const sw_event *event);

/* Animates, lays out and handles input. */
sw_canvas_result sw_canvas_update(sw_canvas *canvas, const sw_canvas_frame *frame);

/* Draws the last update, between sw_draw_begin and sw_draw_end. */
void sw_canvas_draw(sw_canvas *canvas);

/* Moves the focus to the button with this id, at the next update. */
void sw_canvas_focus(sw_canvas *canvas, const char *id);

/* Returns the id of the button that has the focus, or NULL. */
const char *sw_canvas_focused(const sw_canvas *canvas);

/* Replaces what is in the text field with this id, as far as it has room. The text is selected,
 * so that what the player types or pastes takes its place. */
void sw_canvas_set_field(sw_canvas *canvas, const char *id, const char *text);

/* Returns a copy of that, less any spaces round it; empty if there is no such field. */
const char *sw_canvas_field(const sw_canvas *canvas, sw_arena *arena, const char *id);

/* Returns whether the element with this id shows, and writes its pixels to `rect` if so. In a
 * popup, those are the pixels at which its kind was last drawn. */
bool sw_canvas_find(const sw_canvas *canvas, const char *id, sw_rect *rect);

SW_END

#endif
