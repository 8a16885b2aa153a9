#include "game/bots.h"

void bots_play(sw_sim *sim, int ticks)
{
    sw_command commands[SW_MAX_PLAYERS];
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < sw_sim_player_count(sim); i++) {
            commands[i] = sw_sim_bot_for(sim, i);
        }
        sw_sim_tick(sim, commands);
    }
}
