/* A blow from its wind-up to its contact: the aim, the lunge, and the volume on the limb. */
#include "modes/brawl/rules/game.h"

#define BLIND_STEP 0.45f /* metres that a blow at nobody carries forward */
#define TRACKING_RATE 7.0f
#define HOMING_RATE 45.0f
#define SWISH_LEAD 0.06f /* seconds before contact */
#define GROUND_AHEAD 0.7f
#define USUAL_RADIUS 0.42f /* of the target that a move's reach is given for */

enum {
    SAMPLES_A_TICK = 3 /* a fist crosses more than its own width in a tick */
};

void brawl_strike_begin(brawl_game *game, brawl_fighter *self, const brawl_move *move,
                        sw_entity target)
{
    brawl_fighter_begin(self, ACTION_STRIKE);
    self->clip =
        (sw_playback){.clip = move->name, .fade = sw_nonzero(fminf(move->start / 3, 0.1f))};
    self->move = move;
    self->seconds = move->seconds;
    self->target = target;
    self->travel = fminf(BLIND_STEP, move->lunge);
    if (self->team == TEAM_MACHINES) {
        sw_battle_emit(&game->fight, move->unblockable ? "windup.heavy" : "windup",
                       brawl_fighter_body(self).b, 0);
    }
}

static void aim(brawl_fighter *self, const brawl_fighter *target, float rate, float most)
{
    float reach = self->move->reach * self->kind->scale + target->kind->radius - USUAL_RADIUS;
    float gap = sw_vec3_ground_distance(self->position, target->position) - reach;
    brawl_fighter_turn(self, brawl_fighter_towards(self, target->position), rate);
    self->travel = glm_clamp(gap, 0, most);
}

sw_vec3 brawl_strike_step(brawl_game *game, brawl_fighter *self)
{
    const brawl_move *move = self->move;
    const brawl_fighter *target = brawl_fighter_of(game, self->target);
    float due = move->start - self->time;
    if (due < 0) {
        float speed = self->time < move->end ? move->rush : 0;
        return glms_vec3_scale(sw_vec3_forward(self->yaw, 0), speed * SW_TICK);
    }
    /* A blow with a dash stops tracking when that begins, which is what makes it dodgeable. */
    if (move->dash > 0 && due > move->dash) {
        if (target) {
            aim(self, target, TRACKING_RATE, move->lunge);
        }
        return glms_vec3_zero();
    }
    if (target && move->dash == 0) {
        aim(self, target, HOMING_RATE, move->lunge * (due + SW_TICK) / move->start);
    }
    float step = self->travel * SW_TICK / (due + SW_TICK);
    self->travel -= step;
    return glms_vec3_scale(sw_vec3_forward(self->yaw, 0), step);
}

float brawl_strike_due(const brawl_fighter *self)
{
    return self->move && self->time < self->move->end ? self->move->start - self->time : INFINITY;
}

sw_capsule brawl_strike_volume(const brawl_fighter *self, float time)
{
    int tip = sw_model_find_joint(self->model, self->move->joint);
    int root = tip < 0 ? tip : self->model->joints[tip].parent;
    return (sw_capsule){brawl_fighter_joint(self, root, time), brawl_fighter_joint(self, tip, time),
                        self->move->radius * self->kind->scale};
}

sw_vec3 brawl_strike_ground(const brawl_fighter *self)
{
    return sw_vec3_along(self->position, sw_vec3_forward(self->yaw, 0),
                         GROUND_AHEAD * self->kind->scale + self->travel);
}

static int tag_of(const brawl_move *move)
{
    return (move->floors ? BLOW_FLOORS : 0) | (move->unblockable ? BLOW_UNBLOCKABLE : 0) |
           move->stop << BLOW_STOP_SHIFT;
}

static void cast_ability(brawl_game *game, const brawl_fighter *self)
{
    const sw_ability *ability = sw_abilities_find(game->fight.abilities, self->move->ability);
    sw_vec3 ground = brawl_strike_ground(self);
    sw_vec3 at = sw_vec3_raise(
        sw_nav_move(game->floor.nav, self->position, glms_vec3_sub(ground, self->position)),
        USUAL_RADIUS);
    sw_abilities_cast(game->fight.abilities,
                      &(sw_casting){.ability = ability,
                                    .owner = sw_target_of_entity(self->entity),
                                    .team = self->team,
                                    .from = at,
                                    .at = at,
                                    .tag = tag_of(self->move)});
    const float impulse = 70;
    sw_physics_blast(
        game->fight.physics,
        &(sw_blast){.at = ground, .radius = ability->radius + 1, .impulse = impulse, .lift = 1.5f});
}

static void hit_fighters(brawl_game *game, brawl_fighter *self, sw_capsule limb)
{
    SW_EACH (const brawl_fighter, other, game->fighters) {
        sw_contact contact;
        if (other->team == self->team || !brawl_fighter_upright(other) ||
            !sw_collide_capsules(limb, brawl_fighter_body(other), &contact) ||
            !brawl_fighter_first_hit(self, other->entity)) {
            continue;
        }
        sw_vec3 away = brawl_fighter_towards(self, other->position);
        sw_targets_hit(game->fight.targets,
                       &(sw_hit){.target = sw_target_of_entity(other->entity),
                                 .attacker = sw_target_of_entity(self->entity),
                                 .team = self->team,
                                 .damage = self->move->damage,
                                 .point = contact.point,
                                 .source = self->position,
                                 .push = glms_vec3_scale(away, self->move->push),
                                 .tag = tag_of(self->move)});
    }
}

/* Furniture in the way of the player's blows is sent flying. */
static void hit_items(brawl_game *game, brawl_fighter *self, sw_capsule limb)
{
    SW_EACH (const brawl_item, item, game->items) {
        sw_entity entity = sw_store_owner(game->items, item);
        if (brawl_item_free(game, entity) &&
            sw_collide_sphere_capsule(brawl_item_sphere(game, item), limb, NULL)) {
            brawl_item_throw(game, self, entity);
        }
    }
}

void brawl_strike_land(brawl_game *game, brawl_fighter *self)
{
    const brawl_move *move = self->move;
    float before = self->time - SW_TICK;
    float swish = fmaxf(move->start - SWISH_LEAD, SW_TICK / 2);
    if (before < swish && self->time >= swish) {
        sw_sim_emit(game->fight.sim, &(sw_event){.name = move->floors ? "swing.heavy" : "swing",
                                                 .position = brawl_fighter_body(self).b,
                                                 .direction = sw_vec3_forward(self->yaw, 0),
                                                 .actor = self->entity.id});
    }
    if (self->time < move->start || before >= move->end) {
        return;
    }
    if (move->ability) {
        if (brawl_fighter_first_hit(self, self->entity)) {
            cast_ability(game, self);
        }
        return;
    }
    for (int sample = 1; sample <= SAMPLES_A_TICK; sample++) {
        float time = before + SW_TICK * (float)sample / SAMPLES_A_TICK;
        sw_capsule limb = brawl_strike_volume(self, glm_clamp(time, move->start, move->end));
        hit_fighters(game, self, limb);
        if (self->team == TEAM_PLAYER) {
            hit_items(game, self, limb);
        }
    }
}
