#include "sim/physics/bullet_types.h"

#include <new>

namespace
{

/* Bullet's own thresholds (0.8 m/s) put a body to sleep while it can still be seen to roll. */
constexpr float SLEEP_SPEED = 0.4f;
constexpr float SLEEP_SPIN = 0.8f;
/* A slim limb between heavy bodies makes the solver shiver for ever. More inertia than its shape
 * has calms it, and what is left must not keep it awake. */
constexpr float PINNED_INERTIA = 5;
constexpr float PINNED_SLEEP_SPIN = 2.5f;
/* Bullet makes a contact 2 cm ahead, and an impact closes that gap within this many ticks. */
constexpr int FRESH_CONTACT_TICKS = 4;
/* Bullet rounds a box's edges by its margin and grows a hull by it, which would put grooves and
 * steps between colliders that lie flush. */
constexpr float SCENERY_MARGIN = 0.0005f;
/* Beyond these masses the solver's numbers overflow. */
constexpr float LIGHTEST = 1e-4f;
constexpr float HEAVIEST = 1e9f;
constexpr int USUAL_FACES = 512;
constexpr int SCENERY_SHIFT = 16;
constexpr int BALANCE_GROUP = 16;

sw_bullet_slot &slot_of(const sw_bullet *bullet, const sw_body_record *record)
{
    return bullet->slots[sw_body_slot(record->handle)];
}

btDbvtVolume volume_of(const btRigidBody &body)
{
    btVector3 low;
    btVector3 high;
    body.getAabb(low, high);
    return btDbvtVolume::FromMM(low, high);
}

void refit(sw_bullet *bullet, const sw_bullet_slot &place)
{
    if (place.leaf) {
        btDbvtVolume volume = volume_of(*place.body);
        bullet->scenery.update(place.leaf, volume);
    }
}

void wake_neighbours(sw_bullet *bullet, const btRigidBody &body)
{
    struct waker : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy *proxy) override
        {
            static_cast<btCollisionObject *>(proxy->m_clientObject)->activate();
            return true;
        }
    } callback;
    const btBroadphaseProxy *proxy = body.getBroadphaseHandle();
    bullet->broadphase.aabbTest(proxy->m_aabbMin, proxy->m_aabbMax, callback);
}

void steady(btRigidBody &body)
{
    if (body.getNumConstraintRefs() == 0) {
        body.setMassProps(body.getMass(), body.getLocalInertia() * PINNED_INERTIA);
        body.updateInertiaTensor();
        body.setSleepingThresholds(SLEEP_SPEED, PINNED_SLEEP_SPIN);
    }
}

void unpin(sw_bullet *bullet, btTypedConstraint *pin)
{
    bullet->world.removeConstraint(pin);
    sw_bullet_slot &child = bullet->slots[pin->getRigidBodyB().getUserIndex()];
    child.hinge.reset();
    child.cone.reset();
}

void release(void *resource)
{
    auto *bullet = static_cast<sw_bullet *>(resource);
    btDefaultCollisionConfiguration *configuration = bullet->configuration;
    bullet->~sw_bullet();
    delete configuration;
}

btRigidBody::btRigidBodyConstructionInfo describe(const sw_body_record *record,
                                                  btCollisionShape *shape)
{
    bool dynamic = record->type == SW_BODY_DYNAMIC;
    float mass = dynamic ? btClamped(record->mass, LIGHTEST, HEAVIEST) : 0;
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    if (dynamic) {
        shape->calculateLocalInertia(mass, info.m_localInertia);
    }
    info.m_startWorldTransform = to_bullet(record->motion.transform);
    info.m_friction = record->friction;
    info.m_restitution = dynamic ? record->bounce : 1;
    info.m_linearDamping = record->damping;
    info.m_angularDamping = record->spin_damping;
    info.m_linearSleepingThreshold = SLEEP_SPEED;
    info.m_angularSleepingThreshold = SLEEP_SPIN;
    return info;
}

} // namespace

sw_bullet::sw_bullet(btDefaultCollisionConfiguration *pools, sw_bullet_slot *places, float pull)
    : configuration(pools), slots(places), gravity(pull)
{
    faces.reserve(USUAL_FACES);
    dispatcher.setNearCallback(sw_bullet_collide);
    world.setGravity(btVector3(0, -gravity, 0));
    world.setForceUpdateAllAabbs(false);
    /* One tick of gravity must not count as a collision to bounce from, or nothing ever rests. */
    world.getSolverInfo().m_restitutionVelocityThreshold = 3 * btFabs(gravity) * SW_TICK;
}

sw_bullet::~sw_bullet()
{
    while (int count = world.getNumConstraints()) {
        unpin(this, world.getConstraint(count - 1));
    }
    /* With the pairs gone first, removing a body does not search them all. */
    btOverlappingPairCache *pairs = broadphase.getOverlappingPairCache();
    while (int count = pairs->getNumOverlappingPairs()) {
        const btBroadphasePair &last = pairs->getOverlappingPairArray()[count - 1];
        pairs->removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &dispatcher);
    }
    while (int count = world.getNumCollisionObjects()) {
        btCollisionObject *last = world.getCollisionObjectArray()[count - 1];
        world.removeCollisionObject(last);
        slots[last->getUserIndex()].body.reset();
    }
}

sw_bullet *sw_bullet_create(sw_arena *arena, int capacity, float gravity)
{
    auto *slots = SW_ARRAY(arena, sw_bullet_slot, capacity);
    auto *bullet = new (SW_NEW(arena, sw_bullet))
        sw_bullet(new btDefaultCollisionConfiguration, slots, gravity);
    sw_arena_defer(arena, release, bullet);
    return bullet;
}

void sw_bullet_clear(sw_bullet *bullet)
{
    btDefaultCollisionConfiguration *configuration = bullet->configuration;
    sw_bullet_slot *slots = bullet->slots;
    float gravity = bullet->gravity;
    bullet->~sw_bullet();
    new (bullet) sw_bullet(configuration, slots, gravity);
}

bool sw_bullet_set_shape(sw_bullet *bullet, sw_body_record *record, const sw_shape *shape)
{
    auto *place = new (&slot_of(bullet, record)) sw_bullet_slot;
    place->solid = place->shape.build(*shape);
    if (!place->solid) {
        sw_bullet_free_shape(bullet, record);
        return false;
    }
    if (record->type != SW_BODY_DYNAMIC && place->solid->isPolyhedral()) {
        place->solid->setMargin(SCENERY_MARGIN);
    }
    sw_shape &given = record->shape;
    place->given_points.assign(given.points, given.points + given.point_count);
    place->given_indices.assign(given.indices, given.indices + given.index_count);
    given.points = place->given_points.data();
    given.indices = place->given_indices.data();
    return true;
}

void sw_bullet_free_shape(sw_bullet *bullet, const sw_body_record *record)
{
    slot_of(bullet, record).~sw_bullet_slot();
}

void sw_bullet_add(sw_bullet *bullet, const sw_body_record *record)
{
    sw_bullet_slot *place = &slot_of(bullet, record);
    btRigidBody &body = place->body.emplace(describe(record, place->solid));
    body.setUserIndex(sw_body_slot(record->handle));
    body.setUserPointer(bullet);
    body.setLinearVelocity(to_bullet(sw_vec3_limit(record->motion.velocity, SW_FASTEST)));
    body.setAngularVelocity(to_bullet(sw_vec3_limit(record->motion.spin, SW_FASTEST)));
    if (record->type == SW_BODY_KINEMATIC) {
        body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    /* Scenery has its layers in bits that only dynamic bodies ask for, so it never meets itself. */
    if (record->type == SW_BODY_DYNAMIC) {
        bullet->world.addRigidBody(&body, int(record->layer),
                                   int(record->mask | record->mask << SCENERY_SHIFT));
    } else {
        bullet->world.addRigidBody(&body, int(record->layer << SCENERY_SHIFT), int(record->mask));
        place->leaf = bullet->scenery.insert(volume_of(body), &body);
    }
    if (record->type != SW_BODY_DYNAMIC || !record->awake) {
        body.forceActivationState(ISLAND_SLEEPING);
    }
}

void sw_bullet_remove(sw_bullet *bullet, const sw_body_record *record)
{
    sw_bullet_slot &place = slot_of(bullet, record);
    btRigidBody &body = *slot_of(bullet, record).body;
    while (body.getNumConstraintRefs() > 0) {
        unpin(bullet, body.getConstraintRef(0));
    }
    wake_neighbours(bullet, body);
    bullet->world.removeRigidBody(&body);
    if (place.leaf) {
        bullet->scenery.remove(place.leaf);
    }
    place.body.reset();
}

void sw_bullet_pin(sw_bullet *bullet, const sw_body_record *child)
{
    const sw_pin *pin = &child->pin;
    sw_bullet_slot &place = slot_of(bullet, child);
    btRigidBody &first = *bullet->slots[sw_body_slot(child->parent)].body;
    btRigidBody &second = *place.body;
    btTransform in_parent = to_bullet(pin->in_parent);
    btTransform in_child = to_bullet(pin->in_child);
    steady(first);
    steady(second);
    if (pin->twist == 0) {
        auto &hinge = place.hinge.emplace(first, second, in_parent, in_child);
        hinge.setLimit(-pin->swing_z, pin->swing_z);
        bullet->world.addConstraint(&hinge, true);
    } else {
        auto &cone = place.cone.emplace(first, second, in_parent, in_child);
        cone.setLimit(pin->swing_z, pin->swing_y, pin->twist);
        bullet->world.addConstraint(&cone, true);
    }
}

void sw_bullet_balance(sw_bullet *bullet)
{
    bullet->scenery.optimizeTopDown(BALANCE_GROUP);
}

void sw_bullet_teleport(sw_bullet *bullet, const sw_body_record *record)
{
    btRigidBody &body = *slot_of(bullet, record).body;
    if (!body.isActive()) {
        wake_neighbours(bullet, body);
    }
    body.setWorldTransform(to_bullet(record->motion.transform));
    body.setInterpolationWorldTransform(body.getWorldTransform());
    body.updateInertiaTensor();
    body.activate();
    bullet->world.updateSingleAabb(&body);
    refit(bullet, slot_of(bullet, record));
}

void sw_bullet_drive(sw_bullet *bullet, const sw_body_record *record, bool moving)
{
    btRigidBody &body = *slot_of(bullet, record).body;
    /* An active kinematic body keeps all that it touches awake. */
    body.forceActivationState(moving ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
    if (moving) {
        body.setWorldTransform(to_bullet(record->goal));
        refit(bullet, slot_of(bullet, record));
    } else {
        body.setLinearVelocity(btVector3(0, 0, 0));
        body.setAngularVelocity(btVector3(0, 0, 0));
    }
}

void sw_bullet_set_velocity(sw_bullet *bullet, const sw_body_record *record)
{
    btRigidBody &body = *slot_of(bullet, record).body;
    body.setLinearVelocity(to_bullet(record->motion.velocity));
    body.setAngularVelocity(to_bullet(record->motion.spin));
    body.activate();
}

void sw_bullet_push(sw_bullet *bullet, const sw_body_record *record, sw_vec3 impulse,
                    sw_vec3 offset)
{
    btRigidBody &body = *slot_of(bullet, record).body;
    body.applyImpulse(to_bullet(impulse), to_bullet(offset));
    body.activate();
}

void sw_bullet_step(sw_bullet *bullet)
{
    bullet->world.stepSimulation(SW_TICK, 0);
}

bool sw_bullet_awake(const sw_bullet *bullet, const sw_body_record *record)
{
    return slot_of(bullet, record).body->isActive();
}

sw_motion sw_bullet_motion(const sw_bullet *bullet, const sw_body_record *record)
{
    const btRigidBody &body = *slot_of(bullet, record).body;
    btQuaternion turn = body.getOrientation();
    sw_quat rotation = {{turn.x(), turn.y(), turn.z(), turn.w()}};
    return {{from_bullet(body.getCenterOfMassPosition()), rotation},
            from_bullet(body.getLinearVelocity()),
            from_bullet(body.getAngularVelocity())};
}

sw_aabb sw_bullet_bounds(const sw_bullet *bullet, const sw_body_record *record)
{
    btDbvtVolume volume = volume_of(*slot_of(bullet, record).body);
    return {from_bullet(volume.Mins()), from_bullet(volume.Maxs())};
}

void sw_bullet_visit_touches(const sw_bullet *bullet, void (*visit)(void *, const sw_touch *),
                             void *context)
{
    for (int i = 0; i < bullet->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold *pair = bullet->dispatcher.getManifoldByIndexInternal(i);
        for (int k = 0; k < pair->getNumContacts(); k++) {
            const btManifoldPoint &point = pair->getContactPoint(k);
            if (point.getLifeTime() <= FRESH_CONTACT_TICKS && point.getAppliedImpulse() > 0) {
                sw_touch touch = {
                    pair->getBody0()->getUserIndex(), pair->getBody1()->getUserIndex(),
                    from_bullet(point.getPositionWorldOnB()), from_bullet(point.m_normalWorldOnB)};
                visit(context, &touch);
            }
        }
    }
}
