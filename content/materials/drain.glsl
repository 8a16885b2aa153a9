// Takes the colour out of the picture, from its edges inwards.
vec4 screen(Screen s)
{
    float grey = dot(picture(s.uv), vec3(0.3, 0.55, 0.15));
    return vec4(vec3(grey), s.amount * smoothstep(0.05, 0.45, length(s.uv - 0.5)));
}
