/* The graphics device: the only code that touches OpenGL (3.3 core, within what GLES 3.0 has).
 *
 * A resource ends with the arena that it was made in, which must end while the device and its
 * context still last. One that cannot be made is NULL after a warning, and NULL is harmless
 * everywhere: a draw that lacks its shader or geometry is skipped, a missing texture is white.
 *
 * Rectangles and read-back count pixels from the top left. Pixels given to a texture have their
 * first row at v = 0; what was drawn into a target has its bottom row there. */
#ifndef SWARF_GFX_H
#define SWARF_GFX_H

#include <swarf/arena.h>
#include <swarf/error.h>
#include <swarf/math.h>

SW_BEGIN

enum {
    SW_GFX_MAX_STREAMS = 3,
    SW_GFX_MAX_ATTRIBUTES = 16,
    SW_GFX_MAX_TEXTURES = 16,
    SW_GFX_MAX_UNIFORMS = 20,
};

struct sw_content;
typedef struct sw_gfx sw_gfx;
typedef struct sw_gfx_buffer sw_gfx_buffer;
typedef struct sw_gfx_geometry sw_gfx_geometry;
typedef struct sw_gfx_texture sw_gfx_texture;
typedef struct sw_gfx_target sw_gfx_target;
typedef struct sw_gfx_shader sw_gfx_shader;

/* ---- The device ---- */

typedef struct sw_gfx_desc {
    struct sw_content *content; /* where shaders/ is found */
} sw_gfx_desc;

typedef struct sw_gfx_info {
    const char *name; /* as the driver gives it */
    bool software;    /* a rasteriser on the CPU */
    int max_texture_size;
    int max_samples;
} sw_gfx_info;

/* Takes over the GL context that is current on this thread. Fails if it is older than 3.3. */
sw_gfx *sw_gfx_create(sw_arena *arena, const sw_gfx_desc *desc, sw_error *error);

/* Describes the device. */
sw_gfx_info sw_gfx_describe(const sw_gfx *gfx);

/* Starts a frame on a window of this many pixels, and zeroes the counts. */
void sw_gfx_begin_frame(sw_gfx *gfx, int width, int height);

/* ---- Buffers and geometry ---- */

typedef enum sw_gfx_buffer_kind {
    SW_GFX_VERTICES,
    SW_GFX_INDICES, /* uint32_t */
    SW_GFX_BLOCK,   /* a std140 uniform block */
} sw_gfx_buffer_kind;

typedef struct sw_gfx_buffer_desc {
    sw_gfx_buffer_kind kind;
    const void *data; /* NULL for a buffer that sw_gfx_buffer_write fills */
    size_t size;
} sw_gfx_buffer_desc;

/* What a shader's input is read from. Bytes and shorts are unsigned and arrive as floats: from 0
 * to 1 if they are _UNIT, otherwise as they are. */
typedef enum sw_gfx_attribute_type {
    SW_GFX_FLOAT = 1,
    SW_GFX_FLOAT2,
    SW_GFX_FLOAT3,
    SW_GFX_FLOAT4,
    SW_GFX_BYTE4,
    SW_GFX_BYTE4_UNIT,
    SW_GFX_SHORT2_UNIT,
    SW_GFX_SHORT4,
    SW_GFX_SHORT4_UNIT,
} sw_gfx_attribute_type;

typedef struct sw_gfx_stream {
    sw_gfx_buffer *buffer;
    int stride;
    bool per_instance;
} sw_gfx_stream;

typedef struct sw_gfx_attribute {
    sw_gfx_attribute_type type; /* zero leaves the location unused */
    int offset;
    int stream;
} sw_gfx_attribute;

typedef struct sw_gfx_geometry_desc {
    sw_gfx_stream streams[SW_GFX_MAX_STREAMS];
    sw_gfx_attribute attributes[SW_GFX_MAX_ATTRIBUTES]; /* by `layout(location = N)` */
    sw_gfx_buffer *indices;                             /* or NULL */
} sw_gfx_geometry_desc;

/* Makes a buffer. */
sw_gfx_buffer *sw_gfx_buffer_create(sw_arena *arena, sw_gfx *gfx, const sw_gfx_buffer_desc *desc);

/* Replaces all that a buffer holds, at any size but zero. Earlier draws keep what they saw. */
void sw_gfx_buffer_write(sw_gfx_buffer *buffer, const void *data, size_t size);

/* Feeds the uniform block of this name, in every shader, from `buffer` from now on. */
void sw_gfx_set_block(sw_gfx *gfx, const char *name, sw_gfx_buffer *buffer);

/* Ties buffers to a shader's inputs. With no streams, it serves shaders that use gl_VertexID. */
sw_gfx_geometry *sw_gfx_geometry_create(sw_arena *arena, sw_gfx *gfx,
                                        const sw_gfx_geometry_desc *desc);

/* ---- Textures and targets ---- */

typedef enum sw_gfx_format {
    SW_GFX_RGBA8,
    SW_GFX_R8,
    SW_GFX_RGBA16F, /* written from floats */
    SW_GFX_RGBA32F, /* for texelFetch only */
    SW_GFX_DEPTH,   /* read through a sampler2DShadow */
    SW_GFX_SRGB8,   /* RGBA8 that a shader reads as linear light; costly on a CPU rasteriser */
} sw_gfx_format;

typedef enum sw_gfx_wrap {
    SW_GFX_CLAMP,
    SW_GFX_REPEAT,
    SW_GFX_MIRROR,
} sw_gfx_wrap;

typedef struct sw_gfx_rect {
    int x, y, width, height;
} sw_gfx_rect;

typedef struct sw_gfx_texture_desc {
    const char *label; /* names it in warnings */
    int width, height;
    sw_gfx_format format;
    const void *pixels;   /* tightly packed, a cube's faces in turn; NULL leaves them undefined */
    bool cube;            /* faces in the order +X, -X, +Y, -Y, +Z, -Z */
    bool mipmaps;         /* costly on a CPU rasteriser */
    bool nearest;         /* no filtering */
    bool repeat;          /* instead of clamping to the edge */
    sw_gfx_wrap wrap[2];  /* along u and v, unless `repeat` is set */
    bool nearest_reduced; /* no filtering within a mipmap either */
    float cutoff; /* unless zero, a mipmap's alpha is the share of pixels that reach this alpha */
} sw_gfx_texture_desc;

typedef struct sw_gfx_target_desc {
    const char *label;
    int width, height;
    sw_gfx_format format; /* of its texture; SW_GFX_DEPTH makes a shadow map */
    bool depth;           /* also has depth and stencil */
    bool nearest;         /* its texture is not filtered */
    int samples;          /* above 1 it has no texture: sw_gfx_copy resolves it */
} sw_gfx_target_desc;

/* Makes a texture. */
sw_gfx_texture *sw_gfx_texture_create(sw_arena *arena, sw_gfx *gfx,
                                      const sw_gfx_texture_desc *desc);

/* Replaces part of a flat texture with tightly packed pixels; `area.y` counts from its first row.
 */
void sw_gfx_texture_write(sw_gfx_texture *texture, sw_gfx_rect area, const void *pixels);

/* Makes something to draw into, which holds nothing certain until it is cleared or covered.
 * Wherever a target is asked for, NULL is the window. */
sw_gfx_target *sw_gfx_target_create(sw_arena *arena, sw_gfx *gfx, const sw_gfx_target_desc *desc);

/* Returns the texture that holds what was drawn into a target. */
sw_gfx_texture *sw_gfx_target_texture(const sw_gfx_target *target);

/* Returns the whole of a target. */
sw_gfx_rect sw_gfx_target_area(const sw_gfx *gfx, const sw_gfx_target *target);

/* Copies one target's colour onto all of another, stretched if their sizes differ. A multisampled
 * one can go only to a target of its own size and format. */
void sw_gfx_copy(sw_gfx *gfx, const sw_gfx_target *from, sw_gfx_target *to);

/* Reads a whole target into width * height * 4 bytes of RGBA, top row first. The window's alpha
 * reads as 255. A multisampled target cannot be read: copy it first. */
void sw_gfx_read(sw_gfx *gfx, const sw_gfx_target *target, uint8_t *pixels);

/* ---- Shaders ---- */

/* Returns the program made from a content file such as "shaders/sprite.glsl", compiling it on the
 * first call. The file holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`, has no
 * #version line, and may `#include "other.glsl"` from shaders/. `defines` picks a variant, as in
 * "SKINNED LIGHTS=4", and may be NULL.
 *
 * The shader lasts as long as the device and is never NULL. If it does not compile, a warning
 * gives the file and the line, and it draws nothing until a reload mends it. */
sw_gfx_shader *sw_gfx_shader_get(sw_gfx *gfx, const char *file, const char *defines);

/* Returns why the shader's last compilation failed, as "FILE:LINE: ...", or NULL if it did not. */
const char *sw_gfx_shader_problem(const sw_gfx_shader *shader);

/* ---- Drawing ---- */

typedef struct sw_gfx_pass {
    sw_gfx_target *target;
    sw_gfx_rect viewport; /* zero means all of it; clearing ignores it */
    bool clear_color;
    bool clear_depth; /* and the stencil */
    sw_color color;
} sw_gfx_pass;

typedef enum sw_gfx_blend {
    SW_GFX_OPAQUE,
    SW_GFX_ALPHA,
    SW_GFX_PREMULTIPLIED, /* with an alpha of zero it adds */
    SW_GFX_ADD,
    SW_GFX_MULTIPLY,
    SW_GFX_NO_COLOR, /* only depth and stencil are written */
} sw_gfx_blend;

typedef enum sw_gfx_depth {
    SW_GFX_DEPTH_OFF,
    SW_GFX_DEPTH_TEST,   /* hidden by what is nearer */
    SW_GFX_DEPTH_WRITE,  /* that, and hides what is farther */
    SW_GFX_DEPTH_BEHIND, /* drawn only where something hides it */
} sw_gfx_depth;

typedef enum sw_gfx_cull {
    SW_GFX_CULL_NONE,
    SW_GFX_CULL_BACK, /* fronts wind anticlockwise */
    SW_GFX_CULL_FRONT,
} sw_gfx_cull;

typedef enum sw_gfx_stencil {
    SW_GFX_STENCIL_OFF,
    SW_GFX_STENCIL_MARK,    /* writes `stencil_value` where it draws */
    SW_GFX_STENCIL_INSIDE,  /* draws only on that value */
    SW_GFX_STENCIL_OUTSIDE, /* draws only off that value */
    SW_GFX_STENCIL_ONCE,    /* draws only off that value, and writes it */
} sw_gfx_stencil;

typedef struct sw_gfx_state {
    sw_gfx_blend blend;
    sw_gfx_depth depth;
    sw_gfx_cull cull;
    sw_gfx_stencil stencil;
    int stencil_value;
    float depth_bias;    /* negative pulls towards the camera, as a decal needs; about 1 to 4 */
    sw_gfx_rect scissor; /* zero means none */
} sw_gfx_state;

typedef enum sw_gfx_primitive {
    SW_GFX_TRIANGLES,
    SW_GFX_TRIANGLE_STRIP,
    SW_GFX_LINES,
} sw_gfx_primitive;

typedef struct sw_gfx_sampler {
    const char *name;
    const sw_gfx_texture *texture;
} sw_gfx_sampler;

/* The shader's declaration says what `data` holds: int, float, vec2, vec3, vec4 or mat4. A name
 * that the shader lacks is ignored; a uniform that is not given keeps its last value. */
typedef struct sw_gfx_uniform {
    const char *name;
    const void *data;
    int count; /* of an array; zero means 1 */
} sw_gfx_uniform;

typedef struct sw_gfx_call {
    sw_gfx_shader *shader;
    sw_gfx_geometry *geometry;
    sw_gfx_state state;
    sw_gfx_primitive primitive;
    int first, count; /* indices, or vertices if the geometry has none */
    int first_instance;
    int instances; /* zero means 1 */
    sw_gfx_sampler textures[SW_GFX_MAX_TEXTURES];
    sw_gfx_uniform uniforms[SW_GFX_MAX_UNIFORMS];
} sw_gfx_call;

/* Sends the following draws to a target. */
void sw_gfx_begin_pass(sw_gfx *gfx, const sw_gfx_pass *pass);

/* Draws. No state carries over from one call to the next. */
void sw_gfx_draw(sw_gfx *gfx, const sw_gfx_call *call);

SW_END

#endif
