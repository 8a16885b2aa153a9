// Brings a model's vertex into the world. Every model is drawn instanced; the layout of the
// instance matches sw_instance.
//
// SKINNED  joints move it, by the palette that starts at instance_pose.x
// RIGID    each vertex follows one joint
// FADING   a second palette is mixed in, as for the members of a crowd
// MORPHED  morphs move it first, by the weights that lie just before that palette

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_uv; // the texture's, then the light map's
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 vertex_joints;
layout(location = 5) in vec4 vertex_weights;
layout(location = 6) in vec4 instance_row0;
layout(location = 7) in vec4 instance_row1;
layout(location = 8) in vec4 instance_row2;
layout(location = 9) in vec4 instance_tint;
layout(location = 10) in vec4 instance_glow;  // a: opacity
layout(location = 11) in vec4 instance_floor; // baked light; a: the sun's share
layout(location = 12) in vec4 instance_pose;  // palette, second palette, its share, 0 for scenery
layout(location = 13) in vec4 vertex_tangent; // zero if the model has none

#if defined(SKINNED) || defined(MORPHED)
uniform sampler2D palettes; // three texels a joint, 256 joints a row
#endif

#ifdef MORPHED
uniform sampler2D morphs; // as morphs.c lays it out

vec4 morph_texel(int place)
{
    return texelFetch(morphs, ivec2(place & 2047, place >> 11), 0);
}

void vertex_morph(inout vec3 position, inout vec3 normal)
{
    ivec3 head = ivec3(morph_texel(gl_VertexID).xyz);
    for (int i = 0; i < head.z; i++) {
        int place = head.y * 2048 + head.x + 2 * i;
        vec4 delta = morph_texel(place);
        int number = int(instance_pose.x) * 12 + int(delta.w);
        float weight = texelFetch(palettes, ivec2(number / 4 % 768, number / 4 / 768), 0)[number & 3];
        position += delta.xyz * weight;
        normal += morph_texel(place + 1).xyz * weight;
    }
}
#endif

#ifdef SKINNED
mat3x4 palette_joint(float index)
{
    int joint = int(index);
    ivec2 at = ivec2((joint & 255) * 3, joint >> 8);
    return mat3x4(texelFetch(palettes, at, 0), texelFetch(palettes, at + ivec2(1, 0), 0),
                  texelFetch(palettes, at + ivec2(2, 0), 0));
}

mat3x4 palette_skin(float first)
{
#ifdef RIGID
    return palette_joint(first + vertex_joints.x);
#else
    return palette_joint(first + vertex_joints.x) * vertex_weights.x +
           palette_joint(first + vertex_joints.y) * vertex_weights.y +
           palette_joint(first + vertex_joints.z) * vertex_weights.z +
           palette_joint(first + vertex_joints.w) * vertex_weights.w;
#endif
}
#endif

uniform float model_height;

// Members of a crowd shade each other's legs, which is what gives a horde depth.
float vertex_crowd_shade()
{
    float height = clamp(vertex_position.y / model_height * 1.3, 0.0, 1.0);
    return 0.42 + 0.58 * height * height;
}

void vertex_place(out vec3 position, out vec3 normal, out vec3 tangent)
{
    position = vertex_position;
    normal = vertex_normal;
    tangent = vertex_tangent.xyz;
#ifdef MORPHED
    vertex_morph(position, normal);
#endif
#ifdef SKINNED
    mat3x4 skin = palette_skin(instance_pose.x);
#ifdef FADING
    skin += (palette_skin(instance_pose.y) - skin) * instance_pose.z;
#endif
    position = vec4(position, 1.0) * skin;
    normal = vec4(normal, 0.0) * skin;
    tangent = vec4(tangent, 0.0) * skin;
#endif
    mat3x4 world = mat3x4(instance_row0, instance_row1, instance_row2);
    position = vec4(position, 1.0) * world;
    tangent = vec4(tangent, 0.0) * world;
    // Dividing by the squared scale keeps normals true under uneven scale.
    normal /= (world[0] * world[0] + world[1] * world[1] + world[2] * world[2]).xyz + 1e-12;
    normal = vec4(normal, 0.0) * world;
    normal *= inversesqrt(dot(normal, normal) + 1e-24);
}
