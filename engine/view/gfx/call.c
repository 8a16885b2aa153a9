/* Draw calls: their state, textures and uniforms. */
#include "view/gfx/device.h"

#include <string.h>

static void switch_on(GLenum feature, bool on)
{
    if (on) {
        sw_gl.Enable(feature);
    } else {
        sw_gl.Disable(feature);
    }
}

static void apply_blend(sw_gfx_blend blend)
{
    static const GLenum factors[][4] = {
        [SW_GFX_OPAQUE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        [SW_GFX_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [SW_GFX_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [SW_GFX_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [SW_GFX_MULTIPLY] = {GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE},
        [SW_GFX_NO_COLOR] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
    };
    GLboolean writes = blend != SW_GFX_NO_COLOR;
    sw_gl.ColorMask(writes, writes, writes, writes);
    switch_on(GL_BLEND, writes && blend != SW_GFX_OPAQUE);
    sw_gl.BlendFuncSeparate(factors[blend][0], factors[blend][1], factors[blend][2],
                            factors[blend][3]);
}

static void apply_stencil(sw_gfx_stencil stencil, int value)
{
    static const struct {
        GLenum test, on_pass;
    } rules[] = {
        [SW_GFX_STENCIL_OFF] = {GL_ALWAYS, GL_KEEP},
        [SW_GFX_STENCIL_MARK] = {GL_ALWAYS, GL_REPLACE},
        [SW_GFX_STENCIL_INSIDE] = {GL_EQUAL, GL_KEEP},
        [SW_GFX_STENCIL_OUTSIDE] = {GL_NOTEQUAL, GL_KEEP},
        [SW_GFX_STENCIL_ONCE] = {GL_NOTEQUAL, GL_REPLACE},
    };
    switch_on(GL_STENCIL_TEST, stencil != SW_GFX_STENCIL_OFF);
    sw_gl.StencilFunc(rules[stencil].test, value, 0xff);
    sw_gl.StencilOp(GL_KEEP, GL_KEEP, rules[stencil].on_pass);
}

void sw_gfx_apply_state(sw_gfx *gfx, const sw_gfx_state *state)
{
    const sw_gfx_state *old = &gfx->state;
    if (state->blend != old->blend) {
        apply_blend(state->blend);
    }
    if (state->depth != old->depth) {
        switch_on(GL_DEPTH_TEST, state->depth != SW_GFX_DEPTH_OFF);
        sw_gl.DepthFunc(state->depth == SW_GFX_DEPTH_BEHIND ? GL_GREATER : GL_LEQUAL);
        sw_gl.DepthMask(state->depth == SW_GFX_DEPTH_WRITE);
    }
    if (state->cull != old->cull) {
        switch_on(GL_CULL_FACE, state->cull != SW_GFX_CULL_NONE);
        sw_gl.CullFace(state->cull == SW_GFX_CULL_FRONT ? GL_FRONT : GL_BACK);
    }
    if (state->stencil != old->stencil || state->stencil_value != old->stencil_value) {
        apply_stencil(state->stencil, state->stencil_value);
    }
    if (state->depth_bias != old->depth_bias) {
        switch_on(GL_POLYGON_OFFSET_FILL, state->depth_bias != 0);
        sw_gl.PolygonOffset(state->depth_bias, state->depth_bias);
    }
    const sw_gfx_rect *scissor = &state->scissor;
    if (memcmp(scissor, &old->scissor, sizeof *scissor) != 0) {
        int height = sw_gfx_target_area(gfx, gfx->target).height;
        switch_on(GL_SCISSOR_TEST, memcmp(scissor, &(sw_gfx_rect){0}, sizeof *scissor) != 0);
        sw_gl.Scissor(scissor->x, height - scissor->y - scissor->height,
                      sw_int_max(scissor->width, 0), sw_int_max(scissor->height, 0));
    }
    gfx->state = *state;
}

static void bind_texture(const sw_gfx *gfx, const sw_gfx_call *call,
                         const sw_gfx_variable *variable)
{
    const sw_gfx_texture *texture = NULL;
    for (int i = 0; i < SW_GFX_MAX_TEXTURES && !texture; i++) {
        if (call->textures[i].name && strcmp(call->textures[i].name, variable->name) == 0) {
            texture = call->textures[i].texture;
        }
    }
    if (!texture) {
        texture = variable->type == GL_SAMPLER_CUBE ? gfx->white_cube : gfx->white;
    }
    sw_gl.ActiveTexture(GL_TEXTURE0 + (GLenum)variable->unit);
    sw_gl.BindTexture(texture->binding, texture->name);
}

static void upload_uniform(const sw_gfx_variable *variable, const sw_gfx_uniform *uniform)
{
    GLsizei count = sw_int_or(uniform->count, 1);
    switch (variable->type) {
    case GL_INT:
    case GL_BOOL:
        sw_gl.Uniform1iv(variable->location, count, uniform->data);
        break;
    case GL_FLOAT:
        sw_gl.Uniform1fv(variable->location, count, uniform->data);
        break;
    case GL_FLOAT_VEC2:
        sw_gl.Uniform2fv(variable->location, count, uniform->data);
        break;
    case GL_FLOAT_VEC3:
        sw_gl.Uniform3fv(variable->location, count, uniform->data);
        break;
    case GL_FLOAT_VEC4:
        sw_gl.Uniform4fv(variable->location, count, uniform->data);
        break;
    case GL_FLOAT_MAT4:
        sw_gl.UniformMatrix4fv(variable->location, count, GL_FALSE, uniform->data);
        break;
    default:
        break;
    }
}

static void set_uniform(const sw_gfx_call *call, const sw_gfx_variable *variable)
{
    for (int i = 0; i < SW_GFX_MAX_UNIFORMS; i++) {
        const sw_gfx_uniform *uniform = &call->uniforms[i];
        if (uniform->data && strcmp(uniform->name, variable->name) == 0) {
            upload_uniform(variable, uniform);
            return;
        }
    }
}

static void count_call(sw_gfx_counts *counts, const sw_gfx_call *call, int instances)
{
    counts->draws++;
    counts->instances += instances;
    if (call->primitive == SW_GFX_TRIANGLES) {
        counts->triangles += (int64_t)instances * (call->count / 3);
    } else if (call->primitive == SW_GFX_TRIANGLE_STRIP) {
        counts->triangles += (int64_t)instances * (call->count - 2);
    }
}

static void pay_depth(sw_gfx *gfx)
{
    sw_gfx_depth_debt debt = gfx->debt;
    gfx->debt.draw = NULL;
    sw_gfx_apply_state(gfx, &(sw_gfx_state){.depth = SW_GFX_DEPTH_WRITE});
    sw_gl.Clear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    debt.draw(debt.context);
}

void sw_gfx_draw(sw_gfx *gfx, const sw_gfx_call *call)
{
    static const GLenum modes[] = {
        [SW_GFX_TRIANGLES] = GL_TRIANGLES,
        [SW_GFX_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
        [SW_GFX_LINES] = GL_LINES,
    };
    const sw_gfx_shader *shader = call->shader;
    if (!shader || !shader->program || !call->geometry || call->count <= 0) {
        return;
    }
    if (gfx->debt.draw && gfx->debt.target == gfx->target && call->state.depth) {
        pay_depth(gfx);
    }
    sw_gfx_apply_state(gfx, &call->state);
    sw_gl.UseProgram(shader->program);
    for (int i = 0; i < shader->variable_count; i++) {
        if (shader->variables[i].unit >= 0) {
            bind_texture(gfx, call, &shader->variables[i]);
        } else {
            set_uniform(call, &shader->variables[i]);
        }
    }
    sw_gfx_geometry_bind(call->geometry, call->first_instance);

    int instances = sw_int_or(call->instances, 1);
    if (call->geometry->desc.indices) {
        size_t offset = (size_t)call->first * sizeof(uint32_t);
        sw_gl.DrawElementsInstanced(modes[call->primitive], call->count, GL_UNSIGNED_INT,
                                    (const void *)offset, // NOLINT(performance-no-int-to-ptr)
                                    instances);
    } else {
        sw_gl.DrawArraysInstanced(modes[call->primitive], call->first, call->count, instances);
    }
    count_call(&gfx->counts, call, instances);
}
