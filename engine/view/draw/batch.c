#include "view/draw/batch.h"

#include <string.h>

enum {
    MAX_QUADS = 2048
};

static void create_geometry(sw_draw *draw)
{
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    uint32_t *indices = SW_ARRAY(draw->arena, uint32_t, MAX_QUADS * 6);
    for (uint32_t i = 0; i < MAX_QUADS * 6; i++) {
        indices[i] = i / 6 * 4 + corners[i % 6];
    }
    sw_gfx_buffer_desc order = {SW_GFX_INDICES, indices, sizeof *indices * MAX_QUADS * 6};
    draw->vertices = SW_ARRAY(draw->arena, sw_quad_vertex, MAX_QUADS * 4);
    draw->buffer = sw_gfx_buffer_create(draw->arena, draw->gfx, &(sw_gfx_buffer_desc){0});
    sw_gfx_geometry_desc geometry = {
        .streams = {{draw->buffer, sizeof(sw_quad_vertex)}},
        .attributes = {{SW_GFX_FLOAT4, offsetof(sw_quad_vertex, x)},
                       {SW_GFX_BYTE4_UNIT, offsetof(sw_quad_vertex, color)},
                       {SW_GFX_FLOAT, offsetof(sw_quad_vertex, brightening)}},
        .indices = sw_gfx_buffer_create(draw->arena, draw->gfx, &order),
    };
    draw->geometry = sw_gfx_geometry_create(draw->arena, draw->gfx, &geometry);
}

sw_draw *sw_draw_create(sw_arena *arena, sw_gfx *gfx, sw_content *content, sw_error *error)
{
    sw_draw *draw = SW_NEW(arena, sw_draw);
    draw->arena = arena;
    draw->gfx = gfx;
    draw->content = content;
    draw->pictures = sw_names_create_caseless(arena);
    draw->plain = sw_gfx_shader_get(gfx, "shaders/sprite.glsl", NULL);
    draw->textured = sw_gfx_shader_get(gfx, "shaders/sprite.glsl", "TEXTURED");
    draw->glyphs = sw_gfx_shader_get(gfx, "shaders/sprite.glsl", "GLYPHS");
    if (sw_gfx_shader_problem(draw->plain)) {
        sw_error_set(error, "%s", sw_gfx_shader_problem(draw->plain));
        return NULL;
    }
    create_geometry(draw);
    sw_faces *faces = sw_faces_open(arena, content, false, error);
    if (!faces) {
        return NULL;
    }
    draw->fonts = sw_fonts_create(draw, faces);
    draw->shaper = sw_shaper_create(arena, faces);
    return draw;
}

void sw_draw_begin(sw_draw *draw, int width, int height)
{
    draw->target = (sw_vec2){{(float)width, (float)height}};
    sw_draw_clip(draw, (sw_rect){0});
}

void sw_draw_clip(sw_draw *draw, sw_rect rect)
{
    bool none = rect.x == 0 && rect.y == 0 && rect.width == 0 && rect.height == 0;
    draw->clip = none ? (sw_rect){0, 0, draw->target.x, draw->target.y} : rect;
}

bool sw_rect_contains(sw_rect rect, sw_vec2 point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

sw_rect sw_rect_intersect(sw_rect a, sw_rect b)
{
    float left = fmaxf(a.x, b.x);
    float top = fmaxf(a.y, b.y);
    return (sw_rect){left, top, fmaxf(0, fminf(a.x + a.width, b.x + b.width) - left),
                     fmaxf(0, fminf(a.y + a.height, b.y + b.height) - top)};
}

sw_color sw_color_or_white(sw_color color)
{
    bool zero = color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0;
    return zero ? (sw_color){1, 1, 1, 1} : color;
}

void sw_batch_send(sw_draw *draw, sw_gfx_call *call)
{
    if (draw->quad_count == 0) {
        return;
    }
    sw_gfx_buffer_write(draw->buffer, draw->vertices,
                        sizeof(sw_quad_vertex) * 4 * (size_t)draw->quad_count);
    call->geometry = draw->geometry;
    call->state.blend = SW_GFX_ALPHA;
    call->count = draw->quad_count * 6;
    call->uniforms[0] = (sw_gfx_uniform){"target", &draw->target};
    sw_gfx_draw(draw->gfx, call);
    draw->quad_count = 0;
}

void sw_draw_end(sw_draw *draw)
{
    sw_batch_send(draw,
                  &(sw_gfx_call){.shader = draw->shader, .textures = {{"picture", draw->texture}}});
}

void sw_batch_select(sw_draw *draw, sw_gfx_shader *shader, const sw_gfx_texture *texture)
{
    if (shader != draw->shader || texture != draw->texture) {
        sw_draw_end(draw);
        draw->shader = shader;
        draw->texture = texture;
    }
}

static uint8_t to_byte(float share)
{
    return (uint8_t)(fminf(fmaxf(share, 0), 1) * 255 + 0.5f);
}

/* Clipping the quad itself, rather than by scissor, keeps the batch whole. */
void sw_batch_add(sw_draw *draw, const sw_quad *quad)
{
    sw_rect whole = quad->rect;
    sw_rect part = quad->rotation == 0 ? sw_rect_intersect(whole, draw->clip) : whole;
    if (!(part.width > 0 && part.height > 0 && quad->color.a > 0)) {
        return;
    }
    if (draw->quad_count == MAX_QUADS) {
        sw_draw_end(draw);
    }
    sw_vec2 center = {{whole.x + whole.width / 2, whole.y + whole.height / 2}};
    sw_color color = quad->color;
    for (int corner = 0; corner < 4; corner++) {
        sw_vec2 at = {
            {part.x + (corner & 1 ? part.width : 0), part.y + (corner & 2 ? part.height : 0)}};
        float u = quad->uv.x + quad->uv.width * (at.x - whole.x) / whole.width;
        float v = quad->uv.y + quad->uv.height * (at.y - whole.y) / whole.height;
        if (quad->rotation != 0) {
            at = glms_vec2_add(center, glms_vec2_rotate(glms_vec2_sub(at, center), quad->rotation));
        }
        draw->vertices[draw->quad_count * 4 + corner] = (sw_quad_vertex){
            at.x,
            at.y,
            u,
            v,
            {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)},
            quad->brightening};
    }
    draw->quad_count++;
}

void sw_batch_add_empty(sw_draw *draw)
{
    if (draw->quad_count < MAX_QUADS) {
        memset(&draw->vertices[4 * draw->quad_count++], 0, 4 * sizeof(sw_quad_vertex));
    }
}

void sw_batch_add_sliced(sw_draw *draw, const sw_quad *quad, float slice, float border)
{
    sw_rect rect = quad->rect;
    float across = fminf(border, rect.width / 2);
    float down = fminf(border, rect.height / 2);
    float x[] = {rect.x, rect.x + across, rect.x + rect.width - across, rect.x + rect.width};
    float y[] = {rect.y, rect.y + down, rect.y + rect.height - down, rect.y + rect.height};
    float cuts[] = {0, slice, 1 - slice, 1};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            sw_quad part = *quad;
            part.rotation = 0;
            part.rect =
                (sw_rect){x[column], y[row], x[column + 1] - x[column], y[row + 1] - y[row]};
            part.uv = (sw_rect){quad->uv.x + quad->uv.width * cuts[column],
                                quad->uv.y + quad->uv.height * cuts[row],
                                quad->uv.width * (cuts[column + 1] - cuts[column]),
                                quad->uv.height * (cuts[row + 1] - cuts[row])};
            sw_batch_add(draw, &part);
        }
    }
}
