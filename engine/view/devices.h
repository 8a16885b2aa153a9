/* What the engine does to a view's devices, and a game leaves to it. */
#ifndef SWARF_VIEW_DEVICES_H
#define SWARF_VIEW_DEVICES_H

#include <swarf/view.h>

/* ---- The window and input ---- */

/* Returns whether the environment names a display, which need not work. */
bool sw_platform_has_display(void);

/* Lists the user's languages, the favourite first, between colons: "de_AT:en". */
void sw_platform_locales(char *out, size_t size);

/* Sleeps as needed to hold the calls to `rate` a second. Not every driver honours vsync. */
void sw_platform_limit(sw_platform *platform, int rate);

/* Sets the size, in the desktop's units, that the window has when it is not fullscreen. */
void sw_platform_resize(sw_platform *platform, int width, int height);

/* Returns the window's place and size on the desktop, in the desktop's units. */
sw_rect sw_platform_place(const sw_platform *platform);

/* Puts the window there, unless it is fullscreen. */
void sw_platform_move(sw_platform *platform, sw_rect place);

/* Fills the display, at the desktop's resolution, or goes back to a window. */
void sw_platform_set_fullscreen(sw_platform *platform, bool fullscreen);

/* Says whether presenting waits for the display, as it does at first. */
void sw_platform_set_vsync(sw_platform *platform, bool vsync);

/* Returns whether the action is down for one tick of a simulation. Each press is down for at
 * least one call and apart from the last, however frames and ticks fall. */
bool sw_input_take(sw_input *input, const char *action);

/* Forgets this frame's presses and those not yet taken; what is down counts only for its value
 * until it is pressed again. So the click that closes a menu fires no gun. */
void sw_input_flush(sw_input *input);

/* Does so, but leaves the pointer as it is, for a drag that has just begun. */
void sw_input_flush_actions(sw_input *input);

/* Returns whether the mouse is held now. */
bool sw_input_mouse_captured(const sw_input *input);

/* Returns whether, in this frame, the window lost focus or the pad in use was unplugged. What
 * was held has been released; a game should pause. */
bool sw_input_interrupted(const sw_input *input);

/* Does as sw_view_menu_input for the view's input or for that of a single device. */
sw_ui_input sw_view_menu_input_of(const sw_view *view, const sw_input *input);

/* Has sw_input_device give this until the frame ends, whatever was used last. */
void sw_input_show_device(sw_input *input, sw_device device);

/* While it is on, letters and the keys that edit are typed, and press no action. */
void sw_input_set_typing(sw_input *input, bool typing);

/* Returns what was typed or pasted in this frame, as UTF-8 with these among it. */
const char *sw_input_typed(const sw_input *input);
#define SW_KEY_BACKSPACE "\b"
#define SW_KEY_DELETE "\x7f"
#define SW_KEY_CLEAR "\x15"  /* all before the caret */
#define SW_KEY_SELECT "\x14" /* all */
#define SW_KEY_HOME "\x10"
#define SW_KEY_END "\x11"
#define SW_KEY_LEFT "\x12"
#define SW_KEY_RIGHT "\x13"

/* Sets the share of each stick's travel that counts as nothing. Both start at 0.2. */
void sw_input_set_dead_zones(sw_input *input, float left, float right);

/* ---- The graphics device and the renderer ---- */

typedef struct sw_gfx_counts {
    int draws;
    int64_t instances;
    int64_t triangles;
} sw_gfx_counts;

/* Depth that a target should have, but that is worth drawing only if something tests for it. */
typedef struct sw_gfx_depth_debt {
    const sw_gfx_target *target;
    void (*draw)(void *context); /* NULL for no debt */
    void *context;
} sw_gfx_depth_debt;

/* Has the first draw into the target that tests for depth clear that and call `draw` first. The
 * debt lapses with the frame, or when a pass clears the target's depth. */
void sw_gfx_owe_depth(sw_gfx *gfx, sw_gfx_depth_debt debt);

/* Returns what was drawn since the frame began. */
sw_gfx_counts sw_gfx_count(const sw_gfx *gfx);

/* Waits until everything asked for so far has been drawn. For measuring. */
void sw_gfx_finish(sw_gfx *gfx);

/* Fills a target with as much of the window's bottom left corner as it has room for. */
void sw_gfx_copy_corner(sw_gfx *gfx, sw_gfx_target *to);

/* Fills a mipmap of a cube map with six squares side by side from the bottom left corner of the
 * present pass, which has its format. */
void sw_gfx_copy_faces(sw_gfx_texture *cube, int level, bool make_smaller);

/* Compiles again the shaders whose files have changed. One that fails keeps its last good program;
 * the result is then false. */
bool sw_gfx_reload(sw_gfx *gfx, sw_error *error);

/* Returns the best preset that is worth trying on a device: `low` on a CPU rasteriser, which would
 * stall for seconds to compile another, and otherwise `high`. */
sw_quality sw_quality_for_device(sw_gfx_info device);

/* Returns the preset in use. */
sw_quality sw_renderer_quality(const sw_renderer *renderer);

/* Forgets fades and looks in progress, for the start of another run. What is loaded stays. */
void sw_renderer_reset(sw_renderer *renderer);

/* Says where the next frame will be seen from, for sw_renderer_locate. Drawing does so too. */
void sw_renderer_place_camera(sw_renderer *renderer, const sw_camera *camera,
                              float first_person_fov);

/* A screen effect that fades out by itself. */
typedef struct sw_screen_pulse {
    float amount, seconds;
    sw_vec3 place;
    bool placed; /* otherwise it is centred */
} sw_screen_pulse;

/* Starts a pulse of a material's screen effect, unless a stronger one is under way. */
void sw_renderer_pulse(sw_renderer *renderer, const char *name, sw_screen_pulse desc);

/* Scales the screen effects that flash, and those that move the picture, from 1 down to 0. */
void sw_renderer_set_comfort(sw_renderer *renderer, float flash, float shake);

/* Reads the materials again; sw_gfx_reload must follow. A broken one keeps its last good version,
 * and the result is then false. */
bool sw_renderer_reload(sw_renderer *renderer, sw_error *error);

/* Reports the problems of a material such as "materials/water.json" that need no device. */
bool sw_material_check(struct sw_content *content, const char *file, sw_error *error);

/* Reports every problem of a look such as "levels/arena.json". Needs no device. */
bool sw_look_check(struct sw_content *content, const char *file, sw_error *error);

/* ---- Audio ---- */

/* Adds every problem of all banks and music, and of the files they name, to `error`. Needs no
 * device. */
bool sw_audio_check(sw_content *content, sw_error *error);

/* Returns the sound that is spelt most like `name`, or NULL if there are none. */
const char *sw_audio_nearest(const sw_audio *audio, const char *name);

/* Ends everything on a bus; music fades out. */
void sw_audio_stop_bus(sw_audio *audio, sw_bus bus);

/* Adds `offset` to the ears and to every sound, when the world's origin moves. */
void sw_audio_shift(sw_audio *audio, sw_vec3 offset);

/* Holds the effects bus where it is, or lets it go on. The other buses play on. */
void sw_audio_set_paused(sw_audio *audio, bool paused);

#endif
