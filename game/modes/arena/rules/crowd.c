/* The chasers as the view sees them: a crowd of each kind, and marks on those that matter. */
#include "modes/arena/rules/game.h"

enum {
    MOST_BOMB_LIGHTS = 4,
    MOST_MARKS = 24,
    STRAGGLERS = 4,
    SECTORS = 12
};

#define TILT_STEP (SW_PI / 128)
#define GLOW_STRENGTH 3.0f
#define FELT_DISTANCE 22.0f      /* within which a chaser's marker grows as it comes */
#define HORDE_MARK_DISTANCE 9.0f /* a horde is on every side, so only its nearest are marked */

/* The nearest chaser in each direction from the player. One marker stands for a whole pack. */
typedef struct compass {
    const sw_crowd_member *nearest[SECTORS];
    float distances[SECTORS];
} compass;

static const char *const clips[CHASER_STATES] = {"idle",   "run",   "attack",
                                                 "tumble", "getup", "spawn"};

/* Returns how far a wind-up has got: 1 at the strike, and zero outside it. */
static float menace_of(const chaser *self, const chaser_kind *kind)
{
    if (self->state == CHASER_ATTACK) {
        float share = (float)self->ticks * SW_TICK / kind->windup;
        return share <= 1 ? share : 0;
    }
    return self->health <= 0 && kind->explodes ? 1 : 0;
}

static sw_crowd_member describe(const arena_game *game, sw_member member, sw_vec3 feet,
                                sw_vec3 velocity)
{
    const chaser *self = &game->chasers.slots[sw_member_slot(member)];
    float tilt = (float)self->from_share * (TILT_STEP / UINT8_MAX);
    return (sw_crowd_member){
        .position = feet,
        .velocity = game->upgrades.offer.open ? glms_vec3_zero() : velocity,
        .yaw = self->yaw,
        .pitch = (float)self->pitch * tilt,
        .roll = (float)self->roll * tilt,
        .id = member.id,
        .phase = (uint16_t)(self->phase * UINT16_MAX),
        .clip = self->state,
        .from_clip = self->from_clip,
        .from_phase = self->from_phase,
        .from_share = self->from_share,
        .flash = self->flash,
        .glow = (uint8_t)(menace_of(self, chaser_kind_of(game, self)) * UINT8_MAX),
    };
}

/* Gives a chaser an actor with no model, for the HUD to point at. */
static void mark(const sw_crowd_member *member, const char *marker, float value, sw_snapshot *out)
{
    uint32_t slot = (uint32_t)sw_member_slot((sw_member){member->id});
    sw_snapshot_add_actor(out, &(sw_actor){
                                   .id = ACTOR_CHASER_MARKS + slot,
                                   .position = sw_vec3_raise(member->position, CHASER_HEIGHT),
                                   .marker = marker,
                                   .marker_value = value,
                               });
}

static void mark_attack(const chaser_kind *kind, const sw_crowd_member *member, sw_snapshot *out)
{
    float menace = (float)member->glow / UINT8_MAX;
    mark(member, "attack", menace, out);
    if (kind->explodes && out->light_count < MOST_BOMB_LIGHTS) {
        sw_snapshot_add_light(
            out, &(sw_light){.position = sw_vec3_raise(member->position, CHASER_HEIGHT / 2),
                             .color = kind->glow,
                             .strength = GLOW_STRENGTH * menace,
                             .range = kind->ability.is->radius});
    }
}

static void take_bearing(compass *packs, const arena_game *game, const sw_crowd_member *member)
{
    sw_vec3 away = glms_vec3_sub(member->position, game->player.motor.position);
    if (game->horde && glms_vec3_norm2(away) > HORDE_MARK_DISTANCE * HORDE_MARK_DISTANCE) {
        return;
    }
    int sector = (int)((sw_vec3_yaw(away) / SW_TAU + 1) * SECTORS) % SECTORS;
    float distance = glms_vec3_norm(away);
    if (!packs->nearest[sector] || distance < packs->distances[sector]) {
        packs->nearest[sector] = member;
        packs->distances[sector] = distance;
    }
}

static void mark_packs(const compass *packs, const arena_game *game, sw_snapshot *out)
{
    const char *marker = chasers_alive(game) <= STRAGGLERS ? "straggler" : "pack";
    for (int i = 0; i < SECTORS && !game->player.dead; i++) {
        if (packs->nearest[i]) {
            mark(packs->nearest[i], marker, fmaxf(1 - packs->distances[i] / FELT_DISTANCE, 0), out);
        }
    }
}

void chasers_snapshot(const arena_game *game, sw_snapshot *out)
{
    sw_crowd_member *next[MOST_CHASER_KINDS] = {0};
    for (int i = 0; i < game->tuning.enemies->chasers.count; i++) {
        const chaser_kind *kind = &game->tuning.enemies->chasers.items[i];
        sw_color glow = {kind->glow.r, kind->glow.g, kind->glow.b, kind->glow.a * GLOW_STRENGTH};
        next[i] = sw_snapshot_add_crowd(out, &(sw_crowd){.model = kind->model,
                                                         .clips = clips,
                                                         .clip_count = CHASER_STATES,
                                                         .glow = glow,
                                                         .count = game->chasers.shown[i]});
        SW_ASSERT(next[i]);
    }

    compass packs = {0};
    int attacks = 0;
    sw_swarm_members members = sw_swarm_read(game->field.swarm);
    for (int i = 0; i < members.count; i++) {
        chasers_prefetch(&game->chasers, &members, i);
        if (!members.ids[i].id) {
            continue;
        }
        sw_vec3 feet = sw_v3(members.x[i], members.y[i], members.z[i]);
        const chaser *self = &game->chasers.slots[sw_member_slot(members.ids[i])];
        sw_crowd_member *member = next[self->kind]++;
        *member = describe(game, members.ids[i], feet,
                           sw_v3(members.velocity_x[i], 0, members.velocity_z[i]));
        if (member->glow == 0) {
            take_bearing(&packs, game, member);
        } else if (attacks++ < MOST_MARKS) {
            mark_attack(chaser_kind_of(game, self), member, out);
        }
    }
    mark_packs(&packs, game, out);

    for (int i = 0; i < game->flights.count; i++) {
        const flight *thrown = &game->flights.items[i];
        if (sw_swarm_alive(game->field.swarm, thrown->member)) {
            sw_crowd_member *member =
                next[game->chasers.slots[sw_member_slot(thrown->member)].kind]++;
            *member = describe(game, thrown->member, flight_feet(thrown), thrown->velocity);
            sw_vec3 angles = flight_angles(thrown);
            member->yaw = angles.x;
            member->pitch = angles.y;
            member->roll = angles.z;
        }
    }
}
