/* Who hits whom, in every fighting mode. */
#ifndef RULES_TEAMS_H
#define RULES_TEAMS_H

enum {
    TEAM_PLAYER = 1 << 0,
    TEAM_MACHINES = 1 << 1,
    TEAM_PROPS = 1 << 2
};

#endif
