/* Effects, both ways: one that lasts as long as its actor, and others that events set off through
 * cues/game.json. content/effects/comet.json can be edited while this runs with --content. */
#include <swarf/app.h>

enum {
    COMET = 1,
    TICKS_APART = 40
};

static void *create(sw_sim *sim, sw_error *error)
{
    (void)error;
    return sim; /* the tick count and the random numbers are all the state there is */
}

static void tick(void *state, const sw_command *command)
{
    (void)command;
    static const char *const events[] = {"spawn", "kill", "explosion"};
    sw_sim *sim = state;
    uint32_t ticks = sw_sim_ticks(sim);
    if (ticks % TICKS_APART == 0) {
        const char *name = events[ticks / TICKS_APART % SW_COUNT(events)];
        sw_vec3 place = sw_random_ring(sw_sim_random(sim), 1, 3);
        sw_sim_emit(sim, &(sw_event){.name = name, .position = place, .value = 2.5f});
    }
}

static void snapshot(const void *state, sw_snapshot *out)
{
    float angle = (float)sw_sim_ticks(state) * SW_TICK * 3;
    sw_vec3 place = sw_v3(4 * sinf(angle), 2.5f + sinf(2 * angle), 2 * cosf(angle));
    out->level = "levels/yard";
    sw_snapshot_add_actor(out, &(sw_actor){.id = COMET, .effect = "comet", .position = place});
    sw_snapshot_add_light(
        out,
        &(sw_light){.position = place, .color = {0.2f, 0.7f, 1, 1}, .strength = 2, .range = 6});
}

static const sw_mode rules = {
    .name = "effects", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.hud = "ui/caption.json",
              .cues = {"cues/game.json"},
              .camera = {SW_RIG_FOLLOW, .height = 1.8f, .distance = 8, .yaw = SW_PI,
                         .pitch = -0.2f}},
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
