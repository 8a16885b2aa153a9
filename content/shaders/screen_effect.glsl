// A full-screen effect over the finished picture. A material's glue comes before this, with
// user_screen, whose alpha is how much of the picture it covers.

#ifdef VERTEX
#include "screen.glsl"

out vec2 screen_uv;

void main()
{
    parameters_load();
    gl_Position = vec4(screen_corner(gl_VertexID), 0.0, 1.0);
    screen_uv = gl_Position.xy * 0.5 + 0.5;
}
#endif

#ifdef FRAGMENT
uniform vec4 screen_state; // center, amount, progress
in vec2 screen_uv;
out vec4 screen_pixel;

void main()
{
    parameters_load();
    vec2 offset = (screen_uv - screen_state.xy) * vec2(viewport.x * viewport.w, 1.0);
    Screen here = Screen(screen_uv, screen_state.xy, offset, screen_state.z, screen_state.w);
    screen_pixel = clamp(user_screen(here), 0.0, 1.0);
    screen_pixel.a *= abs(sign(here.amount));
}
#endif
