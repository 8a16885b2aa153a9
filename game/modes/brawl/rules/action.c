/* How an action plays out: a blow's lunge and contact, a throw's release, a fall's flight. */
#include "modes/brawl/rules/game.h"

#define LIFT_SECONDS 0.15f   /* into the clip pick_up */
#define RELEASE_SECONDS 0.2f /* into the clip throw */
#define SWISH_LEAD 0.06f     /* seconds before contact */
#define TRACKING_RATE 7.0f
#define HOMING_RATE 45.0f
#define USUAL_RADIUS 0.42f /* of the target that a move's reach is given for */
#define GROUND_DRAG 7.0f
#define AIR_DRAG 2.6f
#define BOWLING_SPEED 5.0f /* a body that flies this fast knocks others over */
#define BOWLING_DAMAGE 8.0f
#define BOWLING_PUSH 0.6f
#define SLAM_IMPULSE 70.0f
#define SAMPLES_A_TICK 3 /* a fist crosses more than its own width in a tick */

/* Aims a strike, and returns how many metres it carries the fighter in the coming tick. */
static float lunge(brawl_fighter *self)
{
    sw_fighter *body = &self->body;
    const brawl_move *move = self->move;
    float left = move->start - body->act.time;
    if (left < SW_TICK / 2) {
        return body->act.time + SW_TICK < move->end ? move->rush * SW_TICK : 0;
    }
    /* A blow with a dash stops tracking when that begins, which is what makes it dodgeable. */
    bool tracking = move->dash > 0 && left - SW_TICK > move->dash;
    const sw_combatant *target = sw_combatant_of(body->battle, self->target);
    if (!target->dead && (tracking || move->dash == 0)) {
        sw_vec3 at = sw_battle_position(body->battle, self->target);
        float reach = move->reach * body->desc.scale + target->radius - USUAL_RADIUS;
        sw_fighter_turn(body, sw_fighter_towards(body, at), tracking ? TRACKING_RATE : HOMING_RATE);
        self->travel = glm_clamp(sw_vec3_ground_distance(body->motor.position, at) - reach, 0,
                                 move->lunge * (tracking ? 1 : left / move->start));
    }
    float step = tracking ? 0 : self->travel * fminf(SW_TICK / left, 1);
    self->travel -= step;
    return step;
}

static void slam(sw_battle *battle, const brawl_fighter *self, const sw_hit *hit)
{
    const sw_ability *ability = self->move->ability;
    sw_vec3 ground = brawl_ground(self);
    sw_vec3 at = sw_nav_move(battle->nav, hit->source, glms_vec3_sub(ground, hit->source));
    at.y += USUAL_RADIUS;
    sw_abilities_cast(battle->abilities, &(sw_casting){ability, hit->attacker, hit->team, at, at,
                                                       .tag = hit->tag, .traits = hit->traits});
    sw_physics_blast(battle->physics,
                     &(sw_blast){ground, ability->radius + 1, SLAM_IMPULSE, .lift = 1.5f});
}

/* Furniture in the way of a player's blows is sent flying. */
static void swing(brawl_game *game, brawl_fighter *self, const sw_hit *hit, float time)
{
    sw_capsule limb = brawl_volume(game, self, glm_clamp(time, self->move->start, self->move->end));
    sw_blow blow = {limb.a, limb.b, limb.radius, .hit = *hit, .push = self->move->push};
    sw_battle_strike(&game->battle, &blow, &self->struck);
    SW_EACH (const brawl_item, item, game->items) {
        sw_entity entity = sw_store_owner(game->items, item);
        sw_sphere sphere = {sw_battle_position(&game->battle, entity), item->kind->radius};
        if (!self->kind && sw_collide_sphere_capsule(sphere, limb, NULL)) {
            brawl_item_throw(game, self, entity, "item.kicked");
        }
    }
}

static void strike(brawl_game *game, brawl_fighter *self)
{
    const sw_fighter *body = &self->body;
    const brawl_move *move = self->move;
    sw_hit hit = {.attacker = {body->entity.id}, body->desc.team, move->damage, .tag = move->stop};
    hit.source = body->motor.position;
    hit.traits = (move->floors ? BLOW_FLOORS : 0) | (move->unblockable ? BLOW_UNBLOCKABLE : 0);
    if (sw_fighter_passes(body, fmaxf(move->start - SWISH_LEAD, SW_TICK / 2))) {
        sw_battle_emit(&game->battle, move->floors ? "swing.heavy" : "swing", brawl_chest(self), 0);
    }
    if (move->ability && sw_fighter_passes(body, move->start)) {
        slam(&game->battle, self, &hit);
    }
    bool active = !move->ability && body->act.time >= move->start && body->act.previous < move->end;
    for (int sample = 1; active && sample <= SAMPLES_A_TICK; sample++) {
        swing(game, self, &hit, body->act.previous + SW_TICK * (float)sample / SAMPLES_A_TICK);
    }
}

static void bowl(brawl_fighter *self)
{
    sw_vec3 middle = sw_fighter_point(&self->body, 0.5f);
    sw_blow blow = {middle, middle, self->body.desc.radius,
                    .hit = {.team = TEAM_PLAYER, .damage = BOWLING_DAMAGE, .source = middle}};
    blow.hit.push = glms_vec3_scale(self->body.knock, BOWLING_PUSH);
    blow.hit.traits = BLOW_FLOORS | BLOW_UNBLOCKABLE;
    sw_battle_strike(self->body.battle, &blow, &self->struck);
}

static void carry_on(brawl_game *game, brawl_fighter *self)
{
    sw_fighter *body = &self->body;
    int action = body->act.id;
    bool handling = action == (self->held ? ACTION_THROW : ACTION_PICK_UP);
    if (handling && sw_world_alive(game->battle.world, self->target)) {
        sw_vec3 at = sw_battle_position(&game->battle, self->target);
        body->yaw = sw_vec3_yaw(sw_fighter_towards(body, at));
    }
    if (self->move) {
        strike(game, self);
    } else if (action == ACTION_PICK_UP && sw_fighter_passes(body, LIFT_SECONDS)) {
        brawl_item_take(game, self, brawl_item_free(game, self->target));
    } else if (action == ACTION_THROW && sw_fighter_passes(body, RELEASE_SECONDS)) {
        brawl_item_throw(game, self, brawl_item_drop(game, self), "item.thrown");
    } else if ((action == ACTION_FALL || action == ACTION_ENTER) &&
               sw_fighter_passes(body, BRAWL_LANDING_SECONDS)) {
        sw_party_emit(&game->battle, body->entity, "thud", body->motor.position, 0);
    }
    if (action != ACTION_FREE && action != ACTION_DIE && sw_fighter_done(body)) {
        bool poses = action == ACTION_ENTER && self->kind && self->kind->boss;
        brawl_action next = action == ACTION_FALL ? ACTION_GET_UP : ACTION_FREE;
        brawl_begin(self, poses ? ACTION_CHEER : next);
    }
}

void brawl_fighter_tick(brawl_game *game, brawl_fighter *self, sw_intent intent)
{
    sw_fighter *body = &self->body;
    bool flying = brawl_just_began(self, ACTION_FALL, BRAWL_LANDING_SECONDS);
    if (self->move) {
        float metres = lunge(self);
        intent.step = glms_vec3_scale(sw_vec3_forward(body->yaw, 0), metres);
    } else if (brawl_just_began(self, ACTION_DODGE, BRAWL_ROLL_SECONDS)) {
        intent.step = glms_vec3_scale(self->roll, SW_TICK);
    } else if (flying && self->kind && glms_vec3_norm(body->knock) > BOWLING_SPEED) {
        bowl(self);
    }
    body->desc.knock_drag = flying ? AIR_DRAG : GROUND_DRAG;
    body->hold = self->held && body->act.id == ACTION_FREE ? "carry" : NULL;
    sw_fighter_combatant(body)->ghost = !brawl_upright(self) || body->act.id == ACTION_DODGE;
    sw_fighter_move(body, &intent);
    carry_on(game, self);
    sw_targets_set_team(game->battle.targets, body->entity,
                        brawl_upright(self) ? body->desc.team : 0);
}
