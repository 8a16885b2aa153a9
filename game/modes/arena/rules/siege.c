#include "modes/arena/rules/game.h"

#include <swarf/names.h>

enum {
    LOOK_TICKS = 15, /* between looks at where the player stands */
    SHELTER_TICKS = 8 * SW_TICK_RATE,
    REGROUP_TICKS = 15 * SW_TICK_RATE,
    STALEMATE_TICKS = 2 * REGROUP_TICKS + 5 * SW_TICK_RATE,
    FUSE_TICKS = 72, /* for which the ring of a shell shows */
    RELOAD_TICKS = 3 * SW_TICK_RATE,
    SIDES = 8,
    ROOMY_SIDES = 4,
};

/* How far from their ground, and above or below it, chasers still strike. */
#define CLAW_REACH 1.0f
#define CLAW_HEIGHT 1.0f
#define ROOM_RADIUS 4.0f
/* A barrage is no ability, so that no change to the content can leave a run without an end. */
#define SHELL_KIND "shell"
#define SHELL_RADIUS 3.0f
#define SHELL_SPREAD 0.75f /* more for each one, until there is no dodging them */
#define WIDEST_SHELL 40.0f
#define SHELL_DAMAGE 18.0f
#define SHELL_PUSH 7.0f
#define SHELL_LIFT 7.0f

void siege_create(arena_game *game)
{
    game->siege = (arena_siege){.footing = game->field.start, .ground = game->field.start};
}

void siege_note(arena_game *game, const sw_hit *hit)
{
    if (hit->damage > 0 && !sw_names_equal(hit->kind, SHELL_KIND)) {
        game->siege.stalled_ticks = 0;
    }
}

static bool is_shelter(const arena_game *game, sw_vec3 feet)
{
    sw_vec3 nearest = sw_swarm_nearest_free(game->field.swarm, feet);
    return sw_vec3_ground_distance(nearest, feet) > CLAW_REACH ||
           fabsf(nearest.y - feet.y) > CLAW_HEIGHT ||
           !sw_physics_sees(game->fight.physics, sw_vec3_raise(nearest, CHASER_HEIGHT / 2),
                            sw_vec3_raise(feet, CHASER_HEIGHT / 2));
}

/* Returns whether there is floor enough round a place for a fight; if it is `surveyed`, floor that
 * chasers can walk on. */
static bool is_roomy(const arena_game *game, sw_vec3 feet, bool surveyed)
{
    sw_vec3 eye = sw_vec3_raise(feet, CLAW_HEIGHT);
    int open = 0;
    for (int i = 0; i < SIDES; i++) {
        sw_vec3 out =
            sw_vec3_along(eye, sw_vec3_forward(SW_TAU * (float)i / SIDES, 0), ROOM_RADIUS);
        open += sw_physics_sees(game->fight.physics, eye, out) &&
                !sw_physics_sees(game->fight.physics, out, sw_vec3_raise(out, -2 * CLAW_HEIGHT)) &&
                (!surveyed || sw_swarm_is_free(game->field.swarm, out));
    }
    return open >= ROOMY_SIDES;
}

/* Makes the floor that the player is on the chasers' ground, if it will hold them. A survey takes
 * long, so none is made of what is plainly too small. */
static void invade(arena_game *game)
{
    arena_siege *self = &game->siege;
    if (game->horde || !is_roomy(game, self->footing, false)) {
        return;
    }
    sw_swarm_survey(game->field.swarm, game->fight.physics, self->footing);
    if (!is_roomy(game, self->footing, true)) {
        sw_swarm_survey(game->field.swarm, game->fight.physics, self->ground);
        return;
    }
    self->ground = self->footing;
    self->sheltered_ticks = is_shelter(game, self->footing) ? self->sheltered_ticks : 0;
    chasers_regroup(game, true);
}

static void watch_player(arena_game *game)
{
    arena_siege *self = &game->siege;
    if (game->player.motor.grounded) {
        self->footing = game->player.motor.position;
    }
    if (sw_sim_ticks(game->fight.sim) % LOOK_TICKS != 0) {
        return;
    }
    if (!is_shelter(game, self->footing)) {
        /* It runs down by degrees, or a hop off a perch and back would be enough. */
        self->sheltered_ticks =
            sw_int_clamp(self->sheltered_ticks - LOOK_TICKS, 0, SHELTER_TICKS - LOOK_TICKS);
        return;
    }
    self->sheltered_ticks += LOOK_TICKS;
    if (self->sheltered_ticks % SHELTER_TICKS == 0) {
        invade(game);
    }
}

static float shell_radius(const arena_siege *self)
{
    return fminf(SHELL_RADIUS + SHELL_SPREAD * (float)(self->shells - 1), WIDEST_SHELL);
}

static void land_shell(arena_game *game)
{
    const arena_siege *self = &game->siege;
    sw_vec3 center = player_center(game);
    sw_battle_emit(&game->fight, "explosion", self->mark, SHELL_RADIUS);
    if (glms_vec3_distance(center, self->mark) > shell_radius(self)) {
        return;
    }
    sw_vec3 home = glms_vec3_sub(sw_swarm_nearest_free(game->field.swarm, center), center);
    sw_vec3 push = glms_vec3_scale(sw_vec3_forward(sw_vec3_yaw(home), 0), SHELL_PUSH);
    sw_targets_hit(game->fight.targets, &(sw_hit){
                                            .target = sw_target_of_entity(game->player.entity),
                                            .team = TEAM_MACHINES,
                                            .damage = SHELL_DAMAGE * game->waves.strength.damage,
                                            .point = center,
                                            .source = self->mark,
                                            .push = sw_vec3_raise(push, SHELL_LIFT),
                                            .kind = SHELL_KIND,
                                        });
}

static void bombard(arena_game *game, bool called_for)
{
    arena_siege *self = &game->siege;
    if (self->shell_ticks > 0) {
        self->shell_ticks = (self->shell_ticks + 1) % RELOAD_TICKS;
    } else if (called_for) {
        self->shells++;
        self->shell_ticks = 1;
        self->mark = self->footing;
        sw_battle_emit(&game->fight, "rocket.warn", self->mark, 0);
    } else {
        self->shells = 0;
    }
    if (self->shell_ticks == FUSE_TICKS) {
        land_shell(game);
    }
}

void siege_tick(arena_game *game)
{
    arena_siege *self = &game->siege;
    bool fighting = game->waves.phase == WAVE_FIGHT && !game->player.dead;
    if (fighting) {
        watch_player(game);
    }
    if (fighting && ++self->stalled_ticks % REGROUP_TICKS == 0 && !game->horde) {
        chasers_regroup(game, false);
        flyers_regroup(game);
        spider_regroup(game);
    }
    bombard(game, fighting && (self->sheltered_ticks > SHELTER_TICKS ||
                               self->stalled_ticks > STALEMATE_TICKS));
}

void siege_snapshot(const arena_game *game, sw_snapshot *out)
{
    const arena_siege *self = &game->siege;
    if (self->shell_ticks > 0 && self->shell_ticks < FUSE_TICKS) {
        sw_snapshot_add_actor(out, &(sw_actor){.id = ACTOR_SHELL,
                                               .effect = "warning_ring",
                                               .position = self->mark,
                                               .scale = glms_vec3_broadcast(shell_radius(self))});
    }
}

void siege_hash(const arena_game *game, sw_hash *hash)
{
    const arena_siege *self = &game->siege;
    SW_HASH(hash, SW_XYZ(self->footing), SW_XYZ(self->ground), self->sheltered_ticks,
            self->stalled_ticks, self->shells, self->shell_ticks, SW_XYZ(self->mark));
}
