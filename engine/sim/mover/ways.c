/* Where a mover is along its way, and what the navmesh and the horde are told of that.
 *
 * Cutting a navmesh is slow, and shutting a part of it is quick. So it is cut once at a few stops
 * along each way, of which the nearest is shut, and again only when something has no known way. */
#include "sim/battle/private.h"

#include <swarf/pose.h>

#include "sim/horde/swarm.h"

enum {
    MOST_STOPS = 8,
    WAY_SAMPLES = 16,
    RECENT_TICKS = SW_TICK_RATE / 2
};

#define STOP_SPACING 0.75f
#define NOTICED_MOVE 0.2f /* metres, at any corner */

/* Returns the change that a clip makes to all that a joint carries. */
static sw_transform joint_motion(const sw_model *model, const sw_model_clip *clip, float time,
                                 int joint)
{
    sw_transform rest = sw_pose_transform(sw_pose_joint_matrix(model, NULL, 0, false, joint));
    sw_transform now = sw_pose_transform(sw_pose_joint_matrix(model, clip, time, false, joint));
    return sw_transform_join(now, sw_transform_invert(rest));
}

/* Returns where a clip has a mover, in the frame that it has when shut. */
static sw_transform clip_pose(const sw_battle *battle, const sw_mover *mover,
                              const sw_mover *carrier, float share)
{
    const sw_model *model = sw_content_model(sw_sim_content(battle->sim), mover->desc.model, NULL);
    const sw_model_entity *object = model ? sw_model_find_entity(model, mover->desc.object) : NULL;
    const sw_model_clip *clip = object ? sw_model_find_clip(model, mover->desc.clip) : NULL;
    if (!clip) {
        return (sw_transform){.rotation = glms_quat_identity()};
    }
    float time = share * clip->seconds;
    /* What the clip does to the carrier comes by way of the carrier. */
    const sw_model_entity *above =
        carrier ? sw_model_find_entity(model, carrier->desc.object) : NULL;
    sw_transform motion = sw_transform_join(
        sw_transform_invert(joint_motion(model, clip, time, above ? above->joint : -1)),
        joint_motion(model, clip, time, object->joint));
    sw_transform frame = {object->position, object->rotation};
    return sw_transform_join(sw_transform_invert(frame), sw_transform_join(motion, frame));
}

sw_transform sw_mover_pose(const sw_battle *battle, const sw_mover *mover, float share,
                           const sw_transform *carrier)
{
    const sw_mover_desc *desc = &mover->desc;
    const sw_mover *above = sw_store_get(battle->movers, desc->carrier);
    float eased = desc->when == SW_WHEN_LOOP ? share : glm_smooth(share);
    float angle = glms_vec3_norm(desc->turn);
    sw_transform local = {glms_vec3_scale(desc->travel, eased),
                          angle > 0 ? glms_quatv(angle * eased, desc->turn) : glms_quat_identity()};
    if (desc->clip) {
        local = sw_transform_join(local, clip_pose(battle, mover, above, share));
    }
    sw_transform pose = sw_transform_join(desc->place, local);
    if (!above || !carrier) {
        return pose;
    }
    return sw_transform_join(sw_transform_join(*carrier, sw_transform_invert(above->desc.place)),
                             pose);
}

float sw_mover_distance(const sw_mover *mover, sw_transform from, sw_transform to)
{
    sw_aabb bounds = sw_aabb_around(mover->boxes, mover->box_count);
    float farthest = 0;
    for (int i = 0; i < 8; i++) {
        sw_vec3 corner = sw_aabb_corner(bounds, i);
        farthest = fmaxf(farthest, glms_vec3_distance(sw_transform_point(from, corner),
                                                      sw_transform_point(to, corner)));
    }
    return farthest;
}

int sw_mover_count_stops(const sw_battle *battle, const sw_mover *mover)
{
    const sw_mover_desc *desc = &mover->desc;
    if (desc->mass > 0 ||
        (!desc->clip && glms_vec3_eq(desc->travel, 0) && glms_vec3_eq(desc->turn, 0))) {
        return 1;
    }
    float length = 0;
    for (int i = 0; i < WAY_SAMPLES; i++) {
        length +=
            sw_mover_distance(mover, sw_mover_pose(battle, mover, (float)i / WAY_SAMPLES, NULL),
                              sw_mover_pose(battle, mover, (float)(i + 1) / WAY_SAMPLES, NULL));
    }
    return (int)glm_clamp(length / STOP_SPACING + 1, 2, MOST_STOPS);
}

static int nearest_stop(const sw_mover *mover)
{
    return (int)(mover->share * (float)(mover->stops - 1) + 0.5f);
}

static void add_obstacles(sw_obstacles *list, const sw_mover *mover, sw_transform place,
                          bool present)
{
    for (int i = 0; i < mover->box_count && list->count < SW_MAX_OBSTACLES; i++) {
        sw_aabb box = mover->boxes[i];
        sw_vec3 middle = glms_vec3_center(box.min, box.max);
        sw_volume volume = {SW_VOLUME_BOX, sw_transform_point(place, middle), place.rotation,
                            glms_vec3_sub(box.max, middle)};
        volume.bounds = (sw_aabb){volume.center, volume.center};
        for (int corner = 0; corner < 8; corner++) {
            sw_aabb_add(&volume.bounds, sw_transform_point(place, sw_aabb_corner(box, corner)));
        }
        list->items[list->count++] = (sw_obstacle){sw_nav_gate_around(&volume), present};
    }
}

static void list_obstacles(const sw_battle *battle, sw_obstacles *list)
{
    list->count = 0;
    list->restless = false;
    SW_EACH (const sw_mover, mover, battle->movers) {
        const sw_mover *carrier = sw_store_get(battle->movers, mover->desc.carrier);
        list->restless |= mover->stops == 1 || carrier;
        if (mover->stops == 1) {
            add_obstacles(list, mover, mover->recent, true);
        }
        for (int stop = 0; mover->stops > 1 && stop < mover->stops; stop++) {
            float share = (float)stop / (float)(mover->stops - 1);
            add_obstacles(list, mover,
                          sw_mover_pose(battle, mover, share, carrier ? &carrier->recent : NULL),
                          stop == nearest_stop(mover));
        }
    }
}

/* All are looked at in the same tick, so that a blast among crates costs few cuts. */
void sw_movers_notice(sw_battle *battle)
{
    if (sw_sim_ticks(battle->sim) % RECENT_TICKS != 0) {
        return;
    }
    SW_EACH (sw_mover, mover, battle->movers) {
        const sw_transform *place = sw_world_transform(battle->world, mover->entity);
        if (place && sw_mover_distance(mover, mover->recent, *place) > NOTICED_MOVE) {
            mover->recent = *place;
        }
    }
}

void sw_movers_block(sw_battle *battle, bool forced)
{
    sw_movers *all = &battle->own->movers;
    sw_hash layout = {0};
    SW_EACH (const sw_mover, mover, battle->movers) {
        SW_HASH(&layout, mover->entity.id, (int)mover->desc.when, nearest_stop(mover),
                SW_XYZ(mover->recent.position), SW_XYZW(mover->recent.rotation));
    }
    if (layout.value == all->layout && !forced) {
        return;
    }
    all->layout = layout.value;
    list_obstacles(battle, &all->obstacles);
    if (battle->nav) {
        sw_nav_set_obstacles(battle->nav, &all->obstacles);
    }
    if (all->swarm) {
        sw_lattice_obstruct(&all->swarm->field, &all->obstacles);
    }
}
