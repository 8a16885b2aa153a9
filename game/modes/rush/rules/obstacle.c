/* Where an obstacle's colliders are, and what they touch. */
#include "modes/rush/rules/game.h"

#include <swarf/pose.h>

#define MEASURE_SAMPLES 240
#define MEASURE_SLACK 0.1f /* for what happens between two samples */

/* Returns a matrix whose columns are three vectors from the box's middle to its faces, and that. */
static sw_mat4 pose_box(const rush_kind *kind, const sw_model_collider *collider, float time)
{
    const sw_volume *box = collider->joint >= 0 ? &collider->local : &collider->volume;
    sw_transform joint = sw_pose_transform(
        sw_pose_joint_matrix(kind->loaded, kind->clip, time, !kind->arrival, collider->joint));
    sw_vec3 middle = glms_vec3_add(joint.position, glms_quat_rotatev(joint.rotation, box->center));
    return sw_mat4_compose(middle, glms_quat_mul(joint.rotation, box->rotation), box->half_size);
}

static float box_reach(sw_mat4 box, float x, float y, float z)
{
    sw_vec3 along = glms_mat4_mulv3(glms_mat4_transpose(box), sw_v3(x, y, z), 0);
    return fabsf(along.x) + fabsf(along.y) + fabsf(along.z);
}

sw_aabb rush_kind_measure(const rush_kind *kind)
{
    sw_aabb bounds = {0};
    float seconds = kind->clip ? kind->clip->seconds : 0;
    for (int i = 0; i < kind->loaded->collider_count; i++) {
        const sw_model_collider *collider = &kind->loaded->colliders[i];
        for (int sample = 0; !collider->drawn && sample <= MEASURE_SAMPLES; sample++) {
            sw_mat4 box = pose_box(kind, collider, seconds * (float)sample / MEASURE_SAMPLES);
            sw_vec3 reach = glms_vec3_adds(
                sw_v3(box_reach(box, 1, 0, 0), box_reach(box, 0, 1, 0), box_reach(box, 0, 0, 1)),
                MEASURE_SLACK);
            bounds.min = glms_vec3_minv(bounds.min, glms_vec3_sub(glms_vec3(box.col[3]), reach));
            bounds.max = glms_vec3_maxv(bounds.max, glms_vec3_add(glms_vec3(box.col[3]), reach));
        }
    }
    return bounds;
}

float rush_obstacle_time(const rush_obstacle *obstacle, double clock)
{
    return obstacle->arrival + (float)(clock - obstacle->z) * obstacle->rate;
}

/* Exact for a box that has turned only about the track's direction; for any other, it is the
 * rectangle round the box's outline that lies along its longest edge. */
static rush_slab flatten(sw_mat4 box, const rush_obstacle *obstacle)
{
    sw_vec2 longest = {0};
    for (int i = 0; i < 3; i++) {
        sw_vec2 edge = {{box.col[i].x, box.col[i].y}};
        longest = glms_vec2_norm2(edge) > glms_vec2_norm2(longest) ? edge : longest;
    }
    sw_vec2 along = glms_vec2_normalize(longest);
    float size = obstacle->size;
    float turn = obstacle->facing ? -1 : 1;
    sw_rectangle section = {
        {{obstacle->x + box.col[3].x * turn * size, box.col[3].y * size}},
        {{box_reach(box, along.x, along.y, 0) * size, box_reach(box, -along.y, along.x, 0) * size}},
        atan2f(along.y, along.x * turn)};
    double z = obstacle->z + box.col[3].z * turn * size;
    return (rush_slab){section, z - box_reach(box, 0, 0, size), z + box_reach(box, 0, 0, size)};
}

rush_parts rush_obstacle_parts(const rush_obstacle *obstacle, double clock)
{
    rush_parts parts = {0};
    const sw_model *model = obstacle->kind->loaded;
    float time = rush_obstacle_time(obstacle, clock);
    for (int i = 0; i < model->collider_count; i++) {
        if (!model->colliders[i].drawn) {
            sw_mat4 box = pose_box(obstacle->kind, &model->colliders[i], time);
            parts.items[parts.count++] = flatten(box, obstacle);
        }
    }
    return parts;
}

rush_parts rush_obstacle_meet(const rush_obstacle *obstacle, const rush_runner *runner)
{
    rush_slab body = rush_runner_body(runner);
    bool level = body.near <= obstacle->far && obstacle->near <= body.far;
    return level ? rush_obstacle_parts(obstacle, runner->distance) : (rush_parts){0};
}

bool rush_parts_touch(const rush_parts *parts, rush_slab body, float margin)
{
    body.section.half_size = glms_vec2_adds(body.section.half_size, margin);
    for (int i = 0; i < parts->count; i++) {
        const rush_slab *part = &parts->items[i];
        if (body.near <= part->far && part->near <= body.far &&
            sw_collide_rectangles(body.section, part->section, NULL)) {
            return true;
        }
    }
    return false;
}
