// The passes between the drawn world and the screen. All that they read is linear light.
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
uniform float vignette;
in vec2 uv;
out vec4 pixel;

vec3 tap(float across, float up)
{
    return texture(source, uv + vec2(across, up) / vec2(textureSize(source, 0))).rgb;
}

// A float target keeps whatever a shader wrote, and the bloom would spread one bad pixel far.
vec3 usable(vec3 light)
{
    return min(mix(vec3(0.0), light, greaterThan(light, vec3(0.0))), 1000.0);
}

vec3 overflow(vec3 light)
{
    light = min(usable(light), 12.0);
    float brightest = max(light.r, max(light.g, light.b));
    float over = max(brightest - 1.0, 0.0);
    return light * over * over / ((over + 0.6) * brightest + 1e-4);
}

// Khronos's PBR Neutral curve, and then sRGB. A paint under an even white light shows as its own
// colour: the curve takes off what it reflects, and leaves the rest alone until it nears white.
vec3 neutral_tone(vec3 light)
{
    const float REFLECTED = 0.04, SHOULDER = 0.76, PALING = 0.15;
    float least = min(min(light.r, min(light.g, light.b)), 2.0 * REFLECTED);
    light -= least - least * least / (4.0 * REFLECTED);
    float peak = max(max(light.r, max(light.g, light.b)), SHOULDER);
    float room = 1.0 - SHOULDER;
    float lowered = 1.0 - room * room / (peak + room - SHOULDER);
    light = mix(vec3(lowered), light * lowered / peak, 1.0 / (PALING * (peak - lowered) + 1.0));
    vec3 curved = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, light * 12.92, lessThan(light, vec3(0.0031308)));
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
    vec3 light = usable(texture(source, uv).rgb) + texture(bloom, uv).rgb * strength;
    vec3 color = mix(frame_tone(sqrt(light)), neutral_tone(light), exposure.z);
    vec2 off_center = uv - 0.5;
    color *= 1.0 - vignette * dot(off_center, off_center);
    // Noise of one step hides the bands in a dark sky.
    color += (frame_noise(gl_FragCoord.xy) - 0.5) / 255.0;
#endif
    pixel = vec4(color, 1.0);
}
#endif
