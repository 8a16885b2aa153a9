#include "rules/status.h"

#include <swarf/names.h>

static const sw_field fields[] = {
    SW_FIELD(status_kind, cause, SW_TEXT, .refers = SW_REFERS_GIVEN, .required = true),
    SW_FIELD(status_kind, seconds, SW_FLOAT, .min = 0.02, .max = 600, .required = true),
    SW_FIELD(status_kind, speed, SW_FLOAT, .max = 4, .fallback = 1),
    SW_FIELD(status_kind, damage, SW_FLOAT, .max = 1e4),
    SW_FIELD(status_kind, effect, SW_TEXT, .refers = SW_REFERS_EFFECT),
    SW_FIELD(status_kind, glow, SW_COLOR),
};
const sw_schema status_kind_schema = {SW_FIELDS(status_kind, fields)};

const status_kind *statuses_apply(statuses *self, const status_kinds *kinds, const char *cause)
{
    for (int i = 0; i < kinds->count; i++) {
        const status_kind *kind = &kinds->items[i];
        if (sw_names_equal(kind->cause, cause)) {
            bool fresh = self->ticks[i] == 0;
            self->ticks[i] = (int)lroundf(kind->seconds * SW_TICK_RATE);
            return fresh ? kind : NULL;
        }
    }
    return NULL;
}

float statuses_tick(statuses *self, const status_kinds *kinds)
{
    float damage = 0;
    for (int i = 0; i < kinds->count; i++) {
        if (self->ticks[i] > 0) {
            self->ticks[i]--;
            damage += kinds->items[i].damage * SW_TICK;
        }
    }
    return damage;
}

float statuses_speed(const statuses *self, const status_kinds *kinds)
{
    float speed = 1;
    for (int i = 0; i < kinds->count; i++) {
        speed *= self->ticks[i] > 0 ? kinds->items[i].speed : 1;
    }
    return speed;
}

bool statuses_have(const statuses *self, const status_kinds *kinds, const char *name)
{
    int index = sw_names_find(name, kinds->items, kinds->count, sizeof(status_kind));
    return index >= 0 && self->ticks[index] > 0;
}

sw_color statuses_glow(const statuses *self, const status_kinds *kinds)
{
    for (int i = 0; i < kinds->count; i++) {
        if (self->ticks[i] > 0) {
            return kinds->items[i].glow;
        }
    }
    return (sw_color){0};
}

void statuses_snapshot(const statuses *self, const status_kinds *kinds, uint32_t bearer,
                       uint32_t first_id, sw_snapshot *out)
{
    for (int i = 0; i < kinds->count; i++) {
        const status_kind *kind = &kinds->items[i];
        sw_snapshot_add_gauge(out, kind->name, (float)self->ticks[i] * SW_TICK, kind->seconds);
        if (self->ticks[i] > 0 && kind->effect) {
            sw_snapshot_add_actor(out, &(sw_actor){.id = first_id + (uint32_t)i,
                                                   .effect = kind->effect,
                                                   .parent = bearer});
        }
    }
}
