/* Moving a camera: by a rig, or by the player's hand. */
#ifndef SWARF_VIEW_CAMERA_RIG_H
#define SWARF_VIEW_CAMERA_RIG_H

#include <swarf/camera.h>

typedef struct sw_rig sw_rig;

/* Makes a rig. */
sw_rig *sw_rig_create(sw_arena *arena, const sw_rig_desc *desc);

/* Moves the rig and returns its camera, without shake. */
sw_camera sw_rig_update(sw_rig *rig, const sw_rig_frame *frame);

/* Returns `camera` turned by the rig's shake and widened by its kick. */
sw_camera sw_rig_disturb(const sw_rig *rig, sw_camera camera);

/* Adds trauma, which goes up to 1 and decays. The camera turns by its square times smooth noise. */
void sw_rig_shake(sw_rig *rig, float trauma);

/* Widens the field of view by an angle for a moment. */
void sw_rig_kick(sw_rig *rig, float angle);

/* Makes the next update jump into place, at rest. */
void sw_rig_cut(sw_rig *rig);

/* Moves the rig with a world whose origin has shifted. */
void sw_rig_shift(sw_rig *rig, sw_vec3 offset);

/* Returns the yaw (x) and pitch (y) that the captured mouse adds in this frame. */
sw_vec2 sw_view_mouse_turn(const sw_view *view);

/* Returns the yaw (x) and pitch (y) a second that the look actions ask for. */
sw_vec2 sw_view_stick_turn(const sw_view *view);

/* Turns a camera by the mouse and the look actions, and moves it along its view by the move
 * actions at `speed` metres a second. */
void sw_camera_fly(sw_camera *camera, const sw_view *view, float speed, float seconds);

#endif
