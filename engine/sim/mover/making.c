/* Making and finding movers, and what of them is state. */
#include "sim/battle/private.h"

#include "core/text.h"
#include "sim/physics/world.h"

#define DOOR_REACH 2.0f
#define LIFT_REACH 4.0f
#define LIGHTEST 0.01f

#define SANE(member) SW_WITHIN(member, 0, 1e9)

SW_DESCRIBE(sw_mover_desc, model, object, place, box, travel, turn, clip, SANE(seconds), SANE(mass),
            SW_WITHIN(when, SW_WHEN_TOLD, SW_WHEN_CARRIED), teams, reach, zone, wait, event,
            SW_SHOWN(sound), carrier);
SW_DESCRIBE(sw_mover, SW_PART(desc, sw_mover_desc), entity, open, SW_WITHIN(share, 0, 1), ridden,
            idle, SW_COUNTED(boxes, box_count), box_count, SW_WITHIN(stops, 1, 64), recent);
SW_DESCRIBE(sw_taken, name, entity);
SW_DESCRIBE(sw_nav_gate, center, half_size, yaw);
SW_DESCRIBE(sw_obstacle, SW_PART(box, sw_nav_gate), present);

sw_store *sw_movers_create_store(sw_world *world)
{
    return SW_STORE(world, sw_mover);
}

static sw_mover_desc complete(sw_mover_desc desc, const sw_model *model)
{
    const sw_model_clip *clip = sw_model_find_clip(model, desc.clip);
    desc.model = model->name;
    desc.place.rotation = sw_quat_or_identity(desc.place.rotation);
    desc.seconds = fmaxf(sw_float_or(desc.seconds, clip ? clip->seconds : 1), SW_TICK);
    desc.mass = fmaxf(desc.mass, 0);
    desc.teams = desc.teams ? desc.teams : UINT32_MAX;
    desc.reach = sw_float_or(desc.reach, desc.when == SW_WHEN_RIDDEN ? LIFT_REACH : DOOR_REACH);
    desc.wait = sw_float_or(desc.wait, 1);
    return desc;
}

static void embody(sw_battle *battle, sw_mover *mover, const sw_solid *solid)
{
    float mass = mover->desc.mass;
    sw_body_desc desc = {mass > 0 ? SW_BODY_DYNAMIC : SW_BODY_KINEMATIC, solid->shape,
                         .mass = fmaxf(mass, LIGHTEST), .layer = solid->layer};
    sw_body_record *body =
        sw_physics_find(battle->physics, sw_battle_embody(battle, mover->entity, &desc));
    if (!body) {
        return;
    }
    body->loose = true;
    bool few = solid->box_count <= SW_MOVER_BOXES;
    mover->box_count = few ? solid->box_count : 1;
    for (int i = 0; i < mover->box_count; i++) {
        mover->boxes[i] = few ? solid->boxes[i] : sw_aabb_around(solid->boxes, solid->box_count);
    }
}

/* Puts a mover where its descriptor and its share of the way say, and makes it solid. */
static void set_up(sw_battle *battle, sw_mover *mover, const sw_model *model,
                   const sw_model_entity *object)
{
    sw_mover_desc desc = mover->desc;
    /* A clip may begin elsewhere than the editor showed the object. */
    mover->recent = sw_mover_pose(battle, mover, mover->share, NULL);
    *sw_world_transform(battle->world, mover->entity) = mover->recent;

    sw_arena *scratch = sw_arena_create(NULL);
    sw_vec3 middle = glms_vec3_center(desc.box.min, desc.box.max);
    sw_solid solid = {{.center = middle, .half_size = glms_vec3_sub(desc.box.max, middle)},
                      SW_LAYER_LEVEL,
                      &desc.box,
                      1};
    if (glms_vec3_eqv(desc.box.min, desc.box.max)) {
        solid = sw_solid_of(scratch, model, object);
    }
    embody(battle, mover, &solid);
    sw_arena_destroy(scratch);
    mover->stops = sw_mover_count_stops(battle, mover);
}

static sw_mover *create(sw_battle *battle, const sw_mover_desc *given)
{
    const sw_model *model = given->model
                                ? sw_content_model(sw_sim_content(battle->sim), given->model, NULL)
                                : battle->level;
    const sw_model_entity *object = model ? sw_model_find_entity(model, given->object) : NULL;
    if (!model || (given->object && !object)) {
        return NULL;
    }
    sw_mover_desc desc = complete(*given, model);
    sw_actor look = {.model = desc.model, .object = desc.object, .flags = SW_ACTOR_SOLID};
    sw_entity entity = sw_battle_spawn(battle, desc.place, &look);
    if (!entity.id) {
        return NULL;
    }
    sw_mover *mover = sw_store_add(battle->movers, entity);
    *mover = (sw_mover){desc, entity};
    set_up(battle, mover, model, object);
    return mover;
}

sw_mover *sw_mover_add(sw_battle *battle, const sw_mover_desc *desc)
{
    sw_mover *mover = create(battle, desc);
    sw_movers_block(battle, false);
    return mover;
}

const char *sw_mover_nearest_key(const char *name)
{
    static const char *const keys[] = {"travel", "angle", "axis", "clip", "mass",  "seconds",
                                       "when",   "reach", "zone", "wait", "sound", "event"};
    const char *nearest = sw_names_nearest(name, keys, SW_COUNT(keys), sizeof *keys);
    return sw_names_alike(name, nearest) ? nearest : NULL;
}

/* The cooker makes these of the properties that people write. A merely loose object has none. */
static sw_mover_desc read_desc(const sw_model_entity *object)
{
    sw_properties all = object->properties;
    float when = glm_clamp(sw_properties_number(all, "mover.when", 0), 0, SW_WHEN_CARRIED);
    return (sw_mover_desc){
        .object = object->name,
        .place = {object->position, object->rotation},
        .travel = sw_properties_vector(all, "mover.travel", glms_vec3_zero()),
        .turn = sw_properties_vector(all, "mover.turn", glms_vec3_zero()),
        .clip = sw_properties_text(all, "mover.clip", NULL),
        .seconds = sw_properties_number(all, "mover.seconds", 0),
        .mass = sw_properties_number(all, "mover.mass", 0),
        .when = (sw_mover_when)(int)when,
        .reach = sw_properties_number(all, "mover.reach", 0),
        .zone = sw_properties_text(all, "mover.zone", NULL),
        .wait = sw_properties_number(all, "mover.wait", 0),
        .event = sw_properties_text(all, "mover.event", NULL),
        .sound = sw_properties_text(all, "mover.sound", NULL),
    };
}

/* Returns the mover of a level's object, which is made if there has been none. */
static sw_mover *take(sw_battle *battle, const sw_model_entity *object)
{
    sw_movers *all = &battle->own->movers;
    int index = sw_names_find(object->name, all->taken, all->taken_count, sizeof *all->taken);
    if (index >= 0) {
        sw_entity entity = all->taken[index].entity;
        return sw_world_alive(battle->world, entity) ? sw_store_get(battle->movers, entity) : NULL;
    }
    if (all->taken_count == SW_MAX_MOVERS) {
        return NULL;
    }
    sw_taken *taken = &all->taken[all->taken_count++];
    *taken = (sw_taken){object->name};
    sw_mover_desc desc = read_desc(object);
    const sw_model_entity *above = sw_model_find_entity(
        battle->level, sw_properties_text(object->properties, "mover.carrier", NULL));
    sw_mover *carrier = above && desc.mass == 0 ? take(battle, above) : NULL;
    desc.carrier = carrier ? carrier->entity : (sw_entity){0};
    sw_mover *mover = create(battle, &desc);
    taken->entity = mover ? mover->entity : (sw_entity){0};
    /* One that only holds animated parts takes as long as the slowest of them. */
    if (mover && carrier && desc.when == SW_WHEN_CARRIED &&
        !sw_properties_text(above->properties, "seconds", NULL)) {
        carrier->desc.seconds = fmaxf(carrier->desc.seconds, mover->desc.seconds);
    }
    return mover;
}

sw_mover *sw_mover_find(sw_battle *battle, const char *name)
{
    const sw_model_entity *object =
        battle->level ? sw_model_find_entity(battle->level, name) : NULL;
    if (!object || sw_properties_number(object->properties, "loose", 0) != 1) {
        return NULL;
    }
    int known = battle->own->movers.taken_count;
    sw_mover *mover = take(battle, object);
    if (battle->own->movers.taken_count > known) {
        sw_movers_block(battle, false);
    }
    return mover;
}

/* Makes the movers that the level has and the battle lacks. */
static void take_all(sw_battle *battle)
{
    const sw_model *level = battle->level;
    for (int i = 0; i < level->entity_count; i++) {
        const sw_model_entity *object = &level->entities[i];
        if (sw_properties_text(object->properties, "mover.when", NULL) && !take(battle, object)) {
            sw_error_warn("%s: \"%s\" neither moves nor is solid: a level may have %d that move",
                          level->label, object->name, SW_MAX_MOVERS);
        }
    }
    sw_movers_block(battle, true);
    int boxes = 0;
    SW_EACH (const sw_mover, mover, battle->movers) {
        boxes += mover->stops * mover->box_count;
    }
    if (boxes > SW_MAX_OBSTACLES) {
        sw_error_warn(
            "%s: paths go through some movers: their stops have %d boxes; the limit is %d",
            level->label, boxes, SW_MAX_OBSTACLES);
    }
}

void sw_movers_enter(sw_battle *battle)
{
    battle->own->movers.taken_count = 0;
    take_all(battle);
}

/* Makes a loaded mover what the changed level says, and keeps what the rules have made of it. */
static void follow_level(sw_battle *battle, sw_taken *taken)
{
    sw_mover *mover = sw_store_get(battle->movers, taken->entity);
    const sw_model_entity *object = sw_model_find_entity(battle->level, taken->name);
    if (!object || sw_properties_number(object->properties, "loose", 0) != 1) {
        sw_world_despawn(battle->world, taken->entity);
        taken->name = "";
    } else if (mover) {
        sw_mover_desc old = mover->desc;
        mover->desc = complete(read_desc(object), battle->level);
        mover->desc.when = old.when == SW_WHEN_TOLD ? old.when : mover->desc.when;
        mover->desc.teams = old.teams;
        mover->desc.carrier = old.carrier;
        set_up(battle, mover, battle->level, object);
    }
}

void sw_movers_snapshot(const sw_battle *battle, sw_snapshot *out)
{
    const sw_movers *all = &battle->own->movers;
    for (const sw_taken *at = all->taken; battle->level && at < all->taken + all->taken_count;
         at++) {
        if (*at->name && !sw_world_alive(battle->world, at->entity)) {
            sw_actor gone = {sw_actor_id(at->entity.id, "gone", 0), battle->level->name,
                             .object = at->name, .transparency = 1};
            sw_snapshot_add_actor(out, &gone);
        }
    }
}

void sw_movers_visit(sw_visit *visit, sw_battle *battle)
{
    sw_movers *all = &battle->own->movers;
    sw_visit_part(visit, "movers");
    sw_visit_array(visit, "taken", &sw_taken_description, all->taken, &all->taken_count,
                   SW_MAX_MOVERS);
    /* They may be a tick behind the movers. */
    sw_visit_array(visit, "obstacles", &sw_obstacle_description, all->obstacles.items,
                   &all->obstacles.count, SW_MAX_OBSTACLES);
    SW_VISIT(visit, "restless", all->obstacles.restless);
    SW_VISIT(visit, "layout", all->layout);
    if (visit->purpose != SW_LOADING || visit->failed) {
        return;
    }
    for (int i = 0; i < all->taken_count; i++) {
        all->taken[i].name = all->taken[i].name ? all->taken[i].name : "";
        if (visit->other_level) {
            follow_level(battle, &all->taken[i]);
        }
    }
    if (visit->other_level) {
        sw_world_flush(battle->world);
        take_all(battle);
    }
    if (battle->nav) {
        sw_nav_set_obstacles(battle->nav, &all->obstacles);
    }
}
