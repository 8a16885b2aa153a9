/* The way through a floor: fights begin, waves drop in, doors open, and the lift goes up. */
#include "modes/brawl/rules/game.h"

#define THRESHOLD 1.6f /* metres inside a room at which its fight begins */
#define SPAWN_GAP 0.22f
#define SPAWN_DISTANCE 4.2f
#define SPAWN_SPREAD 0.7f /* of a room's size */
#define CLEAR_PAUSE 1.2f
#define EXIT_REACH 1.3f

enum {
    SPAWN_TRIES = 8
};

bool brawl_rooms_last_enemy(const brawl_game *game)
{
    const brawl_floor *floor = &game->floor;
    return floor->wave == floor->plan->rooms.items[floor->room].waves.count &&
           sw_store_count(game->enemies) == 1;
}

bool brawl_rooms_goal(const brawl_game *game, sw_vec3 *goal)
{
    const brawl_floor *floor = &game->floor;
    const brawl_room *room = &floor->rooms[floor->room];
    if (floor->phase == PHASE_APPROACH && room->marked) {
        *goal = room->center;
        return true;
    }
    if (floor->phase == PHASE_LEAVE && floor->exit) {
        *goal = floor->exit->position;
        return true;
    }
    return false;
}

/* A place that cannot be walked to counts as reached, so that no level leaves the player stuck. */
static bool has_arrived(const brawl_game *game)
{
    const brawl_floor *floor = &game->floor;
    const brawl_room *room = &floor->rooms[floor->room];
    sw_vec3 at = brawl_hero(game)->position;
    sw_vec3 goal;
    if (!brawl_rooms_goal(game, &goal) ||
        glms_vec3_distance(at, sw_nav_nearest_reachable(floor->nav, at, goal)) < EXIT_REACH) {
        return true;
    }
    return floor->phase == PHASE_APPROACH && fabsf(at.x - goal.x) < room->half_size.x - THRESHOLD &&
           fabsf(at.z - goal.z) < room->half_size.y;
}

/* Of a few places in the room, takes the one that best keeps its distance from everybody. */
static sw_vec3 choose_place(brawl_game *game)
{
    const brawl_room *room = &game->floor.rooms[game->floor.room];
    const brawl_fighter *hero = brawl_hero(game);
    sw_vec3 best = hero->position;
    float most = -INFINITY;
    for (int i = 0; i < SPAWN_TRIES; i++) {
        sw_vec3 at = glms_vec3_add(
            hero->position, sw_random_ring(game->fight.random, SPAWN_DISTANCE, SPAWN_DISTANCE + 2));
        if (room->marked) {
            sw_vec3 half =
                glms_vec3_scale(sw_v3(room->half_size.x, 0, room->half_size.y), SPAWN_SPREAD);
            at = glms_vec3_minv(glms_vec3_maxv(at, glms_vec3_sub(room->center, half)),
                                glms_vec3_add(room->center, half));
        }
        at = sw_nav_nearest_reachable(game->floor.nav, hero->position, at);
        float room_left = INFINITY;
        SW_EACH (const brawl_fighter, other, game->fighters) {
            float distance = glms_vec3_distance(at, other->position);
            room_left = fminf(room_left, other == hero ? distance / 2 : distance);
        }
        if (room_left > most) {
            most = room_left;
            best = at;
        }
    }
    return best;
}

static bool is_due(const brawl_game *game, const brawl_wave *wave)
{
    const brawl_fighter *boss = brawl_boss(game);
    return game->floor.spawned > 0 || sw_store_count(game->enemies) <= wave->when ||
           (boss && sw_health_share(brawl_fighter_health(game, boss)) <= wave->boss_health);
}

static void clear_room(brawl_game *game)
{
    brawl_floor *floor = &game->floor;
    brawl_fighter *hero = brawl_hero(game);
    brawl_score_rank(game);
    sw_health_heal(brawl_fighter_health(game, hero), hero->kind->room_heal);
    if (!hero->held.id) {
        brawl_fighter_begin(hero, ACTION_CHEER);
    }
    if (floor->room + 1 < floor->plan->rooms.count) {
        floor->room++;
        floor->phase = PHASE_APPROACH;
    } else {
        floor->phase = PHASE_LEAVE;
    }
    floor->wait = CLEAR_PAUSE;
    brawl_floor_set_doors(floor);
}

static void run_fight(brawl_game *game)
{
    brawl_floor *floor = &game->floor;
    const brawl_room_plan *plan = &floor->plan->rooms.items[floor->room];
    if (floor->wave == plan->waves.count) {
        if (sw_store_count(game->enemies) == 0 && !brawl_hero(game)->move) {
            clear_room(game);
        }
        return;
    }
    const brawl_wave *wave = &plan->waves.items[floor->wave];
    if (is_due(game, wave)) {
        const char *kind = wave->enemies.items[floor->spawned++];
        brawl_enemy_spawn(game, brawl_tuning_enemy(&game->tuning, kind), choose_place(game));
        floor->wait = SPAWN_GAP;
        if (floor->spawned == wave->enemies.count) {
            floor->wave++;
            floor->spawned = 0;
        }
    }
}

static void begin_fight(brawl_game *game)
{
    brawl_floor *floor = &game->floor;
    floor->phase = PHASE_FIGHT;
    floor->wave = 0;
    game->score = (brawl_score){
        .points = game->score.points, .best = game->score.best, .rank = game->score.rank};
    brawl_floor_set_doors(floor);
    sw_sim_emit(game->fight.sim, &(sw_event){.name = "room",
                                             .value = (float)(floor->room + 1),
                                             .text = floor->plan->rooms.items[floor->room].title});
}

static void leave(brawl_game *game)
{
    sw_sim *sim = game->fight.sim;
    sw_error error = {0};
    if (game->floor.number == game->tuning.campaign->floors.count || sw_sim_setup(sim)->level) {
        game->floor.phase = PHASE_WON;
        sw_battle_emit(&game->fight, "won", brawl_hero(game)->position, 0);
    } else if (!brawl_floor_open(game, sim, game->floor.number + 1, &error)) {
        sw_error_warn("%s", error.message);
        game->broken = true;
    }
}

void brawl_rooms_tick(brawl_game *game)
{
    brawl_floor *floor = &game->floor;
    floor->wait = fmaxf(floor->wait - SW_TICK, 0);
    if (floor->wait > 0 || game->broken || brawl_hero(game)->action == ACTION_DIE) {
        return;
    }
    if (floor->phase == PHASE_FIGHT) {
        run_fight(game);
    } else if (floor->phase == PHASE_APPROACH && has_arrived(game)) {
        begin_fight(game);
    } else if (floor->phase == PHASE_LEAVE && has_arrived(game)) {
        leave(game);
    }
}
