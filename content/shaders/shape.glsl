// A model in one flat colour, the instance's tint: shadow maps, outlines and silhouettes.

#include "frame.glsl"

#ifdef VERTEX
#include "vertex.glsl"

uniform mat4 shape_matrix;
uniform vec4 shape_shift; // pixels across and up, metres towards the camera, opacity
flat out vec4 color;

void main()
{
    vec3 position;
    vec3 normal;
    vertex_place(position, normal);
    gl_Position = shape_matrix * vec4(frame_pull(position, shape_shift.z), 1.0);
    gl_Position.xy += shape_shift.xy * 2.0 * viewport.zw * gl_Position.w;
    color = vec4(mix(frame_untone(instance_tint.rgb), instance_tint.rgb, exposure.y),
                 instance_tint.a * shape_shift.w);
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
