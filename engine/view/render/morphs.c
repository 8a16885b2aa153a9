/* Morph targets on the device. A vertex reads its own few deltas from a texture, so any number of
 * morphs can be in use at once. The vertex buffer has them at rest, as levels and crowds show them.
 * The layout matches vertex.glsl. */
#include "view/render/renderer.h"

enum {
    ROW_TEXELS = 2048,
    DELTA_TEXELS = 2,
    WEIGHTS_A_JOINT = sizeof(sw_rows) / sizeof(float),
};

/* Returns how many joints' room an actor's weights take, just before its palette. */
static int room_for_weights(const sw_model *model)
{
    return (model->morph_count + WEIGHTS_A_JOINT - 1) / WEIGHTS_A_JOINT;
}

/* There is a texel for each vertex, with the place of its first delta and how many it has. A delta
 * is its position and where its weight is, then its normal. */
static void lay_out(const sw_model *model, sw_vec4 *texels)
{
    const sw_model_morph *end = model->morphs + model->morph_count;
    for (const sw_model_morph *morph = model->morphs; morph < end; morph++) {
        for (int i = 0; i < morph->delta_count; i++) {
            texels[morph->deltas[i].vertex].z++;
        }
    }
    for (int i = 0, place = model->vertex_count; i < model->vertex_count; i++) {
        /* As a column and a row, because a float cannot count all the texels. */
        texels[i] = (sw_vec4){
            {(float)(place % ROW_TEXELS), (float)(int)(place / ROW_TEXELS), 0, texels[i].z}};
        place += DELTA_TEXELS * (int)texels[i].w;
    }
    int weight = -room_for_weights(model) * WEIGHTS_A_JOINT;
    for (const sw_model_morph *morph = model->morphs; morph < end; morph++, weight++) {
        for (int i = 0; i < morph->delta_count; i++) {
            sw_vec4 *head = &texels[morph->deltas[i].vertex];
            int place = (int)head->y * ROW_TEXELS + (int)head->x + DELTA_TEXELS * (int)head->z++;
            texels[place] = glms_vec4(morph->deltas[i].position, (float)weight);
            texels[place + 1] = glms_vec4(morph->deltas[i].normal, 0);
        }
    }
}

sw_gfx_texture *sw_morphs_create(sw_arena *arena, sw_gfx *gfx, const sw_model *model)
{
    if (model->morph_count == 0) {
        return NULL;
    }
    int count = model->vertex_count;
    for (int i = 0; i < model->morph_count; i++) {
        count += DELTA_TEXELS * model->morphs[i].delta_count;
    }
    int rows = count / ROW_TEXELS + 1;
    sw_arena *scratch = sw_arena_create(NULL);
    sw_vec4 *texels = SW_ARRAY(scratch, sw_vec4, rows * ROW_TEXELS);
    lay_out(model, texels);
    sw_gfx_texture_desc desc = {model->label, ROW_TEXELS, rows, SW_GFX_RGBA32F, texels};
    sw_gfx_texture *texture = sw_gfx_texture_create(arena, gfx, &desc);
    sw_arena_destroy(scratch);
    return texture;
}

bool sw_morphs_add_weights(sw_renderer *renderer, int actor, const sw_model *model)
{
    int room = room_for_weights(model);
    if (renderer->palette_count + room + model->joint_count > SW_ANIMATOR_MAX_JOINTS) {
        return false;
    }
    if (room > 0) {
        float *weights = (float *)(void *)&renderer->palettes[renderer->palette_count];
        sw_animator_morphs(renderer->animator, actor, weights);
        for (int i = 0; i < model->morph_count; i++) {
            weights[i] -= model->morphs[i].weight;
        }
        renderer->palette_count += room;
    }
    return true;
}
