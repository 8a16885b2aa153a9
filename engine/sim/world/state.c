/* The descriptions of the engine's plain structs. */
#include "sim/world/visit.h"

SW_DESCRIBE_ENGINE(sw_transform, NULL, position, rotation);
SW_DESCRIBE_ENGINE(sw_aabb, NULL, min, max);
SW_DESCRIBE_ENGINE(sw_command, NULL, right, forward, choice, yaw, pitch, buttons,
                   SW_ARRAY_OF(point), actor, sighted, sighted_slot, SW_ARRAY_OF(sighted_offset));
SW_DESCRIBE_ENGINE(sw_playback, NULL, clip, time, loop, fade, speed, bearing);
SW_DESCRIBE_ENGINE(sw_clip_layer, NULL, playback, joint, weight, additive);
SW_DESCRIBE_ENGINE(sw_actor_value, NULL, SW_WITHIN(kind, 0, SW_VALUE_PARAMETER), name,
                   SW_ARRAY_OF(numbers));
SW_DESCRIBE_ENGINE(sw_actor, NULL, id, model, effect, position, rotation, scale, parent, joint,
                   base, upper, aim_yaw, aim_pitch, tint, glow, outline, transparency, flags,
                   marker, marker_value, marker_height, SW_FIXED(first_joint_pose),
                   SW_FIXED(joint_pose_count), SW_FIXED(first_value), SW_FIXED(value_count),
                   SW_ARRAY_OF(layers), object, material, sound, sound_volume, sound_pitch);
