// A model in one flat colour, the instance's tint: shadow maps, outlines and silhouettes. It moves
// and is cut out as model.glsl says.

#ifdef MASKED
#define PER_PIXEL
#endif

#include "model.glsl"

flat VARYING vec4 shape_color;

#ifdef VERTEX
uniform mat4 shape_matrix;
uniform vec4 shape_shift; // pixels across and up, metres towards the camera, opacity

void main()
{
    Vertex placed = material_vertex();
    gl_Position = shape_matrix * vec4(frame_pull(placed.position, shape_shift.z), 1.0);
    gl_Position.xy += shape_shift.xy * 2.0 * viewport.zw * gl_Position.w;
    shape_color = vec4(frame_display(instance_tint.rgb), instance_tint.a * shape_shift.w);
}
#endif

#ifdef FRAGMENT
out vec4 pixel;

void main()
{
#ifdef MASKED
    material_surface();
#endif
    pixel = shape_color;
}
#endif
