/* The weather, and what a horde's plain is made of. */
#include "modes/arena/show/show.h"

#define WALL_LENGTH 20.0f

static void add_prop(const char *model, int index, sw_transform place, sw_snapshot *out)
{
    sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, model, (uint32_t)index), model,
                                           .position = place.position, .rotation = place.rotation,
                                           .flags = SW_ACTOR_SCENERY});
}

static void show_plain(const arena_field *field, sw_snapshot *out)
{
    static const char *const obstacles[] = {"models/field_rock", "models/field_pine",
                                            "models/field_wreck", "models/field_pine",
                                            "models/field_mast"};
    float half = field->bounds.max.x;
    int across = (int)(2 * half / PLAIN_TILE) + 2; /* with a tile beyond each wall */
    for (int i = 0; i < across * across; i++) {
        int row = i / across;
        sw_vec3 at = sw_v3(((float)(i % across) - 0.5f) * PLAIN_TILE - half, 0,
                           ((float)row - 0.5f) * PLAIN_TILE - half);
        add_prop("models/field_ground", i, (sw_transform){at}, out);
    }
    for (int i = 0; i < 4 * (int)(2 * half / WALL_LENGTH); i++) {
        int along = i / 4;
        float yaw = (float)(i % 4) * SW_PI / 2;
        sw_vec3 side = glms_vec3_scale(sw_vec3_forward(yaw, 0), -half - FENCE_THICKNESS / 2);
        sw_vec3 at =
            sw_vec3_along(side, sw_vec3_right(yaw), ((float)along + 0.5f) * WALL_LENGTH - half);
        add_prop("models/field_wall", i, (sw_transform){at, sw_quat_facing(yaw, 0)}, out);
    }
    for (int i = 0; i < field->obstacles.count; i++) {
        add_prop(obstacles[i % SW_COUNT(obstacles)], i, field->obstacles.items[i], out);
    }
    float scale = half / (SMALLEST_PLAIN / 2);
    sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, "mountains", 0), "models/field_range",
                                           .scale = sw_v3(scale, sqrtf(scale), scale),
                                           .flags = SW_ACTOR_SCENERY});
    out->look = "levels/field";
}

void field_show(const arena_field *field, sw_snapshot *out)
{
    if (!field->battle->level) {
        show_plain(field, out);
    }
    if (!sw_sim_setup(field->battle->sim)->level) {
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, "snow", 0), .effect = "snowfall"});
        sw_snapshot_add_actor(out, &(sw_actor){sw_actor_id(0, "ice", 0), .effect = "ice_field"});
    }
}
