/* Reading through Assimp: FBX and OBJ files. */
#ifndef TOOL_IMPORT_ASSIMP_H
#define TOOL_IMPORT_ASSIMP_H

#include <assimp/scene.h>

#include "import/textures.h"

/* What an FBX file says that Assimp does not hand over. */
typedef struct assimp_facts {
    sw_names *weights;  /* of blend shapes at rest, as floats */
    sw_names *textures; /* an sw_model_texture with the wrap modes, by the name of its file */
} assimp_facts;

/* Assimp's scene, with each of its meshes as a part. */
typedef struct assimp_file {
    const struct aiScene *scene;
    source_part *parts;
    sw_names *files; /* the sw_bytes of each that it read */
    assimp_facts facts;
    bool made_by_blender; /* which gives some of a material's fields meanings of its own */
} assimp_file;

/* What these formats have pictures for. */
typedef enum assimp_slot {
    SLOT_COLOR,
    SLOT_OPACITY,
    SLOT_EMISSIVE,
    SLOT_NORMAL,
    SLOT_BUMP,
    SLOT_ROUGHNESS,
    SLOT_SHININESS,
    SLOT_METAL,
    SLOT_REFLECTION,
    SLOT_OCCLUSION,
    SLOT_COUNT
} assimp_slot;

typedef struct assimp_maps {
    texture_request slots[SLOT_COUNT];
    float bumpiness; /* zero if the file does not say */
} assimp_maps;

/* Fills `from` with an FBX or OBJ file. */
void assimp_import(source *from);

assimp_file assimp_open(source *from);

/* Returns an FBX file whose blend shapes Assimp will read, and fills in the facts. `file` is
 * spoilt. */
sw_bytes assimp_mend_fbx(source *from, sw_bytes file, const assimp_facts *facts);

/* Frees Assimp's scene. The parts stay. */
void assimp_close(assimp_file *file);

/* Cuts a scene's faces into triangles and returns a part for each mesh. */
source_part *assimp_parts(source *from, const struct aiScene *scene);

/* Gives a part the targets of its mesh. */
void assimp_shapes(source *from, const struct aiMesh *mesh, source_part *part);

/* Gives a node the morphs of its parts. */
void assimp_morphs(source *from, const assimp_file *file, source_node *node);

void assimp_materials(source *from, const assimp_file *file);

/* Returns the assimp_maps of each material in an OBJ file's libraries, by its name. */
sw_names *assimp_library_maps(source *from, const assimp_file *file);

/* Gives a request a scale and an offset whose v counts from the bottom. */
void assimp_place(texture_request *request, sw_vec2 scale, sw_vec2 offset);

/* `origins` has Assimp's node for each of the source's. */
void assimp_clips(source *from, const struct aiScene *scene, const struct aiNode *const *origins);

/* Returns whether Assimp made a node up to hold one step of an FBX transform. Such nodes are
 * merged into the real one below them. */
bool assimp_is_pivot(const struct aiNode *node);

sw_mat4 assimp_matrix(const struct aiMatrix4x4 *matrix);

#endif
