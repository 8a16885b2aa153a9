/* A game's own shaders, three ways: materials on actors, a full-screen effect, and a draw in the
 * late pass. content/shaders/fence.glsl can be edited while this runs with --content. */
#include <swarf/app.h>

enum {
    ROBOTS = 3
};

static void *create(sw_sim *sim, sw_error *error)
{
    (void)error;
    return sim; /* the tick count is all the state there is */
}

static void tick(void *state, const sw_command *command)
{
    (void)state;
    (void)command;
}

static void snapshot(const void *state, sw_snapshot *out)
{
    float seconds = (float)sw_sim_ticks(state) * SW_TICK;
    out->level = "levels/yard";
    for (uint32_t id = 1; id <= ROBOTS; id++) {
        float amount = 0.5f + 0.5f * sinf(seconds + (float)id);
        sw_snapshot_add_actor(out, &(sw_actor){id, "models/melee", .position.x = 2 * (float)id - 4,
                                               .base = {"idle", seconds, .loop = true},
                                               .material = "dissolve"});
        sw_snapshot_add_value(out, id, &(sw_actor_value){SW_VALUE_PARAMETER, "amount", {amount}});
    }
    sw_snapshot_add_screen_effect(out, "drain", 0.5f - 0.5f * cosf(seconds / 2));
}

static void late_pass(sw_stage_pass *pass)
{
    sw_gfx *gfx = pass->view->gfx;
    if (!pass->state) {
        pass->state = sw_gfx_geometry_create(pass->arena, gfx, &(sw_gfx_geometry_desc){0});
    }
    sw_gfx_draw(gfx, &(sw_gfx_call){.shader = sw_gfx_shader_get(gfx, "shaders/fence.glsl", NULL),
                                    .geometry = pass->state,
                                    .state = {SW_GFX_PREMULTIPLIED, SW_GFX_DEPTH_TEST},
                                    .primitive = SW_GFX_TRIANGLE_STRIP,
                                    .count = 4});
}

static const sw_mode rules = {
    .name = "shaders", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.camera = {SW_RIG_FOLLOW, .height = 1, .distance = 6, .yaw = SW_PI, .pitch = -0.2f},
              .late_pass = late_pass},
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
