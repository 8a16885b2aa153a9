// The glow in the air around a level's lamps, as a billboard.

#include "frame.glsl"

#ifdef VERTEX
layout(location = 0) in vec4 halo_place; // centre and radius
layout(location = 1) in vec3 halo_color;
uniform mat4 halo_matrix;
uniform float halo_strength;
out vec2 corner;
flat out vec3 color;

void main()
{
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 center = (halo_matrix * vec4(halo_place.xyz, 1.0)).xyz;
    // Close up it would cover the picture, so it fades and then has no size.
    float near = clamp(distance(center, camera_position.xyz) / halo_place.w * 0.4 - 1.0, 0.0, 1.0);
    vec3 offset = camera_right.xyz * corner.x + camera_up.xyz * corner.y;
    vec3 position = center + offset * halo_place.w * sign(near);
    gl_Position = view_projection * vec4(frame_pull(position, halo_place.w * 0.5), 1.0);
    color = sqrt(halo_color) * halo_strength * near * (1.0 - 0.8 * frame_fog(center));
}
#endif

#ifdef FRAGMENT
in vec2 corner;
flat in vec3 color;
out vec4 pixel;

void main()
{
    float inside = max(1.0 - length(corner), 0.0);
    pixel = frame_blend(color, inside * inside, 0.0);
}
#endif
