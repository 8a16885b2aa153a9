/* A navmesh, baked as the level loads. The robot runs to where you click, or else to places of its
 * own choosing. F3 shows the mesh. */
#include <swarf/app.h>
#include <swarf/nav.h>

enum {
    GO = 1 << 0
};
/* Actors. */
enum {
    ROBOT = 1,
    FIRST_CORNER
};

#define SPEED 7.0f
#define TURN_RATE 12.0f
#define ROAM 30.0f

typedef struct walk {
    sw_sim *sim;
    sw_nav *nav;
    sw_nav_follower way;
    sw_vec3 position, goal;
    float yaw;
    sw_playback legs;
} walk;

static void *create(sw_sim *sim, sw_error *error)
{
    walk *self = SW_NEW(sw_sim_arena(sim), walk);
    const sw_model *level = sw_content_model(sw_sim_content(sim), "levels/yard", error);
    self->sim = sim;
    self->nav = level ? sw_nav_from_level(sw_sim_arena(sim), level, NULL, error) : NULL;
    return self->nav ? self : NULL;
}

static void tick(void *state, const sw_command *command)
{
    walk *self = state;
    if (command->buttons & GO) {
        self->goal = sw_nav_nearest_reachable(self->nav, self->position, sw_command_point(command));
    } else if (self->way.arrived) {
        sw_sim_emit(self->sim, &(sw_event){.name = "arrive", .position = self->position});
        self->goal = sw_nav_random_point(self->nav, sw_sim_random(self->sim), self->position, ROAM);
    }
    sw_vec3 step =
        sw_nav_follow(self->nav, &self->way, self->position, self->goal, SPEED * SW_TICK);
    self->position = sw_nav_move(self->nav, self->position, step);
    self->yaw = sw_angle_approach(self->yaw, sw_vec3_yaw(step), TURN_RATE * SW_TICK);
    sw_playback_loop(&self->legs, "run", 1);
}

static void snapshot(const void *state, sw_snapshot *out)
{
    const walk *self = state;
    out->level = "levels/yard";
    out->focus = (sw_focus){.actor = ROBOT, .position = self->position};
    sw_snapshot_add_actor(out, &(sw_actor){.id = ROBOT,
                                           .model = "models/player",
                                           .position = self->position,
                                           .rotation = sw_quat_facing(self->yaw, 0),
                                           .base = self->legs,
                                           .outline = {1, 0.7f, 0.2f, 1},
                                           .flags = SW_ACTOR_SILHOUETTE});
    for (int i = self->way.next; i < self->way.count; i++) {
        sw_snapshot_add_actor(out, &(sw_actor){.id = FIRST_CORNER + i,
                                               .position = self->way.corners[i],
                                               .marker = "corner"});
    }
    sw_nav_debug(self->nav, out);
    sw_nav_follower_debug(&self->way, self->position, out);
    sw_snapshot_add_text(out, "caption", "{@go} Go there    {@debug} Show the mesh");
}

static const sw_mode rules = {
    .name = "navmesh", .create = create, .tick = tick, .snapshot = snapshot};

static const sw_play_mode mode = {
    .rules = &rules,
    .stage = {.hud = "ui/caption.json",
              .cues = {"cues/game.json"},
              .camera = {SW_RIG_FOLLOW, .distance = 11, .yaw = SW_PI, .pitch = -0.9f,
                         .lag = {{0.3f, 0.3f, 0.3f}}}},
    .actions = &(const sw_action){"go", "Go there", "mouse:left", GO},
    .action_count = 1,
    .pointer = true,
};

int main(int argc, char **argv)
{
    const sw_play_mode *modes[] = {&mode};
    return sw_app_main(&(sw_game){.name = "examples", .modes = modes, .mode_count = 1}, argc, argv);
}
