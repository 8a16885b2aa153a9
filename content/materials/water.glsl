// Two sheets of ripples, `size` metres across, drift over each other and tilt the reflection.
void surface(inout Surface s)
{
    vec2 at = (s.position + parameter.origin).xz / parameter.size;
    float drift = parameter.time * parameter.speed / parameter.size;
    vec2 slope = vec2(texture(noise, at * vec2(1.0, 2.0) + drift * vec2(1.0, 0.4)).a,
                      texture(noise, at.yx - drift * vec2(0.3, 0.5)).a) - 0.75;
    s.normal += vec3(slope.x, 0.0, slope.y) * 0.3;
    float crest = 1.0 - smoothstep(0.0, 0.07, abs(slope.x + slope.y + 0.25));
    s.color = mix(parameter.deep.rgb * (1.0 + slope.y), parameter.crest.rgb, crest * parameter.crest.a);
    s.roughness = 0.1;
    s.metallic = 0.0;
    // From low down it mirrors, and from above it is clear.
    float facing = abs(normalize(camera_position.xyz - s.position).y);
    s.alpha = mix(1.0, parameter.deep.a, facing);
}
