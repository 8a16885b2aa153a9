#include "cooker/sidecar.h"

#include <fnmatch.h>

#include "core/json/check.h"
#include "core/text.h"
#include "import/space.h"

static const char *const facings[] = {"+z", "+x", "-z", "-x", NULL};
static const char *const root_motions[] = {"none", "travel", "turn", NULL};

/* Every kind of entry starts as a word does. */
static void keep_place(sw_json_check *check, void *value)
{
    const char *place = sw_json_place(check, NULL, check->arena);
    memcpy((char *)value + offsetof(sidecar_word, place), &place, sizeof place);
}

static void check_role(sw_json_check *check, void *value)
{
    const char *roles[SW_ROLE_COUNT];
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        roles[role] = sw_role_name((sw_role)role);
    }
    sw_json_resolve(check, NULL, ((sidecar_word *)value)->name, roles, SW_ROLE_COUNT,
                    sizeof *roles);
}

static void check_size(sw_json_check *check, void *value)
{
    const sidecar *file = value;
    if (file->scale > 0 && file->height > 0) {
        sw_json_problem(check, "height", "give either \"scale\" or \"height\", not both");
    }
}

SW_CHECKED_SCHEMA(word_schema, sidecar_word, keep_place, SW_BARE(sidecar_word, text, SW_TEXT));
SW_CHECKED_SCHEMA(loan_schema, sidecar_loan, keep_place,
                  SW_BARE(sidecar_loan, clips, SW_OBJECT, SW_LIST, .schema = &word_schema));
SW_CHECKED_SCHEMA(event_schema, sidecar_event, keep_place,
                  SW_BARE(sidecar_event, times, SW_FLOAT, SW_LIST, .max = SW_MODEL_MAX_SECONDS));
SW_CHECKED_SCHEMA(clip_schema, sidecar_clip, keep_place,
                  SW_FIELD(sidecar_clip, events, SW_OBJECT, SW_TABLE, .schema = &event_schema),
                  SW_FIELD(sidecar_clip, root_motion, SW_CHOICE, .choices = root_motions,
                           .fallback = -1),
                  SW_FIELD(sidecar_clip, velocity, SW_VEC3, .min = -1e3, .max = 1e3),
                  SW_FIELD(sidecar_clip, contact, SW_FLOAT, .max = SW_MODEL_MAX_SECONDS,
                           .fallback = -1));
SW_CHECKED_SCHEMA(blend_schema, sidecar_blend, keep_place,
                  SW_BARE(sidecar_blend, clips, SW_OBJECT, SW_LIST, .schema = &word_schema,
                          .min_count = 1, .max_count = SW_MODEL_MAX_BLEND_CLIPS));
SW_CHECKED_SCHEMA(sidecar_schema, sidecar, check_size,
                  SW_FIELD(sidecar, scale, SW_FLOAT, .min = 1e-6, .max = 1e6),
                  SW_FIELD(sidecar, height, SW_FLOAT, .min = 1e-3, .max = 1e4),
                  SW_FIELD(sidecar, facing, SW_CHOICE, .choices = facings, .fallback = -1),
                  SW_FIELD(sidecar, humanoid, SW_BOOL, .fallback = true),
                  SW_FIELD(sidecar, joints, SW_OBJECT, SW_TABLE, .schema = &word_schema,
                           .check = check_role),
                  SW_FIELD(sidecar, names, SW_OBJECT, SW_TABLE, .schema = &word_schema),
                  SW_FIELD(sidecar, hide, SW_OBJECT, SW_LIST, .schema = &word_schema),
                  SW_FIELD(sidecar, show, SW_OBJECT, SW_LIST, .schema = &word_schema),
                  SW_FIELD(sidecar, borrow, SW_OBJECT, SW_TABLE, .schema = &loan_schema),
                  SW_FIELD(sidecar, clips, SW_OBJECT, SW_TABLE, .schema = &clip_schema),
                  SW_FIELD(sidecar, blends, SW_OBJECT, SW_TABLE, .schema = &blend_schema));

bool sidecar_matches(const char *pattern, const char *name)
{
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, FNM_CASEFOLD | FNM_NOESCAPE) == 0;
}

void sidecar_warn_of_name(const char *place, const char *kind, const char *name, const void *items,
                          int count, size_t size)
{
    const char *nearest = sw_names_nearest(name, items, count, size);
    if (nearest) {
        sw_error_warn("%s: there is no %s \"%s\"; the nearest is \"%s\"", place, kind, name,
                      nearest);
    } else {
        sw_error_warn("%s: there is no %s \"%s\", nor any other", place, kind, name);
    }
}

/* A pattern is meant for parts, so it passes over the bones and groups that they hang from. */
static void set_hidden(source *from, sidecar_words patterns, bool hidden)
{
    for (int at = 0; at < patterns.count; at++) {
        const sidecar_word *word = &patterns.items[at];
        sw_texts parts = {SW_ARRAY(from->arena, const char *, from->node_count)};
        bool found = false;
        for (int i = 0; i < from->node_count; i++) {
            source_node *node = &from->nodes[i];
            parts.items[parts.count] = node->name;
            parts.count += node->use_count > 0;
            if (node->use_count > 0 ? sidecar_matches(word->text, node->name)
                                    : !node->is_bone && strcmp(word->text, node->name) == 0) {
                node->hidden = hidden;
                found = true;
            }
        }
        if (!found) {
            sidecar_warn_of_name(word->place, "part", word->text, SW_ITEMS(parts));
        }
    }
}

sidecar *sidecar_read(source *from)
{
    const char *stem = sw_cooked_stem(from->arena, sw_file_name(from->path));
    const char *path = sw_stamp_find(from->arena, &from->stamp, from->folder,
                                     sw_arena_format(from->arena, "%s" SW_SIDECAR_ENDING, stem));
    sw_json_desc desc = {path ? path : stem, path ? NULL : "{}", &sidecar_schema};
    sw_error error = {0};
    sidecar *file = sw_json_load(from->arena, &desc, &error);
    if (!file) {
        source_refuse(from, "%s", error.message);
    }
    set_hidden(from, file->hide, true);
    set_hidden(from, file->show, false);
    return file;
}

static sw_vec3 rest_place(const source *from, const object *item, const source_use *use,
                          const sw_model_vertex *vertex)
{
    sw_vec3 sum = glms_vec3_zero();
    int slot = 0;
    for (; slot < 4 && vertex->weights[slot] > 0 && vertex->joints[slot] < use->bone_count;
         slot++) {
        const source_bone *bone = &use->bones[vertex->joints[slot]];
        sw_vec3 bound = glms_mat4_mulv3(bone->inverse_bind, vertex->position, 1);
        sum = sw_vec3_along(sum, glms_mat4_mulv3(from->nodes[bone->node].world, bound, 1),
                            (float)vertex->weights[slot] / UINT16_MAX);
    }
    return slot > 0 ? sum
                    : glms_mat4_mulv3(source_use_matrix(use, item->world), vertex->position, 1);
}

static bool is_hidden(const source *from, int node)
{
    return node >= 0 && (from->nodes[node].hidden || is_hidden(from, from->nodes[node].parent));
}

static float measure_height(const assembly *work)
{
    const source *from = work->from;
    sw_aabb box = space_empty_box();
    for (int i = 0; i < from->node_count; i++) {
        const object *item = &work->objects[i];
        int uses = item->drawn && !is_hidden(from, i) ? item->node->use_count : 0;
        for (int j = 0; j < uses; j++) {
            const source_use *use = &item->node->uses[j];
            for (int k = 0; k < use->part->index_count; k++) {
                const sw_model_vertex *vertex = &use->part->vertices[use->part->indices[k]];
                space_include(&box, rest_place(from, item, use, vertex));
            }
        }
    }
    if (!(box.max.y > box.min.y)) {
        source_refuse(from, "shows nothing that has a height, so give it a \"scale\" instead");
    }
    return box.max.y - box.min.y;
}

sw_quat sidecar_turn(const sidecar *file)
{
    return sw_quat_facing((float)-sw_int_max(file->facing, 0) * SW_PI / 2, 0);
}

static void place_track(sw_model_track *track, sw_local change)
{
    size_t width = (size_t)sw_model_channel_width(track->channel);
    for (size_t key = 0; key < (size_t)track->key_count; key++) {
        float *value = &track->values[key * width];
        if (track->channel == SW_CHANNEL_ROTATION) {
            sw_quat rotation = glms_quat_init(value[0], value[1], value[2], value[3]);
            memcpy(value, glms_quat_mul(change.rotation, rotation).raw, sizeof rotation.raw);
            continue;
        }
        sw_vec3 vector = glms_vec3_mul(sw_v3(value[0], value[1], value[2]), change.scale);
        if (track->channel == SW_CHANNEL_POSITION) {
            vector = glms_quat_rotatev(change.rotation, vector);
        }
        memcpy(value, vector.raw, sizeof vector.raw);
    }
}

void sidecar_place(assembly *work)
{
    source *from = work->from;
    sidecar *file = work->sidecar;
    file->scale = file->height > 0 ? file->height / measure_height(work) : file->scale;
    if (file->scale == 0 && file->facing <= 0) {
        return;
    }
    sw_local change = {sidecar_turn(file),
                       .scale = glms_vec3_broadcast(sw_float_or(file->scale, 1))};
    sw_mat4 matrix = space_compose(change);
    for (int i = 0; i < from->node_count; i++) {
        source_node *node = &from->nodes[i];
        node->world = glms_mat4_mul(matrix, node->world);
        work->objects[i].world = glms_mat4_mul(matrix, work->objects[i].world);
        if (node->parent < 0) {
            node->matrix = node->world;
            node->local = (sw_local){glms_quat_mul(change.rotation, node->local.rotation),
                                     glms_mat4_mulv3(matrix, node->local.position, 1),
                                     glms_vec3_mul(node->local.scale, change.scale)};
        }
    }
    for (int i = 0; i < from->clip_count; i++) {
        for (int j = 0; j < from->clips[i].track_count; j++) {
            if (from->nodes[from->clips[i].tracks[j].joint].parent < 0) {
                place_track(&from->clips[i].tracks[j], change);
            }
        }
    }
}

const sidecar_clip *sidecar_clip_of(const assembly *work, const sw_model_clip *clip)
{
    for (int i = 0; i < work->sidecar->clips.count; i++) {
        const sidecar_clip *entry = &work->sidecar->clips.items[i];
        if (sw_model_find_clip(work->model, entry->name) == clip) {
            return entry;
        }
    }
    return NULL;
}
