/* A bot that plays as a fair player would: it looks up a few times a second, turns no faster than
 * a hand can, misses a little, and has only the Command to act through. */
#include "modes/arena/rules/game.h"

#include <swarf/collide.h>

enum {
    THINK_TICKS = 12,
    HEADINGS = 16,
    MOST_NOTICED = 128,
    GRENADE_CROWD = 5,
    SCATTER_CROWD = 3
};

#define TURN_RATE 4.5f
#define TURN_SHARE 0.14f /* of what is left, each tick */
#define WOBBLE 0.02f     /* radians */
#define ON_TARGET 0.12f  /* radians */
#define NOTICE_DISTANCE 11.0f
#define URGENT_DISTANCE 8.0f
#define SIGHT_DISTANCE 80.0f
#define FIGHTING_DISTANCE 14.0f
#define LOOK_AHEAD 3.0f
#define SAFE_FROM_BOMB 5.0f
#define REACTION_SECONDS 0.2f
#define FORESIGHT_SECONDS 1.0f
#define READING_SECONDS 1.2f
#define HORDE_GAZE 20.0f
#define FRIEND_DREAD 4.0f       /* of standing on top of one */
#define RESCUE_PULL 1.2f        /* a metre */
#define STRAYING_PULL 0.3f      /* a metre beyond ... */
#define STRAYING_DISTANCE 14.0f /* ... this from whoever leads */

typedef struct surroundings {
    const arena_game *game;
    const arena_player *player;
    sw_vec3 feet;
    sw_member near[MOST_NOTICED];
    int count;
    float rescue; /* metres to a fallen friend, or -1 */
    sw_vec3 fallen;
} surroundings;

static const sw_chaser_kind *kind_of(const arena_game *game, sw_member member)
{
    return sw_horde_kind(game->chasers, sw_target_of_member(member));
}

/* Returns how old its picture of the enemies is. Online it allows for that, as a person learns to.
 */
static float lateness(const arena_game *game)
{
    return (float)sw_sim_ticks_ahead(game->battle.sim) * SW_TICK;
}

static sw_vec3 expected_place(const arena_game *game, sw_member member)
{
    return sw_vec3_along(sw_swarm_position(game->field.ground, member),
                         sw_swarm_velocity(game->field.ground, member), lateness(game));
}

static float closeness(sw_vec3 a, sw_vec3 b)
{
    return 1 / (1 + glms_vec3_distance2(a, b));
}

static bool way_is_clear(const arena_game *game, sw_vec3 feet, sw_vec3 heading)
{
    for (int step = 1; step <= 4; step++) {
        if (!sw_swarm_is_free(game->field.ground,
                              sw_vec3_along(feet, heading, LOOK_AHEAD * (float)step / 4))) {
            return false;
        }
    }
    return true;
}

/* Of an area, or of the course of a shot that has been in the air long enough to react to. */
static float danger_of(const sw_ability_instance *attack, sw_vec3 spot)
{
    sw_vec3 nearest = attack->position;
    if (attack->casting.ability->movement != SW_MOVE_AREA) {
        if (attack->age < REACTION_SECONDS) {
            return 0;
        }
        sw_vec3 from = sw_vec3_flat(attack->position);
        sw_vec3 to = sw_vec3_along(from, sw_vec3_flat(attack->velocity), FORESIGHT_SECONDS);
        nearest = sw_collide_nearest_on_segment(from, to, sw_vec3_flat(spot));
    }
    return 3 * fmaxf(attack->radius + 1 - sw_vec3_ground_distance(spot, nearest), 0);
}

/* It keeps near whoever leads and off its friends' toes, but goes to one who is down. */
static float unease_of(const surroundings *around, sw_vec3 spot)
{
    const arena_players *players = &around->game->players;
    if (around->rescue >= 0) {
        return RESCUE_PULL * sw_vec3_ground_distance(spot, around->fallen);
    }
    int leader = sw_party_leader(&around->game->battle, around->player->body.desc.player);
    float unease = 0;
    for (int i = 0; i < players->count; i++) {
        sw_vec3 there = players->all[i].body.motor.position;
        if (&players->all[i] != around->player) {
            float astray = fmaxf(glms_vec3_distance(spot, there) - STRAYING_DISTANCE, 0);
            unease +=
                FRIEND_DREAD * closeness(spot, there) + (i == leader ? STRAYING_PULL * astray : 0);
        }
    }
    return unease;
}

/* Returns how much the bot would dislike standing at a spot. */
static float dread_of(const surroundings *around, sw_vec3 spot)
{
    const arena_game *game = around->game;
    float dread = unease_of(around, spot);
    for (int i = 0; i < around->count; i++) {
        bool ticking = sw_horde_windup(game->chasers, around->near[i]) > 0 &&
                       kind_of(game, around->near[i])->explodes;
        float weight = ticking ? 40 : 10;
        dread += weight * closeness(spot, expected_place(game, around->near[i]));
    }
    for (const sw_ability_instance *at = NULL;
         (at = sw_abilities_next(game->battle.abilities, at));) {
        dread += at->casting.team == TEAM_MACHINES ? danger_of(at, spot) : 0;
    }
    if (spider_place_of(&game->spider)) {
        dread += 120 * closeness(spot, game->spider.body.motor.position);
    }
    float greed = 1.2f * (4 - 3 * sw_health_share(sw_fighter_health(&around->player->body)));
    SW_EACH (const sw_pickup, each, game->battle.pickups) {
        sw_entity entity = sw_store_owner(game->battle.pickups, each);
        dread -= greed * sqrtf(closeness(spot, sw_battle_position(&game->battle, entity)));
    }
    return dread + 0.0012f * glms_vec3_distance2(spot, game->field.start);
}

static sw_vec3 pick_heading(const surroundings *around, const arena_bot *bot, sw_random *random)
{
    const arena_game *game = around->game;
    sw_vec3 quarry = around->feet;
    sw_targets_center(game->battle.targets, bot->target, &quarry);
    bool hidden = !sw_physics_sees(game->battle.physics, player_center(around->player), quarry);
    float pull =
        hidden || sw_vec3_ground_distance(quarry, around->feet) > FIGHTING_DISTANCE ? 0.25f : 0;

    bool reviving = around->rescue == 0;
    sw_vec3 best = reviving ? glms_vec3_zero() : bot->heading;
    float least = reviving ? dread_of(around, around->feet) - RESCUE_PULL : INFINITY;
    pull = around->rescue < 0 ? pull : 0;
    for (int i = 0; i < HEADINGS; i++) {
        sw_vec3 heading = sw_vec3_forward(SW_TAU * (float)i / HEADINGS, 0);
        sw_vec3 spot = sw_vec3_along(around->feet, heading, LOOK_AHEAD);
        float cost = dread_of(around, spot) + pull * sw_vec3_ground_distance(spot, quarry) -
                     0.5f * glms_vec3_dot(heading, bot->heading);
        cost += (way_is_clear(game, around->feet, heading) ? 0 : 1000) +
                sw_random_range(random, 0, 0.1f);
        if (cost < least) {
            least = cost;
            best = heading;
        }
    }
    return best;
}

/* Prefers what is on top of it, then what is in the air, then the nearest in sight. */
static sw_target pick_target(const surroundings *around, const arena_bot *bot)
{
    const arena_game *game = around->game;
    sw_vec3 center = player_center(around->player);
    float range = around->count == MOST_NOTICED ? NOTICE_DISTANCE : SIGHT_DISTANCE;
    sw_target_contacts found = sw_targets_find(
        game->battle.targets, &(sw_target_query){center, center, range, TEAM_MACHINES});
    sw_target best = {0};
    float least = INFINITY;
    for (int i = 0; i < found.count; i++) {
        const sw_target_contact *contact = &found.items[i];
        float cost = glms_vec3_distance(center, contact->center);
        const sw_chaser_kind *chaser = sw_horde_kind(game->chasers, contact->target);
        if (!chaser) {
            cost = URGENT_DISTANCE + cost / SIGHT_DISTANCE;
        } else if (!contact->target.is_member) {
            cost += SIGHT_DISTANCE; /* it is tumbling */
        } else if (chaser->explodes) {
            cost += cost < SAFE_FROM_BOMB ? NOTICE_DISTANCE : -2;
        }
        cost -= sw_target_equal(contact->target, bot->target) ? 1.5f : 0;
        if (cost < least && !sw_physics_sees(game->battle.physics, center, contact->center)) {
            cost += SIGHT_DISTANCE;
        }
        if (cost < least) {
            least = cost;
            best = contact->target;
        }
    }
    return best;
}

static bool should_dash(const surroundings *around)
{
    const arena_game *game = around->game;
    for (int i = 0; i < around->count; i++) {
        const sw_ability *attack = kind_of(game, around->near[i])->ability;
        sw_vec3 there = expected_place(game, around->near[i]);
        float windup = sw_horde_windup(game->chasers, around->near[i]);
        float unseen = lateness(game) / fmaxf(kind_of(game, around->near[i])->windup, SW_TICK);
        if (attack && windup > 0 && windup + unseen > 0.6f &&
            glms_vec3_distance(around->feet, there) < attack->radius + 0.5f) {
            return true;
        }
    }
    return false;
}

/* Returns the buttons for the weapon and the grenade that suit a target. */
static uint32_t pick_weapon(const arena_game *game, const arena_player *player, sw_target target,
                            sw_vec3 at)
{
    sw_member crowd[GRENADE_CROWD];
    int count = sw_swarm_overlap(game->field.ground, at, 4, crowd, GRENADE_CROWD);
    float distance = glms_vec3_distance(player_center(player), at);
    const sw_caster *caster = sw_fighter_caster(&player->body);
    bool rich = caster->energy > caster->max_energy * (player->weapons.slot == 0 ? 0.7f : 0.3f);
    int weapon = 0;
    if (rich && distance < URGENT_DISTANCE && count >= SCATTER_CROWD) {
        weapon = 1;
    } else if (rich && !target.is_member) {
        weapon = 2;
    }
    bool boss = sw_target_equal(target, sw_target_of_entity(game->spider.body.entity));
    return (uint32_t)(ARENA_WEAPON_1 << weapon) |
           (boss || count >= GRENADE_CROWD ? ARENA_GRENADE : 0);
}

static sw_vec3 lead_target(const arena_game *game, const arena_player *player, sw_target target,
                           sw_vec3 at)
{
    const flyer *flying = sw_store_get(game->flyers.store, sw_target_entity(target));
    sw_vec3 velocity =
        flying ? flying->velocity : sw_swarm_velocity(game->field.ground, sw_target_member(target));
    const sw_ability *gun = weapons_gun(&player->weapons)->ability;
    float seconds = glms_vec3_distance(player_center(player), at) / gun->speed;
    return gun->movement == SW_MOVE_AREA ? at : sw_vec3_along(at, velocity, seconds);
}

/* Turns towards the target. Returns whether it is in the sights. */
static bool turn(const arena_game *game, const arena_player *player, arena_bot *bot, sw_vec3 at)
{
    sw_vec3 center = player_center(player);
    if (game->tuning.horde && glms_vec3_distance(center, at) < HORDE_GAZE) {
        /* Whatever is in front will be hit, so it looks at the mass and not at its own feet. */
        at = sw_vec3_along(center, sw_vec3_direction(center, sw_v3(at.x, center.y, at.z)),
                           HORDE_GAZE);
    }
    sw_vec3 way =
        glms_vec3_sub(at, weapons_sight(&player->weapons, &player->body, bot->yaw, bot->pitch));
    float yaw = sw_vec3_yaw(way) + bot->wobble.x;
    float pitch = sw_vec3_pitch(way) + bot->wobble.y;
    float left = sw_angle_wrap(yaw - bot->yaw);
    bot->yaw = sw_angle_wrap(
        bot->yaw + glm_clamp(left * TURN_SHARE, -TURN_RATE * SW_TICK, TURN_RATE * SW_TICK));
    bot->pitch +=
        glm_clamp((pitch - bot->pitch) * TURN_SHARE, -TURN_RATE * SW_TICK, TURN_RATE * SW_TICK);
    return fabsf(left) < ON_TARGET + 1 / (1 + glms_vec3_norm(way)) &&
           fabsf(pitch - bot->pitch) < ON_TARGET;
}

/* Takes in what is round it, and returns the buttons for getting away. */
static uint32_t think(const arena_game *game, const arena_player *player, arena_bot *bot,
                      sw_random *random)
{
    const sw_swarm *chasers = game->field.ground;
    surroundings around = {game, player, player->body.motor.position};
    around.count =
        sw_swarm_overlap(chasers, around.feet, NOTICE_DISTANCE, around.near, MOST_NOTICED);
    if (around.count == MOST_NOTICED) {
        /* Too many to take in: the closest replace the first of them. */
        sw_swarm_overlap(chasers, around.feet, NOTICE_DISTANCE / 2, around.near, MOST_NOTICED);
    }
    around.rescue = sw_party_rescue(&game->battle, player->body.desc.player, &around.fallen);
    bot->target = pick_target(&around, bot);
    bot->heading = pick_heading(&around, bot, random);
    bot->wobble.x = sw_random_range(random, -WOBBLE, WOBBLE);
    bot->wobble.y = sw_random_range(random, -WOBBLE, WOBBLE);
    return (should_dash(&around) ? ARENA_DASH : 0) | (player->body.motor.hit_wall ? ARENA_JUMP : 0);
}

sw_command arena_bot_play(const void *state, void *memory, sw_random *random)
{
    const arena_game *game = state;
    const arena_player *player = &game->players.all[sw_sim_bot_player(game->battle.sim)];
    arena_bot *bot = memory;
    sw_command command = {0};
    if (!bot->started) {
        *bot = (arena_bot){.started = true, .yaw = sw_angle_wrap(player->body.yaw)};
    }
    if (player->offer.open && player->offer.waited > READING_SECONDS) {
        command.choice = (uint8_t)(1 + sw_random_index(random, SW_OFFER_COUNT));
    }
    sw_vec3 at;
    bool thinks = sw_sim_ticks(game->battle.sim) % THINK_TICKS == 0;
    command.buttons = thinks ? think(game, player, bot, random) : 0;
    if (sw_targets_center(game->battle.targets, bot->target, &at)) {
        bool sighted = turn(game, player, bot, lead_target(game, player, bot->target, at));
        command.buttons |= sighted ? ARENA_FIRE : 0;
        command.buttons |= sighted && thinks ? pick_weapon(game, player, bot->target, at) : 0;
    } else if (waves_enemies(&game->waves) == 0) {
        sw_vec3 sight = weapons_sight(&player->weapons, &player->body, bot->yaw, 0);
        turn(game, player, bot,
             sw_vec3_along(sight, sw_vec3_forward(bot->yaw, -0.1f), SIGHT_DISTANCE));
    }
    sw_command_set_aim(&command, bot->yaw, bot->pitch);
    sw_command_set_world_move(&command, bot->heading, bot->yaw);
    return command;
}
