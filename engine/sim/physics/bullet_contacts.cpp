/* Contacts between a dynamic body and the scenery, taken as one surface.
 *
 * Bullet meets each triangle and each collider as if it were alone. So it finds edges and hidden
 * sides in a flat floor, and a sliding body gets one point from it where it needs four. Here the
 * body's corners are set against the faces, and a contact that the surface round it hides is
 * dropped. Bullet's own mend knows only of welded meshes, and turns such a contact instead of
 * dropping it, which still makes a ball hop. */
#include "sim/physics/bullet_types.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>

namespace
{

/* Surfaces within this of each other are flush, and a face bears a corner this far past its edge.
 */
constexpr float FLUSH = 0.005f;
/* How far past an edge the surface is looked for. No wider crack is bridged, or a ball could rest
 * over one with neither a face nor an edge to bear it. */
constexpr float PROBE = 0.008f;
constexpr float PROBE_SLACK = 0.001f;
/* Contacts are made within this distance. A pair keeps only four, and looser ones would crowd out
 * those that bear a body on rough ground. */
constexpr float REACH = 0.005f;
/* Normals with less than this sine between them are the same. */
constexpr float SAME_SLOPE = 0.004f;

float height_over(const sw_bullet_face &face, const btVector3 &point)
{
    return (point - face.corners[0]).dot(face.normal);
}

/* Returns whether a point, seen along the normal, is within `slack` of a face. */
bool is_over(const sw_bullet_face &face, const btVector3 &point, float slack)
{
    sw_triangle triangle = {from_bullet(face.corners[0]), from_bullet(face.corners[1]),
                            from_bullet(face.corners[2])};
    btVector3 foot = point - face.normal * height_over(face, point);
    btVector3 nearest = to_bullet(sw_collide_nearest_on_triangle(triangle, from_bullet(foot)));
    return nearest.distance2(foot) <= slack * slack;
}

/* Returns where a point of a body meets a face's plane. One that is behind the plane went in on
 * the line from the body's centre: it may lie under a ledge that the body never touched. */
btVector3 entry_of(const sw_bullet_face &face, const btVector3 &center, const btVector3 &point)
{
    float height = height_over(face, point);
    return height < -FLUSH ? point.lerp(center, height / (height - face.center_height))
                           : point - face.normal * height;
}

/* Returns whether a face that is as steep as `slope` rises from `floor` at a point. */
bool rises_at(const std::vector<sw_bullet_face> &faces, const sw_bullet_face &floor,
              const btVector3 &point, float slope)
{
    for (const sw_bullet_face &face : faces) {
        float top = -BT_LARGE_FLOAT;
        for (const btVector3 &corner : face.corners) {
            top = btMax(top, height_over(floor, corner));
        }
        if (top > FLUSH && btFabs(height_over(face, point)) <= FLUSH &&
            face.normal.cross(floor.normal).length() > slope - SAME_SLOPE &&
            is_over(face, point, FLUSH)) {
            return true;
        }
    }
    return false;
}

/* Returns whether a contact pushes the body along a face that runs on under it, with no wall there
 * to account for that. */
bool is_hidden(const std::vector<sw_bullet_face> &faces, const btVector3 &center,
               const btVector3 &point, const btVector3 &normal)
{
    for (const sw_bullet_face &face : faces) {
        btVector3 along = normal - face.normal * normal.dot(face.normal);
        if (face.center_height <= 0 || along.length2() < SAME_SLOPE * SAME_SLOPE ||
            height_over(face, point) > FLUSH) {
            continue;
        }
        float slope = along.length();
        if (is_over(face, entry_of(face, center, point + along * (PROBE / slope)), PROBE_SLACK) &&
            !rises_at(faces, face, point, slope)) {
            return true;
        }
    }
    return false;
}

/* Takes the contacts of one body with one piece of scenery. */
struct meeting : btManifoldResult {
    sw_bullet *bullet;
    const btCollisionObject *body;
    int scenery;
    btVector3 center;
    float radius;      /* of the body round its corners */
    int gathering = 0; /* the slot whose faces are being gathered */

    meeting(sw_bullet *world, const btCollisionObjectWrapper *first,
            const btCollisionObjectWrapper *second)
        : btManifoldResult(first, second), bullet(world)
    {
        bool body_first = !first->getCollisionObject()->isStaticOrKinematicObject();
        body = (body_first ? first : second)->getCollisionObject();
        scenery = (body_first ? second : first)->getCollisionObject()->getUserIndex();
        center = body->getWorldTransform().getOrigin();
        const btCollisionShape *shape = body->getCollisionShape();
        radius = shape->getShapeType() == BOX_SHAPE_PROXYTYPE ? 0 : shape->getMargin();
    }

    sw_region region() const
    {
        btVector3 low;
        btVector3 high;
        body->getCollisionShape()->getAabb(body->getWorldTransform(), low, high);
        sw_vec3 middle = from_bullet((low + high) / 2);
        return {middle, middle, glms_vec3_adds(from_bullet((high - low) / 2), REACH + PROBE)};
    }

    /* `point` is on the scenery, and `normal` leads out of it. */
    void add(const btVector3 &point, const btVector3 &normal, float distance)
    {
        if (m_manifoldPtr->getBody0() == body) {
            btManifoldResult::addContactPoint(normal, point, distance);
        } else {
            btManifoldResult::addContactPoint(-normal, point + normal * distance, distance);
        }
    }

    void addContactPoint(const btVector3 &normal_on_second, const btVector3 &on_second,
                         btScalar distance) override
    {
        bool body_first = m_manifoldPtr->getBody0() == body;
        btVector3 point = body_first ? on_second : on_second + normal_on_second * distance;
        btVector3 normal = body_first ? normal_on_second : -normal_on_second;
        if (distance <= REACH && !is_hidden(bullet->faces, center, point, normal)) {
            add(point, normal, distance);
        }
    }

    /* Sets the body's corners against the faces of this piece of scenery. */
    void add_corners()
    {
        for (sw_bullet_corner &corner : bullet->corners) {
            for (const sw_bullet_face &face : bullet->faces) {
                float height = height_over(face, corner.point);
                if (face.slot != scenery || face.center_height <= 0 || height - radius > REACH) {
                    continue;
                }
                btVector3 entry = entry_of(face, center, corner.point);
                if (is_over(face, entry, FLUSH) &&
                    !is_hidden(bullet->faces, center, entry, face.normal)) {
                    add(corner.point - face.normal * height, face.normal, height - radius);
                    corner.bearer = &face;
                }
            }
        }
    }

    /* Returns whether a face could touch the body anywhere but at the corners that are borne. */
    bool could_add(const sw_bullet_face &face) const
    {
        for (const sw_bullet_corner &corner : bullet->corners) {
            float height = height_over(face, corner.point);
            bool borne = corner.bearer &&
                         corner.bearer->normal.distance(face.normal) < SAME_SLOPE &&
                         height > height_over(*corner.bearer, corner.point) - FLUSH;
            if (height - radius <= REACH && !borne) {
                return true;
            }
        }
        return false;
    }

    /* Returns whether a face reaches into the body's own box. */
    bool is_beside(const sw_bullet_face &face, const btVector3 *box) const
    {
        btVector3 local[3];
        for (int i = 0; i < 3; i++) {
            local[i] = body->getWorldTransform().invXform(face.corners[i]);
        }
        btVector3 reach(REACH, REACH, REACH);
        return TestTriangleAgainstAabb2(local, box[0] - reach, box[1] + reach);
    }

    /* Finds where a mesh's edges meet the body. This is most of the cost, and on flat ground the
     * corners leave nothing to find. */
    void add_edges()
    {
        const auto *shape = static_cast<const btConvexShape *>(body->getCollisionShape());
        btGjkPairDetector::ClosestPointInput input;
        input.m_transformA = body->getWorldTransform();
        input.m_transformB = btTransform(btMatrix3x3::getIdentity(), center);
        input.m_maximumDistanceSquared =
            (shape->getMargin() + REACH) * (shape->getMargin() + REACH);
        btVector3 box[2];
        shape->getAabb(btTransform::getIdentity(), box[0], box[1]);
        for (const sw_bullet_face &face : bullet->faces) {
            if (face.slot == scenery && could_add(face) && is_beside(face, box)) {
                btTriangleShape triangle(face.corners[0] - center, face.corners[1] - center,
                                         face.corners[2] - center);
                triangle.setMargin(0);
                btVoronoiSimplexSolver simplex;
                btGjkEpaPenetrationDepthSolver depth;
                btGjkPairDetector(shape, &triangle, &simplex, &depth)
                    .getClosestPoints(input, *this, nullptr);
            }
        }
    }
};

void gather_face(void *context, const sw_triangle *triangle)
{
    const auto *self = static_cast<const meeting *>(context);
    sw_bullet_face face = {
        {to_bullet(triangle->a), to_bullet(triangle->b), to_bullet(triangle->c)}};
    face.normal = (face.corners[1] - face.corners[0]).cross(face.corners[2] - face.corners[0]);
    if (face.normal.length2() < FLT_MIN) {
        return;
    }
    face.normal /= face.normal.length();
    if (self->bullet->slots[self->gathering].shape.mesh && height_over(face, self->center) < 0) {
        face.normal = -face.normal;
    }
    face.center_height = height_over(face, self->center);
    face.slot = self->gathering;
    self->bullet->faces.push_back(face);
}

void gather_faces(void *context, int slot)
{
    auto *self = static_cast<meeting *>(context);
    const btBroadphaseProxy *own = self->body->getBroadphaseHandle();
    const btBroadphaseProxy *other = self->bullet->slots[slot].body->getBroadphaseHandle();
    if ((own->m_collisionFilterGroup & other->m_collisionFilterMask) &&
        (other->m_collisionFilterGroup & own->m_collisionFilterMask)) {
        sw_region region = self->region();
        self->gathering = slot;
        sw_bullet_visit_triangles(self->bullet, slot, &region, gather_face, self);
    }
}

/* The corners of a ball or a capsule are the ends of its axis. */
void gather_corners(const meeting &self)
{
    const sw_bullet_shape &shape = self.bullet->slots[self.body->getUserIndex()].shape;
    self.bullet->corners.clear();
    auto keep = [&](const btVector3 &local) {
        self.bullet->corners.push_back({self.body->getWorldTransform() * local});
    };
    if (const auto *box = std::get_if<btBoxShape>(&shape.form)) {
        for (int i = 0; i < box->getNumVertices(); i++) {
            btVector3 corner;
            box->getVertex(i, corner);
            keep(corner);
        }
    } else if (const auto *capsule = std::get_if<btCapsuleShape>(&shape.form)) {
        keep(btVector3(0, capsule->getHalfHeight(), 0));
        keep(btVector3(0, -capsule->getHalfHeight(), 0));
    } else if (std::holds_alternative<btSphereShape>(shape.form)) {
        keep(btVector3(0, 0, 0));
    }
    for (sw_vec3 point : shape.points) {
        keep(to_bullet(point));
    }
}

bool has_faces(const btCollisionObject *object)
{
    const btCollisionShape *shape = object->getCollisionShape();
    return object->isStaticOrKinematicObject() && (shape->isPolyhedral() || shape->isConcave());
}

} // namespace

void sw_bullet_collide(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                       const btDispatcherInfo &info)
{
    const auto *first = static_cast<const btCollisionObject *>(pair.m_pProxy0->m_clientObject);
    const auto *second = static_cast<const btCollisionObject *>(pair.m_pProxy1->m_clientObject);
    if (!(has_faces(first) || has_faces(second)) || !dispatcher.needsCollision(first, second)) {
        btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
        return;
    }
    auto wrap = [](const btCollisionObject *object) {
        return btCollisionObjectWrapper(nullptr, object->getCollisionShape(), object,
                                        object->getWorldTransform(), -1, -1);
    };
    btCollisionObjectWrapper wrapped[] = {wrap(first), wrap(second)};
    if (!pair.m_algorithm) {
        pair.m_algorithm = dispatcher.findAlgorithm(&wrapped[0], &wrapped[1], nullptr,
                                                    BT_CONTACT_POINT_ALGORITHMS);
    }
    meeting result(static_cast<sw_bullet *>(first->getUserPointer()), &wrapped[0], &wrapped[1]);
    sw_region region = result.region();
    result.bullet->faces.clear();
    sw_bullet_visit_scenery(result.bullet, &region, gather_faces, &result);
    gather_corners(result);
    if (result.bullet->slots[result.scenery].shape.mesh) {
        btManifoldArray &manifolds = result.bullet->manifolds;
        manifolds.resize(0);
        pair.m_algorithm->getAllContactManifolds(manifolds);
        result.setPersistentManifold(manifolds[0]);
        result.add_corners();
        result.add_edges();
        result.refreshContactPoints();
    } else {
        pair.m_algorithm->processCollision(&wrapped[0], &wrapped[1], info, &result);
        result.add_corners();
    }
}
