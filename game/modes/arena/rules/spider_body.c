/* Where the spider's body and feet go, on the ground and on a trunk. */
#include "modes/arena/rules/game.h"

#include <swarf/pose.h>

#define TURN_RATE 3.5f
#define RISE_RATE 5.0f    /* m/s, as it clambers over things */
#define HIGHEST_STEP 3.2f /* above the floor: it walks over what is lower */
#define LOW_STEP 1.1f     /* above wherever it stands, likewise */
#define GIRTH 1.0f        /* the radius that it keeps from walls */
#define SKIN 0.05f
#define TRUNK_CLEARANCE 1.6f
#define MOUNT_LENGTH 3.4f /* of the climb, over which it tips from the ground onto the trunk */
#define MOUNT_HEIGHT 2.6f
#define HEADROOM 2.6f    /* kept between its perch and the branches */
#define TURN_LENGTH 2.5f /* of the climb, over which it turns to hang head down */
#define STRIDE 0.9f
#define STEP_SECONDS 0.14f
#define STEP_LIFT 0.45f
#define STEP_LEAD 0.2f /* seconds ahead of the body that a foot is put down */

static const char *const foot_joints[SPIDER_LEGS] = {"leg0_foot", "leg1_foot", "leg2_foot",
                                                     "leg3_foot", "leg4_foot", "leg5_foot",
                                                     "leg6_foot", "leg7_foot"};

void spider_find_legs(arena_game *game)
{
    const sw_model *model =
        sw_content_model(sw_sim_content(game->fight.sim), game->tuning.enemies->spider.model, NULL);
    for (int i = 0; i < SPIDER_LEGS; i++) {
        int joint = sw_model_find_joint(model, foot_joints[i]);
        if (joint >= 0) {
            sw_vec3 rest =
                sw_pose_transform(sw_pose_joint_matrix(model, NULL, 0, false, joint)).position;
            game->spider.legs[i] = (spider_leg){.joint = foot_joints[i], .rest = rest, .step = 1};
        }
    }
}

bool spider_on_tree(const arena_spider *self)
{
    return self->tree && self->climbed > 0;
}

/* Returns the height of the tallest thing that it walks over at a point, keeping `gap` from the
 * ceiling that it is under. On the chasers' ground, what is overhead is a roof and no step. */
static float highest_tread(const arena_game *game, sw_vec3 point, float gap)
{
    const sw_swarm *swarm = game->field.swarm;
    sw_vec3 body = sw_battle_position(&game->fight, game->spider.entity);
    float step = gap == 0 && sw_swarm_is_free(swarm, point) ? LOW_STEP : HIGHEST_STEP;
    float wanted = fmaxf(sw_swarm_ground(swarm, point) + step - body.y, LOW_STEP);
    return body.y + fmaxf(field_headroom(game, body, wanted + gap) - gap, gap) - SKIN;
}

sw_vec3 spider_surface(const arena_game *game, sw_vec3 point)
{
    sw_cast down = {.from = sw_v3(point.x, highest_tread(game, point, 0), point.z),
                    .to = sw_v3(point.x, game->field.bounds.min.y - 1, point.z)};
    sw_cast_hit top;
    point.y = sw_swarm_ground(game->field.swarm, point);
    return sw_physics_cast(game->fight.physics, &down, &top) ? top.point : point;
}

/* Returns `step` bent round trunks and along whatever is too tall to walk over. */
static sw_vec3 avoid(const arena_game *game, sw_vec3 position, sw_vec3 step)
{
    for (int i = 0; i < game->field.trees.count; i++) {
        const field_tree *tree = &game->field.trees.items[i];
        sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(glms_vec3_add(position, step), tree->foot));
        float overlap = tree->radius + TRUNK_CLEARANCE - glms_vec3_norm(offset);
        step = overlap > 0 ? sw_vec3_along(step, glms_vec3_normalize(offset),
                                           fminf(overlap, glms_vec3_norm(step)))
                           : step;
    }
    position.y = highest_tread(game, position, GIRTH);
    sw_cast_hit wall;
    if (sw_physics_cast(game->fight.physics,
                        &(sw_cast){.from = position,
                                   .to = glms_vec3_add(position, step),
                                   .radius = GIRTH,
                                   .mask = SW_LAYERS_SOLID},
                        &wall)) {
        sw_vec3 normal = glms_vec3_normalize(sw_vec3_flat(wall.normal));
        step = sw_vec3_along(step, normal, -fminf(glms_vec3_dot(step, normal), 0));
    }
    return step;
}

void spider_walk(arena_game *game, sw_vec3 goal, float speed)
{
    arena_spider *self = &game->spider;
    sw_transform *place = sw_world_transform(game->fight.world, self->entity);
    float bearing = sw_vec3_yaw(glms_vec3_sub(goal, place->position));
    self->yaw = sw_angle_approach(self->yaw, bearing, TURN_RATE * SW_TICK);
    speed *= fmaxf(cosf(bearing - self->yaw), 0);

    sw_vec3 step = avoid(game, place->position,
                         glms_vec3_scale(sw_vec3_forward(self->yaw, 0), speed * SW_TICK));
    self->velocity = glms_vec3_scale(step, SW_TICK_RATE);
    place->position = glms_vec3_add(place->position, step);
    place->position.y = sw_float_approach(
        place->position.y, spider_surface(game, place->position).y, RISE_RATE * SW_TICK);
    place->rotation = sw_quat_facing(self->yaw, 0);
}

bool spider_cling(arena_game *game)
{
    arena_spider *self = &game->spider;
    const field_tree *tree = self->tree;
    sw_transform *place = sw_world_transform(game->fight.world, self->entity);
    float ascent = fmaxf(tree->height - HEADROOM - MOUNT_HEIGHT, 0);
    float tipped = glm_smoothstep(0, MOUNT_LENGTH, self->climbed);
    float height = MOUNT_HEIGHT + glm_clamp(self->climbed - MOUNT_LENGTH, 0, ascent);
    float turned = glm_smoothstep(0, TURN_LENGTH, self->climbed - MOUNT_LENGTH - ascent);

    sw_vec3 on_trunk =
        sw_vec3_raise(sw_vec3_along(tree->foot, self->outward, tree->radius), height);
    sw_quat clinging = glms_quat_mul(sw_quat_look(sw_v3(0, 1, 0), self->outward),
                                     sw_quat_facing(turned * SW_PI, 0));
    sw_vec3 position = glms_vec3_lerp(self->takeoff.position, on_trunk, tipped);
    self->velocity = glms_vec3_scale(glms_vec3_sub(position, place->position), SW_TICK_RATE);
    *place = (sw_transform){position, glms_quat_nlerp(self->takeoff.rotation, clinging, tipped)};
    return turned == 1;
}

/* Returns the nearer of the ground and the trunk to where a foot would rest. */
static sw_vec3 foothold(const arena_game *game, sw_vec3 wanted)
{
    const field_tree *tree = game->spider.tree;
    sw_vec3 ground = spider_surface(game, wanted);
    if (!spider_on_tree(&game->spider)) {
        return ground;
    }
    sw_vec3 axis = sw_v3(tree->foot.x, fmaxf(wanted.y, tree->foot.y), tree->foot.z);
    sw_vec3 bark = sw_vec3_along(axis, sw_vec3_direction(axis, sw_v3(wanted.x, axis.y, wanted.z)),
                                 tree->radius);
    return game->spider.climbed > MOUNT_LENGTH ||
                   glms_vec3_distance2(bark, wanted) < glms_vec3_distance2(ground, wanted)
               ? bark
               : ground;
}

/* Legs step in two sets of four that take turns, so that four always carry the body. */
static int set_of(int leg)
{
    return (leg + leg / (SPIDER_LEGS / 2)) % 2;
}

void spider_step_legs(arena_game *game)
{
    arena_spider *self = &game->spider;
    const sw_transform *place = sw_world_transform(game->fight.world, self->entity);
    sw_vec3 up = glms_quat_rotatev(place->rotation, sw_v3(0, 1, 0));
    bool lifted[2] = {0};
    for (int i = 0; i < SPIDER_LEGS; i++) {
        lifted[set_of(i)] |= self->legs[i].step < 1;
    }
    for (int i = 0; i < SPIDER_LEGS; i++) {
        spider_leg *leg = &self->legs[i];
        sw_vec3 rest =
            glms_vec3_add(place->position, glms_quat_rotatev(place->rotation, leg->rest));
        if (self->state == SPIDER_POUNCING) {
            *leg = (spider_leg){
                .joint = leg->joint, .rest = leg->rest, .foot = rest, .lifted_at = rest};
            continue;
        }
        sw_vec3 hold = foothold(game, sw_vec3_along(rest, self->velocity, STEP_LEAD));
        if (leg->step >= 1 && !lifted[1 - set_of(i)] &&
            glms_vec3_distance(leg->foot, hold) > STRIDE) {
            leg->step = 0;
            leg->lifted_at = leg->foot;
            lifted[set_of(i)] = true;
        }
        if (leg->step < 1) {
            leg->step = fminf(leg->step + SW_TICK / STEP_SECONDS, 1);
            leg->foot = sw_vec3_along(glms_vec3_lerp(leg->lifted_at, hold, leg->step), up,
                                      STEP_LIFT * 4 * leg->step * (1 - leg->step));
            sw_battle_emit(&game->fight, leg->step == 1 && i < 2 ? "spider.step" : NULL, leg->foot,
                           0);
        }
    }
}
