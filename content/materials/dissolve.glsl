// Burns a thing away from the top down as `amount` goes from 0 to 1.
void surface(inout Surface s)
{
    const float EDGE = 0.12;
    float grain = texture(noise, (s.local.xy + s.local.z * vec2(0.7, 0.4)) / parameter.height).a;
    float depth = clamp(1.0 - s.local.y / parameter.height, 0.0, 1.0);
    float left = mix(grain, depth, 0.55) + EDGE - parameter.amount * (1.0 + EDGE);
    float heat = 1.0 - smoothstep(0.0, EDGE, left);
    s.color *= 1.0 - heat;
    s.emission += parameter.edge.rgb * heat * heat * 5.0;
    s.alpha *= float(left > 0.0);
}
