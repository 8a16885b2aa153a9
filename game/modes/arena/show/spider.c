/* The spider, with its feet planted on ground and trunk. */
#include "modes/arena/show/show.h"

#include <swarf/pose.h>

#define STRIDE 0.9f
#define STEP_SECONDS 0.14f
#define HIGHEST_FOOT 1.7f
#define STEP_LIFT 0.45f
#define STEP_LEAD 0.2f /* seconds ahead of the body that a foot is put down */
#define DEEPEST_CROUCH 0.7f
#define LAMP_DISTANCE 3.5f /* of a light on the viewer's side, which picks it out against trees */

static const char *const feet[SPIDER_LEGS] = {"leg0_foot", "leg1_foot", "leg2_foot", "leg3_foot",
                                              "leg4_foot", "leg5_foot", "leg6_foot", "leg7_foot"};

/* Returns where a foot would rest if the body stood still; under its middle, if it has none. */
static sw_vec3 rest_of(const sw_model *model, const sw_transform *place, int leg)
{
    int joint = model ? sw_model_find_joint(model, feet[leg]) : -1;
    sw_vec3 local = joint < 0
                        ? glms_vec3_zero()
                        : glms_vec3(sw_pose_joint_matrix(model, NULL, 0, false, joint).col[3]);
    return glms_vec3_add(place->position, glms_quat_rotatev(place->rotation, local));
}

/* Returns the nearer of the ground and the trunk to where a foot is wanted. */
static sw_vec3 foothold(const arena_spider *spider, sw_vec3 wanted)
{
    const field_tree *tree = &spider->tree;
    sw_vec3 ground = wanted;
    field_floor(spider->field, sw_vec3_raise(wanted, HIGHEST_FOOT), &ground);
    sw_vec3 axis = sw_v3(tree->foot.x, fmaxf(wanted.y, tree->foot.y), tree->foot.z);
    sw_vec3 bark = sw_vec3_along(axis, sw_vec3_direction(axis, sw_v3(wanted.x, axis.y, wanted.z)),
                                 tree->radius);
    bool nearer = glms_vec3_distance2(bark, wanted) < glms_vec3_distance2(ground, wanted);
    return spider->climbed > SPIDER_MOUNT_LENGTH || (spider->climbed > 0 && nearer) ? bark : ground;
}

/* Legs step in two sets of four that take turns, so that four always carry the body. */
static int set_of(int leg)
{
    return (leg + leg / (SPIDER_LEGS / 2)) % 2;
}

void spider_step_legs(spider_leg *legs, const arena_spider *spider)
{
    const sw_fighter *body = &spider->body;
    const sw_transform *place = spider_place_of(spider);
    if (!place || body->act.id == SPIDER_DYING) {
        return;
    }
    sw_vec3 up = glms_quat_rotatev(place->rotation, sw_v3(0, 1, 0));
    bool lifted[2] = {0};
    for (int i = 0; i < SPIDER_LEGS; i++) {
        lifted[set_of(i)] |= legs[i].step < 1;
    }
    for (int i = 0; i < SPIDER_LEGS; i++) {
        spider_leg *leg = &legs[i];
        sw_vec3 rest = rest_of(body->model, place, i);
        if (body->act.id == SPIDER_POUNCING) {
            *leg = (spider_leg){rest, rest};
            continue;
        }
        sw_vec3 hold = foothold(spider, sw_vec3_along(rest, body->motor.velocity, STEP_LEAD));
        if (leg->step >= 1 && !lifted[1 - set_of(i)] &&
            glms_vec3_distance(leg->foot, hold) > STRIDE) {
            *leg = (spider_leg){leg->foot, leg->foot};
            lifted[set_of(i)] = true;
        }
        if (leg->step < 1) {
            leg->step = fminf(leg->step + SW_TICK / STEP_SECONDS, 1);
            leg->foot = sw_vec3_along(glms_vec3_lerp(leg->lifted_at, hold, leg->step), up,
                                      STEP_LIFT * 4 * leg->step * (1 - leg->step));
            sw_battle_emit(body->battle, leg->step == 1 && i < 2 ? "spider.step" : NULL, leg->foot,
                           0);
        }
    }
}

void spider_show(const spider_leg *legs, const arena_spider *spider, sw_snapshot *out)
{
    const sw_transform *place = spider_place_of(spider);
    if (!place) {
        return;
    }
    const sw_fighter *body = &spider->body;
    const spider_kind *kind = &spider->field->tuning->enemies->spider;
    const sw_health *health = sw_fighter_health(body);
    int state = body->act.id;
    bool winding_up =
        (state == SPIDER_SHOOTING || state == SPIDER_SLAMMING) && body->act.time < kind->windup;
    /* It ducks under a low ceiling, while its feet stay where they are. */
    float crouch = SPIDER_TOP - field_headroom(spider->field, place->position, SPIDER_TOP);
    sw_actor actor = {
        .id = body->entity.id,
        .model = kind->model,
        .effect = state == SPIDER_DYING ? "smoke_trail" : NULL,
        .position = sw_vec3_raise(place->position,
                                  spider->climbed > 0 ? 0 : -fminf(crouch, DEEPEST_CROUCH)),
        .rotation = place->rotation,
        .base = body->legs,
        .tint = sw_health_tint(health),
        .glow = {1, 0.15f, 0.05f, winding_up ? 0.18f * body->act.time / kind->windup : 0},
        .flags = SW_ACTOR_PICKABLE,
        .marker = "boss",
        .marker_value = winding_up,
        .marker_height = SPIDER_MIDDLE,
    };
    actor.tint.a /= 3; /* it is under fire all the time, and would be nothing but white */
    sw_snapshot_add_actor(out, &actor);
    /* The clips of a slam and of dying move the legs themselves. */
    for (int i = 0; i < SPIDER_LEGS && state != SPIDER_DYING; i++) {
        if (state != SPIDER_SLAMMING || i % (SPIDER_LEGS / 2) >= 2) {
            sw_snapshot_add_joint_pose(out,
                                       &(sw_joint_pose){feet[i], SW_JOINT_REACH, legs[i].foot});
        }
    }
    sw_vec3 lamp = sw_vec3_approach(spider_point(spider, 0), sw_vec3_raise(out->focus.position, 1),
                                    LAMP_DISTANCE);
    sw_snapshot_add_light(out, &(sw_light){lamp, .color = {1, 0.62f, 0.5f, 1}, .strength = 2.2f,
                                           .range = 3 * LAMP_DISTANCE});
    sw_snapshot_add_titled_gauge(out, "boss", ceilf(health->value), health->max, kind->title);
}
