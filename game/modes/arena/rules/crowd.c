/* The chasers as the view sees them: a crowd of each kind, and marks on those that matter. */
#include "modes/arena/rules/game.h"

enum {
    MOST_BOMB_LIGHTS = 4,
    MOST_MARKS = 24,
    STRAGGLERS = 4
};

#define TILT_STEP (SW_PI / 128)
#define GLOW_STRENGTH 3.0f
#define ASSIST_DISTANCE 18.0f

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
        .velocity = game->upgrades.choosing ? glms_vec3_zero() : velocity,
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

/* Gives a chaser an actor with no model, for the HUD to point at and for aim assist to find. */
static void mark(const arena_game *game, const sw_crowd_member *member, bool threat,
                 sw_snapshot *out)
{
    int slot = sw_member_slot((sw_member){member->id});
    const chaser_kind *kind = chaser_kind_of(game, &game->chasers.slots[slot]);
    sw_vec3 center = sw_vec3_raise(member->position, CHASER_HEIGHT / 2);
    sw_snapshot_add_actor(out, &(sw_actor){
                                   .id = ACTOR_CHASER_MARKS + (uint32_t)slot,
                                   .position = center,
                                   .marker = threat ? "threat" : NULL,
                                   .marker_value = (float)member->glow / UINT8_MAX,
                                   .flags = SW_ACTOR_PICKABLE,
                               });
    if (kind->explodes && member->glow > 0 && out->light_count < MOST_BOMB_LIGHTS) {
        sw_snapshot_add_light(
            out, &(sw_light){.position = center,
                             .color = kind->glow,
                             .strength = GLOW_STRENGTH * (float)member->glow / UINT8_MAX,
                             .range = kind->ability.is->radius});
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

    bool stragglers = chasers_alive(game) <= STRAGGLERS;
    int threats = 0;
    int others = 0;
    sw_swarm_members members = sw_swarm_read(game->field.swarm);
    for (int i = 0; i < members.count; i++) {
        chasers_prefetch(&game->chasers, &members, i);
        if (!members.ids[i].id) {
            continue;
        }
        sw_vec3 feet = sw_v3(members.x[i], members.y[i], members.z[i]);
        sw_crowd_member *member = next[game->chasers.slots[sw_member_slot(members.ids[i])].kind]++;
        *member = describe(game, members.ids[i], feet,
                           sw_v3(members.velocity_x[i], 0, members.velocity_z[i]));
        if (member->glow > 0 || stragglers) {
            if (threats++ < MOST_MARKS) {
                mark(game, member, true, out);
            }
        } else if (!game->horde && others < MOST_MARKS &&
                   glms_vec3_distance(feet, game->player.motor.position) < ASSIST_DISTANCE) {
            others++;
            mark(game, member, false, out);
        }
    }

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
