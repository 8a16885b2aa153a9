/* Buffers, and the geometry that ties them to a shader's inputs. */
#include "view/gfx/device.h"

static const struct {
    GLint components;
    GLenum type;
    GLboolean normalized;
} attribute_layouts[] = {
    [SW_GFX_FLOAT] = {1, GL_FLOAT, GL_FALSE},
    [SW_GFX_FLOAT2] = {2, GL_FLOAT, GL_FALSE},
    [SW_GFX_FLOAT3] = {3, GL_FLOAT, GL_FALSE},
    [SW_GFX_FLOAT4] = {4, GL_FLOAT, GL_FALSE},
    [SW_GFX_BYTE4] = {4, GL_UNSIGNED_BYTE, GL_FALSE},
    [SW_GFX_BYTE4_UNIT] = {4, GL_UNSIGNED_BYTE, GL_TRUE},
    [SW_GFX_SHORT2_UNIT] = {2, GL_UNSIGNED_SHORT, GL_TRUE},
    [SW_GFX_SHORT4] = {4, GL_UNSIGNED_SHORT, GL_FALSE},
    [SW_GFX_SHORT4_UNIT] = {4, GL_UNSIGNED_SHORT, GL_TRUE},
};

static void release_buffer(void *resource)
{
    sw_gl.DeleteBuffers(1, &((sw_gfx_buffer *)resource)->name);
}

static void fill_buffer(const sw_gfx_buffer *buffer, const void *data, size_t size, GLenum usage)
{
    if (buffer->binding == GL_ELEMENT_ARRAY_BUFFER) {
        /* That binding belongs to whichever geometry is bound. */
        sw_gl.BindVertexArray(0);
    }
    sw_gl.BindBuffer(buffer->binding, buffer->name);
    sw_gl.BufferData(buffer->binding, (GLsizeiptr)size, data, usage);
}

sw_gfx_buffer *sw_gfx_buffer_create(sw_arena *arena, sw_gfx *gfx, const sw_gfx_buffer_desc *desc)
{
    static const GLenum bindings[] = {
        [SW_GFX_VERTICES] = GL_ARRAY_BUFFER,
        [SW_GFX_INDICES] = GL_ELEMENT_ARRAY_BUFFER,
        [SW_GFX_BLOCK] = GL_UNIFORM_BUFFER,
    };
    (void)gfx;
    sw_gfx_buffer *buffer = SW_NEW(arena, sw_gfx_buffer);
    buffer->binding = bindings[desc->kind];
    sw_gl.GenBuffers(1, &buffer->name);
    sw_arena_defer(arena, release_buffer, buffer);
    fill_buffer(buffer, desc->data, desc->size, desc->data ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    return buffer;
}

void sw_gfx_buffer_write(sw_gfx_buffer *buffer, const void *data, size_t size)
{
    if (buffer && size > 0) {
        fill_buffer(buffer, data, size, GL_STREAM_DRAW);
    }
}

GLuint sw_gfx_block_slot(sw_gfx *gfx, const char *name)
{
    GLuint *slot = sw_names_get(gfx->blocks, name);
    if (!slot) {
        slot = SW_NEW(gfx->arena, GLuint);
        *slot = (GLuint)sw_names_count(gfx->blocks);
        sw_names_set(gfx->blocks, name, slot);
    }
    return *slot;
}

void sw_gfx_set_block(sw_gfx *gfx, const char *name, sw_gfx_buffer *buffer)
{
    sw_gl.BindBufferBase(GL_UNIFORM_BUFFER, sw_gfx_block_slot(gfx, name),
                         buffer ? buffer->name : 0);
}

static void point_attribute(const sw_gfx_geometry *geometry, int location)
{
    const sw_gfx_attribute *attribute = &geometry->desc.attributes[location];
    const sw_gfx_stream *stream = &geometry->desc.streams[attribute->stream];
    size_t offset = (size_t)attribute->offset;
    if (stream->per_instance) {
        offset += (size_t)geometry->first_instance * (size_t)stream->stride;
    }
    sw_gl.BindBuffer(GL_ARRAY_BUFFER, stream->buffer->name);
    sw_gl.VertexAttribPointer((GLuint)location, attribute_layouts[attribute->type].components,
                              attribute_layouts[attribute->type].type,
                              attribute_layouts[attribute->type].normalized, stream->stride,
                              (const void *)offset); // NOLINT(performance-no-int-to-ptr)
}

void sw_gfx_geometry_bind(sw_gfx_geometry *geometry, int first_instance)
{
    sw_gl.BindVertexArray(geometry->name);
    if (geometry->first_instance == first_instance) {
        return;
    }
    /* GLES 3.0 has no base instance, so the attributes are moved instead. */
    geometry->first_instance = first_instance;
    for (int i = 0; i < SW_GFX_MAX_ATTRIBUTES; i++) {
        const sw_gfx_attribute *attribute = &geometry->desc.attributes[i];
        if (attribute->type && geometry->desc.streams[attribute->stream].per_instance) {
            point_attribute(geometry, i);
        }
    }
}

static void release_geometry(void *resource)
{
    sw_gl.DeleteVertexArrays(1, &((sw_gfx_geometry *)resource)->name);
}

sw_gfx_geometry *sw_gfx_geometry_create(sw_arena *arena, sw_gfx *gfx,
                                        const sw_gfx_geometry_desc *desc)
{
    (void)gfx;
    for (int i = 0; i < SW_GFX_MAX_ATTRIBUTES; i++) {
        if (desc->attributes[i].type && !desc->streams[desc->attributes[i].stream].buffer) {
            sw_error_warn("geometry: attribute %d has no buffer", i);
            return NULL;
        }
    }
    sw_gfx_geometry *geometry = SW_NEW(arena, sw_gfx_geometry);
    geometry->desc = *desc;
    sw_gl.GenVertexArrays(1, &geometry->name);
    sw_arena_defer(arena, release_geometry, geometry);
    sw_gl.BindVertexArray(geometry->name);
    for (int i = 0; i < SW_GFX_MAX_ATTRIBUTES; i++) {
        if (desc->attributes[i].type) {
            sw_gl.EnableVertexAttribArray((GLuint)i);
            sw_gl.VertexAttribDivisor((GLuint)i,
                                      desc->streams[desc->attributes[i].stream].per_instance);
            point_attribute(geometry, i);
        }
    }
    if (desc->indices) {
        sw_gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, desc->indices->name);
    }
    return geometry;
}
