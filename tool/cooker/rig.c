/* Bones, sockets and animated nodes become joints. Nodes between them that only move, turn or
 * evenly scale are folded into the joints below, and each joint's own scale at rest is divided
 * out, so that a joint's space is in metres whatever units the file had. */
#include "cooker/assembly.h"

#include <stdlib.h>
#include <string.h>

#include <swarf/pose.h>

#include "import/keys.h"
#include "import/space.h"

static const float same_value = 1e-6f;
static const float same_bind = 2e-4f;

/* A joint has one inverse bind matrix, so each further one gets a joint of its own below it. */
typedef struct bind {
    sw_mat4 matrix; /* to the node's space */
    int joint;
    struct bind *next;
} bind;

/* How a node's own transforms become its joint's. */
typedef struct folding {
    bool animated, needed, leads_to_joint;
    sw_mat4 above; /* the even transform from the node's parent to the parent joint */
    float size;    /* of the node's unit at rest, in metres */
} folding;

static const float *channel_of(const sw_local *local, sw_model_channel channel)
{
    return channel == SW_CHANNEL_ROTATION   ? local->rotation.raw
           : channel == SW_CHANNEL_POSITION ? local->position.raw
                                            : local->scale.raw;
}

static bool always_equals(const sw_model_track *track, const float *value)
{
    int width = sw_model_channel_width(track->channel);
    for (int key = 0; key < track->key_count; key++) {
        const float *own = &track->values[key * width];
        bool opposed =
            width == 4 &&
            own[0] * value[0] + own[1] * value[1] + own[2] * value[2] + own[3] * value[3] < 0;
        for (int i = 0; i < width; i++) {
            if (fabsf(own[i] - (opposed ? -value[i] : value[i])) >
                same_value * (1 + fabsf(value[i]))) {
                return false;
            }
        }
    }
    return true;
}

static void mark_needed(assembly *work, folding *plans)
{
    source *from = work->from;
    for (int i = 0; i < from->clip_count; i++) {
        for (int j = 0; j < from->clips[i].track_count; j++) {
            const sw_model_track *track = &from->clips[i].tracks[j];
            const sw_local *rest = &from->nodes[track->joint].local;
            plans[track->joint].animated |= !always_equals(track, channel_of(rest, track->channel));
        }
    }
    for (int i = 0; i < from->node_count; i++) {
        source_node *node = &from->nodes[i];
        const object *item = &work->objects[i];
        bool bare = node->use_count == 0 && !node->light && !item->type && item->shape < 0;
        node->is_bone |= bare && node->parent >= 0 && from->nodes[node->parent].is_bone;
        plans[i].needed = node->is_bone || plans[i].animated;
    }
    for (int i = from->node_count - 1; i >= 0; i--) {
        if (from->nodes[i].parent >= 0) {
            plans[from->nodes[i].parent].leads_to_joint |=
                plans[i].needed || plans[i].leads_to_joint;
        }
    }
}

static sw_mat4 scaling(float factor)
{
    return sw_mat4_compose(glms_vec3_zero(), glms_quat_identity(), glms_vec3_broadcast(factor));
}

static void choose_bones(assembly *work, folding *plans)
{
    const source_node *nodes = work->from->nodes;
    for (int i = 0; i < work->from->node_count; i++) {
        int parent = nodes[i].parent;
        int bone = parent >= 0 ? work->objects[parent].bone : -1;
        plans[i].above = parent < 0 ? glms_mat4_identity()
                         : bone == parent
                             ? scaling(plans[parent].size)
                             : glms_mat4_mul(plans[parent].above, nodes[parent].matrix);
        float size = (float)cbrt(fabs(space_determinant(nodes[i].world)));
        plans[i].size = size > FLT_EPSILON ? size : 1;
        bool folds = space_is_even(nodes[i].matrix) && space_determinant(nodes[i].matrix) > 0;
        bool is_joint = plans[i].needed || (plans[i].leads_to_joint && !folds);
        work->objects[i].bone = is_joint ? i : bone;
    }
}

bool rig_is_skin(const source_use *use)
{
    for (int i = 0; use->bone_count > 0 && i < use->part->vertex_count; i++) {
        if (use->part->vertices[i].weights[0] > 0) {
            return true;
        }
    }
    return false;
}

sw_mat4 rig_skin_matrix(const assembly *work, const source_use *use)
{
    const source_bone *top = &use->bones[0];
    for (int i = 1; i < use->bone_count; i++) {
        top = use->bones[i].node < top->node ? &use->bones[i] : top;
    }
    sw_mat4 matrix = glms_mat4_mul(work->from->nodes[top->node].world, top->inverse_bind);
    return fabs(space_determinant(matrix)) > FLT_MIN ? matrix : glms_mat4_identity();
}

/* Compares in the model's space, where a tolerance means the same whatever the file's units. */
static bool binds_agree(const object *bone, sw_mat4 a, sw_mat4 b)
{
    a = glms_mat4_mul(bone->node->world, a);
    b = glms_mat4_mul(bone->node->world, b);
    float reach = 1 + glms_vec3_norm(glms_vec3(bone->node->world.col[3]));
    for (int i = 0; i < 16; i++) {
        if (fabsf(a.raw[i / 4][i % 4] - b.raw[i / 4][i % 4]) > same_bind * (i < 12 ? 1 : reach)) {
            return false;
        }
    }
    return true;
}

static bind *find_bind(const assembly *work, int node, sw_mat4 matrix)
{
    object *bone = &work->objects[node];
    bind **at = &bone->binds;
    for (int count = 0; *at && !binds_agree(bone, (*at)->matrix, matrix); count++) {
        source_limit(work->from, count, SW_MODEL_MAX_JOINTS, "or more joints");
        at = &(*at)->next;
    }
    if (!*at) {
        *at = SW_NEW(work->arena, bind);
        (*at)->matrix = matrix;
    }
    return *at;
}

int rig_bone_joint(const assembly *work, const source_bone *bone, sw_mat4 to_skin)
{
    return find_bind(work, bone->node, glms_mat4_mul(bone->inverse_bind, to_skin))->joint;
}

int rig_rigid_joint(const assembly *work, const object *item)
{
    if (item->bone < 0) {
        return work->fixed_joint;
    }
    return find_bind(work, item->bone, space_invert(work->from->nodes[item->bone].world))->joint;
}

/* Asks for every joint that the meshes will. Returns whether some vertices have no bone. */
static bool gather_binds(const assembly *work, const object *item)
{
    bool rigid = false;
    for (int i = 0; item->drawn && i < item->node->use_count; i++) {
        const source_use *use = &item->node->uses[i];
        if (!rig_is_skin(use)) {
            rigid = true;
            continue;
        }
        sw_mat4 to_skin = space_invert(rig_skin_matrix(work, use));
        for (int bone = 0; bone < use->bone_count; bone++) {
            rig_bone_joint(work, &use->bones[bone], to_skin);
        }
        for (int vertex = 0; vertex < use->part->vertex_count; vertex++) {
            rigid = rigid || use->part->vertices[vertex].weights[0] == 0;
        }
    }
    if (rigid) {
        rig_rigid_joint(work, item);
    }
    return rigid && item->bone < 0;
}

static sw_local fold(const folding *plan, sw_local local)
{
    sw_local above = space_decompose(plan->above);
    return (sw_local){
        .rotation = glms_quat_normalize(glms_quat_mul(above.rotation, local.rotation)),
        .position = glms_mat4_mulv3(plan->above, local.position, 1),
        .scale = glms_vec3_scale(local.scale, above.scale.y / plan->size),
    };
}

static int add_joint(assembly *work, const char *name, int parent, sw_local rest,
                     sw_mat4 inverse_bind)
{
    sw_model *model = work->model;
    source_limit(work->from, model->joint_count + 1, SW_MODEL_MAX_JOINTS, "or more joints");
    model->joints[model->joint_count] = (sw_model_joint){name, parent, 0, rest, inverse_bind};
    for (int above = parent; above >= 0; above = model->joints[above].parent) {
        model->joints[above].descendants++;
    }
    return model->joint_count++;
}

static void add_joints(assembly *work, const folding *plans, bool has_fixed)
{
    const sw_local none = {glms_quat_identity(), glms_vec3_zero(), glms_vec3_one()};
    work->model->joints = SW_ARRAY(work->arena, sw_model_joint, SW_MODEL_MAX_JOINTS);
    for (int i = 0; i < work->from->node_count; i++) {
        object *item = &work->objects[i];
        const source_node *node = item->node;
        item->joint = node->parent >= 0 ? work->objects[node->parent].joint : -1;
        if (item->bone != i) {
            continue;
        }
        bind *first = item->binds ? item->binds : find_bind(work, i, space_invert(node->world));
        for (bind *at = first; at; at = at->next) {
            const char *name = at == first
                                   ? node->name
                                   : sw_arena_format(work->arena, "%s" RIG_REBOUND, node->name);
            at->joint = add_joint(work, name, item->joint,
                                  at == first ? fold(&plans[i], node->local) : none,
                                  glms_mat4_mul(scaling(plans[i].size), at->matrix));
            item->joint = first->joint;
        }
    }
    if (has_fixed && work->model->joint_count > 0) {
        work->fixed_joint = add_joint(work, RIG_FIXED, -1, none, glms_mat4_identity());
    }
}

static void fold_track(const folding *plan, sw_local rest, sw_model_track *track)
{
    size_t width = (size_t)sw_model_channel_width(track->channel);
    track->key_count = always_equals(track, track->values) ? 1 : track->key_count;
    for (size_t key = 0; key < (size_t)track->key_count; key++) {
        float *value = &track->values[key * width];
        memcpy((float *)channel_of(&rest, track->channel), value, width * sizeof(float));
        sw_local folded = fold(plan, rest);
        memcpy(value, channel_of(&folded, track->channel), width * sizeof(float));
    }
}

static void add_clip(assembly *work, const folding *plans, sw_model_clip *clip)
{
    size_t slot_count = 3 * (size_t)work->model->joint_count;
    sw_model_track *slots = SW_ARRAY(work->arena, sw_model_track, slot_count);
    for (int i = 0; i < clip->track_count; i++) {
        sw_model_track track = clip->tracks[i];
        const object *item = &work->objects[track.joint];
        if (!always_equals(&track, channel_of(&item->node->local, track.channel)) &&
            item->bone == track.joint) {
            fold_track(&plans[track.joint], item->node->local, &track);
            track.joint = item->joint;
            slots[3 * track.joint + (int)track.channel] = track;
        }
    }
    clip->tracks = slots;
    clip->track_count = 0;
    for (size_t i = 0; i < slot_count; i++) {
        if (slots[i].key_count > 0) {
            slots[clip->track_count++] = slots[i];
        }
    }
}

void assemble_rig(assembly *work)
{
    source *from = work->from;
    sw_model *model = work->model;
    folding *plans = SW_ARRAY(work->arena, folding, from->node_count);
    mark_needed(work, plans);
    choose_bones(work, plans);
    work->fixed_joint = -1;
    bool has_fixed = false;
    for (int i = 0; i < from->node_count; i++) {
        has_fixed |= gather_binds(work, &work->objects[i]);
    }
    add_joints(work, plans, has_fixed);

    source_limit(from, from->clip_count, SW_MODEL_MAX_ITEMS, "clips");
    model->clips = from->clips;
    model->clip_count = from->clip_count;
    for (int i = 0; i < model->clip_count; i++) {
        add_clip(work, plans, &model->clips[i]);
    }
    sw_local *pose = SW_ARRAY(work->arena, sw_local, model->joint_count);
    work->rest_matrices = SW_ARRAY(work->arena, sw_mat4, model->joint_count);
    sw_pose_rest(model, pose);
    sw_pose_matrices(model, pose, work->rest_matrices);
}
