/* A bot that plays as a fair player would: it looks up a few times a second, turns no faster than
 * a hand can, misses a little, and has only the Command to act through. */
#include "modes/arena/rules/game.h"

#include <swarf/collide.h>

enum {
    THINK_TICKS = 12,
    HEADINGS = 16,
    MOST_NOTICED = 128,
    READING_TICKS = 70,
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
#define HORDE_GAZE 20.0f

typedef struct surroundings {
    const arena_game *game;
    sw_vec3 feet;
    sw_member near[MOST_NOTICED];
    int count;
} surroundings;

static const chaser *chaser_of(const arena_game *game, sw_member member)
{
    return &game->chasers.slots[sw_member_slot(member)];
}

static float closeness(sw_vec3 a, sw_vec3 b)
{
    return 1 / (1 + glms_vec3_distance2(a, b));
}

static bool way_is_clear(const arena_game *game, sw_vec3 feet, sw_vec3 heading)
{
    for (int step = 1; step <= 4; step++) {
        if (!sw_swarm_is_free(game->field.swarm,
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

/* Returns how much the bot would dislike standing at a spot. */
static float dread_of(const surroundings *around, sw_vec3 spot)
{
    const arena_game *game = around->game;
    float dread = 0;
    for (int i = 0; i < around->count; i++) {
        const chaser *each = chaser_of(game, around->near[i]);
        float weight =
            each->state == CHASER_ATTACK && chaser_kind_of(game, each)->explodes ? 40 : 10;
        dread += weight * closeness(spot, sw_swarm_position(game->field.swarm, around->near[i]));
    }
    for (const sw_ability_instance *at = NULL;
         (at = sw_abilities_next(game->fight.abilities, at));) {
        dread += at->casting.team == TEAM_MACHINES ? danger_of(at, spot) : 0;
    }
    if (game->spider.entity.id) {
        dread += 120 * closeness(spot, sw_battle_position(&game->fight, game->spider.entity));
    }
    SW_EACH (const pickup, each, game->pickups) {
        dread -= 1.2f *
                 sqrtf(closeness(
                     spot, sw_battle_position(&game->fight, sw_store_owner(game->pickups, each)))) *
                 (4 - 3 * sw_health_share(player_health(game)));
    }
    return dread + 0.0012f * glms_vec3_distance2(spot, game->field.start);
}

static sw_vec3 pick_heading(const surroundings *around, const arena_bot *bot, sw_random *random)
{
    const arena_game *game = around->game;
    sw_vec3 quarry = around->feet;
    sw_targets_center(game->fight.targets, bot->target, &quarry);
    bool hidden = !sw_physics_sees(game->fight.physics, player_center(game), quarry);
    float pull =
        hidden || sw_vec3_ground_distance(quarry, around->feet) > FIGHTING_DISTANCE ? 0.25f : 0;

    sw_vec3 best = bot->heading;
    float least = INFINITY;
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
    sw_vec3 center = player_center(game);
    float range = around->count == MOST_NOTICED ? NOTICE_DISTANCE : SIGHT_DISTANCE;
    sw_target_contacts found = sw_targets_find(
        game->fight.targets, &(sw_target_query){center, center, range, TEAM_MACHINES});
    sw_target best = {0};
    float least = INFINITY;
    for (int i = 0; i < found.count; i++) {
        const sw_target_contact *contact = &found.items[i];
        float cost = glms_vec3_distance(center, contact->center);
        if (contact->target.is_member) {
            bool bomb =
                chaser_kind_of(game, chaser_of(game, sw_target_member(contact->target)))->explodes;
            cost += bomb ? (cost < SAFE_FROM_BOMB ? NOTICE_DISTANCE : -2) : 0;
        } else {
            bool tumbling = sw_store_get(game->flights.riders, sw_target_entity(contact->target));
            cost = tumbling ? cost + SIGHT_DISTANCE : URGENT_DISTANCE + cost / SIGHT_DISTANCE;
        }
        cost -= sw_target_equal(contact->target, bot->target) ? 1.5f : 0;
        if (cost < least && !sw_physics_sees(game->fight.physics, center, contact->center)) {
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
        const chaser *each = chaser_of(game, around->near[i]);
        const chaser_kind *kind = chaser_kind_of(game, each);
        float distance =
            glms_vec3_distance(around->feet, sw_swarm_position(game->field.swarm, around->near[i]));
        if (each->state == CHASER_ATTACK && (float)each->ticks * SW_TICK > 0.6f * kind->windup &&
            distance < kind->ability.is->radius + 0.5f) {
            return true;
        }
    }
    return false;
}

/* Returns the buttons for the weapon and the grenade that suit a target. */
static uint32_t pick_weapon(const arena_game *game, sw_target target, sw_vec3 at)
{
    sw_member crowd[GRENADE_CROWD];
    int count = sw_swarm_overlap(game->field.swarm, at, 4, crowd, GRENADE_CROWD);
    float distance = glms_vec3_distance(player_center(game), at);
    const sw_caster *caster = player_caster(game);
    bool rich = caster->energy > caster->max_energy * (game->player.weapon == 0 ? 0.7f : 0.3f);
    int weapon = 0;
    if (rich && distance < URGENT_DISTANCE && count >= SCATTER_CROWD) {
        weapon = 1;
    } else if (rich && !target.is_member) {
        weapon = 2;
    }
    bool boss = sw_target_equal(target, sw_target_of_entity(game->spider.entity));
    return (uint32_t)(ARENA_WEAPON_1 << weapon) |
           (boss || count >= GRENADE_CROWD ? ARENA_GRENADE : 0);
}

static sw_vec3 lead_target(const arena_game *game, sw_target target, sw_vec3 at)
{
    const flyer *flying = sw_store_get(game->flyers, sw_target_entity(target));
    sw_vec3 velocity =
        flying ? flying->velocity : sw_swarm_velocity(game->field.swarm, sw_target_member(target));
    const sw_ability *gun = player_caster(game)->slots[game->player.weapon].ability;
    return gun->movement == SW_MOVE_AREA
               ? at
               : sw_vec3_along(at, velocity,
                               glms_vec3_distance(player_center(game), at) / gun->speed);
}

/* Turns towards the target. Returns whether it is in the sights. */
static bool turn(const arena_game *game, arena_bot *bot, sw_vec3 at)
{
    sw_vec3 center = player_center(game);
    if (game->horde && glms_vec3_distance(center, at) < HORDE_GAZE) {
        /* Whatever is in front will be hit, so it looks at the mass and not at its own feet. */
        at = sw_vec3_along(center, sw_vec3_direction(center, sw_v3(at.x, center.y, at.z)),
                           HORDE_GAZE);
    }
    sw_vec3 way = glms_vec3_sub(at, player_sight(game, bot->yaw, bot->pitch));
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

sw_command arena_bot_play(const void *state, void *memory, sw_random *random)
{
    const arena_game *game = state;
    arena_bot *bot = memory;
    sw_command command = {0};
    if (!bot->started) {
        *bot = (arena_bot){.started = true, .yaw = game->player.yaw};
    }
    bot->choosing_ticks = game->upgrades.offer.open ? bot->choosing_ticks + 1 : 0;
    if (bot->choosing_ticks > READING_TICKS) {
        command.choice = (uint8_t)(1 + sw_random_index(random, game->upgrades.offer.count));
    }

    sw_vec3 at;
    bool thinks = sw_sim_ticks(game->fight.sim) % THINK_TICKS == 0;
    if (thinks) {
        surroundings around = {.game = game, .feet = game->player.motor.position};
        around.count = sw_swarm_overlap(game->field.swarm, around.feet, NOTICE_DISTANCE,
                                        around.near, MOST_NOTICED);
        if (around.count == MOST_NOTICED) {
            /* Too many to take in: the closest replace the first of them. */
            sw_swarm_overlap(game->field.swarm, around.feet, NOTICE_DISTANCE / 2, around.near,
                             MOST_NOTICED);
        }
        bot->target = pick_target(&around, bot);
        bot->heading = pick_heading(&around, bot, random);
        bot->wobble.x = sw_random_range(random, -WOBBLE, WOBBLE);
        bot->wobble.y = sw_random_range(random, -WOBBLE, WOBBLE);
        command.buttons |= should_dash(&around) ? ARENA_DASH : 0;
        command.buttons |= game->player.motor.hit_wall ? ARENA_JUMP : 0;
    }
    if (sw_targets_center(game->fight.targets, bot->target, &at)) {
        bool sighted = turn(game, bot, lead_target(game, bot->target, at));
        command.buttons |= sighted ? ARENA_FIRE : 0;
        command.buttons |= sighted && thinks ? pick_weapon(game, bot->target, at) : 0;
    } else if (waves_enemies(game) == 0) {
        turn(game, bot,
             sw_vec3_along(player_sight(game, bot->yaw, 0), sw_vec3_forward(bot->yaw, -0.1f),
                           SIGHT_DISTANCE));
    }
    sw_command_set_aim(&command, bot->yaw, bot->pitch);
    sw_command_set_world_move(&command, bot->heading, bot->yaw);
    return command;
}
