#include "modes/arena/rules/spider_body.h"

#define TURN_RATE 3.5f
#define RISE_RATE 5.0f    /* m/s, as it clambers over things */
#define HIGHEST_STEP 3.2f /* above the floor: it walks over what is lower */
#define LOW_STEP 1.1f     /* above wherever it stands, likewise */
#define GIRTH 1.0f        /* the radius that it keeps from walls */
#define SKIN 0.05f
#define TRUNK_CLEARANCE 1.6f
#define MOUNT_HEIGHT 2.6f
#define HEADROOM 2.6f    /* kept between its perch and the branches */
#define TURN_LENGTH 2.5f /* of the climb, over which it turns to hang head down */
#define HIGHEST_ARCH 4.5f
#define SLUMP_SPEED 12.0f
#define SLUMP_SHARE 0.1f /* of the way to lying level, each tick */

sw_transform *spider_place_of(const spider_body *self)
{
    return sw_world_transform(self->field->battle->world, self->entity);
}

sw_vec3 spider_point(const spider_body *self, float ahead)
{
    const sw_transform *place = spider_place_of(self);
    return glms_vec3_add(place->position,
                         glms_quat_rotatev(place->rotation, sw_v3(0, SPIDER_MIDDLE, ahead)));
}

/* Returns the height of the tallest thing that it walks over at a point, keeping `gap` from the
 * ceiling that it is under. On the chasers' ground, what is overhead is a roof and no step. */
static float highest_tread(const spider_body *self, sw_vec3 point, float gap)
{
    const sw_swarm *ground = self->field->ground;
    sw_vec3 feet = spider_place_of(self)->position;
    sw_vec3 beside = sw_v3(point.x, feet.y, point.z);
    float step = gap == 0 && sw_swarm_is_free(ground, beside) ? LOW_STEP : HIGHEST_STEP;
    float wanted = fmaxf(sw_swarm_ground(ground, beside) + step - feet.y, LOW_STEP);
    return feet.y + fmaxf(field_headroom(self->field, feet, wanted + gap) - gap, gap) - SKIN;
}

sw_vec3 spider_surface(const spider_body *self, sw_vec3 point)
{
    sw_vec3 above = sw_v3(point.x, highest_tread(self, point, 0), point.z);
    point.y = sw_swarm_ground(self->field->ground, point);
    field_floor(self->field, above, &point);
    return point;
}

/* Returns `step` bent round trunks and along whatever is too tall to walk over. */
static sw_vec3 avoid(const spider_body *self, sw_vec3 position, sw_vec3 step)
{
    for (int i = 0; i < self->field->trees.count; i++) {
        const field_tree *tree = &self->field->trees.items[i];
        sw_vec3 offset = sw_vec3_flat(glms_vec3_sub(glms_vec3_add(position, step), tree->foot));
        float overlap = tree->radius + TRUNK_CLEARANCE - glms_vec3_norm(offset);
        step = sw_vec3_along(step, glms_vec3_normalize(offset),
                             glm_clamp(overlap, 0, glms_vec3_norm(step)));
    }
    position.y = highest_tread(self, position, GIRTH);
    sw_cast ahead = {position, glms_vec3_add(position, step), GIRTH, SW_LAYERS_SOLID};
    sw_cast_hit wall;
    if (sw_physics_cast(self->field->battle->physics, &ahead, &wall)) {
        sw_vec3 normal = glms_vec3_normalize(sw_vec3_flat(wall.normal));
        step = sw_vec3_along(step, normal, -fminf(glms_vec3_dot(step, normal), 0));
    }
    return step;
}

void spider_walk(spider_body *self, sw_vec3 goal, float speed)
{
    if (self->climbed > 0) {
        return;
    }
    sw_transform *place = spider_place_of(self);
    float bearing = sw_vec3_yaw(glms_vec3_sub(goal, place->position));
    self->yaw = sw_angle_wrap(sw_angle_approach(self->yaw, bearing, TURN_RATE * SW_TICK));
    speed *= fmaxf(cosf(bearing - self->yaw), 0);
    speed *= sw_combatant_pace(sw_combatant_of(self->field->battle, self->entity));

    sw_vec3 step = avoid(self, place->position,
                         glms_vec3_scale(sw_vec3_forward(self->yaw, 0), speed * SW_TICK));
    self->velocity = glms_vec3_scale(step, SW_TICK_RATE);
    place->position = glms_vec3_add(place->position, step);
    place->position.y = sw_float_approach(
        place->position.y, spider_surface(self, place->position).y, RISE_RATE * SW_TICK);
    place->rotation = sw_quat_facing(self->yaw, 0);
}

bool spider_climb(spider_body *self, float speed)
{
    const field_tree *tree = &self->tree;
    sw_transform *place = spider_place_of(self);
    self->climbed += speed * SW_TICK;
    float ascent = fmaxf(tree->height - HEADROOM - MOUNT_HEIGHT, 0);
    float tipped = glm_smoothstep(0, SPIDER_MOUNT_LENGTH, self->climbed);
    float height = MOUNT_HEIGHT + glm_clamp(self->climbed - SPIDER_MOUNT_LENGTH, 0, ascent);
    float turned = glm_smoothstep(0, TURN_LENGTH, self->climbed - SPIDER_MOUNT_LENGTH - ascent);

    sw_vec3 outward =
        sw_vec3_forward(sw_vec3_yaw(glms_vec3_sub(self->takeoff.position, tree->foot)), 0);
    sw_vec3 on_trunk = sw_vec3_raise(sw_vec3_along(tree->foot, outward, tree->radius), height);
    sw_quat clinging =
        glms_quat_mul(sw_quat_look(sw_v3(0, 1, 0), outward), sw_quat_facing(turned * SW_PI, 0));
    sw_vec3 position = glms_vec3_lerp(self->takeoff.position, on_trunk, tipped);
    self->velocity = glms_vec3_scale(glms_vec3_sub(position, place->position), SW_TICK_RATE);
    *place = (sw_transform){position, glms_quat_nlerp(self->takeoff.rotation, clinging, tipped)};
    return turned == 1;
}

void spider_take_off(spider_body *self, sw_vec3 landing, sw_vec3 facing)
{
    self->takeoff = *spider_place_of(self);
    self->landing = landing;
    self->yaw = sw_vec3_yaw(glms_vec3_sub(facing, self->takeoff.position));
    self->climbed = 0;
    self->arch = HIGHEST_ARCH;
    for (int i = 0; i <= 2; i++) {
        sw_vec3 under = glms_vec3_lerp(self->takeoff.position, landing, (float)i / 2);
        float room = field_headroom(self->field, under, self->arch + SPIDER_TOP);
        self->arch = fmaxf(room - SPIDER_TOP, 0);
    }
}

void spider_leap(spider_body *self, float share)
{
    sw_transform *place = spider_place_of(self);
    place->position = glms_vec3_lerp(self->takeoff.position, self->landing, share);
    place->position.y = glm_lerp(self->takeoff.position.y, self->landing.y, share * share) +
                        4 * self->arch * share * (1 - share);
    place->rotation =
        glms_quat_nlerp(self->takeoff.rotation, sw_quat_facing(self->yaw, 0), fminf(2 * share, 1));
}

void spider_slump(spider_body *self)
{
    sw_transform *place = spider_place_of(self);
    float ground = spider_surface(self, place->position).y;
    place->position.y = sw_float_approach(place->position.y, ground, SLUMP_SPEED * SW_TICK);
    place->rotation = glms_quat_nlerp(place->rotation, sw_quat_facing(self->yaw, 0), SLUMP_SHARE);
}
