#include <swarf/target.h>

#include <string.h>

#include <swarf/collide.h>

#include "sim/ahead/rehearsal.h"
#include "sim/horde/swarm.h"
#include "sim/world/visit.h"

enum {
    MOST_CONTACTS = 4096,
    FIRST_QUEUE = 2 * MOST_CONTACTS
};

struct sw_targets {
    sw_arena *arena;
    sw_world *world;
    sw_store *hurtboxes;

    const sw_swarm *swarm;
    uint32_t swarm_team;
    sw_swarm_hit *swarm_hits;

    sw_target_contact *contacts;
    sw_hit *queue;
    int first, end, capacity;
};

sw_target sw_target_of_entity(sw_entity entity)
{
    return (sw_target){.id = entity.id};
}

sw_target sw_target_of_member(sw_member member)
{
    return (sw_target){.id = member.id, .is_member = member.id != 0};
}

sw_entity sw_target_entity(sw_target target)
{
    return (sw_entity){target.is_member ? 0 : target.id};
}

sw_member sw_target_member(sw_target target)
{
    return (sw_member){target.is_member ? target.id : 0};
}

bool sw_target_equal(sw_target a, sw_target b)
{
    return a.id == b.id && a.is_member == b.is_member;
}

bool sw_struck_add(sw_struck *struck, sw_target target)
{
    for (int i = 0; i < struck->count; i++) {
        if (sw_target_equal(struck->targets[i], target)) {
            return false;
        }
    }
    if (struck->count < SW_MAX_STRUCK) {
        struck->targets[struck->count++] = target;
    } else {
        struck->targets[struck->oldest] = target;
        struck->oldest = (struck->oldest + 1) % SW_MAX_STRUCK;
    }
    return true;
}

SW_DESCRIBE_ENGINE(sw_struck, NULL, SW_COUNTED(targets, count), count,
                   SW_WITHIN(oldest, 0, SW_MAX_STRUCK - 1));
SW_DESCRIBE_ENGINE(sw_target, NULL, id, is_member);
SW_DESCRIBE(sw_hurtbox, team, radius, bottom, top);
SW_DESCRIBE_ENGINE(sw_hit, NULL, target, attacker, team, damage, point, source, push, kind, tag,
                   traits, lingering, reaction);

/* Hits that were queued after the last were taken wait for the next tick. */
static void visit_queue(sw_visit *visit, void *value)
{
    sw_targets *targets = value;
    bool loading = visit->purpose == SW_LOADING;
    int first = loading ? 0 : targets->first;
    int count = loading ? 0 : targets->end - first;
    sw_visit_array(visit, "queue", &sw_hit_description, targets->queue + first, &count,
                   targets->capacity);
    targets->first = first;
    targets->end = first + count;
}

const sw_schema sw_targets_description = {sizeof(sw_targets), .visit = visit_queue};

sw_targets *sw_targets_create(sw_arena *arena, sw_world *world)
{
    sw_targets *targets = SW_NEW(arena, sw_targets);
    *targets = (sw_targets){
        .arena = arena,
        .world = world,
        .hurtboxes = SW_STORE(world, sw_hurtbox),
        .swarm_hits = SW_ARRAY(arena, sw_swarm_hit, MOST_CONTACTS),
        .contacts = SW_ARRAY(arena, sw_target_contact, MOST_CONTACTS),
        .queue = SW_ARRAY(arena, sw_hit, FIRST_QUEUE),
        .capacity = FIRST_QUEUE,
    };
    return targets;
}

bool sw_targets_add_swarm(sw_targets *targets, const sw_swarm *swarm, uint32_t team)
{
    /* A member's handle does not say whose it is. */
    if (targets->swarm) {
        return false;
    }
    targets->swarm = swarm;
    targets->swarm_team = team;
    return true;
}

void sw_targets_add(sw_targets *targets, sw_entity entity, const sw_hurtbox *hurtbox)
{
    *(sw_hurtbox *)sw_store_add(targets->hurtboxes, entity) = *hurtbox;
}

void sw_targets_set_team(sw_targets *targets, sw_entity entity, uint32_t team)
{
    sw_hurtbox *box = sw_store_get(targets->hurtboxes, entity);
    if (box) {
        box->team = team;
    }
}

static sw_capsule capsule_of(const sw_targets *targets, const sw_hurtbox *box)
{
    const sw_transform *place =
        sw_world_transform(targets->world, sw_store_owner(targets->hurtboxes, box));
    sw_vec3 up = glms_quat_rotatev(place->rotation, sw_v3(0, 1, 0));
    return (sw_capsule){sw_vec3_along(place->position, up, box->bottom),
                        sw_vec3_along(place->position, up, box->top), box->radius};
}

bool sw_targets_center(const sw_targets *targets, sw_target target, sw_vec3 *center)
{
    if (target.is_member) {
        sw_member member = sw_target_member(target);
        if (!targets->swarm || !sw_swarm_walking(targets->swarm, member)) {
            return false;
        }
        *center = sw_vec3_raise(sw_swarm_position(targets->swarm, member),
                                targets->swarm->desc.height / 2);
        return true;
    }
    sw_entity entity = sw_target_entity(target);
    const sw_hurtbox *box = sw_store_get(targets->hurtboxes, entity);
    if (!box || !box->team || !sw_world_alive(targets->world, entity)) {
        return false;
    }
    sw_capsule shape = capsule_of(targets, box);
    *center = glms_vec3_center(shape.a, shape.b);
    return true;
}

static int find_members(sw_targets *targets, const sw_target_query *query)
{
    if (!targets->swarm || !(query->teams & targets->swarm_team)) {
        return 0;
    }
    int count = sw_swarm_cast(targets->swarm, query->from, query->to, query->radius,
                              targets->swarm_hits, MOST_CONTACTS);
    for (int i = 0; i < count; i++) {
        const sw_swarm_hit *hit = &targets->swarm_hits[i];
        sw_target_contact *contact = &targets->contacts[i];
        *contact = (sw_target_contact){.target = sw_target_of_member(hit->member),
                                       .point = hit->point,
                                       .distance = hit->distance};
        sw_targets_center(targets, contact->target, &contact->center);
    }
    return count;
}

static bool touch_entity(sw_capsule shape, const sw_target_query *query, sw_target_contact *contact)
{
    sw_capsule swollen = {shape.a, shape.b, shape.radius + query->radius};
    sw_ray ray = {query->from, sw_vec3_direction(query->from, query->to),
                  glms_vec3_distance(query->from, query->to)};
    sw_ray_hit hit = {.point = query->from};
    if (ray.length > 0 ? !sw_collide_ray_capsule(ray, swollen, &hit)
                       : !sw_collide_sphere_capsule((sw_sphere){query->from, 0}, swollen, NULL)) {
        return false;
    }
    sw_vec3 core = sw_collide_nearest_on_segment(shape.a, shape.b, hit.point);
    contact->center = glms_vec3_center(shape.a, shape.b);
    contact->point = sw_vec3_approach(core, hit.point, shape.radius);
    contact->distance = hit.distance;
    return true;
}

sw_target_contacts sw_targets_find(sw_targets *targets, const sw_target_query *query)
{
    sw_target_contact *contacts = targets->contacts;
    int count = find_members(targets, query);
    SW_EACH (const sw_hurtbox, box, targets->hurtboxes) {
        sw_target_contact contact = {
            .target = sw_target_of_entity(sw_store_owner(targets->hurtboxes, box))};
        if (!(box->team & query->teams) ||
            !touch_entity(capsule_of(targets, box), query, &contact)) {
            continue;
        }
        /* In a full list, an entity takes the place of the farthest member. */
        count = sw_int_min(count + 1, MOST_CONTACTS);
        int place = count - 1;
        for (; place > 0 && contacts[place - 1].distance > contact.distance; place--) {
            contacts[place] = contacts[place - 1];
        }
        contacts[place] = contact;
    }
    return (sw_target_contacts){contacts, count};
}

void sw_targets_hit(sw_targets *targets, const sw_hit *hit)
{
    if (sw_world_is_rehearsing(targets->world)) {
        return;
    }
    if (targets->end == targets->capacity && targets->first > 0) {
        targets->end -= targets->first;
        memmove(targets->queue, targets->queue + targets->first,
                (size_t)targets->end * sizeof *hit);
        targets->first = 0;
    }
    SW_APPEND(targets->arena, targets->queue, targets->end, targets->capacity, *hit);
}

bool sw_targets_next_hit(sw_targets *targets, sw_hit *hit)
{
    if (sw_world_is_rehearsing(targets->world)) {
        return false;
    }
    if (targets->first == targets->end) {
        targets->first = 0;
        targets->end = 0;
        return false;
    }
    *hit = targets->queue[targets->first++];
    return true;
}

void sw_targets_debug(const sw_targets *targets, sw_snapshot *out)
{
    SW_EACH (const sw_hurtbox, box, targets->hurtboxes) {
        sw_capsule shape = capsule_of(targets, box);
        sw_snapshot_add_capsule(out, shape.a, shape.b, shape.radius, (sw_color){1, 0.35f, 0.3f, 1});
    }
}
