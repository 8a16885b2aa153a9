// Waves run down whatever hangs below the height `top`, and grow towards its hem.
void vertex(inout Vertex v)
{
    float loose = max(parameter.top - v.local.y, 0.0) / parameter.top;
    float phase = parameter.time * 7.0 + v.local.y * 4.0 + v.local.x * 3.0;
    v.position.xz += vec2(sin(phase), cos(phase * 0.8)) * loose * parameter.sway;
}
