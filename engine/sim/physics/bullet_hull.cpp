#include "sim/physics/hull.h"

#include <LinearMath/btConvexHullComputer.h>

sw_vec3 *sw_hull_triangles(sw_arena *arena, const sw_vec3 *points, int count, int *corner_count)
{
    *corner_count = 0;
    if (count == 0) {
        return nullptr;
    }
    btConvexHullComputer hull;
    hull.compute(points[0].raw, sizeof(sw_vec3), count, 0, 0);
    sw_vec3 *corners = SW_ARRAY(arena, sw_vec3, 3 * hull.edges.size());
    for (int i = 0; i < hull.faces.size(); i++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]];
        int apex = first->getSourceVertex();
        for (auto edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
             edge = edge->getNextEdgeOfFace()) {
            const int triangle[] = {apex, edge->getSourceVertex(), edge->getTargetVertex()};
            for (int vertex : triangle) {
                /* The hull's own vertices are rounded. */
                corners[(*corner_count)++] = points[hull.original_vertex_index[vertex]];
            }
        }
    }
    return corners;
}
