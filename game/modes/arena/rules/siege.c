#include "modes/arena/rules/siege.h"

enum {
    LOOK_TICKS = 15, /* between looks at where a player stands */
    SHELTER_TICKS = 8 * SW_TICK_RATE,
    REGROUP_TICKS = 15 * SW_TICK_RATE,
    STALEMATE_TICKS = 2 * REGROUP_TICKS + 5 * SW_TICK_RATE,
    RELOAD_TICKS = 3 * SW_TICK_RATE,
};

/* A barrage is no ability, so that no change to the content can leave a run without an end. */
#define SHELL_RADIUS 3.0f
#define SHELL_SPREAD 0.75f /* more for each one, until there is no dodging them */
#define WIDEST_SHELL 40.0f
#define SHELL_DAMAGE 18.0f
#define SHELL_PUSH 7.0f
#define SHELL_LIFT 7.0f

static void watch(barrage *self, const arena_field *field, sw_vec3 footing)
{
    if (!sw_horde_is_shelter(field->chasers, footing)) {
        /* It runs down by degrees, or a hop off a perch and back would be enough. */
        self->sheltered_ticks =
            sw_int_clamp(self->sheltered_ticks - LOOK_TICKS, 0, SHELTER_TICKS - LOOK_TICKS);
        return;
    }
    self->sheltered_ticks += LOOK_TICKS;
    if (self->sheltered_ticks % SHELTER_TICKS == 0 && !field->tuning->horde &&
        sw_horde_invade(field->chasers, footing) && !sw_horde_is_shelter(field->chasers, footing)) {
        self->sheltered_ticks = 0;
    }
}

static void land_shell(const barrage *self, const arena_field *field, const arena_player *player,
                       float damage)
{
    sw_vec3 center = player_center(player);
    sw_battle_emit(field->battle, "explosion", self->mark, SHELL_RADIUS);
    if (glms_vec3_distance(center, self->mark) <= self->radius) {
        sw_vec3 home = glms_vec3_sub(sw_swarm_nearest_free(field->ground, center), center);
        sw_vec3 push = glms_vec3_scale(sw_vec3_forward(sw_vec3_yaw(home), 0), SHELL_PUSH);
        sw_targets_hit(field->battle->targets,
                       &(sw_hit){sw_target_of_entity(player->body.entity), .team = TEAM_MACHINES,
                                 .damage = SHELL_DAMAGE * damage, .point = center,
                                 .source = self->mark, .push = sw_vec3_raise(push, SHELL_LIFT),
                                 .traits = TRAIT_SHELL});
    }
}

void siege_tick(arena_siege *siege, const arena_waves *waves, bool fighting)
{
    const arena_field *field = waves->field;
    if (fighting && ++siege->stalled_ticks % REGROUP_TICKS == 0 && !field->tuning->horde) {
        sw_horde_regroup(field->chasers);
        flyers_regroup(waves->flyers);
        spider_regroup(waves->spider);
    }
    for (int i = 0; i < waves->players->count; i++) {
        barrage *self = &siege->barrages[i];
        const arena_player *player = &waves->players->all[i];
        bool watched = fighting && player_is_active(player);
        if (watched && sw_sim_ticks(field->battle->sim) % LOOK_TICKS == 0) {
            watch(self, field, player->footing);
        }
        if (self->shell_ticks > 0) {
            self->shell_ticks = (self->shell_ticks + 1) % RELOAD_TICKS;
        } else if (watched && (self->sheltered_ticks > SHELTER_TICKS ||
                               siege->stalled_ticks > STALEMATE_TICKS)) {
            self->radius = glm_clamp(self->radius + SHELL_SPREAD, SHELL_RADIUS, WIDEST_SHELL);
            self->shell_ticks = 1;
            self->mark = player->footing;
            sw_battle_emit(field->battle, "rocket.warn", self->mark, 0);
        } else {
            self->radius = 0;
        }
        if (self->shell_ticks == SHELL_FUSE_TICKS) {
            land_shell(self, field, player, waves_strength(waves).damage);
        }
    }
}
