// What every shader that draws into the world shares. The layout matches sw_frame_block.
//
// A shader works out linear light, fogs it, and writes frame_encode(light). Blending then happens
// between encoded colours on every preset, so that effects look the same on all of them.

layout(std140) uniform Frame {
    mat4 view_projection;
    vec4 camera_position; // w: seconds, wrapping every hour
    vec4 camera_right;    // w: tangent of half the field of view, across
    vec4 camera_up;       // w: the same, from top to bottom
    vec4 camera_forward;
    vec4 viewport;        // width, height and their inverses
    vec4 fog_color;
    vec4 fog_range;       // start, 1 / (end - start), 1 / where the full surface path ends
    vec4 sun_direction;   // towards the sun
    vec4 sun_color;
    vec4 ambient_sky;
    vec4 ambient_ground;
    vec4 rim_color;
    vec4 exposure;        // exposure, then 1 if the tone curve is applied here or 0 if it is later
};

// How much of a point the fog hides.
float frame_fog(vec3 position)
{
    float depth = (distance(position, camera_position.xyz) - fog_range.x) * fog_range.y;
    depth = clamp(depth, 0.0, 1.0);
    return depth * (2.0 - depth);
}

// Returns a point moved towards the camera, so that it wins the depth test at the same pixel.
vec3 frame_pull(vec3 position, float metres)
{
    vec3 to_camera = camera_position.xyz - position;
    return position + to_camera * min(metres * inversesqrt(dot(to_camera, to_camera)), 0.5);
}

// From the square root of exposed light to the screen: near sRGB in the shadows, with a shoulder,
// and what is too bright for one channel spills into the others. It has no division and no power,
// because a CPU rasteriser runs it for every pixel.
vec3 frame_tone(vec3 root)
{
    root += 0.22 * max(max(root.r, max(root.g, root.b)) - 1.25, 0.0);
    root = min(root, 1.35);
    return root * (1.0 + root * (0.1646 - 0.2642 * root));
}

// From linear light to what the target holds. Do it for each vertex where that is enough.
vec3 frame_encode(vec3 light)
{
    vec3 root = sqrt(max(light, 0.0) * exposure.x);
    return mix(root, frame_tone(root), exposure.y);
}

// From a colour as written in "#rrggbb" or stored in a texture to linear light.
vec3 frame_linear(vec3 color)
{
    return color * color * (0.75 + 0.25 * color);
}

// Roughly undoes frame_tone, for pictures that the engine drew itself.
vec3 frame_untone(vec3 color)
{
    vec3 fourth = color * color * color * color;
    return color + 0.35 * fourth * fourth * fourth;
}

// Looks a cube map up by a direction in the world. Seen from inside, GL's faces are mirrored.
vec3 frame_cube_direction(vec3 direction)
{
    return vec3(-direction.x, direction.yz);
}
