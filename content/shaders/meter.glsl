// An orb, a bar or a cooldown. LAYERS and MASKS say how many textures there are; WAVE and RADIAL
// choose the surface.

#ifdef VERTEX
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 color;
uniform vec2 target;
out vec2 uv;
flat out vec4 tint;

void main()
{
    gl_Position = vec4(place.xy / target * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = place.zw;
    tint = color;
}
#endif

#ifdef FRAGMENT
uniform sampler2D layer0, layer1, layer2, layer3, mask0, mask1, wave;
uniform vec4 motion[5]; // scale and offset of each layer, then of the wave
uniform vec4 axis;      // xyz: the plane whose height is the level; w: one pixel of it
uniform vec4 surface;   // level, wave height, glow depth, gain
uniform vec4 glow;
in vec2 uv;
flat in vec4 tint;
out vec4 result;

// How far below the surface this pixel lies.
float depth()
{
#ifdef RADIAL
    return surface.x - (0.5 - atan(uv.x - 0.5, uv.y - 0.5) / 6.2831853);
#else
    return surface.x - dot(axis.xyz, vec3(uv, 1.0));
#endif
}

void main()
{
    vec4 color = vec4(vec3(surface.w), 1.0);
#if LAYERS > 0
    color *= texture(layer0, uv * motion[0].xy + motion[0].zw);
#endif
#if LAYERS > 1
    color *= texture(layer1, uv * motion[1].xy + motion[1].zw);
#endif
#if LAYERS > 2
    color *= texture(layer2, uv * motion[2].xy + motion[2].zw);
#endif
#if LAYERS > 3
    color *= texture(layer3, uv * motion[3].xy + motion[3].zw);
#endif
#if MASKS > 0
    color.a *= texture(mask0, uv).a;
#endif
#if MASKS > 1
    color.a *= texture(mask1, uv).a;
#endif
    float below = depth();
#ifdef WAVE
    float along = dot(abs(axis.yx), uv) * motion[4].x + motion[4].z;
    color.a *= texture(wave, vec2(along, clamp(below / surface.y + 0.5, 0.02, 0.98))).a;
#else
    color.a *= clamp(below / axis.w + 0.5, 0.0, 1.0);
#endif
    float nearness = clamp(1.0 - below / surface.z, 0.0, 1.0);
    result = color * tint;
    result.rgb += glow.rgb * glow.a * nearness * nearness;
}
#endif
