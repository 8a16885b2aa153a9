/* What is no fault in a file, and yet will look wrong in a game. Each piece of advice stops once
 * the file beside the model has the key that it asks for. */
#include "cooker/character/character.h"

#include <stdio.h>

#include "cooker/character/stance.h"
#include "cooker/cooker.h"
#include "import/space.h"

/* Metres, between which a humanoid's size is taken to be meant. */
static const float shortest = 0.3f;
static const float tallest = 3.5f;
static const float rival_overlap = 0.4f; /* of the larger box, for two things in one hand */

static void advise(const source *from, const char *fault, const char *mend)
{
    fprintf(stderr, COOKER_ADVICE "%s: %s; in %s" SW_SIDECAR_ENDING " beside it, %s\n", from->path,
            fault, sw_cooked_stem(from->arena, sw_file_name(from->path)), mend);
}

static float volume_of(sw_aabb box)
{
    sw_vec3 size = glms_vec3_maxv(glms_vec3_sub(box.max, box.min), glms_vec3_zero());
    return size.x * size.y * size.z;
}

static bool is_held(const assembly *work, const figure *body, const object *item)
{
    const source_node *node = item->node;
    if (!item->drawn || node->is_bone || node->hidden || item->bone < 0 ||
        rig_is_skin(node->uses)) {
        return false;
    }
    const sw_model *model = work->model;
    int joint = sw_names_find(work->from->nodes[item->bone].name, model->joints, model->joint_count,
                              sizeof *model->joints);
    return figure_is_below(body, joint, body->roles[SW_ROLE_HAND_L]) ||
           figure_is_below(body, joint, body->roles[SW_ROLE_HAND_R]);
}

/* A pack's character often comes with every weapon in its hands at once. */
static void advise_on_parts(const assembly *work, const figure *body)
{
    sw_aabb *boxes = SW_ARRAY(work->arena, sw_aabb, work->from->node_count);
    int count = 0;
    const char *names = "";
    bool rivals = false;
    for (int i = 0; i < work->from->node_count; i++) {
        const object *item = &work->objects[i];
        if (!is_held(work, body, item)) {
            continue;
        }
        sw_aabb box = volume_make(work, item, SW_VOLUME_BOX, item->world).bounds;
        for (int k = 0; k < count; k++) {
            sw_aabb both = {glms_vec3_maxv(box.min, boxes[k].min),
                            glms_vec3_minv(box.max, boxes[k].max)};
            rivals |= volume_of(both) > rival_overlap * fmaxf(volume_of(box), volume_of(boxes[k]));
        }
        names = sw_arena_format(work->arena, "%s%s%s", names, count ? ", " : "",
                                sw_json_quote(work->arena, item->node->name));
        boxes[count++] = box;
    }
    if (rivals) {
        advise(work->from, sw_arena_format(work->arena, "holds %d things at once", count),
               sw_arena_format(work->arena, "list those to leave out: \"hide\": [%s]", names));
    }
}

void advice_give(const assembly *work, const figure *body)
{
    const sidecar *file = work->sidecar;
    sw_aabb box = space_empty_box();
    for (int joint = 0; joint < body->model->joint_count; joint++) {
        box.min = glms_vec3_minv(box.min, body->flesh[joint].box.min);
        box.max = glms_vec3_maxv(box.max, body->flesh[joint].box.max);
    }
    float height = box.max.y - box.min.y;
    if (file->scale == 0 && (height < shortest || height > tallest)) {
        advise(work->from, sw_arena_format(work->arena, "is a humanoid %.3g m tall", height),
               "write {\"height\": 1.8}, or {\"scale\": 1} if that is meant");
    }
    sw_vec3 ahead = glms_quat_rotatev(stance_measure(body)->facing, sw_v3(0, 0, 1));
    if (file->facing < 0 && roundf(ahead.z) != 1) {
        const char *way = roundf(ahead.z) != 0 ? "-z" : ahead.x > 0 ? "+x" : "-x";
        advise(work->from, sw_arena_format(work->arena, "faces %s, and games expect +z", way),
               sw_arena_format(work->arena, "write {\"facing\": \"%s\"}", way));
    }
    if (body->model->clip_count == 0) {
        advise(work->from, "is a humanoid with no clips",
               "write {\"borrow\": {\"OTHER.glb\": \"*\"}}, or {\"humanoid\": false} for a statue");
    }
    if (file->hide.count + file->show.count == 0) {
        advise_on_parts(work, body);
    }
}
