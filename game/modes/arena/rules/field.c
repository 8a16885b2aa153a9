#include "modes/arena/rules/field.h"

enum {
    FEWEST_OBSTACLES = 40,
    START_RINGS = 24,
    MOST_STOREYS = 24
};

#define CHASER_RADIUS 0.45f
#define THROWING_PUSH 7.0f
#define PLAIN_AREA_EACH 5.0f /* square metres a chaser */
#define OBSTACLE_RADIUS 1.8f
#define OBSTACLE_HEIGHT 4.0f
#define OBSTACLE_AREA_EACH 900.0f
#define CLEARING 10.0f /* round the start, with no obstacles */
#define FENCE_HEIGHT 60.0f
#define WIDEST_LEVEL 1000.0f /* of a larger one, this much round the start is played on */
#define DEEPEST_FALL 8.0f
#define KNEE_HEIGHT 0.6f /* what is lower than this is no ceiling */

static void add_box(arena_field *self, sw_vec3 center, sw_vec3 half_size, uint32_t layer)
{
    sw_body_desc box = {.shape.half_size = half_size, .transform.position = center, .layer = layer};
    sw_physics_add(self->battle->physics, &box);
}

/* Closes the field on all four sides, whether or not its level does, and makes its horde. */
static bool enclose(arena_field *self, sw_error *error)
{
    const enemies_file *enemies = self->tuning->enemies;
    sw_vec3 middle = glms_vec3_center(self->bounds.min, self->bounds.max);
    sw_vec3 half = glms_vec3_sub(self->bounds.max, middle);
    for (int side = 0; side < 4; side++) {
        int axis = side < 2 ? 0 : 2;
        sw_vec3 center = middle;
        sw_vec3 size = glms_vec3_add(half, sw_v3(FENCE_THICKNESS, FENCE_HEIGHT, FENCE_THICKNESS));
        size.raw[axis] = FENCE_THICKNESS / 2;
        center.raw[axis] += (side % 2 ? 1.0f : -1.0f) * (half.raw[axis] + FENCE_THICKNESS / 2);
        add_box(self, center, size, SW_LAYER_FENCE);
    }
    sw_horde_desc desc = {.team = TEAM_MACHINES,
                          .capacity = self->tuning->horde + SW_MAX_THROWN,
                          .kinds = enemies->chasers.items,
                          .kind_count = enemies->chasers.count,
                          .radius = CHASER_RADIUS,
                          .throwing_push = THROWING_PUSH,
                          .crash_damage = enemies->crash_damage,
                          .bounds = self->bounds};
    self->chasers = sw_horde_create(sw_sim_arena(self->battle->sim), self->battle, &desc, error);
    self->ground = self->chasers ? sw_horde_swarm(self->chasers) : NULL;
    return self->chasers != NULL;
}

static sw_transform add_obstacle(arena_field *self, float half)
{
    sw_random *random = self->battle->random;
    sw_vec3 at = {0};
    while (glms_vec3_norm(at) < CLEARING) {
        at.x = sw_random_range(random, CLEARING - half, half - CLEARING);
        at.z = sw_random_range(random, CLEARING - half, half - CLEARING);
    }
    sw_shape post = {SW_SHAPE_CAPSULE, .radius = OBSTACLE_RADIUS, .height = 2 * OBSTACLE_HEIGHT};
    sw_physics_add(self->battle->physics, &(sw_body_desc){.shape = post, .transform.position = at});
    sw_swarm_block_circle(self->ground, at, OBSTACLE_RADIUS);
    return (sw_transform){at, sw_quat_facing(sw_random_range(random, 0, SW_TAU), 0)};
}

static bool build_plain(arena_field *self, sw_error *error)
{
    float width = fmaxf(sqrtf((float)self->tuning->horde * PLAIN_AREA_EACH), SMALLEST_PLAIN);
    float half = ceilf(width / PLAIN_TILE) * PLAIN_TILE / 2;
    self->bounds = (sw_aabb){sw_v3(-half, 0, -half), sw_v3(half, OBSTACLE_HEIGHT, half)};
    if (!enclose(self, error)) {
        return false;
    }
    add_box(self, sw_v3(0, -FENCE_THICKNESS, 0),
            sw_v3(half + PLAIN_TILE, FENCE_THICKNESS, half + PLAIN_TILE), SW_LAYER_LEVEL);
    int count = sw_int_max(FEWEST_OBSTACLES, (int)(4 * half * half / OBSTACLE_AREA_EACH));
    self->obstacles.items = SW_ARRAY(sw_sim_arena(self->battle->sim), sw_transform, count);
    while (self->obstacles.count < count) {
        self->obstacles.items[self->obstacles.count++] = add_obstacle(self, half);
    }
    return true;
}

/* Finds the lowest floor at a place that has room for a player: in a building, not its roof. */
static bool find_storey(const arena_field *self, sw_vec3 place, sw_vec3 *floor)
{
    const sw_physics *physics = self->battle->physics;
    const float flat = 0.7f;
    const float gap = 0.05f;
    bool found = false;
    sw_cast down = {sw_v3(place.x, self->bounds.max.y + 1, place.z),
                    sw_v3(place.x, self->bounds.min.y - 1, place.z)};
    sw_cast_hit hit;
    for (int storey = 0; storey < MOST_STOREYS && sw_physics_cast(physics, &down, &hit); storey++) {
        sw_vec3 feet = sw_vec3_raise(hit.point, gap);
        bool cramped = found && floor->y - hit.point.y < 2 * SW_CHASER_HEIGHT &&
                       sw_physics_sees(physics, feet, sw_vec3_raise(*floor, -gap));
        if (hit.normal.y > flat && !cramped && sw_motor_fits(&(sw_motor){0}, physics, feet)) {
            *floor = hit.point;
            found = true;
        }
        down.from.y = hit.point.y - gap;
    }
    return found;
}

/* With no player_start, spirals out from the middle to the first place with a floor. */
static bool find_start(arena_field *self)
{
    const float golden_angle = 2.39996f;
    const sw_model_entity *marked = sw_model_next_entity(self->battle->level, "player_start", NULL);
    if (marked) {
        self->start_yaw = marked->yaw;
        if (field_floor(self, sw_vec3_raise(marked->position, 1), &self->start)) {
            return true;
        }
        sw_error_warn("%s: there is no floor under \"%s\"; starting elsewhere",
                      self->battle->level->label, marked->name);
    }
    sw_vec3 middle = glms_vec3_center(self->bounds.min, self->bounds.max);
    float reach = sw_vec3_ground_distance(self->bounds.min, middle);
    for (int i = 0; i < START_RINGS * START_RINGS; i++) {
        sw_vec3 place = sw_vec3_along(middle, sw_vec3_forward((float)i * golden_angle, 0),
                                      reach * sqrtf((float)i) / START_RINGS);
        if (find_storey(self, place, &self->start)) {
            return true;
        }
    }
    return false;
}

static bool survey_level(arena_field *self, sw_error *error)
{
    const sw_model *level = self->battle->level;
    sw_aabb *bounds = &self->bounds;
    *bounds = sw_physics_bounds(self->battle->physics, SW_LAYER_LEVEL);
    if (!find_start(self)) {
        return sw_error_set(error,
                            "%s: found no floor to stand on; add a solid mesh, or an object whose "
                            "`type` is player_start above one",
                            level->label);
    }
    bounds->min = glms_vec3_maxv(bounds->min, glms_vec3_subs(self->start, WIDEST_LEVEL / 2));
    bounds->max = glms_vec3_minv(bounds->max, glms_vec3_adds(self->start, WIDEST_LEVEL / 2));
    if (!enclose(self, error)) {
        return sw_error_prefix(error, "%s", level->label);
    }
    sw_swarm_survey(self->ground, self->battle->physics, self->start);
    self->trees.items = SW_ARRAY(sw_sim_arena(self->battle->sim), field_tree, level->entity_count);
    SW_EACH_OF_TYPE (at, level, "tree") {
        self->trees.items[self->trees.count++] = (field_tree){
            .foot = at->position,
            .radius = glm_clamp(sw_properties_number(at->properties, "radius", 0.5f), 0.1f, 10),
            .height = glm_clamp(sw_properties_number(at->properties, "height", 9), 4, 30),
        };
    }
    return true;
}

bool field_create(arena_field *self, sw_battle *battle, const arena_tuning *tuning, sw_error *error)
{
    *self = (arena_field){battle, tuning};
    return battle->level ? survey_level(self, error) : build_plain(self, error);
}

float field_headroom(const arena_field *self, sw_vec3 place, float most)
{
    sw_cast up = {sw_vec3_raise(place, KNEE_HEIGHT), sw_vec3_raise(place, most)};
    sw_cast_hit ceiling;
    return most > KNEE_HEIGHT && sw_physics_cast(self->battle->physics, &up, &ceiling)
               ? ceiling.point.y - place.y
               : most;
}

bool field_floor(const arena_field *self, sw_vec3 above, sw_vec3 *floor)
{
    sw_cast down = {above, sw_v3(above.x, self->bounds.min.y - 1, above.z)};
    sw_cast_hit hit;
    bool found = sw_physics_cast(self->battle->physics, &down, &hit);
    *floor = found ? hit.point : *floor;
    return found;
}

bool field_is_outside(const arena_field *self, sw_vec3 point)
{
    sw_aabb bounds = self->bounds;
    return point.x < bounds.min.x || point.x > bounds.max.x || point.z < bounds.min.z ||
           point.z > bounds.max.z || point.y < bounds.min.y - DEEPEST_FALL;
}
