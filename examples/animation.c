/* An animated model. Rules say only which clip plays and how far it has got: the view poses the
 * model, fades from clip to clip, and keeps the gun in its hand. */
#include <swarf/app.h>

/* Actors. */
enum {
    ROBOT = 1,
    GUN
};

enum {
    TICKS_A_CLIP = 2 * SW_TICK_RATE
};

typedef struct show {
    sw_sim *sim;
    const sw_model *model;
    sw_playback playback;
} show;

static void *create(sw_sim *sim, sw_error *error)
{
    show *self = SW_NEW(sw_sim_arena(sim), show);
    self->sim = sim;
    self->model = sw_content_model(sw_sim_content(sim), "models/player", error);
    return self->model ? self : NULL;
}

static void tick(void *state, const sw_command *command)
{
    (void)command;
    show *self = state;
    uint32_t ticks = sw_sim_ticks(self->sim);
    const sw_model_clip *clip = &self->model->clips[ticks / TICKS_A_CLIP % self->model->clip_count];
    if (clip->name != self->playback.clip) {
        self->playback.time = 0;
        sw_sim_emit(self->sim, &(sw_event){.name = "clip"});
    }
    sw_playback_loop(&self->playback, clip->name, 1);
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const show *self = state;
    float seconds = (float)sw_sim_ticks(self->sim) * SW_TICK;
    out->level = "levels/yard";
    sw_snapshot_add_actor(out, &(sw_actor){.id = ROBOT,
                                           .model = "models/player",
                                           .rotation = sw_quat_facing(sinf(seconds / 2), 0),
                                           .base = self->playback});
    sw_snapshot_add_actor(
        out, &(sw_actor){.id = GUN, .model = "models/blaster", .parent = ROBOT, .joint = "grip.R"});
    sw_snapshot_add_text(out, "caption", self->playback.clip);
}

static const sw_mode rules = {
    .name = "animation", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.hud = "ui/caption.json",
              .cues = {"cues/game.json"},
              .camera = {SW_RIG_FOLLOW, .height = 1.1f, .distance = 3.2f, .yaw = SW_PI,
                         .pitch = -0.15f}},
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
