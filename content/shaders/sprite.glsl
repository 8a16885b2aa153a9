// Flat quads. GLYPHS reads coverage from the atlas, TEXTURED reads a picture, and neither is plain.

#ifdef VERTEX
layout(location = 0) in vec4 place; // pixels, then texture coordinates
layout(location = 1) in vec4 color;
layout(location = 2) in float brightening;
uniform vec2 target;
out vec2 uv;
flat out vec4 tint;
flat out float lift;

void main()
{
    gl_Position = vec4(place.xy / target * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = place.zw;
    tint = vec4(color.rgb * (1.0 - brightening), color.a);
    lift = brightening;
}
#endif

#ifdef FRAGMENT
uniform sampler2D picture;
in vec2 uv;
flat in vec4 tint;
flat in float lift;
out vec4 result;

void main()
{
    result = tint;
#if defined(GLYPHS)
    result.a *= texture(picture, uv).r;
#elif defined(TEXTURED)
    result *= texture(picture, uv);
#endif
    result.rgb += lift;
}
#endif
