/* A director: eight robots ring the hero, and only those that hold a token may step in and strike.
 * The holders are outlined. */
#include <swarf/app.h>
#include <swarf/director.h>

enum {
    ROBOTS = 8,
    ATTACK = 0 /* the one kind of token */
};

#define RING 4.0f
#define REACH 1.3f
#define SPEED 4.0f
#define SWING_SECONDS 0.9f

typedef struct robot {
    sw_entity entity;
    float distance; /* from the hero */
    sw_playback pose;
} robot;

typedef struct ring {
    sw_sim *sim;
    sw_director *director;
    sw_entity hero;
    robot robots[ROBOTS];
} ring;

static void *create(sw_sim *sim, sw_error *error)
{
    (void)error;
    ring *self = SW_NEW(sw_sim_arena(sim), ring);
    sw_world *world = sw_world_create(sw_sim_arena(sim), 0);
    sw_director_desc desc = {world, sw_sim_random(sim),
                             .kinds[ATTACK] = {.count = {{1, 3}}, .cooldown = {{0.6f, 0.2f}}}};
    self->sim = sim;
    self->director = sw_director_create(sw_sim_arena(sim), &desc);
    self->hero = sw_world_spawn(world, (sw_transform){0});
    for (int i = 0; i < ROBOTS; i++) {
        self->robots[i] = (robot){sw_world_spawn(world, (sw_transform){0}), RING};
        sw_director_qualify(self->director, self->robots[i].entity, 1 << ATTACK);
    }
    return self;
}

static void tick(void *state, const sw_command *command)
{
    (void)command;
    ring *self = state;
    sw_director_tick(self->director);
    for (robot *each = self->robots; each < self->robots + ROBOTS; each++) {
        bool may_attack = sw_director_token(self->director, each->entity) == ATTACK;
        float wanted = may_attack ? REACH : RING;
        each->distance = sw_float_approach(each->distance, wanted, SPEED * SW_TICK);
        if (each->distance != wanted || !may_attack) {
            sw_playback_loop(&each->pose, each->distance == wanted ? "idle" : "run", 1);
            continue;
        }
        sw_playback_once(&each->pose, "attack");
        if (each->pose.time >= SWING_SECONDS) {
            sw_sim_emit(self->sim, &(sw_event){.name = "hit", .position = sw_v3(0, 1, 0)});
            sw_director_release(self->director, each->entity);
        }
    }
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const ring *self = state;
    float seconds = (float)sw_sim_ticks(self->sim) * SW_TICK;
    out->level = "levels/yard";
    sw_snapshot_add_text(out, "caption", "Only those with a token attack");
    sw_snapshot_add_actor(
        out, &(sw_actor){self->hero.id, "models/player", .base = {"idle", seconds, .loop = true}});
    for (int i = 0; i < ROBOTS; i++) {
        const robot *each = &self->robots[i];
        float bearing = (float)i * SW_TAU / ROBOTS;
        bool holder = sw_director_token(self->director, each->entity) == ATTACK;
        bool leaving = !holder && each->distance < RING;
        sw_snapshot_add_actor(
            out,
            &(sw_actor){.id = each->entity.id,
                        .model = "models/melee",
                        .position = glms_vec3_scale(sw_vec3_forward(bearing, 0), each->distance),
                        .rotation = sw_quat_facing(leaving ? bearing : bearing + SW_PI, 0),
                        .base = each->pose,
                        .outline = {1, 0.2f, 0.1f, holder ? 1 : 0}});
    }
}

static const sw_mode rules = {
    .name = "director", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.hud = "ui/caption.json",
              .cues = {"cues/game.json"},
              .camera = {SW_RIG_FOLLOW, .height = 0.5f, .distance = 8, .yaw = SW_PI,
                         .pitch = -0.7f}},
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
