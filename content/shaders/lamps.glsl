// All of a frame's lamps, for the full path. The space that they reach is cut into slabs along each
// axis, and a slab has a bit for each lamp that touches it. The layout matches sw_lamp_block.

const int SLABS = 32;

layout(std140) uniform Lamps {
    vec4 slab_corner;
    vec4 slabs_a_metre;
    uvec4 slabs[SLABS * 3];
    vec4 lamps[128 * 3];
};

// Returns the bits of the lamps that may reach a point.
uvec4 lamps_at(vec3 position)
{
    vec3 at = (position - slab_corner.xyz) * slabs_a_metre.xyz;
    vec3 within = clamp(at, 0.0, float(SLABS) - 0.001);
    ivec3 slab = ivec3(within);
    uvec4 bits = slabs[slab.x] & slabs[SLABS + slab.y] & slabs[2 * SLABS + slab.z];
    return at == within ? bits : uvec4(0u);
}

// Clears the lowest bit, and returns its place. That is its exponent as a float.
int lamps_take(inout uvec4 bits)
{
    int word = bits.x != 0u ? 0 : bits.y != 0u ? 1 : bits.z != 0u ? 2 : 3;
    uvec4 lowest = bits & (~bits + 1u) * uvec4(equal(ivec4(0, 1, 2, 3), ivec4(word)));
    bits ^= lowest;
    float power = float(lowest.x | lowest.y | lowest.z | lowest.w);
    return word * 32 + (floatBitsToInt(power) >> 23) - 127;
}
