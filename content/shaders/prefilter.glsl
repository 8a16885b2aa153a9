// The two halves of the split sum for image-based light, each over the same GGX samples.
//
// REFLECTANCE  the scale and the offset of what a surface reflects head on, by its facing across
//              and its roughness up. Otherwise, a cube map's six faces side by side, blurred.

#include "frame.glsl"

#ifdef VERTEX
#include "screen.glsl"

out vec2 uv;

void main()
{
    gl_Position = vec4(screen_corner(gl_VertexID), 0.0, 1.0);
    uv = gl_Position.xy * 0.5 + 0.5;
}
#endif

#ifdef FRAGMENT
const float PI = 3.14159265;

uniform int samples;
in vec2 uv;
out vec4 pixel;

// Returns a facet's normal about +Z. `width` is the roughness to the fourth.
vec3 facet(int index, float width)
{
    float share = (float(index) + 0.5) / float(samples);
    float height = sqrt((1.0 - share) / (1.0 + (width - 1.0) * share));
    float angle = 2.0 * PI * fract(float(index) * 0.618034);
    return vec3(vec2(cos(angle), sin(angle)) * sqrt(max(1.0 - height * height, 0.0)), height);
}

#ifdef REFLECTANCE
void main()
{
    float width = pow(uv.y, 4.0);
    vec3 to_eye = vec3(sqrt(1.0 - uv.x * uv.x), 0.0, uv.x);
    vec2 sums = vec2(0.0);
    for (int i = 0; i < samples; i++) {
        vec3 halfway = facet(i, width);
        float along = clamp(dot(to_eye, halfway), 0.0, 0.9999);
        float lit = max(reflect(-to_eye, halfway).z, 0.0);
        float hidden =
            lit * sqrt(mix(uv.x * uv.x, 1.0, width)) + uv.x * sqrt(mix(lit * lit, 1.0, width));
        float grazing = pow(1.0 - along, 5.0);
        sums += vec2(1.0 - grazing, grazing) * (2.0 * lit * along / (hidden * halfway.z));
    }
    pixel = vec4(sums / float(samples), 0.0, 1.0);
}
#else
uniform samplerCube source;
uniform float roughness;
uniform float is_picture; // 1 if the source is a look's picture, 0 if it was drawn, upside down

// Returns the direction of this pixel, as GL lays faces out.
vec3 face_direction()
{
    int face = int(uv.x * 6.0);
    vec2 at = vec2(fract(uv.x * 6.0), uv.y) * 2.0 - 1.0;
    float side = face % 2 == 0 ? 1.0 : -1.0;
    return normalize(face < 2   ? vec3(side, -at.y, -side * at.x)
                     : face < 4 ? vec3(at.x, side, side * at.y)
                                : vec3(side * at.x, -at.y, side));
}

vec3 seen_along(vec3 ray, float level)
{
    vec3 seen = textureLod(source, ray * vec3(1.0, is_picture * 2.0 - 1.0, 1.0), level).rgb;
    return mix(seen, frame_display(min(seen, 1.0)), is_picture) / exposure.x;
}

void main()
{
    vec3 normal = face_direction();
    vec3 across = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    mat3 frame = mat3(across, cross(normal, across), normal);
    float width = max(pow(roughness, 4.0), 1e-6);
    float side = float(textureSize(source, 0).x);
    float least_level = log2(side * dFdy(uv.y));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples; i++) {
        vec3 halfway = facet(i, width);
        vec3 ray = reflect(vec3(0.0, 0.0, -1.0), halfway);
        // Each sample reads a mipmap whose texels are as large as its share of the sphere.
        float spread = halfway.z * halfway.z * (width - 1.0) + 1.0;
        float texels = 6.0 * side * side * spread * spread / (width * float(samples));
        float level = max(0.5 * log2(texels + 1e-6), least_level);
        sum += vec4(seen_along(frame * ray, level), 1.0) * max(ray.z, 0.0);
    }
    pixel = sum / sum.a;
}
#endif
#endif
