/* Rigid bodies: a heap of gears in a level, and a blast every three seconds. */
#include <swarf/app.h>

enum {
    ROW = 5,
    GEARS = ROW * ROW * 4,
    BLAST_TICKS = 3 * SW_TICK_RATE
};

#define GEAR_WIDTH 0.9f
#define HARD_IMPACT 9.0f

typedef struct heap {
    sw_sim *sim;
    sw_physics *physics;
    sw_body gears[GEARS];
    float scale; /* of the model */
} heap;

static void *create(sw_sim *sim, sw_error *error)
{
    heap *self = SW_NEW(sw_sim_arena(sim), heap);
    self->sim = sim;
    self->physics = sw_physics_create(sw_sim_arena(sim), &(sw_physics_desc){0}, error);
    const sw_model *level = sw_content_model(sw_sim_content(sim), "levels/yard", error);
    const sw_model *gear = sw_content_model(sw_sim_content(sim), "models/scrap_gear", error);
    if (!self->physics || !level || !gear || !sw_physics_add_level(self->physics, level, error)) {
        return NULL;
    }
    sw_vec3 size = glms_vec3_sub(gear->bounds.max, gear->bounds.min);
    self->scale = GEAR_WIDTH / glms_vec3_max(size);
    sw_body_desc body = {
        .type = SW_BODY_DYNAMIC,
        .shape = {SW_SHAPE_BOX, .half_size = glms_vec3_scale(size, self->scale / 2)}};
    for (int i = 0; i < GEARS; i++) {
        int across = i % ROW - ROW / 2;
        int along = i / ROW % ROW - ROW / 2;
        int up = i / (ROW * ROW) + 1;
        body.transform.position = sw_v3((float)across, (float)up, (float)along);
        body.transform.rotation = sw_quat_facing(sw_random_range(sw_sim_random(sim), 0, SW_TAU), 0);
        self->gears[i] = sw_physics_add(self->physics, &body);
    }
    return self;
}

static void tick(void *state, const sw_command *command)
{
    (void)command;
    heap *self = state;
    if (sw_sim_ticks(self->sim) % BLAST_TICKS == BLAST_TICKS / 2) {
        int unlucky = sw_random_index(sw_sim_random(self->sim), GEARS);
        sw_vec3 at = sw_vec3_flat(sw_physics_state(self->physics, self->gears[unlucky]).center);
        sw_physics_blast(self->physics, &(sw_blast){at, .radius = 6, .impulse = 150, .lift = 2});
        sw_sim_emit(self->sim, &(sw_event){.name = "explosion", .position = at, .value = 2});
    }
    sw_physics_step(self->physics);
    sw_impacts impacts = sw_physics_impacts(self->physics);
    for (int i = 0; i < impacts.count; i++) {
        if (impacts.items[i].speed > HARD_IMPACT) {
            sw_sim_emit(self->sim, &(sw_event){.name = "hit", .position = impacts.items[i].point});
        }
    }
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const heap *self = state;
    out->level = "levels/yard";
    for (int i = 0; i < GEARS; i++) {
        sw_transform place = sw_physics_state(self->physics, self->gears[i]).transform;
        sw_snapshot_add_actor(out, &(sw_actor){.id = self->gears[i].id,
                                               .model = "models/scrap_gear",
                                               .position = place.position,
                                               .rotation = place.rotation,
                                               .scale = glms_vec3_fill(self->scale)});
    }
    sw_physics_debug(self->physics, out);
    sw_snapshot_add_text(out, "caption", "{@debug} Show the shapes");
}

static const sw_mode rules = {
    .name = "physics", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.hud = "ui/caption.json",
              .cues = {"cues/game.json"},
              .camera = {SW_RIG_FOLLOW, .height = 2, .distance = 9, .yaw = SW_PI, .pitch = -0.25f}},
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
