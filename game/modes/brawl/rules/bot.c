/* A player who reads wind-ups, misses some, chains blows and throws what lies near. */
#include "modes/brawl/rules/game.h"

#define ALERTNESS 0.85f /* the share of attacks that the bot answers */
#define ANSWER_SECONDS 0.22f
#define DANGER_RANGE 4.2f
#define ITEM_DANGER_RANGE 2.8f
#define STRIKING_RANGE 2.9f
#define FETCH_RANGE 3.0f

enum {
    PRESS_TICKS = 11, /* between presses: five or six a second */
    CLUMSY_TICKS = 70
};

static void press(brawl_bot *bot, sw_command *command, uint32_t button)
{
    if (bot->pause == 0) {
        command->buttons = button;
        bot->pause = PRESS_TICKS + (int)(bot->clumsiness * CLUMSY_TICKS);
    }
}

static void head(sw_command *command, sw_vec3 direction)
{
    sw_command_set_world_move(command, glms_vec3_normalize(direction), BRAWL_VIEW_YAW);
}

static void walk(const brawl_game *game, brawl_bot *bot, sw_command *command, sw_vec3 goal)
{
    const brawl_fighter *self = brawl_hero(game);
    head(command,
         sw_nav_follow(game->floor.nav, &bot->way, self->position,
                       sw_v3(goal.x, self->position.y, goal.z), self->kind->speed * SW_TICK));
}

/* Returns what is about to hit: an enemy in mid-blow, an item in flight, or the zero entity. */
static sw_entity find_threat(const brawl_game *game, bool *unblockable)
{
    const brawl_fighter *self = brawl_hero(game);
    SW_EACH (const brawl_fighter, other, game->fighters) {
        if (other != self && brawl_strike_due(other) < ANSWER_SECONDS &&
            glms_vec3_distance(self->position, other->position) < DANGER_RANGE) {
            *unblockable = other->move->unblockable;
            return other->entity;
        }
    }
    SW_EACH (const brawl_item, item, game->items) {
        if (item->thrower.id && item->team == TEAM_MACHINES &&
            sw_vec3_ground_distance(self->position, brawl_item_sphere(game, item).center) <
                ITEM_DANGER_RANGE) {
            return sw_store_owner(game->items, item);
        }
    }
    return (sw_entity){0};
}

static bool defend(const brawl_game *game, brawl_bot *bot, sw_random *random, sw_command *command)
{
    bool unblockable = false;
    sw_entity threat = find_threat(game, &unblockable);
    bool fresh = threat.id && threat.id != bot->threat.id;
    bot->threat = threat;
    if (fresh) {
        bot->noticed = sw_random_chance(random, ALERTNESS * (1 - bot->clumsiness));
    }
    if (fresh && bot->noticed) {
        sw_vec3 at = sw_battle_position(&game->fight, threat);
        float bearing = sw_vec3_yaw(brawl_fighter_towards(brawl_hero(game), at));
        command->buttons = unblockable ? BRAWL_DODGE : BRAWL_COUNTER;
        head(command, sw_vec3_forward(bearing + 2, 0));
    }
    return threat.id && bot->noticed;
}

static const brawl_fighter *nearest_enemy(const brawl_game *game)
{
    const brawl_fighter *self = brawl_hero(game);
    const brawl_fighter *nearest = NULL;
    float least = INFINITY;
    SW_EACH (const brawl_fighter, other, game->fighters) {
        float distance = glms_vec3_distance(self->position, other->position) -
                         (other->entity.id == self->target.id ? 1.0f : 0);
        if (other != self && brawl_fighter_upright(other) && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
}

static void chain(const brawl_game *game, brawl_bot *bot, sw_random *random, sw_command *command,
                  const brawl_fighter *enemy)
{
    const brawl_fighter *self = brawl_hero(game);
    int chained = self->move && !self->move->title ? game->player.chained : 0;
    if (game->player.buffered > 0 || bot->pause > 0) {
        return;
    }
    if (chained == 0) {
        bot->lights = 1 + sw_random_index(random, BRAWL_LONGEST_CHAIN);
    }
    bool heavy = chained >= bot->lights || enemy->action == ACTION_BLOCK;
    press(bot, command, heavy ? BRAWL_HEAVY : BRAWL_LIGHT);
}

static void attack(const brawl_game *game, brawl_bot *bot, sw_random *random, sw_command *command,
                   const brawl_fighter *enemy)
{
    const brawl_fighter *self = brawl_hero(game);
    float distance = glms_vec3_distance(self->position, enemy->position);
    bool in_range = distance < STRIKING_RANGE &&
                    sw_nav_in_sight(game->floor.nav, self->position, enemy->position, NULL);
    sw_entity item = brawl_item_nearest(game, self, BRAWL_GRAB_REACH);
    if (self->held.id || in_range) {
        head(command, brawl_fighter_towards(self, enemy->position));
        chain(game, bot, random, command, enemy);
    } else if (item.id && self->action == ACTION_FREE) {
        press(bot, command, BRAWL_GRAB);
    } else {
        walk(game, bot, command, enemy->position);
    }
}

sw_command brawl_bot_play(const void *state, void *memory, sw_random *random)
{
    const brawl_game *game = state;
    const brawl_fighter *self = brawl_hero(game);
    brawl_bot *bot = memory;
    sw_command command = {0};
    sw_command_set_aim(&command, BRAWL_VIEW_YAW, 0);
    bot->pause = sw_int_max(bot->pause - 1, 0);
    if (defend(game, bot, random, &command)) {
        return command;
    }
    const brawl_fighter *enemy = nearest_enemy(game);
    sw_entity item = brawl_item_nearest(game, self, self->held.id ? 0 : FETCH_RANGE);
    sw_vec3 goal;
    if (enemy) {
        attack(game, bot, random, &command, enemy);
    } else if (brawl_rooms_goal(game, &goal)) {
        if (game->floor.wait == 0) {
            walk(game, bot, &command, goal);
        }
    } else if (item.id && game->floor.phase == PHASE_FIGHT) {
        walk(game, bot, &command, sw_battle_position(&game->fight, item));
        if (brawl_item_nearest(game, self, BRAWL_GRAB_REACH).id && self->action == ACTION_FREE) {
            press(bot, &command, BRAWL_GRAB);
        }
    }
    return command;
}
