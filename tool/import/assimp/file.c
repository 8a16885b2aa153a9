/* Opens files for Assimp, so that an OBJ's material library is found as textures are, is stamped,
 * and may be in any encoding. */
#include "import/assimp/assimp.h"

#include <string.h>

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>

#include "core/text.h"

static const float smoothing_degrees = 50; /* for meshes that come without normals */

typedef struct library {
    source *from;
    sw_names *files; /* sw_bytes by the name that Assimp asked for */
    assimp_facts facts;
    const char *missing; /* the first file that was not found */
} library;

typedef struct open_file {
    struct aiFile callbacks;
    sw_bytes bytes;
    size_t at;
} open_file;

static size_t read_file(struct aiFile *handle, char *out, size_t size, size_t count)
{
    open_file *file = (open_file *)handle;
    size_t left = size > 0 ? (file->bytes.size - file->at) / size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(out, file->bytes.data + file->at, count * size);
    }
    file->at += count * size;
    return count;
}

static size_t tell_file(struct aiFile *handle)
{
    return ((open_file *)handle)->at;
}

static size_t measure_file(struct aiFile *handle)
{
    return ((open_file *)handle)->bytes.size;
}

static enum aiReturn seek_file(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)handle;
    offset += origin == aiOrigin_CUR ? file->at : (origin == aiOrigin_END ? file->bytes.size : 0);
    if (offset > file->bytes.size) {
        return aiReturn_FAILURE;
    }
    file->at = offset;
    return aiReturn_SUCCESS;
}

static sw_bytes *fetch(library *files, const char *name)
{
    source *from = files->from;
    const char *own_name = sw_file_name(from->path);
    const char *path = strcmp(name, own_name) == 0 ? from->path : source_find(from, name);
    if (!path) {
        files->missing = files->missing ? files->missing : sw_arena_text(from->arena, name);
        return NULL;
    }
    sw_bytes bytes = source_read(from, path);
    if (path != from->path) {
        files->missing = NULL;
    }
    if (sw_file_ends_with(from->path, ".obj")) {
        sw_error error = {0};
        char *text = sw_file_decode_text(from->arena, bytes, sw_file_name(path), &error);
        if (!text) {
            source_refuse(from, "%s", error.message);
        }
        bytes = (sw_bytes){(uint8_t *)text, strlen(text)};
    } else {
        bytes = assimp_mend_fbx(from, bytes, &files->facts);
    }
    return sw_arena_copy(from->arena, &bytes, sizeof bytes);
}

static struct aiFile *open_named(struct aiFileIO *system, const char *name, const char *mode)
{
    library *files = (library *)system->UserData;
    sw_bytes *bytes = sw_names_get(files->files, name);
    bytes = bytes ? bytes : fetch(files, name);
    if (!bytes || mode[0] != 'r') {
        return NULL;
    }
    sw_names_set(files->files, name, bytes);
    open_file *file = SW_NEW(files->from->arena, open_file);
    file->callbacks = (struct aiFile){.ReadProc = read_file,
                                      .TellProc = tell_file,
                                      .FileSizeProc = measure_file,
                                      .SeekProc = seek_file};
    file->bytes = *bytes;
    return &file->callbacks;
}

static void close_named(struct aiFileIO *system, struct aiFile *file)
{
    (void)system;
    (void)file;
}

/* An FBX file says so in its header, and an OBJ file and its library in their first lines. */
static bool is_from_blender(const struct aiScene *scene, const sw_names *files)
{
    const struct aiMetadata *header = scene->mMetaData;
    bool found = false;
    for (unsigned i = 0; header && i < header->mNumProperties; i++) {
        const struct aiString *text = header->mValues[i].mData;
        found |= header->mValues[i].mType == AI_AISTRING && sw_starts_with(text->data, "Blender");
    }
    for (int i = 0; i < sw_names_count(files); i++) {
        const sw_bytes *bytes = sw_names_value(files, i);
        found |= sw_starts_with((const char *)bytes->data, "# Blender");
    }
    return found;
}

assimp_file assimp_open(source *from)
{
    library *files = SW_NEW(from->arena, library);
    *files = (library){from,
                       sw_names_create(from->arena),
                       {sw_names_create(from->arena), sw_names_create(from->arena)}};
    struct aiFileIO *system = SW_NEW(from->arena, struct aiFileIO);
    *system = (struct aiFileIO){open_named, close_named, (aiUserData)files};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, smoothing_degrees);
    const struct aiScene *scene =
        aiImportFileExWithProperties(sw_file_name(from->path), 0, system, settings);
    aiReleasePropertyStore(settings);
    if (!scene || !scene->mRootNode) {
        source_refuse(from, "cannot be imported: %s", aiGetErrorString());
    }
    if (files->missing) {
        source_warn(from, "its materials are plain, because %s was not found", files->missing);
    }
    return (assimp_file){scene, assimp_parts(from, scene), files->files, files->facts,
                         is_from_blender(scene, files->files)};
}

void assimp_close(assimp_file *file)
{
    aiReleaseImport(file->scene);
    file->scene = NULL;
}
