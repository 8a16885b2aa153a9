/* Where the camera looks, and from how near. */
#include "modes/brawl/rules/game.h"

#define MOST_LEAN 4.4f
#define FRAMING_ACROSS 0.4f /* how far the camera goes with the player from a room's middle */
#define CLOSE_ACROSS 0.5f   /* the same in a close-up */
#define FRAMING_DEPTH 0.52f
#define WIDE_SHOT 1.14f
#define ZOOM_SECONDS 0.35f
#define HEAD_ROOM 0.6f /* metres by which a close-up looks higher */

/* Returns whom the picture is all about for the moment, or NULL. */
static const brawl_fighter *star(const brawl_game *game)
{
    const brawl_fighter *hero = brawl_hero(game);
    const brawl_fighter *boss = brawl_boss(game);
    bool lull = game->floor.wait > 0 && brawl_rooms_enemies_left(game) == 0;
    if (lull || hero->action == ACTION_DIE || game->floor.phase == PHASE_WON) {
        return hero;
    }
    bool posing = boss && (boss->action == ACTION_ENTER || boss->action == ACTION_CHEER);
    return posing && sw_store_count(game->enemies) == 1 ? boss : NULL;
}

void brawl_framing_tick(brawl_game *game)
{
    const brawl_fighter *subject = star(game);
    float usual = brawl_boss(game) ? WIDE_SHOT : 1;
    float wanted = subject ? fminf(BRAWL_CLOSE_UP * subject->kind->scale, 1) : usual;
    game->floor.zoom = glm_lerp(game->floor.zoom, wanted, sw_lag_share(SW_TICK, ZOOM_SECONDS));
}

/* Returns the nearest x to `x` from which the floor's end walls fill little of the picture; in a
 * fight, the room's. */
static float keep_in(const brawl_floor *floor, float x, float share)
{
    float west = INFINITY;
    float east = -INFINITY;
    for (int i = 0; i < floor->plan->rooms.count; i++) {
        const brawl_room *each = &floor->rooms[i];
        if (each->marked && (i == floor->room || floor->phase != PHASE_FIGHT)) {
            west = fminf(west, each->center.x - each->half_size.x * share);
            east = fmaxf(east, each->center.x + each->half_size.x * share);
        }
    }
    return glm_clamp(x, west, east);
}

/* The camera leans towards the room's middle, so that most of the crowd is in view, but never
 * leaves the player by more than MOST_LEAN. */
sw_focus brawl_framing(const brawl_game *game)
{
    const brawl_room *room = &game->floor.rooms[game->floor.room];
    const brawl_fighter *subject = star(game);
    sw_vec3 hero = brawl_hero(game)->position;
    sw_vec3 wanted = subject ? sw_vec3_raise(subject->position, HEAD_ROOM) : hero;
    if (room->marked) {
        wanted.x = keep_in(&game->floor, wanted.x, subject ? CLOSE_ACROSS : FRAMING_ACROSS);
        wanted.z = subject ? wanted.z : glm_lerp(room->center.z, hero.z, FRAMING_DEPTH);
    }
    return (sw_focus){.actor = game->player.entity.id,
                      .position = sw_vec3_approach(hero, wanted, MOST_LEAN),
                      .yaw = BRAWL_VIEW_YAW,
                      .cut = (uint32_t)game->floor.number,
                      .zoom = game->floor.zoom};
}
