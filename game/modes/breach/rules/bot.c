/* The bot runs at whoever it sees, and otherwise at the next guard, door, lift or the exit. It
 * turns at a limited rate, needs a moment to take aim, and does not aim perfectly. */
#include "modes/breach/rules/game.h"

enum {
    NOTICE_TICKS = 16,
    WHIM_TICKS = 40,
    TAP_TICKS = 8,
    READING_TICKS = 150, /* spent on a level's result */
};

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

/* What the bot means to do in this tick. */
typedef struct intent {
    sw_vec3 move;
    sw_vec3 look; /* a direction */
    bool kick, fire;
} intent;

static const breach_guard *nearest_guard(const breach_site *site, bool visible)
{
    sw_vec3 eye = breach_player_eye(&site->player);
    const breach_guard *nearest = NULL;
    float least = INFINITY;
    SW_EACH (breach_guard, guard, site->guards) {
        sw_vec3 chest = breach_guard_chest(site, guard);
        float distance = glms_vec3_distance(eye, chest);
        if (guard->state != GUARD_DEAD && distance < least &&
            sw_nav_connected(site->plan->nav, site->player.motor.position,
                             breach_guard_position(site, guard)) &&
            (!visible || sw_physics_sees(site->fight.physics, eye, chest))) {
            nearest = guard;
            least = distance;
        }
    }
    return nearest;
}

static intent go_to(const breach_site *site, breach_bot *bot, sw_vec3 goal)
{
    sw_vec3 step = sw_nav_follow(site->plan->nav, &bot->way, site->player.motor.position, goal, 1);
    return (intent){.move = glms_vec3_normalize(step), .look = step};
}

/* Finds a loaded gun that lies a short, straight run from a bot that has no rounds. */
static bool find_gun(const breach_site *site, sw_vec3 *at)
{
    sw_vec3 feet = site->player.motor.position;
    SW_EACH (breach_prop, prop, site->props) {
        *at = breach_prop_position(site, prop);
        if (site->player.rounds == 0 && prop->rounds > 0 &&
            glms_vec3_distance(feet, *at) < FETCH_RANGE &&
            glms_vec3_distance(sw_nav_nearest(site->plan->nav, *at), *at) < 1 &&
            sw_nav_in_sight(site->plan->nav, feet, sw_nav_nearest(site->plan->nav, *at), NULL)) {
            return true;
        }
    }
    return false;
}

static intent fight(const breach_site *site, breach_bot *bot, const breach_guard *foe)
{
    const breach_player *player = &site->player;
    sw_vec3 line = glms_vec3_sub(breach_guard_chest(site, foe), breach_player_eye(player));
    float distance = glms_vec3_norm(line);
    sw_vec3 gun;
    bool fetching = distance > CAUTION && find_gun(site, &gun);
    intent plan = go_to(site, bot, fetching ? gun : breach_guard_position(site, foe));
    if (player->rounds > 0 && distance < CAUTION) {
        plan.move = glms_vec3_scale(plan.move, 0.5f);
    }
    plan.look = glms_vec3_add(line, bot->error);
    float miss = glms_vec3_angle(sw_vec3_forward(bot->yaw, bot->pitch), plan.look);
    float range = player->rounds == 0 ? THROW_RANGE : INFINITY;
    range = player->rounds > 0 && player->gun->shot->count > 1 ? SHOTGUN_RANGE : range;
    plan.kick = distance < KICK_REACH && miss < KICK_ANGLE * 2;
    plan.fire = player->gun && bot->watched > NOTICE_TICKS && distance < range &&
                miss * distance < foe->kind->radius;
    return plan;
}

/* Finds a shut door that can be walked to. */
static bool breach_door(const breach_site *site, breach_bot *bot, intent *plan)
{
    sw_vec3 feet = site->player.motor.position;
    SW_EACH_OF_TYPE (door, site->plan->model, "door") {
        sw_vec3 across = sw_vec3_forward(door->yaw, 0);
        sw_vec3 front = sw_vec3_along(door->position, across, DOORSTEP);
        sw_vec3 back = sw_vec3_along(door->position, across, -DOORSTEP);
        bool from_front = sw_nav_connected(site->plan->nav, feet, front);
        if (from_front == sw_nav_connected(site->plan->nav, feet, back)) {
            continue;
        }
        *plan = go_to(site, bot, from_front ? front : back);
        sw_vec3 line = sw_vec3_flat(glms_vec3_sub(door->position, feet));
        float distance = glms_vec3_distance(door->position, feet);
        plan->look = distance < KICK_REACH * 2 ? line : plan->look;
        plan->kick = distance < KICK_REACH &&
                     fabsf(sw_angle_wrap(sw_vec3_yaw(line) - bot->yaw)) < KICK_ANGLE;
        return true;
    }
    return false;
}

static bool ride_lift(const breach_site *site, intent *plan)
{
    const sw_motor *motor = &site->player.motor;
    for (int i = 0; i < site->lift_count; i++) {
        const breach_lift *lift = &site->lifts[i];
        if (lift->up && lift->ridden) {
            sw_vec3 out = sw_vec3_forward(lift->entity->yaw, 0);
            sw_vec3 middle = sw_vec3_flat(glms_vec3_sub(lift->entity->position, motor->position));
            *plan = (intent){.move = lift->share < 1 ? middle : out, .look = out};
            return true;
        }
    }
    return false;
}

static intent explore(const breach_site *site, breach_bot *bot)
{
    intent plan = {0};
    sw_vec3 feet = site->player.motor.position;
    sw_vec3 gun;
    if (find_gun(site, &gun)) {
        return go_to(site, bot, gun);
    }
    const breach_guard *guard = nearest_guard(site, false);
    if (guard) {
        return go_to(site, bot, breach_guard_position(site, guard));
    }
    if (breach_door(site, bot, &plan)) {
        return plan;
    }
    for (int i = 0; i < site->lift_count; i++) {
        sw_vec3 foot = site->lifts[i].entity->position;
        if (sw_nav_connected(site->plan->nav, feet, foot)) {
            return go_to(site, bot, foot);
        }
    }
    return site->plan->exit ? go_to(site, bot, site->plan->exit->position) : plan;
}

/* Steps aside, to where there is room, while any guard is about to shoot. */
static sw_vec3 dodge(const breach_site *site, breach_bot *bot, sw_vec3 move)
{
    sw_vec3 feet = site->player.motor.position;
    SW_EACH (breach_guard, guard, site->guards) {
        if (guard->state != GUARD_FIRING &&
            (guard->state != GUARD_AIMING || guard->timer > DODGE_SECONDS)) {
            continue;
        }
        sw_vec3 aside =
            sw_vec3_right(sw_vec3_yaw(glms_vec3_sub(breach_guard_position(site, guard), feet)));
        if (!sw_nav_in_sight(site->plan->nav, feet, sw_vec3_along(feet, aside, bot->side), NULL)) {
            bot->side = -bot->side;
        }
        return sw_vec3_along(move, aside, bot->side * DODGE);
    }
    return move;
}

static intent decide(const breach_site *site, breach_bot *bot)
{
    intent plan;
    if (ride_lift(site, &plan)) {
        return plan;
    }
    const breach_guard *foe = nearest_guard(site, true);
    uint32_t id = foe ? sw_store_owner(site->guards, foe).id : 0;
    bot->watched = id == bot->foe ? bot->watched + 1 : 0;
    bot->foe = id;
    plan = foe ? fight(site, bot, foe) : explore(site, bot);
    plan.move = dodge(site, bot, plan.move);
    return plan;
}

static float turn(float from, float to)
{
    float step = fminf(fabsf(sw_angle_wrap(to - from)) * TURN_SHARE, TURN_RATE * SW_TICK);
    return sw_angle_approach(from, to, step);
}

sw_command breach_bot_play(const void *state, void *memory, sw_random *random)
{
    const breach_game *game = state;
    const breach_site *site = &game->site;
    breach_bot *bot = memory;
    if (bot->attempt != game->attempts) {
        *bot = (breach_bot){.attempt = game->attempts,
                            .yaw = site->player.yaw,
                            .side = sw_random_chance(random, 0.5f) ? 1 : -1};
    }
    if (bot->ticks++ % WHIM_TICKS == 0) {
        bot->error = glms_vec3_scale(sw_random_direction(random), AIM_ERROR);
    }
    intent plan = {.fire = site->phase_ticks > READING_TICKS};
    if (site->phase == BREACH_PLAYING) {
        plan = decide(site, bot);
    }
    if (glms_vec3_norm2(plan.look) > 0) {
        bot->yaw = turn(bot->yaw, sw_vec3_yaw(plan.look));
        bot->pitch = turn(bot->pitch, sw_vec3_pitch(plan.look));
    }
    /* A press needs a release before it. */
    bool tap = bot->ticks % TAP_TICKS != 0;
    sw_command command = {.buttons = (plan.fire && tap ? BREACH_FIRE : 0U) |
                                     (plan.kick && tap ? BREACH_KICK : 0U)};
    sw_command_set_aim(&command, bot->yaw, bot->pitch);
    sw_command_set_world_move(&command, sw_vec3_limit(plan.move, 1), bot->yaw);
    return command;
}
