/* Breach: kick in the doors of a tenement, clear its rooms and get out, against the clock. */
#ifndef MODES_BREACH_H
#define MODES_BREACH_H

#include <swarf/sim.h>

/* The Command's buttons. */
enum {
    BREACH_FIRE = 1 << 0,
    BREACH_KICK = 1 << 1,
    BREACH_JUMP = 1 << 2,
    BREACH_THROW = 1 << 3,
    BREACH_RESTART = 1 << 4
};

/* The rules shoot from where the camera is. */
#define BREACH_EYE_HEIGHT 1.6f

extern const sw_mode breach_mode;

#endif
