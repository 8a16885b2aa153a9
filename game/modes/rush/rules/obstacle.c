#include "modes/rush/rules/obstacle.h"

#include <swarf/pose.h>

#define MEASURE_SAMPLES 240
#define MEASURE_SLACK 0.1f /* for what happens between two samples */

/* A box as its middle and three vectors from there to its faces. */
typedef struct posed_box {
    sw_vec3 middle;
    sw_vec3 axes[3];
} posed_box;

static posed_box pose_box(const rush_kind *kind, const sw_model_collider *collider, float time)
{
    sw_transform joint = {.rotation = glms_quat_identity()};
    const sw_volume *volume = &collider->volume;
    if (collider->joint >= 0) {
        joint = sw_pose_transform(
            sw_pose_joint_matrix(kind->loaded, kind->clip, time, !kind->arrival, collider->joint));
        volume = &collider->local;
    }
    sw_quat rotation = glms_quat_mul(joint.rotation, volume->rotation);
    posed_box box = {
        .middle = glms_vec3_add(joint.position, glms_quat_rotatev(joint.rotation, volume->center))};
    for (int i = 0; i < 3; i++) {
        box.axes[i].raw[i] = volume->half_size.raw[i];
        box.axes[i] = glms_quat_rotatev(rotation, box.axes[i]);
    }
    return box;
}

static float box_reach(const posed_box *box, sw_vec3 direction)
{
    float reach = 0;
    for (int i = 0; i < 3; i++) {
        reach += fabsf(glms_vec3_dot(box->axes[i], direction));
    }
    return reach;
}

static void enclose(sw_aabb *bounds, const posed_box *box)
{
    for (int i = 0; i < 3; i++) {
        sw_vec3 direction = glms_vec3_zero();
        direction.raw[i] = 1;
        float reach = box_reach(box, direction) + MEASURE_SLACK;
        bounds->min.raw[i] = fminf(bounds->min.raw[i], box->middle.raw[i] - reach);
        bounds->max.raw[i] = fmaxf(bounds->max.raw[i], box->middle.raw[i] + reach);
    }
}

sw_aabb rush_kind_measure(const rush_kind *kind)
{
    sw_aabb bounds = {0};
    float seconds = kind->clip ? kind->clip->seconds : 0;
    for (int i = 0; i < kind->loaded->collider_count; i++) {
        const sw_model_collider *collider = &kind->loaded->colliders[i];
        for (int sample = 0; !collider->drawn && sample <= MEASURE_SAMPLES; sample++) {
            posed_box box = pose_box(kind, collider, seconds * (float)sample / MEASURE_SAMPLES);
            enclose(&bounds, &box);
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
static rush_slab flatten(const posed_box *box, const rush_obstacle *obstacle)
{
    sw_vec2 longest = {0};
    for (int i = 0; i < 3; i++) {
        sw_vec2 edge = {{box->axes[i].x, box->axes[i].y}};
        if (glms_vec2_norm2(edge) > glms_vec2_norm2(longest)) {
            longest = edge;
        }
    }
    sw_vec2 along = glms_vec2_normalize(longest);
    float size = obstacle->size;
    float turn = obstacle->facing ? -1 : 1;
    float depth = box_reach(box, sw_v3(0, 0, size));
    double z = obstacle->z + box->middle.z * turn * size;
    return (rush_slab){
        .section = {.center = {{obstacle->x + box->middle.x * turn * size, box->middle.y * size}},
                    .half_size = {{box_reach(box, sw_v3(along.x, along.y, 0)) * size,
                                   box_reach(box, sw_v3(-along.y, along.x, 0)) * size}},
                    .angle = atan2f(along.y, along.x * turn)},
        .near = z - depth,
        .far = z + depth};
}

rush_parts rush_obstacle_parts(const rush_obstacle *obstacle, double clock)
{
    rush_parts parts = {0};
    const sw_model *model = obstacle->kind->loaded;
    float time = rush_obstacle_time(obstacle, clock);
    for (int i = 0; i < model->collider_count; i++) {
        if (!model->colliders[i].drawn) {
            posed_box box = pose_box(obstacle->kind, &model->colliders[i], time);
            parts.items[parts.count++] = flatten(&box, obstacle);
        }
    }
    return parts;
}

bool rush_obstacle_is_level(const rush_obstacle *obstacle, rush_slab body)
{
    return body.near <= obstacle->far && obstacle->near <= body.far;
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

float rush_lane_middle(int lane)
{
    return ((float)lane - (RUSH_LANES - 1) / 2.0f) * RUSH_LANE_WIDTH;
}

uint32_t rush_obstacle_foresee(const rush_obstacle *obstacle, const rush_runner *runner,
                               const rush_tuning *tuning)
{
    uint32_t lanes = 0;
    rush_runner upright = {.level = runner->level, .distance = runner->distance};
    for (;;) {
        rush_runner_step(&upright, tuning, 0, false);
        rush_slab body = rush_runner_body(&upright);
        if (body.near > obstacle->far) {
            return lanes;
        }
        if (rush_obstacle_is_level(obstacle, body)) {
            rush_parts parts = rush_obstacle_parts(obstacle, upright.distance);
            body.section.half_size.x = RUSH_LANE_WIDTH / 2;
            for (int lane = 0; lane < RUSH_LANES; lane++) {
                body.section.center.x = rush_lane_middle(lane);
                lanes |= (uint32_t)rush_parts_touch(&parts, body, 0) << lane;
            }
        }
    }
}
