// A fence of light across the yard, for examples/shaders.c. It has no vertices of its own.

#include "frame.glsl"

#ifdef VERTEX
out vec3 position;

void main()
{
    position = vec3(float(gl_VertexID & 1) * 12.0 - 6.0, float(gl_VertexID >> 1) * 2.5, -1.5);
    gl_Position = view_projection * vec4(position, 1.0);
}
#else
in vec3 position;
out vec4 pixel;

void main()
{
    float bars = smoothstep(0.6, 1.0, sin(position.y * 18.0 - camera_position.w * 4.0));
    float cover = (0.15 + bars) * (1.0 - position.y / 2.5) * (1.0 - frame_fog(position));
    pixel = frame_blend(frame_root(vec3(0.1, 1.2, 2.0)), cover, 0.0);
}
#endif
