// Far members of a crowd, as billboards cut from an atlas of pictures of their model.
//
// BAKE draws the atlas: the square root of shaded paint below PAINT_RANGE, and glow above it.

#include "frame.glsl"

const float PAINT_RANGE = 0.6;

#ifdef BAKE
#define PER_PIXEL
#undef MATERIAL_VERTEX // it works in the world, and a picture is taken in none
#include "model.glsl"

VARYING float impostor_shade;
#endif

#if defined(BAKE) && defined(VERTEX)
// The instance's matrix leads into a cube from -1 to 1, and its floor from there to a cell.
void main()
{
    Vertex placed = material_vertex();
    vec3 at = placed.position;
    gl_Position = vec4(at.xy * instance_floor.xy + instance_floor.zw, at.z * -0.5, 1.0);
    float key = max(dot(placed.normal, vec3(-0.35, 0.55, 0.75)), 0.0);
    impostor_shade = (0.4 + 0.15 * placed.normal.y + 0.45 * key) * vertex_crowd_shade();
}
#endif

#if defined(BAKE) && defined(FRAGMENT)
out vec4 pixel;

void main()
{
    Surface made = material_surface();
    pixel = vec4(sqrt(made.color * impostor_shade + made.emission * 1.1) * PAINT_RANGE, 1.0);
}
#endif

#if !defined(BAKE) && defined(VERTEX)
#include "lighting.glsl"

// A CPU rasteriser spends more on starting an instance than on a quad, so the members are read by
// gl_VertexID instead. Each is two texels: centre and spin, then packed bytes.
uniform sampler2D members;
uniform int first_member;
uniform vec4 atlas_layout; // a cell's share of the atlas, across and up; half its size in metres
uniform vec3 crowd_glow;
out vec2 uv;
flat out vec3 light;
flat out vec4 veil; // what flash and fog add, and what they leave

vec3 unpack_bytes(float packed_bytes)
{
    int bits = int(packed_bytes);
    return vec3(bits & 255, (bits >> 8) & 255, bits >> 16);
}

void main()
{
    int member = first_member + (gl_VertexID >> 2);
    ivec2 at = ivec2((member & 511) * 2, member >> 9);
    vec4 place = texelFetch(members, at, 0);
    vec4 details = texelFetch(members, at + ivec2(1, 0), 0);
    vec3 cell = unpack_bytes(details.x); // column, row, grime
    vec3 baked = unpack_bytes(details.y) / 255.0;
    vec3 shares = unpack_bytes(details.z) / 255.0; // sun, flash, glow

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec4 margins = vec4(ivec4(details.w) >> ivec4(0, 6, 12, 18) & 63) / 64.0;
    corner = mix(margins.xz, 1.0 - margins.yw, corner);
    uv = (cell.xy + corner) * atlas_layout.xy;
    vec2 offset = (corner * 2.0 - 1.0) * atlas_layout.zw;
    offset = offset * cos(place.w) + vec2(-offset.y, offset.x) * sin(place.w);
    vec3 position = place.xyz + camera_right.xyz * offset.x + camera_up.xyz * offset.y;
    gl_Position = view_projection * vec4(position, 1.0);

    vec3 to_eye = normalize(camera_position.xyz - place.xyz);
    vec3 sum = lighting_filled(to_eye, to_eye, baked * baked * 4.0, 1.0) * 1.25;
    sum += sun_color.rgb * shares.x * (0.4 + 0.4 * dot(to_eye, sun_direction.xyz));
    for (int i = 0; i < 4; i++) {
        sum += lighting_lamp(i, place.xyz, vec3(0.0, 0.5, 0.0)) * 1.5;
    }
    float kept = (1.0 - cell.z / 255.0) / PAINT_RANGE;
    light = sum * kept * kept;
    float fog = frame_fog(place.xyz);
    vec3 glow = crowd_glow * shares.z * 0.8 + shares.y * shares.y;
    veil = vec4(mix(glow, fog_color.rgb, fog), 1.0 - fog);
}
#endif

#if !defined(BAKE) && defined(FRAGMENT)
uniform sampler2D atlas;
in vec2 uv;
flat in vec3 light;
flat in vec4 veil;
out vec4 pixel;

void main()
{
    vec4 texel = texture(atlas, uv);
    if (texel.a < 0.45) {
        discard;
    }
    vec3 paint = texel.rgb / texel.a;
    float glowing = clamp((max(paint.r, max(paint.g, paint.b)) - PAINT_RANGE) * 4.0, 0.0, 1.0);
    vec3 lit = paint * paint * mix(light, vec3(2.5), glowing);
    pixel = vec4(frame_encode(lit * veil.a + veil.rgb), 1.0);
}
#endif
