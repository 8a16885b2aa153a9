/* The peer: DetourCrowd with separation only. It has no obstacle avoidance and no path
 * optimisation, its navmesh has few polygons, and a moving target costs it as little as its
 * interface allows. */
#include "horde/course.h"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <new>

namespace
{

constexpr float VOXEL = 0.2f;
/* Each agent's corridor is led on to the target this often, as often as the swarm's flow is. */
constexpr int TICKS_A_RETARGET = 20;
constexpr int SEARCH_NODES = 2048;
constexpr int MOST_POLYGONS = 256;

void bake(const course *work, rcPolyMesh &mesh)
{
    rcContext context(false);
    const float low[] = {-work->reach, -1, -work->reach};
    const float high[] = {work->reach, 4, work->reach};
    int size = int(2 * work->reach / VOXEL);
    rcHeightfield floor;
    SW_ASSERT(rcCreateHeightfield(&context, floor, size, size, low, high, VOXEL, VOXEL));
    for (int i = 0; i < size * size; i++) {
        rcAddSpan(&context, floor, i % size, i / size, 4, 5, RC_WALKABLE_AREA, 1);
    }
    rcCompactHeightfield open;
    SW_ASSERT(rcBuildCompactHeightfield(&context, 8, 1, floor, open));
    for (const sw_sphere &obstacle : work->obstacles) {
        const float foot[] = {obstacle.center.x, -1, obstacle.center.z};
        rcMarkCylinderArea(&context, foot, obstacle.radius, 3, RC_NULL_AREA, open);
    }
    rcContourSet outlines;
    SW_ASSERT(rcErodeWalkableArea(&context, int(CHASER_RADIUS / VOXEL), open) &&
              rcBuildDistanceField(&context, open) && rcBuildRegions(&context, open, 0, 64, 400) &&
              rcBuildContours(&context, open, 1.3f, 0, outlines) &&
              rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, mesh));
    std::fill_n(mesh.flags, mesh.npolys, 1);
}

void load(const rcPolyMesh &mesh, dtNavMesh &navmesh)
{
    dtNavMeshCreateParams params = {};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyAreas = mesh.areas;
    params.polyFlags = mesh.flags;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.walkableHeight = CHASER_HEIGHT;
    params.walkableRadius = CHASER_RADIUS;
    params.walkableClimb = VOXEL;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    params.cs = VOXEL;
    params.ch = VOXEL;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    SW_ASSERT(dtCreateNavMeshData(&params, &data, &size));
    SW_ASSERT(dtStatusSucceed(navmesh.init(data, size, DT_TILE_FREE_DATA)));
}

} // namespace

struct detour {
    dtNavMesh navmesh;
    dtNavMeshQuery query;
    dtCrowd crowd;
    int tick = 0;
};

detour *detour_create(sw_arena *arena, const course *work)
{
    auto *peer = new (SW_NEW(arena, detour)) detour;
    sw_arena_defer(
        arena, [](void *self) { static_cast<detour *>(self)->~detour(); }, peer);
    rcPolyMesh mesh;
    bake(work, mesh);
    load(mesh, peer->navmesh);
    SW_ASSERT(dtStatusSucceed(peer->query.init(&peer->navmesh, SEARCH_NODES)));
    SW_ASSERT(peer->crowd.init(work->count, CHASER_RADIUS, &peer->navmesh));
    dtCrowdAgentParams params = {};
    params.radius = CHASER_RADIUS;
    params.height = CHASER_HEIGHT;
    params.maxAcceleration = CHASER_ACCELERATION;
    params.collisionQueryRange = 3 * CHASER_RADIUS;
    params.separationWeight = 2;
    params.updateFlags = DT_CROWD_SEPARATION;
    for (int i = 0; i < work->count; i++) {
        params.maxSpeed = work->speeds[i];
        SW_ASSERT(peer->crowd.addAgent(work->starts[i].raw, &params) == i);
    }
    return peer;
}

/* The crowd's own path queue serves eight agents at a time, and leaves thousands waiting. So this
 * moves the end of the corridor, and searches only for an agent whose corridor cannot follow. */
static void retarget(detour *peer, dtCrowdAgent *agent, dtPolyRef polygon, const float *target)
{
    const dtQueryFilter *filter = peer->crowd.getFilter(0);
    if (agent->targetState == DT_CROWDAGENT_TARGET_VALID) {
        agent->corridor.moveTargetPosition(target, &peer->query, filter);
    }
    if (agent->corridor.getLastPoly() != polygon ||
        agent->targetState != DT_CROWDAGENT_TARGET_VALID) {
        dtPolyRef path[MOST_POLYGONS];
        int count = 0;
        peer->query.findPath(agent->corridor.getFirstPoly(), polygon, agent->npos, target, filter,
                             path, &count, MOST_POLYGONS - 1);
        if (count == 0) {
            return;
        }
        agent->corridor.setCorridor(target, path, count);
    }
    agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    agent->targetRef = polygon;
    rcVcopy(agent->targetPos, target);
}

void detour_step(detour *peer, sw_vec3 target)
{
    const float within[] = {4, 4, 4};
    float nearest[3];
    dtPolyRef polygon = 0;
    peer->query.findNearestPoly(target.raw, within, peer->crowd.getFilter(0), &polygon, nearest);
    SW_ASSERT(polygon);
    for (int i = peer->tick++ % TICKS_A_RETARGET; i < peer->crowd.getAgentCount();
         i += TICKS_A_RETARGET) {
        retarget(peer, peer->crowd.getEditableAgent(i), polygon, nearest);
    }
    peer->crowd.update(SW_TICK, nullptr);
}

void detour_read(detour *peer, sw_vec3 *places)
{
    for (int i = 0; i < peer->crowd.getAgentCount(); i++) {
        const float *at = peer->crowd.getAgent(i)->npos;
        places[i] = sw_v3(at[0], 0, at[2]);
    }
}
