// The debug view's lines.

#include "frame.glsl"

#ifdef VERTEX
layout(location = 0) in vec3 line_from;
layout(location = 1) in vec3 line_to;
layout(location = 2) in vec4 line_color;
uniform float opacity;
flat out vec4 color;

void main()
{
    vec3 position = frame_pull(gl_VertexID == 0 ? line_from : line_to, 0.05);
    gl_Position = view_projection * vec4(position, 1.0);
    color = vec4(frame_display(line_color.rgb), line_color.a * opacity);
}
#endif

#ifdef FRAGMENT
flat in vec4 color;
out vec4 pixel;

void main()
{
    pixel = color;
}
#endif
