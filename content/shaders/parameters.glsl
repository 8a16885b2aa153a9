// A user's material's parameters, which may differ for each instance of a draw. The material's glue
// says what they are, and how they lie in rows of four numbers.

#include "material.glsl"

#define PARAMETER_NUMBER(index) parameter_rows[index / 4][index % 4]

struct Parameters {
    float time;  // seconds, wrapping every hour
    vec3 origin; // added to a position, it gives one that stays when the world's origin shifts
    PARAMETER_MEMBERS
};

Parameters parameter;
uniform vec4 parameter_origin; // w: the rows from one instance's to the next's, or zero

#ifdef VERTEX
uniform vec4 parameter_table[PARAMETER_ROWS * 16]; // SW_MATERIAL_BATCH
flat out vec4 parameter_rows[PARAMETER_ROWS];
#else
flat in vec4 parameter_rows[PARAMETER_ROWS];
#endif

// Each stage calls this before any function of the user's.
void parameters_load()
{
#ifdef VERTEX
    for (int i = 0; i < PARAMETER_ROWS; i++) {
        parameter_rows[i] = parameter_table[gl_InstanceID * int(parameter_origin.w) + i];
    }
#endif
    parameter = PARAMETER_VALUES(camera_position.w, parameter_origin.xyz);
}
