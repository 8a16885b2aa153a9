#include "view/gfx/gl.h"

#include <string.h>

#include <SDL_video.h>

#define ROW(name) {"gl" #name, &sw_gl.name},

sw_gl_functions sw_gl;

bool sw_gl_load(sw_error *error)
{
    static const struct {
        const char *name;
        void *pointer;
    } functions[] = {SW_GL_FUNCTIONS(ROW)};
    for (int i = 0; i < SW_COUNT(functions); i++) {
        void *found = SDL_GL_GetProcAddress(functions[i].name);
        if (!found) {
            return sw_error_set(error, "OpenGL 3.3 is needed, but the graphics driver has no %s",
                                functions[i].name);
        }
        memcpy(functions[i].pointer, &found, sizeof found);
    }
    sw_gl.anisotropic = SDL_GL_ExtensionSupported("GL_EXT_texture_filter_anisotropic");
    return true;
}
