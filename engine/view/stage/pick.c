/* What is under the pointer, and what is near the crosshair. */
#include "view/stage/stage.h"

#define PICK_RANGE 200.0f
#define TARGET_RANGE 45.0f
#define BARE_RADIUS 0.5f /* of an actor that has no model */
/* A small thing is as easy to click as one of this radius. */
#define SMALLEST_RADIUS 0.45f

/* A horde behind a wall must not cost a ray each. */
enum {
    MOST_SIGHT_TESTS = 24
};

typedef struct target_search {
    const sw_physics *walls;
    sw_vec3 eye, forward;
    float nearest_distance; /* what is between the camera and the player is no target */
    float best_cosine;
    sw_vec3 best_direction;
    int sight_tests;
} target_search;

static sw_aabb model_bounds(const sw_stage *stage, const char *name)
{
    const sw_model *model =
        name ? sw_content_model(sw_content_peek(stage->view->content), name, NULL) : NULL;
    if (model) {
        return model->bounds;
    }
    return (sw_aabb){sw_v3(-BARE_RADIUS, 0, -BARE_RADIUS),
                     sw_v3(BARE_RADIUS, 2 * BARE_RADIUS, BARE_RADIUS)};
}

/* Returns an upright capsule about the size of an actor. */
static sw_capsule body_of(const sw_stage *stage, const sw_actor *actor)
{
    sw_aabb bounds = model_bounds(stage, actor->model);
    sw_vec3 size = glms_vec3_mul(glms_vec3_sub(bounds.max, bounds.min), actor->scale);
    sw_vec3 middle = glms_vec3_mul(glms_vec3_center(bounds.min, bounds.max), actor->scale);
    middle = glms_vec3_add(actor->position, glms_quat_rotatev(actor->rotation, middle));
    float radius = fmaxf((fabsf(size.x) + fabsf(size.z)) / 4, SMALLEST_RADIUS);
    float reach = fmaxf(fabsf(size.y) / 2 - radius / 2, 0);
    return (sw_capsule){sw_vec3_raise(middle, -reach), sw_vec3_raise(middle, reach), radius};
}

static sw_vec3 ground_under(const sw_stage *stage, sw_ray ray)
{
    sw_cast cast = {ray.origin, sw_vec3_along(ray.origin, ray.direction, ray.length)};
    sw_cast_hit hit;
    if (stage->walls && sw_physics_cast(stage->walls, &cast, &hit)) {
        return hit.point;
    }
    float distance = (stage->focus.position.y - ray.origin.y) / ray.direction.y;
    bool meets = distance > 0 && distance < ray.length;
    return meets ? sw_vec3_along(ray.origin, ray.direction, distance) : cast.to;
}

sw_pick sw_stage_pick(const sw_stage *stage, sw_vec2 pixel)
{
    const sw_view *view = stage->view;
    sw_vec2 size = {{(float)view->width, (float)view->height}};
    sw_pick pick = {
        .ray = {stage->camera.position, sw_camera_ray(&stage->camera, size, pixel), PICK_RANGE}};
    pick.point = ground_under(stage, pick.ray);
    int count = 0;
    const sw_actor *actors = stage->snapshot ? sw_renderer_actors(view->renderer, &count) : NULL;
    float nearest = PICK_RANGE;
    for (int i = 0; i < count; i++) {
        sw_ray_hit hit;
        if ((actors[i].flags & SW_ACTOR_PICKABLE) &&
            sw_collide_ray_capsule(pick.ray, body_of(stage, &actors[i]), &hit) &&
            hit.distance < nearest) {
            nearest = hit.distance;
            pick.actor = actors[i].id;
        }
    }
    return pick;
}

static void consider(target_search *search, sw_vec3 point)
{
    sw_vec3 offset = glms_vec3_sub(point, search->eye);
    float ahead = glms_vec3_dot(offset, search->forward);
    if (ahead <= search->nearest_distance || ahead > TARGET_RANGE) {
        return;
    }
    float cosine = ahead / glms_vec3_norm(offset);
    if (cosine <= search->best_cosine || search->sight_tests == MOST_SIGHT_TESTS) {
        return;
    }
    search->sight_tests++;
    if (!search->walls || sw_physics_sees(search->walls, search->eye, point)) {
        search->best_cosine = cosine;
        search->best_direction = offset;
    }
}

bool sw_stage_target(const sw_stage *stage, float angle, sw_vec2 *offset)
{
    if (!stage->snapshot) {
        return false;
    }
    const sw_camera *camera = &stage->camera;
    target_search search = {.walls = stage->walls,
                            .eye = camera->position,
                            .forward = sw_vec3_forward(camera->yaw, camera->pitch),
                            .nearest_distance =
                                sw_vec3_ground_distance(camera->position, stage->focus.position),
                            .best_cosine = cosf(angle)};
    int count = 0;
    const sw_actor *actors = sw_renderer_actors(stage->view->renderer, &count);
    for (int i = 0; i < count; i++) {
        if (actors[i].flags & SW_ACTOR_PICKABLE) {
            sw_capsule body = body_of(stage, &actors[i]);
            consider(&search, glms_vec3_center(body.a, body.b));
        }
    }
    for (int i = 0; i < stage->snapshot->crowd_count; i++) {
        const sw_crowd *crowd = &stage->snapshot->crowds[i];
        sw_aabb bounds = model_bounds(stage, crowd->model);
        float height = (bounds.min.y + bounds.max.y) / 2;
        for (int k = 0; k < crowd->count; k++) {
            consider(&search, sw_vec3_raise(crowd->members[k].position, height));
        }
    }
    bool found = search.best_cosine > cosf(angle);
    if (found) {
        *offset = (sw_vec2){{sw_angle_wrap(sw_vec3_yaw(search.best_direction) - camera->yaw),
                             sw_vec3_pitch(search.best_direction) - camera->pitch}};
    }
    return found;
}
