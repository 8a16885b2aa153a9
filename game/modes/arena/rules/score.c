#include "modes/arena/rules/score.h"

enum {
    BIG_BLAST_KILLS = 5, /* in one tick: these raise the multiplier as a chain does */
    LONG_CHAIN = 3,
    STOP_TICKS = 3,
    CALM_TICKS = 50,
};

#define KILL_KEEPS 0.25f /* of the chain's time, which any kill gives back */
#define DECAY_SHARE 0.3f /* of the chain's time, for each further step down */

static void raise_multiplier(arena_score *self, sw_vec3 at)
{
    const waves_file *file = self->field->tuning->waves;
    self->chain = file->chain_seconds;
    if (self->multiplier < file->top_multiplier) {
        self->multiplier++;
        self->best_multiplier = sw_int_max(self->best_multiplier, self->multiplier);
        sw_battle_emit(self->field->battle, "multiplier", at, (float)self->multiplier);
    }
}

void score_kill(arena_score *self, sw_vec3 at, int points, bool by_blast)
{
    const arena_tuning *tuning = self->field->tuning;
    float window = tuning->waves->chain_seconds;
    float earned = roundf((float)points * (float)self->multiplier * tuning->difficulty->score);
    self->points += (int64_t)earned;
    self->chain = fminf(self->chain + KILL_KEEPS * window, window);
    sw_battle_emit(self->field->battle, "kill", at, earned);
    if (by_blast && ++self->blast_kills == BIG_BLAST_KILLS) {
        raise_multiplier(self, at);
        if (self->calm_ticks <= 0 && !tuning->horde) {
            self->calm_ticks = CALM_TICKS;
            sw_sim_hit_stop(self->field->battle->sim, STOP_TICKS);
        }
    }
}

void score_chain(arena_score *self, sw_vec3 at, int length)
{
    sw_battle_emit(self->field->battle, length == LONG_CHAIN ? "chain.long" : "chain", at,
                   (float)length);
    raise_multiplier(self, at);
}

void score_tick(arena_score *self, bool fighting)
{
    self->calm_ticks -= self->calm_ticks > 0;
    self->blast_kills = 0;
    self->chain = fmaxf(self->chain - (fighting ? SW_TICK : 0), 0);
    if (self->chain == 0 && self->multiplier > 1) {
        self->multiplier--;
        self->chain = DECAY_SHARE * self->field->tuning->waves->chain_seconds;
    }
}
