// Particles: each instance becomes a quad that faces the camera, with the colour and the size that
// its row of the style table gives for its age.

#include "frame.glsl"
#include "vfx_paint.glsl"

#ifdef VERTEX

const int STEPS = 32;
const float CELLS = 8.0;
const float CELL_FILL = 127.0 / 128.0; // keeps filtering inside a cell
const float LEAST_PIXELS = 1.0;        // of a radius; what is smaller fades instead, or it flickers

layout(location = 0) in vec4 place;  // w: age
layout(location = 1) in vec4 motion; // w: the floor's height
layout(location = 2) in float scale;
layout(location = 3) in vec4 bytes; // the style's low and high byte, a seed, how far it is faded out

uniform highp sampler2D styles;

// The place in the atlas, and the height above the floor. Under multisampling, only centroid
// sampling keeps a small particle's edge from reading the next cell.
centroid out vec3 surface;

vec4 style(int column)
{
    return texelFetch(styles, ivec2(column, int(bytes.x + 256.0 * bytes.y)), 0);
}

vec4 over_life(int curve)
{
    float at = min(place.w, 0.9999) * float(STEPS - 1);
    int column = curve * STEPS + int(at);
    return mix(style(column), style(column + 1), fract(at));
}

void main()
{
    vec4 color = over_life(0);
    vec4 edge = over_life(1);
    vec4 form = over_life(2);          // size, erode
    vec4 look = style(3 * STEPS);      // cell, sharpness, lit, flash
    vec4 turns = style(3 * STEPS + 1); // turn, spin, tumble, stretch
    vec4 air = style(3 * STEPS + 2);   // sway, twinkle, near
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 seeds = fract(bytes.z * vec2(1.0 / 256.0, 0.618034)) * 2.0 - 1.0;
    float phase = camera_position.w * (1.5 + 0.5 * seeds.y) + bytes.z;

    float radius = 0.5 * form.x * scale;
    vec3 centre = place.xyz + air.x * vec3(sin(phase), 0.0, cos(0.7 * phase));
    vec3 ray = centre - camera_position.xyz;
    float depth = max(dot(ray, camera_forward.xyz), 0.001);
    float drawn = max(radius, LEAST_PIXELS * 2.0 * depth * camera_up.w * viewport.w);
    color.a *= radius / drawn * (1.0 - bytes.w / 255.0);
    color.a *= paint_clear_view(radius, depth) * smoothstep(air.z, 2.0 * air.z, depth);
    float glint = max(0.0, 8.0 * sin(2.0 * phase) - 7.0);
    color.rgb *= 1.0 + air.y * glint;

    // A stretched particle trails behind its place, along its motion as the camera sees it.
    float angle = turns.x * seeds.x + turns.y * seeds.y * place.w + turns.z * (place.x + place.y);
    vec2 along = vec2(cos(angle), sin(angle));
    vec3 sideways = motion.xyz - ray * (dot(motion.xyz, camera_forward.xyz) / depth);
    vec2 streak = 0.5 * turns.w * vec2(dot(sideways, camera_right.xyz), dot(sideways, camera_up.xyz));
    float tail = length(streak);
    along = tail > 0.0001 ? streak / tail : along;
    tail = min(tail, 0.25 * depth);
    vec2 offset = along * (corner.x * (drawn + tail) - tail) + vec2(-along.y, along.x) * corner.y * drawn;
    vec3 position = centre + camera_right.xyz * offset.x + camera_up.xyz * offset.y;

    // A puff has depth: drawn at its near side and faded at the floor, it shows no cut edge.
    position = mix(position, camera_position.xyz, min(0.6 * radius / depth, 0.5));
    surface.z = radius > 0.15 ? (position.y - motion.w) / (0.3 * radius) : 1.0;
    surface.z = min(surface.z, 16.0);
    vec2 cell = vec2(mod(look.x, CELLS), floor(look.x / CELLS));
    surface.xy = (cell + 0.5 + 0.5 * CELL_FILL * vec2(corner.x, -corner.y)) / CELLS;

    paint(color, edge, vec4(form.y, look.yzw), centre);
    gl_Position = color.a > 0.004 ? view_projection * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}

#endif
#ifdef FRAGMENT

uniform sampler2D atlas;

centroid in vec3 surface;
out vec4 result;

void main()
{
    result = painted(texture(atlas, surface.xy), clamp(surface.z, 0.0, 1.0));
}

#endif
