#include "sim/physics/hull.h"

#include <LinearMath/btConvexHullComputer.h>

void sw_hull_compute(const sw_vec3 *points, int count, std::vector<sw_vec3> &corners,
                     std::vector<int> &indices)
{
    btConvexHullComputer hull;
    hull.compute(points[0].raw, sizeof(sw_vec3), count, 0, 0);
    /* The computer's own vertices are rounded to a grid. */
    for (int i = 0; i < hull.vertices.size(); i++) {
        corners.push_back(points[hull.original_vertex_index[i]]);
    }
    for (int i = 0; i < hull.faces.size(); i++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]];
        int apex = first->getSourceVertex();
        for (const auto *edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
             edge = edge->getNextEdgeOfFace()) {
            indices.insert(indices.end(), {apex, edge->getSourceVertex(), edge->getTargetVertex()});
        }
    }
}

sw_vec3 *sw_hull_triangles(sw_arena *arena, const sw_vec3 *points, int count, int *corner_count)
{
    std::vector<sw_vec3> corners;
    std::vector<int> indices;
    if (count > 0) {
        sw_hull_compute(points, count, corners, indices);
    }
    *corner_count = int(indices.size());
    sw_vec3 *triangles = SW_ARRAY(arena, sw_vec3, indices.size());
    for (size_t i = 0; i < indices.size(); i++) {
        triangles[i] = corners[indices[i]];
    }
    return triangles;
}
