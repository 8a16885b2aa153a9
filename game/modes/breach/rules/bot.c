/* The bot runs at whoever it sees, and otherwise at the next guard, door, lift or the exit. It
 * turns at a limited rate, needs a moment to take aim, and does not aim perfectly. */
#include "modes/breach/rules/game.h"

#define NOTICE_TICKS 16
#define WHIM_TICKS 40
#define TAP_TICKS 8
#define READING_TICKS 150 /* spent on a level's result */
#define TURN_RATE 7.5f
#define TURN_SHARE 0.22f /* of the way, in a tick */
#define AIM_ERROR 0.3f
#define KICK_REACH 2.5f
#define KICK_ANGLE 0.3f
#define DOORSTEP 1.2f
#define FETCH_RANGE 6.0f
#define THROW_RANGE 10.0f
#define SHOTGUN_RANGE 8.0f
#define DODGE 2.0f /* times as much as it goes ahead */
#define DODGE_SECONDS 0.25f
#define CAUTION 5.0f /* with a loaded gun it slows down within this range */

typedef struct plan {
    sw_vec3 move, look;
    bool kick, fire;
} plan;

static const sw_fighter *nearest_guard(const breach_game *game, sw_vec3 feet, bool visible)
{
    sw_vec3 eye = breach_player_eye(&game->player);
    const sw_fighter *nearest = NULL;
    float least = INFINITY;
    SW_EACH (const sw_fighter, guard, game->guards) {
        sw_vec3 chest = sw_fighter_point(guard, BREACH_CHEST);
        if (glms_vec3_distance(eye, chest) < least &&
            sw_nav_connected(game->battle.nav, feet, guard->motor.position) &&
            (!visible || sw_physics_sees(game->battle.physics, eye, chest))) {
            nearest = guard;
            least = glms_vec3_distance(eye, chest);
        }
    }
    return nearest;
}

static plan go(const sw_nav *nav, breach_bot *bot, sw_vec3 feet, sw_vec3 goal)
{
    sw_vec3 step = sw_nav_follow(nav, &bot->way, feet, goal, 1);
    return (plan){glms_vec3_normalize(step), step};
}

/* Finds a loaded gun that lies a short, straight run from a bot that has no rounds. */
static bool find_gun(const breach_game *game, sw_vec3 feet, sw_vec3 *goal)
{
    const sw_nav *nav = game->battle.nav;
    SW_EACH (const breach_prop, prop, game->props) {
        sw_vec3 at = sw_battle_position(&game->battle, sw_store_owner(game->props, prop));
        if (!game->player.rounds && prop->rounds && glms_vec3_distance(feet, at) < FETCH_RANGE &&
            glms_vec3_distance(sw_nav_nearest(nav, at), at) < 1 &&
            sw_nav_in_sight(nav, feet, sw_nav_nearest(nav, at), NULL)) {
            *goal = at;
            return true;
        }
    }
    return false;
}

static plan fight(const breach_game *game, breach_bot *bot, sw_vec3 feet, const sw_fighter *foe)
{
    const breach_player *player = &game->player;
    sw_vec3 line = glms_vec3_sub(sw_fighter_point(foe, BREACH_CHEST), breach_player_eye(player));
    float distance = glms_vec3_norm(line);
    sw_vec3 gun;
    bool fetching = distance > CAUTION && find_gun(game, feet, &gun);
    plan next = go(game->battle.nav, bot, feet, fetching ? gun : foe->motor.position);
    next.move = glms_vec3_scale(next.move, player->rounds > 0 && distance < CAUTION ? 0.5f : 1);
    next.look = glms_vec3_add(line, bot->error);
    float miss = glms_vec3_angle(sw_vec3_forward(player->body.yaw, player->body.pitch), next.look);
    float range = player->gun && player->gun->ability->count > 1 ? SHOTGUN_RANGE : INFINITY;
    next.kick = distance < KICK_REACH && miss < KICK_ANGLE * 2;
    next.fire = player->gun && bot->watched > NOTICE_TICKS && miss * distance < foe->desc.radius &&
                distance < (player->rounds > 0 ? range : THROW_RANGE);
    return next;
}

static plan explore(const breach_game *game, breach_bot *bot, sw_vec3 feet)
{
    const sw_nav *nav = game->battle.nav;
    const sw_fighter *guard = nearest_guard(game, feet, false);
    sw_vec3 goal = sw_battle_position(&game->battle, guard ? guard->entity : game->attempt.exit);
    if (find_gun(game, feet, &goal) || guard) {
        return go(nav, bot, feet, goal);
    }
    SW_EACH_OF_TYPE (door, game->battle.level, "door") {
        sw_vec3 front = sw_vec3_along(door->position, sw_vec3_forward(door->yaw, 0), DOORSTEP);
        sw_vec3 back = sw_vec3_along(door->position, sw_vec3_forward(door->yaw, 0), -DOORSTEP);
        bool from_front = sw_nav_connected(nav, feet, front);
        if (from_front != sw_nav_connected(nav, feet, back)) {
            plan next = go(nav, bot, feet, from_front ? front : back);
            sw_vec3 line = glms_vec3_sub(door->position, feet);
            next.look = glms_vec3_norm(line) < KICK_REACH * 2 ? sw_vec3_flat(line) : next.look;
            float miss = fabsf(sw_angle_wrap(sw_vec3_yaw(line) - game->player.body.yaw));
            next.kick = glms_vec3_norm(line) < KICK_REACH && miss < KICK_ANGLE;
            return next;
        }
    }
    SW_EACH_OF_TYPE (lift, game->battle.level, "lift") {
        goal = sw_nav_connected(nav, feet, lift->position) ? lift->position : goal;
    }
    return go(nav, bot, feet, goal);
}

/* Steps aside, to where there is room, while any guard is about to shoot. */
static sw_vec3 dodge(const breach_game *game, breach_bot *bot, sw_vec3 feet, sw_vec3 move)
{
    SW_EACH (const sw_fighter, guard, game->guards) {
        const sw_act *act = &guard->act;
        if (act->id == GUARD_FIRING ||
            (act->id == GUARD_AIMING && act->seconds - act->time <= DODGE_SECONDS)) {
            sw_vec3 aside = sw_vec3_right(sw_vec3_yaw(glms_vec3_sub(guard->motor.position, feet)));
            sw_vec3 beside = sw_vec3_along(feet, aside, bot->left ? -1 : 1);
            bot->left ^= !sw_nav_in_sight(game->battle.nav, feet, beside, NULL);
            return sw_vec3_along(move, aside, bot->left ? -DODGE : DODGE);
        }
    }
    return move;
}

static plan decide(const breach_game *game, breach_bot *bot, sw_vec3 feet)
{
    SW_EACH (const sw_mover, lift, game->battle.movers) {
        if (lift->open && lift->ridden) {
            sw_transform foot = lift->desc.place;
            sw_vec3 out = glms_quat_rotatev(foot.rotation, sw_v3(0, 0, 1));
            return (plan){lift->share < 1 ? sw_vec3_flat(glms_vec3_sub(foot.position, feet)) : out,
                          out};
        }
    }
    const sw_fighter *foe = nearest_guard(game, feet, true);
    bot->watched = foe && foe->entity.id == bot->foe.id ? bot->watched + 1 : 0;
    bot->foe = foe ? foe->entity : (sw_entity){0};
    plan next = foe ? fight(game, bot, feet, foe) : explore(game, bot, feet);
    next.move = dodge(game, bot, feet, next.move);
    return next;
}

static float turn(float from, float to)
{
    float step = fminf(fabsf(sw_angle_wrap(to - from)) * TURN_SHARE, TURN_RATE * SW_TICK);
    return sw_angle_approach(from, to, step);
}

sw_command breach_bot_play(const void *state, void *memory, sw_random *random)
{
    const breach_game *game = state;
    const sw_fighter *body = &game->player.body;
    uint32_t ticks = sw_sim_ticks(game->battle.sim);
    breach_bot *bot = memory;
    bot->way.walks_only = true;
    if (ticks % WHIM_TICKS == 0) {
        bot->error = glms_vec3_scale(sw_random_direction(random), AIM_ERROR);
    }
    plan next = game->attempt.outcome == SW_RUNNING
                    ? decide(game, bot, body->motor.position)
                    : (plan){.fire = game->attempt.age > READING_TICKS};
    next.look = glms_vec3_eq(next.look, 0) ? sw_vec3_forward(body->yaw, body->pitch) : next.look;
    float yaw = turn(body->yaw, sw_vec3_yaw(next.look));
    uint32_t buttons = (next.fire ? BREACH_FIRE : 0U) | (next.kick ? BREACH_KICK : 0U);
    sw_command command = {.buttons = ticks % TAP_TICKS ? buttons : 0}; /* a press needs a release */
    sw_command_set_aim(&command, yaw, turn(body->pitch, sw_vec3_pitch(next.look)));
    sw_command_set_world_move(&command, sw_vec3_limit(next.move, 1), yaw);
    return command;
}
