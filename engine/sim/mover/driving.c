/* What sets movers off, and how they and the characters treat each other. */
#include "sim/battle/private.h"

#include "sim/physics/pieces.h"

#define FOOTING 0.1f      /* metres within which feet stand on something */
#define DECK_MARGIN 0.43f /* a rider is this far from the edge, and so clear of a doorway */
#define BURIED 0.15f      /* whoever is this deep in a mover is not being moved by it */
#define HEAD_ON 0.7f      /* the cosine of an angle at which nobody slides along a wall */
#define LONGEST_PUSH 0.2f /* in a tick: half of a usual character's radius */
#define NO_MOVE 1e-4f
#define ABYSS 50.0f        /* metres below the level at which a crate is lost */
#define SHOVE_FORCE 900.0f /* newtons, which move 90 kg */
#define SHOVE_SPEED 2.5f
#define SHOVE_REACH 0.15f
#define ANKLE 0.3f

typedef struct nearness {
    sw_capsule capsule;
    sw_gap gap;
} nearness;

static void try_piece(void *context, const sw_piece *piece)
{
    nearness *search = context;
    sw_gap gap = sw_piece_gap(piece, search->capsule);
    search->gap = gap.distance < search->gap.distance ? gap : search->gap;
}

/* Returns the gap from a body to a capsule, as far as FOOTING. */
static sw_gap gap_to(const sw_physics *physics, const sw_body_record *body, sw_capsule capsule)
{
    nearness search = {capsule, {FOOTING}};
    sw_region region = {capsule.a, capsule.b, glms_vec3_fill(capsule.radius + FOOTING)};
    sw_vec3 center = body->motion.transform.position;
    if (glms_vec3_distance(center, sw_collide_nearest_on_segment(capsule.a, capsule.b, center)) <
        body->outer_radius + region.extent.x) {
        sw_pieces_visit_body(physics, body, &region, try_piece, &search);
    }
    return search.gap;
}

static const sw_body_record *body_of(const sw_battle *battle, const sw_mover *mover)
{
    return sw_physics_find(battle->physics, sw_physics_body_of(battle->physics, mover->entity));
}

static sw_vec3 feet_of(const sw_battle *battle, const sw_combatant *combatant)
{
    return sw_battle_position(battle, sw_store_owner(battle->combatants, combatant));
}

/* Returns whether a body that makes a move would push a capsule where it cannot go. */
static bool pinches(const sw_physics *physics, const sw_body_record *body, sw_transform move,
                    sw_capsule capsule)
{
    sw_gap next = gap_to(physics, body,
                         (sw_capsule){sw_transform_into(move, capsule.a),
                                      sw_transform_into(move, capsule.b), capsule.radius});
    float now = next.distance < 0 ? gap_to(physics, body, capsule).distance : 0;
    if (next.distance > fminf(now, 0) - NO_MOVE || now < -BURIED) {
        return false;
    }
    sw_vec3 way = glms_quat_rotatev(move.rotation, next.normal);
    sw_vec3 push = glms_vec3_scale(way, 2 * SW_GRAZE - next.distance);
    sw_pieces walls = {physics, {SW_LAYERS_SOLID, .ignore = body->handle, .only_scenery = true}};
    sw_cast_hit wall;
    return sw_pieces_sweep(&walls, capsule, push, &wall) &&
           (glms_vec3_dot(way, wall.normal) < -HEAD_ON ||
            sw_pieces_sweep(&walls, capsule, sw_slide_along(push, wall.normal), &wall));
}

static bool go_to(sw_battle *battle, const sw_mover *mover, sw_transform place)
{
    sw_transform *present = sw_world_transform(battle->world, mover->entity);
    const sw_body_record *body = body_of(battle, mover);
    if (!present || !sw_transform_is_sound(place) || sw_same_transform(present, &place)) {
        return present && sw_transform_is_sound(place);
    }
    SW_EACH (const sw_combatant, each, battle->combatants) {
        sw_vec3 feet = feet_of(battle, each);
        sw_capsule capsule = {sw_vec3_raise(feet, each->radius),
                              sw_vec3_raise(feet, fmaxf(each->height - each->radius, each->radius)),
                              each->radius};
        if (body && !each->dead &&
            pinches(battle->physics, body,
                    sw_transform_join(place, sw_transform_invert(sw_physics_origin(body))),
                    capsule)) {
            return false;
        }
    }
    *present = place;
    return true;
}

bool sw_mover_place(sw_battle *battle, sw_mover *mover, sw_transform place)
{
    place.rotation = sw_quat_or_identity(place.rotation);
    if (mover && mover->desc.mass > 0) {
        sw_physics_teleport(battle->physics, sw_physics_body_of(battle->physics, mover->entity),
                            place);
        return true;
    }
    return mover && go_to(battle, mover, place);
}

void sw_mover_open(sw_mover *mover, bool open)
{
    if (!mover) {
        return;
    }
    /* A loop is not eased. This undoes glm_smooth, so that it goes on from where it is. */
    if (mover->desc.when == SW_WHEN_LOOP && !mover->desc.clip) {
        mover->share = glm_clamp_zo(0.5f - sinf(asinf(1 - 2 * mover->share) / 3));
    }
    mover->desc.when = SW_WHEN_TOLD;
    mover->open = open;
}

/* Returns how a point lies from the nearest point of a mover at a place, in the mover's frame. */
static sw_vec3 offset_from(const sw_mover *mover, sw_transform place, sw_vec3 point)
{
    sw_aabb bounds = sw_aabb_around(mover->boxes, mover->box_count);
    sw_vec3 local = sw_transform_into(place, point);
    return glms_vec3_sub(local, glms_vec3_minv(glms_vec3_maxv(local, bounds.min), bounds.max));
}

static const sw_transform *carrier_of(const sw_battle *battle, const sw_mover *mover)
{
    return sw_world_transform(battle->world, mover->desc.carrier);
}

static bool heeds(const sw_mover *mover, const sw_combatant *combatant)
{
    return (combatant->team & mover->desc.teams) && !combatant->dead;
}

static bool is_anyone_near(const sw_battle *battle, const sw_mover *mover)
{
    const sw_model_entity *zone =
        battle->level ? sw_model_find_entity(battle->level, mover->desc.zone) : NULL;
    sw_transform shut = sw_mover_pose(battle, mover, 0, carrier_of(battle, mover));
    SW_EACH (const sw_combatant, each, battle->combatants) {
        sw_vec3 feet = feet_of(battle, each);
        sw_vec3 middle = sw_vec3_raise(feet, each->height / 2);
        bool near = zone ? sw_volume_contains(&zone->volume, sw_vec3_raise(feet, FOOTING)) ||
                               sw_volume_contains(&zone->volume, middle)
                         : glms_vec3_norm(offset_from(mover, shut, middle)) < mover->desc.reach;
        if (near && heeds(mover, each)) {
            return true;
        }
    }
    return false;
}

/* Returns whether feet stand on a lift, well away from its edges. */
static bool has_boarded(const sw_battle *battle, const sw_mover *mover, sw_vec3 feet)
{
    const sw_body_record *body = body_of(battle, mover);
    if (!body) {
        return false;
    }
    sw_aabb bounds = sw_aabb_around(mover->boxes, mover->box_count);
    sw_vec3 local = sw_transform_into(sw_physics_origin(body), feet);
    sw_vec3 inside =
        glms_vec3_minv(glms_vec3_sub(local, bounds.min), glms_vec3_sub(bounds.max, local));
    sw_vec3 size = glms_vec3_sub(bounds.max, bounds.min);
    sw_vec3 ankle = sw_vec3_raise(feet, ANKLE);
    sw_gap gap = gap_to(battle->physics, body, (sw_capsule){ankle, ankle, ANKLE});
    return inside.x > fminf(DECK_MARGIN, size.x / 4) && inside.z > fminf(DECK_MARGIN, size.z / 4) &&
           gap.distance < FOOTING && gap.normal.y > HEAD_ON;
}

/* Returns whether a lift is wanted at its far end: by a rider, or else by the nearest who waits. */
static bool is_lift_wanted(const sw_battle *battle, sw_mover *mover)
{
    const sw_transform *carrier = carrier_of(battle, mover);
    sw_transform place = sw_mover_pose(battle, mover, mover->share, carrier);
    const sw_transform ends[] = {sw_mover_pose(battle, mover, 0, carrier),
                                 sw_mover_pose(battle, mover, 1, carrier)};
    bool waits = mover->share == (float)mover->open && !mover->ridden;
    bool taken = false;
    bool wanted = mover->open;
    float nearest = INFINITY;
    SW_EACH (const sw_combatant, each, battle->combatants) {
        sw_vec3 feet = feet_of(battle, each);
        if (!heeds(mover, each)) {
            continue;
        }
        if (waits && has_boarded(battle, mover, feet)) {
            mover->ridden = true;
            return !mover->open;
        }
        taken |= glms_vec3_norm(sw_vec3_flat(offset_from(mover, place, feet))) < each->radius;
        int end =
            glms_vec3_distance(feet, ends[1].position) < glms_vec3_distance(feet, ends[0].position);
        float distance = glms_vec3_norm(offset_from(mover, ends[end], feet));
        sw_cast down = {sw_vec3_raise(feet, ANKLE), sw_vec3_raise(feet, -FOOTING)};
        if (distance < fminf(nearest, mover->desc.reach) &&
            sw_physics_cast(battle->physics, &down, NULL)) {
            nearest = distance;
            wanted = end;
        }
    }
    mover->ridden &= taken;
    return taken ? mover->open : wanted;
}

static void decide(const sw_battle *battle, sw_mover *mover)
{
    bool rests = mover->share == (float)mover->open;
    mover->idle = rests ? mover->idle + SW_TICK : 0;
    bool rested = mover->idle >= mover->desc.wait;
    if (mover->desc.when == SW_WHEN_NEAR) {
        bool near = is_anyone_near(battle, mover);
        mover->idle = near ? 0 : mover->idle;
        mover->open = near || (mover->open && !rested);
    } else if (mover->desc.when == SW_WHEN_RIDDEN) {
        mover->open = is_lift_wanted(battle, mover);
    } else if (mover->desc.when == SW_WHEN_ALWAYS) {
        mover->open ^= rests && rested;
    }
}

static float next_share(const sw_battle *battle, const sw_mover *mover)
{
    const sw_mover *carrier = sw_store_get(battle->movers, mover->desc.carrier);
    float step = SW_TICK / fmaxf(mover->desc.seconds, SW_TICK);
    if (mover->desc.when == SW_WHEN_LOOP) {
        return mover->share + step - (mover->share + step >= 1 ? 1.0f : 0.0f);
    }
    if (mover->desc.when == SW_WHEN_CARRIED && carrier) {
        return fminf(carrier->share * carrier->desc.seconds * step / SW_TICK, 1);
    }
    return sw_float_approach(mover->share, mover->open, step);
}

/* Returns a share that is nearer, if someone is by and going that far could pass through them. */
static float slow_down(const sw_battle *battle, const sw_mover *mover, float share)
{
    if (share == mover->share || mover->desc.when == SW_WHEN_LOOP) {
        return share;
    }
    const sw_transform *carrier = carrier_of(battle, mover);
    sw_transform place = sw_mover_pose(battle, mover, mover->share, carrier);
    float move = sw_mover_distance(mover, place, sw_mover_pose(battle, mover, share, carrier));
    SW_EACH (const sw_combatant, each, battle->combatants) {
        sw_vec3 middle = sw_vec3_raise(feet_of(battle, each), each->height / 2);
        if (move > LONGEST_PUSH &&
            glms_vec3_norm(offset_from(mover, place, middle)) < move + each->height / 2) {
            return glm_lerp(mover->share, share, LONGEST_PUSH / move);
        }
    }
    return share;
}

/* One whose carrier has ended goes its way from where it was left. */
static void set_down(const sw_battle *battle, sw_mover *mover)
{
    mover->desc.carrier = (sw_entity){0};
    sw_transform unmoved = sw_mover_pose(battle, mover, mover->share, NULL);
    sw_transform carried = sw_transform_join(*sw_world_transform(battle->world, mover->entity),
                                             sw_transform_invert(unmoved));
    mover->desc.place = sw_transform_join(carried, mover->desc.place);
}

static void drive(sw_battle *battle, sw_mover *mover)
{
    if (mover->desc.carrier.id && !carrier_of(battle, mover)) {
        set_down(battle, mover);
    }
    decide(battle, mover);
    float share = slow_down(battle, mover, next_share(battle, mover));
    const sw_transform *carrier = carrier_of(battle, mover);
    bool has_way = mover->stops > 1 || carrier;
    if (has_way && (share != mover->share || carrier) &&
        !go_to(battle, mover, sw_mover_pose(battle, mover, share, carrier))) {
        /* One that nobody else will send back gives way, or it would hold them there for good. */
        mover->open ^= mover->desc.when == SW_WHEN_ALWAYS || mover->desc.when == SW_WHEN_RIDDEN;
        share = mover->share;
    }
    bool sets_out = share != mover->share && (mover->share == 0 || mover->share == 1);
    if (sets_out && mover->desc.event) {
        sw_sim_emit(battle->sim,
                    &(sw_event){mover->desc.event, sw_battle_position(battle, mover->entity),
                                .value = 1 - mover->share, .actor = mover->entity.id});
    }
    if (mover->desc.sound) {
        sw_battle_look(battle, mover->entity)->sound =
            share != mover->share ? mover->desc.sound : NULL;
    }
    mover->share = share;
}

void sw_movers_tick(sw_battle *battle)
{
    SW_EACH (sw_mover, mover, battle->movers) {
        if (mover->desc.mass == 0) {
            drive(battle, mover);
        } else if (battle->level && sw_battle_position(battle, mover->entity).y <
                                        battle->level->bounds.min.y - ABYSS) {
            sw_world_despawn(battle->world, mover->entity);
        }
    }
    sw_movers_notice(battle);
    sw_movers_block(battle, false);
}

bool sw_movers_hold(const sw_fighter *fighter)
{
    const sw_battle *battle = fighter->battle;
    const sw_motor *motor = &fighter->motor;
    if (battle->own->movers.obstacles.count == 0) {
        return false;
    }
    sw_cast down = {sw_vec3_raise(motor->position, ANKLE), sw_vec3_raise(motor->position, -ABYSS)};
    if (!motor->grounded) {
        return sw_physics_cast(battle->physics, &down, NULL);
    }
    /* The navmesh keeps it further than this from all that stands still. */
    sw_capsule capsule = {down.from, sw_fighter_point(fighter, 1), ANKLE - FOOTING / 2};
    SW_EACH (const sw_mover, mover, battle->movers) {
        const sw_body_record *body = body_of(battle, mover);
        if (body && gap_to(battle->physics, body, capsule).distance < FOOTING) {
            return true;
        }
    }
    return false;
}

void sw_movers_shove(const sw_fighter *fighter, sw_vec3 move)
{
    sw_physics *physics = fighter->battle->physics;
    if (!(physics->dynamic_layers & SW_LAYER_LEVEL) || glms_vec3_eq(move, 0)) {
        return;
    }
    sw_vec3 way = glms_vec3_normalize(sw_vec3_flat(move));
    float radius = fighter->desc.radius;
    sw_vec3 knee = sw_vec3_raise(fighter->motor.position, radius + FOOTING);
    sw_cast ahead = {knee, sw_vec3_along(knee, way, radius / 2 + 2 * SHOVE_REACH), radius / 2};
    sw_cast_hit hit;
    if (!sw_physics_cast(physics, &ahead, &hit) ||
        !sw_store_get(fighter->battle->movers, (sw_entity){hit.user})) {
        return;
    }
    sw_body_state crate = sw_physics_state(physics, hit.body);
    float wanted = crate.mass * (SHOVE_SPEED - glms_vec3_dot(crate.velocity, way));
    sw_physics_push(physics, hit.body,
                    glms_vec3_scale(way, glm_clamp(wanted, 0, SHOVE_FORCE * SW_TICK)),
                    crate.center);
}
