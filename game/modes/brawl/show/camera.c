/* Where a player's camera looks, and from how near. */
#include "modes/brawl/show/show.h"

#define MOST_LEAN 4.4f
#define FRAMING_ACROSS 0.4f /* how far the camera goes with the player from a room's middle */
#define CLOSE_ACROSS 0.5f   /* the same in a close-up */
#define FRAMING_DEPTH 0.52f
#define CLOSE_UP 0.68f /* of the camera's usual distance */
#define WIDE_SHOT 1.14f
#define ZOOM_SECONDS 0.35f
#define HEAD_ROOM 0.6f /* metres by which a close-up looks higher */

/* Returns whom the picture is all about for the moment, or NULL. */
static const sw_fighter *star(const brawl_game *game, const sw_fighter *hero)
{
    const brawl_fighter *boss = brawl_boss(game);
    bool lull = game->floor.wait > 0 && game->bout.left == 0;
    if (lull || sw_party_standing(&game->battle) == 0 || game->floor.phase == PHASE_WON) {
        return hero;
    }
    bool posing = boss && (boss->body.act.id == ACTION_ENTER || boss->body.act.id == ACTION_CHEER);
    return posing && sw_store_count(game->enemies) == 1 ? &boss->body : NULL;
}

void brawl_cameras_tick(brawl_game *game)
{
    float usual = brawl_boss(game) || game->player_count > 1 ? WIDE_SHOT : 1;
    float share = sw_lag_share(SW_TICK, ZOOM_SECONDS);
    for (brawl_player *each = game->players; each < game->players + game->player_count; each++) {
        const sw_fighter *subject = star(game, &each->hero.body);
        float wanted = subject ? fminf(CLOSE_UP * subject->desc.scale, 1) : usual;
        each->zoom = glm_lerp(sw_float_or(each->zoom, CLOSE_UP), wanted, share);
    }
}

/* Returns the nearest x to `x` from which the floor's end walls fill little of the picture; in a
 * fight, the room's. */
static float keep_in(const brawl_game *game, float x, float share)
{
    float west = game->floor.center.x - game->floor.half_size.x * share;
    float east = game->floor.center.x + game->floor.half_size.x * share;
    SW_EACH_OF_TYPE (room, game->floor.phase == PHASE_FIGHT ? NULL : game->battle.level, "room") {
        float half = sw_properties_number(room->properties, "width", 0) / 2 * share;
        west = fminf(west, room->position.x - half);
        east = fmaxf(east, room->position.x + half);
    }
    return glm_clamp(x, west, east);
}

/* The camera leans towards the room's middle, so that most of the crowd is in view. */
void brawl_frame(const brawl_game *game, const brawl_player *player, sw_snapshot *out)
{
    const sw_fighter *subject = star(game, &player->hero.body);
    sw_vec3 feet = sw_party_middle(&game->battle, out);
    sw_vec3 starring = subject && subject != &player->hero.body ? subject->motor.position : feet;
    sw_vec3 wanted = sw_vec3_raise(starring, subject ? HEAD_ROOM : 0);
    if (game->floor.marked) {
        wanted.x = keep_in(game, wanted.x, subject ? CLOSE_ACROSS : FRAMING_ACROSS);
        wanted.z = subject ? wanted.z : glm_lerp(game->floor.center.z, feet.z, FRAMING_DEPTH);
    }
    out->focus = (sw_focus){player->hero.body.entity.id, sw_vec3_approach(feet, wanted, MOST_LEAN),
                            BRAWL_VIEW_YAW, .cut = (uint32_t)game->floor.number,
                            .zoom = sw_float_or(player->zoom, CLOSE_UP)};
    sw_party_fit(
        &game->battle,
        (sw_party_lens){BRAWL_VIEW_YAW, BRAWL_VIEW_PITCH, BRAWL_VIEW_DISTANCE, BRAWL_VIEW_FOV},
        out);
}
