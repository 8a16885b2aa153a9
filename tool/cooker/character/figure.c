#include "cooker/character/figure.h"

#include <swarf/pose.h>

#include "asset/formats.h"
#include "import/space.h"

/* More of them point down, where the edges of a sole must be found. */
static sw_vec3 direction_of(int index)
{
    static const float heights[FLESH_POINTS / 9] = {-6, -2, -0.7f, 0, 1};
    int cell[3] = {index % 3, index / 9, index / 3 % 3};
    return sw_v3((float)cell[0] - 1, heights[cell[1]], (float)cell[2] - 1);
}

/* The points are in the model's space until all have been seen. */
static void add_point(flesh *part, const sw_vec3 *directions, sw_vec3 point)
{
    for (int i = 0; i < FLESH_POINTS; i++) {
        if (part->count == 0 ||
            glms_vec3_dot(glms_vec3_sub(point, part->points[i]), directions[i]) > 0) {
            part->points[i] = point;
        }
    }
    part->count = FLESH_POINTS;
    space_include(&part->box, point);
}

static void gather_flesh(figure *body)
{
    const sw_model *model = body->model;
    sw_mat4 *palette = SW_ARRAY(body->arena, sw_mat4, model->joint_count);
    sw_pose_palette(model, body->rest, palette);
    int owners[SW_MODEL_MAX_JOINTS];
    for (int i = 0; i < model->joint_count; i++) {
        bool rebound = sw_file_ends_with(model->joints[i].name, RIG_REBOUND);
        owners[i] = rebound && model->joints[i].parent >= 0 ? model->joints[i].parent : i;
        body->flesh[i].box = space_empty_box();
    }
    sw_vec3 directions[FLESH_POINTS];
    for (int i = 0; i < FLESH_POINTS; i++) {
        directions[i] = direction_of(i);
    }
    bool *seen = SW_ARRAY(body->arena, bool, model->vertex_count);
    for (int i = 0; i < model->mesh_count; i++) {
        sw_model_range range = model->meshes[i].lods[0];
        for (int k = 0; model->meshes[i].skinned && k < range.count; k++) {
            uint32_t index = model->indices[range.first + k];
            const sw_model_vertex *vertex = &model->vertices[index];
            if (!seen[index]) {
                add_point(&body->flesh[owners[vertex->joints[0]]], directions,
                          sw_pose_skin(vertex, palette));
            }
            seen[index] = true;
            body->bare = false;
        }
    }
}

figure figure_measure(sw_arena *arena, sw_model *model)
{
    int count = model->joint_count;
    figure body = {arena, model, SW_ARRAY(arena, sw_mat4, count), SW_ARRAY(arena, flesh, count),
                   .bare = true};
    sw_local *pose = SW_ARRAY(arena, sw_local, count);
    sw_pose_rest(model, pose);
    sw_pose_matrices(model, pose, body.rest);
    gather_flesh(&body);
    for (int joint = count - 1; joint >= 0; joint--) {
        flesh *part = &body.flesh[joint];
        sw_mat4 inverse = space_invert(body.rest[joint]);
        for (int i = 0; i < part->count; i++) {
            part->points[i] = glms_mat4_mulv3(inverse, part->points[i], 1);
        }
        part->solid |= body.bare || part->count > 0;
        if (model->joints[joint].parent >= 0) {
            body.flesh[model->joints[joint].parent].solid |= part->solid;
        }
    }
    for (int role = 0; role < SW_ROLE_COUNT; role++) {
        body.roles[role] = sw_model_role(model, (sw_role)role);
    }
    return body;
}

sw_vec3 figure_at(const figure *body, int joint)
{
    return glms_vec3(body->rest[joint].col[3]);
}

sw_vec3 figure_middle(const figure *body, int joint)
{
    const flesh *part = &body->flesh[joint];
    return part->count > 0 ? glms_vec3_center(part->box.min, part->box.max)
                           : figure_at(body, joint);
}

sw_vec3 figure_between(const figure *body, const sw_mat4 *matrices, sw_role left)
{
    return glms_vec3_center(glms_vec3(matrices[body->roles[left]].col[3]),
                            glms_vec3(matrices[body->roles[left + 1]].col[3]));
}

float figure_lowest(const figure *body, const sw_mat4 *matrices, int joint)
{
    float lowest = INFINITY;
    for (int i = 0; joint >= 0 && i < body->flesh[joint].count; i++) {
        lowest = fminf(lowest, glms_mat4_mulv3(matrices[joint], body->flesh[joint].points[i], 1).y);
    }
    return lowest;
}

bool figure_is_below(const figure *body, int joint, int top)
{
    return top >= 0 && joint >= top && joint <= top + body->model->joints[top].descendants;
}

int figure_common(const figure *body, int a, int b)
{
    while (a >= 0 && !figure_is_below(body, b, a)) {
        a = body->model->joints[a].parent;
    }
    return a;
}

bool figure_has_limbs(const figure *body)
{
    const int *roles = body->roles;
    return roles[SW_ROLE_THIGH_L] >= 0 && roles[SW_ROLE_THIGH_R] >= 0 &&
           roles[SW_ROLE_UPPER_ARM_L] >= 0 && roles[SW_ROLE_UPPER_ARM_R] >= 0;
}

void figure_give(figure *body, sw_role role, int joint)
{
    if (body->roles[role] < 0 && figure_role_of(body, joint) < 0) {
        body->roles[role] = joint;
    }
}

int figure_role_of(const figure *body, int joint)
{
    for (int role = 0; joint >= 0 && role < SW_ROLE_COUNT; role++) {
        if (body->roles[role] == joint) {
            return role;
        }
    }
    return -1;
}

int role_parent(int role)
{
    switch (role) {
    case SW_ROLE_SHOULDER_L:
    case SW_ROLE_SHOULDER_R:
        return SW_ROLE_CHEST;
    case SW_ROLE_THIGH_L:
    case SW_ROLE_THIGH_R:
        return SW_ROLE_HIPS;
    default:
        return role - (role <= SW_ROLE_HEAD ? 1 : SIDES);
    }
}
