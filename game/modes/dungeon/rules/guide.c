/* Shows the way on, as a trail of arrows on the floor. */
#include "modes/dungeon/rules/game.h"

#define FIRST_ARROW 2.0f /* metres along the way */
#define ARROW_GAP 1.1f
#define ARROW_HEIGHT 0.12f
#define ARRIVED 3.0f /* no arrow lies nearer than this to the goal */
#define GOAL_REACH 3.0f
#define WAVE_RATE 6.0f /* radians a second of the glow that runs along them */

enum {
    ARROWS = 3
};

static const dungeon_fixture *waiting(const dungeon_floor *floor, dungeon_fixture_type type)
{
    for (int i = 0; i < floor->fixture_count; i++) {
        if (floor->fixtures[i].type == type && !floor->fixtures[i].spent) {
            return &floor->fixtures[i];
        }
    }
    return NULL;
}

/* Finds loot that can be taken, or the nearest foe that holds a gate shut, or else the exit. */
static bool find_goal(const dungeon_game *game, int barrier, sw_vec3 *goal)
{
    const dungeon_fixture *fixture = waiting(&game->floor, FIXTURE_LOOT);
    const dungeon_fixture *chest = waiting(&game->floor, FIXTURE_CHEST);
    if (!fixture && chest && game->floor.cleared[chest->group]) {
        fixture = chest;
    }
    if (!fixture && !barrier) {
        fixture = waiting(&game->floor, FIXTURE_EXIT);
    }
    if (fixture) {
        *goal = fixture->position;
        return true;
    }
    float nearest = INFINITY;
    SW_EACH (const dungeon_foe, foe, game->floor.foes) {
        float distance = glms_vec3_distance(foe->position, game->hero.position);
        if (barrier && foe->group == barrier && distance < nearest) {
            nearest = distance;
            *goal = foe->home;
        }
    }
    return nearest < INFINITY;
}

static sw_vec3 point_along(const sw_nav_path *path, float distance)
{
    for (int i = 1; i < path->count; i++) {
        float leg = glms_vec3_distance(path->corners[i - 1], path->corners[i]);
        if (distance < leg) {
            return glms_vec3_lerp(path->corners[i - 1], path->corners[i], distance / leg);
        }
        distance -= leg;
    }
    return path->corners[path->count - 1];
}

static void show_trail(const dungeon_game *game, sw_vec3 goal, sw_snapshot *out)
{
    sw_nav_path path = sw_nav_find_path(
        game->floor.nav, &(sw_nav_query){game->hero.position, goal, .reach = GOAL_REACH});
    float seconds = (float)sw_sim_ticks(game->sim) * SW_TICK;
    for (int i = 0; path.status == SW_NAV_FOUND && i < ARROWS; i++) {
        float distance = FIRST_ARROW + ARROW_GAP * (float)i;
        float presence = glm_clamp_zo(path.length - distance - ARRIVED);
        float glow = 0.6f + 0.3f * sinf(seconds * WAVE_RATE - (float)i);
        sw_vec3 ahead = glms_vec3_sub(point_along(&path, distance + ARROW_GAP),
                                      point_along(&path, distance - ARROW_GAP));
        sw_snapshot_add_actor(
            out, &(sw_actor){.id = ACTOR_ARROWS + (uint32_t)i,
                             .model = "models/dungeon_arrow",
                             .position = sw_vec3_raise(point_along(&path, distance), ARROW_HEIGHT),
                             .rotation = sw_quat_facing(sw_vec3_yaw(ahead), 0),
                             .transparency = 1 - presence * glow,
                             .flags = SW_ACTOR_NO_SHADOW});
    }
}

void dungeon_guide_snapshot(const dungeon_game *game, sw_snapshot *out)
{
    const dungeon_floor *floor = &game->floor;
    int barrier = dungeon_fixtures_barrier(game);
    bool calm = floor->hunters == 0 && game->act == ACT_PLAYING && !sw_dialogue_holds(game->story);
    sw_vec3 goal = {0};
    if (calm && find_goal(game, barrier, &goal)) {
        show_trail(game, goal, out);
    }
    sw_snapshot_add_gauge(out, "enemies", barrier ? floor->alive[barrier] : 0, 0);
    sw_snapshot_add_gauge(out, "exit", !barrier && waiting(floor, FIXTURE_EXIT), 0);
}
