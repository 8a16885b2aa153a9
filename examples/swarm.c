/* A swarm: hundreds of runners on one flow field, drawn as one crowd. F3 shows the flow. For
 * chasers that also fight and die, see horde.h. */
#include <swarf/app.h>
#include <swarf/swarm.h>

enum {
    RUNNERS = 200,
    LURE = 1
};

#define SPEED 4.0f
#define LURE_CIRCLE 10.0f
#define LURE_RATE 0.6f      /* radians a second */
#define STRIDES_A_TICK 1800 /* of a clip's 65,536 parts */

typedef struct chase {
    sw_sim *sim;
    sw_swarm *swarm;
    sw_vec3 lure;
} chase;

static void *create(sw_sim *sim, sw_error *error)
{
    sw_arena *arena = sw_sim_arena(sim);
    const sw_model *level = sw_content_model(sw_sim_content(sim), "levels/yard", error);
    sw_physics *walls = sw_physics_create(arena, &(sw_physics_desc){0}, error);
    if (!level || !walls || !sw_physics_add_level(walls, level, error)) {
        return NULL;
    }
    chase *self = SW_NEW(arena, chase);
    self->sim = sim;
    self->swarm = sw_swarm_create(
        arena, &(sw_swarm_desc){RUNNERS, sw_physics_bounds(walls, SW_LAYERS_SOLID)}, error);
    if (!self->swarm) {
        return NULL;
    }
    sw_swarm_survey(self->swarm, walls, glms_vec3_zero());
    for (int i = 0; i < RUNNERS; i++) {
        sw_swarm_spawn(self->swarm, sw_random_ring(sw_sim_random(sim), 0, 15), SPEED);
    }
    return self;
}

static void tick(void *state, const sw_command *command)
{
    (void)command;
    chase *self = state;
    float angle = (float)sw_sim_ticks(self->sim) * SW_TICK * LURE_RATE;
    self->lure = glms_vec3_scale(sw_vec3_forward(angle, 0), LURE_CIRCLE);
    sw_swarm_step(self->swarm, (sw_swarm_target){self->lure, .radius = 1});
    sw_member catcher;
    if (sw_swarm_overlap(self->swarm, sw_vec3_raise(self->lure, 1), 1.2f, &catcher, 1)) {
        sw_sim_emit(self->sim, &(sw_event){.name = "touch", .position = self->lure});
    }
}

static void snapshot(const void *state, sw_snapshot *out)
{
    static const char *const clips[] = {"run"};
    const chase *self = state;
    sw_swarm_members members = sw_swarm_read(self->swarm);
    sw_crowd crowd = {"models/melee", clips, SW_COUNT(clips), .count = members.count};
    sw_crowd_member *shown = sw_snapshot_add_crowd(out, &crowd);
    for (int i = 0; shown && i < members.count; i++) {
        uint32_t id = members.ids[i].id;
        sw_vec3 velocity = sw_v3(members.velocity_x[i], 0, members.velocity_z[i]);
        shown[i] = (sw_crowd_member){
            .position = sw_v3(members.x[i], members.y[i], members.z[i]),
            .velocity = velocity,
            .yaw = sw_vec3_yaw(velocity),
            .id = id,
            .phase = (uint16_t)((sw_sim_ticks(self->sim) + id) * STRIDES_A_TICK),
        };
    }
    out->level = "levels/yard";
    out->focus.position = glms_vec3_scale(self->lure, 0.5f);
    sw_snapshot_add_actor(
        out, &(sw_actor){.id = LURE, .position = sw_vec3_raise(self->lure, 2), .marker = "corner"});
    sw_swarm_debug(self->swarm, out);
    sw_snapshot_add_text(out, "caption", "{@debug} Show the flow");
}

static const sw_mode rules = {
    .name = "swarm", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.hud = "ui/caption.json",
              .cues = {"cues/game.json"},
              .camera = {SW_RIG_FOLLOW, .distance = 15, .yaw = SW_PI, .pitch = -0.75f}},
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
