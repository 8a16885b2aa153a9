#include "modes/arena/rules/game.h"

enum {
    FADE_STEP = 28,     /* of 255 a tick */
    FLASH_STEP = 40,    /* likewise */
    LUNGE_TICKS = 9,    /* before the strike */
    FAR_TURN_TICKS = 4, /* a far chaser turns only this often, as turning is most of its cost */
};

#define RUN_CYCLE 0.55f /* seconds at the gait's speed */
#define SLOWEST_GAIT 0.4f
#define IDLE_SECONDS 2.0f
#define GETUP_SECONDS 0.7f
#define SPAWN_SECONDS 0.8f
#define TURN_RATE 9.0f
#define SPEED_VARIETY 0.12f
#define NEAR_DISTANCE 14.0f
#define NEAREST_REGROUP 7.0f
#define FARTHEST_CHASE 50.0f
#define THROWING_PUSH 7.0f /* m/s: a weaker push only staggers */
#define BOMB_TICKS 7.0f    /* sounds in a wind-up, ever faster */

void chasers_create(arena_game *game)
{
    game->chasers.slots =
        SW_ARRAY(sw_sim_arena(game->fight.sim), chaser, game->horde + MOST_FLIGHTS);
}

const chaser_kind *chaser_kind_of(const arena_game *game, const chaser *self)
{
    return &game->tuning.enemies->chasers.items[self->kind];
}

int chasers_alive(const arena_game *game)
{
    int alive = 0;
    for (int kind = 0; kind < MOST_CHASER_KINDS; kind++) {
        alive += game->chasers.alive[kind];
    }
    return alive;
}

sw_member chasers_spawn(arena_game *game, const chaser_kind *kind, sw_vec3 place)
{
    sw_member member = sw_swarm_spawn(game->field.swarm, place, 0);
    if (member.id) {
        chaser *self = &game->chasers.slots[sw_member_slot(member)];
        *self = (chaser){
            .health = kind->health * game->waves.strength.health,
            .yaw = sw_vec3_yaw(glms_vec3_sub(game->player.motor.position, place)),
            .kind = (uint8_t)(kind - game->tuning.enemies->chasers.items),
            .state = CHASER_SPAWN,
        };
        game->chasers.alive[self->kind]++;
        game->chasers.shown[self->kind]++;
    }
    return member;
}

void chaser_enter(chaser *self, chaser_state state)
{
    self->from_clip = self->state;
    self->from_phase = (uint8_t)(self->phase * UINT8_MAX);
    self->from_share = UINT8_MAX;
    self->state = (uint8_t)state;
    self->ticks = 0;
    self->phase = 0;
    self->pitch = 0;
    self->roll = 0;
}

void chaser_animate(chaser *self, float seconds)
{
    bool loops =
        self->state == CHASER_IDLE || self->state == CHASER_RUN || self->state == CHASER_TUMBLE;
    self->phase += SW_TICK / seconds;
    if (self->phase >= 1) {
        self->phase = loops ? self->phase - floorf(self->phase) : 1;
    }
    self->ticks += self->ticks < UINT16_MAX;
    self->flash = (uint8_t)sw_int_max(self->flash - FLASH_STEP, 0);
    self->from_share = (uint8_t)sw_int_max(self->from_share - FADE_STEP, 0);
}

/* Each member has a pace of its own, so that a pack strings out instead of arriving as a wall. */
static float pace_of(const arena_game *game, const chaser *self, sw_member member)
{
    float variety = (float)(member.id * 2654435761u >> 24) / UINT8_MAX * 2 - 1;
    return chaser_kind_of(game, self)->speed * game->waves.strength.speed *
           (1 + SPEED_VARIETY * variety);
}

static void start_running(arena_game *game, chaser *self, sw_member member)
{
    chaser_enter(self, CHASER_RUN);
    self->phase = sw_random_range(game->fight.random, 0, 0.99f);
    sw_swarm_set_speed(game->field.swarm, member, pace_of(game, self, member));
}

static void face(chaser *self, sw_vec3 direction, int ticks)
{
    self->yaw =
        sw_angle_approach(self->yaw, sw_vec3_yaw(direction), TURN_RATE * SW_TICK * (float)ticks);
}

static void run(arena_game *game, chaser *self, sw_member member, sw_vec3 feet, sw_vec3 velocity)
{
    const chaser_kind *kind = chaser_kind_of(game, self);
    sw_vec3 to_player = glms_vec3_sub(game->player.motor.position, feet);
    float distance_squared = glms_vec3_norm2(to_player);
    float gait = glms_vec3_norm(velocity) / kind->gait_speed;
    chaser_animate(self, RUN_CYCLE / (gait > SLOWEST_GAIT ? gait : SLOWEST_GAIT));

    bool near = distance_squared < NEAR_DISTANCE * NEAR_DISTANCE;
    game->chasers.near += near;
    if (near || (member.id + sw_sim_ticks(game->fight.sim)) % FAR_TURN_TICKS == 0) {
        face(self, gait > SLOWEST_GAIT ? velocity : to_player, near ? 1 : FAR_TURN_TICKS);
    }
    if (game->player.dead) {
        chaser_enter(self, CHASER_IDLE);
        sw_swarm_set_speed(game->field.swarm, member, 0);
    } else if (distance_squared < kind->reach * kind->reach) {
        chaser_enter(self, CHASER_ATTACK);
        sw_swarm_set_speed(game->field.swarm, member, pace_of(game, self, member) * kind->creep);
        sw_battle_emit(&game->fight, kind->windup_event, feet, 0);
    }
}

static void attack(arena_game *game, chaser *self, sw_member member, sw_vec3 feet)
{
    const chaser_kind *kind = chaser_kind_of(game, self);
    sw_vec3 center = sw_vec3_raise(feet, CHASER_HEIGHT / 2);
    int strike_tick = (int)lroundf(kind->windup * SW_TICK_RATE);
    float before = self->phase;
    chaser_animate(self, kind->attack_seconds);
    if (floorf(self->phase * self->phase * BOMB_TICKS) > floorf(before * before * BOMB_TICKS) ||
        self->ticks == 1) {
        sw_battle_emit(&game->fight, kind->tick_event, center, self->phase);
    }
    if (self->ticks < strike_tick - LUNGE_TICKS) {
        face(self, glms_vec3_sub(game->player.motor.position, feet), 1);
    } else if (self->ticks == strike_tick - LUNGE_TICKS) {
        sw_swarm_push(game->field.swarm, member,
                      glms_vec3_scale(sw_vec3_forward(self->yaw, 0), kind->lunge));
    }
    if (self->ticks == strike_tick && kind->explodes) {
        chasers_destroy(game, member, center);
    } else if (self->ticks == strike_tick) {
        sw_swarm_set_speed(game->field.swarm, member, 0);
        hits_cast(game, kind->ability.is, center,
                  glms_vec3_add(center, sw_vec3_forward(self->yaw, 0)), 0);
    } else if (self->ticks > strike_tick && self->phase >= 1) {
        start_running(game, self, member);
    }
}

void chasers_tick(arena_game *game)
{
    const sw_motor *player = &game->player.motor;
    sw_swarm_step(game->field.swarm, (sw_swarm_target){player->position, player->radius});
    game->chasers.near = 0;
    sw_swarm_members members = sw_swarm_read(game->field.swarm);
    for (int i = 0; i < members.count; i++) {
        chasers_prefetch(&game->chasers, &members, i);
        sw_member member = members.ids[i];
        if (!member.id) {
            continue;
        }
        chaser *self = &game->chasers.slots[sw_member_slot(member)];
        sw_vec3 feet = sw_v3(members.x[i], members.y[i], members.z[i]);
        if (self->state == CHASER_RUN) {
            run(game, self, member, feet, sw_v3(members.velocity_x[i], 0, members.velocity_z[i]));
        } else if (self->state == CHASER_ATTACK) {
            attack(game, self, member, feet);
        } else if (self->state == CHASER_IDLE) {
            chaser_animate(self, IDLE_SECONDS);
        } else {
            chaser_animate(self, self->state == CHASER_GETUP ? GETUP_SECONDS : SPAWN_SECONDS);
            if (self->phase >= 1) {
                start_running(game, self, member);
            }
        }
    }
}

void chasers_regroup(arena_game *game, bool all)
{
    sw_swarm *swarm = game->field.swarm;
    sw_vec3 player = player_center(game);
    for (int slot = 0; slot < game->horde + MOST_FLIGHTS; slot++) {
        sw_member member = sw_swarm_in_slot(swarm, slot);
        if (!sw_swarm_walking(swarm, member)) {
            continue;
        }
        sw_vec3 center = sw_vec3_raise(sw_swarm_position(swarm, member), CHASER_HEIGHT / 2);
        if (all || glms_vec3_distance(center, player) > FARTHEST_CHASE ||
            !sw_physics_sees(game->fight.physics, center, player)) {
            sw_vec3 place = field_random_place(game, player, NEAREST_REGROUP, NEAR_DISTANCE);
            sw_swarm_rejoin(swarm, member, place);
            sw_swarm_set_speed(swarm, member, 0);
            chaser_enter(&game->chasers.slots[slot], CHASER_SPAWN);
            sw_battle_emit(&game->fight, "regroup", place, 0);
        }
    }
}

void chasers_destroy(arena_game *game, sw_member member, sw_vec3 center)
{
    const chaser *self = &game->chasers.slots[sw_member_slot(member)];
    const chaser_kind *kind = chaser_kind_of(game, self);
    game->chasers.alive[self->kind] -= self->health > 0;
    game->chasers.shown[self->kind]--;
    sw_swarm_remove(game->field.swarm, member);
    if (!kind->explodes) {
        sw_battle_emit(&game->fight, "burst", center, 1);
        return;
    }
    if (self->chain > 0) {
        score_chain(game, center, self->chain);
    }
    hits_cast(game, kind->ability.is, center, center, self->chain);
}

bool chasers_hit(arena_game *game, sw_member member, sw_vec3 center, const sw_hit *hit)
{
    chaser *self = &game->chasers.slots[sw_member_slot(member)];
    const chaser_kind *kind = chaser_kind_of(game, self);
    bool thrown =
        glms_vec3_norm(hit->push) >= THROWING_PUSH || (kind->explodes && hit_is_blast(hit));
    if (self->health <= 0) {
        return thrown;
    }
    self->health -= hits_damage_machine(game, hit);
    self->flash = UINT8_MAX;
    if (kind->explodes && hit_is_blast(hit)) {
        self->health = 0;
        self->chain = (uint8_t)sw_int_min(hit->tag + 1, UINT8_MAX);
    }
    if (self->health <= 0) {
        game->chasers.alive[self->kind]--;
        score_kill(game, center, kind->points, hit);
        if (!thrown) {
            chasers_destroy(game, member, center);
        }
    } else if (!thrown) {
        sw_swarm_push(game->field.swarm, member, hit->push);
    }
    return thrown;
}

void chasers_hash(const arena_game *game, sw_hash *hash)
{
    for (int slot = 0; slot < game->horde + MOST_FLIGHTS; slot++) {
        const chaser *self = &game->chasers.slots[slot];
        if (sw_swarm_in_slot(game->field.swarm, slot).id) {
            SW_HASH(hash, self->health, self->yaw, self->phase, self->ticks, self->kind,
                    self->state, self->chain);
        }
    }
}
