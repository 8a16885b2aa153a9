// A soft shadow on the floor under an actor, drawn out away from the sun.

#include "frame.glsl"

#ifdef VERTEX
layout(location = 0) in vec4 blob_place; // centre and radius
layout(location = 1) in vec4 blob_shape; // the floor's slope along x and z, stretch, darkness
out vec3 spot;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 away = normalize(-sun_direction.xz + vec2(1e-4, 0.0));
    vec2 offset = away * (corner.y + (corner.y + 0.9) * blob_shape.z);
    offset = (offset + vec2(-away.y, away.x) * corner.x) * blob_place.w;
    vec3 position = blob_place.xyz + vec3(offset.x, dot(offset, blob_shape.xy) + 0.04, offset.y);
    gl_Position = view_projection * vec4(frame_pull(position, 0.15), 1.0);
    spot = vec3(corner, blob_shape.w * (1.0 - frame_fog(position)));
}
#endif

#ifdef FRAGMENT
in vec3 spot;
out vec4 pixel;

void main()
{
    float inside = max(1.0 - dot(spot.xy, spot.xy), 0.0);
    float shade = smoothstep(0.0, 1.0, inside) * spot.z;
    vec3 left = 1.0 - shade * vec3(1.0, 0.96, 0.84);
    pixel = vec4(left * mix(left, vec3(1.0), exposure.y), 1.0);
}
#endif
