/* The shader manager: one program for each file and set of defines, kept through bad edits. */
#include "view/gfx/device.h"
#include "view/gfx/source.h"

#include <swarf/hash.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOG_SIZE = 2048,
    KEY_SIZE = 512,
};

static bool attach_stage(sw_gfx *gfx, GLuint program, GLenum kind, const sw_source *source,
                         sw_error *error)
{
    const char *text =
        sw_source_text(gfx->scratch, source, kind == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT");
    GLuint stage = sw_gl.CreateShader(kind);
    sw_gl.ShaderSource(stage, 1, &text, NULL);
    sw_gl.CompileShader(stage);
    GLint compiled = 0;
    sw_gl.GetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        sw_gl.AttachShader(program, stage);
    } else {
        char log[LOG_SIZE] = "";
        sw_gl.GetShaderInfoLog(stage, sizeof log, NULL, log);
        sw_source_explain(source, log, error);
    }
    sw_gl.DeleteShader(stage);
    return compiled;
}

static bool link_program(GLuint program, const sw_source *source, sw_error *error)
{
    sw_gl.LinkProgram(program);
    GLint linked = 0;
    sw_gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        sw_gl.GetProgramInfoLog(program, sizeof log, NULL, log);
        sw_source_explain(source, log, error);
    }
    return linked;
}

static bool is_sampler(GLenum type)
{
    return type == GL_SAMPLER_2D || type == GL_SAMPLER_CUBE || type == GL_SAMPLER_2D_SHADOW;
}

/* Lists the loose uniforms of `shader->program`, and gives each sampler a unit for good. */
static bool find_variables(sw_gfx_shader *shader, sw_error *error)
{
    GLint count = 0;
    int units = 0;
    sw_gl.GetProgramiv(shader->program, GL_ACTIVE_UNIFORMS, &count);
    sw_gl.UseProgram(shader->program);
    shader->variable_count = 0;
    for (GLint i = 0; i < count; i++) {
        sw_gfx_variable variable = {.unit = -1};
        GLint size = 0;
        sw_gl.GetActiveUniform(shader->program, (GLuint)i, sizeof variable.name, NULL, &size,
                               &variable.type, variable.name);
        variable.location = sw_gl.GetUniformLocation(shader->program, variable.name);
        if (variable.location < 0) {
            continue;
        }
        variable.name[strcspn(variable.name, "[")] = '\0';
        if (is_sampler(variable.type)) {
            variable.unit = units++;
            sw_gl.Uniform1i(variable.location, variable.unit);
        }
        if (shader->variable_count == SW_GFX_MAX_VARIABLES || units > SW_GFX_MAX_TEXTURES) {
            return sw_error_set(error, "%s: a shader may have %d uniforms, %d of them samplers",
                                shader->file, SW_GFX_MAX_VARIABLES, SW_GFX_MAX_TEXTURES);
        }
        shader->variables[shader->variable_count++] = variable;
    }
    return true;
}

static void bind_blocks(sw_gfx *gfx, GLuint program)
{
    GLint count = 0;
    sw_gl.GetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[SW_GFX_NAME_SIZE];
        sw_gl.GetActiveUniformBlockName(program, i, sizeof name, NULL, name);
        sw_gl.UniformBlockBinding(program, i, sw_gfx_block_slot(gfx, name));
    }
}

static bool compile(sw_gfx *gfx, sw_gfx_shader *shader, const sw_source *source, sw_error *error)
{
    sw_gfx_shader next = *shader;
    next.program = sw_gl.CreateProgram();
    if (!attach_stage(gfx, next.program, GL_VERTEX_SHADER, source, error) ||
        !attach_stage(gfx, next.program, GL_FRAGMENT_SHADER, source, error) ||
        !link_program(next.program, source, error) || !find_variables(&next, error)) {
        sw_gl.DeleteProgram(next.program);
        return false;
    }
    bind_blocks(gfx, next.program);
    sw_gl.DeleteProgram(shader->program);
    *shader = next;
    return true;
}

bool sw_gfx_shader_check(sw_gfx *gfx, const char *file, const char *defines, sw_error *error)
{
    sw_arena_reset(gfx->scratch);
    sw_source source;
    sw_gfx_shader trial = {.file = file};
    bool good =
        sw_source_read(gfx, file, defines, &source, error) && compile(gfx, &trial, &source, error);
    sw_gl.DeleteProgram(trial.program);
    return good;
}

static uint64_t hash_source(const sw_source *source)
{
    sw_hash hash = {0};
    for (int i = 0; i < source->count; i++) {
        sw_hash_text(&hash, source->lines[i].text);
    }
    return hash.value;
}

/* Compiles the shader unless its text is what was tried last. Returns false for a new failure. */
static bool refresh(sw_gfx *gfx, sw_gfx_shader *shader)
{
    sw_arena_reset(gfx->scratch);
    sw_error error = {0};
    sw_source source;
    bool readable = sw_source_read(gfx, shader->file, shader->defines, &source, &error);
    uint64_t hash = readable ? hash_source(&source) : 1;
    if (hash == shader->source_hash) {
        return true;
    }
    shader->source_hash = hash;
    bool compiled = readable && compile(gfx, shader, &source, &error);
    free(shader->problem);
    shader->problem = compiled ? NULL : strdup(error.message);
    return compiled;
}

static void release_shader(void *resource)
{
    sw_gfx_shader *shader = resource;
    sw_gl.DeleteProgram(shader->program);
    free(shader->problem);
}

/* Variants of one file share their faults. */
static bool is_known(const sw_gfx *gfx, const sw_gfx_shader *failed)
{
    for (int i = 0; i < sw_names_count(gfx->shaders); i++) {
        const sw_gfx_shader *other = sw_names_value(gfx->shaders, i);
        if (other != failed && sw_names_equal(other->problem, failed->problem)) {
            return true;
        }
    }
    return false;
}

sw_gfx_shader *sw_gfx_shader_get(sw_gfx *gfx, const char *file, const char *defines)
{
    char key[KEY_SIZE];
    defines = defines ? defines : "";
    snprintf(key, sizeof key, "%s %s", file, defines);
    sw_gfx_shader *shader = sw_names_get(gfx->shaders, key);
    if (shader) {
        return shader;
    }
    shader = SW_NEW(gfx->arena, sw_gfx_shader);
    shader->file = sw_arena_text(gfx->arena, file);
    shader->defines = sw_arena_text(gfx->arena, defines);
    sw_names_set(gfx->shaders, key, shader);
    sw_arena_defer(gfx->arena, release_shader, shader);
    if (!refresh(gfx, shader) && shader->problem && !is_known(gfx, shader)) {
        sw_error_warn("%s", shader->problem);
    }
    return shader;
}

const char *sw_gfx_shader_problem(const sw_gfx_shader *shader)
{
    return shader->problem;
}

bool sw_gfx_shader_draws(const sw_gfx_shader *shader)
{
    return shader->program != 0;
}

bool sw_gfx_shader_reads(const sw_gfx_shader *shader, const char *name)
{
    for (int i = 0; i < shader->variable_count; i++) {
        if (strcmp(shader->variables[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool sw_gfx_reload(sw_gfx *gfx, sw_error *error)
{
    bool good = true;
    for (int i = 0; i < sw_names_count(gfx->shaders); i++) {
        sw_gfx_shader *shader = sw_names_value(gfx->shaders, i);
        /* Variants of one file share their faults, so the first stands for all. */
        if (!refresh(gfx, shader) && good) {
            good = sw_error_set(error, "%s", shader->problem ? shader->problem : shader->file);
        }
    }
    return good;
}
