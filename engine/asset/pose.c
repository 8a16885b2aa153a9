#include <swarf/pose.h>

#include "asset/anim/track.h"
#include "asset/formats.h"

static const float tiny_length = 1e-12f;

void sw_pose_rest(const sw_model *model, sw_local *pose)
{
    for (int i = 0; i < model->joint_count; i++) {
        pose[i] = model->joints[i].rest;
    }
}

void sw_pose_sample(const sw_model *model, const sw_model_clip *clip, float time, bool loop,
                    sw_local *pose)
{
    sw_pose_rest(model, pose);
    if (!clip) {
        return;
    }
    time = sw_clip_time(clip, time, loop);
    for (int i = 0; i < clip->track_count; i++) {
        sw_track_apply(&clip->tracks[i], time, &pose[clip->tracks[i].joint]);
    }
}

static void blend_run(sw_local *pose, const sw_local *other, int count, float amount)
{
    for (int i = 0; i < count; i++) {
        sw_mix_locals(&pose[i], &other[i], amount);
    }
}

void sw_pose_blend(const sw_model *model, sw_local *pose, const sw_local *other, float amount)
{
    blend_run(pose, other, model->joint_count, amount);
}

void sw_pose_blend_below(const sw_model *model, sw_local *pose, const sw_local *other, float amount,
                         int joint)
{
    SW_ASSERT(joint < model->joint_count);
    if (joint >= 0) {
        blend_run(&pose[joint], &other[joint], 1 + model->joints[joint].descendants, amount);
    }
}

static sw_mat4 local_matrix(const sw_local *local)
{
    return sw_mat4_compose(local->position, local->rotation, local->scale);
}

void sw_pose_matrices(const sw_model *model, const sw_local *pose, sw_mat4 *matrices)
{
    for (int i = 0; i < model->joint_count; i++) {
        int parent = model->joints[i].parent;
        sw_mat4 local = local_matrix(&pose[i]);
        matrices[i] = parent < 0 ? local : glms_mat4_mul(matrices[parent], local);
    }
}

sw_mat4 sw_pose_joint_matrix(const sw_model *model, const sw_model_clip *clip, float time,
                             bool loop, int joint)
{
    SW_ASSERT(joint < model->joint_count);
    sw_mat4 matrix = glms_mat4_identity();
    int track = clip ? clip->track_count - 1 : -1;
    time = clip ? sw_clip_time(clip, time, loop) : 0;
    /* Tracks are in the order of their joints, and a parent comes before its child. */
    for (; joint >= 0; joint = model->joints[joint].parent) {
        sw_local local = model->joints[joint].rest;
        for (; track >= 0 && clip->tracks[track].joint >= joint; track--) {
            if (clip->tracks[track].joint == joint) {
                sw_track_apply(&clip->tracks[track], time, &local);
            }
        }
        matrix = glms_mat4_mul(local_matrix(&local), matrix);
    }
    return matrix;
}

sw_transform sw_pose_transform(sw_mat4 matrix)
{
    sw_transform transform = {glms_vec3(matrix.col[3]), glms_quat_identity()};
    sw_vec3 forward = glms_vec3(matrix.col[2]);
    if (glms_vec3_norm(forward) > tiny_length) {
        transform.rotation = sw_quat_look(forward, glms_vec3_normalize(glms_vec3(matrix.col[1])));
    }
    return transform;
}

void sw_pose_palette(const sw_model *model, const sw_mat4 *matrices, sw_mat4 *palette)
{
    for (int i = 0; i < model->joint_count; i++) {
        palette[i] = glms_mat4_mul(matrices[i], model->joints[i].inverse_bind);
    }
}

const sw_model_vertex *sw_pose_morph_vertices(sw_arena *arena, const sw_model *model,
                                              const float *weights)
{
    sw_model_vertex *vertices = model->vertices;
    for (int i = 0; i < model->morph_count; i++) {
        const sw_model_morph *morph = &model->morphs[i];
        float weight = weights ? weights[i] : morph->weight;
        if (weight != 0 && vertices == model->vertices) {
            vertices =
                sw_arena_copy(arena, vertices, sizeof *vertices * (size_t)model->vertex_count);
        }
        for (int j = 0; weight != 0 && j < morph->delta_count; j++) {
            const sw_model_delta *delta = &morph->deltas[j];
            sw_model_vertex *vertex = &vertices[delta->vertex];
            vertex->position = sw_vec3_along(vertex->position, delta->position, weight);
            vertex->normal = sw_vec3_along(vertex->normal, delta->normal, weight);
        }
    }
    return vertices;
}

sw_vec3 sw_pose_skin(const sw_model_vertex *vertex, const sw_mat4 *palette)
{
    sw_vec3 sum = sw_v3(0, 0, 0);
    for (int i = 0; i < 4 && vertex->weights[i] > 0; i++) {
        sw_vec3 moved = glms_mat4_mulv3(palette[vertex->joints[i]], vertex->position, 1);
        sum = sw_vec3_along(sum, moved, (float)vertex->weights[i] / UINT16_MAX);
    }
    return vertex->weights[0] > 0 ? sum : vertex->position;
}
