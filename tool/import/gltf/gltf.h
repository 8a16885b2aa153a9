/* glTF and GLB files, read from their JSON. Assimp 5.2 loses interpolation modes, clip order and
 * most extensions, misreads quantised and sparse accessors, and crashes on some valid skins. */
#ifndef TOOL_IMPORT_GLTF_H
#define TOOL_IMPORT_GLTF_H

#include <jansson.h>

#include "import/source.h"

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
};

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_JSON = 0x4e4f534a,
    GLB_BINARY = 0x004e4942,
};

typedef struct gltf {
    source *from;
    json_t *root;
    sw_bytes *buffers;
    sw_bytes *views; /* those that have been asked for */
    bool lamps_in_watts, lamps_are_dim;
    int *nodes; /* the source's index for each of the file's nodes, or -1 outside the scene */
} gltf;

/* An accessor's contents. */
typedef struct gltf_numbers {
    float *values;
    int count; /* of items ... */
    int width; /* ... of this many numbers each */
} gltf_numbers;

/* The parts of one of the file's meshes. */
typedef struct gltf_mesh {
    source_part **parts;
    int count;
    int target_count;
} gltf_mesh;

/* Fills `from` with a .gltf or .glb file. */
void gltf_import(source *from);

/* Parses the source's file and loads its buffers. */
gltf gltf_open(source *from);

/* Returns the length of a top-level array, such as "nodes". */
int gltf_count(const gltf *file, const char *array);

/* Returns the place in a top-level array that `index` names, or -1 if `index` is NULL. Refuses one
 * that does not exist. */
int gltf_index(const gltf *file, const char *array, const json_t *index);

/* Returns the object in that place, or NULL. */
json_t *gltf_item(const gltf *file, const char *array, const json_t *index);

/* Does the same in any array, which `name` names in the refusal. */
json_t *gltf_member(const gltf *file, const json_t *array, const char *name, const json_t *index);

/* Returns what made the file, or "". */
const char *gltf_generator(const gltf *file);

/* Returns a member that counts something: zero if there is none, and too large to pass a check if
 * it makes no sense. */
size_t gltf_size(const json_t *object, const char *key);

/* These return a member of an object, which may be NULL, or else the fallback. */
float gltf_number(const json_t *object, const char *key, float fallback);
const char *gltf_text(const json_t *object, const char *key, const char *fallback);
json_t *gltf_extension(const json_t *object, const char *name);

/* Overwrites `out` if the member is an array of `count` numbers, and returns whether it was. */
bool gltf_array(const json_t *object, const char *key, float *out, int count);

/* Returns a copy of an object's name, or the kind and the index if it has none. */
const char *gltf_name(const gltf *file, const json_t *object, const char *kind, int index);

/* Returns the bytes of a "data:" URI, or none if it is another kind. */
sw_bytes gltf_uri_data(const gltf *file, const char *uri);

/* Returns a URI as a file name. */
char *gltf_uri_path(const gltf *file, const char *uri);

/* Returns the bytes of a buffer view. */
sw_bytes gltf_view(const gltf *file, const json_t *index);

/* Returns an object's meshopt extension, by either of its names, or NULL. */
const json_t *gltf_meshopt(const json_t *object);

/* Returns the bytes that a view's meshopt extension stands for, or none if they are damaged. */
sw_bytes gltf_meshopt_decode(const gltf *file, const json_t *codec, sw_bytes packed);

/* Turns whole numbers into the fractions that they stand for, if their accessor says so. */
gltf_numbers gltf_normalized(const json_t *accessor, gltf_numbers numbers);

/* Reads an accessor of any type, stride or sparseness into `arena`. */
gltf_numbers gltf_read(const gltf *file, sw_arena *arena, const json_t *index);

/* Returns the parts of each of the file's meshes. Their joints count the bones of any skin. */
gltf_mesh *gltf_meshes(const gltf *file);

void gltf_materials(const gltf *file);

void gltf_choose_lamp_units(gltf *file, const json_t *scene);

/* Returns a node's light, or NULL. */
const source_light *gltf_light(const gltf *file, const json_t *node);

void gltf_clips(const gltf *file);

/* Refuses a file that requires an extension which is not imported. */
void gltf_check_extensions(const gltf *file);

/* Warns of what the file has that is not imported. */
void gltf_tell_of_losses(const gltf *file);

#endif
