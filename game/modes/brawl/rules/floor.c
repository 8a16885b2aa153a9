/* The way through a floor: fights begin, waves drop in, doors open, and the lift goes up. */
#include "modes/brawl/rules/game.h"

#include <swarf/names.h>

#define LARGEST_SIZE 200.0f
#define HERO_TURN_RATE 20.0f
#define SCATTER 6.0f
#define SCATTERED_ITEMS 12
#define MOST_ITEMS 200
#define THRESHOLD 1.6f      /* metres inside a room at which its fight begins */
#define LONE_THRESHOLD 5.0f /* the same, while a friend is still outside */
#define DOORWAY 0.4f        /* within which a shut door is in the way */
#define SPAWN_GAP 0.22f
#define NEAREST 4.2f /* metres from a player at which an enemy lands */
#define FARTHEST 6.2f
#define SPAWN_SPREAD 0.7f /* of a room's size */
#define SPAWN_TRIES 8
#define FIRST_PAUSE 1.6f
#define CLEAR_PAUSE 1.2f
#define VICTORY_PAUSE 2.6f
#define RIDE_SECONDS 0.5f
#define EXIT_REACH 1.3f
#define PATIENCE 120.0f /* players who stay behind are come for, so that an unattended run ends */

static float half_of(const sw_model_entity *entity, const char *key, float usual)
{
    return glm_clamp(sw_properties_number(entity->properties, key, usual), 1, LARGEST_SIZE) / 2;
}

sw_nav_gate brawl_door_gate(const void *context, const sw_model_entity *door)
{
    (void)context;
    return (sw_nav_gate){door->position, sw_v3(0.1f, 2, half_of(door, "width", 3)), door->yaw};
}

bool brawl_door_shut(const brawl_floor *floor, const sw_model_entity *door)
{
    float order = sw_properties_number(door->properties, "order", 1);
    return floor->phase == PHASE_FIGHT ||
           (floor->phase == PHASE_APPROACH && order > (float)floor->room);
}

/* Also finds the room and the goal in the level, and sets the doors. */
static void begin_phase(brawl_game *game, brawl_phase phase, float wait)
{
    const sw_model *level = game->battle.level;
    brawl_floor *floor = &game->floor;
    *floor = (brawl_floor){floor->plan, floor->number, phase, floor->room, .wait = wait};
    SW_EACH_OF_TYPE (room, level, "room") {
        float order = sw_properties_number(room->properties, "order", 1);
        if (!floor->marked && order == (float)floor->room + 1) {
            floor->marked = true;
            floor->center = room->position;
            floor->half_size = sw_v3(half_of(room, "width", 12), 0, half_of(room, "depth", 12));
        }
    }
    const sw_model_entity *lift = sw_model_next_entity(level, "exit", NULL);
    floor->has_goal = phase == PHASE_APPROACH ? floor->marked : phase == PHASE_LEAVE && lift;
    floor->goal = phase == PHASE_LEAVE && lift ? lift->position : floor->center;
    int gate = 0;
    SW_EACH_OF_TYPE (door, level, "door") {
        sw_nav_set_gate(game->battle.nav, gate++, brawl_door_shut(floor, door));
    }
}

/* A level with no items of its own gets some round the start. */
static void furnish(brawl_game *game, sw_vec3 start)
{
    const brawl_cast *cast = game->tuning->cast;
    SW_EACH_OF_TYPE (at, game->battle.level, "item") {
        const char *name = sw_properties_text(at->properties, "item", "");
        int kind = sw_names_find(name, SW_ITEMS(cast->items));
        if (kind < 0) {
            sw_error_warn("%s: \"%s\": brawl/cast.json has no item \"%s\"",
                          game->battle.level->label, at->name, name);
        } else if (sw_store_count(game->items) < MOST_ITEMS) {
            brawl_item_place(game, &cast->items.items[kind], at->position, at->yaw);
        }
    }
    bool bare = sw_store_count(game->items) == 0 && cast->items.count > 0;
    for (int i = 0; bare && i < SCATTERED_ITEMS; i++) {
        sw_vec3 at = sw_nav_random_point(game->battle.nav, game->battle.random, start, SCATTER);
        brawl_item_place(game, &cast->items.items[i % cast->items.count], at, (float)i);
    }
}

bool brawl_floor_open(brawl_game *game, int number, sw_error *error)
{
    const brawl_floor_plan *plan = &game->tuning->campaign->floors.items[number - 1];
    const char *users_level = sw_sim_setup(game->battle.sim)->level;
    if (!sw_battle_enter(&game->battle, users_level ? users_level : plan->level, error)) {
        return false;
    }
    sw_fighter_desc hero = game->hero->body;
    hero.team = TEAM_PLAYER;
    hero.turn_rate = HERO_TURN_RATE;
    hero.clip_events = true;
    for (; hero.player < game->player_count; hero.player++) {
        game->players[hero.player] = (brawl_player){0};
        if (!sw_fighter_spawn(&game->players[hero.player].hero.body, &game->battle, &hero, error)) {
            return false;
        }
        sw_party_join(&game->players[hero.player].hero.body);
    }
    furnish(game, game->players[0].hero.body.motor.position);
    sw_director_reset(game->director);
    game->floor = (brawl_floor){plan, number};
    begin_phase(game, PHASE_APPROACH, FIRST_PAUSE);
    sw_sim_emit(game->battle.sim,
                &(sw_event){"level", .value = (float)number, .text = plan->title});
    return true;
}

/* A place that cannot be walked to counts as reached, so that no level leaves the players stuck. */
static bool has_arrived(const brawl_game *game, sw_vec3 at)
{
    const brawl_floor *floor = &game->floor;
    const sw_nav *nav = game->battle.nav;
    bool all_in = true;
    for (int i = 0; i < game->player_count; i++) {
        all_in &= brawl_in_room(floor, game->players[i].hero.body.motor.position, DOORWAY);
    }
    return !floor->has_goal || floor->dawdled > PATIENCE ||
           (floor->phase == PHASE_APPROACH &&
            brawl_in_room(floor, at, all_in ? THRESHOLD : LONE_THRESHOLD)) ||
           glms_vec3_distance(at, sw_nav_nearest_reachable(nav, at, floor->goal)) < EXIT_REACH;
}

/* A boss lands at the back of the room, where nothing hides it. Of a few places, anyone else takes
 * the one that best keeps its distance from everybody. */
static sw_vec3 choose_place(brawl_game *game, const brawl_kind *kind, sw_vec3 leader)
{
    const brawl_floor *floor = &game->floor;
    if (kind->boss && floor->marked) {
        sw_vec3 back = glms_vec3_sub(floor->center, sw_v3(0, 0, floor->half_size.z / 3));
        return sw_nav_nearest_reachable(game->battle.nav, leader, back);
    }
    sw_vec3 low = sw_vec3_along(floor->center, floor->half_size, -SPAWN_SPREAD);
    sw_vec3 high = sw_vec3_along(floor->center, floor->half_size, SPAWN_SPREAD);
    sw_vec3 best = leader;
    float most = -INFINITY;
    for (int i = 0; i < SPAWN_TRIES; i++) {
        sw_vec3 at = glms_vec3_add(leader, sw_random_ring(game->battle.random, NEAREST, FARTHEST));
        at = floor->marked ? glms_vec3_minv(glms_vec3_maxv(at, low), high) : at;
        at = sw_nav_nearest_reachable(game->battle.nav, leader, at);
        float space = glms_vec3_distance(at, brawl_nearest_hero(game, at)->body.motor.position) / 2;
        SW_EACH (const brawl_fighter, other, game->enemies) {
            space = fminf(space, glms_vec3_distance(at, other->body.motor.position));
        }
        best = space > most ? at : best;
        most = fmaxf(most, space);
    }
    return best;
}

/* Returns how many enemies a wave has for these players. Its list repeats, but no boss does. */
static int size_of(const brawl_game *game, const brawl_wave *wave)
{
    float more = sw_party_scaling(&game->battle).enemies;
    for (int i = 0; i < wave->enemies.count; i++) {
        more = wave->enemies.items[i]->boss ? 1 : more;
    }
    return (int)lroundf((float)wave->enemies.count * more);
}

/* Whoever the doors shut out is brought in. */
static void begin_fight(brawl_game *game, const brawl_room_plan *room, const sw_fighter *leader)
{
    sw_vec3 inside = leader->motor.position;
    game->bout = (brawl_bout){0};
    for (int i = 0; i < room->waves.count; i++) {
        game->bout.enemies += size_of(game, &room->waves.items[i]);
    }
    game->bout.left = game->bout.enemies;
    begin_phase(game, PHASE_FIGHT, 0);
    for (int i = 0; i < game->player_count; i++) {
        sw_fighter *body = &game->players[i].hero.body;
        if (body != leader && (!brawl_in_room(&game->floor, body->motor.position, DOORWAY) ||
                               !sw_nav_connected(game->battle.nav, body->motor.position, inside))) {
            sw_party_bring(body, inside);
        }
    }
    sw_sim_emit(game->battle.sim,
                &(sw_event){"room", .value = (float)game->floor.room + 1, .text = room->title});
}

/* A boss stops to shout for a wave, which gives the players time to see it come. */
static void send_wave(brawl_game *game, const brawl_wave *wave)
{
    brawl_floor *floor = &game->floor;
    brawl_fighter *boss = brawl_boss(game);
    bool needed = boss && sw_health_share(sw_fighter_health(&boss->body)) <= wave->boss_health;
    float when = (float)wave->when * sw_party_scaling(&game->battle).enemies;
    if (floor->spawned == 0 && !needed && (float)sw_store_count(game->enemies) > when) {
        return;
    }
    if (floor->spawned == 0 && boss && brawl_upright(boss)) {
        brawl_item_drop(game, boss);
        brawl_begin(boss, ACTION_CHEER);
        sw_battle_emit(&game->battle, "boss.call", boss->body.motor.position, 0);
    }
    const brawl_kind *kind = wave->enemies.items[floor->spawned % wave->enemies.count];
    /* They land round each player in turn. */
    const sw_fighter *greeted = &game->players[floor->spawned % game->player_count].hero.body;
    brawl_enemy_spawn(game, kind, choose_place(game, kind, greeted->motor.position));
    floor->wait = SPAWN_GAP / sw_party_scaling(&game->battle).enemies;
    floor->spawned = (floor->spawned + 1) % size_of(game, wave);
    floor->wave += floor->spawned == 0;
}

/* The fallen get up again. */
static void clear_room(brawl_game *game)
{
    brawl_floor *floor = &game->floor;
    brawl_score_rank(game);
    for (int i = 0; i < game->player_count; i++) {
        brawl_fighter *hero = &game->players[i].hero;
        sw_health *life = sw_fighter_health(&hero->body);
        if (!hero->held && isinf(brawl_due(hero))) {
            brawl_begin(hero, life->value > 0 ? ACTION_CHEER : ACTION_GET_UP);
        }
        life->value = glm_clamp(life->value + game->hero->room_heal, 1, life->max);
    }
    bool more = floor->room + 1 < floor->plan->rooms.count;
    floor->room += more;
    begin_phase(game, more ? PHASE_APPROACH : PHASE_LEAVE, CLEAR_PAUSE);
    floor->wait = more || floor->has_goal ? CLEAR_PAUSE : VICTORY_PAUSE;
}

void brawl_floor_tick(brawl_game *game)
{
    brawl_floor *floor = &game->floor;
    const brawl_room_plan *room = &floor->plan->rooms.items[floor->room];
    const sw_fighter *leader = &brawl_nearest_hero(game, floor->goal)->body;
    sw_vec3 at = leader->motor.position;
    int floors = sw_sim_setup(game->battle.sim)->level ? 1 : game->tuning->campaign->floors.count;
    bool last = floor->number >= floors;
    sw_error error = {0};
    game->lost |= !sw_fighter_alive(leader);
    floor->wait = fmaxf(floor->wait - SW_TICK, 0);
    floor->dawdled += SW_TICK;
    game->bout.seconds += floor->phase == PHASE_FIGHT ? SW_TICK : 0;
    game->bout.lapse = fmaxf(game->bout.lapse - SW_TICK, 0);
    game->bout.combo = game->bout.lapse > 0 ? game->bout.combo : 0;
    if (floor->wait > 0 || game->lost) {
        return;
    }
    if (floor->phase == PHASE_APPROACH && has_arrived(game, at)) {
        begin_fight(game, room, leader);
    } else if (floor->phase == PHASE_FIGHT && floor->wave < room->waves.count) {
        send_wave(game, &room->waves.items[floor->wave]);
    } else if (floor->phase == PHASE_FIGHT && sw_store_count(game->enemies) == 0) {
        clear_room(game);
    } else if (floor->phase == PHASE_LEAVE && has_arrived(game, at)) {
        begin_phase(game, last ? PHASE_WON : PHASE_RIDE, RIDE_SECONDS);
        sw_battle_emit(&game->battle, last ? "won" : "lift", at, 0);
    } else if (floor->phase == PHASE_RIDE && !last &&
               !brawl_floor_open(game, floor->number + 1, &error)) {
        sw_error_warn("%s", error.message);
        game->lost = true;
    }
}
