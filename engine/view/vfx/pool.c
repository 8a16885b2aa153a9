#include "view/vfx/pool.h"

static const float ground_friction = 14; /* as a drag, while a particle touches its floor */
static const float blast_lift = 0.8f;    /* upwards, for each part outwards */

sw_vfx_pool sw_vfx_pool_create(sw_arena *arena, int capacity)
{
    sw_vfx_pool pool = {.capacity = capacity};
    for (int i = 0; i < SW_COUNT(pool.arrays); i++) {
        pool.arrays[i] = SW_ARRAY(arena, float, capacity + SW_VFX_LANES);
    }
    pool.looks = SW_ARRAY(arena, sw_vfx_look, capacity + SW_VFX_LANES);
    return pool;
}

void sw_vfx_pool_add(sw_vfx_pool *pool, const sw_vfx_particle *particle)
{
    SW_ASSERT(pool->count < pool->capacity);
    int i = pool->count++;
    pool->x[i] = particle->position.x;
    pool->y[i] = particle->position.y;
    pool->z[i] = particle->position.z;
    pool->vx[i] = particle->velocity.x;
    pool->vy[i] = particle->velocity.y;
    pool->vz[i] = particle->velocity.z;
    pool->age[i] = particle->age;
    pool->aging[i] = particle->aging;
    pool->gravity[i] = particle->gravity;
    pool->drag[i] = particle->drag;
    pool->floor[i] = particle->floor;
    pool->bounce[i] = particle->bounce;
    pool->looks[i] = particle->look;
}

/* The last takes its place. */
static void remove_particle(sw_vfx_pool *pool, int index)
{
    int last = --pool->count;
    for (int i = 0; i < SW_COUNT(pool->arrays); i++) {
        pool->arrays[i][index] = pool->arrays[i][last];
    }
    pool->looks[index] = pool->looks[last];
}

static sw_vfx_floats choose(sw_vfx_mask mask, sw_vfx_floats yes, sw_vfx_floats no)
{
    return (sw_vfx_floats)((mask & (sw_vfx_mask)yes) | (~mask & (sw_vfx_mask)no));
}

/* Drag would otherwise shrink a speed into the denormal numbers, which are very slow. */
static sw_vfx_floats settle(sw_vfx_floats speed)
{
    const float coarse = 1e-10f;
    return (speed + coarse) - coarse;
}

/* Returns whether any of the group has reached the end of its life. */
static inline bool step_lanes(const sw_vfx_pool *pool, int i, float seconds)
{
    sw_vfx_floats floor = *sw_vfx_lanes(pool->floor, i);
    sw_vfx_floats bounce = *sw_vfx_lanes(pool->bounce, i);
    sw_vfx_floats kept = 1.0f / (1.0f + *sw_vfx_lanes(pool->drag, i) * seconds);
    sw_vfx_floats fall = *sw_vfx_lanes(pool->gravity, i) * seconds;
    sw_vfx_floats vy = settle((*sw_vfx_lanes(pool->vy, i) - fall) * kept);
    sw_vfx_floats y = *sw_vfx_lanes(pool->y, i) + vy * seconds;
    sw_vfx_mask landed = (y < floor) & (bounce >= 0.0f) & (vy <= 0.0f);
    *sw_vfx_lanes(pool->y, i) = choose(landed, floor, y);
    /* This step's own fall is left out of the bounce, so that what lies there stays still. */
    *sw_vfx_lanes(pool->vy, i) = choose(landed, -(vy + fall * kept) * bounce, vy);

    kept = choose(landed, kept * (1 / (1 + ground_friction * seconds)), kept);
    sw_vfx_floats vx = settle(*sw_vfx_lanes(pool->vx, i) * kept);
    sw_vfx_floats vz = settle(*sw_vfx_lanes(pool->vz, i) * kept);
    *sw_vfx_lanes(pool->vx, i) = vx;
    *sw_vfx_lanes(pool->vz, i) = vz;
    *sw_vfx_lanes(pool->x, i) += vx * seconds;
    *sw_vfx_lanes(pool->z, i) += vz * seconds;

    sw_vfx_floats age = *sw_vfx_lanes(pool->age, i) + *sw_vfx_lanes(pool->aging, i) * seconds;
    *sw_vfx_lanes(pool->age, i) = age;
    sw_vfx_mask over = age >= 1.0f;
    return (over[0] | over[1] | over[2] | over[3]) != 0;
}

void sw_vfx_pool_step(sw_vfx_pool *pool, float seconds)
{
    /* A local copy lets the compiler see that stores do not change the arrays' addresses. Going
     * backwards, the last particle has had its step by the time that it fills a gap. */
    sw_vfx_pool local = *pool;
    int groups = (local.count + SW_VFX_LANES - 1) / SW_VFX_LANES;
    for (int first = (groups - 1) * SW_VFX_LANES; first >= 0; first -= SW_VFX_LANES) {
        if (!step_lanes(&local, first, seconds)) {
            continue;
        }
        for (int i = sw_int_min(first + SW_VFX_LANES, pool->count) - 1; i >= first; i--) {
            if (pool->age[i] >= 1) {
                remove_particle(pool, i);
            }
        }
    }
}

void sw_vfx_pool_shift(sw_vfx_pool *pool, sw_vec3 offset)
{
    for (int i = 0; i < pool->count; i++) {
        pool->x[i] += offset.x;
        pool->y[i] += offset.y;
        pool->z[i] += offset.z;
        pool->floor[i] += offset.y;
    }
}

static float wrap(float value, float center, float half)
{
    bool outside = half > 0 && fabsf(value - center) > half;
    return outside ? center + remainderf(value - center, 2 * half) : value;
}

void sw_vfx_pool_wrap(sw_vfx_pool *pool, const sw_vfx_style *styles, sw_vec3 eye)
{
    for (int i = 0; i < pool->count; i++) {
        sw_vec3 box = styles[pool->looks[i].style].box;
        pool->x[i] = wrap(pool->x[i], eye.x, box.x);
        pool->y[i] = wrap(pool->y[i], eye.y, box.y);
        pool->z[i] = wrap(pool->z[i], eye.z, box.z);
    }
}

sw_vec3 sw_vfx_blast_push(sw_vfx_blast blast, sw_vec3 offset)
{
    float share = glms_vec3_norm2(offset) / (blast.radius * blast.radius);
    sw_vec3 away = sw_vec3_raise(glms_vec3_normalize(sw_vec3_flat(offset)), blast_lift);
    return glms_vec3_scale(away, blast.speed * fmaxf(0, 1 - share));
}

void sw_vfx_pool_blast(sw_vfx_pool *pool, const sw_vfx_style *styles, sw_vec3 center,
                       sw_vfx_blast blast)
{
    for (int i = 0; i < pool->count; i++) {
        sw_vec3 offset = glms_vec3_sub(sw_v3(pool->x[i], pool->y[i], pool->z[i]), center);
        float blown = styles[pool->looks[i].style].blown;
        if (blown > 0 && glms_vec3_norm2(offset) < blast.radius * blast.radius) {
            float variety = 0.5f + (float)pool->looks[i].seed / UINT8_MAX;
            sw_vec3 push = sw_vfx_blast_push(blast, offset);
            pool->vx[i] += push.x * blown;
            pool->vy[i] += push.y * blown * variety;
            pool->vz[i] += push.z * blown;
        }
    }
}
