// Returns a corner of the one triangle that covers the picture, from -1 to 3.
vec2 screen_corner(int vertex)
{
    return vec2(vertex & 1, vertex >> 1) * 4.0 - 1.0;
}
