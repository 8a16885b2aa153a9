// Smears the edges of the picture outwards, and leaves its middle sharp.
vec4 screen(Screen s)
{
    const int TAPS = 6;
    vec2 out_by = s.uv - 0.5;
    vec2 stride = out_by * smoothstep(0.15, 0.6, length(out_by)) * s.amount * 0.12 / float(TAPS);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        sum += picture(s.uv - stride * (float(i) + frame_noise(gl_FragCoord.xy)));
    }
    return vec4(sum / float(TAPS), 1.0);
}
