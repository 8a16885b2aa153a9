#include "modes/arena/rules/weapons.h"

#include "modes/arena/rules/arena.h"

#define SWITCH_SECONDS 0.18f
#define SIGHT_CLEARANCE 0.26f
#define FARTHEST_AIM 150.0f
#define NEAREST_AIM 2.5f /* nearer, the gun would have to point sideways to reach the crosshair */
#define MUZZLE_HEIGHT 1.1f
#define MUZZLE_SIDE 0.3f
#define MUZZLE_REACH 0.9f
#define THROW_LET_GO 0.16f /* the grenade is already flying, so the clip starts late */

arena_weapons weapons_create(const loadout *arms, sw_fighter *owner)
{
    sw_caster_slot *slots = sw_fighter_caster(owner)->slots;
    slots[SLOT_GRENADE] = (sw_caster_slot){arms->grenade, .traits = TRAIT_GRENADE};
    for (int i = 0; i < arms->weapons.count; i++) {
        slots[i] = (sw_caster_slot){arms->weapons.items[i].ability, .traits = TRAIT_GUN};
    }
    return (arena_weapons){arms, owner->desc.player};
}

const weapon_kind *weapons_gun(const arena_weapons *self)
{
    return &self->loadout->weapons.items[self->slot % self->loadout->weapons.count];
}

static sw_vec3 short_of_walls(const sw_fighter *owner, sw_vec3 from, sw_vec3 to)
{
    sw_cast_hit wall;
    return sw_physics_cast(owner->battle->physics, &(sw_cast){from, to, SIGHT_CLEARANCE}, &wall)
               ? wall.position
               : to;
}

/* It gives way to ceilings and walls as the camera does, or shots would miss the crosshair. */
sw_vec3 weapons_sight(const arena_weapons *self, const sw_fighter *owner, float yaw, float pitch)
{
    float zoom = self->loadout->zoom;
    float height = ARENA_SIGHT_HEIGHT + ARENA_SIGHT_RISE * fmaxf(sinf(pitch), 0);
    sw_vec3 head = short_of_walls(owner, sw_fighter_point(owner, 0.5f),
                                  sw_vec3_raise(owner->motor.position, height * zoom));
    return short_of_walls(owner, head,
                          sw_vec3_along(head, sw_vec3_right(yaw), ARENA_SIGHT_SHOULDER * zoom));
}

static void switch_gun(arena_weapons *self, sw_fighter *owner)
{
    const sw_sim *sim = owner->battle->sim;
    int count = self->loadout->weapons.count;
    int step = sw_sim_player_pressed(sim, self->player, ARENA_NEXT_WEAPON) -
               sw_sim_player_pressed(sim, self->player, ARENA_PREVIOUS_WEAPON);
    int wanted = (self->slot + count + step) % count;
    for (int i = 0; i < count; i++) {
        wanted =
            sw_sim_player_pressed(sim, self->player, (uint32_t)ARENA_WEAPON_1 << i) ? i : wanted;
    }
    self->switching = fmaxf(self->switching - SW_TICK, 0);
    if (wanted != self->slot) {
        self->slot = wanted;
        self->switching = SWITCH_SECONDS;
        owner->desc.held = weapons_gun(self)->model;
        sw_party_emit(owner->battle, owner->entity, "weapon.switch", owner->motor.position, 0);
    }
}

/* Shots start at the gun's tip, or short of any wall that it is poking through. */
static sw_readiness fire(const arena_weapons *self, sw_fighter *owner, int slot)
{
    sw_readiness readiness = sw_caster_readiness(sw_fighter_caster(owner), slot);
    if (readiness != SW_READY) {
        return readiness;
    }
    sw_vec3 way = sw_vec3_forward(owner->yaw, owner->pitch);
    sw_vec3 chest = sw_vec3_raise(owner->motor.position, MUZZLE_HEIGHT);
    sw_vec3 hand = sw_vec3_along(chest, sw_vec3_right(owner->yaw), MUZZLE_SIDE);
    sw_vec3 tip = sw_vec3_along(hand, way, MUZZLE_REACH);
    sw_vec3 sight = weapons_sight(self, owner, owner->yaw, owner->pitch);
    sw_vec3 mark =
        sw_battle_aim(owner->battle, sight, sw_vec3_along(sight, way, FARTHEST_AIM), TEAM_MACHINES);
    return sw_fighter_cast(
        owner, slot, sw_physics_sees(owner->battle->physics, chest, tip) ? tip : chest,
        sw_vec3_along(sight, way, fmaxf(glms_vec3_distance(sight, mark), NEAREST_AIM)));
}

void weapons_tick(arena_weapons *self, sw_fighter *owner)
{
    const sw_sim *sim = owner->battle->sim;
    uint32_t held = sw_sim_command(sim, self->player)->buttons;
    switch_gun(self, owner);
    if ((held & ARENA_FIRE) && self->switching == 0) {
        sw_readiness readiness = fire(self, owner, self->slot);
        if (readiness == SW_READY) {
            owner->arms = (sw_playback){"shoot", .fade = SW_TICK};
        } else if (readiness == SW_NO_ENERGY &&
                   sw_sim_player_pressed(sim, self->player, ARENA_FIRE)) {
            sw_party_emit(owner->battle, owner->entity, "no_energy", owner->motor.position, 0);
        }
    }
    if ((held & ARENA_GRENADE) && fire(self, owner, SLOT_GRENADE) == SW_READY) {
        owner->arms = (sw_playback){"throw", THROW_LET_GO, .fade = 3 * SW_TICK};
    }
}
