// The debug view's lines, one an instance.
#include "frame.glsl"

#ifdef VERTEX
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;
out vec4 shade;

void main()
{
    // A collider's edges lie in the surface that is drawn there, so they come a little nearer.
    vec3 point = mix(gl_VertexID == 0 ? from : to, camera_position.xyz, 0.01);
    gl_Position = view_projection * vec4(point, 1.0);
    shade = vec4(frame_encode(frame_linear(color.rgb)), color.a);
}
#endif

#ifdef FRAGMENT
in vec4 shade;
out vec4 pixel;

void main()
{
    pixel = shade;
}
#endif
