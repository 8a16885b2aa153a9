#include "modes/arena/rules/game.h"

enum {
    PLACE_TRIES = 12,
    SPARE_MEMBERS = MOST_FLIGHTS
};

#define PLAIN_AREA_EACH 5.0f /* square metres a chaser */
#define SMALLEST_PLAIN 120.0f
#define TILE_SIZE 40.0f
#define WALL_LENGTH 20.0f
#define PROP_RADIUS 1.8f
#define PROP_HEIGHT 4.0f
#define PROP_AREA_EACH 900.0f
#define FEWEST_PROPS 40
#define CLEARING 10.0f /* round the start, with no props */
#define FENCE_HEIGHT 60.0f
#define FENCE_THICKNESS 4.0f
#define WIDEST_LEVEL 1000.0f /* of a larger one, this much round the start is played on */
#define DEEPEST_FALL 8.0f
#define KNEE_HEIGHT 0.6f /* what is lower than this is no ceiling */
#define START_RINGS 24

static void add_box(arena_game *game, sw_vec3 center, sw_vec3 half_size, uint32_t layer)
{
    sw_physics_add(game->fight.physics, &(sw_body_desc){.shape = {.half_size = half_size},
                                                        .transform.position = center,
                                                        .layer = layer});
}

/* Closes the field on all four sides, whether or not its level does. */
static void add_fences(arena_game *game)
{
    sw_aabb bounds = game->field.bounds;
    sw_vec3 middle = glms_vec3_center(bounds.min, bounds.max);
    sw_vec3 half = glms_vec3_sub(bounds.max, middle);
    for (int side = 0; side < 4; side++) {
        int axis = side < 2 ? 0 : 2;
        sw_vec3 center = middle;
        sw_vec3 size =
            sw_v3(half.x + FENCE_THICKNESS, half.y + FENCE_HEIGHT, half.z + FENCE_THICKNESS);
        size.raw[axis] = FENCE_THICKNESS / 2;
        center.raw[axis] += (side % 2 ? 1.0f : -1.0f) * (half.raw[axis] + FENCE_THICKNESS / 2);
        add_box(game, center, size, SW_LAYER_FENCE);
    }
}

static bool create_swarm(arena_game *game, sw_error *error)
{
    arena_field *field = &game->field;
    field->swarm = sw_swarm_create(sw_sim_arena(game->fight.sim),
                                   &(sw_swarm_desc){
                                       .capacity = game->horde + SPARE_MEMBERS,
                                       .bounds = field->bounds,
                                       .radius = CHASER_RADIUS,
                                       .height = CHASER_HEIGHT,
                                   },
                                   error);
    if (field->swarm) {
        sw_targets_add_swarm(game->fight.targets, field->swarm, TEAM_MACHINES);
        add_fences(game);
    }
    return field->swarm != NULL;
}

static void add_prop(arena_field *field, const char *model, sw_vec3 position, float yaw)
{
    field->props.items[field->props.count++] = (field_prop){model, position, yaw};
}

static void add_obstacle(arena_game *game, float half)
{
    static const char *const models[] = {"models/field_rock", "models/field_pine",
                                         "models/field_wreck", "models/field_pine",
                                         "models/field_mast"};
    sw_random *random = game->fight.random;
    sw_vec3 at = {0};
    while (glms_vec3_norm(at) < CLEARING) {
        at.x = sw_random_range(random, CLEARING - half, half - CLEARING);
        at.z = sw_random_range(random, CLEARING - half, half - CLEARING);
    }
    add_prop(&game->field, models[game->field.props.count % SW_COUNT(models)], at,
             sw_random_range(random, 0, SW_TAU));
    sw_swarm_block_circle(game->field.swarm, at, PROP_RADIUS);
    sw_physics_add(
        game->fight.physics,
        &(sw_body_desc){
            .shape = {.type = SW_SHAPE_CAPSULE, .radius = PROP_RADIUS, .height = 2 * PROP_HEIGHT},
            .transform.position = at,
        });
}

static bool build_plain(arena_game *game, sw_error *error)
{
    arena_field *field = &game->field;
    int tiles =
        (int)ceilf(fmaxf(sqrtf((float)game->horde * PLAIN_AREA_EACH), SMALLEST_PLAIN) / TILE_SIZE);
    float half = (float)tiles * TILE_SIZE / 2;
    field->bounds = (sw_aabb){sw_v3(-half, 0, -half), sw_v3(half, PROP_HEIGHT, half)};
    if (!create_swarm(game, error)) {
        return false;
    }
    add_box(game, sw_v3(0, -FENCE_THICKNESS, 0),
            sw_v3(half + TILE_SIZE, FENCE_THICKNESS, half + TILE_SIZE), SW_LAYER_LEVEL);

    int walls = (int)(2 * half / WALL_LENGTH);
    int obstacles = sw_int_max(FEWEST_PROPS, (int)(4 * half * half / PROP_AREA_EACH));
    field->props.items = SW_ARRAY(sw_sim_arena(game->fight.sim), field_prop,
                                  (tiles + 2) * (tiles + 2) + 4 * walls + obstacles);
    for (int row = -1; row <= tiles; row++) {
        for (int column = -1; column <= tiles; column++) {
            add_prop(field, "models/field_ground",
                     sw_v3(((float)column + 0.5f) * TILE_SIZE - half, 0,
                           ((float)row + 0.5f) * TILE_SIZE - half),
                     0);
        }
    }
    for (int i = 0; i < 4 * walls; i++) {
        int place = i / 4;
        float yaw = (float)(i % 4) * SW_PI / 2;
        sw_vec3 at = glms_vec3_scale(sw_vec3_forward(yaw, 0), -half - FENCE_THICKNESS / 2);
        add_prop(field, "models/field_wall",
                 sw_vec3_along(at, sw_vec3_right(yaw), ((float)place + 0.5f) * WALL_LENGTH - half),
                 yaw);
    }
    for (int i = 0; i < obstacles; i++) {
        add_obstacle(game, half);
    }
    return true;
}

/* Finds the lowest floor at a place that has room for the player: in a building, not its roof. */
static bool find_floor(const arena_game *game, sw_vec3 place, sw_aabb bounds, sw_vec3 *floor)
{
    const sw_physics *physics = game->fight.physics;
    const float flat = 0.7f;
    const float gap = 0.05f;
    bool found = false;
    sw_cast down = {.from = sw_v3(place.x, bounds.max.y + 1, place.z),
                    .to = sw_v3(place.x, bounds.min.y - 1, place.z)};
    sw_cast_hit hit;
    for (int storey = 0; storey < START_RINGS && sw_physics_cast(physics, &down, &hit); storey++) {
        bool roofed =
            found &&
            sw_physics_sees(physics, sw_vec3_raise(hit.point, gap), sw_vec3_raise(*floor, -gap)) &&
            floor->y - hit.point.y < 2 * CHASER_HEIGHT;
        if (hit.normal.y > flat && !roofed &&
            sw_motor_fits(&(sw_motor){0}, physics, sw_vec3_raise(hit.point, gap))) {
            *floor = hit.point;
            found = true;
        }
        down.from.y = hit.point.y - gap;
    }
    return found;
}

/* With no player_start, spirals out from the middle to the first place with a floor. */
static bool find_start(arena_game *game, sw_aabb bounds)
{
    const sw_model_entity *marked = sw_model_next_entity(game->fight.level, "player_start", NULL);
    if (marked) {
        sw_cast_hit ground;
        sw_cast down = {.from = sw_vec3_raise(marked->position, 1),
                        .to = sw_v3(marked->position.x, bounds.min.y - 1, marked->position.z)};
        game->field.start_yaw = marked->yaw;
        if (sw_physics_cast(game->fight.physics, &down, &ground)) {
            game->field.start = ground.point;
            return true;
        }
        sw_error_warn("%s: there is no floor under \"%s\"; starting elsewhere",
                      game->fight.level->label, marked->name);
    }
    sw_vec3 middle = glms_vec3_center(bounds.min, bounds.max);
    float reach = sw_vec3_ground_distance(bounds.min, middle);
    for (int i = 0; i < START_RINGS * START_RINGS; i++) {
        const float golden_angle = 2.39996f;
        sw_vec3 place = sw_vec3_along(middle, sw_vec3_forward((float)i * golden_angle, 0),
                                      reach * sqrtf((float)i) / START_RINGS);
        if (find_floor(game, place, bounds, &game->field.start)) {
            return true;
        }
    }
    return false;
}

static void read_entities(arena_game *game)
{
    arena_field *field = &game->field;
    const sw_model *level = game->fight.level;
    sw_arena *arena = sw_sim_arena(game->fight.sim);
    field->gates.items = SW_ARRAY(arena, sw_vec3, level->entity_count);
    field->caches.items = SW_ARRAY(arena, sw_vec3, level->entity_count);
    field->trees.items = SW_ARRAY(arena, field_tree, level->entity_count);
    SW_EACH_OF_TYPE (at, level, "enemy_spawn") {
        field->gates.items[field->gates.count++] = at->position;
    }
    SW_EACH_OF_TYPE (at, level, "pickup_spawn") {
        field->caches.items[field->caches.count++] = at->position;
    }
    SW_EACH_OF_TYPE (at, level, "tree") {
        field->trees.items[field->trees.count++] = (field_tree){
            .foot = at->position,
            .radius = glm_clamp(sw_properties_number(at->properties, "radius", 0.5f), 0.1f, 10),
            .height = glm_clamp(sw_properties_number(at->properties, "height", 9), 4, 30),
        };
    }
}

static bool survey_level(arena_game *game, sw_error *error)
{
    arena_field *field = &game->field;
    sw_aabb solid = sw_physics_bounds(game->fight.physics, SW_LAYER_LEVEL);
    if (!find_start(game, solid)) {
        return sw_error_set(error,
                            "%s: found no floor to stand on; add a solid mesh, or an object whose "
                            "`type` is player_start above one",
                            game->fight.level->label);
    }
    field->bounds.min = glms_vec3_maxv(solid.min, glms_vec3_subs(field->start, WIDEST_LEVEL / 2));
    field->bounds.max = glms_vec3_minv(solid.max, glms_vec3_adds(field->start, WIDEST_LEVEL / 2));
    if (!create_swarm(game, error)) {
        return sw_error_prefix(error, "%s", game->fight.level->label);
    }
    sw_swarm_survey(field->swarm, game->fight.physics, field->start);
    read_entities(game);
    return true;
}

bool field_create(arena_game *game, sw_error *error)
{
    return game->fight.level ? survey_level(game, error) : build_plain(game, error);
}

sw_vec3 field_random_place(arena_game *game, sw_vec3 around, float nearest, float farthest)
{
    const sw_swarm *swarm = game->field.swarm;
    sw_vec3 place = around;
    for (int i = 0; i < PLACE_TRIES; i++) {
        place = glms_vec3_add(around, sw_random_ring(game->fight.random, nearest, farthest));
        if (sw_swarm_is_reachable(swarm, place)) {
            break;
        }
    }
    return sw_swarm_nearest_free(swarm, place);
}

float field_headroom(const arena_game *game, sw_vec3 place, float most)
{
    sw_cast up = {.from = sw_vec3_raise(place, KNEE_HEIGHT), .to = sw_vec3_raise(place, most)};
    sw_cast_hit ceiling;
    return most > KNEE_HEIGHT && sw_physics_cast(game->fight.physics, &up, &ceiling)
               ? ceiling.point.y - place.y
               : most;
}

bool field_is_outside(const arena_field *field, sw_vec3 point)
{
    sw_aabb bounds = field->bounds;
    return point.x < bounds.min.x || point.x > bounds.max.x || point.z < bounds.min.z ||
           point.z > bounds.max.z || point.y < bounds.min.y - DEEPEST_FALL;
}

void field_snapshot(const arena_game *game, sw_snapshot *out)
{
    const arena_field *field = &game->field;
    const char *users_level = sw_sim_setup(game->fight.sim)->level;
    out->level = game->fight.level ? users_level ? users_level : ARENA_LEVEL : NULL;
    out->look = game->fight.level ? NULL : "levels/field";
    for (int i = 0; i < field->props.count; i++) {
        const field_prop *prop = &field->props.items[i];
        sw_snapshot_add_actor(out, &(sw_actor){
                                       .id = ACTOR_SCENERY + (uint32_t)i,
                                       .model = prop->model,
                                       .position = prop->position,
                                       .rotation = sw_quat_facing(prop->yaw, 0),
                                       .flags = SW_ACTOR_SCENERY,
                                   });
    }
    if (!game->fight.level) {
        float scale = field->bounds.max.x / (SMALLEST_PLAIN / 2);
        sw_snapshot_add_actor(out, &(sw_actor){.id = ACTOR_MOUNTAINS,
                                               .model = "models/field_range",
                                               .scale = sw_v3(scale, sqrtf(scale), scale),
                                               .flags = SW_ACTOR_SCENERY});
    }
    if (!users_level) {
        sw_snapshot_add_actor(out, &(sw_actor){.id = ACTOR_WEATHER, .effect = "snowfall"});
        sw_snapshot_add_actor(out, &(sw_actor){.id = ACTOR_ICE, .effect = "ice_field"});
    }
    sw_swarm_debug(field->swarm, out);
}
