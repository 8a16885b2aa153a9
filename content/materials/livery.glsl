// Repaints whatever is orange in a player's own colour, and keeps its shading.
void surface(inout Surface s)
{
    const float ORANGE_RED = 0.9;
    vec2 hue = s.color.gb / max(s.color.r, 0.01);
    float orange = smoothstep(0.08, 0.12, hue.x) * (1.0 - smoothstep(0.3, 0.4, hue.x)) *
                   (1.0 - smoothstep(0.05, 0.12, hue.y));
    s.color = mix(s.color, parameter.paint.rgb * s.color.r / ORANGE_RED, orange);
}
