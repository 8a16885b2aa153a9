#include "cooker/assembly.h"

#include <string.h>
#include <strings.h>

#include "asset/formats.h"
#include "cooker/character/character.h"
#include "cooker/cooker.h"
#include "cooker/motion.h"
#include "cooker/sidecar.h"
#include "core/text.h"
#include "import/space.h"

static const float least_scale = 1e-3f;
static const char *const shape_names[] = {"box", "sphere", "capsule", "hull", "mesh"};

/* Editors keep whatever spaces and capitals were typed. Returns NULL for none or an empty one. */
static char *read_word(const assembly *work, const source_node *node, const char *key)
{
    const char *text = sw_properties_text(node->properties, key, "");
    char *word = sw_arena_text(work->arena, text + strspn(text, " \t"));
    for (size_t end = strlen(word); end > 0 && strchr(" \t\r\n", word[end - 1]); end--) {
        word[end - 1] = '\0';
    }
    return word[0] ? word : NULL;
}

static int read_shape(const assembly *work, const source_node *node)
{
    const char *word = read_word(work, node, "collider");
    if (!word || strcasecmp(word, "none") == 0 || strcmp(word, "0") == 0) {
        return -1;
    }
    for (int i = 0; i < SW_COUNT(shape_names); i++) {
        if (strcasecmp(word, shape_names[i]) == 0) {
            return i;
        }
    }
    source_refuse(work->from,
                  "object \"%s\": collider must be box, sphere, capsule, hull or mesh, not \"%s\"; "
                  "the nearest is \"%s\"",
                  node->name, word,
                  sw_names_nearest(word, shape_names, SW_COUNT(shape_names), sizeof word));
}

/* Exporters misplace an object that its parents shear, so the add-on writes where it was. */
static void read_world(const assembly *work, object *item)
{
    const char *text = sw_properties_text(item->node->properties, "swarf_world", NULL);
    for (int i = 0; text && i < 16; i++) {
        double number = 0;
        text = sw_options_number(text + strspn(text, " ,["), &number);
        if (!text || fabs(number) > SW_MODEL_MAX_NUMBER) {
            source_refuse(work->from, "object \"%s\": swarf_world must be 16 numbers",
                          item->node->name);
        }
        item->world.raw[i / 4][i % 4] = (float)number;
    }
}

/* A node that a clip grows from nothing would have no shape left to grow. */
static void unflatten(source *from)
{
    for (int i = 0; i < from->clip_count; i++) {
        for (int j = 0; j < from->clips[i].track_count; j++) {
            const sw_model_track *track = &from->clips[i].tracks[j];
            source_node *node = &from->nodes[track->joint];
            if (track->channel == SW_CHANNEL_SCALE &&
                glms_vec3_min(glms_vec3_abs(node->local.scale)) == 0) {
                node->local.scale =
                    glms_vec3_maxv(node->local.scale, glms_vec3_broadcast(least_scale));
                node->matrix = space_compose(node->local);
            }
        }
    }
    for (int i = 0; i < from->node_count; i++) {
        source_node *node = &from->nodes[i];
        node->world = node->parent < 0
                          ? node->matrix
                          : glms_mat4_mul(from->nodes[node->parent].world, node->matrix);
    }
}

static void read_object(assembly *work, int index)
{
    const source_node *node = &work->from->nodes[index];
    object *item = &work->objects[index];
    *item = (object){.node = node, .world = node->matrix, .entity = -1, .bone = -1, .joint = -1};
    if (node->parent >= 0) {
        item->world = glms_mat4_mul(work->objects[node->parent].world, node->matrix);
    }
    item->hidden = node->hidden || (node->parent >= 0 && work->objects[node->parent].hidden);
    read_world(work, item);
    item->type = read_word(work, node, "type");
    item->shape = read_shape(work, node);
    bool unseen = item->type && (strcasecmp(item->type, "trigger") == 0 ||
                                 strcasecmp(item->type, "navmesh") == 0);
    item->drawn = node->use_count > 0 && item->shape < 0 && !unseen;
}

/* Returns those that are not hidden. */
static int count_triangles(const assembly *work)
{
    const source *from = work->from;
    int64_t triangles = 0;
    int64_t hidden = 0;
    for (int i = 0; i < from->node_count; i++) {
        for (int j = 0; j < from->nodes[i].use_count; j++) {
            const source_part *part = from->nodes[i].uses[j].part;
            int count = part->corner_count - 2 * part->polygon_count;
            triangles += count;
            hidden += work->objects[i].hidden ? count : 0;
        }
    }
    source_limit(from, triangles, SW_MODEL_MAX_TRIANGLES, "triangles");
    return (int)(triangles - hidden);
}

static const char *find_beside(source *from, const char *ending)
{
    const char *stem = sw_cooked_stem(from->arena, sw_file_name(from->path));
    return sw_stamp_find(from->arena, &from->stamp, from->folder,
                         sw_arena_format(from->arena, "%s%s", stem, ending));
}

static void read_light_map(assembly *work)
{
    source *from = work->from;
    const char *path = find_beside(from, COOKER_LIGHT_MAP_PNG);
    path = path ? path : find_beside(from, COOKER_LIGHT_MAP_WEBP);
    bool placed = false;
    for (int i = 0; i < from->node_count; i++) {
        for (int j = 0; j < from->nodes[i].use_count; j++) {
            placed = placed || from->nodes[i].uses[j].part->uv_sets[1];
        }
    }
    sw_error error = {0};
    sw_bytes *file = &from->light_map_file;
    if (path && !placed) {
        source_warn(from, "%s is ignored, because no mesh has a second UV set", sw_file_name(path));
    } else if (path &&
               !(sw_file_read(work->arena, path, SW_IMAGE_MAX_FILE, file, &error) &&
                 sw_image_decode(work->arena, *file, path, &work->model->light_map, &error))) {
        source_refuse(from, "its light map %s", error.message);
    }
}

sw_model *assemble_model(source *from)
{
    sw_model *model = SW_NEW(from->arena, sw_model);
    model->name = from->path;
    model->label = from->path;
    unflatten(from);
    assembly work = {from, from->arena, model, SW_ARRAY(from->arena, object, from->node_count)};
    from->sidecar = sidecar_read(from);
    work.sidecar = from->sidecar;
    for (int i = 0; i < from->node_count; i++) {
        read_object(&work, i);
    }
    sidecar_place(&work);
    model->source_triangles = count_triangles(&work);
    read_light_map(&work);
    character *cast = character_prepare(&work);
    assemble_rig(&work);
    movers_mark(&work);
    assemble_level(&work);
    assemble_morphs(&work);
    assemble_meshes(&work);
    character_assemble(cast);
    assemble_gaits(&work);
    assemble_bounds(&work);
    movers_describe(&work);
    if (model->source_triangles + model->mesh_count + model->clip_count + model->entity_count +
            model->light_count + model->collider_count ==
        0) {
        source_refuse(from, "holds no triangles, clips, entities or lights");
    }
    sw_error error = {0};
    if (!sw_model_check(model, &error)) {
        source_refuse(from, "%s", error.message);
    }
    return model;
}
