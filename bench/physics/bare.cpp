/* The peer: Bullet with nothing round it. It has no motion states and no continuous collision,
 * shares its shapes, and leaves the bounds of resting bodies alone. */
#include "physics/yard.h"

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <new>
#include <optional>

namespace
{

/* The engine's own values, so that both worlds behave alike. */
constexpr float SLEEP_SPEED = 0.4f;
constexpr float SLEEP_SPIN = 0.8f;
constexpr float BLAST_LEVER = 0.35f;

btVector3 convert(sw_vec3 v)
{
    return {v.x, v.y, v.z};
}

} // namespace

struct bare {
    std::deque<btBoxShape> walls;
    std::optional<btBoxShape> box;
    std::optional<btSphereShape> ball;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

static btCollisionShape *shape_for(bare *peer, const sw_body_desc &desc)
{
    if (desc.type == SW_BODY_STATIC) {
        return &peer->walls.emplace_back(convert(desc.shape.half_size));
    }
    if (desc.shape.type == SW_SHAPE_BOX) {
        return peer->box ? &*peer->box : &peer->box.emplace(convert(desc.shape.half_size));
    }
    return peer->ball ? &*peer->ball : &peer->ball.emplace(desc.shape.radius);
}

bare *bare_create(sw_arena *arena, const yard *work)
{
    auto *peer = new (SW_NEW(arena, bare)) bare;
    sw_arena_defer(
        arena, [](void *self) { static_cast<bare *>(self)->~bare(); }, peer);
    peer->world.setGravity(btVector3(0, -YARD_GRAVITY, 0));
    peer->world.setForceUpdateAllAabbs(false);
    for (int i = 0; i < work->count; i++) {
        const sw_body_desc &desc = work->bodies[i];
        btRigidBody::btRigidBodyConstructionInfo info(desc.mass, nullptr, shape_for(peer, desc));
        info.m_collisionShape->calculateLocalInertia(desc.mass, info.m_localInertia);
        info.m_startWorldTransform.setOrigin(convert(desc.transform.position));
        info.m_friction = desc.friction;
        info.m_angularDamping = desc.spin_damping;
        info.m_linearSleepingThreshold = SLEEP_SPEED;
        info.m_angularSleepingThreshold = SLEEP_SPIN;
        peer->world.addRigidBody(&peer->bodies.emplace_back(info));
    }
    return peer;
}

void bare_blast(bare *peer, const sw_blast *blast)
{
    for (btRigidBody &body : peer->bodies) {
        btVector3 away = body.getCenterOfMassPosition() - convert(blast->at);
        float distance = away.length();
        if (distance < blast->radius && !body.isStaticObject()) {
            away = (away / distance + btVector3(0, blast->lift, 0)).normalized();
            body.applyImpulse(away * blast->impulse * (1 - distance / blast->radius),
                              btVector3(0, BLAST_LEVER * peer->ball->getRadius(), 0));
            body.activate();
        }
    }
}

void bare_step(bare *peer)
{
    peer->world.stepSimulation(SW_TICK, 0);
}

int bare_count_lost(const bare *peer)
{
    int lost = 0;
    for (const btRigidBody &body : peer->bodies) {
        lost += !body.isStaticObject() && body.getCenterOfMassPosition().y() < 0;
    }
    return lost;
}
