/* What the C++ files that wrap Bullet share. */
#ifndef SWARF_SIM_PHYSICS_BULLET_TYPES_H
#define SWARF_SIM_PHYSICS_BULLET_TYPES_H

#include "sim/physics/bullet.h"

#include <btBulletDynamicsCommon.h>

#include <optional>
#include <variant>
#include <vector>

/* A body's shape, and the triangles that queries see of a hull or a mesh. */
struct sw_bullet_shape {
    std::vector<sw_vec3> points;
    std::vector<int> indices;
    std::optional<btTriangleIndexVertexArray> mesh;
    std::variant<std::monostate, btBoxShape, btSphereShape, btCapsuleShape, btConvexHullShape,
                 btBvhTriangleMeshShape>
        form;

    /* Returns NULL if the shape encloses nothing. */
    btCollisionShape *build(const sw_shape &shape);
};

/* Bullet's constraints have an assignment that clang will not take in an optional. */
template <typename constraint> struct sw_bullet_pin_of : constraint {
    using constraint::constraint;
    sw_bullet_pin_of &operator=(const sw_bullet_pin_of &) = delete;
};

struct sw_bullet_slot {
    sw_bullet_shape shape;
    btCollisionShape *solid = nullptr; /* in `shape` */
    std::vector<sw_vec3> given_points; /* for saves */
    std::vector<uint32_t> given_indices;
    std::optional<btRigidBody> body;
    btDbvtNode *leaf = nullptr;                               /* in `scenery` */
    std::optional<sw_bullet_pin_of<btHingeConstraint>> hinge; /* to its parent, or else ... */
    std::optional<sw_bullet_pin_of<btConeTwistConstraint>> cone;
};

/* A triangle of the scenery near a dynamic body. */
struct sw_bullet_face {
    btVector3 corners[3];
    btVector3 normal;    /* out of a box or a hull; towards the body from a mesh */
    float center_height; /* of the body's centre over its plane */
    int slot;
};

struct sw_bullet_corner {
    btVector3 point;
    const sw_bullet_face *bearer = nullptr; /* a face that it was found to touch */
};

struct sw_bullet {
    /* These outlast sw_bullet_clear. The slots are arena memory, each constructed while it has a
     * shape, so adding a body allocates little. */
    btDefaultCollisionConfiguration *configuration;
    sw_bullet_slot *slots;
    float gravity;

    btCollisionDispatcher dispatcher{configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, configuration};
    /* Queries have a tree of their own, so that they never wade through the dynamic bodies. */
    btDbvt scenery;
    /* For the pair whose contacts are being found; kept so that a step allocates nothing. */
    std::vector<sw_bullet_face> faces;
    std::vector<sw_bullet_corner> corners;
    btManifoldArray manifolds;

    sw_bullet(btDefaultCollisionConfiguration *pools, sw_bullet_slot *places, float pull);
    ~sw_bullet();
};

/* Finds the contacts of a pair, in place of Bullet's own near callback. */
void sw_bullet_collide(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                       const btDispatcherInfo &info);

inline btVector3 to_bullet(sw_vec3 v)
{
    return {v.x, v.y, v.z};
}

inline btTransform to_bullet(const sw_transform &transform)
{
    const sw_quat &q = transform.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(transform.position));
}

inline sw_vec3 from_bullet(const btVector3 &v)
{
    return sw_v3(v.x(), v.y(), v.z());
}

#endif
