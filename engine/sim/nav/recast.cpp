/* Recast's pipeline: voxels, the walkable part of them, regions, outlines, polygons, heights. */
#include "sim/nav/recast.h"

#include <algorithm>
#include <memory>
#include <vector>

#include <Recast.h>

namespace
{

/* In cells: how far an outline may stray from the voxels, and the step between height samples. */
constexpr float OUTLINE_ERROR = 1.1f;
constexpr float SAMPLE_STEP = 4;
constexpr float HEIGHT_ERROR = 0.15f;
constexpr float SMALLEST_ISLAND = 1; /* square metres */
constexpr int MERGED_REGION = 400;   /* cells */
constexpr int POLYGON_CORNERS = 6;

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

struct baker {
    const sw_recast_input &input;
    rcContext context{false};
    float cell = input.agent.cell;
    /* A hair keeps a size that is a whole number of cells from rounding the wrong way. */
    int climb = int(input.agent.climb / input.cell_height + 0.01f);
    int height = std::max(3, int(ceilf(input.agent.height / input.cell_height - 0.01f)));
    int radius = int(ceilf(input.agent.radius / cell - 0.01f));
};

bool create_field(baker &bake, rcHeightfield &field)
{
    const sw_aabb &box = bake.input.bounds;
    int width = 0;
    int depth = 0;
    rcCalcGridSize(box.min.raw, box.max.raw, bake.cell, &width, &depth);
    return rcCreateHeightfield(&bake.context, field, width, depth, box.min.raw, box.max.raw,
                               bake.cell, bake.input.cell_height);
}

bool rasterize(baker &bake, const sw_nav_solid &solid, rcHeightfield &field)
{
    float least_upright = cosf(bake.input.agent.slope);
    for (const sw_vec3 *at = solid.corners; at < solid.corners + solid.count; at += 3) {
        sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
        bool walkable = !solid.fence && normal.y > least_upright * glms_vec3_norm(normal);
        if (!rcRasterizeTriangle(&bake.context, at[0].raw, at[1].raw, at[2].raw,
                                 walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, field,
                                 solid.convex ? RC_SPAN_MAX_HEIGHT : bake.climb)) {
            return false;
        }
    }
    return true;
}

/* Recast sees only surfaces, and would find a floor inside a tall crate. This moves a convex
 * solid from a field of its own into the level's, filled from its lowest voxel to its highest. */
bool fill(baker &bake, const sw_nav_solid &solid, rcHeightfield &alone, rcHeightfield &field)
{
    float low[3];
    float high[3];
    rcCalcBounds(solid.corners[0].raw, solid.count, low, high);
    auto column = [&](float at, int axis, int margin, int count) {
        float index = floorf((at - field.bmin[axis]) / bake.cell) + float(margin);
        return int(std::clamp(index, 0.0f, float(count - 1)));
    };
    int right = column(high[0], 0, 1, field.width);
    int far = column(high[2], 2, 1, field.height);
    for (int z = column(low[2], 2, -1, field.height); z <= far; z++) {
        for (int x = column(low[0], 0, -1, field.width); x <= right; x++) {
            rcSpan *&bottom = alone.spans[z * field.width + x];
            if (!bottom) {
                continue;
            }
            rcSpan *top = bottom;
            while (top->next) {
                top = top->next;
            }
            if (!rcAddSpan(&bake.context, field, x, z, bottom->smin, top->smax, top->area,
                           bake.climb)) {
                return false;
            }
            top->next = alone.freelist;
            alone.freelist = bottom;
            bottom = nullptr;
        }
    }
    return true;
}

bool find_floor(baker &bake, rcCompactHeightfield &floor)
{
    owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    owned<rcHeightfield> alone(rcAllocHeightfield(), rcFreeHeightField);
    if (!field || !alone || !create_field(bake, *field) || !create_field(bake, *alone)) {
        return false;
    }
    for (int i = 0; i < bake.input.solid_count; i++) {
        const sw_nav_solid &solid = bake.input.solids[i];
        if (!rasterize(bake, solid, solid.convex ? *alone : *field) ||
            (solid.convex && solid.count > 0 && !fill(bake, solid, *alone, *field))) {
            return false;
        }
    }
    /* The ledge filter compares a cell's two neighbours, so it must allow two cells of slope. */
    int slope = int(ceilf(2 * bake.cell * tanf(bake.input.agent.slope) / bake.input.cell_height));
    rcFilterLowHangingWalkableObstacles(&bake.context, bake.climb, *field);
    rcFilterLedgeSpans(&bake.context, bake.height, std::max(2 * bake.climb, slope + 1), *field);
    rcFilterWalkableLowHeightSpans(&bake.context, bake.height, *field);
    return rcBuildCompactHeightfield(&bake.context, bake.height, bake.climb, *field, floor) &&
           rcErodeWalkableArea(&bake.context, bake.radius, floor);
}

using face = std::vector<sw_vec3>;

float area_of(const face &points)
{
    float area = 0;
    for (size_t i = 2; i < points.size(); i++) {
        sw_vec3 a = glms_vec3_sub(points[i - 1], points[0]);
        area += glms_vec3_cross(a, glms_vec3_sub(points[i], points[0])).y;
    }
    return fabsf(area) / 2;
}

/* Adds a polygon whole if it is level, or else as the triangles that follow the ground. */
void add_faces(const baker &bake, const rcPolyMesh &mesh, const rcPolyMeshDetail &detail, int index,
               std::vector<face> &faces)
{
    const unsigned int *part = &detail.meshes[index * 4];
    auto point = [&](unsigned int number) {
        const float *at = &detail.verts[(part[0] + number) * 3];
        /* Recast lifts its detail by one cell. */
        return sw_v3(at[0], at[1] - bake.input.cell_height, at[2]);
    };
    face outline;
    for (int i = 0; i < mesh.nvp && mesh.polys[index * 2 * mesh.nvp + i] != RC_MESH_NULL_IDX; i++) {
        outline.push_back(point(i));
    }
    bool level = true;
    for (unsigned int i = 0; i < part[1]; i++) {
        level = level && point(i).y == outline[0].y;
    }
    size_t first = faces.size();
    float area = 0;
    for (unsigned int i = 0; i < part[3] && !level; i++) {
        const unsigned char *triangle = &detail.tris[(part[2] + i) * 4];
        faces.push_back({point(triangle[0]), point(triangle[1]), point(triangle[2])});
        area += area_of(faces.back());
    }
    /* Now and then the triangles overlap or leave a hole. */
    if (level || fabsf(area - area_of(outline)) > bake.cell * bake.cell / 8) {
        faces.resize(first);
        faces.push_back(outline);
    }
}

sw_model_navmesh copy_faces(sw_arena *arena, const std::vector<face> &faces)
{
    sw_model_navmesh out = {};
    out.points = SW_ARRAY(arena, sw_vec3, faces.size() * POLYGON_CORNERS);
    out.corners = SW_ARRAY(arena, uint32_t, faces.size() * POLYGON_CORNERS);
    out.polygon_sizes = SW_ARRAY(arena, uint32_t, faces.size());
    for (const face &points : faces) {
        out.polygon_sizes[out.polygon_count++] = uint32_t(points.size());
        for (sw_vec3 point : points) {
            out.corners[out.corner_count++] = uint32_t(out.point_count);
            out.points[out.point_count++] = point;
        }
    }
    return out;
}

} // namespace

bool sw_recast_bake(sw_arena *arena, const sw_recast_input *input, sw_model_navmesh *out)
{
    baker bake{*input};
    rcContext *context = &bake.context;
    owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    int smallest = int(SMALLEST_ISLAND / (bake.cell * bake.cell));
    if (!floor || !outlines || !mesh || !detail || !find_floor(bake, *floor) ||
        !rcBuildDistanceField(context, *floor) ||
        !rcBuildRegions(context, *floor, 0, smallest, MERGED_REGION) ||
        !rcBuildContours(context, *floor, OUTLINE_ERROR, 0, *outlines) ||
        !rcBuildPolyMesh(context, *outlines, POLYGON_CORNERS, *mesh) ||
        !rcBuildPolyMeshDetail(context, *mesh, *floor, SAMPLE_STEP * bake.cell, HEIGHT_ERROR,
                               *detail)) {
        return false;
    }
    std::vector<face> faces;
    for (int i = 0; i < detail->nmeshes; i++) {
        add_faces(bake, *mesh, *detail, i, faces);
    }
    *out = copy_faces(arena, faces);
    return true;
}
