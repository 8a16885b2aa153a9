/* The chasers as the view sees them: a crowd of each kind, and marks on those that matter. */
#include "sim/horde/horde.h"

enum {
    FADE_STEP = 28, /* of 255 a tick */
    MOST_BOMB_LIGHTS = 4,
    MOST_ATTACK_MARKS = 24,
    STRAGGLERS = 4,
    SECTORS = 12
};

#define GLOW_STRENGTH 3.0f
#define FELT_DISTANCE 22.0f /* within which a pack's marker grows as it comes */

static inline sw_crowd_member describe(const sw_horde *horde, const sw_chaser *self,
                                       sw_member member, sw_vec3 feet, sw_vec3 velocity)
{
    int fade = sw_int_max(UINT8_MAX - FADE_STEP * self->ticks, 0);
    float tilt = (float)fade * (SW_TILT_STEP / UINT8_MAX);
    float flash = self->health.flash > 0 ? fminf(sw_health_tint(&self->health).a, 1) : 0;
    return (sw_crowd_member){
        .position = feet,
        .velocity = velocity,
        .yaw = (float)(int16_t)self->yaw * SW_YAW_STEP,
        .pitch = (float)self->pitch * tilt,
        .roll = (float)self->roll * tilt,
        .id = member.id,
        .phase = sw_chaser_phase(horde, self),
        .clip = self->state,
        .from_clip = self->from_state,
        .from_phase = self->from_phase,
        .from_share = (uint8_t)fade,
        .flash = (uint8_t)(flash * UINT8_MAX),
        .glow = (uint8_t)(sw_chaser_windup(horde, self) * UINT8_MAX),
    };
}

static sw_crowd_member describe_flight(const sw_horde *horde, const sw_flight *flight, float rate)
{
    const sw_chaser *self = sw_chaser_of(horde, flight->member);
    const sw_transform *body = sw_world_transform(horde->battle->world, flight->entity);
    sw_transform place = body ? *body : flight->place;
    sw_vec3 down = glms_quat_rotatev(place.rotation, sw_v3(0, -SW_CHASER_HEIGHT / 2, 0));
    sw_vec3 angles = sw_flight_angles(place.rotation);
    sw_crowd_member shown =
        describe(horde, self, flight->member, glms_vec3_add(place.position, down),
                 glms_vec3_scale(flight->velocity, rate));
    shown.yaw = angles.x;
    shown.pitch = angles.y;
    shown.roll = angles.z;
    shown.glow = self->health.value <= 0 && horde->desc.kinds[self->kind].explodes ? UINT8_MAX : 0;
    return shown;
}

/* Sets where each kind's members go, or NULL if they do not fit. */
static void add_crowds(const sw_horde *horde, sw_crowd_member **members, sw_snapshot *out)
{
    const sw_swarm *swarm = horde->swarm;
    int counts[SW_MAX_CHASER_KINDS] = {0};
    for (int slot = 0; slot < swarm->slots_used; slot++) {
        counts[horde->chasers[slot].kind] += swarm->slots[slot].walker >= 0;
    }
    for (int i = 0; i < horde->flight_count; i++) {
        if (sw_flight_goes_on(horde, &horde->flights[i])) {
            counts[sw_chaser_of(horde, horde->flights[i].member)->kind]++;
        }
    }
    for (int i = 0; i < horde->desc.kind_count; i++) {
        const sw_chaser_kind *kind = &horde->desc.kinds[i];
        sw_crowd crowd = {kind->model, horde->timings[i].clips, SW_CHASER_STATES, kind->glow,
                          .count = counts[i]};
        crowd.glow.a *= GLOW_STRENGTH;
        members[i] = sw_snapshot_add_crowd(out, &crowd);
    }
}

void sw_horde_snapshot(const sw_horde *horde, sw_snapshot *out)
{
    const sw_swarm *swarm = horde->swarm;
    /* The view moves members along their velocity, which a horde that is not ticked must not have.
     */
    float rate = sw_sim_ticks(horde->battle->sim) - horde->last_tick <= 1 ? 1 : 0;
    sw_crowd_member *next[SW_MAX_CHASER_KINDS] = {0};
    add_crowds(horde, next, out);
    for (int i = 0; i < swarm->count; i++) {
        const sw_chaser *self = sw_chaser_of_walker(horde, i);
        if (swarm->ids[i].id && next[self->kind]) {
            sw_vec3 velocity = sw_v3(swarm->velocity_x[i] * rate, 0, swarm->velocity_z[i] * rate);
            *next[self->kind]++ =
                describe(horde, self, swarm->ids[i], sw_walker_feet(swarm, i), velocity);
        }
    }
    for (int i = 0; i < horde->flight_count; i++) {
        const sw_flight *flight = &horde->flights[i];
        if (sw_flight_goes_on(horde, flight) && next[sw_chaser_of(horde, flight->member)->kind]) {
            *next[sw_chaser_of(horde, flight->member)->kind]++ =
                describe_flight(horde, flight, rate);
        }
    }
    sw_swarm_debug(swarm, out);
}

/* Gives a chaser an actor with no model, for the HUD to point at. */
static void mark(const sw_swarm *swarm, int walker, const char *marker, float value,
                 sw_snapshot *out)
{
    sw_vec3 head = sw_vec3_raise(sw_walker_feet(swarm, walker), SW_CHASER_HEIGHT);
    sw_snapshot_add_actor(out, &(sw_actor){.id = sw_actor_id(0, "chaser", swarm->ids[walker].id),
                                           .position = head,
                                           .marker = marker,
                                           .marker_value = value});
}

static void mark_attack(const sw_horde *horde, int walker, float windup, sw_snapshot *out)
{
    const sw_chaser_kind *kind = &horde->desc.kinds[sw_chaser_of_walker(horde, walker)->kind];
    mark(horde->swarm, walker, "attack", windup, out);
    if (kind->explodes && kind->ability && out->light_count < MOST_BOMB_LIGHTS) {
        sw_snapshot_add_light(
            out, &(sw_light){.position = sw_chaser_middle(sw_walker_feet(horde->swarm, walker)),
                             .color = kind->glow,
                             .strength = GLOW_STRENGTH * windup,
                             .range = kind->ability->radius});
    }
}

void sw_horde_mark(const sw_horde *horde, float range, sw_snapshot *out)
{
    const sw_swarm *swarm = horde->swarm;
    int nearest[SECTORS];
    float distances[SECTORS] = {0}; /* zero where there is nobody */
    int attacks = 0;
    for (int i = 0; i < swarm->count; i++) {
        sw_vec3 away = glms_vec3_sub(sw_walker_feet(swarm, i), out->focus.position);
        if (glms_vec3_norm2(away) > range * range || !swarm->ids[i].id) {
            continue;
        }
        float windup = sw_chaser_windup(horde, sw_chaser_of(horde, swarm->ids[i]));
        float distance = glms_vec3_norm(away);
        int sector = sw_yaw_steps(sw_vec3_yaw(away)) * SECTORS / (UINT16_MAX + 1);
        if (windup > 0 && attacks++ < MOST_ATTACK_MARKS) {
            mark_attack(horde, i, windup, out);
        } else if (distances[sector] == 0 || distance < distances[sector]) {
            nearest[sector] = i;
            distances[sector] = distance;
        }
    }
    const char *marker = sw_horde_count(horde) <= STRAGGLERS ? "straggler" : "pack";
    for (int i = 0; i < SECTORS; i++) {
        if (distances[i] > 0) {
            mark(swarm, nearest[i], marker, fmaxf(1 - distances[i] / FELT_DISTANCE, 0), out);
        }
    }
}
