// What every shader that draws into the world shares. The layout matches sw_frame_block.
//
// A shader works out linear light, fogs it, and writes frame_encode(light). On `low` that is the
// colour for the screen. On the other presets it stays linear, and is toned after all blending.

layout(std140) uniform Frame {
    mat4 view_projection;
    vec4 camera_position; // w: seconds, wrapping every hour
    vec4 camera_right;    // w: tangent of half the field of view, across
    vec4 camera_up;       // w: the same, from top to bottom
    vec4 camera_forward;
    vec4 viewport;        // width, height and their inverses
    vec4 fog_color;
    vec4 fog_range;       // start, 1 / (end - start), 1 / where polish ends on the cheap path
    vec4 sun_direction;   // towards the sun
    vec4 sun_color;
    vec4 ambient_sky;     // a: the share of the ambient that the probe gives instead
    vec4 ambient_ground;  // a: how wet the smoothest paint looks
    vec4 rim_color;       // a: the strength of the fill from the camera
    vec4 exposure;        // y: 1 if toning is done here, 0 if later; z: 1 if it is neutral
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
    light = max(light, 0.0) * exposure.x;
    return mix(light, frame_tone(sqrt(light)), exposure.y);
}

// From linear light to a colour in which equal steps look equal, for frame_blend.
vec3 frame_root(vec3 light)
{
    vec3 root = sqrt(max(light, 0.0) * exposure.x);
    return mix(root, frame_tone(root), exposure.y);
}

// Returns what to blend, premultiplied, for such a colour over a share of a pixel. It hides what is
// behind it if `solid` is 1, and adds to it if 0. A glow then fades alike on every preset: in
// linear light, it adds what it would to the root of a dim background.
vec4 frame_blend(vec3 root, float cover, float solid)
{
    const float BACKGROUND = 0.25;
    vec3 gain = root * mix(cover, 1.0, solid) + 2.0 * BACKGROUND * (1.0 - solid);
    return vec4(root * mix(gain, vec3(1.0), exposure.y), solid) * cover;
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

// From a colour that is to show on the screen as it is to what the target holds.
vec3 frame_display(vec3 color)
{
    vec3 root = frame_untone(color);
    return mix(mix(root * root, frame_linear(color), exposure.z), color, exposure.y);
}

float frame_brightness(vec3 light)
{
    return dot(light, vec3(0.3, 0.5, 0.2));
}

// Returns a number from 0 to 1 that differs evenly among neighbouring pixels.
float frame_noise(vec2 pixel)
{
    return fract(52.98 * fract(dot(pixel, vec2(0.06711, 0.005837))));
}

// Looks a cube map up by a direction in the world. Seen from inside, GL's faces are mirrored.
vec3 frame_cube_direction(vec3 direction)
{
    return vec3(-direction.x, direction.yz);
}
