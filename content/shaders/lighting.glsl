// The terms that both surface paths are made of. Sharing them is what keeps the paths alike.

#define MAX_LIGHTS 8

// Three for each: position and 1 / range squared; colour and the cone's offset; the cone's axis.
uniform vec4 lights[MAX_LIGHTS * 3];

// Returns the light that arrives at a surface from a lamp, and the direction to the lamp.
vec3 lighting_lamp(int index, vec3 position, vec3 normal, out vec3 direction)
{
    vec4 place = lights[index * 3];
    vec4 color = lights[index * 3 + 1];
    vec3 to_lamp = place.xyz - position;
    float squared = dot(to_lamp, to_lamp) + 1e-4;
    direction = to_lamp * inversesqrt(squared);
    float reach = max(1.0 - squared * place.w, 0.0);
    float cone = clamp(dot(direction, lights[index * 3 + 2].xyz) + color.w, 0.0, 1.0);
    // Wrapped a little, so that a flash at floor level still lights the floor.
    float facing = max(dot(normal, direction) * 0.8 + 0.2, 0.0);
    return color.rgb * (reach * reach * reach * cone * facing);
}

// The light on a surface that has no light map. Actors also take on the light of the floor under
// them, and a colourless fill from the camera that keeps their paint readable in coloured light.
vec3 lighting_ambient(vec3 normal, vec3 to_eye, vec3 floor_light, float actor)
{
    vec3 ambient = mix(ambient_ground.rgb, ambient_sky.rgb, normal.y * 0.5 + 0.5);
    vec3 nearby = ambient * 0.45 + floor_light * (0.6 + 0.2 * normal.y);
    vec3 to_fill = to_eye * 0.75 + camera_up.xyz * 0.55 - camera_right.xyz * 0.35;
    float key = max(dot(normal, to_fill), 0.0);
    float fill = 0.26 + 0.5 * min(dot(nearby, vec3(0.3, 0.5, 0.2)), 0.4);
    return mix(ambient, nearby + fill * key, actor);
}

// Light along the edges of an actor, mostly from above.
vec3 lighting_rim(vec3 normal, vec3 to_eye)
{
    float edge = 1.0 - abs(dot(normal, to_eye));
    return rim_color.rgb * (edge * edge * edge * (0.3 + 0.25 * normal.y));
}

// A GGX highlight without its shadowing term, before the surface's reflectance.
float lighting_highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness)
{
    float along = max(dot(normal, normalize(to_eye + to_light)), 0.0);
    float width = roughness * roughness * roughness * roughness + 0.002;
    float spread = along * along * (width - 1.0) + 1.0;
    return min(0.5 * width / (spread * spread), 40.0);
}

// What only the full path has fades out by the distance at which the cheap path takes over.
float lighting_detail(vec3 position)
{
    return clamp((1.0 - distance(position, camera_position.xyz) * fog_range.z) * 4.0, 0.0, 1.0);
}
