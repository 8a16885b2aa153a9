/* Reading through Assimp: the whole of an FBX or OBJ file, and the meshes of a glTF one. */
#ifndef TOOL_IMPORT_ASSIMP_H
#define TOOL_IMPORT_ASSIMP_H

#include <assimp/scene.h>

#include "import/source.h"

/* Assimp's scene, with each of its meshes as a part. */
typedef struct assimp_file {
    const struct aiScene *scene;
    source_part *parts;
} assimp_file;

/* Fills `from` with an FBX or OBJ file. */
void assimp_import(source *from);

/* Reads the source's file, or the GLB file in `glb` if that has data. */
assimp_file assimp_open(source *from, sw_bytes glb);

/* Frees Assimp's scene. The parts stay. */
void assimp_close(assimp_file *file);

/* Cuts a scene's faces into triangles and returns a part for each mesh. */
source_part *assimp_parts(source *from, const struct aiScene *scene, bool is_gltf);

void assimp_materials(source *from, const struct aiScene *scene);

/* `origins` has Assimp's node for each of the source's. */
void assimp_clips(source *from, const struct aiScene *scene, const struct aiNode *const *origins);

/* Returns whether Assimp made a node up to hold one step of an FBX transform. Such nodes are
 * merged into the real one below them. */
bool assimp_is_pivot(const struct aiNode *node);

sw_mat4 assimp_matrix(const struct aiMatrix4x4 *matrix);

#endif
