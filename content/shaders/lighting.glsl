// The terms that both surface paths are made of. Sharing them is what keeps the paths alike.

// A lamp's light is wrapped a little, so that a flash at floor level still lights the floor.
const float LAMP_WRAP = 0.2;

// The lamps of a draw on the cheap path, each as the three arguments below.
#define MAX_LIGHTS 8
uniform vec4 lights[MAX_LIGHTS * 3];

// Returns the light that arrives from a lamp, and the direction to the lamp. `place` has 1 / range
// squared, and `color` the cone's offset.
vec3 lighting_reach(vec4 place, vec4 color, vec4 axis, vec3 position, out vec3 direction)
{
    vec3 to_lamp = place.xyz - position;
    float squared = dot(to_lamp, to_lamp) + 1e-4;
    direction = to_lamp * inversesqrt(squared);
    float reach = max(1.0 - squared * place.w, 0.0);
    float cone = clamp(dot(direction, axis.xyz) + color.w, 0.0, 1.0);
    return color.rgb * (reach * reach * reach * cone);
}

// Returns the light on a matt surface from one of the draw's lamps.
vec3 lighting_lamp(int index, vec3 position, vec3 normal)
{
    vec3 direction;
    vec3 light = lighting_reach(lights[index * 3], lights[index * 3 + 1], lights[index * 3 + 2],
                                position, direction);
    return light * max(dot(normal, direction) * (1.0 - LAMP_WRAP) + LAMP_WRAP, 0.0);
}

// The light on a surface that has no light map. Actors also take on the light of their floor.
vec3 lighting_ambient(vec3 normal, vec3 floor_light, float actor)
{
    vec3 ambient = mix(ambient_ground.rgb, ambient_sky.rgb, normal.y * 0.5 + 0.5);
    return mix(ambient, ambient * 0.45 + floor_light * (0.6 + 0.2 * normal.y), actor);
}

// A colourless light from beside the camera keeps an actor's paint readable in coloured light.
float lighting_fill(vec3 ambient)
{
    return rim_color.a * (0.26 + 0.5 * min(frame_brightness(ambient), 0.4));
}

vec3 lighting_to_fill(vec3 to_eye)
{
    return to_eye * 0.75 + camera_up.xyz * 0.55 - camera_right.xyz * 0.35;
}

// The ambient with that fill, on a matt surface.
vec3 lighting_filled(vec3 normal, vec3 to_eye, vec3 floor_light, float actor)
{
    vec3 ambient = lighting_ambient(normal, floor_light, actor);
    float facing = max(dot(normal, lighting_to_fill(to_eye)), 0.0);
    return ambient + lighting_fill(ambient) * actor * facing;
}

// Light along the edges of an actor, mostly from above.
vec3 lighting_rim(vec3 color, vec3 normal, vec3 to_eye)
{
    float edge = 1.0 - abs(dot(normal, to_eye));
    return rim_color.rgb * (edge * edge * edge * (0.3 + 0.25 * normal.y)) * (color * 0.7 + 0.3);
}

// An actor's glow is stronger at the edges, so that it keeps its form.
vec3 lighting_glow(vec3 glow, vec3 normal, vec3 to_eye)
{
    float edge = 1.0 - abs(dot(normal, to_eye));
    return glow * (0.55 + edge * edge * 1.2);
}

// The smoothest paint looks wet: it starts to mirror at steeper angles than glTF's does.
float lighting_wetness(float roughness)
{
    return ambient_ground.a * (1.0 - smoothstep(0.05, 0.12, roughness));
}
