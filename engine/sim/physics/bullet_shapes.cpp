#include "sim/physics/bullet_types.h"

#include <LinearMath/btConvexHullComputer.h>

namespace
{

/* A hull is larger than its points by its margin; Bullet's default of 4 cm can be seen. */
constexpr float HULL_MARGIN = 0.01f;
/* Regions grow by this much, so that rounding never loses what lies on their border. */
constexpr float PADDING = 0.005f;
/* Bullet's compact tree has no room for the index of any further triangle. */
constexpr int MOST_COMPACT_TRIANGLES = 1 << 21;

/* Corner numbers have x in bit 0, y in bit 1 and z in bit 2. */
constexpr int BOX_TRIANGLES[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
                                      {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                      {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};

/* Gives a shape those of `points` that are corners of their hull, and the hull's triangles. */
void find_hull(sw_bullet_shape &out, const sw_vec3 *points, int count)
{
    btConvexHullComputer hull;
    hull.compute(reinterpret_cast<const float *>(points), sizeof(sw_vec3), count, 0, 0);
    /* The computer's own vertices are rounded to a grid. */
    for (int i = 0; i < hull.vertices.size(); i++) {
        out.points.push_back(points[hull.original_vertex_index[i]]);
    }
    for (int i = 0; i < hull.faces.size(); i++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]];
        int apex = first->getSourceVertex();
        for (const auto *edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
             edge = edge->getNextEdgeOfFace()) {
            out.indices.insert(out.indices.end(),
                               {apex, edge->getSourceVertex(), edge->getTargetVertex()});
        }
    }
}

btCollisionShape *build_hull(sw_bullet_shape &out, const sw_shape &shape)
{
    find_hull(out, shape.points, shape.point_count);
    if (out.indices.empty()) {
        return nullptr;
    }
    for (sw_vec3 &point : out.points) {
        point = glms_vec3_add(point, shape.center);
    }
    auto &hull = out.form.emplace<btConvexHullShape>(out.points[0].raw, int(out.points.size()),
                                                     int(sizeof(sw_vec3)));
    hull.setMargin(HULL_MARGIN);
    hull.recalcLocalAabb();
    return &hull;
}

btCollisionShape *build_mesh(sw_bullet_shape &out, const sw_shape &shape)
{
    out.points.assign(shape.points, shape.points + shape.point_count);
    for (sw_vec3 &point : out.points) {
        point = glms_vec3_add(point, shape.center);
    }
    out.indices.assign(shape.indices, shape.indices + shape.index_count);
    int triangles = shape.index_count / 3;
    auto &mesh = out.mesh.emplace(triangles, out.indices.data(), int(3 * sizeof(int)),
                                  shape.point_count, out.points[0].raw, int(sizeof(sw_vec3)));
    return &out.form.emplace<btBvhTriangleMeshShape>(&mesh, triangles < MOST_COMPACT_TRIANGLES);
}

/* A region, ready to be tested against many boxes. */
struct passage {
    btVector3 from, to, extent;

    bool meets(const btVector3 &low, const btVector3 &high) const
    {
        btVector3 half = (high - low) / 2 + extent;
        btVector3 along = (to - from) / 2;
        btVector3 offset = from + along - (low + high) / 2;
        btVector3 reach = along.absolute();
        btVector3 apart = offset.absolute() - half - reach;
        if (apart.x() > 0 || apart.y() > 0 || apart.z() > 0) {
            return false;
        }
        btVector3 side = offset.cross(along).absolute();
        return side.x() <= half.y() * reach.z() + half.z() * reach.y() &&
               side.y() <= half.x() * reach.z() + half.z() * reach.x() &&
               side.z() <= half.x() * reach.y() + half.y() * reach.x();
    }

    passage within(const btTransform &frame) const
    {
        return {frame.invXform(from), frame.invXform(to), extent * frame.getBasis().absolute()};
    }
};

passage passage_of(const sw_region &region)
{
    return {to_bullet(region.from), to_bullet(region.to),
            to_bullet(glms_vec3_adds(region.extent, PADDING))};
}

void descend(const btDbvtNode *node, const passage &region, void (*visit)(void *, int),
             void *context)
{
    for (; region.meets(node->volume.Mins(), node->volume.Maxs()); node = node->childs[1]) {
        if (node->isleaf()) {
            visit(context, static_cast<const btRigidBody *>(node->data)->getUserIndex());
            return;
        }
        descend(node->childs[0], region, visit, context);
    }
}

/* Takes triangles in a body's space and hands those within the region on in the world's. */
struct forwarder : btTriangleCallback {
    const btTransform *frame = nullptr;
    const passage *region = nullptr;
    void (*visit)(void *, const sw_triangle *) = nullptr;
    void *context = nullptr;

    void forward(const btVector3 &a, const btVector3 &b, const btVector3 &c) const
    {
        btVector3 low = a;
        btVector3 high = a;
        for (const btVector3 *corner : {&b, &c}) {
            low.setMin(*corner);
            high.setMax(*corner);
        }
        if (!region || region->meets(low, high)) {
            sw_triangle triangle = {from_bullet(*frame * a), from_bullet(*frame * b),
                                    from_bullet(*frame * c)};
            visit(context, &triangle);
        }
    }

    void processTriangle(btVector3 *corners, int /*part*/, int /*index*/) override
    {
        forward(corners[0], corners[1], corners[2]);
    }
};

void forward_box(const btBoxShape &box, const forwarder &out)
{
    btVector3 half = box.getHalfExtentsWithMargin();
    btVector3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = half * btVector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    }
    for (const auto &triangle : BOX_TRIANGLES) {
        out.forward(corners[triangle[0]], corners[triangle[1]], corners[triangle[2]]);
    }
}

void forward_mesh(btBvhTriangleMeshShape &mesh, const passage &region, forwarder &out)
{
    if (region.from.distance2(region.to) > region.extent.length2()) {
        mesh.performConvexcast(&out, region.from, region.to, -region.extent, region.extent);
        return;
    }
    btVector3 low = region.from;
    btVector3 high = region.from;
    low.setMin(region.to);
    high.setMax(region.to);
    mesh.processAllTriangles(&out, low - region.extent, high + region.extent);
}

} // namespace

btCollisionShape *sw_bullet_shape::build(const sw_shape &shape)
{
    switch (shape.type) {
    case SW_SHAPE_BOX:
        return &form.emplace<btBoxShape>(to_bullet(shape.half_size));
    case SW_SHAPE_SPHERE:
        return &form.emplace<btSphereShape>(shape.radius);
    case SW_SHAPE_CAPSULE:
        return &form.emplace<btCapsuleShape>(shape.radius, shape.height - 2 * shape.radius);
    case SW_SHAPE_HULL:
        return build_hull(*this, shape);
    case SW_SHAPE_MESH:
        return build_mesh(*this, shape);
    }
    return nullptr;
}

void sw_bullet_visit_scenery(const sw_bullet *bullet, const sw_region *region,
                             void (*visit)(void *, int slot), void *context)
{
    if (bullet->scenery.m_root) {
        descend(bullet->scenery.m_root, passage_of(*region), visit, context);
    }
}

void sw_bullet_visit_triangles(const sw_bullet *bullet, int slot, const sw_region *region,
                               void (*visit)(void *, const sw_triangle *), void *context)
{
    sw_bullet_slot &place = bullet->slots[slot];
    sw_bullet_shape &shape = place.shape;
    passage local = {};
    forwarder out;
    out.frame = &place.body->getWorldTransform();
    out.visit = visit;
    out.context = context;
    if (region) {
        local = passage_of(*region).within(*out.frame);
        out.region = &local;
    }
    auto *mesh = std::get_if<btBvhTriangleMeshShape>(&shape.form);
    if (mesh && region) {
        forward_mesh(*mesh, local, out);
    } else if (const auto *box = std::get_if<btBoxShape>(&shape.form)) {
        forward_box(*box, out);
    } else {
        for (size_t i = 0; i < shape.indices.size(); i += 3) {
            out.forward(to_bullet(shape.points[shape.indices[i]]),
                        to_bullet(shape.points[shape.indices[i + 1]]),
                        to_bullet(shape.points[shape.indices[i + 2]]));
        }
    }
}
