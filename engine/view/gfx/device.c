/* The device itself, its passes, and moving pixels between targets. */
#include "view/gfx/device.h"

#include <string.h>

#include "os/page.h"

static const float ANISOTROPY = 8;

static bool is_software(const char *name)
{
    static const char *const rasterisers[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                              "NOOP"};
    for (int i = 0; i < SW_COUNT(rasterisers); i++) {
        if (strstr(name, rasterisers[i])) {
            return true;
        }
    }
    return false;
}

static void make_fallback_textures(sw_gfx *gfx)
{
    uint8_t white[6 * 4];
    memset(white, 255, sizeof white);
    sw_gfx_texture_desc desc = {.width = 1, .height = 1, .pixels = white, .nearest = true};
    gfx->white = sw_gfx_texture_create(gfx->arena, gfx, &desc);
    desc.cube = true;
    gfx->white_cube = sw_gfx_texture_create(gfx->arena, gfx, &desc);
}

sw_gfx *sw_gfx_create(sw_arena *arena, const sw_gfx_desc *desc, sw_error *error)
{
    if (!sw_gl_load(error)) {
        return NULL;
    }
    sw_gfx *gfx = SW_NEW(arena, sw_gfx);
    gfx->arena = arena;
    gfx->scratch = sw_arena_create(arena);
    gfx->content = desc->content;
    gfx->shaders = sw_names_create(arena);
    gfx->generated = sw_names_create(arena);
    gfx->blocks = sw_names_create(arena);

    char told[SW_OS_PATH];
    const char *name = sw_page_renderer(told) ? told : (const char *)sw_gl.GetString(GL_RENDERER);
    gfx->info.name = sw_arena_text(arena, name ? name : "unknown");
    gfx->info.software = is_software(gfx->info.name);
    sw_gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &gfx->info.max_texture_size);
    sw_gl.GetIntegerv(GL_MAX_SAMPLES, &gfx->info.max_samples);
    if (!gfx->info.software && sw_gl.anisotropic) {
        sw_gl.GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &gfx->anisotropy);
        gfx->anisotropy = fminf(gfx->anisotropy, ANISOTROPY);
    }

    GLint window[4];
    sw_gl.GetIntegerv(GL_VIEWPORT, window);
    sw_gfx_begin_frame(gfx, window[2], window[3]);
    sw_gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    /* WebGL2 has no other way. */
    if (!SW_OS_WEB) {
        sw_gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
    sw_gl.Disable(GL_DITHER);
    make_fallback_textures(gfx);
    return gfx;
}

sw_gfx_info sw_gfx_describe(const sw_gfx *gfx)
{
    return gfx->info;
}

void sw_gfx_begin_frame(sw_gfx *gfx, int width, int height)
{
    gfx->width = sw_int_max(width, 1);
    gfx->height = sw_int_max(height, 1);
    gfx->counts = (sw_gfx_counts){0};
    gfx->debt.draw = NULL;
    sw_gfx_begin_pass(gfx, &(sw_gfx_pass){0});
}

sw_gfx_counts sw_gfx_count(const sw_gfx *gfx)
{
    return gfx->counts;
}

void sw_gfx_owe_depth(sw_gfx *gfx, sw_gfx_depth_debt debt)
{
    gfx->debt = debt;
}

void sw_gfx_finish(sw_gfx *gfx)
{
    (void)gfx;
    sw_gl.Finish();
}

sw_gfx_rect sw_gfx_target_area(const sw_gfx *gfx, const sw_gfx_target *target)
{
    if (target) {
        return (sw_gfx_rect){.width = target->width, .height = target->height};
    }
    return (sw_gfx_rect){.width = gfx->width, .height = gfx->height};
}

static GLuint framebuffer_of(const sw_gfx_target *target)
{
    return target ? target->name : 0;
}

void sw_gfx_restore_target(const sw_gfx *gfx)
{
    sw_gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_of(gfx->target));
}

void sw_gfx_begin_pass(sw_gfx *gfx, const sw_gfx_pass *pass)
{
    gfx->target = pass->target;
    if (pass->clear_depth && pass->target == gfx->debt.target) {
        gfx->debt.draw = NULL;
    }
    sw_gfx_restore_target(gfx);
    sw_gfx_rect whole = sw_gfx_target_area(gfx, pass->target);
    sw_gfx_rect view = pass->viewport.width > 0 ? pass->viewport : whole;
    sw_gl.Viewport(view.x, whole.height - view.y - view.height, view.width, view.height);

    /* Write masks and the scissor apply to clearing too. */
    sw_gfx_apply_state(gfx, &(sw_gfx_state){.depth = SW_GFX_DEPTH_WRITE});
    GLbitfield parts = pass->clear_depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0;
    if (pass->clear_color) {
        sw_gl.ClearColor(pass->color.r, pass->color.g, pass->color.b, pass->color.a);
        parts |= GL_COLOR_BUFFER_BIT;
    }
    if (parts) {
        sw_gl.Clear(parts);
    }
}

static void blit(sw_gfx *gfx, const sw_gfx_target *from, sw_gfx_rect source, sw_gfx_target *to)
{
    sw_gfx_rect goal = sw_gfx_target_area(gfx, to);
    bool stretched = source.width != goal.width || source.height != goal.height;
    sw_gfx_apply_state(gfx, &(sw_gfx_state){0});
    sw_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_of(from));
    sw_gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_of(to));
    sw_gl.BlitFramebuffer(0, 0, source.width, source.height, 0, 0, goal.width, goal.height,
                          GL_COLOR_BUFFER_BIT, stretched ? GL_LINEAR : GL_NEAREST);
    sw_gfx_restore_target(gfx);
}

void sw_gfx_copy(sw_gfx *gfx, const sw_gfx_target *from, sw_gfx_target *to)
{
    blit(gfx, from, sw_gfx_target_area(gfx, from), to);
}

void sw_gfx_copy_corner(sw_gfx *gfx, sw_gfx_target *to)
{
    blit(gfx, NULL, sw_gfx_target_area(gfx, to), to);
}

static void flip_rows(uint8_t *pixels, size_t row_size, int rows)
{
    for (int row = 0; row < rows / 2; row++) {
        uint8_t *upper = pixels + (size_t)row * row_size;
        uint8_t *lower = pixels + (size_t)(rows - 1 - row) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}

void sw_gfx_read(sw_gfx *gfx, const sw_gfx_target *target, uint8_t *pixels)
{
    sw_gfx_rect area = sw_gfx_target_area(gfx, target);
    size_t row_size = (size_t)area.width * 4;
    sw_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_of(target));
    sw_gl.ReadPixels(0, 0, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    sw_gfx_restore_target(gfx);
    flip_rows(pixels, row_size, area.height);
    if (!target) {
        for (size_t i = 3; i < row_size * (size_t)area.height; i += 4) {
            pixels[i] = 255;
        }
    }
}
