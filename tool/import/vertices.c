#include "import/vertices.h"

/* Normals that differ by less than this were only rounded differently. */
static const float same_normal = 1e-3f;

/* Of two equal weights the lower bone comes first, whatever order the file has them in. */
static bool outweighs(const influence *heaviest, int slot, float bone, float weight)
{
    return weight > heaviest->weights[slot] ||
           (weight == heaviest->weights[slot] && bone < (float)heaviest->bones[slot]);
}

bool influence_add(const source *from, influence *heaviest, float bone, float weight)
{
    if (!(fabsf(weight) <= SW_MODEL_MAX_NUMBER && bone >= 0 && bone <= UINT16_MAX)) {
        return false;
    }
    if (weight > 0 && heaviest->weights[3] > 0) {
        source_leave_out(from, "skin weights past a vertex's four heaviest");
    }
    for (int slot = 3; slot >= 0 && outweighs(heaviest, slot, bone, weight); slot--) {
        if (slot < 3) {
            heaviest->weights[slot + 1] = heaviest->weights[slot];
            heaviest->bones[slot + 1] = heaviest->bones[slot];
        }
        heaviest->weights[slot] = weight;
        heaviest->bones[slot] = (uint16_t)bone;
    }
    return true;
}

void influence_store(const influence *heaviest, sw_model_vertex *vertex)
{
    const float *weights = heaviest->weights;
    float sum = weights[0] + weights[1] + weights[2] + weights[3];
    int left = UINT16_MAX;
    for (int slot = 3; slot >= 0 && sum > 0; slot--) {
        vertex->weights[slot] =
            (uint16_t)(slot > 0 ? (int)(weights[slot] / sum * UINT16_MAX) : left);
        vertex->joints[slot] = vertex->weights[slot] > 0 ? heaviest->bones[slot] : 0;
        left -= vertex->weights[slot];
    }
}

void vertices_check(const source *from, const char *mesh, int vertex, sw_vec3 position)
{
    if (!(glms_vec3_norm(position) <= SW_MODEL_MAX_NUMBER)) {
        source_refuse(from, "vertex %d of mesh \"%s\" is not finite or is too far away", vertex,
                      mesh);
    }
}

sw_vec2 vertices_uv(const source *from, float u, float v)
{
    if (fabsf(u) <= SW_MODEL_MAX_NUMBER && fabsf(v) <= SW_MODEL_MAX_NUMBER) {
        return (sw_vec2){{u, v}};
    }
    source_leave_out(from, "UVs that are not finite or are too large");
    return glms_vec2_zero();
}

void vertices_paint(sw_model_vertex *vertex, sw_vec4 color)
{
    for (int channel = 0; channel < 4; channel++) {
        float value = color.raw[channel];
        vertex->color[channel] = value > 0 ? (uint16_t)lroundf(glm_min(value, 1) * UINT16_MAX) : 0;
    }
}

void vertices_add_delta(const source *from, sw_model_morph *target, int *capacity,
                        sw_model_delta delta)
{
    float moved = glms_vec3_norm(delta.position);
    float turned = glms_vec3_norm(delta.normal);
    if (!(moved + turned <= SW_MODEL_MAX_NUMBER)) {
        source_refuse(from, "a morph target moves vertex %u by what is not finite or is too large",
                      delta.vertex);
    }
    if (moved > 0 || turned > same_normal) {
        SW_APPEND(from->arena, target->deltas, target->delta_count, *capacity, delta);
    }
}
