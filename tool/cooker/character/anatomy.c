/* Rigs are built for animators: feet hang from the root, thighs from the spine, and deforming bones
 * from controls. Layers, aiming, reaching and ragdolls all move a joint with what hangs from it, so
 * the tree is rebuilt as a body is. */
#include "cooker/character/stance.h"

#include <string.h>

#include <swarf/pose.h>

#include "cooker/character/film.h"
#include "import/space.h"

enum {
    MOST_ADDED = 7 /* two hands, two feet, a head and two grips */
};

static const float wrist_share = 0.85f; /* of the way to the tip of an arm, or to its hand */

/* The joints as they will be, still in their old order, with new ones at the end. */
typedef struct plan {
    figure *body;
    sw_model_joint *joints;
    sw_mat4 *rest;
    int count;
} plan;

static plan start_plan(figure *body)
{
    const sw_model *model = body->model;
    size_t count = (size_t)model->joint_count;
    plan tree = {body, SW_ARRAY(body->arena, sw_model_joint, count + MOST_ADDED),
                 SW_ARRAY(body->arena, sw_mat4, count + MOST_ADDED), model->joint_count};
    memcpy(tree.joints, model->joints, count * sizeof *tree.joints);
    memcpy(tree.rest, body->rest, count * sizeof *tree.rest);
    return tree;
}

static sw_local local_of(const sw_mat4 *matrices, int joint, int parent)
{
    return space_decompose(parent < 0
                               ? matrices[joint]
                               : glms_mat4_mul(space_invert(matrices[parent]), matrices[joint]));
}

static void hang(plan *tree, int joint, int parent)
{
    tree->joints[joint].parent = parent;
    tree->joints[joint].rest = local_of(tree->rest, joint, parent);
}

static int add_joint(plan *tree, const char *name, int parent, sw_transform place)
{
    int joint = tree->count++;
    tree->rest[joint] = sw_mat4_compose(place.position, place.rotation, glms_vec3_one());
    tree->joints[joint] = (sw_model_joint){name, .inverse_bind = space_invert(tree->rest[joint])};
    hang(tree, joint, parent);
    return joint;
}

/* Returns the nearest joint above another that has a role, or -1. */
static int role_above(const plan *tree, int joint)
{
    do {
        joint = tree->joints[joint].parent;
    } while (joint >= 0 && figure_role_of(tree->body, joint) < 0);
    return joint;
}

/* Returns the joint that a role belongs below. */
static int carrier_of(const figure *body, int role)
{
    do {
        role = role_parent(role);
    } while (role >= 0 && body->roles[role] < 0);
    return role >= 0 ? body->roles[role] : -1;
}

static void hang_roles(plan *tree)
{
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        int joint = tree->body->roles[role];
        if (joint >= 0 && role_above(tree, joint) != carrier_of(tree->body, role)) {
            hang(tree, joint, carrier_of(tree->body, role));
        }
    }
}

/* Returns the role's joint whose flesh is nearest, or -1 if all are further than the back is long.
 */
static int nearest_role(const figure *body, int joint)
{
    sw_vec3 hips = figure_between(body, body->rest, SW_ROLE_THIGH_L);
    float nearest = glms_vec3_distance(hips, figure_between(body, body->rest, SW_ROLE_UPPER_ARM_L));
    int found = -1;
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        int other = body->roles[role];
        float distance =
            other < 0 ? INFINITY
                      : glms_vec3_distance(figure_middle(body, joint), figure_middle(body, other));
        if (distance < nearest) {
            nearest = distance;
            found = other;
        }
    }
    return found;
}

/* Returns whether a joint is a finger that hangs from the forearm, beside the one that is taken for
 * the hand. */
static bool is_beside_hand(const plan *tree, int joint, int side)
{
    const figure *body = tree->body;
    int forearm = body->roles[SW_ROLE_FOREARM_L + side];
    int hand = body->roles[SW_ROLE_HAND_L + side];
    if (forearm < 0 || hand < 0 || tree->joints[joint].parent != forearm) {
        return false;
    }
    sw_vec3 bone = glms_vec3_sub(figure_at(body, hand), figure_at(body, forearm));
    sw_vec3 own = glms_vec3_sub(figure_at(body, joint), figure_at(body, forearm));
    return glms_vec3_dot(own, bone) > wrist_share * glms_vec3_norm2(bone);
}

static void hang_strays(plan *tree)
{
    const figure *body = tree->body;
    bool *leads_to_role = SW_ARRAY(body->arena, bool, tree->count);
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        for (int joint = body->roles[role]; joint >= 0; joint = tree->joints[joint].parent) {
            leads_to_role[joint] = true;
        }
    }
    for (int joint = 0; joint < tree->count; joint++) {
        if (leads_to_role[joint] || strcmp(tree->joints[joint].name, RIG_FIXED) == 0) {
            continue;
        }
        bool loose = role_above(tree, joint) < 0 && body->flesh[joint].count > 0;
        int parent = loose ? nearest_role(body, joint) : -1;
        for (int side = 0; side < SIDES; side++) {
            parent =
                is_beside_hand(tree, joint, side) ? body->roles[SW_ROLE_HAND_L + side] : parent;
        }
        if (parent >= 0) {
            hang(tree, joint, parent);
        }
    }
}

/* Returns where a missing hand, foot or head would be, on the joint that stands in for it. */
static sw_vec3 find_end(const figure *body, sw_role role, int carrier)
{
    sw_vec3 start = figure_at(body, carrier);
    const flesh *part = &body->flesh[carrier];
    if (role >= SW_ROLE_FOOT_L) {
        return sw_v3(start.x, part->count > 0 ? part->box.min.y : 0, start.z);
    }
    if (part->count == 0) {
        sw_vec3 hips = figure_between(body, body->rest, SW_ROLE_THIGH_L);
        return glms_vec3_lerp(hips, start, 2);
    }
    return glms_vec3_lerp(start, figure_middle(body, carrier), 2 * wrist_share);
}

static void add_ends(plan *tree)
{
    static const sw_role ends[] = {SW_ROLE_HEAD, SW_ROLE_HAND_L, SW_ROLE_HAND_R, SW_ROLE_FOOT_L,
                                   SW_ROLE_FOOT_R};
    figure *body = tree->body;
    for (int i = 0; i < SW_COUNT(ends); i++) {
        if (body->roles[ends[i]] < 0) {
            int carrier = carrier_of(body, (int)ends[i]);
            sw_transform place = {find_end(body, ends[i], carrier), glms_quat_identity()};
            body->roles[ends[i]] = add_joint(tree, sw_role_name(ends[i]), carrier, place);
        }
    }
}

/* What is held points along the forearm, with its top to the thumb. */
static void add_grips(plan *tree)
{
    static const char *const names[SIDES] = {"grip.L", "grip.R"};
    const figure *body = tree->body;
    const stance *pose = stance_measure(body);
    for (int side = 0; side < SIDES; side++) {
        sw_role hand = SW_ROLE_HAND_L + side;
        sw_quat along = sw_quat_look(stance_bone(hand), sw_v3(0, 0, 1));
        sw_transform place = {figure_middle(body, body->roles[hand]),
                              glms_quat_mul(stance_turn(pose, body->rest, hand), along)};
        if (sw_model_find_joint(body->model, names[side]) < 0) {
            add_joint(tree, names[side], body->roles[hand], place);
        }
    }
}

/* Gives each joint below `parent` its new index. Returns the next free one. */
static int number_joints(plan *tree, int parent, int next, int *indices)
{
    for (int joint = 0; joint < tree->count; joint++) {
        if (tree->joints[joint].parent == parent) {
            indices[joint] = next;
            next = number_joints(tree, joint, next + 1, indices);
            tree->joints[joint].descendants = next - indices[joint] - 1;
        }
    }
    return next;
}

static bool has_moved(const plan *tree, const sw_model *old, int joint)
{
    return joint < old->joint_count && tree->joints[joint].parent != old->joints[joint].parent;
}

/* Fills in the joints that have moved, relative to their new parents. */
static film film_moved_joints(const plan *tree, const sw_model *old, const sw_model_clip *clip,
                              const int *indices, sw_arena *scratch)
{
    film frames = film_create(scratch, clip, tree->count);
    sw_local *pose = SW_ARRAY(scratch, sw_local, old->joint_count);
    sw_mat4 *matrices = SW_ARRAY(scratch, sw_mat4, old->joint_count);
    for (int frame = 0; frame < frames.frame_count; frame++) {
        sw_pose_sample(old, clip, frames.times[frame], false, pose);
        sw_pose_matrices(old, pose, matrices);
        for (int joint = 0; joint < old->joint_count; joint++) {
            if (has_moved(tree, old, joint)) {
                film_pose(&frames, frame)[indices[joint]] =
                    local_of(matrices, joint, tree->joints[joint].parent);
            }
        }
    }
    return frames;
}

static void rebuild_clip(const plan *tree, const sw_model *old, const int *indices,
                         const int *origins, sw_model_clip *clip)
{
    sw_arena *scratch = sw_arena_create(NULL);
    sw_model_clip before = *clip;
    clip->tracks = SW_ARRAY(tree->body->arena, sw_model_track, 3 * tree->count);
    clip->track_count = 0;
    film frames = {0};
    for (int joint = 0; joint < tree->count; joint++) {
        if (has_moved(tree, old, origins[joint])) {
            frames =
                frames.poses ? frames : film_moved_joints(tree, old, &before, indices, scratch);
            film_add_tracks(&frames, tree->body->arena, tree->body->model, joint, clip);
            continue;
        }
        for (int i = 0; i < before.track_count; i++) {
            if (before.tracks[i].joint == origins[joint]) {
                clip->tracks[clip->track_count] = before.tracks[i];
                clip->tracks[clip->track_count++].joint = joint;
            }
        }
    }
    sw_arena_destroy(scratch);
}

static int renumber(const int *indices, int joint)
{
    return joint < 0 ? joint : indices[joint];
}

static void carry_out(plan *tree)
{
    figure *body = tree->body;
    sw_model *model = body->model;
    const sw_model old = *model;
    int *indices = SW_ARRAY(body->arena, int, tree->count);
    int *origins = SW_ARRAY(body->arena, int, tree->count);
    model->joint_count = number_joints(tree, -1, 0, indices);
    model->joints = SW_ARRAY(body->arena, sw_model_joint, tree->count);
    for (int joint = 0; joint < tree->count; joint++) {
        origins[indices[joint]] = joint;
        model->joints[indices[joint]] = tree->joints[joint];
        model->joints[indices[joint]].parent = renumber(indices, tree->joints[joint].parent);
    }
    for (int i = 0; i < model->clip_count; i++) {
        rebuild_clip(tree, &old, indices, origins, &model->clips[i]);
    }
    for (int i = 0; i < model->vertex_count; i++) {
        sw_model_vertex *vertex = &model->vertices[i];
        for (int slot = 0; slot < 4 && vertex->weights[slot] > 0; slot++) {
            vertex->joints[slot] = (uint16_t)indices[vertex->joints[slot]];
        }
    }
    for (int i = 0; i < model->entity_count; i++) {
        model->entities[i].joint = renumber(indices, model->entities[i].joint);
    }
    for (int i = 0; i < model->collider_count; i++) {
        model->colliders[i].joint = renumber(indices, model->colliders[i].joint);
    }
    model->humanoid = SW_ARRAY(body->arena, int, SW_ROLE_COUNT);
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        model->humanoid[role] = renumber(indices, body->roles[role]);
    }
    *body = figure_measure(body->arena, model);
}

void anatomy_complete(figure *body)
{
    if (body->model->joint_count + MOST_ADDED > SW_MODEL_MAX_JOINTS) {
        return;
    }
    plan tree = start_plan(body);
    hang_roles(&tree);
    hang_strays(&tree);
    add_ends(&tree);
    carry_out(&tree);
    if (!body->bare && sw_model_find_joint(body->model, "grip.R") < 0) {
        tree = start_plan(body);
        add_grips(&tree);
        carry_out(&tree);
    }
}
