/* Recast's pipeline for one tile: voxels, the walkable part of them, regions, outlines, polygons,
 * heights. Places are measured from the tile's origin, where floats are finest. */
#include "sim/nav/bake/bake.h"

#include <algorithm>
#include <memory>
#include <vector>

#include <Recast.h>

namespace
{

/* How far an outline may stray from the voxels, in cells. Where that would pinch a narrow way shut,
 * the next is tried. */
constexpr float OUTLINE_ERRORS[] = {1.1f, 0.75f, 0.5f, 0};
constexpr float SAMPLE_STEP = 6; /* cells between samples of height */
constexpr float HEIGHT_ERROR = 0.15f;
constexpr float CELL_HEIGHT = 0.025f;
constexpr float GRAZE = 0.003f;   /* the motor gets past a step or a ceiling that is this far out */
constexpr int MOST_LAYERS = 8000; /* Recast counts a column's voxels in 13 bits */
constexpr int POLYGON_CORNERS = 6;

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

struct baker {
    const sw_nav_tile &tile;
    const sw_nav_desc &agent;
    rcContext context{false};
    float cell = agent.cell;
    float step = agent.climb + GRAZE;
    float cell_height = std::max(step / ceilf(agent.climb / CELL_HEIGHT),
                                 (tile.high - tile.low + agent.height) / MOST_LAYERS);
    /* Voxels round floors up and ceilings down, which must shut no way. The hair keeps a whole
     * number of them from rounding the wrong way. */
    int climb = int(ceilf(step / cell_height - 0.01f));
    int height = std::max(3, int((agent.height - GRAZE) / cell_height) - 1);
};

using face = std::vector<sw_vec3>;

face face_of(const baker &bake, const sw_nav_triangle *triangle)
{
    sw_nav_shard shard = sw_nav_shard_over(&bake.tile, triangle, bake.cell, bake.tile.border);
    face points;
    for (int i = 0; i < shard.count; i++) {
        const double *at = shard.points[i];
        points.push_back(sw_v3(float(at[0]), float(at[1]), float(at[2])));
    }
    return points;
}

/* The lowest floor falls in the middle of a voxel. */
bool create_field(baker &bake, rcHeightfield &field)
{
    const sw_nav_tile &tile = bake.tile;
    float start = float(-tile.border) * bake.cell;
    float end = float(tile.cells + tile.border) * bake.cell;
    float bottom = tile.low - 1.5f * bake.cell_height;
    const float low[] = {start, bottom, start};
    const float high[] = {end, tile.high + bake.agent.height + 2 * bake.cell_height, end};
    int side = tile.cells + 2 * tile.border;
    return rcCreateHeightfield(&bake.context, field, side, side, low, high, bake.cell,
                               bake.cell_height);
}

/* Floors go first: Recast makes the top of a wall walkable if a floor is added at its foot. */
bool rasterize(baker &bake, rcHeightfield &field)
{
    for (bool floors : {true, false}) {
        for (int i = 0; i < bake.tile.count; i++) {
            const sw_nav_piece &piece = bake.tile.pieces[i];
            face points = piece.floor == floors ? face_of(bake, piece.triangle) : face();
            for (size_t j = 2; j < points.size(); j++) {
                if (!rcRasterizeTriangle(&bake.context, points[0].raw, points[j - 1].raw,
                                         points[j].raw, floors ? RC_WALKABLE_AREA : RC_NULL_AREA,
                                         field, bake.climb)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool is_behind(const sw_nav_piece &piece, sw_vec3 point)
{
    const sw_vec3 *at = piece.triangle->corners;
    sw_vec3 normal = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
    return glms_vec3_dot(normal, glms_vec3_sub(point, at[0])) <= 0;
}

/* Recast sees only surfaces, and finds a floor inside a tall crate. This takes it away. */
void fill_hull(const baker &bake, const sw_nav_piece *first, const sw_nav_piece *end,
               rcCompactHeightfield &floor)
{
    sw_aabb box = {glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
    for (const sw_nav_piece *piece = first; piece < end; piece++) {
        for (sw_vec3 point : face_of(bake, piece->triangle)) {
            sw_aabb_add(&box, point);
        }
    }
    auto column = [&](float at) {
        return int(std::clamp((at - floor.bmin[0]) / bake.cell, 0.0f, float(floor.width - 1)));
    };
    for (int z = column(box.min.z); z <= column(box.max.z); z++) {
        for (int x = column(box.min.x); x <= column(box.max.x); x++) {
            const rcCompactCell &cell = floor.cells[z * floor.width + x];
            for (int i = int(cell.index); i < int(cell.index + cell.count); i++) {
                sw_vec3 waist = sw_v3(
                    float(bake.tile.origin.x + floor.bmin[0] + (x + 0.5) * bake.cell),
                    floor.bmin[1] + float(floor.spans[i].y) * floor.ch + bake.agent.height / 2,
                    float(bake.tile.origin.z + floor.bmin[2] + (z + 0.5) * bake.cell));
                if (waist.y > box.min.y && waist.y < box.max.y &&
                    std::all_of(first, end, [&](auto &piece) { return is_behind(piece, waist); })) {
                    floor.areas[i] = RC_NULL_AREA;
                }
            }
        }
    }
}

bool find_floor(baker &bake, rcCompactHeightfield &floor)
{
    owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    if (!field || !create_field(bake, *field) || !rasterize(bake, *field)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&bake.context, bake.climb, *field);
    /* Unlike the rest of Recast, this filter refuses a gap of just the height. */
    rcFilterWalkableLowHeightSpans(&bake.context, bake.height - 1, *field);
    if (!rcBuildCompactHeightfield(&bake.context, bake.height, bake.climb, *field, floor)) {
        return false;
    }
    const sw_nav_piece *end = bake.tile.pieces + bake.tile.count;
    for (const sw_nav_piece *first = bake.tile.pieces, *next; first < end; first = next) {
        next = std::find_if(first, end, [&](const sw_nav_piece &piece) {
            return piece.triangle->solid != first->triangle->solid;
        });
        if (first->triangle->hull) {
            fill_hull(bake, first, next, floor);
        }
    }
    sw_recast_erode(bake.tile, bake.agent, floor);
    return true;
}

/* Returns whether an outline keeps its winding, and nowhere crosses or touches itself. */
bool is_simple(const rcContour &outline)
{
    auto point = [&](int i) {
        const int *at = &outline.verts[i % outline.nverts * 4];
        return sw_plan{double(at[0]), double(at[2])};
    };
    double area = 0;
    for (int i = 0; i < outline.nverts; i++) {
        area += sw_plan_cross(point(i + 1), point(i));
        for (int j = i + 2; j < outline.nverts - (i == 0); j++) {
            if (sw_plan_touches(point(i), point(i + 1), point(j), point(j + 1), 0.01)) {
                return false;
            }
        }
    }
    return area > 0;
}

owned<rcContourSet> find_outlines(baker &bake, rcCompactHeightfield &floor)
{
    owned<rcContourSet> found(nullptr, rcFreeContourSet);
    for (float error : OUTLINE_ERRORS) {
        found.reset(rcAllocContourSet());
        if (!found || !rcBuildContours(&bake.context, floor, error, 0, *found)) {
            return {nullptr, rcFreeContourSet};
        }
        if (std::all_of(found->conts, found->conts + found->nconts, is_simple)) {
            break;
        }
    }
    return found;
}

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
        return sw_v3(at[0], at[1] - bake.cell_height, at[2]);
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

/* Voxels leave the mesh floating. This returns the height of the real floor just below a point. */
float floor_under(const baker &bake, sw_plan point, float height)
{
    const double seam = 1e-4;
    const double millimetres = 1000;
    double lowest = height - bake.cell_height - bake.cell * 1.5f;
    double best = -INFINITY;
    for (int i = 0; i < bake.tile.count; i++) {
        const sw_nav_piece &piece = bake.tile.pieces[i];
        if (!piece.floor || piece.high < lowest) {
            continue;
        }
        const sw_vec3 *corners = piece.triangle->corners;
        sw_plan a = sw_plan_sub(sw_plan_of(corners[1]), sw_plan_of(corners[0]));
        sw_plan b = sw_plan_sub(sw_plan_of(corners[2]), sw_plan_of(corners[0]));
        sw_plan offset = sw_plan_sub(point, sw_plan_of(corners[0]));
        double u = sw_plan_cross(offset, b) / sw_plan_cross(a, b);
        double v = sw_plan_cross(a, offset) / sw_plan_cross(a, b);
        double level = (1 - u - v) * corners[0].y + u * corners[1].y + v * corners[2].y;
        if (u >= -seam && v >= -seam && u + v <= 1 + seam && level <= height + bake.cell_height) {
            best = std::max(best, level);
        }
    }
    return float(round((best >= lowest ? best : height) * millimetres) / millimetres) + 0.0f;
}

void put_down(const baker &bake, const face &points, sw_nav_builder *out)
{
    for (auto at = points.rbegin(); at != points.rend(); ++at) {
        sw_plan place = sw_plan_along(bake.tile.origin, sw_plan_of(*at), 1);
        float height = floor_under(bake, place, at->y);
        sw_nav_faces_add(out, sw_v3(float(place.x), height, float(place.z)), -1);
    }
    sw_nav_faces_close(out, 0);
}

} // namespace

bool sw_recast_bake(const sw_nav_tile *tile, const sw_nav_desc *agent, sw_nav_builder *out)
{
    baker bake{*tile, *agent};
    rcContext *context = &bake.context;
    owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    /* Monotone regions never wind over themselves, as a watershed's do on a spiral stair. */
    if (!floor || !mesh || !detail || !find_floor(bake, *floor) ||
        !rcBuildRegionsMonotone(context, *floor, tile->border, 0, 0)) {
        return false;
    }
    owned<rcContourSet> outlines = find_outlines(bake, *floor);
    if (!outlines || !rcBuildPolyMesh(context, *outlines, POLYGON_CORNERS, *mesh) ||
        !rcBuildPolyMeshDetail(context, *mesh, *floor, SAMPLE_STEP * bake.cell, HEIGHT_ERROR,
                               *detail)) {
        return false;
    }
    std::vector<face> faces;
    for (int i = 0; i < detail->nmeshes; i++) {
        add_faces(bake, *mesh, *detail, i, faces);
    }
    for (const face &points : faces) {
        put_down(bake, points, out);
    }
    return true;
}
