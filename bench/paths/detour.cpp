#include "detour.h"

#include <array>
#include <map>
#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

namespace
{

constexpr int CORNERS = DT_VERTS_PER_POLYGON;
constexpr int MOST_NODES = 65535; /* all that it allows, so that no search is cut short */
constexpr int LONGEST_PATH = 4096;
constexpr unsigned short NONE = 0xffff;

using ring = std::vector<uint32_t>;

float area_of(const sw_model_navmesh &mesh, const ring &corners)
{
    float area = 0;
    for (size_t i = 2; i < corners.size(); i++) {
        sw_vec3 origin = mesh.points[corners[0]];
        sw_vec3 a = glms_vec3_sub(mesh.points[corners[i - 1]], origin);
        area += glms_vec3_cross(a, glms_vec3_sub(mesh.points[corners[i]], origin)).y;
    }
    return area;
}

/* Cuts off as many corners as fit, by the shortest cut that leaves both parts an area. */
ring cut_piece(const sw_model_navmesh &mesh, ring &whole)
{
    size_t count = whole.size();
    for (size_t size = CORNERS; size >= 3; size--) {
        ring best[2];
        float shortest = INFINITY;
        for (size_t first = 0; first < count; first++) {
            ring parts[2];
            for (size_t i = 0; i <= count; i++) {
                if (i < size) {
                    parts[0].push_back(whole[(first + i) % count]);
                }
                if (i >= size - 1) {
                    parts[1].push_back(whole[(first + i) % count]);
                }
            }
            float cut = glms_vec3_distance(mesh.points[parts[0][0]], mesh.points[parts[1][0]]);
            if (cut < shortest && area_of(mesh, parts[0]) > 0 && area_of(mesh, parts[1]) > 0) {
                shortest = cut;
                best[0] = parts[0];
                best[1] = parts[1];
            }
        }
        if (!best[0].empty()) {
            whole = best[1];
            return best[0];
        }
    }
    SW_ASSERT(!"a convex polygon can be cut");
}

std::vector<ring> split_polygons(const sw_model_navmesh &mesh)
{
    std::vector<ring> pieces;
    const uint32_t *corners = mesh.corners;
    for (int i = 0; i < mesh.polygon_count; corners += mesh.polygon_sizes[i++]) {
        ring whole(corners, corners + mesh.polygon_sizes[i]);
        while (whole.size() > CORNERS) {
            pieces.push_back(cut_piece(mesh, whole));
        }
        pieces.push_back(whole);
    }
    return pieces;
}

/* Returns each piece's corners and then its neighbours, which share an edge in plan. */
std::vector<unsigned short> link_pieces(const sw_model_navmesh &mesh,
                                        const std::vector<ring> &pieces)
{
    auto place = [&](uint32_t index) {
        return std::array<float, 3>{mesh.points[index].x, mesh.points[index].z,
                                    roundf(mesh.points[index].y)};
    };
    std::vector<unsigned short> table(pieces.size() * 2 * CORNERS, NONE);
    std::map<std::array<std::array<float, 3>, 2>, size_t> sides;
    for (size_t i = 0; i < pieces.size(); i++) {
        for (size_t j = 0; j < pieces[i].size(); j++) {
            size_t slot = i * 2 * CORNERS + j;
            auto from = place(pieces[i][j]);
            auto to = place(pieces[i][(j + 1) % pieces[i].size()]);
            table[slot] = (unsigned short)pieces[i][j];
            sides[{from, to}] = slot;
            if (auto other = sides.find({to, from}); other != sides.end()) {
                table[slot + CORNERS] = (unsigned short)(other->second / (2 * CORNERS));
                table[other->second + CORNERS] = (unsigned short)i;
            }
        }
    }
    return table;
}

/* Puts the points on Detour's 16-bit lattice. A power of two keeps whole coordinates exact. */
std::vector<unsigned short> quantize(const sw_model_navmesh &mesh, dtNavMeshCreateParams &tile)
{
    sw_vec3 low = mesh.points[0];
    sw_vec3 high = low;
    for (int i = 0; i < mesh.point_count; i++) {
        low = glms_vec3_minv(low, mesh.points[i]);
        high = glms_vec3_maxv(high, mesh.points[i]);
    }
    glm_vec3_copy(low.raw, tile.bmin);
    glm_vec3_copy(glms_vec3_adds(high, 1).raw, tile.bmax);
    tile.cs = exp2f(ceilf(log2f((glms_vec3_max(glms_vec3_sub(high, low)) + 2) / NONE)));
    tile.ch = tile.cs;
    std::vector<unsigned short> points;
    for (int i = 0; i < mesh.point_count; i++) {
        for (float coordinate : glms_vec3_sub(mesh.points[i], low).raw) {
            points.push_back((unsigned short)lroundf(coordinate / tile.cs));
        }
    }
    return points;
}

} // namespace

struct detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef corridor[LONGEST_PATH];
    sw_vec3 corners[LONGEST_PATH];
};

detour *detour_create(sw_arena *arena, const sw_model_navmesh *mesh)
{
    dtNavMeshCreateParams tile = {};
    std::vector<ring> pieces = split_polygons(*mesh);
    std::vector<unsigned short> table = link_pieces(*mesh, pieces);
    std::vector<unsigned short> points = quantize(*mesh, tile);
    std::vector<unsigned short> flags(pieces.size(), 1);
    std::vector<unsigned char> areas(pieces.size(), 0);
    tile.verts = points.data();
    tile.vertCount = mesh->point_count;
    tile.polys = table.data();
    tile.polyFlags = flags.data();
    tile.polyAreas = areas.data();
    tile.polyCount = int(pieces.size());
    tile.nvp = CORNERS;
    tile.walkableClimb = 0.35f;
    tile.buildBvTree = true;

    auto *peer = new detour();
    sw_arena_defer(
        arena, [](void *resource) { delete static_cast<detour *>(resource); }, peer);
    unsigned char *data = nullptr;
    int size = 0;
    SW_ASSERT(dtCreateNavMeshData(&tile, &data, &size));
    SW_ASSERT(dtStatusSucceed(peer->mesh.init(data, size, DT_TILE_FREE_DATA)));
    /* Its node table is cleared for every search, so a small mesh is given a small one. */
    int nodes = std::min(MOST_NODES, 2 * tile.polyCount);
    SW_ASSERT(dtStatusSucceed(peer->query.init(&peer->mesh, nodes)));
    return peer;
}

sw_nav_path detour_find_path(detour *peer, const sw_nav_query *query)
{
    const float reach[3] = {0.1f, 1, 0.1f};
    dtPolyRef from = 0;
    dtPolyRef to = 0;
    float start[3];
    float goal[3];
    peer->query.findNearestPoly(query->start.raw, reach, &peer->filter, &from, start);
    peer->query.findNearestPoly(query->goal.raw, reach, &peer->filter, &to, goal);
    int polygons = 0;
    peer->query.findPath(from, to, start, goal, &peer->filter, peer->corridor, &polygons,
                         LONGEST_PATH);
    sw_nav_path path = {SW_NAV_UNREACHABLE, 0, peer->corners, 0};
    if (polygons > 0 && peer->corridor[polygons - 1] == to) {
        path.status = SW_NAV_FOUND;
        peer->query.findStraightPath(start, goal, peer->corridor, polygons, peer->corners[0].raw,
                                     nullptr, nullptr, &path.count, LONGEST_PATH);
    }
    return path;
}
