/* Draws every particle in one call. The vertex shader makes the quads and looks up colour and size,
 * so the processor only culls, sorts the puffs and copies. */
#include "view/vfx/state.h"

enum {
    RANKS = UINT8_MAX + 1
};

static const float speck_margin = 0.6f; /* metres beyond the screen's edge, for stretched ones */
static const float largest_puff =
    1.25f; /* screen heights; vfx_paint.glsl has faded it out by then */
static const float fading_share = 0.2f; /* of the budget of area, over which puffs fade out */

typedef struct sprite {
    float x, y, z, age;
    float vx, vy, vz, floor;
    sw_vfx_look look; /* its rank says how far it is faded out instead */
} sprite;

struct sw_vfx_sprites {
    sw_gfx_shader *shader;
    sw_gfx_buffer *buffer;
    sw_gfx_geometry *geometry;
    sprite *sprites;
    float *areas; /* of the puffs, by their place in the pool */
    bool rehearsed;
};

struct sw_vfx_sprites *sw_vfx_sprites_create(sw_vfx *vfx, sw_arena *arena, sw_error *error)
{
    sw_gfx *gfx = vfx->desc.gfx;
    struct sw_vfx_sprites *made = SW_NEW(arena, struct sw_vfx_sprites);
    made->shader = sw_gfx_shader_get(gfx, "shaders/vfx_particle.glsl", NULL);
    if (sw_gfx_shader_problem(made->shader)) {
        sw_error_set(error, "%s", sw_gfx_shader_problem(made->shader));
        return NULL;
    }
    made->buffer = sw_gfx_buffer_create(arena, gfx, &(sw_gfx_buffer_desc){0});
    sw_gfx_geometry_desc geometry = {
        .streams = {{made->buffer, sizeof(sprite), .per_instance = true}},
        .attributes = {{SW_GFX_FLOAT4, offsetof(sprite, x)},
                       {SW_GFX_FLOAT4, offsetof(sprite, vx)},
                       {SW_GFX_FLOAT, offsetof(sprite, look.scale)},
                       {SW_GFX_BYTE4, offsetof(sprite, look.style)}},
    };
    made->geometry = sw_gfx_geometry_create(arena, gfx, &geometry);
    made->sprites = SW_ARRAY(arena, sprite, vfx->desc.max_particles + SW_VFX_LANES);
    made->areas = SW_ARRAY(arena, float, vfx->desc.max_particles);
    return made;
}

float sw_vfx_screen_share(const sw_eye *eye, sw_vec3 center, float radius)
{
    const float diagonal = 1.42f;
    sw_vec3 offset = glms_vec3_sub(center, eye->camera.position);
    float depth = glms_vec3_dot(offset, eye->forward);
    float far_side = depth + radius * diagonal;
    sw_vec2 edge = glms_vec2_adds(glms_vec2_scale(eye->tangent, far_side), radius * diagonal);
    if (far_side <= 0 || fabsf(glms_vec3_dot(offset, eye->right)) > edge.x ||
        fabsf(glms_vec3_dot(offset, eye->up)) > edge.y) {
        return 0;
    }
    float apparent = depth > radius / 8 ? radius / depth : 8;
    return glm_min(1, apparent / eye->tangent.x) * glm_min(1, apparent / eye->tangent.y);
}

static inline sprite make_sprite(const sw_vfx_pool *pool, int i, uint8_t faded)
{
    sprite made = {pool->x[i],  pool->y[i],  pool->z[i],     pool->age[i],  pool->vx[i],
                   pool->vy[i], pool->vz[i], pool->floor[i], pool->looks[i]};
    made.look.rank = faded;
    return made;
}

/* Lists the puffs in sight, and gives each a key that puts the farthest first. */
static int find_puffs(sw_vfx *vfx, const sw_eye *eye, float area_by_rank[RANKS])
{
    const sw_vfx_pool *pool = &vfx->pools[SW_VFX_PUFFS];
    int count = 0;
    for (int i = 0; i < pool->count; i++) {
        sw_vfx_look look = pool->looks[i];
        const sw_vfx_style *style = &vfx->styles[look.style];
        sw_vec3 center = sw_v3(pool->x[i], pool->y[i], pool->z[i]);
        int step = (int)(pool->age[i] * (SW_VFX_STYLE_STEPS - 1));
        float size =
            glm_max(style->size[step], style->size[sw_int_min(step + 1, SW_VFX_STYLE_STEPS - 1)]);
        float radius = size * look.scale / 2;
        float depth = glms_vec3_dot(glms_vec3_sub(center, eye->camera.position), eye->forward);
        float area = sw_vfx_screen_share(eye, center, radius);
        if (area > 0 && radius < largest_puff * depth * eye->tangent.y) {
            area_by_rank[look.rank] += area;
            vfx->order[count++] = (sw_sort_item){UINT16_MAX - sw_vfx_distance_key(depth), i};
            vfx->sprites->areas[i] = area;
        }
    }
    return count;
}

/* Spends the budget of area rank by rank. A puff keeps its rank, so the same ones stay from frame
 * to frame, and those at the end of the budget fade instead of blinking. */
static int pack_puffs(sw_vfx *vfx, const sw_eye *eye, sprite *out)
{
    float area_by_rank[RANKS] = {0};
    int count = find_puffs(vfx, eye, area_by_rank);
    float room[RANKS];
    float opacity[RANKS];
    float left = vfx->budget.particle_area;
    for (int rank = 0; rank < RANKS; rank++) {
        room[rank] = left;
        opacity[rank] = glm_clamp_zo(left / (vfx->budget.particle_area * fading_share));
        left -= area_by_rank[rank];
    }
    const sw_vfx_pool *pool = &vfx->pools[SW_VFX_PUFFS];
    sw_sort(vfx->order, vfx->spare, count);
    int packed = 0;
    for (int i = 0; i < count; i++) {
        int puff = vfx->order[i].index;
        int rank = pool->looks[puff].rank;
        if (vfx->sprites->areas[puff] <= room[rank]) {
            room[rank] -= vfx->sprites->areas[puff];
            out[packed++] = make_sprite(pool, puff, (uint8_t)((1 - opacity[rank]) * UINT8_MAX));
        }
    }
    return packed;
}

static inline sw_vfx_floats project(sw_vfx_floats x, sw_vfx_floats y, sw_vfx_floats z, sw_vec3 axis)
{
    return x * axis.x + y * axis.y + z * axis.z;
}

static int pack_specks(sw_vfx_pool pool, sw_eye eye, sprite *out)
{
    const sw_vfx_mask lanes = {0, 1, 2, 3};
    int packed = 0;
    for (int first = 0; first < pool.count; first += SW_VFX_LANES) {
        sw_vfx_floats x = *sw_vfx_lanes(pool.x, first) - eye.camera.position.x;
        sw_vfx_floats y = *sw_vfx_lanes(pool.y, first) - eye.camera.position.y;
        sw_vfx_floats z = *sw_vfx_lanes(pool.z, first) - eye.camera.position.z;
        sw_vfx_floats depth = project(x, y, z, eye.forward);
        sw_vfx_floats across = project(x, y, z, eye.right);
        sw_vfx_floats up = project(x, y, z, eye.up);
        sw_vfx_floats side = depth * eye.tangent.x + speck_margin;
        sw_vfx_floats top = depth * eye.tangent.y + speck_margin;
        sw_vfx_mask seen = (depth > 0.0f) & (across * across < side * side) &
                           (up * up < top * top) & (lanes + first < pool.count);
        /* Always writing, and moving on only past what is seen, leaves no branch to mispredict. */
        for (int lane = 0; lane < SW_VFX_LANES; lane++) {
            out[packed] = make_sprite(&pool, first + lane, 0);
            packed -= seen[lane];
        }
    }
    return packed;
}

void sw_vfx_sprites_draw(sw_vfx *vfx, const sw_eye *eye)
{
    struct sw_vfx_sprites *drawer = vfx->sprites;
    int count = pack_puffs(vfx, eye, drawer->sprites);
    count += pack_specks(vfx->pools[SW_VFX_SPECKS], *eye, drawer->sprites + count);
    count += pack_specks(vfx->pools[SW_VFX_WEATHER], *eye, drawer->sprites + count);
    /* Drivers finish compiling a shader at its first draw: get that over with before a fight. */
    if (count == 0 && !drawer->rehearsed) {
        drawer->sprites[count++] = (sprite){.look.rank = UINT8_MAX};
    }
    drawer->rehearsed = true;
    if (count == 0) {
        return;
    }
    sw_gfx_buffer_write(drawer->buffer, drawer->sprites, (size_t)count * sizeof(sprite));
    sw_gfx_call call = {
        .shader = drawer->shader,
        .geometry = drawer->geometry,
        .state = {.blend = SW_GFX_PREMULTIPLIED, .depth = SW_GFX_DEPTH_TEST},
        .primitive = SW_GFX_TRIANGLE_STRIP,
        .count = 4,
        .instances = count,
        .textures = {{"atlas", vfx->atlas}, {"styles", vfx->style_table}},
        .uniforms = {{"flash", &vfx->flash}},
    };
    sw_gfx_draw(vfx->desc.gfx, &call);
}
