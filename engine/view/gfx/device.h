/* What the files of the graphics device share. */
#ifndef SWARF_VIEW_GFX_DEVICE_H
#define SWARF_VIEW_GFX_DEVICE_H

#include <swarf/gfx.h>
#include <swarf/image.h>
#include <swarf/names.h>

#include "view/devices.h"
#include "view/gfx/gl.h"

enum {
    SW_GFX_MAX_VARIABLES = 32, /* loose uniforms and samplers of one program */
    SW_GFX_NAME_SIZE = 40,
    SW_GFX_UPLOAD_UNIT = SW_GFX_MAX_TEXTURES, /* so that uploads disturb no draw's bindings */
};

struct sw_gfx {
    sw_arena *arena;
    sw_arena *scratch;
    struct sw_content *content;
    sw_gfx_info info;
    float anisotropy; /* for repeating textures with mipmaps; zero for none */
    sw_gfx_counts counts;
    int width, height; /* of the window */
    const sw_gfx_target *target;
    sw_gfx_state state;  /* what GL is set to */
    sw_names *shaders;   /* by file and defines */
    sw_names *blocks;    /* a block's place in this table is its binding point */
    sw_names *generated; /* files for shaders */
    sw_gfx_depth_debt debt;
    sw_gfx_texture *white, *white_cube;
};

struct sw_gfx_buffer {
    GLuint name;
    GLenum binding;
};

struct sw_gfx_geometry {
    GLuint name;
    sw_gfx_geometry_desc desc;
    int first_instance; /* where the per-instance attributes point now */
};

struct sw_gfx_texture {
    GLuint name;
    GLenum binding;
    sw_gfx_format format;
    int width, height;
    bool mipmaps;
};

struct sw_gfx_target {
    sw_gfx *gfx;
    GLuint name;
    GLuint color, depth; /* renderbuffers, or zero */
    sw_gfx_texture *texture;
    int width, height;
};

typedef struct sw_gfx_variable {
    char name[SW_GFX_NAME_SIZE];
    GLint location;
    GLenum type;
    int unit; /* of a sampler, or -1 */
} sw_gfx_variable;

struct sw_gfx_shader {
    const char *file;
    const char *defines;
    GLuint program; /* zero until it has compiled */
    uint64_t source_hash;
    char *problem; /* on the heap, or NULL */
    sw_gfx_variable variables[SW_GFX_MAX_VARIABLES];
    int variable_count;
};

/* Returns the binding point of a uniform block, giving it one if it has none. */
GLuint sw_gfx_block_slot(sw_gfx *gfx, const char *name);

/* Binds a geometry with its per-instance streams starting at an instance. */
void sw_gfx_geometry_bind(sw_gfx_geometry *geometry, int first_instance);

/* Uploads the smaller copies of an RGBA8 or SRGB8 face of the bound texture. */
void sw_gfx_upload_mipmaps(GLenum face, GLint format, sw_image image, float cutoff);

/* Puts GL into a state. */
void sw_gfx_apply_state(sw_gfx *gfx, const sw_gfx_state *state);

/* Binds the present pass's target again, after something else had to be bound. */
void sw_gfx_restore_target(const sw_gfx *gfx);

#endif
