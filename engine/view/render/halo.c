/* Billboards around the small, bright, glowing parts of scenery. On a preset with no bloom they
 * are what makes a lamp look lit. */
#include "view/render/assets.h"

enum {
    MAX_HALOS = 512
};

static const float DIMMEST = 2;      /* emissive strength */
static const float LAMP_REACH = 2;   /* metres; glowing triangles this close are one lamp */
static const float LARGEST_LAMP = 4; /* metres across; a strip or a pool gets no round halo */
static const float SPREAD = 1.5f;    /* a halo's radius for the root of the light given off */
static const float LARGEST_RADIUS = 5;

typedef struct lamp {
    sw_aabb bounds;
    float area;
    int material;
} lamp;

typedef struct halo {
    sw_vec3 center;
    float radius;
    sw_vec3 color;
} halo;

static int join_lamp(lamp *lamps, int count, lamp part)
{
    sw_vec3 center = glms_vec3_center(part.bounds.min, part.bounds.max);
    for (int i = 0; i < count; i++) {
        if (lamps[i].material == part.material &&
            sw_bounds_distance(lamps[i].bounds, center) < LAMP_REACH / 2) {
            lamps[i].bounds = sw_bounds_join(lamps[i].bounds, part.bounds);
            lamps[i].area += part.area;
            return count;
        }
    }
    if (count < MAX_HALOS) {
        lamps[count++] = part;
    }
    return count;
}

static int find_lamps(const sw_model *model, lamp *lamps)
{
    int count = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        const sw_model_mesh *mesh = &model->meshes[i];
        const sw_model_material *material = &model->materials[mesh->material];
        if (glms_vec3_max(material->emissive) < DIMMEST ||
            material->maps[SW_MAP_EMISSIVE].texture >= 0 || mesh->skinned) {
            continue;
        }
        const uint32_t *indices = model->indices + mesh->lods[0].first;
        for (int at = 0; at + 2 < mesh->lods[0].count; at += 3) {
            sw_vec3 a = model->vertices[indices[at]].position;
            sw_vec3 b = model->vertices[indices[at + 1]].position;
            sw_vec3 c = model->vertices[indices[at + 2]].position;
            lamp part = {
                .bounds = {glms_vec3_minv(a, glms_vec3_minv(b, c)),
                           glms_vec3_maxv(a, glms_vec3_maxv(b, c))},
                .area =
                    glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a))) / 2,
                .material = mesh->material,
            };
            count = join_lamp(lamps, count, part);
        }
    }
    return count;
}

sw_halos sw_halos_create(sw_arena *arena, sw_gfx *gfx, const sw_model *model)
{
    lamp lamps[MAX_HALOS];
    halo halos[MAX_HALOS];
    int lamp_count = find_lamps(model, lamps);
    int count = 0;
    for (int i = 0; i < lamp_count; i++) {
        sw_vec3 light = model->materials[lamps[i].material].emissive;
        float strength = glms_vec3_max(light);
        if (glms_vec3_distance(lamps[i].bounds.min, lamps[i].bounds.max) < LARGEST_LAMP) {
            halos[count++] = (halo){
                .center = glms_vec3_center(lamps[i].bounds.min, lamps[i].bounds.max),
                .radius = fminf(SPREAD * sqrtf(lamps[i].area * strength / 2), LARGEST_RADIUS),
                .color = glms_vec3_divs(light, strength),
            };
        }
    }
    if (count == 0) {
        return (sw_halos){0};
    }
    sw_gfx_buffer_desc data = {SW_GFX_VERTICES, halos, sizeof(halo) * (size_t)count};
    sw_gfx_geometry_desc desc = {
        .streams = {{sw_gfx_buffer_create(arena, gfx, &data), sizeof(halo), .per_instance = true}},
        .attributes = {{SW_GFX_FLOAT4}, {SW_GFX_FLOAT3, offsetof(halo, color)}},
    };
    return (sw_halos){sw_gfx_geometry_create(arena, gfx, &desc), count};
}

void sw_halos_draw(sw_gfx *gfx, sw_halos halos, const sw_mat4 *matrix, float strength)
{
    if (halos.count == 0) {
        return;
    }
    sw_gfx_draw(gfx, &(sw_gfx_call){
                         .shader = sw_gfx_shader_get(gfx, "shaders/halo.glsl", NULL),
                         .geometry = halos.geometry,
                         .state = {.blend = SW_GFX_ADD, .depth = SW_GFX_DEPTH_TEST},
                         .primitive = SW_GFX_TRIANGLE_STRIP,
                         .count = 4,
                         .instances = halos.count,
                         .uniforms = {{"halo_matrix", matrix}, {"halo_strength", &strength}},
                     });
}
