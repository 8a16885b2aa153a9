/* The way through a floor: fights begin, waves drop in, doors open, and the lift goes up. */
#include "modes/brawl/rules/game.h"

#define THRESHOLD 1.6f /* metres inside a room at which its fight begins */
#define SPAWN_GAP 0.22f
#define SPAWN_DISTANCE 4.2f
#define SPAWN_SPREAD 0.7f /* of a room's size */
#define CLEAR_PAUSE 1.2f
#define VICTORY_PAUSE 2.6f
#define RIDE_SECONDS 0.5f
#define EXIT_REACH 1.3f

enum {
    SPAWN_TRIES = 8,
    /* A player who stays behind this long is come for, so that an unattended run ends. */
    PATIENCE_TICKS = 120 * SW_TICK_RATE,
};

int brawl_rooms_enemies_left(const brawl_game *game)
{
    const brawl_floor *floor = &game->floor;
    const brawl_room_plan *plan = &floor->plan->rooms.items[floor->room];
    int left = -floor->spawned;
    for (int i = floor->wave; floor->phase == PHASE_FIGHT && i < plan->waves.count; i++) {
        left += plan->waves.items[i].enemies.count;
    }
    SW_EACH (const brawl_fighter, each, game->fighters) {
        left += each->team == TEAM_MACHINES && each->action != ACTION_DIE;
    }
    return left;
}

static bool is_last_floor(const brawl_game *game)
{
    return game->floor.number == game->tuning.campaign->floors.count ||
           sw_sim_setup(game->fight.sim)->level;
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
    if (floor->dawdled > PATIENCE_TICKS || !brawl_rooms_goal(game, &goal) ||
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

/* A boss lands at the back of the room, where nothing hides it. */
static sw_vec3 centre_stage(brawl_game *game)
{
    const brawl_room *room = &game->floor.rooms[game->floor.room];
    sw_vec3 back =
        sw_vec3_along(room->center, sw_vec3_forward(BRAWL_VIEW_YAW, 0), room->half_size.y / 3);
    return room->marked
               ? sw_nav_nearest_reachable(game->floor.nav, brawl_hero(game)->position, back)
               : choose_place(game);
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
    if (!hero->held.id && isinf(brawl_strike_due(hero))) {
        brawl_fighter_begin(hero, ACTION_CHEER);
    }
    if (floor->room + 1 < floor->plan->rooms.count) {
        floor->room++;
        floor->phase = PHASE_APPROACH;
    } else {
        floor->phase = PHASE_LEAVE;
    }
    floor->wait = floor->phase == PHASE_LEAVE && !floor->exit ? VICTORY_PAUSE : CLEAR_PAUSE;
    brawl_floor_set_doors(floor);
}

/* A boss stops to shout for a wave, which gives the player time to see it come. */
static void call_staff(brawl_game *game)
{
    const brawl_fighter *caller = brawl_boss(game);
    if (caller && brawl_fighter_upright(caller)) {
        brawl_fighter *boss = brawl_fighter_of(game, caller->entity);
        brawl_item_drop(game, boss);
        brawl_fighter_begin(boss, ACTION_CHEER);
        sw_battle_emit(&game->fight, "boss.call", boss->position, 0);
    }
}

static void run_fight(brawl_game *game)
{
    brawl_floor *floor = &game->floor;
    const brawl_room_plan *plan = &floor->plan->rooms.items[floor->room];
    if (floor->wave == plan->waves.count) {
        if (sw_store_count(game->enemies) == 0) {
            clear_room(game);
        }
        return;
    }
    const brawl_wave *wave = &plan->waves.items[floor->wave];
    if (is_due(game, wave)) {
        if (floor->spawned == 0) {
            call_staff(game);
        }
        const brawl_kind *kind =
            brawl_tuning_enemy(&game->tuning, wave->enemies.items[floor->spawned++]);
        brawl_enemy_spawn(game, kind, kind->boss ? centre_stage(game) : choose_place(game));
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
    bool won = is_last_floor(game);
    game->floor.phase = won ? PHASE_WON : PHASE_RIDE;
    game->floor.wait = RIDE_SECONDS;
    sw_battle_emit(&game->fight, won ? "won" : "lift", brawl_hero(game)->position, 0);
}

static void go_up(brawl_game *game)
{
    sw_error error = {0};
    if (!brawl_floor_open(game, game->fight.sim, game->floor.number + 1, &error)) {
        sw_error_warn("%s", error.message);
        game->broken = true;
    }
}

void brawl_rooms_tick(brawl_game *game)
{
    brawl_floor *floor = &game->floor;
    floor->wait = fmaxf(floor->wait - SW_TICK, 0);
    floor->dawdled = floor->phase == PHASE_FIGHT ? 0 : floor->dawdled + 1;
    if (floor->wait > 0 || game->broken || brawl_hero(game)->action == ACTION_DIE) {
        return;
    }
    if (floor->phase == PHASE_FIGHT) {
        run_fight(game);
    } else if (floor->phase == PHASE_APPROACH && has_arrived(game)) {
        begin_fight(game);
    } else if (floor->phase == PHASE_LEAVE && has_arrived(game)) {
        leave(game);
    } else if (floor->phase == PHASE_RIDE) {
        go_up(game);
    }
}
