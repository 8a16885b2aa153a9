/* Steers an agent along a path from tick to tick. */
#include "sim/nav/mesh.h"

#include "sim/world/visit.h"

/* The way is planned again when the goal has moved by this, or by this share of its distance. */
#define GOAL_DRIFT 0.25f
#define GOAL_DRIFT_SHARE 0.1f
/* An agent this near to the start of a link stands at it. */
#define TAKE_OFF 0.01f

static void plan(const sw_nav *nav, sw_nav_follower *follower, sw_vec3 position, sw_vec3 goal)
{
    bool walks_only = follower->walks_only;
    sw_nav_query query = {position, goal, INFINITY, .turns_only = true, .walks_only = walks_only};
    sw_nav_path path = sw_nav_find_path(nav, &query);
    *follower = (sw_nav_follower){.walks_only = walks_only,
                                  .blocked = path.status != SW_NAV_FOUND,
                                  .goal = goal,
                                  .closed = nav->closed ^ nav->blocked};
    if (follower->blocked) {
        query.goal = sw_nav_approach(nav, position, goal, walks_only);
        path = sw_nav_find_path(nav, &query);
    }
    /* What lies beyond a link is planned after the landing. */
    for (int i = 1; i < path.count && i <= SW_NAV_FOLLOWER_CORNERS && !follower->linked; i++) {
        follower->corners[follower->count++] = path.corners[i];
        follower->linked = path.leaps[i];
    }
    if (follower->linked) {
        follower->landing = path.corners[follower->count + 1];
    }
    follower->partial = follower->count < path.count - 1;
}

static bool sees(const sw_nav *nav, sw_nav_spot here, sw_vec3 point)
{
    /* A corner may be where two areas touch, so ask from the near side of it. */
    float inset = 4 * (float)nav->tolerance;
    sw_nav_spot there = sw_nav_locate(nav, sw_vec3_approach(point, sw_nav_spot_point(here), inset));
    return there.polygon >= 0 && sw_nav_trace(nav, here, there);
}

/* Skips the corners that are no longer in the way, and returns whether the rest still hold. */
static bool keep_way(const sw_nav *nav, sw_nav_follower *follower, sw_nav_spot here, sw_vec3 goal)
{
    float drift = glms_vec3_distance(goal, follower->goal);
    float distance = glms_vec3_distance(goal, sw_nav_spot_point(here));
    bool last_leg = follower->next == follower->count - 1 && !follower->linked;
    if (follower->leap || (follower->linked && follower->walks_only) ||
        follower->next >= follower->count || follower->closed != (nav->closed ^ nav->blocked) ||
        (last_leg && (follower->partial || (drift > 0 && !follower->blocked))) ||
        drift > fmaxf(GOAL_DRIFT, distance * GOAL_DRIFT_SHARE)) {
        return false;
    }
    int next = follower->next;
    while (follower->next + 1 < follower->count &&
           sees(nav, here, follower->corners[follower->next + 1])) {
        follower->next++;
    }
    return follower->next > next || sees(nav, here, follower->corners[next]);
}

sw_vec3 sw_nav_follow(const sw_nav *nav, sw_nav_follower *follower, sw_vec3 position, sw_vec3 goal,
                      float distance)
{
    sw_nav_spot here = sw_nav_locate(nav, position);
    if (here.polygon < 0 || !keep_way(nav, follower, here, goal)) {
        plan(nav, follower, position, goal);
    }
    /* Spend the distance along the way, past any corner, so that the pace holds through turns. */
    sw_vec3 end = position;
    distance = fmaxf(distance, 0);
    follower->arrived = follower->count > 0;
    for (int i = follower->next; i < follower->count; i++) {
        sw_vec3 leg = sw_vec3_flat(glms_vec3_sub(follower->corners[i], end));
        float length = glms_vec3_norm(leg);
        if (length > distance) {
            end = sw_vec3_along(end, leg, distance / length);
            follower->arrived = false;
            break;
        }
        end = follower->corners[i];
        distance -= length;
        follower->next = sw_int_min(i + 1, follower->count - 1);
    }
    follower->leap = follower->linked && follower->next == follower->count - 1 &&
                     sw_vec3_ground_distance(end, follower->corners[follower->next]) <= TAKE_OFF;
    follower->arrived &= !follower->partial;
    return sw_vec3_flat(glms_vec3_sub(end, position));
}

SW_DESCRIBE_ENGINE(sw_nav_follower, NULL, walks_only, leap, landing, arrived, blocked, goal,
                   SW_COUNTED(corners, count), count,
                   SW_WITHIN(next, 0, SW_NAV_FOLLOWER_CORNERS - 1), partial, linked, closed);
