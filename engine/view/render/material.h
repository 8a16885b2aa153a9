/* Users' materials: a JSON file with textures and parameters, and the short shaders that it names.
 * docs/materials.md describes them. */
#ifndef SWARF_VIEW_RENDER_MATERIAL_H
#define SWARF_VIEW_RENDER_MATERIAL_H

#include <swarf/content.h>
#include <swarf/names.h>
#include <swarf/render.h>

#define SW_MATERIAL_FOLDER "materials/"

enum {
    SW_MATERIAL_TEXTURES = 4,
    SW_MATERIAL_NUMBERS = 16, /* of all its parameters together */
    SW_MATERIAL_BATCH = 16,   /* the instances that one draw has parameters for */
};

typedef struct sw_material_texture {
    const char *name;
    const char *image;
    bool nearest, clamp;

    sw_gfx_texture *loaded;
} sw_material_texture;

typedef struct sw_material_parameter {
    const char *name;
    SW_LIST_OF(float) value;
    sw_color *color;

    int first, count; /* among the material's numbers */
} sw_material_parameter;

/* Which of the player's preferences scales a screen effect. */
typedef enum sw_comfort {
    SW_COMFORT_NONE,
    SW_COMFORT_FLASH,
    SW_COMFORT_SHAKE,
    SW_COMFORT_COUNT
} sw_comfort;

typedef struct sw_material_file {
    const char *surface, *vertex, *screen;
    SW_LIST_OF(sw_material_texture) textures;
    SW_LIST_OF(sw_material_parameter) parameters;
    sw_texts replaces, models;
    bool blend, double_sided;
    float reach;
    sw_comfort comfort;
    sw_quality least_quality;

    float numbers[SW_MATERIAL_NUMBERS];
    int rows; /* of four, that those take; at least one */
} sw_material_file;

typedef struct sw_material {
    const char *name;             /* "materials/water.json" */
    const char *glue;             /* the generated file that joins its shaders to the engine's */
    const char *defines;          /* that put the glue before a shader */
    const sw_material_file *file; /* NULL until a good version is read */
    sw_arena *arena;              /* of that version */
    int number;                   /* small, from 1 */
    bool preloaded;
    bool warmed; /* as a screen effect */
    bool warned; /* of being misused */
} sw_material;

typedef struct sw_materials {
    sw_arena *arena;
    sw_gfx *gfx;
    sw_content *content;
    sw_names *entries; /* of sw_material, by the name of its file */
    int revision;      /* goes up with each reload */
} sw_materials;

/* Makes an empty table. */
sw_materials *sw_materials_create(sw_arena *arena, sw_gfx *gfx, sw_content *content);

/* Reads all that there are. A broken one keeps its last good version; the result is then false. */
bool sw_materials_reload(sw_materials *materials, sw_error *error);

/* Returns the material called "water" or "materials/water", or NULL, after a warning the first
 * time, if it cannot be read. `name` may be NULL. */
sw_material *sw_materials_find(sw_materials *materials, const char *name);

/* Does the same, but only for a screen effect, or only for what is none. */
sw_material *sw_materials_find_as(sw_materials *materials, const char *name, bool screen);

/* Returns the material that replaces one of a model's own, or NULL. */
sw_material *sw_materials_for(const sw_materials *materials, const sw_model *model, int index);

/* Warns, once for a material, of a value that names no parameter of it. */
void sw_material_doubt(sw_material *material, const sw_actor_value *values, int count);

/* Writes a material's numbers as `count` of an actor's values change them. */
void sw_material_numbers(const sw_material *material, const sw_actor_value *values, int count,
                         float *numbers);

/* Draws with a material's textures and parameters, in the call's last places. `numbers` are those
 * of each instance in turn, or NULL for the material's own. `origin` is the snapshot's. */
void sw_material_draw(sw_gfx *gfx, const sw_material *material, const float *numbers,
                      sw_vec3 origin, sw_gfx_call *call);

/* ---- material_file.c ---- */

extern const sw_schema sw_material_schema;

/* Returns whether a material's `replaces` has the name of one of a model's materials. */
bool sw_material_replaces(const sw_material_file *file, const sw_model *model, int index);

/* Gives the device a material's glue, as the file `name`. `label` is blamed for its faults. */
void sw_material_make_glue(sw_gfx *gfx, const char *name, const char *label,
                           const sw_material_file *file);

#endif
