/* Arena's camera in Arena's level. */
#include "support/test.h"

#include <swarf/camera.h>
#include <swarf/collide.h>

#include "view/camera/rig.h"
#include "view/modes.h"

enum {
    BEARINGS = 180
};

#define FENCE_RADIUS 33.0f

static bool meets_scenery(const sw_model *level, sw_ray ray)
{
    for (int i = 0; i < level->mesh_count; i++) {
        sw_model_range range = level->meshes[i].lods[0];
        for (const uint32_t *at = level->indices + range.first;
             at < level->indices + range.first + range.count; at += 3) {
            sw_triangle face = {level->vertices[at[0]].position, level->vertices[at[1]].position,
                                level->vertices[at[2]].position};
            sw_ray_hit hit;
            if (sw_collide_ray_triangle(ray, face, &hit)) {
                return true;
            }
        }
    }
    return false;
}

/* The camera passes through fences, into scenery that no player can reach. A thin beam may cross
 * the line of sight now and then. */
TEST(scenery_beyond_the_fence_seldom_comes_between_the_camera_and_the_fight)
{
    sw_content *content = sw_content_create(test_arena(), &(sw_content_desc){"scrapstorm"}, NULL);
    const sw_model *level = sw_content_model(content, "levels/arena", NULL);
    sw_physics *walls = sw_physics_create(test_arena(), &(sw_physics_desc){0}, NULL);
    assert_true(sw_physics_add_level(walls, level, NULL));
    const sw_rig_desc *desc = &arena_play.stage.camera;
    sw_rig *rig = sw_rig_create(test_arena(), desc);
    int hidden = 0;
    for (int i = 0; i < BEARINGS; i++) {
        float yaw = SW_TAU * (float)i / BEARINGS;
        sw_vec3 forward = sw_vec3_forward(yaw, 0);
        sw_vec3 feet = glms_vec3_scale(forward, -FENCE_RADIUS);
        sw_rig_cut(rig);
        sw_vec3 eye = sw_rig_update(rig, &(sw_rig_frame){0, feet, yaw, .walls = walls}).position;
        float boom = glms_vec3_dot(glms_vec3_sub(feet, eye), forward);
        hidden += meets_scenery(level, (sw_ray){eye, forward, boom});
    }
    assert_in_range(hidden, 0, BEARINGS / 10);
}

TEST_MAIN(RUN(scenery_beyond_the_fence_seldom_comes_between_the_camera_and_the_fight))
