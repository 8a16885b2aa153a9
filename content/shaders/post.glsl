// The passes between the drawn world and the screen. Bloom's pictures hold linear light.
//
// EXTRACT  keeps what is brighter than white, at a quarter of the size
// BLUR     a tent filter, used both to shrink and to enlarge
// RESOLVE  adds the bloom and applies the tone curve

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
uniform sampler2D source;
uniform sampler2D bloom;
uniform float strength;
in vec2 uv;
out vec4 pixel;

vec3 tap(float across, float up)
{
    return texture(source, uv + vec2(across, up) / vec2(textureSize(source, 0))).rgb;
}

// A float target keeps whatever a shader wrote, and the bloom would spread one bad pixel far.
vec3 usable(vec3 root)
{
    return mix(vec3(0.0), root, greaterThan(root, vec3(0.0)));
}

vec3 overflow(vec3 root)
{
    root = usable(root);
    vec3 light = min(root * root, 12.0);
    float brightest = max(light.r, max(light.g, light.b));
    float over = max(brightest - 1.0, 0.0);
    return light * over * over / ((over + 0.6) * brightest + 1e-4);
}

void main()
{
#if defined(EXTRACT)
    vec3 color = 0.25 * (overflow(tap(-1.0, -1.0)) + overflow(tap(1.0, -1.0)) +
                         overflow(tap(-1.0, 1.0)) + overflow(tap(1.0, 1.0)));
#elif defined(BLUR)
    vec3 color = (tap(-1.4, 0.0) + tap(1.4, 0.0) + tap(0.0, -1.4) + tap(0.0, 1.4)) / 12.0 +
                 (tap(-0.7, -0.7) + tap(0.7, -0.7) + tap(-0.7, 0.7) + tap(0.7, 0.7)) / 6.0;
    color *= strength;
#else
    vec3 root = usable(texture(source, uv).rgb);
    vec3 color = frame_tone(sqrt(root * root + texture(bloom, uv).rgb * strength));
    vec2 off_center = uv - 0.5;
    color *= 1.0 - 0.3 * dot(off_center, off_center);
    // Noise of one step hides the bands in a dark sky.
    color += (fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837)))) - 0.5) / 255.0;
#endif
    pixel = vec4(color, 1.0);
}
#endif
