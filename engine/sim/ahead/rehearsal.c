#include "sim/ahead/rehearsal.h"

#include "sim/battle/private.h"

static void forget_battle(void *closed)
{
    sw_rehearsal *self = closed;
    self->battle = NULL;
    memset(self->bodies, 0, sizeof self->bodies);
    memset(self->obeying, 0, sizeof self->obeying);
}

void sw_rehearsal_watch(sw_battle *battle, sw_arena *arena)
{
    sw_rehearsal *self = sw_sim_rehearsal(battle->sim);
    self->battle = battle;
    sw_arena_defer(arena, forget_battle, self);
}

void sw_rehearsal_begin(sw_sim *sim, int player)
{
    sw_rehearsal *self = sw_sim_rehearsal(sim);
    SW_ASSERT(!self->on && player >= 0 && player < sw_sim_player_count(sim));
    self->body = self->bodies[player];
    self->on = true;
    self->player = player;
    sw_sim_keep(sim);
    sw_rehearsal_keep(sim, self->obeying, sizeof self->obeying);
    if (self->battle) {
        sw_rehearsal_keep(sim, self->battle->own, sizeof *self->battle->own);
        sw_world_keep(self->battle->world, sim);
        sw_abilities_keep(self->battle->abilities);
    }
    /* A game may keep its fighters anywhere. */
    sw_rehearsal_keep(sim, self->obeying[player], self->obeying[player] ? sizeof(sw_fighter) : 0);
    sw_rehearsal_keep(sim, self->body, self->body ? sizeof(sw_fighter) : 0);
}

static void steer(sw_sim *sim, sw_rehearsal *self)
{
    const sw_mode *mode = sw_sim_mode(sim);
    const sw_command *command = sw_sim_command(sim, self->player);
    sw_fighter *obeying = self->obeying[self->player];
    self->body = NULL;
    if (mode->steer && mode->description) {
        mode->steer(sw_sim_state(sim), self->player, command);
    } else if (obeying && obeying->battle == self->battle) {
        sw_fighter_tick(obeying, command, false);
    }
    /* Where the game does not move its player, as in a scene, its battle stands still too. */
    if (self->body && self->battle) {
        sw_abilities_rehearse(self->battle->abilities, self->body->entity, self->body->desc.team);
        sw_combatants_tick(self->battle);
        sw_items_tick(self->battle->items);
    }
    self->body = self->body ? self->body : self->bodies[self->player];
    self->bodies[self->player] = self->body;
}

sw_events sw_rehearsal_step(sw_sim *sim, const sw_command *command)
{
    sw_rehearsal *self = sw_sim_rehearsal(sim);
    int earlier = sw_sim_events(sim).count;
    /* Each rehearsal of a tick draws the same numbers, so that a shot's spread holds still. */
    *sw_sim_random(sim) = sw_random_seed(sw_sim_ticks(sim));
    if (sw_sim_take_command(sim, self->player, command)) {
        steer(sim, self);
    }
    self->ticks++;
    sw_events all = sw_sim_events(sim);
    return (sw_events){all.items + earlier, all.count - earlier};
}
