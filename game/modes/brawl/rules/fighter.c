#include "modes/brawl/rules/game.h"

#include <swarf/names.h>
#include <swarf/pose.h>

#define HEIGHT 1.7f
#define ACCELERATION 55.0f
#define FRICTION 7.0f     /* the share of a slide that is lost in a second, on its feet ... */
#define AIR_FRICTION 2.6f /* ... and while it flies */
#define ACTION_FADE 0.05f
#define STILL_SPEED 0.3f
#define WALK_SPEED 1.5f    /* at which the gaits keep their feet planted */
#define STEP_SECONDS 0.25f /* of the run clip */
#define RUN_SPEED 5.0f
#define FASTEST_WALK 2.6f
#define BOWLING_SPEED 5.0f /* a body that flies this fast knocks others over */
#define BOWLING_DAMAGE 8.0f
#define PARTING 0.4f /* the share of an overlap that is undone in a tick */

static const struct {
    const char *clip;
    float seconds;
} actions[] = {
    [ACTION_ENTER] = {"enter", 0.9f},  [ACTION_DODGE] = {"dodge", 0.42f},
    [ACTION_BLOCK] = {"block", 0.9f},  [ACTION_PICK_UP] = {"pick_up", 0.36f},
    [ACTION_THROW] = {"throw", 0.46f}, [ACTION_FLINCH] = {"flinch_left", 0.45f},
    [ACTION_FALL] = {"fall", 1.1f},    [ACTION_GET_UP] = {"get_up", 0.5f},
    [ACTION_CHEER] = {"cheer", 1.4f},  [ACTION_DIE] = {"die", INFINITY},
};

static void hash_fighter(const void *component, sw_hash *hash)
{
    const brawl_fighter *self = component;
    sw_hash_text(hash, self->kind->name);
    sw_hash_text(hash, self->clip.clip);
    SW_HASH(hash, SW_XYZ(self->position), self->yaw, SW_XYZ(self->velocity), SW_XYZ(self->slide),
            self->action, self->time, self->seconds, self->clip.time, self->target.id, self->travel,
            self->held.id, self->strain);
    for (int i = 0; i < self->struck_count; i++) {
        SW_HASH(hash, self->struck[i].id);
    }
}

sw_store *brawl_fighters_create(sw_world *world)
{
    return sw_store_create(world,
                           &(sw_store_desc){.size = sizeof(brawl_fighter), .hash = hash_fighter});
}

brawl_fighter *brawl_fighter_spawn(brawl_game *game, const brawl_kind *kind, uint32_t team,
                                   sw_vec3 at, float yaw)
{
    sw_battle *fight = &game->fight;
    sw_transform place = {at, sw_quat_facing(yaw, 0)};
    sw_entity entity = sw_world_spawn(fight->world, place);
    if (!entity.id) {
        return NULL;
    }
    brawl_fighter *self = sw_store_add(game->fighters, entity);
    *self =
        (brawl_fighter){.entity = entity,
                        .kind = kind,
                        .model = sw_content_model(sw_sim_content(fight->sim), kind->model, NULL),
                        .team = team,
                        .position = at,
                        .yaw = yaw,
                        .clip = {.clip = "idle", .loop = true}};
    float height = HEIGHT * kind->scale;
    sw_health_add(fight->healths, entity,
                  kind->health * (team == TEAM_PLAYER ? 1 : game->difficulty->health));
    sw_targets_add(fight->targets, entity,
                   &(sw_hurtbox){team, kind->radius, kind->radius, height - kind->radius});
    /* It only shoves furniture aside: the navmesh says where a fighter may go. */
    sw_body_desc shover = {.type = SW_BODY_KINEMATIC,
                           .shape = {.type = SW_SHAPE_CAPSULE,
                                     .center.y = height / 2,
                                     .radius = kind->radius * 0.75f,
                                     .height = height},
                           .transform = place,
                           .layer = SW_LAYER_CHARACTER,
                           .mask = SW_LAYER_PROP};
    sw_physics_attach(fight->physics, sw_physics_add(fight->physics, &shover), entity);
    return self;
}

brawl_fighter *brawl_fighter_of(const brawl_game *game, sw_entity entity)
{
    return sw_world_alive(game->fight.world, entity) ? sw_store_get(game->fighters, entity) : NULL;
}

sw_health *brawl_fighter_health(const brawl_game *game, const brawl_fighter *self)
{
    return sw_store_get(game->fight.healths, self->entity);
}

void brawl_fighter_begin(brawl_fighter *self, brawl_action action)
{
    self->action = action;
    self->time = 0;
    self->seconds = actions[action].seconds;
    self->move = NULL;
    self->struck_count = 0;
    self->velocity = glms_vec3_zero();
    if (actions[action].clip) {
        self->clip = (sw_playback){.clip = actions[action].clip, .fade = ACTION_FADE};
    }
}

void brawl_fighter_steer(brawl_fighter *self, sw_vec3 velocity)
{
    self->velocity = sw_vec3_approach(self->velocity, velocity, ACCELERATION * SW_TICK);
}

void brawl_fighter_turn(brawl_fighter *self, sw_vec3 direction, float rate)
{
    if (direction.x != 0 || direction.z != 0) {
        self->yaw = sw_angle_approach(self->yaw, sw_vec3_yaw(direction), rate * SW_TICK);
    }
}

sw_vec3 brawl_fighter_towards(const brawl_fighter *self, sw_vec3 point)
{
    sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(point, self->position));
    return glms_vec3_norm2(offset) > GLM_FLT_EPSILON ? glms_vec3_normalize(offset)
                                                     : sw_vec3_forward(self->yaw, 0);
}

bool brawl_fighter_upright(const brawl_fighter *self)
{
    return self->action != ACTION_FALL && self->action != ACTION_GET_UP &&
           self->action != ACTION_DIE &&
           (self->action != ACTION_ENTER || self->time > BRAWL_LANDING_SECONDS);
}

sw_capsule brawl_fighter_body(const brawl_fighter *self)
{
    float radius = self->kind->radius;
    return (sw_capsule){sw_vec3_raise(self->position, radius),
                        sw_vec3_raise(self->position, HEIGHT * self->kind->scale - radius), radius};
}

sw_vec3 brawl_fighter_joint(const brawl_fighter *self, int joint, float time)
{
    if (joint < 0) {
        return brawl_fighter_body(self).b;
    }
    const sw_model_clip *clip = sw_model_find_clip(self->model, self->clip.clip);
    sw_mat4 matrix = sw_pose_joint_matrix(self->model, clip, time, self->clip.loop, joint);
    sw_vec3 local = glms_quat_rotatev(sw_quat_facing(self->yaw, 0), glms_vec3(matrix.col[3]));
    return sw_vec3_along(self->position, local, self->kind->scale);
}

bool brawl_fighter_first_hit(brawl_fighter *self, sw_entity entity)
{
    for (int i = 0; i < self->struck_count; i++) {
        if (self->struck[i].id == entity.id) {
            return false;
        }
    }
    if (self->struck_count == BRAWL_MOST_STRUCK) {
        return false;
    }
    self->struck[self->struck_count++] = entity;
    return true;
}

sw_actor brawl_fighter_actor(const brawl_game *game, const brawl_fighter *self)
{
    bool carrying = self->held.id && self->action == ACTION_FREE;
    return (sw_actor){.id = self->entity.id,
                      .model = self->kind->model,
                      .position = self->position,
                      .rotation = sw_quat_facing(self->yaw, 0),
                      .scale = glms_vec3_broadcast(self->kind->scale),
                      .base = self->clip,
                      .upper = {.clip = carrying ? "carry" : NULL, .fade = ACTION_FADE},
                      .tint = sw_health_tint(brawl_fighter_health(game, self))};
}

static void play_gait(brawl_fighter *self)
{
    static const char *const walks[] = {"walk", "walk_left", "walk_back", "walk_right"};
    float speed = glms_vec3_norm(self->velocity) / self->kind->scale;
    if (speed < STILL_SPEED) {
        sw_playback_loop(&self->clip, "idle", 1);
    } else if (self->team == TEAM_PLAYER || speed * self->kind->scale > FASTEST_WALK) {
        sw_playback_loop(&self->clip, "run", speed / RUN_SPEED);
    } else {
        float bearing = sw_angle_wrap(sw_vec3_yaw(self->velocity) - self->yaw);
        long quarter = lroundf(bearing / (SW_PI / 2));
        sw_playback_loop(&self->clip, walks[(quarter + 4) % 4], speed / WALK_SPEED);
    }
}

static bool passes(const brawl_fighter *self, float moment)
{
    return self->time >= moment && self->time - SW_TICK < moment;
}

static brawl_action next_action(const brawl_fighter *self)
{
    if (self->action == ACTION_ENTER && self->kind->boss) {
        return ACTION_CHEER;
    }
    return self->action == ACTION_FALL ? ACTION_GET_UP : ACTION_FREE;
}

static void advance_action(brawl_game *game, brawl_fighter *self)
{
    self->time += SW_TICK;
    self->clip.time = self->time;
    const brawl_fighter *target = brawl_fighter_of(game, self->target);
    if (self->action == ACTION_PICK_UP && self->time >= BRAWL_LIFT_SECONDS && !self->held.id) {
        brawl_item_take(game, self, self->target);
    } else if (self->action == ACTION_THROW && self->held.id) {
        if (target) {
            self->yaw = sw_vec3_yaw(brawl_fighter_towards(self, target->position));
        }
        if (self->time >= BRAWL_RELEASE_SECONDS) {
            brawl_item_throw(game, self, self->held);
        }
    } else if ((self->action == ACTION_FALL || self->action == ACTION_ENTER) &&
               passes(self, BRAWL_LANDING_SECONDS)) {
        sw_battle_emit(&game->fight, "thud", self->position, 0);
    } else if (self->action == ACTION_DODGE && self->time > BRAWL_ROLL_SECONDS) {
        self->velocity = glms_vec3_scale(self->velocity, 0.5f);
    }
    if (self->time >= self->seconds) {
        brawl_fighter_begin(self, next_action(self));
    }
}

static bool flying(const brawl_fighter *self)
{
    return self->action == ACTION_FALL && self->time < BRAWL_LANDING_SECONDS;
}

static void bowl_over(brawl_game *game, brawl_fighter *self, const brawl_fighter *other)
{
    sw_contact contact;
    if (other->team == self->team && brawl_fighter_upright(other) &&
        sw_collide_capsules(brawl_fighter_body(self), brawl_fighter_body(other), &contact) &&
        brawl_fighter_first_hit(self, other->entity)) {
        sw_targets_hit(game->fight.targets, &(sw_hit){.target = sw_target_of_entity(other->entity),
                                                      .team = TEAM_PLAYER,
                                                      .damage = BOWLING_DAMAGE,
                                                      .point = contact.point,
                                                      .source = self->position,
                                                      .push = glms_vec3_scale(self->slide, 0.6f),
                                                      .tag = BLOW_FLOORS | BLOW_UNBLOCKABLE});
    }
}

/* Returns the step that takes a fighter out of those that it overlaps. The larger gives less. */
static sw_vec3 jostle(brawl_game *game, brawl_fighter *self)
{
    sw_vec3 step = {0};
    bool bowling = flying(self) && glms_vec3_norm(self->slide) > BOWLING_SPEED;
    bool solid = brawl_fighter_upright(self) && self->action != ACTION_DODGE;
    SW_EACH (const brawl_fighter, other, game->fighters) {
        float both = self->kind->radius + other->kind->radius;
        float overlap = both - glms_vec3_distance(self->position, other->position);
        if (other == self || overlap <= 0) {
            continue;
        }
        if (bowling) {
            bowl_over(game, self, other);
        } else if (solid && brawl_fighter_upright(other) && other->action != ACTION_DODGE) {
            step = sw_vec3_along(step, brawl_fighter_towards(self, other->position),
                                 -overlap * 2 * PARTING * other->kind->radius / both);
        }
    }
    return step;
}

void brawl_fighters_tick(brawl_game *game)
{
    SW_EACH (brawl_fighter, self, game->fighters) {
        if (self->action != ACTION_FREE) {
            advance_action(game, self);
        }
        if (self->action == ACTION_FREE) {
            float before = self->clip.time;
            play_gait(self);
            bool footfall = floorf(self->clip.time / STEP_SECONDS) > floorf(before / STEP_SECONDS);
            if (footfall && self->team == TEAM_PLAYER && sw_names_equal(self->clip.clip, "run")) {
                sw_battle_emit(&game->fight, "step", self->position, 0);
            }
        }
        sw_vec3 step =
            sw_vec3_along(jostle(game, self), glms_vec3_add(self->velocity, self->slide), SW_TICK);
        if (self->move) {
            step = glms_vec3_add(step, brawl_strike_step(game, self));
        }
        self->slide =
            glms_vec3_scale(self->slide, 1 - (flying(self) ? AIR_FRICTION : FRICTION) * SW_TICK);
        self->position = sw_nav_move(game->floor.nav, self->position, step);
        *sw_world_transform(game->fight.world, self->entity) =
            (sw_transform){self->position, sw_quat_facing(self->yaw, 0)};
    }
    SW_EACH (brawl_fighter, self, game->fighters) {
        if (self->move) {
            brawl_strike_land(game, self);
        }
    }
}
