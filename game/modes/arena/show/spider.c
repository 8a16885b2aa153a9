/* The spider, with its feet planted on ground and trunk. */
#include "modes/arena/show/show.h"

#include <swarf/pose.h>

#define GAIT_SPEED 3.0f
#define STRIDE 0.9f
#define STEP_SECONDS 0.14f
#define STEP_LIFT 0.45f
#define STEP_LEAD 0.2f /* seconds ahead of the body that a foot is put down */
#define DEEPEST_CROUCH 0.7f
#define LAMP_DISTANCE 3.5f /* of a light on the viewer's side, which picks it out against trees */

static const char *const feet[SPIDER_LEGS] = {"leg0_foot", "leg1_foot", "leg2_foot", "leg3_foot",
                                              "leg4_foot", "leg5_foot", "leg6_foot", "leg7_foot"};

/* Returns where a foot would rest if the body stood still; under its middle, if it has none. */
static sw_vec3 rest_of(const spider_body *body, const sw_model *model, int leg)
{
    const sw_transform *place = spider_place_of(body);
    int joint = model ? sw_model_find_joint(model, feet[leg]) : -1;
    if (joint < 0) {
        return place->position;
    }
    sw_vec3 local = glms_vec3(sw_pose_joint_matrix(model, NULL, 0, false, joint).col[3]);
    return glms_vec3_add(place->position, glms_quat_rotatev(place->rotation, local));
}

/* Returns the nearer of the ground and the trunk to where a foot is wanted. */
static sw_vec3 foothold(const spider_body *body, sw_vec3 wanted)
{
    const field_tree *tree = &body->tree;
    sw_vec3 ground = spider_surface(body, wanted);
    sw_vec3 axis = sw_v3(tree->foot.x, fmaxf(wanted.y, tree->foot.y), tree->foot.z);
    sw_vec3 bark = sw_vec3_along(axis, sw_vec3_direction(axis, sw_v3(wanted.x, axis.y, wanted.z)),
                                 tree->radius);
    bool nearer = glms_vec3_distance2(bark, wanted) < glms_vec3_distance2(ground, wanted);
    return body->climbed > SPIDER_MOUNT_LENGTH || (body->climbed > 0 && nearer) ? bark : ground;
}

/* Legs step in two sets of four that take turns, so that four always carry the body. */
static int set_of(int leg)
{
    return (leg + leg / (SPIDER_LEGS / 2)) % 2;
}

static void step_legs(spider_leg *legs, const spider_body *body, bool airborne)
{
    sw_battle *battle = body->field->battle;
    const sw_model *model = sw_content_model(sw_sim_content(battle->sim),
                                             body->field->tuning->enemies->spider.model, NULL);
    sw_vec3 up = glms_quat_rotatev(spider_place_of(body)->rotation, sw_v3(0, 1, 0));
    bool lifted[2] = {0};
    for (int i = 0; i < SPIDER_LEGS; i++) {
        lifted[set_of(i)] |= legs[i].step < 1;
    }
    for (int i = 0; i < SPIDER_LEGS; i++) {
        spider_leg *leg = &legs[i];
        sw_vec3 rest = rest_of(body, model, i);
        if (airborne) {
            *leg = (spider_leg){rest, rest};
            continue;
        }
        sw_vec3 hold = foothold(body, sw_vec3_along(rest, body->velocity, STEP_LEAD));
        if (leg->step >= 1 && !lifted[1 - set_of(i)] &&
            glms_vec3_distance(leg->foot, hold) > STRIDE) {
            *leg = (spider_leg){leg->foot, leg->foot};
            lifted[set_of(i)] = true;
        }
        if (leg->step < 1) {
            leg->step = fminf(leg->step + SW_TICK / STEP_SECONDS, 1);
            leg->foot = sw_vec3_along(glms_vec3_lerp(leg->lifted_at, hold, leg->step), up,
                                      STEP_LIFT * 4 * leg->step * (1 - leg->step));
            sw_battle_emit(battle, leg->step == 1 && i < 2 ? "spider.step" : NULL, leg->foot, 0);
        }
    }
}

static bool is_attacking(const arena_spider *spider)
{
    return spider->state == SPIDER_SHOOTING || spider->state == SPIDER_SLAMMING;
}

void spider_animate(spider_pose *pose, const arena_spider *spider)
{
    if (!spider_is_here(spider)) {
        return;
    }
    float speed = glms_vec3_norm(spider->body.velocity);
    if (spider->state == SPIDER_DYING) {
        sw_playback_once(&pose->clip, "die");
        return;
    }
    if (is_attacking(spider)) {
        sw_playback_once(&pose->clip, spider->move->clip);
    } else {
        sw_playback_loop(&pose->clip, speed > 0 ? "walk" : "idle",
                         speed > 0 ? speed / GAIT_SPEED : 1);
    }
    step_legs(pose->legs, &spider->body, spider->state == SPIDER_POUNCING);
}

void spider_show(const spider_pose *pose, const arena_spider *spider, sw_snapshot *out)
{
    if (!spider_is_here(spider)) {
        return;
    }
    const spider_body *body = &spider->body;
    const spider_kind *kind = &body->field->tuning->enemies->spider;
    const sw_transform *place = spider_place_of(body);
    const sw_health *health = sw_health_of(body->field->battle, body->entity);
    bool winding_up = is_attacking(spider) && spider->seconds < kind->windup;
    /* It ducks under a low ceiling, while its feet stay where they are. */
    float crouch = SPIDER_TOP - field_headroom(body->field, place->position, SPIDER_TOP);
    sw_actor actor = {
        .id = body->entity.id,
        .model = kind->model,
        .effect = spider->state == SPIDER_DYING ? "smoke_trail" : NULL,
        .position =
            sw_vec3_raise(place->position, body->climbed > 0 ? 0 : -fminf(crouch, DEEPEST_CROUCH)),
        .rotation = place->rotation,
        .base = pose->clip,
        .tint = sw_health_tint(health),
        .glow = {1, 0.15f, 0.05f, winding_up ? 0.18f * spider->seconds / kind->windup : 0},
        .flags = SW_ACTOR_PICKABLE,
        .marker = "boss",
        .marker_value = winding_up,
        .marker_height = SPIDER_MIDDLE,
    };
    actor.tint.a /= 3; /* it is under fire all the time, and would be nothing but white */
    sw_snapshot_add_actor(out, &actor);
    /* The clips of a slam and of dying move the legs themselves. */
    for (int i = 0; i < SPIDER_LEGS && spider->state != SPIDER_DYING; i++) {
        if (spider->state != SPIDER_SLAMMING || i % (SPIDER_LEGS / 2) >= 2) {
            sw_snapshot_add_joint_pose(
                out, &(sw_joint_pose){feet[i], SW_JOINT_REACH, pose->legs[i].foot});
        }
    }
    sw_vec3 lamp = sw_vec3_approach(spider_point(body, 0), sw_vec3_raise(out->focus.position, 1),
                                    LAMP_DISTANCE);
    sw_snapshot_add_light(out, &(sw_light){lamp, .color = {1, 0.62f, 0.5f, 1}, .strength = 2.2f,
                                           .range = 3 * LAMP_DISTANCE});
    sw_snapshot_add_titled_gauge(out, "boss", ceilf(health->value), health->max, kind->title);
}
