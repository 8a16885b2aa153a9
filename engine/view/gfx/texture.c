/* Textures, and the targets that draw into them. */
#include "view/gfx/device.h"

static const struct {
    GLenum stored, layout, type;
    size_t pixel_size; /* as it is handed in */
} formats[] = {
    [SW_GFX_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [SW_GFX_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    [SW_GFX_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 16},
    [SW_GFX_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [SW_GFX_DEPTH] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
    [SW_GFX_SRGB8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
};

static bool size_fits(const sw_gfx *gfx, const char *label, int width, int height)
{
    int limit = gfx->info.max_texture_size;
    if (width >= 1 && height >= 1 && width <= limit && height <= limit) {
        return true;
    }
    sw_error_warn("%s: %dx%d pixels cannot be made; a side must be from 1 to %d",
                  label ? label : "texture", width, height, limit);
    return false;
}

static void release_texture(void *resource)
{
    sw_gl.DeleteTextures(1, &((sw_gfx_texture *)resource)->name);
}

static void bind_for_upload(const sw_gfx_texture *texture)
{
    sw_gl.ActiveTexture(GL_TEXTURE0 + SW_GFX_UPLOAD_UNIT);
    sw_gl.BindTexture(texture->binding, texture->name);
}

static GLint reducing_filter(const sw_gfx *gfx, const sw_gfx_texture_desc *desc, bool nearest)
{
    if (!desc->mipmaps) {
        return nearest || desc->nearest_reduced ? GL_NEAREST : GL_LINEAR;
    }
    /* Blending two mipmaps doubles what a texture costs a CPU rasteriser. */
    if (gfx->info.software && desc->format != SW_GFX_RGBA16F) {
        return desc->nearest_reduced ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
    }
    return desc->nearest_reduced ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

static void set_sampling(const sw_gfx *gfx, GLenum binding, const sw_gfx_texture_desc *desc)
{
    static const GLint wraps[] = {[SW_GFX_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [SW_GFX_REPEAT] = GL_REPEAT,
                                  [SW_GFX_MIRROR] = GL_MIRRORED_REPEAT};
    bool nearest = desc->nearest || desc->format == SW_GFX_RGBA32F;
    sw_gfx_wrap across = desc->repeat ? SW_GFX_REPEAT : desc->wrap[0];
    sw_gfx_wrap up = desc->repeat ? SW_GFX_REPEAT : desc->wrap[1];
    sw_gl.TexParameteri(binding, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    sw_gl.TexParameteri(binding, GL_TEXTURE_MIN_FILTER, reducing_filter(gfx, desc, nearest));
    sw_gl.TexParameteri(binding, GL_TEXTURE_WRAP_S, wraps[across]);
    sw_gl.TexParameteri(binding, GL_TEXTURE_WRAP_T, wraps[up]);
    /* Without this, mipmaps blur a floor a few steps ahead. A cut-out's shader must be able to tell
     * which mipmap it reads. */
    if (gfx->anisotropy > 1 && desc->mipmaps && (across || up) && !nearest &&
        !desc->nearest_reduced && desc->cutoff == 0) {
        sw_gl.TexParameterf(binding, GL_TEXTURE_MAX_ANISOTROPY_EXT, gfx->anisotropy);
    }
    if (desc->format == SW_GFX_DEPTH) {
        sw_gl.TexParameteri(binding, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
}

sw_gfx_texture *sw_gfx_texture_create(sw_arena *arena, sw_gfx *gfx, const sw_gfx_texture_desc *desc)
{
    if (!size_fits(gfx, desc->label, desc->width, desc->height)) {
        return NULL;
    }
    sw_gfx_texture *texture = SW_NEW(arena, sw_gfx_texture);
    *texture = (sw_gfx_texture){
        .binding = desc->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
        .format = desc->format,
        .width = desc->width,
        .height = desc->height,
        .mipmaps = desc->mipmaps,
    };
    sw_gl.GenTextures(1, &texture->name);
    sw_arena_defer(arena, release_texture, texture);
    bind_for_upload(texture);
    set_sampling(gfx, texture->binding, desc);

    size_t face_size =
        formats[desc->format].pixel_size * (size_t)desc->width * (size_t)desc->height;
    bool own_mipmaps = desc->mipmaps && desc->pixels &&
                       (desc->format == SW_GFX_RGBA8 || desc->format == SW_GFX_SRGB8);
    for (size_t i = 0; i < (desc->cube ? 6u : 1u); i++) {
        GLenum face = desc->cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)i : GL_TEXTURE_2D;
        uint8_t *pixels = desc->pixels ? (uint8_t *)desc->pixels + i * face_size : NULL;
        sw_gl.TexImage2D(face, 0, (GLint)formats[desc->format].stored, desc->width, desc->height, 0,
                         formats[desc->format].layout, formats[desc->format].type, pixels);
        if (own_mipmaps) {
            sw_gfx_upload_mipmaps(face, (GLint)formats[desc->format].stored,
                                  (sw_image){desc->width, desc->height, pixels}, desc->cutoff);
        }
    }
    if (desc->mipmaps && !own_mipmaps) {
        sw_gl.GenerateMipmap(texture->binding);
    }
    return texture;
}

void sw_gfx_texture_write(sw_gfx_texture *texture, sw_gfx_rect area, const void *pixels)
{
    if (!texture || area.width <= 0 || area.height <= 0) {
        return;
    }
    SW_ASSERT(texture->binding == GL_TEXTURE_2D && area.x >= 0 && area.y >= 0);
    SW_ASSERT(area.x + area.width <= texture->width && area.y + area.height <= texture->height);
    bind_for_upload(texture);
    sw_gl.TexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height,
                        formats[texture->format].layout, formats[texture->format].type, pixels);
    if (texture->mipmaps) {
        sw_gl.GenerateMipmap(GL_TEXTURE_2D);
    }
}

void sw_gfx_copy_faces(sw_gfx_texture *cube, int level, bool make_smaller)
{
    int size = cube->width >> level;
    bind_for_upload(cube);
    for (int face = 0; face < 6; face++) {
        sw_gl.CopyTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face, level, 0, 0,
                                face * size, 0, size, size);
    }
    if (make_smaller) {
        sw_gl.GenerateMipmap(GL_TEXTURE_CUBE_MAP);
    }
}

static void release_target(void *resource)
{
    sw_gfx_target *target = resource;
    if (target->gfx->target == target) {
        target->gfx->target = NULL;
    }
    sw_gl.DeleteFramebuffers(1, &target->name);
    sw_gl.DeleteRenderbuffers(1, &target->color);
    sw_gl.DeleteRenderbuffers(1, &target->depth);
}

static GLuint attach_renderbuffer(const sw_gfx_target *target, GLenum attachment, GLenum format,
                                  int samples)
{
    GLuint name = 0;
    sw_gl.GenRenderbuffers(1, &name);
    sw_gl.BindRenderbuffer(GL_RENDERBUFFER, name);
    sw_gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                         target->width, target->height);
    sw_gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
    return name;
}

static void attach_texture(sw_gfx_target *target, sw_arena *arena, const sw_gfx_target_desc *desc)
{
    target->texture = sw_gfx_texture_create(arena, target->gfx,
                                            &(sw_gfx_texture_desc){.width = desc->width,
                                                                   .height = desc->height,
                                                                   .format = desc->format,
                                                                   .nearest = desc->nearest});
    bool depth_only = desc->format == SW_GFX_DEPTH;
    sw_gl.FramebufferTexture2D(GL_FRAMEBUFFER,
                               depth_only ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                               GL_TEXTURE_2D, target->texture->name, 0);
    if (depth_only) {
        sw_gl.DrawBuffers(1, &(GLenum){GL_NONE});
        sw_gl.ReadBuffer(GL_NONE);
    }
}

sw_gfx_target *sw_gfx_target_create(sw_arena *arena, sw_gfx *gfx, const sw_gfx_target_desc *desc)
{
    if (!size_fits(gfx, desc->label, desc->width, desc->height)) {
        return NULL;
    }
    sw_gfx_target *target = SW_NEW(arena, sw_gfx_target);
    *target = (sw_gfx_target){.gfx = gfx, .width = desc->width, .height = desc->height};
    sw_gl.GenFramebuffers(1, &target->name);
    sw_arena_defer(arena, release_target, target);
    sw_gl.BindFramebuffer(GL_FRAMEBUFFER, target->name);

    int samples = sw_int_min(desc->samples, gfx->info.max_samples);
    if (desc->samples > 1) {
        target->color = attach_renderbuffer(target, GL_COLOR_ATTACHMENT0,
                                            formats[desc->format].stored, samples);
    } else {
        attach_texture(target, arena, desc);
    }
    if (desc->depth && desc->format != SW_GFX_DEPTH) {
        target->depth =
            attach_renderbuffer(target, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples);
    }
    GLenum status = sw_gl.CheckFramebufferStatus(GL_FRAMEBUFFER);
    sw_gfx_restore_target(gfx);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        sw_error_warn("%s: the graphics driver cannot draw into such a target (0x%x)",
                      desc->label ? desc->label : "target", status);
        return NULL;
    }
    return target;
}

sw_gfx_texture *sw_gfx_target_texture(const sw_gfx_target *target)
{
    return target ? target->texture : NULL;
}
