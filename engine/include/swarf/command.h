/* The way into a simulation: all that a player, a bot or a replay may say in one tick. */
#ifndef SWARF_COMMAND_H
#define SWARF_COMMAND_H

#include <swarf/math.h>

SW_BEGIN

enum {
    SW_TICK_RATE = 60
};

/* The length of a tick in seconds. */
#define SW_TICK (1.0f / SW_TICK_RATE)

/* Whole numbers only, so that a stored command is exactly the one that was played. */
typedef struct sw_command {
    int8_t right, forward; /* the move, each from -127 to 127 */
    uint8_t choice;        /* a menu choice from 1; zero is none */
    int16_t yaw, pitch;    /* the aim; 32,768 is half a turn */
    uint32_t buttons;      /* held, or tapped since the last tick; the mode names the bits */
    int32_t point[3];      /* a place in the world, in centimetres */
    uint32_t actor;        /* the actor under the pointer, or zero */
    /* An online run fills these in, so that a shot goes for what it was aimed at on a screen that
     * was late: the target, or zero; the slot that fires; where the aim passed its middle. */
    uint32_t sighted;
    uint8_t sighted_slot;
    int8_t sighted_offset[3];
} sw_command;

/* Sets the move from parts between -1 and 1. */
void sw_command_set_move(sw_command *command, float right, float forward);

/* Sets the move from a level direction in the world, as seen along `yaw`. */
void sw_command_set_world_move(sw_command *command, sw_vec3 direction, float yaw);

/* Sets the aim. */
void sw_command_set_aim(sw_command *command, float yaw, float pitch);

/* Sets the point. */
void sw_command_set_point(sw_command *command, sw_vec3 point);

/* Returns the move as a level vector in the world, at most 1 long, with forward along `yaw`. */
sw_vec3 sw_command_move(const sw_command *command, float yaw);

/* Returns the aim's yaw. */
float sw_command_yaw(const sw_command *command);

/* Returns the aim's pitch, held between straight down and straight up. */
float sw_command_pitch(const sw_command *command);

/* Returns the point. */
sw_vec3 sw_command_point(const sw_command *command);

SW_END

#endif
