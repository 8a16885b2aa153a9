/* How enemies get about: on the navmesh to a place, or in a loose ring round the player. */
#include "modes/brawl/rules/game.h"

#define TURN_RATE 11.0f
#define ZONE 2.8f /* metres beyond its distance within which an enemy faces the player */
#define CIRCLING_SPEED 0.9f
#define FASTEST_HOVER 2.0f
#define SPRING 1.6f /* m/s for each metre off the ring */
#define SPREAD_SPEED 2.4f
#define SHORTEST_WHIM 1.2f
#define LONGEST_WHIM 3.0f
#define PROBE 0.2f /* seconds for which it looks ahead */

bool brawl_enemy_run(brawl_game *game, brawl_fighter *self, sw_vec3 goal)
{
    brawl_enemy *mind = sw_store_get(game->enemies, self->entity);
    sw_vec3 step = sw_nav_follow(game->floor.nav, &mind->way, self->position, goal,
                                 self->kind->speed * SW_TICK);
    brawl_fighter_steer(self, glms_vec3_scale(step, SW_TICK_RATE));
    brawl_fighter_turn(self, step, TURN_RATE);
    return mind->way.arrived;
}

/* Returns the push along the ring, from -1 to 1, away from those within a fair share of it. */
static float crowding(const brawl_game *game, const brawl_fighter *self, float bearing)
{
    const brawl_fighter *hero = brawl_hero(game);
    float share = SW_TAU / (float)sw_store_count(game->enemies);
    float push = 0;
    SW_EACH (const brawl_fighter, other, game->fighters) {
        if (other != self && other != hero) {
            float gap =
                sw_angle_wrap(bearing - sw_vec3_yaw(brawl_fighter_towards(hero, other->position)));
            push += copysignf(fmaxf(1 - fabsf(gap) / share, 0), gap);
        }
    }
    return glm_clamp(push, -1, 1);
}

void brawl_enemy_hover(brawl_game *game, brawl_fighter *self)
{
    brawl_enemy *mind = sw_store_get(game->enemies, self->entity);
    const brawl_fighter *hero = brawl_hero(game);
    float beyond = glms_vec3_distance(self->position, hero->position) - self->kind->distance;
    /* Once running it comes well inside, so that it does not dither at the zone's edge. */
    bool running = glms_vec3_norm(self->velocity) > FASTEST_HOVER + CIRCLING_SPEED;
    if (beyond > (running ? ZONE / 3 : ZONE)) {
        brawl_enemy_run(game, self, hero->position);
        return;
    }
    mind->restless -= SW_TICK;
    if (mind->restless <= 0) {
        mind->restless = sw_random_range(game->fight.random, SHORTEST_WHIM, LONGEST_WHIM);
        mind->circling = (float)(sw_random_index(game->fight.random, 3) - 1);
    }
    sw_vec3 outwards = brawl_fighter_towards(hero, self->position);
    float bearing = sw_vec3_yaw(outwards);
    sw_vec3 round = sw_vec3_forward(bearing + SW_PI / 2, 0);
    float sideways = mind->circling * CIRCLING_SPEED + crowding(game, self, bearing) * SPREAD_SPEED;
    sw_vec3 wish = sw_vec3_limit(
        sw_vec3_along(glms_vec3_scale(round, sideways), outwards, -beyond * SPRING), FASTEST_HOVER);
    /* Its legs make only the speed that the walls allow. */
    sw_vec3 reached = sw_nav_move(game->floor.nav, self->position, glms_vec3_scale(wish, PROBE));
    brawl_fighter_steer(
        self, glms_vec3_scale(sw_vec3_flat(glms_vec3_sub(reached, self->position)), 1 / PROBE));
    brawl_fighter_turn(self, glms_vec3_negate(outwards), TURN_RATE);
}
