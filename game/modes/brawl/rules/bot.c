/* A player who reads wind-ups, misses some, chains blows and throws what lies near. */
#include "modes/brawl/rules/game.h"

#define ALERTNESS 0.85f /* the share of attacks that the bot answers */
#define ANSWER_SECONDS 0.22f
#define LATEST_ANSWER 0.06f
#define DANGER_RANGE 4.2f
#define ITEM_DANGER_RANGE 2.8f
#define STRIKING_RANGE 2.9f
#define FETCH_RANGE 3.0f
#define PRESS_TICKS 11 /* between presses: five or six a second */
#define CLUMSY_TICKS 70
#define FOLLOWING_DISTANCE 1.8f
#define SLACK 0.6f /* metres from its place at which it stands still */

/* Returns what is about to hit: an enemy in mid-blow, an item in flight, or the zero entity. */
static sw_entity find_threat(const brawl_game *game, const sw_fighter *body, uint32_t *answer)
{
    sw_vec3 feet = body->motor.position;
    /* Online it allows for seeing its enemies late, as a person learns to. */
    float late = (float)sw_sim_ticks_ahead(game->battle.sim) * SW_TICK;
    SW_EACH (const brawl_fighter, other, game->enemies) {
        bool coming = brawl_due(other) < fmaxf(ANSWER_SECONDS, late + LATEST_ANSWER) &&
                      other->body.act.time + late < other->move->end;
        bool at_it =
            other->target.id == body->entity.id || (other->move && other->move->unblockable);
        if (coming && at_it &&
            glms_vec3_distance(feet, other->body.motor.position) < DANGER_RANGE) {
            *answer = other->move->unblockable ? BRAWL_DODGE : BRAWL_COUNTER;
            return other->body.entity;
        }
    }
    SW_EACH (const brawl_item, item, game->items) {
        sw_entity entity = sw_store_owner(game->items, item);
        float distance = sw_vec3_ground_distance(feet, sw_battle_position(&game->battle, entity));
        if (item->team == TEAM_MACHINES && distance < ITEM_DANGER_RANGE) {
            return entity;
        }
    }
    return (sw_entity){0};
}

static uint32_t next_blow(const brawl_player *player, const brawl_fighter *enemy, brawl_bot *bot,
                          sw_random *random)
{
    int chained = player->hero.move && !player->hero.move->title ? player->chained : 0;
    bot->lights = chained == 0 ? 1 + sw_random_index(random, BRAWL_LONGEST_CHAIN) : bot->lights;
    return chained >= bot->lights || enemy->body.act.id == ACTION_BLOCK ? BRAWL_HEAVY : BRAWL_LIGHT;
}

/* Returns where to go with nobody to fight: on through the floor, or else after whoever leads. */
static sw_vec3 way_on(const brawl_game *game, const sw_fighter *body)
{
    int leader = sw_party_leader(&game->battle, body->desc.player);
    sw_vec3 feet = body->motor.position;
    if (leader == body->desc.player) {
        return game->floor.has_goal && game->floor.wait == 0 ? game->floor.goal : feet;
    }
    sw_vec3 place =
        sw_party_place(&game->battle, body->desc.player,
                       game->players[leader].hero.body.motor.position, FOLLOWING_DISTANCE);
    return glms_vec3_distance(feet, place) > SLACK ? place : feet;
}

/* Returns the way to push the stick, and sets the button that it would like to press. */
static sw_vec3 plan(const brawl_game *game, const brawl_player *player, brawl_bot *bot,
                    sw_random *random, uint32_t *button)
{
    const brawl_fighter *self = &player->hero;
    sw_entity chosen = brawl_aim(game, player, glms_vec3_zero(), INFINITY);
    const brawl_fighter *enemy = brawl_fighter_of(game, chosen);
    sw_vec3 feet = self->body.motor.position;
    sw_vec3 goal = way_on(game, &self->body);
    float rescue = sw_party_rescue(&game->battle, self->body.desc.player, &goal);
    if (rescue >= 0 &&
        !(enemy && brawl_can_reach(self, enemy->body.motor.position, BRAWL_GRAB_REACH))) {
        return sw_nav_follow(game->battle.nav, &bot->way, feet, rescue > 0 ? goal : feet,
                             self->body.desc.speed * SW_TICK);
    }
    bool wants_item = !self->held && (enemy || game->floor.phase == PHASE_FIGHT);
    sw_entity item = brawl_item_nearest(game, self, wants_item ? FETCH_RANGE : 0);
    sw_vec3 lies = sw_battle_position(&game->battle, item);
    goal = enemy ? enemy->body.motor.position : (item.id ? lies : goal);
    if (enemy && (self->held || brawl_can_reach(self, goal, STRIKING_RANGE))) {
        *button = player->buffered || bot->pause ? 0 : next_blow(player, enemy, bot, random);
        return sw_fighter_towards(&self->body, goal);
    }
    if (item.id && self->body.act.id == ACTION_FREE &&
        sw_vec3_ground_distance(feet, lies) < BRAWL_GRAB_REACH) {
        *button = bot->pause ? 0 : BRAWL_GRAB;
        return glms_vec3_zero();
    }
    return sw_nav_follow(game->battle.nav, &bot->way, feet, sw_v3(goal.x, feet.y, goal.z),
                         self->body.desc.speed * SW_TICK);
}

sw_command brawl_bot_play(const void *state, void *memory, sw_random *random)
{
    const brawl_game *game = state;
    const brawl_player *player = &game->players[sw_sim_bot_player(game->battle.sim)];
    const sw_fighter *body = &player->hero.body;
    brawl_bot *bot = memory;
    uint32_t answer = BRAWL_COUNTER;
    sw_entity threat = find_threat(game, body, &answer);
    bool fresh = threat.id && threat.id != bot->threat.id;
    bot->threat = threat;
    bot->noticed = fresh ? sw_random_chance(random, ALERTNESS * (1 - bot->clumsiness))
                         : bot->noticed && threat.id;
    bot->pause = sw_int_max(bot->pause, 1) - 1;
    uint32_t button = 0;
    sw_vec3 way = {0};
    if (!bot->noticed && sw_fighter_alive(body)) {
        way = plan(game, player, bot, random, &button);
        bot->pause += button ? PRESS_TICKS + (int)(bot->clumsiness * CLUMSY_TICKS) : 0;
    } else if (fresh) {
        sw_vec3 danger = sw_fighter_towards(body, sw_battle_position(&game->battle, threat));
        way = sw_vec3_forward(sw_vec3_yaw(danger) + 2, 0);
        button = answer;
    }
    sw_command command = {.buttons = button};
    sw_command_set_aim(&command, BRAWL_VIEW_YAW, 0);
    sw_command_set_world_move(&command, glms_vec3_normalize(way), BRAWL_VIEW_YAW);
    return command;
}
