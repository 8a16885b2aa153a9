#include "view/render/lamps.h"

enum {
    SLABS = 32
};

/* The layout matches lamps.glsl. */
typedef struct sw_lamp_block {
    sw_vec4 corner, slabs_a_metre;
    uint32_t slabs[3][SLABS][SW_FRAME_LAMPS / 32];
    sw_lamp lamps[SW_FRAME_LAMPS];
} sw_lamp_block;

/* The share of a spot's angle that is at full strength, unless a level says otherwise. */
static const float CONE_CORE = 0.6f;

static sw_lamp pack(const sw_light *light, float core)
{
    sw_lamp lamp = {
        .place = glms_vec4(light->position, 1 / (light->range * light->range)),
        .color = glms_vec4(glms_vec3_scale(sw_color_linear(light->color), light->strength), 1),
    };
    if (light->angle > 0) {
        float edge = cosf(light->angle);
        float steepness = 1 / fmaxf(cosf(light->angle * core) - edge, 1e-4f);
        lamp.axis = glms_vec4(glms_vec3_scale_as(light->direction, -steepness), 0);
        lamp.color.w = -edge * steepness;
    }
    return lamp;
}

static void add(sw_lamps *lamps, const sw_eye *eye, const sw_light *light, float core)
{
    if (!(light->range > 0 && light->strength > 0) ||
        !sw_eye_sees_sphere(eye, light->position, light->range)) {
        return;
    }
    float distance = glms_vec3_distance(light->position, eye->camera.position);
    float rank = sqrtf(light->strength) * light->range / (distance + light->range);
    if (lamps->count == lamps->capacity && rank <= lamps->ranks[lamps->capacity - 1]) {
        return;
    }
    lamps->count = sw_int_min(lamps->count + 1, lamps->capacity);
    int at = lamps->count - 1;
    for (; at > 0 && lamps->ranks[at - 1] < rank; at--) {
        lamps->lamps[at] = lamps->lamps[at - 1];
        lamps->reaches[at] = lamps->reaches[at - 1];
        lamps->ranks[at] = lamps->ranks[at - 1];
    }
    lamps->lamps[at] = pack(light, core);
    lamps->reaches[at] = (sw_sphere_bounds){light->position, light->range};
    lamps->ranks[at] = rank;
}

void sw_lamps_add(sw_lamps *lamps, const sw_eye *eye, const sw_light *light)
{
    add(lamps, eye, light, CONE_CORE);
}

void sw_lamps_add_level(sw_lamps *lamps, const sw_eye *eye, const sw_model *level)
{
    for (int i = 0; i < level->light_count; i++) {
        const sw_model_light *light = &level->lights[i];
        if (light->kind != SW_MODEL_LIGHT_SUN && (light->dynamic || level->light_map.width == 0)) {
            add(lamps, eye,
                &(sw_light){light->position, light->direction, light->color, light->strength,
                            light->range, light->kind == SW_MODEL_LIGHT_SPOT ? light->angle : 0},
                glm_clamp_zo(sw_properties_number(light->properties, "core", CONE_CORE)));
        }
    }
}

int sw_lamps_choose(const sw_lamps *lamps, sw_aabb box, sw_lamp chosen[SW_DRAW_LAMPS])
{
    int count = 0;
    for (int i = 0; i < lamps->count && count < SW_DRAW_LAMPS; i++) {
        if (sw_bounds_distance(box, lamps->reaches[i].center) < lamps->reaches[i].radius) {
            chosen[count++] = lamps->lamps[i];
        }
    }
    for (int i = count; i < SW_DRAW_LAMPS; i++) {
        chosen[i] = (sw_lamp){0};
    }
    return count;
}

static sw_aabb box_of(const sw_lamps *lamps, int index)
{
    return sw_bounds_of_sphere(lamps->reaches[index].center, lamps->reaches[index].radius);
}

void sw_lamps_upload(const sw_lamps *lamps, sw_gfx *gfx, sw_gfx_buffer *block)
{
    sw_aabb all = box_of(lamps, 0);
    for (int i = 1; i < lamps->count; i++) {
        all = sw_bounds_join(all, box_of(lamps, i));
    }
    sw_vec3 size = glms_vec3_adds(glms_vec3_sub(all.max, all.min), 1);
    sw_vec3 scale = glms_vec3_div(glms_vec3_broadcast(SLABS), size);
    sw_lamp_block data = {glms_vec4(all.min, 0), glms_vec4(scale, 0)};
    for (int i = 0; i < lamps->count; i++) {
        data.lamps[i] = lamps->lamps[i];
        sw_vec3 first = glms_vec3_mul(glms_vec3_sub(box_of(lamps, i).min, all.min), scale);
        sw_vec3 last = glms_vec3_mul(glms_vec3_sub(box_of(lamps, i).max, all.min), scale);
        for (int axis = 0; axis < 3; axis++) {
            for (int slab = 0; slab < SLABS; slab++) {
                bool touches = (float)slab + 1 > first.raw[axis] && (float)slab <= last.raw[axis];
                data.slabs[axis][slab][i / 32] |= (uint32_t)touches << i % 32;
            }
        }
    }
    sw_gfx_buffer_write(block, &data, sizeof data);
    sw_gfx_set_block(gfx, "Lamps", block);
}
