// The sky, drawn last where nothing else was: a gradient with the sun's glow, clouds and an aurora.
//
// IMAGE  a cube map instead
// STARS  the stars, as tiny billboards over it

#include "frame.glsl"

uniform vec4 sky_top;     // a: stars
uniform vec4 sky_horizon; // a: clouds
uniform vec3 sky_bottom;
uniform vec3 sky_sun; // its colour, as the sky shows it
uniform vec3 sky_aurora;
uniform sampler2D noise;

// Returns how thick the clouds are in a direction, and how much their edge faces the sun.
vec2 clouds_at(vec3 direction)
{
    vec2 at = direction.xz / (abs(direction.y) + 0.22) * vec2(0.11, 0.2);
    vec2 texel = textureLod(noise, at + camera_position.w * vec2(1.0 / 600.0, 0.0), 0.0).rg;
    float thickness = clamp((texel.r - 0.72 + sky_horizon.a * 0.5) * 3.0, 0.0, 1.0);
    return vec2(thickness * min(sky_horizon.a * 8.0, 1.0), texel.g);
}

#if defined(VERTEX) && !defined(STARS)
#include "screen.glsl"

out vec3 ray;

void main()
{
    vec2 corner = screen_corner(gl_VertexID);
    ray = camera_forward.xyz + camera_right.xyz * camera_right.w * corner.x +
          camera_up.xyz * camera_up.w * corner.y;
    gl_Position = vec4(corner, 1.0, 1.0);
}
#endif

#if defined(FRAGMENT) && !defined(STARS)
uniform samplerCube sky_image;
in vec3 ray;
out vec4 pixel;

// Curtains of light: bright along a wavering lower hem, and fading upwards in streaks.
vec3 aurora_at(vec3 direction)
{
    vec2 around = direction.xz * inversesqrt(dot(direction.xz, direction.xz) + 1e-4);
    vec2 texel = textureLod(noise, around * 0.33 + camera_position.w / 400.0, 0.0).ba;
    float above = (direction.y - 0.12 - texel.x * 0.32) * 4.0;
    float fading = max(1.0 - above, 0.0);
    float rays = 0.25 + texel.y * texel.y * 1.6;
    float curtain = clamp(above * 9.0, 0.0, 1.0) * fading * fading * rays;
    curtain *= clamp(0.7 - 0.6 * dot(around, sun_direction.xz), 0.0, 1.0);
    vec3 crown = sky_aurora.gbg * vec3(0.7, 0.3, 1.2);
    return mix(sky_aurora, crown, clamp(above * 1.3, 0.0, 1.0)) * curtain;
}

void main()
{
#ifdef IMAGE
    vec3 seen = texture(sky_image, frame_cube_direction(ray)).rgb;
    pixel = vec4(frame_display(seen), 1.0);
#else
    vec3 direction = normalize(ray);
    float low = 1.0 - abs(direction.y);
    low *= low;
    low *= low;
    vec3 pole = direction.y > 0.0 ? sky_top.rgb : sky_bottom.rgb;
    vec3 color = mix(pole, sky_horizon.rgb, low * low * 0.4 + low * 0.6);

    float risen = clamp(direction.y * 9.0, 0.0, 1.0);
    float off_sun = 1.0 - dot(direction, sun_direction.xyz);
    float haze = 1.0 / (1.0 + off_sun * 9.0);
    float disc = clamp((0.0003 - off_sun) * 12000.0, 0.0, 1.0);
    // Air deepens the sun's colour, the more so the lower it is.
    float brightest = max(sky_sun.r, max(sky_sun.g, sky_sun.b)) + 1e-4;
    vec3 glow = sky_sun * sky_sun / brightest;
    color += glow * risen * (haze * haze * (0.2 + low * 2.2) + 0.9 / (1.0 + off_sun * 500.0));
    color += sky_sun * (risen * disc * 5.0);
#ifdef AURORA
    color += aurora_at(direction) * risen;
#endif

    vec2 cloud = clouds_at(direction);
    vec3 shade = mix(sky_top.rgb, sky_horizon.rgb, 0.55 + 0.35 * low);
    vec3 lit = glow * (0.08 + haze * 1.1) * (cloud.y * cloud.y * 1.4 + 0.25 * (1.0 - cloud.x));
    color = mix(color, shade + lit, cloud.x * risen * 0.9);
    pixel = vec4(frame_encode(color), 1.0);
#endif
}
#endif

#if defined(VERTEX) && defined(STARS)
layout(location = 0) in vec4 star; // direction and brightness
out vec2 corner;
flat out vec3 color;

void main()
{
    corner = vec2[](vec2(-1.7, -1.0), vec2(1.7, -1.0), vec2(0.0, 2.0))[gl_VertexID % 3];
    gl_Position = (view_projection * vec4(star.xyz, 0.0)).xyww;
    gl_Position.z *= 0.999999;
    float radius = max((1.1 + star.w) * viewport.y / 720.0, 1.0);
    gl_Position.xy += corner * radius * 2.0 * viewport.zw * gl_Position.w;

    float twinkle = 0.8 + 0.2 * sin(camera_position.w * 2.0 + star.x * 900.0);
    float dark = clamp(star.y * 3.0, 0.0, 1.0) * min(1.0 - dot(star.xyz, sun_direction.xyz), 1.0);
    color = mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.8), fract(star.z * 97.0)) * twinkle * dark;
    color *= (0.35 + star.w) * sky_top.a * 1.5 * (1.0 - clouds_at(star.xyz).x);
}
#endif

#if defined(FRAGMENT) && defined(STARS)
in vec2 corner;
flat in vec3 color;
out vec4 pixel;

void main()
{
    float inside = max(1.0 - dot(corner, corner), 0.0);
    pixel = frame_blend(color, inside * inside, 0.0);
}
#endif
