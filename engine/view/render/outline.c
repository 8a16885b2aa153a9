/* Outlines and silhouettes, by the stencil. */
#include "view/render/renderer.h"

enum {
    SILHOUETTE_MARK = 1,
    OUTLINE_MARK = 2,
    DIRECTIONS = 8,
};

static const float PICTURE_SHARE = 2.0f / 720; /* an outline's width, of the picture's height */
static const float SILHOUETTE_OPACITY = 0.55f;
/* Metres. Feet that sink into the floor should keep their outline and show no silhouette. */
static const float PULL = 0.35f;

static const sw_gfx_state hidden_state = {SW_GFX_ALPHA, SW_GFX_DEPTH_BEHIND,
                                          .stencil = SW_GFX_STENCIL_ONCE,
                                          .stencil_value = SILHOUETTE_MARK};
static const sw_gfx_state inside_state = {SW_GFX_NO_COLOR, .stencil = SW_GFX_STENCIL_MARK,
                                          .stencil_value = OUTLINE_MARK};
static const sw_gfx_state line_state = {
    SW_GFX_ALPHA, SW_GFX_DEPTH_TEST, .stencil = SW_GFX_STENCIL_ONCE, .stencil_value = OUTLINE_MARK};

static void draw_shapes(sw_renderer *renderer, sw_queue_layer layer, const sw_shape_style *style)
{
    for (int i = 0; i < renderer->queue.batch_count; i++) {
        if (renderer->queue.batches[i].layer == layer) {
            sw_surfaces_draw_shape(renderer, &renderer->queue.batches[i], style);
        }
    }
}

void sw_outlines_draw_silhouettes(sw_renderer *renderer, const sw_eye *eye)
{
    sw_shape_style style = {hidden_state, &eye->view_projection, .pull = PULL,
                            .opacity = SILHOUETTE_OPACITY, .outline = true};
    draw_shapes(renderer, SW_QUEUE_SILHOUETTES, &style);
}

/* The shape is drawn again, moved by the width in each direction. Pushing vertices out along their
 * normals would be cheaper, but tears at hard edges and thins with distance. */
void sw_outlines_draw(sw_renderer *renderer, const sw_eye *eye)
{
    sw_shape_style style = {inside_state, &eye->view_projection, .pull = PULL, .opacity = 1,
                            .outline = true};
    draw_shapes(renderer, SW_QUEUE_OUTLINES, &style);

    style.state = line_state;
    float width = fmaxf(roundf((float)eye->height * PICTURE_SHARE), 1);
    for (int i = 0; i < DIRECTIONS; i++) {
        float angle = SW_TAU * (float)i / DIRECTIONS;
        style.shift = (sw_vec2){{cosf(angle) * width, sinf(angle) * width}};
        draw_shapes(renderer, SW_QUEUE_OUTLINES, &style);
    }
}

void sw_outlines_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch)
{
    const sw_gfx_state states[] = {hidden_state, inside_state, line_state};
    for (int i = 0; i < SW_COUNT(states); i++) {
        sw_shape_style style = {states[i], &eye->view_projection, .outline = true};
        sw_surfaces_draw_shape(renderer, batch, &style);
    }
}
