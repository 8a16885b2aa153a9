/* The player's guns, grenade and gadgets. */
#include "modes/arena/rules/game.h"

#define SWITCH_SECONDS 0.18f
#define FARTHEST_AIM 150.0f
#define NEAREST_AIM 2.5f /* nearer, the gun would have to point sideways to reach the crosshair */
#define MUZZLE_HEIGHT 1.1f
#define MUZZLE_SIDE 0.3f
#define MUZZLE_REACH 0.9f
#define GADGET_RANGE 22.0f

static void apply_upgrades(const arena_game *game, sw_caster *caster)
{
    const float *stats = game->upgrades.stats;
    float overdrive = game->player.overdrive > 0 ? game->tuning.player->overdrive_rate : 0;
    caster->recharge = game->tuning.player->recharge * (1 + stats[STAT_RECHARGE]);
    caster->energy = overdrive > 0 ? caster->max_energy : caster->energy;
    for (int slot = 0; slot < SW_CASTER_SLOTS; slot++) {
        sw_ability_boost *boost = &caster->slots[slot].boost;
        boost->damage = stats[STAT_DAMAGE];
        boost->radius = stats[STAT_BLAST];
        if (slot < WEAPON_COUNT) {
            boost->rate = stats[STAT_FIRE_RATE] + overdrive;
            boost->count = (int)stats[STAT_SHOTS];
            boost->pierce = (int)stats[STAT_PIERCE];
        }
    }
    caster->slots[SLOT_GRENADE].boost.rate = stats[STAT_GRENADE_RATE];
}

static void switch_weapon(arena_game *game)
{
    arena_player *self = &game->player;
    const sw_sim *sim = game->fight.sim;
    int count = self->loadout->weapons.count;
    int wanted = (self->weapon + count + sw_sim_pressed(sim, ARENA_NEXT_WEAPON) -
                  sw_sim_pressed(sim, ARENA_PREVIOUS_WEAPON)) %
                 count;
    for (int i = 0; i < count; i++) {
        wanted = sw_sim_pressed(sim, (uint32_t)ARENA_WEAPON_1 << i) ? i : wanted;
    }
    if (wanted != self->weapon) {
        self->weapon = wanted;
        self->switching = SWITCH_SECONDS;
        sw_battle_emit(&game->fight, "weapon.switch", self->motor.position, 0);
    }
}

/* Returns where shots start: at the gun's tip, or short of any wall that it is poking through. */
static sw_vec3 muzzle_of(const arena_game *game)
{
    const arena_player *self = &game->player;
    sw_vec3 chest = sw_vec3_raise(self->motor.position, MUZZLE_HEIGHT);
    sw_vec3 tip = sw_vec3_along(sw_vec3_along(chest, sw_vec3_right(self->yaw), MUZZLE_SIDE),
                                sw_vec3_forward(self->yaw, self->pitch), MUZZLE_REACH);
    return sw_physics_sees(game->fight.physics, chest, tip) ? tip : chest;
}

static sw_vec3 point_aimed_at(const arena_game *game)
{
    const arena_player *self = &game->player;
    sw_vec3 sight = player_sight(game, self->yaw, self->pitch);
    sw_vec3 way = sw_vec3_forward(self->yaw, self->pitch);
    sw_vec3 point =
        sw_battle_aim(&game->fight, sight, sw_vec3_along(sight, way, FARTHEST_AIM), TEAM_MACHINES);
    return sw_vec3_along(sight, way, fmaxf(glms_vec3_distance(sight, point), NEAREST_AIM));
}

static sw_readiness use(arena_game *game, int slot)
{
    sw_readiness readiness = sw_caster_readiness(player_caster(game), slot);
    if (readiness == SW_READY) {
        sw_abilities_use(game->fight.abilities, game->player.entity, slot, muzzle_of(game),
                         point_aimed_at(game));
    }
    return readiness;
}

static void run_gadgets(arena_game *game, bool dashed)
{
    sw_vec3 center = player_center(game);
    for (int slot = SLOT_GADGETS; slot < SW_CASTER_SLOTS && game->upgrades.gadgets[slot]; slot++) {
        bool due = game->upgrades.gadgets[slot]->when == WHEN_DASHING
                       ? dashed
                       : game->waves.phase == WAVE_FIGHT;
        if (due) {
            sw_vec3 ahead = sw_vec3_along(
                center, sw_vec3_forward(game->player.yaw, fmaxf(game->player.pitch, 0)),
                GADGET_RANGE);
            sw_abilities_use(game->fight.abilities, game->player.entity, slot, center, ahead);
        }
    }
}

void player_use_weapons(arena_game *game, const sw_command *command, bool dashed)
{
    arena_player *self = &game->player;
    apply_upgrades(game, player_caster(game));
    switch_weapon(game);
    if ((command->buttons & ARENA_FIRE) && self->switching == 0) {
        sw_readiness readiness = use(game, self->weapon);
        if (readiness == SW_READY) {
            self->pose.arms = (sw_playback){.clip = "shoot", .fade = SW_TICK};
        } else if (readiness == SW_NO_ENERGY && sw_sim_pressed(game->fight.sim, ARENA_FIRE)) {
            sw_battle_emit(&game->fight, "no_energy", self->motor.position, 0);
        }
    }
    if ((command->buttons & ARENA_GRENADE) && use(game, SLOT_GRENADE) == SW_READY) {
        const float let_go = 0.16f; /* the grenade is already flying, so the clip starts late */
        self->pose.arms = (sw_playback){.clip = "throw", .time = let_go, .fade = 3 * SW_TICK};
    }
    run_gadgets(game, dashed);
}
