#include "view/render/outline.h"

#include "view/render/surface.h"

enum {
    SILHOUETTE_MARK = 1,
    OUTLINE_MARK = 2,
    DIRECTIONS = 8,
};

static const float PICTURE_SHARE = 2.0f / 720; /* an outline's width, of the picture's height */
static const float SILHOUETTE_OPACITY = 0.55f;
/* Metres. Feet that sink into the floor should keep their outline and show no silhouette. */
static const float PULL = 0.35f;

typedef struct shapes {
    const sw_batch *batches;
    int count;
    sw_queue_layer layer; /* the others are passed over */
} shapes;

static void draw_shapes(sw_renderer *renderer, shapes all, const sw_shape_style *style)
{
    for (int i = 0; i < all.count; i++) {
        if (all.batches[i].layer == all.layer) {
            sw_surfaces_draw_shape(renderer, &all.batches[i], style);
        }
    }
}

static void draw_silhouettes(sw_renderer *renderer, const sw_eye *eye, shapes all)
{
    sw_shape_style style = {
        .state = {SW_GFX_ALPHA, SW_GFX_DEPTH_BEHIND, .stencil = SW_GFX_STENCIL_ONCE,
                  .stencil_value = SILHOUETTE_MARK},
        .matrix = &eye->view_projection,
        .pull = PULL,
        .opacity = SILHOUETTE_OPACITY,
    };
    draw_shapes(renderer, all, &style);
}

/* The shape is drawn again, moved by the width in each direction. Pushing vertices out along their
 * normals would be cheaper, but tears at hard edges and thins with distance. */
static void draw_outlines(sw_renderer *renderer, const sw_eye *eye, shapes all, int directions)
{
    sw_shape_style style = {
        .state = {SW_GFX_NO_COLOR, .stencil = SW_GFX_STENCIL_MARK, .stencil_value = OUTLINE_MARK},
        .matrix = &eye->view_projection,
        .pull = PULL,
        .opacity = 1,
    };
    draw_shapes(renderer, all, &style);

    style.state.blend = SW_GFX_ALPHA;
    style.state.depth = SW_GFX_DEPTH_TEST;
    style.state.stencil = SW_GFX_STENCIL_ONCE;
    float width = fmaxf(roundf((float)eye->height * PICTURE_SHARE), 1);
    for (int i = 0; i < directions; i++) {
        float angle = SW_TAU * (float)i / (float)directions;
        style.shift = (sw_vec2){{cosf(angle) * width, sinf(angle) * width}};
        draw_shapes(renderer, all, &style);
    }
}

void sw_outlines_draw_silhouettes(sw_renderer *renderer, const sw_eye *eye)
{
    const sw_queue *queue = &renderer->queue;
    draw_silhouettes(renderer, eye,
                     (shapes){queue->batches, queue->batch_count, SW_QUEUE_SILHOUETTES});
}

void sw_outlines_draw(sw_renderer *renderer, const sw_eye *eye)
{
    const sw_queue *queue = &renderer->queue;
    draw_outlines(renderer, eye, (shapes){queue->batches, queue->batch_count, SW_QUEUE_OUTLINES},
                  DIRECTIONS);
}

void sw_outlines_warm(sw_renderer *renderer, const sw_eye *eye, const sw_batch *batch)
{
    shapes one = {batch, 1, batch->layer};
    draw_silhouettes(renderer, eye, one);
    draw_outlines(renderer, eye, one, 1);
}
