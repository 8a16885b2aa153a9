/* What a rehearsal puts back. It knows no system, so that a part of the engine can link alone. */
#include "sim/ahead/rehearsal.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 1 << 20 /* bytes: enough for several hundred fighters */
};

typedef struct origin {
    void *place;
    size_t size;
} origin;

void sw_rehearsal_keep(sw_sim *sim, void *place, size_t size)
{
    sw_rehearsal *self = sw_sim_rehearsal(sim);
    size_t end = self->used + size + sizeof(origin);
    if (end > self->capacity) {
        self->capacity = FIRST_CAPACITY + 2 * end;
        uint8_t *larger = sw_arena_allocate(sw_sim_arena(sim), self->capacity, 1);
        self->copies = self->used > 0 ? memcpy(larger, self->copies, self->used) : larger;
    }
    if (size > 0) {
        memcpy(self->copies + self->used, place, size);
        memcpy(self->copies + self->used + size, &(origin){place, size}, sizeof(origin));
        self->used = end;
    }
}

void sw_rehearsal_end(sw_sim *sim)
{
    sw_rehearsal *self = sw_sim_rehearsal(sim);
    while (self->used > 0) {
        origin from;
        memcpy(&from, self->copies + self->used - sizeof from, sizeof from);
        self->used -= from.size + sizeof from;
        memcpy(from.place, self->copies + self->used, from.size);
    }
    self->on = false;
    self->ticks = 0;
    self->aiming = NULL;
}
