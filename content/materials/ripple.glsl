// A ring of bent air runs out from a blast.
vec4 screen(Screen s)
{
    float away = length(s.offset) + 1e-4;
    float across = clamp((away - 0.7 * sqrt(s.progress)) / 0.09, -1.0, 1.0);
    float bend = across * (1.0 - across * across) * 0.07 * s.amount;
    return vec4(picture(s.uv - (s.uv - s.center) / away * bend), 1.0);
}
