#include <swarf/random.h>

#include <swarf/hash.h>

sw_random sw_random_seed(uint64_t seed)
{
    return (sw_random){sw_hash_of(&seed, sizeof seed)};
}

uint32_t sw_random_bits(sw_random *random)
{
    uint64_t old = random->state;
    random->state = old * 6364136223846793005u + 1442695040888963407u;
    uint32_t folded = (uint32_t)((old ^ (old >> 18)) >> 27);
    uint32_t turn = (uint32_t)(old >> 59);
    return (folded >> turn) | (folded << (-turn & 31));
}

int sw_random_index(sw_random *random, int count)
{
    SW_ASSERT(count > 0);
    return (int)(((uint64_t)sw_random_bits(random) * (uint64_t)count) >> 32);
}

float sw_random_range(sw_random *random, float low, float high)
{
    return low + (high - low) * ((float)(sw_random_bits(random) >> 8) * 0x1p-24f);
}

bool sw_random_chance(sw_random *random, float probability)
{
    return sw_random_range(random, 0, 1) < probability;
}

sw_vec3 sw_random_direction(sw_random *random)
{
    return sw_random_cone(random, sw_v3(0, 1, 0), SW_PI);
}

sw_vec3 sw_random_cone(sw_random *random, sw_vec3 axis, float angle)
{
    float along = sw_random_range(random, cosf(angle), 1);
    float turn = sw_random_range(random, 0, SW_TAU);
    float across = sqrtf(fmaxf(0, 1 - along * along));
    sw_vec3 other = fabsf(axis.y) < 0.9f ? sw_v3(0, 1, 0) : sw_v3(1, 0, 0);
    sw_vec3 u = glms_vec3_normalize(glms_vec3_cross(axis, other));
    sw_vec3 v = glms_vec3_cross(axis, u);
    sw_vec3 direction = sw_vec3_along(glms_vec3_scale(axis, along), u, across * cosf(turn));
    return sw_vec3_along(direction, v, across * sinf(turn));
}

sw_vec3 sw_random_ring(sw_random *random, float inner, float outer)
{
    float radius = sqrtf(sw_random_range(random, inner * inner, outer * outer));
    float yaw = sw_random_range(random, 0, SW_TAU);
    return glms_vec3_scale(sw_vec3_forward(yaw, 0), radius);
}
