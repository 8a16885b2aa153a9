/* What a chaser does on its feet. */
#include "sim/horde/horde.h"

enum {
    LUNGE_TICKS = 9,    /* before the strike */
    FAR_TURN_TICKS = 4, /* a far chaser turns only this often, as turning is most of its cost */
    TICK_EVENTS = 7     /* in an attack */
};

#define SLOWEST_GAIT 0.4f
#define TURN_RATE 9.0f
#define NEAR_DISTANCE 14.0f

void sw_chaser_enter(sw_horde *horde, sw_member member, sw_chaser_state state)
{
    sw_chaser *self = sw_chaser_of(horde, member);
    self->from_phase = (uint8_t)(sw_chaser_phase(horde, self) >> 8);
    self->from_state = self->state;
    self->state = (uint8_t)state;
    self->ticks = 0;
    self->phase = (uint16_t)((sw_member_quirk(member) + 1) * INT16_MAX); /* out of step */
    self->pitch = 0;
    self->roll = 0;
    float share = state == SW_CHASER_ATTACK ? horde->desc.kinds[self->kind].creep
                                            : (float)(state == SW_CHASER_RUN);
    sw_swarm_set_speed(horde->swarm, member, share * (float)self->pace / 100);
}

void sw_chaser_advance(const sw_horde *horde, sw_chaser *self, float rate)
{
    float length = (float)horde->timings[self->kind].lengths[self->state];
    self->phase += (uint16_t)(glm_clamp(rate / length, 0, 1) * UINT16_MAX);
    self->ticks += self->ticks < UINT16_MAX;
    if (self->health.flash > 0 || self->health.shield > 0) {
        sw_health_tick(&self->health);
    }
}

static void cast(sw_horde *horde, sw_member member, sw_vec3 from)
{
    const sw_chaser *self = sw_chaser_of(horde, member);
    const sw_chaser_kind *kind = &horde->desc.kinds[self->kind];
    sw_vec3 ahead = sw_vec3_forward((float)self->yaw * SW_YAW_STEP, 0);
    if (kind->ability) {
        sw_abilities_cast(horde->battle->abilities,
                          &(sw_casting){
                              .ability = kind->ability,
                              .owner = sw_target_of_member(member),
                              .team = horde->desc.team,
                              .from = from,
                              .at = sw_vec3_along(from, ahead, kind->reach),
                              .boost.damage = horde->damage - 1,
                              .tag = self->chain,
                          });
    }
}

void sw_chaser_end(sw_horde *horde, sw_member member, sw_vec3 middle)
{
    const sw_chaser_kind *kind = &horde->desc.kinds[sw_chaser_of(horde, member)->kind];
    sw_swarm_remove(horde->swarm, member);
    if (kind->explodes) {
        cast(horde, member, middle);
    } else {
        sw_battle_emit(horde->battle, kind->end_event, middle, 1);
    }
}

static void face(sw_chaser *self, sw_vec3 direction, int ticks)
{
    int most = (int)(TURN_RATE * SW_TICK / SW_YAW_STEP) * ticks;
    int left = (int16_t)(sw_yaw_steps(sw_vec3_yaw(direction)) - self->yaw);
    self->yaw += (uint16_t)sw_int_clamp(left, -most, most);
}

static sw_vec3 way_to_target(const sw_swarm *swarm, int walker)
{
    return glms_vec3_sub(swarm->targets[swarm->chased[walker]].position,
                         sw_walker_feet(swarm, walker));
}

static void run(sw_horde *horde, sw_chaser *self, int walker)
{
    const sw_swarm *swarm = horde->swarm;
    const sw_chaser_kind *kind = &horde->desc.kinds[self->kind];
    sw_member member = swarm->ids[walker];
    sw_vec3 velocity = sw_v3(swarm->velocity_x[walker], 0, swarm->velocity_z[walker]);
    sw_vec3 way = way_to_target(swarm, walker);
    float distance_squared = glms_vec3_norm2(way);
    float gait = glms_vec3_norm(velocity) / kind->gait_speed;
    sw_chaser_advance(horde, self, gait > SLOWEST_GAIT ? gait : SLOWEST_GAIT);

    bool near = distance_squared < NEAR_DISTANCE * NEAR_DISTANCE;
    if (near || (member.id + horde->last_tick) % FAR_TURN_TICKS == 0) {
        face(self, gait > SLOWEST_GAIT ? velocity : way, near ? 1 : FAR_TURN_TICKS);
    }
    float *sheltered = &horde->sheltered[swarm->chased[walker]];
    self->impatient = *sheltered > horde->desc.patience;
    if ((self->impatient || distance_squared < kind->reach * kind->reach) && kind->ability) {
        *sheltered -= self->impatient
                          ? (float)horde->timings[self->kind].lengths[SW_CHASER_ATTACK] * SW_TICK
                          : 0;
        sw_chaser_enter(horde, member, SW_CHASER_ATTACK);
        sw_battle_emit(horde->battle, kind->windup_event, sw_walker_feet(swarm, walker), 0);
    }
}

static int tick_events_by(int ticks, int length)
{
    float share = (float)ticks / (float)length;
    return (int)(share * share * TICK_EVENTS);
}

static void strike(sw_horde *horde, sw_member member, sw_vec3 middle)
{
    const sw_chaser *self = sw_chaser_of(horde, member);
    sw_vec3 target = horde->swarm->targets[sw_swarm_chased(horde->swarm, member)].position;
    if (self->impatient && sw_horde_is_shelter(horde, target)) {
        middle = sw_chaser_middle(target);
    }
    if (horde->desc.kinds[self->kind].explodes) {
        sw_chaser_end(horde, member, middle);
    } else {
        sw_swarm_set_speed(horde->swarm, member, 0);
        cast(horde, member, middle);
    }
}

static void attack(sw_horde *horde, sw_chaser *self, int walker)
{
    const sw_chaser_kind *kind = &horde->desc.kinds[self->kind];
    const sw_chaser_timing *timing = &horde->timings[self->kind];
    sw_member member = horde->swarm->ids[walker];
    sw_vec3 middle = sw_chaser_middle(sw_walker_feet(horde->swarm, walker));
    int length = timing->lengths[SW_CHASER_ATTACK];
    sw_chaser_advance(horde, self, 0);
    int now = sw_int_min(self->ticks, length);
    if (now == 1 || tick_events_by(now, length) > tick_events_by(now - 1, length)) {
        sw_battle_emit(horde->battle, kind->tick_event, middle, (float)now / (float)length);
    }
    int lunge = sw_int_max(timing->strike - LUNGE_TICKS, 1);
    if (self->ticks < lunge || kind->lunge == 0) {
        face(self, way_to_target(horde->swarm, walker), 1);
    } else if (self->ticks == lunge) {
        sw_vec3 ahead = sw_vec3_forward((float)self->yaw * SW_YAW_STEP, 0);
        sw_swarm_push(horde->swarm, member, glms_vec3_scale(ahead, kind->lunge));
    }
    if (self->ticks == timing->strike) {
        strike(horde, member, middle);
    } else if (self->ticks >= length) {
        sw_chaser_enter(horde, member, SW_CHASER_RUN);
    }
}

void sw_chasers_tick(sw_horde *horde, bool hunting)
{
    const sw_swarm *swarm = horde->swarm;
    for (int walker = 0; walker < swarm->count; walker++) {
        sw_chaser *self = sw_chaser_of_walker(horde, walker);
        if (self->state == SW_CHASER_RUN && hunting) {
            run(horde, self, walker);
        } else if (self->state == SW_CHASER_RUN) {
            sw_chaser_enter(horde, swarm->ids[walker], SW_CHASER_IDLE);
        } else if (self->state == SW_CHASER_ATTACK) {
            attack(horde, self, walker);
        } else {
            sw_chaser_advance(horde, self, 1);
            bool up = self->ticks >= horde->timings[self->kind].lengths[self->state];
            if (self->state == SW_CHASER_IDLE ? hunting : up) {
                sw_chaser_enter(horde, swarm->ids[walker], SW_CHASER_RUN);
            }
        }
    }
}
