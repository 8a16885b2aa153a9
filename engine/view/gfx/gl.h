/* The OpenGL functions that the engine calls, as sw_gl.Clear and so on. All are in both OpenGL 3.3
 * and WebGL2. */
#ifndef SWARF_VIEW_GFX_GL_H
#define SWARF_VIEW_GFX_GL_H

#include <swarf/error.h>

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

/* clang-format off */
#define SW_GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindFramebuffer) \
    X(BindRenderbuffer) X(BindTexture) X(BindVertexArray) X(BlendFuncSeparate) \
    X(BlitFramebuffer) X(BufferData) X(CheckFramebufferStatus) X(Clear) X(ClearColor) \
    X(ColorMask) X(CompileShader) X(CopyTexSubImage2D) X(CreateProgram) X(CreateShader) \
    X(CullFace) X(DeleteBuffers) \
    X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers) X(DeleteShader) \
    X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) \
    X(DrawArraysInstanced) X(DrawBuffers) X(DrawElementsInstanced) X(Enable) \
    X(EnableVertexAttribArray) X(Finish) X(FramebufferRenderbuffer) X(FramebufferTexture2D) \
    X(GenBuffers) X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) \
    X(GenerateMipmap) X(GetActiveUniform) X(GetActiveUniformBlockName) X(GetFloatv) \
    X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) \
    X(GetString) X(GetUniformLocation) X(LinkProgram) X(PixelStorei) X(PolygonOffset) \
    X(ReadBuffer) X(ReadPixels) X(RenderbufferStorageMultisample) X(Scissor) X(ShaderSource) \
    X(StencilFunc) X(StencilOp) X(TexImage2D) X(TexParameterf) X(TexParameteri) X(TexSubImage2D) \
    X(Uniform1fv) X(Uniform1i) X(Uniform1iv) X(Uniform2fv) X(Uniform3fv) X(Uniform4fv) \
    X(UniformBlockBinding) X(UniformMatrix4fv) X(UseProgram) X(VertexAttribDivisor) \
    X(VertexAttribPointer) X(Viewport)
/* clang-format on */

#define SW_GL_POINTER(name) __typeof__(gl##name) *name;

typedef struct sw_gl_functions {
    SW_GL_FUNCTIONS(SW_GL_POINTER)
    bool anisotropic; /* it has that extension */
} sw_gl_functions;

/* Global, as the context itself is. */
extern sw_gl_functions sw_gl;

/* Finds them in the current context. */
bool sw_gl_load(sw_error *error);

#endif
