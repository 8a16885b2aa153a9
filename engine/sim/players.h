/* What a run knows of its players besides their Commands. It is saved, and no part of the hash. */
#ifndef SWARF_SIM_PLAYERS_H
#define SWARF_SIM_PLAYERS_H

#include <swarf/sim.h>

typedef struct sw_players {
    const char *labels[SW_MAX_PLAYERS]; /* each name after SW_VERBATIM, or NULL */
    uint32_t actors[SW_MAX_PLAYERS];    /* the entities of the party (party.h) */
    sw_figure figures[SW_MAX_FIGURES];
    int figure_count;
} sw_players;
SW_DESCRIBE(sw_figure, name, SW_ARRAY_OF(values));
SW_DESCRIBE(sw_players, SW_ARRAY_OF(labels), SW_ARRAY_OF(actors),
            SW_COUNTED(SW_PART(figures, sw_figure), figure_count), figure_count);

sw_players *sw_sim_players(const sw_sim *sim);

/* Returns a player's name as a gauge's text. */
const char *sw_sim_player_label(const sw_sim *sim, int player);

/* Returns the number of the player whose actor this is, or -1. */
int sw_sim_player_of(const sw_sim *sim, uint32_t actor);

/* Makes what came from a save fit to be shown. */
void sw_sim_players_loaded(sw_sim *sim);

#endif
